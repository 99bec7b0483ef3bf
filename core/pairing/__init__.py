"""From a tournament to its next round."""

from core.pairing.advice import crowding, reasons
from core.pairing.berger import berger_rounds
from core.pairing.boards import Pairing
from core.pairing.dutch import DutchUnavailable, pair_dutch
from core.pairing.swiss import pair_in_order, pair_round

__all__ = [
    "DutchUnavailable",
    "Pairing",
    "berger_rounds",
    "crowding",
    "pair_dutch",
    "pair_in_order",
    "pair_round",
    "reasons",
]
