"""What a change to one league must check with the others of its series, inside the writer's batch."""

from collections.abc import Callable

from bot.writer import Batch
from core.errors import Refusal
from core.league.change import Change
from core.league.records import Home
from core.league.rules.seasons import series
from core.league.state import League
from core.typed import folded
from storage import leagues
from storage.leagues import Listing


async def check(batch: Batch, change: Change, begin: Callable[[League], Change]) -> list[Change]:
    """Returns the changes to other leagues that come with it."""
    was, home = change.before.home, change.league.home
    moved = folded(was.series or "") != folded(home.series or "")
    if moved or was.division != home.division:
        for own in (was, home):
            latest = (await _others(batch, change, own))[-1:]
            series.require_moderator(change.actor, (it.home for season in latest for it in season))
    if moved and home.series:
        seasons = await _others(batch, change, home)
        series.place(change, [[await batch.league(it.id) for it in season] for season in seasons])
    if home.series and (entrants := series.entrants(change)):
        return await _admit(batch, change, entrants, begin)
    return []


async def _others(batch: Batch, change: Change, home: Home) -> list[list[Listing]]:
    seasons = await leagues.seasons(batch.transaction, home)
    return [own for season in seasons if (own := [it for it in season if it.id != change.league.id])]


async def _admit(
    batch: Batch, change: Change, entrants: list[int], begin: Callable[[League], Change]
) -> list[Change]:
    """A moderator who adds a banned player by name lifts the ban."""
    home, actor = change.league.home, change.actor
    seasons = await _others(batch, change, home)
    others = [it for season in seasons for it in season]
    siblings = [await batch.league(it.id) for it in others if it.home.season == home.season]
    lifted = []
    for account in entrants:
        series.check_entrant(change, account, siblings)
        for holder in (it for it in others if series.bans(it.home, account)):
            if not actor or actor.account == account or entrants[1:]:
                who = change.league.people[change.league.accounts[account]].label
                raise Refusal(
                    f"{who} is banned from {home.series}. Only a moderator can lift that, with /mod add."
                )
            series.require_moderator(actor, (it.home for it in seasons[-1]))
            lifted.append(begin(await batch.league(holder.id)))
            series.lift(lifted[-1], account)
    return lifted
