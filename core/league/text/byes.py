"""Rounds without a game, in words."""

from core.tournament import Outcome

OUTCOME_WORDS = {
    Outcome.PAIRING_BYE: "the bye",
    Outcome.FULL_BYE: "the round off, worth a win",
    Outcome.HALF_BYE: "the round off, worth a draw",
    Outcome.ZERO_BYE: "the round off, for no points",
}
