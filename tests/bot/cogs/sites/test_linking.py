"""Linking an account on Lichess, and joining with one."""

import re

from core.league.settings import DAY, HOUR, MINUTE
from tests.support.league import Club
from tests.support.lichess import answering, start_on, vouch
from tests.support.reading import text


async def code_for(club, who, username):
    asked = await club.do(who, "link", site="lichess", username=username)
    return asked, re.search(r"RK-\w+", text(asked))[0]


async def prove(club, lichess, who, username, **account):
    lichess.add_user(username, **account)
    asked, code = await code_for(club, who, username)
    lichess.write_biography(username, f"Hello! {code.lower()}")
    return await club.press(who, "prove", asked)


async def linked(club, who):
    return (await club.league()).player(await club.entry(who)).site_name


async def test_nothing_is_asked_or_shown_until_a_league_sets_a_site(club, lichess):
    await club.start(2, auto_rule="on")
    assert "/league set site" in text(await club.do("Ann", "link", site="lichess", username="Ann"))
    assert "Lichess" not in text(await club.do("Ann", "match"))
    await club.do("Ann", "report", result="win", evidence=f"{lichess.url}/abcd1234")
    await club.wait(9 * DAY)
    assert not lichess.requests


async def test_only_the_members_own_fresh_code_proves_an_account(club, lichess):
    await club.open(2, site="lichess")
    lichess.add_user("Queen_B")
    asked, code = await code_for(club, "Ann", "https://lichess.org/@/queen_b")
    theirs, _ = await code_for(club, "Bob", "@Queen_B")
    assert "cannot see the code" in text(await club.press("Ann", "prove", asked))
    lichess.write_biography("Queen_B", code)
    assert "cannot see the code" in text(await club.press("Bob", "prove", theirs))
    await club.wait(31 * MINUTE)
    assert "run out" in text(await club.press_id("Ann", "rk:prove:1"))
    assert await linked(club, "Ann") == ""
    await prove(club, lichess, "Ann", "Queen_B")
    assert (await linked(club, "Ann"), await linked(club, "Bob")) == ("Queen_B", "")


async def test_an_account_belongs_to_one_member_and_a_proof_beats_a_moderators_word(club, lichess):
    await club.open(3, site="lichess")
    await vouch(club, lichess, "Bob")
    assert "another member" in text(
        await club.mod("link", site="lichess", username="bob", member=club["Cat"])
    )
    assert "Only moderators" in text(
        await club.do("Cat", "link", site="lichess", username="Bob", member=club["Ann"])
    )
    await prove(club, lichess, "Ann", "Bob")
    assert [await linked(club, it) for it in ("Ann", "Bob")] == ["Bob", ""]
    assert "another member" in text(await prove(club, lichess, "Cat", "Bob"))


async def test_a_proof_holds_in_every_server_and_a_moderators_word_in_theirs(sim, club, lichess):
    await club.open(2, site="lichess")
    await prove(club, lichess, "Ann", "Ann")
    await vouch(club, lichess, "Bob")
    away = Club(sim.env, "Elsewhere")
    await away.grant_bot()
    await away.open(0, site="lichess")
    for name in ("Ann", "Bob"):
        await away.run(
            away.guild.add_member(club[name].user, roles=[away.guild.roles["Members"]]), "register"
        )
    assert [it.site_name for it in (await away.league()).people.values()][-2:] == ["Ann", ""]


async def test_a_name_that_is_no_account_is_refused_and_never_shapes_a_request(club, lichess):
    await club.open(1, site="lichess")
    for typed in ("../account", "a?b=c", "two words", "https://example.org/x"):
        assert "not a Lichess user name" in text(await club.do("Ann", "link", site="lichess", username=typed))
    assert not lichess.requests
    assert "no account called" in text(await club.do("Ann", "link", site="lichess", username="nobody"))


async def test_a_required_link_gives_the_rating_that_the_limits_use(club, lichess):
    await club.open(0, site="lichess", site_game="45+45", require_link="on", max_rating=1800)
    assert "needs your Lichess account" in text(await club.do("Ann", "register", rating=1000))
    await club.press("Ann", "join", await prove(club, lichess, "Ann", "Ann", rating=1750))
    await prove(club, lichess, "Bob", "Bob", rating=2100)
    assert "1800" in text(await club.do("Bob", "register", rating=1000))
    await club.do("Ann", "register", rating=1000)
    assert [it.rating for it in (await club.league()).entries.values()] == [1750]


async def test_joining_says_what_to_do_while_the_site_is_down(club, lichess):
    await club.open(0, site="lichess", require_link="on")
    await prove(club, lichess, "Ann", "Ann")
    lichess.fault = answering(status=503)
    assert "ask a moderator to add you" in text(await club.do("Ann", "register"))
    await club.mod("mod add", member=club["Ann"])
    assert await linked(club, "Ann") == "Ann"


async def test_only_moderators_learn_of_a_closed_or_flagged_account(club, lichess):
    desk = club.guild.create_text_channel("desk")
    await start_on(club, lichess, moderator_channel="desk")
    lichess.add_user("Ann", tosViolation=True)
    lichess.add_user("Bob", disabled=True)
    await club.wait(DAY + HOUR)
    [told] = [it for it in desk.history() if "has closed or flagged 2" in it.content]
    listed = text(await club.press("Morgan", "site_accounts", told))
    assert "Ann, ⚠️ flagged" in listed and "Bob, ⚠️ closed" in listed
    shown = [await club.do("Bob", it) for it in ("match", "player", "standings")]
    assert not re.search("flagged|closed", " ".join(map(text, [*shown, *club.messages()])))


async def test_erasure_removes_the_link_and_the_games_addresses(sim, club, lichess):
    await club.open(2, site="lichess")
    await prove(club, lichess, "Ann", "secret_name")
    await vouch(club, lichess, "Bob")
    await club.next_round()
    lichess.play("secret_name", "Bob", id="secretid")
    await club.wait(7 * HOUR)
    assert "secret" in text(await club.do("Ann", "privacy"))
    await club.erase("Ann")
    assert sorted((await club.points()).values()) == [0, 1]
    await sim.stop()
    assert b"secret" not in b"".join(it.read_bytes() for it in sim.config.database.parent.glob("league.db*"))


async def test_a_player_links_by_taps_from_joining_or_from_their_match(club, lichess):
    await club.open(1, site="lichess")
    lichess.add_user("Bob")
    form = await club.press("Bob", "ask_link", await club.do("Bob", "register"))
    assert "RK-" in text(await club["Bob"].submit_modal(form, {"username": "bob"}))
    await club.next_round()
    assert (await club.from_match("Ann", "ask_link")).modal


async def test_a_double_tap_on_the_proof_says_that_it_worked(club, lichess):
    await club.open(1, site="lichess.org")
    await prove(club, lichess, "Ann", "Ann")
    assert "You are linked" in text(await club.press_id("Ann", "rk:prove:1"))


async def test_another_account_has_to_fit_the_rating_limits_too(club, lichess):
    await club.open(0, site="lichess", require_link="on", max_rating=1600)
    await club.press("Ann", "join", await prove(club, lichess, "Ann", "Small", rating=1200))
    assert "does not fit" in text(await prove(club, lichess, "Ann", "Big", rating=2500))
    assert await linked(club, "Ann") == "Small"
