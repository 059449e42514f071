"""Input past a limit is refused inside a cap on memory and CPU time."""

import json
import subprocess
import sys

from opgen.spec.limits import MAX_OPERANDS, MAX_ROWS
from opgen.spec.load import load_spec

HEAD = "op: A\nsocs: ascend950\n"
CAPPED = """
import json, resource, sys
from opgen.spec.load import load_partial
texts = json.load(sys.stdin)
resource.setrlimit(resource.RLIMIT_DATA, (300 << 20, 300 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
for text in texts:
    print(*(item.message for item in load_partial("a.yaml", text.encode())[1] if item.id == "limit"))
"""


def operands(count):
    return HEAD + "inputs:\n" + "".join(f"  x{index}: {{}}\n" for index in range(count))


def rows(count):
    return operands(1) + "dtypes:\n" + "- [int8]\n" * count


def aliases(first, copies, levels):
    return f"a0: &a0 {first}\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * copies}]\n" for n in range(levels))


def test_input_past_a_limit_is_refused():
    too_deep = "lists and maps are nested more than 32 deep"
    too_many = "the file holds more than 200,000 values, with its aliases expanded"
    cases = {
        "#" * (2**20 + 1): "the file is larger than 1,048,576 bytes",
        "[" * 1_000_000: too_deep,
        "- " * 500_000: too_deep,
        aliases("x", 1, 100): too_deep,
        aliases("x", 9, 20): too_many,
        aliases("x" * 500_000, 100, 1): too_many,
        operands(MAX_OPERANDS + 1): "257 inputs are more than the limit of 256",
        rows(MAX_ROWS + 1): "4,097 rows are more than the limit of 4,096",
        HEAD + f"inputs: {{{'x' * 129}: {{}}}}": "this name is longer than 128 characters",
        "".join(f"key{index}: 1\n" for index in range(5000)): "stopped reading after 200 errors",
        operands(1) + f"dtypes: [&row [&bad nt8{', *bad' * 99}]{', *row' * 1500}]": "stopped reading after 200 errors",
    }
    done = subprocess.run([sys.executable, "-c", CAPPED], input=json.dumps(list(cases)), capture_output=True, text=True)
    assert done.stdout.splitlines() == list(cases.values()), done.stderr


def test_input_at_a_limit_is_read():
    assert len(load_spec("a.yaml", operands(MAX_OPERANDS).encode()).interface.inputs) == MAX_OPERANDS
    assert len(load_spec("a.yaml", rows(MAX_ROWS).encode()).interface.rows["ascend950"]) == MAX_ROWS
