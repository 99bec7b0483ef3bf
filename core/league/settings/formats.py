"""Settings that make no sense in a format. They are refused, and a change of format takes them back."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from core.errors import Refusal
from core.language import Saying, say
from core.league.settings.values import LeagueFormat, Seeding, Settings
from core.pods import ranking
from core.scoring.open_play import needs_rounds
from core.tournament import HouseRules, RankBy

CHANGE_ONE = Saying("Change one of the two.")
_DEFAULTS = Settings()
_ONLY_OPEN = Saying("That is for open play. Set format to open first.")
_NO_ROUNDS = Saying("There are no rounds here. That would be for the knockout, so set cut_size first.")
_NO_BYES = Saying("Open play has no rounds, and so no byes.")

_NO_SCORES = Saying("A table of several players has an order, and no score.")
_BY_HAND = Saying(
    "At tables of several players the bot forfeits nobody. A moderator can mark a player absent."
)
NOT_FOR_PODS = {
    **dict.fromkeys(
        ("match_length", "games_per_match", "knockout_length", "final_length", "draws"), _NO_SCORES
    ),
    **dict.fromkeys(("require_score", "awarded_score", "points_per_score", "tallies", "bonuses"), _NO_SCORES),
    **dict.fromkeys(("auto_rule", "unplayed_at_deadline", "strike_limit", "grace"), _BY_HAND),
    **dict.fromkeys(
        ("elimination", "third_place"),
        Saying("The cut is a final table, after semi-finals if it needs them."),
    ),
    **dict.fromkeys(
        HouseRules.__struct_fields__, Saying("That is for the tie-breaks of games with two sides.")
    ),
    "require_evidence": Saying("A table's report takes no evidence. Its players confirm it."),
    "default_time": Saying("A table agrees its time in its thread. how_to_play can name a usual one."),
    "colours": Saying("A table of several players has no White and Black."),
    "bye_points": Saying("At tables of several players, a bye scores as first place."),
    "extra_games": Saying("At tables of several players, nobody is left without a game."),
    "chances": Saying("A table of several players has too many endings to try, so there are no chances."),
    "pairing": Saying("FIDE's Dutch system pairs two players, and cannot seat a table."),
    "groups": Saying("Tables are seated from the whole field. For separate fields, make divisions."),
}
_AGAINST_PODS = {
    "format": Saying(
        "Tables of several players do not go with that {setting}: they are a Swiss or open play."
    ),
    "boards": Saying("Tables of several players do not go with that {setting}: a team match has two sides."),
    "site": Saying("Tables of several players do not go with that {setting}: a game there has two players."),
    "rank_by": Saying(
        "Tables of several players do not go with that {setting}: a rating is worked out from games of two."
    ),
    "seeding": Saying(
        "Tables of several players do not go with that {setting}: "
        "a series' ratings are worked out from games of two."
    ),
}

# When some settings have no place, and for each the reason.
_MISFITS: list[tuple[Callable[[Settings], object], dict[str, Saying]]] = [
    (lambda settings: settings.has_pods, NOT_FOR_PODS),
    (
        lambda settings: not settings.has_pods,
        {"place_points": Saying("That is for tables of several players. Set table_size first.")},
    ),
    (
        lambda settings: not settings.is_open,
        dict.fromkeys(("max_games", "max_meetings", "min_games", "rank_by"), _ONLY_OPEN),
    ),
    (
        lambda settings: not settings.format.cycles,
        {"any_order": Saying("Only a round robin is played in any order.")},
    ),
    (
        lambda settings: settings.has_rounds,
        {
            "closes": Saying(
                "That is for open play, or a round robin with any_order on. Rounds have deadlines."
            )
        },
    ),
    (
        lambda settings: not settings.has_rounds,
        {
            "rounds": Saying("There are no rounds here. closes says when play ends."),
            "extra_games": Saying("There are no rounds here, so nobody is left without a game."),
        },
    ),
    (
        lambda settings: not (settings.has_rounds or settings.cut_size),
        dict.fromkeys(("deadline", "auto_advance", "default_time"), _NO_ROUNDS),
    ),
    (
        lambda settings: settings.is_open and not settings.cut_size,
        {"auto_rule": Saying("In open play a game that was not played lapses, and nobody forfeits.")},
    ),
    (
        lambda settings: settings.is_open,
        {
            "unplayed_at_deadline": Saying(
                "In open play a game that was not played lapses, and counts for nothing."
            ),
            "groups": Saying("In open play anybody can meet anybody. For separate tables, make divisions."),
            "check_in": Saying("In open play nobody is paired unasked, so nobody has to check in."),
            "chances": Saying(
                "In open play nobody knows which games are still to come, so there are no chances."
            ),
            "pairing": Saying("In open play the players find their own opponents."),
        },
    ),
    (
        lambda settings: settings.format is LeagueFormat.KNOCKOUT,
        {
            "unplayed_at_deadline": Saying(
                "A knockout game needs a winner, so an unplayed one goes to a moderator."
            )
        },
    ),
]
_OF_BYES = ("bye_points", "late_entry_points", "requested_byes", "requested_bye_points", "last_round_byes")


def misfits(settings: Settings) -> Iterator[tuple[str, Saying]]:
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
        raise Refusal(why())
    if settings.is_open and name in _OF_BYES:
        raise Refusal(_NO_BYES())


def check_format(settings: Settings) -> None:
    """What no change of format can mend."""
    _check_pods(settings)
    if settings.has_boards and not settings.has_rounds:
        raise Refusal(
            say(
                "Teams on several boards line up round by round, so they need rounds. "
                "Set boards to 1, or choose a format with rounds."
            )
        )
    if settings.is_open and (misfit := next(filter(needs_rounds, settings.order), None)):
        raise Refusal(
            say(
                "{tiebreak} takes everybody to have the same rounds, and open play has none. "
                "Choose tie-breaks such as PPG, WIN, DE or OMW.",
                tiebreak=misfit.label,
            )
        )
    if settings.max_games and settings.games_for_a_place > settings.max_games:
        raise Refusal(
            say(
                "A place would need {count} games, which is more than a player may have. "
                "Change min_games or max_games.",
                count=settings.games_for_a_place,
            )
        )


def _check_pods(settings: Settings) -> None:
    if not settings.has_pods:
        if {*settings.tiebreaks} & {ranking.COUNT_BACK, ranking.WIN_RATE}:
            raise Refusal(say("That tie-break is for tables of several players. Set table_size first."))
        return
    clashes = {
        "format": settings.format.cycles or settings.format is LeagueFormat.KNOCKOUT,
        "boards": settings.boards,
        "site": settings.site,
        "rank_by": settings.rank_by is RankBy.RATING,
        "seeding": settings.seeding is Seeding.SERIES,
    }
    for name, clash in clashes.items():
        if clash:
            raise Refusal(f"{_AGAINST_PODS[name](setting=name)} {CHANGE_ONE}")
    if not {*settings.tiebreaks} <= ranking.TIEBREAKS.keys():
        raise Refusal(str(ranking.ONLY_THESE))
    assert settings.table_size
    if (settings.cut_size or 0) > (most := settings.table_size.usual**2):
        raise Refusal(
            say(
                "Semi-finals and a final of that size hold {most} players. Choose a smaller cut_size.",
                most=most,
            )
        )
    if not settings.place_worth.places[0] > 0:
        raise Refusal(say("First place must be worth something. Set place_points."))
