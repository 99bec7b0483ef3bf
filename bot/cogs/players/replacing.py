"""/mod replace, and the moderators' card for somebody who has reached the limit of no-shows."""

import discord
from discord.ext import commands

from bot.cogs.players import registration_cards
from bot.interactions.access import Access
from bot.interactions.asking_sites import look_before_leaving
from bot.interactions.commands import command
from bot.interactions.context import Context, person_of
from bot.interactions.options import Player
from bot.interactions.router import button
from bot.render.message import Button, Field, Form, Input, Message, Style, action
from bot.render.notices import shows
from bot.render.paging import in_tens, pinging
from bot.render.text import escape
from bot.views.buttons import match_button, panel_button, undo_button
from bot.views.people import accounts, mention, name, to_moderators
from core.errors import Refusal
from core.language import say
from core.league import notices
from core.league.rules.no_shows import strikes
from core.league.rules.registration import leaving, replacing
from core.league.search import find_entry
from core.league.state import League
from core.numbers import say_n


class Replacing(commands.Cog):
    """These commands are part of /mod."""

    @command(Access.MODERATOR)
    async def replace(self, ctx: Context, player: Player, member: discord.Member) -> Message:
        """Give a player's seat, with its results and fixtures, to somebody else

        Args:
            player: Whose seat; they may have left already
            member: Who takes it over
        """
        return await _replace(ctx, find_entry(ctx.league, player).id, member)


async def _replace(ctx: Context, seat: int, member: discord.Member) -> Message:
    await look_before_leaving(ctx, seat)
    before = ctx.league
    former = await ctx.apply(replacing.replace_player, seat, person_of(member))
    league = ctx.league
    reopened = sum(game.id not in before.undecided for game in league.open_games_of(seat))
    lines = [
        say(
            "{player} has the seat of {former_player}, and the opponents are told.",
            player=name(league, seat),
            former_player=name(league, former),
        ),
        say_n(
            "Open again, after being forfeited by leaving: {count} game.",
            "Open again, after being forfeited by leaving: {count} games.",
            reopened,
        )
        if reopened
        else "",
    ]
    return Message(
        "\n".join(filter(None, lines)), rows=[[panel_button(league), undo_button(league, ctx.log_number)]]
    )


@shows(notices.SeatTaken)
def seat_taken(league: League, notice: notices.SeatTaken, _now: int) -> list[Message]:
    seat, former = notice.entries
    opponents = list(dict.fromkeys(game.opponent_of(seat) for game in league.open_games_of(seat)))
    lines = [
        say(
            "{player} takes over the seat of {former_player}, with its results.",
            player=mention(league, seat),
            former_player=name(league, former),
        )
    ]
    if opponents:
        lines += [
            say("Opponents who now play {player}:", player=name(league, seat)),
            *in_tens(mention(league, entry) for entry in opponents),
        ]
    return pinging(lines, accounts(league, [seat, *opponents]), [match_button(league)])


@shows(notices.StrikeLimit)
def limit_card(league: League, notice: notices.StrikeLimit, _now: int) -> Message:
    entry, title = notice.entry, escape(league.home.name)
    if not strikes.is_at_the_limit(league, entry):
        return Message(
            say("**{league}**: a player's no-shows have been dealt with.", league=title), outdated=True
        )
    count, person = strikes.strikes(league, entry)[entry], league.entries[entry].person
    reached = say_n(
        "**{league}**: {player} has **{count} no-show**, which is the limit.",
        "**{league}**: {player} has **{count} no-shows**, which is the limit.",
        count,
        league=title,
        player=name(league, entry),
    )
    text = f"{reached} " + say("Dropping forfeits their remaining games. Forgiving starts the count again.")
    buttons = [
        Button(
            say("Drop", "a button: remove a player from the league"),
            action("drop_at_limit", league.id, entry, person),
            Style.danger,
        ),
        Button(
            say("Replace", "a button: give a seat to somebody else"),
            action("ask_replace", league.id, entry, person),
        ),
        Button(say("Forgive"), action("forgive", league.id, entry)),
    ]
    return to_moderators(league, text, Message(rows=[buttons[::2] if entry in league.teams else buttons]))


def _require_at_the_limit(league: League, entry: int, person: int) -> None:
    if league.entries[entry].person != person or not strikes.is_at_the_limit(league, entry):
        raise Refusal(say("That has been dealt with. /player shows their strikes."))


@button("drop_at_limit", Access.MODERATOR)
async def drop_at_limit(ctx: Context, entry: int, person: int) -> Message:
    _require_at_the_limit(ctx.league, entry, person)
    await look_before_leaving(ctx, entry)
    await ctx.apply(leaving.drop_player, entry)
    return registration_cards.dropped(ctx.league, entry, disqualified=False)


@button("ask_replace", Access.MODERATOR, opens_form=True)
async def ask_replace(ctx: Context, entry: int, person: int) -> Form:
    _require_at_the_limit(ctx.league, entry, person)
    field = Field("member", say("Who takes the seat?"), input=Input.MEMBER)
    return Form(say("Replace a player"), action("replace", ctx.league.id, entry, person), [field])


@button("replace", Access.MODERATOR, opened_by="ask_replace")
async def replace(ctx: Context, entry: int, person: int, member: str) -> Message:
    _require_at_the_limit(ctx.league, entry, person)
    return await _replace(ctx, entry, await ctx.picked_member(member))


@button("forgive", Access.MODERATOR)
async def forgive(ctx: Context, entry: int) -> Message:
    await ctx.apply(strikes.forgive, entry)
    league = ctx.league
    text = say("{player} plays on without strikes. The forfeits stand.", player=name(league, entry))
    return Message(text, rows=[[panel_button(league), undo_button(league, ctx.log_number)]])
