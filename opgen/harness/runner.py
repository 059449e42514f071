"""Puts requests to a built case runner. A crash or a hang costs only the request that caused it."""

from __future__ import annotations

import os
import re
import selectors
import signal
import subprocess
import tempfile
import time
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

from opgen.harness.codec import decode, encode, encode_chip
from opgen.harness.program import Program
from opgen.harness.wire import DEFAULT_SOC, Reply, Request

TIMEOUT_SECONDS = 30.0
_BATCH = 4000
_KEPT_BYTES = 1 << 16
_READY = b"ready"
_REPORT_START = re.compile(r"^(==\d+==ERROR|.*: runtime error:|shim: |terminate called)", re.MULTILINE)
# Set in full, so that the user's own settings cannot hide a finding.
_SANITIZER_OPTIONS = {
    "ASAN_OPTIONS": "detect_leaks=1:handle_abort=1",
    "UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1",
    # Leaks are looked for when no live pointer is on the stack, where a stale one would hide them.
    "LSAN_OPTIONS": "use_stacks=0:use_registers=0",
}


def run(
    executable: Program | Path,
    requests: Iterable[Request],
    *,
    timeout: float = TIMEOUT_SECONDS,
    environment: Mapping[str, str] | None = None,
) -> Iterator[Reply]:
    """One reply for each request, in order.

    `timeout` is the time that one request may take. `environment` holds further variables for the process.
    """
    program = executable if isinstance(executable, Program) else Program(executable)
    lines = map(_line, requests)
    while batch := list(islice(lines, _BATCH)):
        while batch:
            answered = yield from _session(program, batch, timeout, environment or {})
            del batch[:answered]


def run_program(
    executable: Program, soc: str = DEFAULT_SOC, *, timeout: float = TIMEOUT_SECONDS
) -> subprocess.CompletedProcess[str]:
    """Runs a program that has its own main. A sanitizer report or a leak gives a non-zero status."""
    environment = {**os.environ, **_SANITIZER_OPTIONS, "OPGEN_SHIM_CHIP": encode_chip(soc)}
    return executable.start(
        lambda path: subprocess.run(
            [path],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
            check=False,
        )
    )


def _line(request: Request) -> bytes:
    try:
        return f"{encode(request)}\n".encode()
    except ValueError as error:
        return f"error x{str(error).encode().hex()}\n".encode()


def _session(
    executable: Program, batch: Sequence[bytes], timeout: float, environment: Mapping[str, str]
) -> Generator[Reply, None, int]:
    """Runs one process until the batch ends or the process does. Returns how many replies it gave."""
    with tempfile.TemporaryFile() as requests:
        requests.writelines(batch)
        requests.seek(0)
        variables, pipe = {**os.environ, **_SANITIZER_OPTIONS, **environment}, subprocess.PIPE
        process = executable.start(
            lambda path: subprocess.Popen([path], env=variables, stdin=requests, stdout=pipe, stderr=pipe)
        )
    with process:
        try:
            output = _Output(process, timeout)
            lines = output.lines()
            # Static initialisers may print before the runner takes standard output for itself.
            if _READY not in lines:
                yield from [Reply(crash=f"before the first request: {output.cause_of_death()}")] * len(batch)
                return len(batch)
            answered = 0
            for line in lines:
                answered += 1
                yield decode(line)
            if answered == len(batch):
                return answered
            yield Reply(crash=output.cause_of_death())
            return answered + 1
        finally:
            process.kill()


class _Output:
    """What a process writes: its replies line by line, and the end of whatever else it prints."""

    def __init__(self, process: subprocess.Popen[bytes], timeout: float) -> None:
        self._process = process
        self._timeout = timeout
        self._printed = b""
        self._hung = False

    def lines(self) -> Iterator[bytes]:
        assert self._process.stdout and self._process.stderr
        partial: list[bytes] = []
        deadline = time.monotonic() + self._timeout
        with selectors.DefaultSelector() as selector:
            selector.register(self._process.stdout, selectors.EVENT_READ)
            selector.register(self._process.stderr, selectors.EVENT_READ)
            while selector.get_map():
                if time.monotonic() > deadline:
                    self._hung = True
                    return
                for key, _ in selector.select(deadline - time.monotonic()):
                    chunk = os.read(key.fd, _KEPT_BYTES)
                    if not chunk:
                        selector.unregister(key.fileobj)
                    elif key.fileobj is self._process.stderr:
                        self._printed = (self._printed + chunk)[-_KEPT_BYTES:]
                    elif b"\n" not in chunk:
                        partial.append(chunk)
                    else:
                        *whole, rest = b"".join([*partial, chunk]).split(b"\n")
                        partial = [rest]
                        yield from whole
                        deadline = time.monotonic() + self._timeout

    def cause_of_death(self) -> str:
        if self._hung:
            return f"hang: no answer within {self._timeout:g} s"
        printed = self._printed.decode(errors="replace")
        if report := _REPORT_START.search(printed):
            return printed[report.start() :].partition("\nShadow bytes around")[0].strip()
        status = self._process.wait()
        cause = f"signal {-status} ({signal.strsignal(-status)})" if status < 0 else f"exit with status {status}"
        return f"{cause}\n{printed[-2000:]}".strip()
