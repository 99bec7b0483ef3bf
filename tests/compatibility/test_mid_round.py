"""The first release's databases, moved into a simulated server in mid-round, carry on.

That release wrote format-1-running.db 25 hours into round 1 of a weekly league with `auto_rule` on.
Ann has just reported a win over Eve, and Bob has just claimed against Fay: each has a day to answer.
Cat and Gus have agreed on hour 30. Dan and Hal have done nothing.
"""

import json
import shutil
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.app import create_bot
from core.league.codec import decode_notice
from core.league.model import Basis
from core.league.settings import DAY, HOUR
from tests.compatibility.make_fixture import HERE
from tests.support.league import NAMES, Club
from tests.support.reading import text

FINAL = 3  # the league in which Ann has reported the final, and that card has yet to be posted


async def moved_in(sim, league, file="format-1.db"):
    """Give its channel, threads, people and messages the IDs of real ones, and ask for every post again."""
    club = Club(sim.env)
    await club.grant_bot()
    places, messages = {}, {}
    with closing(sqlite3.connect(f"{(HERE / file).as_uri()}?immutable=1", uri=True)) as old:
        [(home,)] = old.execute("SELECT home FROM leagues WHERE id = ?", (league,))
        posts = old.execute("SELECT channel, message FROM posts WHERE league = ?", (league,)).fetchall()
    with sim.env.time_context():
        channel = places[json.loads(home)["channel"]] = sim.bot.get_channel(club.channel.id)
        for place, message in posts:
            if place not in places:
                places[place] = await channel.create_thread(name="R1", type=discord.ChannelType.public_thread)
            if message:
                messages[message] = await places[place].send("As it was posted")
    await sim.stop()
    shutil.copy(HERE / file, sim.config.database)
    with closing(sqlite3.connect(sim.config.database)) as database, database:
        database.execute("PRAGMA foreign_keys = ON")
        database.execute("DELETE FROM leagues WHERE id != ?", (league,))
        database.execute(
            "UPDATE leagues SET server = ?1, home = json_set(home, '$.server', ?1, '$.channel', ?2)",
            (club.guild.id, channel.id),
        )
        database.executemany(
            "UPDATE people SET account = ?1, person = json_set(person, '$.account', ?1)"
            " WHERE json_extract(person, '$.handle') = ?2",
            [(club[name].id, name) for name in ("Morgan", *NAMES)],
        )
        for column, moved in (("channel", places), ("message", messages)):
            sql = f"UPDATE posts SET {column} = ? WHERE {column} = ?"
            database.executemany(sql, [(new.id, was) for was, new in moved.items()])
        database.create_function("lane", 1, lambda stored: decode_notice(stored).lane)
        database.execute("INSERT INTO outbox SELECT NULL, league, lane(notice), notice FROM posts")
    return club


@pytest.mark.parametrize("league", [1, 2, FINAL])
async def test_no_message_is_posted_again(sim, league):
    club = await moved_in(sim, league)
    before = {message.id for message in club.messages()}
    await sim.env.restart_bot(create_bot(sim.config))
    new = [message for message in club.messages() if message.id not in before]
    [narrowed] = club.said("can now join its league")
    new = [message for message in new if message.id != narrowed.id]
    assert len(new) == (league == FINAL) and all("Ana beat Bo" in text(it) for it in new)
    assert await sim.bot.service.reader.rows("SELECT * FROM outbox") == []


async def test_a_posted_button_settles_the_game(sim):
    club = await moved_in(sim, FINAL)
    await sim.env.restart_bot(create_bot(sim.config))
    assert "Ana beat Bo" in text(await club.press_id("Morgan", "rk:rule:3:5:1:win"))
    assert club.said("Final placing")


async def upgraded_while_running(sim):
    await sim.env.advance_time(25 * HOUR)
    club = await moved_in(sim, 1, "format-1-running.db")
    await sim.env.restart_bot(create_bot(sim.config))
    return club


async def bases(club):
    return [it.decision and it.decision.basis for it in (await club.league()).games_in(1)]


async def test_timers_that_were_running_fire_on_time_and_once(sim):
    club = await upgraded_while_running(sim)
    await club.wait(4 * HOUR + 1)  # an hour before the agreed time
    assert [club.pinged(it) for it in club.said("Your game starts")] == [[club["Cat"].id, club["Gus"].id]]
    await club.wait(20 * HOUR - 2)
    assert await bases(club) == [None] * 4
    await club.wait(2)
    assert await bases(club) == [Basis.UNOPPOSED, Basis.NO_SHOW, None, None]
    await club.wait(5 * DAY)  # just past the weekly slot
    assert await bases(club) == [Basis.UNOPPOSED, Basis.NO_SHOW, None, Basis.AUTOMATIC]
    assert len(club.announced(2)) == 1


async def test_the_players_buttons_work_as_they_were_posted(sim):
    club = await upgraded_while_running(sim)
    await club.press_id("Eve", "rk:confirm:1:1:21")
    await club["Fay"].submit_modal(
        await club.press_id("Fay", "rk:ask_object:1:2:19"), {"reason": "I was ill"}
    )
    await club["Cat"].submit_modal(await club.press_id("Cat", "rk:ask_score:1:3"), {"score": "2-1"})
    await club.press_id("Gus", "rk:report:1:3:loss")
    await club.press_id("Dan", "rk:report:1:4:draw")
    await club.wait(2 * DAY)
    assert await bases(club) == [Basis.AGREED, None, Basis.AGREED, Basis.UNOPPOSED]
