"""Rules and cards see only their league, so a league with a site keeps a copy of its people's links.

A link that was proven elsewhere is copied only once its owner has taken part in the league's server.
"""

from collections.abc import Iterable

from bot.writer import Batch
from core.league.change import Change
from core.league.records import Person, Standing
from core.league.rules.registration.participation import participant
from core.league.rules.sites.links import set_link, tell_moderators
from storage import links
from storage.accounts import take_part


async def follow(batch: Batch, change: Change) -> None:
    """After any rule, copy the links of its actor and whom it touched, or all if it changed the site."""
    league = change.league
    people = {record.number for record in change.records if isinstance(record, Person)}
    if account := participant(change):
        take_part(batch.transaction, account, league.home.server)
        if (actor := league.accounts.get(account)) and not league.people[actor].site_name:
            people.add(actor)
    if league.settings.site != change.before.settings.site:
        await refresh(batch, change, league.people)
    elif league.settings.site and people:
        await refresh(batch, change, people)


async def refresh(batch: Batch, change: Change, numbers: Iterable[int]) -> None:
    league, site = change.league, change.league.settings.site
    people = [league.people[number] for number in numbers]
    members = [other.account for other in people if other.account]
    found = await links.shown_in(batch.transaction, site, league.home.server, members) if site else {}
    for person in people:
        link = found.get(person.account or 0)
        if link:
            set_link(change, person.number, link.name, link.standing)
        else:
            set_link(change, person.number, "", Standing.GOOD)
    tell_moderators(change)
