"""Who is in the next round, and what their past rounds mean for it."""

from collections import defaultdict
from functools import cache
from math import gcd, lcm

from msgspec import Struct
from msgspec.structs import replace

from core.errors import Refusal
from core.numbers import counted
from core.pairing.colours import Colour, ColourRecord
from core.tournament import Outcome, Tournament

_COUNT_AS_BYES = (Outcome.PAIRING_BYE, Outcome.FULL_BYE, Outcome.FORFEIT_WIN)
_PLAYED = frozenset(outcome for outcome in Outcome if outcome.played)
_UNDECIDED = frozenset({Outcome.OPEN, Outcome.POSTPONED})
_OPEN_GAMES_LISTED = 10


class Candidate(Struct, frozen=True):
    number: int
    score: int  # in the smallest step of the point system and the adjustments
    met: frozenset[int]
    forbidden: frozenset[int]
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


def settled(tournament: Tournament) -> Tournament:
    """The rounds so far as pairing counts them: a postponed game is a draw, an open one is refused."""
    games = []
    names = {player.number: player.name for player in tournament.players}
    still_open = []
    for game in tournament.games:
        if game.round > tournament.rounds:
            continue
        if game.first_outcome not in _UNDECIDED and game.second_outcome not in _UNDECIDED:
            games.append(game)
        elif Outcome.OPEN in (game.first_outcome, game.second_outcome):
            still_open.append(f"{names[game.first]} v {names[game.second]} (round {game.round})")
        else:
            games.append(replace(game, first_outcome=Outcome.DRAW, second_outcome=Outcome.DRAW))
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
    outcomes: defaultdict[int, list[Outcome]] = defaultdict(list)
    met: defaultdict[int, list[int]] = defaultdict(list)
    colours: defaultdict[int, list[Colour]] = defaultdict(list)
    white, black = Colour
    for game in sorted(tournament.games, key=lambda game: game.round):
        first, second = game.first, game.second
        outcomes[first].append(game.first_outcome)
        outcomes[second].append(game.second_outcome)
        if game.first_outcome in _PLAYED and game.second_outcome in _PLAYED:
            met[first].append(second)
            met[second].append(first)
            if tournament.colours:
                colours[first].append(white)
                colours[second].append(black)

    sitting_out = set()
    for bye in tournament.byes:
        if bye.round <= tournament.rounds:
            outcomes[bye.player].append(bye.outcome)
        elif bye.round == tournament.rounds + 1:
            sitting_out.add(bye.player)

    forbidden: defaultdict[int, list[int]] = defaultdict(list)
    for first, second in tournament.forbidden:
        forbidden[first].append(second)
        forbidden[second].append(first)

    worth, adjustments = _whole_steps(tournament)
    colour_record = cache(ColourRecord.of)  # many players share a history
    field = (
        Candidate(
            number=player.number,
            score=sum(map(worth.__getitem__, outcomes[player.number])) + adjustments.get(player.number, 0),
            met=frozenset(met[player.number]),
            forbidden=frozenset(forbidden.get(player.number, ())),
            byes=sum(map(outcomes[player.number].count, _COUNT_AS_BYES)),
            colours=colour_record(tuple(colours[player.number])),
        )
        for player in tournament.players
        if not player.withdrawn and player.number not in sitting_out
    )
    return sorted(field, key=lambda candidate: candidate.rank)


def _whole_steps(tournament: Tournament) -> tuple[dict[Outcome, int], dict[int, int]]:
    """Each outcome's worth and each player's adjustment, as the smallest integers in those proportions."""
    worth = {outcome: tournament.points.of(outcome) for outcome in Outcome}
    adjustments = {player.number: player.adjustment for player in tournament.players if player.adjustment}
    values = [*worth.values(), *adjustments.values()]
    scale = lcm(*(value.denominator for value in values))
    step = gcd(*(int(value * scale) for value in values)) or 1
    return (
        {outcome: value * scale // step for outcome, value in worth.items()},
        {number: value * scale // step for number, value in adjustments.items()},
    )
