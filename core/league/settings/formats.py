"""Settings that make no sense in a format. They are refused, and a change of format takes them back."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from core.errors import Refusal
from core.league.settings.values import LeagueFormat, Settings
from core.scoring.open_play import needs_rounds

_DEFAULTS = Settings()
_ONLY_OPEN = "That is for open play. Set format to open first."
_NO_ROUNDS = "There are no rounds here. That would be for the knockout, so set cut_size first."
_NO_BYES = "Open play has no rounds, and so no byes."

# When some settings have no place, and for each the reason.
_MISFITS: list[tuple[Callable[[Settings], object], dict[str, str]]] = [
    (
        lambda settings: not settings.is_open,
        dict.fromkeys(("max_games", "max_meetings", "min_games", "rank_by"), _ONLY_OPEN),
    ),
    (
        lambda settings: not settings.format.cycles,
        {"any_order": "Only a round robin is played in any order."},
    ),
    (
        lambda settings: settings.has_rounds,
        {"closes": "That is for open play, or a round robin with any_order on. Rounds have deadlines."},
    ),
    (
        lambda settings: not settings.has_rounds,
        {
            "rounds": "There are no rounds here. closes says when play ends.",
            "extra_games": "There are no rounds here, so nobody is left without a game.",
        },
    ),
    (
        lambda settings: not (settings.has_rounds or settings.cut_size),
        dict.fromkeys(("deadline", "auto_advance", "default_time"), _NO_ROUNDS),
    ),
    (
        lambda settings: settings.is_open and not settings.cut_size,
        {"auto_rule": "In open play a game that was not played lapses, and nobody forfeits."},
    ),
    (
        lambda settings: settings.is_open,
        {
            "unplayed_at_deadline": "In open play a game that was not played lapses, and counts for nothing.",
            "groups": "In open play anybody can meet anybody. For separate tables, make divisions.",
            "check_in": "In open play nobody is paired unasked, so nobody has to check in.",
            "chances": "In open play nobody knows which games are still to come, so there are no chances.",
            "pairing": "In open play the players find their own opponents.",
        },
    ),
    (
        lambda settings: settings.format is LeagueFormat.KNOCKOUT,
        {"unplayed_at_deadline": "A knockout game needs a winner, so an unplayed one goes to a moderator."},
    ),
]
_OF_BYES = ("bye_points", "late_entry_points", "requested_byes", "requested_bye_points", "last_round_byes")


def misfits(settings: Settings) -> Iterator[tuple[str, str]]:
    for holds, reasons in _MISFITS:
        if holds(settings):
            yield from (
                own for own in reasons.items() if getattr(settings, own[0]) != getattr(_DEFAULTS, own[0])
            )


def fitted(settings: Settings) -> Settings:
    """Without what has no place in its format. Taking one setting back can leave another without one."""
    while back := {name: getattr(_DEFAULTS, name) for name, _ in misfits(settings)}:
        settings = replace(settings, **back)
    return settings


def check_fits(settings: Settings, name: str) -> None:
    """`name` is the setting that is being changed."""
    if why := dict(misfits(settings)).get(name):
        raise Refusal(why)
    if settings.is_open and name in _OF_BYES:
        raise Refusal(_NO_BYES)


def check_format(settings: Settings) -> None:
    """What no change of format can mend."""
    if settings.has_boards and not settings.has_rounds:
        raise Refusal(
            "Teams on several boards line up round by round, so they need rounds. "
            "Set boards to 1, or choose a format with rounds."
        )
    if settings.is_open and (misfit := next(filter(needs_rounds, settings.order), None)):
        raise Refusal(
            f"{misfit.label} takes everybody to have the same rounds, and open play has none. "
            "Choose tie-breaks such as PPG, WIN, DE or OMW."
        )
    if settings.max_games and settings.games_for_a_place > settings.max_games:
        raise Refusal(
            f"A place would need {settings.games_for_a_place} games, which is more than a player may have. "
            "Change min_games or max_games."
        )
