"""“Can I make it?”"""

from bot.demo.controls import controls
from tests.support.reading import reply, text


async def ask(club, who):
    return text(await club.press(who, "chances", await club.do(who, "standings")))


async def test_a_league_without_it_has_no_button(club):
    await club.start()
    assert "chances" not in [it.does for it in controls(reply(await club.do("Ann", "standings")))]


async def test_it_says_in_out_or_what_is_needed(club):
    await club.play_round(await club.start(rounds=2, cut_size=2, chances="on", tiebreaks="TPN"))
    await club.next_round()  # Ann meets Bob, on a point each, and Cat meets Dan
    assert "the top 2?\n**You are sure of it" in await ask(club, "Ann")
    dan = await ask(club, "Dan")
    assert "**You are out" in dan
    await club.set(cut_size=3)
    dan = await ask(club, "Dan")
    assert all(
        it in dan
        for it in ("against Cat", "If you win: **you are sure", "If you draw: you are out", "estimates")
    )
    await club.play("Dan", "Cat")
    assert "the top 3?\n**You are sure of it" in await ask(club, "Dan")


async def test_whoever_only_has_to_turn_up_is_told_so(club):
    await club.start(rounds=1, points="3/2/1", cut_size=3, chances="on", tiebreaks="off")
    league = await club.league()
    first, second = (league.name(it) for it in league.games[1].sides)
    await club.mod("mod result", player=first, result="double-forfeit")
    other = next(it for it in ("Ann", "Bob", "Cat", "Dan") if it not in (first, second))
    assert "sure of it**, as long as you play" in await ask(club, other)
