"""Rebuilds dataclasses from JSON that cannot be trusted to have the right shape."""

from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")
_field_types = cache(get_type_hints)


def from_plain(kind: type[T], data: object) -> T:
    """Build a `kind` from lists, dicts and scalars, or raise ValueError."""
    built: T = _build(kind, data)
    return built


def _build(kind: Any, data: Any) -> Any:
    if type(data) is kind or (kind is float and type(data) is int):
        return data
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal and data in parts:
        return data
    if origin is UnionType:  # always `Something | None`
        return None if data is None else _build(parts[0], data)
    if origin is list and type(data) is list:
        return [_build(parts[0], item) for item in data]
    if origin is dict and type(data) is dict:
        return {key: _build(parts[1], value) for key, value in data.items()}
    if isinstance(kind, type) and is_dataclass(kind) and type(data) is dict:
        types = _field_types(kind)
        try:
            return kind(**{name: _build(types[name], value) for name, value in data.items()})
        except (KeyError, TypeError) as error:
            raise ValueError(f"Wrong fields for {kind.__name__}: {error}") from None
    raise ValueError(f"Expected {kind}, not {type(data).__name__}.")
