import json
import pickle
from html.parser import HTMLParser

import pytest

import treeviz
from treeviz.cli import main

TREE = "[[[5, 6], [7, 4, 5]], [[3]], [[6], [6, p=9]], [[7], [8, 1]], [[5], [9, 8]]]"
SEARCHES = [{"algorithm": name} for name in ("alphabeta", "minimax", "negamax", "pvs", "maxn", "mcts")]
SEARCHES += [{"order": "best"}, {"convention": "strict"}]


@pytest.mark.parametrize("settings", SEARCHES, ids=str)
def test_steps_and_nodes_are_those_of_the_command(settings, capsys):
    words = [f"--{name}={value}" for name, value in settings.items()]
    settings = settings | {"playouts": 20} if "mcts" in settings.values() else settings
    words += ["--playouts=20"] * ("playouts" in settings)
    assert main(["solve", TREE, "--json", "--nodes", "--steps", *words]) == 0
    printed, result = json.loads(capsys.readouterr().out), treeviz.solve(TREE, **settings)
    assert list(result.steps) == [(each["step"], each["text"]) for each in printed["steps"]]
    text = json.dumps(result.nodes, default=float).replace("-Infinity", '"-inf"').replace("Infinity", '"inf"')
    assert json.loads(text) == printed["nodes"]


@pytest.mark.parametrize("settings", [*SEARCHES, {"table": True}], ids=str)
def test_every_leaf_is_either_read_or_skipped(settings):
    result = treeviz.solve(TREE, **settings)
    leaves = [node["path"] for node in result.nodes if node["kind"] == "leaf"]
    assert len(result.read) == result.leaves_read
    assert sorted([*{leaf.path for leaf in result.read}, *(leaf.path for leaf in result.skipped)]) == leaves


def test_leaves_come_in_order_with_their_names():
    result = treeviz.solve("[[p=3, 5], [2, q=9]]")
    assert result.read == (((0, 0), "p", 3), ((0, 1), None, 5), ((1, 0), None, 2))
    assert result.skipped == (((1, 1), "q", 9),)


def test_the_leaves_of_every_pass_are_read():
    result = treeviz.solve(game="tictactoe", depth=3, deepen=True)
    assert len(result.read) == result.leaves_read and result.read[0].name == "X1"
    assert not {leaf.path for leaf in result.read} & {leaf.path for leaf in result.skipped}


def test_a_million_steps_can_be_indexed():
    steps = treeviz.solve(game="tictactoe", algorithm="minimax").steps
    assert len(steps) > 1_000_000 and repr(steps) == f"<{len(steps):,} steps>"
    assert steps[-1].number == len(steps) and steps[-1].text.startswith("Done")
    assert [step.number for step in steps[4:9:2]] == [5, 7, 9]
    with pytest.raises(IndexError):
        steps[len(steps)]


def test_a_game_that_is_too_large_to_list_has_its_steps_and_what_was_read():
    result = treeviz.solve(game="connect4", depth=9, table=True, deepen=True)
    assert result.nodes_total is None and len(result.read) == result.leaves_read and result.steps[-1].text
    for name in "nodes", "skipped":
        with pytest.raises(treeviz.TreevizError, match="more than the limit"):
            getattr(result, name)


@pytest.mark.parametrize("name", ["steps", "nodes", "read", "skipped"])
def test_a_pickle_holds_no_listing(name):
    result = treeviz.solve(TREE)
    plain, listed = pickle.dumps(result), tuple(getattr(result, name))
    assert pickle.dumps(result) == plain and pickle.loads(pickle.dumps(listed)) == listed
    with pytest.raises(treeviz.TreevizError, match="solve the tree again"):
        getattr(pickle.loads(plain), name)


def tags(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def test_jupyter_gets_the_player_in_a_sandbox_and_a_picture_beside_it():
    result = treeviz.solve({'"></iframe><em>': [3, 5], "b": [2, 9]} | {"c": {"d": 1}})
    output = tags(result._repr_html_())
    assert [tag for tag, _ in output] == ["iframe", "img", "style"]
    (_, frame), (_, picture), _ = output
    assert frame["sandbox"] == "allow-scripts" and picture["src"].startswith("data:image/svg+xml")
    page = [tag for tag, _ in tags(frame["srcdoc"])]
    assert page.count("li") == len(result.steps) + 1 and "em" not in page


def test_a_long_search_is_shown_as_a_picture():
    result = treeviz.solve(game="tictactoe")
    assert result._repr_html_() is None and "<svg" in result._repr_svg_()
