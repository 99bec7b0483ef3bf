"""The log has words for whatever an import brings."""

from tests.support.league import Club
from tests.support.reading import reply, text


async def test_the_log_reads_an_import_of_waitlisted_and_benched_players(sim, club):
    await club.start(["Ann", "Bob"], strike_limit=1, rounds=3)
    await club.mod("mod forfeit", player="Ann")
    await club.set(player_cap=2)
    for name in ("Cat", "Dan"):
        await club.do(name, "register")
    [exported] = reply(await club.mod("league export", format="json")).attachments
    with sim.env.time_context():
        data = await exported.read()
    assert b'"benched"' in data and b'"waiting"' in data

    other = Club(sim.env, "Elsewhere")
    await other.grant_bot()
    await other.press("Morgan", "bring_in", await other.mod("league import", file=("it.json", data)))
    assert "created the league" in text(await other.mod("mod log"))
