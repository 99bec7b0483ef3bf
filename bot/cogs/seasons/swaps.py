"""Telling a moderator that their change to last season upsets the next one's divisions, and the swap."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from msgspec import Struct

from bot.interactions.access import Access
from bot.interactions.context import AFTERWORDS, Answer, Context, Step
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button, handle_id
from bot.render.message import Button, Message, Style, action, more
from bot.render.paging import at_most
from bot.render.text import clip, escape, prose
from bot.views.people import name
from core.errors import Refusal
from core.language import say
from core.league.change import Change
from core.league.rules.seasons import series, swaps
from core.league.rules.seasons.series import Season
from core.league.rules.seasons.swaps import Shift, Upset
from core.league.state import League
from core.typed import listed
from storage import leagues


class Asked(Struct, frozen=True):
    shifts: list[Shift]
    confirm: str = ""  # the custom ID that makes the change, if that is still to do


async def _seasons(ctx: Context, league: League) -> tuple[list[League], list[League]]:
    """Returns that league's season, and the divisions that were opened from it."""
    seasons = await leagues.seasons(ctx.service.reader, league.home)
    later = next((season for season in seasons if season[0].home.season > league.home.season), [])
    new = [await ctx.service.league(listing.id) for listing in later]
    return await ctx.service.season(league), [division for division in new if division.invitations]


async def _afterword(ctx: Context, step: Step, message: Message) -> Message:
    if not (step.before.ended and step.after.home.series) or step.before.revision == step.after.revision:
        return message
    old, new = await _seasons(ctx, step.after)
    if not 1 < len(old) <= len(new):
        return message
    before, after = (
        [own if league.id == own.id else league for league in old] for own in (step.before, step.after)
    )
    with suppress(Refusal):  # a season that is no longer over says nothing of who goes up
        upset = await ctx.bot.turns.run(swaps.upset, before, after, new)
        allowed = all(map(ctx.member.moderates, new))
        if lines := list(_lines(after, new, upset, step.taken, allowed)):
            message = _with_lines(message, lines)
        if upset.to_move and allowed and not upset.begun:
            return await _with_the_swap(ctx, step, message, upset.to_move)
    return message


AFTERWORDS.append(_afterword)


def _belonging(old: Season, new: Season, shifts: Sequence[Shift]) -> str:
    lines = (
        f"- {name(old[shift.seat.division], shift.seat.entry)} → {escape(new[shift.target].home.name)}"
        for shift in shifts
    )
    return at_most(lines, 6)


def _lines(old: Season, new: Season, upset: Upset, taken: bool, allowed: bool) -> Iterator[str]:
    if upset.misplaced:
        if taken:
            yield "⚠️ " + say("**That changes who should have gone up or down:**")
        else:
            yield "⚠️ " + say("**That would change who should have gone up or down:**")
        yield _belonging(old, new, upset.misplaced)
        if upset.begun:
            yield say(
                "{league} has begun, so it is too late to swap them.", league=escape(upset.begun.home.name)
            )
        elif not upset.to_move:
            yield say(
                "There is nothing to swap: whoever should be higher up is there already, or is not playing."
            )
        elif not allowed:
            yield say("Ask a moderator of every division to move them, with `/mod drop` and `/mod add`.")
        elif staying := [shift.seat for shift in upset.misplaced if shift not in upset.to_move]:
            yield say(
                "A swap would not move {names}.",
                names=listed((name(old[at], entry) for at, entry in staying)),
            )
    if upset.level:
        level = listed((name(old[at], entry) for at, entry in upset.level), most=6)
        if taken:
            tied = say("{names} are now level for a place in a division.", names=level)
        else:
            tied = say("{names} would be level for a place in a division.", names=level)
        yield f"⚠️ {tied} " + say("Whoever has it keeps it, or else lots decide.", "a place in a division")


def _with_lines(message: Message, lines: Sequence[str]) -> Message:
    if message.embed is None:
        return replace(message, content="\n".join([message.content, "", *lines]))
    embed = message.embed.copy()
    embed.description = clip("\n".join([embed.description or "", "", *lines]), 4096)
    return replace(message, embed=embed)


async def _with_the_swap(ctx: Context, step: Step, message: Message, shifts: list[Shift]) -> Message:
    """A preview's first button is the one that confirms it."""
    confirm = "" if step.taken else next(control.action for row in message.rows for control in row)
    swap = Button(
        say("Swap their divisions") if step.taken else say("Confirm, and swap their divisions"),
        action("swap_divisions", ctx.league.id, await propose(ctx, Asked(shifts, confirm))),
        Style.primary,
    )
    # Where the answer replaces a card, a menu keeps the swap out of reach of a double tap.
    row = more(say("Swap their divisions?"), [swap]) if step.taken and ctx.in_place else [swap]
    return replace(message, rows=[*message.rows, row])


@button("swap_divisions", Access.MODERATOR, in_place=True)
async def swap_divisions(ctx: Context, proposal: int) -> Answer:
    asked = await proposed(ctx, proposal, Asked)
    if not asked.confirm:
        return Message(await _swap(ctx, asked.shifts))
    confirmed = await handle_id(ctx, asked.confirm, {})
    assert isinstance(confirmed, Message)
    try:
        outcome = await _swap(ctx, asked.shifts)
    except Refusal as refusal:  # the change itself stands
        outcome = f"⚠️ {prose(str(refusal))}"
    return _with_lines(confirmed, [outcome])


async def _swap(ctx: Context, shifts: list[Shift]) -> str:
    old, new = await _seasons(ctx, ctx.league)
    if len(new) < len(old):
        raise Refusal(say("Nobody was moved, as a division of the next season has been deleted."))
    series.require_moderator(ctx.member, (league.home for league in new))

    def rule(changes: Sequence[Change]) -> None:
        swaps.swap([change.league for change in changes[: len(old)]], changes[len(old) :], shifts)

    await ctx.service.apply_to_all([*old, *new], ctx.member, rule)
    ctx.step = None  # what it upset is put right
    return say("Their divisions are swapped, and they are told:") + f"\n{_belonging(old, new, shifts)}"
