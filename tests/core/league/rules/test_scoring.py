"""Points from the score, tallies and bonuses, and what a match is. The figures are worked by hand."""

import csv
from random import Random

import pytest
from msgspec.structs import replace

from core.errors import Refusal
from core.formats import read_tournament
from core.league import archive, ranks
from core.league.crosstable import Crosstable
from core.league.results import Verdict, read_tallies
from core.league.rules import knockout, leagues
from core.league.rules.archive import bring_in
from core.league.rules.registration import leaving
from core.league.rules.results import amendments, reports
from core.league.rules.results.checks import typed_result
from core.league.rules.rulings import decisions
from core.league.rules.settings import configure_all
from core.league.rules.teams import rosters
from core.league.text.outcomes import result_sentence
from core.scoring import standings
from core.tournament import Outcome
from tests.support.rules import NAMES, Club

WIN, DRAW, LOSS = Verdict.WIN, Verdict.DRAW, Verdict.LOSS
SIX_GAMES = {"points_per_score": 1, "points": "0/0/0", "games_per_match": 6}
RUGBY = {"points": "4/2/0", "tallies": "Tries", "bonuses": "Tries at least 4: +1; lost by at most 7: +1"}


def two(**settings):
    return Club(2, rounds=3, **settings).next_round()


def values(club, name):
    return club.league.stage.table().by_entry[club.id(name)].values


def teams(boards, **settings):
    """Reds against Blues, whose players are NAMES in turn."""
    club = Club(2 * boards, boards=boards, rounds=2, **settings)
    for place, name in enumerate(club.names(list(club.league.entries))):
        club.mod(rosters.assign, "Blues" if place % 2 else "Reds", None, club.id(name))
    return club.next_round()


@pytest.mark.parametrize(
    ("settings", "verdict", "score", "tallies", "points"),
    [
        (SIX_GAMES, WIN, "3½-2½", None, (3.5, 2.5)),
        ({"points": "3/1/0", "points_per_score": 1}, WIN, "2-1", None, (5, 1)),
        (RUGBY, WIN, "31-26", "3-4", (4, 2)),
        (RUGBY, DRAW, "20-20", "4-2", (3, 2)),  # a draw is lost by nothing
        (RUGBY, LOSS, "10-18", "1-4", (0, 5)),
        ({"bonuses": "won by at most 1: -0.5; conceded at most 0: +2"}, WIN, "1-0", None, (2.5, 0)),
    ],
)
def test_what_a_game_is_worth(settings, verdict, score, tallies, points):
    club = two(**settings)
    club.play("Ann", verdict, score, tallies=tallies)
    assert (club.points()["Ann"], club.points()["Bob"]) == points
    assert club.replayed() == club.league


@pytest.mark.parametrize(
    ("settings", "verdict", "points"),
    [
        (SIX_GAMES, Verdict.FORFEIT_WIN, (6, 0)),
        (SIX_GAMES | {"awarded_score": "4-1"}, Verdict.FORFEIT_WIN, (4, 1)),
        (SIX_GAMES, Verdict.DOUBLE_FORFEIT, (0, 0)),
        (SIX_GAMES, Verdict.UNPLAYED_DRAW, (3, 3)),
        (RUGBY | {"awarded_score": "5-0"}, Verdict.FORFEIT_WIN, (4, 0)),  # lost by 5, but no bonus
    ],
)
def test_a_game_that_was_not_played_needs_no_numbers(settings, verdict, points):
    club = two(**settings)
    club.rule("Ann", verdict)
    assert (club.points()["Ann"], club.points()["Bob"]) == points


@pytest.mark.parametrize(("more", "points"), [({}, 6), ({"bye_points": 3}, 3)])
def test_the_bye_has_the_awarded_score_unless_its_points_are_named(more, points):
    assert Club(3, **SIX_GAMES, **more).next_round().points()["Cat"] == points


@pytest.mark.parametrize(
    ("settings", "verdict", "score", "tallies", "said"),
    [
        (SIX_GAMES, WIN, "4-1", None, "adds up to 6"),
        (SIX_GAMES, WIN, "5-2", None, "adds up to 6"),
        (SIX_GAMES, WIN, "3-2-1", None, "½ for each side"),
        (SIX_GAMES, WIN, None, None, "needs the score"),
        ({"games_per_match": 2}, WIN, "1-0", None, "adds up to 2"),
        ({"preset": "football"}, WIN, "2-1-3", None, "two numbers"),
        ({"preset": "football", "tiebreaks": "WIN"}, WIN, "2-1-3", None, "two numbers"),
        ({"tallies": "Legs, 180s"}, WIN, None, "legs 3-0", "needs the tallies"),
        ({"draws": "off"}, DRAW, None, None, "no draws"),
        (RUGBY, WIN, "31-26", None, r"needs the tallies \(Tries\)"),
        (RUGBY, WIN, None, "3-4", "needs the score"),
        (RUGBY, WIN, "31-26", "3", "cannot read"),
        (RUGBY, WIN, "31-26", "3-4, 1-1", "cannot read"),
        ({}, WIN, None, "3-4", "counts nothing besides"),
        ({"require_evidence": "on"}, WIN, None, None, "a link"),
    ],
)
def test_a_report_that_the_league_cannot_take(settings, verdict, score, tallies, said):
    with pytest.raises(Refusal, match=said):
        two(**settings).report("Ann", verdict, score, tallies=tallies)


def test_a_level_match_that_needs_a_winner_is_played_on():
    club = two(games_per_match=2, draws="off")
    for typo in ("3-0", "21-1"):
        with pytest.raises(Refusal, match="adds up to 2"):
            club.report("Ann", WIN, typo)
    club.play("Ann", WIN, "2-1")
    assert club.points()["Ann"] == 1


@pytest.mark.parametrize(
    "typed",
    ["3-0, 12-9", "3-0 12-9", "3:0;12:9", "3 - 0,12 to 9", "Legs 3-0 and 180s: 12–9", "180S 12-9, legs 3/0."],
)
def test_tallies_as_people_type_them(typed):
    assert list(map(str, read_tallies(typed, ("Legs", "180s")))) == ["Legs 3-0", "180s 12-9"]


def test_evidence_is_a_link_and_is_not_asked_of_whoever_answers():
    club = two(require_evidence="on")
    game = club.game("Ann").id
    with pytest.raises(reports.NeedsEvidence):
        club.do("Ann", reports.report, game, WIN, None, "trust me")
    club.do("Ann", reports.report, game, WIN, None, "example.org/replay")
    assert club.do("Bob", reports.report, game, WIN).dispute
    assert club.do("Bob", reports.report, game, LOSS).decision


def test_reports_that_differ_only_in_a_tally_are_a_dispute():
    club = two(**RUGBY)
    club.report("Ann", WIN, "31-26", tallies="4-3")
    club.report("Bob", LOSS, "26-31", tallies="4-3")
    assert club.game("Ann").dispute
    club.do("Bob", reports.report, club.game("Ann").id, LOSS)  # which agrees with Ann's numbers
    assert club.points() == {"Ann": 5, "Bob": 1}


def test_one_number_can_be_corrected_and_a_ruling_needs_them_all():
    club = two(**RUGBY)
    with pytest.raises(Refusal, match="needs the score and the tallies"):
        club.rule("Ann", WIN)
    club.play("Ann", WIN, "31-26", tallies="3-3")
    game = club.game("Ann").id
    proposed = club.do("Bob", amendments.propose, game, LOSS, tallies="4-3").amendment
    club.do("Ann", amendments.answer, game, proposed.id, True)
    assert club.points() == {"Ann": 4, "Bob": 2}
    corrected = club.rule("Ann", WIN, "40-26")
    assert (
        result_sentence(club.league, corrected, corrected.decision.result)
        == "Ann beat Bob 40-26, with Tries 3-4"
    )
    club.undo()
    assert club.points() == {"Ann": 4, "Bob": 2}


def test_games_from_before_the_league_asked_are_pointed_out():
    club = two()
    club.play("Ann")
    club.set(**RUGBY)
    assert club.points() == {"Ann": 4, "Bob": 0}
    assert [warning.split()[:3] for warning in club.league.stage.table().warnings] == [
        ["1", "played", "game"],
        ["“Tries”", "was", "not"],
    ]


def test_a_swiss_is_paired_by_these_points_and_a_postponed_game_as_half_each():
    club = Club(6, rounds=3, **SIX_GAMES).next_round()
    club.play("Ann", WIN, "6-0")  # against Dan
    club.play("Bob", WIN, "3½-2½")  # against Eve
    club.mod(decisions.postpone, club.game("Cat").id)
    # Ann 6, Bob 3½, Cat and Fay 3, Eve 2½, Dan 0. Cat and Fay have met.
    pairs = club.next_round().pairs()
    assert "Ann-Bob" in pairs and len(pairs & {"Cat-Eve", "Eve-Fay"}) == 1


def test_any_scores_can_be_paired():
    club, chance = Club(40, rounds=4, points_per_score="0.0137"), Random(1)
    for _ in range(4):
        for game in club.next_round().league.open_games():
            club.rule(club.league.name(game.first), WIN, f"{chance.randint(1, 999_999)}.0001-0")
    assert len({pair for number in range(1, 5) for pair in club.pairs(number)}) == 80


def test_buchholz_and_sonneborn_berger_read_the_tables_points():
    club = Club(4, rounds=2, tiebreaks="BH, SB, WIN, H2H/PTS", **SIX_GAMES).next_round()
    club.play("Ann", WIN, "4-2")  # against Cat
    club.play("Bob", WIN, "5-1")  # against Dan
    club.next_round().play("Ann", DRAW, "3-3")  # against Bob
    club.rule("Cat", Verdict.FORFEIT_WIN)
    assert club.points() == {"Bob": 8, "Cat": 8, "Ann": 7, "Dan": 1}
    assert values(club, "Ann") == {"BH": 16, "SB": 8 * 4 + 8 * 3, "WIN": 1, "H2H/PTS": None}
    assert values(club, "Cat")["BH"] == 7 + 1  # the forfeit is capped at what Dan has


def test_tiebreaks_of_tallies_and_their_sums():
    names = "legs, Legs against, net legs, GD + 180s difference, legs+180s against, GA"
    club = two(tallies="Legs, 180s", tiebreaks=names)
    club.play("Ann", WIN, "2-1", tallies="7-5, 1-3")
    assert values(club, "Ann") == {
        "Legs": 7,
        "Legs against": 5,
        "Legs difference": 2,
        "GD + 180s difference": -1,
        "Legs + 180s against": 4,
        "GA": 1,
    }


def test_fewer_against_ranks_higher():
    club = Club(4, tallies="Legs", tiebreaks="Legs against").next_round()
    club.play("Ann", tallies="6-4")
    club.play("Bob", tallies="5-0")
    assert list(club.points()) == ["Bob", "Ann", "Dan", "Cat"]


@pytest.mark.parametrize(
    ("before", "change", "said"),
    [
        ({}, {"points": "0/0/0"}, "needs points_per_score"),
        (SIX_GAMES, {"points_per_score": "off"}, "needs points_per_score"),
        ({}, {"bonuses": "Tries at least 4: +1"}, "one of the tallies first"),
        ({}, {"bonuses": "close loss: 1"}, "cannot read"),
        ({}, {"bonuses": "; ".join(f"score at least {n}: 1" for n in range(7))}, "6 bonuses"),
        (RUGBY, {"tallies": "Cards"}, "Change bonuses first"),
        ({}, {"tallies": "a1, b1, c1, d1"}, "1 to 3"),
        ({}, {"tallies": "Wins"}, "already means"),
        ({}, {"tallies": "Legs, legs"}, "already means"),
        ({}, {"tallies": "=SUM(A1)"}, "cannot name"),
        ({}, {"tiebreaks": "GD + BH"}, "adds up only"),
        (RUGBY, {"chances": "on"}, "bonuses"),
        ({"chances": "on"}, {"points_per_score": 1}, "Chances"),
        ({"chances": "on", "tallies": "Legs"}, {"tiebreaks": "Legs"}, "Chances"),
        (RUGBY, {"pairing": "dutch"}, "Dutch"),
        ({}, {"final_length": 7}, "no knockout"),
        ({}, {"questions": "Which of the seven maps in the pool is your home map?"}, "45 characters"),
    ],
)
def test_settings_that_are_refused(before, change, said):
    club = Club(0, **before)
    with pytest.raises(Refusal, match=said):
        club.set(**change)


@pytest.mark.parametrize(
    "typed",
    [
        "tries AT LEAST 4 : +1\nlost by ≤ 7: 1 point",
        "Tries >= 4 +1, Lost by at most 7 = +1.",
        RUGBY["bonuses"] + ";",
    ],
)
def test_bonuses_as_people_type_them(typed):
    club = Club(0, tallies="Tries", bonuses=typed)
    assert "; ".join(map(str, club.league.settings.bonuses)) == RUGBY["bonuses"]


@pytest.mark.parametrize(
    ("elimination", "most"), [("single", [[3, 3], [4]]), ("double", [[3, 3], [3, 3], [3], [4]])]
)
def test_the_knockout_and_its_final_have_lengths_of_their_own(elimination, most):
    club = Club(
        4, rounds=1, match_length=3, cut_size=4, knockout_length=5, final_length=7, elimination=elimination
    )
    with pytest.raises(Refusal, match="best of 3"):
        club.next_round().report("Ann", WIN, "3-0")
    club.finish_round().set(tiebreaks="TPN")
    club.mod(knockout.cut, 4)
    for wins in most:
        if not club.league.undecided:
            club.next_round()
        for game, needed in zip(club.league.open_games(), wins, strict=True):
            winner = club.league.name(min(game.sides))
            with pytest.raises(Refusal, match=f"best of {2 * needed - 1}"):
                club.report(winner, WIN, f"{needed + 1}-0")
            club.play(winner, WIN, f"{needed}-0")
    assert club.league.played_out


def test_boards_are_added_up_and_win_the_match():
    club = teams(5, points_per_score=1, points="0/0/0", games_per_match=20, tiebreaks="GPTS, MPTS, BC")
    for name, score in zip(NAMES[::2], ("20-0", "20-0", "9-11", "9-11", "9-11"), strict=True):
        club.play(name, WIN if score == "20-0" else LOSS, score)
    assert club.points() == {"Reds": 2, "Blues": 0}
    assert values(club, "Reds") == {"GPTS": 67, "MPTS": 2, "BC": 20 + 40 + 27 + 36 + 45}
    assert values(club, "Blues")["GPTS"] == 33
    assert [row.points for row in ranks.board_scores(club.league, 3)] == [11, 9]


@pytest.mark.parametrize(("board_scores", "expected", "warned"), [("on", (4, 7), 0), ("off", (0, 3), 1)])
def test_a_teams_goals_are_those_on_its_boards_unless_it_was_stored_otherwise(board_scores, expected, warned):
    club = teams(2, preset="football")
    club.set(board_scores=board_scores)
    club.play("Ann", WIN, "6-1")
    club.play("Cat", LOSS, "1-2")
    assert (values(club, "Reds")["GD"], values(club, "Reds")["GF"]) == expected
    assert len(club.league.stage.table().warnings) == warned


def played_rugby():
    club = Club(4, format="round-robin", **RUGBY, tiebreaks="WIN, Tries difference")
    for score, tallies in (("31-26", "3-4"), ("40-3", "6-0"), ("9-6", "0-0")):
        for game in club.next_round().league.games_in(club.league.round):
            club.play(club.league.name(min(game.sides)), WIN, score, tallies=tallies)
    assert club.points()["Ann"] == 4 + 5 + 4
    return club


@pytest.mark.parametrize("kind", ["json", "games-csv"])
def test_an_export_comes_back_with_the_same_table(kind):
    club = played_rugby()
    data, other = archive.export(club.league, kind).data, Club(0, **RUGBY if kind != "json" else {})
    if kind == "json":
        other.mod(bring_in, archive.read_archive(data))
    else:
        other.mod(bring_in, archive.from_tournament(read_tournament(data), other.league.settings, False))
    assert other.points() == club.points()


def test_trf_says_what_it_cannot_hold_and_still_reads():
    written = archive.export(played_rugby().league, "trf")
    said = " ".join(written.notes)
    assert "not the league's" in said and "no place for Tries" in said and "Tries difference" in said
    assert standings(read_tournament(written.data))[0].points == 12


def after_groups(leavers_last):
    """Group A is Ann, Dan, Eve and Hal, of whom the last two leave. Gus is last in B, with a draw."""
    club = Club(8, format="round-robin", groups=2, cut_size=2, tiebreaks="TPN").next_round()
    club.do("Eve", leaving.drop)
    club.do("Hal", leaving.drop)
    for _ in range(3):
        for game in club.league.games_in(club.league.round):
            names = club.names(sorted(game.sides))
            if not game.decision:
                club.play(names[0], DRAW if names == ["Fay", "Gus"] else WIN)
        if not club.league.played_out:
            club.next_round()
    club.mod(knockout.cut, 2)
    if not club.league.undecided:
        club.next_round()
    club.finish_round()
    club.league.cut = replace(club.league.cut, leavers_last=leavers_last)
    return club


def test_after_groups_a_leaver_goes_below_all_who_stayed_and_scored_more():
    assert list(after_groups(True).points())[4:] == ["Fay", "Gus", "Eve", "Hal"]
    assert list(after_groups(False).points())[4:] == ["Fay", "Eve", "Gus", "Hal"]  # a stored placing stays


def test_the_final_placing_says_how_far_each_got_and_the_csv_is_in_its_order():
    club = Club(5, rounds=1, cut_size=4, third_place="on", tiebreaks="TPN").next_round().finish_round()
    club.mod(knockout.cut, 4)
    while not club.league.played_out:
        for game in club.league.open_games() or club.next_round().league.open_games():
            club.rule(club.league.name(game.second), WIN)  # the lower seed
    placing = club.league.stage.table()
    assert [placing.summary.of(row.entry) for row in placing.rows] == [
        "Winner",
        "Final",
        "Third",
        "Semi",
        "-",
    ]
    club.mod(leagues.end)
    rows = list(csv.DictReader(archive.export(club.league, "csv").data.decode("utf-8-sig").splitlines()))
    assert [(row["Rank"], row["Name"]) for row in rows] == [(str(it.rank), it.name) for it in placing.rows]
    assert rows[0]["Name"] != Crosstable(club.league).standings[0].name
    assert rows[0]["Knockout"] == "won the knockout"


def test_a_tally_that_is_added_later_starts_no_dispute_and_one_alone_can_be_corrected():
    club = two(tallies="Tries")
    club.report("Ann", WIN, tallies="4-0")
    club.set(tallies="Cards, Tries")
    club.do("Bob", reports.report, 1, LOSS, tallies="2-1, 0-4")
    result = club.game("Ann").decision.result
    ruling = decisions.Ruling(1, typed_result(club.league, WIN, None, "cards 0-0"), replaces=result)
    assert sorted(map(str, club.mod(decisions.rule, ruling).decision.result.tallies)) == [
        "Cards 0-0",
        "Tries 4-0",
    ]


def test_a_bye_without_a_score_is_pointed_out_and_follows_the_length_of_a_match():
    club = Club(3, preset="score").next_round()
    assert "none is awarded" in club.league.stage.table().warnings[0]
    with pytest.raises(Refusal, match="needs a confirmation"):
        club.mod(configure_all, {"games_per_match": "20"})
    for games in (20, 4):
        club.set(games_per_match=games)
        assert max(club.points().values()) == games and not club.league.stage.table().warnings


def test_without_draws_a_round_off_is_not_worth_one():
    assert Club(0, draws="off").league.settings.requested_bye_points is Outcome.ZERO_BYE
