"""What `solve` prints for people."""

from collections.abc import Iterator

from treeviz.cli.contents import Contents
from treeviz.cli.listings import places, sentences
from treeviz.search.bounds import Bound
from treeviz.search.names import one_line
from treeviz.search.options import ORDER_NAMES, Order
from treeviz.search.place import Place
from treeviz.search.trace import Trace
from treeviz.tree.node import CHANCE, MIN
from treeviz.tree.values import count, show, show_probability

_MOST_INDENTS = 30
_MOST_MOVES = 12
_RELATIONS = {Bound.EXACT: "=", Bound.UPPER: "≤", Bound.LOWER: "≥"}


def report(trace: Trace, contents: Contents) -> Iterator[str]:
    """The narration ends with the result, and so takes the summary's place."""
    if contents.steps:
        yield from (f"{step}. {text}\n" for step, text in sentences(trace, contents.players))
    else:
        yield from (f"{title + ':':<15}{text}\n" for title, text in _summary(trace))
    if contents.orders:
        from treeviz.comparison.orders import remarks

        yield "\nLeaves read\n"
        yield from (f"{each.leaves:>11,}  {each.title}\n" for each in contents.orders)
        yield f"{note}\n" if (note := remarks(contents.orders)) else ""
    if contents.reaches:
        yield f"\nDepth reached on {count(contents.reaches[0].budget, 'call')}\n"
        for title, options, *_ in contents.reaches:
            yield f"{'the end' if options.depth is None else options.depth:>11}  {title}\n"
    if contents.depths:
        from treeviz.comparison.table import DepthTable

        table = DepthTable(trace, contents.depths)
        yield f"\nDepth  {'Value':>8}  Best move\n"
        for depth, value, move, cost in table.rows:
            loss = f", which loses {show(cost)} at depth {contents.depths[-1].depth}" if cost else ""
            yield f"{depth:>5}  {show(value):>8}  {move or 'none'}{loss}\n"
        yield f"{table.scale_note}\n" if table.scale_note else ""
    if contents.nodes:
        yield "\n"
        yield from (_outline(trace, place) + "\n" for place in places(trace))


def _summary(trace: Trace) -> Iterator[tuple[str, str]]:
    visit, tree, options, line = trace.visit, trace.tree, trace.options, trace.principal_variation[1:]
    yield "Search", trace.algorithm.title + (f", {options.convention}" if trace.root.window else "")
    if options.order is not Order.GIVEN:
        yield "Order", ORDER_NAMES[options.order]
    if options.depth is not None:
        yield "Depth", str(options.depth)
    yield "Value", show(visit.value)
    if line:
        yield "Best move", _best_move(trace, line[0])
        play = [_name(trace, place) for place in trace.principal_variation[bool(trace.game) : _MOST_MOVES]]
        yield "Best play", " → ".join(play) + (" → …" if len(line) >= _MOST_MOVES else "")
    else:
        yield "Best move", "none: " + ("chance moves first" if tree.children else "there is no move to make")
    yield "Nodes visited", _out_of(visit.visited, trace.size)
    yield "Leaves read", _out_of(visit.read, trace.leaves)
    if trace.root.window:
        yield "Cutoffs", f"{visit.cutoffs:,}"


def _out_of(part: int, total: int | None) -> str:
    return f"{part:,} of {total:,}" if total else f"{part:,}"


def _best_move(trace: Trace, child: Place) -> str:
    tree = trace.tree
    if trace.game:
        return f"{one_line(trace.game.players[tree.kind is MIN])} plays {child.move}"
    text = f"{tree.kind.upper()} takes move {child.index + 1:,} of {len(tree.children):,}"
    label = child.move or child.node.label
    return f"{text} ({one_line(label)})" if label else text


def _name(trace: Trace, place: Place) -> str:
    return trace.names.of(place) or show(place.node.value)


def _outline(trace: Trace, place: Place) -> str:
    """Like `C (MIN) ≤ 2, entered with α = 3, β = +∞, alpha cutoff`."""
    node, visit, parent = place.node, place.visit, place.parent
    text = "  " * min(place.depth, _MOST_INDENTS) + (
        f"[{place.depth}] " if place.depth > _MOST_INDENTS else ""
    )
    edge = [one_line(place.move)] if place.move and not trace.game else []
    if parent and parent.node.kind is CHANCE:
        edge.append(show_probability(parent.node.probability(place.index)))
    text += " ".join(edge) + ": " if edge else ""
    text += trace.names.of(place) or "leaf"
    text += f" ({node.kind.upper()})" if node.children else ""
    if visit is None:
        return text + (", skipped" if node.children else f" = {show(node.value)}, skipped")
    text += f" {_RELATIONS[visit.claim.bound]} {show(visit.value)}"
    if node.children and place.window:
        text += f", entered with {place.window}"
    return text + (f", {visit.cutoff} cutoff" if visit.cutoff else "")
