"""/league check tries what the league needs, says what fails and why, and tidies up."""

import pytest

from tests.support.reading import reply, text
from tests.support.server import WITH_ROLES, trust_moderator, without

REFUSED = "403 Forbidden (error code: 500"  # 50001 for no access, and 50013 for a missing permission


async def check(club):
    """The card alone, without the warnings that any moderator's command has."""
    [card] = reply(await club.mod("league check")).embeds
    return f"{card.title}\n{card.description}".replace("\\", "")


def failures(report):
    """By what was tried, Discord's error and the fix."""
    found = (it.split("\n✅")[0].split("\n", 1) for it in report.split("❌ ")[1:])
    return {what.strip("*").split(" in <#")[0]: why for what, why in found}


def everything_in(*channels):
    places = (place for channel in channels for place in (channel, *channel.threads))
    return [it.id for place in places for it in place.history() if not it.flags.ephemeral]


@pytest.mark.parametrize("kind", [None, "text", "forum"])
async def test_the_invites_permissions_pass_and_nothing_is_left_behind(club, kind):
    desk = club.guild.create_text_channel("desk")
    games = getattr(club.guild, f"create_{kind}_channel")(kind) if kind else club.channel
    club.guild.create_role("Judges", mentionable=True)
    await club.open(2, moderator_channel="desk", moderator_role="Judges", games_channel=kind or "off")
    before = everything_in(club.channel, desk, games)
    assert (await check(club)).split("\n") == [
        "Everything works",
        *(f"✅ {it} in {club.channel.mention}" for it in ("Post", "Edit", "Pin", "Post a picture")),
        *(f"✅ {it} in {desk.mention}" for it in ("Post", "Edit")),
        *(
            f"✅ {it} in {games.mention}"
            for it in ("Open a thread", "Post to a thread", "Read a thread's history", "Archive a thread")
        ),
        "✅ The players can read, write and answer (checked, not tried)",
        "✅ Ping the moderator role (checked, not tried)",
    ]
    assert everything_in(club.channel, desk, games) == before
    assert [club.is_archived(it) for it in games.threads] == [True]


@pytest.mark.parametrize(
    ("permission", "failing", "error"),
    [
        ("view_channel", ["Post", "Open a thread"], REFUSED),
        ("send_messages", ["Post"], REFUSED),
        ("embed_links", ["Post", "Post to a thread"], REFUSED),
        ("attach_files", ["Post a picture"], REFUSED),
        ("pin_messages", ["Pin"], REFUSED),
        ("create_public_threads", ["Open a thread"], REFUSED),
        ("send_messages_in_threads", ["Post to a thread"], REFUSED),
        ("read_message_history", ["Read a thread's history"], "no messages"),
    ],
)
async def test_each_missing_permission_fails_with_discords_error_and_the_fix(
    club, permission, failing, error
):
    await club.open(0)
    await club.grant_bot(without(permission))
    before = [it.id for it in club.messages()]
    found = failures(await check(club))
    assert list(found) == failing
    fix = "Add me" if permission == "view_channel" else f"I lack **{permission.replace('_', ' ').title()}**"
    for why in found.values():
        assert error in why and fix in why
        assert why.count("I lack") + why.count("I cannot see <") == 1
    assert [it.id for it in club.messages()] == before
    assert all(map(club.is_archived, club.channel.threads))


async def test_what_the_league_does_not_use_is_not_tried(club):
    await club.grant_bot(without("create_public_threads"))
    await club.open(0, threads="off")
    report = await check(club)
    assert "Everything works" in report and "thread" not in report and "role" not in report


async def test_the_player_role_is_checked_without_being_given(sim, club):
    club.guild.create_role("Players")
    await trust_moderator(club)
    await club.open(0, player_role="Players")
    assert "Manage Roles" in failures(await check(club))["Give the player role (checked, not tried)"]
    await club.grant_bot(WITH_ROLES)
    assert "Everything works" in await check(club)
    assert not any("/roles" in it.path for it in sim.env.http_requests)


@pytest.mark.parametrize(
    ("method", "path", "status", "code", "fix"),
    [
        ("POST", "/channels/*/threads", 400, 160006, "Archive some"),
        ("POST", "/channels/*/messages", 400, 200000, "AutoMod"),
        ("PATCH", "/channels/*/messages/*", 503, 0, "Try again"),
        ("DELETE", "/channels/*/messages/*", 403, 50013, "by hand"),
    ],
)
async def test_other_refusals_have_their_fix(sim, club, method, path, status, code, fix):
    await club.open(0)
    sim.env.inject_error(method, path, status=status, code=code, message="Not today")
    report = await check(club)
    [why] = failures(report).values()
    assert report.startswith("1 thing fails") and "Not today" in why and fix in why


async def test_a_deleted_channel_is_named(club):
    games = club.guild.create_forum_channel("games")
    await club.open(0, games_channel="games")
    await club.delete_channel(games)
    [why] = failures(await check(club)).values()
    assert "`games_channel`" in why


async def test_only_moderators_may_run_it(club):
    await club.open(1)
    assert "Only moderators" in text(await club.do("Ann", "league check"))
    assert not club.channel.threads
