"""The ruling card for a dispute."""

from tests.support.reading import doing, offered, suggested, text


async def test_it_offers_each_version_and_asking_for_evidence_but_no_extension(club):
    await club.start()
    await club.do("Ann", "report", result="win", score="2-1")
    await club.report("Cat", "win", await club.dispute("Cat"))
    card = await club.mod("mod queue")
    anns, cats = doing(card, "uphold")
    assert "Ann" in anns.label and "2-1" in anns.label and "Cat" in cats.label
    assert suggested(card).does == "want_evidence" and "extend" not in offered(card)
    await club.follow_suggestion(card)
    assert len(club.pinged(club.card_for(club["Cat"], "ask_evidence"))) == 2
    await club["Cat"].submit_modal(await club.press("Cat", "ask_evidence"), {"evidence": "lichess.org/abcd"})
    card = await club.mod("mod queue")
    assert "lichess.org/abcd" in text(card) and suggested(card).custom_id == cats.custom_id
    await club.follow_suggestion(card)
    assert (await club.points())["Cat"] == 1
