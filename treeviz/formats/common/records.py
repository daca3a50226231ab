"""Named tuples from plain data, checked against the types of their fields.

A new field of `Options` or `Setup` is saved, read and checked with no change here, if it is a string,
a number, a truth value or an enumeration, or one of these or None.
"""

from collections.abc import Collection, Mapping
from enum import Enum
from fractions import Fraction
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args

from treeviz.formats.common.messages import printable, quoted
from treeviz.formats.common.vocabulary import letters
from treeviz.games.game import GameObject, Setup
from treeviz.search.bounds import Bounds
from treeviz.search.options import OPTION_TYPES, Options
from treeviz.tree.errors import TreevizError
from treeviz.tree.node import MAX, MIN, Kind

Record = TypeVar("Record", Options, Setup)

_TYPES = {
    float: "a number",
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def to_plain(record: Options | Setup) -> dict[str, object]:
    return {
        name: str(value) if isinstance(value, Bounds) else value
        for name, value in record._asdict().items()
        if value is not None and value is not False
    }


def from_plain(record: type[Record], fields: Mapping[str, object]) -> Record:
    """Fields that are left out take their defaults."""
    types = OPTION_TYPES if record is Options else record.__annotations__
    check_names(fields, types)
    for name in record._fields:
        if name not in fields and name not in record._field_defaults:
            raise TreevizError(f"“{name}” is missing")
    return record(**{name: convert(types[name], value, name) for name, value in fields.items()})


def check_names(fields: Mapping[str, object], known: Collection[str]) -> None:
    for name in fields:
        if name not in known:
            raise TreevizError(f"{described(name)} is unknown here; the choices are {', '.join(known)}")


def convert(wanted: Any, value: object, name: str) -> Any:
    """`value` as the type that is `wanted` of the field `name`."""
    if isinstance(wanted, UnionType):
        (wanted,) = set(get_args(wanted)) - {NoneType}
        if value is None:
            return None
    if issubclass(wanted, Enum):
        return choose(list(wanted), value, name)
    if wanted is Bounds:  # as text, or from Python as a pair
        return Bounds.parse(
            "..".join(map(str, value)) if isinstance(value, tuple | list) else convert(str, value, name)
        )
    if (
        wanted is float
        and isinstance(value, int | Fraction)
        and not isinstance(value, bool)
        and -(10**18) < value < 10**18
    ):
        return float(value)
    if wanted is str and isinstance(value, GameObject):
        return value
    if type(value) is not wanted:  # `isinstance` would take true for a number
        raise TreevizError(f"“{name}” must be {_TYPES[wanted]}, not {described(value)}")
    return value


def choose(choices: Collection[Any], value: object, name: str) -> Any:
    """The choice that `value` spells, whatever its case and hyphens: `Alpha-Beta` is `alphabeta`."""
    for choice in choices:
        if isinstance(value, str) and letters(value) == letters(choice):
            return choice
    raise TreevizError(f"the {name} is one of {', '.join(choices)}, not {described(value)}")


def root_named(word: object) -> Kind | None:
    """Who moves first by the setting `root`, if it is given."""
    return None if word is None else choose((MAX, MIN), word, "root")


def described(value: object) -> str:
    """A value from a file, short and safe enough for a message."""
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, list | dict):
        return _TYPES[type(value)]
    return "null" if value is None else printable(value).lower()
