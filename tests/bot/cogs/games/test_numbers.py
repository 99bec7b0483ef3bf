"""Scores and tallies on every form, a report that needs evidence, and a round's note."""

from core.league import archive
from tests.support.forms import send
from tests.support.reading import fields, filled, offered, text
from tests.support.tables import table

RUGBY = {"points": "4/2/0", "tallies": "Tries", "bonuses": "Tries at least 4: +1; lost by at most 7: +1"}
PICTURE = [("board.png", b"\x89PNG")]


async def test_a_report_without_its_tallies_is_asked_for_them_and_loses_nothing(club):
    await club.start(2, **RUGBY)
    refused = await club.do("Ann", "report", result="win", score="31-26")
    form = await club.press("Ann", "retry", refused)
    assert "Tries" in text(refused) and filled(form) == {"score": "31-26"}
    await send(club["Ann"], form, tallies="3-4")
    assert "Ann beat Bob 31-26, with Tries 3-4" in text(club.card_for(club["Bob"], "confirm"))
    await club.press("Bob", "confirm")
    why = " ".join(" ".join(map(text, await club.pages(await club.do("Bob", "why"), "why"))).split())
    assert "+1 for Tries at least 4, +1 for lost by at most 7" in why
    assert "Tries 4-3" in text(await club.do("Bob", "player"))


async def test_a_ruling_card_asks_for_the_numbers_but_not_of_a_forfeit(club):
    await club.start(4, **RUGBY)
    card, ann = await club.mod("mod queue"), await club.entry("Ann")
    form = await club.press("Morgan", "ask_numbers", card, entry=ann, verdict="win")
    await send(club.moderator, form, score="20-18", tallies="4-1")
    await club.rule("Bob", "forfeit-loss")
    assert await club.points() == {"Ann": 5, "Dan": 4, "Cat": 1, "Bob": 0}
    await club.correct(player="Cat", result="loss", tallies="4-4")
    assert (await club.points())["Cat"] == 2


async def test_the_panels_form_has_tallies_only_where_the_league_does(club):
    await club.start(2)
    opener = "rk:ask:1:mod result:Result"
    assert list(fields(await club.press_id("Morgan", opener))) == [
        "player",
        "round",
        "result",
        "score",
        "reason",
    ]
    await club.press("Morgan", "rescore", await club.mod("league set", setting="tallies", value="Legs"))
    assert "tallies" in fields(await club.press_id("Morgan", opener))


async def test_whatif_takes_the_numbers(club):
    await club.start(4, **RUGBY)
    card = await club.do("Ann", "whatif")
    assert "guess" not in offered(card)
    for score in ("31-26", "10-0"):
        card = await send(club["Ann"], await club.press("Ann", "ask_guess", card), score=score, tallies="0-4")
    assert {name: row["Pts"] for name, row in table(card).items()} == {"Ann": 4, "Bob": 4, "Cat": 2, "Dan": 1}


async def test_a_screenshot_is_evidence_enough(club):
    await club.start(2, require_evidence="on")
    refused = await club.do("Ann", "report", result="win")
    assert "PNG" in text(await club.report("Ann", "win", refused, screenshot=[("notes.txt", b"I won")]))
    assert not (await club.league()).games[1].reports
    assert "Waiting for Bob" in text(await club.report("Ann", "win", screenshot=PICTURE))
    assert len([it for it in club.messages() if it.attachments]) == 1


async def test_a_rounds_note_is_with_its_pairings_and_on_match_cards(club):
    await club.open(2, rounds=2)
    assert "round 1" in text(await club.mod("round note", text="Map: *Dust* @everyone"))
    await club.mod("round note", text="Map: Mirage", round=2)
    await club.next_round()
    places = club.announced(1)[0], await club.do("Ann", "match"), await club.do("Ann", "pairings")
    assert all(r"Map: \*Dust\*" in text(it) and "@everyone" not in text(it) for it in places)
    assert not club.said("Mirage")
    await club.mod("round note", text="Map: Inferno")
    assert len(club.said("Map: Inferno")) == 2 and not club.said(
        "Dust"
    )  # the announcement and the thread's card
    assert archive.read_archive(archive.export(await club.league(), "json").data).round_notes == {
        1: "Map: Inferno",
        2: "Map: Mirage",
    }
    await club.mod("round note", text="off")
    assert not club.said("Inferno")
    assert "2 rounds" in text(await club.mod("round note", text="Too late", round=3))
