"""The pinned card, and what else spares a player from commands."""

from msgspec.structs import replace

from bot.demo.controls import controls
from tests.support.forms import send
from tests.support.reading import text
from tests.support.server import without


def card(club):
    [pinned] = club.channel.pinned_messages()
    return pinned


async def test_a_player_needs_no_command(club):
    await club.open(3, rounds=3, how_to_play="45+45")
    await club.press("Dan", "join", card(club))
    await club.next_round()
    form = await club.press("Dan", "ask_result", await club.press("Dan", "match", card(club)))
    await send(club["Dan"], form, verdict="win")
    await club.press("Bob", "confirm")
    await send(club["Dan"], await club.press("Dan", "/bye", card(club)), round="2")
    assert "booked" in text(await send(club["Dan"], await club.press("Dan", "/player", card(club))))
    assert "45+45" in text(await club.press("Dan", "/rules", card(club)))
    for control in controls(card(club)):
        answer = await control.use(club["Dan"])
        assert answer.modal or "went wrong" not in text(answer)


async def test_it_is_pinned_once_the_bot_may_and_unpinned_at_the_end(club):
    await club.grant_bot(without("pin_messages"))
    await club.open(2)
    assert not club.channel.pinned_messages() and "⚠️" not in text(await club.mod("mod queue"))
    await club.grant_bot()
    assert "Ann" in text(card(club))
    await club.press("Morgan", "end", await club.mod("league end"))
    assert not club.channel.pinned_messages()


async def test_the_host_can_hide_the_moderators_commands(sim, club):
    def groups(who):
        return {it.split()[0] for it in club[who].available_commands(club.channel)} & {
            "league",
            "mod",
            "round",
            "calc",
        }

    assert len(groups("Ann")) == 4
    sim.config = replace(sim.config, hide_moderator_commands=True)
    await sim.restart()
    assert groups("Ann") == {"calc"} and len(groups("Morgan")) == 4


async def test_a_newcomer_who_taps_my_match_is_offered_a_way_in(club):
    await club.start(rounds=3)
    await club.press("Eve", "join", await club.press("Eve", "match", card(club)))
    assert "Eve" in await club.standings()


async def test_the_card_in_a_channel_that_the_league_has_left_says_where_it_went(club):
    await club.start(2)
    new = club.guild.create_text_channel("new")
    await club.set(channel="new")
    old = club.messages()[0]
    assert text(old) == f"This league has moved to {new.mention}." and not old.components
