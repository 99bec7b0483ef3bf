"""A finished season's table changes after the next has opened, and with it who should have gone up."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from core.errors import Refusal
from core.language import say
from core.league import notices
from core.league.change import Change
from core.league.events import DivisionsChanged, PlacesOffered
from core.league.model import Invitations, Team
from core.league.rules.registration import eligibility, entries
from core.league.rules.seasons import divisions, promotion
from core.league.rules.seasons.levels import level_numbers
from core.league.rules.seasons.places import Place, people_of, places_of
from core.league.rules.seasons.promotion import NOWHERE, Choices, Plan, Seat
from core.league.rules.seasons.series import Season
from core.league.state import League


class Shift(Struct, frozen=True):
    """Somebody of the finished season, and the division of the next in which they belong."""

    seat: Seat
    target: int


class Upset(NamedTuple):
    misplaced: list[Shift]
    to_move: list[Shift]  # without those who are not playing, or whose place nobody is there to take
    level: list[Seat]  # across a line, as they were not before
    begun: League | None  # a division that it is too late to move them from or to


def upset(before: Season, after: Season, new: Season) -> Upset:
    """Only what this change upsets, so that a moderator's own moves and the refilled places stay."""
    places = places_of(after, new)
    was, now = _plan(before, places), _plan(after, places)
    level = dict(enumerate(level_numbers(after)))  # no other division of the same level is better
    misplaced = [
        Shift(seat, target)
        for seat, target in now.targets.items()
        if seat in places and target != NOWHERE
        if level[target] not in (level.get(was.targets.get(seat, NOWHERE)), level.get(places[seat].division))
    ]
    misplaced = _into_each_others_places(misplaced, places, level)
    playing = [shift for shift in misplaced if places[shift.seat].held]
    wanted = {shift.target for shift in playing if shift.target < places[shift.seat].division}
    to_move = [
        shift
        for shift in playing
        if shift.target < (division := places[shift.seat].division) or division in wanted
    ]
    return Upset(misplaced, to_move, sorted(now.parted - was.parted), _begun(new, places, misplaced))


def _into_each_others_places(
    shifts: list[Shift], places: Mapping[Seat, Place], level: Mapping[int, int]
) -> list[Shift]:
    """Of a level's divisions, each goes to one that another leaves."""
    left, found = [places[shift.seat].division for shift in shifts], []
    for shift in shifts:
        target = next((at for at in left if level.get(at) == level[shift.target]), shift.target)
        if target in left:
            left.remove(target)
        found.append(Shift(shift.seat, target))
    return found


def _plan(old: Season, places: Mapping[Seat, Place]) -> Plan:
    """A tie goes to whoever has the higher place now, and then by lot."""

    level = dict(enumerate(level_numbers(old)))

    def order(seat: Seat) -> tuple[int, int]:
        return level.get(places[seat].division, len(old)), old[seat.division].entries[
            seat.entry
        ].lots.tiebreak

    plan = promotion.plan(old, Choices(ahead=tuple(sorted(places, key=order))))
    for seat in plan.targets:
        if _is_disqualified(old, seat):  # they have been invited by now, but take a relegation place
            below = (at for at in level if level[at] == level[seat.division] + 1 and old[at].settings.promote)
            plan.targets[seat] = next(below, seat.division)
    return plan


def _is_disqualified(old: Season, seat: Seat) -> bool:
    return old[seat.division].entries[seat.entry].disqualified


def _begun(new: Season, places: Mapping[Seat, Place], shifts: Sequence[Shift]) -> League | None:
    touched = sorted({at for shift in shifts for at in (places[shift.seat].division, shift.target)})
    return next((new[at] for at in touched if new[at].round or new[at].ended), None)


def swap(old: Season, changes: Sequence[Change], shifts: Sequence[Shift]) -> None:
    """`changes` are of the next season. Sign-ups and invitations both move."""
    new = [change.before for change in changes]
    places = places_of(old, new)
    plan, level = _plan(old, places), dict(enumerate(level_numbers(old)))
    for shift in shifts:
        place = places.get(shift.seat)
        still_due = level.get(plan.targets.get(shift.seat, NOWHERE)) == level[shift.target]
        if not (still_due and place and place.held and place.division != shift.target):
            raise Refusal(
                say(
                    "Nobody was moved: that is done already, or a table or a sign-up has changed since. "
                    "/mod drop and /mod add move a player by hand."
                )
            )
    if begun := _begun(new, places, shifts):
        raise Refusal(say("Nobody was moved, as {league} has begun.", league=begun.home.name))
    moves = {}
    for shift in shifts:  # first, so that the seats which were kept for them are free
        at, person, _ = places[shift.seat]
        _withdraw(changes[at], person)
        if entry := new[at].entry_ids.get(person):
            moves[shift] = divisions.Move(at, entry, shift.target)
    arrived = dict(zip(moves, divisions.move(changes, list(moves.values())), strict=True))
    for shift in shifts:
        at, person, _ = places[shift.seat]
        asked = _invite(changes[shift.target], new[at], person, arrived.get(shift))
        if asked and not _is_disqualified(old, shift.seat):
            changes[shift.target].notify(notices.Invitation(asked))
    _list_afresh(changes, plan, places_of(old, [change.league for change in changes]), level)


def _offered(league: League) -> Invitations:
    assert league.invitations, "the season was opened from the one before"
    return league.invitations


def _amend(change: Change, **fields: Any) -> None:
    change.record(PlacesOffered(replace(_offered(change.league), **fields)))


def _withdraw(change: Change, person: int) -> None:
    offered, people = _offered(change.league), people_of(change.league, person)
    team = change.league.entry_ids.get(person)
    _amend(
        change,
        ratings={other: rating for other, rating in offered.ratings.items() if other not in people},
        rosters={other: roster for other, roster in offered.rosters.items() if other != team},
    )


def _invite(change: Change, source: League, person: int, entry: int | None) -> tuple[int, ...]:
    """They are invited as they were to `source`.

    `entry` is theirs here, if any. Returns who is yet to answer.
    """
    league, was = change.league, _offered(source)
    here = {}
    for own in sorted(people_of(source, person) & was.ratings.keys() - {*was.declined} - source.erased):
        known = divisions.known_as(change, source.people[own])
        if known.number not in league.entry_ids:
            taken = {
                other.label.casefold() for other in league.people.values() if other.number != known.number
            }
            change.keep(entries.uniquely_named(known, known.name, taken))
        here[own] = known.number
    offered = _offered(league)
    rosters = dict(offered.rosters)
    if entry and (roster := was.rosters.get(source.entry_ids[person])):
        members = tuple(here[member] for member in roster.members if member in here)
        rosters[entry] = Team(members, here.get(roster.captain or 0), here.get(roster.vice or 0))
    _amend(change, ratings=offered.ratings | {here[own]: was.ratings[own] for own in here}, rosters=rosters)
    return tuple(own for own in eligibility.unanswered(league) if own in here.values())


def _list_afresh(
    changes: Sequence[Change], plan: Plan, places: Mapping[Seat, Place], level: Mapping[int, int]
) -> None:
    """Who came up or down, and who is next in line for a free place."""
    for at, change in enumerate(changes[: len(plan.queues)]):
        if not change.events:
            continue
        here = {
            seat: place.person
            for seat in plan.targets
            if (place := places.get(seat)) and place.division == at
        }
        _amend(
            change,
            queue=tuple(here[seat] for seat in plan.queues[at] if seat in here),
            from_below=tuple(person for seat, person in here.items() if level[seat.division] > level[at]),
            from_above=tuple(person for seat, person in here.items() if level[seat.division] < level[at]),
            after_a_tie=tuple(person for seat, person in here.items() if seat in plan.parted),
        )
        change.record(DivisionsChanged())
        change.notify(notices.SeasonInvitation(), notices.LeagueCard())
