"""Settings as the fields of a form, filled in with their values."""

from collections.abc import Mapping
from itertools import zip_longest

from bot.cogs.settings import wording
from bot.render.message import Field, Input
from bot.service import now
from core.league.settings import kinds
from core.league.settings.catalogue import SETTINGS, Setting
from core.league.state import League
from core.times import spell_short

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


def field(league: League, setting: Setting) -> Field:
    kind, held = setting.kind, setting.value(league)
    if kind.read is None:
        options = [(it, wording.word(setting, it)) for it in kind.words]
        return Field(
            setting.name, setting.title, default=setting.shown(league), hint=setting.help, options=options
        )
    if held is None or (kind is kinds.MOMENT and held < now()):
        default = ""
    elif kind is kinds.MOMENT:
        default = spell_short(held, league.settings.timezone)
    else:
        default = str(held) if kind in _INPUTS else setting.shown(league)
    nothing = _word_for_nothing(setting)
    return Field(
        setting.name,
        setting.title,
        example=f"Empty: {wording.word(setting, nothing)}" if nothing else ", ".join(kind.examples),
        required=nothing is None,
        length=kind.length,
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
    options = list(zip(codes, wording.by_name(codes), strict=True))
    return [
        Field(place, f"{place} tie-break", "None", required=False, default=code, options=options)
        for place, code in zip_longest(_PLACES, own, fillvalue="")
    ]


def as_typed(league: League, answers: Mapping[str, str]) -> dict[str, str]:
    """What was changed, as /league set would take it."""
    if _PLACES[0] in answers:
        return {"tiebreaks": ", ".join(filter(None, map(answers.get, _PLACES))) or "off"}
    return {
        name: text.strip() or _word_for_nothing(SETTINGS[name]) or ""
        for name, text in answers.items()
        if text != field(league, SETTINGS[name]).default
        or (name == "starts" and text and "timezone" in answers)  # the same words may be in a new zone
    }
