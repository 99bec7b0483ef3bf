"""Handing a deck list in, and reading one."""

from bot.cogs.decklists import cards
from bot.interactions.access import Access
from bot.interactions.context import Answer, Context
from bot.interactions.router import button
from bot.render.message import Button, Form, Message, action
from core.errors import Refusal
from core.league.rules import decklists


def _known(ctx: Context, entry: int) -> int:
    if entry not in ctx.league.entries:
        raise Refusal("That player is not in this league.")
    return entry


@button("my_deck", Access.PLAYER, opens_form=True)
async def my_deck(ctx: Context, _entry: int = 0) -> Answer:
    league, entry = ctx.league, ctx.member.entry_in(ctx.league).id
    if decklists.is_locked(league, entry):
        return cards.deck(league, entry, 0, [], "It is locked. Only a moderator can change it.")
    return cards.form(league, entry, "hand_in")


@button("hand_in", Access.PLAYER, opened_by="my_deck")
async def hand_in(ctx: Context, _entry: int, text: str) -> Message:
    await ctx.apply(decklists.hand_in, text)
    league = ctx.league
    entry = ctx.member.entry_in(league).id
    if league.round:
        return cards.deck(league, entry, 0, [], "It is handed in, and locked.")
    lead = "It is handed in. You can replace it until round 1."
    return cards.deck(league, entry, 0, cards.own_row(league), lead)


@button("deck", Access.ANYONE)
async def deck(ctx: Context, entry: int, page: int = 0) -> Message:
    league = ctx.league
    if not decklists.may_see(league, ctx.member, _known(ctx, entry)):
        own = league.entry_of(ctx.member.account)
        if own and own.id in decklists.missing(league):
            return Message("You cannot see that list. Hand in your own first.", rows=[cards.own_row(league)])
        raise Refusal("You cannot see that list. /rules says who can, and from when.")
    may_edit = ctx.member.moderates(league) and not league.ended
    edit = [Button("Change it", action("ask_deck_for", league.id, entry))] if may_edit else []
    return cards.deck(league, entry, page, edit)


@button("decks", Access.ANYONE)
async def decks(ctx: Context, page: int = 0) -> Message:
    if not cards.all_row(ctx.league, ctx.member.moderates(ctx.league)):
        raise Refusal("This league's deck lists are not open to all.")
    return cards.overview(ctx.league, page)


@button("ask_deck_for", Access.MODERATOR, opens_form=True)
async def ask_deck_for(ctx: Context, entry: int) -> Form:
    return cards.form(ctx.league, _known(ctx, entry), "deck_for")


@button("deck_for", Access.MODERATOR, opened_by="ask_deck_for")
async def deck_for(ctx: Context, entry: int, text: str) -> Message:
    await ctx.apply(decklists.enter_for, _known(ctx, entry), text)
    return await deck(ctx, entry)
