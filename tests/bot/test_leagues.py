import pytest

from bot.render.message import Button, Message
from bot.render.payloads import for_sending
from tests.support.league import Club, table, text


async def test_each_channel_has_its_own_league(club):
    await club.open(2)
    other, lobby = (club.guild.create_text_channel(name) for name in ("blitz", "lobby"))
    await club.moderator.slash(other, "league create", name="Blitz")
    await club["Cat"].slash(other, "register")
    assert "already runs" in text(await club.mod("league create", name="Again"))
    assert "Blitz" in text(await club.mod("league list")) and "Winter" in text(await club.mod("league list"))

    assert list(table(await club["Cat"].slash(lobby, "standings"))) == ["Cat"]
    assert "Which league" in text(await club["Zed"].slash(lobby, "standings"))
    [choice] = await club["Zed"].autocomplete(lobby, "standings", "league", "win")
    assert list(table(await club["Zed"].slash(lobby, "standings", league=choice["value"]))) == ["Ann", "Bob"]


async def test_creating_needs_manage_server(club):
    assert "Manage Server" in text(await club.do("Ann", "league create", name="Mine"))
    assert "no league yet" in text(await club.do("Ann", "standings"))


async def test_e12_another_servers_league_is_out_of_reach(sim, club):
    await club.open(2)
    join = club.channel.last_message.components[0].children[0].custom_id
    away = Club(sim.env, "Elsewhere")
    await away.grant_bot()
    await away.mod("league create", name="Summer")
    for name in ("Winter", "league:1"):
        assert "no league called" in text(await away.mod("standings", league=name))
    with sim.env.time_context():
        copied = Message("copied", rows=[[Button("Join", join)]])
        posted = await sim.bot.get_channel(away.channel.id).send(**for_sending(copied))
    assert "not in this server" in text(await away.press("Zed", "Join", posted))
    assert list(await club.standings()) == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("setting", "value", "advice"),
    [
        ("pionts", "3/1/0", "Did you mean points"),
        ("points", "3/1", "like 1/0.5/0"),
        ("points", "0/1/3", "win worth more"),
        ("rounds", "999", "from 1 to 128"),
        ("colours", "maybe", "on or off"),
        ("tiebreaks", "BX", "BH"),
        ("moderator_role", "Nobody", "no role"),
        ("channel", "off", "needs a channel"),
    ],
)
async def test_a_bad_setting_says_what_to_do(club, setting, value, advice):
    await club.open(0)
    assert advice in text(await club.mod("league set", setting=setting, value=value))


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


async def test_of_two_leagues_with_one_name_the_channels_own_is_meant(club):
    await club.open(2)
    other = club.guild.create_text_channel("other")
    await club.moderator.slash(other, "league create", name="Winter")
    assert "Nobody has joined" in text(await club["Ann"].slash(other, "standings", league="winter"))
