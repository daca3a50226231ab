"""A game against the search: down a tree, or on a game's board."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from treeviz.diagram.style import USUAL, Style
from treeviz.document import Document
from treeviz.games.game import Setup
from treeviz.games.growth import Ply
from treeviz.search.algorithms.alphabeta import AlphaBeta
from treeviz.search.convention import Convention
from treeviz.search.driver import Driver
from treeviz.search.names import one_line
from treeviz.search.narration import Narration
from treeviz.search.options import Algorithm, Options
from treeviz.search.requests import Requests
from treeviz.search.trace import Trace
from treeviz.search.visit import Visit
from treeviz.tree.errors import TreevizError
from treeviz.tree.node import CHANCE, MAX, MIN, OPPONENT, Kind, Node, Path, postorder
from treeviz.tree.values import Value, distance, show


class _ValuesOfEveryMove(AlphaBeta):
    """Alpha-beta below the first moves, each of which gets its exact value."""

    def __init__(self, root: Node):
        super().__init__(Convention.STANDARD)
        self._root = root

    def call(self, node: Node, alpha: Value, beta: Value, moves: Sequence[int] | None = None) -> Requests:
        if node is self._root:
            return self.unpruned().call(node, alpha, beta)
        return super().call(node, alpha, beta)


def _value_moves(position: Node) -> Visit:
    return Driver(_ValuesOfEveryMove(position)).search(position)


class Turn(NamedTuple):
    """The move `index` was made at `visit`."""

    visit: Visit
    index: int  # type: ignore[assignment]  # hides tuple.index
    move: str

    @property
    def value(self) -> Value:
        return self.visit.children[self.index].value

    @property
    def cost(self) -> Value:
        """What the player gave away. Chance makes no mistakes."""
        return 0 if self.visit.best is None else distance(self.visit.value, self.value)


class Match(NamedTuple):
    """The user plays `side`. `start` and `now` are searches that value each move of a position."""

    trace: Trace
    side: Kind
    start: Visit
    now: Visit
    has_chance: bool
    estimated: bool  # whether a depth limit leaves no value certain
    style: Style
    turns: tuple[Turn, ...] = ()

    @staticmethod
    def begin(document: Document, side: Kind) -> "Match":
        source, depth = document.source, document.options.depth
        if isinstance(source, Setup):
            source = source._replace(symmetry=False)  # every square can be played
        # A tree is drawn with the value of every node. A game needs only those of the next moves.
        algorithm = Algorithm.ALPHABETA if isinstance(source, Setup) else Algorithm.MINIMAX
        trace = Document(source, Options(algorithm, depth=depth)).search()
        if not trace.tree.children:
            raise TreevizError("there is no move to make here, so there is no game to play")
        has_chance = not trace.game and any(node.kind is CHANCE for node in postorder(trace.tree))
        estimated = depth is not None and (isinstance(source, Setup) or source.height > depth)
        start = _value_moves(trace.tree) if trace.game else trace.visit
        # The course's shapes and names, with the marks that a player needs.
        style = document.style._replace(shown=USUAL.shown)
        return Match(trace, side, start, start, has_chance, estimated, style)

    def restarted(self, side: Kind) -> "Match":
        return self._replace(side=side, now=self.start, turns=())

    @property
    def over(self) -> bool:
        return not self.now.children

    @property
    def users_turn(self) -> bool:
        return self.now.node.kind is self.side

    @property
    def path(self) -> Path:
        return tuple(turn.index for turn in self.turns)

    def move(self, index: int) -> str:
        """The name of a move that can be made now."""
        move = self.now.node.move(index)
        if move or self.trace.game:
            return one_line(move or str(index + 1))
        return f"to {self.trace.names.phrase(self.trace.place((*self.path, index)))}"

    def after(self, index: int) -> "Match":
        """Each position of a game is searched afresh, so that a depth limit counts from there."""
        trace, now = self.trace, self.now.children[index]
        if trace.evaluation:
            now = _value_moves(Ply(trace.evaluation, trace.options.depth).node(now.node.position))
        return self._replace(now=now, turns=(*self.turns, Turn(self.now, index, self.move(index))))

    def reply(self, error_rate: float, random: Random) -> int:
        """Chance's move or the opponent's, which errs at that rate wherever a worse move exists."""
        now = self.now
        if now.best is None:
            return random.choices(range(len(now.children)), [float(p) for p in now.node.odds()])[0]
        worse = [index for index, child in enumerate(now.children) if child.value != now.value]
        return random.choice(worse) if worse and random.random() < error_rate else now.best

    def taken_back(self) -> "Match | None":
        """As it stood before the user's last move."""
        own = [number for number, turn in enumerate(self.turns) if turn.visit.node.kind is self.side]
        return self._replace(now=self.turns[own[-1]].visit, turns=self.turns[: own[-1]]) if own else None

    def player(self, kind: Kind) -> str:
        if kind is CHANCE:
            return "Chance"
        names = self.trace.game.players if self.trace.game else self.style.players
        return one_line(names[kind is MIN]) if names else kind.upper()


def tell(match: Match) -> Narration:
    """What the last moves did, and what the user can count on."""
    return Narration(" ".join(_news(match)), _balance(match) if match.over else _guarantee(match))


def tell_turn(match: Match, turn: Turn) -> str:
    kind = turn.visit.node.kind
    who = "You" if kind is match.side else match.player(kind)
    unnamed = not (turn.visit.node.move(turn.index) or match.trace.game)
    verb = "went" if unnamed else "picked" if kind is CHANCE else "played"
    if match.estimated and kind is not CHANCE:
        shortfall = f"{show(turn.cost)} short of " if turn.cost else ""
        return f"{who} {verb} {turn.move}, {shortfall}the best estimate."
    if not turn.cost:
        return f"{who} {verb} {turn.move}{'.' if kind is CHANCE else ', a best move.'}"
    change = f"{show(turn.visit.value)} → {show(turn.value)}"
    return f"{who} {verb} {turn.move}, a mistake that cost {show(turn.cost)} ({change})."


def _news(match: Match) -> Iterator[str]:
    if not match.turns:
        wish = "highest" if match.side is MAX else "lowest"
        yield f"You are {match.player(match.side)}, and want the {wish} value."
        yield "A move is worth its minimax value."
    before = match.taken_back()
    yield from (tell_turn(match, turn) for turn in match.turns[len(before.turns) if before else 0 :][-3:])


def _guarantee(match: Match) -> str:
    value, opponent = show(match.now.value), match.player(OPPONENT[match.side])
    if match.estimated:
        return f"A search to depth {match.trace.options.depth} gives {value}: an estimate, not a guarantee."
    promise = f"{value} or {'more' if match.side is MAX else 'less'}{' on average' * match.has_chance}"
    first = match.trace.visit.value
    began = "" if first == match.now.value else f" You began with {show(first)}."
    return f"Best play guarantees you {promise}, whatever {opponent} does.{began}"


def _balance(match: Match) -> str:
    """The result as the first guarantee, moved by each side's mistakes."""
    first, last, game = match.trace.visit.value, match.now.value, match.trace.game
    outcome = "" if not game else f": {match.player(MAX if last > 0 else MIN)} wins" if last else ": a draw"
    ending = f"The game ends at {show(last)}{outcome}."
    if match.now.node.estimate is not None:
        return f"The depth limit stops the game here, at an estimate of {show(last)}."
    if match.estimated:
        return f"{ending} The first estimate was {show(first)}."
    opponent = OPPONENT[match.side]
    own, other = (sum(p.cost for p in match.turns if p.visit.node.kind is k) for k in (match.side, opponent))
    ending += f" You were guaranteed {show(first)}{' on average' * match.has_chance}"
    if not own and not other:
        return f"{ending}, and nobody made a mistake."
    causes = [f"{match.player(opponent)}'s mistakes gave you {show(other)}"] if other else []
    causes += (
        [f"your own cost you {show(own)}" if other else f"your mistakes cost you {show(own)}"] if own else []
    )
    moral = "" if own else " An opponent's mistakes can only improve on the guarantee."
    return f"{ending}; {', and '.join(causes)}.{moral}"
