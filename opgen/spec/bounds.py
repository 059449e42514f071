"""`rank`, `numel` and `list`: a number, or `{min, max}`, either of which may differ between chips."""

from __future__ import annotations

from collections.abc import Mapping

from opgen.spec.decode import Field, Kind, Reader, Values, either, record, then, titled
from opgen.spec.model import LAYERS, Limits, PerChip
from opgen.spec.nodes import Map, Node, Scalar
from opgen.spec.per_chip import per_chip
from opgen.spec.scalars import BOOL, COUNT, words
from opgen.spec.source import Source

AT = Field(words("layer", LAYERS), "The layers that enforce this; by default all that can.")


def _constant(source: Source) -> int | float | None:
    value = Scalar(source.text, source.span).value
    return value if isinstance(value, int | float) else None


def check_order(lows: PerChip[Source], highs: PerChip[Source], names: tuple[str, str], reader: Reader) -> None:
    """Report constant bounds that leave nothing between them."""
    for chip, low in lows.items():
        if high := highs.get(chip):
            least, most = _constant(low), _constant(high)
            if least is not None and most is not None and least > most:
                message = f"{names[0]} ({low.text}) is above {names[1]} ({high.text})"
                reader.report(low.span, "empty-range", message, "no value could pass")


def _not_negative(source: Source, reader: Reader) -> Source:
    if source.text[0] == "-" and _constant(source):
        message = f"a count cannot be negative, but this is {source.text}"
        raise reader.refuse(source.span, "bad-value", message, "leave the key out to set no limit")
    return source


BOUND = titled("bound", per_chip(then(COUNT, _not_negative), limit=True))


def _build_range(values: Values, reader: Reader) -> Limits:
    limits = Limits(values.get("min", {}), values.get("max", {}), values.get("size", {}), values.get("at", LAYERS))
    check_order(limits.min, limits.max, ("min", "max"), reader)
    check_order(limits.min, limits.exact, ("min", "size"), reader)
    check_order(limits.exact, limits.max, ("size", "max"), reader)
    return limits


_RANGE = record(
    "a limit",
    {
        "min": Field(BOUND, "The least allowed."),
        "max": Field(BOUND, "The most allowed."),
        "size": Field(BOUND, "The only number allowed."),
        "at": AT,
    },
)
_EXACT = then(then(COUNT, _not_negative), lambda source, reader: Limits(exact=dict.fromkeys(reader.socs, source)))
_BY_CHIP = per_chip(
    either(lambda node: isinstance(node, Map), then(_RANGE, _build_range), _EXACT), limit=True, holds_map=True
)


def _read_limits(node: Node, reader: Reader) -> Limits:
    by_chip: Mapping[str, Limits] = _BY_CHIP.read(node, reader)
    layers = {limits.at for limits in by_chip.values()}
    if len(layers) > 1:
        hint = "write {max: {chip: n, ...}, at: [...]}"
        raise reader.refuse(node, "bad-value", "'at' must be the same for every chip", hint)
    return Limits(
        {chip: limits.min[chip] for chip, limits in by_chip.items() if chip in limits.min},
        {chip: limits.max[chip] for chip, limits in by_chip.items() if chip in limits.max},
        {chip: limits.exact[chip] for chip, limits in by_chip.items() if chip in limits.exact},
        layers.pop() if layers else LAYERS,
    )


LIMITS = titled("limits", Kind(_read_limits, _BY_CHIP.schema))
LIST = either(
    lambda node: isinstance(node, Scalar) and isinstance(node.value, bool),
    then(BOOL, lambda is_list, reader: Limits() if is_list else None),
    LIMITS,
)
