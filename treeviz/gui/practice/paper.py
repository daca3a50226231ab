"""Practice as on paper: fill in the boxes, strike the edges, then check."""

import math
from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from treeviz.diagram.blank import answer_box
from treeviz.diagram.lookup import figure_at
from treeviz.diagram.marks import Line, Mark, Point
from treeviz.diagram.theme import Ink
from treeviz.gui.practice.keypad import ERASE, Keypad, edited
from treeviz.gui.practice.mode import ARROWS, ENTER, Key, Mode, PracticeContext, typed
from treeviz.gui.widgets.controls import label, push, row, sentence
from treeviz.practice.answers import parse_claim
from treeviz.practice.marking import mark, skipped_by
from treeviz.practice.worksheet import written_on
from treeviz.search.narration import conclusion
from treeviz.tree.errors import TreevizError
from treeviz.tree.node import Path

_HOW = (
    "Click a box and type. Click an edge or a leaf to strike it.\n"
    "Keys: arrows move, X strikes, Enter goes to the next box, < is ≤, > is ≥."
)
_SPELLED = {"<": "≤", ">": "≥", "-": "−", ",": ".", "i": "∞"}
_LONGEST = 16
_NEAR = 9  # to an edge, for a click


class Paper(Mode):
    def __init__(self, context: PracticeContext):
        super().__init__(context)
        self.texts: dict[Path, str] = {}
        self.struck: set[Path] = set()
        inner = [figure.path for figure in self.sheet.figures if figure.place.node.children]
        self._boxes = sorted(inner, key=lambda path: (*path, math.inf))  # as the search finishes them
        self.cursor = self._boxes[0]
        self._fresh, self._sign = True, ""  # whether a key replaces the box's text, and a ≤ or ≥ just typed
        self._hovered: Path | None = None
        self._wrong: Path | None = None
        check = push("Chec&k", self._check)
        check.setToolTip("Ctrl+Enter")
        self.lay_out(
            label(_HOW, "muted", wrap=True), Keypad(self._write), row(check, push("C&lear", self._clear))
        )
        self._set_the_task()

    def show(self) -> None:
        canvas, place = self.context.canvas, self.context.trace.place(self.cursor)
        canvas.show_scene(written_on(self.sheet, self.texts, self.struck))
        facts = (
            self.context.trace.names.phrase(place),
            self.texts.get(self.cursor),
            self.cursor in self.struck and "struck",
        )
        canvas.setAccessibleDescription(", ".join(fact for fact in facts if fact))
        canvas.setFocus()

    def is_under_way(self) -> bool:
        return bool(self.texts or self.struck) and not self._passed

    def marks(self) -> Iterator[Mark]:
        if self._hovered is not None and (edge := self.figure(self._hovered).edge):
            yield edge._replace(ink=Ink.ACCENT, weight=2.5)
        if self.cursor in self._boxes:
            yield answer_box(self.figure(self.cursor))._replace(fill=None, stroke=Ink.ACCENT, weight=2.5)
        else:
            yield from super().marks()
        if self._wrong is not None:
            yield self.figure(self._wrong).body._replace(fill=None, stroke=Ink.CUT, weight=3.5)

    def hover(self, point: Point | None) -> bool:
        box = self._box_at(point) if point else None
        edge = self._edge_at(point) if point and box is None else None
        if edge != self._hovered:
            self._hovered = edge
            self.context.canvas.update()
        return box is not None or edge is not None

    def click(self, point: Point) -> None:
        if (box := self._box_at(point)) is not None:
            self.cursor, self._fresh, self._sign = box, True, ""
        elif edge := self._edge_at(point):
            self.struck ^= {edge}
        self.show()

    def wants(self, event: QKeyEvent) -> bool:
        return event.key() in (*ARROWS, *ENTER, Key.Key_Backspace, Key.Key_Delete) or bool(typed(event))

    def key(self, event: QKeyEvent) -> None:
        key, text, held = event.key(), typed(event).lower(), event.modifiers()
        if key in ENTER and held & Qt.KeyboardModifier.ControlModifier:
            return self._check()
        if key in ENTER:
            self._next_box(backwards=bool(held & Qt.KeyboardModifier.ShiftModifier))
        elif key in ARROWS:
            self.move(key)
        elif key == Key.Key_Delete:
            self.texts.pop(self.cursor, None)
        elif text in ("x", " "):
            self.struck ^= {self.cursor} - {()}
        elif key == Key.Key_Backspace or text in _SPELLED or text in "0123456789./+−≤≥∞":
            return self._write(_SPELLED.get(text, text or ERASE))
        else:
            return None
        self._fresh, self._sign = True, ""
        return self.show()

    def _write(self, key: str) -> None:
        if self.cursor in self._boxes:
            text = self.texts.get(self.cursor, "")
            if key == "∞" and not self._fresh and text.endswith("−"):
                key = "−∞"
            if self._fresh and self._sign and key not in ("≤", "≥", ERASE):
                text = self._sign  # it was the start of a new answer, and no correction of the old one
            self.texts[self.cursor] = edited(text, key, self._fresh)[:_LONGEST]
            self._sign = key if key in "≤≥" else ""
            self._fresh = self._fresh and key in "≤≥"
        self.show()

    def _next_box(self, backwards: bool) -> None:
        skipped = skipped_by(self.context.trace.tree, self.struck)
        boxes = [path for path in self._boxes if path not in skipped]
        order = (*self.cursor, math.inf)
        before = [path for path in boxes if (*path, math.inf) < order]
        after = [path for path in boxes if (*path, math.inf) > order]
        self.cursor = (before or boxes)[-1] if backwards else (after or boxes)[0]

    def _check(self) -> None:
        trace, values = self.context.trace, {}
        skipped = skipped_by(trace.tree, self.struck)
        self._fresh, self._sign, self._passed = True, "", False
        for path in self._boxes:
            try:
                if self.texts.get(path) and path not in skipped:
                    values[path] = parse_claim(self.texts[path])
            except TreevizError as error:
                self.cursor = self._wrong = path
                self.say(
                    f"The box of {trace.names.phrase(trace.place(path))} cannot be read.", sentence(error)
                )
                return self.show()
        if mistake := mark(trace, values, self.struck):
            self.cursor = self._wrong = mistake.path
            self.say(*mistake.words, mistake.step, mistake.causes)
        else:
            self._wrong = None
            self._passed = True
            self.say("All correct.", " ".join(conclusion(trace, trace.names)))
        return self.show()

    def _clear(self) -> None:
        self.texts, self.struck, self.cursor, self._wrong = {}, set(), self._boxes[0], None
        self._set_the_task()
        self.show()

    def _set_the_task(self) -> None:
        self._passed = False
        if self.context.trace.root.window:
            self.say(
                "Write what each node returns, and strike the edges that are skipped. Then check.",
                "Put ≤ or ≥ in front of a number that is only a bound. A skipped node's box stays empty.",
            )
        else:
            self.say("Write the value of each node in its box. Then check.", "Fractions such as 7/3 will do.")

    def _box_at(self, point: Point) -> Path | None:
        for path in self._boxes:
            if self.figure(path).body.box.holds(*point) or answer_box(self.figure(path)).box.holds(*point):
                return path
        return None

    def _edge_at(self, point: Point) -> Path | None:
        """A leaf stands for the edge to it."""
        if figure := figure_at(self.sheet, point):
            return None if figure.place.node.children else figure.path
        distance, path = min((_distance(point, f.edge), f.path) for f in self.sheet.figures if f.edge)
        return path if distance * self.context.canvas.view.scale <= _NEAR else None


def _distance(point: Point, edge: Line) -> float:
    def to_piece(start: complex, end: complex) -> float:
        along = ((complex(*point) - start) / (end - start)).real if end != start else 0
        return abs(start + max(0, min(along, 1)) * (end - start) - complex(*point))

    return min(to_piece(complex(*start), complex(*end)) for start, end in pairwise(edge.points))
