"""treeviz for Python programs. The keywords are the command line's options."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict, Unpack, cast

from treeviz import document as documents
from treeviz import formats
from treeviz.diagram.folding import Folding
from treeviz.diagram.style import USUAL, Style
from treeviz.formats.common.overrides import check_payoffs, override, with_fitting_algorithm
from treeviz.formats.common.players import AS_WRITTEN
from treeviz.formats.common.records import choose, convert, from_plain, to_plain
from treeviz.formats.source import file_named
from treeviz.games.catalogue import load, name_of
from treeviz.games.evaluation import Evaluation
from treeviz.games.game import Setup
from treeviz.search.algorithms.mcts import MonteCarlo
from treeviz.search.options import ALGORITHM_NAMES, OPTION_TYPES, Algorithm, Options
from treeviz.search.trace import Trace
from treeviz.tree.errors import TreevizError
from treeviz.tree.node import MAX, MIN, Node
from treeviz.tree.payoffs import check_players
from treeviz.tree.values import Payoffs, Value

if TYPE_CHECKING:
    import networkx as nx

Source = documents.Document | str | PathLike[str] | None
"""A document, a file, or the tree itself in bracket notation; None where `game` is given."""


class Settings(TypedDict, total=False):
    """One that is left out, or None, keeps the value that was saved, or else the default."""

    algorithm: str | None
    convention: str | None
    root: str | None
    branching: int | None
    payoffs: int | None
    order: str | None
    depth: int | None
    game: str | PathLike[str] | None
    position: str | None
    to_move: str | None
    symmetry: bool | None
    fast_wins: bool | None
    weights: str | Mapping[str, Value] | None
    table: bool | None
    deepen: bool | None
    budget: int | None
    bounds: str | tuple[Value, Value] | None
    playouts: int | None
    exploration: float | None
    seed: int | None
    style: str | PathLike[str] | None
    show: str | Iterable[str] | None
    hide: str | Iterable[str] | None
    players: str | Sequence[str] | None
    width: str | None


STYLE_SETTINGS = "style", "show", "hide", "players", "width"


class _Default(str):
    """A keyword's default, which can be told from the same word given by the caller."""


_LIGHT = _Default("light")


class Document(documents.Document):
    """A tree or a game as its `source`, and the `options` of its search."""

    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        """Jupyter shows the tree."""
        return _svg(self, step=0)


class Move(NamedTuple):
    """Which child to take. `label` is the move's name or, if it has none, the child's."""

    index: int  # type: ignore[assignment]  # hides tuple.index, to match the JSON
    label: str | None


class Pass(NamedTuple):
    """One of a deepening search."""

    depth: int
    value: Value
    best_move: Move | None
    nodes_visited: int


class Tried(NamedTuple):
    """A first move of Monte Carlo tree search. `mean` is from 0 to 1, for the player who makes it."""

    label: str | None
    playouts: int
    mean: float | None


class _Findings(NamedTuple):
    value: Value
    best_move: Move | None
    principal_variation: tuple[Move, ...]
    nodes_total: int | None
    nodes_visited: int
    leaves_read: int
    cutoffs: int


class Result(_Findings):
    """`value` is MAX's payoff. There is no `best_move` at a leaf, or where chance moves first.

    `nodes_total` is None for a game that is past the limit on nodes, or that was not counted.
    A search with a table has `table_hits`, one that deepens `passes`, and Monte Carlo tree search `moves`.
    """

    # Beside the fields, so that programs which unpack those keep working.
    table_hits: int | None = None
    passes: tuple[Pass, ...] = ()
    moves: tuple[Tried, ...] = ()
    _document: Document | None = None

    def _repr_svg_(self) -> str | None:
        """Jupyter shows the end of the search."""
        return self._document and _svg(self._document, step=None)

    def __getstate__(self) -> dict[str, object] | None:
        """A pickle does not hold the tree."""
        return {name: value for name, value in vars(self).items() if name != "_document"} or None


def _svg(document: Document, step: int | None) -> str | None:
    """None makes Jupyter show the plain text instead."""
    from treeviz import render

    try:
        picture = render.ExportOptions(step).picture(document.search(), document.folding, document.style)
        return render.render(picture, ".svg", document.style.theme_on("light")).decode()
    except TreevizError:
        return None


def read(source: Source = None, **settings: Unpack[Settings]) -> Document:
    """The tree or game with the options of its search. Raises `TreevizError` for bad input."""
    if unknown := settings.keys() - Settings.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    given = {name: value for name, value in settings.items() if value is not None}
    root = choose((MAX, MIN), given["root"], "root") if "root" in given else None
    branching = convert(int | None, given.get("branching"), "branching")
    game = {name: given[name] for name in Setup._fields if name in given}
    changes = {name: given[name] for name in OPTION_TYPES if name in given}
    checked = from_plain(Options, changes)  # before a long read
    payoffs = payoffs_asked(given)

    if source is None:
        if "game" not in game:
            wish = f"--{min(game).replace('_', '-')} needs a game" if game else "there is no tree"
            raise TreevizError(f"{wish}: give a file, a tree like '[[3,5],[2,9]]', or --game tictactoe")
        document = override(Document(Setup("")), root, branching)
    elif isinstance(source, documents.Document):
        document = override(source, root, branching)
    elif isinstance(source, str) and file_named(source) is None:
        document = formats.read_text(source, root, branching, payoffs)
    else:
        document = formats.read_file(Path(source), root, branching, payoffs)
    check_payoffs(document, payoffs)
    if game:
        document = document._replace(source=_set_up(document.source, game))
    document = document.with_options({name: getattr(checked, name) for name in changes})
    for name in changes:
        if getattr(checked, name) != getattr(Options(), name) and (cause := document.options.why_not(name)):
            lacks_a_depth = not document.options._replace(depth=1).why_not(name)
            needs = " (--depth or --budget)" * lacks_a_depth
            raise TreevizError(f"--{name} cannot be used here: {cause}{needs}")
    return Document.like(document._replace(style=restyled(document.style, given)))


def payoffs_asked(settings: Mapping[str, Any]) -> int | None:
    """How many a text's leaves are to have, for `formats.read_text`."""
    payoffs: int | None = convert(int | None, settings.get("payoffs"), "payoffs")
    algorithm = convert(Algorithm | None, settings.get("algorithm"), "algorithm")
    if payoffs is None:
        return AS_WRITTEN if algorithm is Algorithm.MAXN else None
    if algorithm not in (None, Algorithm.MAXN):
        raise TreevizError(
            f"--payoffs gives each player a payoff of their own, and {ALGORITHM_NAMES[algorithm]} needs "
            "one value; leave --algorithm out, or use maxn"
        )
    return check_players(payoffs)


def restyled(style: Style, settings: Mapping[str, Any]) -> Style:
    """With those of the `STYLE_SETTINGS` that are given."""
    given = {name: settings[name] for name in STYLE_SETTINGS if settings.get(name) is not None}
    if not given:
        return style
    from treeviz.formats.style import changed, load

    return changed(load(given.pop("style"), style) if "style" in given else style, given)


def _set_up(saved: Node | Setup, given: dict[str, object]) -> Setup:
    """The saved game with the settings that were given. Naming a Python file is what lets it run."""
    if isinstance(saved, Node):
        if "game" in given:
            raise TreevizError("give either a SOURCE or --game, not both")
        raise TreevizError(f"--{min(given).replace('_', '-')} needs a game, and this is a tree")
    if isinstance(given.get("game"), PathLike):
        given["game"] = str(given["game"])
    if isinstance(weights := given.get("weights"), Mapping):
        given["weights"] = ",".join(f"{name}={weight}" for name, weight in weights.items())
    setup = from_plain(Setup, to_plain(saved) | given)
    if saved.game and name_of(setup) != name_of(saved) and not (setup.is_a_file and saved.is_a_file):
        raise TreevizError(f"--game is {setup.game}, but the document holds {saved.game}")
    if "position" in given and "to_move" not in given:
        setup = setup._replace(to_move=None)
    if not setup.is_a_file:
        Evaluation(load(setup), setup.weights)  # refuses a bad position or weight
    elif "game" in given:
        setup = setup._replace(game=str(Path(setup.game).absolute()), trusted=True)
    return setup


def solve(source: Source = None, *, count: bool = True, **settings: Unpack[Settings]) -> Result:
    """Search a tree or a game. Counting a game's nodes can take longer than that, and can be left out."""
    document = read(source, **settings)
    trace = document.search()
    result = result_of(trace, trace.count() if count else None)
    result._document = document
    return result


def result_of(trace: Trace, nodes_total: int | None) -> Result:
    line, totals = _best_line(trace), trace.totals
    result = Result(_value(trace), next(iter(line), None), line, nodes_total, *totals[:3])
    if trace.options.table:
        result.table_hits = totals.hits
    if trace.options.deepens:
        result.passes = tuple(
            Pass(
                each.options.depth or 0, _value(each), next(iter(_best_line(each)), None), each.visit.visited
            )
            for each in trace.passes
        )
    if isinstance(trace.algorithm, MonteCarlo):
        result.moves = tuple(_tried(trace, trace.algorithm))
    return result


def _value(trace: Trace) -> Value:
    value = trace.visit.value
    return cast(Value, Payoffs.of(value)) if trace.algorithm.has_payoffs else value


def _best_line(trace: Trace) -> tuple[Move, ...]:
    return tuple(Move(at.index, at.move or at.node.label) for at in trace.principal_variation[1:])


def _tried(trace: Trace, algorithm: MonteCarlo) -> Iterator[Tried]:
    end = trace.frame(trace.steps)
    for index, child in enumerate(trace.tree.children):
        tally = algorithm.tally(end, (index,))
        yield Tried(
            trace.tree.move(index) or child.label, tally.playouts, tally.mean if tally.playouts else None
        )


def export(
    source: Source,
    path: str | PathLike[str],
    *,
    step: int | Sequence[int] | None = None,
    theme: str = _LIGHT,
    fold: bool | None = None,
    frames: bool = False,
    first_step: int | None = None,
    last_step: int | None = None,
    key_steps: bool = False,
    blank: bool = False,
    transparent: bool = False,
    aspect: str | None = None,
    **settings: Unpack[Settings],
) -> None:
    """Write a picture of the search after `step`, or the document itself: the extension decides.

    By default the picture shows the end, and is folded only if the tree is too large to read. Several
    steps are drawn as panels. `frames` draws every step instead: those from `first_step` to `last_step`,
    or only the `key_steps`. `blank` draws the exam version. A `theme` overrides that of the style.
    `aspect`, "16:9" or "4:3", gives frames the shape of a slide.
    """
    path = Path(path)
    picture, document = is_picture(path), read(source, **settings)
    steps = step if step is None or not isinstance(step, Iterable) else _listed_steps(step)
    if not picture:
        if isinstance(steps, tuple):
            document.search().frame(max(steps))  # refuses a step that there is not
            document = document._replace(style=document.style._replace(panels=steps))
        keeps_options = path.suffix.lower() == ".treeviz"
        formats.write_file(document if keeps_options else document._replace(source=document.tree()), path)
        return
    from treeviz import render
    from treeviz.diagram.theme import THEMES

    chosen = None if theme is _LIGHT else choose(THEMES, theme, "theme")
    options = render.ExportOptions(
        steps, chosen, fold, frames, first_step, last_step, key_steps, blank, transparent, aspect
    )
    by_hand = fold is None and document.folding != Folding()
    render.export(document.search(), path, options, document.folding if by_hand else None, document.style)


def _listed_steps(steps: object) -> int | tuple[int, ...] | None:
    """A list of one step is drawn as that step alone, with no letter."""
    from treeviz.formats.style import changed

    panels = changed(USUAL, {"panels": steps}).panels
    return panels if panels[1:] else next(iter(panels), None)


def to_networkx(
    source: Source = None, *, strings: bool = False, **settings: Unpack[Settings]
) -> "nx.DiGraph[int]":
    """The tree, with its nodes numbered in preorder from 0 and its values exact.

    Nodes have `kind` and, where they apply, `name`, `value` and `estimate`; edges have `order`, `move`
    and `probability`. With `strings`, values, estimates and probabilities are text such as `"1/3"`, which
    networkx can write to a file.
    """
    from treeviz.formats.graphs.networkx_graphs import to_graph

    return to_graph(read(source, **settings).tree(), strings)


def from_networkx(graph: "nx.Graph[Any]", **settings: Unpack[Settings]) -> Document:
    """The tree in a graph whose leaves have a `value`. The other attributes of `to_networkx` are optional."""
    from treeviz.formats.graphs.networkx_graphs import from_graph

    root = settings.pop("root", None)
    tree = from_graph(graph, None if root is None else choose((MAX, MIN), root, "root"))
    return read(with_fitting_algorithm(Document(tree)), **settings)


def is_picture(path: Path) -> bool:
    """False for a document. Refuses a name that is neither."""
    suffix = path.suffix.lower()
    if suffix in formats.WRITERS:
        return False
    from treeviz.render import RENDERERS

    if suffix not in RENDERERS:
        known = ", ".join([*RENDERERS, *formats.WRITERS])
        raise TreevizError(f"cannot export to {path}: its extension must be one of {known}")
    return True
