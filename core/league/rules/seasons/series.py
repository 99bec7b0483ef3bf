"""Which season a league belongs to, who may say so, and who may be in it."""

import hashlib
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from core import limits
from core.errors import Refusal
from core.language import Saying, say
from core.league.change import Change, Member
from core.league.erased import former_entries, former_rating
from core.league.events import Joined, Linked, Replaced, StatusChanged
from core.league.records import Home
from core.league.rules.registration import eligibility, leaving
from core.league.seeding import has_been_paired
from core.league.state import League
from core.typed import listed

Season = Sequence[League]


class Banned(Refusal):
    def __init__(self, league: League, account: int) -> None:
        who = league.people[league.accounts[account]].label
        super().__init__(
            say(
                "{player} is banned from {series}. Only its moderators can lift that.",
                player=who,
                series=league.home.series or league.home.name,
            )
        )
        self.account = account


def require_moderator(member: Member | None, latest: Iterable[Home]) -> None:
    """A series' moderator is one of every league in its latest season."""
    if member is None or member.manages_server:
        return
    for home in latest:
        if home.moderator_role not in member.roles:
            raise Refusal(
                say(
                    "That concerns the whole series {series}, so it needs Manage Server, or the moderator "
                    "role of each of its divisions.",
                    series=home.series,
                )
            )


def _began(league: League, now: int) -> int:
    return league.rounds[1].published if league.round else league.ended_at or now


def _ran_together(one: League, other: League, now: int) -> bool:
    ends = [league.ended_at for league in (one, other) if league.ended]
    last_start = max(_began(one, now), _began(other, now))
    return not ends or last_start < min(ends) or (len(ends) == 2 and last_start == min(ends))


def _rivals(one: League, other: League) -> bool:
    same_level = one.home.division and one.home.division == other.home.division
    return one.home.channel == other.home.channel or bool(same_level and (one.ended or other.ended))


def place(change: Change, seasons: Sequence[Season]) -> None:
    """The league goes in the latest season that it ran alongside, or else in one of its own."""
    league, now = change.league, change.now
    fitting = (
        season
        for season in reversed(seasons)
        if any(_ran_together(league, division, now) for division in season)
        and not any(_rivals(league, division) for division in season)
    )
    season, number = next(fitting, ()), _began(league, now)
    while number in {season[0].home.season for season in seasons}:
        number += 1
    if len(season) >= limits.DIVISIONS:
        raise Refusal(
            say("A season has at most {most} divisions. Start another series.", most=limits.DIVISIONS)
        )
    for other in season:
        if league.ended or other.ended:
            continue
        if both := _in_both(league, other):
            raise Refusal(
                say(
                    "A person plays in one division, and {league} also has {names}. Drop them from one.",
                    league=other.home.name,
                    names=listed(both),
                )
            )
    spelling = seasons[0][0].home.series if seasons else league.home.series
    change.keep(replace(league.home, series=spelling, season=season[0].home.season if season else number))


def _in_both(league: League, other: League) -> list[str]:
    people = (league.people[entry.person] for entry in league.entries.values() if not entry.left)
    return [person.label for person in people if person.account and _plays_in(other, person.account)]


def _plays_in(league: League, account: int) -> bool:
    return bool((entry := league.entry_of(account)) and not entry.left)


def entrants(change: Change) -> list[int]:
    """The accounts that it brings into the league."""
    entries = {
        event.entry
        for event in change.events
        if isinstance(event, Joined | StatusChanged | Linked | Replaced)
    }
    accounts = (change.league.player(entry).account for entry in sorted(entries))
    return [
        account
        for account in accounts
        if account and _plays_in(change.league, account) and not _plays_in(change.before, account)
    ]


def check_entrant(change: Change, account: int, others: Season) -> None:
    """Whoever has played in one division needs a moderator to get into another, even after an erasure."""
    league, themselves = change.league, change.actor and change.actor.account == account
    entry = league.entry_of(account)
    assert entry
    for other in others:
        own = other.entry_of(account)
        if own and not own.left and (not other.ended or themselves):
            if themselves:
                twice = Saying(
                    "You are already in {league}, and a person plays in one division. "
                    "Leave that one first, with /drop in its channel."
                )
            else:
                twice = Saying(
                    "{player} is already in {league}, and a person plays in one division. "
                    "Leave that one first, with /mod drop in its channel."
                )
            raise Refusal(twice(player=league.name(entry.id), league=other.home.name))
        if themselves and not change.member.moderates(league):
            held = filter(None, [own, *former_entries(other, account)])
            if any(earlier.disqualified or has_been_paired(other, earlier.id) for earlier in held):
                raise Refusal(
                    say(
                        "You have played in {league} this season. Only a moderator can move you.",
                        league=other.home.name,
                    )
                )
            given = own.rating if own else former_rating(other, account)
            eligibility.require_unchanged([league], given, entry.rating or 0)


def fingerprint(home: Home, account: int) -> str:
    """A ban must outlast an erasure, which keeps no ID."""
    return hashlib.sha256(f"series:{home.server}:{account}".encode()).hexdigest()


def bans(home: Home, account: int) -> bool:
    return fingerprint(home, account) in dict(home.bans).values()


def ban(changes: Sequence[Change], entry: int, reason: str | None) -> None:
    """The first change is of the league in which they have that entry; the rest are the latest season's.

    A league in no series holds a ban too, as its next season will make it one.
    """
    own = changes[0]
    account, home = own.league.player(entry).account, own.league.home
    if not account:
        raise Refusal(
            say(
                "{player} is tied to no Discord account, so there is nobody to ban.",
                player=own.league.name(entry),
            )
        )
    for change in changes:
        theirs = change.league.entry_of(account)
        if theirs and not theirs.disqualified and (change is own or not change.league.ended):
            leaving.disqualify(change, theirs.id, False, reason)
    if not bans(home, account):
        own.keep(replace(home, bans=(*home.bans, (entry, fingerprint(home, account)))))


def lift(changes: Sequence[Change], account: int) -> None:
    for change in changes:
        home = change.league.home
        change.keep(
            replace(home, bans=tuple(ban for ban in home.bans if ban[1] != fingerprint(home, account)))
        )


def end_bans(change: Change) -> None:
    """A ban ends when the disqualification that it came with does. It goes with whoever is replaced."""
    home, entries = change.league.home, change.league.entries
    moved = {
        one: other
        for event in change.events
        if isinstance(event, Replaced)
        for one, other in ((event.entry, event.other), (event.other, event.entry))
    }
    held = ((moved.get(entry, entry), mark) for entry, mark in home.bans)
    kept = tuple((entry, mark) for entry, mark in held if entries[entry].disqualified)
    if kept != home.bans:
        change.keep(replace(home, bans=kept))
