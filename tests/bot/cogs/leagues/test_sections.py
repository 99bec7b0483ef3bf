"""Settings in sections and in plain words."""

import json

import pytest

from bot.demo.controls import controls, find
from core.league.settings.catalogue import SECTIONS, SETTINGS
from tests.support.forms import send
from tests.support.reading import fields, reply, text


async def form_for(club, name):
    return await club.press("Morgan", "ask_setting", await club.mod("league set", setting=name), name=name)


async def shown_settings(club):
    """Each section's card, by the names of the settings that it offers."""
    cards = {}
    for key in SECTIONS:
        start = await club.mod("league set", **({"setting": "points"} if key == "house" else {}))
        if find(reply(start), "section", key=key):
            card = await club.press("Morgan", "section", start, key=key)
            cards |= {it.arguments["name"]: card for it in controls(reply(card)) if it.does == "ask_setting"}
    return cards


@pytest.mark.slow
async def test_every_setting_is_reached_by_taps_and_its_form_holds_its_value(club):
    await club.open(2, preset="magic", site="lichess", series="Club", about="Ours", cut_size=4)
    await club.set(starts="12 jan 19:00", deadline="sunday 23:59", auto_advance="results")
    reached = set()
    for more in (
        {"tiebreaks": "SB, H2H/PTS"},
        {"format": "round-robin"},
        {"tiebreaks": "WIN", "format": "open", "closes": "31 march"},
        {"format": "swiss", "boards": 2, "bonuses": "score at least 2: +1"},
        {"boards": "off", "site": "off", "bonuses": "off", "preset": "race"},
    ):
        await club.set(**more)
        before = await club.league()
        for name in (await shown_settings(club)).keys() - reached - ({"bonuses"} - more.keys()):
            reached.add(name)
            card = await club.mod("league set", setting=name)
            typed = {"as_text": 1} if name == "bonuses" else {}
            form = await club.press("Morgan", "ask_setting", card, name=name, **typed)
            card = await send(club.moderator, form, **({name: club.channel} if name == "channel" else {}))
            assert "Nothing was recorded" not in text(card)
        assert await club.league() == before
    assert reached == set(SETTINGS)


async def test_a_setting_that_does_not_apply_is_not_shown(club):
    await club.open(0, preset="football", format="round-robin")
    shown = (await shown_settings(club)).keys()
    assert {"awarded_score", "h2h_points", "tallies"} <= shown
    absent = (
        "site sb_factors unplayed elimination third_place final_length board_scores bye_points review_time"
    )
    assert shown.isdisjoint(absent.split())
    assert not find(reply(await club.mod("league set")), "section", key="house")


@pytest.mark.parametrize(
    ("typed", "name"),
    [("deadline", "deadline"), ("tie-break", "tiebreaks"), ("rules", "about"), ("Time zone", "timezone")],
)
async def test_ordinary_words_find_the_right_setting(club, typed, name):
    await club.open(0)
    assert (await club.moderator.autocomplete(club.channel, "league set", "setting", typed))[0][
        "value"
    ] == name
    assert SETTINGS[name].title() in text(await club.mod("league set", setting=typed))


async def test_tie_breaks_are_chosen_and_announced_by_name(sim, club):
    await club.start(2)
    form = await form_for(club, "tiebreaks")
    assert "Direct encounter (DE)" in [it["label"] for it in fields(form)["First"]["options"]]
    await club.press("Morgan", "rescore", await send(club.moderator, form, First="DE", Second=None))
    assert (await sim.bot.service.league(1)).settings.tiebreaks == ("DE", "WIN")
    assert club.said(r"Direct encounter \(DE\), Wins \(WIN\)")


async def test_our_own_words_keep_their_links_and_ping_nobody(club):
    await club.start(2)
    words = f"@everyone {club['Bob'].mention} play at lichess.org/team/a_b, **now**"
    await club.set(how_to_play=words)
    await send(club.moderator, await form_for(club, "about"), about=f"1. Be kind\n\n{words}")
    news = club.said("rules have changed")
    for shown in (
        await club.do("Ann", "match"),
        await club.do("Ann", "rules"),
        *news,
        club.thread_of("Ann").history()[0],
    ):
        assert "<https://lichess.org/team/a_b>" in text(shown)
        assert "@everyone" not in text(shown) and "**now**" not in text(shown)
    assert len(news) == 2 and not any(map(club.pinged, news))
    assert "1500" in text(await club.mod("league set", setting="about", value="x" * 1501))


async def test_our_own_words_go_with_an_export_and_to_the_next_season(sim, club):
    await club.open(2, about="Be kind", how_to_play="45+45", starts="12 jan 19:00")
    [file] = reply(await club.mod("league export", format="json")).attachments
    with sim.env.time_context():
        data = await file.read()
    assert json.loads(data)["about"] == "Be kind"
    await club.press("Morgan", "end", await club.mod("league end"))
    await club.press("Morgan", "bring_in", await club.mod("league import", file=("w.json", data)))
    await club.press("Morgan", "end", await club.mod("league end"))
    await club.mod("league create", name="Spring", like="league:2")
    rules = text(await club.do("Ann", "rules"))
    assert "Be kind" in rules and "45+45" in rules


async def test_players_are_told_only_of_what_affects_them(club):
    await club.start(2, deadline="sunday 23:59")
    await club.set(review_time="2h", live_standings="on")
    assert not club.said("rules have changed")
    await club.set(confirm_hours=48)
    [news] = club.said("rules have changed")
    assert "48" in news.content
