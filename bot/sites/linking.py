"""Making and removing links, in one transaction with every league's copy of them."""

from collections.abc import Iterable, Mapping

from bot import changes
from bot.service import Service
from bot.sites import copies
from bot.writer import Batch
from core.errors import Refusal
from core.language import say
from core.league import consequences
from core.league.change import Member
from core.league.records import Standing
from core.league.settings.sites import Site
from storage import leagues, links
from storage.links import Link


async def link(service: Service, league_id: int, site: Site, member: Member, new: Link) -> None:
    async def job(batch: Batch) -> None:
        transaction = batch.transaction
        change = changes.begin(await batch.league(league_id), None)
        server = change.league.home.server
        held = await links.named(transaction, site, server, new.name)
        if held and held.account != member.account and (held.proven or not new.proven):
            way_out = (
                say("They can unlink it with /link.")
                if held.proven
                else say("Its owner can prove it with /link.")
            )
            taken = say("{name} is linked to another member, and an account belongs to one.", name=new.name)
            raise Refusal(f"{taken} {way_out}")
        own = (await links.of(transaction, site, server, [member.account])).get(member.account)
        if own and own.proven and not new.proven:
            raise Refusal(
                say(
                    "{member} has proven that they are {name}. Only they can change that.",
                    member=member.name,
                    name=own.name,
                )
            )
        touched = [member.account, *await links.holders(transaction, site, new.name)]
        await _load_leagues_of(batch, touched)
        change.person(member)  # a link is kept only for those whom a league knows
        await changes.save(batch, change)
        await links.put(transaction, site, new)
        await _spread(batch, touched)

    await service.writer.submit(job)


async def unlink(service: Service, site: Site, old: Link) -> None:
    async def job(batch: Batch) -> None:
        await _load_leagues_of(batch, [old.account])
        await links.remove(batch.transaction, site, old)
        await _spread(batch, [old.account])
        batch.erases = True

    await service.writer.submit(job)


async def note_standings(service: Service, site: Site, standings: Mapping[str, Standing]) -> None:
    async def job(batch: Batch) -> None:
        touched = [
            account for name in standings for account in await links.holders(batch.transaction, site, name)
        ]
        await _load_leagues_of(batch, touched)
        for name, standing in standings.items():
            await links.set_standing(batch.transaction, site, name, standing)
        await _spread(batch, touched)

    await service.writer.submit(job)


async def _load_leagues_of(batch: Batch, accounts: Iterable[int]) -> list[int]:
    """A job does this before it writes, as a damaged league refuses to load."""
    known = {
        league_id for account in accounts for league_id in await leagues.known_to(batch.transaction, account)
    }
    return [(await batch.league(league_id)).id for league_id in sorted(known)]


async def _spread(batch: Batch, accounts: list[int]) -> None:
    for league_id in await _load_leagues_of(batch, accounts):
        change = changes.begin(await batch.league(league_id), None)
        if change.league.settings.site:
            await copies.refresh(batch, change, filter(None, map(change.league.accounts.get, accounts)))
            consequences.follow(change)
            await changes.save(batch, change)
