"""The league's own rule for a game that was not played, through the bot."""

from core.league.settings import DAY, HOUR
from tests.support.forms import send
from tests.support.reading import offered, text


async def only_talked(club):
    """The rule is chosen at set-up. Ann and Bob chat, and get no further."""
    card = await club.mod("league create", name="Winter")
    form = await club.press("Morgan", "ask_part", card, part="unplayed")
    await send(club.moderator, form, unplayed_at_deadline="draw")
    await club.set(format="double-round-robin")
    for who in ("Ann", "Bob"):
        await club.do(who, "register")
    await club.next_round()
    await club.write("Ann", "sunday?")
    await club.write("Bob", "maybe")
    await club.wait(7 * DAY - HOUR)
    assert "draw" in text(club.said("Last call")[0])
    await club.wait(2 * HOUR)
    assert await club.points() == {"Ann": 0.5, "Bob": 0.5} and await club.strikes("Ann") == 0


async def test_its_players_can_still_report_the_game(club):
    await only_talked(club)
    await club.report("Ann", "win", club.offering("ask_result")[-1])
    await club.wait(2 * DAY)
    assert await club.points() == {"Ann": 1, "Bob": 0}


async def test_the_digest_has_an_undo(club):
    await only_talked(club)
    await club.press("Morgan", "reopen", club.offering("reopen")[0])
    assert await club.points() == {"Ann": 0, "Bob": 0}


async def test_a_forfeits_message_leads_to_a_late_report_or_a_correction(club):
    await club.start(2, auto_rule="on")
    await club.wait(7 * DAY)
    [told] = club.said("If you did play")
    assert "ask_amend" in offered(told)
    await club.report("Bob", "win", told)
    asked = club.card_for(club["Ann"], "answer_amend")
    assert "replaces the forfeit" in text(asked)
    await club.do("Ann", "report", result="loss")
    assert await club.points() == {"Ann": 0, "Bob": 1}
