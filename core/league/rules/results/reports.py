"""Reporting, confirming, disputing and conceding."""

from contextlib import suppress

from core.errors import Refusal
from core.language import say
from core.league.change import Change, require_running
from core.league.events import (
    CarriedOver,
    Claimed,
    Decided,
    Disputed,
    EvidenceAdded,
    GameExtended,
    Reopened,
    Reported,
)
from core.league.matches import team_in
from core.league.model import Basis, Decision, Dispute, Evidence, Game, Report
from core.league.notices import ResultGiven, RuledAtTheEnd
from core.league.records import Upload
from core.league.results import Result, Verdict
from core.league.rules.results.checks import check_result, require_numbers, typed_result
from core.league.rules.sites import sightings
from core.league.search import game_by_id, game_in_round
from core.league.settings import timings
from core.league.state import League
from core.league.text.outcomes import result_sentence
from core.tournament import Outcome
from core.typed import is_link, tidy_evidence

MOST_REPORTS = 10  # each pings the opponent
_AT_THE_DEADLINE = (Basis.AUTOMATIC, Basis.UNPLAYED)


class AlreadyDecided(Refusal):
    def __init__(self, league: League, game: Game, result: Result) -> None:
        super().__init__(
            say(
                "That game is already decided: {result_sentence}.",
                result_sentence=result_sentence(league, game, result),
            )
        )
        self.game = game


class NeedsEvidence(Refusal):
    def __init__(self, game: Game) -> None:
        super().__init__(say("This league needs a link to the game, or a screenshot, with the report."))
        self.game = game


def own_game(change: Change, game_id: int | None) -> tuple[Game, int]:
    """The game that the player means, and their entry."""
    league = change.league
    require_running(league)
    if game_id is None:
        entry = change.member.side_in(league).id
        return game_in_round(league, entry), entry
    game, own = game_by_id(league, game_id), league.side_of(change.member.account)
    if own is None or own.id not in game.sides:
        raise Refusal(
            say("That is for the players of {game}. /match shows your own game.", game=league.title(game))
        )
    return game, own.id


def open_game(change: Change, game_id: int | None) -> tuple[Game, int]:
    """It works as `own_game` does, but the game must still lack a result."""
    game, entry = own_game(change, game_id)
    require_undecided(change.league, game)
    return game, entry


def could_be_meant(league: League, entry: int, now: int) -> list[Game]:
    """What a report that names no game may be for: the latest, or one that the league went on without."""
    games = [game for game in league.open_games_of(entry) if game.round <= league.round]
    late = [
        game
        for game in games[:-1]
        if league.without_rounds or ((game.carried or game.put_off) and not game.report_by(entry))
    ]
    ruled = (game for game in league.games_of(entry) if now < reportable_until(league, game))
    # Whoever won a forfeit was stood up, so that game is hardly meant while another is open.
    late += (game for game in ruled if not (games and _has_a_winner(game)))
    return [*late, *games[-1:]]


def _has_a_winner(game: Game) -> bool:
    return game.decision is not None and Outcome.FORFEIT_WIN in game.decision.result.outcomes


def may_be_a_repeat(league: League, game: Game, entry: int, now: int) -> bool:
    """Their game of a later round has only just been decided, and a command may still be meant for that."""
    is_other = game.round < league.round or (league.without_rounds and not game.decision)
    later = league.game_of(entry, league.round) if is_other else None
    return bool(later and later.decision and now <= later.decided_at + timings.SLIP)


def is_plain_to_concede(league: League, game: Game, entry: int, now: int) -> bool:
    """For a concession that names no game: no other can be meant, and they have not just given one up."""
    alone = not any(other.round < league.round for other in league.open_games_of(entry))
    last = league.game_of(entry, game.round if league.without_rounds else game.round - 1)
    gave_up = last and last.decision and last.decision.basis is Basis.CONCESSION and last.winner != entry
    return alone and not (last and gave_up and now <= last.decided_at + timings.SLIP)


def require_undecided(league: League, game: Game) -> None:
    if game.decision:
        raise AlreadyDecided(league, game, game.decision.result)


def can_be_disputed(league: League, game: Game) -> bool:
    """A result that stands on one player's word is open to the other until the next round."""
    if league.ended or game.decision is None:
        return not league.ended
    return game.decision.basis is Basis.UNOPPOSED and game.decision.during >= league.round


def reportable_until(league: League, game: Game) -> int:
    """A game that the clock decided at its deadline can be reported until the next one. Else 0."""
    at_the_deadline = game.decision and game.decision.basis in _AT_THE_DEADLINE
    if not at_the_deadline or game.void or league.ended or not league.stage.has_table:
        return 0
    if _is_forfeited(game) and game.amendments and not (game.amendment and game.amendment.late_until):
        return 0  # it is with the moderators, or they have upheld it
    later = (league.rounds[number].deadline or 0 for number in range(game.round + 1, league.round + 1))
    usual = max(game.decided_at, league.paused_until) + league.timings(game).nominal_length
    return next((deadline for deadline in later if deadline > game.decided_at), usual)


def _is_forfeited(game: Game) -> bool:
    return game.decision is not None and game.decision.basis is Basis.AUTOMATIC


def takes_a_late_report(league: League, game: Game, now: int) -> bool:
    """The clock's forfeit. The report is a correction, so that one player's word takes nothing away."""
    return _is_forfeited(game) and now < reportable_until(league, game)


def late_answer_by(change: Change, game: Game) -> int:
    league = change.league
    return max(change.now, league.paused_until) + timings.usual_extension(league.timings(game))


def _take_up_again(change: Change, game: Game) -> Game:
    """It was played after all. If the report is neither answered nor stands, a moderator soon gets it."""
    league = change.league
    change.record(Reopened(game.id), GameExtended(game.id, late_answer_by(change, game), change.now))
    if game.round < league.round:
        change.record(CarriedOver(game.id))
    return league.games[game.id]


def report(
    change: Change,
    game_id: int | None,
    verdict: Verdict,
    score: str | None = None,
    evidence: str | None = None,
    tallies: str | None = None,
) -> Game:
    league = change.league
    game, entry = own_game(change, game_id)
    result = game.turned(typed_result(league, verdict, score, tallies), entry)
    check_result(league, game, result)
    link = tidy_evidence(evidence)
    if change.now < reportable_until(league, game) and not _is_forfeited(game):
        game = _take_up_again(change, game)
    theirs, earlier = game.report_by(game.opponent_of(entry)), game.report_by(entry)
    if not (theirs and can_be_disputed(league, game)):
        if link and game.decision and game.decision.result.agrees_with(result):
            return add_evidence(change, game.id, link)
        require_undecided(league, game)
    if theirs and theirs.result.agrees_with(result):
        with suppress(Refusal):  # one link too many must not cost the result
            add_evidence(change, game.id, link)
        _agree(change, game, result.filled_from(theirs.result))
    elif link or earlier is None or earlier.result != result:
        _file_report(change, game, entry, result, link)
    return league.games[game.id]


def _file_report(change: Change, game: Game, entry: int, result: Result, link: str | None) -> None:
    """A new report, which the opponent has either contradicted or yet to answer."""
    league = change.league
    if sum(report.by == entry for report in game.reports) >= MOST_REPORTS:
        raise Refusal(say("You have changed that report too often. Call a moderator from /match."))
    require_numbers(league, game, result)
    # Whoever contradicts a report needs none, or a wrong one could stand for want of it.
    if not game.report_by(game.opponent_of(entry)):
        require_evidence(league, game, link)
    made = Report(change.number, entry, result, change.note(link), early=game.round > league.round)
    change.record(Reported(game.id, made))
    if game.claim and not game.claim.objected:
        change.record(Claimed(game.id, None))
    if game.report_by(game.opponent_of(entry)):
        _dispute(change, game, Dispute(entry))
    elif (
        league.timings(game).confirm_hours == 0
        and not (game.dispute or game.claim or game.manual or made.early)
        and not sightings.holds_up_the_report(league, league.games[game.id])
    ):
        let_stand(change, game, result)


def require_evidence(league: League, game: Game, link: str | None = None) -> None:
    if league.settings.require_evidence:
        given = (link or "", *league.evidence_of(game))
        if not any(is_link(word) for text in given for word in text.split()):
            raise NeedsEvidence(game)


def add_evidence(change: Change, game_id: int, text: str | None) -> Game:
    game, entry = own_game(change, game_id)
    given, league = tidy_evidence(text), change.league
    if given and given not in (
        league.note(evidence.note) for evidence in game.all_evidence if evidence.by == entry
    ):
        if sum(evidence.by == entry for evidence in game.evidence) >= MOST_REPORTS:
            raise Refusal(say("That is as much evidence as one game can hold. Post any more in its thread."))
        note = change.note(given)
        assert note
        change.record(EvidenceAdded(game.id, Evidence(entry, note)))
    return league.games[game.id]


def confirm(change: Change, game_id: int, report_id: int) -> Game:
    game, answered = report_to_answer(change, game_id, report_id)
    if game.amendment:
        raise Refusal(say("A correction of that result has been proposed since. /match shows it."))
    _agree(change, game, answered.result)
    return change.league.games[game.id]


def dispute(change: Change, game_id: int, report_id: int, reason: str, evidence: str | None = None) -> Game:
    game, _ = own_game(change, game_id)
    if (seen := game.report(report_id)) and (latest := game.report_by(seen.by)):
        report_id = latest.id  # it was changed while the dispute was being typed
    game, answered = report_to_answer(change, game_id, report_id)
    note = change.note(reason)
    if note is None:
        raise Refusal(say("Say what is wrong with the report, so that a moderator can rule on it."))
    _dispute(change, game, Dispute(game.opponent_of(answered.by), note, change.note(tidy_evidence(evidence))))
    return change.league.games[game.id]


def concede(change: Change, game_id: int | None) -> Game:
    game, entry = open_game(change, game_id)
    if game.reports:
        raise Refusal(say("That game has been reported as played. If you lost it, /report a loss instead."))
    league = change.league
    if game.match and league.team_of.get(entry) == team_in(league, game, game.opponent_of(entry)):
        raise Refusal(
            say(
                "That game is against the team that you are now in, so you cannot concede it. "
                "Call a moderator from /match."
            )
        )
    give_result(change, game, game.turned(Verdict.FORFEIT_LOSS.result(), entry), Basis.CONCESSION)
    return change.league.games[game.id]


def report_to_answer(change: Change, game_id: int, report_id: int) -> tuple[Game, Report]:
    league = change.league
    game, entry = own_game(change, game_id)
    if not can_be_disputed(league, game):
        require_undecided(league, game)
    answered = game.report(report_id)
    if answered and answered.by == entry:
        opponent = league.name(game.opponent_of(entry))
        raise Refusal(
            say(
                "That is your own report, so it is for {opponent} to answer. To change it, /report again.",
                opponent=opponent,
            )
        )
    if answered is None or answered != game.report_by(answered.by):
        raise Refusal(say("That report has since been changed. /match shows the current one."))
    return game, answered


def let_stand(change: Change, game: Game, result: Result) -> None:
    """The result stands on one player's word."""
    change.record(Decided(game.id, Decision(result, Basis.UNOPPOSED, during=change.league.round)))


def give_result(change: Change, game: Game, result: Result, basis: Basis) -> None:
    """One that the players did not settle between them, so both are told."""
    change.record(Decided(game.id, Decision(result, basis)))
    if basis in _AT_THE_DEADLINE and change.league.is_in_no_round(game):
        change.notify(RuledAtTheEnd(game.sides, change.number))  # or each would have a post in the channel
    else:
        change.notify(ResultGiven(game.id, change.number, corrected=False))


def _agree(change: Change, game: Game, result: Result) -> None:
    change.record(Decided(game.id, Decision(result, Basis.AGREED)))


def _dispute(change: Change, game: Game, objection: Dispute) -> None:
    if game.decision:
        change.record(Reopened(game.id))
    if objection.note or not game.dispute:
        change.record(Disputed(game.id, objection))


def add_screenshot(change: Change, game_id: int, link: str, channel: int, message: int) -> None:
    game = add_evidence(change, game_id, link)
    change.keep(Upload(game.evidence[-1].note, channel, message))
