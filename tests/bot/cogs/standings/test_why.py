"""/why shows the working behind a rank."""

from bot.cogs.standings.player import season_card
from bot.cogs.standings.why import why_card
from bot.render.paging import SCREEN, height
from tests.support.pictures import large
from tests.support.reading import text
from tests.support.tables import block, table


async def test_why_says_what_a_forfeit_between_level_players_counts_for(club):
    await club.start(2, rounds=2, tiebreaks="DE")
    await club.mod("mod forfeit", player="Bob")
    await club.next_round()
    await club.play("Bob", "Ann")
    assert [row["#"] for row in table(club.channel.last_message).values()] == [1, 2]
    assert next(iter(await club.standings())) == "Bob"
    assert "orfeit" in text(await club.do("Ann", "why", versus="Bob"))


async def test_why_shows_what_a_bye_counted_for(club):
    await club.play_round(await club.start(3, rounds=3))
    shown = await club.press("Cat", "why_me", club.channel.last_message)
    assert shown.ephemeral and "Buchholz" in text(shown) and "bye" in text(shown)
    assert max(map(len, block(shown))) <= 30


def pages(card):
    found = [card(0).embed]
    while (following := card(len(found)).embed).footer.text != found[-1].footer.text:
        found.append(following)
    return [it.description for it in found]


def test_a_long_season_is_told_whole_in_pages_that_fit_a_phone():
    league = large(80, 40)
    working, rounds = (
        pages(lambda it: why_card(league, 1, 0, it)),
        pages(lambda it: season_card(league, 1, it)),
    )
    assert all(height(page) <= SCREEN and page.count("```") % 2 == 0 for page in (*working, *rounds))
    assert "".join(working).count(" won ") == 2 * 40 and "".join(rounds).count("beat") == 40
    assert "opponents' points added up" in working[-1]


async def test_after_a_knockout_it_opens_with_how_far_they_got(club):
    async def opening(who, command="why"):
        return text(await club.do(who, command)).splitlines()[command == "player"]

    await club.play_round(await club.start(6, rounds=1, tiebreaks="TPN"))
    await club.mod("league cut", size=4)
    await club.play_round([("Dan", "Ann"), ("Bob", "Cat")])
    assert await opening("Dan") == "Dan: is in the final"
    await club.mod("round publish")
    await club.play("Dan", "Bob")
    assert await opening("Dan") == "Dan: won the knockout, finished 1st of 6"
    assert "rank 4" in text(await club.do("Dan", "why"))
    assert await opening("Ann") == "Ann: lost to Dan in the semi-finals, finished 3rd of 6"
    assert await opening("Fay") == "Fay: did not make the top 4, finished 6th of 6"
    assert "finished 2nd" in await opening("Bob", "player")


async def test_a_season_gives_the_players_own_colour(club):
    [(white, black)] = await club.start(2, colours="on")
    await club.play(white, black)
    assert f"as Black, lost to {white}" in text(await club.do(black, "player"))
