"""The table's text, line by line."""

from fractions import Fraction
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from bot.cogs.standings import standings_cards
from bot.render.table import table
from bot.render.text import width
from core.league.records import Person
from core.league.results import Verdict
from core.league.rules import knockout
from core.league.rules.registration import leaving
from core.league.settings.presets import PRESETS
from core.numbers import figures
from tests.support import tables
from tests.support.pictures import large
from tests.support.rules import Club


def shown(league, card=standings_cards.standings, *place):
    """As the readers of messages take it."""
    message = card(league, *place)
    return SimpleNamespace(content=message.content, embeds=[message.embed])


def test_the_name_is_second_and_units_line_up():
    club = Club(4, rounds=3, cut_size=2, colours="on").next_round()
    club.play("Ann")
    club.play("Bob", Verdict.DRAW)
    assert tables.block(shown(club.league)) == [
        "#  Name  Pts  BH  SB  WIN",
        "1  Ann    1   0   0     1",
        "2  Bob     ½   ½   ¼    0",
        "───────── top 2 ─────────",
        "2  Dan     ½   ½   ¼    0",
        "4  Cat    0   1   0     0",
    ]
    assert "splits a tie" in standings_cards.standings(club.league).embed.description


@pytest.mark.parametrize(
    ("values", "percent", "expected"),
    [
        (["0", "3/4", "-3/2", "-1/4", None], False, ["0", "¾", "-1½", "-¼", "-"]),
        (["1/2", "7/3", "2"], False, ["0.50", "2.33", "2.00"]),
        (["1", "5/8"], True, ["100.0", "62.5"]),
    ],
)
def test_a_column_is_in_quarters_only_if_all_of_it_can_be(values, percent, expected):
    assert figures([it and Fraction(it) for it in values], percent) == expected


@pytest.mark.parametrize(
    ("name", "last"),
    [("Zoë", 0), ("Дмитрий", 0), ("Nguyễn", 0), ("山田", 1), ("🦊", 1), ("©", 1), ("דוד", 1), ("e\u0301", 1)],
)
def test_a_name_that_could_shift_the_figures_goes_last(name, last):
    lines = table(["#", "Pts"], [["1", "2"], ["2", "1"]], ["Ann", name]).split("\n")
    assert lines[1].endswith("Name") == last
    assert lines[3].startswith("\u200e") == (name == "דוד")


@pytest.mark.parametrize("preset", [it for it in PRESETS if not PRESETS[it]["table_size"]])
@pytest.mark.parametrize("name", ["Maximilian the Magnificent", "山田" * 12])
def test_a_player_takes_one_line_and_the_legend_explains_every_column(preset, name):
    league = large(120, 11)
    league.settings = replace(league.settings, **PRESETS[preset])
    for number in league.people:
        league.people[number] = Person(number, f"{name}{number:03}")
    message = shown(league, standings_cards.standings, standings_cards.NOW, 9)
    rows, legend = tables.table(message), message.embeds[0].footer.text
    assert len(tables.block(message)) == 1 + len(rows) == 13
    assert max(map(width, tables.block(message))) <= 30 and len(legend) <= 2 * 44
    heads = list(next(iter(rows.values())))[2:]
    assert [item.partition(":")[0] for item in legend.split(" · ") if item[0] != "+"] == heads
    shown_of_them = len([head for head in heads if not head.startswith("W-")])
    hidden = len(league.settings.tiebreaks) - shown_of_them
    assert shown_of_them >= 2 and legend.endswith(f"+{hidden} more") == (hidden > 0)


def test_outside_chess_the_table_has_the_record_and_short_words():
    club = Club(4, preset="football", format="round-robin").next_round()
    club.play("Ann", Verdict.WIN, "3-1")
    other = next(name for name in ("Bob", "Cat") if name != club.opponent("Ann"))
    club.play(other, Verdict.DRAW, "0-0")
    rows = tables.table(shown(club.league))
    assert rows["Ann"] == {"#": 1, "Pts": 3, "W-D-L": "1-0-0", "Diff": 2, "For": 3, "H2H": None}
    assert (rows[other]["W-D-L"], rows[club.opponent("Ann")]["W-D-L"]) == ("0-1-0", "0-0-1")


def test_the_record_gives_way_before_the_first_two_tiebreaks():
    league = large(120, 11)
    league.settings = replace(league.settings, tiebreaks=("BH/C1", "BH/M1", "SB"))
    assert list(tables.table(shown(league))["Player 1"]) == ["#", "Pts", "BH/C1", "BH/M1"]


def test_sixteen_stay_on_one_page_except_beside_their_picture():
    league = large(16, 2)
    assert len(tables.table(shown(league))) == 16
    assert len(tables.table(shown(league, lambda it: standings_cards.posted_standings(it)[0]))) == 12


def ranked_by_seed(players, **settings):
    return Club(players, rounds=1, tiebreaks="TPN", **settings).next_round().finish_round()


def test_there_is_no_cut_line_before_a_result_or_with_nobody_below_it():
    assert not tables.rules(shown(Club(6, cut_size=4).league))
    assert not tables.rules(shown(ranked_by_seed(4, cut_size=4).league))


def test_the_cut_line_passes_over_whoever_has_left():
    club = Club(6, rounds=3, tiebreaks="TPN", cut_size=4).next_round().finish_round()
    assert tables.rules(shown(club.league)) == {"top 4": 4}
    club.do("Bob", leaving.drop)
    assert tables.rules(shown(club.league)) == {"top 4": 5}


def test_the_cut_line_is_on_the_page_of_the_last_to_go_through():
    league = ranked_by_seed(26, cut_size=16).league
    assert [
        tables.rules(shown(league, standings_cards.standings, standings_cards.NOW, it)) for it in range(3)
    ] == [
        {},
        {"top 16": 4},
        {},
    ]


def test_a_cut_that_is_made_has_its_own_size_and_whoever_was_put_through():
    club = Club(4, rounds=1, cut_size=2).next_round().finish_round()
    club.mod(knockout.cut, 3, [club.id("Dan")])
    message = shown(club.league)
    assert (list(tables.table(message)), tables.rules(message)) == (
        ["Ann", "Bob", "Dan", "Cat"],
        {"top 3": 3},
    )
    assert "splits a tie" not in message.embeds[0].description


def test_no_line_pretends_that_a_later_correction_changed_the_cut():
    club = ranked_by_seed(6)
    club.mod(knockout.cut, 2)
    club.rule("Ann", Verdict.LOSS, round=1)
    assert not tables.rules(shown(club.league))
