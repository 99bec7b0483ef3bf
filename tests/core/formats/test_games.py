import re
from fractions import Fraction

import pytest

from core.errors import Refusal
from core.formats import kind_of, read_tournament
from core.tournament import Bye, Format, Game, Outcome, Score

WIN, DRAW, LOSS = Outcome.WIN, Outcome.DRAW, Outcome.LOSS
HEADER = "Round,Player 1,Player 2,Result\n"
BODY = "1,Ann Lee,Bob,1-0\n1,Zoë,Dan,½-½\n1,Eve,bye,\n2,Eve,Ann Lee,0-1\n2,Bob,Zoë,+/-\n"
CLEAN = HEADER + BODY


def read(text):
    return read_tournament(text if isinstance(text, bytes) else text.encode())


def columns(*order, text=CLEAN):
    return "\n".join(",".join(line.split(",")[at] for at in order) for line in text.splitlines())


def test_a_list_is_a_swiss_with_players_in_order_of_appearance():
    event = read(CLEAN)
    assert (kind_of(event), event.format, event.rounds) == ("a list of games", Format.SWISS, 2)
    assert [player.name for player in event.players] == ["Ann Lee", "Bob", "Zoë", "Dan", "Eve"]
    assert event.games == (
        Game(1, 1, 2, WIN, LOSS),
        Game(1, 3, 4, DRAW, DRAW),
        Game(2, 5, 1, LOSS, WIN),
        Game(2, 2, 3, Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    )
    assert (event.byes, event.colours, event.warnings) == ((Bye(1, 5, Outcome.PAIRING_BYE),), False, ())


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        *(text.replace(",", it) for it in (";", "\t", "|", ", ", "   ") for text in (CLEAN, BODY)),
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",,\n", "\n,,,\n")),
        *(columns(*it, text=text) for it in ((0, 1, 3, 2), (1, 2, 3, 0)) for text in (CLEAN, BODY)),
        columns(3, 1, 0, 2).replace("Player 2", "Away").replace("Player 1", "Home"),
        f"Spring cup, group A\n\n{CLEAN}",
        f"Spring cup,,,\n{BODY}",
        f"```csv\n{CLEAN}```",
        "sep=;\n" + CLEAN.replace(",", ";").replace("½-½", "0,5 - 0,5"),
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
        CLEAN.replace("2,Eve", HEADER + "2,Eve"),
        CLEAN.replace("\n1,Z", "\n,Z").replace("\n2,B", "\n,B"),
        CLEAN.replace("\n1,", "\nR1,").replace("\n2,", "\nRound 2,"),
        *(CLEAN.replace("\n1,", f"\n{one},") for one in ("1.0", "1E+00", "１")),
        *(CLEAN.replace("bye,", it) for it in ("BYE,1", "BYE.,1-0", "ＢＹＥ,+", ",bye", "-,U")),
        *(CLEAN.replace("½-½", it) for it in ("=", "d", "Draw", "0.5", "1/2-1/2", "½ – ½", '"0,5"')),
        *(CLEAN.replace("1-0", it) for it in ("1", "W", "1:0", "'1-0", "1 - 0")),
        *(CLEAN.replace("+/-", it) for it in ("+-", "+ : -", "1-0 FF", "1F-0F", "1-0 (forfeit)")),
        CLEAN.replace("1,Ann Lee", "1,\x1b[32mAnn  Lee\x1b[0m").replace("Eve,Ann Lee", "Eve,ANN LEE"),
        CLEAN.replace("Result", "Winner").replace("1-0", "Ann Lee").replace("0-1", "ann lee"),
        CLEAN.replace("Result", "Result,Notes").replace("1-0", '1-0,"late,\nagain"'),
        CLEAN + "2,Ann Lee,Eve,1-0\n",
        "1 Ann Lee - Bob 1-0\n1 Zoë vs Dan ½-½\n1 Eve bye\n2 Eve 0-1 Ann Lee\n2 Bob Zoë +/-",
        "Cup\nRound 1\nAnn Lee - Bob 1-0\nZoë - Dan =\nEve bye\nRound 2\nEve - Ann Lee 0 - 1\nBob - Zoë +/-",
        "Round 1\nAnn Lee,Bob,1-0\nZoë,Dan,=\nEve,bye,1\nRound 2\nEve,Ann Lee,0-1\nBob,Zoë,+/-",
        BODY.replace("\n", "; "),
    ],
)
def test_every_way_of_writing_it_reads_the_same(text):
    assert read(text) == read(CLEAN)


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "1,A1,B1,87-74\n1,C1,D1,0-0\n2,A1,C1,0-1",
        "Week,Home,Home goals,Away goals,Away\n1,A1,87,74,B1\n1,C1,0,0,D1\n2,A1,0,1,C1",
        "Round,Team,Score,Team,Score\n1,A1,87,B1,74\n1,C1,0,D1,0\n2,A1,0,C1,1",
        "1,A1,B1,87,74\n1,C1,D1,0,0\n2,A1,C1,0,1",
    ],
)
def test_scores_are_kept(text):
    assert read(text).games == (
        Game(1, 1, 2, WIN, LOSS, Score(Fraction(87), Fraction(74))),
        Game(1, 3, 4, DRAW, DRAW, Score(Fraction(0), Fraction(0))),
        Game(2, 1, 3, LOSS, WIN, Score(Fraction(0), Fraction(1))),
    )


def test_open_games_and_booked_byes():
    event = read(CLEAN + "3,Ann Lee,Zoë,\n3,Bob,Dan,postponed\n3,bye,Eve,0\n4,Bob,bye,½")
    assert event.games[-2:] == (Game(3, 1, 3), Game(3, 2, 4, Outcome.POSTPONED, Outcome.POSTPONED))
    assert event.byes[1:] == (Bye(3, 5, Outcome.ZERO_BYE), Bye(4, 2, Outcome.HALF_BYE))
    assert event.rounds == 3


def test_colours_come_from_the_header():
    assert read("Round,Black,White,Result\n1,Bob,Ann,\n1,Dan,Cat,").colours
    event = read("Round,Player,Opponent,Colour,Result\n1,Ann,Bob,B,W\n1,Bob,Ann,W,L")
    assert (event.colours, event.games) == (True, (Game(1, 2, 1, LOSS, WIN),))


def test_where_everyone_meets_it_is_a_round_robin_whose_byes_give_nothing():
    event = read("1,Ann,Bob,1-0\n1,Cat,bye,\n2,Cat,Ann,0-1\n3,Bob,Cat,")
    assert (event.format, event.byes, event.planned_rounds) == (Format.ROUND_ROBIN, (), 3)
    assert "free round" in event.warnings[0]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CLEAN.replace("+/-", "0-0"), "0-0 is read as a double forfeit"),
        (CLEAN.replace("+/-", "-"), "Row 6, .* still to be played"),
        (CLEAN.replace("bye,", ",1-0"), "Row 4, .* read as a bye"),
        (CLEAN.replace("\n2,", "\n3,"), "round 2"),
        (CLEAN.replace("Bob,Zoë", "Bob,Zoe"), "different players: Zoë / Zoe"),
        (CLEAN + "Updated on Monday", "Row 7, “Updated on Monday”"),
        (CLEAN.replace("Result", "Tulos"), "No column is headed Result"),
        ("Kierros,Valkea,Musta,Tulos\n" + BODY, "read as: round, first, second, result"),
        (CLEAN.encode("cp1252"), "a guess: cp1252"),
    ],
)
def test_a_guess_is_said(text, said):
    [warning] = read(text).warnings
    assert re.search(said, warning)


@pytest.mark.parametrize(
    "cell", ["02-Jan", "Feb-01", "2/1/2026", "2026-02-01", "01.02.26", "46054", "2:01", "02-01"]
)
@pytest.mark.parametrize("header", [HEADER, ""])
def test_a_score_that_became_a_date_is_refused(cell, header):
    with pytest.raises(Refusal, match=f"Row {4 + bool(header)}: “{cell}” looks like a date"):
        read(header + BODY.replace("0-1", cell))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CLEAN.replace("½-½", "0,5-0,5"), "Row 3: .* more cells"),
        (CLEAN.replace("0-1", "3"), "Row 5: “3” is not a result"),
        (CLEAN.replace("2,Bob", "1,Bob"), "Row 6: “Bob” is already in round 1, in row 2"),
        (CLEAN.replace("Zoë,Dan", "Dan,Dan"), "Row 3: .* both sides"),
        (CLEAN.replace("Zoë,Dan", "Zoë"), "Row 3: “½-½” stands where a name should be"),
        (CLEAN.replace("bye", ""), "Row 4: “Eve” has no opponent"),
        (CLEAN.replace("Dan", "#REF!"), "Row 3: .* spreadsheet's error"),
        (CLEAN.replace("1,Zoë,Dan,½-½", "1;Zoë;Dan;½-½"), "Row 3: .* is not a game"),
        (CLEAN.replace("2,Bob", "n/a,Bob"), "Row 6: “n/a” is not a round"),
        (CLEAN.replace("2,Bob", "129,Bob"), "limit of 128"),
        (CLEAN.replace("Result", "Winner").replace("1-0", "Cat"), "Row 2: the winner “Cat” is neither"),
        (columns(0, 1, 3), "Row 1: only one column"),
        (HEADER, "no games"),
        (HEADER + "1,,Bob,1-0\n1,,Dan,0-1", "No row has two players"),
        ("Round,Home,Away,Result,Score\n1,Ann,Bob,W,1-2", "Row 2: .* disagree"),
        ("1 Ann Bob 1-0\n1 Cat Ray Dan 0-1\n2 Ann Dan 1-0", "Row 2: there is no telling"),
        (HEADER + "".join(f"1,A{n},B{n},1-0\n" for n in range(2049)), "Row 2050: .* limit of 4,096"),
        (HEADER + "1,A,B,1-0\n" * 40_000, "more rows than the limit"),
    ],
    ids=lambda value: value[-25:],
)
def test_faults_are_named(text, said):
    with pytest.raises(Refusal, match=said):
        read(text)
