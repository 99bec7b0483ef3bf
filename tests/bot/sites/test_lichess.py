"""The client's manners, and its reading of Lichess's replies, on the stand-in."""

import asyncio
import gzip
import json
import tomllib
from pathlib import Path

import pytest
from aiohttp import web

from bot.demo.lichess import StandIn
from bot.sites import client
from bot.sites.client import Client, Resting, SiteFault
from bot.sites.lichess import Lichess
from core.errors import Refusal
from core.league.records import Standing
from core.league.rules.sites.matching import Ending
from core.league.settings.sites import Terms
from tests.support.lichess import answering, cut_off
from tests.support.shared import SHARED, needs_shared


@pytest.fixture
async def stand_in():
    async with StandIn(lambda: 1000).serving() as serving:
        serving.add_user("Ann")
        serving.add_user("Bob")
        yield serving


@pytest.fixture
async def site(stand_in):
    source = Lichess(stand_in.url)
    yield source
    await source.client.close()


async def test_requests_go_one_at_a_time_and_leagues_take_turns(stand_in, site):
    under_way = []

    async def slowly(request):
        under_way.append(request)
        await asyncio.sleep(0.005)
        assert under_way.pop() is request and not under_way
        return web.Response()

    stand_in.fault = slowly
    await asyncio.gather(*(site.client.ask(it, f"/{it}") for it in (1, 1, 1, 2, 2, 3)))
    assert [it.path[1] for it in stand_in.requests] == list("123121")
    version = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]["version"]
    assert all(it.headers["User-Agent"].startswith(f"Roundkeeper/{version} ") for it in stand_in.requests)


@pytest.mark.parametrize(
    ("status", "body", "logged"),
    [
        (400, '{"error": {"clock.limit": ["error.max"]}}', 'status 400: {"clock.limit": ["error.max"]}'),
        (400, '{"error": "ANN cannot play bob_2"}', 'status 400: "… cannot play …"'),
        (429, '{"error": "Too many requests"}', 'status 429: "Too many requests"'),
        (403, "<html>Ann</html>", "status 403"),
        (400, "[" * 9000, "status 400"),
    ],
    ids=range(5),
)
async def test_a_refusal_is_logged_with_its_reason_and_no_name(stand_in, site, caplog, status, body, logged):
    stand_in.fault = answering(status=status, text=body)
    with pytest.raises(SiteFault):
        await site.challenge(1, "Ann", "Bob_2", Terms(45, 45), "Winter")
    [line] = caplog.messages
    assert line.endswith(logged)


@pytest.mark.parametrize(("headers", "rest"), [({}, 60), ({"Retry-After": "300"}, 300)])
async def test_after_a_429_nobody_asks_for_a_minute_or_as_long_as_it_says(
    stand_in, site, monkeypatch, headers, rest
):
    stand_in.fault = answering(status=429, headers=headers)
    for league, moment in enumerate((0, 1, rest)):
        monkeypatch.setattr(client, "now", lambda moment=moment: moment)
        with pytest.raises(Resting):
            await site.profile(league, "Ann")
    assert len(stand_in.requests) == 1
    stand_in.fault = None
    monkeypatch.setattr(client, "now", lambda: rest + 1)
    assert (await site.profile(1, "ann")).name == "Ann"


async def test_no_redirect_is_followed(stand_in, site):
    async with StandIn(lambda: 0).serving() as elsewhere:
        stand_in.fault = answering(status=302, headers={"Location": f"{elsewhere.url}/api/user/ann"})
        with pytest.raises(SiteFault):
            await site.profile(1, "Ann")
        assert not elsewhere.requests


async def test_a_reply_has_limits_of_size_and_time(stand_in, site, monkeypatch):
    packed = gzip.compress(b" " * (client.SIZE_LIMIT + 1))
    stand_in.fault = answering(body=packed, headers={"Content-Encoding": "gzip"})
    with pytest.raises(SiteFault, match="large"):
        await site.profile(1, "Ann")
    monkeypatch.setattr(client, "TIME_LIMIT", 0.01)
    stand_in.fault = lambda _: asyncio.Event().wait()
    with pytest.raises(SiteFault, match="Timeout"):
        await site.profile(1, "Ann")


@pytest.mark.parametrize("body", [b'{"id": "abcd', b"[]", b"\xff\xfe", b"[" * 100_000], ids=len)
async def test_nonsense_is_a_fault_and_not_an_absence_of_games(stand_in, site, body):
    stand_in.fault = answering(body=body)
    with pytest.raises(SiteFault):
        await site.games_between(1, "ann", "bob", 0)


async def test_an_empty_reply_is_no_games(stand_in, site):
    assert await site.games_between(1, "ann", "bob", 0) == []
    stand_in.fault = answering(body=b"\n\n")
    assert await site.games_between(1, "ann", "bob", 0) == []


@pytest.mark.parametrize(
    ("statuses", "winner", "ending"),
    [
        ("created started", None, Ending.UNFINISHED),
        ("aborted", None, Ending.ABORTED),
        ("mate resign outoftime timeout variantEnd", "black", Ending.BLACK_WON),
        ("outoftime timeout variantEnd draw stalemate insufficientMaterialClaim", None, Ending.DRAWN),
        ("noStart cheat unknownFinish", "white", Ending.ODD),
    ],
)
async def test_each_status_has_its_ending(stand_in, site, statuses, winner, ending):
    for status in statuses.split():
        stand_in.play("Ann", "Bob", winner, status=status)
    assert {it.ending for it in await site.games_between(1, "ann", "bob", 0)} == {ending}


@needs_shared
async def test_the_example_replies_are_read(stand_in, site):
    body = (SHARED / "sites/lichess-games.ndjson").read_bytes()
    stand_in.fault = answering(body=body)
    written = [json.loads(it) for it in body.splitlines() if it.strip()]
    assert [(it.link[-8:], it.began, it.rated) for it in await site.games_between(1, "a", "b", 0)] == [
        (it["id"], it["createdAt"] // 1000, it["rated"]) for it in written
    ]
    stand_in.fault = answering(body=(SHARED / "sites/lichess-users.json").read_bytes())
    assert Standing.CLOSED in (await site.standings(1, ["a"])).values()


@pytest.mark.parametrize(("terms", "rating"), [("45+45", 1900), ("10+5", 1700), ("3+2", 1900)])
async def test_the_rating_is_that_of_the_leagues_clock_or_else_the_slowest_with_games(
    stand_in, site, terms, rating
):
    perfs = {"classical": (9, 1900), "rapid": (9, 1700), "blitz": (0, 1500)}
    stand_in.add_user("Ann", perfs={key: {"games": it[0], "rating": it[1]} for key, it in perfs.items()})
    assert (await site.profile(1, "Ann", Terms.parse(terms))).rating == rating


@pytest.mark.parametrize("terms", ["45+45", "45+45 chess960"])
@pytest.mark.parametrize(("blitz_is_provisional", "rating"), [(False, 2250), (True, 2100)])
async def test_a_provisional_rating_gives_way_to_an_established_one_or_else_to_more_games(
    stand_in, site, terms, blitz_is_provisional, rating
):
    one_game = {"games": 1, "rating": 1310, "prov": True}
    perfs = {
        "classical": one_game,
        "chess960": one_game,
        "rapid": {"games": 30, "rating": 2100, "prov": True},
    }
    perfs["blitz"] = {"games": 20, "rating": 2250, "prov": blitz_is_provisional}
    stand_in.add_user("Ann", perfs=perfs)
    assert (await site.profile(1, "Ann", Terms.parse(terms))).rating == rating


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("45+45 rated", Terms(45, 45, True)),
        ("Rated, 45 + 45", Terms(45, 45, True)),
        ("3+2 blitz", Terms(3, 2)),
        ("5|3 unrated King of the Hill", Terms(5, 3, False, "kingofthehill")),
    ],
)
def test_a_leagues_game_is_read_as_people_type_it(typed, meant):
    assert Terms.parse(typed) == meant


@pytest.mark.parametrize("typed", ["45", "rapid", "181+0", "0+0", "5+3 rated casual", "5+3 go"])
def test_a_game_that_the_site_cannot_make_is_refused(typed):
    with pytest.raises(Refusal):
        Terms.parse(typed)


def test_a_simulation_knows_no_host_but_loopback():
    assert Client.loopback_only
    assert not client.is_loopback("https://127.0.0.1.example") and client.is_loopback("http://127.0.0.1:1")


@pytest.mark.parametrize(
    "typed",
    [
        "@ Queen_B",
        "Queen_B.",
        "<https://lichess.org/@/Queen_B>",
        "lichess.org/@/Queen_B?x=1",
        "https://lichess.org/@/Queen_B/perf/blitz",
    ],
)
def test_a_name_is_read_as_people_paste_it(site, typed):
    assert site.name_in(typed) == "Queen_B"


@pytest.mark.parametrize("fault", [answering(status=404, text="<html>"), cut_off], ids=["missing", "cut off"])
async def test_a_search_that_breaks_off_is_a_fault(stand_in, site, fault):
    stand_in.fault = fault
    with pytest.raises(SiteFault):
        await site.games_between(1, "ann", "bob", 0)
