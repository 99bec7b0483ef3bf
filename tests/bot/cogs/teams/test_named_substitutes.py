"""Naming a substitute, through the bot."""

from tests.support.reading import text


async def asked(club):
    await club.open(0, boards=2)
    for name in ("Ann", "Bob", "Cat", "Dan"):
        await club.mod("mod team", team="Reds" if name < "C" else "Blues", member=club[name])
    await club.next_round()
    await club.do("Eve", "register")
    menu = await club.from_match("Bob", "ask_substitute")
    assert "Eve is asked" in text(await club.press("Bob", "name_substitute", menu))
    assert club.pinged(club.offering("substitute")[0]) == [club["Eve"].id]


async def test_the_board_is_theirs_once_they_accept(club):
    await asked(club)
    assert "for somebody else" in text(
        await club.press("Cat", "substitute", club.offering("substitute")[0], plays=1)
    )
    await club.press("Eve", "substitute", plays=1)
    assert "you vs **Dan**" in text(await club.do("Eve", "match")) and not club.offering("substitute")


async def test_whoever_asked_hears_of_a_refusal_and_keeps_the_board(club):
    await asked(club)
    await club.press("Eve", "substitute", plays=0)
    assert club.pinged(club.said("Eve cannot play board 2")[0]) == [club["Bob"].id]
    assert "you vs **Dan**" in text(await club.do("Bob", "match"))
