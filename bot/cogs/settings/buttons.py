"""Changing settings, with a question first where it can move ranks."""

from collections.abc import Callable, Mapping

from bot.cogs.settings import cards, forms, places
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import Form, Message, action
from bot.service import now
from core.league.change import require_running
from core.league.rules import settings as setting_rules
from core.league.settings.catalogue import SECTIONS, SETTINGS, find_setting, section_of


async def change(
    ctx: Context, typed: Mapping[str, str], answer: Callable[[str], Message] = Message
) -> Message:
    """`answer` makes the card that says what has changed."""
    before, typed = ctx.league, dict(typed)
    for setting in [SETTINGS[name] for name in typed]:
        if setting.kind in places.NOUNS:
            typed[setting.name] = await places.vetted(ctx, setting, typed[setting.name])
        if setting.scoring and before.round:  # a change of scoring never comes with other settings
            after = ctx.outcome_of(setting_rules.configure_all, typed, confirmed=True)
            if after.settings != before.settings:
                proposal = await propose(ctx, (setting.name, typed[setting.name]))
                return await ctx.bot.turns.run(cards.ask_to_rescore, before, after, proposal)
    await ctx.apply(setting_rules.configure_all, typed)
    news = await ctx.bot.turns.run(cards.changed, before, ctx.league, typed, now())
    return answer(news + (places.caution(ctx) if "moderator_channel" in typed else ""))


@button("rescore", Access.MODERATOR, in_place=True)
async def rescore(ctx: Context, proposal: int) -> Message:
    before, (name, value) = ctx.league, await proposed(ctx, proposal, tuple[str, str])
    await ctx.apply(setting_rules.configure_all, {name: value}, confirmed=True)
    return Message(await ctx.bot.turns.run(cards.changed, before, ctx.league, [name], now()))


@button("section", Access.MODERATOR, in_place=True)
async def section(ctx: Context, key: str = "") -> Message:
    return cards.section(ctx.league, key if key in SECTIONS else next(iter(SECTIONS)))


@button("ask_setting", Access.MODERATOR, opens_form=True)
async def ask_setting(ctx: Context, name: str, as_text: bool = False) -> Form:
    league, setting = ctx.league, find_setting(name)
    if not setting.lasting:
        require_running(league)
    by_menu = name == "tiebreaks" and not as_text
    fields = forms.tiebreak_fields(league) if by_menu else [forms.field(league, setting)]
    return Form(setting.title, action("setting", league.id, name, int(as_text)), fields)


@button("setting", Access.MODERATOR, in_place=True, opened_by="ask_setting")
async def setting(ctx: Context, name: str, _as_text: bool, /, **answers: str) -> Message:
    key = section_of(find_setting(name))
    return await change(
        ctx, forms.as_typed(ctx.league, answers), lambda news: cards.section(ctx.league, key, news)
    )
