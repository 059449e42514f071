"""The command line. Each command is a module with `configure` and `run`, imported only when it is used."""

from __future__ import annotations

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from opgen.diagnostics import SpecError, UsageError

COMMANDS = {
    "render": "write the C++ for specs",
    "check": "report every error in specs",
    "explain": "show a spec's rules, the layers that enforce each, and its dtype rows",
    "run": "put cases through the compiled C++ or the evaluator",
    "verify": "compare the compiled C++ with the evaluator on generated cases",
    "cases": "write the boundary cases of specs",
    "diff": "show what a change of specs does to callers",
    "import": "write specs from a definition, an msopgen JSON or a CANNBot spec",
    "audit": "report the checks that hand-written C++ lacks",
    "new": "write a commented starter spec",
    "schema": "print the JSON Schema of a spec, for editors",
}
_MODULES = {"import": "import_"}


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(100_000)  # the compiler makes many small objects and few cycles
    if isinstance(sys.stdout, io.TextIOWrapper):  # whatever the locale can encode
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="opgen",
        description="Generates guarded host code for Ascend CANN operators from short YAML specs.",
        epilog="Exit status: 0 for success, 1 for findings, 2 for bad input or usage.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print opgen's version")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
        if arguments[:1] == [name]:
            module = import_module(f"opgen.cli.{_MODULES.get(name, name)}")
            module.configure(command)
    args = parser.parse_args(arguments)
    try:
        status: int = module.run(args)
        sys.stdout.flush()
    except SpecError as error:
        _report(error, getattr(args, "format", "text"))
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (UsageError, OSError) as error:
        print(f"opgen: error: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    else:
        return status
    return 2


def _report(error: SpecError, style: str) -> None:
    from opgen.cli.report import format_diagnostics

    for_programs = style in ("json", "github")
    text = format_diagnostics(error.diagnostics, style if for_programs else "text")
    print(text, file=sys.stdout if for_programs else sys.stderr)


class _Version(argparse.Action):
    """Looks the version up only when asked, as that costs more than the rest of start-up."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"opgen {version('opgen')}")
        parser.exit()
