"""Expressions as C++ over the support headers. What nests deeply is split up, as clang-format is slow on it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from opgen.codegen import cpp
from opgen.expr.nodes import (
    GATHERERS,
    Bind,
    Call,
    Clause,
    Cond,
    Const,
    Expr,
    Launch,
    Loop,
    Ref,
    Rounds,
    is_call,
    item_type,
    refs,
    walk,
)
from opgen.expr.types import BOOL, FLOAT, INT, INT_MAX, NOTHING, SCALAR, SHAPE, TABLE, TENSOR, TENSORS, Type
from opgen.ir.effects import is_effect

_MOST_DEPTH = 3
_ATOM, _UNARY = 9, 8
_OPERATORS = {
    "or": ("||", 1),
    "and": ("&&", 2),
    **{symbol: (symbol, 4) for symbol in ("<", "<=", ">", ">=", "==", "!=")},
    **{symbol: (symbol, 5) for symbol in "+-"},
    **{symbol: (symbol, 6) for symbol in "*/%"},
}
_METHODS = {"shape": "Shape", "rank": "Rank", "numel": "Numel", "dtype": "Dtype", "len": "Len"}
_METHODS |= {"format": "OriginFormat", "storage_format": "StorageFormat"}
_FUNCTIONS = {"//": "FloorDiv", "int": "ToInt", "float": "ToFloat", "known": "IsKnown", "spread": "Each"}
_TYPES = {"dtype": "DType", "chip": "Soc", "scalar": "ApiScalar"}
_CONTENTS = {INT: "Values", BOOL: "Flags", FLOAT: "Numbers"}
_VIEWS = ("slice", "shapes", "chunks")  # these may refer to their first argument, which must then have a name
_SMALL_LISTS = (*_VIEWS, "shape", "value", "range")


class Code(NamedTuple):
    text: str
    precedence: int = _ATOM
    depth: int = 0
    plain: bool = False  # a built-in type, not yet one of the checked ones


class ExpressionEmitter:
    def __init__(self, tensor_type: str, taken: Iterable[str], heap: bool = False) -> None:
        self.lines: list[str] = []
        self.names = cpp.Identifiers(taken)
        self.bound: dict[Ref, Code] = {}
        self.stem = ""  # what temporaries are named after
        self.long_lists = False  # whether every computed list gets room for the longest
        self._tensor_type = tensor_type
        self._heap = heap

    def type_of(self, type: Type) -> str:
        if type == NOTHING:  # `[]` has no items, so any type will do
            return "Int"
        if type.item is not None:
            return "Dims" if type == SHAPE else f"List<{self.type_of(type.item)}>"
        return self._tensor_type if type == TENSOR else _TYPES.get(type.name, type.name.capitalize())

    def declare(self, name: str, code: Code, type: Type) -> Code:
        identifier = self.names.fresh(name)
        # Not const, which makes GCC keep a small struct in memory. A gatherer's list is referred to, not copied.
        declared = "auto" if type.item or type == TENSOR else self.type_of(type)
        declared = (
            "const auto&" if type.item and (code.text.endswith(".Result()") or code.text.isidentifier()) else declared
        )
        self.lines.append(f"{declared} {identifier} = {code.text};")
        return Code(identifier)

    def define(self, name: Ref, value: Expr) -> None:
        outer, self.stem = self.stem, name.name
        self.bound[name] = self.declare(name.name, self.code(value), name.type)
        self.stem = outer

    @contextmanager
    def block(self, head: str = "") -> Iterator[None]:
        self.lines.append(f"{head} {{".lstrip())
        outer = dict(self.bound)
        with self.names.block():
            yield
        self.bound = outer
        self.lines.append("}")

    def checked(self, expr: Expr) -> Code:
        """The expression as one of the support headers' types, even if it is a literal."""
        code = self.argument(expr)
        return Code(f"{self.type_of(expr.type)}({code.text})", depth=code.depth + 1) if code.plain else code

    def code(self, expr: Expr) -> Code:
        if isinstance(expr, Ref):
            return self.bound[expr]
        if isinstance(expr, Const):
            if expr.type == TENSOR:
                return Code(f"{self._tensor_type}::Fail(why::ABSENT)", depth=1)
            text = cpp.literal(expr.value, expr.type)
            return Code(text, _UNARY if text[0] == "-" else _ATOM, plain=True)
        if isinstance(expr, Call):
            return self._call(expr)
        if isinstance(expr, Cond):
            return self._choice(expr)
        if isinstance(expr, Loop):
            return self._loop(expr)
        if isinstance(expr, Bind):
            self.define(expr.name, expr.value)
            return self.code(expr.body)
        if isinstance(expr, Launch):
            return self._apply(
                "OPGEN_LAUNCH", [Code("queue"), Code(f"l0op::{expr.function}"), *map(self.argument, expr.args)]
            )
        return self._rounds(expr)

    def _temporary(self, suffix: str) -> str:
        return f"{self.stem} {suffix}"

    def _named(self, expr: Expr, suffix: str = "part") -> Code:
        code = self.code(expr)
        return code if isinstance(expr, Ref) else self.declare(self._temporary(suffix), code, expr.type)

    def argument(self, expr: Expr) -> Code:
        """A launch gets a statement of its own, so that launches happen in the order of the spec."""
        code = self.code(expr)
        if is_call(expr, "spread") or (code.depth < _MOST_DEPTH and not is_effect(expr)):
            return code
        suffix = expr.function if isinstance(expr, Launch | Call) and is_effect(expr) else "part"
        return self.declare(self._temporary(suffix), code, expr.type)

    @staticmethod
    def _apply(function: str, args: Sequence[Code]) -> Code:
        depth = 1 + max((arg.depth for arg in args), default=-1)
        return Code(f"{function}({', '.join(arg.text for arg in args)})", depth=depth)

    @staticmethod
    def _tight(code: Code, precedence: int) -> Code:
        return code if code.precedence >= precedence else Code(f"({code.text})", depth=code.depth + 1)

    def _method(self, subject: Expr, method: str, *args: Code) -> Code:
        owner = self._tight(self.argument(subject), _ATOM)
        called = self._apply(f"{owner.text}.{method}", args)
        return called._replace(depth=max(called.depth, owner.depth))

    def _call(self, node: Call) -> Code:
        function, args = node.function, node.args
        if function in ("and", "or") and _takes_statements(args[1]):
            decided = Const(function == "or", node.type)
            then, otherwise = (decided, args[1]) if function == "or" else (args[1], decided)
            return self._choice(Cond(args[0], then, otherwise, node.type))
        if function in _OPERATORS:
            return self._operator(node)
        if function in ("not", "negate"):
            operand = self._tight(self.checked(args[0]), _ATOM)
            return Code(("!" if function == "not" else "-") + operand.text, _UNARY, operand.depth)
        if function in _METHODS and (function, args[0].type) != ("dtype", TENSORS):
            return self._method(args[0], _METHODS[function])
        if function in ("at", "member"):
            return self._index(node)
        if function == "value":
            method = "Number" if args[0].type == SCALAR else _CONTENTS[item_type(node)]
            return self._method(args[0], method)
        if function == "anything":
            return Code(f"{self.type_of(node.type)}::Unknown()")
        if function == "in" and (choices := _harmless_choices(args[1])) is not None:
            return self._apply("OneOf", [self.checked(args[0]), *map(self.argument, choices)])
        if function == "in_rows":
            return self._apply("InRows", [self._table(node), *map(self.checked, args[1:])])
        if function in ("cast", "host_tensor"):
            return self._conversion(node)
        if function in _VIEWS:
            source = self.argument(args[0]) if is_call(args[0], *_SMALL_LISTS) else self._named(args[0])
            rest = [arg for arg in args[1:] if function != "slice" or arg is not args[-1] or arg != Const(INT_MAX, INT)]
            return self._apply(cpp.pascal_case(function), [source, *map(self.argument, rest)])
        convert = self.checked if function in ("ok", "known", "present", "int") else self.argument
        return self._apply(self._function_name(node), [convert(arg) for arg in args])

    def _function_name(self, node: Call) -> str:
        if node.function == "list":
            if node.type == SHAPE and node.args and not any(is_call(arg, "spread") for arg in node.args):
                return "IntList"
            return "Items" if node.type == SHAPE else f"Items<{self.type_of(node.type.item or INT)}>"
        if node.function == "merge" and node.type == SHAPE:
            return "MergedShape"
        return (
            "DtypeOf" if node.function == "dtype" else _FUNCTIONS.get(node.function) or cpp.pascal_case(node.function)
        )

    def _operator(self, node: Call) -> Code:
        symbol, precedence = _OPERATORS[node.function]
        left, right = map(self.argument, node.args)
        if left.plain and right.plain:
            left = Code(f"{self.type_of(node.args[0].type)}({left.text})", depth=1)
        if precedence == 4 and left.text.startswith("!"):
            left = self._tight(left, _ATOM)
        # Comparisons do not chain, and && inside || gets brackets for the reader's sake.
        left = self._tight(left, 5 if precedence == 4 else 3 if (precedence, left.precedence) == (1, 2) else precedence)
        right = self._tight(right, max(precedence + 1, 3))
        return Code(f"{left.text} {symbol} {right.text}", precedence, max(left.depth, right.depth))

    def _index(self, node: Call) -> Code:
        index = self.argument(node.args[1])
        if node.function == "member" and index.plain:
            return self._method(node.args[0], "At", index)._replace(depth=0)
        source = self._tight(self.argument(node.args[0]), _ATOM)
        return Code(f"{source.text}[{index.text}]", depth=max(source.depth, index.depth + 1))

    def _table(self, node: Call) -> Code:
        table, *cells = node.args
        assert isinstance(table, Const) and table.type == TABLE
        name = self.names.fresh(self._temporary("rows"))
        rows = (
            "{" + ", ".join(cpp.literal(each, cell.type) for each, cell in zip(row, cells, strict=True)) + "},"
            for row in table.value
        )
        self.lines += [f"static const int32_t {name}[][{len(cells)}] = {{", *rows, "};"]
        return Code(name)

    def _conversion(self, node: Call) -> Code:
        value, dtype = node.args
        is_float_param = isinstance(value, Ref) and value.space == "attr" and value.type == FLOAT
        if node.function == "host_tensor" and value.type.item is None and not is_float_param:
            value = Call("list", (value,), Type("list", value.type))
        return self._apply(f"queue.{cpp.pascal_case(node.function)}", [self.argument(value), self.argument(dtype)])

    def _choice(self, node: Cond) -> Code:
        type, test = self.type_of(node.type), self.argument(node.test)
        if not (_takes_statements(node.then) or _takes_statements(node.otherwise)):
            return self._apply(f"Select<{type}>", [test, self.argument(node.then), self.argument(node.otherwise)])
        name = self.names.fresh(self._temporary("choice"))
        self.lines.append(f"Either<{type}> {name}{{{test.text}}};")
        for outcome, branch in (("true", node.then), ("false", node.otherwise)):
            with self.block(f"if ({name}.MayBe({outcome}))"):
                taken = self.code(branch)
                self.lines.append(f"{name}.Take({taken.text});")
        return Code(f"{name}.Result()")

    def _loop(self, node: Loop) -> Code:
        assert node.function in GATHERERS
        if node.function == "list":
            roomy = self.long_lists or (
                not self._heap and is_long(node.clauses[0].sources[0]) and not node.element.type.item
            )
            gatherer = f"ListOf<{self.type_of(node.element.type)}{', LONG_LIST' * roomy}>"
        else:
            gatherer = self._function_name(Call(node.function, (), node.type)) + "Of"
        name = self.names.fresh(self._temporary("items" if node.function == "list" else node.function))
        self.lines.append(f"{gatherer} {name};")
        self._clauses(name, node.clauses, node.element)
        return Code(f"{name}.Result()")

    def _clauses(self, gatherer: str, clauses: Sequence[Clause], element: Expr) -> None:
        if not clauses:
            added = self.code(element)
            return self.lines.append(f"{gatherer}.Add({added.text});")
        clause, rest = clauses[0], clauses[1:]
        sources = [self._named(source, "source").text for source in clause.sources]
        later = [
            element,
            *(part for each in rest for part in each.sources),
            *(each.test for each in clauses if each.test),
        ]
        used = {ref for expr in later for ref in refs(expr)}
        with self.names.block():
            position = self.names.fresh(clause.position.name if clause.position else "at")
            with self.block(f"for (const int64_t {position} : {gatherer}.Over({', '.join(sources)}))"):
                if not used & {*clause.targets, clause.position}:
                    self.lines.append(f"(void){position};")
                for target, source in zip(clause.targets, sources, strict=True):
                    if target in used:
                        self.bound[target] = self.declare(target.name, Code(f"{source}.At({position})"), target.type)
                if clause.position:
                    self.bound[clause.position] = Code(position, plain=True)
                if clause.test is None:
                    return self._clauses(gatherer, rest, element)
                kept = self.code(clause.test)
                with self.block(f"if ({gatherer}.Keeps({kept.text}))"):
                    return self._clauses(gatherer, rest, element)

    def _rounds(self, node: Rounds) -> Code:
        items, size = self.argument(node.items), self.argument(node.size)
        name = self.names.fresh(self._temporary("rounds"))
        self.lines.append(f"Rounds {name}{{{items.text}, {size.text}}};")
        with self.block(f"while ({name}.HasGroup())"):
            self.bound[node.group] = self.declare("group", Code(f"{name}.Group()"), TENSORS)
            result = self.code(node.body)
            self.lines.append(f"{name}.Take({result.text});")
        return Code(f"{name}.Result()")


def _takes_statements(expr: Expr) -> bool:
    return any(isinstance(node, Loop | Bind) or is_effect(node) for node in walk(expr))


def _harmless_choices(source: Expr) -> tuple[Expr, ...] | None:
    """The items of a list literal, if none can fail."""
    if not (isinstance(source, Call) and source.function == "list"):
        return None
    dtypes = (
        isinstance(arg, Call)
        and arg.function == "dtype"
        and isinstance(arg.args[0], Ref)
        and arg.args[0].space != "let"
        for arg in source.args
    )
    return (
        source.args
        if all(is_dtype or isinstance(arg, Const) for is_dtype, arg in zip(dtypes, source.args, strict=True))
        else None
    )


def is_long(source: Expr) -> bool:
    """Whether a list may be as long as a list of tensors, so that a copy of it needs more room than a shape."""
    if isinstance(source, Call) and source.function in ("slice", "shapes", "range", "len", "spread"):
        return any(map(is_long, source.args))
    if isinstance(source, Loop):
        return is_long(source.clauses[0].sources[0])
    return is_call(source, "value", "split") or (isinstance(source, Ref) and source.type == TENSORS)
