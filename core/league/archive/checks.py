"""An archive may have been edited by hand, so it is checked before it becomes a league.

The diagnosis is in English, like the file, even where it comes from a check that commands share.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Set, Sized
from functools import lru_cache

from core import limits
from core.errors import Refusal
from core.language import ENGLISH, speaking
from core.league.archive.shape import Archive, ArchivedGame, ArchivedRound, ArchivedTeam, read_archive
from core.league.model import Status
from core.league.results import EVERY_RESULT, parse_score
from core.league.settings import LeagueFormat, Settings, kinds
from core.league.settings.catalogue import SETTINGS
from core.league.settings.checks import check_scoring, check_together
from core.league.settings.formats import check_fits
from core.numbers import exact, parse_number
from core.scoring import parse_tallies
from core.tournament import Outcome, Score
from core.typed import parse_name

_BYES = {Outcome.PAIRING_BYE, Outcome.FULL_BYE, Outcome.HALF_BYE, Outcome.ZERO_BYE}
_RESULTS = {result.outcomes for result in EVERY_RESULT}

_ROUNDS_OFF = 50_000
_LINE_UPS = 10_000
_EVIDENCE, _EVIDENCE_EACH = 100_000, 100
_SETTING_ITEMS = 100
_CHARACTERS = 2 * limits.DECKLIST_LENGTH  # before it is tidied, and held to the limit of its kind

_tallies = lru_cache(maxsize=16)(parse_tallies)  # nearly every game has the same

Size = tuple[int, int, str]  # how many there are, how many there may be, and of what


@speaking(ENGLISH)
def read_checked(data: bytes) -> Archive:
    archive = read_archive(data)
    check(archive)
    return archive


@speaking(ENGLISH)
def check(archive: Archive) -> None:
    check_sizes(archive)
    _require(archive.settings is not None or not archive.rounds, "it has rounds but no settings")
    if archive.teams and not archive.settings:
        _require(
            not (archive.seed_order or archive.apart or archive.cut),
            "it has teams and seeds, but no settings",
        )
    if archive.settings:
        _check_settings(archive.settings)
        check_together(archive.settings)
        check_scoring(archive.settings)
        _check_stages(archive, archive.settings)
    _check_players(archive)
    for number, played in enumerate(archive.rounds, 1):
        _check_round(archive, number, played)
        _check_pods(archive, number, played)
    _check_teams(archive)
    _check_groups(archive)
    _check_series(archive)
    for group in (archive.seed_order, *archive.apart):
        _require(_are_players(archive, group), "its seeds or pairs kept apart name unknown players")


def _require(sound: object, otherwise: str) -> None:
    if not sound:
        raise Refusal(f"The file cannot be imported: {otherwise}.")


def _are_players(archive: Archive, numbers: Iterable[int]) -> bool:
    listed = list(numbers)
    return len(set(listed)) == len(listed) and all(1 <= place <= len(archive.players) for place in listed)


def _check_settings(settings: Settings) -> None:
    """Each must be something that /league set would take."""
    for name in Settings.__struct_fields__:
        kind, value = SETTINGS[name].kind, getattr(settings, name)
        try:
            read = kind.parse(
                kind.show(value), settings.tallies
            )  # of a moment, that only shows that it is a date
            sound = read == value or kind in kinds.MOMENTS
        except (Refusal, IndexError, OverflowError, ValueError, OSError):
            sound = False
        _require(sound, f"{name} has a value that leagues cannot have")


def _check_stages(archive: Archive, settings: Settings) -> None:
    count, cut = len(archive.rounds), archive.cut
    fixtures_ahead = settings.format.cycles and not cut and 0 < archive.round < count
    _require(archive.round == count or fixtures_ahead, "its current round is not among its rounds")
    _require(settings.has_rounds or (cut.after if cut else count) <= 1, "it has rounds, and its format none")
    for name in ("any_order", "closes", "max_games", "max_meetings", "min_games", "rank_by", "groups"):
        check_fits(settings, name)
    if settings.format.cycles:
        field = {side for played in archive.rounds for pair in played.meetings for side in pair}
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


def _check_pods(archive: Archive, number: int, played: ArchivedRound) -> None:
    if not (archive.settings and archive.settings.has_pods):
        _require(not played.tables, "it has tables of several players, but no table_size")
        return
    _require(
        not (played.games or played.matches),
        "its games have two sides, and this league plays at tables of several",
    )
    _require(len(played.tables) <= limits.GAMES, f"it has over {limits.GAMES:,} tables")
    for pod in played.tables:
        placed = [player for level in pod.order or () for player in level]
        sound = len(pod.seats) <= limits.POD and _are_players(archive, pod.seats) and all(pod.order or ())
        named = _are_players(archive, [*placed, *pod.absent]) and {*placed, *pod.absent} <= {*pod.seats}
        _require(sound and named, f"a table of round {number} names unknown players, or one twice")
        _require(pod.order is not None or number == archive.round, f"a table of round {number} has no result")
    seated = [*played.byes, *(player for pod in played.tables for player in pod.seats)]
    is_a_round = number > 1 or not archive.settings.is_open
    _require(not is_a_round or _are_players(archive, seated), f"round {number} has somebody twice")
    most = archive.settings.table_size.usual**2 if archive.settings.table_size else 0
    _require(not archive.cut or len(archive.cut.seeds) <= most, "its cut is too large for its tables")


def _check_groups(archive: Archive) -> None:
    count, cut = (archive.settings and archive.settings.groups) or 0, archive.cut
    _require(
        all((player.group or 0) <= count for player in archive.players),
        "a player is in a group that it lacks",
    )
    if not count:
        return
    for played in archive.rounds[: cut.after if cut else None]:
        for pair in played.meetings:
            one, other = (archive.players[place - 1].group for place in pair)
            _require(one and one == other, "a game is not inside a group")


def _check_series(archive: Archive) -> None:
    if archive.series is not None:
        parse_name(archive.series)
    _require(archive.settings or not (archive.series or archive.bans), "it has a series but no settings")
    _require(
        _are_players(archive, archive.bans)
        and all(archive.players[place - 1].status is Status.DISQUALIFIED for place in archive.bans),
        "it bans somebody who is not a disqualified player",
    )


def _check_teams(archive: Archive) -> None:
    teams, settings = archive.teams, archive.settings
    members = [member for team in teams.values() for member in team.members]
    _require(_are_players(archive, [*teams, *members]), "a team has an unknown member, or somebody is in two")
    for place, team in teams.items():
        _check_team(archive, archive.players[place - 1].name, team)
        _require(
            not archive.players[place - 1].discord_id, "a team has a Discord ID, which only its members can"
        )
    if settings is None:
        return
    ranked = {side for played in archive.rounds for pair in (*played.meetings, played.byes) for side in pair}
    ranked.update(archive.cut.seeds if archive.cut else ())
    ranked.update(place for place, player in enumerate(archive.players, 1) if player.group)
    if settings.boards:
        _require(ranked <= teams.keys(), "a player is paired, seeded or grouped where only a team can be")
    else:
        in_play = ranked | {team for team in teams if archive.players[team - 1].status is Status.ACTIVE}
        _require(in_play.isdisjoint(teams), "it has teams, but its settings have no boards")
    for number, played in enumerate(archive.rounds, 1):
        if settings.has_boards:
            boards = (settings.boards or 0) if number <= archive.round else 0  # they come with their round
            _check_matches(played, number, boards, teams.keys())
        else:
            _require(not played.matches, f"round {number} has matches, which need two boards or more")


def _check_team(archive: Archive, name: str, team: ArchivedTeam) -> None:
    heads = [leader for leader in (team.captain, team.vice) if leader is not None]
    _require(
        len({*heads} & {*team.members}) == len(heads),
        f"the captain and vice-captain of {name} are not two of its members",
    )
    for line_up in team.line_ups.values():
        players = [player for player in line_up if player is not None]
        _require(
            _are_players(archive, players) and not any(archive.players[place - 1].team for place in players),
            f"a line-up of {name} has an unknown player, or one twice",
        )


def _check_matches(played: ArchivedRound, number: int, boards: int, teams: Set[int]) -> None:
    for match in played.matches:
        _require(
            len(match.boards) == boards, f"a match of round {number} should have {boards or 'no'} boards"
        )
        _require(
            match.winner in (None, *match.sides), f"a match of round {number} has a winner who is not in it"
        )
    seats = [board for match in played.matches for board in match.boards]
    _require(
        teams.isdisjoint(side for seat in seats for side in seat), f"round {number} has a team on a board"
    )
    _require(
        Counter(frozenset(seat) for seat in seats if all(seat))
        == Counter(frozenset(game.sides) for game in played.games),
        f"the games of round {number} are not those on its boards",
    )


def _check_players(archive: Archive) -> None:
    accounts = archive.accounts.values()
    _require(len(set(accounts)) == len(accounts), "two players have the same Discord account")
    _require(all(account < 2**63 for account in accounts), "a Discord ID is too long")
    for player in archive.players:
        parse_name(player.name)
        _require(not (player.erased and player.discord_id), f"{player.name} is erased, but has a Discord ID")
        _require(player.first_round <= archive.round + 1, f"{player.name} enters in a round to come")
        booked = {booking.outcome for booking in player.bookings.values()}
        _require(
            booked <= _BYES - {Outcome.PAIRING_BYE}, f"{player.name} has booked something that is no bye"
        )
        for adjustment in player.adjustments:
            parse_number(exact(adjustment.points))


def _is_roundless(archive: Archive, number: int) -> bool:
    return number == 1 and archive.settings is not None and not archive.settings.has_rounds


def _check_round(archive: Archive, number: int, played: ArchivedRound) -> None:
    present = [*played.byes, *(side for pair in played.meetings for side in pair)]
    # A substitute can join during a round and play in it.
    seated = [
        side for match in played.matches for board in match.boards for side in board if side is not None
    ]
    once = [played.byes, *played.meetings] if _is_roundless(archive, number) else [[*present, *seated]]
    _require(
        all(_are_players(archive, group) for group in once),
        f"round {number} has an unknown player, or one twice",
    )
    for game in (game for game in played.games if game.played_by or game.forgiven):
        _require(
            {*game.played_by, *game.forgiven} <= {*game.sides}
            and _are_players(archive, game.played_by.values()),
            f"round {number} has an unknown player",
        )
    for game in played.replaced:
        _require(_are_players(archive, (game.first, game.second)), f"round {number} has an unknown player")
    _require(set(played.byes.values()) <= _BYES, f"round {number} has a bye that is no bye")
    late = [
        place
        for place in present
        if archive.players[place - 1].first_round > number and place not in played.byes
    ]
    _require(not late, f"round {number} has a game of somebody who had not yet entered")
    for result in (game.result for game in played.games if game.result):
        _require(result.outcomes in _RESULTS, f"round {number} has a result whose two sides do not match")
        if result.score:
            parse_score(str(result.score))
        names = [tally.name for tally in result.tallies]
        _require(
            len(names) <= limits.TALLIES
            and (not names or (result.played and tuple(names) == _tallies(", ".join(names)))),
            f"round {number} has tallies that a game cannot have",
        )
        for tally in result.tallies:
            parse_score(str(Score(tally.first, tally.second)))


def check_sizes(archive: Archive) -> None:
    """This costs little, so it is checked before all else."""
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
        lists: list[Sized] = [
            settings.tiebreaks,
            settings.categories,
            settings.tallies,
            settings.bonuses,
            settings.questions,
        ]
        lists += (part for scheme in points for part in (scheme.unusual, scheme.bonuses))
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
    for number, played in enumerate(archive.rounds, 1):
        if _is_roundless(archive, number):
            yield len(played.games) + len(played.replaced), limits.GAMES, "games"
            each = Counter(side for game in played.games for side in game.sides)
            yield max(each.values(), default=0), limits.GAMES_EACH, "games for one player"
        else:
            yield len(played.games) + len(played.replaced), limits.PLAYERS, "games in one round"
        yield len(played.byes), limits.PLAYERS, "byes in one round"
        yield len(played.matches), limits.PLAYERS, "matches in one round"
        boards = max((len(match.boards) for match in played.matches), default=0)
        yield boards, limits.BOARDS, "boards in one match"
    evidence = [len(game.evidence) for game in _games(archive)]
    yield max(evidence, default=0), _EVIDENCE_EACH, "pieces of evidence for one game"
    yield sum(evidence), _EVIDENCE, "pieces of evidence"


def _of_texts(archive: Archive) -> Iterator[Size]:
    texts = [archive.name, archive.about, archive.how_to_play, archive.series, *archive.round_notes.values()]
    for player in archive.players:
        texts += player.name, player.game_name, player.decklist, *player.answers.values()
        texts += (adjustment.reason for adjustment in player.adjustments)
    texts += (text for game in _games(archive) for text in game.evidence)
    yield max(len(text or "") for text in texts), _CHARACTERS, "characters in one text"


def _games(archive: Archive) -> Iterator[ArchivedGame]:
    return (game for played in archive.rounds for game in (*played.games, *played.replaced))
