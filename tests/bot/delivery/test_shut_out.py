"""Players who cannot see where their cards are posted, and roles that several leagues share."""

import discord
import pytest

from core.league.settings import DAY
from tests.support.reading import text
from tests.support.server import WITH_ROLES, trust_moderator

HIDDEN = discord.PermissionOverwrite(view_channel=False)


async def test_a_game_gets_no_thread_that_one_of_its_players_cannot_see(club):
    staff = club.guild.create_text_channel("staff", overwrites={club["Cat"]: HIDDEN})
    await club.start(games_channel="staff")
    assert [it.name for it in staff.threads] == ["R1: Bob vs Dan"] and club.said("cannot see the channel")
    await club.do("Ann", "report", result="win")
    assert club.card_for(club["Cat"], "confirm").channel.id == club.channel.id
    assert "Cat cannot read the threads" in text(await club.mod("league check"))


@pytest.mark.slow
async def test_the_clock_forfeits_nobody_who_was_shut_out_in_mid_round(club):
    muted = club.guild.create_role("Muted")
    club.channel = club.guild.create_text_channel("games", overwrites={muted: HIDDEN})
    await club.start(auto_rule="on")
    await club.give_role(muted, club["Cat"])
    await club.wait(4 * DAY)
    for name in ("Ann", "Bob"):
        await club.do(name, "noshow")
    await club.wait(4 * DAY)
    points = await club.points()
    assert (points["Ann"], points["Bob"]) == (0, 1) and "cannot see" in text(await club.mod("mod queue"))


@pytest.fixture
async def role(club):
    made = club.guild.create_role("Players")
    await trust_moderator(club)
    await club.grant_bot(WITH_ROLES)
    await club.open(2, player_role="Players")
    return made


async def test_ending_last_season_leaves_this_seasons_players_their_role(club, role):
    spring = club.guild.create_text_channel("spring")
    await club.moderator.slash(spring, "league create", name="Spring", like="Winter")
    await club["Ann"].slash(spring, "register")
    await club.press("Morgan", "end", await club.mod("league end"))
    assert [role.id in club.roles_of(club[it]) for it in ("Ann", "Bob")] == [True, False]


async def test_a_member_who_left_and_came_back_gets_the_role_and_is_not_dropped(club, role):
    await club.do("Cat", "register")
    cat = club.members.pop("Cat")
    club.guild.remove_member(cat)
    draft = await club.mod("round pair")
    cat = club.guild.add_member(cat.user, roles=[club.guild.roles["Members"]])
    await club.run(cat, "register")
    assert role.id in club.roles_of(cat)
    await club.press("Morgan", "drop_gone", draft)
    assert "no longer" not in text(await club.mod("standings")).lower() and "Cat" in await club.standings()


async def test_an_ended_leagues_moderator_role_is_not_handed_out(club):
    club.guild.create_role("Refs")
    await trust_moderator(club)
    await club.open(0, moderator_role="Refs")
    await club.press("Morgan", "end", await club.mod("league end"))
    await club.mod("league create", name="Spring")
    assert "a moderator" in text(await club.mod("league set", setting="player_role", value="Refs"))


async def test_the_command_that_mends_a_deleted_channel_does_not_warn_of_it(club):
    desk = club.guild.create_text_channel("desk")
    await club.open(2, moderator_channel="desk")
    await club.delete_channel(desk)
    assert "`moderator_channel` is gone" in text(await club.mod("round pair"))
    assert "⚠️" not in text(await club.mod("league set", setting="moderator_channel", value="off"))
