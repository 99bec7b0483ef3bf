"""A link stays with its game. Ann plays Cat."""

import csv
import io

import pytest

from core.formats import read_tournament
from core.league import archive, events
from core.league.change import Change
from core.league.results import Verdict
from core.league.rules import archive as archive_rules
from core.league.rules.results import amendments, reports
from core.league.rules.sites import sightings
from core.league.settings import DAY, Settings
from core.league.sightings import Sighting
from core.tournament import Outcome
from tests.support.rules import START, Club

BARE, LINK, OTHER = "lichess.org/abcd1234", "https://lichess.org/abcd1234", "https://imgur.com/a/x_y"


@pytest.fixture
def club():
    return Club().next_round()


def report(club, name, evidence, verdict=Verdict.WIN):
    return club.do(name, reports.report, None, verdict, None, evidence)


def answer(club, name, rule, *args):
    game = club.game(name)
    return club.do(name, rule, game.id, game.report_by(game.opponent_of(club.id(name))).id, *args)


def kept(club):
    return " ".join(club.league.evidence_of(club.game("Ann"))).split()


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (BARE, LINK),
        (f" <{LINK}> ", LINK),
        (f"see {BARE} please", LINK),
        ("Lichess.org/abcd1234", "https://Lichess.org/abcd1234"),
        ("www.chess.com/game/live/1?move=3", "https://www.chess.com/game/live/1?move=3"),
        ("http://example.org/1", "http://example.org/1"),
        (f"{BARE}, and the rematch", LINK),
        (f"our game ({BARE})", LINK),
        (f"[our game]({LINK})", LINK),
    ],
)
def test_a_link_is_found_as_people_type_it(club, typed, expected):
    report(club, "Ann", typed)
    assert expected in kept(club)


def test_what_is_no_link_is_kept_as_a_note(club):
    report(club, "Ann", "mate on move 31.")
    assert " ".join(kept(club)) == "mate on move 31."


def test_a_long_link_is_not_cut_into_one_that_leads_nowhere(club):
    shots = [f"https://cdn.discordapp.com/attachments/{digit * 180}/game.png" for digit in "123"]
    assert report(club, "Ann", " ".join(shots)).reports
    assert {it for it in kept(club) if it.startswith("https://")} <= {*shots}


@pytest.mark.parametrize(
    "settle",
    [
        lambda club: answer(club, "Cat", reports.confirm),
        lambda club: club.wait(2 * DAY),
        lambda club: report(club, "Cat", None, Verdict.LOSS),
        lambda club: club.rule("Ann", Verdict.DRAW),
        lambda club: club.play("Ann", score="2-0"),
    ],
    ids=["confirmed", "unopposed", "both report", "ruled", "reported again"],
)
def test_the_link_outlives_the_report(club, settle):
    report(club, "Ann", BARE)
    settle(club)
    assert club.game("Ann").decision and kept(club) == [LINK]
    assert club.replayed() == club.league


def test_a_link_can_come_with_the_second_report_or_afterwards(club):
    report(club, "Ann", None)
    report(club, "Cat", BARE, Verdict.LOSS)
    report(club, "Ann", OTHER)
    assert kept(club) == [LINK, OTHER]


@pytest.mark.parametrize("evidence", [BARE, "ask Bob", "x" * 600])
def test_a_dispute_holds_whatever_its_evidence(club, evidence):
    report(club, "Ann", None)
    answer(club, "Cat", reports.dispute, "I won", evidence)
    club.wait(2 * DAY)
    assert club.game("Ann").decision is None and kept(club)


@pytest.mark.parametrize("second", ["Ann", "Cat"])
def test_a_second_dispute_does_not_wipe_out_the_first_ones_link(club, second):
    report(club, "Ann", None)
    answer(club, "Cat", reports.dispute, "I won", LINK)
    report(club, "Cat", None)
    answer(club, second, reports.dispute, "That is wrong", OTHER)
    assert {*kept(club)} == {LINK, OTHER}


def test_a_correction_keeps_both_links(club):
    report(club, "Ann", LINK)
    answer(club, "Cat", reports.confirm)
    club.do("Cat", amendments.propose, club.game("Cat").id, Verdict.WIN, None, OTHER)
    assert kept(club) == [LINK, OTHER]


def test_one_link_too_many_does_not_cost_the_result(club):
    for number in range(10):
        club.do("Cat", reports.add_evidence, None, f"{LINK}/{number}")
    report(club, "Ann", None)
    assert report(club, "Cat", OTHER, Verdict.LOSS).decision


def test_a_site_game_whose_link_was_erased_is_not_taken_to_have_counted_elsewhere():
    club, erased = Club(site="lichess").next_round(), Sighting(999, START, Verdict.WIN.result())
    for name in ("Ann", "Bob"):
        club.mod(Change.record, events.Sighted(club.game(name).id, erased))
    report(club, "Bob", "board 1 / table 2")
    answer(club, "Dan", reports.confirm)
    assert sightings.candidates(club.league, club.game("Ann")) == [erased]


def imported(club, kind):
    data, copy = archive.export(club.league, kind).data, Club(0)
    read = (
        archive.read_archive(data)
        if kind == "json"
        else archive.from_tournament(read_tournament(data), Settings(), states_its_rules=False)
    )
    copy.mod(archive_rules.bring_in, read)
    return copy


@pytest.mark.parametrize("kind", ["json", "games"])
@pytest.mark.parametrize("evidence", [LINK, '=1+1, "0-1"; bye', "1-0"])
def test_an_export_holds_the_evidence_and_imports_again(club, kind, evidence):
    report(club, "Cat", evidence)
    answer(club, "Ann", reports.confirm)
    club.finish_round()
    if kind == "games":
        rows = csv.reader(io.StringIO(archive.export(club.league, kind).data.decode("utf-8-sig")))
        assert [row for row in rows if "Cat" in row and any(evidence in cell for cell in row)]
    copy = imported(club, kind)
    assert copy.points() == club.points() and copy.outcome("Cat") is Outcome.WIN
    assert kind == "games" or " ".join(kept(copy)) == evidence


def test_the_trf_says_that_it_holds_no_links(club):
    report(club, "Ann", LINK)
    assert any("links" in note for note in archive.export(club.league, "trf").notes)


@pytest.mark.parametrize("kind", ["json", "games", "trf"])
def test_a_player_called_bye_survives_an_export(kind):
    club = Club(3)
    club.join("Bye")
    copy = imported(club.next_round().finish_round(), kind)
    assert copy.points() == {"Ann": 1, "Bob": 1, "Cat": 0, "Bye": 0}
    assert copy.opponent("Bob") == "Bye"
