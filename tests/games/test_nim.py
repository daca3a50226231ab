from functools import reduce
from operator import xor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import treeviz


@given(st.lists(st.integers(0, 3), min_size=1, max_size=3))
def test_the_first_player_wins_just_where_the_nim_sum_is_not_zero(heaps):
    result = treeviz.solve(game="nim", position=",".join(map(str, heaps)))
    assert result.value == (1 if reduce(xor, heaps) else -1)


def test_moves_go_heap_by_heap():
    assert treeviz.read(game="nim", position="2, 1").tree().moves == ("a−1", "a−2", "b−1")


@pytest.mark.parametrize(
    ("position", "cause"),
    [("3,-1", "whole number"), ("", "no heap"), ("50,50,50", "limit"), ("9" * 30, "limit")],
)
def test_bad_and_huge_heaps_are_refused(position, cause):
    with pytest.raises(treeviz.TreevizError, match=cause):
        treeviz.solve(game="nim", position=position)
