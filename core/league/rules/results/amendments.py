"""A player says that a result which stands is wrong, and proposes the right one."""

from msgspec.structs import replace

from core.errors import Refusal
from core.language import say
from core.league.change import Change, moderators_only
from core.league.events import AmendmentAnswered, AmendmentDismissed, AmendmentProposed, Decided
from core.league.model import Amendment, Basis, Decision, Game
from core.league.notices import ResultAmended, ResultGiven
from core.league.results import Result, Verdict
from core.league.rules.results import reports
from core.league.rules.results.checks import check_result, require_numbers, typed_result
from core.league.rules.rulings import decisions
from core.league.search import game_by_id
from core.league.settings import DAY
from core.league.state import League

MOST = 5  # proposals in one game, as each pings the opponent


def answer_by(game: Game) -> int:
    return (game.amendment and game.amendment.late_until) or game.decided_at + DAY


def _decides_places(league: League, game: Game) -> bool:
    if league.without_rounds:  # its last round's length stands for the last round
        closes = league.rounds[1].deadline
        return league.played_out or bool(closes and game.decided_at > closes - league.settings.nominal_length)
    return not league.stage.has_table or game.round >= league.table_rounds


def is_between_its_players(league: League, game: Game) -> bool:
    """It takes a result that they entered, and never one that decides places, which they could trade."""
    decision = game.decision
    entered = decision and decision.basis in (Basis.AGREED, Basis.UNOPPOSED) and decision.result.played
    return bool(entered) and not _decides_places(league, game) and all(map(league.accounts_of, game.sides))


def is_theirs_to_correct(league: League, game: Game, now: int) -> bool:
    """Whether its players can correct it without a moderator."""
    ruled_on = game.escalated >= game.decided_at
    return is_between_its_players(league, game) and not ruled_on and now < answer_by(game)


def agreeing_settles(league: League, game: Game, amendment: Amendment, now: int) -> bool:
    """A late report is settled so even while it waits for a moderator, but not once the cut is made."""
    if amendment.late_until:
        return league.stage.has_table
    return not amendment.referred and is_theirs_to_correct(league, game, now)


def can_be_questioned(league: League, game: Game) -> bool:
    return game.decision is not None and not league.ended and game.amendments < MOST


def decided_game(change: Change, game_id: int) -> tuple[Game, int]:
    game, entry = reports.own_game(change, game_id)
    if game.decision is None:
        raise Refusal(say("That game has no result at present. /match lets you report it."))
    return game, entry


def propose(
    change: Change,
    game_id: int,
    verdict: Verdict,
    score: str | None = None,
    evidence: str | None = None,
    tallies: str | None = None,
) -> Game:
    league = change.league
    game, entry = decided_game(change, game_id)
    assert game.decision
    result, earlier = game.turned(typed_result(league, verdict, score, tallies), entry), game.amendment
    check_result(league, game, result)
    stands = decisions.says_the_same(result, game.decision.result)
    if earlier and is_answered_by(game, entry, result):
        if stands and earlier.result.agrees_with(result):
            raise Refusal(
                say(
                    "Your opponent wants to correct only the score or tallies. "
                    "Give them, your own number first."
                )
                if league.settings.tallies
                else say("Your opponent wants to correct only the score. Give it, your own number first.")
            )
        reports.add_evidence(change, game.id, evidence)
        return answer(change, game.id, earlier.id, agreed=not stands)
    if stands:
        raise Refusal(say("That is the result which stands, so there is nothing to correct."))
    if result.outcomes == game.decision.result.outcomes:  # they may give only the number that is wrong
        result = result.filled_from(game.decision.result)
    require_numbers(league, game, result)
    reports.add_evidence(change, game.id, evidence)
    if not (earlier and (earlier.by, earlier.result) == (entry, result)):
        if game.amendments >= MOST:
            raise Refusal(say("That result has been questioned too often. Please ask a moderator."))
        at_odds = earlier is not None and (earlier.referred or earlier.by != entry)
        if result.played and reports.takes_a_late_report(league, game, change.now):
            reports.require_evidence(league, league.games[game.id])
            # Moderators hear of it at once where their next step would be to cut, or to end the league.
            referred = at_odds or league.played_out or _decides_places(league, game)
            until = earlier.late_until if earlier else 0  # changing it buys no time
            until = until or reports.late_answer_by(change, game)
        else:
            referred = at_odds or not (result.played and is_theirs_to_correct(league, game, change.now))
            until = 0
        rival = _opponents_version(earlier, entry) if earlier else None
        proposed = Amendment(change.number, entry, result, referred, late_until=until, rival=rival)
        if rival and result.agrees_with(rival):  # they have come round to it
            proposed = replace(proposed, by=game.opponent_of(entry), result=rival, rival=None)
        change.record(AmendmentProposed(game.id, proposed))
        if proposed.by != entry:
            return answer(change, game.id, proposed.id, agreed=True)
    return league.games[game.id]


def _opponents_version(earlier: Amendment, entry: int) -> Result | None:
    return earlier.result if earlier.by != entry or earlier.agreed else earlier.rival


def is_answered_by(game: Game, entry: int, result: Result) -> bool:
    """A player enters the result that their opponent proposes, or the one which that would replace."""
    if not (game.decision and game.amendment and game.amendment.by != entry):
        return False
    return result.agrees_with(game.amendment.result) or decisions.says_the_same(result, game.decision.result)


def _open_amendment(game: Game, amendment_id: int) -> Amendment:
    if game.amendment is None or game.amendment.id != amendment_id:
        raise Refusal(say("That proposal has been settled or replaced."))
    return game.amendment


def answer(change: Change, game_id: int, amendment_id: int, agreed: bool) -> Game:
    league = change.league
    game, entry = reports.own_game(change, game_id)
    amendment = _open_amendment(game, amendment_id)
    if amendment.by == entry:
        raise Refusal(
            say(
                "That is your own proposal, so it is for {opponent_of} to answer.",
                opponent_of=league.name(game.opponent_of(entry)),
            )
        )
    if agreed != amendment.agreed:
        change.record(AmendmentAnswered(game.id, agreed))
    if agreed and agreeing_settles(league, game, amendment, change.now):
        change.record(Decided(game.id, Decision(amendment.result, Basis.AGREED)))
        change.notify(
            ResultGiven(game.id, change.number, corrected=True), ResultAmended(game.id, change.number)
        )
    return league.games[game.id]


def refer(change: Change, game: Game) -> None:
    """The opponent has not answered in time."""
    change.record(AmendmentAnswered(game.id, None))


@moderators_only
def settle(change: Change, game_id: int, amendment_id: int, upheld: bool, rival: bool = False) -> Game:
    game = game_by_id(change.league, game_id)
    amendment = _open_amendment(game, amendment_id)
    assert game.decision
    if upheld:
        result = amendment.rival if rival and amendment.rival else amendment.result
        return decisions.rule(change, decisions.Ruling(game.id, result, replaces=game.decision.result))
    change.record(AmendmentDismissed(game.id))
    change.notify(ResultGiven(game.id, change.number, corrected=False, upheld=True))
    return change.league.games[game.id]
