"""What `root` and `branching` do to a document that already says who moves and what its shape is."""

from treeviz.document import Document
from treeviz.formats.common.messages import warn
from treeviz.tree.build import with_first_player
from treeviz.tree.errors import BranchingError
from treeviz.tree.node import Kind, Node


def override(document: Document, root: Kind | None, branching: int | None) -> Document:
    if branching is not None:
        raise BranchingError.because("not a game or a saved document")
    if root is None:
        return document
    if isinstance(document.source, Node):
        return document._replace(source=with_first_player(document.source, root))
    warn("--root is ignored: in a game, the position and --to-move say who moves first")
    return document
