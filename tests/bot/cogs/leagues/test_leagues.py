"""Creating, ending and following up a league."""

from tests.support.reading import text


async def test_creating_needs_manage_server(club):
    assert "Manage Server" in text(await club.do("Ann", "league create", name="Mine"))
    assert "no league yet" in text(await club.do("Ann", "standings"))


async def test_ending_early_asks_first_and_posts_final_standings(club):
    await club.start()
    await club.play("Ann", "Cat")
    asked = await club.mod("league end")
    assert not club.said("has ended")
    await club.press("Morgan", "end", asked)
    assert "Final standings" in text(club.channel.last_message)
    assert "Ann wins" in club.channel.last_message.content
    assert "has ended" in text(await club.do("Bob", "report", result="win"))


async def test_an_ended_league_asks_for_nothing_and_its_last_word_follows_corrections(club):
    await club.start(rounds=1, confirm_hours="off")
    await club.play("Ann", "Cat")
    await club.do("Bob", "report", result="win")
    await club.press("Morgan", "end", await club.mod("league end"))
    assert not club.offering("confirm")
    assert "has ended" in text(await club.mod("mod queue"))
    await club.mod("mod result", player="Bob", result="win")
    assert "Ann and Bob share first place" in club.said("has ended. 🏆")[0].content


async def test_a_next_season_takes_the_settings_and_invites_the_players(club):
    await club.open(3, points="3/1/0")
    await club.mod("mod drop", player="Cat", disqualify=True)
    await club.press("Morgan", "end", await club.mod("league end"))
    await club.mod("league create", name="Spring", like="Winter", invite=True)
    [invitation] = club.said("A new season")
    assert set(club.pinged(invitation)) == {club["Ann"].id, club["Bob"].id}
    await club.press("Bob", "join", invitation)
    assert list(await club.standings()) == ["Bob"]
    assert "A win is 3 points" in await club.rules()


async def test_an_unanswered_report_stands_at_the_end_but_a_disputed_one_does_not(club):
    await club.start(rounds=1)
    await club.do("Ann", "report", result="win")
    for who in ("Bob", "Dan"):
        await club.do(who, "report", result="win")
    asked = await club.mod("league end")
    assert "1 unconfirmed report would stand. 1 game would stay without" in text(asked)
    assert "Ann wins" in text(await club.press("Morgan", "end", asked))
    await club.undo()
    await club.dispute("Cat")
    assert set((await club.points()).values()) == {0}
