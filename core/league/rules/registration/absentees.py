"""Players who have left the server or been banned, which Discord does not tell the bot."""

from collections.abc import Collection

from core.errors import Refusal
from core.language import say
from core.league import notices
from core.league.change import Change, moderators_only
from core.league.events import RollCalled
from core.league.rules.registration import leaving
from core.league.state import League


def gone(league: League) -> list[int]:
    return [entry for entry in league.gone if league.entries[entry].active and league.player(entry).account]


def note(change: Change, accounts: Collection[int]) -> None:
    """`accounts` are not in the server. A moderator who is drafting sees that there; else they are told."""
    league = change.league
    found = tuple(
        entry.id for entry in league.active_entries() if league.player(entry.id).account in accounts
    )
    if found != league.gone:
        if change.actor is None and {*found} - {*league.gone}:
            change.notify(notices.PlayersGone(change.number))
        change.record(RollCalled(found))
        change.refresh(notices.DraftForReview, notices.PlayersGone)


@moderators_only
def drop(change: Change, named: Collection[int]) -> list[int]:
    if not (leavers := [entry for entry in gone(change.league) if entry in named]):
        raise Refusal(say("They have been dropped already, or are back in the server."))
    for entry in leavers:
        if not change.league.played_out:
            leaving.drop_player(change, entry, say("No longer in the server"), quietly=True)
    change.refresh(notices.PlayersGone)
    return leavers
