"""The groups before round 1, where a moderator can swap players."""

from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Button, Field, Form, Message, action, card
from bot.render.paging import Page, screenfuls
from bot.render.text import clip, escape
from bot.views.people import name
from core.language import say
from core.league import search
from core.league.groups import group_name, members
from core.league.rules import groups as rules
from core.league.search import find_entry
from core.league.state import League
from core.numbers import say_n


@button("groups", Access.MODERATOR)
async def groups(ctx: Context) -> Message:
    return await groups_page(ctx, 0)


@button("groups_page", Access.MODERATOR, in_place=True)
async def groups_page(ctx: Context, page: int) -> Message:
    rules.require_groups(ctx.league)
    return groups_card(ctx.league, page)


@button("ask_swap", Access.MODERATOR, opens_form=True)
async def ask_swap(ctx: Context) -> Form:
    rules.require_open(ctx.league)
    return swap_form(ctx.league)


@button("swap", Access.MODERATOR, in_place=True, opened_by="ask_swap")
async def swap(ctx: Context, first: str, second: str) -> Message:
    one, other = (find_entry(ctx.league, typed).id for typed in (first, second))
    await ctx.apply(rules.swap, one, other)
    return groups_card(
        ctx.league,
        lead=say(
            "{player} and {other_player} are swapped.",
            player=name(ctx.league, one),
            other_player=name(ctx.league, other),
        ),
    )


@button("deal_again", Access.MODERATOR, in_place=True)
async def deal_again(ctx: Context) -> Message:
    await ctx.apply(rules.deal_again)
    return groups_card(ctx.league)


def groups_row(league: League) -> list[Button]:
    to_fix = league.settings.groups and not league.round and not league.ended
    return [Button(say("Groups"), action("groups", league.id))] if to_fix else []


def groups_card(league: League, page: int = 0, lead: str = "") -> Message:
    lines = []
    for group, entries in enumerate(members(league), 1):
        lines.append(f"**{group_name(group)}** · " + say_n("{count} player", "{count} players", len(entries)))
        lines += [
            ", ".join(name(league, entry) for entry in entries[at : at + 8])
            for at in range(0, len(entries), 8)
        ]
    shown = Page(screenfuls(lines, 20), page, 1)
    swap = Button(say("Swap two players"), action("ask_swap", league.id))
    if league.round:
        how, buttons = "", []
    elif league.groups:
        how = say("Set by hand: newcomers go to the smallest.")
        buttons = [
            swap,
            Button(say("Deal again", "the players into groups"), action("deal_again", league.id)),
        ]
    else:
        how, buttons = say("By snake seeding, so newcomers move them."), [swap]
    embed = card(
        say("Groups · {league}", league=escape(league.home.name)),
        *shown.items[0],
        footer=f"{how} {shown.label}".strip(),
    )
    return Message(lead, embed, [buttons, shown.buttons(lambda to: action("groups_page", league.id, to))])


def swap_form(league: League) -> Form:
    options = [
        (search.picked(entry), clip(f"{group_name(group)}: {league.name(entry)}", 100))
        for group, entries in enumerate(members(league), 1)
        for entry in entries
    ]
    fields = [
        Field(key, label, say("A name or a start number"), options=options if len(options) <= 25 else ())
        for key, label in (("first", say("This player")), ("second", say("Changes places with")))
    ]
    return Form(say("Swap two players"), action("swap", league.id), fields)
