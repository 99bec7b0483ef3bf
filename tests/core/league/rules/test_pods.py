"""Tables of several players. The figures are worked by hand, or were published."""

import csv
import io
from fractions import Fraction
from itertools import groupby

import pytest

from core.errors import Refusal
from core.league import archive, notices
from core.league.archive.shape import ArchivedPod, ArchivedRound
from core.league.ranks import winners
from core.league.rules import archive as archive_rules
from core.league.rules import extra_games, knockout, leagues, privacy
from core.league.rules.deadlines import extensions
from core.league.rules.pods import clock, open_play, results, seating
from core.league.rules.registration import leaving
from core.league.rules.rounds import drafts
from core.league.settings import DAY, HOUR, WEEK
from core.league.stages.pods import semi_finals
from tests.support.invariants import placing
from tests.support.pods import Tables
from tests.support.rules import NAMES, Club
from tests.support.shared import SHARED, needs_shared


@pytest.fixture
def club():
    return Tables().next_round()


def test_those_who_share_a_place_share_its_points_and_whoever_is_left_out_has_none(club):
    club.places("Ann, Bob = Cat, Dan")
    club.places("1. Eve 2. Fay")
    assert club.points() == {
        "Ann": 4,
        "Eve": 4,
        "Fay": 3,
        "Bob": 2.5,
        "Cat": 2.5,
        "Dan": 1,
        "Gus": 0,
        "Hal": 0,
    }


def test_where_only_the_winner_scores_a_draw_gives_each_the_draws_worth():
    club = Tables(7, preset="commander").next_round()
    club.places("Ann = Bob = Cat = Dan")
    club.places("Gus, Fay")
    assert club.points() == {"Gus": 5, "Ann": 1, "Bob": 1, "Cat": 1, "Dan": 1, "Eve": 0, "Fay": 0}


def test_a_bye_is_first_place_with_three_opponents_at_a_fifth():
    club = Tables(5, preset="commander").next_round().finish_round()
    row = club.league.stage.table().by_entry[club.id("Eve")]
    assert (row.points, row.values["OWR"]) == (5, Fraction(1, 5))
    assert club.league.stage.table().by_entry[club.id("Bob")].values["OWR"] == Fraction(7, 15)


def published(event, name):
    with (SHARED / "scored-events" / event / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def as_played(event, preset):
    """It is brought in as a file, since its tables are not ours."""
    rows = published(event, "results.csv")
    names = list(dict.fromkeys(it["player"] for it in rows))
    rounds = []
    for _, own in groupby(rows, lambda it: it["round"]):
        tables = []
        for table in (list(it) for _, it in groupby(own, lambda it: it["table"])):
            placed = sorted((int(it["place"]), names.index(it["player"]) + 1) for it in table if it["place"])
            order = tuple(tuple(it for _, it in level) for _, level in groupby(placed, lambda it: it[0]))
            tables.append(ArchivedPod(tuple(names.index(it["player"]) + 1 for it in table), order))
        rounds.append(ArchivedRound((), tables=tuple(tables)))
    club = Tables(0, preset=preset, rounds=len(rounds))
    players = tuple(map(archive.ArchivedPlayer, names))
    whole = archive.Archive(
        settings=club.league.settings, players=players, rounds=tuple(rounds), round=len(rounds)
    )
    club.mod(archive_rules.bring_in, whole)
    return club


@needs_shared
def test_a_formula_one_season_gives_its_published_table():
    rows = as_played("f1-2012", "race").league.stage.table().rows
    table = published("f1-2012", "table.csv")
    assert [(it.rank, it.name, it.points) for it in rows] == [
        (int(it["place"]), it["player"], int(it["points"])) for it in table
    ]


@needs_shared
def test_a_commander_event_gives_its_published_points_and_tie_breaks():
    club = as_played("cedh-rogues-quarter-2024", "commander")
    club.mod(knockout.cut, 4)
    assert club.seated() == [
        sorted(it["player"] for it in published("cedh-rogues-quarter-2024", "topcut.csv"))
    ]
    club.places("P03")
    assert [
        (it.rank, it.name, it.points, float(it.values["OWR"])) for it in club.league.stage.table().rows
    ] == [
        (int(it["place"]), it["player"], int(it["points"]), pytest.approx(float(it["opponent_win_rate"])))
        for it in published("cedh-rogues-quarter-2024", "table.csv")
    ]


def test_why_names_the_place_at_which_the_count_back_parts_two():
    club = Tables(4, preset="race", place_points="3, 2, 1", rounds=2).next_round()
    club.places("Ann, Bob, Cat, Dan")
    club.next_round().places("Dan, Bob, Ann, Cat")
    table = club.league.stage.table()
    answer = table.explain(table.by_entry[club.id("Bob")].number, None)[0]
    assert "Below Ann, who is level on points, by Count-back: 1st places, 0 to 1." in answer.lines


def test_one_other_confirms_or_silence_lets_it_stand(club):
    club.says("Ann", "Ann, Bob, Cat, Dan")
    with pytest.raises(Refusal, match="your own report"):
        club.confirms("Ann")
    assert club.confirms("Dan").order
    club.says("Eve", "Eve, Fay")
    club.wait(DAY - 1)
    assert club.pod("Eve").is_open
    club.wait(1)
    assert club.league.round_complete and club.replayed() == club.league


@pytest.mark.parametrize(
    "away", [lambda club: club.outage(2 * DAY), lambda club: club.mod(extensions.pause, club.now + WEEK)]
)
def test_the_time_to_answer_does_not_run_while_the_bot_is_off_or_paused(club, away):
    club.says("Ann", "Ann")
    away(club)
    club.wait_until(max(club.now, club.league.paused_until) + HOUR)
    assert club.pod("Ann").is_open
    club.wait(DAY)
    assert club.pod("Ann").order


def test_anyone_at_it_can_dispute_and_a_result_stands_until_a_moderator_rules(club):
    club.says("Ann", "Ann, Bob")
    with pytest.raises(Refusal, match="not at that table"):
        club.do("Eve", results.dispute, club.pod("Ann").id, "No")
    club.confirms("Bob")
    club.do("Cat", results.dispute, club.pod("Ann").id, "I won")
    assert club.points()["Ann"] == 4 and clock.for_moderators(club.league) == [club.pod("Ann")]
    club.places("Cat, Ann")
    assert club.points()["Cat"] == 4 and not clock.for_moderators(club.league)
    club.undo()
    assert club.points()["Ann"] == 4 and club.pod("Ann").dispute


def test_another_order_disputes_the_report_and_silence_then_settles_nothing(club):
    club.says("Ann", "Ann, Bob")
    club.says("Bob", "Bob, Ann")
    club.wait(2 * WEEK)
    assert club.pod("Ann").is_open and club.notices(notices.PodCase)


def test_the_clock_reminds_and_asks_but_forfeits_nobody_and_the_next_round_waits():
    club = Tables(auto_advance="results").next_round()
    club.places("Eve")
    club.wait(3 * WEEK)
    assert [it.game for it in club.notices(notices.PodCall)] == [club.pod("Ann").id] * 2
    assert club.pod("Ann").is_open and len(club.notices(notices.PodsOverdue)) == 1 and club.league.round == 1
    club.mod(results.rule, club.pod("Ann").id, ())
    club.wait(2 * HOUR)
    assert club.league.round == 2


def test_an_undone_result_is_not_brought_back_by_silence(club):
    club.says("Ann", "Ann")
    club.wait(DAY)
    club.undo()
    club.wait(2 * DAY)
    assert club.pod("Ann").is_open


def test_somebody_absent_scores_nothing_and_those_behind_move_up(club):
    club.places("Ann, Bob, Cat, Dan")
    club.mod(results.mark_absent, club.pod("Ann").id, club.id("Bob"), True)
    assert [club.points()[it] for it in NAMES[:4]] == [4, 0, 3, 2]


def test_somebody_leaving_makes_a_shorter_table_and_the_last_one_left_wins(club):
    club.do("Bob", leaving.drop)
    assert club.seated()[0] == ["Ann", "Cat", "Dan"] and club.pod("Ann").is_open
    club.undo()
    assert club.seated()[0] == NAMES[:4]
    for name in NAMES[1:4]:
        club.do(name, leaving.drop)
    assert club.points()["Ann"] == 4


def test_a_moderator_swaps_two_players_in_the_draft_and_can_take_the_round_back():
    club = Tables()
    club.draft()
    club.mod(seating.swap, club.id("Ann"), club.id("Hal"))
    club.mod(drafts.publish)
    assert club.seated()[0] == ["Bob", "Cat", "Dan", "Hal"]
    club.undo()
    assert not club.league.pods and club.replayed() == club.league


@pytest.mark.parametrize(
    ("cut", "straight", "tables"),
    [
        (4, 4, []),
        (7, 3, [(4, 5, 6, 7)]),
        (10, 2, [(3, 6, 7, 10), (4, 5, 8, 9)]),
        (16, 0, [(1, 8, 9, 16), (2, 7, 10, 15), (3, 6, 11, 14), (4, 5, 12, 13)]),
    ],
)
def test_semi_finals_are_seeded_by_the_standings(cut, straight, tables):
    assert semi_finals(tuple(range(1, cut + 1)), 4) == (tuple(range(1, straight + 1)), tables)


def test_a_cut_goes_through_semi_finals_to_a_final_with_one_winner():
    club = Tables(rounds=1, cut_size=8).next_round().finish_round()
    club.mod(knockout.cut, 8)
    assert club.seated() == [["Bob", "Dan", "Gus"], ["Cat", "Fay", "Hal"]]
    with pytest.raises(Refusal, match="needs one winner"):
        club.places("Bob = Dan")
    club.places("Dan, Bob")
    club.places("Hal")
    assert club.next_round().seated() == [["Ann", "Dan", "Eve", "Hal"]]
    with pytest.raises(Refusal, match="The final was seated"):
        club.places("Bob, Dan")
    club.places("Hal, Eve")
    assert club.ranked()[:5] == ["Hal", "Eve", "Ann", "Dan", "Bob"] and winners(club.league) == [
        club.id("Hal")
    ]


def test_a_tie_across_the_line_is_the_moderators_to_settle():
    club = Tables(rounds=1).next_round().finish_round()
    line = knockout.cut_line(club.league, 3)
    assert (club.names(line.tied), line.places_left) == (["Bob", "Fay"], 1)
    club.mod(knockout.cut, 3, [club.id("Fay")])
    assert club.seated() == [["Ann", "Eve", "Fay"]]


def open_tables(**settings):
    return Tables(format="open", **settings).next_round()


def test_the_fourth_who_looks_for_a_table_fills_it_and_the_same_four_can_meet_again():
    club = open_tables()
    for _ in range(2):
        for name in NAMES[:4]:
            club.do(name, open_play.find)
        club.finish_round()
    assert (
        club.seated() == [NAMES[:4]] * 2
        and not club.league.challenges
        and club.league.settings.max_meetings is None
    )


def test_three_can_start_without_a_fourth_and_an_unplayed_table_lapses():
    club = open_tables()
    for name in NAMES[:3]:
        club.do(name, open_play.find, name == "Cat")
    assert club.seated() == [NAMES[:3]]
    club.wait(WEEK)
    assert not club.seated()


def played(club, name, typed):
    return club.do(name, open_play.report_played, results.named_in(club.order(typed)), club.order(typed))


def test_a_table_simply_played_counts_only_once_everybody_confirms():
    club = open_tables(confirm_hours=0)
    played(club, "Ann", "Ann, Bob, Cat")
    assert club.confirms("Bob").is_open
    assert club.confirms("Cat").order
    played(club, "Eve", "Eve, Fay, Gus")
    club.confirms("Fay")
    club.wait(WEEK)
    assert club.points()["Eve"] == 0 and len(club.notices(notices.PodCall)) == 1


def test_limits_hold_against_reports_that_race():
    club = open_tables(max_games=1)
    first, second = played(club, "Ann", "Ann, Bob, Cat"), played(club, "Ann", "Ann, Dan, Eve")
    for name, pod in (("Bob", first), ("Dan", second), ("Cat", first)):
        club.do(name, results.confirm, pod.id, pod.report.id)
    with pytest.raises(Refusal, match="take Ann past"):
        club.confirms("Eve")


def test_with_max_meetings_those_who_have_met_are_not_seated_again():
    club = open_tables(max_meetings=1)
    club.mod(open_play.enter, club.order("Ann, Bob, Cat"))
    for name in NAMES[:6]:
        club.do(name, open_play.find)
    assert club.seated()[1:] == [["Ann", "Dan", "Eve", "Fay"]]


def test_at_the_end_a_report_that_silence_would_have_confirmed_stands(club):
    club.says("Ann", "Ann")
    club.mod(leagues.end)
    assert club.points()["Ann"] == 4


def test_an_erasure_keeps_the_results_and_takes_the_reasons(club):
    club.says("Ann", "Ann, Bob")
    club.do("Bob", results.dispute, club.pod("Ann").id, "Ann cheated")
    club.places("Ann, Bob")
    club.do(None, privacy.erase, club.member("Ann").account, club.log)
    assert not any(it.text for it in club.league.notes.values()) and 4 in club.points().values()


def test_files_hold_it(club):
    club.places("Ann, Bob = Cat")
    other = Club(0)
    other.mod(archive_rules.bring_in, archive.read_archive(archive.export(club.league, "json").data))
    assert placing(other.league) == placing(club.league) and len(other.league.pods_to_play()) == 1
    standings, games = (
        list(csv.DictReader(io.StringIO(archive.export(club.league, kind).data.decode("utf-8-sig"))))
        for kind in ("csv", "games-csv")
    )
    assert (standings[1]["Name"], standings[1]["Points"], standings[1]["Count-back"]) == (
        "Bob",
        "2.5",
        "2nd × 1",
    )
    assert {it["Player"]: it["Place"] for it in games[:4]} == {"Ann": "1", "Bob": "2", "Cat": "2", "Dan": ""}
    with pytest.raises(Refusal, match="TRF holds only"):
        archive.export(club.league, "trf")


@pytest.mark.parametrize(
    "typed",
    [
        {"site": "lichess"}, {"boards": 2}, {"chances": "on"}, {"seeding": "series"},
        {"format": "round-robin"}, {"auto_rule": "on"},
        {"format": "open", "rank_by": "rating"}, {"tiebreaks": "BH"}, {"tiebreaks": "Count-back, SB"},
        {"groups": 2}, {"cut_size": 17}, {"place_points": "1, 2"}, {"place_points": "0"},
    ],
)  # fmt: skip
def test_what_makes_no_sense_is_refused_when_it_is_set(typed):
    with pytest.raises(Refusal):
        Tables(0, **typed)


@pytest.mark.parametrize("typed", [{"tiebreaks": "count-back"}, {"place_points": "3, 2, 1"}])
def test_no_other_league_takes_its_settings(typed):
    with pytest.raises(Refusal, match="Set table_size first"):
        Club(0, **typed)


def test_the_kind_of_game_is_fixed_once_play_has_begun(club):
    for league, typed in ((club, {"preset": "chess"}), (Club().next_round(), {"table_size": 4})):
        with pytest.raises(Refusal, match="fixed once play has begun"):
            league.set(**typed)


def test_a_league_of_tables_never_gets_games_of_two():
    club = Club(8)
    club.set(table_size=4)
    made_one = len(club.log)
    club.next_round().join("Ian")
    club.join("Joy")
    with pytest.raises(Refusal, match="tables of several"):
        club.mod(extra_games.add, club.id("Ian"), club.id("Joy"))
    with pytest.raises(Refusal, match="later ones depend on it"):
        club.undo(made_one)


def test_somebody_who_was_marked_absent_and_then_leaves_stays_absent(club):
    club.mod(results.mark_absent, 1, club.id("Ann"), True)
    club.do("Ann", leaving.drop)
    assert club.names(club.pod("Ann").absent) == ["Ann"]


def test_a_new_report_does_not_take_somebody_elses_dispute_away(club):
    club.says("Ann", "Ann, Bob, Cat, Dan")
    assert club.says("Bob", "Bob, Ann").instead == club.order("Bob, Ann")
    club.says("Ann", "Ann, Bob, Dan, Cat")
    club.wait(2 * DAY)
    assert club.pod("Ann").is_open and clock.for_moderators(club.league) == [club.pod("Ann")]


@pytest.mark.parametrize(("marks", "points"), [([True], [4, 3, 2, 0]), ([True, False], [3, 2, 1, 4])])
def test_an_absence_leaves_a_report_as_it_was_made(club, marks, points):
    club.says("Ann", "Dan, Ann, Bob, Cat")
    for absent in marks:
        club.mod(results.mark_absent, 1, club.id("Dan"), absent)
    club.confirms("Bob")
    assert [club.points()[it] for it in NAMES[:4]] == points


@pytest.mark.parametrize(
    "typed", ["Ann, Bob and Cat", "1st Ann 2nd Bob 3rd Cat", "1 Ann · 2 Bob · 3 Cat", "ann > bob, and cat"]
)
def test_an_order_is_read_as_people_type_it(club, typed):
    assert club.order(typed) == tuple((club.id(it),) for it in NAMES[:3])


def test_whoever_leaves_before_the_final_is_no_finalist_and_the_final_needs_a_winner():
    club = Tables(9, rounds=1, table_size=3).next_round().finish_round()
    club.mod(knockout.cut, 9, knockout.by_lot(club.league, 9))
    club.finish_round().do("Ann", leaving.drop)
    club.draft()
    assert len(club.league.draft.pods[0]) == 2 and club.league.stage.how_far(club.id("Ann")) == "made the cut"
    club.mod(drafts.publish)
    with pytest.raises(Refusal, match="needs a winner"):
        club.mod(results.rule, club.league.last_game, ())


def test_other_places_cannot_score_where_only_winners_were_reported():
    club = Tables(preset="commander").next_round()
    club.places("Ann, Bob")
    with pytest.raises(Refusal, match="only their winner"):
        club.set(place_points="4, 3, 2, 1")


def test_a_dispute_ends_when_the_first_report_is_changed_to_match_the_other(club):
    club.says("Ann", "Ann, Bob")
    club.says("Bob", "Bob, Ann")
    assert club.says("Ann", "Bob, Ann").order == club.order("Bob, Ann")


def test_a_table_whose_only_reported_winner_was_absent_is_asked_again():
    club = Tables(preset="commander").next_round()
    club.says("Bob", "Ann")
    club.mod(results.mark_absent, 1, club.id("Ann"), True)
    assert [it.again for it in club.notices(notices.PodNews)] == [True]
    club.says("Bob", "Cat")
    club.confirms("Dan")
    assert club.points()["Cat"] == 5


def test_an_absence_does_not_empty_a_result():
    club = Tables(preset="commander").next_round()
    club.places("Ann")
    with pytest.raises(Refusal, match="names only Ann"):
        club.mod(results.mark_absent, 1, club.id("Ann"), True)


def test_somebody_who_did_play_after_all_gets_their_reported_place_back(club):
    club.says("Ann", "Dan, Ann, Bob, Cat")
    club.mod(results.mark_absent, 1, club.id("Dan"), True)
    club.confirms("Bob")
    club.mod(results.mark_absent, 1, club.id("Dan"), False)
    assert [club.points()[it] for it in NAMES[:4]] == [3, 2, 1, 4]


def test_two_reports_can_come_to_agree_but_for_somebody_absent(club):
    club.says("Ann", "Ann, Bob, Cat, Dan")
    club.says("Bob", "Bob, Ann, Cat, Dan")
    club.mod(results.mark_absent, 1, club.id("Dan"), True)
    assert club.says("Ann", "Bob, Ann, Cat").order == club.order("Bob, Ann, Cat")


def test_whoever_disputed_can_still_give_their_order_and_others_hear_that_theirs_is_not_entered(club):
    club.says("Ann", "Ann, Bob")
    club.do("Bob", results.dispute, 1, "I won")
    assert club.says("Bob", "Bob, Ann").instead == club.order("Bob, Ann")
    with pytest.raises(Refusal, match="not entered"):
        club.says("Cat", "Cat, Ann")
    assert club.league.note(club.pod("Ann").dispute.note) == "I won"
    assert club.says("Ann", "Bob, Ann").order == club.order("Bob, Ann")


@pytest.mark.parametrize(("who", "told"), [("Ann", "You are marked absent"), ("Bob", "Marked absent.*: Ann")])
def test_naming_somebody_absent_is_refused_for_that_reason(club, who, told):
    club.mod(results.mark_absent, 1, club.id("Ann"), True)
    with pytest.raises(Refusal, match=told):
        club.says(who, "Ann, Bob")
