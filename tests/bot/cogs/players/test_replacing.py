"""The card for somebody who has reached the limit of no-shows, and /mod replace."""

from bot.demo.controls import find
from core.league.settings import DAY
from tests.support.forms import send
from tests.support.league import posts_in
from tests.support.reading import offered, text


async def at_the_limit(club):
    """Round 1 is Ann v Dan and Bob v Cat."""
    await club.start(format="round-robin", strike_limit=1)
    await club.mod("mod forfeit", player="Ann")
    [card] = club.offering("forgive")
    assert offered(card) == ["drop_at_limit", "ask_replace", "forgive"]
    return card


async def test_forgiving_clears_the_strikes_and_the_card(club):
    card = await at_the_limit(club)
    stale = find(card, "drop_at_limit").custom_id
    assert "moderator" in text(await club.press("Ann", "forgive", card))
    await club.press("Morgan", "forgive", card)
    assert await club.strikes("Ann") == 0 and not club.offering("forgive")
    assert "has been dealt with" in text(await club.press_id("Morgan", stale))


async def test_dropping_forfeits_the_rest(club):
    await club.press("Morgan", "drop_at_limit", await at_the_limit(club))
    assert not (await club.league()).open_games_of(await club.entry("Ann"))


async def test_replacing_from_the_card_gives_the_seat_without_its_strikes(club):
    form = await club.press("Morgan", "ask_replace", await at_the_limit(club))
    assert "Eve has the seat of Ann" in text(await send(club.moderator, form, member=club["Eve"]))
    assert await club.strikes("Eve") == 0 and not club.offering("forgive")
    assert {*await club.points()} == {"Eve", "Bob", "Cat", "Dan"}


async def test_a_leavers_games_reopen_and_the_opponent_is_told_in_a_renamed_thread(club):
    await club.start(format="round-robin")
    await club.do("Ann", "drop")
    answer = await club.mod("mod replace", player="Ann", member=club["Eve"])
    assert "forfeited by leaving: 3 games" in text(answer)
    thread = club.thread_of("Eve")
    assert "Ann" not in thread.name and club["Eve"].id in club.pinged(posts_in(thread)[-1])
    assert {*club.pinged(club.said("takes over the seat of Ann")[0])} == {
        club[it].id for it in ("Eve", "Bob", "Cat", "Dan")
    }
    await club.report("Eve", "win")
    await club.wait(2 * DAY)
    assert (await club.points())["Eve"] == 1


async def test_a_game_stays_with_whoever_played_it_and_an_undo_says_who_had_the_seat(club):
    await club.start(format="round-robin")
    await club.play("Ann", "Dan")
    await club.mod("mod replace", player="Ann", member=club["Eve"])
    assert "already plays" in text(await club.mod("mod replace", player="Ann", member=club["Eve"]))
    assert "lost to Ann" in text(await club.do("Dan", "player"))
    assert "beat Dan, in the seat that Eve now has" in text(await club.do("Ann", "player"))
    asked = text(await club.mod("mod undo"))
    assert "Ann has the seat again." in asked and "dropped" not in asked
    assert "gave the seat of Ann to Eve" in text(await club.undo())


async def test_the_log_keeps_the_name_of_whoever_had_the_seat(club):
    await club.start(format="round-robin")
    await club.mod("mod drop", player="Ann")
    await club.mod("mod replace", player="Ann", member=club["Eve"])
    logged = text(await club.mod("mod log"))
    assert "forfeit against Ann" in logged and logged.count("Eve") == 1
