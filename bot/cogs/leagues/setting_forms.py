"""Settings as the fields of a form, filled in with their values."""

from collections.abc import Mapping
from itertools import zip_longest

from bot.render.message import Field, Input
from bot.service import now
from bot.views.settings import setting_word, tiebreak_names
from core.league.settings import kinds
from core.league.settings.catalogue import SETTINGS, Setting
from core.league.state import League
from core.times import spell_to_read_back

_INPUTS = {
    kinds.ROLE: Input.ROLE,
    kinds.CHANNEL: Input.CHANNEL,
    kinds.CHANNEL_OR_FORUM: Input.CHANNEL_OR_FORUM,
}
_PLACES = ("First", "Second", "Third", "Fourth", "Fifth")
_CHESS_TIEBREAKS = ("BH", "BH/C1", "BH/M1", "SB", "DE", "WIN", "WON", "PS", "KS", "BPG", "ARO", "TPR", "RTNG")
_OTHER_TIEBREAKS = (
    "GD",
    "GF",
    "H2H/PTS",
    "H2H/DIFF",
    "H2H/TWO",
    "OMW",
    "GW",
    "OGW",
    "OMW/PK",
    "OOMW/PK",
    "LOT",
)


def _word_for_nothing(setting: Setting) -> str | None:
    optional = (word for word, value in setting.kind.words.items() if value in (None, ()))
    return None if setting.name == "channel" else next(optional, None)


def _as_text(league: League, setting: Setting) -> str:
    kind, held = setting.kind, setting.value(league)
    if kind.read is None:
        return setting.shown(league)
    if held is None:
        return ""
    if kind is kinds.MOMENT:
        return spell_to_read_back(held, league.settings.timezone)
    return str(held) if kind in _INPUTS else setting.shown(league)


def field(league: League, setting: Setting) -> Field:
    kind, default = setting.kind, _as_text(league, setting)
    if kind.read is None:
        words = dict.fromkeys([*kind.words, default])  # a mix of presets has no word, but can be kept
        options = [(word, setting_word(setting, word)) for word in words]
        return Field(setting.name, setting.title, default=default, hint=setting.help, options=options)
    if kind is kinds.MOMENT and default and setting.value(league) < now():
        default = ""
    nothing = _word_for_nothing(setting)
    return Field(
        setting.name,
        setting.title,
        example=f"Empty: {setting_word(setting, nothing)}" if nothing else ", ".join(kind.examples),
        required=nothing is None,
        length=max(kind.length, len(default)),
        default=default,
        hint=setting.help,
        input=_INPUTS.get(kind, Input.TEXT),
    )


def tiebreak_fields(league: League) -> list[Field]:
    """A menu for each place. A longer list is typed."""
    own = league.settings.tiebreaks
    if len(own) > len(_PLACES):
        return [field(league, SETTINGS["tiebreaks"])]
    codes = tuple(dict.fromkeys((*own, *_CHESS_TIEBREAKS, *_OTHER_TIEBREAKS)))[:25]
    options = list(zip(codes, tiebreak_names(codes), strict=True))
    return [
        Field(place, f"{place} tie-break", "None", required=False, default=code, options=options)
        for place, code in zip_longest(_PLACES, own, fillvalue="")
    ]


def as_typed(league: League, answers: Mapping[str, str]) -> dict[str, str]:
    """What was changed, as /league set would take it."""
    if _PLACES[0] in answers:
        return {"tiebreaks": ", ".join(filter(None, map(answers.get, _PLACES))) or "off"}
    typed = {
        name: text.strip() or _word_for_nothing(SETTINGS[name]) or ""
        for name, text in answers.items()
        # A start may have passed while its form was open.
        if text not in (field(league, SETTINGS[name]).default, _as_text(league, SETTINGS[name]))
    }
    if "timezone" in typed and answers.get("starts"):  # the same words are meant in the new zone
        typed["starts"] = answers["starts"]
    return typed
