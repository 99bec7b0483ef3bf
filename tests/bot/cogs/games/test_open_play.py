"""Open play and round robins in any order, through the bot. Their rules are tested with the rules."""

import csv
import io

import pytest

from core.league.settings import DAY, WEEK
from tests.support.forms import send
from tests.support.league import posts_in
from tests.support.reading import fields, offered, reply, text


async def open_play(club, players=4, **settings):
    await club.open(players, format="open", **settings)
    await club.mod("round publish")
    return club


async def any_order(club, players=4, **settings):
    await club.open(players, format="round-robin", any_order="on", closes="in 1008 hours", **settings)
    await club.next_round()
    return club


async def simply_play(club, who, other, result="win"):
    await club.do(who, "report", result=result, opponent=other)
    await club.press(other, "accept_challenge")


async def test_an_accepted_challenge_is_an_ordinary_game_in_a_thread(club):
    await open_play(club)
    assert "Bob is challenged" in text(await club.do("Ann", "challenge", opponent="bob"))
    assert "That button is for Bob" in text(
        await club.press("Cat", "accept_challenge", club.offering("accept_challenge")[0])
    )
    assert "You play **Ann**" in text(await club.press("Bob", "accept_challenge"))
    [ping] = filter(club.pinged, posts_in(club.thread_of("Ann")))  # before or after the match card
    assert {*club.pinged(ping)} == {club["Ann"].id, club["Bob"].id} and "ound" not in text(ping)
    await club.report("Bob", "win")
    await club.wait(2 * DAY)
    assert await club.points() == {"Bob": 1, "Ann": 0, "Cat": 0, "Dan": 0}


async def test_the_second_who_looks_for_an_opponent_finds_the_first(club):
    await open_play(club)
    assert "Nobody is waiting" in text(await club.press("Ann", "find_opponent"))
    assert "You play **Ann**" in text(await club.press("Dan", "find_opponent"))
    assert "Dan" in club.thread_of("Ann").name


async def test_a_game_simply_played_is_reported_by_taps_and_waits_for_the_opponent(club):
    await open_play(club, confirm_hours=0)
    form = await club.from_match("Ann", "ask_played")
    cat = next(it["value"] for it in fields(form)["opponent"]["options"] if it["label"] == "Cat")
    assert "only if Cat confirms" in text(await send(club["Ann"], form, opponent=cat, verdict="win"))
    await club.wait(2 * DAY)
    assert club.said("Last call.*Ann reports: ") and not (await club.league()).games
    await club.from_match("Cat", "accept_challenge")
    assert (await club.points())["Ann"] == 1 and not club.offering("accept_challenge")


async def test_my_games_shows_a_correction_that_waits_for_me(club):
    await open_play(club)
    await simply_play(club, "Ann", "Bob")
    form = await club.press("Bob", "ask_amend", await club.from_match("Bob", "match", game_id=1))
    await send(club["Bob"], form, verdict="win")
    assert "**Bob** · Your move" in text(await club.do("Ann", "match"))


async def test_the_table_goes_by_points_a_game_with_a_line_above_those_who_need_more(club):
    await open_play(club, points="3/1/0", rank_by="average", min_games=2)
    for who, other in (("Ann", "Cat"), ("Dan", "Ann"), ("Bob", "Cat")):
        await simply_play(club, who, other)
    [file] = reply(await club.mod("league export", format="csv")).attachments[:1]
    rows = list(csv.DictReader(io.StringIO((await file.read()).decode("utf-8-sig"))))
    assert [it["Name"] for it in rows[:2]] == ["Ann", "Cat"]
    assert "need 1 more for a place" in text(await club.do("Bob", "match"))
    assert "A place takes 2 games" in text(await club.do("Bob", "why"))


async def test_the_table_is_posted_weekly_if_it_changed(club):
    await open_play(club)
    await simply_play(club, "Ann", "Bob")
    before = len(posts_in(club.channel))
    await club.wait(3 * WEEK)
    assert ["Standings" in text(it) for it in posts_in(club.channel)[before:]] == [True]


@pytest.mark.parametrize("begin", [open_play, any_order])
async def test_no_card_or_file_speaks_of_a_round(club, begin):
    await begin(club)
    await club.do("Ann", "report", result="win", opponent="Bob")
    await club.do("Bob", "report", result="loss", opponent="Ann")
    shown = [
        await club.do("Ann", it) for it in ("match", "standings", "pairings", "player", "why", "crosstable")
    ]
    for card in (*shown, await club.mod("league panel"), await club.mod("mod log"), *club.messages()):
        assert "round 1" not in text(card).lower() and "went wrong" not in text(card)
    for kind in ("csv", "json", "trf"):
        assert reply(await club.mod("league export", format=kind)).attachments


async def test_a_moderator_enters_a_game_that_the_players_did_not(club):
    await open_play(club)
    await club.mod("mod result", player="Ann", result="win", opponent="Dan")
    assert (await club.points())["Ann"] == 1


async def test_in_any_order_a_thread_opens_with_the_first_step_and_the_channel_stays_quiet(club):
    await any_order(club)
    before = len(posts_in(club.channel))
    assert not club.channel.threads
    await club.do("Ann", "report", result="win", opponent="Dan")
    await club.press("Bob", "start_game", await club.from_match("Bob", "match"))
    await club.wait(2 * DAY)
    assert len(club.channel.threads) == 2 and len(posts_in(club.channel)) == before
    assert (await club.points())["Ann"] == 1


async def test_a_report_that_could_mean_several_fixtures_asks_which(club):
    await any_order(club)
    asked = await club.do("Ann", "report", result="win")
    assert not any(it.reports for it in (await club.league()).games.values())
    assert len(offered(asked)) >= 3


async def test_those_behind_the_pace_are_pinged_and_the_panel_names_them(club):
    await any_order(club)
    await club.do("Ann", "report", result="win", opponent="Dan")
    await club.wait(2 * WEEK)
    [reminder] = club.said("Behind the pace")
    assert {*club.pinged(reminder)} == {club["Bob"].id, club["Cat"].id}
    assert "Behind the pace, in games: Bob by 1 and Cat by 1" in text(await club.mod("league panel"))


async def test_in_any_order_the_end_takes_a_few_messages_however_many_games_are_left(club):
    await any_order(club, 6, unplayed_at_deadline="draw")
    await club.wait(5 * WEEK + DAY)
    before = len(posts_in(club.channel))
    await club.wait(WEEK)
    assert set((await club.points()).values()) == {2.5}
    assert "5 games" in text(club.said("Last call")[0]) and len(posts_in(club.channel)) - before <= 6


async def test_more_time_gives_no_end_to_a_league_that_has_none(club):
    await open_play(club)
    assert "no end to put off" in text(await club.mod("round extend", by="2d"))


async def test_a_game_that_lapses_at_the_end_points_to_a_moderator(club):
    await open_play(club, closes="in 48 hours")
    await club.do("Ann", "challenge", opponent="Bob")
    await club.press("Bob", "accept_challenge")
    await club.wait(3 * DAY)
    assert "ask a moderator" in text(club.said("your game has lapsed")[0])


async def test_a_player_who_is_left_out_finds_the_way_back(club):
    await open_play(club, strike_limit=1)
    await club.mod("mod result", player="Dan", opponent="Ann", result="forfeit-loss")
    assert "/register" in text(await club.do("Dan", "challenge", opponent="Bob"))
    assert "come_back" in offered(await club.do("Dan", "match"))
