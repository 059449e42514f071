"""What a plan is checked against, and the record of one check."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import gcd, lcm, prod
from typing import Any

BLOCK_BITS = 256


@dataclass(frozen=True, slots=True)
class Platform:
    cores: int
    ub_bytes: int
    lib_workspace: int


@dataclass(frozen=True, slots=True)
class Operand:
    shape: Sequence[int]
    bits: int  # per element

    @property
    def elements(self) -> int:
        return prod(self.shape)


@dataclass(frozen=True, slots=True)
class Operands:
    """The streamed inputs and the outputs, with lists flattened and None for an absent operand."""

    inputs: Sequence[Operand | None]
    outputs: Sequence[Operand | None]
    buffers: int = 0


def present(operands: Iterable[Operand | None]) -> list[Operand]:
    return [operand for operand in operands if operand is not None]


def unit_of(widths: Iterable[int]) -> int:
    """The fewest elements that are whole 32-byte blocks at each of these widths in bits."""
    return lcm(*(BLOCK_BITS // gcd(BLOCK_BITS, bits) for bits in widths))


def ceil_div(a: int, b: int) -> int:
    return -(-a // b)


@dataclass(slots=True)
class Review:
    """One plan, what it was made for, and the faults found in it so far."""

    operands: Operands
    axes: Sequence[int]
    platform: Platform
    variant: str
    block_dim: int
    workspace: int
    data: Mapping[str, Any]
    faults: list[str] = field(default_factory=list)

    def require(self, holds: bool, fault: str) -> bool:
        if not holds:
            self.faults.append(fault)
        return holds

    def expect(self, **fields: int | list[int]) -> bool:
        """Requires each field to have the given value. A list may leave out the zeros at its end."""
        before = len(self.faults)
        for name, value in fields.items():
            actual = self.data[name]
            wanted = value + [0] * (len(actual) - len(value)) if isinstance(value, list) else value
            self.require(actual == wanted, f"{name} is {actual}, but the operands call for {wanted}")
        return len(self.faults) == before

    def expect_blank(self, *names: str) -> None:
        self.expect(**{name: [] if isinstance(self.data[name], list) else 0 for name in names})

    def expect_workspace(self, size: int) -> None:
        self.require(self.workspace == size, f"the workspace is {self.workspace} bytes, but the plan uses {size}")

    def require_whole_units(self, name: str, unit: int) -> bool:
        value = self.data[name]
        return self.require(value > 0 and value % unit == 0, f"{name} ({value}) is not a positive multiple of {unit}")

    def require_ub(self, bits: int) -> None:
        needed, limit = ceil_div(bits, 8), self.platform.ub_bytes
        self.require(needed <= limit, f"the buffers take {needed} bytes, but the UB has {limit}")
