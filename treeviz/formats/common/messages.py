"""How a message shows a piece of the input: short, on one line, and safe for a terminal."""

from treeviz.tree.values import shorten


def printable(piece: object) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shorten(str(piece), 40))


def quoted(piece: object) -> str:
    return f"“{printable(piece)}”"
