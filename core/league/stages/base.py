"""The questions that every stage answers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from core import limits
from core.language import Saying, say
from core.league.crosstable import Crosstable
from core.league.groups import group_name
from core.league.matches import unsettled
from core.league.model import Cut, Entry, Game, Pair
from core.league.settings import LeagueFormat, Settings
from core.league.stages.brackets import Part
from core.league.table import LeagueTable
from core.league.text.outcomes import WORDS
from core.scoring import Row
from core.tournament import Format, Outcome

if TYPE_CHECKING:
    from core.league.state import League

_FORMATS = {
    LeagueFormat.SWISS: Saying("Swiss", "a league's format"),
    LeagueFormat.ROUND_ROBIN: Saying("Round robin"),
    LeagueFormat.DOUBLE_ROUND_ROBIN: Saying("Double round robin"),
    LeagueFormat.KNOCKOUT: Saying("Knockout", "a league's format"),
}
_YOUR_BYE = {
    Outcome.PAIRING_BYE: Saying("In round {number} you have the bye."),
    Outcome.FULL_BYE: Saying("In round {number} you have the round off, worth a win."),
    Outcome.HALF_BYE: Saying("In round {number} you have the round off, worth a draw."),
    Outcome.ZERO_BYE: Saying("In round {number} you have the round off, for no points."),
}


class Name(NamedTuple):
    """What a round of a bracket is called."""

    title: str  # “Semi-finals”, “Losers' round 2”
    words: str  # inside a sentence: “the semi-finals”, “losers' round 2”
    short: str = ""  # in a column: “Semi”, “L-2”


class Match(NamedTuple):
    """A place in a bracket. A side is None for a bye, or while the match that feeds it is open."""

    part: Part
    name: Name
    round: int
    first: int | None
    second: int | None
    game: Game | None
    settled: bool = False
    winner: int | None = None  # who takes the winner's place onward, if anybody does
    loser: int | None = None
    out: tuple[int, ...] = ()  # who has lost for the last time here


class Stage(ABC):
    """A view of a league, with no state of its own. Rounds are numbered on from one stage to the next."""

    has_table: ClassVar[bool] = False  # its games and byes score points
    has_bracket: ClassVar[bool] = False  # each round is made from the winners of the one before
    has_postponements: ClassVar[bool] = True
    has_fixtures: ClassVar[bool] = False  # its pairs follow from the seeds: no pairer, and no rounds off
    everyone_meets: ClassVar[bool] = False
    has_rounds: ClassVar[bool] = True

    first_round = 1

    def __init__(self, league: League) -> None:
        self.league = league

    @property
    @abstractmethod
    def rounds(self) -> int:
        """How many it has."""

    @property
    def has_draws(self) -> bool:
        """Whether its games can be drawn. A board of a team match can be, even in a knockout."""
        settings = self.league.settings
        return settings.draws and (settings.has_boards or not self.has_bracket)

    def terms_of(self, meeting: Game) -> Settings:
        """The league's settings as they apply to one of its games, or team matches."""
        return self.league.settings

    @property
    def last_round(self) -> int:
        return self.first_round + self.rounds - 1

    @property
    def is_over(self) -> bool:
        """Whether all its rounds are out, and all their games decided."""
        league = self.league
        if not league.round or league.undecided or league.pods_to_play():
            return False
        paired = league.round if league.matches else len(league.rounds)  # boards come only with their round
        return paired >= self.last_round and not unsettled(league)

    @property
    @abstractmethod
    def takes_newcomers(self) -> bool:
        """Whether somebody who joined now could still get a game in it."""

    @abstractmethod
    def table(self, after_round: int | None = None) -> LeagueTable:
        """How it ranks everybody now, or did after that round."""

    @abstractmethod
    def round_name(self, number: int) -> str: ...

    def short_round_name(self, number: int) -> str:
        return self.round_name(number)

    def round_title(self, number: int) -> str:
        """The round's name as it heads a card."""
        return self.round_name(number)

    @abstractmethod
    def round_words(self, number: int) -> str:
        """The round's name as it stands inside a sentence."""

    def what_next(self, entry: int) -> str:
        """Tell a player whose latest game is decided what comes next."""
        return ""

    @abstractmethod
    def description(self) -> Iterator[str]:
        """Sentences for the league's rules."""

    def fixtures(self) -> list[tuple[Pair, ...]]:
        """The pairs of the next round, then of any later ones that it fixes too."""
        return []

    def pods_to_seat(self) -> list[tuple[int, ...]]:
        """The same for tables of several players."""
        return []

    @abstractmethod
    def without_a_game(self, number: int) -> dict[int, str]:
        """Who sits that round out, and what they have instead."""

    @abstractmethod
    def why_no_game(self, entry: int) -> str:
        """Tell a player why they have no game in the current round."""

    @property
    def seeds(self) -> tuple[int, ...]:
        """The seeds of its bracket, best first."""
        return ()

    @property
    def matches(self) -> list[Match]:
        """The matches of its bracket."""
        return []

    @property
    def cut_to_make(self) -> Cut | None:
        """The cut that its first round makes, where no table came before it."""
        return None

    def match_name(self, game: Game) -> str:
        """A match has a name only where that says more than the round's."""
        return ""

    def game_title(self, game: Game) -> str:
        return self.match_name(game) or self.round_title(game.round)

    def how_far(self, entry: int) -> str:
        """Say how far an entry got in its bracket, as plain text that stands by itself."""
        return ""

    def is_still_in(self, entry: int) -> bool:
        return True

    @property
    def has_winner(self) -> bool:
        """Whether, if the league ended now, somebody would have won it."""
        return True


class TableStage(Stage):
    """A league's first stage, in which everybody plays. A cut is made from its table."""

    has_table = True
    most_in_a_group: ClassVar[int] = limits.PLAYERS
    scored_as: ClassVar[Format]

    @property
    def name(self) -> str:
        return _FORMATS[self.league.settings.format]()

    @property
    def rounds(self) -> int:
        if self.league.cut:
            return self.league.cut.after
        return self.settled_rounds or self.rounds_for(self.field)

    @property
    def is_over(self) -> bool:
        return bool(self.league.cut) or super().is_over

    @property
    def takes_newcomers(self) -> bool:
        return not self.league.round or len(self.league.rounds) < self.rounds

    def rows_after(self, entry: int, rounds: Iterable[int]) -> Sequence[Row]:
        """An entry's row in its table after each of those rounds."""
        return [self.table(past).of(entry).by_entry[entry] for past in rounds]

    @property
    def field(self) -> int:
        """The players of its largest group."""
        league = self.league
        active = league.competitors()
        if league.groups:
            return max([2, *Counter(league.groups.get(entry.id) for entry in active).values()])
        return max(2, -(-len(active) // (league.settings.groups or 1)))

    @property
    def most_players(self) -> int:
        return limits.PLAYERS if self.league.settings.boards else min(limits.PLAYERS, self._room)

    @property
    def most_teams(self) -> int:
        return min(limits.TEAMS, self._room)

    @property
    def _room(self) -> int:
        return self.most_in_a_group * (self.league.settings.groups or 1)

    def rounds_of(self, group: int) -> int:
        return self.rounds

    def games_each(self, field: int) -> int:
        """The number of games by which to divide, to compare groups. In a Swiss all have the same."""
        return 1

    def match_name(self, game: Game) -> str:
        return group_name(group) if (group := self.league.groups.get(game.first)) else ""

    def game_title(self, game: Game) -> str:
        return ", ".join(filter(None, (self.round_title(game.round), self.match_name(game))))

    @property
    @abstractmethod
    def settled_rounds(self) -> int | None:
        """It is None while the size of the field can still change the rounds."""

    @abstractmethod
    def rounds_for(self, field: int) -> int: ...

    def round_name(self, number: int) -> str:
        return say("Round {number} of {rounds}", number=number, rounds=self.rounds)

    def short_round_name(self, number: int) -> str:
        return say("R{number}", "short for Round 3", number=number)

    def round_title(self, number: int) -> str:
        return say("Round {number}", number=number)

    def round_words(self, number: int) -> str:
        return say("round {number}", number=number)

    def games(self) -> Iterator[Game]:
        cut = self.league.cut
        return (
            game
            for game in self.league.games.values()
            if not game.void and not (cut and game.round > cut.after)
        )

    def has_withdrawn(self, entry: Entry) -> bool:
        """Leaving a later stage does not touch this one's table."""
        return entry.id in self.league.cut.gone if self.league.cut else not entry.active

    def without_a_game(self, number: int) -> dict[int, str]:
        published = self.league.rounds[number]
        if number == self.league.round and not self.league.ended:
            unclaimed = say("the bye, which scores if they say in this round that they are still here")
        else:
            unclaimed = say("the bye, for no points, as they did not claim it")
        words = {entry: WORDS[bye].instead for entry, bye in published.byes.items()}
        return words | dict.fromkeys(published.byes_to_claim, unclaimed)

    def why_no_game(self, entry: int) -> str:
        number = self.league.round
        if entry in self.league.rounds[number].byes_to_claim:
            return say(
                "In round {number} you have the bye. After a no-show, it scores only once claimed.",
                number=number,
            )
        if bye := self.league.rounds[number].byes.get(entry):
            return f"{_YOUR_BYE[bye](number=number)} {say('There is nothing to report.')}"
        return say("You have no game in round {number}.", number=number)


class PointsStage(TableStage):
    """Its table is that of core/scoring: one game a round, ranked by points and the league's tie-breaks."""

    def table(self, after_round: int | None = None) -> LeagueTable:
        return Crosstable(self.league, after_round).table

    def rows_after(self, entry: int, rounds: Iterable[int]) -> Sequence[Row]:
        own = Crosstable(self.league).of(entry)
        number = own.numbers[entry]
        return [next(row for row in own.after(past) if row.number == number) for past in rounds]
