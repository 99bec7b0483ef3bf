"""/pairings, and the commands and buttons that draft, seed and publish rounds."""

from contextlib import suppress
from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot import drafting
from bot.cogs.rounds import round_cards, schedule
from bot.delivery import roll_call
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import REMEDIES, Context
from bot.interactions.options import PairedRound, PlannedRound, Player, PlayerOrBye
from bot.interactions.router import button
from bot.render.message import Button, Message, Style, action
from bot.render.paging import fitted
from bot.render.text import escape, when
from bot.service import now
from bot.views.calendar import (
    ask_about_a_short_round,
    ask_to_end_the_pause,
    next_round,
    running_short,
    short_round_warning,
)
from bot.views.game import round_note
from bot.views.people import name
from core import limits
from core.errors import Refusal
from core.language import say
from core.league.model import Draft, HandPair
from core.league.rules.registration import absentees
from core.league.rules.registration.eligibility import unanswered
from core.league.rules.rounds import advancing, drafts, notes, seeding
from core.league.search import find_entry, find_entry_or_bye, require_round
from core.league.state import League
from core.numbers import say_n
from core.typed import listed


class Rounds(commands.Cog):
    @command(Access.ANYONE)
    async def pairings(self, ctx: Context, round: PairedRound | None = None) -> Message:
        """Show who plays whom and when, with the results so far"""
        return await pairings(ctx, round or ctx.league.round, 0)


class Drafts(commands.Cog):
    """These commands are part of /round."""

    @command(Access.MODERATOR)
    async def pair(self, ctx: Context) -> Message:
        """Draft the next round, for your eyes only"""
        return await pair(ctx)

    @command(Access.MODERATOR)
    async def set_(self, ctx: Context, first: Player, second: PlayerOrBye) -> Message:
        """Fix a pair by hand, with the rest paired around it; at tables, swap two players

        Args:
            first: The first player, who has White if colours are on
            second: Their opponent, or "bye"
        """
        opponent = find_entry_or_bye(ctx.league, second)
        return await pair(ctx, (find_entry(ctx.league, first).id, opponent))

    @command(Access.MODERATOR)
    async def publish(self, ctx: Context) -> Message:
        """Announce the draft and ping the players"""
        return await publish(ctx, None)

    @command(Access.MODERATOR)
    async def discard(self, ctx: Context) -> Message:
        """Throw the draft away, with any pairs set by hand"""
        return await discard(ctx, None)

    @command(Access.MODERATOR)
    async def apart(self, ctx: Context, first: Player, second: Player, allow: bool = False) -> Message:
        """Keep two players from being paired with each other

        Args:
            first: One of them
            second: The other
            allow: Let them meet again
        """
        one, other = (find_entry(ctx.league, typed).id for typed in (first, second))
        await ctx.apply(seeding.keep_apart, one, other, not allow)
        league = ctx.league
        lines = [f"- {listed(name(league, entry) for entry in pair)}" for pair in sorted(league.apart)]
        return Message(
            say("Kept apart:") + f"\n{fitted(lines, 1500)}" if lines else say("Anyone can meet anyone.")
        )

    @command(Access.MODERATOR)
    async def note(
        self,
        ctx: Context,
        text: app_commands.Range[str, 1, limits.HOW_TO_PLAY_LENGTH],
        round: PlannedRound | None = None,
    ) -> Message:
        """Give a round its map or mission, shown with the pairings and on match cards

        Args:
            text: One line, or off to take it away
            round: Which round; if left out, the one being played, or else the next
        """
        number = await ctx.apply(notes.give, text, round)
        league = ctx.league
        which = (
            league.round_words(number)
            if number <= league.planned_rounds
            else say("round {number}", number=number)
        )
        if not (shown := round_note(league, number)):
            return Message(say("There is now no note for {round}.", round=which))
        when = (
            say("It is on the pairings and the match cards now, and nobody is pinged.")
            if number <= league.round
            else say("It will be with that round's pairings, and on its match cards.")
        )
        return Message(say("For {round}: {note}", round=which, note=shown) + f"\n{when}")


class Seeding(commands.Cog):
    """These commands are part of /mod."""

    @command(Access.MODERATOR)
    async def seed(
        self, ctx: Context, player: Player, number: app_commands.Range[int, 1, limits.PLAYERS]
    ) -> Message:
        """Seed a player by hand

        Args:
            number: Their start number; 1 is the top seed
        """
        entry = find_entry(ctx.league, player).id
        await ctx.apply(seeding.seed, entry, number)
        return Message(
            say(
                "{player} is seed {number}. Seeding is now by hand: newcomers go last.",
                player=name(ctx.league, entry),
                number=number,
            )
        )


REMEDIES[drafts.OutOfDate] = REMEDIES[drafts.Overtaken] = lambda ctx, _: [
    Button(say("Pair again"), action("pair", ctx.league.id), Style.primary)
]


@button("draft", Access.MODERATOR, in_place=True)
async def draft(ctx: Context, seen: int, page: int) -> Message:
    return await _shown(ctx, drafts.current_draft(ctx.league, seen), page)


@button("publish", Access.MODERATOR, in_place=True)
async def publish(ctx: Context, seen: int | None) -> Message:
    league = ctx.league
    if league.paused_until <= now():
        return await _publish(ctx, seen)
    after = ctx.outcome_of(drafts.publish, seen)  # what would be refused is not worth a question
    return _ask_first(league, after.round_words(after.round), league.fresh_draft)


def _ask_first(league: League, words: str, made: Draft | None) -> Message:
    confirm = action(
        "publish_in_pause", league.id, league.round + 1, league.paused_until, made.id if made else 0
    )
    return ask_to_end_the_pause(league, words, confirm, now())


@button("publish_in_pause", Access.MODERATOR, in_place=True)
async def publish_in_pause(ctx: Context, round_number: int, pause_end: int, seen: int) -> Message:
    """`pause_end` is the one that the question named. `seen` is 0 if the round is still to be drafted."""
    if not seen:
        return await publish_now(ctx, round_number, pause_end)
    return await (_publish if pause_end == ctx.league.paused_until else publish)(ctx, seen)


async def _publish(ctx: Context, seen: int | None) -> Message:
    was_paused = ctx.league.paused_until > now()
    await ctx.apply(drafts.publish, seen)
    league = ctx.league
    coming = next_round(league, now()) if league.settings.auto_advance else ""
    published = say(
        "Published in <#{channel}>: {round}.",
        channel=league.home.channel,
        round=league.round_words(league.round),
    )
    lines = (f"{published} {coming}".strip(), running_short(league, now()))
    return with_the_pause_ended(ctx, "\n".join(filter(None, lines)), was_paused)


def with_the_pause_ended(ctx: Context, text: str, was_paused: bool) -> Message:
    """The answer to publishing a round, with the way back if that ended a pause."""
    if not was_paused:
        return Message(text)
    undo = Button(say("Undo"), action("ask_undo", ctx.league.id, ctx.log_number))
    return Message(f"{text}\n" + say("The pause is over. **Undo** brings it back."), rows=[[undo]])


@button("discard", Access.MODERATOR, in_place=True)
async def discard(ctx: Context, seen: int | None) -> Message:
    await ctx.apply(drafts.discard, seen)
    return Message(say("The draft is discarded.") + f" {next_round(ctx.league, now())}")


@button("pairings", Access.ANYONE, in_place=True)
async def pairings(ctx: Context, round_number: int, page: int) -> Message:
    require_round(ctx.league, round_number, fixtures_too=True)
    return schedule.pairings(ctx.league, round_number, page)


@button("publish_now", Access.MODERATOR)
async def publish_now(
    ctx: Context, round_number: int, pause_end: int = 0, however_short: bool = False
) -> Message:
    league = ctx.league
    if league.round >= round_number:
        raise Refusal(say("That round is already published."))
    if now() < league.paused_until != pause_end:
        drafts.require_pairable(ctx.outcome_of(advancing.carry_over))
        return _ask_first(league, league.round_words(league.round + 1), None)
    anyway = action("publish_now", league.id, round_number, 0, 1)
    short = ask_about_a_short_round(league, league.round_words(round_number), anyway, now())
    if short and not (however_short or pause_end):  # the question about the pause named the deadline
        return short
    await ctx.apply(advancing.carry_over)
    ctx.league = await drafting.draft(ctx.service, ctx.bot.worker, ctx.league, ctx.member)
    return await _publish(ctx, drafts.current_draft(ctx.league).id)


async def _call_the_roll(ctx: Context) -> None:
    ctx.league = await roll_call.take_quickly(ctx.guild, ctx.service, ctx.league, ctx.member)


async def pair(ctx: Context, by_hand: HandPair | None = None) -> Message:
    ctx.league = await drafting.draft(ctx.service, ctx.bot.worker, ctx.league, ctx.member, by_hand)
    made = drafts.current_draft(ctx.league)
    await _call_the_roll(ctx)
    return await _shown(ctx, made, 0)


async def _shown(ctx: Context, made: Draft, page: int) -> Message:
    shown = await ctx.bot.turns.run(round_cards.draft_card, ctx.league, made, page)
    goes_out = (
        say("It goes out {in_time}, unless you discard it.", in_time=when(made.publish_at, "R"))
        if made.publish_at
        else ""
    )
    lines = (goes_out, short_round_warning(ctx.league, now()), _still_invited(ctx.league), shown.content)
    return replace(shown, content="\n".join(filter(None, lines)))


def _still_invited(league: League) -> str:
    if not (people := unanswered(league)):
        return ""
    return "⚠️ " + say_n(
        "{names} has yet to answer the invitation, and is not in this draft.",
        "{names} have yet to answer the invitation, and are not in this draft.",
        len(people),
        names=listed((escape(league.people[person].label) for person in people), most=3),
    )


@button("pair", Access.MODERATOR)
async def pair_or_review(ctx: Context) -> Message:
    if made := ctx.league.fresh_draft:
        return await draft(ctx, made.id, 0)
    return await pair(ctx)


@button("drop_gone", Access.MODERATOR, in_place=True)
async def drop_gone(ctx: Context) -> Message:
    named = absentees.gone(ctx.league)
    await _call_the_roll(ctx)  # they may have come back
    dropped = await ctx.apply(absentees.drop, named)
    names = listed((name(ctx.league, entry) for entry in dropped), most=6)
    text = say("Dropped: {names}. `/mod undo` takes that back.", names=names)
    if ctx.league.draft and not ctx.league.draft.publish_at:  # the bot redrafts its own
        with suppress(Refusal):  # too few may be left
            shown = await pair(ctx)
            return replace(shown, content=f"{text}\n{shown.content}".strip())
    return Message(text)
