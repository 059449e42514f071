"""The types of the expression language."""

from __future__ import annotations

from typing import NamedTuple

INT_MIN = -(2**63)
INT_MAX = 2**63 - 1
MAX_RANK = 25  # gert::Shape::kMaxDimNum
MAX_ITEMS = 2**20  # in any one list, so that no input can make a guard run for long


class Type(NamedTuple):
    name: str
    item: Type | None = None

    def __str__(self) -> str:
        if self.item is None:
            return self.name
        return "an empty list" if self.item == NOTHING else f"list of {self.item}"


def list_of(item: Type) -> Type:
    return Type("list", item)


INT = Type("int")
FLOAT = Type("float")
BOOL = Type("bool")
STRING = Type("string")
DTYPE = Type("dtype")
FORMAT = Type("format")
CHIP = Type("chip")
TENSOR = Type("tensor")
SCALAR = Type("scalar")  # an aclScalar
TABLE = Type("table")  # constant rows of dtypes and formats
NOTHING = Type("nothing")  # the items of `[]`

SHAPE = list_of(INT)
SHAPES = list_of(SHAPE)
TENSORS = list_of(TENSOR)


def innermost(type: Type) -> Type:
    return type if type.item is None else innermost(type.item)
