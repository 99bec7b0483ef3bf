"""The rules an organiser has chosen. catalogue.py says how each is typed and described."""

from enum import Enum
from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from core.bonuses import QUANTITIES, Bonus
from core.league.settings.sites import Site, Terms
from core.pods.placing import Worth
from core.pods.sizes import PodSize
from core.scoring import USUAL_TIEBREAKS, Tiebreak, parse_tiebreaks
from core.times import Slot
from core.tournament import Format, HouseRules, OpenMatches, Outcome, Points, Primary, RankBy, Score, Unplayed

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86400, 604800
_FIDE = HouseRules()


class Seeding(Enum):
    RATING = "rating"
    ENTRY = "entry"
    SHUFFLE = "shuffle"
    HAND = "hand"
    SERIES = "series"  # by its ratings, as they stand when round 1 is paired


class LeagueFormat(Enum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    DOUBLE_ROUND_ROBIN = "double-round-robin"
    KNOCKOUT = "knockout"
    OPEN = "open"

    @property
    def cycles(self) -> int:
        """How often everyone meets everyone."""
        return {"round-robin": 1, "double-round-robin": 2}.get(self.value, 0)

    @property
    def scored_as(self) -> Format:
        return Format.ROUND_ROBIN if self.cycles else Format.SWISS


class Elimination(Enum):
    SINGLE = "single"
    DOUBLE = "double"


class DeckLists(Enum):
    OFF = "off"
    HIDDEN = "hidden"
    OPPONENTS = "opponents"
    OPEN = "open"


class Engine(Enum):
    SWISS = "swiss"
    DUTCH = "dutch"


class UnplayedRule(Enum):
    ASK = "ask"
    DRAW = "draw"
    NOTHING = "nothing"
    POSTPONE = "postpone"


class Settings(Struct, frozen=True, kw_only=True):
    format: LeagueFormat = LeagueFormat.SWISS
    pairing: Engine = Engine.SWISS
    rounds: int | None = None  # None until round 1, when the size of the field decides
    any_order: bool = False
    closes: int | None = None
    max_games: int | None = None
    max_meetings: int | None = 1
    min_games: int | None = None
    rank_by: RankBy = RankBy.POINTS
    groups: int | None = None
    cut_size: int | None = None  # as announced; the cut itself is a moderator's to make
    elimination: Elimination = Elimination.SINGLE
    third_place: bool = False
    chances: bool = False
    decklists: DeckLists = DeckLists.OFF
    points: Points = Points()
    bye_points: Fraction | None = None
    tiebreaks: tuple[str, ...] = USUAL_TIEBREAKS[Format.SWISS]
    colours: bool = False
    confirm_hours: Fraction | None = Fraction(24)

    sign_ups: bool = True
    approve_sign_ups: bool = False
    join_from_anywhere: bool = True  # as leagues stored without it behaved; creating one turns it off
    ask_rating: bool = False
    ask_game_name: bool = False
    late_entry_points: Outcome = Outcome.ZERO_BYE
    requested_bye_points: Outcome = Outcome.HALF_BYE
    requested_byes: int = 2
    last_round_byes: bool = False

    require_score: bool = False
    match_length: int | None = None
    awarded_score: Score | None = None
    games_per_match: int | None = None
    knockout_length: int | None = None
    final_length: int | None = None
    draws: bool = True
    require_evidence: bool = False
    points_per_score: Fraction | None = None
    tallies: tuple[str, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    board_scores: bool = False  # as leagues stored without it behaved; creating one turns it on
    questions: tuple[str, ...] = ()

    table_size: PodSize | None = None
    place_points: tuple[Fraction, ...] = ()

    boards: int | None = None  # 1: a team plays as one side
    match_points: Points = Points(Fraction(2), Fraction(1))
    primary_score: Primary = Primary.MATCH_POINTS
    lineup_deadline: int | None = None  # before a round comes out

    site: Site | None = None
    site_game: Terms | None = None
    require_link: bool = False

    min_rating: int | None = None
    max_rating: int | None = None
    categories: tuple[int, ...] = ()  # each holds the ratings below it
    promote: int | None = None

    seeding: Seeding = Seeding.RATING

    starts: int | None = None
    round_length: int | None = WEEK
    deadline: Slot | None = None
    auto_advance: Slot | Literal["results"] | None = None
    default_time: Slot | None = None
    grace: int | None = None
    timezone: str = "UTC"
    language: str = "en"
    review_time: int = HOUR
    claim_hours: Fraction = Fraction(24)
    auto_rule: bool = False
    unplayed_at_deadline: UnplayedRule = UnplayedRule.ASK
    strike_limit: int | None = 2
    threads: bool = True
    check_in: bool = False
    player_cap: int | None = None
    live_standings: bool = False
    extra_games: bool = False

    # These become the tournament's HouseRules.
    unplayed: Unplayed = _FIDE.unplayed
    sb_factors: bool = _FIDE.sb_factors
    drawless: bool = _FIDE.drawless
    open_matches: OpenMatches = _FIDE.open_matches
    h2h_points: Points | None = _FIDE.h2h_points
    h2h_forfeit_penalty: Fraction = _FIDE.h2h_forfeit_penalty

    @property
    def is_open(self) -> bool:
        return self.format is LeagueFormat.OPEN

    @property
    def has_rounds(self) -> bool:
        """Whether the games of its table come in rounds. If not, they all belong to round 1."""
        return not (self.any_order or self.format is LeagueFormat.OPEN)

    @property
    def games_for_a_place(self) -> int:
        """A rating says little before five."""
        return self.min_games or (5 if self.rank_by is RankBy.RATING else 0)

    @property
    def rules_at_the_deadline(self) -> bool:
        """Whether the clock may decide a game that has no result."""
        return self.auto_rule or self.unplayed_at_deadline is not UnplayedRule.ASK

    @property
    def has_pods(self) -> bool:
        return self.table_size is not None

    @property
    def place_worth(self) -> Worth:
        """Without points for places, a table's winner gets those for a win."""
        return Worth(self.place_points or (self.points.win,), self.points.draw)

    @property
    def has_boards(self) -> bool:
        """A team match is several games."""
        return (self.boards or 0) > 1

    @property
    def scoring(self) -> Points:
        """The whole point system of a game."""
        if not (self.points_per_score or self.bonuses):
            return self.points
        per_score = self.points_per_score or Fraction(0)
        return replace(self.points, per_score=per_score, awarded=self.awarded_score, bonuses=self.bonuses)

    @property
    def order(self) -> tuple[Tiebreak, ...]:
        """The tie-breaks, read from their codes. Those of pods are another kind."""
        return () if self.has_pods else parse_tiebreaks(",".join(self.tiebreaks), self.tallies)

    @property
    def ranks_by_numbers(self) -> bool:
        """Whether even a ruling needs the score and the tallies."""
        return bool(self.points_per_score or self.bonuses or self.tallies)

    @property
    def needs_score(self) -> bool:
        by_score = any(bonus.quantity in QUANTITIES for bonus in self.bonuses)
        return bool(self.require_score or self.games_per_match or self.points_per_score or by_score)

    @property
    def takes_scores(self) -> bool:
        """Whether a report has a place for one."""
        return self.needs_score or bool(self.match_length or self.awarded_score or self.tallies)

    @property
    def has_several_games(self) -> bool:
        return (self.match_length or self.games_per_match or 1) > 1

    @property
    def counts_goals(self) -> bool:
        """Whether a score is of goals or points, and not of games, some of which could be drawn."""
        if self.match_length or self.games_per_match or self.colours or not self.needs_score:
            return False
        if self.ranks_by_numbers or any(tiebreak.family.parts for tiebreak in self.order):
            return True
        return bool(self.awarded_score) and not any("GW" in code for code in self.tiebreaks)

    @property
    def nominal_length(self) -> int:
        """What other lengths of time are scaled by. A round without a length counts as a week."""
        return self.round_length or WEEK

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(**{name: getattr(self, name) for name in HouseRules.__struct_fields__})
