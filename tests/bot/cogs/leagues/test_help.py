"""/rules and /help."""

from tests.support.reading import text


async def test_rules_state_the_settings_and_help_suits_who_asks(club):
    await club.open(2, points="3/1/0", match_length=3, awarded_score="2-0")
    rules = await club.rules()
    assert all(it in rules for it in ("A win is 3 points", "best of 3", "Buchholz", "2 rounds off", "as 2-0"))
    for_player, for_moderator = await club.do("Ann", "help"), await club.mod("help")
    assert text(for_player).index("/match") < text(for_player).index("/bye")
    assert "/mod" not in text(for_player)
    commands = await club.press("Morgan", "moderator_help", for_moderator)
    assert any("/mod undo" in text(it) for it in await club.pages(commands, "moderator_help"))
