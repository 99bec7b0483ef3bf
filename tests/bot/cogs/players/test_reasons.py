"""Why somebody was dropped or disqualified is for them and the moderators."""

import pytest

from tests.support.archive import bring_in
from tests.support.reading import reply, text

SECRET = "Used an engine"


async def all_that_others_see(club, who):
    asked = [await club.do(who, command) for command in ("standings", "match")]
    asked.append(await club.do(who, "player", player="Ann"))
    files = [
        (await file.read()).decode()
        for kind in ("html", "json", "csv")
        for file in reply(await club.mod("league export", format=kind)).attachments
    ]
    return "\n".join([*map(text, (*asked, *club.messages())), *files])


@pytest.mark.parametrize("options", [{}, {"disqualify": True}, {"ban": True}])
async def test_only_the_player_and_the_moderators_read_the_reason(club, options):
    await club.start(series="Club")
    await club.mod("mod drop", player="Ann", reason=SECRET, **options)
    assert SECRET not in await all_that_others_see(club, "Cat")
    [news] = club.said("by a moderator's decision")
    assert "Only the moderators" in text(await club.press("Cat", "why_disqualified", news))
    assert SECRET in text(await club.press("Morgan", "why_disqualified", news))
    assert SECRET in text(await club.press("Ann", "why_disqualified", news))
    await club.undo()
    assert "back in the league" in text(await club.press("Ann", "why_disqualified", news))
    await club.mod("mod drop", player="Ann", disqualify=True)
    assert "no reason" in text(await club.press("Ann", "why_disqualified"))


async def test_a_drop_without_a_reason_offers_none(club):
    await club.start()
    await club.mod("mod drop", player="Ann")
    [news] = club.said("by a moderator's decision")
    assert not news.components


async def test_a_teams_forfeits_do_not_repeat_it_and_its_members_may_read_it(club):
    await club.open(4, boards=2)
    await bring_in(club, b"Name,Team\nAnn,Rooks\nBob,Rooks\nCat,Pawns\nDan,Pawns\n")
    await club.next_round()
    asked = await club.mod("mod drop", player="Rooks", disqualify=True, forfeit_games=True, reason=SECRET)
    await club.press("Morgan", "forfeit_all", asked)
    assert club.said("forfeit") and SECRET not in await all_that_others_see(club, "Cat")
    [news] = club.said("is disqualified")
    assert SECRET in text(await club.press("Bob", "why_disqualified", news))
    assert SECRET not in text(await club.press("Dan", "why_disqualified", news))


async def test_removing_their_games_afterwards_keeps_that_reason_private_too(club):
    await club.start(format="round-robin")
    await club.mod("mod drop", player="Ann", disqualify=True)
    await club.press(
        "Morgan", "strike_out", await club.mod("mod drop", player="Ann", strike_out=True, reason=SECRET)
    )
    assert SECRET not in await all_that_others_see(club, "Cat")
    assert SECRET in text(await club.from_match("Ann", "why_disqualified"))
