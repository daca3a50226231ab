"""Which trees can be practised on, and fresh problems at each level of difficulty."""

from treeviz.document import Document
from treeviz.practice.problems import problems
from treeviz.practice.requirements import Requirements
from treeviz.search.options import Algorithm, Options
from treeviz.search.trace import Trace
from treeviz.tree.node import MAX, MIN

LEVELS = {
    "Easy": Requirements(2, (3, 3), (0, 9), prunes=2),
    "Medium": Requirements(3, (2, 3), (0, 20), prunes=3),
    "Hard": Requirements(4, (2, 2), (-9, 9), prunes=4, deep_cutoff=True),
}

_COVERED = Algorithm.ALPHABETA, Algorithm.MINIMAX, Algorithm.EXPECTIMAX


def fresh(level: str, options: Options, seed: int) -> Document:
    """One problem to practise on. In half of the hard ones, MIN moves first."""
    root = MIN if level == "Hard" and seed % 2 else MAX
    requirements = LEVELS[level]._replace(convention=options.convention, root=root)
    algorithm = options.algorithm if options.algorithm in _COVERED else Algorithm.ALPHABETA
    return Document(problems(requirements, 1, seed)[0], Options(algorithm, options.convention))


def is_covered(options: Options) -> bool:
    """Whether practice has questions for that search."""
    return options.algorithm in _COVERED and not options.additions


def can_practise(trace: Trace) -> bool:
    """Whether there is something to search, and all of it is legible at once."""
    tree = trace.tree
    return (
        is_covered(trace.options)
        and not trace.algorithm.is_recorded
        and trace.counted
        and 1 <= tree.height <= 6
        and tree.leaves <= (12 if trace.game else 32)
        and tree.size <= 45
    )
