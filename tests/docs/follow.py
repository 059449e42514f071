"""Follows a page of the manual as a reader would."""

import os
import re
import subprocess

BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
_WHO = {"NAME": "Test", "EMAIL": "test@example.invalid"}
_IDENTITY = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in _WHO.items()}


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def shell(command, folder, programs):
    environment = {**os.environ, **_IDENTITY, "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(command, shell=True, cwd=folder, env=environment, capture_output=True, text=True)


def save(text, folder):
    """The block's first line names its file."""
    (folder / text.split()[1]).write_text(text)


def assert_shows(output, shown):
    """`...` stands for any text."""
    pattern = ".*".join(map(re.escape, re.split(r"\.\.\.\n?", shown)))
    assert re.fullmatch(pattern, output, re.DOTALL), f"the page shows:\n{shown}\nthe command printed:\n{output}"


def follow(page, folder, programs):
    for language, text in blocks(page):
        if language != "console":
            save(text, folder)
            continue
        for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.MULTILINE):
            done = shell(command, folder, programs)
            status = re.search(r"# exit (\d)", command)
            assert done.returncode == int(status[1] if status else 0), f"{command}\n{done.stdout}{done.stderr}"
            assert_shows(done.stdout, shown)
