"""FIDE's Dutch system (Handbook C.04.3, February 2026), by gacrux."""

from decimal import Decimal

from msgspec.structs import replace

from core import limits
from core.errors import Refusal
from core.formats import write_trf
from core.formats.trf.points import fits_162
from core.language import say
from core.numbers import exact, thousands
from core.pairing.boards import Pairing
from core.pairing.draft import Fixed, start_draft
from core.pairing.swiss import pair_in_order
from core.tournament import Format, Tournament

_BYE = 0  # gacrux's number for the missing opponent


class DutchUnavailable(Refusal):
    """The default pairer can still pair the round."""


def pair_dutch(tournament: Tournament, fixed: Fixed = ()) -> Pairing:
    """It takes and gives the same as `pair_round`.

    The rules have no form without colours, so a game's first player counts as White.

    It takes seconds in a large field: call this in a process of its own.
    """
    if tournament.teams:
        raise _unavailable(say("The Dutch rules are for individuals, and this is a team event."))
    if len(tournament.players) > limits.DUTCH_PLAYERS:
        raise _unavailable(
            say(
                "The Dutch engine takes at most {most} players, and there are {count}.",
                most=limits.DUTCH_PLAYERS,
                count=thousands(len(tournament.players)),
            )
        )
    if tournament.points.vary or not fits_162(tournament.points):
        raise _unavailable(say("The Dutch engine cannot be given this point system exactly."))
    draft = start_draft(tournament, fixed)
    waiting = {candidate.number for candidate in draft.unpaired}
    pairs = _gacrux_pairs(_engine_input(draft.tournament, waiting)) if waiting else []
    if pairs is None:
        raise _unavailable(_no_legal_pairing(tournament.rounds + 1, bool(fixed)))
    numbers = [player.number for player in tournament.players]
    chosen = [(numbers[white - 1], None if black == _BYE else numbers[black - 1]) for white, black in pairs]
    # With everyone placed, this only checks the round and puts its boards in order.
    return pair_in_order(tournament, [*fixed, *chosen])


def _no_legal_pairing(number: int, by_hand: bool) -> str:
    if by_hand:
        return say(
            "Round {number} has no legal Dutch pairing, given what was set by hand: every way needs a "
            "rematch, a forbidden pair, a second bye or a colour that the rules do not allow.",
            number=number,
        )
    return say(
        "Round {number} has no legal Dutch pairing: every way needs a rematch, a forbidden pair, a second "
        "bye or a colour that the rules do not allow.",
        number=number,
    )


def _unavailable(reason: str) -> DutchUnavailable:
    advice = say("The default pairer, {value}, can pair this round instead.", value="swiss")
    return DutchUnavailable(f"{reason} {advice}")


def _engine_input(tournament: Tournament, waiting: set[int]) -> Tournament:
    """Numbered from 1 without gaps, as gacrux needs, and with only those who wait still in it."""
    new = {player.number: place for place, player in enumerate(tournament.players, 1)}
    coming = tournament.rounds + 1
    return replace(
        tournament,
        format=Format.SWISS,
        players=tuple(
            replace(player, number=new[player.number], withdrawn=player.number not in waiting)
            for player in tournament.players
        ),
        games=tuple(
            replace(game, first=new[game.first], second=new[game.second]) for game in tournament.games
        ),
        byes=tuple(replace(bye, player=new[bye.player]) for bye in tournament.byes if bye.round < coming),
        # The last round has rules of its own, so without a plan this one is not taken for it.
        planned_rounds=max(tournament.planned_rounds or coming + 1, coming),
        tiebreaks=(),
        forbidden=tuple((new[one], new[other]) for one, other in tournament.forbidden),
    )


def _gacrux_pairs(tournament: Tournament) -> list[tuple[int, int]] | None:
    """White first. None if there is no legal pairing."""
    try:
        from gacrux.gacruxexeptions import GacruxError, GacruxNoLegalPairing
        from gacrux.pairingdutch import pairing_dutch
        from gacrux.trf2json import trf2json
    except ImportError:
        raise _unavailable(
            say("The Dutch engine is not installed: it comes with Roundkeeper's “dutch” extra.")
        ) from None
    try:
        reader = trf2json()
        reader.parse_file(write_trf(tournament).data.decode(), 0)
        event = reader.get_tournament(1)
        # The file's adjustments are for the standings alone. These count for pairing, and are all
        # raised alike because gacrux gives the bye's stand-in a score of -1.
        lowest = min(player.adjustment for player in tournament.players)
        for competitor, player in zip(event["competitors"], tournament.players, strict=True):
            points = Decimal(exact(player.adjustment - lowest))
            competitor["adjust"] = [{"round": 0, "points": points, "pairing": True}]
        engine = pairing_dutch(event, tournament.rounds + 1, {"experimental": [], "verbose": 0})
        brackets = engine.compute_pairing(False)
    except GacruxNoLegalPairing:
        return None
    except GacruxError as error:
        raise _unavailable(say("The Dutch engine failed: {error}.", error=error)) from None
    return [(pair["w"], pair["b"]) for bracket in brackets for pair in bracket["pairs"]]
