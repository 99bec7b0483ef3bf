"""Erasing a member's data."""

import json

import pytest
from msgspec.structs import replace

from core.league.settings import DAY
from tests.support.disk import on_disk
from tests.support.league import Club
from tests.support.reading import reply, text
from tests.support.server import WITH_ROLES, trust_moderator


async def erase(club, name):
    assert "erased" in text(await club.erase(name))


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
    await club.press("Morgan", "end", await club.mod("league end"))
    await club.wait(29 * DAY)
    assert b"barred" in on_disk(sim)
    await club.wait(2 * DAY)
    assert b"barred" not in on_disk(sim)


async def test_erasure_takes_back_the_player_role(club):
    role = club.guild.create_role("Players")
    await trust_moderator(club)
    await club.grant_bot(WITH_ROLES)
    await club.open(2, player_role="Players")
    await erase(club, "Ann")
    assert [role.id in club.roles_of(club[name]) for name in ("Ann", "Bob")] == [False, True]


async def test_erasure_spares_questions_about_other_people_here_and_elsewhere(sim, club):
    elsewhere = Club(sim.env, "Elsewhere")
    roster = await elsewhere.mod("league import", file=("roster.csv", b"Name,Rating\nEve,1500\nDee,1600\n"))
    await club.start()
    await club.mod("mod edit", player="Ann", name="e")
    # Ann joined in log entry 2, and Bob is player 2.
    asked = await club.mod("mod drop", player="Bob", disqualify=True, forfeit_games=True, reason="engine use")
    await erase(club, "Ann")
    assert "is disqualified" in text(await club.press("Morgan", "forfeit_all", asked))
    assert "expired" not in text(await elsewhere.press("Morgan", "bring_in", roster))


async def test_erasure_reaches_reasons_and_imports_that_wait_to_be_confirmed(sim, club):
    await club.start()
    await club.play("Ann", "Cat")
    await club.mod("mod adjust", player="Ann", points="1", reason="secret 1")
    await club.mod("mod undo", reason="secret 2")
    await club.mod("mod result", player="Cat", result="win", reason="secret 3")
    await club.mod("mod drop", player="Ann", disqualify=True, forfeit_games=True, reason="secret 4")
    players = [{"name": "secret 5", "discord_id": str(club["Ann"].id)}]
    elsewhere = Club(sim.env, "Elsewhere")
    await elsewhere.mod("league import", file=("league.json", json.dumps({"players": players}).encode()))
    assert all(f"secret {number}".encode() in on_disk(sim) for number in range(1, 6))
    await erase(club, "Ann")
    assert b"secret" not in on_disk(sim)


async def test_erasure_reaches_a_refused_dispute_of_their_game(sim, club):
    await club.start()
    await club.do("Ann", "report", result="win")
    form = await club.press("Cat", "ask_dispute")
    await club.mod("mod result", player="Ann", result="win")
    await club["Cat"].submit_modal(form, {"reason": "secret"})
    assert b"secret" in on_disk(sim)
    await erase(club, "Ann")
    assert b"secret" not in on_disk(sim)


async def test_erasure_reaches_a_spent_import_and_spares_other_peoples_reasons(sim, club):
    games = b"Round,White,Black,Result\n1,Will,Bo,1-0\n1,Cy,Di,1-0\n"
    await club.press("Morgan", "bring_in", await club.mod("league import", file=("games.csv", games)))
    await club.mod("mod link", player="Will", member=club["Will"])
    await club.mod("mod adjust", player="Bo", points="-1", reason="Next time it will be more")
    await erase(club, "Will")
    assert b"Will" not in on_disk(sim)
    assert "it will be more" in text(await club.mod("standings"))


async def test_no_undo_brings_an_erased_player_back(club):
    await club.open()
    await club.mod("mod drop", player="Ann")
    await erase(club, "Ann")
    assert "is final" in text(await club.mod("mod undo"))


async def test_the_hosts_policy_is_linked_whether_or_not_anything_is_stored(sim, club):
    def links(answer):
        return [button.url for row in reply(answer).components for button in row.children if button.url]

    await club.open(1)
    assert not links(await club.do("Ann", "privacy"))
    sim.config = replace(sim.config, privacy_url="https://example.org/privacy")
    await sim.restart()
    for name in ("Ann", "Zed"):
        assert links(await club.do(name, "privacy")) == ["https://example.org/privacy"]
