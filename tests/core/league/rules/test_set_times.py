"""Set times, grace, several rounds a week, and when pings go out. The start is a Thursday."""

import pytest

from core.errors import Refusal
from core.league import notices
from core.league.rules import scheduling, set_times
from core.league.rules.deadlines import extensions, reminders
from core.league.rules.no_shows import claims
from core.league.rules.registration import replacing
from core.league.rules.rounds.forecast import coming_rounds
from core.league.rules.rulings import cases
from core.league.settings import DAY, HOUR, MINUTE, WEEK
from core.times import Slot
from core.tournament import Outcome
from tests.support.rules import START, Club

MONDAY = START + 4 * DAY
SATURDAY, SUNDAY = MONDAY + 5 * DAY, MONDAY + 6 * DAY
KICK_OFF = SATURDAY + 15 * HOUR
WEEKLY = {"rounds": 3, "deadline": "Sunday", "auto_advance": "Monday 12:00", "auto_rule": "on"}


def week(**settings):
    """Only Ann and her opponent are left to play."""
    club = Club(6, **WEEKLY | settings)
    club.wait_until(MONDAY + 12 * HOUR)
    club.next_round()
    club.play("Bob")
    club.play("Cat")
    return club


def when_sent(club, kind):
    return [club.log[it.log - 1].at for it in club.notices(kind)]


def test_the_leagues_time_counts_as_agreed_until_both_move_it():
    club = week(default_time="Saturday 15:00")
    game = club.offer("Ann", SUNDAY + 10 * HOUR)
    assert game.agreed.time == KICK_OFF
    assert club.do("Dan", scheduling.accept, game.id, game.offers[0].id).agreed.time == SUNDAY + 10 * HOUR
    assert club.replayed() == club.league


def test_if_neither_does_anything_both_forfeit_after_a_last_call():
    club = week(default_time="Saturday 15:00")
    club.wait_until(SUNDAY + DAY)
    assert when_sent(club, notices.LastCall) == [SATURDAY + 18 * HOUR] and club.notices(notices.TimeReminder)
    assert club.outcome("Ann") is club.outcome("Dan") is Outcome.FORFEIT_LOSS


def test_a_time_after_the_last_call_leaves_a_night_to_report_it():
    club = week(default_time="Sunday 20:00")
    club.wait_until(SUNDAY + DAY + 10 * HOUR - 1)
    assert when_sent(club, notices.LastCall) == [SATURDAY + 18 * HOUR] and club.outcome("Ann") is None
    club.wait(1)
    assert club.outcome("Ann") is Outcome.FORFEIT_LOSS


def test_asking_to_move_it_excuses_no_absence():
    club = week(default_time="Saturday 15:00")
    club.offer("Ann", SUNDAY + 10 * HOUR)
    club.wait_until(KICK_OFF)
    club.do("Dan", scheduling.arrive, club.game("Dan").id)
    club.wait_until(SUNDAY + DAY)
    assert club.outcome("Ann") is Outcome.FORFEIT_LOSS and club.outcome("Dan") is Outcome.FORFEIT_WIN


@pytest.mark.parametrize(
    "sign",
    [
        lambda club: club.write("Ann"),
        lambda club: club.do("Ann", reminders.say_played, club.game("Ann").id),
        lambda club: club.offer("Ann", SUNDAY),
        lambda club: club.outage(KICK_OFF + HOUR - club.now),
    ],
)
def test_with_any_doubt_a_moderator_rules(sign):
    club = week(default_time="Saturday 15:00")
    sign(club)
    club.wait_until(SUNDAY + DAY + 10 * HOUR)
    assert club.outcome("Ann", 1) is None and cases.trouble(club.league, club.game("Ann", 1))


def test_a_pause_moves_it_and_the_players_are_told():
    club = week(default_time="Saturday 15:00")
    club.mod(extensions.pause, club.now + WEEK)
    assert club.game("Ann").agreed.time == KICK_OFF + WEEK and club.notices(notices.TimeAgreed)


def test_a_round_that_comes_out_too_late_for_it_has_no_set_time():
    club = Club(2, deadline="Sunday", default_time="Thursday 02:00").next_round()
    assert club.game("Ann").agreed is None


def test_undoing_a_round_of_fixtures_takes_its_times_away():
    club = Club(4, format="round-robin", default_time="Saturday 15:00").next_round().finish_round()
    assert club.next_round().game("Ann").agreed
    club.undo()
    assert club.game("Ann", 2).agreed is None


@pytest.mark.parametrize(("grace", "minutes"), [("auto", 15), ("10m", 10), ("1h", 60)])
def test_grace_says_when_a_no_show_can_be_claimed(grace, minutes):
    club = week(default_time="Saturday 15:00", grace=grace)
    assert claims.opens_at(club.league, club.game("Ann"), club.id("Ann")) == KICK_OFF + minutes * MINUTE


def test_a_moderator_sets_a_time_over_the_players_own_and_can_undo_that():
    club = week()
    game = club.offer("Ann", SUNDAY)
    club.do("Dan", scheduling.accept, game.id, game.offers[0].id)
    with pytest.raises(Refusal, match="Only moderators"):
        club.do("Ann", set_times.set_time, game.id, KICK_OFF)
    with pytest.raises(Refusal, match="after the game's deadline"):
        club.mod(set_times.set_time, game.id, KICK_OFF + WEEK)
    assert club.mod(set_times.set_time, game.id, KICK_OFF).agreed.time == KICK_OFF
    club.undo(len(club.log))
    assert club.game("Ann").agreed.time == SUNDAY


def test_a_pair_without_a_time_is_reminded_once_in_mid_round_at_six_in_the_leagues_zone():
    club = week(timezone="Berlin")
    club.wait_until(SUNDAY)
    assert when_sent(club, notices.Reminder) == [MONDAY + 3 * DAY + 17 * HOUR]
    assert when_sent(club, notices.LastCall) == [SATURDAY + 17 * HOUR]


def test_a_pair_who_are_talking_is_left_until_friday():
    club = week()
    club.write("Ann")
    club.write("Dan")
    club.wait_until(SUNDAY)
    assert when_sent(club, notices.Reminder) == [MONDAY + 4 * DAY + 18 * HOUR]


def test_a_pair_whose_time_has_passed_is_reminded_on_friday():
    club = week()
    game = club.offer("Ann", MONDAY + 2 * DAY)
    club.do("Dan", scheduling.accept, game.id, game.offers[0].id)
    club.wait_until(SUNDAY)
    assert when_sent(club, notices.Reminder) == [MONDAY + 4 * DAY + 18 * HOUR]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Sunday", "Sunday 23:59"),
        ("sat and sun", "Saturday 23:59, Sunday 23:59"),
        ("Sunday 18:00, Saturday 18:00", "Saturday 18:00, Sunday 18:00"),
        ("sat & sun 6pm", "Saturday 18:00, Sunday 18:00"),
        ("wed 20:00; sat 15:00", "Wednesday 20:00, Saturday 15:00"),
        ("Sunday, 19:00", "Sunday 19:00"),
    ],
)
def test_a_deadline_is_read_as_it_is_typed(typed, meant):
    assert str(Slot.parse(typed, end_of_day=True)) == meant


@pytest.mark.parametrize("typed", ["Sunday", "sat 18:00, sun", "sat 18:00 sun 19:00"])
def test_a_slot_needs_a_time_for_each_day(typed):
    with pytest.raises(Refusal, match="a day of the week and a time"):
        Slot.parse(typed)


@pytest.mark.parametrize("order", [1, -1])
def test_a_saturday_and_sunday_league_runs_itself(order):
    days = [("auto_advance", "sat 09:00, sun 09:00"), ("deadline", "Saturday, Sunday")][::order]
    club = Club(4, format="double-round-robin", auto_rule="on", **dict(days), starts="sat 09:00")
    starts = [START + day * DAY + 9 * HOUR for day in (2, 3, 9, 10, 16, 17)]
    expected = [(start, start + 15 * HOUR - MINUTE) for start in starts]
    assert [(it.start, it.deadline) for it in coming_rounds(club.league, START)][:6] == expected
    for start in starts:
        club.wait_until(start + 10 * HOUR)
        club.play("Ann")  # the other game is never played
    assert [(it.published, it.deadline) for it in club.league.rounds.values()] == expected


def test_back_to_one_day_a_week_its_rounds_last_a_week_again():
    club = Club(0, auto_advance="sat 09:00, sun 09:00", deadline="sat, sun")
    assert club.league.settings.round_length == 15 * HOUR - MINUTE
    club.set(auto_advance="mon 12:00")
    club.set(deadline="sun")
    assert club.league.settings.round_length == WEEK


def test_a_pause_leaves_a_moderators_time_to_them():
    club = week(default_time="Saturday 15:00")
    club.mod(set_times.set_time, club.game("Ann").id, SUNDAY)
    club.mod(extensions.pause, club.now + WEEK)
    club.wait(2 * WEEK)
    assert club.game("Ann", 1).agreed.time == SUNDAY and club.outcome("Ann", 1) is None


def test_a_deadline_that_comes_before_it_takes_it_away_and_the_players_are_told():
    club = week(default_time="Saturday 15:00")
    club.mod(extensions.move_round, SATURDAY)
    assert club.game("Ann").agreed is None and club.notices(notices.TimeUndone)


def test_it_stays_when_a_seat_changes_hands():
    club = week(default_time="Saturday 15:00")
    club.mod(replacing.replace_player, club.id("Ann"), club.member("Zed"))
    assert club.game("Zed").agreed.time == KICK_OFF


@pytest.mark.parametrize(
    ("typed", "falls"), [("Monday 11:00", False), ("Monday 13:00", False), ("Monday 20:00", True)]
)
def test_whether_it_falls_in_any_round(typed, falls):
    assert set_times.falls_in_a_round(Club(0, **WEEKLY, default_time=typed).league.settings) is falls
