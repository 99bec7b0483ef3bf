"""A host whose commands Discord refuses is told why."""

import discord
import pytest
from aiohttp.test_utils import TestServer

from bot.app import create_bot
from bot.cli.hosting import serve
from bot.config import Config
from core.errors import Refusal
from tests.process.host import TOKEN
from tests.process.stand_in import StandIn, answer


class Refusing(StandIn):
    async def _sync(self, _request):
        errors = {"0": {"description": {"_errors": [{"code": "BAD", "message": "Must be shorter."}]}}}
        return answer({"code": 50035, "message": "Invalid Form Body", "errors": errors}, status=400)


async def test_a_refused_sync_gives_discords_reason(tmp_path, monkeypatch):
    async with TestServer(Refusing().app, host="127.0.0.1") as server:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}/api")
        with pytest.raises(Refusal, match=r"(?s)refused .* commands: .*50035.*Must be shorter"):
            await serve(create_bot(Config(database=tmp_path / "league.db")), TOKEN)
