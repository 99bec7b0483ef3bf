from tests.support.reading import text


async def test_joining_and_leaving_a_team_pings_its_captain_three_times_at_most(club):
    await club.open(0, boards=2)
    await club.do("Ann", "team create", name="Rooks")
    for _ in range(5):
        answer = await club.do("Bob", "team join", team="Rooks")
        await club.do("Bob", "team leave")
    assert "ask a moderator" in text(answer)
    assert len(club.said("asks to join")) == 3
