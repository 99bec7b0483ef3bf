"""Founding a league, ending it, and opening its next season."""

import msgspec

from bot.cogs.leagues import cards
from bot.cogs.settings import places
from bot.cogs.setup import cards as setup_cards
from bot.cogs.undo.buttons import with_undo
from bot.interactions.access import Access
from bot.interactions.choosing import new_home
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.audience import panel_button
from bot.render.message import Button, Field, Form, Input, Message, Style, action
from bot.render.text import escape, prose
from core import limits
from core.league.change import Change, require_running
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
        settings = msgspec.structs.replace(settings, sign_ups=True, check_in=False, starts=None)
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


@button("ask_season", Access.MODERATOR, opens_form=True)
async def ask_season(ctx: Context) -> Form:
    league_rules.require_founder(ctx.member)
    fields = [
        Field(
            "name",
            "Its name",
            length=limits.NAME_LENGTH,
            hint="It takes over these settings and this channel",
        ),
        Field("invite", "Invite this season's players", default="True", input=Input.TICK),
    ]
    return Form("The next season", action("season_after", ctx.league.id), fields)


@button("season_after", Access.MODERATOR, opened_by="ask_season")
async def season_after(ctx: Context, name: str, invite: str = "") -> Message:
    earlier = ctx.league
    return await found(
        ctx, new_home(ctx, name, earlier.home.channel), earlier.settings, earlier, bool(invite)
    )


@button("ask_end", Access.MODERATOR)
async def ask_end(ctx: Context) -> Message:
    league = ctx.league
    require_running(league)
    if league.undecided:
        text = f"{counted(len(league.undecided), 'game')} would stay without a result. You can rule first."
        buttons = [Button("Rule on them", action("queue", league.id, 0), Style.primary)]
    elif not league.played_out:
        text, buttons = "There are rounds still to play. It would end as the table stands.", []
    else:
        return await end(ctx)
    return Message(text, rows=[[*buttons, Button("End it anyway", action("end", league.id), Style.danger)]])


@button("end", Access.MODERATOR, in_place=True)
async def end(ctx: Context) -> Message:
    await ctx.apply(league_rules.end)
    league = ctx.league
    early = 0 < league.round < league.planned_rounds
    how = f" after round {league.round} of {league.planned_rounds}, with rounds unplayed" if early else ""
    winners = await ctx.bot.turns.run(cards.winners, league)
    text = f"**{escape(league.home.name)}** has ended{how}.{winners} Its results stay in `/standings`."
    return with_undo(ctx, text, panel_button(league))
