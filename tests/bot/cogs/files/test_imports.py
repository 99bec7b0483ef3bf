"""Importing games, grids and rosters, and linking their guests to members."""

import json
from fractions import Fraction
from unittest.mock import AsyncMock

import discord
import pytest

from core.formats import read_tournament
from tests.support.archive import bring_in
from tests.support.reading import offered, text
from tests.support.shared import EVENTS, needs_shared

GAMES = b"Round,White,Black,Result\n1,Ana,Cy,1-0\n1,Bo,Di,draw\n1,Ed,Flo,0-1\n"
GRID = b"Ana - 1 0.5 ?\nBo 0 - ? 1\nCy 0.5 ? - 1\nDi ? 0 0 -\n"


async def test_an_import_changes_nothing_until_confirmed_and_then_goes_on(sim, club):
    asked = await club.mod("league import", file=("games.csv", GAMES), name="Winter")
    assert "6 new players" in text(asked) and "3 results" in text(asked)
    assert "no league yet" in text(await club.mod("standings"))
    await sim.restart()
    await club.press("Morgan", "bring_in", asked)
    half = Fraction(1, 2)
    assert await club.points() == {"Ana": 1, "Flo": 1, "Bo": half, "Di": half, "Cy": 0, "Ed": 0}
    draft = await club.mod("round pair")
    assert "Round 2 of 3" in text(draft) and "publish" in offered(draft)


async def test_a_guest_is_linked_even_if_they_joined_meanwhile(club):
    await bring_in(club, GAMES)
    await club.do("Anna", "register")
    await club.mod("mod link", player="Ana", member=club["Anna"])
    assert "Anna" not in await club.standings()
    assert "beat Cy" in text(await club.do("Anna", "player"))
    assert "already plays" in text(await club.mod("mod link", player="Bo", member=club["Anna"]))


async def test_a_half_played_grid_goes_on_as_a_round_robin(club):
    await bring_in(club, GRID)
    await club.mod("round publish")
    for name in ("Ana", "Bo"):
        await club.mod("mod result", player=name, result="win")
    assert await club.points() == {"Ana": Fraction(5, 2), "Bo": 2, "Cy": Fraction(3, 2), "Di": 0}
    assert club.said("Final standings")


async def test_a_roster_adds_members_and_guests_to_a_running_league(club):
    await club.start(2, rounds=3)
    roster = f"Name,Discord,Rating\nZed,{club['Zed'].id},1800\nYan,@{club['Yan'].name},\nGran,,\nAnn,,\n"
    await bring_in(club, roster.encode())
    assert set(await club.standings()) == {"Ann", "Bob", "Zed", "Yan", "Gran"}
    assert "rated 1800" in text(await club.do("Zed", "player"))
    assert "Yan" in text(await club.do("Yan", "player"))
    assert "only a roster" in text(await club.mod("league import", file=("games.csv", GAMES)))


@pytest.mark.parametrize("user", ["yan", "123456789012345678"])
async def test_nobody_becomes_a_guest_because_discord_does_not_answer(club, monkeypatch, user):
    monkeypatch.setattr(discord.Guild, "query_members", AsyncMock(side_effect=TimeoutError))
    roster = f"Name,Discord\nYan,{user}\nZed,\n".encode()
    assert "Try again in a minute" in text(await club.mod("league import", file=("roster.csv", roster)))


async def test_importing_is_for_moderators_and_bad_files_change_nothing(club):
    assert "Manage Server" in text(await club.do("Ann", "league import", file=("games.csv", GAMES)))
    assert "not JSON as" in text(await club.mod("league import", file=("x.json", b'{"players": 3}')))
    assert "10 MB" in text(await club.mod("league import", file=("x.csv", b"x" * 10_000_001)))
    assert "no league yet" in text(await club.mod("league list"))


@needs_shared
async def test_open_52_goes_on_with_round_5_and_honours_its_booked_byes(club):
    data = (EVENTS / "open-52-after-round-4.trf").read_bytes()
    event, expected = (
        read_tournament(data),
        json.loads((EVENTS / "open-52-after-round-4.expected.json").read_text()),
    )
    names = {player.number: player.name for player in event.players}
    await bring_in(club, data)
    assert {row["BH"] for row in (await club.standings()).values()} <= {
        Fraction(values["BH"]) for values in expected["values"].values()
    }
    await club.next_round()
    announcement = "\n".join(it.content for it in club.messages())
    booked = [names[bye.player] for bye in event.byes if bye.round == 5]
    assert "Round 5 of 9" in announcement and booked
    assert all(announcement.count(name) == 1 for name in names.values())
    assert all(f"{name}: the round off" in announcement for name in booked)


async def test_results_alone_do_not_overrule_the_leagues_format(club):
    await club.mod("league create", name="Winter", format="double-round-robin")
    await bring_in(club, GAMES)
    assert "Round 2 of" in text(await club.mod("round pair"))
    assert "everyone twice" in await club.rules()


async def test_a_roster_ties_guests_to_members_and_a_wrong_tie_can_be_cut(club):
    await bring_in(club, GAMES)
    roster = f"Name,Discord\nAna,{club['Anna'].id}\nBo,123456789012345678\n"
    assert "Not found" in text(await club.mod("league import", file=("r.csv", roster.encode())))
    await bring_in(club, roster.encode())
    assert len(await club.standings()) == 6 and "beat Cy" in text(await club.do("Anna", "player"))
    await club.mod("mod link", player="Ana")
    assert "not in" in text(await club.do("Anna", "player"))


async def test_nobody_is_stranded_outside_an_imported_round_robin(club):
    await club.open(["Ana", "Zed"])
    assert "no games for Zed" in text(await club.mod("league import", file=("grid.txt", GRID)))


@pytest.mark.slow
async def test_a_large_field_of_guests_needs_no_threads_and_fits_no_round_robin(club):
    await bring_in(club, "\n".join(["Name,Rating", *(f"Guest {it}," for it in range(513))]).encode())
    assert "holds 64" in text(await club.mod("league set", setting="format", value="round-robin"))
    assert "takes 512" in text(await club.mod("league set", setting="pairing", value="dutch"))
    await club.next_round()
    assert club.announced(1) and not club.channel.threads
