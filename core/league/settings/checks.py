"""Settings that do not go together, or with the play so far."""

from typing import Any

from msgspec.structs import replace

from core import limits
from core.errors import Refusal
from core.league.settings import Engine, Settings
from core.league.settings.values import DeckLists, Elimination, LeagueFormat
from core.league.state import League

_NOT_FOR_TEAMS = {
    "site": "a game there is between two people, so it needs several boards",
    "check_in": "a team plays with whoever has not asked for the round off",
    "extra_games": "a player without a game is a reserve or a substitute",
    "categories": "the table is of teams, which have no rating class",
    "decklists": "a team that plays as one side has no single list",
    "chances": "matches of several boards have too many endings to try",
    "pairing": "FIDE's Dutch system is for individuals",
}


def check_new(settings: Settings) -> None:
    if settings.rounds and settings.format is not LeagueFormat.SWISS:
        raise Refusal("A round robin or a knockout has as many rounds as its field needs. Leave rounds out.")
    check_together(settings)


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
    for name in (name for name, clash in clashes.items() if clash and settings.boards):
        raise Refusal(f"Teams do not go with {name}: {_NOT_FOR_TEAMS[name]}. Change one of the two.")


def check_against_play(league: League, name: str, value: Any) -> None:
    if name == "channel" and value is None:
        raise Refusal("A league needs a channel. Pick one from the list.")
    if name == "check_in" and value and league.round:
        raise Refusal("Check-in is for round 1, which is already published.")
    if name == "starts" and value and league.round:
        raise Refusal("Round 1 is already published. auto_advance says when later rounds come out.")
    if name in ("cut_size", "elimination", "third_place", "rounds") and league.cut and league.cut.after:
        raise Refusal("The cut has been made. /mod undo takes it back, if none of its games has begun.")
    if name in ("elimination", "third_place") and league.cut:
        raise Refusal("The bracket is fixed once round 1 is published.")
    if name == "cut_size" and value and league.settings.format is LeagueFormat.KNOCKOUT:
        raise Refusal("Everyone plays in a knockout league, so it has no cut. Choose another format first.")
    if name == "third_place" and value and league.settings.elimination is Elimination.DOUBLE:
        raise Refusal(
            "Double elimination settles third place in its losers' final, so it needs no match for it."
        )
    if name in ("min_rating", "max_rating"):
        after = replace(league.settings, **{name: value})
        if (after.min_rating or 0) > (after.max_rating or limits.RATING):
            raise Refusal("The lowest rating would be above the highest. Change the other one first.")
    other_role = {"player_role": league.home.moderator_role, "moderator_role": league.home.player_role}
    if value and other_role.get(name) == value:
        raise Refusal("That would make every player a moderator. Use two different roles.")
    if name == "boards" and league.round:
        raise Refusal("The number of boards is fixed once round 1 is published.")
    if name == "boards" and not value and league.competitors():
        raise Refusal("The league has teams. Drop them with /mod drop first.")
    if name == "boards" and not league.settings.boards and (league.groups or league.apart):
        raise Refusal(
            "Players are grouped by hand or kept apart. Take that back before making it a team league."
        )
    if name in Settings.__struct_fields__:
        check_together(replace(league.settings, **{name: value}))
    field = len(league.competitors())
    if name == "groups" and league.round:
        raise Refusal("The groups are fixed once round 1 is published.")
    if name == "groups" and value and league.settings.format is LeagueFormat.KNOCKOUT:
        raise Refusal("A knockout league has no groups. For groups and then a knockout, choose a top cut.")
    if name in ("format", "groups"):
        after = replace(league.settings, **{name: value})
        if after.format.cycles and field > limits.ROUND_ROBIN_PLAYERS * (after.groups or 1):
            raise Refusal(
                f"A round robin holds {limits.ROUND_ROBIN_PLAYERS} players, and the league has {field}. "
                "Split them into enough groups first."
            )
    if name == "pairing" and value is Engine.DUTCH and field > limits.DUTCH_PLAYERS:
        raise Refusal(f"The Dutch system takes {limits.DUTCH_PLAYERS} players, and the league has {field}.")
    if name == "format" and league.round:
        raise Refusal("The format is fixed once round 1 is published.")
    if (
        name == "format"
        and any(entry.bookings for entry in league.competitors())
        and value is not LeagueFormat.SWISS
    ):
        raise Refusal("Only a Swiss has rounds off, and some are booked. Take them away with /mod bye first.")
    if name == "rounds" and (league.cut or league.settings.format is not LeagueFormat.SWISS):
        raise Refusal("A round robin or a knockout has as many rounds as its field needs.")
    if name == "rounds" and league.round > (value or 0):
        raise Refusal(f"Round {league.round} is already published, so choose {league.round} or more.")
