"""Dropping out, being dropped and being disqualified, and what becomes of the leaver's games.

The reason for any of these stays in the log. Notices and forfeits are public, so they do not get it.
"""

from core.errors import Refusal
from core.language import say
from core.league.change import Change, moderators_only, require_running
from core.league.events import ByeGiven, CutDeclined, Decided, StatusChanged, Voided
from core.league.matches import as_game
from core.league.model import Basis, Decision, Game, Status, TeamMatch
from core.league.notices import OpponentLeft, ResultGiven, StatusNews
from core.league.results import Verdict
from core.league.rules.open_play.weeks import can_be_started
from core.league.rules.pods import results as pods
from core.league.rules.rulings.decisions import decide
from core.league.rules.sites.sightings import have_met
from core.league.rules.teams import boards, locks
from core.league.seeding import has_been_paired
from core.league.state import League
from core.tournament import Outcome


def drop(change: Change) -> None:
    league, entry = change.league, change.own_entry
    require_running(league)
    if entry.left:
        raise Refusal(
            say(
                "You are no longer playing in {league}, so there is nothing to leave.",
                league=league.home.name,
            )
        )
    _leave(change, entry.id, None)


@moderators_only
def drop_player(change: Change, entry: int, reason: str | None = None, quietly: bool = False) -> None:
    league = change.league
    require_running(league)
    if league.entries[entry].left:
        raise Refusal(say("{player} has already left the league.", player=league.name(entry)))
    note = change.note(reason)
    if not quietly and not league.played_out:
        change.notify(StatusNews(entry, change.number, None, explained=note is not None))
    _leave(change, entry, note)


@moderators_only
def strike_out(change: Change, entry: int, reason: str | None = None) -> None:
    """It is as if they had never entered the round robin."""
    league = change.league
    games = league.games_of(entry)
    if league.matches:
        raise Refusal(say("A team's matches cannot be removed. Drop the team, and it forfeits the rest."))
    if not league.stage.everyone_meets or not games:
        raise Refusal(
            say("Games can be removed only in a round robin, once it has begun and before any cut.")
        )
    own, note = league.entries[entry], change.note(reason)
    if note or not own.left:
        change.record(StatusChanged(entry, own.status if own.left else Status.DROPPED, note))
    change.record(*(Voided(game.id) for game in games))
    for past in list(league.rounds.values()):
        if entry in past.byes:
            change.record(ByeGiven(entry, past.number, None))
    change.notify(StatusNews(entry, change.number, None, explained=note is not None))


def _leave(change: Change, entry: int, note: int | None) -> None:
    """Once the table is final, leaving only gives up a place in the cut."""
    league = change.league
    if not league.played_out or not league.competes(entry):
        change.record(StatusChanged(entry, Status.DROPPED, note))
        settle_leavers_games(change, entry)
    elif not league.stage.has_table:
        raise Refusal(say("Every round has been played, so there is nothing left to drop out of."))
    elif league.entries[entry].declined:
        raise Refusal(
            say(
                "{player} is already out of any knockout, and keeps their place in the table.",
                player=league.name(entry),
            )
        )
    else:
        change.record(CutDeclined(entry, True, note))


@moderators_only
def disqualify(change: Change, entry: int, forfeit_games: bool, reason: str | None = None) -> None:
    league = change.league
    was_active = not league.entries[entry].left
    if league.entries[entry].disqualified and not forfeit_games:
        raise Refusal(say("{player} is already disqualified.", player=league.name(entry)))
    change.record(StatusChanged(entry, Status.DISQUALIFIED, change.note(reason)))
    change.notify(StatusNews(entry, change.number, None))
    if forfeit_games:
        for game, loser in boards.games_of(league, entry):
            if not league.has_been_built_on(game):
                _forfeit(change, game, loser, None)
        for match in list(league.matches.values()):
            if entry in match.sides and not league.has_been_built_on(as_game(league, match)):
                _give_up_empty_boards(change, match, entry)
    elif was_active and not league.played_out:
        settle_leavers_games(change, entry)


@moderators_only
def forfeit_match(change: Change, team: int, number: int, both: bool, reason: str | None = None) -> None:
    """Games that were played or reported stand."""
    league, note = change.league, change.note(reason)
    match = league.match_of(team, number)
    if match is None or not match.boards:
        raise Refusal(say("{team} has no match in round {number}.", team=league.name(team), number=number))
    if league.stage_of(number).has_bracket and number < league.round:
        raise Refusal(
            say("The next knockout round was made from that match. Take it back with /mod undo first.")
        )
    unplayed = {
        other.id
        for other in league.games_in(number)
        if other.match == match.id and not _was_played(league, other)
    }
    if not unplayed and all(board.game for board in match.boards):
        raise Refusal(
            say("Every board of that match was played. To forfeit one all the same, name its player.")
        )
    losers = match.sides if both else (team,)
    boards.default(change, match, losers)
    for side in losers:
        for game, loser in boards.games_of(league, side):
            if game.id in unplayed:
                _forfeit(change, game, loser, note)
    if not change.events:
        raise Refusal(say("That match is already forfeited."))


def _was_played(league: League, game: Game) -> bool:
    return game.decision.result.played if game.decision else bool(game.reports or have_met(league, game))


def drop_deserted_teams(change: Change) -> None:
    """Nobody waits for a team whose last member has gone."""
    league = change.league
    if league.played_out or league.ended:
        return
    for team in [
        team for team in league.teams if _is_deserted(league, team) and has_been_paired(league, team)
    ]:
        if team in change.before.teams and not _is_deserted(change.before, team):
            change.record(StatusChanged(team, Status.DROPPED, automatic=True))
            settle_leavers_games(change, team)


def _is_deserted(league: League, team: int) -> bool:
    members = league.teams[team].members
    return league.entries[team].active and all(league.entries[member].left for member in members)


def _forfeit(change: Change, game: Game, loser: int, note: int | None) -> None:
    standing = game.decision and game.turned(game.decision.result, loser)
    if standing and standing.first is Outcome.FORFEIT_LOSS:
        return
    both = standing and standing.second is Outcome.FORFEIT_LOSS
    verdict = Verdict.DOUBLE_FORFEIT if both else Verdict.FORFEIT_LOSS
    decide(change, game, game.turned(verdict.result(), loser), note)
    if change.league.entries[loser].left:
        change.notify(OpponentLeft(game.id, loser, change.number))
    else:  # it is their team that forfeits
        corrected = change.before.games[game.id].decision is not None
        change.notify(ResultGiven(game.id, change.number, corrected))


def _give_up_empty_boards(change: Change, match: TeamMatch, team: int) -> None:
    if not all(board.game for board in match.boards):
        boards.default(change, match, [team])


def _settle_teams_games(change: Change, team: int) -> None:
    """A match that is over, or already forfeited, stays as it ended."""
    league = change.league
    for match in [match for match in league.matches.values() if team in match.sides and not match.forfeited]:
        if boards.is_under_way(league, match) or boards.has_time_left(league, match, change.now):
            _give_up_empty_boards(change, match, team)
    for game, player in boards.games_of(league, team):
        if game.decision is None and (decision := _without(league, game, player)):
            change.record(Decided(game.id, decision))
            change.notify(ResultGiven(game.id, change.number, corrected=False))


def settle_leavers_games(change: Change, leaver: int) -> None:
    """Nobody waits for a leaver, and it makes no difference which of two opponents leaves first."""
    league = change.league
    pods.shorten(change, leaver)
    if league.matches and leaver in league.teams:
        _settle_teams_games(change, leaver)
        return
    if league.matches:
        boards.relieve(change, leaver)
    coming = (game for game in league.games_of(leaver) if game.round >= league.round)
    won_by_drop = [game for game in coming if game.decision and game.decision.basis is Basis.DROP]
    for game in league.open_games_of(leaver) + won_by_drop:
        # Their team may have won that board, by play or by a no-show.
        in_doubt = game.match and not (game.reports or game.decision) and locks.has_turned_up(game, leaver)
        decision = None if in_doubt else _without(league, game, leaver)
        if game.decision and (decision == game.decision or not league.entries[game.opponent_of(leaver)].left):
            continue
        if decision:
            change.record(Decided(game.id, decision))
        # The others see it when their round is announced, or among their games.
        if (game.round <= league.round and not can_be_started(change.before, game)) or not decision:
            change.notify(OpponentLeft(game.id, leaver, change.number))


def _without(league: League, game: Game, leaver: int) -> Decision | None:
    """None leaves the game to the opponent's answer, or to a moderator."""
    opponent_stays = not league.entries[game.opponent_of(leaver)].left
    if game.dispute or (not game.reports and not game.decision and have_met(league, game)):
        return None
    if game.reports:
        report = game.reports[-1]
        waits = report.by == leaver and opponent_stays
        return None if waits else Decision(report.result, Basis.UNOPPOSED, during=league.round)
    verdict = Verdict.FORFEIT_LOSS if opponent_stays else Verdict.DOUBLE_FORFEIT
    return Decision(game.turned(verdict.result(), leaver), Basis.DROP)
