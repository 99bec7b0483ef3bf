"""How players make a game: by a challenge, by waiting for anybody, or by reporting one that they played."""

from collections.abc import Iterator
from fractions import Fraction

from core import limits
from core.errors import Refusal
from core.language import say
from core.league import events, notices
from core.league.change import Change
from core.league.matches import as_board
from core.league.model import Basis, Challenge, Decision, Game, Report, Status
from core.league.results import Verdict
from core.league.rules.open_play import games
from core.league.rules.results import reports
from core.league.rules.results.checks import check_result, require_numbers, typed_result
from core.league.search import games_between
from core.league.settings import DAY, MINUTE
from core.league.state import League
from core.tournament import RankBy
from core.typed import is_link, tidy_evidence
from core.worth import worth_by

LIFE = 3 * DAY


def lapses_at(league: League, challenge: Challenge) -> int:
    """Nobody's time runs in a pause. A game that was played can be confirmed after play has ended."""
    paused = league.paused_until > challenge.at and league.paused_since < challenge.at + LIFE
    until = (league.paused_until if paused else challenge.at) + LIFE
    if challenge.report:
        return max(until, challenge.reminded_at + DAY)
    return min(until, league.rounds[1].deadline or until)


def due_at(league: League, challenge: Challenge) -> int:
    return lapses_at(league, challenge) - DAY * _needs_reminding(challenge)


def _needs_reminding(challenge: Challenge) -> bool:
    """One ping that is overlooked must not lose a result."""
    return bool(challenge.report) and not challenge.reminded_at


def sent_by(league: League, entry: int) -> list[Challenge]:
    return [challenge for challenge in league.challenges.values() if challenge.by == entry and challenge.to]


def sent_to(league: League, entry: int) -> list[Challenge]:
    return [challenge for challenge in league.challenges.values() if challenge.to == entry]


def waiting(league: League) -> list[Challenge]:
    """For any opponent, the longest first."""
    return [challenge for challenge in league.challenges.values() if challenge.to is None]


def between(league: League, by: int, to: int | None, reported: bool = False) -> Challenge | None:
    alike = (
        own for own in league.challenges.values() if (own.by, own.to, bool(own.report)) == (by, to, reported)
    )
    return next(alike, None)


def opponents_for(league: League, entry: int) -> Iterator[int]:
    """Those whom they could challenge now."""
    others = (other.id for other in league.competitors() if league.accounts_of(other.id))
    return (other for other in others if not games.why_not(league, entry, other))


def has_ended(league: League, now: int) -> bool:
    return now >= (league.rounds[1].deadline or now + 1)


def own_side(change: Change) -> int:
    """The actor's, if they can look for a game now."""
    league = change.league
    games.require_open_play(league)
    entry = change.member.side_in(league).id
    if has_ended(league, change.now):
        raise Refusal(say("Open play has ended. If a game that you played is missing, ask a moderator."))
    if league.entries[entry].status in (Status.BENCHED, Status.DROPPED):
        raise Refusal(say("You are not playing at present. /register brings you back."))
    if why := games.why_no_game(league, entry):
        raise Refusal(why)
    return entry


def _send(change: Change, entry: int, opponent: int, report: Report | None = None) -> Challenge:
    league = change.league
    games.require_room(league, entry, opponent)
    if not league.accounts_of(opponent):
        raise Refusal(
            say(
                "{opponent} is a guest, who cannot answer. A moderator can enter your game.",
                opponent=league.name(opponent),
            )
        )
    if len(sent_by(league, entry)) >= limits.CHALLENGES:
        raise Refusal(
            say(
                "You have {most} challenges and reports waiting for an answer, which is the most. "
                "Wait for one, or take one back from /match.",
                most=limits.CHALLENGES,
            )
        )
    made = Challenge(league.last_game + 1, entry, opponent, change.now, report)
    change.record(events.ChallengeMade(made))
    return made


def challenge(change: Change, opponent: int) -> Challenge | Game:
    """Challenging somebody who has challenged you accepts."""
    league, entry = change.league, own_side(change)
    if theirs := between(league, opponent, entry):
        return _take_up(change, theirs, entry)
    return between(league, entry, opponent) or _send(change, entry, opponent)


def find(change: Change) -> Challenge | Game:
    """Of those who wait and may meet them, the one with the nearest score. Failing any, they wait too."""
    league, entry = change.league, own_side(change)
    for game in league.open_games_of(entry):
        if change.now < game.made + MINUTE and not game.reports:  # a double tap
            return game
    if others := [other for other in waiting(league) if not games.why_not(league, entry, other.by)]:
        own = _score(league, entry)
        return _take_up(change, min(others, key=lambda other: abs(_score(league, other.by) - own)), entry)
    if not (made := between(league, entry, None)):
        made = Challenge(league.last_game + 1, entry, None, change.now)
        change.record(events.ChallengeMade(made))
    return made


def _score(league: League, entry: int) -> Fraction:
    """Their points, or points a game where those or a rating rank. The whole table would be slow."""
    settings, worth = league.settings, worth_by(league.settings.scoring)
    results = [game.turned(game.decision.result, entry) for game in league.games_of(entry) if game.decision]
    points = Fraction(sum(worth.of_game(as_board(settings, None, None, result))[0] for result in results))
    return points if settings.rank_by is RankBy.POINTS else points / max(len(results), 1)


def _take_up(change: Change, taken: Challenge, entry: int) -> Game:
    change.record(events.ChallengeClosed(taken.id))
    game = games.make(change, taken.id, taken.by, entry, taken.report)
    if taken.to is None and (own := between(change.league, entry, None)):
        change.record(events.ChallengeClosed(own.id))
    if not taken.report:
        change.notify(notices.GameOn(game.id, change.number))
    return game


def report_played(
    change: Change,
    opponent: int,
    verdict: Verdict,
    score: str | None = None,
    evidence: str | None = None,
    tallies: str | None = None,
) -> Challenge | Game:
    """It becomes a game only when the opponent gives a result too, so silence cannot be farmed."""
    league = change.league
    games.require_open_play(league)
    if theirs := between(league, opponent, entry := change.member.side_in(league).id, reported=True):
        return reports.report(change, _take_up(change, theirs, entry).id, verdict, score, evidence, tallies)
    own_side(change)
    result, link = typed_result(league, verdict, score, tallies), tidy_evidence(evidence)
    for game in games_between(league, entry, opponent):
        answered = game.reports and game.reports[0].by == opponent and change.now < game.made + MINUTE
        if answered and game.turned(game.decision.result if game.decision else result, entry) == result:
            raise Refusal(
                say("You have just answered that report. If you played a second game, report it in a minute.")
            )
    if (own := between(league, entry, opponent, reported=True)) and own.report:
        if own.report.result == result and change.now < own.at + MINUTE:
            return own
        raise Refusal(
            say(
                "Your last report against {opponent} is still waiting for them. "
                "Report another game once they have answered, or take that one back from /match.",
                opponent=league.name(opponent),
            )
        )
    imagined = Game(0, 1, entry, opponent)
    check_result(league, imagined, result)
    require_numbers(league, imagined, result)
    if league.settings.require_evidence and not any(map(is_link, (link or "").split())):
        raise Refusal(
            say(
                "This league needs a link to the game with the report. "
                "To attach a screenshot instead, challenge them first, and report that game."
            )
        )
    return _send(change, entry, opponent, Report(change.number, entry, result, change.note(link)))


def to_answer(change: Change, challenge_id: int, as_sender: bool = False) -> Challenge:
    league = change.league
    games.require_open_play(league)
    found, own = league.challenges.get(challenge_id), league.side_of(change.member.account)
    if found is None:
        raise Refusal(say("That has been answered or taken back, or has lapsed. /match shows your games."))
    meant = found.by if as_sender else found.to
    if own is None or own.id != meant:
        raise Refusal(
            say(
                "That button is for {meant}. /match shows your own games.",
                meant=league.name(meant or found.by),
            )
        )
    return found


def accept(change: Change, challenge_id: int) -> Game:
    """For a game that was reported, it confirms the result."""
    found = to_answer(change, challenge_id)
    game = _take_up(change, found, change.member.side_in(change.league).id)
    if found.report:
        change.record(events.Decided(game.id, Decision(found.report.result, Basis.AGREED)))
    return change.league.games[game.id]


def decline(change: Change, challenge_id: int) -> None:
    _close(change, to_answer(change, challenge_id), declined=True)


def withdraw(change: Change, challenge_id: int) -> None:
    change.record(events.ChallengeClosed(to_answer(change, challenge_id, as_sender=True).id))


def run_out(change: Change) -> None:
    league = change.league
    for own in [own for own in league.challenges.values() if due_at(league, own) <= change.now]:
        if _needs_reminding(own):
            change.record(events.AskedAgain(own.id))
        else:
            _close(change, own)


def _close(change: Change, closed: Challenge, declined: bool = False) -> None:
    change.record(events.ChallengeClosed(closed.id))
    if closed.to and (declined or closed.report) and change.league.entries[closed.by].active:
        change.notify(notices.ChallengeOff(closed.id, (closed.by, closed.to), bool(closed.report), declined))


def follow(change: Change) -> None:
    """No challenge stays that could only be refused. A report outlives the limits, as a game may lapse."""
    league = change.league
    if not league.in_open_play:
        return
    touched: set[int] = set()
    for event in change.events:
        match event:
            case events.Arranged(game):
                touched.update(game.sides)
            case events.PodChanged():
                touched.update(event.pod.seats)
            case events.StatusChanged():
                touched.add(event.entry)
            case events.Configured() | events.KeptApart():
                touched.update(league.entries)
            case events.GameRestored() if event.game in change.before.games:
                if change.before.games[event.game].void and not league.games[event.game].void:
                    games.require_within_limits(league, league.games[event.game])
    swapped = {event.entry for event in change.events if isinstance(event, events.Replaced)}
    for own in list(league.challenges.values()) if touched or swapped else ():
        sides = {own.by, own.to or own.by}
        if sides & swapped or (sides & touched and _is_void(league, own)):
            _close(change, own)


def _is_void(league: League, own: Challenge) -> bool:
    if own.to is None:
        return bool(games.why_no_game(league, own.by))
    if own.report:
        return league.entries[own.by].left  # the other may come back
    return bool(games.why_not(league, own.by, own.to))
