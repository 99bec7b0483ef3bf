"""Friendlies, and games added to a Swiss round."""

from fractions import Fraction
from itertools import combinations

import pytest

from core.errors import Refusal
from core.league import archive
from core.league.crosstable import Crosstable
from core.league.model import Status
from core.league.results import Verdict
from core.league.rules import archive as archive_rules
from core.league.rules import extra_games
from core.league.rules.no_shows.strikes import strikes
from core.league.rules.registration import byes, leaving
from core.league.rules.results import amendments, reports
from core.league.rules.rounds import seeding
from core.league.rules.rulings import cases
from core.league.settings import DAY, HOUR, WEEK
from core.scoring import standings
from core.tournament import Bye, Game, Outcome, Player, Tournament
from tests.support.oracle import gacrux_event, gacrux_rank, gacrux_standings
from tests.support.rules import NAMES, START, Club

# Ann and Bob were stood up by Dan and Eve, Gus has the odd bye, and Hal and Ivy joined late.
FREE = ["Ann", "Bob", "Gus", "Hal", "Ivy"]
KINDS = [("Ann", "Bob"), ("Ann", "Gus"), ("Ann", "Hal"), ("Gus", "Hal"), ("Hal", "Ivy")]
STOOD_UP_BY = {"Ann": "Dan", "Bob": "Eve"}
CODES = ["BH/C1", "BH", "SB", "WIN", "PS"]


def stood_up(**settings):
    club = Club(7, **{"rounds": 3, "extra_games": "on", "colours": "on"} | settings).next_round()
    assert club.pairs() == {"Ann-Dan", "Bob-Eve", "Cat-Fay"}
    club.rule("Dan", Verdict.FORFEIT_LOSS)
    club.rule("Eve", Verdict.FORFEIT_LOSS)
    club.join("Hal")
    club.join("Ivy")
    return club


@pytest.fixture
def club():
    return stood_up()


def seek(club, *names):
    return [club.do(name, extra_games.seek) for name in names][-1]


def add(club, first, second):
    return club.mod(extra_games.add, club.id(first), club.id(second))


def strikes_of(club, name):
    return strikes(club.league, club.id(name))[club.id(name)]


@pytest.mark.parametrize("pair", list(combinations(FREE, 2)))
def test_two_who_are_waiting_get_a_friendly_and_keep_their_points(club, pair):
    before = Crosstable(club.league).tournament
    assert seek(club, pair[0], pair[0]) is None
    assert club.names(seek(club, pair[1]).sides) == list(pair)
    assert Crosstable(club.league).tournament == before
    assert club.replayed() == club.league


@pytest.mark.parametrize("name", ["Cat", "Dan"])
def test_nobody_who_has_a_game_or_missed_it_gets_another(club, name):
    with pytest.raises(Refusal):
        seek(club, name)
    with pytest.raises(Refusal, match=name):
        add(club, "Ann", name)


def test_a_round_that_was_asked_off_earns_no_game():
    club = Club(5, rounds=3, extra_games="on")
    club.do("Eve", byes.request, 1)
    with pytest.raises(Refusal):
        seek(club.next_round(), "Eve")


def test_friendlies_need_the_setting():
    with pytest.raises(Refusal):
        seek(stood_up(extra_games="off"), "Ann")


def test_a_third_player_waits_for_a_fourth(club):
    made = seek(club, "Ann", "Bob")
    assert seek(club, "Gus") is None
    assert seek(club, "Ann") == made
    assert club.names(seek(club, "Hal").sides) == ["Gus", "Hal"]


@pytest.mark.parametrize(
    "leave",
    [
        lambda club: club.do("Ann", extra_games.stop_seeking),
        lambda club: club.do("Ann", leaving.drop),
        lambda club: club.rule("Ann", Verdict.LOSS),
        lambda club: add(club, "Ann", "Hal"),
        lambda club: club.mod(seeding.keep_apart, club.id("Ann"), club.id("Gus"), True),
    ],
    ids=["stops", "drops", "played after all", "has a game", "kept apart"],
)
def test_nobody_is_matched_with_a_player_who_is_no_longer_to_be_had(club, leave):
    seek(club, "Ann")
    leave(club)
    assert seek(club, "Gus") is None


def test_a_friendly_holds_up_no_round_and_cannot_count_afterwards(club):
    friendly = seek(club, "Ann", "Gus")
    club.finish_round().next_round()
    with pytest.raises(Refusal):
        club.mod(extra_games.count_friendly, friendly.id)


def test_a_round_robin_has_friendlies_that_cannot_count():
    club = Club(5, format="round-robin", extra_games="on").next_round()
    resting = next(name for name in NAMES[:5] if not club.game(name))
    club.do("Cat", reports.concede, None)
    friendly = seek(club, resting, club.opponent("Cat"))
    with pytest.raises(Refusal):
        club.mod(extra_games.count_friendly, friendly.id)
    with pytest.raises(Refusal, match="Swiss"):
        club.mod(extra_games.add, *friendly.sides)


def test_only_a_moderator_makes_a_game_count_and_only_once(club):
    friendly = seek(club, "Ann", "Gus")
    with pytest.raises(Refusal, match="moderators"):
        club.do("Ann", extra_games.count_friendly, friendly.id)
    with pytest.raises(Refusal):
        add(club, "Ann", "Ann")
    club.mod(extra_games.count_friendly, friendly.id)
    with pytest.raises(Refusal):
        club.mod(extra_games.count_friendly, friendly.id)


def by_hand(first, second):
    """Round 1 written out, once `second` has beaten `first`."""
    number = {name: place for place, name in enumerate(NAMES, 1)}
    games = [
        Game(1, number["Cat"], number["Fay"], Outcome.WIN, Outcome.LOSS),
        Game(1, number[first], number[second], Outcome.LOSS, Outcome.WIN),
    ]
    games += [
        Game(1, number[winner], number[absent], Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS)
        for winner, absent in STOOD_UP_BY.items()
        if winner not in (first, second)
    ]
    return games, [] if "Gus" in (first, second) else [Bye(1, number["Gus"], Outcome.PAIRING_BYE)]


@pytest.mark.parametrize("pair", KINDS)
def test_standings_and_the_trf_agree_with_gacrux_two_rounds_on(club, pair):
    add(club, *pair)
    club.play(pair[1])
    club.finish_round()
    games, rests = by_hand(*pair)
    for number in (2, 3):
        club.next_round().finish_round()
        assert "-".join(pair) not in club.pairs()
        games += [
            Game(number, *it.sides, *it.decision.result.outcomes) for it in club.league.games_in(number)
        ]
        rests += [Bye(number, *it) for it in club.league.rounds[number].byes.items()]
    players = tuple(Player(number, name) for number, name in enumerate(NAMES, 1))
    expected = Tournament(name="", players=players, games=tuple(games), byes=tuple(rests), rounds=3)
    theirs = gacrux_standings(expected, CODES)

    ours = standings(Crosstable(club.league).tournament, CODES)
    assert {row.number: (row.rank, row.points, row.values) for row in ours} == theirs
    exported = gacrux_rank(gacrux_event(archive.export(club.league, "trf").data.decode()), expected, CODES)
    assert {row["cid"]: (row["rank"], [*map(Fraction, row["tiebreakScore"])]) for row in exported} == {
        number: (rank, [points, *values.values()]) for number, (rank, points, values) in theirs.items()
    }
    assert club.replayed() == club.league


@pytest.mark.parametrize("pair", KINDS)
def test_it_replaces_what_both_had_and_the_absent_keep_their_strike(pair):
    club = stood_up(late_entry_points="draw")
    add(club, *pair)
    assert [club.points()[name] for name in pair] == [0, 0]
    for absent in filter(None, map(STOOD_UP_BY.get, pair)):
        assert (club.game(absent), club.outcome(absent)) == (None, Outcome.ZERO_BYE)
    assert [strikes_of(club, name) for name in ("Dan", "Eve", *pair)] == [1, 1, 0, 0]


@pytest.mark.parametrize("pair", KINDS)
def test_undo_gives_back_what_both_had_and_the_game_can_be_added_again(pair):
    club = stood_up(late_entry_points="draw")
    friendly = seek(club, *pair)
    before = archive.archive_of(club.league)
    club.mod(extra_games.count_friendly, friendly.id)
    club.undo()
    assert archive.archive_of(club.league) == before
    assert strikes_of(club, "Dan") == 1
    club.mod(extra_games.count_friendly, friendly.id)
    assert club.opponent(pair[0]) == pair[1]
    assert club.replayed() == club.league


@pytest.mark.parametrize("pair", KINDS)
def test_json_keeps_the_game_the_table_and_the_strikes(club, pair):
    add(club, *pair)
    club.play(pair[0], Verdict.DRAW)
    data = archive.export(club.league, "json").data
    copy = Club(0)
    copy.mod(archive_rules.bring_in, archive.read_archive(data))
    assert archive.export(copy.league, "json").data == data
    assert (copy.points(), strikes_of(copy, "Dan")) == (club.points(), 1)


def test_the_forfeit_cannot_be_undone_under_the_game_that_replaced_it(club):
    ruling = club.game("Dan").decided_in
    add(club, "Ann", "Gus")
    with pytest.raises(Refusal, match="depend"):
        club.undo(ruling)


def test_a_replaced_forfeit_counts_towards_the_strike_limit(club):
    add(club, "Ann", "Bob")
    club.finish_round().next_round()
    club.rule("Dan", Verdict.FORFEIT_LOSS)
    assert club.entry("Dan").status is Status.BENCHED


def test_a_player_stood_up_twice_in_a_round_gets_a_third_opponent(club):
    add(club, "Ann", "Gus")
    club.rule("Gus", Verdict.FORFEIT_LOSS)
    add(club, "Ann", "Hal")
    assert club.pairs() == {"Ann-Hal", "Bob-Eve", "Cat-Fay"}
    assert [strikes_of(club, name) for name in ("Dan", "Gus")] == [1, 1]


def test_a_round_can_be_withdrawn_once_its_added_game_is_undone():
    club = Club(5, rounds=3, extra_games="on").next_round()
    club.join("Fay")
    club.mod(extra_games.count_friendly, seek(club, "Eve", "Fay").id)
    club.undo()
    club.undo()
    assert len(club.next_round().pairs()) == 3
    assert club.replayed() == club.league


def test_a_game_added_at_the_last_minute_has_time_to_be_played():
    club = stood_up(auto_rule="on").finish_round()
    club.wait_until(START + WEEK - HOUR)
    add(club, "Ann", "Gus")
    club.wait(DAY)
    assert club.game("Ann").decision is None


def test_a_game_added_under_a_waiting_draft_is_not_paired_over():
    club = stood_up(auto_advance="results").finish_round()
    club.wait(60)
    add(club, "Ann", "Gus")
    club.wait(DAY)
    assert club.league.round == 1


def test_one_tap_does_not_bury_a_challenge_to_the_forfeit(club):
    friendly = seek(club, "Ann", "Gus")
    challenged = club.do("Dan", amendments.propose, club.game("Dan").id, Verdict.WIN)
    assert cases.trouble(club.league, challenged)
    with pytest.raises(Refusal):
        club.mod(extra_games.count_friendly, friendly.id)
