import io
import os
import subprocess
import sys
from unittest.mock import Mock

import discord
import pytest
from PIL import Image

from bot import pictures
from bot.cogs.knockout import cards as knockout_cards
from bot.cogs.standings import crosstable as charts
from bot.cogs.standings import season as season_card
from bot.delivery.permissions import INVITED
from bot.demo.simulation import labels
from bot.pictures import fonts, lettering
from bot.pictures.canvas import MARGIN, WIDTH
from bot.pictures.chart import Layout
from bot.pictures.values import Chart, Line, Mark, Name, Picture, Plot, Point, Tone
from bot.worker import Worker
from core.league.model import Basis, Cut, Decision, Entry, Game, Lots, Round
from core.league.records import Home, Person
from core.league.results import Result
from core.league.settings import Settings
from core.league.state import League
from core.tournament import Outcome
from tests.support.league import reply, text


@pytest.fixture
def drawn(sim, monkeypatch):
    """The descriptions that have gone to the worker."""
    seen, run = [], sim.bot.painter.run

    async def spy(function, picture):
        seen.append(picture)
        return await run(function, picture)

    monkeypatch.setattr(sim.bot.painter, "run", spy)
    return seen


def cells(picture):
    return {
        line.name.text: ["".join(it.result + it.against for it in cell) for cell in line.cells]
        for line in picture.subject.lines
    }


def large(size, rounds, cut=0):
    """In each round the first half beats the second, which then moves up a seat."""
    league = League(id=1, home=Home("Open", 1, 1), settings=Settings(rounds=rounds), round=rounds)
    for number in range(1, size + 1):
        league.keep(Person(number, f"Player {number}"))
        league.entries[number] = Entry(number, number, None, Lots(number, number), 1)
    won, half = Decision(Result(Outcome.WIN, Outcome.LOSS), Basis.AGREED), size // 2
    for number in range(1, rounds + 1):
        games = range((number - 1) * half + 1, number * half + 1)
        for seat, game in enumerate(games):
            league.put_game(Game(game, number, seat + 1, half + 1 + (seat + number) % half, decision=won))
        league.rounds[number] = Round(number, tuple(games))
    league.cut = Cut(tuple(range(1, cut + 1)), rounds, frozenset()) if cut else None
    return league


async def test_the_wall_chart(club, drawn):
    await club.start(5, rounds=3, colours="off", tiebreaks="BH,SB")
    await club.play("Cat", "Ann")
    [file] = reply(await club.do("Ann", "crosstable")).attachments
    assert Image.open(io.BytesIO(await file.read())).width == 1200
    assert "Cat, 1 point" in file.description
    chart = cells(drawn[-1])
    line = {name: number for number, name in enumerate(chart, 1)}
    assert chart == {
        "Cat": [f"W{line['Ann']}"],
        "Ann": [f"L{line['Cat']}"],
        "Bob": [f"?{line['Dan']}"],
        "Dan": [f"?{line['Bob']}"],
        "Eve": ["bye"],
    }
    assert drawn[-1].subject.figure_heads == ["Pts", "BH", "SB"]
    assert "no round 2" in text(await club.do("Ann", "crosstable", round=2))


async def test_a_double_round_robin_has_both_results_in_a_cell(club, drawn):
    await club.start(2, format="double-round-robin")
    await club.play("Bob", "Ann")
    await club.next_round()
    await club.play("Bob", "Ann", "draw")
    assert club.said("Final standings")[0].attachments
    assert cells(drawn[-1]) == {"Bob": ["", "1½"], "Ann": ["0½", ""]}
    await club.mod("crosstable", round=1)
    assert cells(drawn[-1]) == {"Bob": ["", "1"], "Ann": ["0", ""]}


@pytest.mark.parametrize("kind", ["swiss", "round-robin"])
async def test_before_any_round(club, kind):
    await club.open(0, format=kind)
    assert "Nobody has joined" in text(await club.mod("crosstable"))
    await club.do("Ann", "register")
    assert reply(await club.mod("crosstable")).attachments
    assert not reply(await club.do("Ann", "player")).attachments


async def test_pages_turn_both_ways(club, drawn):
    await club.start([f"P{number}" for number in range(1, 19)], format="round-robin", threads="off")
    shown = await club.do("P14", "crosstable")
    shown = await club.press("P14", "Later columns", shown)
    shown = await club.press("P14", "Find me", shown)
    assert len(reply(shown).attachments) == 1
    assert list(cells(drawn[-1])) == [f"P{number}" for number in range(13, 19)]
    assert drawn[-1].subject.cell_heads == [str(number) for number in range(10, 19)]


@pytest.mark.parametrize(
    ("size", "rounds", "shown"), [(14, 10, (14, 10)), (16, 11, (16, 11)), (18, 12, (12, 6))]
)
def test_a_league_just_past_a_page_stays_on_one(size, rounds, shown):
    chart = charts.crosstable(large(size, rounds), 0).picture.subject
    assert (len(chart.lines), len(chart.cell_heads)) == shown


async def test_the_key_pairs_each_sign_in_use_with_its_meaning(club, drawn):
    await club.start(4, rounds=3)
    await club.mod("crosstable")
    assert drawn[-1].subject.key == [(Mark("?", Tone.PLAIN), "no result yet")]


def test_a_shared_rank_shows_on_a_point_with_no_room_for_a_label():
    def png(shared):
        points = [Point(number, 10, shared and number == 23) for number in range(1, 25)]
        return pictures.draw(Picture("a.png", "Ann", "", Plot(points, 20), [], ""))

    assert png(True) != png(False)


def test_a_bracket_is_told_in_order_of_play_with_byes_as_byes():
    told = knockout_cards.bracket_card(large(8, 1, cut=6), 0).picture.alt_text
    assert "Quarter-finals: Player 1 has a bye; Player 4 v Player 5;" in told
    assert told.index("Quarter-finals") < told.index("Semi-finals")
    assert "(won)" not in told


def test_every_round_of_a_long_league_is_on_some_page():
    pages = [charts.crosstable(large(40, 23), 0, 0, across).picture for across in range(3)]
    assert [head for it in pages for head in it.subject.cell_heads] == [f"R{n}" for n in range(1, 24)]


async def test_only_the_final_standings_come_with_a_picture(club):
    await club.play_round(await club.start(rounds=3))
    assert not club.said("Standings after round 1")[0].attachments
    await club.mod("league end")
    assert club.said("has ended")[-1].attachments


async def test_rank_by_round_counts_an_adjustment_from_its_round(club, drawn):
    await club.start(2, format="double-round-robin")
    await club.play("Ann", "Bob")
    await club.next_round()
    await club.mod("mod adjust", player="Bob", points="5", reason="Bonus")
    await club.play("Ann", "Bob")
    [file] = reply(await club.do("Bob", "player")).attachments
    assert "round 1: 2; round 2: 1." in file.description


def test_a_long_league_is_plotted_every_few_rounds_up_to_the_latest():
    picture = season_card.season(large(8, 60), 1).picture
    assert [point.round for point in picture.subject.points] == list(range(3, 61, 3))
    assert "Plotted every 3 rounds." in picture.notes


async def test_the_bracket_is_redrawn_only_when_it_changes(club, drawn):
    await club.play_round(await club.start(rounds=1))
    await club.mod("league cut", size=4)
    assert club.said("Top 4")[0].attachments and not club.said("before the cut")[0].attachments
    count = len(drawn)
    await club.mod("mod adjust", player="Dan", points="-1", reason="Late")
    assert len(drawn) == count
    await club.play("Ann", "Dan")
    assert "Ann (won) v Dan" in club.said("Top 4")[0].attachments[0].description
    assert reply(await club.press("Ann", "Bracket", await club.do("Ann", "standings"))).attachments


def test_a_large_bracket_comes_in_parts_with_its_byes():
    league = large(32, 1, cut=20)
    parts = [knockout_cards.bracket_card(league, page).picture for page in range(3)]
    assert [it.subject.stages[-1].name for it in parts] == ["Semi-finals", "Semi-finals", "Final"]
    sides = [side for it in parts[:2] for match in it.subject.stages[0].matches for side in match]
    assert sorted(int(side.seed) for side in sides if side.seed) == list(range(1, 21))
    assert sum(side.name == "bye" for side in sides) == 12
    assert all(pictures.draw(it).startswith(b"\x89PNG") for it in parts)


async def test_the_text_goes_out_when_the_worker_dies(sim, club, monkeypatch):
    monkeypatch.setattr(sim.bot.painter, "run", lambda *_job: Worker().run(os._exit, 1))
    await club.play_round(await club.start(rounds=1))
    assert not club.said("Final standings")[0].attachments
    shown = text(await club.do("Ann", "player"))
    assert "beat Cat" in shown and "could not be shown" in shown


async def test_the_text_goes_out_without_attach_files(club, drawn):
    await club.grant_bot(INVITED & ~discord.Permissions(attach_files=True))
    await club.open(rounds=1)
    assert "Attach Files" in text(await club.mod("round pair"))
    await club.play_round(await club.next_round())
    assert club.said("Final standings") and not drawn


@pytest.mark.parametrize("status", [400, 403, 413])
async def test_the_text_goes_out_when_the_upload_is_refused(club, monkeypatch, status):
    send = discord.PartialMessageable.send

    async def refusing(channel, **message):
        if message.get("files"):
            raise discord.HTTPException(Mock(status=status), "No")
        return await send(channel, **message)

    monkeypatch.setattr(discord.PartialMessageable, "send", refusing)
    await club.play_round(await club.start(rounds=1))
    [posted] = club.said("Final standings")
    assert not posted.attachments and "Why my rank?" in labels(posted)


async def test_long_names_keep_alt_text_within_the_limit(club):
    await club.open([f"{number}{'🐉' * 31}" for number in range(12)])
    await club.set(name="W" * 60)
    [file] = reply(await club.mod("crosstable")).attachments
    assert file.description.endswith("…")


@pytest.mark.parametrize(
    "name", ["Nguyễn", "Дмитрий", "山田太郎", "김민준", "محمد", "דוד", "क्षत्रिय", "สมชาย", "🔥👨‍👩‍👧❤️", "★彡"]
)
def test_names_are_drawn_whole_and_without_boxes(name):
    assert fonts.drawable(name) == (name, True)
    assert all(glyph.id for glyph in lettering.shaped(name, False).glyphs)


def test_what_cannot_be_drawn_is_left_out_and_the_start_number_stands_in():
    assert fonts.drawable("𝓐𝓷𝓷") == ("Ann", True)
    assert fonts.drawable("Ann ᏣᎳᎩ") == ("Ann", False)

    def png(name, number):
        chart = Chart([], ["Pts"], [Line(1, Name(name, number), [], ["0"])])
        return pictures.draw(Picture("a.png", "Winter", "", chart, [], ""))

    assert png("Ann", 1) == png("Ann", 2)
    assert png("ᏣᎳᎩ", 1) == png("ᚠᚢ", 1) != png("ᏣᎳᎩ", 2)


@pytest.mark.parametrize(
    ("name", "seen"),
    [
        ("דוד כהן 12", "12 ןהכ דוד"),
        ("Dan דן כהן Lee", "Dan ןהכ ןד Lee"),
        ("דן Big Dan", "Big Dan ןד"),
        ("Dan דן (2)", "Dan ןד (2)"),
        ("דן 1.5", "1.5 ןד"),
    ],
)
def test_right_to_left_names_are_in_reading_order(name, seen):
    assert "".join(run[::-1] if backwards else run for _, run, backwards in lettering.runs(name)) == seen


def test_arabic_letters_join():
    alone = lettering.shaped("م", False).glyphs[0].id
    assert alone not in [glyph.id for glyph in lettering.shaped("ممم", False).glyphs]


def test_many_tie_breaks_wrap_inside_the_picture():
    line = Line(1, Name("Ann", 1), [[Mark("W", Tone.WON, "999w")]] * 9, ["1234.25"] * 14)
    layout = Layout(Chart(["R1"] * 9, ["BH/C1"] * 14, [line]))
    assert len(set(layout.figures)) == 14
    assert all(MARGIN + 50 <= place.x <= WIDTH - MARGIN for place in layout.figures)
    assert layout.name_room >= 100


def test_the_bot_itself_never_loads_the_drawing_libraries():
    script = "import sys, bot.app; print({'PIL', 'uharfbuzz'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
