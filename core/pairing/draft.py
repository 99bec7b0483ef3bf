"""What every pairer starts from: the pairs set by hand, checked, and the players left over."""

from collections.abc import Sequence

from msgspec import Struct

from core import limits
from core.errors import Refusal
from core.language import say
from core.pairing.candidates import Candidate, Pair, candidates, settled
from core.tournament import Tournament

Fixed = Sequence[tuple[int, int | None]]


class Draft(Struct, frozen=True):
    tournament: Tournament  # settled
    by_hand: list[Pair]
    bye: Candidate | None
    unpaired: list[Candidate]  # highest-ranked first


def start_draft(tournament: Tournament, fixed: Fixed) -> Draft:
    if len(tournament.players) > limits.PLAYERS:
        raise Refusal(say("At most {most} players can be paired. Split the field.", most=limits.PLAYERS))
    if tournament.rounds >= limits.ROUNDS:
        raise Refusal(say("A tournament has at most {most} rounds. Start a new one.", most=limits.ROUNDS))
    tournament = settled(tournament)
    field = {candidate.number: candidate for candidate in candidates(tournament)}
    if not field:
        raise Refusal(
            say(
                "There is nobody to pair in round {number}. It needs a player who has neither withdrawn nor "
                "taken the round off.",
                number=tournament.rounds + 1,
            )
        )
    unpaired = dict(field)

    def take(number: int) -> Candidate:
        if number in unpaired:
            return unpaired.pop(number)
        name = next((player.name for player in tournament.players if player.number == number), None)
        if name is None:
            raise Refusal(
                say("There is no player number {number}. Choose someone in the round.", number=number)
            )
        if number in field:
            raise Refusal(
                say("{name} is set by hand twice. Give each player one opponent, or the bye.", name=name)
            )
        raise Refusal(
            say(
                "{name} is not in round {number}, having withdrawn or taken it off. Choose someone in the "
                "round.",
                name=name,
                number=tournament.rounds + 1,
            )
        )

    by_hand = [(take(first), take(second)) for first, second in fixed if second is not None]
    byes = [take(first) for first, second in fixed if second is None]
    if byes and len(field) % 2 == 0:
        raise Refusal(
            say(
                "The round has {count} players, so there is no bye. Set an opponent instead.",
                count=len(field),
            )
        )
    if len(byes) > 1:
        raise Refusal(
            say("A round has one bye, and {count} are set by hand. Keep one of them.", count=len(byes))
        )
    return Draft(tournament, by_hand, byes[0] if byes else None, list(unpaired.values()))
