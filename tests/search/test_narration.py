import re

from hypothesis import given

from tests.reference import log, minimax, walk
from tests.strategies import any_trees, options, tree, trees
from treeviz.document import Document
from treeviz.games.game import Setup
from treeviz.search.narration import describe, narrate
from treeviz.search.options import Algorithm, Options
from treeviz.search.trace import Trace
from treeviz.tree.node import MAX, MIN, Node, leaf
from treeviz.tree.values import INF, parse_value

NUMBER = r"([−+]?(?:∞|\d+(?:[./]\d+)?))"


def story(trace: Trace) -> list[str]:
    return [str(narrate(trace, trace.frame(step))) for step in range(trace.steps + 1)]


def check_worths(trace: Trace) -> None:
    """Each "B is worth at most 2" and "MAX can already get 3 at A by moving to B" is so."""
    places = [trace.place(path) for path, node in walk(trace.tree) if node.children]
    expectimax = trace.options.algorithm is Algorithm.EXPECTIMAX
    truth = {trace.names.of(place): minimax(place.node, expectimax) for place in places}
    worth = rf"\b([A-Z]+) is (?:finished: it is )?worth (at most |at least |){NUMBER}"
    for line in story(trace):
        for name, relation, number in re.findall(worth, line):
            true, said = truth[name], parse_value(number)
            assert {"": true == said, "at most ": true <= said, "at least ": true >= said}[relation], line
        for number, name in re.findall(rf"{NUMBER} at [A-Z]+ by moving to ([A-Z]+)\b", line):
            assert truth[name] == parse_value(number), line


@given(any_trees(), options())
def test_what_a_node_is_said_to_be_worth_is_true(root, options):
    check_worths(Trace(root, options))


@given(trees(chance=True))
def test_it_is_true_under_expectimax_too(root):
    check_worths(Trace(root, Options(Algorithm.EXPECTIMAX)))


@given(any_trees(), options())
def test_the_variables_and_what_comes_next_are_told_truly(root, options):
    entries = log(root, options)
    for step, line in enumerate(story(Trace(root, options))):
        entry = entries[step]
        for variable, value in {"α": entry.alpha, "β": entry.beta, r"v at \w+": entry.v}.items():
            for number in re.findall(rf"{variable} (?:=|stays|becomes|rises to|falls to) {NUMBER}", line):
                assert parse_value(number) == value, line
        if entry.event == "TAKE":
            assert line.endswith(("α ≥ β.", "Now α > β.")) == (entries[step + 1].event == "CUT"), line
        assert options.prunes or not re.search("α|β|cutoff", line)


@given(any_trees(), options())
def test_a_best_move_that_is_named_is_a_best_move(root, options):
    trace = Trace(root, options)
    for step, line in enumerate(story(trace)):
        if "best move" in line:
            place = trace.frame(step).place
            assert minimax(place.node.children[place.visit.best]) == minimax(place.node), line


def test_a_cutoff_says_who_already_has_what():
    trace = Trace(tree([[3, 5], [2, 9]]), Options())
    assert story(trace)[trace.cutoff_step(0)] == (
        "C is worth at most 2, and MAX can already get 3 at A by moving to B. "
        "MAX will never move to C, so its last move is skipped: an alpha cutoff."
    )


def test_an_infinite_value_cuts_by_itself():
    trace = Trace(tree([INF, 1]), Options())
    assert "Nothing can beat that" in story(trace)[trace.cutoff_step(0)]


def test_a_game_is_told_in_its_moves():
    lines = story(Document(Setup("tictactoe", "XOXOX...O")).search())
    assert "X7 ends the game: X wins, which is worth 1." in " ".join(lines)
    assert "best move is X7" in lines[-1]


def test_letters_avoid_the_names_that_the_user_gave():
    trace = Trace(Node(MAX, (Node(MIN, (leaf(1),), label="A"), tree([2], MIN))), Options())
    assert [trace.names.of(trace.place(path)) for path in [(), (0,), (1,), (1, 0)]] == ["B", "A", "C", None]


def test_a_node_is_described_as_of_the_step():
    trace = Trace(tree([[3, 5], [2, 9]]), Options())
    cut, skipped = trace.place((1,)), trace.place((1, 1))
    assert describe(trace, cut, 0)[-1] == "Not reached yet"
    assert describe(trace, cut, cut.first)[-1] == "Has not returned yet"
    assert describe(trace, cut, trace.steps)[1:] == [
        "Entered at step 9 with α = 3, β = +∞",
        "Returned 2: it is worth at most 2",
        "Alpha cutoff: 1 child skipped",
    ]
    assert describe(trace, skipped, trace.steps)[-1] == "Skipped by the cutoff at step 12"


@given(trees(), options())
def test_the_best_move_of_an_exact_node_is_worth_that_much(tree, options):
    visits = [Trace(tree, options).visit]
    for visit in visits:
        visits += visit.children
        if visit.children and visit.claim.bound == "exact":
            assert minimax(visit.children[visit.best].node) == visit.value


def test_a_move_that_ties_only_as_a_bound_is_not_called_best():
    trace = Trace(tree([5, [[[3, 5, 1], [5, 2], [5]]]]), Options())
    assert narrate(trace, trace.frame(23)).why == "MAX's best move there is to F."
