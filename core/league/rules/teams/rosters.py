"""Making teams, and who is in them."""

from collections.abc import Sequence
from itertools import count

from core import limits
from core.balance import deal
from core.errors import Refusal
from core.language import say
from core.league.change import Change, Member, moderators_only, require_running
from core.league.events import AskedToJoin, Joined, Rostered, StatusChanged
from core.league.model import Status, Team
from core.league.notices import JoinRequest, TeamNews
from core.league.records import Person
from core.league.rules.registration import entries
from core.league.rules.teams import boards, line_ups, locks
from core.league.rules.teams.captains import require_leader, require_playing, require_teams
from core.league.seeding import has_been_paired
from core.league.state import League
from core.typed import folded, parse_name


def named(league: League, name: str) -> int | None:
    return next((team for team in league.teams if folded(league.name(team)) == folded(name)), None)


def singles(league: League) -> list[int]:
    """Players without a team: substitutes, where there are boards."""
    return [entry.id for entry in league.active_entries() if not line_ups.team_of(league, entry.id)]


def found(change: Change, name: str, from_elsewhere: bool = False) -> int:
    """The new team has no members. The name of one that has left is taken over with its entry.

    One from another division cannot choose another name, so it is numbered as a player would be.
    """
    league, name = change.league, parse_name(name)
    require_teams(league)
    require_running(league)
    if league.field_closed:
        raise Refusal(
            say("Every round is already paired, so no team can enter now. Players can still join one.")
        )
    if len(league.competitors()) >= league.table_stage.most_teams:
        raise Refusal(
            say(
                "{league} is full: it holds {most_teams} teams.",
                league=league.home.name,
                most_teams=league.table_stage.most_teams,
            )
        )
    team = named(league, name)
    if team and league.entries[team].status is Status.DROPPED and not has_been_paired(league, team):
        change.record(StatusChanged(team, Status.ACTIVE, automatic=True), Rostered(team, (), None, None))
        return team
    if not from_elsewhere and any(folded(league.name(entry)) == folded(name) for entry in league.entries):
        raise Refusal(
            say("There is already a team or a player called {name}. Choose another name.", name=name)
        )
    if len(league.entries) >= limits.PLAYERS:
        raise Refusal(
            say(
                "{league} is full: a league holds {most} entries.",
                league=league.home.name,
                most=limits.PLAYERS,
            )
        )
    if change.actor:
        change.person(change.actor)
    taken = {league.name(entry).casefold() for entry in league.entries}
    person = entries.uniquely_named(Person(len(league.people) + 1, name), name, taken)
    change.keep(person)
    team = len(league.entries) + 1
    change.record(
        Joined(team, person.number, None, entries.draw_lots(change)), Rostered(team, (), None, None)
    )
    return team


def find_or_found(change: Change, name: str) -> int:
    team = named(change.league, name)
    return team if team and not change.league.entries[team].left else found(change, name)


def _record(change: Change, team: int, members: Sequence[int]) -> None:
    """Whoever comes first is captain, unless there is one."""
    own = change.league.teams[team]
    staying = [leader for leader in (own.captain, own.vice) if leader in members]
    heads = iter(staying or members[:1])
    change.record(Rostered(team, tuple(members), next(heads, None), next(heads, None)))


def take_out(change: Change, entry: int) -> None:
    league = change.league
    if team := league.team_of.get(entry):
        _record(change, team, [member for member in league.teams[team].members if member != entry])
        if not (league.teams[team].members or league.entries[team].left or has_been_paired(league, team)):
            change.record(*(AskedToJoin(team, asker, False) for asker in league.teams[team].asking))
            change.record(StatusChanged(team, Status.DROPPED, automatic=True))
            change.refresh(JoinRequest)


def _require_no_report(league: League, entry: int) -> None:
    """Where a team plays as one, they could answer their own report from the other side."""
    team = league.team_of.get(entry, 0)
    amending = any(team in league.games[game].sides for game in league.amending)
    if amending or any(game.reports or game.claim for game in league.open_games_of(team)):
        raise Refusal(
            say(
                "{team} has a report, a correction or a claim open. "
                "Wait for the answer to it, or rule on it with /mod result.",
                team=league.name(team),
            )
        )


def _close_requests(change: Change, entry: int) -> None:
    """One that stayed open would let its captain take them out of their new team."""
    if asked := [team for team, own in change.league.teams.items() if entry in own.asking]:
        change.record(*(AskedToJoin(team, entry, False) for team in asked))
        change.refresh(JoinRequest)


def put_in(change: Change, team: int, entry: int) -> None:
    league = change.league
    if league.team_of.get(entry) == team:
        raise Refusal(
            say("{player} is already in {team}.", player=league.name(entry), team=league.name(team))
        )
    if len(league.teams[team].members) >= limits.MEMBERS:
        raise Refusal(
            say(
                "A team has at most {most} members. Take somebody out of {team} first.",
                most=limits.MEMBERS,
                team=league.name(team),
            )
        )
    _require_no_report(league, entry)
    take_out(change, entry)
    _close_requests(change, entry)
    _record(change, team, [*league.teams[team].members, entry])
    boards.follow_transfer(change, entry)


def reunite(change: Change) -> None:
    """Whoever takes up an invitation has their old place in their team, and any title."""
    league = change.league
    if league.invitations is None:
        return
    joined = {event.entry for event in change.events if isinstance(event, Joined)} - league.team_of.keys()
    if not joined:
        return
    for team, was in league.invitations.rosters.items():
        old, own = [league.entry_ids.get(person) for person in was.members], league.teams[team]
        if joined.intersection(old) and not league.entries[team].left:
            back = [member for member in old if member and (member in joined or member in own.members)]
            members = tuple(dict.fromkeys([*back, *own.members]))[: limits.MEMBERS]
            captain, vice = (league.entry_ids.get(person or 0) for person in (was.captain, was.vice))
            change.record(
                Rostered(
                    team,
                    members,
                    captain if captain in joined else own.captain,
                    vice if vice in joined else own.vice,
                )
            )


def _signed_up(change: Change) -> int:
    """They need not press Join first, unless the league has questions for them."""
    league, account = change.league, change.member.account
    require_teams(league)
    require_running(league)
    if entries.questions_open(league, account, entries.NO_DETAILS):
        raise Refusal(say("Join the league first, with /register or its Join button, and then try again."))
    own = league.entry_of(account)
    own = entries.register(change) if own is None or own.left else own
    if not own.active:
        raise Refusal(say("You need a seat in the league first. Join with /register, and wait to be let in."))
    _require_free(league, own.id)
    return own.id


def _require_free(league: League, entry: int) -> None:
    if league.round and line_ups.team_of(league, entry):
        raise Refusal(
            say(
                "Once play has begun, only a moderator can move {player} to another team.",
                player=league.name(entry),
            )
        )


def create(change: Change, name: str) -> int:
    entry = _signed_up(change)
    if own := line_ups.team_of(change.league, entry):
        raise Refusal(
            say(
                "You are in {team}. To start another team, use /team leave first.",
                team=change.league.name(own),
            )
        )
    if not change.league.settings.sign_ups:
        raise Refusal(
            say(
                "Sign-ups for {league} are closed. A moderator can still add a team.",
                league=change.league.home.name,
            )
        )
    if change.league.invitations and change.league.invitations.size:
        raise Refusal(say("Places here go by last season's results. Make your team in the lowest division."))
    team = found(change, name)
    put_in(change, team, entry)
    return team


def ask_to_join(change: Change, team: int) -> None:
    league, entry = change.league, _signed_up(change)
    require_playing(league, team)
    if league.team_of.get(entry) == team:
        raise Refusal(say("You are already in {team}.", team=league.name(team)))
    if entry not in league.teams[team].asking:
        change.record(AskedToJoin(team, entry, True))
        change.notify(JoinRequest(team, entry, change.number))


def answer(change: Change, team: int, entry: int, accepted: bool) -> None:
    league = change.league
    require_running(league)
    require_leader(change, team)
    if entry not in league.teams[team].asking or not league.entries[entry].active:
        raise Refusal(say("That request has been answered or taken back."))
    if accepted:
        _require_free(league, entry)
        seat = boards.seat_of(league, entry)
        put_in(change, team, entry)
        if seat != boards.seat_of(league, entry):  # a captain must not empty the other team's board
            raise Refusal(
                say(
                    "{player} is playing against {team} as a substitute. "
                    "Take them in once that match is over.",
                    player=league.name(entry),
                    team=league.name(team),
                )
            )
    else:
        change.record(AskedToJoin(team, entry, False))
    change.notify(TeamNews((entry,), change.number))
    change.refresh(JoinRequest)


def leave(change: Change) -> None:
    league, entry = change.league, change.own_entry.id
    require_running(league)
    if entry not in league.team_of and not any(entry in roster.asking for roster in league.teams.values()):
        raise Refusal(say("You are in no team. To leave the league itself, use /drop."))
    team = league.team_of.get(entry)
    if team and (
        has_been_paired(league, entry if league.settings.has_boards else team)
        or boards.seat_of(league, entry)
    ):
        raise Refusal(
            say(
                "You have played for your team, so only a moderator can move you. To stop playing, use /drop."
            )
        )
    _close_requests(change, entry)
    take_out(change, entry)


@moderators_only
def assign(change: Change, name: str, member: Member | None, entry: int | None) -> int:
    """That member, or else that entry, joins or is transferred. The team is made if it is new."""
    league = change.league
    require_teams(league)
    require_running(league)
    if member:
        own = league.entry_of(member.account)
        entry = own.id if own and own.active else entries.add(change, member, entries.NO_DETAILS).id
    if entry is None or entry in league.teams or not league.entries[entry].active:
        raise Refusal(say("Pick a member, or a player who is in the league."))
    team = named(league, name)
    if team and league.entries[team].left and has_been_paired(league, team):
        raise Refusal(say("{team} has left the league. /mod undo brings it back.", team=league.name(team)))
    team = find_or_found(change, name)
    put_in(change, team, entry)
    change.notify(TeamNews((entry,), change.number))
    return team


def _member(change: Change, team: int, entry: int) -> Team:
    require_running(change.league)
    require_leader(change, team)
    if entry not in change.league.teams[team].members:
        raise Refusal(say("They are no longer in {team}.", team=change.league.name(team)))
    return change.league.teams[team]


def move(change: Change, team: int, entry: int, place: int) -> None:
    """Move a member to that place in the board order, counting from 1."""
    members = [member for member in _member(change, team, entry).members if member != entry]
    locks.require_unlocked(change)
    members.insert(place - 1, entry)
    _record(change, team, members)


def appoint(change: Change, team: int, entry: int, as_captain: bool) -> None:
    """A new captain's predecessor becomes vice-captain."""
    own = _member(change, team, entry)
    if entry == own.captain:
        raise Refusal(say("They are the captain. Make somebody else captain first."))
    captain, vice = (entry, own.captain) if as_captain else (own.captain, entry)
    change.record(Rostered(team, own.members, captain, vice))


def release(change: Change, team: int, entry: int) -> None:
    _member(change, team, entry)
    if not change.member.moderates(change.league):
        _require_free(change.league, entry)
    _require_no_report(change.league, entry)
    take_out(change, entry)
    boards.follow_transfer(change, entry)
    change.notify(TeamNews((entry,), change.number))


def come_back(change: Change) -> None:
    """For a team that plays as one side, and was left out after its no-shows."""
    change.record(StatusChanged(change.member.side_in(change.league).id, Status.ACTIVE, automatic=True))


def balanced(league: League, size: int | None, wanted: int | None) -> list[list[int]]:
    """Teams from those without one. The last to sign up are left over."""
    require_teams(league)
    size = size or (league.settings.boards if league.settings.has_boards else None)
    free = singles(league)
    if size is None:
        raise Refusal(
            say("A team here plays as one side, so say how many players it has, in the size option.")
        )
    most = min(len(free) // size, league.table_stage.most_teams - len(league.competitors()))
    if not 0 < (wanted or most) <= most:
        raise Refusal(
            say(
                "{count} players have no team, which makes {most} of {size}. "
                "Ask for fewer, or wait for more.",
                count=len(free),
                most=most,
                size=size,
            )
        )
    dealt = deal([league.entries[entry].rating for entry in free], size, wanted or most)
    return [[free[at] for at in team] for team in dealt]


@moderators_only
def make_all(change: Change, teams: Sequence[Sequence[int]]) -> None:
    league = change.league
    if not set(singles(league)) >= {member for members in teams for member in members}:
        raise Refusal(say("Somebody in that draft has left or found a team. Use /mod balance again."))
    taken = {folded(league.name(entry)) for entry in league.entries}
    names = (name for number in count(1) if folded(name := say("Team {number}", number=number)) not in taken)
    for members, name in zip(teams, names, strict=False):
        team = found(change, name)
        for entry in members:
            take_out(change, entry)  # of a team that has left
            _close_requests(change, entry)
        _record(change, team, members)
    change.notify(TeamNews(tuple(member for members in teams for member in members), change.number))
