"""Runs clang-format on many texts at a time, in the background."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import PathFinder
from pathlib import Path

from opgen.diagnostics import UsageError
from opgen.output.digest import digest, with_lf
from opgen.resources import TEMPLATES

BUNDLED_STYLE = TEMPLATES / "clang-format.yaml"


def needs_formatting(path: str) -> bool:
    return path.endswith((".h", ".cpp"))


class Formatter:
    """Formats in the chosen style, else that of the nearest .clang-format, else the bundled one."""

    def __init__(self, chosen_style: Path | None, output: Path) -> None:
        self._binary = native_binary()
        self._styles: list[tuple[Path, bytes]] = []
        for path in _style_candidates(chosen_style, output):
            self._styles.append((path, path.read_bytes()))
            if b"inheritparentconfig" not in self._styles[-1][1].lower():
                break

    def fingerprint(self) -> str:
        """Changes whenever the same text could be formatted differently."""
        binary = os.stat(self._binary)
        return digest(repr((binary.st_size, binary.st_mtime_ns, [text for _, text in self._styles])).encode())

    @contextmanager
    def running(self, texts: Sequence[bytes]) -> Iterator[Callable[[], list[bytes]]]:
        """Starts one process on all the texts, and gives a function that waits for the results."""
        if not texts:
            yield list
            return
        import subprocess
        import tempfile

        with tempfile.TemporaryDirectory(prefix="opgen-") as scratch:
            folder, originals = self._copy_styles(Path(scratch))
            # Headers too are called .cpp, or clang-format parses them twice to see whether they are Objective-C.
            names = [f"{index}.cpp" for index in range(len(texts))]
            for name, text in zip(names, texts, strict=True):
                (folder / name).write_bytes(text)
            command = [self._binary, "--style=file", "--sort-includes=0", "-i", *names]
            with subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:

                def results() -> list[bytes]:
                    complaint = process.communicate()[1].decode(errors="replace")
                    if process.returncode != 0:
                        raise self._failure(complaint or f"exit status {process.returncode}", originals)
                    return [with_lf((folder / name).read_bytes()) for name in names]

                try:
                    yield results
                finally:
                    process.kill()

    def _copy_styles(self, scratch: Path) -> tuple[Path, dict[Path, Path]]:
        """Nests the styles as in the project, so that one can inherit from the next. Gives the innermost folder."""
        folder = scratch.resolve()
        (folder / ".clang-format-ignore").touch()  # hides any in the folders above
        originals = {}
        for path, text in reversed(self._styles):
            folder /= "style"
            folder.mkdir()
            (folder / ".clang-format").write_bytes(text)
            originals[folder / ".clang-format"] = path
        return folder, originals

    def _failure(self, complaint: str, originals: dict[Path, Path]) -> UsageError:
        for copy, original in originals.items():
            complaint = complaint.replace(str(copy), str(original))
        lines = dict.fromkeys(complaint.splitlines())  # it repeats itself for each file
        return UsageError("\n".join([f"clang-format failed with the style {self._styles[0][0]}:", *lines]))


def _style_candidates(chosen: Path | None, output: Path) -> Iterator[Path]:
    if chosen:
        yield chosen
    for folder in (output, *output.parents):
        found = [folder / name for name in (".clang-format", "_clang-format") if os.path.isfile(folder / name)]
        if found and found[0] != chosen:
            yield found[0]
    yield BUNDLED_STYLE


def native_binary() -> str:
    """The wheel's own launcher is a Python script, which takes ten times as long to start."""
    package = PathFinder.find_spec("clang_format")
    binary = (
        os.path.join(os.path.dirname(package.origin), "data/bin/clang-format") if package and package.origin else ""
    )
    if not os.path.isfile(binary):
        raise UsageError("the clang-format package that opgen depends on is missing; reinstall opgen with pip")
    return binary
