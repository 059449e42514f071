"""A program as the body of a C++ function. One emitter serves every layer, given that layer's dialect."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from opgen.codegen import cpp
from opgen.codegen.expressions import Code, ExpressionEmitter
from opgen.expr.nodes import INDEX, Ref
from opgen.ir.rules import Failure, rule_suffix
from opgen.ir.statements import Export, For, If, Let, Produce, Program, Require, Statement, Store, read_by

_LONGEST_REPEATED = 48  # a longer condition gets a name, if its message needs it too


class Dialect(NamedTuple):
    tensor_type: str
    log_subject: str  # the first argument of OP_LOGE
    refusal: str  # what the function returns
    null_refusal: str | None = None  # both of those for a null pointer, where they differ
    heap: bool = False  # whether long lists may use it


def host(context: str) -> Dialect:
    return Dialect(f"NodeTensor<{context}>", "context", "ge::GRAPH_FAILED")


API = Dialect("ApiTensor", "ACLNN_ERR_PARAM_INVALID", "ACLNN_ERR_PARAM_INVALID", "ACLNN_ERR_PARAM_NULLPTR", heap=True)


class StatementEmitter(ExpressionEmitter):
    def __init__(self, subject: str, dialect: Dialect, taken: Iterable[str]) -> None:
        super().__init__(dialect.tensor_type, taken, dialect.heap)
        self.fields: Mapping[tuple[str, str], str] = {}  # where an export goes, if not to a local
        self.targets: Mapping[str, str] = {}  # the pointer that each stored output is
        self.exported: dict[tuple[str, str], str] = {}  # the locals that hold the other exports
        self._subject = subject
        self._dialect = dialect

    def body(self) -> str:
        return "\n".join(self.lines).strip()

    def read(self, ref: Ref, reader: str) -> None:
        name = self.names.fresh(ref.name)
        self.lines.append(f"auto {name} = {reader};")
        self.bound[ref] = Code(name)

    def emit(self, program: Program) -> None:
        for statement in program:
            self._statement(statement)

    def _statement(self, statement: Statement) -> None:
        if isinstance(statement, Require):
            self._guard(statement)
        elif isinstance(statement, Let):
            self.define(statement.name, statement.value)
        elif isinstance(statement, If):
            with self.block(f"if (Holds({self.code(statement.test).text}))"):
                self.emit(statement.body)
        elif isinstance(statement, For):
            count = self.code(statement.count).text
            with self.names.block():
                index = self.names.fresh("index")
                with self.block(f"for (const int64_t {index} : Indices({count}))"):
                    self.bound[INDEX] = Code(index, plain=True)
                    first = len(self.lines)
                    self.emit(statement.body)
                    if INDEX not in read_by(statement.body) and not any(
                        f"({index})" in line for line in self.lines[first:]
                    ):
                        self.lines.insert(first, f"(void){index};")
        elif isinstance(statement, Produce):
            self._produce(statement)
        elif isinstance(statement, Export):
            self._export(statement)
        else:
            self._store(statement)

    def _guard(self, guard: Require) -> None:
        """Temporaries stay in a block of their own, so that their names do not depend on other rules."""
        self.lines.append(f"// {cpp.comment(guard.id)}")
        first = len(self.lines)
        with self.block():
            condition = self.code(guard.condition)
            if any(isinstance(part, Failure) for part in guard.message) and len(condition.text) > _LONGEST_REPEATED:
                condition = self.declare("holds", condition, guard.condition.type)
            text, values = self._message(guard, condition)
            subject, refusal = self._dialect.log_subject, self._dialect.refusal
            if guard.null and self._dialect.null_refusal:
                subject = refusal = self._dialect.null_refusal
            fires = f"Missing{condition.text.removeprefix('Present')}" if guard.null else f"Violates({condition.text})"
            self._check(fires, subject, text + _literally(rule_suffix(guard.id)), values, refusal)
        if len(self.lines) == first + 3:
            self.lines[first:] = [self.lines[first + 1]]

    def _check(self, fires: str, log_subject: str, text: str, values: list[str], refusal: str) -> None:
        logged = ", ".join([log_subject, cpp.string(f"{self._subject}: {text}"), *values])
        self.lines.append(f"OP_CHECK_IF({fires}, OP_LOGE({logged}), return {refusal});")

    def _message(self, guard: Require, condition: Code) -> tuple[str, list[str]]:
        text, values = "", []
        for part in guard.message:
            text += _literally(part) if isinstance(part, str) else "%s"
            if isinstance(part, Failure):
                reads = (each for label, value in part.reads for each in (cpp.string(label), self.code(value).text))
                details = [condition.text, *([cpp.string(part.source), *reads] if part.source else [])]
                values.append(f"Text::Failure({', '.join(details)}).c_str()")
            elif not isinstance(part, str):
                values.append(f"Text({self.code(part).text}).c_str()")
        return text, values

    def _produce(self, produce: Produce) -> None:
        self.stem = produce.output.name
        facts = [self.code(each).text for each in (produce.shape, produce.dtype, produce.format) if each]
        if produce.format:
            self.lines.append(f"outputs.Add({', '.join(facts)});")
        else:
            member = f".At({self.bound[INDEX].text})" if produce.output.is_list else ""
            setter = "SetShape" if produce.shape else "SetDtype"
            self.lines.append(f"{self.bound[produce.output.ref].text}{member}.{setter}({facts[0]});")
        self.stem = ""

    def _export(self, export: Export) -> None:
        key, self.stem = (export.group, export.name), export.name
        if key in self.fields:
            self.lines.append(f"Keep({self.fields[key]}, {self.checked(export.value).text});")
        else:
            value = self.code(export.value)
            named = value if isinstance(export.value, Ref) else self.declare(export.name, value, export.value.type)
            self.exported[key] = named.text
        self.stem = ""

    def _store(self, store: Store) -> None:
        name = self.stem = store.output.name
        result = self.argument(store.value).text
        stored = self.names.fresh(f"{name} stored")
        self.lines.append(f"const Bool {stored} = queue.Store({result}, {self.targets[name]});")
        text = f"cannot compute {name}: %s{rule_suffix(f'{name}.run')}"
        self._check(f"Violates({stored})", f"StatusOf({stored})", text, [f"{stored}.Why()"], f"StatusOf({stored})")
        self.stem = ""


def _literally(text: str) -> str:
    """Text as part of a printf format."""
    return text.replace("%", "%%")
