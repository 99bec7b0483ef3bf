"""Erasing a member's data."""

import pytest

from tests.support.disk import on_disk
from tests.support.league import text


async def erase(club, name):
    asked = await club.press(name, "Erase my data", await club.do(name, "privacy"))
    assert "erased" in text(await club.press(name, "Erase for good", asked))


@pytest.mark.slow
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


async def test_erasure_is_no_way_round_a_disqualification(sim, club):
    await club.open()
    await club.mod("mod drop", player="Ann", disqualify=True)
    await erase(club, "Ann")
    await sim.restart()
    assert "disqualified" in text(await club.do("Ann", "register"))
    assert b"barred" in on_disk(sim)
    await club.mod("league end")
    assert not any(person.barred for person in (await sim.bot.service.league(1)).people.values())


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
