"""What a change to one league must check with the others of its series, inside the writer's batch."""

from bot.writer import Batch
from core.league.change import Change
from core.league.events import Undone
from core.league.records import Home
from core.league.rules.seasons import series
from core.league.rules.seasons.levels import relegation_places
from core.typed import folded
from storage import leagues
from storage.leagues import Listing


async def check(batch: Batch, change: Change) -> None:
    was, home = change.before.home, change.league.home
    moved = folded(was.series or "") != folded(home.series or "")
    if moved or was.division != home.division:
        for own in (was, home):
            seasons = await _others(batch, change, own)
            latest = seasons[-1] if seasons else []
            series.require_moderator(change.actor, (listing.home for listing in latest))
    if moved and home.series:
        seasons = await _others(batch, change, home)
        series.place(change, [[await batch.league(listing.id) for listing in season] for season in seasons])
    if (home.series or was.bans) and (entrants := series.entrants(change)):
        await _admit(batch, change, entrants)


async def _others(batch: Batch, change: Change, home: Home) -> list[list[Listing]]:
    """The seasons of that home's series, without the league that is changing."""
    seasons = await leagues.seasons(batch.transaction, home)
    others = [[listing for listing in season if listing.id != change.league.id] for season in seasons]
    return [season for season in others if season]


async def _admit(batch: Batch, change: Change, entrants: list[int]) -> None:
    home = change.league.home
    others = [listing for season in await _others(batch, change, home) for listing in season]
    siblings = [await batch.league(listing.id) for listing in others if listing.home.season == home.season]
    homes = [other.home for other in others]
    if not isinstance(change.events[0], Undone):  # undoing a disqualification lifts its ban
        homes.append(change.before.home)
    for account in entrants:
        if any(series.bans(own, account) for own in homes):
            raise series.Banned(change.league, account)
        series.check_entrant(change, account, siblings)


async def relegations(batch: Batch, home: Home) -> dict[int, int]:
    """By league, the relegation places that are out of date in that home's season."""
    listed = [own for season in await leagues.seasons(batch.transaction, home) for own in season]
    season = [await batch.league(own.id) for own in listed if own.home.season == home.season]
    places = zip(season, relegation_places(season), strict=True)
    return {league.id: count for league, count in places if count != league.home.relegates}
