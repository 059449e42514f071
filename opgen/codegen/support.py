"""What the support headers' templates are given: CANN's facts, and the prelude as C++."""

from __future__ import annotations

from typing import Any

from opgen.cann import formats, promotion
from opgen.cann.chips import CHIPS
from opgen.cann.dtypes import BY_CODE, DTYPES
from opgen.codegen import cpp
from opgen.codegen.expressions import Code, ExpressionEmitter
from opgen.expr import prelude
from opgen.expr.signatures import prelude_definitions


def facts() -> dict[str, Any]:
    every = [BY_CODE.get(code, DTYPES["undefined"]) for code in range(max(BY_CODE) + 1)]
    order = promotion.PROMOTABLE
    return {
        "chips": list(CHIPS.values()),
        "dtypes": [
            {
                "name": dtype.name,
                "bits": dtype.bits,
                "level": promotion.LEVELS[dtype.category],
                "integral": "true" if dtype.category in ("bool", "integer") else "false",
                "unsigned": "true" if dtype.category == "integer" and dtype.bounds[0] == 0 else "false",
                "promotes": order.index(dtype.name) if dtype.name in order else -1,
            }
            for dtype in every
        ],
        "promotions": [[DTYPES[promotion.promote(a, b) or "undefined"].code for b in order] for a in order],
        "formats": [cpp.string(name) for name in formats.FORMATS],
        "plain_names": formats.PLAIN,
        "plain_mask": hex(sum(1 << formats.FORMATS[name] for name in formats.PLAIN)),
    }


def builtins() -> dict[str, Any]:
    return {"functions": [_function(prelude.function(name)) for name in prelude_definitions()]}


def _function(function: prelude.Function) -> dict[str, str]:
    emitter = ExpressionEmitter("", ["reason"])
    emitter.long_lists = function.long
    result = "List<Int, LONG_LIST>" if function.long else emitter.type_of(function.result.type)
    params, generics = [], []
    for param in function.params:
        name = emitter.names.fresh(param.name)
        emitter.bound[param] = Code(name)
        if param.type.item:
            generics.append(f"{cpp.pascal_case(name)}List")
        params.append(f"const {generics[-1]}& {name}" if param.type.item else f"{emitter.type_of(param.type)} {name}")

    names = ", ".join(emitter.bound[param].text for param in function.params)
    with emitter.block(f"if (const char* const reason = FirstFailure({names}))"):
        emitter.lines.append(f"return {result}::Fail(reason);")
    for step in function.steps:
        if isinstance(step, prelude.Assign):
            emitter.define(step.name, step.value)
            continue
        condition, reason = emitter.code(step.condition), cpp.string(step.reason)
        if not step.renames:
            condition = emitter.declare("holds", condition, step.condition.type)
            reason = f"{condition.text}.Failed() ? {condition.text}.Why() : {reason}"
        with emitter.block(f"if (Violates({condition.text}))"):
            emitter.lines.append(f"return {result}::Fail({reason});")
    emitter.stem = "result"
    returned = emitter.code(function.result)
    head = f"template <{', '.join(f'class {each}' for each in generics)}>\n" if generics else "inline "
    return {
        "doc": function.doc,
        "head": f"{head}{result} {cpp.pascal_case(function.name)}({', '.join(params)})",
        "body": "\n".join([*emitter.lines, f"return {returned.text};"]),
    }
