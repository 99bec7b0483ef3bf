"""How long each list and text of an archive may be. This costs little, so it is checked before all else."""

from collections.abc import Iterator

from core import limits
from core.errors import Refusal
from core.league.archive.shape import Archive, ArchivedGame

_ROUNDS_OFF = 50_000
_LINE_UPS = 10_000
_EVIDENCE, _EVIDENCE_EACH = 100_000, 100
_SETTING_ITEMS = 100
_CHARACTERS = 2 * limits.DECKLIST_LENGTH  # before it is tidied, and held to the limit of its kind

Size = tuple[int, int, str]  # how many there are, how many there may be, and of what


def check_sizes(archive: Archive) -> None:
    if len(archive.players) > limits.PLAYERS or len(archive.rounds) > limits.ROUNDS + 25:
        raise Refusal(f"A league holds {limits.PLAYERS} players and {limits.ROUNDS} rounds.")
    for sizes in (_of_the_league, _of_players, _of_rounds, _of_texts):
        for count, most, what in sizes(archive):
            if count > most:
                raise Refusal(f"The file has {count:,} {what}, and the limit is {most:,}.")


def _of_the_league(archive: Archive) -> Iterator[Size]:
    yield len(archive.seed_order), limits.PLAYERS, "seeds"
    yield len(archive.apart), limits.PAIRS_APART, "pairs kept apart"
    yield len(archive.bans), limits.PLAYERS, "bans"
    if cut := archive.cut:
        yield max(len(cut.seeds), len(cut.gone)), limits.PLAYERS, "players in its cut"
    if settings := archive.settings:
        points = filter(None, (settings.points, settings.match_points, settings.h2h_points))
        lists = settings.tiebreaks, settings.categories, *(scheme.unusual for scheme in points)
        yield max(map(len, lists)), _SETTING_ITEMS, "items in one setting"


def _of_players(archive: Archive) -> Iterator[Size]:
    adjustments = [len(player.adjustments) for player in archive.players]
    yield max(adjustments, default=0), limits.ADJUSTMENTS_EACH, "adjustments for one player"
    yield sum(adjustments), limits.ADJUSTMENTS, "adjustments"
    yield sum(len(player.bookings) for player in archive.players), _ROUNDS_OFF, "rounds off"
    teams = archive.teams.values()
    yield max((len(team.members) for team in teams), default=0), limits.MEMBERS, "members in one team"
    line_ups = [line_up for team in teams for line_up in team.line_ups.values()]
    yield len(line_ups), _LINE_UPS, "line-ups"
    yield max(map(len, line_ups), default=0), limits.BOARDS, "boards in one line-up"


def _of_rounds(archive: Archive) -> Iterator[Size]:
    for played in archive.rounds:
        yield len(played.games) + len(played.replaced), limits.PLAYERS, "games in one round"
        yield len(played.byes), limits.PLAYERS, "byes in one round"
        yield len(played.matches), limits.PLAYERS, "matches in one round"
        boards = max((len(match.boards) for match in played.matches), default=0)
        yield boards, limits.BOARDS, "boards in one match"
    evidence = [len(game.evidence) for game in _games(archive)]
    yield max(evidence, default=0), _EVIDENCE_EACH, "pieces of evidence for one game"
    yield sum(evidence), _EVIDENCE, "pieces of evidence"


def _of_texts(archive: Archive) -> Iterator[Size]:
    texts = [archive.name, archive.about, archive.how_to_play, archive.series]
    for player in archive.players:
        texts += player.name, player.game_name, player.decklist
        texts += (adjustment.reason for adjustment in player.adjustments)
    texts += (text for game in _games(archive) for text in game.evidence)
    yield max(len(text or "") for text in texts), _CHARACTERS, "characters in one text"


def _games(archive: Archive) -> Iterator[ArchivedGame]:
    return (game for played in archive.rounds for game in (*played.games, *played.replaced))
