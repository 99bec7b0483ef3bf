"""Writes docs/commands.md and docs/settings.md from the code: python -m tests.docs.reference"""

from pathlib import Path

from bot.cli import roundkeeper
from bot.cogs import COGS
from bot.interactions.commands import listed_for_moderators
from core.league.settings.catalogue import SECTIONS
from tests.support.rules import Club

DOCS = Path(__file__).parents[2] / "docs"
_MADE = "<!-- Made by python -m tests.docs.reference. Edit the code, not this page. -->"


def _slash_rows(moderators):
    every = (it for cog in COGS for it in cog().walk_app_commands())
    for command in sorted(every, key=lambda it: it.qualified_name):
        if listed_for_moderators(command) == moderators:
            options = [
                it.name if it.required else f"[{it.name}]" for it in command.parameters if it.name != "league"
            ]
            yield f"| `/{' '.join([command.qualified_name, *options])}` | {command.description} |"


def _terminal_rows():
    for name, command in sorted(roundkeeper.commands.items()):
        words = [
            (it.metavar or it.name.upper())
            if it.param_type_name == "argument"
            else it.opts[0]
            if it.required
            else f"[{it.opts[0]}]"
            for it in command.params
        ]
        yield f"| `{' '.join([name, *words])}` | {command.get_short_help_str(200).rstrip('.')} |"


def commands():
    head = ["", "| Command | What it does |", "|---|---|"]
    return [
        "# Commands",
        "",
        _MADE,
        "",
        "Options in brackets can be left out. Away from a league's channel, its commands also take `league`.",
        "A `player` is a name, a mention or a start number.",
        "",
        "## For anyone",
        *head,
        *_slash_rows(moderators=False),
        "",
        "## For moderators",
        "",
        "Moderators have Manage Server, which making a league needs, or the league's `moderator_role`.",
        *head,
        *_slash_rows(moderators=True),
        "",
        "## In a terminal",
        "",
        "Each follows `roundkeeper`, and has `--help`. Warnings go to standard error. Bad input ends",
        "with one message there and exit status 2. In JSON a figure is text: an exact decimal, or else",
        "a fraction.",
        *head,
        *_terminal_rows(),
    ]


def _setting_rows(section, new):
    for it in section.settings:
        default = "" if it.name in ("name", "channel") else f"`{it.shown(new)}`"
        examples = ", ".join(f"`{one}`" for one in it.kind.suggestions if default and f"`{one}`" != default)
        yield f"| `{it.name}`{' †' * it.scoring} | {it.title} | {it.help} | {default} | {examples} |"


def settings():
    new = Club(0).league  # creating one departs from the stored defaults
    lines = [
        "# Settings",
        "",
        _MADE,
        "",
        "Change one from the Settings menu of `/league panel`, which has these sections and titles, "
        "or by name",
        "with `/league set`. Those marked † can move ranks, so after round 1 they ask first.",
    ]
    head = ["", "| Setting | Title | Meaning | Default | For example |", "|---|---|---|---|---|"]
    for section in SECTIONS.values():
        lines += ["", f"## {section.title}", *head, *_setting_rows(section, new)]
    return lines


PAGES = {"commands.md": commands, "settings.md": settings}


def page(name):
    return "\n".join(PAGES[name]()) + "\n"


if __name__ == "__main__":
    for name in PAGES:
        (DOCS / name).write_text(page(name), encoding="utf-8")
