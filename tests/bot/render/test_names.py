"""Awkward names, and more of them than fit a message."""

import re

import pytest
from wcwidth import wcswidth

from bot.render.text import escape, unlinked
from tests.support.reading import doing, text
from tests.support.tables import block, table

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
    mine = await club.press(names[150], "find_me", page)
    assert any(name.endswith("N150") for name in table(mine))
    assert max(map(len, block(mine))) <= 30
    assert any(
        name.endswith("N160") for name in table(await doing(mine, "standings")[-1].use(club[names[150]]))
    )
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


@pytest.mark.parametrize(
    "address",
    [
        "discord.com/invite/abc",
        "DISCORD.GG/abc",
        "discordapp.com/invite/abc",
        "ptb.discord.com/invite/a",
        "discord.gift/abc",
        "discord.new/abc",
        "discord.com",
        "discord.gg:443/abc",
        "dis.gd/abc",
        "www.example.com",
        "WWW.example.com",
        "HTTPS://example.com",
        "steam://run/1",
        "example.com/a",
    ],
)
def test_an_address_is_broken_and_looks_the_same(address):
    for shown in (escape(f"join {address}"), unlinked(f"join {address}")):
        assert address not in shown and shown.replace("\u200b", "") == f"join {address}"


async def test_an_invite_as_a_name_is_live_in_no_message(club):
    await club.mod("league create", name="discord.com/invite/a")
    await club.do("Ann", "register", name="discord.com/invite/b", game_name="discord.com/invite/c")
    await club.do("Bob", "register")
    await club.mod("mod add", name="discord.com/invite/d")
    await club.next_round()
    await club.play("Ann", "Bob")
    await club.mod("mod adjust", player="Bob", points="1", reason="discord.com/invite/e")
    asked = [await club.mod(it) for it in ("standings", "pairings", "mod log", "mod queue", "league list")]
    shown = "\n".join(map(text, [*club.messages(), *asked]))
    assert "com/invite/b" in shown and "discord.com" not in shown


async def test_an_invite_as_a_name_is_not_live_in_a_threads_name(club):
    await club.start(["discord.gg/abc", "Bob"])
    [thread] = club.channel.threads
    assert "gg/abc" in thread.name and "discord.gg" not in thread.name


def test_escaping_leaves_ordinary_names_alone():
    assert escape("Zoë O'Neil-Smith (2)") == "Zoë O'Neil-Smith (2)"
    assert escape("jo.doe has 1.5/2 on Discord.") == "jo.doe has 1.5/2 on Discord."
    assert escape("a_b*") == r"a\_b\*"
