"""Who is in the next round, and what their past rounds mean for it."""

from collections import Counter, defaultdict
from math import gcd, lcm

from msgspec import Struct
from msgspec.structs import replace

from core.errors import Refusal
from core.numbers import counted
from core.pairing.colours import Colour, ColourRecord
from core.tournament import Outcome, Points, Tournament

_COUNT_AS_BYES = (Outcome.PAIRING_BYE, Outcome.FULL_BYE, Outcome.FORFEIT_WIN)
_OPEN_GAMES_LISTED = 10


class Candidate(Struct, frozen=True):
    number: int
    score: int  # in the point system's smallest step
    met: frozenset[int]
    byes: int
    colours: ColourRecord

    @property
    def rank(self) -> tuple[int, int]:
        """Sorts the higher-ranked first: by score, then by seed."""
        return -self.score, self.number


Pair = tuple[Candidate, Candidate]


def is_rematch(one: Candidate, other: Candidate) -> bool:
    return other.number in one.met


def settled(tournament: Tournament) -> Tournament:
    """The rounds so far as pairing counts them: a postponed game is a draw, an open one is refused."""
    games = []
    names = {player.number: player.name for player in tournament.players}
    still_open = []
    for game in tournament.games:
        if game.round > tournament.rounds:
            continue
        outcomes = (game.first_outcome, game.second_outcome)
        if Outcome.OPEN in outcomes:
            still_open.append(f"{names[game.first]} v {names[game.second]} (round {game.round})")
        elif Outcome.POSTPONED in outcomes:
            games.append(replace(game, first_outcome=Outcome.DRAW, second_outcome=Outcome.DRAW))
        else:
            games.append(game)
    if still_open:
        unlisted = len(still_open) - _OPEN_GAMES_LISTED
        raise Refusal(
            f"Round {tournament.rounds + 1} cannot be paired with {counted(len(still_open), 'game')} "
            f"still open: {'; '.join(still_open[:_OPEN_GAMES_LISTED])}"
            f"{f'; and {unlisted} more' if unlisted > 0 else ''}. Enter a result for each first."
        )
    return replace(tournament, games=tuple(games))


def candidates(tournament: Tournament) -> list[Candidate]:
    """The players in the next round of a settled tournament, highest-ranked first."""
    outcomes: defaultdict[int, Counter[Outcome]] = defaultdict(Counter)
    met: defaultdict[int, set[int]] = defaultdict(set)
    colours: defaultdict[int, list[Colour]] = defaultdict(list)
    for game in sorted(tournament.games, key=lambda game: game.round):
        outcomes[game.first][game.first_outcome] += 1
        outcomes[game.second][game.second_outcome] += 1
        if game.first_outcome.played and game.second_outcome.played:
            met[game.first].add(game.second)
            met[game.second].add(game.first)
            if tournament.colours:
                colours[game.first].append(Colour.WHITE)
                colours[game.second].append(Colour.BLACK)

    sitting_out = set()
    for bye in tournament.byes:
        if bye.round <= tournament.rounds:
            outcomes[bye.player][bye.outcome] += 1
        elif bye.round == tournament.rounds + 1:
            sitting_out.add(bye.player)

    steps = _whole_steps(tournament.points)
    field = (
        Candidate(
            number=player.number,
            score=sum(steps[outcome] * times for outcome, times in outcomes[player.number].items()),
            met=frozenset(met[player.number]),
            byes=sum(outcomes[player.number][outcome] for outcome in _COUNT_AS_BYES),
            colours=ColourRecord.of(colours[player.number]),
        )
        for player in tournament.players
        if not player.withdrawn and player.number not in sitting_out
    )
    return sorted(field, key=lambda candidate: candidate.rank)


def _whole_steps(points: Points) -> dict[Outcome, int]:
    """Each outcome's worth, as the smallest integers in the same proportions."""
    scale = lcm(*(points.of(outcome).denominator for outcome in Outcome))
    scaled = {outcome: int(points.of(outcome) * scale) for outcome in Outcome}
    step = gcd(*scaled.values()) or 1
    return {outcome: value // step for outcome, value in scaled.items()}
