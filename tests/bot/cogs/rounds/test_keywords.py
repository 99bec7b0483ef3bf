"""A keyword never silently beats a name."""

from tests.support.reading import text


async def test_a_player_called_bye_is_not_taken_for_the_bye(club):
    await club.open(["Ann", "Bob", "Ivo", "Bye", "Eve"])
    assert "could be" in text(await club.mod("round set", first="Ivo", second="Bye"))
    choices = await club.moderator.autocomplete(club.channel, "round set", "second", "bye")
    the_bye, player = (it["value"] for it in choices)
    await club.mod("round set", first="Ivo", second=player)
    await club.mod("round set", first="Ann", second=the_bye)
    await club.mod("round publish")
    assert await club.game_on(await club.do("Ivo", "match")) == (1, "Ivo", "Bye")
    assert (await club.points())["Ann"] == 1


async def test_without_such_a_player_the_word_gives_the_bye(club):
    await club.open(3)
    await club.mod("round set", first="Ann", second="Bye")
    await club.mod("round publish")
    assert (await club.points())["Ann"] == 1


async def test_a_number_or_a_round_does_not_beat_a_name_either(club):
    await club.start(["Ann", "Bob", "R1", "2"])
    assert "could be" in text(await club.mod("mod forfeit", player="2"))
    await club.mod("mod postpone", player="Bob")
    await club.play("Ann", "R1")
    await club.next_round()
    assert "could be" in text(await club.do("Bob", "concede", game="2"))
