"""Taking in what the site says, and the players' answers to it."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from core.errors import Refusal
from core.language import say
from core.league import events
from core.league.change import Change
from core.league.model import Basis, Decision, Dispute, Game
from core.league.notices import Problem
from core.league.results import Verdict
from core.league.rules.results import reports
from core.league.rules.sites import lookups, matching, sightings
from core.league.rules.sites.matching import Ending, SiteGame
from core.league.sightings import Miss, Sighting
from core.league.state import League
from core.typed import tidy_evidence

MOST = 4  # sightings of each kind in a game, so that an evening of blitz crowds out nothing
_JOINABLE = (Ending.UNKNOWN, Ending.UNFINISHED)


class Answer(Struct, frozen=True):
    """The site's, about one league game."""

    game: int
    accounts: tuple[str, str] | None  # that were asked about
    found: Sequence[SiteGame] | None  # None if it could not be looked up
    pasted: Sequence[SiteGame] = ()


def take_in(change: Change, answer: Answer, elsewhere: Collection[str] = ()) -> None:
    """Run it without an actor, and for one game, so that its result can be undone alone."""
    league, game = change.league, change.league.games.get(answer.game)
    if not (game and _still_asked(league, game, answer)):
        return
    playing = 0
    for seen in {seen.link: seen for seen in (*(answer.found or ()), *answer.pasted)}.values():
        misses = matching.misses(league, game, seen, elsewhere)
        _sight(change, league.games[game.id], seen, misses, pasted=seen in answer.pasted)
        if Miss.UNFINISHED in misses:
            playing = max(playing, seen.began)
        made = league.games[game.id].look.challenge
        if made and league.note(made.note) == seen.link and seen.ending not in _JOINABLE:
            change.record(events.Challenged(game.id, None))
    if answer.found is None:
        failed, playing = True, max(playing, game.look.playing)
    else:
        failed = game.look.failed and game.may_await_a_moderator
    if (failed, playing) != (game.look.failed, game.look.playing):
        change.record(events.LookChanged(game.id, failed, playing))
    _enter(change, league.games[game.id])


def note_looks(change: Change, answers: Sequence[Answer], at: int, site_failed: bool = False) -> None:
    """`at` is from before the first of them was asked for."""
    league = change.league
    games = (answer for answer in answers if answer.game in league.games)
    if asked := tuple(
        answer.game for answer in games if _still_asked(league, league.games[answer.game], answer)
    ):
        change.record(events.LookedUp(asked, at))
    if site_failed:
        change.alert(Problem.SITE)


def _still_asked(league: League, game: Game, answer: Answer) -> bool:
    return lookups.can_be_looked_up(league, game) and matching.site_names(league, game) == answer.accounts


def _kind(sighting: Sighting) -> tuple[bool, bool, bool]:
    return sighting.possible, not sighting.misses, sighting.result is None


def _sight(change: Change, game: Game, seen: SiteGame, misses: tuple[Miss, ...], pasted: bool) -> None:
    league, known = change.league, game.look.sightings
    new = Sighting(0, change.now, matching.result_of(league, game, seen), misses, abandoned=seen.abandoned)
    if earlier := next((sighting for sighting in known if league.note(sighting.note) == seen.link), None):
        if (earlier.result, earlier.misses) != (new.result, new.misses):
            change.record(
                events.Sighted(game.id, replace(new, note=earlier.note, disowned_by=earlier.disowned_by))
            )
    elif pasted or new.possible or Miss.DRAWN in misses:
        alike = sum(_kind(sighting) == _kind(new) for sighting in known)
        if alike < MOST:
            change.record(events.Sighted(game.id, replace(new, note=change.note(seen.link))))


def _enter(change: Change, game: Game) -> None:
    """A dispute is the moderators' to settle, and their card shows what was seen."""
    league = change.league
    seen = sightings.witness(league, game)
    if seen and seen.result and not game.dispute:
        change.record(
            events.Sighted(game.id, replace(seen, entered=True)),
            events.Decided(game.id, Decision(seen.result, Basis.SITE, during=league.round)),
        )


def count(change: Change, game_id: int, note: int) -> Game:
    """A player picks a near miss. That is their report, for the opponent to answer as any other."""
    league = change.league
    game, entry = reports.open_game(change, game_id)
    seen = next((sighting for sighting in sightings.candidates(league, game) if sighting.note == note), None)
    if not (seen and seen.result) or Miss.PART in seen.misses:
        raise Refusal(say("That game can no longer count here. /match lets you report a result yourself."))
    own = game.turned(seen.result, entry)
    verdict = next(verdict for verdict in Verdict if verdict.result().outcomes == own.outcomes)
    game = reports.report(change, game.id, verdict, str(own.score) if own.score else None, league.note(note))
    if (opponent := game.opponent_of(entry)) in seen.disowned_by:
        _object(change, game, opponent)
    return league.games[game.id]


def _object(change: Change, game: Game, entry: int) -> None:
    """One says that a game counts and the other that it does not, so the report must not stand unopposed."""
    if not (game.dispute or game.decision):
        change.record(events.Disputed(game.id, Dispute(entry, disowns=True)))


def disown(change: Change, game_id: int, latest: int) -> Game:
    """The games shown, up to `latest`, were not the league game. It takes both players to set one aside."""
    league = change.league
    game, entry = reports.open_game(change, game_id)
    shown = [sighting for sighting in sightings.candidates(league, game) if sighting.note <= latest]
    if not shown:
        raise Refusal(say("That game has been set aside already. /match shows how things are."))
    links = {league.note(sighting.note) for sighting in shown}
    counted_by = {report.by for report in game.reports if league.note(report.evidence) in links}
    if entry in counted_by:
        raise Refusal(
            say("You have reported that game as the one. To take that back, call a moderator from /match.")
        )
    for seen in (sighting for sighting in shown if entry not in sighting.disowned_by):
        change.record(events.Sighted(game.id, replace(seen, disowned_by=(*seen.disowned_by, entry))))
    if counted_by:
        _object(change, game, entry)
    return league.games[game.id]


def can_be_disputed(league: League, game: Game) -> bool:
    """A site's result can be disputed until the next round. After that, it takes a correction."""
    decision = game.decision
    if decision is None or league.ended:
        return False
    return decision.basis is Basis.SITE and decision.during >= league.round


def game_to_dispute(change: Change, game_id: int) -> tuple[Game, int]:
    game, entry = reports.own_game(change, game_id)
    if not can_be_disputed(change.league, game):
        reports.require_undecided(change.league, game)
        raise Refusal(say("That result has already been taken back. /match shows how things are."))
    return game, entry


def dispute(change: Change, game_id: int, reason: str, evidence: str | None = None) -> Game:
    game, entry = game_to_dispute(change, game_id)
    if (note := change.note(reason)) is None:
        raise Refusal(say("Say what is wrong with the result, so that a moderator can rule on it."))
    objection = Dispute(entry, note, change.note(tidy_evidence(evidence)))
    change.record(events.Reopened(game.id), events.Disputed(game.id, objection))
    return change.league.games[game.id]
