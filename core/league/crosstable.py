"""A league as a Tournament, which is what scoring, pairing and the file formats work on."""

from functools import cached_property

from msgspec.structs import replace

from core import tournament
from core.league.model import Game
from core.league.state import League
from core.scoring import Standings, standings
from core.tournament import Bye, Outcome, Player, Tournament


def start_order(league: League) -> list[int]:
    """The entries in the table, top seed first. Whoever left without being paired is not in it."""
    seen = {entry for past in league.rounds.values() for entry in past.byes}
    seen.update(entry for game in league.games.values() for entry in (game.first, game.second))
    entries = [entry for entry in league.entries.values() if entry.active or entry.id in seen]
    entries.sort(key=lambda entry: -(entry.rating or 0))
    return [entry.id for entry in entries]


class Crosstable:
    """The league now, or as it stood after a round, with the way between entries and start numbers."""

    def __init__(self, league: League, after_round: int | None = None) -> None:
        self.league = league
        self.entries = dict(enumerate(start_order(league), 1))
        self.numbers = {entry: number for number, entry in self.entries.items()}
        whole = self._tournament()
        self.tournament = whole if after_round is None else whole.after_round(after_round)

    @cached_property
    def standings(self) -> Standings:
        return standings(self.tournament)

    def _tournament(self) -> Tournament:
        league, settings = self.league, self.league.settings
        games: list[tournament.Game] = []
        byes = [
            Bye(past.number, self.numbers[entry], outcome)
            for past in league.rounds.values()
            for entry, outcome in past.byes.items()
        ]
        for game in league.games.values():
            self._enter(game, games, byes)
        return Tournament(
            name=league.home.name,
            players=tuple(map(self._player, self.entries)),
            games=tuple(games),
            byes=tuple(byes),
            rounds=league.round,
            planned_rounds=league.planned_rounds,
            points=replace(settings.points, bye=settings.bye_points),
            colours=settings.colours,
            tiebreaks=settings.tiebreaks,
        )

    def _player(self, number: int) -> Player:
        entry = self.league.entries[self.entries[number]]
        return Player(number, self.league.name(entry.id), entry.rating, withdrawn=not entry.active)

    def _enter(self, game: Game, games: list[tournament.Game], byes: list[Bye]) -> None:
        first, second = self.numbers[game.first], self.numbers[game.second]
        if game.decision is None:
            games.append(tournament.Game(game.round, first, second))
            return
        result = game.decision.result
        if Outcome.HALF_BYE in result.outcomes:
            # Points given without play count as byes, so the two have not met.
            byes += [Bye(game.round, first, result.first), Bye(game.round, second, result.second)]
        else:
            games.append(tournament.Game(game.round, first, second, *result.outcomes, result.score))
