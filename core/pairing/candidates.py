"""Who is in the next round, and what their past rounds mean for it."""

from collections import defaultdict
from collections.abc import Sequence, Set
from functools import cache
from math import gcd, lcm
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from core.errors import Refusal
from core.language import say
from core.matches import match_of
from core.numbers import say_n
from core.pairing.colours import ColourRecord
from core.scoring.sheet import PLAYED, Sheet
from core.tournament import PENDING, Format, Game, Outcome, Primary, Tournament

_COUNT_AS_BYES = frozenset({Outcome.PAIRING_BYE, Outcome.FULL_BYE, Outcome.FORFEIT_WIN})
_NOBODY: Set[int] = frozenset()
_OPEN_GAMES_LISTED = 10


class Candidate(Struct, frozen=True, gc=False):
    number: int
    score: int  # in the smallest step of the point system and the adjustments
    met: Set[int]
    forbidden: Set[int]
    byes: int
    colours: ColourRecord

    @property
    def rank(self) -> tuple[int, int]:
        """Sorts the higher-ranked first: by score, then by seed."""
        return -self.score, self.number

    @property
    def avoids(self) -> int:
        """At most this many players are not to be the opponent."""
        return len(self.met) + len(self.forbidden)


Pair = tuple[Candidate, Candidate]


def is_rematch(one: Candidate, other: Candidate) -> bool:
    return other.number in one.met


def is_forbidden(one: Candidate, other: Candidate) -> bool:
    return other.number in one.forbidden


def may_meet(one: Candidate, other: Candidate) -> bool:
    return other.number not in one.met and other.number not in one.forbidden


def list_games(games: Sequence[str], most: int) -> str:
    """Semicolons part the games, as a name may have a comma."""
    shown = "; ".join(games[:most])
    return (
        say("{games}; and {count} more", games=shown, count=len(games) - most) if len(games) > most else shown
    )


def settled(tournament: Tournament) -> Tournament:
    """The rounds so far as pairing counts them: a postponed game is a draw, an open one is refused."""
    games = []
    names = {player.number: player.name for player in tournament.players}
    still_open = []
    for game in tournament.games:
        if game.round > tournament.rounds:
            continue
        if game.first_outcome not in PENDING and game.second_outcome not in PENDING:
            games.append(game)
        elif Outcome.OPEN in (game.first_outcome, game.second_outcome):
            still_open.append(
                say(
                    "{player} v {opponent} (round {number})",
                    player=names[game.first],
                    opponent=names[game.second],
                    number=game.round,
                )
            )
        else:
            games.append(_drawn(game, tournament))
    if still_open:
        fields = {"number": tournament.rounds + 1, "games": list_games(still_open, _OPEN_GAMES_LISTED)}
        if tournament.teams:
            why = say_n(
                "Round {number} cannot be paired with {count} match still open: {games}.",
                "Round {number} cannot be paired with {count} matches still open: {games}.",
                len(still_open),
                **fields,
            )
        else:
            why = say_n(
                "Round {number} cannot be paired with {count} game still open: {games}.",
                "Round {number} cannot be paired with {count} games still open: {games}.",
                len(still_open),
                **fields,
            )
        raise Refusal(" ".join((why, say("Enter a result for each first."))))
    return replace(tournament, games=tuple(games))


def _drawn(game: Game, tournament: Tournament) -> Game:
    """In a team match only the postponed boards are, and the others keep their results."""
    teams = tournament.teams
    level = (teams.game_points if teams else tournament.points).awarded_for(Outcome.HALF_BYE)
    draw = {"first_outcome": Outcome.DRAW, "second_outcome": Outcome.DRAW, "score": level}
    if not (teams and game.boards):
        return replace(game, **draw)
    boards = [replace(board, **draw) if board.first_outcome in PENDING else board for board in game.boards]
    return match_of(game.round, game.first, game.second, boards, teams.game_points)


def candidates(tournament: Tournament) -> list[Candidate]:
    """The players in the next round of a settled tournament, highest-ranked first."""
    worth, scores = _whole_steps(tournament)
    byes = dict.fromkeys(scores, 0)
    colours = dict.fromkeys(scores, "")
    met: dict[int, set[int]] = {number: set() for number in scores}
    white, black = ("W", "B") if tournament.colours else ("", "")
    for game in sorted(tournament.games, key=attrgetter("round")):
        first, second = game.first, game.second
        scores[first] += worth[game.first_outcome]
        scores[second] += worth[game.second_outcome]
        if game.first_outcome in PLAYED and game.second_outcome in PLAYED:
            met[first].add(second)
            met[second].add(first)
            colours[first] += white
            colours[second] += black
        else:
            byes[first] += game.first_outcome in _COUNT_AS_BYES
            byes[second] += game.second_outcome in _COUNT_AS_BYES

    away = {player.number for player in tournament.players if player.withdrawn}
    for bye in tournament.byes:
        if bye.round <= tournament.rounds:
            scores[bye.player] += worth[bye.outcome]
            byes[bye.player] += bye.outcome in _COUNT_AS_BYES
        elif bye.round == tournament.rounds + 1:
            away.add(bye.player)

    if tournament.points.vary or (tournament.teams and tournament.teams.primary is Primary.GAME_POINTS):
        scores = _steps_of_the_table(tournament)

    forbidden: defaultdict[int, set[int]] = defaultdict(set)
    for first, second in tournament.forbidden:
        forbidden[first].add(second)
        forbidden[second].add(first)

    record = cache(ColourRecord.of)  # many players share a history
    field = (
        Candidate(
            number, score, met[number], forbidden.get(number, _NOBODY), byes[number], record(colours[number])
        )
        for number, score in scores.items()
        if number not in away
    )
    return sorted(field, key=lambda candidate: candidate.rank)


def _steps_of_the_table(tournament: Tournament) -> dict[int, int]:
    """For points that do not follow from outcomes alone."""
    sheet = Sheet(replace(tournament, format=Format.SWISS))
    step = gcd(*sheet.points) or 1
    return {player.number: points // step for player, points in zip(sheet.players, sheet.points, strict=True)}


def _whole_steps(tournament: Tournament) -> tuple[dict[Outcome, int], dict[int, int]]:
    """Each outcome's worth and each player's adjustment, as the smallest integers in those proportions."""
    worth = {outcome: tournament.points.of(outcome) for outcome in Outcome}
    adjustments = {player.number: player.adjustment for player in tournament.players if player.adjustment}
    values = [*worth.values(), *adjustments.values()]
    scale = lcm(*(value.denominator for value in values))
    step = gcd(*(int(value * scale) for value in values)) or 1
    return (
        {outcome: value * scale // step for outcome, value in worth.items()},
        {player.number: adjustments.get(player.number, 0) * scale // step for player in tournament.players},
    )
