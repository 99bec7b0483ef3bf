"""Settings that do not go together, or with the play so far."""

from typing import Any

from msgspec.structs import replace

from core import limits
from core.errors import Refusal
from core.language import Saying, say
from core.league.settings import Engine, Settings
from core.league.settings.formats import CHANGE_ONE, NOT_FOR_PODS, check_fits, check_format, misfits
from core.league.settings.values import DeckLists, Elimination, LeagueFormat, UnplayedRule
from core.league.state import League
from core.numbers import local, say_n

_NOT_FOR_TEAMS = {
    "site": Saying(
        "Teams do not go with {setting}: a game there is between two people, so it needs several boards."
    ),
    "check_in": Saying(
        "Teams do not go with {setting}: a team plays with whoever has not asked for the round off."
    ),
    "extra_games": Saying(
        "Teams do not go with {setting}: a player without a game is a reserve or a substitute."
    ),
    "categories": Saying(
        "Teams do not go with {setting}: the table is of teams, which have no rating class."
    ),
    "decklists": Saying("Teams do not go with {setting}: a team that plays as one side has no single list."),
    "chances": Saying(
        "Teams do not go with {setting}: matches of several boards have too many endings to try."
    ),
    "pairing": Saying("Teams do not go with {setting}: FIDE's Dutch system is for individuals."),
}
_FIXED_BY_ROUND_1 = {
    "check_in": Saying("Check-in is for round 1, which is already published."),
    "starts": Saying("Round 1 is already published. auto_advance says when later rounds come out."),
    "boards": Saying("The number of boards is fixed once round 1 is published."),
    "any_order": Saying("Whether the games come in rounds is fixed once the first are out."),
    "groups": Saying("The groups are fixed once round 1 is published."),
    "format": Saying("The format is fixed once play has begun."),
}
_FIXED_BY_THE_CUT = (
    *("cut_size", "elimination", "third_place", "rounds", "closes"),
    *("max_games", "max_meetings", "min_games", "rank_by"),
)
_NOT_IN_A_KNOCKOUT = {
    "cut_size": Saying("Everyone plays in a knockout league, so it has no cut. Choose another format first."),
    "groups": Saying("A knockout league has no groups. For groups and then a knockout, choose a top cut."),
    "chances": Saying(
        "A knockout league has no table to work out chances from. Choose another format first."
    ),
}
SEMI_FINALISTS = 4


def check_new(settings: Settings) -> None:
    if settings.rounds and settings.format is LeagueFormat.KNOCKOUT:
        raise Refusal(say("A knockout has as many rounds as its field needs. Leave rounds out."))
    check_fits(settings, "rounds")
    check_all(settings)


def check_all(settings: Settings) -> None:
    for name, why in misfits(settings):
        raise Refusal(say("{setting} would have no place.", setting=name) + f" {why}")
    check_together(settings)
    check_scoring(settings)


def check_scoring(settings: Settings) -> None:
    """It takes the settings once all of a change is made, as they rest on each other."""
    check_format(settings)
    if settings.points.win == settings.points.loss and not settings.points_per_score:
        raise Refusal(
            say(
                "With points {points} a win is worth no more than a loss. "
                "That needs points_per_score: set it first, and give a win more points before you turn "
                "it off.",
                points=local(str(settings.points)),
            )
        )
    if settings.chances and (why := why_no_chances(settings)):
        raise Refusal(f"{why} {CHANGE_ONE}")
    if settings.scoring.vary and settings.pairing is Engine.DUTCH and not settings.has_boards:
        raise Refusal(
            say(
                "FIDE's Dutch system knows no points from the score, and no bonuses. "
                "Set pairing to swiss, or do without them."
            )
        )
    if settings.unplayed_at_deadline is UnplayedRule.DRAW and not settings.draws:
        raise Refusal(
            say("Without draws, an unplayed game cannot be one. Change draws or unplayed_at_deadline.")
        )
    if settings.tallies and settings.site:
        raise Refusal(say("{site} reports no tallies. Turn one of the two off.", site=settings.site))


def why_no_chances(settings: Settings) -> str:
    if settings.has_boards:
        return say(
            "Chances cannot be worked out where matches of several boards have too many endings to try."
        )
    if settings.scoring.vary:
        return say(
            "Chances cannot be worked out where points come from the score or from bonuses, "
            "as a game then has too many endings to try."
        )
    if any(tiebreak.tallies for tiebreak in settings.order):
        return say("Chances cannot be worked out where a tie-break counts a tally, which has no limit.")
    return ""


def check_together(settings: Settings) -> None:
    """What a team league cannot have."""
    clashes = {
        "check_in": settings.check_in,
        "extra_games": settings.extra_games,
        "categories": settings.categories,
        "decklists": settings.decklists is not DeckLists.OFF and not settings.has_boards,
        "site": settings.site is not None and not settings.has_boards,
        "chances": settings.chances and settings.has_boards,
        "pairing": settings.pairing is Engine.DUTCH and settings.has_boards,
    }
    for name, clash in clashes.items():
        if clash and settings.boards:
            raise Refusal(f"{_NOT_FOR_TEAMS[name](setting=name)} {CHANGE_ONE}")


def check_against_play(league: League, name: str, value: Any) -> None:
    """Check a new value for one setting against what has been played."""
    if name in Settings.__struct_fields__:
        check_fits(replace(league.settings, **{name: value}), name)
    _check_not_fixed(league, name, value)
    if name in Settings.__struct_fields__:
        after = replace(league.settings, **{name: value})
        _check_knockout(after, name, value)
        _check_match(league, after, name, value)
        _check_entry(league, after, name)
        _check_field(league, after, name)
        check_together(after)
    _check_place(league, name, value)


def _check_not_fixed(league: League, name: str, value: Any) -> None:
    if league.round and name in _FIXED_BY_ROUND_1 and (value or name not in ("check_in", "starts")):
        raise Refusal(_FIXED_BY_ROUND_1[name]())
    if name in _FIXED_BY_THE_CUT and league.cut and league.cut.after:
        raise Refusal(say("The cut has been made. /mod undo takes it back, if none of its games has begun."))
    if name == "table_size" and league.cut:
        raise Refusal(say("The cut has been made, so the size of its tables is fixed."))
    if name in ("elimination", "third_place") and league.cut:
        raise Refusal(say("The bracket is fixed once round 1 is published."))
    if name == "rounds" and league.stage.has_bracket:
        raise Refusal(say("A knockout has as many rounds as its field needs."))
    if (
        name == "rounds"
        and league.round
        and league.stage.has_fixtures
        and not 0 < (value or 0) <= len(league.rounds)
    ):
        raise Refusal(
            say_n(
                "Round 1 fixed {count} round. There can be no more.",
                "Round 1 fixed {count} rounds. There can be fewer now, but no more.",
                len(league.rounds),
            )
        )
    if name == "rounds" and league.round > (value or 0):
        raise Refusal(
            say("Round {number} is already published, so choose {number} or more.", number=league.round)
        )


def _check_knockout(after: Settings, name: str, value: Any) -> None:
    if value and after.format is LeagueFormat.KNOCKOUT and name in _NOT_IN_A_KNOCKOUT:
        raise Refusal(_NOT_IN_A_KNOCKOUT[name]())
    if name == "third_place" and value and after.elimination is Elimination.DOUBLE:
        raise Refusal(
            say("Double elimination settles third place in its losers' final, so it needs no match for it.")
        )
    if name == "third_place" and value and (after.cut_size or SEMI_FINALISTS) < SEMI_FINALISTS:
        raise Refusal(
            say(
                "A top {count} has no two semi-finals, whose losers would play for third.",
                count=after.cut_size,
            )
        )


def _check_match(league: League, after: Settings, name: str, value: Any) -> None:
    """A setting that would do nothing is refused."""
    ends_in_a_knockout = after.cut_size or league.cut or after.format is LeagueFormat.KNOCKOUT
    if name in ("knockout_length", "final_length") and value and not ends_in_a_knockout:
        raise Refusal(say("This league has no knockout. Set cut_size first, or use match_length."))
    if name == "unplayed_at_deadline" and value is not UnplayedRule.ASK:
        if league.stage.has_bracket:
            raise Refusal(say("Only the knockout is left, where an unplayed game goes to a moderator."))
        if not (after.round_length or after.deadline or after.closes):
            raise Refusal(say("Games here have no deadline. Set round_length or deadline first."))
    if name == "claim_hours" and after.has_pods:
        raise Refusal(NOT_FOR_PODS["auto_rule"]())
    if name == "board_scores" and not after.has_boards:
        raise Refusal(say("That is for teams that play on several boards."))


def _check_entry(league: League, after: Settings, name: str) -> None:
    starts = None if league.round else after.starts  # a moderator may have begun early
    if name in ("starts", "closes") and starts and after.closes and after.closes <= starts:
        raise Refusal(say("Play would end before it starts. Change the other date first."))
    if name in ("min_rating", "max_rating") and (after.min_rating or 0) > (after.max_rating or limits.RATING):
        raise Refusal(say("The lowest rating would be above the highest. Change the other one first."))
    if name in ("player_cap", "cut_size", "groups", "boards") and after.player_cap:
        sides = max(after.cut_size or 0, 2 * (after.groups or 0), 2 if after.boards else 0)
        if (needed := sides * (after.boards or 1)) > after.player_cap:
            raise Refusal(
                say(
                    "That format takes {needed} players, and the league would have {seats} seats. "
                    "Allow more seats, or choose a smaller cut, fewer groups or fewer boards.",
                    needed=needed,
                    seats=after.player_cap,
                )
            )


def _check_field(league: League, after: Settings, name: str) -> None:
    field = league.competitors()
    if name == "boards" and not after.boards and field:
        raise Refusal(say("The league has teams. Drop them with /mod drop first."))
    if name == "boards" and not league.settings.boards and (league.groups or league.apart):
        raise Refusal(
            say("Players are grouped by hand or kept apart. Take that back before making it a team league.")
        )
    room = limits.ROUND_ROBIN_PLAYERS * (after.groups or 1)
    if name in ("format", "groups") and after.format.cycles and len(field) > room:
        raise Refusal(
            say(
                "A round robin holds {most} players, and the league has {count}. "
                "Split them into enough groups first.",
                most=limits.ROUND_ROBIN_PLAYERS,
                count=len(field),
            )
        )
    if name == "pairing" and after.pairing is Engine.DUTCH and len(field) > limits.DUTCH_PLAYERS:
        raise Refusal(
            say(
                "The Dutch system takes {most} players, and the league has {count}.",
                most=limits.DUTCH_PLAYERS,
                count=len(field),
            )
        )
    if name == "format" and after.format is not LeagueFormat.SWISS and any(entry.bookings for entry in field):
        raise Refusal(
            say("Only a Swiss has rounds off, and some are booked. Take them away with /mod bye first.")
        )


def _check_place(league: League, name: str, value: Any) -> None:
    """Check the league's place in its server, and in its series."""
    home = league.home
    if name == "channel" and value is None:
        raise Refusal(say("A league needs a channel. Pick one from the list."))
    if value and value == {"player_role": home.moderator_role, "moderator_role": home.player_role}.get(name):
        raise Refusal(say("That would make every player a moderator. Use two different roles."))
    if name == "promote" and value and home.division == 1:
        raise Refusal(
            say("Division 1 has none above it. Set that in the division below, which sends players up.")
        )
