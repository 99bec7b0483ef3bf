"""A page is in its league's language, and its JSON never is."""

import json

import pytest
from msgspec.structs import replace

from bot.web import site
from bot.web.league_page import as_html, as_json
from core.language import LANGUAGES, Language, speaking
from tests.bot.web.test_site import get, publish
from tests.core.league.test_team_archive import busy
from tests.support.pages import SHAPES, Html, club_of, play
from tests.support.seasons import division

CLUBS = {**SHAPES, "teams": busy, "decimals": lambda: play(club_of(7, tiebreaks="OMW", rounds=3))}


@pytest.fixture
def marked(monkeypatch):
    """Whatever the catalogues hold, every translated text differs, and has what looks like markup."""
    monkeypatch.setattr(Language, "translate", lambda _, text, sense="": f"<q>{text}")
    monkeypatch.setattr(Language, "translate_for", lambda _, count, one, many: f"<q>{many}")


def in_german(league):
    return replace(league, settings=replace(league.settings, language="de"))


@pytest.mark.parametrize("shape", CLUBS)
def test_the_json_is_the_same_in_every_language(shape, marked):
    league = CLUBS[shape]().league
    german = in_german(league)
    as_html(german)  # so that any cache holds German
    with speaking(LANGUAGES["de"]):
        found = as_json(german)
    assert found == as_json(league) and b"<q>" not in found


def test_only_the_page_has_decimal_commas():
    league = in_german(CLUBS["decimals"]().league)
    figure = json.loads(as_json(league))["tables"][0]["standings"][0]["cells"][1]
    assert "." in figure and figure.replace(".", ",") in Html(as_html(league)).sections["standings"]


def test_translations_and_names_both_stay_text(marked):
    page = as_html(in_german(SHAPES["knockout"]().league)).decode()
    assert '<html lang="de">' in page and "&lt;q&gt;Standings" in page and "&lt;b&gt;Bold" in page
    assert "<q>" not in page and "<b>Bold" not in page


@pytest.mark.parametrize("most", [site.MOST_IN_A_THREAD, pytest.param(0, marks=pytest.mark.slow)])
async def test_the_live_page_follows_a_change_of_language(club, monkeypatch, most):
    monkeypatch.setattr(site, "MOST_IN_A_THREAD", most)
    await club.start(deadline="Sunday 23:59")
    link = await publish(club)
    assert 'lang="en"' in (await get(link)).text
    data = (await get(f"{link}standings.json")).text
    await club.set(language="de")
    page = (await get(link)).text
    assert 'lang="de"' in page and " So., " in page
    assert (await get(f"{link}standings.json")).text == data
    assert 'lang="en"' in (await get(f"{link}nothing")).text


async def test_a_series_takes_the_language_of_the_latest_league_that_it_shows(club):
    top = await division(club, "Premier", ["Ann", "Bob"], division=1)
    lower = await division(club, "Lower", ["Cat", "Dan"], division=2)
    series = f"{await publish(lower)}series"
    await top.set(language="fr")
    assert 'lang="en"' in (await get(series)).text
    await publish(top)
    assert 'lang="fr"' in (await get(series)).text
