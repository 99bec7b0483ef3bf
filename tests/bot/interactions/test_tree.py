"""A command that fails before its handler runs is answered all the same."""

from discord import app_commands

from tests.support.reading import text


async def test_an_option_that_fails_to_convert_is_answered(sim, club):
    await club.open(1)
    gone = club["Bob"]
    club.guild.remove_member(gone)
    answer = await club.mod("mod add", member=gone.user)
    assert "must be in this server" in text(answer)
    assert [type(it) for it in sim.take_errors()] == [app_commands.TransformerError]
