"""The set-up card's menus and forms."""

from bot.cogs.leagues import setting_forms, setup_cards
from bot.cogs.leagues.settings import SET_UP, change
from bot.delivery import permissions
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Form, Message, action
from bot.service import now
from core.errors import Refusal
from core.language import say
from core.league.change import require_running
from core.league.settings import presets
from core.league.settings.catalogue import SETTINGS


@button("set_up", Access.MODERATOR, in_place=True)
async def set_up(ctx: Context) -> Message:
    return setup_cards.set_up(ctx.league)


@button("choose", Access.MODERATOR, in_place=True)
async def choose(ctx: Context, menu: str, choice: str) -> Message:
    if menu == "pace":
        typed = presets.pace(ctx.league.settings, choice)
    elif menu == "format":
        typed = presets.shape(choice)
    else:
        typed = {"preset": choice}
        has_fixtures = ctx.league.table_stage.has_fixtures and not ctx.league.settings.is_open
        if presets.PRESETS.get(choice, {}).get("table_size") and has_fixtures:
            typed["format"] = "swiss"  # the Format menu then has only those that seat tables
    return await change(ctx, typed, SET_UP)


@button("ask_part", Access.MODERATOR, opens_form=True)
async def ask_part(ctx: Context, part: str) -> Form:
    league = ctx.league
    require_running(league)
    fields = [setting_forms.field(league, SETTINGS[name]) for name in setup_cards.settings_in(league, part)]
    if not fields:
        raise Refusal(
            say("The format has changed, and has none of those settings. /league set shows the rest.")
        )
    return Form(setup_cards.PARTS[part](), action("part", league.id, part), fields)


@button("part", Access.MODERATOR, in_place=True, opened_by="ask_part")
async def part(ctx: Context, _part: str, /, **answers: str) -> Message:
    return await change(ctx, setting_forms.as_typed(ctx.league, answers), SET_UP)


@button("set_up_done", Access.MODERATOR, in_place=True)
async def set_up_done(ctx: Context) -> Message:
    """Only pins are checked here: every answer to a moderator already warns of the other permissions."""
    home = ctx.league.home
    no_pins = permissions.lacking(ctx.guild, home.channel, permissions.TO_PIN)
    return permissions.warned(setup_cards.ready(ctx.league, now()), no_pins)
