"""Type rules for calls of builtins."""

from __future__ import annotations

import ast

from opgen.diagnostics import SpecError, did_you_mean
from opgen.expr.coerce import coerce, unify
from opgen.expr.names import Typing
from opgen.expr.nodes import (
    GATHERERS,
    Call,
    Clause,
    Cond,
    Expr,
    Loop,
    Ref,
    call,
    is_call,
    item_type,
    number,
    spread,
    test,
)
from opgen.expr.signatures import signatures
from opgen.expr.types import BOOL, DTYPE, FLOAT, INT, NOTHING, SCALAR, SHAPE, TENSOR, Type, list_of

# What each gatherer takes, in order of preference.
_ITEM_TYPES = {
    "sum": (INT,),
    "prod": (INT,),
    "min": (INT,),
    "max": (INT,),
    "all": (BOOL,),
    "any": (BOOL,),
    "merge": (INT, SHAPE),
    "broadcast": (SHAPE,),
}
_OF_ONE_LIST = ("sum", "prod", "all", "any")
_OTHERS = ("len", "range", "int", "float", "chunks", "zip", "enumerate", "ok")


def builtin_names() -> list[str]:
    return sorted([*GATHERERS, *signatures(), *_OTHERS])


def check_call(checker: Typing, node: ast.Call) -> Expr:
    error = checker.places.error
    if not isinstance(node.func, ast.Name):
        raise error(node.func, "unsupported", "only a builtin can be called, and by its name")
    name = node.func.id
    if node.keywords:
        raise error(
            node.keywords[0].value, "unsupported", f"{name}() takes no keyword arguments", "pass it by position"
        )
    if special := checker.names.call(checker, name, node):
        return special
    if name in GATHERERS:
        return _gather(checker, name, node)
    if signature := signatures().get(name):
        check_arity(checker, node, f"{name}({', '.join(signature.params)})", len(signature.params))
        return Call(name, tuple(map(checker.expect, node.args, signature.params.values())), signature.result)
    if name == "ok":
        check_arity(checker, node, "ok(value)", 1)
        return test("ok", checker.check(node.args[0]))
    if name not in _OTHERS:
        hint = did_you_mean(name, builtin_names())
        raise error(node.func, "unknown-function", f"'{name}' is not a builtin", hint)
    return _other(checker, name, node)


def check_arity(checker: Typing, node: ast.Call, usage: str, least: int, most: int | None = None) -> None:
    most = most or least
    if not least <= len(node.args) <= most:
        count = f"{least}" if least == most else f"{least} to {most}"
        message = f"{usage} takes {count} argument{'s' * (most != 1)}, not {len(node.args)}"
        raise checker.places.error(node, "arity", message)


def _other(checker: Typing, name: str, node: ast.Call) -> Expr:
    error = checker.places.error
    if name in ("zip", "enumerate"):
        raise error(node, "unsupported", f"{name}() can stand only after `for ... in`")
    if name == "range":
        check_arity(checker, node, "range()", 1, 3)
        return Call("range", tuple(checker.expect(arg, INT) for arg in node.args), SHAPE)
    if name == "chunks":
        check_arity(checker, node, "chunks(list, n)", 2)
        source = checker.as_list(node.args[0])
        return call("chunks", list_of(source.type), source, checker.expect(node.args[1], INT))
    check_arity(checker, node, f"{name}()", 1)
    arg = checker.check(node.args[0])
    if name == "float":
        return checker.convert(node.args[0], arg, FLOAT)
    if name == "int":
        return call("int", INT, arg) if arg.type in (BOOL, FLOAT) else checker.convert(node.args[0], arg, INT)
    if arg.type.item is None:
        hint = "write .rank for its number of dims, or .shape[0] for the first" if arg.type == TENSOR else ""
        raise error(node.args[0], "type", f"len() takes a list, but this is {article(arg.type)}", hint)
    return call("len", INT, arg)


def article(type: Type) -> str:
    text = str(type)
    return text if type.item == NOTHING else f"an {text}" if text[0] in "aeiou" else f"a {text}"


def check_items(checker: Typing, nodes: list[ast.expr]) -> list[Expr]:
    """Arguments or list items, any of which may be starred. An empty list adds nothing."""
    checked = (spread(checker.as_list(n.value)) if isinstance(n, ast.Starred) else checker.check(n) for n in nodes)
    return [each for each in checked if each.type != NOTHING]


def list_literal(checker: Typing, node: ast.expr, args: list[Expr]) -> Expr:
    unified = unify(args) if args else ()
    if unified is None:
        types = " and ".join(dict.fromkeys(str(arg.type) for arg in args))
        raise checker.places.error(node, "type", f"the items of a list must have one type, but these are {types}")
    return Call("list", unified, list_of(unified[0].type if unified else NOTHING))


def _gather(checker: Typing, name: str, node: ast.Call) -> Expr:
    if name in (*_OF_ONE_LIST, "list"):
        check_arity(checker, node, f"{name}(list)", 1)
    if not node.args:
        raise checker.places.error(node, "arity", f"{name}() needs at least one argument")
    only = node.args[0] if len(node.args) == 1 and not isinstance(node.args[0], ast.Starred) else None
    if only is not None and name == "list":
        return checker.comprehension(only) if isinstance(only, ast.GeneratorExp) else checker.as_list(only)
    if isinstance(only, ast.GeneratorExp | ast.ListComp):
        loop = checker.comprehension(only)
        assert isinstance(loop, Loop)
        (element,), type = _gathered(checker, name, only.elt, [loop.element])
        return Loop(name, loop.clauses, element, type)
    if only is not None and name in (*_OF_ONE_LIST, "min", "max"):
        args: list[Expr] = [spread(checker.as_list(only))]
    elif name in (*_OF_ONE_LIST, "list"):
        raise checker.places.error(node.args[0], "type", f"{name}() takes one list", "remove the `*`")
    else:
        args = check_items(checker, node.args)
        if name in ("broadcast", "promote"):  # a list of tensors stands for its members
            args = [spread(arg) if arg.type.item in (TENSOR, SHAPE, DTYPE) else arg for arg in args]
    if name in ("min", "max") and only is None and any(arg.type == FLOAT for arg in args):
        return _float_extreme(checker, name, node)
    converted, type = _gathered(checker, name, node, args)
    return Call(name, converted, type)


def _float_extreme(checker: Typing, name: str, node: ast.Call) -> Expr:
    check_arity(checker, node, f"{name}() of floats", 2)
    first, second = (checker.expect(arg, FLOAT) for arg in node.args)
    return Cond(test("<" if name == "min" else ">", second, first), second, first, FLOAT)


def _gathered(checker: Typing, name: str, node: ast.expr, args: list[Expr]) -> tuple[tuple[Expr, ...], Type]:
    if name == "promote":
        if all(arg.type in (DTYPE, TENSOR, SCALAR) for arg in args):
            return tuple(args), DTYPE
        raise _wrong_items(checker, name, node, args, "tensors, scalars or dtypes")
    if name == "sum":
        args = [_counted(arg) if arg.type == BOOL else arg for arg in args]
    for wanted in _ITEM_TYPES[name]:
        converted = tuple(each for arg in args if (each := coerce(arg, wanted)))
        if len(converted) == len(args):
            return converted, wanted
    raise _wrong_items(checker, name, node, args, "shapes" if wanted == SHAPE else f"{wanted}s")


def _counted(flag: Expr) -> Expr:
    if isinstance(flag, Call) and is_call(flag, "spread"):
        each = Ref("flag", "local", item_type(flag.args[0]))
        return Loop("sum", (Clause((each,), flag.args, test=each),), number(1), INT)
    return Call("int", (flag,), INT, implicit=True)


def _wrong_items(checker: Typing, name: str, node: ast.expr, args: list[Expr], wanted: str) -> SpecError:
    given = " and ".join(dict.fromkeys(str(arg.type) for arg in args))
    return checker.places.error(node, "type", f"{name}() takes {wanted}, but is given {given}")
