"""What every command shares: suggestions, Discord's limits, throttling and errors."""

import pytest
from discord import app_commands

from tests.support.reading import text


async def test_settings_and_players_are_suggested(club):
    await club.open(2)
    suggest = club.moderator.autocomplete
    assert "points" in [it["value"] for it in await suggest(club.channel, "league set", "setting", "poi")]
    values = await suggest(club.channel, "league set", "value", "", setting="colours")
    assert [it["value"] for it in values] == ["on", "off"]
    assert [it["name"] for it in await suggest(club.channel, "mod result", "player", "bo")] == ["#2 Bob"]


async def test_the_commands_fit_discords_limits(sim):
    def texts(node):
        assert 1 <= len(node["description"]) <= 100 and node["description"] != "…", node["name"]
        assert len(node.get("options", ())) <= 25 and len(node.get("choices", ())) <= 25
        yield from (node["name"], node["description"])
        yield from (choice["name"] + str(choice["value"]) for choice in node.get("choices", ()))
        for option in node.get("options", ()):
            yield from texts(option)

    for command in sim.bot.tree.get_commands():
        assert sum(map(len, texts(command.to_dict(sim.bot.tree)))) <= 8000
    assert not (sim.bot.intents.members or sim.bot.intents.message_content or sim.bot.intents.presences)


@pytest.mark.slow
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
    monkeypatch.setattr("bot.cogs.leagues.rules_card.rules", lambda _league: 1 / 0)
    reference = text(await club.do("Ann", "rules")).split("`")[1]
    logged = logged_errors.pop()
    assert reference in logged and "ZeroDivisionError" in logged


async def test_an_option_that_fails_to_convert_is_answered(sim, club):
    await club.open(1)
    gone = club["Bob"]
    club.guild.remove_member(gone)
    answer = await club.mod("mod add", member=gone.user)
    assert "must be in this server" in text(answer)
    assert [type(it) for it in sim.take_errors()] == [app_commands.TransformerError]
