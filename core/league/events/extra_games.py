"""Games for players who were left without one."""

from core.league.events.base import Event
from core.league.events.marks import Mark
from core.league.events.registration import EntryEvent
from core.league.events.results import GameEvent
from core.league.model import Friendly, Game
from core.league.state import League


class GameSought(Mark, frozen=True):
    round: int
    entry: int
    wanted: bool

    def apply(self, league: League) -> None:
        others = tuple(it for it in league.rounds[self.round].seeking if it != self.entry)
        league.update_round(self.round, seeking=(*others, self.entry) if self.wanted else others)


class FriendlyMade(Mark, frozen=True):
    friendly: Friendly

    def apply(self, league: League) -> None:
        made = league.friendlies[self.friendly.id] = self.friendly
        league.last_game = made.id
        seeking = league.rounds[made.round].seeking
        league.update_round(made.round, seeking=tuple(it for it in seeking if it not in made.sides))


class GameAdded(Event, frozen=True):
    """To a round that is running."""

    game: Game

    def apply(self, league: League) -> None:
        game = self.game
        league.put_game(game)
        league.update_game(game.id, began=league.logged_at)
        league.last_game = max(league.last_game, game.id)
        league.update_round(
            game.round, games=tuple(dict.fromkeys((*league.rounds[game.round].games, game.id)))
        )
        league.revision += 1


class GameReplaced(GameEvent, frozen=True):
    def apply(self, league: League) -> None:
        league.update_game(self.game, void=True, replaced=True)
        league.revision += 1


class FirstRoundMoved(EntryEvent, frozen=True):
    round: int

    def apply(self, league: League) -> None:
        league.update_entry(self.entry, first_round=self.round)
