"""What `root` and `branching` do to a document that already says who moves and what its shape is."""

import warnings

from treeviz.document import Document
from treeviz.tree.build import with_first_player
from treeviz.tree.errors import BranchingError, InputWarning
from treeviz.tree.node import Kind, Node


def override(document: Document, root: Kind | None, branching: int | None) -> Document:
    if branching is not None:
        raise BranchingError.because("not a game or a saved document")
    if root is None:
        return document
    if isinstance(document.source, Node):
        return document._replace(source=with_first_player(document.source, root))
    message = "--root is ignored: in a game, the position and --to-move say who moves first"
    warnings.warn(message, InputWarning, stacklevel=2)
    return document
