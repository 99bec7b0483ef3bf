"""The picture of the bracket."""

from bot import pictures
from bot.cogs.rounds import knockout
from tests.support.pictures import large
from tests.support.reading import reply, text


def test_a_bracket_is_told_in_order_of_play_with_byes_as_byes():
    told = knockout.bracket_card(large(8, 1, cut=6), 0).picture.alt_text
    assert "Quarter-finals: Player 1 has a bye; Player 4 v Player 5;" in told
    assert told.index("Quarter-finals") < told.index("Semi-finals")
    assert "(won)" not in told


async def test_the_bracket_is_redrawn_only_when_it_changes(club, drawn):
    await club.play_round(await club.start(rounds=1))
    await club.mod("league cut", size=4)
    [posted] = (it for it in club.messages() for file in it.attachments if file.filename == "bracket.png")
    assert "Top 4" in text(posted)
    drawn.clear()
    await club.mod("mod adjust", player="Dan", points="-1", reason="Late")
    assert "bracket.png" not in [it.file_name for it in drawn]
    await club.play("Ann", "Dan")
    assert "Ann (won) v Dan" in club.said("Top 4")[0].attachments[0].description
    assert reply(await club.press("Ann", "bracket", await club.do("Ann", "standings"))).attachments


def test_a_large_bracket_comes_in_parts_with_its_byes():
    league = large(32, 1, cut=20)
    parts = [knockout.bracket_card(league, page).picture for page in range(3)]
    assert [it.subject.stages[-1].name for it in parts] == ["Semi-finals", "Semi-finals", "Final"]
    sides = [side for it in parts[:2] for match in it.subject.stages[0].matches for side in match]
    assert sorted(int(side.seed) for side in sides if side.seed) == list(range(1, 21))
    assert sum(side.name == "bye" for side in sides) == 12
    assert all(pictures.draw(it).startswith(b"\x89PNG") for it in parts)


async def test_a_cut_that_is_due_promises_no_more_places_than_there_are_players(club):
    await club.play_round(await club.start(rounds=1, cut_size=8))
    assert club.said("Only 4 players can play on, too few for the top 8")


async def test_the_newest_bracket_gets_the_finals_result_and_its_correction(club):
    await club.play_round(await club.start(format="knockout"))
    await club.play_round(await club.next_round())
    first, newest = club.said("Bracket")
    assert "**(1) Ann** vs (2) Bob · 1-0" in text(newest) and text(newest) == text(first)
    await club.correct(player="Bob", result="win")
    assert "Winner: Bob" in club.said("Bracket")[-1].attachments[0].description
