"""What every algorithm supplies."""

from abc import ABC, abstractmethod
from enum import Enum
from typing import ClassVar, NamedTuple

from treeviz.search.convention import Convention
from treeviz.search.frame import Frame
from treeviz.search.names import Names
from treeviz.search.requests import Requests, Window
from treeviz.tree.node import Kind, Node
from treeviz.tree.values import Value

Sentences = tuple[str, str]
"""What happens at a step, and why."""

Code = list[tuple[str, Enum | None]]
"""Lines of pseudocode, each with the event at which it is lit."""


class CodeLine(NamedTuple):
    text: str
    lit: bool


class SearchAlgorithm(ABC):
    """`call`, `role` and `window` are what the driver needs: see `requests.Procedure`."""

    title: ClassVar[str]
    prunes: ClassVar[bool] = False  # whether it has cutoffs, so that the convention matters

    def __init__(self, convention: Convention):
        self.convention = convention

    @abstractmethod
    def call(self, node: Node, alpha: Value, beta: Value) -> Requests: ...

    def role(self, node: Node) -> Kind:
        return node.kind

    def window(self, alpha: Value, beta: Value) -> Window | None:
        return None

    def unpruned(self) -> "SearchAlgorithm":
        """The algorithm that gives every node its true value."""
        return self

    @abstractmethod
    def pseudocode(self, frame: Frame) -> list[CodeLine]:
        """The function that is running at `frame`."""

    @abstractmethod
    def tell(self, frame: Frame, names: Names) -> Sentences:
        """A step at an inner node, in plain words."""
