"""Real leagues, set up by taps and played out by untidy players, end with the table that paper gives."""

from random import Random

import pytest

from bot.demo.fidelity import discord_in
from tests.support.haste import in_haste, seeded  # noqa: F401
from tests.support.rulebooks.leagues import DECK_BUILDING, RULEBOOKS
from tests.support.rulebooks.playing import run
from tests.support.seasons import players

MOST_TAPS = 20

pytestmark = pytest.mark.slow


async def played(club, book):
    with discord_in(book.locale):
        divisions, taps = await run(club, book, Random(1))
    assert taps == book.taps and max(taps) <= MOST_TAPS
    assert book.locale.startswith((await divisions[0].league()).settings.language)
    return divisions


@pytest.mark.parametrize("name", [name for name, book in RULEBOOKS.items() if book is not DECK_BUILDING])
async def test_a_league_runs_as_its_rulebook_says(club, name):
    await played(club, RULEBOOKS[name])


async def test_three_levels_of_divisions_run_and_go_on_to_their_next_season(club):
    divisions = await played(club, DECK_BUILDING)
    level_of = {division: "ABC".index(division.plan.name[0]) for division in divisions}
    panel = await divisions[0].panel()
    await panel.tap("next_season")
    while panel.sees("ahead_by_lot"):
        await panel.tap("ahead_by_lot")
    await panel.tap("open_season")

    now_at = {}
    for division in divisions:
        invitation = await division.card("not_in")
        for name, member in club.members.items():
            if member.mention in invitation.content:
                await club.press(name, "join", invitation)
        seated = await players(division.club)
        assert len(seated) == 6
        now_at |= dict.fromkeys(seated, level_of[division])

    for division, level in level_of.items():
        [table] = division.tables()
        moves = [now_at[name] - level for name in sorted(table, key=lambda it: (table[it][0], now_at[it]))]
        assert moves == [-(level > 0), 0, 0, 0, level < 2, level < 2]
