import re

import pytest

from tests.docs.reference import DOCS, PAGES, page

README = DOCS.parent / "README.md"
WRITTEN = [README, *sorted(DOCS.glob("*.md"))]


@pytest.mark.parametrize("name", PAGES)
def test_the_references_match_the_code(name):
    assert (DOCS / name).read_text(encoding="utf-8") == page(name), "run python -m tests.docs.reference"


@pytest.mark.parametrize("path", WRITTEN, ids=lambda path: path.name)
def test_links_and_slash_commands_exist(path):
    written = path.read_text(encoding="utf-8")
    assert all((path.parent / link).exists() for link in re.findall(r"\]\((?!http|#)([^)#]+)", written))
    named = set(re.findall(r"`(/(?:league|round|mod|calc) [a-z]+|/[a-z]+)[ `]", written))
    assert {command for command in named if f"`{command}" not in page("commands.md")} == set()


def test_the_architecture_names_only_paths_that_exist():
    written = (DOCS / "architecture.md").read_text(encoding="utf-8")
    paths = re.findall(r"`((?:bot|core|storage|tests)/[\w/.]*)`", written)
    assert paths and [it for it in paths if not (DOCS.parent / it).exists()] == []


def test_ci_runs_the_readmes_test_command():
    [command] = re.findall(r"^python3.*pytest.*", README.read_text(encoding="utf-8"), re.MULTILINE)
    assert command in (DOCS.parent / ".ci" / "run").read_text()
