"""A setting's value as people would say it."""

import textwrap
from fractions import Fraction

from bot.render.text import own_words, prose, when
from bot.views.calendar import spell_rhythm
from core.bonuses import Bonus
from core.language import say
from core.league.settings import kinds, timings
from core.league.settings.rhythm import rhythm_of
from core.league.settings.setting import Setting
from core.league.settings.words import setting_word
from core.league.state import League
from core.numbers import local, say_n, signed
from core.pods.ranking import COUNT_BACK, WIN_RATE
from core.pods.ranking import TIEBREAKS as POD_TIEBREAKS
from core.scoring import parse_tiebreaks
from core.times import spell_duration
from core.tournament import Points, Score


def in_hours(hours: Fraction) -> str:
    if hours.denominator == 1:
        return say_n("{count} hour", "{count} hours", hours)
    return spell_duration(timings.seconds(hours))


def tiebreak_names(codes: tuple[str, ...], tallies: tuple[str, ...] = ()) -> list[str]:
    if {*codes} & {COUNT_BACK, WIN_RATE}:
        return [str(POD_TIEBREAKS[code].name) for code in codes]
    return [tiebreak.label for tiebreak in parse_tiebreaks(",".join(codes), tallies)]


def setting_value(league: League, setting: Setting) -> str:
    held = setting.value(league)
    if held and setting.kind in (kinds.ROLE, kinds.CHANNEL, kinds.CHANNEL_OR_FORUM):
        return setting.shown(league)
    if held and setting.kind in kinds.MOMENTS:
        return when(held)
    if held and setting.kind in (kinds.ABOUT, kinds.HOW_TO_PLAY):
        return own_words(textwrap.shorten(held, 120, placeholder=" …"))
    return f"**{prose(plain_value(league, setting))}**"


def plain_value(league: League, setting: Setting) -> str:
    """In the words of the language, without markdown."""
    settings, kind, held = league.settings, setting.kind, setting.value(league)
    if setting.name == "round_length" and (rhythm := rhythm_of(settings)):
        return spell_rhythm(rhythm)
    if setting.name == "round_length" and settings.deadline:
        length = spell_duration(settings.nominal_length)
        return say("until the weekly deadline nearest to {duration}", duration=length)
    if kind.word_for(held) or kind is kinds.PRESET:
        return setting_word(setting, kind.show(held))
    if held and setting.name.endswith("_hours"):
        return in_hours(held)
    if kind is kinds.TIEBREAKS:
        return ", ".join(tiebreak_names(held, settings.tallies))
    if kind is kinds.BONUSES:
        return "; ".join(map(bonus_in_words, held))
    if kind is kinds.UNPLAYED:
        return local(setting_word(setting, kind.show(held)))
    is_figures = isinstance(held, Fraction | Points | Score) or kind is kinds.PLACE_POINTS
    return local(kind.write(held)) if is_figures else kind.write(held)


def bonus_in_words(bonus: Bonus) -> str:
    return f"{bonus.condition_in_words}: {local(signed(bonus.points))}"


def setting_line(league: League, setting: Setting) -> str:
    return f"{setting.title}: {setting_value(league, setting)}"
