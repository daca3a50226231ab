"""What `solve --json` prints: one object, in pieces."""

import json
from collections.abc import Iterable, Iterator

from treeviz.api import result_of
from treeviz.api.listings import nodes, sentences
from treeviz.cli.contents import Contents
from treeviz.search.options import Algorithm
from treeviz.search.trace import Trace
from treeviz.tree.values import Payoffs, Value, exact


def report(trace: Trace, contents: Contents) -> Iterator[str]:
    result = result_of(trace, contents.nodes_total)
    summary: dict[str, object] = {
        "value": _numbers(result.value),
        "exact": None if trace.options.algorithm is Algorithm.MCTS else _exactly(result.value),
        "best_move": result.best_move._asdict() if result.best_move else None,
        "nodes_total": result.nodes_total,
        "nodes_visited": result.nodes_visited,
        "leaves_read": result.leaves_read,
        "cutoffs": result.cutoffs,
        "principal_variation": [move._asdict() for move in result.principal_variation],
    }
    if result.table_hits is not None:
        summary["table_hits"] = result.table_hits
    if result.passes:
        summary["passes"] = [
            each._asdict()
            | {"value": number(each.value), "best_move": each.best_move and each.best_move._asdict()}
            for each in result.passes
        ]
    if trace.options.algorithm is Algorithm.MCTS:
        summary["moves"] = [each._asdict() for each in result.moves]
    yield json.dumps(summary).removesuffix("}")
    if orders := contents.orders:
        yield from _list("compare", ({"search": each.title, "leaves_read": each.leaves} for each in orders))
    if contents.reaches:
        yield from _list(
            "reach",
            (
                {"search": title, "depth": options.depth, "nodes_visited": calls, "budget": budget}
                for title, options, calls, budget in contents.reaches
            ),
        )
    if contents.techniques:
        keys, *rows = contents.techniques.records()
        yield from _list("techniques", (dict(zip(keys, row, strict=True)) for row in rows))
    if contents.depths:
        yield from _list(
            "by_depth",
            (
                {"depth": depth, "value": number(value), "move": move, "cost": number(cost or 0)}
                for depth, value, move, cost in contents.depths
            ),
        )
    if contents.nodes:
        yield from _list("nodes", nodes(trace, _numbers))
    if contents.steps:
        yield from _list(
            "steps", ({"step": step, "text": text} for step, text in sentences(trace, contents.players))
        )
    yield "}\n"


def _list(name: str, entries: Iterable[object]) -> Iterator[str]:
    yield f',\n "{name}": ['
    for index, entry in enumerate(entries):
        yield (",\n  " if index else "\n  ") + json.dumps(entry)
    yield "\n ]"


def _exactly(value: Value | Payoffs) -> object:
    return list(map(exact, value)) if isinstance(value, Payoffs) else exact(value)


def _numbers(value: Value | Payoffs) -> object:
    return list(map(number, value)) if isinstance(value, Payoffs) else number(value)


def number(value: Value) -> int | float | str:
    """JSON has no infinity and no fractions."""
    if isinstance(value, float):
        return exact(value)
    return value if isinstance(value, int) else float(value)
