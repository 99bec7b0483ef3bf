"""A restore loses only what came after the backup, whether by the command or by hand."""

import asyncio
import shutil

import pytest
from click.testing import CliRunner

from bot import erasure
from bot.app import create_bot
from bot.cli import roundkeeper
from core.league.settings import DAY, WEEK
from storage import backup, leagues, ledger
from storage.errors import StorageError
from tests.bot.cogs.files.test_exports import take_out
from tests.compatibility.make_fixture import HERE
from tests.support.archive import bring_in
from tests.support.reading import text
from tests.support.visitors import another_server


class Host:
    def __init__(self, sim, by_hand):
        self.sim, self.by_hand = sim, by_hand
        self.database = sim.config.database
        self.copy = self.database.parent / "elsewhere" / "copy.db"
        self.database.with_name("config.toml").write_text(f'database = "{self.database.name}"')

    async def back_up(self):
        await backup.back_up(self.database, self.copy)

    async def run(self, *arguments):
        config = str(self.database.with_name("config.toml"))
        return await asyncio.to_thread(CliRunner().invoke, roundkeeper, [*arguments, "--config", config])

    async def restore(self, after=0):
        await self.sim.stop()
        if self.by_hand:
            shutil.copy(self.copy, self.database)
        else:
            assert (await self.run("restore", str(self.copy))).exit_code == 0
        await self.sim.restart(after)


@pytest.fixture
def host(sim):
    return Host(sim, by_hand=True)


@pytest.fixture(params=[True, False], ids=["by hand", "by the command"])
def any_host(sim, request):
    return Host(sim, request.param)


@pytest.mark.slow
async def test_lost_games_are_never_forfeited_and_no_round_comes_out_twice(club, any_host):
    pairs = await club.start(rounds=3, auto_rule="on", auto_advance="thursday 00:00")
    await club.play(*pairs[1])
    await any_host.back_up()
    await club.play(*pairs[0])
    await club.wait(WEEK + DAY)
    await any_host.restore()
    (news,) = club.said("have lost what came after")
    assert club.pinged(news) == [club["Ann"].id, club["Cat"].id]
    await club.wait(2 * WEEK)
    assert "Only moderators" in text(await club.press("Ann", "carry_on", *club.offering("carry_on")))
    assert "when a moderator" in text(await club.press("Morgan", "carry_on", await club.mod("league panel")))
    await club.wait(2 * WEEK)
    assert len(club.announced(2)) == 1 and not await club.strikes("Ann") and not club.offering("carry_on")
    assert "may have lost their result" in text(await club.mod("mod queue"))


async def test_an_old_card_records_nothing_and_live_cards_work_again(club, host):
    await club.start()
    await host.back_up()
    await club.do("Cat", "report", result="win")
    old = club.card_for(club["Ann"], "confirm")
    await host.restore()
    await club.do("Ann", "report", result="win")
    for name in ("Cat", "Ann"):
        assert "out of date" in text(await club.press(name, "confirm", old))
    assert "Your move" in text(await club.press("Cat", "match", *club.announced(1)))
    assert "Rules" in text(await club.press("Cat", "/rules", *club.channel.pinned_messages()))
    await club.report("Bob", "win", club.card_for(club["Bob"], "ask_result"))
    await host.sim.restart()  # which is no second restore
    await club.press("Cat", "confirm")
    assert (await club.points())["Ann"] == 1 and len(club.said("have lost what came after")) == 1


async def test_no_league_or_game_gets_an_id_again_however_often_it_is_restored(club, host):
    await club.open(2)
    await host.back_up()
    first, seen = club.channel, []
    for turn in range(3):
        club.channel = first
        await club.next_round()
        games = set((await host.sim.bot.service.league(1)).games)
        club.channel = club.guild.create_text_channel(f"new-{turn}")
        await club.open(0)
        seen += [*(("game", game) for game in games), ("league", (await club.league()).id)]
        (card,) = club.offering("join")
        await host.restore()
        assert "made after that backup" in text(await club.press("Eve", "join", card))
    assert len(set(seen)) == 6


async def test_erasures_deletions_and_retired_links_hold(club, any_host):
    first = club.channel
    await club.start(public_page="on")
    club.channel = club.guild.create_text_channel("doomed")
    await club.open(0)
    await any_host.back_up()
    await club.press("Morgan", "delete", await club.mod("league delete"))
    club.channel = first
    await club.erase("Ann")
    await club.set(public_page="off")
    await any_host.restore()
    league = await club.league()
    assert league.id == 1 and not league.home.page_key and club["Ann"].id not in league.accounts
    assert club.said("Its public page is off") and not club.said("may be back")
    kept = ledger.path_of(any_host.database, any_host.sim.config.backups).read_text()
    assert str(club["Ann"].id) not in kept


async def test_somebody_who_came_back_before_the_backup_is_not_erased_again(club, host):
    await club.open(2, public_page="on")
    key = (await club.league()).home.page_key
    await club.erase("Ann")
    await club.do("Ann", "register")
    await host.back_up()
    await host.restore()
    league = await club.league()
    assert league.entry_of(club["Ann"].id).active and league.home.page_key == key


async def test_without_the_fingerprints_it_says_so_and_renews_every_link(club, any_host, caplog):
    await club.open(2, public_page="on")
    key = (await club.league()).home.page_key
    await any_host.back_up()
    await any_host.sim.stop()
    shutil.rmtree(any_host.sim.config.backups)
    any_host.database.unlink()
    await any_host.restore()
    assert (await club.league()).home.page_key not in ("", key)
    assert club.said("may be back") and club.said("has a new link") and "no fingerprints" in caplog.text


async def test_a_plain_copy_of_the_stopped_file_is_known_too(club, host):
    await club.open(2)
    await host.sim.stop()
    host.copy.parent.mkdir()
    shutil.copy(host.database, host.copy)
    await host.sim.restart()
    await club.erase("Ann")
    await host.restore()
    assert club.offering("carry_on") and club["Ann"].id not in (await club.league()).accounts


@pytest.mark.parametrize("number", [1, 2])
async def test_an_earlier_releases_backup_is_made_safe_too(club, any_host, number):
    await club.open(0)
    any_host.copy = HERE / f"format-{number}.db"
    await any_host.restore()
    service = any_host.sim.bot.service
    running = [await service.league(it.id) for it in await leagues.listings(service.reader) if not it.ended]
    assert running and all(league.restored_in for league in running)


async def test_the_command_keeps_every_file_that_it_replaces(club, host):
    await club.open(2)
    await host.back_up()
    await club.do("Cat", "register")
    assert "already running" in str((await host.run("restore", str(host.copy))).exception)
    await host.sim.stop()
    before = host.database.read_bytes()
    for _ in range(2):
        assert "is kept as" in (await host.run("restore", str(host.copy))).output
    kept = [path.read_bytes() for path in backup.side_copies(host.database)]
    assert len(kept) == 2 and before in kept


@pytest.mark.parametrize(("content", "why"), [(None, "no file"), (b"", "empty"), (b"junk" * 99, "damaged")])
async def test_the_command_replaces_nothing_with_a_bad_file(club, host, content, why):
    await club.open(2)
    await host.sim.stop()
    before, bad = host.database.read_bytes(), host.database.with_name("bad.db")
    if content is not None:
        bad.write_bytes(content)
    assert why in str((await host.run("restore", str(bad))).exception)
    assert host.database.read_bytes() == before and not backup.side_copies(host.database)


@pytest.mark.parametrize("name", ["league-20260101-000000.db", "before-the-final.db"])
async def test_the_bot_does_not_start_empty_beside_its_backups(club, host, name):
    await club.open(2)
    await backup.back_up(host.database, host.sim.config.backups / name)
    await host.sim.stop()
    host.database.unlink()
    bot = create_bot(host.sim.config)
    with pytest.raises(StorageError, match=f"roundkeeper restore .*{name}.*begin afresh"):
        await bot.setup_hook()
    assert not host.database.exists()
    shutil.rmtree(host.sim.config.backups)
    await host.sim.restart()
    assert not await leagues.any_stored(host.sim.bot.service.reader)


@pytest.fixture
async def retracted(club, host):
    """Backed up, with a copy of the backup folder. Then Ann is erased, and the bot stopped."""
    await club.open(2, public_page="on")
    await host.back_up()
    shutil.copytree(host.sim.config.backups, host.copy.parent / "backups")
    await club.erase("Ann")
    await host.sim.stop()
    return host


async def is_back(club, name):
    return club[name].id in (await club.env.bot.service.league(1)).accounts


async def test_an_empty_start_in_between_forgets_no_erasure(club, retracted):
    retracted.database.unlink()
    await retracted.sim.restart()
    await retracted.restore()
    assert not await is_back(club, "Ann")


@pytest.mark.parametrize("ledger_is", ["another database's", "an old copy"])
async def test_fingerprints_that_may_lack_something_count_as_absent(club, retracted, ledger_is):
    retracted.database.unlink()
    folder = retracted.sim.config.backups
    folder.rename(folder.with_name("lost"))
    if ledger_is == "an old copy":
        shutil.copytree(retracted.copy.parent / "backups", folder)
    else:
        await retracted.sim.restart()
        await club.open(0)
    await retracted.restore()
    assert club.said("may be back") and club.said("has a new link")


async def test_the_command_takes_the_fingerprints_from_the_file_that_it_replaces(club, retracted):
    shutil.rmtree(retracted.sim.config.backups)
    retracted.by_hand = False
    await retracted.restore()
    assert not await is_back(club, "Ann") and not club.said("may be back")


async def test_another_databases_fingerprints_are_no_sign_of_a_restore(club, retracted):
    folder = retracted.sim.config.backups
    for _ in range(2):
        await retracted.sim.restart()
    await retracted.sim.stop()
    retracted.database.unlink()
    away = folder.rename(folder.with_name("away"))
    await retracted.sim.restart()
    await club.open(0)
    await retracted.sim.stop()
    shutil.copytree(away, folder, dirs_exist_ok=True)
    await retracted.sim.restart()
    assert not club.said("restored from a backup")


async def test_a_report_whose_dispute_may_be_lost_does_not_stand_but_a_new_one_does(club, host):
    await club.start()
    await club.do("Ann", "report", result="win")
    await host.back_up()
    await club.dispute("Cat")
    await host.restore()
    assert "it stands" not in text(await club.do("Bob", "report", result="win")) + text(
        await club.do("Dan", "match")
    )
    assert "No timer runs" in text(await club.mod("mod queue"))
    await club.press("Morgan", "carry_on", *club.offering("carry_on"))
    await club.wait(2 * DAY)
    points = await club.points()
    assert (points["Ann"], points["Bob"]) == (0, 1)


async def test_a_round_that_follows_the_results_is_left_to_a_moderator_who_is_told(club, host):
    pairs = await club.start(rounds=3, auto_advance="results")
    await host.back_up()
    await host.restore()
    await club.press("Morgan", "carry_on", *club.offering("carry_on"))
    await club.play_round(pairs)
    await club.wait(DAY)
    assert not club.announced(2) and len(club.said("could not put out round 2")) == 1


async def test_a_guest_that_an_import_made_is_erased_again(sim, club, host):
    await club.start(["Chiyo", "Bob"])
    [data] = await take_out(club, "json")
    away = await another_server(sim, club, "Bob")
    await bring_in(away, data)
    await club.press("Morgan", "delete", await club.mod("league delete"))  # her ID is now nowhere
    await host.back_up()
    await erasure.erase(sim.bot.service, club["Chiyo"].id)
    await host.restore()
    assert "Chiyo" not in {person.name for person in (await sim.bot.service.league(2)).people.values()}


async def test_an_export_waits_for_erasures_to_be_repeated_and_spares_backups(club, host):
    await club.open(2)
    await host.back_up()
    await club.erase("Ann")
    export = "export", "1", "--format", "csv"
    assert "is a backup" in str((await host.run(*export, "--output", str(host.copy))).exception)
    await host.sim.stop()
    await host.run("restore", str(host.copy))
    assert "before an erasure" in str((await host.run(*export)).exception)
    await host.sim.restart()
    exported = (await host.run(*export)).output
    assert "Bob" in exported and "Ann" not in exported
