"""Projects of any size for the benchmarks: the library's specs under new names, mixed with seeded random ones."""

from __future__ import annotations

import random
import re
from pathlib import Path
from typing import Any

from opgen.cann.stock import STOCK
from opgen.ir.operator import Operator
from opgen.lower.library import load_library

LIBRARY = Path(__file__).parent.parent / "op_specs"
BATCH = 100  # each batch is the whole library, and random specs for the rest
_DTYPES = ["float16", "float32", "bfloat16", "int8", "int32", "int64", "uint8", "int16"]
_CHIPS = ["ascend910b", "ascend950", "ascend310p", "ascend910_93"]
# The dtypes that msopgen has a name for, where the name is not opgen's.
_PEER_DTYPES = {"float64": "double", **{name: name for name in (*_DTYPES, "bool", "uint16", "uint32", "uint64")}}
_PEER_ATTRS = {"int_list": "list_int", "float_list": "list_float", "bool_list": "list_bool", "dtype": "int"}


def write_specs(folder: Path, count: int, seed: int) -> None:
    """A count below BATCH gets random specs only."""
    folder.mkdir(parents=True)
    generator = random.Random(seed)
    operators = load_library([str(LIBRARY)]).operators()
    names = {each.name for each in operators} | {
        entry.name.removeprefix("aclnn") for each in operators for entry in each.entries
    }
    pattern = re.compile(rf"\b(aclnn)?({'|'.join(sorted(names))})\b")
    for batch in range(count // BATCH):
        for operator in operators:
            keep = STOCK.keys() - {operator.name}
            text = (LIBRARY / f"{operator.folder}.yaml").read_text(encoding="utf-8")
            renamed = pattern.sub(lambda found: found[0] if found[0] in keep else f"{found[0]}N{batch}", text)  # noqa: B023
            (folder / f"{operator.folder}_n{batch}.yaml").write_text(renamed, encoding="utf-8")
    for number in range(count - count // BATCH * len(operators)):
        (folder / f"random{number}.yaml").write_text(_random_spec(f"Random{number}", generator))


def _random_spec(name: str, generator: random.Random) -> str:
    inputs = [f"x{i}" for i in range(generator.randint(1, 4))]
    dtypes = generator.sample(_DTYPES, generator.randint(2, 6))
    lines = [f"op: {name}", f"socs: [{', '.join(generator.sample(_CHIPS, generator.randint(1, 3)))}]", "inputs:"]
    lines.append(f"  x0: {{dtype: [{', '.join(dtypes)}], rank: {{min: 1, max: 8}}}}")
    lines += [f"  {each}: {{dtype: x0, rank: {{max: {generator.randint(4, 8)}}}}}" for each in inputs[1:]]
    lines += [
        "attrs:",
        f"  dim: {{type: int, default: -1}}\n  step: {{type: int, min: 1, max: {generator.randint(2, 64)}}}",
    ]
    style = generator.choice(["broadcast", "reduce", "bespoke"])
    lines.append(f"broadcast: {{kind: {'numpy' if style == 'broadcast' else 'none'}}}")
    if style == "broadcast":
        lines += ["outputs:", "  y: {dtype: x0}", "tiling: {kind: broadcast}"]
    elif style == "reduce":
        lines += ["outputs:", '  y: {dtype: x0, shape: "reduce(x0, [dim], True)"}', "tiling: {kind: reduce, axis: dim}"]
    else:
        lines += ["checks:", '  - {id: whole_steps, require: "x0.shape[dim] % step == 0"}']
        lines += ["outputs:", '  y: {dtype: x0, shape: "replace(x0, dim, x0.shape[dim] // step)"}']
    if generator.random() < 0.4:
        params = ", ".join(f"{each}: {each}" for each in (*inputs, "dim", "step"))
        lines.append(f"aclnn: {{{name}: {{params: {{{params}, out: y}}}}}}")
    return "\n".join(lines) + "\n"


def msopgen_json(operator: Operator) -> list[dict[str, Any]]:
    """The operator's signature as msopgen takes it, less the rows whose dtypes it has no name for."""
    contract = operator.contract
    tensors = [*contract.inputs, *contract.outputs]
    rows = [row for row in operator.rows.get(contract.socs[0], ()) if all(dtype in _PEER_DTYPES for dtype, _ in row)]
    rows = rows or [(("float16", "ND"),) * len(tensors)]
    described = [
        {
            "name": tensor.name,
            "param_type": "dynamic" if tensor.is_list else "optional" if tensor.optional else "required",
            "type": [_PEER_DTYPES[row[position][0]] for row in rows],
            "format": [row[position][1] for row in rows],
        }
        for position, tensor in enumerate(tensors)
    ]
    attrs = [
        {"name": attr.name, "param_type": "required", "type": _PEER_ATTRS.get(attr.kind, attr.kind)}
        for attr in contract.attrs
    ]
    count = len(contract.inputs)
    return [{"op": operator.name, "input_desc": described[:count], "output_desc": described[count:], "attr": attrs}]
