"""/availability, and the times that a match card proposes from it."""

from dataclasses import replace
from typing import NamedTuple

from discord import app_commands
from discord.ext import commands

from bot.interactions.access import Access
from bot.interactions.commands import Scope, command
from bot.interactions.context import Answer, Context
from bot.interactions.options import Zone
from bot.interactions.own_choices import keep_choice, zone_of
from bot.interactions.proposals import keeping
from bot.interactions.router import button
from bot.render.message import Button, Field, Form, Message, Style, action
from bot.render.text import escape, when
from bot.service import now
from bot.views.buttons import match_button
from bot.views.calendar import zone_name
from bot.views.game import Task, move_in
from bot.views.people import name
from core.errors import Refusal
from core.language import say
from core.league.model import Game
from core.league.rules import proposing
from core.league.rules.proposing import Habits
from core.league.state import League
from core.times import parse_zone, spell_short
from core.times.usual import LONGEST, parse_usual, spell_usual
from core.typed import folded
from storage import accounts, leagues
from storage.database import Transaction


class UsualTimes(commands.Cog):
    @command(Access.ANYONE, Scope.NONE, opens_form=True)
    async def availability(
        self,
        ctx: Context,
        times: app_commands.Range[str, 1, LONGEST] | None = None,
        timezone: Zone | None = None,
    ) -> Answer:
        """Say once when you are usually free, and get times that suit you both

        Args:
            times: Like "weekdays 19-23, sun 10-18", in your own time; off forgets them
            timezone: Yours, to set or change it; it is remembered
        """
        known = timezone or await accounts.zone(ctx.service.reader, ctx.member.account)
        if not times or not (known or _is_off(times)):
            return await _form(ctx, times, timezone)
        async with keeping(ctx, action("ask_usual", 0), {"times": times, "timezone": timezone}):
            return await keep(ctx, times, timezone or "")


def usual_button(league: League) -> Button:
    return Button(say("When I am usually free"), action("ask_usual", league.id))


def _is_off(times: str) -> bool:
    return folded(times) in ("", "off", "none", "never", "clear")


@button("ask_usual", Access.ANYONE, opens_form=True)
async def ask_usual(ctx: Context) -> Form:
    return await _form(ctx, None, None)


async def _form(ctx: Context, typed: str | None, zone: str | None) -> Form:
    reader, account = ctx.service.reader, ctx.member.account
    usual, given_in = await accounts.usual_times(reader, account)
    fields = [
        Field(
            "times",
            say("When are you usually free?"),
            say("weekdays 19-23, sun 10-18", "an example that must be readable as typed"),
            required=False,
            length=LONGEST,
            default=typed or spell_usual(usual),
            hint=say("For all your leagues. Opponents see only where it meets theirs. Empty forgets it"),
        ),
        Field(
            "timezone",
            say("Your time zone, which your opponent sees"),
            say("Berlin, New York or UTC+2"),
            default=zone or given_in or await accounts.zone(reader, account) or "",
        ),
    ]
    return Form(say("Your usual times"), action("usual", ctx.league_id), fields)


@button("usual", Access.ANYONE, opened_by="ask_usual")
async def keep(ctx: Context, times: str = "", timezone: str = "") -> Message:
    account, usual = ctx.member.account, () if _is_off(times) else parse_usual(times)
    zone = parse_zone(timezone) if timezone else await accounts.zone(ctx.service.reader, account)

    def write(transaction: Transaction) -> None:
        accounts.set_usual_times(transaction, account, usual, zone or "")
        if zone:
            accounts.set_zone(transaction, account, zone)

    if usual and not zone:
        raise Refusal(say("Give your time zone too, like Berlin or New York."))
    await keep_choice(ctx, write)
    if not (usual and zone):
        return Message(say("Your usual times are forgotten."))
    text = say(
        "You are usually free **{times}**, {zone} time. "
        "Where your opponent has given theirs, your match card proposes times that suit you both.",
        times=spell_usual(usual),
        zone=escape(zone_name(zone)),
    )
    back = [match_button(ctx.league)] if ctx.league_id else []
    return Message(
        text, rows=[[*back, Button(say("Change", "a button"), action("ask_usual", ctx.league_id))]]
    )


class Proposal(NamedTuple):
    """What a match card says and offers."""

    line: str = ""
    buttons: tuple[Button, ...] = ()


async def proposal_for(ctx: Context, game: Game, entry: int) -> Proposal:
    league, opponent = ctx.league, game.opponent_of(entry)
    if move_in(league, game, now()).task is not Task.AGREE_TIME or entry in league.teams:
        return Proposal()
    if not (theirs := await _habits(ctx, opponent)):
        return Proposal()
    if not (own := await _habits(ctx, entry)):
        return Proposal(
            say(
                "{opponent} has said when they are usually free. "
                "Say it too, under **{menu}**, and I propose times.",
                menu=say("More"),
                opponent=name(league, opponent),
            )
        )
    times, nearest = proposing.propose(league, game, own, theirs, now())
    zone = await zone_of(ctx, entry) or own.zone
    buttons = tuple(
        Button(spell_short(time, zone), action("offer_at", league.id, game.id, time), Style.success)
        for time in times or filter(None, [nearest])
    )
    if times:
        return Proposal(say("You are both usually free at these times. Tap one to offer it."), buttons)
    none = say(
        "Before the deadline, there is no hour in which you are both usually free and have no other game."
    )
    if not nearest:
        return Proposal(none)
    plain = tuple(replace(own, style=Style.secondary) for own in buttons)
    best = say(
        "The nearest that suits {opponent} is {time}.",
        opponent=name(league, opponent),
        time=when(nearest, "f"),
    )
    return Proposal(f"{none} {best}", plain)


async def _habits(ctx: Context, entry: int) -> Habits | None:
    reader, account = ctx.service.reader, ctx.league.player(entry).account or 0
    usual, zone = await accounts.usual_times(reader, account)
    if not (usual and await zone_of(ctx, entry)):  # which this server may not know
        return None
    running = [await ctx.service.league(league) for league in await leagues.running_for(reader, account)]
    return Habits(usual, zone, proposing.busy_in(running, account))
