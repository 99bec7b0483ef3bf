"""Opening the next season, and the answers to its invitations."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest

from msgspec.structs import replace

from core.errors import Refusal
from core.language import say
from core.league import notices
from core.league.change import Change, require_running
from core.league.events import InvitationsClosed, PlaceDeclined, PlacesOffered
from core.league.model import Invitations, Team
from core.league.rules import leagues
from core.league.rules.registration import eligibility, entries, leaving, seats
from core.league.rules.seasons import divisions, promotion
from core.league.rules.seasons.levels import level_numbers, levels
from core.league.rules.seasons.promotion import Choices, Plan, Seat
from core.league.rules.seasons.series import Season
from core.league.rules.settings import configure_all
from core.league.rules.teams import rosters
from core.league.settings import Seeding
from core.league.state import League


def open_season(
    old: Sequence[Change],
    new: Sequence[Change],
    series: str,
    choices: Choices,
    reply_by: int,
    by_series: bool,
) -> None:
    """Ends each old division, and creates the new one beside it."""
    before = [earlier.before for earlier in old]
    plan = promotion.plan(before, choices)
    if plan.tie:
        raise Refusal(say("There is a tie across a line. Use /league next again, and settle it."))
    number = max(new[0].now, before[0].home.season + 1)
    divided, level_of = len(old) > 1, level_numbers(before)
    for at, (earlier, change) in enumerate(zip(old, new, strict=True)):
        was, settings = earlier.league.home, earlier.league.settings
        division = level_of[at] + 1 if divided else None
        if not earlier.league.ended:
            leagues.end(earlier)
        if not was.series:
            earlier.keep(replace(was, series=series, season=0))
        elif divided and not was.division:
            earlier.keep(replace(was, division=division))
        change.keep(replace(change.league.home, series=series, season=number, division=division))
        if by_series:
            settings = replace(settings, seeding=Seeding.SERIES)
        elif settings.seeding in (Seeding.HAND, Seeding.SERIES):
            settings = replace(settings, seeding=Seeding.RATING)
        leagues.create(change, leagues.afresh(settings))
        if was.public_page:
            configure_all(change, {"public_page": "on"})
        _offer(change, at, before, plan, reply_by)


def _offer(change: Change, at: int, before: Season, plan: Plan, reply_by: int) -> None:
    """Offer the places in the division at that index. Guests and teams cannot answer, and so are in."""
    ratings: dict[int, int | None] = {}
    people: dict[Seat, int] = {}
    teams, taken = {}, set[str]()

    def invite(source: League, entry: int) -> int | None:
        was, own = source.player(entry), source.entries[entry]
        if own.left and not was.account:
            return None
        person = entries.uniquely_named(divisions.known_as(change, was), was.name, taken)
        change.keep(person)
        taken.add(person.label.casefold())
        if was.account:
            ratings[person.number] = own.rating
        else:
            entries.admit(change, person, entries.Details(rating=own.rating))
        return person.number

    for seat in (seat for seat, target in plan.targets.items() if target == at):
        source = before[seat.division]
        if own := source.teams.get(seat.entry):
            team = rosters.found(change, source.player(seat.entry).name, from_elsewhere=True)
            people[seat] = change.league.entries[team].person
            back = {
                member: invite(source, member)
                for member in own.members
                if promotion.returns(before, Seat(seat.division, member))
            }
            teams[team] = Team(
                tuple(filter(None, back.values())), back.get(own.captain or 0), back.get(own.vice or 0)
            )
        elif person := invite(source, seat.entry):
            people[seat] = person
    if before[at].settings.boards:
        for single in before[at].active_entries():
            if single.id not in before[at].team_of and promotion.returns(before, Seat(at, single.id)):
                invite(before[at], single.id)
    level_of = level_numbers(before)
    below = (league for league, level in zip(before, level_of, strict=True) if level == level_of[at] + 1)
    size = plan.sizes[at] if any(league.settings.promote for league in below) else 0
    queue = tuple(people[other] for other in plan.queues[at] if other in people)
    alone = not any(league.settings.promote for league in before[1:])
    offered = Invitations(
        ratings, reply_by, size, queue, alone, teams,
        from_below=tuple(person for seat, person in people.items() if level_of[seat.division] > level_of[at]),
        from_above=tuple(person for seat, person in people.items() if level_of[seat.division] < level_of[at]),
        after_a_tie=tuple(person for seat, person in people.items() if seat in plan.parted),
    )  # fmt: skip
    change.record(PlacesOffered(offered))
    change.notify(notices.SeasonInvitation(after=before[at].id))


def decline(change: Change) -> None:
    league, account = change.league, change.member.account
    require_running(league)
    if (entry := league.entry_of(account)) and not entry.left and not league.round:
        leaving.drop(change)
    elif league.accounts.get(account) in eligibility.unanswered(league):
        change.record(PlaceDeclined(league.accounts[account]))
    elif entry and not entry.left:
        raise Refusal(say("The season has begun. To leave it, use /drop."))


def close(changes: Sequence[Change]) -> None:
    """Free places are filled from the top division down, so that each move makes room for the next."""
    waiting = [change for change in changes if eligibility.awaits_replies(change.league)]
    for change in waiting:
        change.record(InvitationsClosed())
        if dropped := seats.drop_empty_teams(change):
            change.notify(notices.TeamsDropped(dropped))
        change.notify(notices.SeasonInvitation(), notices.LeagueCard())
    for upper, lower in pairwise(levels([change.league for change in changes])):
        queues = [_next_in_line(changes[at].league, at) for at in lower if changes[at] in waiting]
        rising = [mover for in_turn in zip_longest(*queues) for mover in in_turn if mover]
        rooms = [[at] * _room(changes[at].league) for at in upper if changes[at] in waiting]
        places = [at for in_turn in zip_longest(*rooms) for at in in_turn if at is not None]
        divisions.move(
            changes,
            [divisions.Move(seat.division, seat.entry, at) for seat, at in zip(rising, places, strict=False)],
        )


def _next_in_line(league: League, at: int) -> list[Seat]:
    back = (
        league.entry_ids.get(person) for person in (league.invitations.queue if league.invitations else ())
    )
    return [Seat(at, entry) for entry in back if entry and league.entries[entry].active]


def _room(league: League) -> int:
    size = league.invitations.size if league.invitations else 0
    cap = None if league.teams else league.settings.player_cap
    return min(size, cap or size) - len(league.competitors())
