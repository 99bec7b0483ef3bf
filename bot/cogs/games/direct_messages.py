"""/notify, and a player's own copies of the messages that ping them."""

import re
from dataclasses import replace

import discord
from discord.ext import commands

from bot.delivery import direct
from bot.interactions.access import Access
from bot.interactions.commands import Scope, command
from bot.interactions.context import Context
from bot.interactions.own_choices import keep_choice, require_a_league
from bot.interactions.router import button
from bot.render import payloads
from bot.render.message import Button, Message, action
from bot.render.notices import render, shows
from bot.render.text import escape, when
from bot.views.buttons import match_button
from bot.views.game import round_note
from bot.views.people import name
from bot.views.pods import pod_button
from core.errors import Refusal
from core.language import say
from core.league import notices
from core.league.model import Pod
from core.league.notices import Copy, Direct, Notice
from core.league.state import League
from core.league.text.pods import pod_name
from storage import accounts


class DirectMessages(commands.Cog):
    @command(Access.ANYONE, Scope.NONE)
    async def notify(self, ctx: Context) -> Message:
        """Get your pairings, offers, reports and last calls by direct message too"""
        return await turn_on(ctx)


def _stop_button() -> Button:
    return Button(say("Stop these messages"), action("notify_off", 0))


def _gone() -> Message:
    return Message(say("This no longer applies."), outdated=True)


def notify_button(league: League) -> Button:
    return Button(say("Tell me by direct message too"), action("notify", league.id))


@button("notify", Access.ANYONE)
async def turn_on(ctx: Context) -> Message:
    """A first message shows at once whether any can arrive."""
    account = ctx.member.account
    await require_a_league(ctx)
    if not await accounts.wants_direct_messages(ctx.service.reader, account):
        hello = Message(
            say(
                "From now on I also tell you here of your pairings, offers of a time, reports to confirm, "
                "claims and last calls."
            ),
            rows=[[_stop_button()]],
        )
        try:
            await (await ctx.bot.create_dm(discord.Object(account))).send(**payloads.for_sending(hello))
        except discord.Forbidden:
            raise Refusal(
                say(
                    "Your direct messages are closed to me. "
                    "Allow them in this server's Privacy Settings, and try again."
                )
            ) from None
    await keep_choice(ctx, lambda transaction: accounts.set_direct_messages(transaction, account, True))
    return Message(
        say(
            "You get your pairings, offers of a time, reports to confirm, "
            "claims and last calls by direct message too, in all your leagues."
        ),
        rows=[[_stop_button()]],
    )


@button("notify_off", Access.ANYONE)
async def turn_off(ctx: Context) -> Message:
    await direct.stop(ctx.service, ctx.member.account)
    return Message(
        say("No more direct messages. You are still pinged in the server, and /notify starts them again.")
    )


@shows(Direct)
def copy(league: League, notice: Direct, now: int) -> Message:
    side = league.side_of(league.people[notice.person].account or 0)
    is_known = (
        notice.copy in (Copy.CHALLENGE, Copy.BYE) or notice.game in league.games or notice.game in league.pods
    )
    if side is None or not is_known:
        shown = _gone()
    elif notice.copy is Copy.BYE:
        shown = _bye(league, notice.subject, side.id)
    elif notice.copy is Copy.PAIRING and notice.game in league.pods:
        shown = _seat(league, league.pods[notice.game])
    elif notice.copy is Copy.PAIRING:
        shown = _pairing(league, notice.game, side.id)
    else:
        shown = render(league, _original(league, notice, side.id), now)[0]
    shown = _gone() if shown.spent else shown
    # Outside the server a mention may show as a raw ID.
    text = re.sub(r"<@(\d+)>", lambda found: _named(league, int(found[1])), shown.content)
    return replace(
        shown,
        content=f"**{escape(league.home.name)}**\n{text}",
        rows=[*shown.rows, [_stop_button()]],
        pings=(),
    )


def _named(league: League, account: int) -> str:
    return escape(league.people[league.accounts[account]].label)


def _original(league: League, notice: Direct, side: int) -> Notice:
    if notice.copy is Copy.CHALLENGE:
        return notices.ChallengeCard(notice.game, (notice.subject, side))
    if notice.game in league.pods:
        return notices.PodReportCard(notice.game, notice.subject)
    if notice.copy is Copy.LAST_CALL:
        own = tuple(game.id for game in league.open_games_of(side) if game.warned_in == notice.subject)
        return notices.LastCall(league.games[notice.game].round, own, notice.subject)
    card = {Copy.REPORT: notices.ReportCard, Copy.OFFER: notices.OfferCard, Copy.CLAIM: notices.ClaimCard}
    return card[notice.copy](notice.game, notice.subject)


def _pairing(league: League, game_id: int, side: int) -> Message:
    game = league.games[game_id]
    if game.void or side not in game.sides or game.round > league.round:
        return _gone()
    pairing = say(
        "{round}: you play **{opponent}**.",
        round=league.game_title(game),
        opponent=name(league, game.opponent_of(side)),
    )
    colour = say("You have White.") if side == game.first else say("You have Black.")
    deadline, agreed = league.deadline_of(game), game.time_to_keep
    lines = [
        f"{pairing} {colour}" if league.settings.colours else pairing,
        round_note(league, game.round),
        say("Time: {time}.", time=when(agreed.time)) if agreed else "",
        say("Deadline: {time}.", time=when(deadline)) if deadline else "",
    ]
    rows = [[match_button(league, game.id)]]
    return Message("\n".join(filter(None, lines)), rows=rows, outdated=bool(game.decision))


def _bye(league: League, log: int, side: int) -> Message:
    for own in league.rounds.values():
        if own.log == log and side in league.stage_of(own.number).without_a_game(own.number):
            text = say("{round}: you have no game.", round=league.round_title(own.number))
            if side in own.byes_to_claim:
                text += " " + say("Claim your bye from **{button}**.", button=say("My match"))
            return Message(text, rows=[[match_button(league)]])
    return _gone()


def _seat(league: League, pod: Pod) -> Message:
    if pod.void:
        return _gone()
    text = f"{pod_name(league, pod)}: **{escape(league.title(pod))}**.\n{round_note(league, pod.round)}"
    return Message(text.strip(), rows=[[pod_button(league, pod)]], outdated=not pod.is_open)
