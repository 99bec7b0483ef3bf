"""Real leagues' scoring, set up by taps and played. The figures are worked by hand, or were published."""

import csv

import pytest

from bot.demo.controls import find
from core.league import archive
from tests.support.forms import send
from tests.support.league import NAMES
from tests.support.reading import fields, reply, text
from tests.support.shared import SHARED, needs_shared

PLACES = ("First", "Second", "Third", "Fourth", "Fifth")


class Organiser:
    """After /league create, they only use the controls of the card that they were last shown."""

    def __init__(self, club):
        self.club, self.card = club, None

    async def create(self, game, shape=None, boards=None):
        self.card = await self.club.mod("league create", name="Winter")
        await self.tap("choose", menu="game", choice=game)
        if shape:
            await self.tap("choose", menu="format", choice=shape)
        if boards:
            await self.fill("ask_part", {"boards": str(boards)}, part="teams")
        await self.tap("section", key="scoring")
        return self

    async def tap(self, does, **arguments):
        self.card = await self.club.press("Morgan", does, self.card, **arguments)

    async def fill(self, does, answers, **arguments):
        form = await self.club.press("Morgan", does, self.card, **arguments)
        self.card = await send(self.club.moderator, form, **answers)
        assert "Nothing was recorded" not in text(self.card), text(self.card)

    async def set(self, section, **settings):
        await self.tap("section", key=section)
        for name, value in settings.items():
            await self.fill("ask_setting", {name: value}, name=name)

    async def rank_by(self, *codes):
        await self.tap("section", key="scoring")
        await self.fill(
            "ask_setting", dict.fromkeys(PLACES) | dict(zip(PLACES, codes, strict=False)), name="tiebreaks"
        )

    async def bonus(self, *line):
        answers = dict(zip(("quantity", "comparison", "limit", "worth"), line, strict=True))
        await self.fill("ask_setting", answers, name="bonuses")


async def start(club, players=2, teams=False):
    for place, name in enumerate([*NAMES, "Jo"][:players]):
        if teams:
            await club.mod("mod team", team="Blues" if place % 2 else "Reds", member=club[name])
        else:
            await club.mod("mod add", member=club[name])
    await club.next_round()


async def play(club, name, verdict, **numbers):
    answer = text(await club.report(name, verdict, **numbers))
    league = await club.league()
    assert "Waiting for" in answer, answer
    entry = await club.entry(name)
    await club.press(league.name(league.game_of(entry, league.round).opponent_of(entry)), "confirm")


async def figures(club, name):
    row = (await club.league()).table_stage.table().by_entry[await club.entry(name)]
    return [row.points, *row.values.values()]


async def test_the_weekly_chess_swiss(club):
    organiser = await Organiser(club).create("chess")
    await organiser.rank_by(
        "US Modified Median", "US Solkoff", "US Cumulative", "US Cumulative of Opposition"
    )
    await start(club, 4)
    for _ in range(2):
        for game in (league := await club.league()).open_games():
            await play(club, league.name(min(game.sides)), "win")
        if league.round == 1:
            await club.next_round()
    # Ann beat Cat, who lost and then won, and Bob, who won and then lost.
    assert await figures(club, "Ann") == [2, 1, 2, 3, 1 + 2]
    assert list((await club.standings())["Ann"])[:4] == ["#", "Pts", "Med", "Solk"]


async def test_the_strategy_game_with_sets_of_two(club):
    organiser = await Organiser(club).create("chess")
    await organiser.set("match", games_per_match="2")
    await start(club)
    assert "adds up to 2" in text(await club.report("Ann", "win", score="1-0"))
    await play(club, "Ann", "draw", score="1-1")
    assert await club.points() == {"Ann": 0.5, "Bob": 0.5}


async def test_the_monster_draft(club):
    organiser = await Organiser(club).create("football", "round-robin/off")
    await organiser.set("scoring", points="1/0/0", awarded_score="6-0")
    await organiser.rank_by("GD")
    await start(club, 4)
    league = await club.league()
    first, second = (league.name(it.first) for it in league.games_in(1))
    await play(club, first, "win", score="4-0")
    await club.mod("mod result", player=second, result="forfeit-win")
    assert (await figures(club, first), await figures(club, second)) == ([1, 4], [1, 6])


async def test_the_card_game_teams(club):
    await Organiser(club).create("best-of", boards=2)
    await start(club, 4, teams=True)
    assert "best of 3" in text(await club.report("Ann", "win", score="3-0"))
    await play(club, "Ann", "win", score="2-1")
    await club.mod("mod forfeit", player="Cat", both=True)
    assert (await figures(club, "Reds"))[:3] == [2, 1, 2]


async def test_the_weekend_football(club):
    organiser = await Organiser(club).create("football", "double-round-robin/off")
    await organiser.set("match", require_evidence="on")
    await start(club)
    assert "a link to the game, or a screenshot" in text(await club.report("Ann", "win", score="3-1"))
    await play(club, "Ann", "win", score="3-1", evidence="example.org/1.png")
    assert (await figures(club, "Ann"))[:3] == [3, 2, 3]
    assert "Games won" not in await club.rules()


async def test_the_fantasy_football(club):
    organiser = await Organiser(club).create("football")
    await organiser.set("scoring", points="2/1/0", tallies="Casualties")
    await organiser.bonus("score", "at least", "3", "+1")
    await organiser.bonus("Casualties", "at least", "3", "+1")
    assert "Ann beats Bob 3-0, with Casualties 2-3: Ann gets 3, Bob 1." in text(organiser.card)
    await organiser.rank_by("GD + Casualties difference")
    await start(club)
    await play(club, "Ann", "win", score="3-2", tallies="1-4")
    assert (await figures(club, "Ann"), await figures(club, "Bob")) == ([3, -2], [1, 2])


async def test_the_darts(club):
    organiser = await Organiser(club).create("best-of", "round-robin/4")
    await organiser.set("scoring", points="2/0/0", tallies="Legs")
    await organiser.set("match", knockout_length="5", final_length="7")
    await organiser.rank_by("GF", "GD", "Legs", "Legs difference")
    await start(club, 4)
    form = await club.from_match("Ann", "ask_result")
    assert [it["value"] for it in fields(form)["verdict"]["options"]] == ["win", "loss"]
    await play(club, "Ann", "win", score="2-1", tallies="8-5")
    assert await figures(club, "Ann") == [2, 2, 1, 8, 3]
    assert "best of 3. In the knockout they are best of 5. The final is best of 7." in await club.rules()


async def test_the_deck_building_game(club):
    organiser = await Organiser(club).create("score", "round-robin/off")
    await organiser.set("match", games_per_match="6")
    assert "Ann beats Bob 4-2: Ann gets 4, Bob 2. A forfeit win gets 6." in text(organiser.card)
    await start(club)
    await play(club, "Ann", "win", score="3½-2½")
    assert await club.points() == {"Ann": 3.5, "Bob": 2.5}


async def test_the_wargame_teams(club):
    organiser = await Organiser(club).create("score", boards=5)
    await organiser.set("match", games_per_match="20")
    await organiser.rank_by("GPTS")
    await start(club, 10, teams=True)
    for name, score in zip(NAMES[::2], ("20-0", "20-0", "9-11", "9-11", "9-11"), strict=True):
        await play(club, name, "win" if score == "20-0" else "loss", score=score)
    assert (await figures(club, "Reds"), await figures(club, "Blues")) == ([2, 67], [0, 33])
    assert "20 + 20 + 9 + 9 + 9" in " ".join(
        " ".join(map(text, await club.pages(await club.do("Ann", "why"), "why"))).split()
    )


async def test_a_bonus_is_taken_away_by_a_tap_and_only_once(club):
    organiser = await Organiser(club).create("football")
    await organiser.bonus("lost by", "at most", "1", "1")
    await organiser.bonus("conceded", "at most", "0", "1")
    control = find(reply(organiser.card), "drop_bonus")
    for _ in range(2):
        await club.press_id("Morgan", control.option)
    assert list(map(str, (await club.league()).settings.bonuses)) == ["conceded at most 0: +1"]


def rows(data):
    return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))


@needs_shared
@pytest.mark.slow
async def test_a_rugby_season_gives_its_published_table(club):
    folder = SHARED / "scored-events" / "rugby-pro12-2011-12"
    results = {(it["first"], it["second"]): it for it in rows((folder / "results.csv").read_bytes())}
    organiser = await Organiser(club).create("football", "double-round-robin/off")
    await organiser.set("scoring", points="4/2/0", tallies="Tries")
    await organiser.bonus("Tries", "at least", "4", "+1")
    await organiser.bonus("lost by", "at most", "7", "+1")
    await organiser.rank_by("WIN", "GD")
    await club.set(threads="off", confirm_hours=0)
    for name in dict.fromkeys(home for home, _ in results):
        await club.do(name, "register")
    for _ in range(22):
        await club.mod("round pair")
        await club.mod("round publish")
        league = await club.league()
        for game in league.games_in(league.round):
            it = results.pop(tuple(map(league.name, game.sides)))
            own, other = int(it["first_score"]), int(it["second_score"])
            verdict = "draw" if own == other else "win" if own > other else "loss"
            tries = f"{it['first_tries']}-{it['second_tries']}"
            await club.do(it["first"], "report", result=verdict, score=f"{own}-{other}", tallies=tries)
    heads = (
        "Rank", "Name", "Played", "Won", "Drawn", "Lost", "Score for", "Score against", "Tries for",
        "Tries against", "Bonuses for Tries at least 4", "Bonuses for lost by at most 7", "Points",
    )  # fmt: skip
    ours = rows(archive.export(await club.league(), "csv").data)
    published = rows((folder / "table.csv").read_bytes())
    assert [[it[head] for head in heads] for it in ours] == [list(it.values()) for it in published]
    assert list((await club.points()).values()) == [int(it["points"]) for it in published]
