"""A league that is a knockout from its first round, through the bot."""

import pytest

from bot.demo.controls import controls
from tests.support.reading import reply, text

LOOKS = ("standings", "why", "player", "rules", "match", "pairings", "whatif", "crosstable")


@pytest.mark.slow
@pytest.mark.parametrize("shape", ["knockout/off", "knockout/off/double"])
async def test_it_is_set_up_and_run_from_the_cards(club, shape):
    card = await club.press("Morgan", "choose", await club.mod("league create", name="Cup"), choice=shape)
    await club.press("Morgan", "set_up_done", card)
    for name in ("Ann", "Bob", "Cat", "Dan", "Eve"):
        await club.do(name, "register")
    while (first := next(controls(reply(await club.mod("league panel"))))).does == "pair":
        for command in LOOKS:
            assert "before the cut" not in text(await club.do("Eve", command))
        await club.press("Morgan", "publish", await first.use(club.moderator))
        league = await club.league()
        for game in league.open_games():
            await club.play(*map(league.name, sorted(game.sides)))
    assert first.does == "ask_end"
    await first.use(club.moderator)
    ranks = {name: row["#"] for name, row in (await club.standings()).items()}
    assert list(ranks.values()) == ([1, 2, 3, 4, 5] if "double" in shape else [1, 2, 3, 3, 5])
    assert club.said("Ann wins") and "won the knockout" in text(await club.do("Ann", "why"))
    for kind in ("csv", "trf", "json"):
        assert reply(await club.mod("league export", format=kind)).attachments


async def test_a_first_loser_is_told_where_they_play_on(club):
    await club.start(format="knockout", elimination="double")
    await club.play("Ann", "Dan")
    assert "losers' round 1. You play the loser of Bob vs Cat" in text(await club.do("Dan", "match"))


async def test_the_cut_takes_its_kind_from_the_command_through_a_tie(club):
    await club.play_round(await club.start(rounds=1))
    assert "losers' final" in text(
        await club.mod("league cut", size=3, elimination="double", third_place=True)
    )
    await club.press("Morgan", "cut_by_lot", await club.mod("league cut", size=3, elimination="double"))
    assert (await club.league()).planned_rounds == 1 + 4
