"""Taking a log entry back. Four players start Ann-Cat and Bob-Dan."""

import msgspec
import pytest

from core.errors import Refusal
from core.league import notices
from core.league.events import Voided
from core.league.model import Game
from core.league.results import Verdict
from core.league.rules import leagues, undo
from core.league.rules.registration import leaving
from core.league.settings import DAY
from core.league.state import League
from core.tournament import Outcome
from tests.core.league.rules.test_teams import teams
from tests.support.rules import HOME, Club


@pytest.fixture
def club():
    """Whatever a test undoes, the log must still replay to the same league."""
    club = Club().next_round()
    yield club
    assert club.replayed() == club.league


def test_a_bare_undo_takes_the_latest_ruling_and_passes_over_players_results(club):
    club.rule("Ann", Verdict.WIN)
    club.play("Bob")
    club.undo()
    assert (club.outcome("Ann"), club.outcome("Bob")) == (None, Outcome.WIN)
    assert [it.game for it in club.notices(notices.TakenBack)] == [club.game("Ann").id]


def test_only_a_moderator_undoes(club):
    with pytest.raises(Refusal, match="Only moderators"):
        club.undo(by="Ann")


def test_undoing_a_correction_brings_back_the_earlier_result(club):
    club.play("Ann")
    club.rule("Ann", Verdict.LOSS)
    club.undo()
    assert club.outcome("Ann") is Outcome.WIN


def test_undoing_a_drop_brings_back_the_player_and_their_game(club):
    club.mod(leaving.drop_player, club.id("Ann"))
    club.undo()
    assert club.entry("Ann").active
    assert club.outcome("Ann") is None


def test_a_round_taken_back_comes_out_again_with_new_game_ids(club):
    old = set(club.league.games)
    club.undo()
    assert (club.league.round, club.league.games) == (0, {})
    assert old.isdisjoint(club.next_round().league.games)


def test_a_round_with_a_report_stays_and_the_refusal_names_that_entry(club):
    report = club.report("Ann")
    with pytest.raises(Refusal, match=f"Entry {report}:"):
        club.undo()


def test_a_result_stays_until_the_round_paired_from_it_is_undone(club):
    club.rule("Ann", Verdict.WIN)
    ruling = club.log[-1].number
    club.finish_round().next_round()
    with pytest.raises(Refusal, match="depend on it"):
        club.undo(ruling)
    club.undo()
    club.undo(ruling)
    assert (club.league.round, club.outcome("Ann")) == (1, None)


def test_the_clock_does_not_bring_back_a_result_that_was_undone(club):
    club.report("Ann")
    club.wait(DAY)
    assert club.outcome("Ann") is Outcome.WIN
    club.undo()
    club.wait(3 * DAY)
    assert club.outcome("Ann") is None


def test_undoing_a_setting_leaves_those_changed_since(club):
    club.set(claim_hours=48)
    entry = club.log[-1].number
    club.set(confirm_hours=12)
    club.undo(entry)
    assert (club.league.settings.claim_hours, club.league.settings.confirm_hours) == (24, 12)


def test_ending_the_league_can_be_undone(club):
    club.mod(leagues.end)
    club.undo()
    assert not club.league.ended


@pytest.mark.parametrize("which", ["creation", "undone", "undo", "unknown"])
def test_some_entries_cannot_be_undone(club, which):
    club.rule("Ann", Verdict.WIN)
    ruling = club.log[-1].number
    club.undo()
    with pytest.raises(Refusal, match="undone"):
        club.undo({"creation": 1, "undone": ruling, "undo": ruling + 1, "unknown": 999}[which])


def test_an_undo_is_refused_if_the_league_moved_on_while_it_was_planned(club):
    planned = undo.plan(club.league, club.log, None)
    club.report("Ann")
    with pytest.raises(Refusal, match="changed just then"):
        club.mod(undo.undo, planned)


def test_no_undo_reopens_a_board_of_a_team_that_has_been_dropped():
    club = teams(rounds=2).next_round()
    club.rule("A1", Verdict.WIN)
    ruling = club.game("A1").decided_in
    club.mod(leaving.drop_player, club.id("A"))
    with pytest.raises(Refusal, match="depend on it"):
        club.undo(ruling)


def test_a_field_that_is_appended_to_a_game_is_restored():
    later = msgspec.defstruct("Game", [("added", int, 0)], bases=(Game,), frozen=True)
    then, now = (League(id=1, home=HOME) for _ in range(2))
    then.games[1], now.games[1] = later(1, 1, 2, 3, added=1), later(1, 1, 2, 3, added=2, reminded_of=9)
    (restoring,) = undo.inverse(Voided(1), then, now, publishing=False)
    assert (restoring.state.added, restoring.state.reminded_of) == (1, 9)
