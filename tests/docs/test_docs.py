import doctest
import re

import pytest

from core import formats, pairing, scoring
from tests.docs.reference import DOCS, PAGES, page

README = DOCS.parent / "README.md"
WRITTEN = [README, *sorted(DOCS.glob("*.md"))]


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", it).replace(" ", "-").lower() for it in headings}


@pytest.mark.parametrize("name", PAGES)
def test_the_references_match_the_code(name):
    assert (DOCS / name).read_text(encoding="utf-8") == page(name), "run python -m tests.docs.reference"


@pytest.mark.parametrize("path", WRITTEN, ids=lambda path: path.name)
def test_links_and_slash_commands_exist(path):
    written = path.read_text(encoding="utf-8")
    for link, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", written):
        target = path.parent / (link or path.name)
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{link}#{anchor}"
    named = set(re.findall(r"`(/(?:league|round|mod|calc) [a-z]+|/[a-z]+)[ `]", written))
    assert {command for command in named if f"`{command}" not in page("commands.md")} == set()


def test_the_architecture_names_only_paths_that_exist():
    written = (DOCS / "architecture.md").read_text(encoding="utf-8")
    paths = re.findall(r"`((?:bot|core|storage|tests)/[\w/.]*)`", written)
    assert paths and [it for it in paths if not (DOCS.parent / it).exists()] == []


def test_ci_runs_the_readmes_test_command():
    [command] = re.findall(r"^python3.*pytest.*", README.read_text(encoding="utf-8"), re.MULTILINE)
    assert command in (DOCS.parent / ".ci" / "run").read_text()


def test_the_readme_lists_every_page():
    assert [
        it.name for it in WRITTEN[1:] if f"(docs/{it.name})" not in README.read_text(encoding="utf-8")
    ] == []


def test_the_python_examples_give_what_they_show(monkeypatch):
    monkeypatch.chdir(DOCS.parent)
    failed, tried = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize("package", [formats, pairing, scoring], ids=lambda it: it.__name__)
def test_the_python_page_has_every_public_name(package):
    words = set(re.findall(r"\w+", (DOCS / "python.md").read_text(encoding="utf-8")))
    assert set(package.__all__) - words == set()
