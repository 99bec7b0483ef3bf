"""Moving a deadline and pausing, as players and moderators see them."""

from core.league.settings import DAY, HOUR, MINUTE, WEEK
from tests.support.reading import text
from tests.support.times import START

WEEKLY = {"deadline": "Sunday 23:59", "auto_advance": "Monday 12:00", "rounds": 3}


def january(day, hour=0, minute=0):
    return f"<t:{START + (day - 1) * DAY + hour * HOUR + minute * MINUTE}:"


async def test_after_each_change_every_message_shows_the_same_deadline(club):
    await club.start(2, auto_rule="on")
    await club.wait(6 * DAY)
    old = january(8)
    for change, new in (
        (lambda: club.mod("round extend", until="2026-01-12 12:00"), january(12, 12)),
        (lambda: club.mod("round extend", until="2026-01-10 12:00"), january(10, 12)),
        (lambda: club.mod("league pause", until="2026-01-14 00:00"), january(17, 12)),
        (club.undo, january(10, 12)),
    ):
        await change()
        assert not [text(it) for it in club.said(old)]
        assert new in text(club.announced(1)[0]) and new in text(club.thread_of("Ann").history()[0])
        old = new


async def test_a_deadline_brought_forward_pings_those_still_to_play(club):
    await club.start()
    await club.play("Bob", "Dan")
    await club.mod("round extend", until="2026-01-04 12:00")
    notice = club.pings("Ann")[-1]
    assert january(4, 12) in text(notice) and set(club.pinged(notice)) == {club["Ann"].id, club["Cat"].id}


async def test_every_change_of_schedule_says_when_the_next_round_comes_out(club):
    await club.start(2, auto_rule="on", **WEEKLY)
    for command, options, expected in (
        ("league set", {"setting": "auto_advance", "value": "Monday 18:00"}, january(5, 18)),
        ("league set", {"setting": "timezone", "value": "Berlin"}, january(5, 17)),
        ("league set", {"setting": "round_length", "value": "14d"}, january(5, 17)),
        ("round extend", {"by": "7d"}, january(12, 17)),
        ("league pause", {"until": "2026-01-20 12:00"}, january(33, 17)),  # its eleven days end on 1 February
    ):
        assert f"Round 2: pairings come out on {expected}" in text(await club.mod(command, **options))


async def test_a_shorter_round_length_does_not_reach_the_open_round(club):
    await club.start(2, auto_rule="on")
    await club.set(round_length="50m")
    await club.wait(26 * MINUTE)
    await club.do("Ann", "noshow")
    await club.wait(HOUR)
    assert await club.points() == {"Ann": 0, "Bob": 0}
    assert f"<t:{START + WEEK + 2 * DAY}:" in text(await club.mod("round extend"))


async def test_a_deadline_brought_forward_by_a_slip_says_so_and_can_be_undone(club):
    await club.start(2)
    await club.do("Ann", "schedule", when="2026-01-06 12:00", timezone="UTC")
    await club.press("Bob", "accept")
    answer = await club.mod("round extend", until="2d")
    assert "earlier" in text(answer) and "too late: Ann vs Bob" in text(answer)
    assert "too late" in text(club.pings("Bob")[-1])
    await club.press("Morgan", "undo", await club.press("Morgan", "ask_undo", answer))
    assert january(8) in text(club.announced(1)[0])


async def test_only_the_latest_pause_is_announced_as_one(club):
    await club.start(2)
    for until in ("2 weeks", "3 weeks"):
        await club.mod("league pause", until=until)
    assert len(club.said("is paused")) == 1
    await club.mod("league pause", until="off")
    assert not club.said("is paused") and len(club.said("pause is over")) == 1


async def test_a_late_report_is_asked_which_game_it_is_for(club):
    await club.start(auto_rule="on", **WEEKLY)
    await club.play("Bob", "Dan")
    await club.write("Ann")
    await club.write("Cat")
    await club.wait(5 * DAY)
    assert "Round 1 vs Cat" in text(await club.do("Ann", "match"))
    question = await club.do("Ann", "report", result="win", evidence="lichess.org/abcd1234")
    await club.press("Ann", "report_for", question, game_id=1)
    card = club.card_for(club["Cat"], "confirm")
    assert "Round 1" in card.content and "lichess.org/abcd1234" in card.content
    assert "Round 2" in text(await club.do("Ann", "report", result="draw"))
