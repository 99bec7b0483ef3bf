"""Every text that is to be translated, and what can be wrong with one or its translation."""

import ast
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from string import Formatter

from discord import app_commands
from jinja2 import Environment, nodes

from bot.cogs import COGS
from bot.interactions import wording

ROOT = Path(__file__).parents[2]
MARKERS = {"say": 1, "Saying": 1, "say_n": 2}  # each with its number of templates
# Discord's limits, by the place or the name of an argument.
LIMITS = {
    "Button": {0: 80},
    "form_button": {0: 45},
    "Form": {0: 45},
    "Field": {1: 45, 2: 100, "example": 100, "hint": 100},
    "Menu": {0: 150},
    "more": {0: 150},
    "card": {0: 256},
    "Setting": {1: 45, 3: 100},
    "Section": {0: 45},
}


@dataclass
class Text:
    english: tuple[str, ...]  # two, if it depends on a count
    sense: str = ""
    limit: int | None = None
    places: list[str] = field(default_factory=list)

    @property
    def key(self):
        return self.english[0], self.sense


def fields_of(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def name_of(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


@cache
def sources():
    paths = sorted(path for top in ("bot", "core") for path in (ROOT / top).rglob("*.py"))
    return {path.relative_to(ROOT).as_posix(): ast.parse(path.read_text(encoding="utf-8")) for path in paths}


def markers(tree):
    calls = (it for it in ast.walk(tree) if isinstance(it, ast.Call) and isinstance(it.func, ast.Name))
    return [it for it in calls if name_of(it) in MARKERS]


def _in_python(path, tree):
    limits = {}
    for call in (it for it in ast.walk(tree) if isinstance(it, ast.Call) and name_of(it) in LIMITS):
        for key, given in (*enumerate(call.args), *((it.arg, it.value) for it in call.keywords)):
            for branch in (given.body, given.orelse) if isinstance(given, ast.IfExp) else (given,):
                limits[branch] = LIMITS[name_of(call)].get(key)
    for call in sorted(markers(tree), key=lambda it: (it.lineno, it.col_offset)):
        count = MARKERS[name_of(call)]
        literals = [it.value for it in call.args[:2] if isinstance(it, ast.Constant)]
        if literals:
            yield Text(tuple(literals[:count]), "".join(literals[count:]), limits.get(call), [path])


def _in_templates():
    for path in sorted((ROOT / "bot" / "web" / "templates").glob("*.html")):
        for call in Environment().parse(path.read_text(encoding="utf-8")).find_all(nodes.Call):
            if count := MARKERS.get(getattr(call.node, "name", "")):
                literals = [it.value for it in call.args[:2] if isinstance(it, nodes.Const)]
                place = path.relative_to(ROOT).as_posix()
                yield Text(tuple(literals[:count]), "".join(literals[count:]), None, [place])


def _in_commands():
    """Their descriptions come from docstrings. A form that stands in for one is labelled by its options."""
    commands = [it for cog in COGS for it in cog().walk_app_commands()]
    for command in [*commands, *filter(None, (it.parent for it in commands))]:
        place = [f"/{command.qualified_name}"]
        yield Text((command.description,), "", 100, place)
        for option in command.parameters if isinstance(command, app_commands.Command) else ():
            yield Text((wording.of_option(option.name),), wording.OPTION, 45, place)
            yield Text((option.description,), "", 100, place)
            yield from (
                Text((wording.of_choice(it.name),), wording.CHOICE, 100, place) for it in option.choices
            )


@cache
def texts():
    """By key, in the order of the source."""
    found = {}
    in_python = (text for path, tree in sources().items() for text in _in_python(path, tree))
    for text in (*in_python, *_in_templates(), *_in_commands()):
        known = found.setdefault(text.key, Text(text.english, text.sense))
        assert known.english == text.english, f"{text.english} is also said as {known.english}"
        known.limit = min(filter(None, (known.limit, text.limit)), default=None)
        known.places += [it for it in text.places if it not in known.places]
    return found


def misuses(path, tree):
    """Each with its line."""
    for call in markers(tree) if not path.startswith("core/language/") else ():
        templates = call.args[: MARKERS[name_of(call)]]
        if not all(isinstance(it, ast.Constant) for it in templates):
            yield call.lineno, "only a literal is a template"
            continue
        named = set().union(*(fields_of(it.value) for it in templates))
        given = {it.arg for it in call.keywords} | ({"count"} & named if templates[1:] else set())
        if not all(map(str.isidentifier, named)) or any(
            re.search(r"\{\w+[:!]", it.value) for it in templates
        ):
            yield call.lineno, "a field is just a name"
        elif name_of(call) != "Saying" and None not in given and named != given:
            yield call.lineno, f"the fields differ: {named ^ given}"
        if any(
            it.value != it.value.strip() or not re.search("[A-Za-z]", re.sub(r"\{\w+\}", "", it.value))
            for it in templates
        ):
            yield call.lineno, "a template has words, and no space at either end"
    for call in markers(ast.Module(_at_import(tree.body), [])):
        if name_of(call) != "Saying":
            yield call.lineno, "a constant is a Saying, as no language is known yet"


def _at_import(body):
    statements = (
        it for own in body for it in (_at_import(own.body) if isinstance(own, ast.ClassDef) else [own])
    )
    plain = (it for it in statements if isinstance(it, ast.Assign | ast.AnnAssign))
    return [it for it in plain if not any(isinstance(part, ast.Lambda) for part in ast.walk(it))]


def _kept(template):
    """What a translation must leave as it is: commands, settings' keys and the marks of formatting."""
    commands = re.findall(r"(?<![\w/}])/(?:(?:mod|league|round|calc) |team (?!shows))?[a-z]{2,}", template)
    return (
        sorted({*commands, *re.findall(r"(?<![{\w])[a-z]+(?:_[a-z]+)+", template)}),
        template.count("**"),
        template.count("`"),
    )


def faults(text, forms):
    """Of a translation. Only the form for one may leave its count out."""
    if len(forms) != len(text.english) or not all(forms):
        yield "it is missing"
        return
    named = set().union(*map(fields_of, text.english))
    for at, (english, form) in enumerate(zip(text.english, forms, strict=True)):
        spare = {"count"} if at < len(forms) - 1 else set()
        try:
            own = fields_of(form)
        except ValueError:
            own = {"{"}
        if not fields_of(english) - spare <= own <= named | spare or re.search(r"\{\w*[:!.\[]", form):
            yield f"its fields differ from {sorted(named)}"
        if _kept(form) != _kept(english):
            yield f"its commands, keys or formatting differ: {_kept(form)}, not {_kept(english)}"
        if text.limit and len(re.sub(r"\{\w+\}", "12", form)) > text.limit:
            yield f"it is longer than {text.limit} characters"
