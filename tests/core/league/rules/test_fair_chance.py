"""The clock forfeits only a player who was told, could answer and had their time.

Ann offers Cat a time and hears nothing, while Bob and Dan play. A round lasts a week.
"""

import pytest

from core.league import notices
from core.league.model import Barrier
from core.league.results import Verdict
from core.league.rules import leagues, scheduling, settings
from core.league.rules.deadlines import extensions, receipts, reminders
from core.league.rules.no_shows import claims, fair_chance
from core.league.rules.registration import leaving
from core.league.rules.rounds import drafts
from core.league.rules.rulings import calls, decisions
from core.league.rules.rulings.cases import trouble
from core.league.rules.rulings.suggestions import suggest
from core.league.rules.teams import rosters
from core.league.settings import DAY, HOUR, MINUTE, WEEK
from core.league.settings.catalogue import SETTINGS
from core.tournament import Outcome
from tests.support.rules import START, Club


def stood_up(club):
    club.play("Bob")
    club.offer("Ann", club.now + 2 * DAY)
    return club


def league(**typed):
    return stood_up(Club(rounds=3, auto_rule="on", **typed).next_round())


@pytest.fixture
def club():
    return league()


def verdict(club):
    """Once every timer has run: "forfeit", or else what the moderators are told."""
    club.wait(6 * WEEK)
    assert club.replayed() == club.league
    if club.outcome("Cat") is Outcome.FORFEIT_LOSS:
        return "forfeit"
    assert club.outcome("Cat") is None and trouble(club.league, club.game("Cat"))
    return suggest(club.league, club.game("Cat")).reason


def agree(club, time):
    game = club.offer("Ann", time)
    club.do("Cat", scheduling.accept, game.id, game.offers[-1].id)


def claim(club):
    assert club.do("Ann", claims.claim, None).claim


def test_with_nothing_in_her_way_cat_forfeits(club):
    assert verdict(club) == "forfeit"


# Told


def test_nobody_forfeits_a_game_that_was_never_announced():
    club = Club(auto_rule="on")
    club.delivering = False
    club.next_round()
    (announcement,) = club.notices(notices.Pairings)
    del club.outbox[announcement]
    club.delivering = True
    club.do(None, receipts.undelivered, announcement)
    assert verdict(stood_up(club)) == "I never announced their game."


@pytest.mark.parametrize(("hours", "expected"), [(20, "forfeit"), (24, "heard of the game late")])
def test_a_weekly_round_that_was_announced_late(hours, expected):
    """It runs 6½ days, of which a seventh is 22 hours."""
    club = Club(auto_rule="on", deadline="Wednesday 12:00")
    club.delivering = False
    club.next_round().wait(hours * HOUR)
    club.delivering = True
    club.deliver()
    assert expected in verdict(stood_up(club))


@pytest.mark.parametrize("lost", [notices.LastCall, notices.OfferCard])
def test_nobody_forfeits_after_a_warning_or_an_offer_that_did_not_arrive(club, lost):
    club.wait(5 * DAY)
    club.delivering = False
    if lost is notices.OfferCard:
        club.offer("Ann", club.now + DAY)
    club.wait(DAY)
    notice = club.notices(lost)[-1]
    del club.outbox[notice]
    club.delivering = True
    club.do(None, receipts.undelivered, notice)
    assert "late, or not at all" in verdict(club)


# Could answer


@pytest.mark.parametrize("claimed", [False, True])
@pytest.mark.parametrize(
    ("barrier", "in_a_thread", "in_the_channel"),
    [
        (Barrier.UNKNOWN, "did not tell me", "did not tell me"),
        (Barrier.GONE, "no longer in this server", "no longer in this server"),
        (Barrier.CHANNEL_HIDDEN, "cannot see", "cannot see"),
        (Barrier.THREADS_HIDDEN, "cannot see", "forfeit"),
        (Barrier.THREADS_SHUT, "cannot write", "forfeit"),
        (Barrier.CHANNEL_SHUT, "forfeit", "cannot write"),
    ],
)
def test_a_barrier_counts_where_the_game_is_run(barrier, in_a_thread, in_the_channel, claimed):
    for threads, expected in (("on", in_a_thread), ("off", in_the_channel)):
        club = league(threads=threads)
        club.wait(DAY)
        if claimed:
            claim(club)
        club.barriers = {"Cat": {barrier: None}}
        assert expected in verdict(club)


def test_a_barrier_of_the_winners_excuses_nobody(club):
    club.barriers = {"Ann": {Barrier.THREADS_SHUT: None}}
    assert verdict(club) == "forfeit"


@pytest.mark.parametrize(
    ("hours", "expected"),
    [
        (24, "forfeit"),
        (25, "Cat could not write in their thread. So Cat may have had only 5 days 23 hours of the 7 days"),
    ],
)
def test_time_counts_from_when_a_permission_was_given(club, hours, expected):
    club.change_permissions({"Cat": {Barrier.THREADS_SHUT: None}})
    club.wait(hours * HOUR)
    club.change_permissions({})
    assert expected in verdict(club)
    assert [alert.problem for alert in club.notices(notices.Alert)] == [notices.Problem.PLAYERS_BARRED]


@pytest.mark.parametrize(
    ("ends", "expected"),
    [(-DAY, "forfeit"), (HOUR, "forfeit"), (3 * DAY, "was timed out"), (99 * DAY, "is timed out")],
)
def test_a_time_out_counts_even_if_it_is_over(club, ends, expected):
    club.barriers = {"Cat": {Barrier.TIMED_OUT: START + ends}}
    assert expected in verdict(club)


def test_a_time_out_that_is_lifted_early_does_not_excuse_the_next_round():
    club = Club(2, rounds=3, auto_rule="on")
    club.barriers = {"Bob": {Barrier.TIMED_OUT: START + 28 * DAY}}
    club.next_round().finish_round().wait(DAY)
    club.barriers = {}
    club.next_round().wait(WEEK)
    assert club.outcome("Bob") is Outcome.FORFEIT_LOSS


@pytest.mark.parametrize(("barred", "excused"), [(["Cat"], False), (["Cat", "Dan"], True)])
def test_a_team_that_plays_as_one_needs_only_one_member_who_can_answer(barred, excused):
    club = Club(boards=1, auto_rule="on")
    for team, names in (("Reds", ["Ann", "Bob"]), ("Blues", ["Cat", "Dan"])):
        for name in names:
            club.mod(rosters.assign, team, None, club.id(name))
    club.next_round().barriers = {name: {Barrier.GONE: None} for name in barred}
    club.wait(WEEK)
    assert (club.outcome("Blues") is None) == excused


# Had the time


@pytest.mark.parametrize(
    ("hours", "expected"),
    [(24, "forfeit"), (48, "I was offline. So Cat may have had only 5 days of the 7 days")],
)
def test_an_outage_in_mid_week(club, hours, expected):
    club.wait(DAY)
    club.outage(hours * HOUR)
    assert expected in verdict(club)


def test_outages_add_up_and_overlapping_ones_count_once(club):
    club.outage(20 * HOUR)
    club.outages.append((START + HOUR, START + 19 * HOUR))
    twice = league()
    for _ in range(2):
        twice.outage(20 * HOUR)
        twice.wait(HOUR)
    assert verdict(club) == "forfeit" and "offline" in verdict(twice)


def test_a_deadline_brought_forward_forfeits_nobody(club):
    club.mod(extensions.move_round, START + 3 * DAY)
    assert (
        verdict(club) == "Time was short. So Cat may have had only 3 days of the 7 days that the rules give."
    )


@pytest.mark.parametrize(
    ("deadline", "expected"), [("Friday 08:00", "Time was short"), ("Sunday 23:59", "forfeit")]
)
def test_days_that_give_a_fraction_of_the_round_length_forfeit_nobody(deadline, expected):
    """As a stored league can have them."""
    club = Club(rounds=1, auto_rule="on", auto_advance="Thursday 00:00")
    club.mod(settings.set_values, deadline=SETTINGS["deadline"].kind.parse(deadline))
    club.next_round().play("Bob")
    assert expected in verdict(club)


def test_a_league_that_was_ended_by_mistake_for_days(club):
    club.mod(leagues.end)
    club.wait(3 * DAY)
    club.undo()
    assert "was ended for a while" in verdict(club)


def test_the_time_to_object_is_given_back_after_the_league_was_ended_by_mistake(club):
    club.wait(DAY)
    claim(club)
    club.mod(leagues.end)
    club.wait(2 * DAY)
    club.undo()
    club.wait(DAY - 1)
    assert club.outcome("Cat") is None and verdict(club) == "forfeit"


def test_a_pause_that_runs_its_course_excuses_nobody(club):
    club.wait(DAY)
    club.mod(extensions.pause, club.now + 2 * WEEK)
    assert verdict(club) == "forfeit"


@pytest.mark.parametrize(
    ("after", "expected"), [(10 * MINUTE, "forfeit"), (DAY, "pause that had been announced")]
)
def test_a_holiday_that_is_cut_short_still_excuses_unless_it_was_a_slip(club, after, expected):
    club.mod(extensions.pause, club.now + 2 * WEEK)
    club.wait(after)
    club.mod(extensions.pause, club.now)
    assert expected in verdict(club)


def test_a_round_published_into_a_holiday_forfeits_nobody_and_the_next_does():
    club = Club(rounds=3, auto_rule="on").next_round().finish_round()
    club.mod(extensions.pause, club.now + WEEK)
    club.wait(DAY)
    club.draft()
    club.mod(drafts.publish)
    club.play(next(name for name in ("Bob", "Cat") if name != club.opponent("Ann")))
    club.wait(WEEK)
    assert "pause" in suggest(club.league, club.game("Ann")).reason and not club.outcome("Ann")
    club.finish_round().next_round()
    club.play(next(name for name in ("Bob", "Cat") if name != club.opponent("Ann")))
    club.wait(WEEK)
    assert club.outcome("Ann") is Outcome.FORFEIT_LOSS


def test_a_claim_is_not_granted_in_a_holiday_that_was_cut_short(club):
    club.wait(DAY)
    claim(club)
    club.mod(extensions.pause, club.now + WEEK)
    club.wait(DAY)
    club.mod(extensions.pause, club.now)
    assert "may be away" in verdict(club)


def test_a_claim_of_silence_needs_the_bot_to_have_been_listening_since_the_offer(club):
    club.outage(DAY)
    claim(club)
    assert "I was offline. So Cat may have had none of the 1 day" in verdict(club)


# An agreed time


@pytest.mark.parametrize("by", ["a claim", "the deadline"])
@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ("nothing", "forfeit"),
        ("an outage days before", "forfeit"),
        ("an outage then", "I was offline. That was at their agreed time."),
        ("Cat asks to move it", "Cat had asked to move it"),
        ("Ann asks to move it", "Ann had asked to move it"),
        ("Cat asks too late", "forfeit"),
    ],
)
def test_a_missed_time(club, by, story, expected):
    time = START + 4 * DAY
    agree(club, time)
    if story == "an outage days before":
        club.outage(2 * DAY)
    club.wait_until(time - DAY)
    if story.endswith("asks to move it"):
        club.offer(story[:3], time + DAY)
    club.wait_until(time)
    club.do("Ann", scheduling.arrive, club.game("Ann").id)
    (club.outage if story == "an outage then" else club.wait)(20 * MINUTE)
    if story == "Cat asks too late":
        club.offer("Cat", time + DAY)
    if by == "a claim":
        claim(club)
    assert expected in verdict(club)


# Telling the players


@pytest.mark.parametrize("cause", ["an objection", "a message", "a barrier"])
def test_both_hear_once_that_a_claim_has_gone_to_the_moderators(club, cause):
    club.wait(DAY)
    claim(club)
    game = club.game("Ann")
    if cause == "an objection":
        club.do("Cat", claims.object_to, game.id, game.claim.id)
    elif cause == "a message":
        club.write("Cat")
    else:
        club.change_permissions({"Cat": {Barrier.THREADS_SHUT: None}})
    club.wait(2 * WEEK)
    sender = club.id("Cat") if cause == "an objection" else None
    told = [notice for notice in club.sent if isinstance(notice, notices.ClaimReferred)]
    assert told == [notices.ClaimReferred(game.id, game.claim.id, sender)]
    assert len(club.notices(notices.RulingCard)) == 1


def test_a_claim_that_is_granted_is_not_said_to_be_with_the_moderators(club):
    club.wait(DAY)
    claim(club)
    assert verdict(club) == "forfeit" and not club.notices(notices.ClaimReferred)


def test_a_role_that_mutes_a_player_in_mid_week_is_seen_though_discord_says_nothing(club):
    club.wait(DAY + HOUR)
    club.barriers = {"Cat": {Barrier.THREADS_SHUT: None}}
    club.wait(DAY)
    club.barriers = {}
    assert "could not write" in verdict(club)


@pytest.mark.parametrize("order", [("Ann", "Cat"), ("Cat", "Ann")])
def test_more_time_that_both_ask_for_closes_a_claim(club, order):
    club.wait(DAY)
    claim(club)
    for name in order:
        club.do(name, reminders.ask_for_time, club.game(name).id)
    assert club.game("Ann").claim is None and verdict(club) != "forfeit"


def test_a_time_that_was_agreed_before_they_got_more_binds_nobody(club):
    agree(club, START + 3 * DAY)
    club.wait(DAY)
    for name in ("Cat", "Ann"):
        club.do(name, reminders.ask_for_time, club.game(name).id)
    club.wait(2 * DAY + 20 * MINUTE)
    claim(club)
    assert "got more time" in verdict(club)


def test_calling_a_moderator_is_an_answer_to_a_claim(club):
    club.wait(DAY)
    claim(club)
    club.do("Cat", calls.call_moderator, club.game("Cat").id, "I was ill")
    club.mod(calls.dismiss_call, club.game("Cat").id)
    assert "both were told that you would rule" in verdict(club)


def test_accepting_the_claimants_new_time_closes_the_claim(club):
    agree(club, START + DAY)
    club.wait(DAY + 20 * MINUTE)
    claim(club)
    agree(club, START + 3 * DAY)
    assert club.game("Ann").claim is None and not trouble(club.league, club.game("Ann"))


@pytest.mark.parametrize("step", ["round extended", "game extended", "postponed"])
def test_time_that_was_given_and_then_undone_forfeits_nobody(club, step):
    game = club.game("Cat").id
    if step == "round extended":
        club.mod(extensions.extend_round, WEEK)
    elif step == "game extended":
        club.mod(extensions.extend_game, game, WEEK)
    else:
        club.mod(decisions.postpone, game)
    club.wait(6 * DAY)
    club.undo()
    assert "given longer" in verdict(club)


def test_a_game_that_was_closed_for_days_suggests_no_forfeit(club):
    club.rule("Ann", Verdict.WIN)
    club.wait(5 * DAY)
    club.undo()
    assert verdict(club).startswith("Their game was closed for a while. So Cat may have had only 2 days")


def test_a_board_that_was_passed_on_and_given_back_forfeits_nobody():
    club = Club(6, boards=2, auto_rule="on")
    for team, names in (("Reds", ["Ann", "Bob", "Eve"]), ("Blues", ["Cat", "Dan", "Fay"])):
        for name in names:
            club.mod(rosters.assign, team, None, club.id(name))
    club.next_round().play("Bob")
    club.mod(leaving.drop_player, club.id("Cat"))
    club.wait(5 * DAY)
    club.undo()
    assert "closed for a while" in verdict(club)


@pytest.mark.parametrize(("day", "expected"), [(3, "forfeit"), (6, "could not write")])
def test_a_slip_of_ten_minutes_matters_only_in_the_last_call(club, day, expected):
    club.wait(day * DAY + 2 * HOUR)
    club.change_permissions({"Cat": {Barrier.THREADS_SHUT: None}})
    club.wait(10 * MINUTE)
    club.change_permissions({})
    assert expected in verdict(club)


def test_for_a_player_who_has_left_the_server_the_forfeit_is_suggested(club):
    club.barriers = {"Cat": {Barrier.GONE: None}}
    club.wait(WEEK)
    game = club.game("Cat")
    assert not game.decision and game.forfeited_by(suggest(club.league, game).result) == [club.id("Cat")]


def test_a_role_that_mutes_a_player_only_around_the_agreed_time_is_seen(club):
    time = START + 3 * DAY + 12 * HOUR
    agree(club, time)
    club.wait_until(time - 10 * MINUTE)
    club.barriers = {"Cat": {Barrier.THREADS_SHUT: None}}
    club.do("Ann", scheduling.arrive, club.game("Ann").id)
    club.wait(HOUR)
    club.barriers = {}
    assert verdict(club) == "Cat could not write in their thread. That was at their agreed time."


def test_a_mute_of_over_a_seventh_of_a_short_round_is_seen():
    club = Club(rounds=3, auto_rule="on", round_length="2d").next_round()
    club.play("Bob")
    club.wait(HOUR)
    club.barriers = {"Cat": {Barrier.THREADS_SHUT: None}}
    club.wait(20 * HOUR)
    club.barriers = {}
    assert "could not write" in verdict(club)


@pytest.mark.parametrize(
    "days",
    [
        {"auto_advance": "Thursday 00:00", "deadline": "Wednesday 12:00"},
        {"auto_advance": "Thursday 00:00"},
        {"deadline": "Wednesday 12:00"},
    ],
)
@pytest.mark.parametrize(("late", "expected"), [(20 * HOUR, "forfeit"), (2 * DAY, "Time was short")])
def test_a_weekly_round_that_came_out_after_its_usual_time(days, late, expected):
    club = Club(rounds=1, auto_rule="on", **days)
    club.wait(late)
    own = club.next_round().league.rounds[1]
    foreseen = fair_chance.is_too_short(club.league.settings, own.deadline - own.published)
    assert expected in verdict(stood_up(club))
    assert foreseen == (expected != "forfeit")


@pytest.mark.parametrize(
    "ends,paused,expected",
    [
        ([7], 0, "forfeit"),
        ([7], 7, "forfeit"),
        ([4], 0, "Time was short"),
        ([4], 7, "The league was paused"),
        ([4, 7], 0, "forfeit"),
        ([10, 7], 0, "taken back"),
    ],
)
def test_a_moved_deadline_is_foreseen_to_go_to_moderators_just_when_it_does(club, ends, paused, expected):
    published = club.now
    for days in ends:
        club.mod(extensions.move_round, published + days * DAY)
    if paused:
        club.mod(extensions.pause, published + paused * DAY)
    assert bool(fair_chance.shortfall(club.league, 1)) == (expected != "forfeit")
    assert expected in verdict(club)
