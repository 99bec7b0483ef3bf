"""Giving a seat to somebody else. The table keeps its results, and each game stays with whoever played it."""

from core.errors import Refusal
from core.language import say
from core.league import events, notices
from core.league.change import Change, Member, moderators_only, require_running
from core.league.model import Basis, Game, Status
from core.league.rules.no_shows import strikes
from core.league.rules.privacy import is_barred
from core.league.rules.registration import entries, leaving
from core.league.rules.sites.sightings import have_met
from core.league.search import require_two_sides
from core.league.seeding import has_been_paired, start_order
from core.league.settings import timings
from core.league.state import League


@moderators_only
def replace_player(change: Change, seat: int, member: Member) -> int:
    """Returns the entry in which the seat's holder has now left."""
    league = change.league
    _require_replaceable(league, seat, member)
    was = league.entries[seat]
    own = league.entry_of(member.account) or entries.enter(change, change.person(member), entries.NO_DETAILS)
    games = league.games_of(seat)
    played = {game.id: was.person for game in games if _was_played(league, game)}
    change.record(events.Replaced(seat, own.id, played | was.played_by, (was.person, own.person)))
    statuses = {own.id: Status.DISQUALIFIED if was.disqualified else Status.DROPPED, seat: Status.ACTIVE}
    for entry, status in statuses.items():
        if league.entries[entry].status is not status:
            change.record(events.StatusChanged(entry, status, automatic=True))
    strikes.pardon(change, seat)
    for game in games:
        if game.id not in played and (not game.decision or _was_lost_by_leaving(league, game, seat)):
            _hand_over(change, game, seat)
    return own.id


def _require_replaceable(league: League, seat: int, member: Member) -> None:
    require_running(league)
    require_two_sides(league)
    own, name = league.entry_of(member.account), league.name(seat)
    if seat in league.teams:
        raise Refusal(say("{name} is a team. To change its players, use /mod team.", name=name))
    if own and own.id == seat:
        raise Refusal(
            say("That seat is already theirs. If {name} left by mistake, use /mod undo.", name=name)
        )
    if own and (own.id in league.team_of or has_been_paired(league, own.id)):
        raise Refusal(
            say(
                "{member} already plays in this league, as {player}.",
                member=member.name,
                player=league.name(own.id),
            )
        )
    if league.settings.boards and seat not in league.team_of:
        raise Refusal(
            say("{name} is in no team, and so has no seat. /mod team puts somebody in one.", name=name)
        )
    if league.competes(seat) and seat not in start_order(league):
        raise Refusal(
            say(
                "{name} has no place in the table. Use /mod add, or /mod undo to bring their games back.",
                name=name,
            )
        )
    if (
        not league.stage.is_still_in(league.competitor_for(seat))
        and league.entries[seat].active
        and league.round
    ):
        raise Refusal(
            say("{name} is not in the knockout any more, so there is nothing to take over.", name=name)
        )
    if own.disqualified if own else is_barred(league, member.account):
        raise Refusal(say("{member} is disqualified here. /mod undo takes that back.", member=member.name))


def _was_played(league: League, game: Game) -> bool:
    if game.decision:
        return game.decision.result.played
    return bool(game.reports or game.said_played or have_met(league, game))


def _was_lost_by_leaving(league: League, game: Game, seat: int) -> bool:
    """And could still be played."""
    if not (game.decision and game.decision.basis is Basis.DROP) or game.winner == seat:
        return False
    if match := league.matches.get(game.match):
        return not match.forfeited and all(league.entries[team].active for team in match.sides)
    return not league.has_been_built_on(game) and league.round <= league.stage_of(game.round).last_round


def _hand_over(change: Change, game: Game, seat: int) -> None:
    """A game of an earlier round gets a whole round's time, and one of this round at least an extension's."""
    league = change.league
    enough = max(change.now, league.paused_until) + timings.usual_extension(league.timings(game))
    current = league.rounds[league.round].deadline
    if game.round < league.round:
        enough = max(change.now, league.paused_until) + league.timings(game).nominal_length
    is_short = game.round <= league.round and current and (game.round < league.round or current < enough)
    own = max(game.deadline or 0, enough) if game.made and game.deadline else enough if is_short else None
    change.record(events.HandedOver(game.id, own))
    if league.entries[opponent := game.opponent_of(seat)].left:
        leaving.settle_leavers_games(change, opponent)
    elif game.id in league.threads:  # a mention brings the newcomer into it
        change.notify(notices.GameOn(game.id, change.number))
