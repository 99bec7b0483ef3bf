"""Whom an import ties an entry to: members of the server, unless they have been erased."""

import json

from tests.bot.cogs.files.test_exports import take_out
from tests.support.archive import bring_in
from tests.support.reading import text
from tests.support.visitors import another_server


async def preview(club, data):
    return await club.mod("league import", file=("upload.txt", data))


async def end(club):
    await club.press("Morgan", "end", await club.mod("league end"))


async def stored(club):
    """All that the newest league holds about people."""
    league = await club.league()
    return repr((league.people, league.notes))


async def test_a_strangers_id_makes_a_guest_and_the_preview_says_so(sim, club):
    away = await another_server(sim, club, "Bob")
    players = [{"name": name, "discord_id": str(club[name].id)} for name in ("Ann", "Bob")]
    asked = await preview(away, json.dumps({"players": players}).encode())
    assert "Not found in this server, so guests for now: Ann." in text(asked)
    await away.press("Morgan", "bring_in", asked)
    league = await away.league()
    assert [league.player(entry).account for entry in (1, 2)] == [None, club["Bob"].id]


async def test_an_older_export_brings_an_erased_members_results_and_nothing_else(club):
    await club.open(["Bob", "Cat", "Dan"], rounds=3)
    await club.do("Ann", "register", game_name="QueenAnn")
    await club.next_round()  # Bob v Dan, Cat v Ann
    await club.play("Ann", "Cat", evidence="https://example.org/her-game")
    await club.play("Bob", "Dan", evidence="https://example.org/his-game")
    await club.mod("mod adjust", player="Ann", points="-1", reason="Ann was rude")
    await club.mod("mod adjust", player="Cat", points="2", reason=f"Put up with {club['Ann'].mention}")
    await club.next_round()
    [older] = await take_out(club, "json")
    await club.erase("Ann")
    await end(club)

    asked = await preview(club, older)
    assert "Erased since this file was made: 1 player" in text(asked) and "Ann" not in text(asked)
    await club.press("Morgan", "bring_in", asked)
    kept = await stored(club)
    assert not [trace for trace in ("Ann", str(club["Ann"].id), "her-game") if trace in kept]
    assert "his-game" in kept and "Put up with somebody" in kept
    league = await club.league()
    assert league.entries[4].left and league.identity(league.entries[4].person) is None
    assert league.game_of(4, 1).winner == 4 and not league.open_games_of(4)
    assert "You are in" in text(await club.do("Ann", "register"))


async def test_a_roster_leaves_an_erased_member_out(club):
    await club.open(2)
    roster = f"Name,Discord\nAnn,{club['Ann'].id}\nZed,\n".encode()
    await club.erase("Ann")
    asked = await preview(club, roster)
    assert "data was erased: 1 member" in text(asked)
    await club.press("Morgan", "bring_in", asked)
    assert "Ann" not in await stored(club) and "Zed" in await stored(club)


async def test_whoever_came_back_is_tied_again_but_not_to_what_they_erased_elsewhere(sim, club):
    await club.open(2)
    [older] = await take_out(club, "json")
    await club.erase("Ann")
    await club.do("Ann", "register")
    [newer] = await take_out(club, "json")
    await end(club)
    for server, file, tied in (
        (club, newer, True),
        (await another_server(sim, club, "Ann", "Bob"), newer, True),
        (await another_server(sim, club, "Ann", "Bob"), older, False),
    ):
        await bring_in(server, file)
        assert bool((await server.league()).entry_of(club["Ann"].id)) == tied
