"""Which games need a moderator."""

from enum import Enum, auto

from msgspec.structs import replace

from core.language import say
from core.league.model import Basis, Game
from core.league.rules.deadlines.windows import awaited, open_window
from core.league.rules.no_shows import claims
from core.league.rules.no_shows.fair_chance import doubt_about_the_claim, guest_in, obstacle
from core.league.rules.open_play.games import would_lapse
from core.league.rules.rulings.suggestions import Suggestion, forfeiting, suggest
from core.league.rules.sites import sightings
from core.league.settings import MINUTE, UnplayedRule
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
    is_open = game.id in league.undecided and not game.made
    return league.settings.auto_rule and is_open and not taken_up and not guest_in(league, game)


def is_left_to_the_rule(league: League, game: Game) -> bool:
    """The league has a rule for unplayed games, and nobody has taken this one up."""
    if league.settings.unplayed_at_deadline is UnplayedRule.ASK or game.id not in league.undecided:
        return False
    taken_up = game.manual or game.put_off or game.call or game.dispute or game.claim or game.reports
    return not (taken_up or guest_in(league, game)) and league.stage_of(game.round).has_table


def is_watched(league: League, game: Game) -> bool:
    """The clock may decide it, so its players get a last call."""
    return is_left_to_the_clock(league, game) or is_left_to_the_rule(league, game)


def falls_under_the_rule(league: League, game: Game) -> bool:
    return _is_for_the_rule(league, game) and not obstacle(league, game)


def _is_for_the_rule(league: League, game: Game) -> bool:
    if not (is_left_to_the_rule(league, game) and is_overdue(league, game)):
        return False
    tried = set(game.sides) if game.agreed and game.agreed.by else {offer.by for offer in game.offers}
    came = [side for side in game.sides if game.arrival_of(side)]
    one_sided = len(tried) == 1 or len(came) == 1 or any(map(game.early_claim_by, game.sides))
    return not (one_sided or is_a_clear_forfeit(league, game))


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
    if would_lapse(league, game) or falls_under_the_rule(league, game):
        return True
    return not (game.claim or game.held_in) and is_a_clear_forfeit(league, game)


def left_at_the_deadline(league: League, game: Game) -> bool:
    """The digest counts these."""
    return game.expired > 0 and trouble(league, game) in (Trouble.OVERDUE, Trouble.IN_DOUBT)


def ruled_by_the_clock(game: Game) -> bool:
    basis = game.decision and game.decision.basis
    return basis in (Basis.AUTOMATIC, Basis.NO_SHOW) and game.decided_in > 0 and not game.void


def is_in_the_digest(game: Game) -> bool:
    """The clock has forfeited somebody in it, or has applied the league's rule."""
    if game.decision:
        by_the_rule = game.decision.basis is Basis.UNPLAYED and game.decided_in > 0 and not game.void
        return by_the_rule or ruled_by_the_clock(game)
    return bool(game.put_off) and not (game.void or game.reports)


def digest_for(league: League, game: Game) -> int:
    """Its deadline, or 0 before any. Without rounds a claim has a digest to itself, by its game's ID."""
    return game.expired or (-game.id if league.is_in_no_round(game) else 0)


def ruled_in(game: Game) -> int:
    """The log entry that put it in the digest."""
    return game.decided_in if game.decision else game.put_off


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
    if _is_for_the_rule(league, game) and (why := obstacle(league, game)):
        return Suggestion(None, why.reason, ask=why.ask)
    if game.reports or game.claim or sightings.have_met(league, game) or (deadline and deadline <= now):
        return found
    if agreed and now < agreed.time <= (deadline or agreed.time):
        return Suggestion(None, say("Their agreed time is still to come."), wait=True)
    winner = next(
        (side for side in game.sides if [game.opponent_of(side)] == forfeiting(game, found.result)), None
    )
    could_claim = winner and (opens := claims.opens_at(league, game, winner)) and opens <= now
    if found.ask or could_claim or trouble(league, game):
        return found
    return Suggestion(None, say("They still have time to play."), wait=True)
