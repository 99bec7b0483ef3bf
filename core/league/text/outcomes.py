"""Outcomes in words and marks, the same in a refusal, on a card, on the page and in the log."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from core.language import Saying, say
from core.league.matches import counted_score
from core.league.model import Adjustment, Dispute, Game
from core.league.results import Result
from core.league.settings import Settings
from core.numbers import exact, local
from core.tournament import Outcome
from core.typed import listed

if TYPE_CHECKING:
    from core.league.state import League


@dataclass(frozen=True)
class Words:
    """The ways to say one player's outcome of a round. Each stands by itself."""

    like: Outcome | None  # the result whose colour it takes
    _sign: Saying | str
    _meaning: Saying
    _key: Saying | str = ""
    _dot: Saying | str = ""
    _instead: Saying | str = ""
    _worth: Saying | str = ""

    @property
    def sign(self) -> str:
        """In a crosstable or a bracket."""
        return str(self._sign)

    @property
    def meaning(self) -> str:
        """Beside the latest results."""
        return str(self._meaning)

    @property
    def key(self) -> str:
        """What the sign means, where that is not plain."""
        return str(self._key)

    @property
    def dot(self) -> str:
        """In the latest results, if not the sign."""
        return str(self._dot)

    @property
    def instead(self) -> str:
        """What they have in place of a game."""
        return str(self._instead)

    @property
    def worth(self) -> str:
        return str(self._worth)


_WIN, _DRAW, _LOSS = Outcome.WIN, Outcome.DRAW, Outcome.LOSS
_W, _D, _L = Saying("W", "one letter: won"), Saying("D", "one letter: drew"), Saying("L", "one letter: lost")
_BYE = Saying("bye", "in a crosstable's cell, at most 4 letters")
WORDS = {
    _WIN: Words(_WIN, _W, Saying("Won", "a player's result")),
    _DRAW: Words(_DRAW, _D, Saying("Drew", "a player's result")),
    _LOSS: Words(_LOSS, _L, Saying("Lost", "a player's result")),
    Outcome.FORFEIT_WIN: Words(_WIN, "+", Saying("Won by forfeit"), Saying("won by forfeit"), _W),
    Outcome.FORFEIT_LOSS: Words(
        _LOSS,
        "−",
        Saying("Forfeited", "a player's result"),
        Saying("forfeited", "a player's result"),
        _L,
    ),
    Outcome.PAIRING_BYE: Words(_WIN, _BYE, Saying("The bye"), _instead=Saying("the bye")),
    Outcome.FULL_BYE: Words(
        _WIN,
        _BYE,
        Saying("No game, worth a win"),
        _instead=Saying("the round off, worth a win"),
        _worth=Saying("a win", "what a round without a game is worth"),
    ),
    Outcome.HALF_BYE: Words(
        _DRAW,
        Saying("½bye", "in a crosstable's cell, at most 5 letters"),
        Saying("No game, worth a draw"),
        Saying("worth a draw"),
        "½",
        _instead=Saying("the round off, worth a draw"),
        _worth=Saying("a draw", "what a round without a game is worth"),
    ),
    Outcome.ZERO_BYE: Words(
        None,
        "·",
        Saying("No game, for no points"),
        Saying("did not play", "said of a player"),
        "–",
        _instead=Saying("the round off, for no points"),
        _worth=Saying("nothing", "what a round without a game is worth"),
    ),
    Outcome.OPEN: Words(None, "?", Saying("No result yet"), Saying("no result yet")),
    Outcome.POSTPONED: Words(None, "?", Saying("Postponed", "said of a game")),
}
_SENTENCES = {
    (Outcome.WIN, Outcome.LOSS): Saying("{player} beat {opponent}"),
    (Outcome.DRAW, Outcome.DRAW): Saying("{player} drew with {opponent}"),
    (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS): Saying("{player} wins by forfeit against {opponent}"),
    (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS): Saying("{player} and {opponent} both forfeit"),
    (Outcome.HALF_BYE, Outcome.HALF_BYE): Saying("{player} and {opponent} get an unplayed draw"),
    (Outcome.HALF_BYE, Outcome.ZERO_BYE): Saying("{player} gets a draw's points and {opponent} none"),
    (Outcome.ZERO_BYE, Outcome.ZERO_BYE): Saying("{player} and {opponent} get no points"),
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
    if result.played:
        how = ""
    elif Outcome.FORFEIT_LOSS in result.outcomes:
        how = say("forfeit", "a noun, after a score: 1-0 forfeit")
    else:
        how = say("unplayed", "after a score: ½-½ unplayed")
    if score := counted_score(settings, result) if settings.points_per_score else result.score:
        return Scoreline(local(exact(score.first)), local(exact(score.second)), score.drawn, how)
    first, second = (_POINTS.get(WORDS[outcome].like, "0") for outcome in result.outcomes)
    return Scoreline(first, second, how=how)


def result_sentence(league: League, game: Game, result: Result) -> str:
    """Names the winner first: “Ana beat Ben 2-1”."""
    names = [league.name(league.holder_in(game, entry)) for entry in game.sides]
    if result.outcomes not in _SENTENCES:
        result, names = result.flipped(), names[::-1]
    sentence = _SENTENCES[result.outcomes](player=names[0], opponent=names[1])
    return sentence + numbers_of(result)


def numbers_of(result: Result) -> str:
    """To follow the players' names: “ 31-26, with Tries 3-4”."""
    score = f" {local(str(result.score))}" if result.score else ""
    if not result.tallies:
        return score
    tallies = listed(f"{it.name} {local(exact(it.first))}-{local(exact(it.second))}" for it in result.tallies)
    return f"{score}, " + say("with {tallies}", "after a score: 31-26, with Tries 3-4", tallies=tallies)


def own_title(league: League, game: Game, entry: int) -> str:
    title = (
        league.stage_of(game.round).game_title(game)
        if league.is_in_no_round(game)
        else league.round_title(game.round)
    )
    return say("{round} vs {opponent}", round=title, opponent=league.name(game.opponent_of(entry)))


def reason_for(league: League, step: Adjustment | Dispute) -> str:
    """The reason that was typed, or what stands for it where the bot took the step on somebody's behalf."""
    if isinstance(step, Adjustment) and step.unexplained:
        return say("In the imported file")
    if isinstance(step, Dispute) and step.disowns:
        return say("That was not our league game.")
    return league.note(step.note)
