"""Moving a deadline, and answering the last call."""

from msgspec.structs import replace

from core.league.events.base import Event
from core.league.events.games import GameEvent
from core.league.events.marks import GameMark, Mark
from core.league.settings import DAY
from core.league.state import League


class GameExtended(GameEvent, frozen=True):
    deadline: int
    at: int
    by_its_players: bool = False

    def apply(self, league: League) -> None:
        stretched = self.by_its_players or league.games[self.game].stretched
        league.update_game(
            self.game, deadline=self.deadline, restarted=self.at, manual=False, stretched=stretched
        )


class RoundExtended(Event, frozen=True):
    """The round's deadline is put off, or brought forward."""

    round: int
    deadline: int | None
    holds_next: bool = False
    for_a_pause: bool = False

    def apply(self, league: League) -> None:
        was = league.rounds[self.round]
        settings, length = was.settings, (self.deadline or 0) - was.published
        if settings and settings.nominal_length < DAY <= length:
            settings = replace(settings, round_length=DAY)  # it now lasts days, and gets their last call
        unpaused = was.unpaused if self.for_a_pause else self.deadline
        league.update_round(
            self.round,
            deadline=self.deadline,
            unpaused=unpaused,
            latest=was.latest if self.for_a_pause else max(was.latest, self.deadline or 0),
            holds_next=self.holds_next,
            settings=settings,
        )


class Paused(Event, frozen=True):
    until: int

    def apply(self, league: League) -> None:
        league.pause_until(self.until)
        league.paused_in = league.log_length


class CarriedOver(GameEvent, frozen=True):
    """The next round goes out without waiting for this game."""

    def apply(self, league: League) -> None:
        deadline = league.deadline_of(league.games[self.game])
        league.update_game(self.game, postponed=True, carried=True, deadline=deadline)
        league.revision += 1


class PutOff(GameEvent, frozen=True):
    """The league's rule postpones it, once."""

    deadline: int | None  # of its own, if no round is left to play it in

    def apply(self, league: League) -> None:
        league.update_game(
            self.game,
            postponed=True,
            carried=False,
            put_off=league.log_length,
            deadline=self.deadline,
            restarted=league.logged_at,
        )
        league.revision += 1


class SaidPlayed(GameMark, frozen=True):
    entry: int

    def apply(self, league: League) -> None:
        league.update_game(self.game, said_played=(*league.games[self.game].said_played, self.entry))


class TimeWanted(GameMark, frozen=True):
    entry: int

    def apply(self, league: League) -> None:
        league.update_game(self.game, want_time=(*league.games[self.game].want_time, self.entry))


class ForfeitsHeld(Mark, frozen=True):
    """The clock would have forfeited most of a round, and asks the moderators instead."""

    games: tuple[int, ...]

    def apply(self, league: League) -> None:
        for game in self.games:
            league.update_game(game, held_in=league.log_length)


class ForfeitsReleased(Mark, frozen=True):
    games: tuple[int, ...]

    def apply(self, league: League) -> None:
        for game in self.games:
            league.update_game(game, held_in=0, released=True)
