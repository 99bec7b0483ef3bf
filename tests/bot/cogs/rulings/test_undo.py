"""The log, and taking an entry of it back."""

from tests.support.league import Club
from tests.support.reading import reply, text


async def test_undoing_a_ruling_brings_the_dispute_back(club):
    await club.start()
    await club.do("Ann", "report", result="win")
    await club.dispute("Cat", "I won")
    await club.mod("mod result", player="Ann", result="win")
    await club.play("Bob", "Dan")
    await club.undo()
    assert "“I won”" in text(await club.mod("mod queue"))
    assert (await club.points())["Ann"] == 0 and (await club.points())["Bob"] == 1


async def test_players_hear_what_an_undone_ruling_leaves_them_to_do(club):
    await club.start()
    await club.do("Ann", "report", result="win")
    await club.mod("mod result", player="Ann", result="loss")
    await club.undo()
    [told] = club.said("has undone a step")
    assert "stands only if it is confirmed" in text(told)
    await club.press("Cat", "confirm", await club.press("Cat", "match", told))
    assert (await club.points())["Ann"] == 1


async def test_undoing_a_round_withdraws_it_and_its_buttons(club):
    await club.start()
    card = await club.do("Ann", "match")
    await club.undo()
    assert not club.said("Round 1 of")
    await club.do("Eve", "register")
    assert len(await club.next_round()) == 2
    assert "no longer part" in text(await club.press("Ann", "ask_result", card))
    assert "of 3" in club.announced(1)[0].content


async def test_an_undo_that_later_entries_depend_on_lists_them(club):
    await club.start()
    await club.do("Ann", "report", result="win")
    report = await club.entry_number("reported")
    assert f"Entry {report}: Ann reported" in text(await club.mod("mod undo"))
    await club.undo(entry=report)
    assert "already undone" in text(await club.mod("mod undo", entry=report))
    await club.undo()
    assert "No round has been published" in text(await club.mod("pairings"))


async def test_the_log_says_who_what_and_why_and_marks_an_own_ruling(club):
    await club.start(["Morgan", "Bob"])
    await club.mod("mod forfeit", player="Bob", reason="No show")
    assert "in their own game" in club.pings("Bob")[-1].content
    log = text(await club.mod("mod log"))
    assert "Morgan ruled on their own game, round 1: Morgan wins by forfeit against Bob (“No show”)" in log
    assert "Only moderators" in text(await club.do("Bob", "mod log"))


async def test_a_bye_given_in_a_round_stands_in_the_way_of_undoing_that_round(club):
    await club.start(5)
    await club.press("Morgan", "give_bye", await club.mod("mod bye", player="Eve", round=1, worth="draw"))
    assert "worth a draw" in club.pings("Eve")[-1].content
    assert "gave Eve" in text(await club.mod("mod undo", entry=await club.entry_number("published")))


async def test_no_undo_reopens_a_game_against_a_leaver_or_in_an_ended_league(club):
    await club.start()
    await club.mod("mod forfeit", player="Cat")
    await club.mod("mod forfeit", player="Dan")
    await club.do("Ann", "drop")
    await club.press("Morgan", "end", await club.mod("league end"))
    assert "Ann left" in text(await club.mod("mod undo", entry=await club.entry_number("Ann wins")))
    assert "ended the league" in text(await club.mod("mod undo", entry=await club.entry_number("Bob wins")))


async def test_an_undone_round_keeps_its_hand_set_pairs(club):
    await club.open()
    await club.mod("round set", first="Ann", second="Bob")
    await club.mod("round publish")
    await club.undo()
    assert await club.next_round() == [("Ann", "Bob"), ("Cat", "Dan")]


async def test_undoing_round_1_of_a_round_robin_reopens_the_field(club):
    await club.start(4, format="round-robin")
    await club.undo()
    await club.do("Eve", "register")
    await club.next_round()
    assert "of 5" in club.announced(1)[0].content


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
