"""Published rulebooks, each standing for a kind of league. docs/recipes.md gives the same set-ups.

Where a rulebook names no tie-breaks, those of the chosen game stay.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.support.league import NAMES
from tests.support.rulebooks import playing, sums
from tests.support.rulebooks.playing import (
    agrees_a_time,
    both_report,
    concedes,
    drops,
    forgets_to_confirm,
    is_corrected,
    is_disputed,
    is_refused,
    is_replaced,
    is_stood_up,
    joins_late,
    mistypes,
    names_a_substitute,
    never_start,
    only_talk,
    reads_the_answers,
    reports_late,
    stays_away,
    takes_next_round_off,
    tidy,
    vanishes,
)
from tests.support.rulebooks.setting_up import Pick, bonus, form, settings, tiebreaks
from tests.support.rulebooks.sums import HALF, by_result

_NAMES = [f"{name}{number}".removesuffix("1") for number in range(1, 6) for name in NAMES]
_TEAMS = ("Reds", "Blues", "Greens", "Golds")
_SLIPS = (tidy, forgets_to_confirm, reports_late, mistypes, is_corrected)
_UNTIDY = (*_SLIPS, is_disputed, vanishes)


class Plan(NamedTuple):
    """A division. All but the first are created like the first."""

    name: str
    players: Sequence[str]
    steps: Sequence[Callable]
    top_rating: int | None = None  # the others' go down from it


@dataclass(frozen=True)
class Rulebook:
    divisions: Sequence[Plan]
    taps: Sequence[int]
    # The sums
    points: Callable
    tiebreaks: Sequence[Callable]
    last_resort: Callable | None = None
    forfeit: tuple = (0, 0)  # its score; 0-0 where reports have none
    # The season
    season: Callable = playing.in_rounds
    rounds: int = 0
    days: tuple = (5, 7)  # that a round has, at least and at most
    zone: str = "Europe/Berlin"
    out: Sequence[str] = ()  # when its rounds come out, in turn
    due: Sequence[str] = ()
    by_hand: bool = False
    odd_bye: bool = False
    teams: Sequence[str] = ()
    conferences: int = 0
    cut: int = 0
    knockout: Sequence = ()  # the scores of each of its rounds
    # The players
    scores: Sequence[tuple] = ()  # each can go either way
    tally: Callable | None = None
    habits: Sequence[Callable] = _UNTIDY
    happenings: Mapping[int, Sequence[Callable]] = field(default_factory=dict)
    by_rating: bool = False  # all sign up in the first division, and the bot sends them on
    approves: bool = False
    questions: int = 0
    screenshots: bool = False
    locale: str = "en-US"


def _alone(players, *steps, top_rating=None):
    return [Plan("Winter", _NAMES[:players], steps, top_rating)]


def _best_of(games):
    return [(games // 2 + 1, lost) for lost in range(games // 2 + 1)]


def _legs(chance, sets):
    """A set is the first to three."""
    return tuple(3 * won + sum(chance.randrange(3) for _ in range(lost)) for won, lost in (sets, sets[::-1]))


_FROM_MONDAY = form("days", timezone="Berlin", starts="Monday 12:00")
_GOALS = [(0, 0), (1, 0), (1, 1), (2, 0), (2, 1), (3, 1), (3, 3), (4, 2)]

CHESS = Rulebook(
    _alone(
        13,
        Pick("chess", pace="weekly"),
        form("days", auto_advance="Monday 21:00", timezone="New York", starts="Monday 21:00", rounds="11"),
        tiebreaks("US Modified Median", "US Solkoff", "US Cumulative", "US Cumulative of Opposition"),
        settings(approve_sign_ups="on", late_entry_points="draw", feed_channel="#times"),
        top_rating=2000,
    ),
    taps=[15],
    points=by_result(1, HALF),
    tiebreaks=[sums.modified_median, sums.solkoff, sums.cumulative, sums.cumulative_of_opposition],
    rounds=11,
    zone="America/New_York",
    out=["Mon 21:00"],
    odd_bye=True,
    approves=True,
    scores=[(1, 0), (1, 0), (HALF, HALF)],
    habits=(*_UNTIDY, concedes, both_report, agrees_a_time, *[forgets_to_confirm] * 14),
    happenings={
        2: [joins_late("Zoe", 1850, missed="draw")],
        3: [takes_next_round_off("Bob")],
        6: [takes_next_round_off("Ann"), takes_next_round_off("Eve")],
        8: [drops("Hal")],
    },
)

STRATEGY = Rulebook(
    [
        Plan(
            "Gold",
            _NAMES[:4],
            [
                Pick("score", "round-robin/off", "weekly"),
                _FROM_MONDAY,
                form("teams", series="Ladder", division="1"),
                settings(games_per_match="2", questions="Your home map?; Your account?", min_rating="1500"),
            ],
            top_rating=1800,
        ),
        Plan(
            "Silver",
            _NAMES[4:8],
            [
                _FROM_MONDAY,
                form("teams", series="Ladder", division="2"),
                settings(min_rating=None, max_rating="1499"),
            ],
            top_rating=1300,
        ),
    ],
    taps=[17, 10],
    points=sums.by_score,
    tiebreaks=[sums.wins],
    last_resort=sums.head_to_head,
    forfeit=(2, 0),
    rounds=3,
    by_rating=True,
    questions=2,
    scores=[(2, 0), (1, 1)],
    habits=(reads_the_answers, forgets_to_confirm, reports_late, mistypes, is_disputed, vanishes),
    happenings={1: [is_refused("1-0")]},
)

MONSTERS = Rulebook(
    _alone(
        4,
        Pick("football", "round-robin/off", "weekly"),
        _FROM_MONDAY,
        settings(points="1/0/0", awarded_score="6-0"),
        tiebreaks("GD"),
        settings(draws="off"),
    ),
    taps=[15],
    points=by_result(1, 0),
    tiebreaks=[sums.difference],
    forfeit=(6, 0),
    rounds=3,
    scores=[(left, 0) for left in range(1, 7)],
    habits=(forgets_to_confirm, reports_late, mistypes, is_disputed),
    happenings={1: [stays_away("Dan")], 2: [stays_away("Dan")], 3: [is_replaced("Dan", by="Zoe")]},
)

CARD_TEAMS = Rulebook(
    _alone(
        8,
        Pick("best-of", "round-robin/off", "weekly"),
        _FROM_MONDAY,
        form("teams", boards="2"),
        form("unplayed", unplayed_at_deadline="nothing"),
        settings(ask_rating="on"),
        top_rating=1800,
    ),
    taps=[13],
    points=by_result(1, 0),
    tiebreaks=[sums.difference, sums.scored],
    last_resort=sums.head_to_head,
    forfeit=(2, 0),
    rounds=3,
    due=["Sun 23:59"],
    teams=_TEAMS,
    scores=_best_of(3),
    habits=(*_UNTIDY, only_talk),
    happenings={
        1: [
            joins_late("Yan", 2200),
            joins_late("Zoe", 1700),
            names_a_substitute("Eve", free_agent="Zoe", too_strong="Yan"),
        ]
    },
)

FOOTBALL = Rulebook(
    _alone(
        4,
        Pick("football", "double-round-robin/off", "weekly"),
        form(
            "days",
            auto_advance="Saturday 9am, Sunday 9am",
            deadline="Saturday, Sunday",
            timezone="London",
            starts="Saturday 9am",
        ),
        tiebreaks("GD"),
        settings(require_evidence="on", grace="10m"),
    ),
    taps=[14],
    points=by_result(3, 1),
    tiebreaks=[sums.difference],
    forfeit=(3, 0),
    rounds=6,
    days=(0, 1),
    zone="Europe/London",
    out=["Sat 09:00", "Sun 09:00"],
    due=["Sat 23:59", "Sun 23:59"],
    screenshots=True,
    scores=_GOALS,
    habits=(*_SLIPS, is_stood_up),
    happenings={1: [is_refused("2-1")]},
)

# With the bonuses of its sister league, which are four of the taps.
FANTASY = Rulebook(
    _alone(
        8,
        Pick("football", "round-robin/4/single/2", "fortnightly"),
        _FROM_MONDAY,
        settings(cut_size="6", points="2/1/0", tallies="Casualties"),
        tiebreaks("GD + Casualties difference"),
        bonus("score", "at least", "3", "+1"),
        bonus("Casualties", "at least", "3", "+1"),
    ),
    taps=[20],
    points=sums.with_bonuses_for_three,
    tiebreaks=[sums.both_differences],
    forfeit=(3, 0),
    rounds=3,
    days=(12, 14),
    conferences=2,
    cut=6,
    knockout=[[(1, 0), (3, 2)]] * 3,
    scores=_GOALS,
    tally=lambda chance, _: (chance.randrange(6), chance.randrange(6)),
)

DARTS = Rulebook(
    _alone(
        5,
        Pick("best-of", "round-robin/4", "weekly"),
        form("days", timezone="Berlin", starts="Montag 12 Uhr"),
        settings(points="2/0/0", tallies="Legs"),
        tiebreaks("GF", "GD", "Legs", "Legs difference"),
        settings(knockout_length="5", final_length="7"),
    ),
    taps=[17],
    points=by_result(2, 0),
    tiebreaks=[sums.scored, sums.difference, sums.tallied, sums.tally_difference],
    forfeit=(2, 0),
    rounds=5,
    cut=4,
    knockout=[_best_of(5), _best_of(7)],
    scores=_best_of(3),
    tally=_legs,
    happenings={1: [is_refused("3-1"), is_refused("1-1", "draw")]},
    locale="de",
)

_SIX_WEEKS = form("days", closes="6 weeks", timezone="New York")
DECK_BUILDING = Rulebook(
    [
        Plan(
            "A1",
            _NAMES[:6],
            [
                Pick("score", "any-order-round-robin/off"),
                _SIX_WEEKS,
                form("teams", series="Decks", division="1"),
                settings(games_per_match="6", player_cap="6"),
            ],
        ),
        *(
            Plan(
                name,
                _NAMES[6 * place : 6 * place + 6],
                [_SIX_WEEKS, form("teams", series="Decks", division=str(" ABC".index(name[0])), promote="1")],
            )
            for place, name in enumerate(["B1", "B2", "C1", "C2", "C3", "C4"], 1)
        ),
    ],
    taps=[13, *[4] * 6],
    points=sums.by_score,
    tiebreaks=[sums.wins],
    last_resort=sums.head_to_head,
    forfeit=(6, 0),
    season=playing.in_any_order,
    scores=[(3 + HALF * lead, 3 - HALF * lead) for lead in range(7)],
    habits=(*_SLIPS, *[forgets_to_confirm] * 25),
    happenings={1: [is_refused("4-1")]},
)

WARGAME = Rulebook(
    _alone(
        20,
        Pick("score", pace="by-hand"),
        form("days", round_length="10 days", rounds="2"),
        form("teams", boards="5"),
        form("unplayed", unplayed_at_deadline="nothing"),
        tiebreaks("GPTS"),
        settings(games_per_match="20"),
    ),
    taps=[14],
    points=sums.by_score,
    tiebreaks=[sums.scored],
    forfeit=(20, 0),
    rounds=2,
    days=(9, 10),
    by_hand=True,
    teams=_TEAMS,
    scores=[(10 + lead, 10 - lead) for lead in range(11)],
    habits=(*_SLIPS, is_disputed, concedes, only_talk, never_start),
    happenings={1: [is_refused("15-4")]},
)

MONTHLY = Rulebook(
    _alone(
        7, Pick("best-of", "open/4", "weekly"), form("days", closes="4 weeks"), form("limits", max_games="6")
    ),
    taps=[7],
    points=by_result(1, 0),
    tiebreaks=[sums.difference, sums.scored],
    last_resort=sums.head_to_head,
    forfeit=(2, 0),
    season=playing.by_finding_opponents,
    cut=4,
    knockout=[_best_of(3)] * 2,
    scores=_best_of(3),
    habits=_SLIPS,
    happenings={2: [joins_late("Zoe")]},
)

COMMANDER = Rulebook(
    _alone(6, Pick("board-game", "open/off"), form("days", closes="4 weeks")),
    taps=[4],
    points=sums.by_place,
    tiebreaks=[sums.first_places],
    last_resort=sums.count_back,
    season=playing.at_tables,
    habits=(tidy, forgets_to_confirm, mistypes, is_corrected),
    happenings={2: [joins_late("Zoe")], 4: [drops("Bob")]},
)

RULEBOOKS = {name.lower(): book for name, book in dict(globals()).items() if isinstance(book, Rulebook)}
