"""The groups before round 1, where a moderator can swap players."""

from bot.render.message import Button, Field, Form, Message, action, card
from bot.render.paging import Page, screenfuls
from bot.render.text import clip, escape
from bot.views.people import name
from core.league import lookup
from core.league.groups import group_name, members
from core.league.state import League
from core.numbers import counted


def groups_row(league: League) -> list[Button]:
    to_fix = league.settings.groups and not league.round and not league.ended
    return [Button("Groups", action("groups", league.id))] if to_fix else []


def groups(league: League, page: int = 0, lead: str = "") -> Message:
    lines = []
    for group, entries in enumerate(members(league), 1):
        lines.append(f"**{group_name(group)}** · {counted(len(entries), 'player')}")
        lines += [
            ", ".join(name(league, it) for it in entries[at : at + 8]) for at in range(0, len(entries), 8)
        ]
    shown = Page(screenfuls(lines, 20), page, 1)
    swap = Button("Swap two players", action("ask_swap", league.id))
    if league.round:
        how, buttons = "", []
    elif league.groups:
        how = "Set by hand: newcomers go to the smallest."
        buttons = [swap, Button("Deal again", action("deal_again", league.id))]
    else:
        how, buttons = "By snake seeding, so newcomers move them.", [swap]
    embed = card(
        f"Groups · {escape(league.home.name)}", *shown.items[0], footer=f"{how} {shown.label}".strip()
    )
    return Message(lead, embed, [buttons, shown.buttons(lambda to: action("groups_page", league.id, to))])


def swap_form(league: League) -> Form:
    options = [
        (lookup.picked(entry), clip(f"{group_name(group)}: {league.name(entry)}", 100))
        for group, entries in enumerate(members(league), 1)
        for entry in entries
    ]
    fields = [
        Field(key, label, "A name or a start number", options=options if len(options) <= 25 else ())
        for key, label in (("first", "This player"), ("second", "Changes places with"))
    ]
    return Form("Swap two players", action("swap", league.id), fields)
