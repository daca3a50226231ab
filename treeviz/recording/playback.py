"""A recorded search as a tree and an algorithm, so that it is stepped through and drawn like any other."""

from collections.abc import Mapping, Sequence
from enum import Enum
from functools import cached_property

from treeviz.games.evaluation import Evaluation
from treeviz.games.game import Board, Setup
from treeviz.recording.faults import exactly
from treeviz.recording.log import Call, Function, Number
from treeviz.recording.positions import Boards
from treeviz.recording.recording import UNSEEN, Recording
from treeviz.runtime import room_for_a_tree
from treeviz.search.algorithms.base import CodeLine, SearchAlgorithm, Sentences
from treeviz.search.bounds import Proof
from treeviz.search.convention import Convention
from treeviz.search.frame import Frame, Shown, Status
from treeviz.search.names import Names, in_sentence, one_line
from treeviz.search.options import Options
from treeviz.search.place import Place
from treeviz.search.requests import ENTER, TAKE, Descend, Event, Requests, Step, Window
from treeviz.search.trace import Trace
from treeviz.search.visit import Visit
from treeviz.tree.node import LEAF, MAX, MIN, OPPONENT, Kind, Node
from treeviz.tree.text import is_shown
from treeviz.tree.values import INF, Value, count, shorten, show

_MOST_LINES, _MOST_COLUMNS = 20, 60
_NO_VALUE = "?"

Position = tuple[Call, Kind]
"""Of a node: the call, and the player whom it is for."""


def tree_of(recording: Recording) -> Node:
    """The calls, with MAX's payoffs. A leaf that gave no number is worth 0."""
    search = recording.search
    (terms, turns, _), boards = search.verdict, search.diagnosis.boards
    made: dict[Position, Node] = {}

    def node(call: Call, above: Kind | None) -> Node:
        role = turns.role(call, above)
        if (position := (call, role)) not in made:
            children = tuple([node(child, role) for child in call.children])
            value = 0 if children else _side(turns.negated, role) * exactly(terms.value(call) or 0)
            moves = tuple([boards.move(call, child) for child in call.children]) if boards else ()
            made[position] = Node(role if children else LEAF, children, value, moves=moves, position=position)
        return made[position]

    with room_for_a_tree():
        return node(search.root, None)


def trace_of(recording: Recording, tree: Node) -> Trace:
    boards = recording.search.diagnosis.boards
    evaluation = Evaluation(_Pictures(recording, boards, tree)) if boards else None
    return Trace(tree, Options(), evaluation, algorithm=Playback(recording, tree))


def _side(negated: bool, role: Kind) -> int:
    return -1 if negated and role is MIN else 1


class _Pictures:
    """A game of which only the boards that were recorded are known."""

    def __init__(self, recording: Recording, boards: Boards, tree: Node):
        self._boards, self._terms = boards, recording.search.verdict.terms
        self.title, self.initial, self.weights = recording.program, tree.position, dict[str, Value]()
        line = [each for each in (tree, *tree.children) if each.children]
        marks = {node.kind: mark for node in reversed(line) if (mark := boards.mover(_call(node)))}
        for kind, mark in [*marks.items()]:
            marks.setdefault(OPPONENT[kind], {"X": "O", "O": "X"}.get(mark, OPPONENT[kind].upper()))
        self.players = marks.get(MAX, "MAX"), marks.get(MIN, "MIN")

    def to_move(self, state: Position) -> Kind:
        return state[1]

    def picture(self, state: Position) -> Board:
        return self._boards.picture(state[0])

    def moves(self, state: Position) -> Sequence[tuple[str, Position]]:
        return ()

    def is_over(self, state: Position) -> bool:
        return False

    def utility(self, state: Position) -> Value:
        return 0

    def features(self, state: Position) -> Mapping[str, Value]:
        return {}

    def restart(self, setup: Setup, state: Position) -> None:
        return None


class Playback(SearchAlgorithm):
    """Yields what was recorded. Like every algorithm it keeps MAX's payoffs, and turns negamax's round."""

    badge_lines = 1
    is_recorded = True

    def __init__(self, recording: Recording, tree: Node):
        self._recording, self.title = recording, one_line(recording.program)
        self._terms, turns, self._fault = recording.search.verdict
        self.negates = turns.negated
        super().__init__(Convention.STANDARD)
        self._root = tree
        self.code_size = self._code_size()

    def call(self, node: Node, alpha: Value, beta: Value, moves: Sequence[int] | None = None) -> Requests:
        """A step shows the window that the next child really gets. After the last, the one that it would."""
        alpha, beta = self._window(node)
        v: Value = -INF if node.kind is MAX else INF
        yield Step(ENTER, v, alpha, beta)
        for index, child in enumerate(node.children):
            w = yield Descend(index, *self._window(child))
            if self._value(child) is not None:
                v = max(v, w) if node.kind is MAX else min(v, w)
            alpha, beta = (max(alpha, v), beta) if node.kind is MAX else (alpha, min(beta, v))
            if (later := node.children[index + 1 : index + 2]) and self._terms.window(_call(later[0])):
                alpha, beta = self._window(later[0])
            yield Step(TAKE, v, alpha, beta)
        value = self._value(node)
        return v if value is None else value

    def root_window(self) -> tuple[Value, Value]:
        return self._window(self._root)

    def window(self, alpha: Value, beta: Value) -> Window | None:
        return Window(alpha, beta, "≥" if alpha >= beta else "") if self._terms.windows else None

    def finish(self, visit: Visit, searched: Mapping[int, Visit]) -> Proof:
        """Which moves were left out is not known, so a result outside the window is taken for a bound."""
        value, is_max = visit.value, visit.node.kind is MAX
        best = (max if is_max else min)(searched, key=lambda index: searched[index].value)
        is_low, is_high = -INF < visit.alpha >= value, value >= visit.beta < INF
        return -INF if is_low else value, INF if is_high and not is_low else value, best

    def sign(self, place: Place) -> int:
        return _side(self.negates, _role(place.node))

    def view(self, frame: Frame, place: Place) -> Shown:
        view = frame.at(place)
        if self.sign(place) < 0:
            claim, variables = (
                view.claim and view.claim.negated(),
                view.variables and view.variables.negated(),
            )
            view = view._replace(claim=claim, variables=variables)
        has_returned = view.status is not Status.WAITING and frame.step >= place.last
        if self._value(place.node) is None and (has_returned or place.node.is_leaf):
            view = view._replace(claim=None, text=_NO_VALUE)
        is_at_fault = self._fault and place.depth == len(self._fault.path) and place.path == self._fault.path
        return view._replace(badge="fault") if is_at_fault else view

    def fault_step(self, root: Place) -> int | None:
        if not self._fault:
            return None
        place = root
        for index in self._fault.way:
            place = place.child(index)
        child = self._fault.mistake.child
        return place.last if child is None else place.child(child).first

    def _is_the_fault(self, frame: Frame) -> bool:
        *_, root = frame.place.upwards()
        return frame.step == self.fault_step(root)

    def _value(self, node: Node) -> Value | None:
        value = self._terms.value(_call(node))
        return None if value is None else _side(self.negates, _role(node)) * exactly(value)

    def _window(self, node: Node) -> tuple[Value, Value]:
        given: tuple[Number, Number] = self._terms.window(_call(node)) or (-INF, INF)
        alpha, beta = map(exactly, given)
        return (alpha, beta) if _side(self.negates, _role(node)) > 0 else (-beta, -alpha)

    # The user's own source

    def pseudocode(self, frame: Frame) -> list[CodeLine]:
        call, lit = self._line(frame)
        lines = self._lines(call.function)
        at = next((row for row, number in enumerate(lines) if number >= lit), len(lines))
        top = max(0, min(at - _MOST_LINES // 2, len(lines) - _MOST_LINES))
        return [CodeLine(text, number == lit) for number, text in [*lines.items()][top : top + _MOST_LINES]]

    def _line(self, frame: Frame) -> tuple[Call, int]:
        if self._fault and self._is_the_fault(frame):
            return self._fault.mistake.call, self._fault.mistake.line
        call = _call(frame.place.node)
        lines: dict[Enum, int] = {ENTER: min(self._lines(call.function), default=0), Event.START: 0}
        return call, call.sites[frame.taken - 1] if frame.event is TAKE else lines.get(frame.event, call.line)

    @cached_property
    def _listed(self) -> dict[Function, dict[int, str]]:
        functions = {call.function for call in self._recording.search.diagnosis.calls}
        return {function: _narrowed(self._recording.listing.lines(function)) for function in functions}

    def _lines(self, function: Function) -> dict[int, str]:
        return self._listed[function]

    def _code_size(self) -> tuple[int, int]:
        texts = [text for lines in self._listed.values() for text in lines.values()]
        return min(_MOST_LINES, max(map(len, self._listed.values()))), max([38, *map(len, texts)])

    # The sentences

    def tell(self, frame: Frame, names: Names) -> Sentences:
        place, call = frame.place, _call(frame.place.node)
        here = names.phrase(place)
        if frame.event is ENTER:
            usual = (
                f"{self._made(place, names)} {here}, for {names.player(place.node.kind)}.",
                self._given(place),
            )
        elif frame.event is TAKE:
            now = self.view(frame, place).variables
            assert now
            best = f"The best so far for {names.player(place.node.kind)} is {show(now.v)}."
            if now.window and frame.moves_left:
                passed = now.window.negated() if self.negates else now.window
                best += f" The next call gets {passed}."
            elif now.window and now.window.closed:
                best += " Now α ≥ β, and it makes no more calls."
            usual = f"{self._back(frame.returned, names)} to line {call.sites[frame.taken - 1]}.", best
        else:
            usual = self._returns(place, names), f"It made {count(len(call.children), 'call')}."
        return self._or_the_fault(frame, usual)

    def retell(self, frame: Frame, names: Names, usual: Sentences) -> Sentences:
        place, recording = frame.place, self._recording
        if frame.event is Event.START:
            which = f", search {recording.number + 1:,} of {len(recording.searches):,}" * (
                len(recording.searches) > 1
            )
            what = (
                f"{in_sentence(recording.program)}{which}: "
                f"{count(recording.search.root.size, 'call')} were recorded."
            )
            return what, self._outcome(place)
        if frame.done:
            return self._or_the_fault(
                frame, (f"Done: {self._returns(place, names, False)}", self._outcome(place))
            )
        made = f"{self._made(place, names)} {names.spoken(place) or 'a leaf'}"
        ending = self._returns(place, names).replace(names.phrase(place, capital=True), "It", 1)
        return self._or_the_fault(frame, (f"{made}. {ending}", self._given(place)))

    def _outcome(self, root: Place) -> str:
        if self._fault:
            return f"The first fault is at step {self.fault_step(root):,}: {self._fault.mistake.text}."
        return " ".join(self._recording.notes) or f"No fault was found. {UNSEEN}"

    def _or_the_fault(self, frame: Frame, usual: Sentences) -> Sentences:
        if self._fault and self._is_the_fault(frame):
            return f"Fault: {self._fault.mistake.text}.", self._fault.mistake.advice
        return usual

    def _made(self, place: Place, names: Names) -> str:
        caller = f"Line {_call(place.parent.node).sites[place.index]}" if place.parent else "The program"
        return f"{caller} calls {in_sentence(_call(place.node).function.name)} on"

    def _given(self, place: Place) -> str:
        if (window := place.window) and self._terms.window(_call(place.node)):
            return f"It is given {window if self.sign(place) > 0 else window.negated()}."
        return "It makes no calls." if place.node.is_leaf else "It is given no α and β."

    def _back(self, place: Place, names: Names) -> str:
        value = self._value(place.node)
        name = names.spoken(place) or "The leaf"
        return f"{name} {'gives no number' if value is None else f'returns {show(self.sign(place) * value)}'}"

    def _returns(self, place: Place, names: Names, capital: bool = True) -> str:
        call, value, name = _call(place.node), self._value(place.node), names.phrase(place, capital)
        if not call.returned:
            return f"{name} never returned."
        return (
            f"{name} returns {'no number' if value is None else show(self.sign(place) * value)} "
            f"on line {call.line}."
        )


def _call(node: Node) -> Call:
    call: Call = node.position[0]  # type: ignore[index]
    return call


def _role(node: Node) -> Kind:
    role: Kind = node.position[1]  # type: ignore[index]
    return role


def _narrowed(lines: dict[int, str]) -> dict[int, str]:
    """With their numbers and half their indentation, since the panel is narrow."""
    width = len(str(max(lines, default=0)))
    texts = {n: " " * ((len(line) - len(line.lstrip())) // 2) + line.lstrip() for n, line in lines.items()}
    return {
        n: shorten(f"{n:{width}} {''.join(filter(is_shown, text))}", _MOST_COLUMNS)
        for n, text in texts.items()
    }
