"""A whole league, checked against FIDE's tie-break checker."""

import random
from fractions import Fraction

import pytest

from bot.demo.simulation import labels
from core.tournament import Bye, Game, Outcome, Player, Points, Tournament
from tests.support.league import NAMES, table, text
from tests.support.oracle import gacrux_standings

OUTCOMES = {
    "win": (Outcome.WIN, Outcome.LOSS),
    "loss": (Outcome.LOSS, Outcome.WIN),
    "draw": (Outcome.DRAW, Outcome.DRAW),
    "forfeit-win": (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    "double-forfeit": (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
    "unplayed-draw": (Outcome.HALF_BYE, Outcome.HALF_BYE),
    "half-point": (Outcome.HALF_BYE, Outcome.ZERO_BYE),
}
BUTTONS = {"win": "I won", "loss": "I lost", "draw": "Draw"}
CODES = ["BH", "SB", "WIN"]


@pytest.mark.parametrize("points", ["1/0.5/0", "3/1/0"])
async def test_the_table_equals_gacrux_after_every_round(club, points):
    chance = random.Random(points)
    number = {name: place for place, name in enumerate(NAMES, 1)}
    rulings = list(OUTCOMES)[3:]
    games, byes, playing = [], [], set(NAMES[:8])
    await club.open(8, rounds=5, points=points, colours="on")

    for round_number in range(1, 6):
        if round_number == 2:
            await club.do("Ivy", "register")
            playing.add("Ivy")
        if round_number == 5:
            await club.do("Cat", "drop")
            playing.remove("Cat")
        pairs = await club.next_round()
        for name in playing - {name for pair in pairs for name in pair}:
            byes.append(Bye(round_number, number[name], Outcome.PAIRING_BYE))
        for board, (first, second) in enumerate(pairs):
            result = rulings.pop() if board == 1 and rulings else chance.choice(list(BUTTONS))
            if result in BUTTONS:
                await club.press(first, BUTTONS[result], await club.do(first, "match"))
                await club.press(second, "Confirm")
            else:
                await club.mod("mod result", player=first, result=result)
            games.append(Game(round_number, number[first], number[second], *OUTCOMES[result]))

        event = Tournament(
            players=tuple(Player(number[name], name) for name in NAMES[: 8 if round_number == 1 else 9]),
            games=tuple(games),
            byes=tuple(byes),
            rounds=round_number,
            points=Points.parse(points),
        )
        shown = table(club.channel.last_message)
        assert {
            number[name]: (row["#"], row["Pts"], {code: row[code] for code in CODES})
            for name, row in shown.items()
        } == gacrux_standings(event, CODES)

    assert "Final standings" in text(club.channel.last_message)
    assert "has been played" in text(await club.mod("round pair"))


async def test_standings_after_an_earlier_round_leave_out_later_ones(club):
    await club.play_round(await club.start())
    await club.play_round(await club.next_round(), "draw")
    assert {name: row["Pts"] for name, row in (await club.standings(round=1)).items()} == {
        "Ann": 1, "Bob": 1, "Cat": 0, "Dan": 0,
    }  # fmt: skip
    assert "from 1 to 2" in text(await club.mod("standings", round=3))


async def test_t3_level_players_share_a_rank_and_are_told_so(club):
    await club.play_round(await club.start())
    posted = club.channel.last_message
    assert [row["#"] for row in table(posted).values()] == [1, 1, 3, 3]
    assert "shared" in text(posted)


async def test_an_unfinished_round_is_provisional_and_shows_rounds_played(club):
    await club.start()
    await club.play("Ann", "Cat")
    shown = await club.mod("standings")
    assert "Provisional: 1 game" in text(shown)
    assert (table(shown)["Ann"]["R"], table(shown)["Bob"]["R"]) == (1, 0)


async def test_the_bye_is_worth_what_the_setting_says(club):
    await club.start(3, bye_points="½")
    assert (await club.points())["Cat"] == Fraction(1, 2)


async def test_ending_early_asks_first_and_posts_final_standings(club):
    await club.start()
    await club.play("Ann", "Cat")
    asked = await club.mod("league end")
    assert not club.said("has ended")
    await club.press("Morgan", "End it anyway", asked)
    assert "Final standings" in text(club.channel.last_message)
    assert "Ann wins" in club.channel.last_message.content
    assert "has ended" in text(await club.do("Bob", "report", result="win"))


async def test_an_ended_league_asks_for_nothing_and_its_last_word_follows_corrections(club):
    await club.start(rounds=1)
    await club.play("Ann", "Cat")
    await club.do("Bob", "report", result="win")
    await club.press("Morgan", "End it anyway", await club.mod("league end"))
    assert not any("Confirm" in labels(message) for message in club.messages())
    assert "has ended" in text(await club.mod("mod queue"))
    await club.mod("mod result", player="Bob", result="win")
    assert "Ann and Bob share first place" in club.said("has ended. 🏆")[0].content
