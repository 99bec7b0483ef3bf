"""Results in words, the same in a refusal, on a card and in the log."""

from core.league.model import Game
from core.league.results import Result
from core.league.state import League
from core.tournament import Outcome

_SENTENCES = {
    (Outcome.WIN, Outcome.LOSS): "{0} beat {1}",
    (Outcome.DRAW, Outcome.DRAW): "{0} drew with {1}",
    (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS): "{0} wins by forfeit against {1}",
    (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS): "{0} and {1} both forfeit",
    (Outcome.HALF_BYE, Outcome.HALF_BYE): "{0} and {1} get an unplayed draw",
    (Outcome.HALF_BYE, Outcome.ZERO_BYE): "{0} gets a draw's points and {1} none",
}
_MARKS = {Outcome.WIN: "1", Outcome.FORFEIT_WIN: "1", Outcome.DRAW: "½", Outcome.HALF_BYE: "½"}


def scoreline(result: Result) -> str:
    """In the game's order: “1-0”, “2-1”, “0-1 forfeit”."""
    marks = str(result.score or "-".join(_MARKS.get(outcome, "0") for outcome in result.outcomes))
    if result.played:
        return marks
    return f"{marks} {'forfeit' if Outcome.FORFEIT_LOSS in result.outcomes else 'unplayed'}"


def result_sentence(league: League, game: Game, result: Result) -> str:
    """Names the winner first: “Ana beat Ben 2-1”."""
    names = [league.name(entry) for entry in game.sides]
    if result.outcomes not in _SENTENCES:
        result, names = result.flipped(), names[::-1]
    sentence = _SENTENCES[result.outcomes].format(*names)
    return f"{sentence} {result.score}" if result.score else sentence


def own_title(league: League, game: Game, entry: int) -> str:
    return f"{league.round_title(game.round)} vs {league.name(game.opponent_of(entry))}"
