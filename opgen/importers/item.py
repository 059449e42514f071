"""A value of a JSON or YAML file that knows its place, so that a wrong one is reported by name."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any, NamedTuple, TypeVar

from opgen.importers.model import Unusable

T = TypeVar("T")


class Item(NamedTuple):
    value: Any
    place: str = ""

    def fault(self, message: str) -> Unusable:
        return Unusable(f"{self.place or 'the top level'}: {message}")

    def of(self, kind: type[T], what: str) -> T:
        if type(self.value) is not kind:
            raise self.fault(f"expected {what}, found {'nothing' if self.value is None else repr(self.value)[:60]}")
        return self.value

    def get(self, key: str, default: Any = None) -> Item:
        """A map that is left out is an empty one."""
        found = self.pairs().get(key)
        return Item(default if found is None else found, f"{self.place}.{key}".lstrip("."))

    def pairs(self) -> dict[str, Any]:
        return {} if self.value is None else self.of(dict, "a map")

    def items(self) -> list[Item]:
        values = [] if self.value is None else self.of(list, "a list")
        return [Item(value, f"{self.place}[{position}]") for position, value in enumerate(values)]

    def text(self) -> str:
        return self.of(str, "text").strip()

    def word(self, what: str, find: Callable[[str], T | None]) -> T:
        """What `find` makes of the text."""
        text = self.text()
        try:
            found = find(text)
        except Unusable as error:
            raise self.fault(str(error)) from None
        if found is None:
            raise self.fault(f"'{text}' is not a known {what}")
        return found

    def new_name(self, taken: Collection[str]) -> str:
        if (name := self.get("name").text()) in taken:
            raise self.fault(f"the name '{name}' is used twice")
        return name

    def others(self, known: Collection[str]) -> list[str]:
        return [f"{self.place}.{key}".lstrip(".") for key in self.pairs() if key not in known]
