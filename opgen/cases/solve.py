"""Works backwards from the value that an expression should have to edits of the operands that may give it.

The edits are guesses: the search evaluates each one, so a wrong guess costs only time.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from math import ceil, prod
from random import Random
from typing import Any

from opgen.cann.dtypes import DTYPES
from opgen.cases.catalogue import fresh, others
from opgen.cases.edits import CHIP_KEY, MAX_LENGTH, Change, Edit, Key, key_of, resized
from opgen.cases.space import Space
from opgen.cases.terms import Term
from opgen.expr.nodes import GATHERERS, Cond, Const, Loop, Ref, call
from opgen.expr.types import BOOL, DTYPE, FLOAT, INT, MAX_RANK, SCALAR, SHAPE, TENSOR, TENSORS
from opgen.reference.values import Fault, Value, is_known

Edits = Iterator[Edit]
_FIELDS = {"shape": "shape", "dtype": "dtype", "storage_format": "format", "value": "value"}
# How far the left side must be from the right for each comparison to hold, and to fail.
_OFFSETS = {"<": (-1, 0), "<=": (0, 1), ">": (1, 0), ">=": (0, -1)}


def is_plain(value: Value) -> bool:
    """Whether it is known throughout."""
    return all(map(is_plain, value)) if isinstance(value, tuple) else is_known(value)


def nudged(value: Any, steps: int) -> Any:
    """The number that many representable steps away, or thereabouts."""
    return value + steps * max(abs(value) * 2**-22, 2**-100) if isinstance(value, float) else value + steps


class Solver:
    def __init__(self, space: Space, rng: Random) -> None:
        self._space = space
        self._rng = rng

    def assign(self, term: Term, want: Any) -> Edits:
        if isinstance(term.expr, Const):
            return iter(())
        value = term.value
        if isinstance(value, Fault):
            return self.heal(term)
        if not is_plain(value) or not is_plain(want):
            return iter(())
        if value == want:
            return iter([()])
        if inner := term.definition():
            return self._either([self.assign(inner, want), self._other_branch(term)], shuffle=False)
        if isinstance(term.expr, Ref):
            return self._set(term, "whole", want) if term.expr.type not in (TENSOR, TENSORS) else iter(())
        if term.function in GATHERERS or term.function in ("and", "or"):
            return self._gathered(term, value, want)
        if term.expr.type == BOOL and term.function not in ("at", "member"):
            return self._decide(term, want)
        return self._invert(term, value, want)

    def heal(self, term: Term) -> Edits:
        """Edits after which a term that has failed may have a value."""
        expr, function = term.expr, term.function
        if isinstance(expr, Cond) and isinstance(term.beside(expr.test).value, Fault):
            return self.heal(term.beside(expr.test))
        for parts in (term.sources, term.items) if function in GATHERERS else (lambda: term.args,):
            if faulty := next((part for part in parts() if isinstance(part.value, Fault)), None):
                return self.heal(faulty)
        if inner := term.definition():
            mend = self.assign(inner, True) if inner.value is False else self.heal(inner)
            return self._either([mend, self._other_branch(term)], shuffle=False)
        args = term.args
        if isinstance(expr, Ref) or (function in ("at", "member") and expr.type == TENSOR and args[0].value):
            return self._supply(term)
        if function in ("merge", "broadcast", "promote"):
            return self._agree(term)
        if function == "concat" and args[0].value:
            return self._joinable(args[0], args[1])
        if function == "at" and is_plain(index := args[1].value):
            longer = self._resize(args[0], index + 1 if index >= 0 else -index)
            return self._either([longer, self.assign(args[1], 0)])
        if function in ("//", "%", "/", "range", "chunks"):
            return self.assign(args[-1], self._rng.choice((1, 2)))
        if function in ("is_shape", "is_concrete") and is_plain(shape := args[0].value):
            return self.assign(args[0], tuple(dim if dim >= 0 else 1 for dim in shape[:MAX_RANK]))
        if function in ("value", "numel"):
            return self._set(args[0], "shape", (1,))
        return self._either([self._resize(each, 1) for each in term.sources()])

    def _other_branch(self, term: Term) -> Edits:
        if isinstance(term.expr, Cond):
            test = term.beside(term.expr.test)
            yield from self.assign(test, not test.value)

    def _either(self, options: Sequence[Edits], shuffle: bool = True) -> Edits:
        """Takes from each in turn."""
        pending = self._rng.sample(options, len(options)) if shuffle else list(options)
        while pending:
            option = pending.pop(0)
            if (edit := next(option, None)) is not None:
                pending.append(option)
                yield edit

    def _together(self, goals: Iterable[tuple[Term, Any]]) -> Edits:
        changes = [change for term, want in goals for change in next(self.assign(term, want), ())]
        if changes:
            yield tuple(changes)

    def _place(self, term: Term) -> tuple[Key, int | None] | None:
        """The operand, and the member of it, that a term names."""
        while inner := term.definition():
            term = inner
        if isinstance(term.expr, Ref):
            key = key_of(term.expr)
            return (key, None) if key in self._space.operands or key == CHIP_KEY else None
        if term.function == "cast":
            return self._place(term.args[0])
        if term.function not in ("at", "member") or term.expr.type != TENSOR:
            return None
        source, index = term.args
        if not isinstance(listed := source.value, tuple) or not listed or not is_known(index.value):
            return None
        place = self._place(source)
        return (place[0], index.value % len(listed)) if place else self._place_in(source, index.value % len(listed))

    def _place_in(self, source: Term, position: int) -> tuple[Key, int | None] | None:
        while inner := source.definition():
            source = inner
        items = source.items() if source.function == "list" else []
        return self._place(items[position]) if position < len(items) else None

    def _set(self, term: Term, fact: str, value: Any) -> Edits:
        if place := self._place(term):
            key, member = place
            for each in [None] if member is None else self._rng.sample([member, None], 2):
                yield (Change(key, fact, value, each),)

    def _supply(self, term: Term) -> Edits:
        if (place := self._place(term)) and place[0] != CHIP_KEY:
            value = fresh(self._space, self._space.operands[place[0]], self._rng)
            yield (Change(place[0], "whole", value if place[1] is None else value[0], place[1]),)

    def _agree(self, term: Term) -> Edits:
        items = term.items()
        if term.function == "promote":
            items = [_dtype_of(item) for item in items]
        for model in self._rng.sample(items, min(len(items), 3)):
            yield from self._together((item, _completed(model.value, item.value)) for item in items)

    def _joinable(self, shapes: Term, axis: Term) -> Edits:
        listed, position = shapes.value, axis.value
        if not is_plain(listed) or not is_plain(position):
            return
        for model in self._rng.sample(listed, min(len(listed), 2)):
            if -len(model) <= position < len(model):
                kept = position % len(model)
                joined = ((*model[:kept], (own[kept:] or model[kept:])[0], *model[kept + 1 :]) for own in listed)
                yield from self.assign(shapes, tuple(joined))
            else:
                yield from self.assign(axis, self._rng.randrange(len(model))) if model else ()

    def _decide(self, term: Term, want: bool) -> Edits:
        function, args = term.function, term.args
        values = [arg.value for arg in args]
        if function in ("not", "passes"):
            return self.assign(args[0], want == (function == "passes"))
        if function == "present":
            return self.heal(args[0]) if want else self._set(args[0], "whole", None)
        if function == "in_rows":
            return self._row(args[1:], values[0], values[1:]) if want else self._differ(args[1:])
        if not all(map(is_plain, values)):
            return iter(())
        if function in _OFFSETS:
            offset = _OFFSETS[function][not want]
            sides = [(args[0], nudged(values[1], offset)), (args[1], nudged(values[0], -offset))]
            return self._either([self.assign(*side) for side in sides])
        if function in ("==", "!=", "can_cast"):
            if want == (function == "!="):
                return self._differ(args)
            return self._either([self.assign(args[0], values[1]), self.assign(args[1], values[0])])
        if function == "in" and want:
            choices = self._rng.sample(values[1], min(len(values[1]), 3))
            holder = [self.assign(args[1].item(self._rng.randrange(len(values[1]))), values[0])] if choices else []
            return self._either([*(self.assign(args[0], each) for each in choices), *holder])
        if function == "in":
            return self._differ(args[:1], values[1])
        if function == "is_plain":
            return self.assign(args[0], "ND" if want else "FRACTAL_NZ")
        if function in ("is_concrete", "is_shape"):
            signed = self.assign(args[0], tuple(abs(dim) for dim in values[0]) if want else (-3, *values[0][1:]))
            return signed if want else self._either([signed, self._too_long(args[0])], shuffle=False)
        return self._differ(args)

    def _too_long(self, shape: Term) -> Edits:
        yield from self._resize(shape, MAX_RANK + 1)

    def _row(self, cells: Sequence[Term], rows: Sequence[Sequence[str]], given: Sequence[Value]) -> Edits:
        shuffled = self._rng.sample(rows, len(rows))
        for row in sorted(shuffled, key=lambda row: sum(a != b for a, b in zip(row, given, strict=False))):
            present = zip(cells, row, given, strict=False)
            yield from self._together((cell, want) for cell, want, value in present if is_known(value))

    def _differ(self, terms: Sequence[Term], avoid: Sequence[Any] = ()) -> Edits:
        def unlike(term: Term) -> Edits:
            if is_plain(value := term.value):
                for other in others(self._space, term.expr.type, value, self._rng):
                    if other not in avoid:
                        yield from self.assign(term, other)

        return self._either([unlike(term) for term in terms])

    def _gathered(self, term: Term, value: Any, want: Any) -> Edits:
        function = term.function
        if function == "list" and len(want) != len(value):
            return self._resize(term, len(want))
        items = term.args if function in ("and", "or") else term.items()
        if function == "list":
            return self._together(zip(items, want, strict=False))
        if not items:
            return self._either([self._resize(each, 1) for each in term.sources()])
        if function in ("and", "all", "or", "any") and want != (function in ("and", "all")):
            return self._either([self.assign(item, want) for item in items])
        if function == "sum" and 0 < value < want:
            return chain(self._total(function, items, value, want), self._lengthened(term, want / value))
        if function in ("sum", "prod", "min", "max"):
            return self._total(function, items, value, want)
        return self._together((_dtype_of(item) if function == "promote" else item, want) for item in items)

    def _lengthened(self, term: Term, factor: float) -> Edits:
        """For a sum that no single item can make up, as a rank cannot."""
        for source in term.sources():
            yield from self._resize(source, ceil(len(source.value) * factor)) if is_known(source.value) else ()

    def _total(self, function: str, items: Sequence[Term], value: Any, want: Any) -> Edits:
        for item in self._rng.sample(items, min(len(items), 3)):
            own = item.value
            if function == "sum":
                yield from self.assign(item, not own if isinstance(own, bool) else own + want - value)
            elif function == "prod" and value and want % (value // own) == 0:
                yield from self.assign(item, want // (value // own))
            elif function == "prod":
                yield from self._together((each, want if each is item else 1) for each in items)
            else:
                beyond = (each for each in items if (each.value < want) == (function == "min"))
                yield from self._together((each, want) for each in (item, *beyond))

    def _resize(self, term: Term, length: int) -> Edits:
        value = term.value
        if not isinstance(value, tuple) or not 0 <= length <= MAX_LENGTH:
            return iter(())
        if inner := term.definition():
            return self._resize(inner, length)
        if term.function == "list":
            sources = [(each, each.value) for each in term.sources()]
            if isinstance(term.expr, Loop):
                sources = sources[:1]
            return self._either([self._resize(each, len(own) + length - len(value)) for each, own in sources])
        if term.function == "range":
            start, stop, step = _range_parts(term)
            return self.assign(stop, start + length * step)
        if term.function in ("shapes", "slice"):
            return self._resize(term.args[0], len(term.args[0].value) + length - len(value))
        if term.expr.type == TENSORS:
            return self._set(term, "length", length)
        filler = value[-1] if value and length - len(value) < 4 and self._rng.random() < 0.5 else _unit(term, value)
        if self._rng.random() < 0.5:
            return self.assign(term, resized(value[::-1], length, filler)[::-1])
        return self.assign(term, resized(value, length, filler))

    def _invert(self, term: Term, value: Any, want: Any) -> Edits:
        function, args = term.function, term.args
        if function in _FIELDS:
            return self._set(args[0], _FIELDS[function], want)
        if function == "format":
            return self._set(args[0], "origin_format" if self._space.layer != "aclnn" else "format", want)
        if function in ("rank", "numel"):
            shape = term.beside(call("shape", SHAPE, args[0].expr))
            return self._resize(shape, want) if function == "rank" else self._count(shape, want)
        if function == "len":
            return self._resize(args[0], want)
        if function == "shapes":
            listed = (args[0].item(i).expr for i in range(min(len(value), len(want))))
            return self._together(zip((term.beside(call("shape", SHAPE, each)) for each in listed), want, strict=False))
        values = [arg.value for arg in args]
        if function in ("at", "member"):
            return self._item(args, values[0], values[1] % len(values[0]), want)
        if function == "slice":
            whole = list(values[0])
            whole[values[1] : values[2]] = want
            return self.assign(args[0], tuple(whole))
        if function in ("size_of", "bits_of"):
            fitting = [name for name, each in DTYPES.items() if each.bits == want * (8 if function == "size_of" else 1)]
            return self._either([self.assign(args[0], each) for each in fitting[:4]])
        if function in ("int", "float", "negate", "upto"):
            convert: Callable[[Any], Any] = {BOOL: bool, FLOAT: float}.get(args[0].expr.type, int)
            return self.assign(args[0], -want if function == "negate" else convert(want))
        if function in ("+", "-", "*", "/", "//", "%") and all(map(is_plain, values)):
            wanted = _operands(function, values[0], values[1], want, term.expr.type == INT)
            return self._either([self.assign(arg, w) for arg, w in zip(args, wanted, strict=True) if w is not None])
        return iter(())

    def _item(self, args: Sequence[Term], listed: tuple[Any, ...], position: int, want: Any) -> Edits:
        yield from self.assign(args[0], (*listed[:position], want, *listed[position + 1 :]))
        if want in listed:
            yield from self.assign(args[1], listed.index(want))

    def _count(self, shape: Term, want: int) -> Edits:
        dims = shape.value or (1,)
        position = self._rng.randrange(len(dims))
        rest = prod(dims[:position] + dims[position + 1 :])
        if rest <= 0 or want % rest:
            dims, rest = (1,) * len(dims), 1
        return self.assign(shape, (*dims[:position], want // rest, *dims[position + 1 :]))


def _dtype_of(term: Term) -> Term:
    return term.beside(call("dtype", DTYPE, term.expr)) if term.expr.type in (TENSOR, SCALAR) else term


def _unit(term: Term, value: tuple[Any, ...]) -> Any:
    item = term.expr.type.item
    return 1 if item == INT else value[-1] if value else {BOOL: False, FLOAT: 1.0}.get(item or INT, (1,))


def _range_parts(term: Term) -> tuple[int, Term, int]:
    args = term.args
    return (args[0].value if args[1:] else 0), args[min(len(args) - 1, 1)], (args[2].value if args[2:] else 1)


def _completed(model: Value, own: Value) -> Value:
    """The model, with `own` in the places that it leaves open."""
    if isinstance(model, tuple) and isinstance(own, tuple) and len(model) == len(own):
        return tuple(map(_completed, model, own))
    return model if is_known(model) else own


def _operands(function: str, a: Any, b: Any, want: Any, whole: bool) -> tuple[Any, Any]:
    """What `a` alone, and what `b` alone, would have to be; None where there is no such value."""

    def quotient(top: Any, bottom: Any) -> Any:
        return None if not bottom else top // bottom if whole else top / bottom

    if function == "+":
        return want - b, want - a
    if function == "-":
        return want + b, a - want
    if function == "*":
        return quotient(want, b), quotient(want, a)
    if function == "%":
        return a + (want - a) % b, (1 if want == 0 else a + 1)
    return want * b, quotient(a, want) or None
