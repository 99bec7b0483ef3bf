"""The live pages, from the real bot on loopback."""

import asyncio
import json
import re
import socket
from typing import NamedTuple

import aiohttp
import pytest
from msgspec.structs import replace

from bot.config import Config
from bot.service import Service
from bot.web import league_page, site
from bot.web.site import Page, PageCache, Site
from core.errors import Refusal
from storage.database import open_database
from tests.support.pages import Html
from tests.support.reading import text
from tests.support.seasons import division, play_out


class Answer(NamedTuple):
    status: int
    headers: dict
    text: str


async def get(address, method="GET", **headers):
    async with aiohttp.request(method, address, headers=headers) as answer:
        kept = {name.lower(): value for name, value in answer.headers.items() if name != "Date"}
        return Answer(answer.status, kept, await answer.text())


def link_in(message):
    found = re.search(r"https?://[^\s)>]+", text(message))
    return found and found[0]


def league_card(club):
    return club.channel.pinned_messages()[0]


async def publish(club):
    return link_in(await club.mod("league set", setting="public_page", value="on"))


async def test_the_card_links_a_page_that_follows_the_league(club):
    await club.start()
    assert not link_in(league_card(club))
    link = await publish(club)
    assert link_in(league_card(club)) == link
    first = await get(link)
    assert "default-src 'none'" in first.headers["content-security-policy"]
    assert first.headers["referrer-policy"] == "no-referrer" and "noindex" in first.headers["x-robots-tag"]
    assert (await get(link.rstrip("/"), **{"Accept-Encoding": "identity"})).text == first.text
    assert (await get(link, "POST")).status == 405
    as_before = {"If-None-Match": first.headers["etag"]}
    assert (await get(link, **as_before)).status == 304
    await club.play("Cat", "Ann")
    assert (
        "Cat 1–0" not in first.text
        and "Ann 0–1 Cat" in Html((await get(link, **as_before)).text).sections["rounds"]
    )
    assert json.loads((await get(f"{link}standings.json")).text)["tables"][0]["standings"][0]["name"] == "Cat"


async def test_a_crowd_costs_one_rendering_for_each_state(club, monkeypatch):
    made, as_html = [], league_page.as_html
    monkeypatch.setattr(
        league_page, "as_html", lambda *args, **kwargs: made.append(1) or as_html(*args, **kwargs)
    )
    await club.start()
    link = await publish(club)

    async def crowd():
        await asyncio.gather(*(get(link) for _ in range(20)))
        return len(made)

    assert await crowd() == 1
    await club.do("Ann", "report", result="win")
    assert await crowd() == 1
    await club.press("Cat", "confirm")
    assert await crowd() == 2


async def test_those_who_queue_while_the_state_keeps_changing_share_a_page():
    press, states = PageCache(), iter(range(100))

    async def state():
        return next(states)

    async def maker():
        return await asyncio.to_thread(Page.of, bytes)

    await asyncio.gather(*(press.page("key", state, maker) for _ in range(20)))
    assert press.made == 2


async def test_a_crowd_shares_a_failure_and_a_later_request_tries_again():
    press, tries = PageCache(), []

    async def state():
        return 1

    async def maker():
        tries.append(await asyncio.sleep(0))
        raise OSError

    await asyncio.gather(*(press.page("key", state, maker) for _ in range(20)), return_exceptions=True)
    with pytest.raises(OSError):
        await press.page("key", state, maker)
    assert len(tries) == 3  # the first, one for all who came while it ran, and the later one


@pytest.mark.slow
async def test_a_large_league_gets_the_same_page_from_the_worker(club, monkeypatch):
    monkeypatch.setattr(site, "MOST_IN_A_THREAD", 0)
    await club.play_round(await club.start(deadline="Sunday 23:59"))
    page = await get(await publish(club))
    assert page.text == league_page.as_html(await club.league(), live=True).decode()


async def test_the_page_goes_when_the_bot_is_removed(club):
    await club.open(2)
    link = await publish(club)
    await club.remove_bot()
    assert (await get(link)).status == 404


async def test_a_card_whose_link_automod_blocks_goes_without_it(sim, club):
    await club.open(2)
    sim.blocked_words.append("127.0.0.1")
    await club.set(public_page="on")
    await club.do("Cat", "register")
    assert "3 players" in text(league_card(club))


async def test_an_erasure_shows_at_once_and_what_is_gone_answers_like_what_never_was(club):
    await club.play_round(await club.start(series="Club"))
    link = await publish(club)
    pages = [link, f"{link}standings.json", f"{link}series"]
    assert all(["Ann" in (await get(it)).text for it in pages])
    await club.erase("Ann")
    assert not any(["Ann" in (await get(it)).text for it in pages])

    unknown = await get(re.sub(r"\w+/$", "unknown/", link))
    assert unknown.status == 404
    await club.set(public_page="off")
    assert [await get(it) for it in (*pages, link.rstrip("/"))] == [unknown] * 4
    assert not link_in(league_card(club))

    fresh = await publish(club)
    assert (await get(fresh)).status == 200 and await get(link) == unknown
    await club.press("Morgan", "end", await club.mod("league end"))
    assert (await get(fresh)).status == 200 and link_in(club.said("on the web\\]")[0]) == fresh
    await club.press("Morgan", "delete", await club.mod("league delete"))
    assert await get(fresh) == unknown


async def test_the_series_has_only_the_leagues_whose_page_is_on(club):
    top = await division(club, "Premier", ["Ann", "Bob"], division=1)
    lower = await division(club, "Quiet", ["Cat", "Dan"], division=2)
    await play_out(top, ["Ann", "Bob"])
    await play_out(lower, ["Cat", "Dan"])
    series = f"{await publish(top)}series"
    page = await get(series)
    assert re.search(r"1 Ann 1662\? 1 2 Bob 1338\?", Html(page.text).sections["ratings"])
    assert "Premier" in page.text and not re.search(r"Quiet|Cat|Dan|\d{17}", page.text)
    key = (await publish(lower)).split("/")[-2]
    assert f"../{key}/" in Html((await get(series)).text).links
    await lower.set(public_page="off")
    assert (await get(series)).text == page.text


async def test_the_address_outlives_a_restart_and_the_card_follows_the_host(sim, club):
    await club.open(2)
    key = (await publish(club)).split("/")[-2]
    await sim.restart()
    link = link_in(league_card(club))
    assert key in link and (await get(link)).status == 200
    sim.config = replace(sim.config, web_url="https://example.org/leagues")
    await sim.restart()
    assert link_in(league_card(club)) == f"https://example.org/leagues/{key}/"
    sim.config = replace(sim.config, web_listen="")
    await sim.restart()
    assert not link_in(league_card(club))
    assert "web_listen" in text(await club.mod("league set", setting="public_page", value="on"))


async def test_a_port_that_is_taken_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        config = Config(web_listen=f"127.0.0.1:{taken.getsockname()[1]}")
        async with open_database(tmp_path / "other.db") as database:
            with pytest.raises(Refusal, match=f"web_listen: {config.web_listen} .* in use"):
                async with Site(None, Service(database)).serving(config):
                    pass
