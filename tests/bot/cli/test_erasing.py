"""`roundkeeper erase`, beside a running bot and without one."""

import asyncio
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot import terminal_erasures
from bot.cli import erasing, roundkeeper
from bot.delivery.permissions import INVITED
from storage.database import open_database
from tests.storage.files import add_league, execute
from tests.support.disk import on_disk
from tests.support.reading import text
from tests.support.server import WITH_ROLES, trust_moderator

STRANGER = "123456789012345678"


@pytest.fixture(autouse=True)
def in_the_bots_folder(tmp_path, monkeypatch):
    (tmp_path / "config.toml").write_text('database = "league.db"\n')
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(terminal_erasures, "LOOK_SECONDS", 0.02)


async def erase(account):
    """What it printed, or its refusal."""
    ran = await asyncio.to_thread(CliRunner().invoke, roundkeeper, ["erase", str(account)])
    return str(ran.exception) if ran.exception else ran.output


def is_stored(sim, member):
    return any(it in on_disk(sim) for it in (b'"Ann"', str(member.id).encode(), member.id.to_bytes(8)))


@pytest.fixture
async def role(club):
    role = club.guild.create_role("Players")
    await trust_moderator(club)
    await club.grant_bot(WITH_ROLES)
    await club.start(player_role="Players")
    await club.mod("mod adjust", player="Ann", points="-1", reason="late")
    assert role.id in club.roles_of(club["Ann"])
    return role


async def test_the_running_bot_erases_and_takes_back_the_role(sim, club, role, tmp_path):
    said = await erase(club["Ann"].id)
    for fact in (
        "League 1, Winter",
        "1 reason",
        "Former player 2",
        "dropped",
        "no longer have the player role",
    ):
        assert fact in said
    assert role.id not in club.roles_of(club["Ann"])
    assert not is_stored(sim, club["Ann"]) and not list(tmp_path.glob("*erase*"))
    await sim.env.settle()
    assert "Ann" not in await club.standings()
    assert "Nothing is stored" in await erase(club["Ann"].id)


async def test_a_role_that_discord_will_not_give_up_is_named(sim, club, role):
    await club.grant_bot(INVITED)
    assert f"{role.id}. Take it by hand" in await erase(club["Ann"].id)
    assert not is_stored(sim, club["Ann"])


async def test_with_the_bot_off_the_role_and_the_news_wait_for_its_start(sim, club, role):
    await sim.stop()
    assert "when it next starts" in await erase(club["Ann"].id)
    assert b'"Ann"' not in on_disk(sim)
    await sim.restart()
    assert role.id not in club.roles_of(club["Ann"]) and not is_stored(sim, club["Ann"])
    assert "Cat wins by forfeit against Former player 2" in text(club.pings("Cat")[-1])


async def test_reasons_stored_by_the_first_release_are_erased_and_its_copy_is_named(tmp_path):
    database = shutil.copy(Path(__file__).parents[2] / "compatibility/format-1.db", tmp_path / "league.db")
    [(account,)] = execute(database, "SELECT account FROM people WHERE league = 1 AND number = 2")
    assert "league-format-1.db" in await erase(account)
    # Their own link goes, and their opponent's dispute.
    notes = execute(database, "SELECT text FROM notes WHERE league = 1")
    assert [it for (it,) in notes] == ["", "", "Away", "Late", "Late"]


async def test_a_bot_that_does_not_answer_is_reported_and_no_request_is_left(tmp_path, monkeypatch):
    monkeypatch.setattr(erasing, "PATIENCE", 0.1)
    await add_league(tmp_path / "league.db", "Winter")
    async with open_database(tmp_path / "league.db"):
        assert "did not answer" in await erase(STRANGER)
    assert not list(tmp_path.glob("*erase*"))


@pytest.mark.parametrize(
    "typed", ["ann", "", "12345", "1.2e17", "0" * 18, "9" * 19, "١" * 18, f"<@{STRANGER}>"]
)
async def test_a_bad_id_is_refused(typed):
    assert "is not a Discord ID" in await erase(typed)


async def test_a_missing_database_is_not_made(tmp_path):
    assert "There is no database" in await erase(STRANGER)
    assert not list(tmp_path.glob("league.db*"))
