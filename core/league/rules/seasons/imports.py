"""The place in a series that an imported league takes."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from core import limits
from core.errors import Refusal
from core.language import say
from core.league.archive import Archive, people
from core.league.change import Member
from core.league.model import Status
from core.league.records import Home
from core.league.rules.seasons import series
from core.league.rules.seasons.series import Season
from core.league.state import League
from core.typed import folded, parse_name


class Placing(NamedTuple):
    home: Home
    archive: Archive  # without bans that are not the importer's to make
    original: League | None = None  # the league that the file was made from, which gives up its place
    why_not: str = ""  # if the league does not get the place that the file gives it

    def bans(self, moderated: Iterable[League]) -> dict[int, str]:
        """A copy outside any series has those of its original too, if the importer moderates that."""
        sources = [self.original] if self.original else [] if self.home.series else moderated
        return {place: mark for own in sources for place, mark in _bans_of(own, self.archive).items()}


def wanted(home: Home, archive: Archive) -> Home:
    """The home gets the place that the file gives, if it gives one."""
    if not archive.series:
        return home
    return replace(home, series=parse_name(archive.series), season=archive.season, division=archive.division)


def placing(home: Home, archive: Archive, member: Member, latest: Iterable[Home], season: Season) -> Placing:
    """`latest` and `season` are the other leagues of the file's series: its latest season, and the file's."""
    latest = list(latest)
    unplaced = Placing(home, replace(archive, bans={}) if home.series else archive)
    if not archive.series:
        return unplaced
    there = wanted(home, archive)
    try:
        if home.series and (folded(home.series) != folded(archive.series) or not archive.rounds):
            raise Refusal(say("This league keeps its own place in {series}.", series=home.series))
        series.require_moderator(member, latest)
        original = next((league for league in season if _is_made_from(archive, league)), None)
        if original:
            _require_replaceable(original, archive, member)
            archive = _with_aliases_of(original, archive)
        elif len(season) >= limits.DIVISIONS:
            raise Refusal(say("A season has at most {most} divisions.", most=limits.DIVISIONS))
    except Refusal as refusal:
        return unplaced._replace(why_not=str(refusal))
    return Placing(replace(there, series=latest[0].series if latest else there.series), archive, original)


def _is_made_from(archive: Archive, league: League) -> bool:
    """Lots are drawn for one entry, and only an import repeats them."""
    lots = {entry.lots for entry in league.entries.values()}
    return any(player.lots in lots for player in archive.players)


def _with_aliases_of(original: League, archive: Archive) -> Archive:
    """The rest of the series knows its erased players by those."""
    known = {entry.lots: original.player(entry.id).alias for entry in original.entries.values()}
    aliases = {
        place: alias
        for place, player in enumerate(archive.players, 1)
        if player.erased and player.lots and (alias := known.get(player.lots))
    }
    return people.with_aliases(archive, aliases)


def _bans_of(original: League, archive: Archive) -> dict[int, str]:
    """Its fingerprints, by place in the file, which has no ID for a banned player who was erased."""
    marks = {original.entries[entry].lots: mark for entry, mark in original.home.bans}
    return {
        place: marks[player.lots]
        for place, player in enumerate(archive.players, 1)
        if player.status is Status.DISQUALIFIED and player.lots and player.lots in marks
    }


def _require_replaceable(original: League, archive: Archive, member: Member) -> None:
    """With both in the series their games would count twice, and a swap must lose nothing."""
    results = sum(bool(game.result) for played in archive.rounds for game in played.games)
    held = sum(bool(game.decision and not game.void) for game in original.games.values())
    bans = {series.fingerprint(original.home, int(account)) for account in archive.bans.values()}
    bans.update(_bans_of(original, archive).values())
    keeps_all = results >= held and bans >= {mark for _, mark in original.home.bans}
    if not (original.ended and keeps_all and member.moderates(original)):
        raise Refusal(
            say(
                "It is a copy of {league}, whose games would count twice. "
                "To replace that, first turn its series off.",
                league=original.home.name,
            )
        )


def out_of_its_series(home: Home) -> Home:
    return replace(home, series=None, division=None)
