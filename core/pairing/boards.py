"""A finished round: its games in board order, with colours."""

from collections.abc import Sequence

from msgspec import Struct

from core.language import Saying, say
from core.numbers import say_n
from core.pairing.candidates import Candidate, Pair, is_forbidden, is_rematch, list_games
from core.pairing.colours import higher_has_white
from core.pairing.draft import Draft

_FORBIDDEN_PAIRS_LISTED = 5


class Pairing(Struct, frozen=True):
    round: int
    games: tuple[tuple[int, int], ...]  # start numbers, top board first; with colours on, White first
    bye: int | None = None
    rematches: int = 0  # those set by hand too
    warnings: tuple[str, ...] = ()
    optimal: bool = True  # False, with a warning, where a better round may exist


def seat(
    draft: Draft, pairs: Sequence[Pair], bye: Candidate | None, warnings: Sequence[str], optimal: bool
) -> Pairing:
    """Finish a draft with a pairer's pairs, its bye and its warnings."""
    tournament = draft.tournament
    colours, top_seed_white = tournament.colours, tournament.top_seed_white
    kept = {first.number for first, _ in draft.by_hand}
    boards = sorted([*draft.by_hand, *pairs], key=_board_order)
    games = []
    for board, (first, second) in enumerate(boards, start=1):
        if first.number not in kept:
            first, second = _by_rank((first, second))
            if colours and not higher_has_white(first.colours, second.colours, board, top_seed_white):
                first, second = second, first
        games.append((first.number, second.number))
    if by_hand := count_rematches(draft.by_hand):
        warnings = [
            *warnings,
            say_n(
                "The pairs set by hand include {count} rematch.",
                "The pairs set by hand include {count} rematches.",
                by_hand,
            ),
        ]
    for games_set, warning in (
        (pairs, Saying("Paired although they must not meet: {games}.")),
        (draft.by_hand, Saying("Set by hand although they must not meet: {games}.")),
    ):
        if forbidden := [pair for pair in games_set if is_forbidden(*pair)]:
            warnings = [*warnings, warning(games=_listed(draft, forbidden))]
    return Pairing(
        round=tournament.rounds + 1,
        games=tuple(games),
        bye=bye.number if bye else None,
        rematches=count_rematches(boards),
        warnings=tuple(warnings),
        optimal=optimal,
    )


def count_rematches(pairs: Sequence[Pair]) -> int:
    return sum(is_rematch(*pair) for pair in pairs)


def _listed(draft: Draft, pairs: Sequence[Pair]) -> str:
    names = {player.number: player.name for player in draft.tournament.players}
    games = [
        say("{player} v {opponent}", player=names[one.number], opponent=names[other.number])
        for one, other in pairs
    ]
    return list_games(games, _FORBIDDEN_PAIRS_LISTED)


def _by_rank(pair: Pair) -> Pair:
    return pair if pair[0].rank < pair[1].rank else (pair[1], pair[0])


def _board_order(pair: Pair) -> tuple[int, int, int]:
    higher, lower = _by_rank(pair)
    return -higher.score, -lower.score, higher.number
