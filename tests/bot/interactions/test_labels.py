"""After a paste or a change of channel, clients send a choice's label instead of its value."""

from tests.support.reading import text


async def label(club, who, command, option, typed, **others):
    return (await club[who].autocomplete(club.channel, command, option, typed, **others))[0]["name"]


async def test_every_kind_of_label_is_taken_as_its_value(club):
    await club.open(5)
    league = await label(club, "Ann", "standings", "league", "")
    setting = await label(club, "Morgan", "league set", "setting", "timezone")
    value = await label(club, "Morgan", "league set", "value", "new york", setting=setting)
    assert "New" in text(await club.mod("league set", setting=setting, value=value, league=league))
    eve, bye = [
        await label(club, "Morgan", "round set", "second", it, league=league) for it in ("eve", "bye")
    ]
    assert "Bye: Eve" in text(await club.mod("round set", first=eve, second=bye))
    await club.mod("round publish")
    game = await label(club, "Ann", "report", "game", "")
    assert (league, eve, game) == ("Winter (#league)", "#5 Eve", "Round 1 vs Cat")
    assert "Ann beat Cat" in text(await club.do("Ann", "report", result="win", game=game))


async def test_a_name_that_copies_a_label_is_never_guessed_at(club):
    await club.open(2)
    await club.do("Cat", "register", name="#1 Ann")
    assert "start number" in text(await club.mod("mod drop", player="#1 Ann"))
    assert "is dropped" in text(await club.mod("mod drop", player="#3 #1 Ann"))
    assert "Ann vs Bob" in text(await club.mod("round pair"))
