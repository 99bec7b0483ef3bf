"""An erased member leaves the bot's old messages and threads. Chiyo plays Greta, and Bob plays Dan."""

import io

import pytest
from PIL import Image

from bot import erasure
from bot.delivery.posting import Delivery
from core.league import notices
from core.league.settings import DAY
from tests.support.forms import send
from tests.support.reading import text
from tests.support.server import without

PLAYERS = ["Chiyo", "Bob", "Greta", "Dan"]


def public(sim):
    """By ID, as the simulated Discord holds them: system lines too."""
    held = (message for channel in sim.env.backend.messages.values() for message in channel.values())
    return {message.id: message for message in held if not message.flags & 64}


def shown(message):
    return repr((message.content, message.embeds, message.components, message.attachments))


def traces(sim, *signs):
    texts = [
        *map(shown, public(sim).values()),
        *(place.name or "" for place in sim.env.backend.channels.values()),
    ]
    return [found for found in texts if any(str(sign).casefold() in found.casefold() for sign in signs)]


def pinged(sim):
    return {(message.id, user) for message in public(sim).values() for user in message.ping_user_ids}


async def report_with_a_screenshot(club, who, verdict):
    file = io.BytesIO()
    Image.new("RGB", (4, 4)).save(file, "png")
    form = await club.from_match(who, "ask_result")
    await send(club[who], form, verdict=verdict, screenshot=("proof.png", file.getvalue()))


async def rich_league(club, **settings):
    await club.open(PLAYERS, format="round-robin", live_standings="on", deadline="wed 23:00", **settings)
    await club.mod("mod edit", player="Chiyo", game_name="kestrel")
    await club.next_round()
    await club.undo()
    for number in range(3):
        pairs = [sorted(pair, key=PLAYERS.index) for pair in await club.next_round()]
        (_, opponent), others = sorted(pairs, key=lambda pair: "Chiyo" not in pair)
        await club.do("Chiyo", "schedule", when="sat 7pm", timezone="Reykjavik")
        await club.do(others[0], "schedule", when="sat 7pm", timezone="Reykjavik")
        await club.wait(6 * DAY)
        await club.do(others[0], "report", result="win")
        await report_with_a_screenshot(club, opponent, "loss")
        await club.mod("mod result", player=others[0], result="win")
        await club.mod("mod result", player="Chiyo", result="win", reason="Chiyo showed proof")
        if not number:
            await club.mod("mod adjust", player="Chiyo", points="1", reason="Chiyo was on time")
    await club.mod("league end")
    await club.wait(2 * DAY)


@pytest.mark.parametrize("place", ["channel", "forum", "no threads"])
async def test_nothing_that_the_bot_posted_names_them_and_nothing_is_new(sim, club, drawn, place):
    club.guild.create_forum_channel("games")
    club.guild.create_text_channel("staff")
    settings = {"forum": {"games_channel": "games"}, "no threads": {"threads": "off"}}.get(place, {})
    await rich_league(club, moderator_channel="staff", **settings)
    signs = "Chiyo", "kestrel", club["Chiyo"].id
    assert len(traces(sim, *signs)) > 15
    before, pings = {number: shown(message) for number, message in public(sim).items()}, pinged(sim)
    pictures = {message.id for message in public(sim).values() if message.attachments}
    drawn.clear()

    await club.erase("Chiyo")
    await club.wait(60)
    after = public(sim)
    assert traces(sim, *signs) == []
    assert after.keys() <= before.keys()
    assert drawn and "Chiyo" not in repr(drawn)
    assert pictures == {message.id for message in after.values() if message.attachments}
    assert pinged(sim) <= pings
    assert (club.announced(1)[0].id, club["Greta"].id) in pinged(sim)
    assert "Former player 2" in club.announced(1)[0].content
    threads = [channel for channel in sim.env.backend.channels.values() if channel.is_thread]
    assert all(thread.thread_metadata.archived for thread in threads)
    assert sum("Former player 2" in thread.name for thread in threads) == (3 if threads else 0)
    others = {thread.id for thread in threads if " vs " in thread.name and "Former" not in thread.name}
    assert all(
        shown(message) == before[message.id] for message in after.values() if message.channel_id in others
    )


async def test_a_running_game_keeps_its_thread_and_is_redrawn_after_a_restart(sim, club):
    await club.start(PLAYERS)
    await sim.bot.courier.stop()
    await erasure.erase(sim.bot.service, club["Chiyo"].id)
    assert traces(sim, "Chiyo")
    await sim.restart()
    assert traces(sim, "Chiyo", club["Chiyo"].id) == []
    assert club.thread_of("Greta").name == "R1: Former player 2 vs Greta"
    assert not club.is_archived(club.thread_of("Greta"))


async def test_an_outage_half_way_only_delays_it(sim, club):
    await club.start(PLAYERS)
    sim.env.inject_error("PATCH", f"/channels/{club.thread_of('Chiyo').id}", status=503)
    await club.erase("Chiyo")
    await club.wait(5)
    assert traces(sim, "Chiyo") == []


async def test_a_card_that_was_on_its_way_is_redrawn_too(sim, club, monkeypatch):
    await club.start(PLAYERS)
    post, pending = Delivery.post, [club["Chiyo"].id]

    async def overtaken(delivery, *args):
        if pending and isinstance(delivery.notice, notices.AdjustmentNews):
            await erasure.erase(sim.bot.service, pending.pop())
            while await sim.bot.service.reader.rows("SELECT 1 FROM outbox WHERE lane = 'redraw'"):
                await sim.bot.service.writer.flush()
        await post(delivery, *args)

    monkeypatch.setattr(Delivery, "post", overtaken)
    await club.mod("mod adjust", player="Chiyo", points="1", reason="early")
    assert club.said("points are adjusted") and traces(sim, "Chiyo", club["Chiyo"].id) == []


async def test_a_message_that_somebody_deleted_is_not_posted_again(sim, club):
    await club.start(PLAYERS[:2], rounds=1)
    await club.play("Chiyo", "Bob")
    await club.mod("league end")
    for message in club.channel.history():
        sim.env.backend.delete_message(club.channel.id, message.id)
    await club.erase("Chiyo")
    assert not [message for message in public(sim).values() if message.channel_id == club.channel.id]


async def test_a_moderators_reasons_go_from_other_peoples_cards(sim, club):
    await club.start(PLAYERS)
    await club.mod("mod result", player="Bob", result="win", reason="quixotic")
    await club.mod("mod adjust", player="Dan", points="1", reason="quixotic")
    assert len(traces(sim, "quixotic")) > 1
    await club.erase("Morgan")
    assert traces(sim, "quixotic") == []


async def test_moderators_are_told_of_a_locked_thread_and_can_try_again(sim, club):
    await club.start(PLAYERS)
    thread = club.thread_of("Chiyo")
    await club.edit_thread(thread, archived=True, locked=True)
    await club.erase("Chiyo")
    [told] = club.offering("redraw")
    assert f"<#{thread.id}>" in told.content and "Former player 2" in club.announced(1)[0].content
    await club.edit_thread(thread, locked=False)
    await club.press("Morgan", "redraw", told)
    assert traces(sim, "Chiyo", club["Chiyo"].id) == [] and len(club.offering("redraw")) == 1


async def test_moderators_are_told_of_a_renaming_that_discord_has_noted_with_the_second_name(club):
    await club.start(PLAYERS)
    thread = club.thread_of("Chiyo")
    await club.erase("Chiyo")
    assert not club.offering("redraw")
    await club.erase("Greta")
    assert f"<#{thread.id}>" in club.offering("redraw")[0].content


@pytest.mark.parametrize("boards", [1, 2])
async def test_a_team_name_that_they_typed_is_left_to_the_moderators_and_then_redrawn(sim, club, boards):
    await club.open([], boards=boards)
    await club.do("Chiyo", "team create", name="Kestrels")
    await club.do("Bob", "team create", name="Owls")
    for team, member in (("Kestrels", "Greta"), ("Owls", "Dan")):
        await club.mod("mod team", team=team, member=club[member])
    await club.next_round()
    await club.press("Morgan", "end", await club.mod("league end"))
    await club.erase("Chiyo")
    assert traces(sim, "Chiyo", club["Chiyo"].id) == []
    [asked] = club.offering("ask_team_name")
    assert "Kestrels" in text(asked)
    await send(club["Morgan"], await club.press("Morgan", "ask_team_name", asked), new_name="Hawks")
    assert traces(sim, "Kestrels") == [] and "Hawks" in await club.standings()


async def test_without_the_history_a_thread_is_still_renamed_and_the_moderators_are_told(sim, club):
    await club.start(PLAYERS)
    await club.grant_bot(without("read_message_history"))
    await club.erase("Chiyo")
    assert club.thread_of("Greta").name == "R1: Former player 2 vs Greta"
    assert len(traces(sim, "Chiyo", club["Chiyo"].id)) == 1 and club.offering("redraw")


async def test_an_invitation_that_they_never_answered_loses_their_mention(sim, club):
    await club.start(PLAYERS[:2], rounds=1)
    await club.play("Chiyo", "Bob")
    await club.press("Morgan", "open_season", await club.mod("league next"))
    assert str(club["Chiyo"].id) in club.said("you have a place")[0].content
    await club.erase("Chiyo")
    assert traces(sim, "Chiyo", club["Chiyo"].id) == []
