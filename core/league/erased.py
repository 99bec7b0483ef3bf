"""Knowing an erased person again, by the fingerprint that their entry or invitation keeps for a while."""

import hashlib

from core.league.model import Entry
from core.league.state import League


def fingerprint(league: League, account: int) -> str:
    return hashlib.sha256(f"{league.id}:{league.home.server}:{account}".encode()).hexdigest()


def _former_selves(league: League, account: int) -> list[int]:
    mark = fingerprint(league, account)
    return [person for person in sorted(league.erased) if league.people[person].barred == mark]


def former_entries(league: League, account: int) -> list[Entry]:
    """The oldest comes first."""
    people = _former_selves(league, account)
    return [league.entries[league.entry_ids[person]] for person in people if person in league.entry_ids]


def former_rating(league: League, account: int) -> int | None:
    """The latest that they had entered or been invited with."""
    ratings = dict(league.invitations.ratings) if league.invitations else {}
    ratings |= {entry.person: entry.rating for entry in former_entries(league, account)}
    return next(filter(None, map(ratings.get, reversed(_former_selves(league, account)))), None)
