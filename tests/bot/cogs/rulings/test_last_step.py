"""An undo without a number takes the last step, or says what it skips."""

import pytest

from tests.support.reading import text


@pytest.fixture
async def changed(club):
    await club.start(rounds=3)
    await club.set(confirm_hours=48, strike_limit=3, requested_byes=1)
    return club


async def undo_from_the_panel(club):
    return await club.press("Morgan", "ask_undo", await club.mod("league panel"))


async def test_the_panel_undoes_one_setting_after_another(changed):
    for name, earlier in (("requested_byes", 2), ("strike_limit", 2), ("confirm_hours", 24)):
        await changed.press("Morgan", "undo", await undo_from_the_panel(changed))
        league = await changed.league()
        assert (league.round, getattr(league.settings, name)) == (1, earlier)
    assert "round is withdrawn" in text(await undo_from_the_panel(changed))


async def test_the_panel_names_a_later_step_that_has_no_undo(changed):
    await changed.set(name="Spring")
    question = text(await undo_from_the_panel(changed))
    assert (
        "skips 1 later step" in question
        and "set name" in question
        and "Rounds off allowed: **2**" in question
    )


@pytest.mark.parametrize("built_on", [False, True])
async def test_the_command_says_what_it_skips_and_offers_it(changed, built_on):
    if built_on:
        await changed.do("Ann", "report", result="win")
    answer = await changed.mod("mod undo")
    assert ("cannot be undone" if built_on else "round is withdrawn") in text(answer)
    assert all(name in text(answer).replace("\\", "") for name in ("confirm_hours", "strike_limit"))
    await changed.press("Morgan", "undo", await changed.press("Morgan", "ask_undo", answer))
    league = await changed.league()
    assert (league.round, league.settings.requested_byes) == (1, 2)
