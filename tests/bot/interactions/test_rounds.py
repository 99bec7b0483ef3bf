"""A round option takes a round's name or its number."""

import pytest

from tests.support.reading import text


@pytest.fixture
async def finals(club):
    """Round 1, then the semi-finals as round 2, and the final as round 3."""
    await club.play_round(await club.start(4, rounds=1))
    await club.mod("league cut", size=4)
    for _ in range(2):
        game = (await club.league()).open_games()[0]
        await club.mod("mod result", player=(await club.league()).name(game.first), result="win")
    await club.next_round()
    return club


async def test_it_is_searched_and_read_by_name_or_number(finals):
    async def offered(typed):
        return [
            it["name"] for it in await finals["Ann"].autocomplete(finals.channel, "pairings", "round", typed)
        ]

    async def shown(typed):
        return text(await finals.do("Ann", "pairings", round=typed))

    assert await offered("semi") == await offered("2") == ["Semi-finals"]
    assert await offered("final") == ["Semi-finals", "Final"]
    for typed in ("2", " 2", "Round 2", "r2", "Semi-finals", "semi"):
        assert "Semi-finals" in await shown(typed)
    assert await shown("final") == await shown("3") != await shown("2")
    for typed in ("quarter", "fin", "-1"):
        assert "cannot tell which round" in await shown(typed)
    assert "from 1 to 128" in await shown("0")


async def test_a_client_that_still_has_the_released_command_sends_a_number(sim, club):
    await club.start()
    registered = sim.env.backend.commands
    pairings = next(it for scope in registered.values() for it in scope.values() if it["name"] == "pairings")
    pairings["options"][0]["type"] = 4
    assert "Ann vs Cat" in text(await club["Ann"].slash(club.channel, "pairings", round=1))
