"""Outcomes in words and marks, the same in a refusal, on a card, on the page and in the log."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from core.language import say
from core.league.matches import counted_score
from core.league.model import Adjustment, Dispute, Game
from core.league.results import Result
from core.league.settings import Settings
from core.numbers import exact
from core.tournament import Outcome
from core.typed import listed

if TYPE_CHECKING:
    from core.league.state import League


class Words(NamedTuple):
    """The ways to say one player's outcome of a round."""

    like: Outcome | None  # the result whose colour it takes
    sign: str  # in a crosstable or a bracket
    meaning: str  # beside the latest results
    key: str = ""  # what the sign means, where that is not plain
    dot: str = ""  # in the latest results, if not the sign
    against: str = ""  # before the opponent's name
    instead: str = ""  # what they have in place of a game
    worth: str = ""


_WIN, _DRAW, _LOSS = Outcome.WIN, Outcome.DRAW, Outcome.LOSS
WORDS = {
    _WIN: Words(_WIN, "W", "Won", against="beat"),
    _DRAW: Words(_DRAW, "D", "Drew", against="drew with"),
    _LOSS: Words(_LOSS, "L", "Lost", against="lost to"),
    Outcome.FORFEIT_WIN: Words(_WIN, "+", "Won by forfeit", "won by forfeit", "W", "won by forfeit against"),
    Outcome.FORFEIT_LOSS: Words(_LOSS, "−", "Forfeited", "forfeited", "L", "forfeited against"),
    Outcome.PAIRING_BYE: Words(_WIN, "bye", "The bye", instead="the bye"),
    Outcome.FULL_BYE: Words(
        _WIN, "bye", "No game, worth a win", instead="the round off, worth a win", worth="a win"
    ),
    Outcome.HALF_BYE: Words(
        _DRAW,
        "½bye",
        "No game, worth a draw",
        key="worth a draw",
        dot="½",
        against="got a draw's points without playing",
        instead="the round off, worth a draw",
        worth="a draw",
    ),
    Outcome.ZERO_BYE: Words(
        None,
        "·",
        "No game, for no points",
        key="did not play",
        dot="–",
        against="got no points, and did not play",
        instead="the round off, for no points",
        worth="nothing",
    ),
    Outcome.OPEN: Words(None, "?", "No result yet", key="no result yet"),
    Outcome.POSTPONED: Words(None, "?", "Postponed"),
}
_SENTENCES = {
    (Outcome.WIN, Outcome.LOSS): "{0} beat {1}",
    (Outcome.DRAW, Outcome.DRAW): "{0} drew with {1}",
    (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS): "{0} wins by forfeit against {1}",
    (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS): "{0} and {1} both forfeit",
    (Outcome.HALF_BYE, Outcome.HALF_BYE): "{0} and {1} get an unplayed draw",
    (Outcome.HALF_BYE, Outcome.ZERO_BYE): "{0} gets a draw's points and {1} none",
    (Outcome.ZERO_BYE, Outcome.ZERO_BYE): "{0} and {1} get no points",
}
_POINTS: dict[Outcome | None, str] = {_WIN: "1", _DRAW: "½"}


class Scoreline(NamedTuple):
    """As text it reads “1-0”, “2-1” or “0-1 forfeit”."""

    first: str
    second: str
    drawn: int = 0  # games
    how: str = ""  # it came about, if not by play

    def flipped(self) -> Scoreline:
        return self._replace(first=self.second, second=self.first)

    def figures(self, dash: str = "–") -> str:
        return dash.join([self.first, self.second, *([str(self.drawn)] if self.drawn else [])])

    def __str__(self) -> str:
        return f"{self.figures('-')} {self.how}".strip()


def scoreline(result: Result, settings: Settings) -> Scoreline:
    """The sides are in the game's order. A forfeit shows its awarded score where that gives points."""
    how = "" if result.played else "forfeit" if Outcome.FORFEIT_LOSS in result.outcomes else "unplayed"
    if score := counted_score(settings, result) if settings.points_per_score else result.score:
        return Scoreline(exact(score.first), exact(score.second), score.drawn, how)
    first, second = (_POINTS.get(WORDS[outcome].like, "0") for outcome in result.outcomes)
    return Scoreline(first, second, how=how)


def result_sentence(league: League, game: Game, result: Result) -> str:
    """Names the winner first: “Ana beat Ben 2-1”."""
    names = [league.name(league.holder_in(game, entry)) for entry in game.sides]
    if result.outcomes not in _SENTENCES:
        result, names = result.flipped(), names[::-1]
    sentence = _SENTENCES[result.outcomes].format(*names)
    return sentence + numbers_of(result)


def numbers_of(result: Result) -> str:
    """To follow the players' names: “ 31-26, with Tries 3-4”."""
    score = f" {result.score}" if result.score else ""
    return f"{score}, with {listed(map(str, result.tallies))}" if result.tallies else score


def own_title(league: League, game: Game, entry: int) -> str:
    title = (
        league.stage_of(game.round).game_title(game)
        if league.is_in_no_round(game)
        else league.round_title(game.round)
    )
    return f"{title} vs {league.name(game.opponent_of(entry))}"


def reason_for(league: League, step: Adjustment | Dispute) -> str:
    """The reason that was typed, or what stands for it where the bot took the step on somebody's behalf."""
    if isinstance(step, Adjustment) and step.unexplained:
        return say("In the imported file")
    if isinstance(step, Dispute) and step.disowns:
        return say("That was not our league game.")
    return league.note(step.note)
