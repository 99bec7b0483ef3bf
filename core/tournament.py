"""What a crosstable holds: players, games, byes and the point system."""

import re
from enum import Enum
from fractions import Fraction
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from core.bonuses import Bonus
from core.errors import Refusal
from core.language import say
from core.numbers import exact, parse_number


class Format(Enum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"


class Outcome(Enum):
    """What one round brought one player."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    FORFEIT_WIN = "forfeit-win"
    FORFEIT_LOSS = "forfeit-loss"
    PAIRING_BYE = "pairing-bye"
    FULL_BYE = "full-bye"
    HALF_BYE = "half-bye"
    ZERO_BYE = "zero-bye"
    OPEN = "open"
    POSTPONED = "postponed"  # open too, but a draw when the next round is paired

    # Enum's own hash is written in Python, and scoring looks up an outcome for every game.
    __hash__ = object.__hash__

    @property
    def played(self) -> bool:
        return self in (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)


PENDING = frozenset({Outcome.OPEN, Outcome.POSTPONED})
UNPLAYED_WINS = frozenset({Outcome.FORFEIT_WIN, Outcome.PAIRING_BYE, Outcome.FULL_BYE})


class Score(Struct, frozen=True):
    """Games or goals inside a match: 2-1, 87-74, or 1-1-1 with a drawn game."""

    first: Fraction
    second: Fraction
    drawn: int = 0

    @classmethod
    def of(cls, first: Fraction | int, second: Fraction | int) -> Self:
        return cls(Fraction(first), Fraction(second))

    def flipped(self) -> "Score":
        return Score(self.second, self.first, self.drawn)

    def __str__(self) -> str:
        return f"{exact(self.first)}-{exact(self.second)}" + (f"-{self.drawn}" if self.drawn else "")


class Tally(Struct, frozen=True, gc=False):
    """One more number that a game has for both sides, such as tries or legs."""

    name: str
    first: Fraction
    second: Fraction

    def __str__(self) -> str:
        return f"{self.name} {exact(self.first)}-{exact(self.second)}"


def flipped(tallies: tuple[Tally, ...]) -> tuple[Tally, ...]:
    return tallies and tuple(Tally(tally.name, tally.second, tally.first) for tally in tallies)


class Points(Struct, frozen=True):
    """A point system. `Worth`, in core/worth.py, applies it to a game."""

    win: Fraction = Fraction(1)
    draw: Fraction = Fraction(1, 2)
    loss: Fraction = Fraction(0)
    bye: Fraction | None = None  # the odd player's bye, in all; None makes it a win
    unusual: tuple[tuple[Outcome, Fraction], ...] = ()  # a file may give, say, a point for a forfeit loss
    per_score: Fraction = Fraction(0)  # for each unit of a side's own score
    awarded: Score | None = None  # the score of a win without play, for `per_score`
    bonuses: tuple[Bonus, ...] = ()

    @property
    def vary(self) -> bool:
        """Whether two wins can be worth different points."""
        return bool(self.per_score or self.bonuses)

    def of(self, outcome: Outcome) -> Fraction:
        """What it is worth without a score of its own. A win or a draw without play has the awarded one."""
        if self.per_score and not outcome.played and (score := self.awarded_for(outcome)):
            return self.for_outcome(outcome) + self.per_score * score.first
        return self.for_outcome(outcome)

    def awarded_for(self, outcome: Outcome) -> Score | None:
        if not (self.awarded and self.per_score) or (outcome is Outcome.PAIRING_BYE and self.bye is not None):
            return None
        if outcome is Outcome.HALF_BYE:
            half = (self.awarded.first + self.awarded.second) / 2
            return Score(half, half)
        return self.awarded if outcome in UNPLAYED_WINS else None

    def for_outcome(self, outcome: Outcome) -> Fraction:
        for special, worth in self.unusual:
            if special is outcome:
                return worth
        match outcome:
            case Outcome.WIN | Outcome.FORFEIT_WIN | Outcome.FULL_BYE:
                return self.win
            case Outcome.DRAW | Outcome.HALF_BYE:
                return self.draw
            case Outcome.LOSS:
                return self.loss
            case Outcome.PAIRING_BYE:
                return self.win if self.bye is None else self.bye
            case _:
                return Fraction(0)

    def __str__(self) -> str:
        return "/".join(map(exact, (self.win, self.draw, self.loss)))

    @classmethod
    def parse(cls, text: str, may_be_level: bool = False) -> Self:
        """Read the points for a win, a draw and a loss: 3/1/0, 3,1,0, 1 ½ 0 or 1/0,5/0.

        They `may_be_level`, as 0/0/0 is, where the score brings points too.
        """
        for separator in (r"\s*[/;]\s*", r",?\s+", r"\s*,\s*", r"\s*[-–]\s*"):
            parts = re.split(separator, text.strip())
            if len(parts) == 3:
                win, draw, loss = map(parse_number, parts)
                if not (100 >= win >= draw >= loss >= 0 and (win > loss or may_be_level)):
                    raise Refusal(
                        say(
                            "Points run from 0 to 100, with a win worth more than a loss "
                            "and a draw between them, "
                            "like 3/1/0."
                        )
                    )
                return cls(win, draw, loss)
        raise Refusal(say("Give the points for a win, a draw and a loss, like 1/0.5/0 or 3/1/0."))


class Policy(Enum):
    FIDE = "fide"
    EXCLUDE = "exclude"
    ZERO = "zero"
    AVERAGE = "average"
    MANUAL = "manual"


class Unplayed(Struct, frozen=True):
    """What a bye or a forfeit counts for in Buchholz and Sonneborn-Berger."""

    policy: Policy = Policy.FIDE
    score: Fraction = Fraction(0)  # the stand-in opponent's, under the manual policy

    def __str__(self) -> str:
        return f"manual:{exact(self.score)}" if self.policy is Policy.MANUAL else self.policy.value

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read fide, exclude, zero, average or manual:N."""
        found = re.fullmatch(r"(fide|exclude|zero|average)|manual[\s:=]+(.+)", text.strip().lower())
        if not found:
            raise Refusal(
                say(
                    "“{text}” is not a rule for unplayed rounds. Choose {choices}, or {manual} with the "
                    "score that a missing opponent counts for, like {example}.",
                    text=text.strip()[:40],
                    choices="fide, exclude, zero, average",
                    manual="manual",
                    example="manual:3",
                )
            )
        if found[1]:
            return cls(Policy(found[1]))
        if (score := parse_number(found[2])) < 0:
            raise Refusal(
                say(
                    "A missing opponent cannot count for less than 0. Write it like {example}.",
                    example="manual:3",
                )
            )
        return cls(Policy.MANUAL, score)


class OpenMatches(Enum):
    """What a head-to-head table makes of matches that are scheduled but have no result."""

    IGNORE = "ignore"
    AVERAGE = "average"
    ZERO = "zero"
    RECORD_ONLY = "record-only"


class HouseRules(Struct, frozen=True, kw_only=True):
    """Where an event departs from FIDE's tie-break rules. The defaults depart from nothing."""

    unplayed: Unplayed = Unplayed()
    sb_factors: bool = False  # Sonneborn-Berger weighs by 1, ½ and 0 instead of by the points taken
    drawless: bool = False  # the rules for unplayed rounds use half a win where they say a draw
    open_matches: OpenMatches = OpenMatches.IGNORE
    h2h_points: Points | None = None  # None: the event's own
    h2h_forfeit_penalty: Fraction = Fraction(0)  # taken from head-to-head points for each forfeit loss


class Player(Struct, frozen=True):
    number: int  # the start number: 1 is the top seed
    name: str
    rating: int | None = None
    withdrawn: bool = False  # not to be paired again
    adjustment: Fraction = Fraction(0)  # points a moderator added or took
    lot: int | None = None  # a random number, drawn once: the lowest wins a drawing of lots


class Board(Struct, frozen=True):
    """One game of a team match, with the match's first team first. A player is None on an empty board."""

    first: int | None
    second: int | None
    first_outcome: Outcome = Outcome.OPEN
    second_outcome: Outcome = Outcome.OPEN
    score: Score | None = None
    tallies: tuple[Tally, ...] = ()


class Primary(Enum):
    MATCH_POINTS = "match-points"
    GAME_POINTS = "game-points"


class Teams(Struct, frozen=True, kw_only=True):
    """What makes a tournament's players teams, its games matches, and its points match points."""

    boards: int
    players: tuple[Player, ...]  # the people, with start numbers of their own
    rosters: tuple[tuple[int, tuple[int, ...]], ...]  # each team's, in board order
    game_points: Points = Points()
    primary: Primary = Primary.MATCH_POINTS
    bye_game_points: Fraction | None = None  # for the pairing bye; None is half the boards
    board_scores: bool = False  # tie-breaks on scores add up the boards' own, and not the game points


class Game(Struct, frozen=True):
    """Two players paired with each other. With colours on, `first` has White."""

    round: int
    first: int
    second: int
    first_outcome: Outcome = Outcome.OPEN
    second_outcome: Outcome = Outcome.OPEN
    score: Score | None = None
    boards: tuple[Board, ...] = ()  # of a team match, in which `first` has White on the odd ones
    tallies: tuple[Tally, ...] = ()


class Bye(Struct, frozen=True):
    """A round without an opponent. One after the last round paired is booked ahead."""

    round: int
    player: int
    outcome: Outcome
    score: Score | None = None


class RankBy(Enum):
    POINTS = "points"
    AVERAGE = "average"
    RATING = "rating"


class RatedWeek(Struct, frozen=True):
    """A player's rating after a week in which they played."""

    player: int
    games: int
    rating: int


class OpenPlay(Struct, frozen=True):
    """Players found their own opponents. A game's round only keeps it apart from their other games."""

    rank_by: RankBy = RankBy.POINTS
    min_games: int = 0  # whoever has fewer stands below the rest
    ratings: tuple[RatedWeek, ...] = ()  # oldest first


class Tournament(Struct, frozen=True, kw_only=True):
    """A player with neither a game nor a bye in a round was absent, which is a zero-point bye.

    A round robin may also hold its fixtures for the rounds after `rounds`, and those count too.
    """

    name: str = ""
    format: Format = Format.SWISS
    players: tuple[Player, ...]  # by start number, which may have gaps
    games: tuple[Game, ...] = ()
    byes: tuple[Bye, ...] = ()
    rounds: int = 0  # the rounds that count: those paired so far
    planned_rounds: int | None = None
    points: Points = Points()
    colours: bool = True
    tiebreaks: tuple[str, ...] | None = None  # None: the format's usual ones
    house: HouseRules = HouseRules()
    forbidden: tuple[tuple[int, int], ...] = ()  # pairs of start numbers that must not meet
    top_seed_white: bool = True  # in round 1
    warnings: tuple[str, ...] = ()  # what was doubtful in the file it was read from
    teams: Teams | None = None
    dutch: bool = False  # it is paired by FIDE's Dutch system
    tallies: tuple[str, ...] = ()  # the names of those that count
    open_play: OpenPlay | None = None

    def after_round(self, number: int) -> Self:
        """The tournament as it stood after that round."""
        if not 0 <= number <= self.rounds:
            raise Refusal(
                say(
                    "There is no round {number}: the latest is round {latest}.",
                    number=number,
                    latest=self.rounds,
                )
            )
        return replace(
            self,
            rounds=number,
            planned_rounds=self.planned_rounds or self.rounds,
            games=tuple(game for game in self.games if game.round <= number),
            byes=tuple(bye for bye in self.byes if bye.round <= number),
        )
