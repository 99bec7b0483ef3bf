"""Discord misbehaves, and the real discord.py does its own retrying."""

import pytest

from tests.process.stand_in import NO_ANSWER

pytestmark = pytest.mark.slow


async def test_outages_delay_announcements_but_lose_and_double_none(host):
    await host.start(REQUEST_TIMEOUT="2")
    discord = host.discord
    await host.mod("league create", name="Winter")
    await host.do(101, "register", name="Ann")
    await host.until_delivered()
    for fault in (429, 500, 503, NO_ANSWER):
        discord.faults = [fault]
        await host.mod("mod adjust", player="Ann", points="1", reason=f"bonus {fault}")
        await host.until_delivered()
        assert not discord.faults and len(discord.showing(f"bonus {fault}")) == 1
    assert discord.repeats >= 1


async def test_a_post_whose_answer_was_lost_is_brought_up_to_date(host):
    bot, discord = await host.start(), host.discord
    discord.faults = [NO_ANSWER]
    await host.mod("league create", name="Winter")
    await host.until(lambda: discord.messages)
    await host.do(101, "register", name="Ann")
    bot.kill()
    await host.exit_code(bot)
    await host.start()
    await host.until_delivered()
    assert len(discord.messages) == 1 and discord.showing("Winter", "Ann")


async def test_a_card_whose_answer_was_lost_is_closed_once_its_game_is(host):
    bot, discord = await host.start(), host.discord
    await host.mod("league create", name="Winter")
    await host.do(101, "register")
    await host.do(102, "register")
    await host.mod("league set", setting="threads", value="off")
    await host.mod("round pair")
    await host.mod("round publish")
    await host.until_delivered()
    discord.faults = [NO_ANSWER]
    await host.do(101, "report", result="win")
    await host.until(lambda: not discord.faults)
    await host.do(102, "report", result="loss")
    bot.kill()
    await host.exit_code(bot)
    await host.start()
    await host.until_delivered()
    assert not discord.showing("rk:confirm:")


async def test_a_dropped_gateway_is_resumed_and_loses_nothing(host):
    await host.start()
    discord = host.discord
    discord.faults = [503] * 3
    await host.mod("league create", name="Winter")
    await discord.socket.close(code=4000)
    await host.until(lambda: "resumed" in discord.sessions)
    assert "You are in" in await host.do(101, "register", name="Ann")
    await host.until_delivered()
    assert len(discord.messages) == 1 and discord.showing("Winter", "Ann")


async def test_a_refusal_is_not_repeated_until_a_moderator_acts(host):
    await host.start()
    discord = host.discord
    await host.mod("league create", name="Winter")
    for holds, status in enumerate((403, 404), 1):
        await host.until_delivered()
        await host.do(status, "register", name=f"Player {status}")
        await host.until_delivered()
        discord.faults, before = [status] * 100, discord.tries
        await host.mod("mod adjust", player=f"Player {status}", points="1", reason=f"bonus {status}")
        await host.until(lambda holds=holds: host.log.count("its channel lane is held") == holds)
        for _ in range(30):  # time in which a loop would spin
            await host.do(status, "help")
        assert discord.tries - before <= 2  # one for the notice, one for the moderator's command
        discord.faults = []
        assert "Discord refuses my posts" in await host.mod("mod queue")
        await host.until_delivered()
        assert len(discord.showing(f"bonus {status}")) == 1
