"""Decides which files to write and delete, and which of them are not opgen's to touch."""

from __future__ import annotations

import os
from collections.abc import Iterable, KeysView, Sequence
from typing import NamedTuple

from opgen.diagnostics import Diagnostic, Span, SpecError, UsageError
from opgen.output import manifest
from opgen.output.build import Unit, anchor
from opgen.output.manifest import SUPPORT, Manifest, manifest_path
from opgen.output.starter import has_build_file, is_starter
from opgen.output.tree import NOT_A_FILE, Tree
from opgen.spec.clashes import identity


class Change(NamedTuple):
    path: str
    exists: bool
    content: bytes | None
    """None deletes the file."""
    objection: Diagnostic | None = None
    """Why this change needs --force."""


class Plan(NamedTuple):
    claims: dict[str, bytes]
    """Manifests to write first. They list old and new contents alike, so a run may die at any point after."""
    files: list[Change]
    manifests: list[Change]
    """Written last."""


def make_plan(tree: Tree, units: Sequence[Unit], prune: bool) -> Plan:
    """With `prune`, the output of every spec that is gone goes; without, only what is in the way of `units`."""
    stored = tree.manifests()
    units = [_without_users_files(tree, unit, stored) for unit in units]
    wanted = {unit.owner: _dump(unit) for unit in units}
    settled = {unit.owner for unit in units if not unit.texts and wanted[unit.owner] == stored.get(unit.owner)}
    old = {
        owner: manifest.parse(data, tree.shown(manifest_path(owner)))
        for owner, data in stored.items()
        if owner not in settled
    }
    retired = _retired_owners(tree, units, old, prune)
    if not units and stored.keys() - retired == {SUPPORT}:
        retired.add(SUPPORT)
    replaced = {owner: old[owner] for owner in old if owner in wanted or owner in retired}
    ours = _Ownership(tree, replaced, stored)

    plan = Plan({}, [], [])
    for unit in units:
        for path, content in unit.texts.items():
            if tree.current_digest(path) != unit.files[path]:
                plan.files.append(ours.change(path, content))
        if wanted[unit.owner] != stored.get(unit.owner):
            record = manifest_path(unit.owner)
            plan.manifests.append(Change(record, unit.owner in stored, wanted[unit.owner]))
            plan.claims[record] = _dump(unit, old[unit.owner].files if unit.owner in old else ())
    if replaced:
        kept = {path for unit in units for path in unit.files}
        kept.update(path for owner in old.keys() - replaced.keys() for path, _ in old[owner].files)
        orphans = (ours.change(path, None) for path in ours.paths() - kept)
        plan.files.extend(each for each in orphans if not (each.objection and is_starter(each.path, ours.paths())))
    plan.manifests.extend(Change(manifest_path(owner), True, None) for owner in sorted(retired))
    plan.files.sort(key=lambda change: change.path)
    _refuse_obstacles(tree, [*plan.files, *plan.manifests])
    return plan


def _without_users_files(tree: Tree, unit: Unit, stored: dict[str, bytes]) -> Unit:
    """A starter file is opgen's only until the user has one of their own, or edits it. Not even --force replaces it."""
    path = next((path for path in unit.files if is_starter(path, unit.files)), None)
    if path is None or (found := tree.current_digest(path)) == unit.files[path]:
        return unit
    recorded = manifest.parse(stored.get(unit.owner, b""), tree.shown(manifest_path(unit.owner))).files
    if (path, found) in recorded or not has_build_file(tree, path):
        return unit
    return unit._replace(
        files={each: digest for each, digest in unit.files.items() if each != path},
        texts={each: text for each, text in unit.texts.items() if each != path},
    )


def _dump(unit: Unit, earlier: Iterable[tuple[str, str]] = ()) -> bytes:
    return manifest.dump(unit.recorded_spec, [export[0] for export in unit.exports], {*unit.files.items(), *earlier})


def _retired_owners(tree: Tree, units: Sequence[Unit], old: dict[str, Manifest], prune: bool) -> set[str]:
    """Raises SpecError if a spec outside this run still exists and has a name or a file that this run needs."""
    rendered = {unit.owner: unit.recorded_spec for unit in units}
    others = {
        owner: record for owner, record in old.items() if owner != SUPPORT and record.specs != rendered.get(owner)
    }
    if not others:
        return set()
    claimed = {identity(name): (unit, span) for unit in units if unit.spec for name, span in _claims(unit)}
    start = anchor(tree.folder)
    retired, errors = set(), []
    for owner, record in others.items():
        names = [*record.exports, f"file {manifest_path(owner)}", *(f"file {path}" for path, _ in record.files)]
        contested = next((name for name in names if identity(name) in claimed), None)
        if contested is None and not prune:
            continue
        living = [path for spec in record.specs if os.path.lexists(path := os.path.normpath(f"{start}/{spec}"))]
        if not living:
            if owner not in rendered:
                retired.add(owner)
        elif contested:
            unit, (line, column, length) = claimed[identity(contested)]
            if not any(os.path.realpath(path) == os.path.realpath(str(unit.spec)) for path in living):
                other = os.path.relpath(living[0])
                message = f"{contested} is claimed by both {other}, rendered here before, and {unit.spec}"
                hint = f"rename one or use another -o; if {other} has changed since, render the two together"
                errors.append(Diagnostic(Span(str(unit.spec), line, column, length), "duplicate", message, hint))
    if errors:
        raise SpecError(errors)
    return retired


def _claims(unit: Unit) -> list[tuple[str, tuple[int, int, int]]]:
    files = [(f"file {path}", (1, 1, 1)) for path in (*unit.files, manifest_path(unit.owner))]
    return [(export[0], export[1:]) for export in unit.exports] + files


class _Ownership:
    """The files of the manifests that this run replaces."""

    def __init__(self, tree: Tree, manifests: dict[str, Manifest], stored: dict[str, bytes]) -> None:
        self._tree = tree
        self._stored = stored
        self._versions = {version for record in manifests.values() for version in record.files}
        self._owners = {path: owner for owner, record in manifests.items() for path, _ in record.files}

    def paths(self) -> KeysView[str]:
        return self._owners.keys()

    def change(self, path: str, content: bytes | None) -> Change:
        found = self._tree.current_digest(path)
        if found is None or (path, found) in self._versions:
            return Change(path, found is not None, content)
        return Change(path, True, content, self._objection(path, "deleted" if content is None else "replaced"))

    def _objection(self, path: str, fate: str) -> Diagnostic:
        span = Span(self._tree.shown(path), 1, 1)
        record = self._stored.get(self._owners.get(path, ""), b"")
        if manifest.has_conflict_markers(record) or manifest.has_conflict_markers(self._tree.read(path)):
            hint = "resolve the merge in the specs only, then render with --force and commit the result"
            return Diagnostic(span, "merge", f"a merge has changed this generated file, so it was not {fate}", hint)
        if path in self._owners:
            hint = "move the edit to the spec or to a file of your own, then render with --force"
            return Diagnostic(span, "edited", f"this file was edited after opgen wrote it, so it was not {fate}", hint)
        hint = "to keep it, leave its part out of the spec's `generate`; else move it away or render with --force"
        return Diagnostic(
            span, "not-generated", f"opgen has no record of writing this file, so it was not {fate}", hint
        )


def _refuse_obstacles(tree: Tree, changes: Sequence[Change]) -> None:
    """Not even --force follows a link, which could lead out of the output folder, or deletes a folder."""
    checked = {""}
    for change in changes:
        if tree.digest(change.path) == NOT_A_FILE and not os.path.islink(tree.locate(change.path)):
            raise UsageError(f"{tree.shown(change.path)} is not a file, but opgen keeps one there; move it away")
        folder = os.path.dirname(change.path)
        while folder not in checked:
            checked.add(folder)
            if os.path.islink(tree.locate(folder)):
                raise UsageError(f"{tree.shown(folder)} is a symbolic link, and opgen writes through none; remove it")
            if tree.digest(folder) not in (None, NOT_A_FILE) and change.content is not None:
                raise UsageError(f"{tree.shown(folder)} is a file, but opgen needs a folder there; move it away")
            folder = os.path.dirname(folder)
