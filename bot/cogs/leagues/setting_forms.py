"""Settings as the fields of a form, filled in with their values."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import zip_longest

from bot.render.message import Field, Input
from bot.service import now
from bot.views.settings import tiebreak_names
from core.bonuses import CONCEDED, LOST_BY, SCORE, WON_BY
from core.language import Saying, say
from core.league.settings import kinds
from core.league.settings.catalogue import SETTINGS
from core.league.settings.setting import Setting
from core.league.settings.words import setting_word
from core.league.state import League
from core.pods.ranking import TIEBREAKS as POD_TIEBREAKS
from core.scoring.open_play import OPEN_TIEBREAKS, needs_rounds
from core.scoring.registry import parse_tiebreaks
from core.times import Slot, spell_duration, spell_to_read_back

_INPUTS = {
    kinds.ROLE: Input.ROLE,
    kinds.CHANNEL: Input.CHANNEL,
    kinds.CHANNEL_OR_FORUM: Input.CHANNEL_OR_FORUM,
}
_PLACES = {
    "First": Saying("First tie-break"),
    "Second": Saying("Second tie-break"),
    "Third": Saying("Third tie-break"),
    "Fourth": Saying("Fourth tie-break"),
    "Fifth": Saying("Fifth tie-break"),
}
_IN_CHESS = (
    "BH", "BH/C1", "BH/M1", "SB", "DE", "WIN", "WON", "PS", "KS", "BPG", "ARO", "TPR", "RTNG",
    "US Modified Median", "US Solkoff", "US Cumulative", "US Cumulative of Opposition",
    "GD", "GF", "H2H/PTS", "LOT",
)  # fmt: skip
_OUTSIDE_CHESS = (
    "WIN", "GD", "GF", "GA", "H2H/PTS", "H2H/DIFF", "DE", "BH", "SB", "LOT", "OMW", "GW", "OGW",
    "OMW/PK", "OOMW/PK", "H2H/TWO", "BH/C1", "BH/M1", "WON", "PS", "KS", "RTNG",
)  # fmt: skip
_OF_TEAMS = ("GPTS", "MPTS", "EDE", "EMGSB", "BC", "TBR")
_BONUS = ("quantity", "comparison", "limit", "worth")


def _word_for_nothing(setting: Setting) -> str | None:
    optional = (word for word, value in setting.kind.words.items() if value in (None, ()))
    return None if setting.name == "channel" else next(optional, None)


def _as_text(league: League, setting: Setting) -> str:
    kind, held = setting.kind, setting.value(league)
    if kind.read is None:
        return setting.shown(league)
    if held is None:
        return ""
    if kind in kinds.MOMENTS:
        return spell_to_read_back(held, league.settings.timezone)
    if isinstance(held, Slot) or (held and kind.write is spell_duration):  # these read back in any language
        return kind.write(held)
    return str(held) if kind in _INPUTS else setting.shown(league)


def field(league: League, setting: Setting) -> Field:
    kind, default = setting.kind, _as_text(league, setting)
    if kind.read is None:
        words = dict.fromkeys([*kind.words, default])  # a mix of presets has no word, but can be kept
        options = [(word, setting_word(setting, word)) for word in words]
        return Field(setting.name, setting.title(), default=default, hint=setting.help(), options=options)
    if kind in kinds.MOMENTS and default and setting.value(league) < now():
        default = ""
    if setting.name == "round_length" and league.in_open_play:
        setting = replace(
            setting,
            title=Saying("Time for a game"),
            help=Saying("From when two agree to play until their game lapses"),
        )
    nothing = _word_for_nothing(setting)
    return Field(
        setting.name,
        setting.title(),
        example=say(
            "Empty: {meaning}", "a form's field, if it is left empty", meaning=setting_word(setting, nothing)
        )
        if nothing
        else ", ".join(kind.examples),
        required=nothing is None,
        length=max(kind.length, len(default)),
        default=default,
        hint=setting.help(),
        input=_INPUTS.get(kind, Input.TEXT),
    )


def tiebreak_fields(league: League) -> list[Field]:
    """A menu for each place. A longer list is typed."""
    own = league.settings.tiebreaks
    if len(own) > len(_PLACES) or any(len(code) > 100 for code in own):
        return [field(league, SETTINGS["tiebreaks"])]
    tallies = league.settings.tallies
    of_tallies = (
        code
        for name in tallies
        for code in (name, f"{name} difference", f"{name} against", f"GD + {name} difference")
    )
    usual = _IN_CHESS if league.settings.colours else _OUTSIDE_CHESS
    of_teams = _OF_TEAMS if league.settings.has_boards else ()
    codes = tuple(dict.fromkeys((*own, *usual[:3], *of_tallies, *of_teams, *usual)))
    if league.settings.has_pods:
        codes = tuple(POD_TIEBREAKS)
    elif league.settings.is_open:
        offered = dict.fromkeys((*own, *OPEN_TIEBREAKS, *codes))
        codes = tuple(code for code in offered if not needs_rounds(*parse_tiebreaks(code, tallies)))
    codes = codes[:25]
    options = list(zip(codes, (label[:100] for label in tiebreak_names(codes, tallies)), strict=True))
    nothing = say("None", "no tie-break")
    return [
        Field(place, _PLACES[place](), nothing, required=False, default=code, options=options)
        for place, code in zip_longest(list(_PLACES)[: len(codes)], own, fillvalue="")
    ]


def bonus_fields(league: League) -> list[Field]:
    """One more bonus, from menus."""
    quantity, comparison, limit, worth = _BONUS
    counted = [(name, name) for name in league.settings.tallies] + [
        (SCORE, say("Their own score")),
        (CONCEDED, say("The score against them")),
        (WON_BY, say("The margin of a win")),
        (LOST_BY, say("The margin of a loss")),
    ]
    hint = (
        ""
        if league.settings.tallies
        else say("To go by tries or the like, set “More numbers to report” first")
    )
    comparisons = [("at least", say("at least")), ("at most", say("at most"))]
    return [
        Field(
            quantity, say("A side gets it when", "a bonus; it labels what counts"), hint=hint, options=counted
        ),
        Field(
            comparison, say("is", "a bonus; it labels the choice of at least or at most"), options=comparisons
        ),
        Field(limit, say("this number", "a bonus; it labels the limit"), "4", length=10),
        Field(worth, say("Points, which can be negative"), default="+1", length=10),
    ]


def as_typed(league: League, answers: Mapping[str, str]) -> dict[str, str]:
    """What was changed, as /league set would take it."""
    if answers.keys() & _PLACES:
        return {"tiebreaks": ", ".join(filter(None, map(answers.get, _PLACES))) or "off"}
    if _BONUS[0] in answers:
        line = "{} {} {}: {}".format(*(answers[name].strip() for name in _BONUS))
        return {"bonuses": "; ".join([*(kinds.BONUSES.show([own]) for own in league.settings.bonuses), line])}
    typed = {
        name: text.strip() or _word_for_nothing(SETTINGS[name]) or ""
        for name, text in answers.items()
        # A start may have passed while its form was open.
        if text not in (field(league, SETTINGS[name]).default, _as_text(league, SETTINGS[name]))
    }
    if "timezone" in typed:  # the same words are meant in the new zone
        typed |= {name: answers[name] for name in ("starts", "closes") if answers.get(name)}
    return typed
