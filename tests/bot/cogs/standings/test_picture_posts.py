"""Which posts have a picture, and what is sent when it cannot be."""

import os
from unittest.mock import Mock

import discord
import pytest

from bot.delivery.permissions import INVITED
from bot.demo.controls import find
from bot.worker import Worker
from tests.support.reading import reply, text
from tests.support.tables import table


def columns(picture):
    chart = picture.subject
    return {it.name.text: dict(zip(chart.figure_heads, it.figures, strict=True)) for it in chart.lines}


async def test_a_rounds_post_has_every_column_and_who_moved(club, drawn):
    await club.open(0, rounds=3, cut_size=2, tiebreaks="BH/C1,BH,SB,DE,WIN", live_standings="on")
    for name, rating in (("Ann", 1900), ("Bob", 1800), ("Cat", 1700)):
        await club.do(name, "register", rating=rating)
    await club.do("Dan", "register")
    await club.next_round()
    await club.play_round([("Ann", "Cat"), ("Bob", "Dan")])
    assert not any(line.move for line in drawn[-1].subject.lines)
    await club.next_round()
    await club.play("Ann", "Bob")
    await club.play("Dan", "Cat")
    await club.wait(30)

    # Bob met stronger players than Dan did. After round 1 the ranks were 1, 1, 3 and 3.
    chart = drawn[-1].subject
    assert [(it.name.text, it.move) for it in chart.lines] == [
        ("Ann", 0),
        ("Bob", -1),
        ("Dan", 0),
        ("Cat", -1),
    ]
    assert chart.figure_heads == ["Rating", "Pts", "W-D-L", "BH/C1", "BH", "SB", "H2H", "WIN"]
    assert [it["Rating"] for it in columns(drawn[-1]).values()] == ["1900", "1800", "-", "1700"]
    assert chart.rules == {2: "top 2"}
    [file] = club.said("Standings after round 2")[-1].attachments
    assert "2 Bob, 1 point, down 1" in file.description
    assert len(drawn) == 2 and not club.said("Live standings")[0].attachments


async def test_a_newcomer_has_not_moved(club, drawn):
    await club.play_round(await club.start(rounds=3))
    await club.do("Eve", "register")
    await club.play_round([pair[::-1] if "Eve" in pair[1] else pair for pair in await club.next_round()])
    [eve] = [it for it in drawn[-1].subject.lines if it.name.text == "Eve"]
    assert eve.number < 5 and not eve.move


async def test_the_picture_button_shows_the_page_in_view_privately(club, drawn):
    await club.open([f"P{number}" for number in range(1, 18)])
    second = await club.press("P1", "standings", await club.do("P1", "standings"), page=1)
    assert not drawn
    shown = reply(await club.press("P1", "standings_picture", second))
    assert shown.flags.ephemeral and shown.attachments
    assert list(columns(drawn[-1])) == [f"P{number}" for number in range(13, 18)]
    assert "Rating" not in drawn[-1].subject.figure_heads
    shown = await club.press("P1", "picture_me", shown)
    assert "P1" in columns(drawn[-1])
    back = reply(await club.press("P1", "standings", shown))
    assert "P1" in table(back) and not back.attachments


async def test_a_league_that_ends_early_has_a_last_picture(club):
    await club.play_round(await club.start(rounds=3))
    await club.press("Morgan", "end", await club.mod("league end"))
    assert club.said("has ended")[-1].attachments


async def test_the_text_goes_out_when_the_worker_dies(sim, club, monkeypatch):
    monkeypatch.setattr(sim.bot.painter, "run", lambda *_job: Worker().run(os._exit, 1))
    await club.play_round(await club.start(rounds=1))
    assert not club.said("Final standings")[0].attachments
    shown = text(await club.do("Ann", "player"))
    assert "beat Cat" in shown and "could not be shown" in shown


async def test_the_text_goes_out_without_attach_files(club, drawn):
    await club.grant_bot(INVITED & ~discord.Permissions(attach_files=True))
    await club.open(rounds=1)
    assert "Attach Files" in text(await club.mod("round pair"))
    await club.play_round(await club.next_round())
    assert club.said("Final standings") and not drawn


@pytest.mark.parametrize("status", [400, 403, 413])
async def test_the_text_goes_out_when_the_upload_is_refused(club, monkeypatch, status):
    send = discord.PartialMessageable.send

    async def refusing(channel, **message):
        if message.get("files"):
            raise discord.HTTPException(Mock(status=status), "No")
        return await send(channel, **message)

    monkeypatch.setattr(discord.PartialMessageable, "send", refusing)
    await club.play_round(await club.start(rounds=1))
    [posted] = club.said("Final standings")
    assert not posted.attachments and find(posted, "why_me")
