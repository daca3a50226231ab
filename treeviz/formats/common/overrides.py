"""What `root`, `branching` and `payoffs` do to a document that already says what its tree is like."""

from treeviz.document import Document
from treeviz.formats.common.messages import warn
from treeviz.search.options import Algorithm
from treeviz.tree.build import with_first_player
from treeviz.tree.errors import BranchingError, TreevizError
from treeviz.tree.node import Kind, Node, payoffs_in


def override(document: Document, root: Kind | None, branching: int | None) -> Document:
    if branching is not None:
        raise BranchingError.because("not a game or a saved document")
    if root is None:
        return document
    if isinstance(document.source, Node):
        return document._replace(source=with_first_player(document.source, root))
    warn("--root is ignored: in a game, the position and --to-move say who moves first")
    return document


def payoffs_of(document: Document) -> int | None:
    return payoffs_in(document.source) if isinstance(document.source, Node) else None


def check_payoffs(document: Document, wanted: int | None) -> None:
    if wanted and (found := payoffs_of(document)) != wanted:
        has = f"{found} payoffs" if found else "one value"
        raise TreevizError(f"each leaf here has {has}, not {wanted} payoffs")


def with_fitting_algorithm(document: Document, before: Document | None = None) -> Document:
    """Max-n for a tree with payoffs, and alpha-beta again for one that had them `before`."""
    if payoffs_of(document):
        return document.with_options({"algorithm": Algorithm.MAXN})
    if before and payoffs_of(before) and document.options.algorithm is Algorithm.MAXN:
        return document.with_options({"algorithm": Algorithm.ALPHABETA})
    return document
