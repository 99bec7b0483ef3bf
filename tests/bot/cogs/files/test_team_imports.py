"""Team files, and /player in a team league, through the commands."""

from tests.support.archive import bring_in
from tests.support.league import Club
from tests.support.reading import reply, text

ROSTER = b"Name,Team\nAnn,Reds\nBob,Reds\nCat,Reds\nDan,Blues\nEve,Blues\nFay,\n"


async def with_teams(club, boards):
    await club.open(["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"], boards=boards, series="Cup", rounds=2)
    await bring_in(club, ROSTER)


async def test_without_boards_the_team_column_is_left_out_and_that_is_said(club):
    asked = await club.mod("league import", file=("teams.csv", ROSTER))
    assert "6 new players" in text(asked) and "give boards" in text(asked)


async def test_a_column_is_chosen_as_the_team(club):
    await club.mod("league create", name="Winter", boards=2)
    asked = await club.mod("league import", file=("teams.csv", ROSTER.replace(b"Team", b"Squad")))
    asked = await club.press("Morgan", "ask_column", asked, index=1)
    asked = await club.press("Morgan", "column", asked, role="team")
    assert all(it in text(asked) for it in ("6 new players", "Reds (3)", "1 player without a team"))
    await club.press("Morgan", "bring_in", asked)
    assert list(await club.standings()) == ["Reds", "Blues"]


async def test_a_team_league_goes_out_and_comes_back(sim, club):
    await with_teams(club, 2)
    await club.next_round()
    await club.play("Ann", "Dan")
    await club.play("Bob", "Eve")
    for kind in ("trf", "json"):
        with sim.env.time_context():
            data = await reply(await club.mod("league export", format=kind)).attachments[0].read()
        other = Club(sim.env, kind)
        await other.grant_bot()
        await bring_in(other, data, name=kind)
        assert [it["MP"] for it in (await other.standings()).values()] == [2, 0]


async def test_player_names_the_team_and_says_why_somebody_had_no_game(club):
    await with_teams(club, 2)
    await club.do("Eve", "bye", round=1)
    await club.press("Fay", "volunteer")
    await club.next_round()
    await club.play("Ann", "Dan")
    await club.play("Bob", "Fay")
    for who, facts in {
        "Ann": ("Board 1 for **Reds**", "captain", "Rank **1**", "beat Dan", "Series rating"),
        "Cat": ("Reserve for **Reds**", "**R1** reserve"),
        "Eve": ("**R1** round off",),
        "Fay": ("substitute", "board 2 for Blues", "lost to Bob"),
    }.items():
        shown = text(await club.do(who, "player"))
        assert all(it in shown for it in facts), shown
    assert "with Reds" in text(await club.press("Ann", "career", await club.do("Ann", "player")))


async def test_a_member_of_a_team_that_plays_as_one_has_its_season_and_its_rating(club):
    await with_teams(club, 1)
    await club.next_round()
    await club.play("Bob", "Eve")
    card = await club.do("Cat", "player")
    assert all(it in text(card) for it in ("for **Reds**", "beat Blues", "Series rating"))
    assert "Reds" in text(await club.press("Cat", "career", card))
    assert "rank **1** of 2" in text(await club.do("Cat", "ratings"))
    assert "Without a team" in text(await club.do("Fay", "player"))
