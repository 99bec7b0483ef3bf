"""The next round by the Swiss rules: the best there is, or a quick one."""

from core.language import say
from core.numbers import say_n
from core.pairing.boards import Pairing, count_rematches, seat
from core.pairing.bye import best_bye, first_in_turn
from core.pairing.candidates import may_meet
from core.pairing.draft import Fixed, start_draft
from core.pairing.greedy import down_the_scores
from core.pairing.matching import Budget
from core.pairing.search import best_games
from core.tournament import Tournament


def pair_round(tournament: Tournament, fixed: Fixed = ()) -> Pairing:
    """Pair the next round around `fixed`: (first, second) for a game, (player, None) for the bye.

    The matching holds the GIL, for seconds in a large field: call this in a process of its own.
    """
    draft = start_draft(tournament, fixed)
    budget = Budget()
    bye, bye_proven = draft.bye, True
    if len(draft.unpaired) % 2:
        # Only who may meet outranks the choice of the bye, so it can be settled before the games.
        bye, bye_proven = best_bye(draft.tournament, draft.unpaired, budget)
    pairs, games_proven = best_games([player for player in draft.unpaired if player is not bye], budget)
    optimal = bye_proven and games_proven
    warnings = []
    if not optimal:
        warnings.append(
            say(
                "This round is not proven optimal: the search reached its limit, and this is the best it "
                "found."
            )
        )
    if rematches := count_rematches(pairs):
        warnings.append(_unavoidable(rematches, optimal, bool(fixed)))
    return seat(draft, pairs, bye, warnings, optimal)


def _unavoidable(rematches: int, optimal: bool, by_hand: bool) -> str:
    if not optimal:
        return say_n(
            "{count} rematch could not be avoided within that limit.",
            "{count} rematches could not be avoided within that limit.",
            rematches,
        )
    if by_hand:
        return say_n(
            "{count} rematch could not be avoided, given what was set by hand.",
            "{count} rematches could not be avoided, given what was set by hand.",
            rematches,
        )
    return say_n(
        "{count} rematch could not be avoided.", "{count} rematches could not be avoided.", rematches
    )


def pair_in_order(tournament: Tournament, fixed: Fixed = ()) -> Pairing:
    """Like `pair_round`, but straight down the scores, so a better round may exist.

    It needs no matching library, so it serves when the worker process has failed.
    """
    draft = start_draft(tournament, fixed)
    bye = draft.bye
    if len(draft.unpaired) % 2:
        bye = first_in_turn(draft.tournament, draft.unpaired)
    pairs = down_the_scores([candidate for candidate in draft.unpaired if candidate is not bye])
    warnings = []
    # With one game and the bye to give, the bye might have saved a rematch.
    optimal = len(draft.unpaired) < 3 or (len(pairs) == 1 and may_meet(*pairs[0]))
    if not optimal:
        warnings.append(say("This round was paired straight down the scores, so a better pairing may exist."))
    if rematches := count_rematches(pairs):
        warnings.append(
            say_n(
                "Pairing down the scores left {count} rematch.",
                "Pairing down the scores left {count} rematches.",
                rematches,
            )
        )
    return seat(draft, pairs, bye, warnings, optimal)
