"""Corrections, undo and the log."""

import os
import time

import pytest

from bot.worker import Worker
from core.tournament import Game, Outcome, Player, Tournament
from tests.support.league import NAMES, table, text
from tests.support.oracle import gacrux_standings


async def test_e10_a_round_1_forfeit_is_corrected_in_round_4(sim, club):
    await club.open(8, rounds=5)
    games = []
    for number in range(1, 4):
        for first, second in await club.next_round():
            games.append(
                Game(number, NAMES.index(first) + 1, NAMES.index(second) + 1, Outcome.WIN, Outcome.LOSS)
            )
            if (number, first) == (1, "Ann"):
                await club.mod("mod forfeit", player=second)
            else:
                await club.play(first, second)
    await club.next_round()
    pairings, before = text(await club.mod("pairings")), await club.standings(round=3)

    asked = await club.mod("mod result", player="Eve", result="loss", round=1, reason="It was played")
    assert "Now: Ann wins by forfeit" in text(asked) and "ank changes" in text(asked)
    assert await club.standings(round=3) == before
    await sim.restart()
    await club.press("Morgan", "Confirm correction", asked)

    event = Tournament(players=tuple(Player(n, "") for n in range(1, 9)), games=tuple(games), rounds=3)
    assert {
        NAMES.index(name) + 1: (row["#"], row["Pts"], {code: row[code] for code in ("BH", "SB", "WIN")})
        for name, row in (await club.standings(round=3)).items()
    } == gacrux_standings(event, ["BH", "SB", "WIN"])
    assert text(await club.mod("pairings")) == pairings
    assert "It was played" in club.pings("Eve")[-1].content


async def test_a_correction_shows_who_moves_and_is_refused_if_the_game_has_changed(club):
    await club.play_round(await club.start())
    asked = await club.mod("mod result", player="Cat", result="win")
    assert "Cat: 3 → 1 (points 0 → 1)" in text(asked)
    await club.press(
        "Morgan", "Confirm correction", await club.mod("mod result", player="Cat", result="draw")
    )
    assert "already decided: Ann drew" in text(await club.press("Morgan", "Confirm correction", asked))


@pytest.mark.parametrize("change", ["correction", "drop"])
async def test_e11_a_stale_draft_is_not_published(club, change):
    await club.play_round(await club.start())
    await club.mod("round pair")
    if change == "drop":
        await club.do("Dan", "drop")
    else:
        await club.press(
            "Morgan", "Confirm correction", await club.mod("mod result", player="Cat", result="win")
        )
    assert "out of date" in text(await club.mod("round publish"))
    assert not club.said("Round 2")


async def test_undoing_a_ruling_brings_the_dispute_back(club):
    await club.start()
    await club.do("Ann", "report", result="win")
    await club.dispute("Cat", "I won")
    await club.mod("mod result", player="Ann", result="win")
    await club.play("Bob", "Dan")
    await club.undo()
    assert "“I won”" in text(await club.mod("mod queue"))
    assert (await club.points())["Ann"] == 0 and (await club.points())["Bob"] == 1


async def test_undoing_a_drop_reopens_the_game(club):
    await club.start()
    await club.do("Ann", "drop")
    await club.undo()
    await club.play("Ann", "Cat")
    assert (await club.points())["Ann"] == 1


async def test_undoing_a_round_withdraws_it_and_its_buttons(club):
    await club.start()
    card = await club.do("Ann", "match")
    await club.undo()
    assert not club.said("Round 1 of")
    await club.do("Eve", "register")
    assert len(await club.next_round()) == 2
    assert "no longer part" in text(await club.press("Ann", "I won", card))
    assert club.said("Round 1 of 3")


async def test_an_undo_that_later_entries_depend_on_lists_them(club):
    await club.start()
    await club.do("Ann", "report", result="win")
    report = await club.entry_number("reported")
    assert f"Entry {report}: Ann reported" in text(await club.mod("mod undo"))
    await club.undo(entry=report)
    assert "already undone" in text(await club.mod("mod undo", entry=report))
    await club.undo()
    assert "No round has been published" in text(await club.mod("pairings"))


async def test_a_ruling_that_a_round_was_paired_on_cannot_be_undone(club):
    await club.start()
    await club.mod("mod forfeit", player="Ann")
    await club.play("Bob", "Dan")
    await club.next_round()
    assert "published round 2" in text(await club.mod("mod undo", entry=await club.entry_number("ruled")))


async def test_the_log_says_who_what_and_why_and_marks_an_own_ruling(club):
    await club.start(["Morgan", "Bob"])
    await club.mod("mod forfeit", player="Bob", reason="No show")
    assert "in their own game" in club.pings("Bob")[-1].content
    log = text(await club.mod("mod log"))
    assert "Morgan ruled on their own game, round 1: Morgan wins by forfeit against Bob (“No show”)" in log
    assert "Only moderators" in text(await club.do("Bob", "mod log"))


@pytest.mark.parametrize(("fault", "cause"), [((os._exit, 1), "died"), ((time.sleep, 60), "took over")])
async def test_p5_a_worker_that_dies_or_hangs(sim, club, monkeypatch, fault, cause):
    await club.open()
    with monkeypatch.context() as broken:
        faulty = Worker(time_limit=0.1 if cause == "took over" else 20)
        broken.setattr(sim.bot.worker, "run", lambda *_job: faulty.run(*fault))
        assert cause in text(await club.mod("round pair"))
        assert "no draft" in text(await club.mod("round publish"))
        assert "Ann vs Bob" in text(await club.mod("round set", first="Ann", second="Bob"))
    assert await club.next_round() == [("Ann", "Bob"), ("Cat", "Dan")]


async def test_a_bye_given_in_a_round_stands_in_the_way_of_undoing_that_round(club):
    await club.start(5)
    await club.press("Morgan", "Confirm", await club.mod("mod bye", player="Eve", round=1, worth="draw"))
    assert "worth a draw" in club.pings("Eve")[-1].content
    assert "gave Eve" in text(await club.mod("mod undo", entry=await club.entry_number("published")))


async def test_no_undo_reopens_a_game_against_a_leaver_or_in_an_ended_league(club):
    await club.start()
    await club.mod("mod forfeit", player="Cat")
    await club.mod("mod forfeit", player="Dan")
    await club.do("Ann", "drop")
    await club.mod("league end")
    assert "Ann left" in text(await club.mod("mod undo", entry=await club.entry_number("Ann wins")))
    assert "ended the league" in text(await club.mod("mod undo", entry=await club.entry_number("Bob wins")))


async def test_an_undone_round_keeps_its_hand_set_pairs(club):
    await club.open()
    await club.mod("round set", first="Ann", second="Bob")
    await club.mod("round publish")
    await club.undo()
    assert await club.next_round() == [("Ann", "Bob"), ("Cat", "Dan")]


async def test_a_correction_mends_the_tables_already_posted(club):
    await club.play_round(await club.start())
    await club.next_round()
    await club.press(
        "Morgan", "Confirm correction", await club.mod("mod result", player="Cat", result="win", round=1)
    )
    [posted] = club.said("Standings after round 1")
    assert table(posted)["Cat"]["Pts"] == 1
