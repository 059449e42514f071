"""Carries out a plan so that each file is whole, and known to be opgen's, at every moment."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress

from opgen.diagnostics import UsageError
from opgen.output.manifest import FOLDER
from opgen.output.plan import Change, Plan
from opgen.output.tree import Tree

STAGING = f"{FOLDER}/staging"


def apply(tree: Tree, plan: Plan) -> None:
    """Every byte is on the disk before the first file is replaced, so a full disk changes nothing."""
    _clear_staging(tree)
    claims = [Change(path, True, content) for path, content in plan.claims.items()]
    records = [change for change in plan.manifests if change.content != plan.claims.get(change.path, b"")]
    steps = [*claims, *plan.files, *records]
    if not steps:
        return
    try:
        _stage(tree, steps)
        _commit(tree, steps)
    finally:
        with suppress(OSError):  # the next run clears what is left
            _clear_staging(tree)


def _stage(tree: Tree, steps: Iterable[Change]) -> None:
    try:
        os.makedirs(tree.locate(STAGING))
        _write(tree.locate(f"{STAGING}/.gitignore"), b"*\n")
        for index, step in enumerate(steps):
            if step.content is not None:
                _write(tree.locate(f"{STAGING}/{index}"), step.content)
    except OSError as error:
        raise UsageError(f"cannot write in {tree.shown()}: {error.strerror}; no file was changed") from None


def _write(path: str, content: bytes) -> None:
    with open(path, "xb") as file:
        file.write(content)


def _commit(tree: Tree, steps: Iterable[Change]) -> None:
    for index, step in enumerate(steps):
        target = tree.locate(step.path)
        try:
            if step.content is None:
                with suppress(FileNotFoundError, NotADirectoryError):
                    os.unlink(target)
                _remove_empty_folders(tree, os.path.dirname(step.path))
            else:
                if not os.path.isdir(folder := os.path.dirname(target)):
                    os.makedirs(folder)
                os.replace(tree.locate(f"{STAGING}/{index}"), target)
        except OSError as error:
            raise UsageError(
                f"cannot change {tree.shown(step.path)}: {error.strerror}; the next render will finish the work"
            ) from None


def _remove_empty_folders(tree: Tree, folder: str) -> None:
    with suppress(OSError):  # the first one that is not empty
        while folder:
            with suppress(FileNotFoundError):
                os.rmdir(tree.locate(folder))
            folder = os.path.dirname(folder)


def _clear_staging(tree: Tree) -> None:
    staging = tree.locate(STAGING)
    if os.path.isdir(staging) and not (os.path.islink(staging) or os.path.islink(tree.locate(FOLDER))):
        for name in sorted(os.listdir(staging), reverse=True):  # .gitignore goes last
            os.unlink(os.path.join(staging, name))
        _remove_empty_folders(tree, STAGING)
