"""Colours. A scene names them by purpose; the blue, orange and vermilion suit colour-blind readers."""

from collections.abc import Mapping
from enum import Enum, auto


class Ink(Enum):
    PAPER = auto()
    TEXT = auto()
    MUTED = auto()
    FAINT = auto()
    SHADE = auto()
    MAX = auto()
    MIN = auto()
    CHANCE = auto()
    ACCENT = auto()
    ACTIVE = auto()
    HALO = auto()
    CUT = auto()
    SQUARE = auto()
    BLACK = auto()
    WHITE = auto()
    PANEL = auto()
    RULE = auto()

    __hash__ = object.__hash__  # Enum's own is written in Python, and every mark drawn looks up its ink


Theme = Mapping[Ink, str]

_COLOURS = {
    #            light      dark
    Ink.PAPER: ("#ffffff", "#161a21"),
    Ink.TEXT: ("#1e2735", "#e9edf3"),
    Ink.MUTED: ("#626c7c", "#a0aaba"),
    Ink.FAINT: ("#a6aebb", "#616b7b"),
    Ink.SHADE: ("#d5d9e0", "#3a4250"),
    Ink.MAX: ("#dbe9fd", "#1f3b5e"),
    Ink.MIN: ("#fde7d8", "#53341f"),
    Ink.CHANCE: ("#dff3e8", "#1d4536"),
    Ink.ACCENT: ("#0a66b3", "#66b3f5"),
    Ink.ACTIVE: ("#e69f00", "#f2b52e"),
    Ink.HALO: ("#fef1ce", "#453a18"),
    Ink.CUT: ("#c43e0a", "#ff8a5c"),
    Ink.SQUARE: ("#aeb7c5", "#6f7a8c"),
    Ink.BLACK: ("#14181f", "#0b0d11"),
    Ink.WHITE: ("#ffffff", "#f2f4f7"),
    Ink.PANEL: ("#f6f7f9", "#1e232c"),
    Ink.RULE: ("#dde1e7", "#333b48"),
}
THEMES: dict[str, Theme] = {
    name: {ink: colours[column] for ink, colours in _COLOURS.items()}
    for column, name in enumerate(["light", "dark"])
}
