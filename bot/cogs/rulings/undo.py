"""/mod undo and /mod log, and taking back a slip."""

from collections.abc import Sequence
from dataclasses import replace

from discord import AppCommandOptionType, app_commands
from discord.ext import commands
from msgspec import Struct

from bot.cogs.games.result_cards import what_follows
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import Choices, Reason, Suggesting, containing, league_of
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import Button, Message, action, card, more, question
from bot.render.notices import shows
from bot.render.paging import Page, fitted
from bot.render.text import clip, escape, linked, prose, told, when
from bot.views.buttons import match_button
from bot.views.calendar import next_dates
from bot.views.game import Task, game_state, headline, move_in, reason
from bot.views.people import name, to_both
from bot.views.pods import pod_state
from bot.views.ranks import rank_changes
from bot.views.settings import setting_line
from core.errors import Refusal
from core.language import Saying, say
from core.league import events, notices
from core.league.events import LogEntry
from core.league.model import Status
from core.league.rules import steps
from core.league.rules import undo as undoing
from core.league.rules.steps import entries_in_force
from core.league.rules.undo import Undo
from core.league.settings.catalogue import SETTINGS, differences
from core.league.settings.rhythm import DAYS
from core.league.state import League
from core.league.text.log import as_it_was_held, describe, evidence_in, is_told, undone_in
from core.numbers import say_n
from storage import leagues
from storage.leagues import read_log

_STATUSES = {
    Status.ACTIVE: Saying("{player} is active."),
    Status.PENDING: Saying("{player} is pending.", "their sign-up awaits approval"),
    Status.DECLINED: Saying("{player} is declined.", "their sign-up was turned down"),
    Status.WAITING: Saying("{player} is waiting.", "for a seat"),
    Status.BENCHED: Saying("{player} is benched.", "left out until they say that they are back"),
    Status.DROPPED: Saying("{player} is dropped.", "out of the league"),
    Status.DISQUALIFIED: Saying("{player} is disqualified."),
}


class _LogEntries(Suggesting):
    kind = AppCommandOptionType.integer

    async def suggest(self, ctx: Context, typed: str) -> Choices:
        await league_of(ctx)
        ctx.require_moderator()
        log = await leagues.read_log(ctx.service.reader, ctx.league.id, latest=200)
        league = await ctx.service.league(ctx.league.id)
        told = filter(is_told, reversed(entries_in_force(log)))
        return containing(
            typed, ((f"{entry.number}: {describe(league, entry)}", entry.number) for entry in told)
        )


LogEntryNumber = app_commands.Transform[int, _LogEntries]


class Asked(Struct, frozen=True, array_like=True):
    number: int
    reason: str | None
    kind: str = "undo"  # so that an erasure can tell it from a player's number and a reason


class Undoing(commands.Cog):
    """These commands are part of /mod."""

    @command(Access.MODERATOR)
    async def undo(
        self, ctx: Context, entry: LogEntryNumber | None = None, reason: Reason | None = None
    ) -> Message:
        """Take back a ruling, a drop or a round just published

        Args:
            entry: Its number in /mod log; the latest such step if left out
        """
        if entry is None:
            return await ask_about_the_latest_ruling(ctx, reason)
        return await ask_to_undo(ctx, entry, reason)

    @command(Access.MODERATOR)
    async def log(self, ctx: Context) -> Message:
        """Show who did what, and why"""
        return await log(ctx, 0)


async def _read_log(ctx: Context) -> list[LogEntry]:
    log = await read_log(ctx.service.reader, ctx.league.id)
    await ctx.enter(ctx.league.id)  # at least as new as the log
    return log


async def _plan(ctx: Context, number: int | None) -> Undo:
    log = await _read_log(ctx)
    return await ctx.bot.turns.run(undoing.plan, ctx.league, log, number)


@button("ask_undo", Access.MODERATOR)
async def ask_to_undo(ctx: Context, number: int | None = None, reason: str | None = None) -> Message:
    """Without a number, it asks about the last step of any kind."""
    if number is not None:
        return await _ask(ctx, number, reason)
    log = await _read_log(ctx)
    number = steps.last_step(ctx.league, log)
    return await _ask_past(ctx, number, reason, steps.passed_over(ctx.league, log, number), None)


async def ask_about_the_latest_ruling(ctx: Context, reason: str | None) -> Message:
    """A drop or a round counts as a ruling here. Any later step that has an undo is offered too."""
    log = await _read_log(ctx)
    skipped, last = steps.passed_over(ctx.league, log, None), steps.last_step(ctx.league, log)
    return await _ask_past(
        ctx, None, reason, skipped, last if any(entry.number == last for entry in skipped) else None
    )


async def _ask_past(
    ctx: Context, number: int | None, reason: str | None, skipped: Sequence[LogEntry], offered: int | None
) -> Message:
    try:
        asked = await _ask(ctx, number, reason)
    except Refusal as refusal:
        if not skipped:
            raise
        asked = Message(clip(prose(str(refusal)), 1200))
    return skipping(ctx.league, asked, skipped, offered)


async def _ask(ctx: Context, number: int | None, reason: str | None) -> Message:
    planned = await _plan(ctx, number)
    after = ctx.outcome_of(undoing.undo, planned, reason)
    proposal = await propose(ctx, Asked(planned.entry.number, reason))
    return await ctx.bot.turns.run(undo_card, ctx.league, after, planned, proposal)


@button("undo", Access.MODERATOR, in_place=True)
async def undo(ctx: Context, proposal: int) -> Message:
    asked = await proposed(ctx, proposal, Asked)
    planned = await _plan(ctx, asked.number)
    await ctx.apply(undoing.undo, planned, asked.reason)
    return Message(say("Undone: {step}.", step=clip(told(describe(ctx.league, planned.entry)), 900)))


@button("log", Access.MODERATOR, in_place=True)
async def log(ctx: Context, page: int) -> Message:
    entries = await _read_log(ctx)
    return log_card(ctx.league, entries, page)


@button("take_back", Access.ANYONE, in_place=True)
async def take_back(ctx: Context, number: int) -> Message:
    try:
        planned = await _plan(ctx, number)
    except Refusal:
        raise Refusal(
            say(
                "That is already undone, or the league has built on it since. "
                "A moderator can look at it in /mod log."
            )
        ) from None
    await ctx.apply(undoing.take_back, planned)
    return Message(say("Undone. Everything is as it was before."))


def undo_card(before: League, after: League, planned: Undo, proposal: int) -> Message:
    gone = {event.game for event in planned.compensation if isinstance(event, events.Voided)}
    of_a_seat = any(isinstance(event, events.Replaced) for event in planned.compensation)
    moot = [
        event
        for event in planned.compensation
        if (isinstance(event, events.GameRestored) and event.game in gone)
        or (isinstance(event, events.StatusChanged) and of_a_seat)
    ]
    effects = dict.fromkeys(_effect(after, event) for event in planned.compensation if event not in moot)
    embed = card(
        say("Undo this?"),
        clip(told(describe(before, planned.entry)), 900),
        "\n" + say("**Afterwards**"),
        fitted(list(filter(None, effects)) or [say("It is as it was before.")], 500),
        *(next_dates(after, after.logged_at) if _changes_days(before, after) else ()),
        rank_changes(before, after) if after.round else "",
        footer=say("Nothing has changed yet."),
    )
    return question(embed, say("Confirm undo"), action("undo", before.id, proposal))


def skipping(league: League, asked: Message, skipped: Sequence[LogEntry], offered: int | None) -> Message:
    """An undo's question or refusal, with the later steps that it leaves. `offered` can go instead."""
    if not skipped:
        return asked
    lines = [f"- {entry.number}: {clip(told(describe(league, entry)), 120)}" for entry in skipped[:3]]
    lines += (
        ["- " + say("and {count} more, in `/mod log`", count=len(skipped) - 3)] if len(skipped) > 3 else []
    )
    heading = (
        say_n("**This skips {count} later step:**", "**This skips {count} later steps:**", len(skipped))
        if asked.embed
        else say("**Later steps:**")
    )
    if offered is None:
        lines.append(say("Names, ratings, roles, channels and drafts have no undo. Set them again."))
    instead = (
        [Button(say("Undo step {number} instead", number=offered), action("ask_undo", league.id, offered))]
        if offered
        else []
    )
    return replace(
        asked, content="\n".join([asked.content, heading, *lines]).strip(), rows=[*asked.rows, instead]
    )


def _changes_days(before: League, after: League) -> bool:
    return any(setting.name in {*DAYS, "timezone"} for setting in differences(before, after))


def _effect(after: League, event: events.Event) -> str:
    match event:
        case events.GameRestored() if event.game in after.games:
            game = after.games[event.game]
            deadline = None if game.decision or game.void else after.deadline_of(game)
            until = " " + say("Its deadline is {time}.", time=when(deadline)) if deadline else ""
            if game.reports and game.manual and not (game.decision or game.dispute):
                until = f" {what_follows(after, game, after.logged_at)}{until}"
            return f"{escape(after.title(game))}: {game_state(after, game)}{until}"
        case events.PodChanged(pod=pod) if pod.id in after.pods:
            state = say("It no longer counts.") if pod.void else " ".join(filter(None, pod_state(after, pod)))
            return f"{escape(after.title(pod))}: {state}"
        case events.StatusChanged():
            return _STATUSES[event.status](player=name(after, event.entry))
        case events.Replaced():
            return say("{player} has the seat again.", player=name(after, event.entry))
        case events.RoundExtended() if event.round in after.rounds:
            deadline = after.rounds[event.round].deadline
            return (
                say(
                    "The deadline of {round} is {time}.",
                    round=after.round_words(event.round),
                    time=when(deadline),
                )
                if deadline
                else ""
            )
        case events.Paused() if after.paused_until > after.logged_at:
            return say("The league is paused until {time}.", time=when(after.paused_until))
        case events.Paused():
            return say("The league is not paused, and players keep the time that they had.")
        case events.Voided():
            return say("{game} no longer counts.", game=escape(after.title(after.games[event.game])))
        case events.Configured():
            return "\n".join(setting_line(after, SETTINGS[setting]) for setting in event.changed)
        case events.Unimported():
            return say("Its rounds are removed, and the league is before round 1 again.")
        case events.RoundWithdrawn():
            return say("The round is withdrawn, and can be paired again.")
    return ""


def _told(league: League, entry: LogEntry) -> str:
    """Six of them fit a page."""
    links = linked(" ".join(map(league.note, evidence_in(entry))))
    if len(links) > 320:
        links = say("(its evidence is in /player)")
    return f"{clip(told(describe(league, entry)), 450 - len(links))} {links}".strip()


def log_card(league: League, entries: Sequence[LogEntry], page: int) -> Message:
    undone = undone_in(entries)
    shown = Page([entry for entry in reversed(entries) if is_told(entry)], page, 6)
    lines = [
        f"**{entry.number}** · {when(entry.at, 'f')}"
        + (" · " + say("undone", "a step in the log") if entry.number in undone else "")
        + f"\n{_told(as_it_was_held(league, entries, entry), entry)}"
        for entry in shown.items
    ]
    footer = say("Newest first.") + f" {shown.label}"
    undos = [
        Button(
            f"{entry.number}: {describe(as_it_was_held(league, entries, entry), entry)}",
            action("ask_undo", league.id, entry.number),
        )
        for entry in shown.items
        if entry.number not in undone and not isinstance(entry.events[0], events.Undone | events.Mark)
    ]
    embed = card(say("Log · {league}", league=escape(league.home.name)), *lines, footer=footer)
    return Message(
        embed=embed,
        rows=[shown.buttons(lambda to: action("log", league.id, to)), more(say("Undo a step"), undos)],
    )


@shows(notices.TakenBack)
def taken_back(league: League, notice: notices.TakenBack, now: int) -> Message:
    game = league.games[notice.game]
    news = (
        say("A moderator has undone a step in their own game.")
        if notice.own_game
        else say("A moderator has undone a step in your game.")
    )
    if notice.by:
        news = say("That was a slip, and {player} has taken it back.", player=name(league, notice.by))
    move, why = move_in(league, game, now), clip(reason(league, notice.note), 600)
    if game.void or not move.owners:
        return to_both(league, game, news, game_state(league, game), why)
    is_reported = move.task is Task.ANSWER_REPORT
    onward = what_follows(league, game, now) if is_reported else f"**{headline(league, move, None)}**"
    shown = to_both(league, game, news, game_state(league, game), onward, why)
    return replace(shown, rows=[[match_button(league, game.id)]])
