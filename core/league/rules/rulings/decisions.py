"""Moderators deciding games and adjusting points."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from core import limits
from core.errors import Refusal
from core.language import say
from core.league.change import Change, moderators_only, require_running
from core.league.events import Adjusted, CarriedOver, Decided, EvidenceAsked, GameRestored, Postponed, Undone
from core.league.model import Adjustment, Basis, Decision, Game
from core.league.notices import EvidenceRequest, Postponement, ResultGiven, TakenBack
from core.league.results import Result
from core.league.rules.registration import seats
from core.league.rules.results.checks import check_result, require_numbers
from core.league.rules.results.reports import require_undecided
from core.league.rules.rulings.calls import close_case
from core.league.rules.rulings.cases import is_in_the_digest, ruled_in, trouble
from core.league.search import game_by_id, game_in_round, require_competitor
from core.league.state import League
from core.league.text.outcomes import result_sentence
from core.numbers import thousands
from core.tournament import RankBy


class Ruling(Struct, frozen=True):
    game: int
    result: Result
    reason: str | None = None
    replaces: Result | None = None  # the result that the moderator saw, and means to correct


def games_meant(league: League, entry: int, or_a_correction: bool) -> list[Game]:
    """Those that a ruling on that player may be for, when it names no round. The latest comes first.

    They are this round's, and any earlier one that is open or contested. With `or_a_correction` every earlier
    one is too, unless this round's has a result or awaits a ruling. Without rounds, any may be meant.
    """
    if league.without_rounds and league.round:
        games = sorted(league.games_of(entry), key=lambda game: (bool(game.decision), -game.decided_in))
        return games or [game_in_round(league, entry)]
    own = [game for number in range(league.round, 0, -1) if (game := league.game_of(entry, number))]
    current = league.game_of(entry, league.round)
    expected = current and (current.decision or current.reports or trouble(league, current))
    if not or_a_correction or expected:
        own = [game for game in own if game is current or game.decision is None or game.amendment]
    return own or [game_in_round(league, entry)]  # which says why there is none


@moderators_only
def rule(change: Change, ruling: Ruling) -> Game:
    league = change.league
    game = game_by_id(league, ruling.game)
    standing = game.decision.result if game.decision else None
    if standing is None and ruling.replaces:
        raise Refusal(say("That game has been reopened since you looked. /mod queue shows it."))
    if standing and (standing != ruling.replaces or says_the_same(ruling.result, standing)):
        raise Refusal(
            say(
                "That game is already decided: {result_sentence}. "
                "To correct it, give another result with /mod result.",
                result_sentence=result_sentence(league, game, standing),
            )
        )
    check_result(league, game, ruling.result)
    winner = league.meeting_with(game).winner
    result = with_known_numbers(game, ruling.result)
    if league.settings.ranks_by_numbers:
        require_numbers(league, game, result, is_own=False)
    decide(change, game, result, change.note(ruling.reason))
    if league.has_been_built_on(game) and winner != league.meeting_with(league.games[game.id]).winner:
        raise Refusal(
            say("The next knockout round was made from that winner. Take it back with /mod undo first.")
        )
    change.notify(ResultGiven(game.id, change.number, corrected=standing is not None))
    return league.games[game.id]


def decide(change: Change, game: Game, result: Result, note: int | None) -> None:
    own = change.league.side_of(change.member.account)
    basis = Basis.OWN_RULING if own and own.id in game.sides else Basis.RULING
    change.record(Decided(game.id, Decision(result, basis, note)))


@moderators_only
def postpone(change: Change, game_id: int, reason: str | None = None) -> Game:
    league = change.league
    game = game_by_id(league, game_id)
    require_undecided(league, game)
    if league.is_in_no_round(game):
        raise Refusal(
            say("There is no next round for it to hold up. To give it more time, use its card in /mod queue.")
        )
    if not league.stage_of(game.round).has_postponements:
        raise Refusal(say("The next knockout round needs this winner, so the game cannot be postponed."))
    if game.postponed and not game.carried:
        raise Refusal(say("That game is already postponed."))
    note = change.note(reason)
    change.record(Postponed(game.id, change.now, note))
    close_case(change, game.id)
    change.notify(Postponement(game.id, change.number, note))
    return league.games[game.id]


@moderators_only
def ask_for_evidence(change: Change, game_id: int) -> Game:
    """They are asked once a case, however often the button is pressed."""
    game = game_by_id(change.league, game_id)
    require_undecided(change.league, game)
    if not game.evidence_asked or game.evidence_asked < game.escalated:
        change.record(EvidenceAsked(game.id))
        change.notify(EvidenceRequest(game.id, change.number))
    return game


@moderators_only
def reopen(change: Change, game_id: int, decided_in: int) -> Game:
    """Take back what the clock ruled. Unlike /mod undo, it works after the next round is out too."""
    league = change.league
    game = game_by_id(league, game_id)
    require_running(league)
    if not is_in_the_digest(game) or ruled_in(game) != decided_in:
        raise Refusal(say("That ruling has already been undone or corrected. /mod queue shows what is open."))
    if game.amendment:
        raise Refusal(
            say("A player has proposed the right result for that game. Rule on that, in /mod queue.")
        )
    has_left = any(league.entries[side].left for side in game.sides)
    if has_left or league.has_been_built_on(game) or league.stage_of(game.round).last_round < league.round:
        raise Refusal(say("That game can no longer be played. Correct its result with /mod result instead."))
    if not game.decision:
        game = replace(game, postponed=False, put_off=0, deadline=game.expired)
    change.record(Undone(decided_in), GameRestored(game.id, replace(game, decision=None, manual=True)))
    if game.round < league.round and not game.postponed:
        change.record(CarriedOver(game.id))
    seats.review_strikes(change)
    change.notify(TakenBack(game.id, change.number, None, own_game=False))
    return league.games[game.id]


@moderators_only
def adjust(change: Change, entry: int, points: Fraction, reason: str) -> None:
    require_competitor(change.league, entry)
    if change.league.settings.rank_by is RankBy.RATING:
        raise Refusal(
            say("This league ranks by rating, which points do not change. /mod result corrects a game.")
        )
    note = change.note(reason)
    if note is None:
        raise Refusal(say("Give a reason: it is shown with the standings."))
    if not 0 < abs(points) <= 1000:
        raise Refusal(say("Give the points to add, like 1, or to take, like -0.5; at most 1000."))
    change.record(Adjusted(entry, Adjustment(points, change.league.round, note)))
    require_room_for_adjustments(change.league)


def require_room_for_adjustments(league: League) -> None:
    counts = [len(entry.adjustments) for entry in league.entries.values()]
    if sum(counts) > limits.ADJUSTMENTS or max(counts, default=0) > limits.ADJUSTMENTS_EACH:
        raise Refusal(
            say(
                "A league holds {most} adjustments, and {most_each} for one player. "
                "Take some back with /mod undo, and give their sum as one.",
                most=thousands(limits.ADJUSTMENTS),
                most_each=limits.ADJUSTMENTS_EACH,
            )
        )


def says_the_same(given: Result, standing: Result) -> bool:
    return given.filled_from(standing) == standing


def with_known_numbers(game: Game, result: Result) -> Result:
    """Upholding a report keeps its numbers, and correcting one number keeps the others."""
    if game.decision and game.decision.result.outcomes == result.outcomes:
        return result.filled_from(game.decision.result)
    reported = {report.result for report in game.latest_reports}
    upheld = [version for version in reported if says_the_same(result, version)]
    return upheld[0] if len(upheld) == 1 else result
