"""The README and the tutorial show what opgen really does, and no link in the manual is dead."""

import re
import sys
from pathlib import Path

import pytest

from tests.docs.follow import assert_shows, blocks, follow, save, shell

ROOT = Path(__file__).parents[2]
PROGRAMS = Path(sys.executable).parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_readme_shows_a_real_guard_and_a_real_diff(tmp_path):
    shown = dict(blocks(ROOT / "README.md"))
    (tmp_path / "op_specs").mkdir()
    save(shown["yaml"], tmp_path)
    shell("opgen render op_specs/ && git init -q && git add . && git commit -qm Add", tmp_path, PROGRAMS)
    assert shown["cpp"] in (tmp_path / "generated/bias_add/op_host/bias_add_infershape.cpp").read_text()
    save(shown["yaml"].replace("max: 8", "max: 6"), tmp_path)
    command, output = shown["console"].removeprefix("$ ").split("\n", 1)
    assert_shows(shell(command, tmp_path, PROGRAMS).stdout, output)


def test_the_tutorial_works_as_typed(tmp_path):
    follow(ROOT / "docs" / "tutorial.md", tmp_path, PROGRAMS)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_tutorial_works_once_opgen_is_installed(tmp_path, source):
    steps = [f"python -m venv '{tmp_path}/env'"]
    if source == "wheel":
        steps += [f"python -m build --wheel --outdir dist '{ROOT}'", "env/bin/pip install dist/*.whl"]
    else:
        steps += [f"env/bin/pip install 'git+{ROOT.as_uri()}'"]
    done = shell(" && ".join(steps), tmp_path, PROGRAMS)
    assert done.returncode == 0, done.stderr
    (tmp_path / "empty").mkdir()
    follow(ROOT / "docs" / "tutorial.md", tmp_path / "empty", tmp_path / "env" / "bin")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
