"""Which column of a list of games is taken for what, and who wins by it."""

import re

import pytest

from core.errors import Refusal
from core.formats import read_file, read_tournament, write_games_csv
from core.formats.cells import Cells
from core.formats.columns import Column, parse_choice
from core.formats.games import read_games
from core.tournament import Outcome
from tests.support.events import messy_event

FINNISH = "Kevät\nKierros;Kenttä;Koti;Maalit;Vieras;Maalit\n1;Itä;Ann;1;Bob;3\n2;Länsi;Bob;2;Cat;2\n"


def read(text, choice=""):
    return read_tournament(text.encode(), parse_choice(choice) if choice else None)


def told(event):
    """Each game with its winner first."""
    names = {player.number: player.name for player in event.players}
    games = []
    for it in event.games:
        one, two, score = names[it.first], names[it.second], it.score
        if it.second_outcome is Outcome.WIN:
            one, two, score = two, one, score and score.flipped()
        sign = {Outcome.OPEN: "?", Outcome.DRAW: "="}.get(
            it.first_outcome, ">" if it.first_outcome.played else "ff"
        )
        games.append(f"{it.round} {one} {sign} {two} {score or ''}".strip())
    return "; ".join(games)


@pytest.mark.parametrize(
    "text",
    [
        "Week,Visitor,Score,Home,Score\n1,Bob,3,Ann,1",
        "Week,Away,Home,Score,Score\n1,Bob,Ann,3,1",
        "Week,Away,Home,Score\n1,Bob,Ann,3-1",
        "Week,Away,Home,Result,Score\n1,Bob,Ann,away win,3-1",
        "Week,Away,Home,Score,Winner\n1,Ann,Bob,1-3,Home",
        "Week,Away,Home,Home score,Away score\n1,Bob,Ann,1,3",
        "Round,Black,White,Score\n1,Bob,Ann,3-1",
        "Round,Home,Score,,Away\n1,Ann,1,3,Bob",
        "Round,Home,Result,,,Away\n1,Ann,1,-,3,Bob",
        "Round,Home,Home Score,Visitor,Visitor Score\n1,Ann,1,Bob,3",
        "Round,Player,Score,Opponent,Opponent score\n1,Ann,1,Bob,3",
        "Round,Player,Player score,Opponent,Opponent score\n1,Ann,1,Bob,3",
        "Round,Player,Opponent,Score,Team score,FT\n1,Ann,Bob,1-3,14,yes",
        "Date,Visitor/Neutral,PTS,Home/Neutral,PTS\nTue Oct 18 2022,Bob,3,Ann,1",
        "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,FTR,HTHG\nE0,05/08/2022,Ann,Bob,1,3,A,1",
        "Round,Date,Team 1,FT,Team 2\n1,Sat Aug 11 2018,Ann,1-3,Bob",
        "Round,Player,Team,Player,Team,Result\n1,Ann,Reds,Bob,Golds,1-3",
        "Round,Team,Player,Team,Opponent,Result\n1,Reds,Ann,Golds,Bob,1-3",
        "Round,White,White team,Black,Black team,Result\n1,Ann,Reds,Bob,Golds,1-3",
        "Round,Home,Away,Result\nMatchday 1,Ann,Bob,1-3 (1-0)\nTotal,,,1-3",
        "Round 1,3 March,\nHome,Away,Result\nAnn,Bob,1-3",
        '"Matchday 1, Tuesday 3rd March"\nAnn,Bob,1-3',
        "Round 1, 3 March\nAnn - Bob 1-3",
        "2026-03-01,Ann,Bob,1-3",
        "Round,Player 1,Player 2,Winner,Score\n1,Ann,Bob,Bob,3-1",
        "Round,Player 1,Player 2,Winner,Score\n1,Ann,Bob,Bob,1-3",
        "Round,Player 1,Player 2,Winner,Result\n1,Ann,Bob,Bob,3-1",
        "Round,Player 1,Player 2,Result\n1,Ann,Bob,Bob won 3-1-0",
    ],
)
def test_the_score_goes_to_its_side(text):
    assert told(read(text)) == "1 Bob > Ann 3-1"


@pytest.mark.parametrize(
    ("text", "games", "said"),
    [
        ("Round,Black,White,Result\n1,Bob,Ann,1-0", "1 Ann > Bob", "side of “White”"),
        (
            "Round,White,Score,Black,Score\n1,Ann,0,Bob,0\n1,Cat,0,Dan,0",
            "1 Ann ? Bob; 1 Cat ? Dan",
            "“Score”",
        ),
        ("Round,White,Score,Result,Score,Black\n1,Ann,0,1-0,0,Bob", "1 Ann > Bob", "Not read.*“Score”"),
        (
            "Round,White,Score,Result,Score,Black\n4,Ann,3,0-1,2,Bob\n5,Bob,3,1-0,3,Cat",
            "4 Bob > Ann; 5 Bob > Cat",
            "“Score”",
        ),
        ("Round,Home,Away,Tulos\n1,Ann,Bob,2-1", "1 Ann ? Bob", "No column is headed Result.*“Tulos”"),
        ("Round,Home,Away,Result\n1,Ann,Bob,", "1 Ann ? Bob", "No result is filled in"),
        ("Round,Home,Score,Away,Maalit\n1,Ann,1,Bob,3", "1 Ann > Bob", "Not read.*“Maalit”"),
        ("Round,Home,Away,Result\n1,Ann,Bob,1-1 (4-3)", "1 Ann = Bob 1-1", "read as a draw"),
        ("Round,White,Black,Result\n1,Ann,Bob,1-0\n1,Bye,Lux,1-0", "1 Ann > Bob", "“Bye” is taken for a bye"),
        ("Round,White,Black,Result\n1,Ann,Bob,1-0\n2,TBD,TBD,", "1 Ann > Bob", "not yet known"),
        (
            "Round,White,Black,Result\n1,Ann (1500),Bob [980],1-0\n2,Bob,Ann (1508),0-1",
            "1 Ann > Bob; 2 Ann > Bob",
            "rating",
        ),
        (
            "Round,White,Black,Result\n1,Al (1500),Al (1900),1-0",
            "1 Al (1500) > Al (1900)",
            "different players",
        ),
    ],
)
def test_a_doubt_is_said(text, games, said):
    event = read(text)
    assert told(event) == games
    assert re.search(said, " ".join(event.warnings))


@pytest.mark.parametrize("word", ["not paired", "N/A", "TBD", "No opponent", "Freilos", "Exempt"])
def test_a_placeholder_is_no_player(word):
    event = read(f"Round,White,Black,Result\n1,Ann,Bob,1-0\n1,Cat,{word},0")
    assert (len(event.players), [bye.outcome for bye in event.byes]) == (3, [Outcome.ZERO_BYE])


def test_scores_that_go_now_by_the_winner_and_now_by_the_columns_are_refused():
    with pytest.raises(Refusal, match=r"Row 3: .* disagree"):
        read("Round,Home,Away,Winner,Score\n1,Ann,Bob,Bob,1-2\n2,Ann,Cat,Cat,2-1")


@pytest.mark.parametrize(
    ("later", "earlier", "by_date"),
    [
        ("2026-03-08", "2026-03-01 19:30", True),
        ("Sun 8th March 2026", "28 Feb 2026", True),
        ("01/03/2026", "28/02/2026", True),
        ("03/01/26", "02/28/26", True),
        ("01/03/2026", "02/01/2026", False),
        ("3 January", "28 December", False),
    ],
)
def test_rounds_are_made_up_by_date_if_the_dates_leave_no_doubt(later, earlier, by_date):
    event = read(f"Date,White,Black,Result\n{later},Ann,Bob,1-0\n{earlier},Bob,Cat,1-0")
    assert told(event) == ("1 Bob > Cat; 2 Ann > Bob" if by_date else "1 Ann > Bob; 2 Bob > Cat")
    assert f"order of the {'dates' if by_date else 'games'}" in event.warnings[0]


def test_a_dated_game_that_is_told_from_each_side_counts_once():
    assert (
        told(read("Date,Player,Opponent,Result\n2026-03-01,Ann,Bob,W\n2026-03-01,Bob,Ann,L")) == "1 Ann > Bob"
    )


def test_sheets_put_together_have_sections_titles_and_repeated_headers():
    header = ["White", "Black", "Result"]
    rows = [
        ["Round 1"],
        ["Cup"],
        header,
        ["Ann", "Bob", "1-0"],
        ["Round 2"],
        ["Cup"],
        header,
        ["Bob", "Ann", "1-0"],
    ]
    event = read_games(Cells.of(enumerate(rows, 1)), {})
    assert (told(event), event.warnings) == ("1 Ann > Bob; 2 Bob > Ann", ())


def test_a_table_that_is_not_understood_gets_its_roles_one_at_a_time():
    reading = read_file(FINNISH.encode(), {"Koti": "first"})
    assert "second side" in reading.problem
    assert reading.columns[:3] == (
        Column("Kierros", "1"),
        Column("Kenttä", "Itä"),
        Column("Koti", "Ann", "first"),
    )
    assert (
        "second side's score"
        in read_file(FINNISH.encode(), parse_choice("-,-,first,first_score,second")).problem
    )
    event = read(FINNISH, "round=A, first=Koti, first_score=D, second=5, second_score=F")
    assert told(event) == "1 Bob > Ann 3-1; 2 Bob = Cat 2-2"
    assert [it.role for it in event.columns] == [
        "round",
        "",
        "first",
        "first_score",
        "second",
        "second_score",
    ]


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("x,3-1,Bob,y,Ann", "score=B, first=C, second=E"),
        ("Week,Away,Home,Score\n1,Ann,Bob,3-1", "first=Home, second=Away"),
        ("Week,Home,Away,Home score,Away score\n1,Ann,Bob,1,3", "first=Away, second=Home"),
        ("Week,Home,Away,Score,Tulos\n1,Ann,Bob,1-0,1-3", "score=Tulos"),
        ("Week,Home,Away,Score,Score,Tulos\n1,Ann,Bob,5,2,1-3", "score=Tulos"),
        ("Week,Home,Away,Score,Winner\n1,Ann,Bob,1-3,Ann", "none=Winner"),
    ],
)
def test_a_choice_overrides_the_guess(text, choice):
    assert told(read(text, choice)) == "1 Bob > Ann 3-1"


def test_words_do_not_run_over_the_cells_of_a_table():
    reading = read_file(
        b"Kierros\tHalli\tKoti\tTulos\tVieras\n1\tEast\tAnn\t2-1\tBob\n2\tWest\tBob\t2-0\tAnn"
    )
    assert (reading.found, len(reading.columns)) == (None, 5)


def test_our_own_columns_raise_no_doubt():
    event = messy_event(3)
    evidence = {(it.round, it.first): "won 2-1" for it in event.games}
    assert read_tournament(write_games_csv(event, evidence).data).warnings == ()


@pytest.mark.parametrize(
    ("text", "choice", "games"),
    [
        ("Round,Loser,Winner,Score\n1,Bob,Ann,2-1", "", "1 Ann > Bob 2-1"),
        ("Round,Loser,Winner,Score\n1,Bob,Ann,1-2", "", "1 Ann > Bob 2-1"),
        ("Date,Winner,Score,Loser,Score\n2026-01-02,Ann,3,Bob,1", "", "1 Ann > Bob 3-1"),
        ("Winner,Loser\nAnn,Bob\nCy,Di", "", "1 Ann > Bob; 1 Cy > Di"),
        ("Kierros,Häviäjä,Voittaja\n1,Bob,Ann\n1,Di,Cy", "round, loser, winner", "1 Ann > Bob; 1 Cy > Di"),
        ("Round,Player 1,Player 2,Loser\n1,Ann,Bob,Ann", "", "1 Bob > Ann"),
        ("Round,Player 1,Player 2,Winner\n1,Ann,Bob,Player 2", "", "1 Bob > Ann"),
        ("Round,Visitor,Home,Score (H-A)\n1,Reds,Blues,3-1", "", "1 Blues > Reds 3-1"),
        ("Round,Home,Away,Score\n1,Ann,Bob,2-1\n1,Cy,Di,15:30", "", "1 Ann > Bob 2-1; 1 Cy ? Di"),
        ("Round,Home,Away,Score\n1,Ann,Bob,28:27\n1,Cy,Di,19:30", "", "1 Ann > Bob 28-27; 1 Di > Cy 30-19"),
        ("Round,Match,Score\n1,Ann vs Bob,2-1\n1,Cy v Di,0-3", "", "1 Ann > Bob 2-1; 1 Di > Cy 3-0"),
        ("Home,Away,Score\nAnn,Bob,2-1\nCy,Ann,0-3", "", "1 Ann > Bob 2-1; 2 Ann > Cy 3-0"),
        ("Reds 2-1 Blues\nGolds 0-3 Reds", "", "1 Reds > Blues 2-1; 2 Reds > Golds 3-0"),
        ("Round,Home,Away,Score\n1,Di (unr),Al,2-1\n2,Di (1200P),Al,2-0", "", "1 Di > Al 2-1; 2 Di > Al 2-0"),
        ("Round,Home,Away,Score\n1,Ann,Bob,2-1\n2,Winner Game 1,1st place,", "", "1 Ann > Bob 2-1"),
    ],
)
def test_lists_as_organisers_keep_them(text, choice, games):
    assert told(read(text, choice)) == games


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("Round,Winner,Loser,Score\n1,Cy,Di,0-2", ""),
        ("Round,Player 1,Player 2,Score,Loser\n1,Ann,Bob,0-2,Bob", ""),
        (
            "Jornada,Local,Goles,Visitante,Goles\n1,Ann,0,Bob,2\n1,Cy,1,Di,1",
            "round, first, first_score, second",
        ),
    ],
)
def test_a_winner_in_doubt_is_not_named(text, choice):
    with pytest.raises(Refusal, match=r"disagree|second side's score"):
        read(text, choice)


@pytest.mark.parametrize(("heading", "cell"), [("Status", "Scheduled"), ("Notes", "Awarded to Bob")])
def test_a_column_that_may_overrule_a_score_is_named(heading, cell):
    assert heading in " ".join(read(f"Round,Home,Away,Score,{heading}\n1,Ann,Bob,0-0,{cell}").warnings)


@pytest.mark.parametrize("sides", ["X,Y", "1,2", "W,L", "Koti,-"])
@pytest.mark.parametrize("choice", ["", "round=Kierros, first=B, second=C, score=4", "round=A, first=B"])
def test_an_unknown_header_is_one_though_a_heading_looks_like_a_result(sides, choice):
    rows = "1,Ann,Bob,2-1\n1,Cat,Dan,0-2\n2,Ann,Dan,1-1\n2,Bob,Cat,3-0\n"
    event = read(f"Kierros,{sides},Tulos\n{rows}", choice)
    assert told(event) == told(read(f"Round,First,Second,Score\n{rows}"))


@pytest.mark.parametrize("first", ["Ann,Bob,D", "Ann,D,Bob"])
def test_a_first_game_that_is_drawn_is_no_header(first):
    other = "Cat,Dan,1-0" if first.endswith("D") else "Cat,1-0,Dan"
    assert told(read(f"Round 1\n{first}\n{other}\nRound 2\n{other}\n")).startswith("1 Ann = Bob; 1 Cat > Dan")
