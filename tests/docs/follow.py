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


def named(text, folder):
    """The block's first line names its file."""
    return folder / text.split()[1]


def save(text, folder):
    named(text, folder).write_text(text)


def assert_shows(output, shown):
    """`...` stands for any text."""
    pattern = ".*".join(map(re.escape, re.split(r"\.\.\.\n?", shown)))
    assert re.fullmatch(pattern, output, re.DOTALL), f"the page shows:\n{shown}\nthe command printed:\n{output}"


def run(command, folder, programs):
    """It must succeed, unless it says `# exit N`. Names in the words of `# exit N: words` must be printed."""
    done = shell(command, folder, programs)
    printed = done.stdout + done.stderr
    status, words = said.groups("") if (said := re.search(r"# exit (\d)(?:: (.*))?", command)) else (0, "")
    assert done.returncode == int(status), f"{command}\n{printed}"
    for name in re.findall(r"\w+_[\w.]+|crash", words):
        assert name in printed, f"{command}\n{printed}"
    return done.stdout


def follow(page, folder, programs):
    """An `sh` block holds commands, a `console` block their output too, and any other a file.

    Returns the files that the page created, as against those that it replaced.
    """
    created = []
    for language, text in blocks(page):
        if language == "sh":
            for command in text.splitlines():
                run(command, folder, programs)
        elif language == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.MULTILINE):
                assert_shows(run(command, folder, programs), shown)
        else:
            created += [] if named(text, folder).is_file() else [named(text, folder)]
            save(text, folder)
    return created
