"""Bundles of settings, so that most organisers never meet a tie-break code."""

from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from core.league.settings import LeagueFormat, Seeding, Settings
from core.league.settings.formats import fitted
from core.league.settings.rhythm import rhythm_of
from core.league.settings.values import DAY, WEEK
from core.pods.ranking import TIEBREAKS as POD_TIEBREAKS
from core.pods.sizes import PodSize
from core.scoring import TEAM_TIEBREAKS, USUAL_TIEBREAKS
from core.scoring.open_play import OPEN_TIEBREAKS
from core.times import Slot
from core.tournament import Format, Outcome, Points, Score

_THREE_ONE_NIL = Points(Fraction(3), Fraction(1), Fraction(0))
_CARDS = {
    "points": _THREE_ONE_NIL,
    "requested_bye_points": Outcome.ZERO_BYE,
    "match_length": 3,
    "awarded_score": Score(Fraction(2), Fraction(0)),
    "seeding": Seeding.SHUFFLE,
}


def _at_tables(size: str, points: tuple[int, ...], *tiebreaks: str) -> dict[str, Any]:
    return {
        "table_size": PodSize.parse(size),
        "place_points": tuple(map(Fraction, points)),
        "requested_bye_points": Outcome.ZERO_BYE,
        "seeding": Seeding.SHUFFLE,
        "tiebreaks": tiebreaks,
    }


_OWN: dict[str, dict[str, Any]] = {
    "chess": {"colours": True, "tiebreaks": ("BH/C1", "BH", "SB", "DE", "WIN")},
    "magic": _CARDS | {"require_score": True, "tiebreaks": ("OMW", "GW", "OGW")},
    "melee": _CARDS | {"require_score": True, "tiebreaks": ("OMW/MELEE", "GW/MELEE", "OGW/MELEE")},
    "pokemon": _CARDS | {"tiebreaks": ("OMW/PK", "OOMW/PK", "H2H/TWO")},
    "football": {
        "points": _THREE_ONE_NIL,
        "require_score": True,
        "awarded_score": Score(Fraction(3), Fraction(0)),
        "seeding": Seeding.SHUFFLE,
        "tiebreaks": ("GD", "GF", "H2H/PTS", "H2H/DIFF"),
    },
    "best-of": {
        "points": Points(Fraction(1), Fraction(0), Fraction(0)),
        "draws": False,
        "requested_bye_points": Outcome.ZERO_BYE,
        "match_length": 3,
        "require_score": True,
        "awarded_score": Score.of(2, 0),
        "seeding": Seeding.SHUFFLE,
        "tiebreaks": ("GD", "GF", "H2H/PTS"),
    },
    "score": {
        "points": Points(Fraction(0), Fraction(0), Fraction(0)),
        "points_per_score": Fraction(1),
        "seeding": Seeding.SHUFFLE,
        "tiebreaks": ("WIN", "H2H/PTS"),
    },
    "commander": _at_tables("4", (5,), "OWR") | {"points": Points(Fraction(5), Fraction(1), Fraction(0))},
    "board-game": _at_tables("4", (4, 3, 2, 1), "WIN", "CB"),
    "race": _at_tables("32", (25, 18, 15, 12, 10, 8, 6, 4, 2, 1), "CB"),
}

# Every preset sets all of these, so that nothing of an earlier one lingers. Tallies and bonuses stay.
_ALSO = ("bye_points", "games_per_match")
_DEFAULTS = {name: getattr(Settings(), name) for own in _OWN.values() for name in (*own, *_ALSO)}
PRESETS = {name: _DEFAULTS | own for name, own in _OWN.items()} | {"none": _DEFAULTS}

_OF_A_SWISS: list[tuple[str, ...]] = [USUAL_TIEBREAKS[Format.SWISS], PRESETS["chess"]["tiebreaks"]]
_OF_A_ROUND_ROBIN: list[tuple[str, ...]] = [
    USUAL_TIEBREAKS[Format.ROUND_ROBIN],
    ("DE", "WIN"),
]  # in chess, and outside it

_ANY_ORDER = "any-order-"
# These three hold settings as they are typed.
_PLAIN_SHAPE = ("single", "off")  # the elimination and the groups, where a shape's name leaves them out
_ON_THE_CALENDAR = {"deadline": "Sunday 23:59", "auto_advance": "Monday 12:00"}
_PACES = {
    "weekly": {"round_length": "7d", **_ON_THE_CALENDAR, "auto_rule": "on", "threads": "on"},
    "fortnightly": {"round_length": "14d", **_ON_THE_CALENDAR, "auto_rule": "on", "threads": "on"},
    "evening": {
        "round_length": "50m",
        "deadline": "off",
        "auto_advance": "results",
        "auto_rule": "off",
        "threads": "off",
    },
    "by-hand": {
        "round_length": "7d",
        "deadline": "off",
        "auto_advance": "off",
        "auto_rule": "off",
        "threads": "on",
    },
}


def pace(settings: Settings, name: str) -> dict[str, str]:
    """What that pace sets. Days that the organiser has chosen stay."""
    typed = dict(_PACES[name])
    for setting, usual in _ON_THE_CALENDAR.items():
        if typed[setting] == usual and isinstance(getattr(settings, setting), Slot):
            del typed[setting]
    if not (settings.has_rounds or settings.cut_size):
        typed |= dict.fromkeys((*_ON_THE_CALENDAR, *(["auto_rule"] if settings.is_open else [])), "off")
    return typed | ({"auto_rule": "off"} if settings.has_pods else {})


def meeting_freely(before: Settings, after: Settings) -> Settings:
    """In open play two meet once, but a table would soon be impossible to fill that way."""
    was, now = (own.is_open and own.has_pods for own in (before, after))
    return after if was == now else replace(after, max_meetings=None if now else 1)


def pace_of(settings: Settings) -> str | None:
    length = settings.nominal_length
    if not settings.has_rounds:
        return "evening" if length < DAY else {WEEK: "weekly", 2 * WEEK: "fortnightly"}.get(length)
    if isinstance(settings.auto_advance, Slot):
        pace = {WEEK: "weekly", 2 * WEEK: "fortnightly"}.get(length)
        rhythm = rhythm_of(settings)
        return None if rhythm and rhythm.weeks * WEEK != length else pace
    if length < DAY:
        return "evening"
    return None if settings.auto_advance else "by-hand"


def counts_tallies(settings: Settings) -> bool:
    """Whether a tie-break does."""
    return bool(settings.tallies) and any(tiebreak.tallies for tiebreak in settings.order)


def with_preset(settings: Settings, name: str) -> Settings:
    """Tie-breaks that count a tally stay as long as the tallies do."""
    after = replace(settings, **PRESETS[name])
    keeps = counts_tallies(settings) and not after.has_pods
    return replace(after, tiebreaks=settings.tiebreaks) if keeps else after


def preset_of(settings: Settings) -> str | None:
    """The one that the settings match, allowing for the tie-breaks that the format puts in."""
    return next((name for name in PRESETS if suited(with_preset(settings, name)) == settings), None)


def shape(name: str) -> dict[str, str]:
    """What a name like swiss/4 or round-robin/8/double/4 sets."""
    parts = name.removeprefix(_ANY_ORDER).split("/")
    parts += _PLAIN_SHAPE[len(parts) - 2 :]
    typed = dict(zip(("format", "cut_size", "elimination", "groups"), parts, strict=False))
    return typed | {"any_order": "on" if name.startswith(_ANY_ORDER) else "off"}


def shape_of(settings: Settings) -> str:
    name = _ANY_ORDER * settings.any_order
    name += f"{settings.format.value}/{settings.cut_size or 'off'}/{settings.elimination.value}"
    return f"{name}/{settings.groups}" if settings.groups else name.removesuffix("/single")


def kind_of(settings: Settings) -> str:
    """The preset that the scoring is, or else the plainest one of its kind."""
    if preset := preset_of(settings):
        return preset
    if size := settings.table_size:
        return (
            "commander"
            if settings.place_worth.winner_takes_all
            else "race"
            if size.most > 8
            else "board-game"
        )
    if settings.colours or settings.points_per_score:
        return "score" if settings.points_per_score else "chess"
    if settings.has_several_games:
        return "best-of"
    return "football" if settings.needs_score else "none"


def suited(settings: Settings) -> Settings:
    """With tie-breaks that fit the format, unless the organiser has chosen their own."""
    if settings.has_pods:
        fit = {*settings.tiebreaks} <= POD_TIEBREAKS.keys()
        return settings if fit else replace(settings, tiebreaks=tuple(POD_TIEBREAKS))
    if {*settings.tiebreaks} & (POD_TIEBREAKS.keys() - {"WIN"}):
        settings = replace(settings, tiebreaks=_OF_A_SWISS[0])
    if settings.has_boards:
        fitting: list[tuple[str, ...]] = [TEAM_TIEBREAKS]
    elif settings.is_open:
        fitting = [OPEN_TIEBREAKS]
    elif settings.format.cycles:
        fitting = _OF_A_ROUND_ROBIN if settings.colours else _OF_A_ROUND_ROBIN[::-1]
    else:
        fitting = _OF_A_SWISS
    misfit = settings.tiebreaks not in fitting
    stock = [*_OF_A_SWISS, *_OF_A_ROUND_ROBIN, TEAM_TIEBREAKS, OPEN_TIEBREAKS]
    if settings.is_open:
        stock.append(PRESETS["pokemon"]["tiebreaks"])
    if settings.has_boards and settings.points_per_score:  # the game points then say most
        stock.append(PRESETS["score"]["tiebreaks"])
    return replace(settings, tiebreaks=fitting[0]) if misfit and settings.tiebreaks in stock else settings


def chosen(start: Settings, format: LeagueFormat | None, preset: str | None, rounds: int | None) -> Settings:
    """The settings for a new league. What is None stays as in `start`."""
    format = format or start.format
    kept_rounds = start.rounds if format is start.format else None
    kept = fitted(replace(with_preset(start, preset) if preset else start, format=format, rounds=kept_rounds))
    return meeting_freely(start, suited(replace(kept, rounds=rounds or kept.rounds)))
