"""Which games need a moderator."""

from enum import Enum, auto

from msgspec.structs import replace

from core.league.model import Basis, Game
from core.league.rules.deadlines.windows import awaited, open_window
from core.league.rules.no_shows import claims
from core.league.rules.no_shows.fair_chance import doubt_about_the_claim, guest_in
from core.league.rules.rulings.suggestions import Suggestion, forfeiting, suggest
from core.league.rules.sites import sightings
from core.league.settings import MINUTE
from core.league.state import League


class Trouble(Enum):
    DISPUTED = auto()
    CONTESTED = auto()
    IN_DOUBT = auto()
    AMENDED = auto()
    CALLED = auto()
    CONTRADICTED = auto()
    ODD_ENDING = auto()
    OVERDUE = auto()
    HELD = auto()


def is_overdue(league: League, game: Game) -> bool:
    """Whether it is past its deadline, with no answer still to wait for.

    Reporting again and again buys no time.
    """
    waiting = open_window(league, game) and len(game.reports) <= 2
    return game.expired > 0 and game.expired == league.deadline_of(game) and not waiting


def is_left_to_the_clock(league: League, game: Game) -> bool:
    """Nobody has taken the game up, and both its players could have."""
    taken_up = game.manual or game.restarted or game.call or game.dispute or game.claim or game.reports
    is_open = game.id in league.undecided
    return league.settings.auto_rule and is_open and not taken_up and not guest_in(league, game)


def is_a_clear_forfeit(league: League, game: Game) -> bool:
    """By a claim that nobody has answered, or at its deadline. It may yet be held back."""
    if game.id not in league.undecided:
        return False
    if game.claim:
        return bool(awaited(league, replace(game, held_in=0)))
    return is_overdue(league, game) and is_left_to_the_clock(league, game) and suggest(league, game).clear


def is_held(league: League, game: Game) -> bool:
    return bool(game.held_in) and is_a_clear_forfeit(league, game)


def rules_itself(league: League, game: Game) -> bool:
    """Whether the clock rules the game at its deadline."""
    return not (game.claim or game.held_in) and is_a_clear_forfeit(league, game)


def left_at_the_deadline(league: League, game: Game) -> bool:
    """The digest counts these."""
    return game.expired > 0 and trouble(league, game) in (Trouble.OVERDUE, Trouble.IN_DOUBT)


def ruled_by_the_clock(game: Game) -> bool:
    basis = game.decision and game.decision.basis
    return basis in (Basis.AUTOMATIC, Basis.NO_SHOW) and game.decided_in > 0 and not game.void


def trouble(league: League, game: Game) -> Trouble | None:
    if game.void or (league.ended and not game.decision):
        return None
    if game.decision:  # after the end, its players can no longer settle a correction between them
        return Trouble.AMENDED if game.amendment and (game.amendment.referred or league.ended) else None
    if game.dispute:
        return Trouble.DISPUTED
    held = is_held(league, game)
    if game.claim and not held and not awaited(league, game):
        return Trouble.IN_DOUBT if doubt_about_the_claim(league, game) else Trouble.CONTESTED
    if game.call:
        return Trouble.CALLED
    if sightings.contradicts_the_report(league, game):
        return Trouble.CONTRADICTED
    if not game.reports and sightings.odd_ending(league, game):
        return Trouble.ODD_ENDING
    if held:
        return Trouble.HELD
    return Trouble.OVERDUE if is_overdue(league, game) and not rules_itself(league, game) else None


def pings_by_itself(league: League, game: Game) -> bool:
    """A game that came up with its deadline does not, as the digest then pings once for all."""
    return not left_at_the_deadline(league, game) or game.escalated > game.expired_at + 5 * MINUTE


def advice(league: League, game: Game, now: int) -> Suggestion:
    """For a moderator who looks at a game at any moment, and not only once it has gone wrong."""
    found, agreed, deadline = suggest(league, game), game.time_to_keep, league.deadline_of(game)
    if game.reports or game.claim or sightings.have_met(league, game) or (deadline and deadline <= now):
        return found
    if agreed and now < agreed.time <= (deadline or agreed.time):
        return Suggestion(None, "Their agreed time is still to come.", wait=True)
    winner = next(
        (side for side in game.sides if [game.opponent_of(side)] == forfeiting(game, found.result)), None
    )
    could_claim = winner and (opens := claims.opens_at(league, game, winner)) and opens <= now
    if found.ask or could_claim or trouble(league, game):
        return found
    return Suggestion(None, "They still have time to play.", wait=True)
