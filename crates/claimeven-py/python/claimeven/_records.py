"""Results that are the command line's JSON as it stands, and have its fields as typed attributes too."""

from __future__ import annotations

from functools import cache
from types import UnionType
from typing import TYPE_CHECKING, Any, Union, get_args, get_origin, get_type_hints

from ._position import Position
from ._results import Value, value_of


class Record(dict[str, Any]):
    """A dictionary of JSON. A subclass declares the types of its fields, and each is then an attribute of that type.

    >>> review("3322", game="connect4:5x4").moves[3].best
    '4'
    """

    def __init__(self, fields: dict[str, Any], game: str | None = None) -> None:
        """`game` has the rules of its positions, unless `fields` name them."""
        super().__init__(fields)
        self._game = fields.get("game", game)

    # Hidden from type checkers, so that they still report a field that does not exist.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            types = _field_types(type(self))
            if name not in types:
                raise AttributeError(f"{type(self).__name__} has no field {name!r}")
            return _typed(types[name], self.get(name), self._game)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *_field_types(type(self))]


@cache
def _field_types(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


def _typed(kind: Any, value: Any, game: str | None) -> Any:
    """A value of JSON as the `kind` that its field declares. A list that JSON leaves out is empty."""
    if get_origin(kind) is tuple:
        return tuple(_typed(get_args(kind)[0], item, game) for item in value or ())
    if value is None:
        return None
    if get_origin(kind) in (Union, UnionType):
        return _typed(get_args(kind)[0], value, game)
    if kind is Position:
        return Position(value, game)
    if kind is Value:
        return value_of(value)
    return kind(value, game) if get_origin(kind) is None and issubclass(kind, Record) else value


class Sentence(Record):
    """Text for a person. It prints in English."""

    en: str
    de: str

    def __str__(self) -> str:
        return self.en
