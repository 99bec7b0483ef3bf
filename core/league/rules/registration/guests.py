"""Tying a guest to a member."""

from msgspec.structs import replace

from core.errors import Refusal
from core.language import say
from core.league import events
from core.league.change import Change, Member, moderators_only, require_running
from core.league.model import Status
from core.league.records import Person
from core.league.seeding import has_been_paired


@moderators_only
def link(change: Change, entry_id: int, member: Member | None) -> None:
    """None makes them a guest again."""
    league = change.league
    require_running(league)
    own = league.entry_of(member.account) if member else None
    if entry_id in league.teams:
        raise Refusal(
            say("{entry_id} is a team. To give it a member, use /mod team.", entry_id=league.name(entry_id))
        )
    if member is None and league.player(entry_id).account is None:
        raise Refusal(
            say("{entry_id} is a guest. Pick the member to tie them to.", entry_id=league.name(entry_id))
        )
    if member and own and (own.id == entry_id or own.disqualified or has_been_paired(league, own.id)):
        raise Refusal(
            say(
                "{member} already plays in this league, as {player}.",
                member=member.name,
                player=league.name(own.id),
            )
        )
    was = league.player(entry_id)
    person = change.person(member) if member else Person(len(league.people) + 1, was.name)
    # The name goes with the entry, and must not stay behind where an erasure would miss it.
    change.keep(
        replace(
            person,
            name=was.name,
            twin=was.twin,
            game_name=person.game_name or was.game_name,
            decklist=person.decklist or was.decklist,
            answers=was.answers | person.answers,
        )
    )
    change.keep(
        Person(
            was.number, was.handle or say("Former entry {number}", number=was.number), was.account, was.handle
        )
    )
    change.record(events.Linked(entry_id, person.number))
    if own:  # they had pressed Join meanwhile, and that entry is now spare
        spare = Person(len(league.people) + 1, say("Spare entry {number}", number=own.id))
        change.keep(spare)
        change.record(events.Linked(own.id, spare.number), events.StatusChanged(own.id, Status.DROPPED))
