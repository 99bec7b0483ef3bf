import csv
import random
import re
from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.formats import read_tournament, read_upload, write_games_csv, write_standings_csv
from core.scoring import standings
from core.tournament import Outcome, Player, Score, Tournament
from tests.support.events import event, messy_event

RISKY = ["=1+1", "+44", "-Ann-", "@bob", "'=x", "007", "2-1", "May 5", "TRUE", "#N/A", "-"]
SPLIT = [
    "x;=1+1",
    "x,+1+1",
    "x|-1+1",
    "x; @SUM(1)",
    'x;"=1+1"',
    "x =1+1",
    "x;'=1",
    "=1;=2",
    "1,-2",
    ";=" * 32,
]
NAMES = [*RISKY, *SPLIT, "Bye", "'t Hart", 'Al "Ace", Jr', "a;b|c", "```", "山田 🦊", "Round", "W", "001 x"]
MARGINS = {Outcome.WIN: 1, Outcome.DRAW: 0, Outcome.LOSS: -1, Outcome.FORFEIT_WIN: 2}


def rows(written):
    assert written.data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(written.data.decode("utf-8-sig").splitlines()))


def named(*names):
    return Tournament(players=tuple(Player(number, name) for number, name in enumerate(names, 1)))


@pytest.mark.parametrize("seed", range(80))
def test_games_read_back_the_same(seed):
    made, chance = messy_event(seed), random.Random(seed)
    names = chance.sample(NAMES + [f"P{player.number}" for player in made.players], len(made.players))

    def scored(game):
        if seed % 2 or game.first_outcome not in MARGINS:
            return game
        own = Fraction(chance.randint(2, 200), 2)
        return replace(game, score=Score(own + MARGINS[game.first_outcome], own, chance.choice([0, 1, 12])))

    made = replace(
        made,
        players=tuple(Player(it.number, name) for it, name in zip(made.players, names, strict=True)),
        games=tuple(map(scored, made.games)),
        colours=seed % 3 == 0,
    )
    back = read_tournament(write_games_csv(made).data)
    assert (back.players, back.colours) == (made.players, made.colours)
    assert (set(back.games), set(back.byes)) == (set(made.games), set(made.byes))


def test_results_and_scores_are_words():
    made = event(3, "1 1-0 2, 3 U")
    made = replace(
        made, players=named("Ann", "Bob", "Cat").players, games=(replace(made.games[0], score=Score(2, 1)),)
    )
    assert rows(write_games_csv(made)) == [
        ["Round", "White player", "Black player", "Result", "Score", "White number", "Black number"],
        ["1", "Ann", "Bob", "first won", "2 to 1", "1", "2"],
        ["1", "Cat", "", "pairing bye", "", "3", ""],
    ]
    assert rows(write_standings_csv(standings(made, ["WON"])))[:2] == [
        ["Rank", "Number", "Name", "Points", "WON"],
        ["1", "1", "Ann", "1", "1"],
    ]


@pytest.mark.parametrize("name", [*RISKY, "\tAnn"])
def test_a_name_stays_text_before_round_1_too(name):
    games, table = write_games_csv(named(name, "Bob")), write_standings_csv(standings(named(name, "Bob")))
    assert rows(games)[1][1] == rows(table)[1][2] == f"'{name}"
    assert "apostrophe" in games.notes[-1] and "apostrophe" in table.notes[-1]


@pytest.mark.parametrize("separator", ",;|\t ")
def test_no_separator_starts_a_formula(separator):
    made = named(*SPLIT, "x\t=1+1")
    played = replace(event(2, "1 1-0 2"), players=made.players)
    for written in (write_games_csv(played, {(1, 1): "see;=1+1"}), write_standings_csv(standings(made))):
        cells = re.split(f"[\n{separator}]", written.data.decode())
        assert not [it for it in cells if it.lstrip('" ').startswith(tuple("=+-@"))]


def test_a_name_with_a_separator_is_quoted_and_a_lone_dash_is_left():
    written = write_standings_csv(standings(named("x;=1+1", "Ann - Lee")))
    assert b""","x;'=1+1",""" in written.data and b",Ann - Lee," in written.data


@pytest.mark.parametrize("name", SPLIT)
def test_names_read_back_when_every_row_has_another_separator(name):
    made = replace(event(2, "1 1-0 2", "2 1-0 1", "1 1-0 2"), players=named(name, f"y{name[1:]}").players)
    assert read_tournament(write_games_csv(made).data).players == made.players


def test_players_without_games_read_back():
    assert read_tournament(write_games_csv(named(*NAMES)).data).players == named(*NAMES).players


def test_what_is_lost_or_changed_is_said():
    made = Tournament(players=(Player(1, "Ann", 1500), Player(2, "ann", withdrawn=True)))
    notes = " ".join(write_games_csv(made).notes)
    assert all(words in notes for words in ("ratings", "who has left", "Ann (1) and ann (2)"))


@pytest.mark.parametrize("names", [NAMES, ["Ann", "Total"], ["Ann", "Bob", "Cat"]])
def test_standings_with_people_read_back_as_a_roster(names):
    table = standings(named(*names), ["BH", "WIN", "RTNG"])
    written = write_standings_csv(table, {1: (1850, 123456789012345000), 2: (None, 223456789012345678)})
    assert [row[:-2] for row in rows(written)] == rows(write_standings_csv(table))
    roster = read_upload(written.data)
    assert {it.name: (it.rating, it.user) for it in roster.rows} == dict.fromkeys(names, (None, None)) | {
        names[0]: (1850, "<@123456789012345000>"),
        names[1]: (None, "<@223456789012345678>"),
    }
    assert not roster.warnings
