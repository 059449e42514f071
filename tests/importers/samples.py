"""Small sources for the importers' tests."""

import json
from pathlib import Path

SOURCES = Path(__file__).parent / "sources"


def tensor(name, types="fp16", formats="ND", **keys):
    return {"name": name, "param_type": "required", "type": types, "format": formats, **keys}


def operator(name="Twice", **keys):
    return {"op": name, "input_desc": [tensor("x")], "output_desc": [tensor("y")], **keys}


def write_json(name, *operators):
    Path(name).write_text(json.dumps(list(operators)))
    return name


def finished(text):
    """An imported spec with something in place of each "?"."""
    for blank, value in (('shape: "?"', "shape: [1]"), ('when: "?"', "when: true"), ('dtype: "?", ', "")):
        text = text.replace(blank, value)
    return text
