"""A deck list, who has none, and the buttons that lead to them."""

from textwrap import wrap

from bot.render.message import Button, Field, Form, Message, action, card, more
from bot.render.paging import Page, pack
from bot.render.text import escape, own_words
from bot.views.people import name
from core import limits
from core.league.rules import decklists
from core.league.settings import DeckLists
from core.league.state import League
from core.typed import listed

LINES = 22  # a page


def own_row(league: League) -> list[Button]:
    asked = league.settings.decklists is not DeckLists.OFF
    return [Button("My deck list", action("my_deck", league.id))] if asked else []


def opponents_row(league: League, opponent: int) -> list[Button]:
    shown = league.settings.decklists in (DeckLists.OPPONENTS, DeckLists.OPEN)
    return [Button("My opponent's deck list", action("deck", league.id, opponent))] if shown else []


def all_row(league: League, moderator: bool) -> list[Button]:
    shown = league.settings.decklists
    useful = shown is not DeckLists.OFF if moderator else shown is DeckLists.OPEN and league.round > 0
    return [Button("Deck lists", action("decks", league.id))] if useful else []


def form(league: League, entry: int, handler: str) -> Form:
    hint = "It cannot be changed afterwards" if league.round else "You can replace it until round 1"
    field = Field(
        "text",
        "The list, or a link to it",
        "4 Lightning Bolt",
        length=limits.DECKLIST_LENGTH,
        default=league.player(entry).decklist,
        hint=hint,
    )
    return Form(f"Deck list of {league.name(entry)}", action(handler, league.id, entry), [field])


def deck(league: League, entry: int, page: int, controls: list[Button], lead: str = "") -> Message:
    pieces = (
        it
        for line in league.player(entry).decklist.splitlines()
        for it in wrap(line, 500, break_on_hyphens=False) or [""]
    )
    pages = [
        group[at : at + LINES]
        for group in pack(map(own_words, pieces), 1500)
        for at in range(0, len(group), LINES)
    ]
    shown = Page(pages or [["None has been handed in."]], page, 1)
    embed = card(f"Deck list · {name(league, entry)}", "\n".join(shown.items[0]), footer=shown.label)
    return Message(
        lead, embed, [[*shown.buttons(lambda to: action("deck", league.id, entry, to)), *controls]]
    )


def overview(league: League, page: int) -> Message:
    entries = [it for it in league.entries.values() if it.active or league.player(it.id).decklist]
    missing = decklists.missing(league)
    shown = Page(entries, page, 25)
    embed = card(
        f"Deck lists · {escape(league.home.name)}",
        f"**Still missing:** {listed((name(league, it) for it in missing), most=15)}."
        if missing
        else "Nobody's is missing.",
        footer=shown.label,
    )
    options = [
        Button(league.name(it.id) + (" (none)" if it.id in missing else ""), action("deck", league.id, it.id))
        for it in shown.items
    ]
    return Message(
        embed=embed,
        rows=[more("Show a list", options), shown.buttons(lambda to: action("decks", league.id, to))],
    )
