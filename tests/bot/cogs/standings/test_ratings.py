"""/ratings, and the career in /player. When two newcomers meet, they end on 1662 and 1338."""

import asyncio
import re

import discord
import pytest

from bot import erasure
from bot.series_ratings import seed_order, series_of
from storage import leagues
from tests.support.archive import bring_in
from tests.support.reading import doing, offered, text
from tests.support.tables import block, table


def ratings(shown):
    return dict(re.findall(r"(?m)^ *\d+ +(\S.*?) +(\d+\??) +\d+$", "\n".join(block(shown))))


async def season(club, name, winner, loser):
    await club.mod("league create", name=name)
    await club.set(series="Club")
    for who in (winner, loser):
        await club.do(who, "register")
    await club.next_round()
    await club.play(winner, loser)
    await club.mod("league end")


async def test_a_league_without_a_series_is_rated_alone_and_adds_nothing_to_player(club):
    await club.start(2)
    assert "no ratings yet" in text(await club.do("Zed", "ratings"))
    await club.play("Ann", "Bob")
    shown = await club.do("Bob", "ratings")
    assert ratings(shown) == {"Ann": "1662?", "Bob": "1338?"} and "**2** of 2" in text(shown)
    player = await club.do("Ann", "player")
    assert "1662" not in text(player) and "career" not in offered(player)


async def test_player_shows_the_career_its_chart_and_the_record_against_the_asker(club, drawn):
    await season(club, "Winter", "Ann", "Bob")
    await season(club, "*Spring*", "Ann", "Bob")
    player = await club.do("Bob", "player", player="Ann")
    assert "2 titles" in text(player) and "0 won, 2 lost" in text(player)
    career = text(await club.press("Bob", "career", player))
    assert "Winter" in career and r"\*Spring\*" in career
    first, second = drawn[-1].subject.readings
    assert first == (1, 1662, 290) and second.season == 2
    assert "against them" not in text(await club.do("Ann", "player"))
    all_time = await club.press("Bob", "ratings", await club.do("Bob", "ratings"), board="all-time")
    assert table(all_time)["Ann"] == {"#": 1, "T": 2, "Pts": 2, "G": 2}


async def test_a_correction_two_seasons_back_flows_through(club):
    for name, *players in (("One", "Ann", "Bob"), ("Two", "Cat", "Dan"), ("Three", "Eve", "Fay")):
        await season(club, name, *players)
    assert ratings(await club.mod("ratings"))["Ann"] == "1662?"
    await club.correct(player="Ann", result="loss", league="One")
    assert ratings(await club.mod("ratings"))["Ann"] == "1338?"


async def test_an_erased_player_and_a_deleted_league_are_gone_at_once(club):
    await season(club, "Winter", "Ann", "Bob")
    await season(club, "Spring", "Cat", "Dan")
    before = await club.mod("ratings")
    assert "career in Club" in text(await club.do("Ann", "privacy"))
    await club.erase("Ann")
    assert ratings(await club.mod("ratings")) == {"Cat": "1662?", "Bob": "1338?", "Dan": "1338?"}
    stale = text(await doing(before, "career")[0].use(club.moderator))
    assert "no career" in stale and "Ann" not in stale
    await club.press("Morgan", "delete", await club.mod("league delete", league="Winter"))
    assert list(ratings(await club.mod("ratings"))) == ["Cat", "Dan"]


async def test_a_hidden_season_counts_but_is_not_shown(club, drawn):
    public, hidden = club.channel, {club["Zed"]: discord.PermissionOverwrite(view_channel=False)}
    club.channel = club.guild.create_text_channel("secret", overwrites=hidden)
    await season(club, "Secret", "Ann", "Bob")
    club.channel = public
    await season(club, "Spring", "Ann", "Cat")
    everything, shown = ratings(await club.mod("ratings")), await club.do("Zed", "ratings")
    assert ratings(shown) == {name: everything[name] for name in ("Ann", "Cat")}
    career = text(await doing(shown, "career")[0].use(club["Zed"]))
    assert "1 title" in career and "Secret" not in career and len(drawn[-1].subject.readings) == 1


async def test_a_long_table_has_pages_and_finds_the_asker(club):
    await club.mod("league create", name="Winter")
    games = "".join(f"1,Winner {it},Zed {it},1-0\n" for it in range(15))
    await bring_in(club, f"Round,White,Black,Result\n{games}".encode())
    await club.mod("mod link", player="Zed 9", member=club["Zed"])
    first = await club.do("Zed", "ratings")
    assert len(ratings(first)) == 20 and max(map(len, block(first))) <= 30
    assert len(ratings(await club.press("Zed", "ratings_me", first))) == 10


async def test_past_seasons_are_read_once_and_stay_out_of_the_writers_cache(club, sim, monkeypatch):
    await season(club, "Winter", "Bob", "Ann")
    await club.open(3, series="Club")
    league, service, loads, load = await club.league(), sim.bot.service, [], leagues.load
    service.writer.committed.pop(1)
    monkeypatch.setattr(leagues, "load", lambda reader, number: loads.append(number) or load(reader, number))
    first, second = await asyncio.gather(series_of(service, league), series_of(service, league))
    await club.do("Dan", "register")
    assert first is second is await series_of(service, league)
    assert [*map(league.name, await seed_order(service, league))] == ["Bob", "Ann", "Cat"]
    assert loads == [1] and 1 not in service.writer.committed


@pytest.mark.parametrize("on_disk", [False, True])
async def test_a_digest_that_an_erasure_overtakes_is_not_kept(club, sim, monkeypatch, on_disk):
    await season(club, "Winter", "Ann", "Bob")
    league, service = await club.league(), sim.bot.service
    if on_disk:
        service.writer.committed.clear()
    to_thread, pending = asyncio.to_thread, [club["Ann"].id]

    async def overtaken(*work):
        done = await to_thread(*work)
        if pending:
            await erasure.erase(service, pending.pop())
        return done

    monkeypatch.setattr(asyncio, "to_thread", overtaken)
    await series_of(service, league)
    assert "Ann" not in repr(await series_of(service, league))
