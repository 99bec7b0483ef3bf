"""Running a season from the panel, without a command."""

import pytest

from bot.demo.controls import controls, find
from core.league.settings import DAY, HOUR
from tests.support.forms import send
from tests.support.reading import fields, reply, text


@pytest.fixture
def desk(club):
    return club.guild.create_text_channel("desk")


def panel(desk):
    [pinned] = desk.pinned_messages()
    return pinned


def first(desk):
    return next(controls(panel(desk)))


async def step(club, desk, does):
    assert first(desk).does == does
    return await first(desk).use(club.moderator)


async def ask(club, desk, command, **answers):
    return await send(club.moderator, await club.press("Morgan", command, panel(desk)), **answers)


async def finish_round(sim, club):
    league = await sim.bot.service.league(1)
    for game in league.open_games():
        await club.play(*map(league.name, sorted(game.sides)))


@pytest.mark.slow
async def test_its_first_button_leads_through_a_whole_season(sim, club, desk):
    await club.open(0, moderator_channel="desk", rounds=2, cut_size=2)
    assert first(desk).does == "set_up"
    for name in ("Ann", "Bob", "Cat", "Dan"):
        await club.press(name, "join", club.channel.pinned_messages()[0])
    await club.press("Morgan", "publish", await step(club, desk, "pair"))
    await club.play("Bob", "Dan")
    await step(club, desk, "nudge")
    assert set(club.pinged(club.pings("Ann")[-1])) == {club["Ann"].id, club["Cat"].id}
    await club.do("Ann", "report", result="win")
    await club.dispute("Cat")
    await club.press("Morgan", "uphold", await step(club, desk, "cases"))

    await club.press(
        "Morgan", "correct", await ask(club, desk, "/mod result", player="player:4", result="win")
    )
    assert (await club.points())["Dan"] == 1
    await club.press("Morgan", "undo", await club.press("Morgan", "ask_undo", panel(desk)))
    assert (await club.points())["Dan"] == 0

    await club.press("Morgan", "publish", await step(club, desk, "pair"))
    await finish_round(sim, club)
    assert find(panel(desk), "ask_end")
    cut = await step(club, desk, "cut")
    await club.press("Morgan", "cut_by_lot", cut)  # Bob and Cat are level
    await finish_round(sim, club)
    last = panel(desk)
    await step(club, desk, "ask_end")
    assert club.said("Ann wins") and not desk.pinned_messages()

    [last] = [it for it in desk.history() if it.id == last.id]
    await club.press("Morgan", "open_season", await club.press("Morgan", "next_season", last))
    spring = await sim.bot.service.league(2)
    assert (spring.home.channel, spring.settings.cut_size, len(spring.invited)) == (club.channel.id, 2, 4)


@pytest.mark.slow
async def test_every_control_answers_and_none_does_for_a_player(sim, club, desk):
    await club.start(5, moderator_channel="desk")
    for control in controls(panel(desk)):
        before = await sim.bot.service.league(1)
        refused = await control.use(club["Ann"])
        if control.does not in ("standings", "/pairings"):
            assert "Only moderators" in text(refused), control.does
        assert await sim.bot.service.league(1) == before
        answer = await control.use(club.moderator)
        assert answer.modal or "went wrong" not in text(answer)


async def test_forms_stand_in_for_commands_with_every_kind_of_option(sim, club, desk):
    await club.open(2, moderator_channel="desk")
    await ask(club, desk, "/mod add", member=club["Cat"], rating="1800")
    await ask(club, desk, "/mod drop", player="player:2", disqualify=True, reason="Engine")
    await club.press(
        "Morgan",
        "bring_in",
        await ask(club, desk, "/league import", file=("r.csv", b"Name,Rating\nZed,1500\n")),
    )
    assert list(await club.standings()) == ["Cat", "Zed", "Ann"]
    assert "disqualified" in text(await club.do("Bob", "register"))
    refused = await ask(club, desk, "/mod edit", player="player:1", name="Anna", rating="lots")
    assert fields(await club.press("Morgan", "retry", refused))["name"]["value"] == "Anna"


async def test_in_a_large_field_the_player_is_typed(club, desk):
    await club.open([f"p{number}" for number in range(26)], moderator_channel="desk")
    await ask(club, desk, "/mod drop", player="P7")
    assert "p7" not in await club.standings()


async def test_a_double_tap_nudges_once(club):
    await club.start(2)
    shown = await club.mod("league panel")
    for _ in range(2):
        await club.press("Morgan", "nudge", shown)
    assert len(club.said("nudge")) == 1


async def test_it_says_what_is_wrong_until_that_is_mended(club, desk):
    role = club.guild.create_role("Referees")
    await club.open(2, moderator_channel="desk", moderator_role="Referees")
    assert "cannot ping" in panel(desk).content
    await club.edit_role(role, mentionable=True)
    assert not panel(desk).content


async def test_it_follows_the_moderator_channel_and_is_never_public(club, desk):
    other = club.guild.create_text_channel("other")
    await club.open(2, moderator_channel="desk")
    await club.set(moderator_channel="other")
    assert panel(other) and not desk.pinned_messages()
    await club.set(moderator_channel="off")
    assert not any(find(it, "pair") for place in (desk, other, club.channel) for it in place.history())


@pytest.mark.slow
async def test_spent_drafts_do_not_pile_up(sim, club, desk):
    await club.start(6, moderator_channel="desk", auto_advance="results", rounds=3)
    for _ in range(2):
        await finish_round(sim, club)
        assert sum(bool(find(it, "publish")) for it in desk.history()) == 1
        await club.wait(HOUR)
    assert [it.id for it in desk.history() if not it.is_system()] == [panel(desk).id]


async def test_round_1_comes_out_at_the_time_set_with_whoever_has_joined(club):
    await club.open(2, starts="2 jan 00:00")
    await club.mod("round pair")
    await club.wait(DAY - 1)
    await club.do("Cat", "register")
    await club.do("Dan", "register")
    assert not club.said("## Round 1")
    await club.wait(1)
    assert len(club.pinged(club.said("## Round 1")[0])) == 4


@pytest.mark.parametrize("why", ["too few", "the bot was off"])
async def test_a_start_that_cannot_be_kept_is_put_to_the_moderators(sim, club, why):
    await club.open(1 if why == "too few" else 2, starts="2 jan 00:00")
    await (club.wait(2 * DAY) if why == "too few" else sim.restart(after=2 * DAY))
    await club.do("Cat", "register")
    assert not club.said("## Round 1") and sum(bool(find(it, "pair")) for it in club.messages()) == 1
    await club.set(starts="4 jan 00:00")
    await club.wait(DAY)
    assert club.said("## Round 1")


async def test_a_ruling_never_puts_the_next_game_under_the_thumb(club):
    await club.start()
    ruled = await club.press("Morgan", "rule", await club.mod("mod queue"))
    assert {it.does for it in controls(reply(ruled))} == {"queue", "panel", "ask_undo"}


async def test_a_stale_draft_offers_to_pair_again(club):
    await club.open(3)
    draft = await club.press("Morgan", "pair", await club.mod("league panel"))
    await club.do("Dan", "register")
    again = await club.press("Morgan", "pair", await club.press("Morgan", "publish", draft))
    await club.press("Morgan", "publish", again)
    assert club.pings("Dan")


async def test_it_asks_for_no_approval_that_can_no_longer_be_given(club):
    await club.open(2, starts="2 jan 00:00")
    await club.set(approve_sign_ups="on")
    await club.do("Cat", "register")
    await club.wait(DAY)  # the only round
    assert not find(reply(await club.mod("league panel")), "applications")
    assert "will be pinged" not in text(await club.do("Cat", "match"))


async def test_it_says_why_a_round_that_is_due_cannot_be_paired(club):
    await club.play_round(await club.start(2, rounds=3))
    await club.do("Ann", "drop")
    assert "cannot go on. Pairing needs at least two players" in text(await club.mod("league panel"))
