"""Lowers aclnn entries."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from opgen.cann.promotion import size_of
from opgen.diagnostics import Diagnostic, SpecError, did_you_mean, fault
from opgen.expr.build import length, literal, read
from opgen.expr.calls import article
from opgen.expr.nodes import TRUE, Cond, Const, Expr, Launch, call, is_call, number, refs, walk
from opgen.expr.simplify import simplify
from opgen.expr.types import TENSOR
from opgen.ir import operator as ir
from opgen.ir.lets import walk_through
from opgen.ir.operands import C_TYPES, Operand
from opgen.ir.rules import Stage
from opgen.lower.aliasing import Aliasing, Formula
from opgen.lower.checks import let_value
from opgen.lower.contract import Lowering
from opgen.lower.draft import Draft, TensorSubject
from opgen.lower.in_place import in_place_twin
from opgen.lower.inferred import inferred_kind_rules
from opgen.lower.inherit import Inheritance
from opgen.lower.launches import ABSENT, Launcher, as_input, launch
from opgen.lower.limits import kernel_args_rules, launch_size
from opgen.lower.operator import Core
from opgen.lower.scope import Context
from opgen.spec.model import Entry, Param
from opgen.spec.names import snake_case

Finder = Callable[[str], ir.Operator | None]


def lower_entries(core: Core, find: Finder) -> tuple[tuple[ir.Entry, ...], set[str]]:
    """The entries, and the names of the operators that they depend on."""
    entries: list[ir.Entry] = []
    errors = []
    consulted: set[str] = set()
    for entry in core.spec.entries:
        launcher = Launcher(find, core.spec.uses, entry.socs)
        launcher.operators[core.operator.name] = core.operator
        try:
            entries.append(_EntryLowering(core, entry, launcher).lower())
            if entry.inplace:
                entries.append(_EntryLowering(core, in_place_twin(entry), launcher).lower())
        except SpecError as error:
            errors += error.diagnostics
        consulted |= launcher.operators.keys()
    if errors := errors + list(_clashes(entries)):
        raise SpecError(errors)
    return tuple(entries), consulted


def _clashes(entries: Sequence[ir.Entry]) -> Iterator[Diagnostic]:
    """Names differ as written, but an in-place twin adds one, and files are named in snake case."""
    by_file: dict[str, ir.Entry] = {}
    for entry in entries:
        if (first := by_file.setdefault(snake_case(entry.name), entry)) is not entry:
            message = f"{entry.name} would have the same files as {first.name}, from line {first.span.line}"
            yield Diagnostic(entry.span, "repeated-name", message, "rename one of them")


class _EntryLowering:
    def __init__(self, core: Core, entry: Entry, launcher: Launcher) -> None:
        self._core = core
        self._entry = entry
        self._launcher = launcher
        self._inheritance = Inheritance(core, entry)
        columns, rows = self._inheritance.rows()
        interface = replace(self._inheritance.interface(), rows=rows)
        self._draft = Draft(f"aclnn{entry.name}", entry.socs, interface, is_entry=True, columns=columns)
        self._draft.scope.launcher = launcher

    def lower(self) -> ir.Entry:
        draft, entry, scope = self._draft, self._entry, self._draft.scope
        lowering = Lowering(draft, own_dtypes=[param.name for param in entry.params if "dtype" in param.given])
        lowering.lower()
        kind_checks = self._inheritance.kind_checks(lambda name: _has_odd_size(lowering, name))
        lowering.add_checks(tuple(kind_checks), Stage.TILING)
        kernel_args_rules(
            draft, self._inheritance.max_kernel_args(), launch_size(draft), "max_kernel_args", Stage.LENGTHS
        )
        for check in entry.checks:
            if "aclnn" not in check.at:
                scope.report(check.require.span, "no-layer", "an entry's check can be applied only in aclnn")
        run = None
        with scope.collecting():
            if not entry.manual:
                run = self._launch_once() if self._inheritance.launches_once else self._run(lowering)
        for result in lowering.results if not entry.manual and not scope.errors else ():
            if result.shape is None and not result.output.in_place:
                hint = "give it a `shape`, or the entry a `broadcast`"
                scope.report(
                    result.output.span, "missing-key", f"nothing says what shape '{result.output.name}' must have", hint
                )
        _drop_idle_checks(lowering)
        contract = lowering.finish()
        if scope.errors:
            raise SpecError(scope.errors)
        called = {
            node.function for each in run or () for node in walk_through(each, scope.lets) if isinstance(node, Launch)
        }
        foreign = {name: function for name, function in self._launcher.foreign.items() if name in called}
        launches = {
            name: each.folder for name, each in self._launcher.operators.items() if name in called - foreign.keys()
        }
        params = tuple(
            self._param(param, contract) for param in entry.params if not (param.out and draft.input_named(param.name))
        )
        return ir.Entry(contract, entry.summary or self._core.spec.summary, params, run, launches, foreign, entry.span)

    def _param(self, param: Param, contract: ir.Contract) -> ir.Param:
        operand = next(each for each in contract.operands if each.name == param.name)
        written = any(each.name == param.name for each in contract.outputs)
        return ir.Param(operand, param.ctype.text if param.ctype else _c_type(operand, written))

    def _run(self, lowering: Lowering) -> tuple[Expr, ...]:
        draft, formulas = self._draft, {each.name: each for each in self._entry.run}
        names = [each.name for each in draft.outputs]
        for name, formula in formulas.items():
            if name not in names:
                raise fault(
                    formula.span, "unknown-name", f"'{name}' is not an output of the entry", did_you_mean(name, names)
                )
        if missing := [name for name in names if name not in formulas]:
            raise fault(self._entry.run[0].span, "missing-key", f"`run` does not say how to compute '{missing[0]}'")
        values = tuple(
            let_value(draft.scope, formulas[each.name], each.ref.type, Context(each.context.present))
            for each in draft.outputs
        )
        stored = [
            Formula(each.ref, value, formulas[each.name].span)
            for each, value in zip(draft.outputs, values, strict=True)
        ]
        dtypes: dict[Expr, set[Expr]] = {
            each.ref: found for each in draft.inputs if (found := _constant_dtypes(lowering, each))
        }
        draft.scope.errors += Aliasing(stored, draft.scope.lets, self._launcher.operators, dtypes).faults()
        return values

    def _launch_once(self) -> tuple[Expr, ...]:
        draft, operator, mapped = self._draft, self._core.operator, self._inheritance.mapped
        if operator.no_l0:
            raise fault(
                self._entry.span,
                "no-l0",
                f"{operator.name} cannot be launched: {operator.no_l0}",
                "write `run: manual`",
            )
        for each in self._entry.params:
            if each.like and not each.out and (first := mapped[each.like.text]).name != each.name:
                message = (
                    f"'{first.name}' already stands for '{each.like.text}', so the launch would ignore '{each.name}'"
                )
                raise fault(each.like.span, "unmapped", message, "say what to launch with `run`")
        for attr in operator.contract.attrs:
            if (like := attr.name in mapped and mapped[attr.name].like) and attr not in operator.l0_params:
                message = f"'{attr.name}' is not a param of the l0 function, so the launch would ignore it"
                raise fault(like.span, "unmapped", message, "remove the param, or the attr's flag")
        subjects = {each.name: each for each in reversed(list(draft.subjects()))}
        given: dict[str, Expr] = {}
        for operand in (*operator.l0_params, *operator.contract.outputs):
            param = mapped.get(operand.name)
            if param is None:
                restated = operand.length_of in mapped
                if not (operand.optional or restated or operand.default is not None):
                    hint = f"add a param with `like: {operand.name}`, or say what to launch with `run`"
                    raise fault(
                        self._entry.span, "unmapped", f"no param stands for the {operand.role} '{operand.name}'", hint
                    )
            elif operand.role != "output":
                given[operand.name] = self._argument(
                    subjects[param.name].ref, subjects[param.name].when, operand, param
                )
        for attr in operator.contract.attrs:
            if attr.name not in given and attr.length_of in mapped and attr.length_of not in given:
                given[attr.name] = length(subjects[mapped[attr.length_of].name].ref)
        inferred_kind_rules(draft, self._core, mapped, given)
        return tuple(self._outputs_of(launch(operator, given)))

    def _argument(self, value: Expr, when: Expr | None, operand: Operand, param: Param) -> Expr:
        converted = as_input(value, operand, self._core.operator, param.own.span) if operand.role == "input" else value
        if converted is None or converted.type != operand.ref.type:
            message = f"'{param.name}' cannot be passed as '{operand.name}', which is {article(operand.ref.type)}"
            raise fault(param.own.span, "type", message, "say what to launch with `run`")
        if operand.value_dependent and converted == value and operand.ref in self._read_contents():
            hint = "take its values as an array or a number: add `type: int`, and `list: true` for several"
            raise fault(
                param.own.span,
                "no-layer",
                f"the contents of '{param.name}' are needed, but it lives on the device",
                hint,
            )
        if when and not operand.optional:
            if operand.default is None:
                raise fault(
                    param.own.span, "unguarded-optional", f"'{param.name}' is optional, but '{operand.name}' is not"
                )
            return Cond(when, converted, literal(operand.default, converted.type), converted.type)
        return Cond(when, converted, ABSENT, TENSOR) if when and converted != value else converted

    def _read_contents(self) -> set[Expr]:
        contract = self._core.operator.contract
        exprs = [*contract.lets.values(), *(rule.condition for rule in contract.rules)]
        return {ref for expr in exprs for node in walk(expr) if is_call(node, "value") for ref in refs(node)}

    def _outputs_of(self, launched: Launch) -> Iterator[Expr]:
        outputs, mapped = self._core.operator.contract.outputs, self._inheritance.mapped
        positions = {mapped[each.name].name: each.index for each in outputs if each.name in mapped}
        results: Expr = launched if len(outputs) == 1 else self._draft.scope.add_let("launch.results", launched)
        for output in self._draft.outputs:
            if output.name not in positions:
                hint = "give it a `like`, or say what to launch with `run`"
                raise fault(output.span, "unmapped", f"'{output.name}' stands for no output of the operator", hint)
            yield results if len(outputs) == 1 else call("at", TENSOR, results, number(positions[output.name]))


def _drop_idle_checks(lowering: Lowering) -> None:
    """Drops what holds of every dtype that an in-place param may have, as `can_cast(self, out)` does in a twin."""
    draft = lowering.draft
    for tensor in (each for each in draft.inputs if any(output.ref == each.ref for output in draft.outputs)):
        if choices := _constant_dtypes(lowering, tensor):
            possible: list[dict[Expr, Expr]] = [{read(tensor.ref, "dtype"): choice} for choice in choices]
            draft.rules[:] = [
                rule
                for rule in draft.rules
                if rule.stage != Stage.CHECKS or any(simplify(rule.condition, known.get) != TRUE for known in possible)
            ]


def _constant_dtypes(lowering: Lowering, tensor: TensorSubject) -> set[Expr]:
    """Its choices on any chip, or none unless all are constants."""
    choices = {choice for each in lowering.dtype_choices(tensor).values() for choice in each}
    return choices if all(isinstance(choice, Const) for choice in choices) else set()


def _has_odd_size(lowering: Lowering, name: str) -> bool:
    tensors = (each for each in lowering.draft.tensors if each.name == name)
    dtypes = [dtype for each in tensors for dtype in lowering.possible_dtypes(each.ref)]
    return not dtypes or any(size_of(dtype) is None for dtype in dtypes)


def _c_type(operand: Operand, written: bool) -> str:
    if operand.kind == "dtype":
        return "aclDataType"
    return C_TYPES[operand.kind].removeprefix("const ") if written else C_TYPES[operand.kind]
