"""/league next."""

import pytest

from core.league.settings import DAY
from tests.support.forms import send
from tests.support.reading import text
from tests.support.seasons import answer, division, league_of, play_out, players

TOP, LOW = ["Ann", "Bob", "Cat"], ["Dan", "Eve", "Fay"]


@pytest.fixture
async def season(club):
    """One round, in which the third has the bye for no points, and the start number parts the last two."""
    one_round = {"rounds": 1, "bye_points": 0, "tiebreaks": "TPN", "threads": "off"}
    top = await division(club, "Top", [], min_rating=1800, **one_round)
    low = await division(club, "Low", [], promote=1, **one_round)
    for own, names, rating in ((top, TOP, 2000), (low, LOW, 1500)):
        for name in names:
            await own.do(name, "register", rating=rating, game_name=name.lower())
        await play_out(own, names)
    return top, low


async def open_next(own, shown=None):
    return await own.press("Morgan", "open_season", shown or await own.mod("league next"))


async def test_one_tap_keeps_a_players_details_in_their_new_division(season):
    top, low = season
    shown = await low.mod("league next")
    assert all(it in text(shown) for it in ("Up into it: Dan", "Down into it: Cat"))
    await open_next(low, shown)
    assert top.said("Promoted to it: Dan\\.") and low.said("Relegated to it: Cat\\.")
    assert not top.said("In a tie")
    assert "Top · season 2 as **Dan**, rated 1500, in game **dan**" in await answer(top, "Dan")
    assert "You are in Low" in await answer(top, "Cat")
    assert "already open" in text(await low.mod("league next", league="Low"))


async def test_free_places_go_to_the_relegated_then_to_the_next_from_below(sim, season):
    top, low = season
    await open_next(top)
    await answer(top, "Ann", "not_in")
    for name in ("Cat", "Dan", "Eve", "Fay"):
        await answer(low, name)
    assert "still open" in text(await low.mod("round pair"))
    await sim.restart(after=8 * DAY)  # Bob never answers
    assert (await players(top), await players(low)) == ({"Dan", "Cat", "Eve"}, {"Fay"})
    assert top.said("still free in .*Top.* moved up")
    assert low.said("moved to another division")
    assert "between divisions" in text(await top.mod("mod undo"))
    await top.set(min_rating="off")
    assert "You are in Low" in await answer(top, "Bob")


async def test_a_single_league_gets_a_next_season_and_can_be_seeded_by_its_ratings(club):
    await club.open(3, format="round-robin", player_cap=4)
    await club.mod("mod add", name="Guest")
    await club.mod("mod drop", player="Guest")
    await play_out(club, ["Cat", "Bob", "Ann"])
    form = await club.press("Morgan", "ask_season_details", await club.mod("league next"))
    await open_next(
        club, await send(club.moderator, form, label="Spring", reply_by="in 3 days", by_series=True)
    )
    await club.do("Dan", "register")
    assert "waitlist" in text(await club.do("Eve", "register"))  # the other seats are kept
    for name in ("Ann", "Bob", "Cat"):
        await answer(club, name)
    await club.next_round()
    league = await league_of(club)
    assert (league.home.name, league.home.series) == ("Winter · Spring", "Winter")
    assert [league.name(it) for it in league.seed_order if league.name(it) in TOP] == ["Cat", "Bob", "Ann"]


async def test_a_leaver_counts_as_relegated_and_a_tie_is_the_moderators(club):
    top = await division(club, "Top", TOP, rounds=2)
    low = await division(club, "Low", ["Dan", "Eve"], promote=1)
    await top.play_round(await top.next_round())
    await top.do("Ann", "drop")
    assert "still being played" in text(await top.mod("league next"))
    await play_out(top, TOP)
    await low.play_round(await low.next_round(), "draw")
    shown = await top.press("Morgan", "put_ahead", await top.mod("league next"), entry=2)
    assert all(it in text(shown) for it in ("Up into it: Eve", "Down into it: Ann\n"))
    shown = await send(
        top.moderator, await top.press("Morgan", "ask_move", shown), player="1:1", division="0"
    )
    await open_next(top, shown)
    assert top.said("In a tie that a moderator settled.*: Eve and Dan")
    assert "You are in Top" in await answer(low, "Dan")
    assert "You are in Low" in text(await top.do("Zed", "register"))


async def test_it_happens_whole_or_not_at_all(season):
    top, low = season
    shown = await top.mod("league next")
    await low.mod("league end")
    await low.mod("league create", name="In the way")
    assert "already runs" in text(await open_next(top, shown))
    league = await league_of(top)
    assert (league.home.name, league.ended) == ("Top", False)


async def test_a_correction_outdates_the_preview(season):
    top, _ = season
    shown = await top.mod("league next")
    await top.correct(player="Bob", round=1, result="win")
    assert "has changed" in text(await open_next(top, shown))


async def test_not_this_time_finds_their_own_division(season):
    top, low = season
    await open_next(top)
    await answer(low, "Cat")
    await answer(top, "Cat", "not_in")
    assert not await players(low)


async def test_drop_declines_an_invitation_to_any_division(season):
    top = season[0]
    await open_next(top)
    for name in ("Ann", "Cat"):  # Cat is relegated, and asks in her old channel
        assert "not playing this season" in text(await top.do(name, "drop"))
    assert [len((await own.league()).invitations.declined) for own in season] == [1, 1]
    assert "You are not in" in text(await top.do("Morgan", "drop"))


async def test_the_form_accepts_the_reply_date_that_it_shows(club):
    await club.play_round(await club.start(2, rounds=1, timezone="New York"))
    await club.wait(15 * 3600)  # 10:00 there
    form = await club.press("Morgan", "ask_season_details", await club.mod("league next"))
    assert "Open Spring?" in text(await send(club.moderator, form, label="Spring"))


async def test_a_draft_names_who_has_yet_to_answer_their_invitation(club):
    await club.open(3, rounds=1)
    await play_out(club, TOP)
    await open_next(club)
    for name in ("Ann", "Bob"):
        await answer(club, name)
    assert "Cat has yet to answer" in text(await club.mod("round pair"))


async def test_pairing_before_anybody_has_answered_names_the_invitations(club):
    await club.play_round(await club.start(rounds=1))
    await open_next(club)
    assert "4 have yet to answer the invitation" in text(await club.mod("round pair"))
