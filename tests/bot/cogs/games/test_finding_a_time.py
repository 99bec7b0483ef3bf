"""Usual times, set times, the list of games, the feed and the calendar file, through the bot."""

from datetime import UTC, datetime, timedelta

import vobject

from core.league.settings import DAY, HOUR
from tests.support.forms import send
from tests.support.league import posts_in
from tests.support.reading import doing, filled, offered, reply, text
from tests.support.rules import START


async def both_free(club, theirs="thu 14-17, sat 9am-1pm"):
    """Ann plays Cat, who is six hours behind her."""
    await club.start()
    await club.do("Ann", "availability", times="weekdays 19-23, sat 10-18", timezone="Berlin")
    await club.do("Cat", "availability", times=theirs, timezone="New York")
    return await club.do("Ann", "match")


async def agree(club, who, other, when):
    await club.do(who, "schedule", when=when, timezone="UTC")
    return await club.press(other, "accept")


async def test_two_players_with_usual_times_agree_a_game_in_two_taps(club):
    card = await both_free(club)
    assert [it.label for it in doing(card, "offer_at")] == ["Thu 1 Jan 20:00", "Sat 3 Jan 15:00"]
    await club.press("Ann", "offer_at", card)
    assert f"Agreed: <t:{START + 19 * HOUR}:F>" in text(await club.press("Cat", "accept"))


async def test_the_threads_button_leads_to_them_too(club):
    await both_free(club)
    proposed = await club.press("Cat", "ask_time", posts_in(club.thread_of("Cat"))[0])
    assert doing(proposed, "offer_at")[0].label == "Thu 1 Jan 14:00"
    assert (await club.press("Cat", "ask_time", proposed)).modal


async def test_without_an_overlap_it_says_so_and_shows_only_the_nearest(club):
    card = await both_free(club, theirs="fri 18-21, sun 15-16")
    assert "no hour in which you are both" in text(card)
    assert [it.label for it in doing(card, "offer_at")] == ["Sat 3 Jan 00:00"]


async def test_a_proposed_time_that_has_passed_is_refused_with_the_way_on(club):
    card = await both_free(club)
    await club.wait(DAY)
    refused = await club.press_id("Ann", doing(card, "offer_at")[0].custom_id)
    assert "has passed" in text(refused) and offered(refused) == ["match"]


async def test_they_are_given_from_the_match_card_listed_and_erased(club):
    await club.start()
    form = await club.from_match("Ann", "ask_usual")
    refused = await send(club["Ann"], form, times="weekdays 7-11", timezone="Berlin")
    assert "morning or evening" in text(refused) and "retry" in offered(refused)
    await club.do("Ann", "availability", times="weekdays 7-11pm", timezone="Berlin")
    assert filled(await club.do("Ann", "availability"))["times"] == "Mon-Fri 19:00-23:00"
    assert "Mon-Fri 19:00-23:00" in text(await club.do("Ann", "privacy"))
    assert "19:00" not in text(await club.do("Cat", "match"))
    await club.erase("Ann")
    assert not filled(await club.do("Ann", "availability"))


async def test_somebody_in_no_league_is_told_to_join_one(club):
    assert "Join a league first" in text(await club.do("Ann", "availability", times="19-23", timezone="UTC"))


async def test_pairings_list_the_soonest_first_and_the_panel_counts_those_without_a_time(club):
    (first, _), (second, other), (third, opponent), last = await (await club.open(8)).next_round()
    await agree(club, second, other, "sun 14:00")
    await agree(club, third, opponent, "sat 19:00")
    await club.play(*last, evidence="https://replay.example/1")
    lines = [it for it in text(await club.do("Ann", "pairings")).splitlines() if it.startswith("- ")]
    assert [it.split()[1] for it in lines] == [third, second, first, last[0]]
    assert f"<t:{START + 2 * DAY + 19 * HOUR}:f>" in lines[0] and "no time yet" in lines[2]
    assert "(<https://replay.example/1>)" in lines[3]
    assert "1 game without a time yet" in text(await club.mod("league panel"))


async def test_the_feed_has_a_line_without_pings_for_each_time_and_result_and_follows_corrections(club):
    feed = club.guild.create_text_channel("feed")
    await club.start(feed_channel="feed")
    await agree(club, "Ann", "Cat", "sat 19:00")
    await agree(club, "Ann", "Cat", "sun 19:00")
    await club.play("Ann", "Cat")
    await club.correct(player="Ann", result="loss")
    time, result = posts_in(feed)
    assert (
        f"Ann vs Cat · <t:{START + 3 * DAY + 19 * HOUR}:F>" in time.content
        and "Cat beat Ann" in result.content
    )
    assert not club.pinged(time) and not club.pinged(result)
    await club.erase("Ann")
    assert not any("Ann" in it.content for it in posts_in(feed))


async def test_a_second_library_reads_the_calendar_file_and_a_new_time_moves_the_same_event(club):
    await club.start(["Ann; the\\ 1st, é", "Bob"])
    events = []
    for when in ("sat 19:00", "sun 14:00"):
        await club.do("Bob", "schedule", when=when, timezone="UTC")
        agreed = await club.press("Ann; the\\ 1st, é", "accept")
        [file] = reply(await club.press("Ann; the\\ 1st, é", "calendar", agreed)).attachments
        assert file.filename.endswith(".ics")
        events.append(vobject.readOne((await file.read()).decode()).vevent)
    first, second = events
    assert first.summary.value == "Ann; the\\ 1st, é vs Bob · Winter"
    assert (first.dtstart.value, first.dtend.value - first.dtstart.value) == (
        datetime(2026, 1, 3, 19, tzinfo=UTC),
        timedelta(hours=2),
    )
    assert first.uid.value == second.uid.value and int(first.sequence.value) < int(second.sequence.value)


async def test_i_am_here_comes_first_only_within_the_hour(club):
    await club.start()
    await agree(club, "Ann", "Cat", "sat 19:00")
    assert offered(early := await club.do("Ann", "match"))[0] == "calendar" and "arrive" not in offered(early)
    await club.wait(2 * DAY + 18 * HOUR + 1)
    assert offered(await club.do("Ann", "match"))[0] == "arrive"


async def test_the_announcement_names_the_leagues_time_and_a_moderator_sets_another(club):
    await club.start(default_time="sat 15:00")
    assert f"Games are on <t:{START + 2 * DAY + 15 * HOUR}:F>" in club.announced(1)[0].content
    await club.mod("mod time", player="Ann", when="sun 20:00")
    assert {*club.pinged(club.said("Your game is set for")[0])} == {club["Ann"].id, club["Cat"].id}
    assert f"Set time: <t:{START + 3 * DAY + 20 * HOUR}:F>" in text(await club.do("Cat", "match"))


async def test_a_time_offered_from_another_zone_leaves_the_usual_times_where_they_were(club):
    await both_free(club)
    await club.do("Ann", "schedule", when="sat 7pm", timezone="Tokyo")
    assert filled(await club.do("Ann", "availability"))["timezone"] == "Europe/Berlin"


async def test_the_feed_drops_a_time_that_is_undone(club):
    feed = club.guild.create_text_channel("feed")
    await club.start(feed_channel="feed", default_time="sat 15:00")
    await club.mod("mod time", player="Ann", when="sun 20:00")
    assert len(posts_in(feed)) == 1
    await club.undo()
    assert not posts_in(feed) and club.said("Your set time no longer holds")
