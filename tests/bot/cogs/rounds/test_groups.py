"""A group stage, run by taps."""

from tests.support.forms import send
from tests.support.reading import reply, text


async def test_groups_from_the_set_up_card_to_the_final(club):
    await club.open(8)
    await club.press(
        "Morgan", "choose", await club.press_id("Morgan", "rk:set_up:1"), choice="round-robin/4/single/2"
    )
    shown = await club.press("Morgan", "groups", await club.mod("league panel"))
    assert "Ann, Dan, Eve, Hal" in text(shown)
    form = await club.press("Morgan", "ask_swap", shown)
    swapped = await send(club.moderator, form, first="player:8", second="player:7")
    assert "Ann, Dan, Eve, Gus" in text(swapped)
    for _ in range(3):
        pairs = await club.next_round()
        await club.play_round([sorted(it) for it in pairs])
    assert club.said(r"vs .* · Group B")
    assert all(club.said(f"Group {it} · Standings before the cut") for it in "AB")
    own = text(await club.do("Cat", "standings"))
    assert ("Group B" in own, "Ann" in own, "top 2" in own) == (True, False, True)
    assert "Group B" in text(await club.do("Cat", "why"))
    assert "Across the groups" in text(await club.do("Cat", "why", versus="Dan"))
    assert reply(await club.do("Cat", "crosstable")).attachments
    assert "**2** of 4 in Group B" in text(await club.do("Cat", "player"))
    await club.press("Morgan", "cut", await club.mod("league panel"))
    semi_finals = text(await club.mod("pairings"))
    assert all(it in semi_finals for it in ("Ann vs Cat", "Bob vs Dan"))


async def test_each_group_of_a_swiss_has_a_bye_and_live_standings(club):
    await club.open(6, groups=2, live_standings="on")
    draft = text(await club.mod("round pair"))
    assert all(it in draft for it in ("Eve · Group A", "Fay · Group B"))
    await club.next_round()
    assert all(club.said(f"Group {it} · Standings during round 1") for it in "AB")
    assert "Bob" not in text(await club.do("Ann", "whatif")).split("```")[1]
