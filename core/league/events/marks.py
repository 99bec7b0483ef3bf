"""Marks: notes on what was sent, said or seen. They decide no game, and no undo depends on one."""

from core.league.events.base import Event
from core.league.model import Window
from core.league.state import League


class Mark(Event, frozen=True):
    pass


class Announced(Mark, frozen=True):
    round: int
    arrived: bool = True

    def apply(self, league: League) -> None:
        league.update_round(self.round, announced=True, told_at=league.logged_at if self.arrived else 0)


class SaidWaiting(Mark, frozen=True):
    round: int

    def apply(self, league: League) -> None:
        league.update_round(self.round, said_waiting=True)


class Held(Mark, frozen=True):
    """The next round is left to a moderator."""

    def apply(self, league: League) -> None:
        league.held = True


class JoinedGroup(Mark, frozen=True):
    """It stays theirs if they leave and come back."""

    entry: int
    group: int

    def apply(self, league: League) -> None:
        league.groups[self.entry] = self.group
        league.revision += 1


class DeckChanged(Mark, frozen=True):
    """Late, or by a moderator. The list itself is in the records."""

    entry: int

    def apply(self, league: League) -> None:
        pass


class SlotMissed(Mark, frozen=True):
    """The round after this one takes the first slot from `until`."""

    round: int
    until: int

    def apply(self, league: League) -> None:
        league.update_round(self.round, put_off=self.until)


class ThreadsArchived(Mark, frozen=True):
    games: tuple[int, ...]

    def apply(self, league: League) -> None:
        league.live_threads.difference_update(self.games)


class Nudged(Mark, frozen=True):
    def apply(self, league: League) -> None:
        league.update_round(league.round, nudged_at=league.logged_at)


class Invited(Mark, frozen=True):
    people: tuple[int, ...]

    def apply(self, league: League) -> None:
        league.invited.update(self.people)


class RollCalled(Mark, frozen=True):
    """These players were not in the server when it was last asked."""

    gone: tuple[int, ...]

    def apply(self, league: League) -> None:
        league.gone, league.roll_calls = self.gone, (league.roll_calls[1], league.logged_at)


class GameMark(Mark, frozen=True):
    game: int


class WindowOpened(GameMark, frozen=True):
    window: Window

    def apply(self, league: League) -> None:
        league.update_game(self.game, window=self.window)


class Reminded(GameMark, frozen=True):
    deadline: int

    def apply(self, league: League) -> None:
        league.update_game(self.game, reminded_of=self.deadline)


class RemindedOfTime(GameMark, frozen=True):
    offer: int

    def apply(self, league: League) -> None:
        league.update_game(self.game, reminded_of_offer=self.offer)


class TimePassed(GameMark, frozen=True):
    offer: int

    def apply(self, league: League) -> None:
        league.update_game(self.game, time_passed=self.offer)


class Expired(GameMark, frozen=True):
    deadline: int

    def apply(self, league: League) -> None:
        game = league.games[self.game]
        rule_at = game.rule_at if game.warned_of == self.deadline else 0
        league.update_game(self.game, expired=self.deadline, expired_at=league.logged_at, rule_at=rule_at)
        if not game.claim:
            league.update_game(self.game, held_in=0, released=False)


class Warned(GameMark, frozen=True):
    """The last call is on its way."""

    deadline: int

    def apply(self, league: League) -> None:
        league.update_game(self.game, warned_of=self.deadline, warned_in=league.log_length, rule_at=0)


class LastCall(GameMark, frozen=True):
    """The last call has arrived, and its players have until then."""

    until: int

    def apply(self, league: League) -> None:
        league.update_game(self.game, rule_at=self.until, called_at=league.logged_at)


class Unheard(GameMark, frozen=True):
    def apply(self, league: League) -> None:
        league.update_game(self.game, unheard=True)


class Escalated(GameMark, frozen=True):
    def apply(self, league: League) -> None:
        league.update_game(self.game, cases=league.games[self.game].cases + 1, escalated=league.logged_at)
