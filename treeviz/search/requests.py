"""What an algorithm may ask of the driver.

An algorithm is the textbook's function for one call, written as a generator. It yields requests, is sent
their answers, and returns the node's value. It is run again whenever a step of that call is shown, so it
must depend on nothing but its arguments and those answers.
"""

from collections.abc import Callable, Generator
from enum import Enum, auto
from typing import Any, Final, NamedTuple

from treeviz.tree.values import INF, Value, show


class Event(Enum):
    """What a step does. An algorithm yields ENTER and TAKE, and the driver adds the others."""

    START = auto()  # step 0, before the search
    ENTER = auto()
    READ = auto()  # a leaf
    TAKE = auto()  # a child's value
    CUT = auto()  # the call returns although some of its children are not searched
    FINISH = auto()


ENTER: Final = Event.ENTER
TAKE: Final = Event.TAKE


# Requests are made for every edge, and a class with slots is made in half a named tuple's time.
class Descend:
    """Search a child: any one, in any order, as often as needed. The answer is what it returns."""

    __slots__ = ("alpha", "beta", "child")

    def __init__(self, child: int, alpha: Value = -INF, beta: Value = INF):
        self.child, self.alpha, self.beta = child, alpha, beta


class Step:
    """One thing that a teacher would say, with the variables after it. A call begins with an ENTER.

    `event` may also be of an enum of the algorithm's own.
    """

    __slots__ = ("alpha", "beta", "event", "v")

    def __init__(self, event: Enum, v: Value, alpha: Value = -INF, beta: Value = INF):
        self.event = event
        self.v, self.alpha, self.beta = v, alpha, beta


class Use:
    """Consult or change something outside the call, such as a table. The answer is `action(argument)`."""

    __slots__ = ("action", "argument")

    def __init__(self, action: Callable[[Any], object], argument: object):
        self.action, self.argument = action, argument


Requests = Generator[Descend | Step | Use, Any, Value]


class Window(NamedTuple):
    """α and β as they are shown. `closed` is the sign of the cutoff test, once that holds."""

    alpha: Value
    beta: Value
    closed: str = ""

    def negated(self) -> "Window":
        return Window(-self.beta, -self.alpha, self.closed)

    def __str__(self) -> str:
        return f"α = {show(self.alpha)}, β = {show(self.beta)}"
