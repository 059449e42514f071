"""Print the JSON Schema of a spec file, for editors."""

from __future__ import annotations

import argparse
import json

from opgen.spec.schema import json_schema


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Save it with 'opgen schema > opgen.schema.json', and name it in a spec's first line: "
        "# yaml-language-server: $schema=opgen.schema.json"
    )


def run(args: argparse.Namespace) -> int:
    print(json.dumps(json_schema(), indent=2))
    return 0
