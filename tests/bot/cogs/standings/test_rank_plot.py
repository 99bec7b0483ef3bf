"""The plot of a player's rank by round."""

from bot.cogs.standings import player
from tests.support.pictures import large
from tests.support.reading import reply


async def test_rank_by_round_counts_an_adjustment_from_its_round(club, drawn):
    await club.start(2, format="double-round-robin")
    await club.play("Ann", "Bob")
    await club.next_round()
    await club.mod("mod adjust", player="Bob", points="5", reason="Bonus")
    await club.play("Ann", "Bob")
    [file] = reply(await club.do("Bob", "player")).attachments
    assert "round 1: 2; round 2: 1." in file.description


def test_a_long_league_is_plotted_every_few_rounds_up_to_the_latest():
    picture = player.season_card(large(8, 60), 1).picture
    assert [point.round for point in picture.subject.points] == list(range(3, 61, 3))
    assert "Plotted every 3 rounds." in picture.notes
