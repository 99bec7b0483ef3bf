"""Joining and leaving."""

from msgspec.structs import replace

from core import limits
from core.errors import Refusal
from core.league.change import Change, require_running
from core.league.events import Decided, EntryEdited, Joined, StatusChanged
from core.league.model import Basis, Decision, Entry, Game, Status
from core.league.notices import OpponentLeft
from core.league.records import Person
from core.league.results import Verdict
from core.league.state import League
from core.typed import parse_name


def register(change: Change, name: str | None = None, rating: int | None = None) -> Entry:
    league, member = change.league, change.member
    _require_rounds_left(league)
    entry = league.entry_of(member.account)
    if entry and entry.active and (league.round or (name is None and rating is None)):
        raise Refusal(f"You are already in {league.home.name}, as {league.name(entry.id)}.")
    person = change.person(member)
    if entry is None:
        return _enter(change, replace(person, name=name or member.name), rating)
    # Until round 1, registering again is how to fix a typo.
    if not league.round:
        _edit(change, entry, name, rating)
    if not entry.active:
        change.record(StatusChanged(entry.id, Status.ACTIVE))
    return league.entries[entry.id]


def _require_rounds_left(league: League) -> None:
    require_running(league)
    if league.round and league.round >= league.planned_rounds:
        raise Refusal(
            f"The last round of {league.home.name} is already paired. Look out for the next league."
        )


def _enter(change: Change, person: Person, rating: int | None) -> Entry:
    league = change.league
    if len(league.entries) >= limits.PLAYERS:
        raise Refusal(f"{league.home.name} is full: a league holds {limits.PLAYERS} players.")
    _name(change, person, person.name)
    entry = len(league.entries) + 1
    change.record(Joined(entry, person.number, _checked(rating)))
    return league.entries[entry]


def _edit(change: Change, entry: Entry, name: str | None, rating: int | None) -> None:
    if name is not None:
        _name(change, change.league.people[entry.person], name)
    if name is not None or rating is not None:
        change.record(EntryEdited(entry.id, entry.rating if rating is None else _checked(rating)))


def _name(change: Change, person: Person, text: str) -> None:
    """Name a player, numbering them if somebody else already goes by that name."""
    league = change.league
    named = replace(person, name=parse_name(text), twin=1)
    taken = {league.people[other].label.casefold() for other in league.entry_ids if other != person.number}
    while named.label.casefold() in taken:
        named = replace(named, twin=named.twin + 1)
    change.keep(named)


def _checked(rating: int | None) -> int | None:
    if rating and not 0 < rating <= limits.RATING:
        raise Refusal(f"A rating runs from 1 to {limits.RATING}; 0 means unrated.")
    return rating or None


def drop(change: Change) -> None:
    league, entry = change.league, change.own_entry
    require_running(league)
    if not entry.active:
        raise Refusal(f"You have already left {league.home.name}. /register brings you back.")
    if league.played_out:
        raise Refusal("Every round has been played, so there is nothing left to drop out of.")
    change.record(StatusChanged(entry.id, Status.DROPPED))
    _settle_leavers_games(change, entry.id)


def _settle_leavers_games(change: Change, leaver: int) -> None:
    """Nobody waits for a leaver, and it makes no difference which of two opponents leaves first."""
    league = change.league
    current = league.game_of(leaver, league.round)
    won_by_drop = [current] if current and current.decision and current.decision.basis is Basis.DROP else []
    for game in league.open_games_of(leaver) + won_by_drop:
        decision = _without(league, game, leaver)
        if game.decision and (decision == game.decision or league.entries[game.opponent_of(leaver)].active):
            continue
        if decision:
            change.record(Decided(game.id, decision))
        change.notify(OpponentLeft(game.id, leaver, change.number))


def _without(league: League, game: Game, leaver: int) -> Decision | None:
    """None leaves the game to the opponent's answer, or to a moderator."""
    opponent_stays = league.entries[game.opponent_of(leaver)].active
    if game.dispute:
        return None
    if game.reports:
        report = game.reports[-1]
        return None if report.by == leaver and opponent_stays else Decision(report.result, Basis.UNOPPOSED)
    verdict = Verdict.FORFEIT_LOSS if opponent_stays else Verdict.DOUBLE_FORFEIT
    return Decision(game.turned(verdict.result(), leaver), Basis.DROP)
