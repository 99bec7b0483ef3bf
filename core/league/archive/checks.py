"""An archive may have been edited by hand, so it is checked before it becomes a league."""

from collections import Counter
from collections.abc import Iterable

from core import limits
from core.errors import Refusal
from core.league.archive.shape import Archive, ArchivedRound
from core.league.results import Verdict, parse_score
from core.league.settings import LeagueFormat, Settings, kinds
from core.league.settings.catalogue import SETTINGS
from core.numbers import exact, parse_number
from core.tournament import Outcome

_BYES = {Outcome.PAIRING_BYE, Outcome.FULL_BYE, Outcome.HALF_BYE, Outcome.ZERO_BYE}
_RESULTS = {way.outcomes for it in Verdict for way in (it.result(), it.result().flipped())}


def check(archive: Archive) -> None:
    if len(archive.players) > limits.PLAYERS or len(archive.rounds) > limits.ROUNDS + 25:
        raise Refusal(f"A league holds {limits.PLAYERS} players and {limits.ROUNDS} rounds.")
    _require(archive.settings is not None or not archive.rounds, "it has rounds but no settings")
    if archive.settings:
        _check_settings(archive.settings)
        _check_stages(archive, archive.settings)
    _check_players(archive)
    for number, played in enumerate(archive.rounds, 1):
        _check_round(archive, number, played)
    _check_groups(archive)
    for group in (archive.seed_order, *archive.apart):
        _require(_are_players(archive, group), "its seeds or pairs kept apart name unknown players")


def _require(sound: object, otherwise: str) -> None:
    if not sound:
        raise Refusal(f"The file cannot be imported: {otherwise}.")


def _are_players(archive: Archive, numbers: Iterable[int]) -> bool:
    listed = list(numbers)
    return len(set(listed)) == len(listed) and all(1 <= it <= len(archive.players) for it in listed)


def _check_settings(settings: Settings) -> None:
    """Each must be something that /league set would take."""
    for name in Settings.__struct_fields__:
        kind, value = SETTINGS[name].kind, getattr(settings, name)
        try:
            read = kind.parse(kind.show(value))  # of a moment, that only shows that it is a date
            _require(read == value or kind is kinds.MOMENT, f"{name} has a value that leagues cannot have")
        except (Refusal, IndexError, OverflowError, ValueError, OSError):
            raise Refusal(
                f"The file cannot be imported: {name} has a value that leagues cannot have."
            ) from None


def _check_stages(archive: Archive, settings: Settings) -> None:
    count, cut = len(archive.rounds), archive.cut
    fixtures_ahead = settings.format.cycles and not cut and 0 < archive.round < count
    _require(archive.round == count or fixtures_ahead, "its current round is not among its rounds")
    if settings.format.cycles:
        field = {side for it in archive.rounds for game in it.games for side in (game.first, game.second)}
        sizes = Counter(player.group for number, player in enumerate(archive.players, 1) if number in field)
        _require(
            max(sizes.values(), default=0) <= limits.ROUND_ROBIN_PLAYERS,
            f"a round robin holds {limits.ROUND_ROBIN_PLAYERS} players",
        )
    elif count and settings.format is LeagueFormat.SWISS:
        _require(
            (settings.rounds or 0) >= (cut.after if cut else count), "it has more rounds than its settings"
        )
    if cut:
        _require(len(cut.seeds) > 1 and _are_players(archive, cut.seeds), "its cut names unknown players")
        most = cut.after + (2 * cut.depth + 1 if cut.double else cut.depth)
        _require(0 <= cut.after < count <= most, "its cut does not fit its rounds")
    from_the_start = cut is not None and not cut.after
    _require(
        from_the_start == (count > 0 and settings.format is LeagueFormat.KNOCKOUT),
        "its cut does not fit its format",
    )


def _check_groups(archive: Archive) -> None:
    count, cut = (archive.settings and archive.settings.groups) or 0, archive.cut
    _require(all((it.group or 0) <= count for it in archive.players), "a player is in a group that it lacks")
    for played in archive.rounds[: cut.after if cut else None] if count else ():
        for game in played.games:
            one, other = (archive.players[it - 1].group for it in (game.first, game.second))
            _require(one and one == other, "a game is not inside a group")


def _check_players(archive: Archive) -> None:
    accounts = [int(it.discord_id) for it in archive.players if it.discord_id]
    _require(len(set(accounts)) == len(accounts), "two players have the same Discord account")
    _require(all(account < 2**63 for account in accounts), "a Discord ID is too long")
    for player in archive.players:
        _require(player.first_round <= archive.round + 1, f"{player.name} enters in a round to come")
        booked = {booking.outcome for booking in player.bookings.values()}
        _require(
            booked <= _BYES - {Outcome.PAIRING_BYE}, f"{player.name} has booked something that is no bye"
        )
        for adjustment in player.adjustments:
            parse_number(exact(adjustment.points))


def _check_round(archive: Archive, number: int, played: ArchivedRound) -> None:
    present = [*played.byes, *(side for game in played.games for side in (game.first, game.second))]
    _require(_are_players(archive, present), f"round {number} has an unknown player, or one twice")
    for game in played.replaced:
        _require(_are_players(archive, (game.first, game.second)), f"round {number} has an unknown player")
    _require(set(played.byes.values()) <= _BYES, f"round {number} has a bye that is no bye")
    late = [it for it in present if archive.players[it - 1].first_round > number and it not in played.byes]
    _require(not late, f"round {number} has a game of somebody who had not yet entered")
    for result in (game.result for game in played.games if game.result):
        _require(result.outcomes in _RESULTS, f"round {number} has a result whose two sides do not match")
        if result.score:
            parse_score(str(result.score))
