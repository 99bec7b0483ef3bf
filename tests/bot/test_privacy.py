"""Erasure, deletion, leaving a server, and flooding."""

from core.league.settings import DAY
from tests.support.league import text


def on_disk(sim):
    database = sim.config.database
    return b"".join(path.read_bytes() for path in database.parent.glob(f"{database.name}*"))


async def erase(club, name):
    asked = await club.press(name, "Erase my data", await club.do(name, "privacy"))
    assert "erased" in text(await club.press(name, "Erase for good", asked))


async def test_erasure_goes_down_to_the_bytes_and_leaves_the_results(sim, club):
    crowd = [f"somebody-{number}" for number in range(150)]  # enough for pages to split and merge
    await club.open(["Zebedee"], threads="off")
    await club.do("Zebedee", "register", game_name="zebzeb")
    for name in crowd:
        await club.do(name, "register")
    [(_, opponent), *_] = await club.next_round()
    await club.do("Zebedee", "schedule", when="sat 7pm", timezone="Reykjavik")
    await club.do(opponent, "report", result="win")
    await club.dispute("Zebedee", "quixotic reason")
    await club.mod("mod result", player="Zebedee", result="win", reason="ZEBEDEE showed proof")
    shown = text(await club.do("Zebedee", "privacy"))
    assert all(fact in shown for fact in ("zebzeb", "Reykjavik", "2 reasons"))

    for name in ("Zebedee", *crowd[::5]):
        await erase(club, name)
    stored = on_disk(sim)
    for name in ("Zebedee", *crowd[::5]):
        account = club[name].id
        assert not any(
            trace in stored for trace in (f'"{name}"'.encode(), str(account).encode(), account.to_bytes(8))
        )
    assert not any(trace in stored for trace in (b"ZEBEDEE", b"zebzeb", b"quixotic", b"Reykjavik"))
    assert "1 point" in text(await club.mod("player", player="Former player 2"))
    assert "Nothing is stored" in text(await club.do("Zebedee", "privacy"))


async def test_erasure_drops_a_player_from_a_running_league(club):
    await club.start()
    await erase(club, "Ann")
    assert "Cat wins by forfeit against Former player 2" in club.pings("Cat")[-1].content


async def test_e13_erasure_is_no_way_round_a_disqualification(sim, club):
    await club.open()
    await club.mod("mod drop", player="Ann", disqualify=True)
    await erase(club, "Ann")
    await sim.restart()
    assert "disqualified" in text(await club.do("Ann", "register"))
    assert b"barred" in on_disk(sim)
    await club.mod("league end")
    assert not any(person.barred for person in (await sim.bot.service.league(1)).people.values())


async def test_deleting_a_league_asks_first(sim, club):
    await club.start()
    asked = await club.mod("league delete")
    assert "Ann" in await club.standings()
    await club.press("Morgan", "Delete for good", asked)
    assert b"Winter" not in on_disk(sim)
    await club.mod("league create", name="Spring")
    assert "not in this server" in text(await club.press("Eve", "Join", club.messages()[0]))


async def test_a_servers_data_goes_thirty_days_after_the_bot_leaves(sim, club):
    await club.open()
    await club.remove_bot()
    await club.wait(29 * DAY)
    assert b"Winter" in on_disk(sim)
    await club.wait(2 * DAY)
    assert b"Winter" not in on_disk(sim)


async def test_one_member_cannot_flood_the_league(club):
    await club.open(1)
    answers = [text(await club.do("Bob", ("register", "drop")[turn % 2])) for turn in range(70)]
    assert "too fast" not in answers[50] and "too fast" in answers[-1]
    assert "Ann" in text(await club.do("Ann", "standings"))
    await club.wait(60)
    assert "too fast" not in text(await club.do("Bob", "standings"))


async def test_an_unexpected_error_gives_a_reference_that_finds_its_traceback(
    club, logged_errors, monkeypatch
):
    await club.open(1)
    monkeypatch.setattr("bot.cogs.help.league_rules.rules", lambda _league: 1 / 0)
    reference = text(await club.do("Ann", "rules")).split("`")[1]
    logged = logged_errors.pop()
    assert reference in logged and "ZeroDivisionError" in logged


async def test_erasure_reaches_a_spent_import_and_spares_other_peoples_reasons(sim, club):
    games = b"Round,White,Black,Result\n1,Will,Bo,1-0\n1,Cy,Di,1-0\n"
    await club.press("Morgan", "Confirm import", await club.mod("league import", file=("games.csv", games)))
    await club.mod("mod link", player="Will", member=club["Will"])
    await club.mod("mod adjust", player="Bo", points="-1", reason="Next time it will be more")
    await erase(club, "Will")
    assert b"Will" not in on_disk(sim)
    assert "it will be more" in text(await club.mod("standings"))


async def test_no_undo_brings_an_erased_player_back(club):
    await club.open()
    await club.mod("mod drop", player="Ann")
    await erase(club, "Ann")
    assert "depend on it" in text(await club.mod("mod undo"))


async def test_a_deleted_league_leaves_the_backups_within_a_week(sim, club):
    await club.open()
    await club.wait(2 * DAY)
    await club.press("Morgan", "Delete for good", await club.mod("league delete"))
    await club.wait(8 * DAY)
    copies = list(sim.config.backups.iterdir())
    assert copies and not any(b"Winter" in path.read_bytes() for path in copies)
