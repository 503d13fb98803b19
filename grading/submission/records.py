"""Plain data as JSON and back, for the store and for a submission's process."""

import json
from typing import TypeVar

import msgspec

Value = TypeVar("Value")


def dumped(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:  # only the slower json module takes half a surrogate pair
        return json.dumps(msgspec.to_builtins(value), separators=(",", ":")).encode()


def loaded(data: bytes | str, kind: type[Value]) -> Value:
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.DecodeError:
        return msgspec.convert(json.loads(data), kind, str_keys=True)
