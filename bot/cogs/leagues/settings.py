"""/league set: changing settings, with a question first where that would do more than was asked."""

from collections.abc import Mapping

from discord import app_commands
from discord.ext import commands
from msgspec import Struct

from bot.cogs.leagues import setting_cards, setting_forms, setup_cards
from bot.interactions import places
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import Choices, Suggesting, Typed, Zones, containing, meant
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import Form, Message, action
from bot.service import now
from bot.views.settings import tiebreak_names
from core.errors import Refusal
from core.language import ENGLISH, LANGUAGES, say, spoken
from core.league.change import require_running
from core.league.rules import days
from core.league.rules import settings as setting_rules
from core.league.settings import Settings, kinds
from core.league.settings.catalogue import SECTIONS, SETTINGS, find_setting, search, section_of
from core.league.settings.words import parse_value, setting_word
from core.league.state import League

SET_UP = "set_up"


class Waiting(Struct, frozen=True):
    """A change that waits for its answer."""

    typed: dict[str, str]
    remedy: dict[str, str]
    card: str
    old: Settings  # those that the question was worked out from


class _Settings(Suggesting):
    async def suggest(self, ctx: Context, typed: str) -> Choices:
        return [
            (f"{setting.name}: {setting.help}", setting.name) for setting in search(typed.partition(":")[0])
        ]


class _Values(Suggesting):
    async def suggest(self, ctx: Context, typed: str) -> Choices:
        setting = find_setting(await meant(ctx, Typed(ctx.interaction.namespace.setting or "", _Settings())))
        if setting.kind is kinds.ZONE:
            return await Zones().suggest(ctx, typed)
        choices = [(value, value) for value in setting.kind.suggestions]
        if spoken() != ENGLISH:  # a label that is typed out counts as its value
            choices = [
                (setting_word(setting, own) if own in setting.kind.words else own, own) for own, _ in choices
            ]
        if setting.kind is kinds.LANGUAGE:
            choices = [(language.name, code) for code, language in LANGUAGES.items()]
        if setting.kind is kinds.TIEBREAKS:
            choices = [
                (", ".join(tiebreak_names(setting.kind.parse(typed))) or typed, typed) for typed, _ in choices
            ]
        if setting.kind in places.NOUNS:
            sign = "@" if setting.kind is kinds.ROLE else "#"
            choices += [(sign + role.name, role.mention) for role in places.on_offer(ctx, setting)]
        return containing(typed, choices)


SettingName = app_commands.Transform[str, _Settings]
SettingValue = app_commands.Transform[str, _Values]


class Configuring(commands.Cog):
    """These commands are part of /league."""

    @command(Access.MODERATOR)
    async def set_(
        self, ctx: Context, setting: SettingName | None = None, value: SettingValue | None = None
    ) -> Message:
        """Change one of the league's settings, or browse them all

        Args:
            setting: Which setting; type a word to search, or leave it out to see them in sections
            value: Its new value
        """
        found = find_setting(setting) if setting else None
        if found and value:
            return await change(ctx, {found.name: value})
        if value:
            raise Refusal(say("Say which setting that value is for."))
        return await section(ctx, section_of(found) if found else "")


async def change(ctx: Context, typed: Mapping[str, str], card: str = "") -> Message:
    """`card` is the one to go back to: a section's key, SET_UP, or none."""
    before, typed = ctx.league, dict(typed)
    for setting in [SETTINGS[name] for name in typed]:
        if setting.kind in places.NOUNS:
            typed[setting.name] = await places.vetted(ctx, setting, typed[setting.name])
        if before.round and len(typed) == 1:  # a change of scoring never comes with other settings
            after = ctx.outcome_of(setting_rules.configure_all, typed, confirmed=True)
            if setting_rules.rescores(before, after) or (
                setting.scoring and after.settings != before.settings
            ):
                proposal = await propose(ctx, (setting.name, typed[setting.name]))
                return await ctx.bot.turns.run(setting_cards.ask_to_rescore, before, after, proposal)
    after = ctx.outcome_of(setting_rules.configure_all, typed)
    if lost := setting_rules.own_work_lost(before, after, typed):
        proposal = await propose(ctx, Waiting(typed, {}, card, before.settings))
        return setting_cards.ask_to_take_away(before, lost, proposal, _way_back(before, card))
    return await _ask_about_days(ctx, after, typed, card) or await _apply(ctx, typed, card)


def _way_back(league: League, card: str) -> str:
    if card == SET_UP:
        return action("set_up", league.id)
    return action("section", league.id, card) if card else action("cancel", 0)


async def _apply(ctx: Context, typed: Mapping[str, str], card: str) -> Message:
    before = ctx.league
    await ctx.apply(setting_rules.configure_all, typed)
    news = await ctx.bot.turns.run(setting_cards.changed, before, ctx.league, typed, now())
    news += places.caution(ctx) if "moderator_channel" in typed else ""
    if card == SET_UP:
        return setup_cards.set_up(ctx.league, news)
    return setting_cards.section(ctx.league, card, news) if card else Message(news)


async def _ask_about_days(ctx: Context, after: League, typed: dict[str, str], card: str) -> Message | None:
    before = ctx.league
    length = parse_value(SETTINGS["round_length"], typed["round_length"]) if "round_length" in typed else None
    if not (surprise := days.surprise(before, after, now(), length, setting_up=card == SET_UP)):
        return None
    remedy = {}
    if surprise is days.Surprise.LENGTH:
        remedy = days.remedy(before.settings, after.settings, typed, length)
    proposal = await propose(ctx, Waiting(typed, remedy, card, before.settings))
    question = setting_cards.DaysQuestion(before, after, surprise, length, proposal, _way_back(before, card))
    remedied = ctx.outcome_of(setting_rules.configure_all, typed | remedy) if remedy else None
    return setting_cards.ask_about_days(question, remedied, now())


@button("set_days", Access.MODERATOR, in_place=True)
async def set_days(ctx: Context, proposal: int, with_remedy: bool) -> Message:
    asked = await proposed(ctx, proposal, Waiting)
    typed = asked.typed | (asked.remedy if with_remedy else {})
    return await (_apply if asked.old == ctx.league.settings else change)(ctx, typed, asked.card)


@button("take_away", Access.MODERATOR, in_place=True)
async def take_away(ctx: Context, proposal: int) -> Message:
    return await set_days(ctx, proposal, with_remedy=False)


@button("rescore", Access.MODERATOR, in_place=True)
async def rescore(ctx: Context, proposal: int) -> Message:
    before, (name, value) = ctx.league, await proposed(ctx, proposal, tuple[str, str])
    await ctx.apply(setting_rules.configure_all, {name: value}, confirmed=True)
    return Message(await ctx.bot.turns.run(setting_cards.changed, before, ctx.league, [name], now()))


@button("section", Access.MODERATOR, in_place=True)
async def section(ctx: Context, key: str = "") -> Message:
    return setting_cards.section(ctx.league, key if key in SECTIONS else next(iter(SECTIONS)))


@button("ask_setting", Access.MODERATOR, opens_form=True)
async def ask_setting(ctx: Context, name: str, as_text: bool = False) -> Form:
    league, setting = ctx.league, find_setting(name)
    if not setting.lasting:
        require_running(league)
    menus = {"tiebreaks": setting_forms.tiebreak_fields, "bonuses": setting_forms.bonus_fields}
    by_menu = name in menus and not as_text
    fields = menus[name](league) if by_menu else [setting_forms.field(league, setting)]
    return Form(setting.title(), action("setting", league.id, name, int(as_text)), fields)


@button("setting", Access.MODERATOR, in_place=True, opened_by="ask_setting")
async def setting(ctx: Context, name: str, _as_text: bool, /, **answers: str) -> Message:
    return await change(ctx, setting_forms.as_typed(ctx.league, answers), section_of(find_setting(name)))


@button("drop_bonus", Access.MODERATOR, in_place=True)
async def drop_bonus(ctx: Context, key: int) -> Message:
    kept = tuple(bonus for bonus in ctx.league.settings.bonuses if setting_cards.bonus_key(bonus) != key)
    return await change(ctx, {"bonuses": kinds.BONUSES.show(kept)}, "scoring")
