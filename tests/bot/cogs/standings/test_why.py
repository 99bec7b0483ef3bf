"""/why shows the working behind a rank."""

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
    shown = await club.press("Cat", "Why my rank?", club.channel.last_message)
    assert shown.ephemeral and "Buchholz" in text(shown) and "bye" in text(shown)
    assert max(map(len, block(shown))) <= 30
