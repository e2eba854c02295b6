"""Reading and calling into a held game. A whole tree of values takes one round trip.

    player = Call("_ZN5World10get_playerEv", Read("_ZN5World8instanceE"))
    query = Query({"x": Call("_ZNK6Player5get_xEv", player, returns="f")})

A string in place of an address is an exported symbol. Types are `struct` formats of at most eight
bytes, and "P" is a pointer. Whatever depends on a null pointer is not run, and comes back as None.
"""

import struct
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self

MAX_STEPS = 1024

# As in shim/control.c.
_LOOK_UP, _READ, _CALL, _CALL_FLOAT, _BYTES, _TEXT = range(6)
_LITERAL, _DATA, _RESULT, _POINTER = range(4)
_OPERANDS, _FLOATS = 7, 4
_STEP = struct.Struct("=HHI" + "IIQ" * _OPERANDS + f"{8 * _FLOATS}s")
_OUTCOME = struct.Struct("=8sQ")


@dataclass(frozen=True)
class Float32:
    """An argument of type float. A plain Python float is passed as a double."""

    value: float


class Value:
    """Something to be found out inside the game."""

    def __init__(self, code: int, kind: str, *operands: "Argument") -> None:
        self.code = code
        self.kind = kind
        self.operands = operands

    def __add__(self, offset: int) -> "Offset":
        return Offset(self, offset)


@dataclass(frozen=True)
class Offset:
    base: Value
    offset: int

    def __add__(self, offset: int) -> Self:
        return type(self)(self.base, self.offset + offset)


Address = Value | Offset | int | str
# Text and bytes are passed as a pointer to a copy, which ends in a zero byte.
Argument = Value | Offset | int | str | bytes | float | Float32


class Symbol(Value):
    """The address of an exported symbol, by its mangled name."""

    def __init__(self, name: str) -> None:
        super().__init__(_LOOK_UP, "P", name)


class Read(Value):
    def __init__(self, address: Address, kind: str = "P") -> None:
        super().__init__(_READ, kind, _address(address))


class Call(Value):
    """A call, on the game's thread, with up to six integers or pointers and four floats."""

    def __init__(self, function: Address, *arguments: Argument, returns: str = "P") -> None:
        floating = returns[-1] in "fd"
        super().__init__(
            _CALL_FLOAT if floating else _CALL, returns, _address(function), *arguments
        )


class Bytes(Value):
    def __init__(self, address: Address, size: Value | int) -> None:
        super().__init__(_BYTES, "Q", _address(address), size)


class Text(Value):
    """The UTF-8 text that ends at a zero byte."""

    def __init__(self, address: Address, limit: int = 1 << 24) -> None:
        super().__init__(_TEXT, "Q", _address(address), limit)


def _address(address: Address) -> Value | Offset | int:
    return Symbol(address) if isinstance(address, str) else address


class Query:
    """Named values, found in the order given. One that is used twice is found once."""

    def __init__(self, values: Mapping[str, Value]) -> None:
        self.values = dict(values)


class Program:
    """A query as the shim takes it, with the addresses of its symbols filled in."""

    def __init__(self, values: Mapping[str, Value], look_up: Callable[[str], int]) -> None:
        self._values = values
        self._look_up = look_up
        self._index: dict[Value, int] = {}
        for value in values.values():
            self._place(value)
        self.steps = len(self._index)
        if self.steps > MAX_STEPS:
            raise ValueError(f"A query holds at most {MAX_STEPS} values, not {self.steps}.")
        self._data = bytearray()
        wanted = set(values.values())
        self.code = b"".join([self._pack(value, value in wanted) for value in self._index])
        self.code += self._data

    def decode(self, reply: bytes) -> dict[str, Any]:
        found: list[Any] = []
        at = self.steps * _OUTCOME.size
        for value, (raw, known) in zip(self._index, _OUTCOME.iter_unpack(reply[:at]), strict=True):
            parts = struct.unpack_from(value.kind, raw)
            if not known:
                found.append(None)
            elif value.code in (_BYTES, _TEXT):
                data = reply[at : (at := at + parts[0])]
                found.append(data.decode(errors="replace") if value.code == _TEXT else data)
            else:
                found.append(parts[0] if len(parts) == 1 else parts)
        return {name: found[self._index[value]] for name, value in self._values.items()}

    def _place(self, value: Value) -> None:
        if value in self._index:
            return
        for operand in value.operands:
            base = operand.base if isinstance(operand, Offset) else operand
            if isinstance(base, Value) and not isinstance(base, Symbol):
                self._place(base)
        self._index[value] = len(self._index)

    def _pack(self, value: Value, wanted: bool) -> bytes:
        operands: list[int] = []
        floats = b""
        for operand in value.operands:
            if isinstance(operand, Float32):
                floats += struct.pack("=f4x", operand.value)
            elif isinstance(operand, float):
                floats += struct.pack("=d", operand)
            else:
                source, step, number = self._operand(operand)
                operands += [source, step, number % 2**64]
        size = struct.calcsize(value.kind)
        if len(operands) > 3 * _OPERANDS or len(floats) > 8 * _FLOATS or size > 8:
            raise ValueError("A value takes at most 6 integers and 4 floats, and gives 8 bytes.")
        operands += [0] * (3 * _OPERANDS - len(operands))
        return _STEP.pack(value.code, size, wanted, *operands, floats)

    def _operand(self, operand: Value | Offset | int | str | bytes) -> tuple[int, int, int]:
        if isinstance(operand, int):
            return _LITERAL, 0, operand
        if isinstance(operand, str | bytes):
            at = self.steps * _STEP.size + len(self._data)
            self._data += operand.encode() if isinstance(operand, str) else operand
            self._data += bytes(8 - len(self._data) % 8)
            return _DATA, 0, at
        base, offset = (
            (operand.base, operand.offset) if isinstance(operand, Offset) else (operand, 0)
        )
        if isinstance(base, Symbol):
            return _LITERAL, 0, self._look_up(str(base.operands[0])) + offset
        return _POINTER if base.kind == "P" else _RESULT, self._index[base], offset
