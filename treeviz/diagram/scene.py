"""A finished picture of one step. Renderers draw it as it is, and decide nothing."""

from collections.abc import Callable, Collection, Iterator
from typing import Generic, NamedTuple, TypeVar

from treeviz.diagram.marks import Box, Line, Mark, Point, Shape, Stamp, Text
from treeviz.diagram.reach import Reach
from treeviz.search.place import Place
from treeviz.tree.node import Path

T = TypeVar("T")


class Deferred(Generic[T]):
    """Marks that are made when they are first looked at. Off the screen or far away, they never are."""

    __slots__ = ("_arguments", "_make", "_marks")

    def __init__(self, make: Callable[..., list[T]], *arguments: object):
        self._make, self._arguments = make, arguments
        self._marks: list[T] | None = None

    def __iter__(self) -> Iterator[T]:
        return iter(self._made())

    def __len__(self) -> int:
        return len(self._made())

    def __contains__(self, mark: object) -> bool:
        return mark in self._made()

    def _made(self) -> list[T]:
        if self._marks is None:
            self._marks = self._make(*self._arguments)
        return self._marks


class Figure(NamedTuple):
    """One node as drawn, with the edge that leads to it.

    `siblings` is 1, unless the figure stands for that many children of a wide row, from `place` on.
    `folded` says that there are nodes below it which are not drawn, and `handle` is where to click to
    open or fold them. `box` holds all of it.
    """

    path: Path
    place: Place
    siblings: int
    folded: bool
    edge: Line | None
    body: Shape
    marks: Collection[Mark]
    handle: Box | None
    box: Box
    board: Collection[Stamp] = ()

    def details(self) -> Iterator[Mark]:
        """All that is drawn over the body."""
        for stamp in self.board:
            yield from stamp.placed()
        yield from self.marks


class Motion(NamedTuple):
    """How a step may be animated: `token` slides along `route` into place, and `strokes` are drawn in."""

    route: tuple[Point, ...] = ()
    token: tuple[Mark, ...] = ()
    strokes: tuple[Line, ...] = ()


class Scene(NamedTuple):
    """From back to front: the `halo`, the edges, the figures, the `notes` and the `levels`.

    `figures` are in preorder. `levels` name the player of each row, to the left of `box`. `whole`
    says that every step of this search has the same layout. `focus` is the point to keep in view.
    `reach` is the room that a camera should keep for it.
    """

    box: Box
    halo: Shape | None
    figures: tuple[Figure, ...]
    notes: tuple[Mark, ...]
    levels: tuple[Text, ...]
    whole: bool
    focus: Point
    motion: Motion
    reach: Reach

    def marks(self) -> Iterator[Mark]:
        """Everything, in the order of drawing."""
        if self.halo:
            yield self.halo
        yield from (figure.edge for figure in self.figures if figure.edge)
        for figure in self.figures:
            yield figure.body
            yield from figure.details()
        yield from self.notes
        yield from self.levels

    @property
    def page(self) -> Box:
        """The box, widened to hold the names of the levels."""
        return self.box._replace(left=min([self.box.left, *(text.x - 16 for text in self.levels)]))
