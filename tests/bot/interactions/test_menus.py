"""Discord keeps a menu's choice, and ignores that choice again, until its card is edited."""

from tests.support.reading import reply, text


async def test_a_choice_is_answered_in_private_and_its_card_is_edited_without_a_change(sim, club):
    await club.open(2)
    [card] = club.channel.pinned_messages()
    before = len(sim.env.http_requests)
    answer = await club.press("Morgan", "panel", card)
    assert "Winter · sign-ups" in text(answer) and reply(answer).flags.ephemeral

    [edit] = (it for it in sim.env.http_requests[before:] if it.method == "PATCH")
    assert edit.path.endswith("/messages/@original")
    assert not (edit.json or {}).keys() & {"content", "embeds", "components", "attachments"}
    assert text(club.channel.pinned_messages()[0]) == text(card)
