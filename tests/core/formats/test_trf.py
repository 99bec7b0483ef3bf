import random
from fractions import Fraction

import pytest

from core.errors import Refusal
from core.formats import read_tournament
from core.scoring import standings
from core.tournament import Bye, Format, Game, Outcome, Player, Points
from tests.support.events import messy_event
from tests.support.oracle import trf_text


def line(number, *rounds, name="Ana", rating="", points=""):
    cells = "".join(f"  {cell:>8}" for cell in rounds)
    return f"001 {number:4}      {name:33} {rating:>4}{points:>32}     {cells}"


def read(*lines):
    return read_tournament("\n".join(lines).encode())


PAIR = (line(1, "2 w 1"), line(2, "1 b 0"))


@pytest.mark.parametrize("seed", range(20))
def test_a_messy_event_reads_back(seed):
    made = messy_event(seed)
    found = read(trf_text(made))
    assert set(found.games) == set(made.games)
    assert set(made.byes) <= set(found.byes)
    assert {bye.outcome for bye in set(found.byes) - set(made.byes)} <= {Outcome.ZERO_BYE}
    assert [player.rating for player in found.players] == [player.rating for player in made.players]
    assert (found.format, found.points, found.rounds) == (made.format, made.points, made.rounds)
    assert found.warnings == ()


def test_clutter_is_passed_over():
    found = read(
        "012 Winter open",
        "042 May 29, 2020",
        "062 2 (1)",
        "132",
        "162",
        "",
        "### 001 a comment",
        "DDD SSSS sTTT NNNNNNNNN",
        "1234567890123",
        "GER    1 national data",
        line(9, "4 W w", name="Bo, B.", rating="0000"),
        line(4, "9 B l", "", "", rating="1850"),
    )
    assert (found.name, found.rounds, found.byes, found.warnings) == ("Winter open", 1, (), ())
    assert found.players == (Player(4, "Ana", 1850), Player(9, "Bo, B."))
    assert found.games == (Game(1, 9, 4, Outcome.WIN, Outcome.LOSS),)


def test_a_name_padded_by_bytes_does_not_move_the_columns():
    padded = line(1, "2 w 1", name="X" * len("Пётр".encode()), rating="2100", points="1.0")
    assert read(padded.replace("X" * 8, "Пётр"), PAIR[1]).players[0] == Player(1, "Пётр", 2100)


@pytest.mark.parametrize(
    ("cell", "outcome"),
    [
        ("0000 - U", Outcome.PAIRING_BYE),
        ("0000 - +", Outcome.FULL_BYE),
        ("0000 - F", Outcome.FULL_BYE),
        ("H", Outcome.HALF_BYE),
        ("-", Outcome.ZERO_BYE),
        ("0000 - z", Outcome.ZERO_BYE),
    ],
)
def test_each_bye_code_is_read(cell, outcome):
    assert read(*PAIR, line(3, cell)).byes == (Bye(1, 3, outcome),)


def test_a_forfeit_needs_no_colours():
    found = read(line(1, "2 - -"), line(2, "1 - +"))
    assert (found.games, found.warnings) == ((Game(1, 1, 2, Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN),), ())


@pytest.mark.parametrize("result", "Z ?*")
def test_a_game_in_progress_is_open(result):
    assert read(line(1, f"2 b {result}"), line(2, f"1 w {result}")).games == (Game(1, 2, 1),)


@pytest.mark.parametrize("total", ["1.0", "1.5"])
def test_booked_byes_are_not_rounds_yet(total):
    found = read("XXR 5", "240 F 004 0001 0002", "XXZ 2", line(1, "2 w 1", "0000 - H", points=total), PAIR[1])
    assert (found.rounds, found.planned_rounds, found.warnings) == (1, 5, ())
    assert found.byes == (
        Bye(2, 1, Outcome.HALF_BYE),
        Bye(2, 2, Outcome.ZERO_BYE),
        Bye(4, 1, Outcome.FULL_BYE),
        Bye(4, 2, Outcome.FULL_BYE),
    )


@pytest.mark.parametrize(
    ("header", "field", "value"),
    [
        ("092 Individual: Round-Robin", "format", Format.ROUND_ROBIN),
        ("192 BERGER_DOUBLEROUNDROBIN\n092 Swiss", "format", Format.ROUND_ROBIN),
        ("192 FIDE_DUTCH_2026", "format", Format.SWISS),
        ("202 BH/C1,SB", "tiebreaks", ("BH/C1", "SB")),
        ("212 PTS,DE", "tiebreaks", ("DE",)),
        ("202 XYZZY", "tiebreaks", None),
        ("142 7", "planned_rounds", 7),
        ("152 B", "top_seed_white", False),
        ("XXC rank black1", "top_seed_white", False),
        ("XXC white1", "top_seed_white", True),
    ],
)
def test_each_header_sets_its_field(header, field, value):
    assert getattr(read(header, *PAIR), field) == value


@pytest.mark.parametrize(
    ("header", "worth"),
    [
        # Win, draw, loss, forfeit win, forfeit loss, then the pairing, full, half and zero bye.
        ("162  W 3.0    D 1.0    L 0.0    X 1.0", "3 1 0 3 0 3 3 1 0"),
        ("162  W 3.0    D 2.0    L 1.0    A 0.5    P 2.0", "3 2 1 3 0.5 2 3 2 0.5"),
        ("XXS W=3 D=1", "3 1 0 3 0 1 3 1 0"),
        ("XXS FW=1 W=3 D=1\nXXS PAB=3 HPB=1.5", "3 1 0 3 0 3 3 1.5 0"),
        ("BBW  3.0\nBBD  1.0", "3 1 0 3 0 3 3 1 0"),
        ("BBW  2.0\nBBU  1.0\nBBF -1.0", "2 0.5 0 2 -1 1 2 0.5 0"),
    ],
)
def test_declared_points_are_read(header, worth):
    points = read(header, *PAIR).points
    assert [points.of(outcome) for outcome in Outcome] == [*map(Fraction, worth.split()), 0, 0]


@pytest.mark.parametrize(
    ("totals", "points"),
    [
        ("1.5 0.5 1.0", Points()),
        ("4.0 1.0 3.0", Points.parse("3/1/0")),
        ("3.0 1.0 2.0", Points.parse("2/1/0")),
        ("1.5 0.5 0.5", Points(bye=Fraction(1, 2))),
        ("0.0 0.0 0.0", Points()),
    ],
)
def test_points_are_inferred_from_the_points_column(totals, points):
    first, second, third = totals.split()
    found = read(
        line(1, "2 w 1", "2 b =", points=first),
        line(2, "1 b 0", "1 w =", points=second),
        line(3, "0000 - U", points=third),
    )
    assert found.points == points
    assert bool(found.warnings) == (totals != "1.5 0.5 1.0")


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ((line(1, "2 w 1", points="7.5"), PAIR[1]), "Line 1: the points column says 7.5"),
        ((line(1, "2 - 1"), line(2, "1 - 0")), "Line 1: a played game has no colours"),
        ((*PAIR, line(3, "0000 - 1")), "Line 3: a played result has no opponent"),
        ((*PAIR, "299  1.0"), "Line 3: penalties"),
        ((*PAIR, "260 004 005    1    2"), "Line 3: pairs are forbidden for some rounds only"),
        ((*PAIR, "XXA    1  1.0"), "Line 3: acceleration"),
        ((*PAIR, "062 3"), "Line 3: it announces 3 players"),
        ((*PAIR, "XXR nine"), "Line 3: the number of rounds"),
        ((*PAIR, "202 BH,XYZZY"), "left out: XYZZY"),
        ((*PAIR, "092 Knockout"), "read as a Swiss"),
        (("XXR 1", line(1, "", "2 w 1"), line(2, "", "1 b 0")), "1 round, but 2 are paired"),
        (
            (line(1, "2 w 1", "3 w 1"), line(2, "1 b 0", "", "3 w 1"), line(3, "", "1 b 0", "2 b 0")),
            "Everyone has met everyone",
        ),
    ],
)
def test_what_is_doubtful_gets_a_warning(lines, said):
    [warning] = read(*lines).warnings
    assert said in warning


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ((), "no players"),
        (("", PAIR[0], line(2, "1 b 1")), "Line 2: .*“2 w 1”.* on line 3 has “1 b 1”.*the result"),
        ((PAIR[0], line(2, "1 b -")), "Line 1: .*the result"),
        ((PAIR[0], line(2, "1 b Z")), "Line 1: .*the result"),
        ((PAIR[0], line(2, "1 w 0")), "Line 1: .*the colours"),
        ((PAIR[0], line(2)), "Line 1: .*has nothing.*who played whom"),
        ((*PAIR, line(3, "1 b 0")), "Line 3: .*who played whom"),
        ((PAIR[0],), "Line 1: .*no other player"),
        ((line(1, "1 w ="),), "Line 1: .*no other player"),
        ((*PAIR, line(2)), "Line 3: start number 2 is also on line 2"),
        ((line(0),), "Line 1: .*out of shape"),
        ((" " + line(1, rating="2000"), line(2)), "Line 1: .*out of shape"),
        (("001 1 Ana 2000 1.0 2 w 1",), "Line 1: .*out of shape"),
        ((line(1, rating="2k"),), "Line 1: .*out of shape"),
        ((line(1, points="1.2."),), "Line 1: .*not a number"),
        ((line(1, "", "2 w X"),), "Line 1: round 2 reads “2 w X”. Columns 102-109"),
        ((line(1, "?"),), "Line 1: .*no opponent"),
        ((*PAIR, "013 A team"), "Line 1: .*in no team"),
        ((*PAIR, "240 H 001 0001"), "Line 3: player 1 already has a game"),
        ((*PAIR, "240 Q 002 0001"), "Line 3: give F, H or Z"),
        ((*PAIR, "XXZ 7"), "Line 3: no player has the start number “7”"),
        ((*PAIR, "XXS WW=2"), "Line 3: White and Black"),
        ((*PAIR, "XXS Q=2"), "Line 3: these points cannot be read"),
        ((*PAIR, "162  W 0.0"), "Line 3: Points run from"),
        ((*PAIR, "XXR 129"), "Line 3: .*limit of 128"),
        ((line(1, *["0000 - Z"] * 129),), "Line 1: .*limit of 128"),
        ([line(number) for number in range(1, 4098)], "Line 4097: .*limit of 4,096"),
        (["XXZ"] * 40_000, "too many lines"),
    ],
)
def test_what_cannot_be_read_is_refused_by_line(lines, said):
    with pytest.raises(Refusal, match=said):
        read(*lines)


def test_a_damaged_file_is_ranked_or_refused_and_never_crashes():
    chance = random.Random(1)
    whole = trf_text(messy_event(2)) + "XXZ 1\n240 H 020 0002\nXXS W=3\nBBD 1.0\n202 BH/C1,DE\n"
    refused = 0
    for _ in range(500):
        at = chance.randrange(len(whole))
        text = whole[:at] + chance.choice(["", *"019 wb=+-.\n\té²٣İ"]) + whole[at + chance.randint(0, 2) :]
        try:
            standings(read(text))
        except Refusal:
            refused += 1
    assert 0 < refused < 500
