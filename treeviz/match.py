"""A game against the search: down a tree, or on a game's board."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from treeviz.diagram.style import USUAL, Style
from treeviz.document import Document
from treeviz.games.evaluation import WIN, Evaluation
from treeviz.games.game import Setup
from treeviz.games.growth import Ply
from treeviz.opponent import choose, opponents
from treeviz.search.game_search import GameSearch
from treeviz.search.names import one_line
from treeviz.search.narration import Narration
from treeviz.search.options import Algorithm, Options
from treeviz.search.trace import Trace
from treeviz.search.visit import Visit
from treeviz.tree.errors import LimitError, TreevizError
from treeviz.tree.limits import MAX_NODES
from treeviz.tree.node import CHANCE, MAX, MIN, OPPONENT, Kind, Node, Path, payoffs_in, postorder
from treeviz.tree.values import Value, distance, show

_QUICK = 10_000  # calls for a move's value, where the opponent needs no values and may face any game
_USUAL_DEPTH = 4  # of the other opponents, in a game that is too large to solve


class Position(NamedTuple):
    """A node with its minimax value and those of its moves, or with none where it is too large to solve."""

    node: Node
    value: Value | None = None
    values: tuple[Value, ...] = ()

    @staticmethod
    def of(visit: Visit) -> "Position":
        return Position(visit.node, visit.value, tuple(child.value for child in visit.children))


class _GameValues(NamedTuple):
    """Each position of a game is searched afresh, so that a depth limit counts from there."""

    evaluation: Evaluation
    depth: int | None
    most_calls: int

    def at(self, state: Hashable) -> Position:
        node = Ply(self.evaluation, self.depth).node(state)
        if node.is_leaf:
            return Position(node, node.value)
        options = Options(depth=self.depth and self.depth - 1, table=True, deepen=bool(self.depth))
        values = []
        for child in node.children:
            trace = None
            with suppress(LimitError):  # play may go round in circles
                trace = GameSearch(self.evaluation, child.position, options).within(self.most_calls)
            if not trace:
                return Position(node)
            values.append(trace.visit.value)
        return Position(node, (max if node.kind is MAX else min)(values), tuple(values))


class Turn(NamedTuple):
    """The move `index` was made `at` a position. `work` tells how the opponent came to it."""

    at: Position
    index: int  # type: ignore[assignment]  # hides tuple.index
    move: str
    work: str = ""

    @property
    def kind(self) -> Kind:
        return self.at.node.kind

    @property
    def cost(self) -> Value:
        """What the player is known to have given away. Chance makes no mistakes."""
        if self.at.value is None or self.kind is CHANCE:
            return 0
        return distance(self.at.value, self.at.values[self.index])


class Match(NamedTuple):
    """The user plays `side` against `opponent`, whose choice has no bearing on the values."""

    trace: Trace
    side: Kind
    opponent: Options
    start: Position
    now: Position
    game_values: _GameValues | None
    depth: int | None  # of the values, where a limit leaves none of them certain
    has_chance: bool
    style: Style
    turns: tuple[Turn, ...] = ()

    @staticmethod
    def begin(document: Document, side: Kind) -> "Match":
        source, opponent = document.source, document.options.in_force()
        depth, game_values = opponent.depth, None
        if isinstance(source, Setup):
            trace = Document(source._replace(symmetry=False), opponent).search()  # every square can be played
        elif payoffs_in(source):
            raise TreevizError(
                "each player has a payoff of their own here, and Play needs one value to contest"
            )
        else:  # a tree is drawn with the value of every node
            trace = Document(source, Options(Algorithm.MINIMAX, depth=depth)).search()
            depth = depth if source.height > (depth or 0) else None
        if not trace.tree.children:
            raise TreevizError("there is no move to make here, so there is no game to play")
        if trace.evaluation:
            limits_itself = opponent.algorithm is Algorithm.MCTS or opponent.budget
            game_values = _GameValues(trace.evaluation, depth, _QUICK if limits_itself else MAX_NODES)
        start = game_values.at(trace.tree.position) if game_values else Position.of(trace.visit)
        has_chance = not trace.game and any(node.kind is CHANCE for node in postorder(trace.tree))
        # The course's shapes and names, with the marks that a player needs.
        style = document.style._replace(shown=USUAL.shown)
        return Match(trace, side, opponent, start, start, game_values, depth, has_chance, style)

    def opponents(self) -> list[Options]:
        depth = self.depth if self.start.values else _USUAL_DEPTH
        return opponents(self.opponent, depth, bool(self.trace.game))

    def restarted(self, side: Kind) -> "Match":
        return self._replace(side=side, now=self.start, turns=())

    @property
    def over(self) -> bool:
        return self.now.node.is_leaf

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

    def after(self, index: int, work: str = "") -> "Match":
        if self.game_values:
            now = self.game_values.at(self.now.node.children[index].position)
        else:
            visit = self.trace.place((*self.path, index)).visit
            assert visit
            now = Position.of(visit)
        return self._replace(now=now, turns=(*self.turns, Turn(self.now, index, self.move(index), work)))

    def after_best(self) -> "Match":
        """Where no values are known, the opponent's search chooses for the user too."""
        node, value, values = self.now
        if value is None:
            return self.after_reply(0, Random())
        best = [index for index, each in enumerate(values) if each == value]
        wins = self.trace.game and (value > 0 if node.kind is MAX else value < 0)
        ending = (index for index in best if wins and _ends_the_game(node.children[index]))
        return self.after(next(ending, best[0]))  # a win now is worth no more than one later, but is plainer

    def after_reply(self, error_rate: float, random: Random) -> "Match":
        """Chance's move or the opponent's, which errs at that rate wherever a move may be worse."""
        node, value, values = self.now
        moves, index, work = range(node.branching), None, ""
        if node.kind is not CHANCE:
            worse = [each for each in moves if value is None or values[each] != value]
            if worse and random.random() < error_rate:
                return self.after(random.choice(worse), "" if values else "It chose at random.")
            index, work = choose(self.opponent, node, self.trace.evaluation)
        if index is None:
            index = random.choices(moves, [float(p) for p in node.odds()])[0]
        return self.after(index, work)

    def taken_back(self) -> "Match | None":
        """As it stood before the user's last move."""
        own = [number for number, turn in enumerate(self.turns) if turn.kind is self.side]
        return self._replace(now=self.turns[own[-1]].at, turns=self.turns[: own[-1]]) if own else None

    def player(self, kind: Kind) -> str:
        if kind is CHANCE:
            return "Chance"
        names = self.trace.game.players if self.trace.game else self.style.players
        return one_line(names[kind is MIN]) if names else kind.upper()


def _ends_the_game(node: Node) -> bool:
    return node.is_leaf and node.estimate is None


def tell(match: Match) -> Narration:
    """What the last moves did, and what the user can count on."""
    return Narration(" ".join(_news(match)), _balance(match) if match.over else _guarantee(match))


def tell_turn(match: Match, turn: Turn) -> str:
    kind = turn.kind
    who = "You" if kind is match.side else match.player(kind)
    unnamed = not (turn.at.node.move(turn.index) or match.trace.game)
    verb = "went" if unnamed else "picked" if kind is CHANCE else "played"
    if turn.at.value is None:
        return f"{who} {verb} {turn.move}."
    if match.depth and kind is not CHANCE:
        shortfall = f"{show(turn.cost)} short of " if turn.cost else ""
        return f"{who} {verb} {turn.move}, {shortfall}the best estimate."
    if not turn.cost:
        return f"{who} {verb} {turn.move}{'.' if kind is CHANCE else ', a best move.'}"
    change = f"{show(turn.at.value)} → {show(turn.at.values[turn.index])}"
    return f"{who} {verb} {turn.move}, a mistake that cost {show(turn.cost)} ({change})."


def _news(match: Match) -> Iterator[str]:
    if not match.turns:
        wish = "highest" if match.side is MAX else "lowest"
        yield f"You are {match.player(match.side)}, and want the {wish} value."
        limit = f" at depth {match.depth}" if match.depth else ""
        yield from [f"A move is worth its minimax value{limit}."] * bool(match.now.values)
    before = match.taken_back()
    turns = match.turns[len(before.turns) if before else 0 :][-3:]
    yield from (tell_turn(match, turn) for turn in turns)
    yield from [turn.work for turn in turns if turn.work][-1:]


def _guarantee(match: Match) -> str:
    if match.now.value is None:
        return "No values are known here: the game is too large to solve quickly. They appear once it can be."
    value, opponent = show(match.now.value), match.player(OPPONENT[match.side])
    if match.depth:
        evaluation, now = match.trace.evaluation, match.now.value
        if evaluation and evaluation.weights[WIN] in (now, -now):
            return (
                f"A search to depth {match.depth} gives {value}: the worth of a win "
                f"for {match.player(MAX if now > 0 else MIN)}."
            )
        estimate = f"A search to depth {match.depth} gives {value}: an estimate, not a guarantee."
        before = [turn.at.values[turn.index] for turn in match.turns[-1:] if turn.at.values]
        if before and before[0] != match.now.value:
            return f"{estimate} It sees one ply further than the search that gave {show(before[0])}."
        return estimate
    promise = f"{value} or {'more' if match.side is MAX else 'less'}{' on average' * match.has_chance}"
    first = match.start.value
    began = "" if first is None or first == match.now.value else f" You began with {show(first)}."
    return f"Best play guarantees you {promise}, whatever {opponent} does.{began}"


def _balance(match: Match) -> str:
    """The result as the first guarantee, moved by each side's mistakes."""
    first, last, game = match.start.value, match.now.node.value, match.trace.game
    outcome = "" if not game else f": {match.player(MAX if last > 0 else MIN)} wins" if last else ": a draw"
    ending = f"The game ends at {show(last)}{outcome}."
    if match.now.node.estimate is not None:
        return f"The depth limit stops the game here, at an estimate of {show(last)}."
    if first is None or not all(turn.at.values for turn in match.turns):
        return ending
    if match.depth:
        return f"{ending} The first estimate was {show(first)}."
    opponent = OPPONENT[match.side]
    own, other = (sum(p.cost for p in match.turns if p.kind is k) for k in (match.side, opponent))
    ending += f" You were guaranteed {show(first)}{' on average' * match.has_chance}"
    if not own and not other:
        return f"{ending}, and nobody made a mistake."
    causes = [f"{match.player(opponent)}'s mistakes gave you {show(other)}"] if other else []
    causes += (
        [f"your own cost you {show(own)}" if other else f"your mistakes cost you {show(own)}"] if own else []
    )
    moral = "" if own else " An opponent's mistakes can only improve on the guarantee."
    return f"{ending}; {', and '.join(causes)}.{moral}"
