"""Awkward names, and more of them than fit a message."""

import re

import pytest
from wcwidth import wcswidth

from bot.render.text import escape
from tests.support.league import block, table, text

AWKWARD = [
    "__init__",
    "**bold** ||x||",
    "```break",
    "@everyone",
    "[a](https://x.example)",
    "\u202eevil",
    "🦊🦊 fox",
    "山田太郎",
    "<@&12345678901234567>",
    "# big",
]


@pytest.mark.slow
async def test_two_hundred_long_names_are_all_pinged_and_paged(club):
    names = [f"{'N' * 29}{number:03}" for number in range(200)]
    pairs = await club.start(names)
    assert len(pairs) == 100
    pinged = [account for message in club.messages() for account in club.pinged(message)]
    assert sorted(pinged) == sorted(club[name].id for name in names)

    page = await club.do(names[150], "standings")
    mine = await club.press(names[150], "Find me", page)
    assert any(name.endswith("N150") for name in table(mine))
    assert max(map(len, block(mine))) <= 30
    assert any(name.endswith("N160") for name in table(await club.press(names[150], "Next", mine)))
    assert "Page 1 of" in text(await club.mod("pairings"))
    assert "100 games" in text(await club.mod("mod queue"))
    assert "90 more" in text(await club.mod("round pair"))


async def test_awkward_names_stay_text(club):
    await club.open(0)
    for number, name in enumerate(AWKWARD):
        await club.do(f"p{number}", "register", name=name)
    for first, second in await club.next_round():
        await club.play(first, second)

    shown = club.channel.last_message
    assert text(shown).count("```") == 2 and "\u202e" not in text(shown)
    assert len(table(shown)) == len(AWKWARD)
    assert max(map(wcswidth, block(shown))) <= 30
    for message in club.messages():
        assert not message.mention_everyone and not message.role_mentions
        outside_the_table = re.sub("```\n.*\n```", "", text(message), flags=re.S)
        assert not any(name in outside_the_table for name in [*AWKWARD[:6], AWKWARD[8]])


async def test_two_players_of_one_name_are_told_apart(club):
    await club.open(0)
    for account in ("one", "two"):
        await club.do(account, "register", name="Sam")
    await club.next_round()
    assert list(await club.standings()) == ["Sam", "Sam (2)"]
    assert "could be Sam or Sam (2)" in text(await club.mod("mod forfeit", player="sam"))
    assert "Sam wins by forfeit against Sam (2)" in text(await club.mod("mod forfeit", player="Sam (2)"))


def test_escaping_leaves_ordinary_names_alone():
    assert escape("Zoë O'Neil-Smith (2)") == "Zoë O'Neil-Smith (2)"
    assert escape("a_b*") == r"a\_b\*"
