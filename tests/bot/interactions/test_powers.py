"""The bot lends nobody its own permissions."""

import discord
import pytest

from bot.delivery.permissions import INVITED
from tests.support.reading import text

MANAGE_ROLES = discord.Permissions(manage_roles=True)


@pytest.fixture
async def roles(club):
    """Lowest first. Ref moderates by role alone, and Kim also has Manage Roles."""
    made = {
        name: club.guild.create_role(name, position=at)
        for at, name in enumerate(("Low", "Refs", "Staff"), 20)
    }
    keeper = club.guild.create_role("Keepers", permissions=MANAGE_ROLES, position=15)
    club.member("Ref", roles=[made["Refs"]])
    club.member("Kim", roles=[made["Refs"], keeper])
    await club.open(2, moderator_role="Refs")
    return made


async def try_setting(club, who, setting, value):
    return text(await club.do(who, "league set", setting=setting, value=value))


@pytest.mark.parametrize(
    ("who", "role", "allowed"),
    [("Ref", "Low", False), ("Morgan", "Low", False), ("Kim", "Staff", False), ("Kim", "Low", True)],
)
async def test_the_player_role_needs_manage_roles_and_a_higher_role(club, roles, who, role, allowed):
    assert ("is now" if allowed else "needs Manage Roles") in await try_setting(
        club, who, "player_role", role
    )


async def test_no_leagues_moderator_role_is_handed_out(club, roles):
    other = club.guild.create_text_channel("other")
    await club.moderator.slash(other, "league create", name="Other")
    await club.moderator.slash(other, "league set", setting="moderator_role", value="Low")
    assert "every player a moderator" in await try_setting(club, "Kim", "player_role", "Low")


@pytest.mark.parametrize("setting", ["channel", "moderator_channel", "games_channel"])
@pytest.mark.parametrize(
    ("denied", "answer"), [("view_channel", "has no text"), ("send_messages", "cannot post")]
)
async def test_a_channel_needs_the_right_to_post_there(club, roles, setting, denied, answer):
    place = club.guild.create_text_channel(
        "news", overwrites={club["Ref"]: discord.PermissionOverwrite(**{denied: False})}
    )
    assert answer in await try_setting(club, "Ref", setting, place.mention)
    assert not place.history()


async def test_the_right_to_ping_any_role_is_not_lent(club, roles):
    await club.grant_bot(INVITED | discord.Permissions(mention_everyone=True))
    assert "You cannot ping" in await try_setting(club, "Ref", "moderator_role", "Staff")


async def test_like_copies_only_what_its_user_could_set(sim, club, roles):
    club.guild.create_text_channel(
        "desk", overwrites={club.moderator: discord.PermissionOverwrite(view_channel=False)}
    )
    for setting, value in (("player_role", "Low"), ("moderator_channel", "desk")):
        assert "is now" in await try_setting(club, "Kim", setting, value)
    await club.press("Morgan", "end", await club.mod("league end"))
    answer = text(await club.mod("league create", name="Spring", like="Winter"))
    assert "player_role is not copied" in answer and "moderator_channel is not copied" in answer
    home = (await sim.bot.service.league(2)).home
    assert (home.moderator_role, home.player_role, home.moderator_channel) == (roles["Refs"].id, None, None)


async def test_an_import_does_not_open_a_league_to_outsiders(sim, club):
    await club.open(2, join_from_anywhere="on")
    [file] = (await club.mod("league export", format="json")).response.message.attachments
    with sim.env.time_context():
        data = await file.read()
    await club.press("Morgan", "end", await club.mod("league end"))
    await club.press("Morgan", "bring_in", await club.mod("league import", file=("w.json", data)))
    assert not (await sim.bot.service.league(2)).settings.join_from_anywhere


async def test_commands_without_the_bot_say_how_to_add_it(club):
    await club.remove_bot()
    answer = await club.mod("league create", name="Winter")
    [link] = answer.response.message.components[0].children
    assert "not a member of this server" in text(answer) and "oauth2/authorize" in link.url
