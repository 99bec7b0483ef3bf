"""The ruling card for a dispute."""

from bot.demo.simulation import labels
from tests.support.reading import green, reply, text


async def test_it_offers_each_version_and_asking_for_evidence_but_no_extension(club):
    await club.start()
    await club.do("Ann", "report", result="win", score="2-1")
    await club.press("Cat", "I won", await club.dispute("Cat"))
    card = await club.mod("mod queue")
    offered = labels(reply(card))
    assert [it.split()[1] for it in offered if " says: " in it] == ["Ann", "Cat"]
    assert green(card) == "Ask both for evidence" and not any("Extend" in it for it in offered)
    await club.press("Morgan", green(card), card)
    assert len(club.pinged(club.card_for(club["Cat"], "Add evidence"))) == 2
    await club["Cat"].submit_modal(await club.press("Cat", "Add evidence"), {"evidence": "lichess.org/abcd"})
    card = await club.mod("mod queue")
    assert "lichess.org/abcd" in text(card) and green(card).startswith("As Cat says")
    await club.press("Morgan", green(card), card)
    assert (await club.points())["Cat"] == 1
