"""Founding a league, and ending it."""

from collections.abc import Iterator

import msgspec

from bot.cogs.leagues import cards
from bot.cogs.players import odd_bye
from bot.cogs.setup import cards as setup_cards
from bot.interactions import places
from bot.interactions.access import Access
from bot.interactions.context import Context, with_undo
from bot.interactions.router import button
from bot.render.message import Button, Message, Style, action, card
from bot.render.text import escape, prose
from bot.views.buttons import panel_button
from core.league.change import Change, require_running
from core.league.matches import unsettled
from core.league.records import Home
from core.league.rules import leagues as league_rules
from core.league.settings import Settings
from core.league.state import League
from core.numbers import counted
from core.pairing import crowding


async def found(
    ctx: Context, home: Home, settings: Settings, earlier: League | None, invite: bool
) -> Message:
    warnings: list[str] = []
    if earlier:
        home = msgspec.structs.replace(home, about=earlier.home.about, how_to_play=earlier.home.how_to_play)
        home, warnings = await places.copied(ctx, earlier.home, home)
        settings = league_rules.afresh(settings)
    if settings.rounds and (crowded := crowding(None, settings.rounds)):
        warnings.append(crowded)

    def rule(change: Change) -> None:
        league_rules.create(change, settings)
        if earlier and invite:
            league_rules.invite(change, earlier)

    ctx.league = await ctx.service.create(home, ctx.member, rule)
    ctx.require_moderator()
    opened = f"**{escape(home.name)}** is open for sign-ups in <#{home.channel}>."
    return setup_cards.set_up(ctx.league, "\n".join([opened, *(f"⚠️ {prose(it)}" for it in warnings)]))


@button("ask_end", Access.MODERATOR)
async def ask_end(ctx: Context) -> Message:
    league = ctx.league
    require_running(league)
    if league.played_out and not (league.cut_to_come or odd_bye.warning(league)):
        return await end(ctx)
    after = ctx.outcome_of(league_rules.end)
    won = await ctx.bot.turns.run(cards.winners, after)
    embed = card(
        f"End {escape(league.home.name)} now?",
        *_unfinished(league, after),
        f"Everyone would be told:{won}" if won else "",
        footer="Nothing has changed yet.",
    )
    ruling = (
        [Button("Rule on them", action("queue", league.id, 0), Style.primary)] if league.undecided else []
    )
    answers = [
        Button("Cancel", action("cancel", 0)),
        Button("End it anyway", action("end", league.id), Style.danger),
    ]
    return Message(embed=embed, rows=[[*ruling, *answers]])


def _unfinished(league: League, after: League) -> Iterator[str]:
    """`after` is the league once it has ended."""
    if not league.round:
        yield "No round has been played."
        return
    if left := league.planned_rounds - league.round:
        yield f"{counted(left, 'round')} would not be played."
    if league.cut_to_come:
        yield f"The top {league.settings.cut_size} that was announced would not be played."
    reported = len(league.undecided) - len(after.undecided)
    games = [
        f"{counted(reported, 'unconfirmed report')} would stand." if reported else "",
        f"{counted(len(after.undecided), 'game')} would stay without a result." if after.undecided else "",
    ]
    yield " ".join(filter(None, games))
    yield odd_bye.warning(league)
    if unsettled(league):
        yield "A level match would stay without a winner."


@button("end", Access.MODERATOR, in_place=True)
async def end(ctx: Context) -> Message:
    await ctx.apply(league_rules.end)
    league = ctx.league
    early = 0 < league.round < league.planned_rounds
    how = f" after round {league.round} of {league.planned_rounds}, with rounds unplayed" if early else ""
    won = await ctx.bot.turns.run(cards.winners, league)
    text = f"**{escape(league.home.name)}** has ended{how}.{won} Its results stay in `/standings`."
    return with_undo(ctx, text, panel_button(league))
