"""Writes docs/commands.md and docs/settings.md from the code: python -m tests.docs.reference"""

from pathlib import Path

from bot.cli import roundkeeper
from bot.cogs import COGS
from bot.interactions.commands import listed_for_moderators
from core.league.records import Home
from core.league.settings.catalogue import SETTINGS
from core.league.state import League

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


def settings():
    new = League(id=0, home=Home("", 0, 0))
    rows = []
    for name, setting in SETTINGS.items():
        default = "" if name in ("name", "channel") else f"`{setting.shown(new)}`"
        examples = ", ".join(f"`{it}`" for it in setting.kind.suggestions if default and f"`{it}`" != default)
        rows.append(f"| `{name}`{' †' * setting.scoring} | {setting.help} | {default} | {examples} |")
    return [
        "# Settings",
        "",
        _MADE,
        "",
        "Change one with `/league set`. Those marked † can move ranks, so after round 1 they ask first.",
        "",
        "| Setting | Meaning | Default | For example |",
        "|---|---|---|---|",
        *rows,
    ]


PAGES = {"commands.md": commands, "settings.md": settings}


def page(name):
    return "\n".join(PAGES[name]()) + "\n"


if __name__ == "__main__":
    for name in PAGES:
        (DOCS / name).write_text(page(name), encoding="utf-8")
