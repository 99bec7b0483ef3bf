"""Late entries, rounds off, guests, and people who leave."""

from fractions import Fraction

import pytest

from tests.support.league import NAMES, text

HALF = Fraction(1, 2)


@pytest.mark.parametrize(("worth", "points"), [("nothing", 0), ("draw", 3 * HALF)])
async def test_e8_joining_after_round_3(club, worth, points):
    await club.open(5, rounds=5, late_entry_points=worth)
    for _ in range(3):
        await club.play_round(await club.next_round())
    await club.do("Zed", "register")
    assert (await club.points())["Zed"] == points
    assert any("Zed" in pair for pair in await club.next_round())
    assert text(await club.do("Zed", "player")).count("not yet entered") == 3


async def test_e9_dropping_and_rejoining_earns_nothing_and_keeps_the_limit(club):
    await club.open(5, rounds=5, late_entry_points="draw", requested_byes=1)
    await club.do("Eve", "bye", round=1)
    await club.play_round(await club.next_round())
    for _ in range(2):
        await club.do("Eve", "drop")
        await club.play_round(await club.next_round())
        await club.do("Eve", "register")
    assert (await club.points())["Eve"] == HALF
    assert "none left" in text(await club.do("Eve", "bye", round=4))


async def test_a_bye_can_be_taken_back_until_its_round_is_published(club):
    await club.open(4, rounds=3)
    await club.press("Ann", "Take it back", await club.do("Ann", "bye", round=1))
    await club.do("Bob", "bye", round=1)
    assert "is the last" in text(await club.do("Bob", "bye", round=3))
    assert "has 3 rounds" in text(await club.do("Bob", "bye", round=4))
    assert await club.next_round() == [("Ann", "Cat")]
    assert await club.points() == {"Dan": 1, "Bob": HALF, "Ann": 0, "Cat": 0}
    assert "already published" in text(await club.do("Bob", "bye", round=1, cancel=True))


@pytest.mark.parametrize(("off", "games"), [(1, 2), (2, 1), (4, 0)])
async def test_p4_some_of_five_take_the_round_off(club, off, games):
    await club.open(5, rounds=3)
    for name in NAMES[:off]:
        await club.do(name, "bye", round=1)
    assert len(await club.next_round()) == games
    assert all(len(club.pings(name)) == 1 for name in NAMES[:5])


async def test_p4_nobody_left_to_pair(club):
    await club.open(5, rounds=3)
    for name in NAMES[:5]:
        await club.do(name, "bye", round=1)
    assert "Everyone has round 1 off" in text(await club.mod("round pair"))
    for name in NAMES[:5]:
        await club.do(name, "drop")
    assert "at least two" in text(await club.mod("round pair"))


async def test_closed_sign_ups_stop_players_but_not_moderators(club):
    await club.open(2)
    await club.set(sign_ups="closed")
    assert "closed" in text(await club.do("Zed", "register"))
    await club.mod("mod add", member=club["Zed"], rating=1700)
    await club.mod("mod edit", player="Zed", name="Zedd", rating=1750)
    assert "rated 1750" in text(await club.mod("player", player="Zedd"))


async def test_a_guest_plays_through_the_moderators(club):
    await club.open(1)
    await club.mod("mod add", name="Grandpa *Joe*")
    await club.next_round()
    assert r"Grandpa \*Joe\*" in club.said("Round 1 of")[0].content
    assert "a moderator" in text(await club.do("Ann", "report", result="loss"))
    await club.mod("mod result", player="grandpa *joe*", result="win")
    assert (await club.points())["Grandpa *Joe*"] == 1


async def test_e7_a_member_who_left_the_server_can_be_ruled_on_and_dropped(sim, club):
    await club.start()
    mention = club["Ann"].mention
    club.guild.remove_member(club["Ann"])
    await sim.restart()
    assert "Cat wins by forfeit against Ann" in text(await club.mod("mod forfeit", player=mention))
    assert "Ann is dropped" in text(await club.mod("mod drop", player="Ann"))
    assert "Ann" in await club.standings()


async def test_e13_disqualification_blocks_re_entry_and_can_forfeit_past_games(club):
    await club.play_round(await club.start(rounds=3))
    await club.next_round()
    asked = await club.mod("mod drop", player="Ann", disqualify=True, forfeit_games=True, reason="Engine use")
    await club.press("Morgan", "Confirm", asked)
    assert await club.points() == {"Bob": 2, "Cat": 1, "Ann": 0, "Dan": 0}
    assert "disqualified" in text(await club.do("Ann", "register"))
    assert "Engine use" in club.said("is disqualified")[0].content


async def test_conceding_is_a_forfeit(club):
    await club.start()
    await club.do("Ann", "concede")
    assert "Conceded: **Cat wins by forfeit" in club.pings("Cat")[-1].content


async def test_joining_asks_for_what_the_league_wants_and_the_opponent_sees_it(club):
    await club.open(0, ask_rating="on", ask_game_name="on")
    form = await club.press("Ann", "Join", club.messages()[0])
    await club["Ann"].submit_modal(form, {"name": "Ann", "rating": "1800", "game_name": "ann_x"})
    await club.do("Bob", "register", rating=0, game_name="bobby")
    await club.next_round()
    assert r"rated 1800, in game **ann\_x**" in text(await club.do("Bob", "match"))


async def test_evidence_reaches_the_moderators(club):
    await club.start()
    assert "web address" in text(await club.do("Ann", "report", result="win", evidence="trust me"))
    await club.do("Ann", "report", result="win", evidence="https://example.org/a_b")
    await club.dispute("Cat", evidence="https://example.org/c")
    queue = text(await club.mod("mod queue"))
    assert "<https://example.org/a_b>" in queue and "<https://example.org/c>" in queue


@pytest.mark.parametrize(
    ("result", "score", "answer"),
    [
        ("win", None, "needs the score"),
        ("win", "3-0", "best of 3"),
        ("draw", "2-2", "best of 3"),
        ("win", "1-0", "Ann beat Cat 1-0"),
        ("draw", "1-1-1", "Ann drew with Cat 1-1-1"),
    ],
)
async def test_scores_in_a_best_of_three(club, result, score, answer):
    await club.start(require_score="on", match_length=3)
    assert answer in text(
        await club.do("Ann", "report", result=result, **({"score": score} if score else {}))
    )


async def test_rules_and_help(club):
    await club.open(2, points="3/1/0", match_length=3, awarded_score="2-0")
    rules = text(await club.do("Ann", "rules"))
    assert all(it in rules for it in ("A win is 3 points", "best of 3", "Buchholz", "2 rounds off", "as 2-0"))
    for_player, for_moderator = await club.do("Ann", "help"), await club.mod("help")
    assert text(for_player).index("/match") < text(for_player).index("/bye")
    assert "/mod" not in text(for_player)
    assert "/mod undo" in text(await club.press("Morgan", "Moderators' commands", for_moderator))


async def test_a_disqualified_leader_wins_nothing(club):
    await club.play_round(await club.start(rounds=1))
    await club.mod("mod drop", player="Ann", disqualify=True)
    await club.mod("league end")
    assert "🏆 Bob wins" in club.channel.last_message.content


async def test_shortening_the_league_frees_or_devalues_booked_byes(club):
    await club.open(rounds=5, requested_byes=1)
    await club.do("Ann", "bye", round=4)
    await club.do("Bob", "bye", round=3)
    await club.set(rounds=3)
    assert "taken back" in text(await club.do("Ann", "bye", round=4, cancel=True))
    assert "for no points" in text(await club.do("Bob", "player"))
