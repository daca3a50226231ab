import math
import re
import warnings
from decimal import Decimal
from fractions import Fraction
from functools import reduce

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import treeviz
from treeviz.formats.bracket import write

SAMPLES = [
    ([[3, 5], [2, 9]], {"root": "min"}),
    ([(3, 5), (2, 9)], {}),
    ([[(1, 2, 6), (4, 2, 3)], [(6, 1, 2)]], {"payoffs": 3}),
    (((1, 2, 6), (4, 2, 3)), {"algorithm": "maxn"}),
    (list(range(8)), {}),
    (tuple(range(8)), {"branching": 2}),
    ({"A": ["B", "C"], "B": [3, 5], "C": [2, 9]}, {}),
    ({"left": {"a": 1, "b": 2}, "right": {"c": 3}}, {}),
    ({"chance": {0.25: 4, 0.75: 8}}, {}),
    ({"name": 'é "q" [x]', "is_max": False, "colour": "red", "children": [{"value": 1, "children": []}]}, {}),
    (("A", None, [("b", 1), ("c", 2)]), {}),
    ((None, [1, 2], [3, 4]), {}),
]


def outcome(source, **settings):
    with warnings.catch_warnings(record=True, action="always") as caught:
        document = treeviz.read(source, **settings)
    return write(document.source), document.options, [str(each.message) for each in caught]


@pytest.mark.parametrize(("data", "settings"), SAMPLES)
def test_data_means_what_its_text_does(data, settings):
    assert outcome(data, **settings) == outcome(repr(data), **settings)


@pytest.mark.parametrize("container", [list, tuple])
@given(st.data())
def test_any_nest_of_numbers_means_what_its_text_does(container, data):
    numbers = st.integers(-99, 99) | st.floats(-9, 9).map(lambda number: round(number, 6))
    nest = data.draw(st.recursive(numbers, lambda inner: st.lists(inner, min_size=1).map(container)))
    assert outcome(nest) == outcome(repr(nest))


def test_numbers_are_exact():
    result = treeviz.solve([0.1, Fraction(1, 3), Decimal("1E+3"), -math.inf, 10**30, 1e-7])
    values = [Fraction(1, 10), Fraction(1, 3), 1000, -math.inf, 10**30, Fraction(1, 10**7)]
    assert [leaf.value for leaf in result.read] == values


def test_numpy():
    assert treeviz.solve(np.float32([[0.1, 2], [0, 4]])).value == Fraction(1, 10)
    assert treeviz.solve([np.arange(2), np.int8(-3), np.float32(0.1)]).value == Fraction(1, 10)
    assert treeviz.matrix(np.eye(2)).value == Fraction(1, 2)
    with pytest.raises(treeviz.TreevizError, match=r"source\[0\]: True is not"):
        treeviz.solve(np.array([True]))


def chain(levels):
    return reduce(lambda below, _: [below], range(levels), 1)


def cycle():
    tree = [1, [2]]
    tree[1].append(tree)
    return tree


FAULTS = {
    "source[1][1]: this list holds itself": cycle(),
    "source[1][1]: NaN": [1, [2, math.nan]],
    "source[0]: NaN": [Decimal("sNaN")],
    "source[1][1]: None is not": (1, (2, None)),
    "source[0]: True is not": (True, 3),
    "source[1][1]: this list is empty": [1, [2, []]],
    "source: this list is empty": [],
    "source[1]: this dict is empty": [1, {}],
    "source[1]: expected a number, a list, a tuple or a dict, but found set": [1, {2}],
    "source[1]: this number is past the limit": [1, 10**5000],
    'source[1]: "x" is not a number': [1, "x"],
    "source['a'][1]: “None” is a leaf with no value": {"a": [1, None], "b": [1, 2]},
    "source['A'][1]: “C” is a leaf with no value": {"A": ["B", "C"], "B": [3, 5]},
    "source['C']: there is a cycle": {"A": ["B"], "B": ["C"], "C": ["B"]},
    "source['children'][1]['value']: “True” is not a number": {"children": [{"value": 1}, {"value": True}]},
    "source[(0, 1)]: a key must be": {(0, 1): 2},
    "[0][0]: the tree is higher than the limit": chain(2_001),
    "[0]: the tree is higher than the limit": chain(50_000),
    "past the limit of 100 MB": reduce(lambda below, _: [below, below], range(80), list(range(1_000))),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_is_placed(message):
    with pytest.raises(treeviz.TreevizError, match=re.escape(message)) as caught:
        treeviz.solve(FAULTS[message])
    assert "notation" not in str(caught.value) and len(str(caught.value)) < 200


def test_the_highest_tree_and_a_shared_list_are_read():
    assert treeviz.solve(chain(2_000)).value == 1
    shared = [[1, 2], [3]]
    assert write(treeviz.read([shared, shared]).source) == write(treeviz.read(str([shared] * 2)).source)


def test_the_other_functions_take_data(tmp_path):
    treeviz.export([[3, 5], [2, 9]], path := tmp_path / "a.txt")
    assert (
        path.read_text(encoding="utf-8") == "[[3, 5], [2, 9]]\n"
        and len(treeviz.to_networkx([[3, 5], [2, 9]])) == 7
    )
