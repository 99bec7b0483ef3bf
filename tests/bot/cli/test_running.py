"""The roundkeeper command, run as a process."""

import os
import subprocess
import sys
from pathlib import Path

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer, TestServer

from bot.app import create_bot
from bot.cli.hosting import serve
from bot.config import Config
from core.errors import Refusal
from tests.process.host import TOKEN
from tests.process.stand_in import StandIn, answer


def roundkeeper(*arguments, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    script = Path(sys.executable).with_name("roundkeeper")
    return subprocess.run([script, *arguments], cwd=cwd, env=environment, capture_output=True, text=True)


@pytest.mark.slow
def test_a_missing_token_gets_one_line(tmp_path):
    ran = roundkeeper("run", cwd=tmp_path)
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)
    assert "DISCORD_TOKEN" in ran.stderr


@pytest.mark.slow
def test_the_demo_plays_a_whole_league_and_leaves_nothing_behind(tmp_path):
    ran = roundkeeper("demo", cwd=tmp_path)
    assert (ran.returncode, ran.stderr) == (0, "")
    for expected in (
        "simulated",
        "9 players",
        ": the bye",
        "disputes",
        "by forfeit",
        "Suggested",
        "Played on Lichess",
        "Final standings",
        "has ended",
    ):
        assert expected in ran.stdout
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_the_demo_plays_a_team_league(tmp_path):
    ran = roundkeeper("demo", "--teams", cwd=tmp_path)
    assert (ran.returncode, ran.stderr) == (0, "")
    for expected in (
        "Make 4 teams?",
        "Rooks",
        "A substitute is needed",
        "You play board 2",
        "Final standings",
        "has ended",
    ):
        assert expected in ran.stdout


async def test_a_rejected_token_gets_one_line_without_the_token(tmp_path, monkeypatch):
    async def reject(_request):
        return web.json_response({"message": "401: Unauthorized"}, status=401)

    async with RawTestServer(reject) as stand_in:
        monkeypatch.setattr(discord.http.Route, "BASE", str(stand_in.make_url("")))
        with pytest.raises(Refusal, match="rejected DISCORD_TOKEN") as refusal:
            await serve(create_bot(Config(database=tmp_path / "league.db")), "not-a-token")
    assert "not-a-token" not in str(refusal.value)


class Refusing(StandIn):
    async def _sync(self, _request):
        errors = {"0": {"description": {"_errors": [{"code": "BAD", "message": "Must be shorter."}]}}}
        return answer({"code": 50035, "message": "Invalid Form Body", "errors": errors}, status=400)


async def test_a_refused_sync_gives_discords_reason(tmp_path, monkeypatch):
    async with TestServer(Refusing().app, host="127.0.0.1") as server:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}/api")
        with pytest.raises(Refusal, match=r"(?s)refused .* commands: .*50035.*Must be shorter"):
            await serve(create_bot(Config(database=tmp_path / "league.db")), TOKEN)
