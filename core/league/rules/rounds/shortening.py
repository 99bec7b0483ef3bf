"""Taking the last rounds off a round robin that has begun."""

from core.errors import Refusal
from core.language import say
from core.league.change import Change
from core.league.events import Unmatched, Unpaired
from core.league.model import Basis


def shorten(change: Change) -> None:
    league = change.league
    for number in range(len(league.rounds), league.settings.rounds or len(league.rounds), -1):
        for game in league.games_in(number):
            if game.reports or (game.decision and game.decision.basis is not Basis.DROP):
                raise Refusal(
                    say(
                        "{game} of round {number} has a result or a report, which would be lost. "
                        "Choose {number} or more, or take it back with /mod undo.",
                        game=league.title(game),
                        number=number,
                    )
                )
        change.record(Unmatched(number) if league.matches else Unpaired(number))
