"""Handing a deck list in, and reading one."""

from textwrap import wrap

from bot.interactions.access import Access
from bot.interactions.context import Answer, Context
from bot.interactions.router import button
from bot.render.message import Button, Field, Form, Message, action, card, more
from bot.render.paging import Page, pack
from bot.render.text import escape, own_words
from bot.views.people import name
from core import limits
from core.errors import Refusal
from core.language import say
from core.league.rules import decklists
from core.league.settings import DeckLists
from core.league.state import League
from core.typed import listed

LINES = 22  # a page


def _known(ctx: Context, entry: int) -> int:
    if entry not in ctx.league.entries:
        raise Refusal(say("That player is not in this league."))
    return entry


@button("my_deck", Access.PLAYER, opens_form=True)
async def my_deck(ctx: Context, _entry: int = 0) -> Answer:
    league, entry = ctx.league, ctx.member.entry_in(ctx.league).id
    if decklists.is_locked(league, entry):
        return deck_card(
            league, entry, 0, [], say("It is locked. Only a moderator can change it.", "a deck list")
        )
    return deck_form(league, entry, "hand_in")


@button("hand_in", Access.PLAYER, opened_by="my_deck")
async def hand_in(ctx: Context, _entry: int, text: str) -> Message:
    await ctx.apply(decklists.hand_in, text)
    league = ctx.league
    entry = ctx.member.entry_in(league).id
    if league.round:
        return deck_card(league, entry, 0, [], say("It is handed in, and locked.", "a deck list"))
    lead = say("It is handed in. You can replace it until round 1.", "a deck list")
    return deck_card(league, entry, 0, own_row(league), lead)


@button("deck", Access.ANYONE)
async def deck(ctx: Context, entry: int, page: int = 0) -> Message:
    league = ctx.league
    if not decklists.may_see(league, ctx.member, _known(ctx, entry)):
        own = league.entry_of(ctx.member.account)
        if own and own.id in decklists.missing(league):
            return Message(say("You cannot see that list. Hand in your own first."), rows=[own_row(league)])
        raise Refusal(say("You cannot see that list. /rules says who can, and from when."))
    may_edit = ctx.member.moderates(league) and not league.ended
    edit = (
        [Button(say("Change it", "a deck list"), action("ask_deck_for", league.id, entry))]
        if may_edit
        else []
    )
    return deck_card(league, entry, page, edit)


@button("decks", Access.ANYONE)
async def decks(ctx: Context, page: int = 0) -> Message:
    if not all_row(ctx.league, ctx.member.moderates(ctx.league)):
        raise Refusal(say("This league's deck lists are not open to all."))
    return overview(ctx.league, page)


@button("ask_deck_for", Access.MODERATOR, opens_form=True)
async def ask_deck_for(ctx: Context, entry: int) -> Form:
    return deck_form(ctx.league, _known(ctx, entry), "deck_for")


@button("deck_for", Access.MODERATOR, opened_by="ask_deck_for")
async def deck_for(ctx: Context, entry: int, text: str) -> Message:
    await ctx.apply(decklists.enter_for, _known(ctx, entry), text)
    return await deck(ctx, entry)


def own_row(league: League) -> list[Button]:
    asked = league.settings.decklists is not DeckLists.OFF
    return [Button(say("My deck list"), action("my_deck", league.id))] if asked else []


def opponents_row(league: League, opponent: int) -> list[Button]:
    shown = league.settings.decklists in (DeckLists.OPPONENTS, DeckLists.OPEN)
    return [Button(say("My opponent's deck list"), action("deck", league.id, opponent))] if shown else []


def all_row(league: League, moderator: bool) -> list[Button]:
    shown = league.settings.decklists
    useful = shown is not DeckLists.OFF if moderator else shown is DeckLists.OPEN and league.round > 0
    return [Button(say("Deck lists"), action("decks", league.id))] if useful else []


def deck_form(league: League, entry: int, handler: str) -> Form:
    hint = (
        say("It cannot be changed afterwards", "a deck list")
        if league.round
        else say("You can replace it until round 1", "a deck list")
    )
    field = Field(
        "text",
        say("The list, or a link to it"),
        "4 Lightning Bolt",
        length=limits.DECKLIST_LENGTH,
        default=league.player(entry).decklist,
        hint=hint,
    )
    return Form(
        say("Deck list of {player}", player=league.name(entry)), action(handler, league.id, entry), [field]
    )


def deck_card(league: League, entry: int, page: int, controls: list[Button], lead: str = "") -> Message:
    pieces = (
        piece
        for line in league.player(entry).decklist.splitlines()
        for piece in wrap(line, 500, break_on_hyphens=False) or [""]
    )
    pages = [
        group[at : at + LINES]
        for group in pack(map(own_words, pieces), 1500)
        for at in range(0, len(group), LINES)
    ]
    shown = Page(pages or [[say("None has been handed in.", "a deck list")]], page, 1)
    embed = card(
        say("Deck list · {player}", player=name(league, entry)), "\n".join(shown.items[0]), footer=shown.label
    )
    return Message(
        lead, embed, [[*shown.buttons(lambda to: action("deck", league.id, entry, to)), *controls]]
    )


def overview(league: League, page: int) -> Message:
    entries = [entry for entry in league.entries.values() if entry.active or league.player(entry.id).decklist]
    missing = decklists.missing(league)
    shown = Page(entries, page, 25)
    embed = card(
        say("Deck lists · {league}", league=escape(league.home.name)),
        say("**Still missing:** {names}.", names=listed((name(league, entry) for entry in missing), most=15))
        if missing
        else say("Nobody's is missing.", "a deck list"),
        footer=shown.label,
    )
    options = [
        Button(
            say("{player} (none)", "no deck list", player=league.name(entry.id))
            if entry.id in missing
            else league.name(entry.id),
            action("deck", league.id, entry.id),
        )
        for entry in shown.items
    ]
    return Message(
        embed=embed,
        rows=[more(say("Show a list"), options), shown.buttons(lambda to: action("decks", league.id, to))],
    )
