"""The rules an organiser has chosen. catalogue.py says how each is typed and described."""

from enum import Enum
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from core.league.settings.sites import Site, Terms
from core.scoring import USUAL_TIEBREAKS
from core.times import Slot
from core.tournament import Format, HouseRules, OpenMatches, Outcome, Points, Primary, Score, Unplayed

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


class Settings(Struct, frozen=True, kw_only=True):
    format: LeagueFormat = LeagueFormat.SWISS
    pairing: Engine = Engine.SWISS
    rounds: int | None = None  # None until round 1, when the size of the field decides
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
    timezone: str = "UTC"
    review_time: int = HOUR
    claim_hours: Fraction = Fraction(24)
    auto_rule: bool = False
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
    def has_boards(self) -> bool:
        """A team match is several games."""
        return (self.boards or 0) > 1

    @property
    def nominal_length(self) -> int:
        """What other lengths of time are scaled by. A round without a length counts as a week."""
        return self.round_length or WEEK

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(**{name: getattr(self, name) for name in HouseRules.__struct_fields__})
