"""Round robins: going on over an open game, strikes, replacements and fewer rounds."""

import pytest
from msgspec.structs import replace

from core.errors import Refusal
from core.formats import read_tournament
from core.league import archive, events, notices
from core.league.careers.summary import summary_of
from core.league.results import Verdict
from core.league.rules import privacy
from core.league.rules.archive import bring_in
from core.league.rules.no_shows import strikes
from core.league.rules.registration import entries, leaving, replacing
from core.league.settings import DAY, HOUR, WEEK, LeagueFormat, Settings
from core.league.state import League
from core.league.traces import traces_of
from core.tournament import Outcome
from tests.support.rules import HOME, START, Club

MONDAY = START + 4 * DAY + 12 * HOUR


def round_robin(players=4, **settings):
    """Ann meets Dan, then Bob, then Cat."""
    return Club(players, format="round-robin", **settings).next_round()


@pytest.mark.parametrize("auto_rule", ["on", "off"])
def test_the_next_round_keeps_its_slot_and_the_open_game_runs_on(auto_rule):
    club = Club(
        format="round-robin", deadline="Sunday 23:59", auto_advance="Monday 12:00", auto_rule=auto_rule
    )
    club.wait_until(MONDAY)
    club.next_round().play("Bob")
    club.write("Ann")
    club.write("Dan")
    club.wait(WEEK)
    assert (club.league.round, club.league.rounds[2].published) == (2, MONDAY + WEEK)
    club.wait(2 * HOUR)
    club.play("Ann", round=1)
    assert club.outcome("Ann", 1) is Outcome.WIN


def test_without_a_slot_it_waits_for_results_only_until_the_deadline():
    club = round_robin(auto_advance="results")
    club.wait(WEEK - 1)
    assert club.league.round == 1
    club.wait(1 + HOUR)
    assert club.league.round == 2 and club.game("Ann", 1).decision is None


def test_a_moderator_can_publish_over_a_game_that_is_past_its_deadline():
    club = round_robin()
    with pytest.raises(Refusal, match="still open"):
        club.next_round()
    club.wait(WEEK)
    assert club.next_round().league.round == 2


def at_the_limit():
    club = round_robin(6)
    for _ in range(2):
        assert not club.notices(notices.StrikeLimit)
        club.rule("Ann", Verdict.FORFEIT_LOSS)
        club.finish_round().next_round()
    return club


def test_reaching_the_limit_brings_one_card():
    club = at_the_limit()
    club.rule("Ann", Verdict.FORFEIT_LOSS)
    assert [notice.entry for notice in club.notices(notices.StrikeLimit)] == [1] and club.entry("Ann").active


def test_forgiving_starts_the_count_again_and_can_be_undone():
    club = at_the_limit()
    club.mod(strikes.forgive, 1)
    assert strikes.strikes(club.league, 1)[1] == 0 and club.points()["Ann"] == 0
    club.undo()
    assert strikes.is_at_the_limit(club.league, 1)
    club.mod(strikes.forgive, 1)
    for cards in (1, 2):
        club.rule("Ann", Verdict.FORFEIT_LOSS)
        assert len(club.notices(notices.StrikeLimit)) == cards
        club.finish_round().next_round()


def test_a_double_knockout_has_the_card_too_and_whoever_is_out_needs_none():
    for elimination, cards in (("double", 1), ("single", 0)):
        club = Club(format="knockout", elimination=elimination, strike_limit=1).next_round()
        club.rule("Ann", Verdict.FORFEIT_LOSS)
        assert len(club.notices(notices.StrikeLimit)) == cards


def replaced():
    """Ann beats Dan, leaves in round 2, and Zed takes her seat in round 3."""
    club = round_robin().finish_round().next_round()
    club.do("Ann", leaving.drop)
    club.finish_round()
    club.next_round()
    club.mod(replacing.replace_player, 1, club.member("Zed"))
    return club


def test_the_seat_keeps_its_results_and_gets_back_the_games_lost_by_leaving():
    club = replaced()
    assert club.points()["Zed"] == 1 and "Ann" not in club.points() and club.entry("Ann").left
    assert [game.round for game in club.league.open_games_of(1)] == [2, 3]
    assert club.league.deadline_of(club.game("Zed", 2)) == club.now + WEEK
    assert club.notices(notices.SeatTaken) and club.replayed() == club.league


def test_careers_keep_each_game_with_whoever_played_it_and_so_does_an_export():
    club = replaced()
    club.play("Zed", Verdict.LOSS, round=2)
    copy = Club(0)
    copy.mod(bring_in, archive.read_archive(archive.export(club.league, "json").data))
    for league in (club.league, copy.league):
        finishes = summary_of(league).finishes
        records = [tuple(finishes[club.member(name).account].tally) for name in ("Ann", "Zed")]
        assert records == [(1, 0, 0), (0, 0, 1)]


def test_a_replacement_can_be_undone_until_the_newcomer_has_played():
    club = replaced()
    club.undo()
    assert club.entry("Ann").id == 1 and club.entry("Ann").left and club.entry("Zed").left
    assert club.outcome("Ann", 2) is Outcome.FORFEIT_LOSS
    club = replaced()
    number = next(
        entry.number for entry in club.log if any(isinstance(it, events.Replaced) for it in entry.events)
    )
    club.play("Zed", round=2)
    with pytest.raises(Refusal, match="later ones depend"):
        club.undo(number)


def test_the_newcomer_has_no_strikes_and_is_bound_by_no_offer():
    club = at_the_limit()
    club.offer(club.opponent("Ann"), club.now + DAY)
    club.mod(replacing.replace_player, 1, club.member("Zed"))
    assert strikes.strikes(club.league, 1)[1] == 0 and not club.game("Zed").offers
    assert club.notices(notices.Renaming)[0].games == (club.game("Zed").id,)


def test_a_disqualification_and_its_reason_stay_with_the_person():
    club = Club(rounds=3).next_round()
    club.mod(leaving.disqualify, 1, False, "Cheating")
    club.mod(replacing.replace_player, 1, club.member("Zed"))
    with pytest.raises(Refusal, match="disqualified"):
        club.do("Ann", entries.register)
    notes = {
        name: [note.text for note in traces_of(club.league, club.log, club.entry(name).person).notes]
        for name in ("Ann", "Zed")
    }
    assert notes == {"Ann": ["Cheating"], "Zed": []}
    club.do(None, privacy.erase, club.member("Ann").account, club.log)
    assert club.entry("Zed").active and club.points()["Zed"] == 0


def test_somebody_who_has_games_here_cannot_take_a_second_seat():
    club = round_robin()
    with pytest.raises(Refusal, match="already plays"):
        club.mod(replacing.replace_player, 1, club.member("Bob"))


def test_rounds_shortens_it():
    club = round_robin(6, rounds=2)
    assert len(club.league.games) == 6
    assert club.finish_round().next_round().finish_round().league.played_out


def test_it_can_be_shortened_in_mid_season_unless_a_result_would_go():
    club = round_robin(6)
    whole = club.league.games
    club.set(rounds=3)
    assert (club.league.planned_rounds, len(club.league.games)) == (3, 9)
    club.undo(len(club.log))
    assert club.league.games == whole and club.league.planned_rounds == 5
    club.report("Ann", round=4)
    with pytest.raises(Refusal, match="would be lost"):
        club.set(rounds=3)


def test_a_number_of_rounds_left_over_from_a_swiss_shortens_nothing():
    assert (
        round_robin(6).league.planned_rounds
        == Club(6, rounds=2, format="round-robin").league.planned_rounds
        == 5
    )
    stored, swiss = League(id=1, home=HOME), Settings(rounds=2)
    events.Created(swiss).apply(stored)
    for name in ("format", "colours"):  # as a release wrote them
        events.Configured((name,), replace(swiss, format=LeagueFormat.ROUND_ROBIN)).apply(stored)
        assert stored.settings.rounds is None


@pytest.mark.parametrize(
    ("chosen", "listed", "planned"), [("swiss", 3, 3), ("swiss", 2, 2), ("round-robin", 2, 3)]
)
def test_imported_fixtures_without_results_start_at_round_1(chosen, listed, planned):
    rows = ["1,A,D,", "1,B,C,", "2,D,C,", "2,A,B,", "3,B,D,", "3,C,A,"][: 2 * listed]
    club = Club(0, format=chosen)
    event = read_tournament("\n".join(["Round,White,Black,Result", *rows]).encode())
    club.mod(bring_in, archive.from_tournament(event, club.league.settings, False))
    assert (club.league.round, club.league.planned_rounds) == (1, planned)
    assert not any(game.postponed for game in club.league.games.values())
