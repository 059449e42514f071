"""The keys that describe the kernel: `dtypes`, `tiling` and `config`."""

from __future__ import annotations

import re

from opgen.spec.decode import ATTR, Field, Kind, Reader, Values, each, either, list_of, options, pairs_of, record, then
from opgen.spec.limits import MAX_ROWS
from opgen.spec.model import FormulaTiling, KindTiling, Row
from opgen.spec.nodes import Map, Node, Scalar, shown
from opgen.spec.per_chip import per_chip
from opgen.spec.rules import FORMULA, formulas, kind_or_map
from opgen.spec.scalars import BOOL, COUNT, DTYPE, EXPRESSION, FORMAT, NAMES, TEXT, any_case, scalar, word


def _read_cell(node: Node, reader: Reader) -> tuple[str, str | None]:
    cell = scalar(node, reader, "a dtype or dtype/FORMAT")
    if cell.text.count("/") != 1:
        return DTYPE.read(cell, reader), None
    dtype, format = cell.split("/")
    return DTYPE.read(dtype, reader), FORMAT.read(format, reader)


_CELLS = list_of("dtypes", Kind(_read_cell, DTYPE.schema))


def _read_row(node: Node, reader: Reader) -> Row:
    cells = _CELLS.read(node, reader)
    tensors = [name for name, role in reader.roles.items() if role != ATTR]
    if len(cells) != len(tensors):
        message = f"a row needs one dtype for each tensor ({len(tensors)}), but this one has {len(cells)}"
        raise reader.refuse(node, "row-length", message, f"the order is {', '.join(tensors)}")
    return Row(cells, node.span)


ROWS = per_chip(list_of("rows", Kind(_read_row, _CELLS.schema), limit=MAX_ROWS))

_TILING_KIND = word("tiling kind", ("elementwise", "broadcast", "reduce", "concat", "split"))
_KIND_FIELDS = {
    "kind": Field(_TILING_KIND, "One of elementwise, broadcast, reduce, concat, split.", required=True),
    "axis": Field(EXPRESSION, "The axes to reduce, or the axis to join or cut along.", vital=True),
    "of": Field(NAMES, "The inputs that stream through UB; by default those that the host does not read.", vital=True),
    "buffers": Field(COUNT, "Temporary UB buffers that the kernel needs beside its operands."),
}
_FORMULA_FIELDS = {
    "data": Field(
        formulas("fields"), "The tiling data. A formula may read cores, ub_bytes and earlier fields.", vital=True
    ),
    "block_dim": Field(FORMULA, "The number of cores to launch.", vital=True),
    "variants": Field(formulas("variants"), "Named conditions. The first that holds gives the tiling key."),
    "workspace": Field(FORMULA, "Bytes of workspace."),
}


def _build_kind_tiling(values: Values, reader: Reader) -> KindTiling:
    if "axis" in values and values["kind"] in ("elementwise", "broadcast"):
        message = f"'axis' does not apply to {values['kind']} tiling"
        raise reader.refuse(values.key("axis"), "misplaced-key", message, "remove it")
    return KindTiling(span=values.node("kind").span, **values)


_ONE_WAY = "tiling is either a 'kind' or formulas"
TILING = either(
    lambda node: not isinstance(node, Map) or "kind" in node.pairs or node.pairs.keys().isdisjoint(_FORMULA_FIELDS),
    kind_or_map(
        _TILING_KIND,
        then(record("a built-in tiling", _KIND_FIELDS, dict.fromkeys(_FORMULA_FIELDS, _ONE_WAY)), _build_kind_tiling),
    ),
    then(
        record("a tiling by formulas", _FORMULA_FIELDS, dict.fromkeys(_KIND_FIELDS, _ONE_WAY)),
        lambda values, reader: FormulaTiling(values.span, **values),
    ),
)

# OpAICoreConfig's setters, each less its `Flag`, and what AddConfig(soc) gives them. A spec's `config` changes these.
DEFAULT_CONFIG = {
    "DynamicCompileStatic": True,
    "DynamicFormat": True,
    "DynamicRankSupport": True,
    "DynamicShapeSupport": True,
    "NeedCheckSupport": False,
    "PrecisionReduce": True,
}
UNSET = "unset"  # the setter is not called, which for PrecisionReduce means neither true nor false
_SETTERS = tuple(DEFAULT_CONFIG)
_SETTER_BY_LETTERS = {name.lower(): name for name in _SETTERS}
DOTTED = r"[A-Za-z0-9_]+(\.[A-Za-z0-9_]+)+"


def _read_config(node: Node, reader: Reader) -> dict[str, bool | str]:
    config: dict[str, bool | str] = {}

    def read_pair(pair: tuple[Scalar, Node]) -> None:
        key, value = pair
        if re.fullmatch(DOTTED, key.text):
            config[key.text] = TEXT.read(value, reader)
            return
        setter = _SETTER_BY_LETTERS.get(key.text.lower().replace("_", "").removesuffix("flag"))
        if setter is None:
            message = f"{shown(key.text)} is neither an AI Core flag nor a key with a dot"
            raise reader.refuse(key, "unknown-key", message, options(key.text, _SETTERS))
        if setter in config:
            raise reader.refuse(key, "repeated-key", f"{setter} is given a value twice", "keep one")
        is_unset = isinstance(value, Scalar) and value.text == UNSET
        config[setter] = UNSET if is_unset else BOOL.read(value, reader)

    each(pairs_of(node, reader, "a map of flags").values(), read_pair, droppable=True)
    return config


_ANY_SETTER = any_case("|".join(re.sub(r"\B(?=[A-Z])", "_?", name).lower() for name in _SETTERS))
_FLAG_SCHEMA = {"enum": [True, False, UNSET]}
_CONFIG_SCHEMA = {
    "title": "config",
    "type": ["object", "null"],
    "properties": dict.fromkeys(_SETTERS, _FLAG_SCHEMA),
    "patternProperties": {
        f"^({_ANY_SETTER})(_?{any_case('flag')})?$": _FLAG_SCHEMA,
        f"^{DOTTED}$": {"type": ["string", "number", "boolean"]},
    },
    "additionalProperties": False,
}
CONFIG = per_chip(Kind(_read_config, _CONFIG_SCHEMA), holds_map=True)
