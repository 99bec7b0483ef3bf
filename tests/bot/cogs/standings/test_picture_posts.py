"""Which posts have a picture, and what is sent when it cannot be."""

import os
from unittest.mock import Mock

import discord
import pytest

from bot.delivery.permissions import INVITED
from bot.demo.simulation import labels
from bot.worker import Worker
from tests.support.reading import text


async def test_only_the_final_standings_come_with_a_picture(club):
    await club.play_round(await club.start(rounds=3))
    assert not club.said("Standings after round 1")[0].attachments
    await club.mod("league end")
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
    assert not posted.attachments and "Why my rank?" in labels(posted)
