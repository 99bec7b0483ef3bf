import pytest

from core.errors import Refusal
from core.formats import RosterRow, kind_of, read_tournament, read_upload
from core.formats.columns import Column
from core.formats.roster import read_roster
from core.formats.splitting import split
from core.formats.tables import read_table

ID = "123456789012345678"
BODY = f"Ann Lee,{ID},1850\nBob,@bob_99,\nZoë,<@223456789012345679>,2000\nDan,,\n"
CLEAN = "Name,Discord,Rating\n" + BODY
ROWS = (
    RosterRow("Ann Lee", ID, 1850),
    RosterRow("Bob", "@bob_99"),
    RosterRow("Zoë", "<@223456789012345679>", 2000),
    RosterRow("Dan"),
)


def read(text):
    return read_upload(text.encode())


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        *(CLEAN.replace(",", separator) for separator in ";\t"),
        "\n".join(",".join(reversed(line.split(","))) for line in CLEAN.splitlines()),
        f"Players\n\n{CLEAN}",
        f"Players\n{BODY}",
        "PLAYER,Discord ID,Elo (optional)\n" + BODY,
        *(
            CLEAN.replace("1850", it)
            for it in ('"1,850"', "1.850", "1\u202f850", "1850.0", "1.850E+03", "１８５０")
        ),
        CLEAN.replace("2000", "2.000"),
        *(CLEAN.replace("Dan,,", it) for it in ("Dan", "Dan,-,-", "Dan,n/a,unrated", "Dan,,0")),
        *(CLEAN.replace(ID, it) for it in (f"'{ID}", f'="{ID}"')),
    ],
)
def test_every_way_of_writing_it_reads_the_same(text):
    roster = read(text)
    assert (kind_of(roster), roster.rows, roster.warnings) == ("a roster", ROWS, ())


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (BODY, "no header"),
        (BODY.replace(",", " "), "no header"),
        (
            "".join(f"{n}. {line}\n" for n, line in enumerate(BODY.replace(",", " ").splitlines(), 1)),
            "no header",
        ),
        (CLEAN + "Total,,3850", "Row 6, “Total”, is not read"),
        (CLEAN.replace("Rating", "Rating,Club"), "not read: “Club”"),
    ],
)
def test_a_guess_is_said(text, said):
    roster = read(text)
    assert roster.rows == ROWS and said in roster.warnings[0]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Name\nNair, Priya\nOkoye, Tom", ["Nair, Priya", "Okoye, Tom"]),
        ("First name,Last name\nPriya,Nair", ["Priya Nair"]),
        ("Team 1\nTeam 2\nPlayer One", ["Team 1", "Team 2", "Player One"]),
    ],
)
def test_names_stay_whole(text, names):
    assert read(text).rows == tuple(map(RosterRow, names))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        *(
            (CLEAN.replace(ID, it), "Row 2: .* rounded")
            for it in ("1.23E+17", "123456789012345000", f"{ID}.0")
        ),
        (BODY.replace(ID, "1.23457E+17"), "Row 1: .* rounded"),
        (CLEAN.replace(ID, "1500"), "Row 2: .* not a Discord ID"),
        (CLEAN.replace("@bob_99", f"<@{ID}>"), "Row 3: .* also in row 2"),
        (CLEAN.replace("Bob", "ann lee"), "Row 3: .* also in row 2"),
        (CLEAN.replace("Bob", ""), "Row 3: A name needs"),
        (CLEAN.replace("Ann Lee", "Lee, Ann"), "Row 2: .* more cells"),
        (CLEAN.replace("1850", "18.5"), "Row 2: .* not a rating"),
        ("Discord,Rating\nann,1500\nbob,1600", "Row 1: .* headed Name"),
        ("Name,Rating", "no players"),
        ("Name\n" + "".join(f"P{n}\n" for n in range(4097)), "limit of 4,096"),
    ],
    ids=lambda value: value[-25:],
)
def test_faults_are_named(text, said):
    with pytest.raises(Refusal, match=said):
        read(text)


@pytest.mark.parametrize(("text", "said"), [(CLEAN, "a roster"), ('{\n "roundkeeper": 1}', "as JSON")])
def test_what_is_not_a_tournament_is_sent_to_import(text, said):
    with pytest.raises(Refusal, match=f"{said}.* /league import"):
        read_tournament(text.encode())


@pytest.mark.parametrize(
    "header",
    [
        "Timestamp,Your name,Discord username,Lichess rating,Lichess username,Club",
        "Timestamp,What is your full name?,What's your Discord?,Your Elo if any,In-game name,Are you "
        "on Discord?",
        "Sent,Name,Your Discord tag (like ann_1),Rating,Username,Rating change",
    ],
)
def test_a_forms_questions_are_headings(header):
    roster = read(
        f"{header}\n3/1/2026 10:00:00,Ann Lee,ann_l,1500,annchess,Yes\n3/1/2026 10:05:00,Bob,bobr,,,Yes"
    )
    assert roster.rows == (RosterRow("Ann Lee", "ann_l", 1500, "annchess"), RosterRow("Bob", "bobr"))
    assert [it.role for it in roster.columns] == ["", "name", "user", "rating", "game_name", ""]
    assert roster.columns[1] == Column(header.split(",")[1], "Ann Lee", "name")


def test_a_second_answer_or_a_vague_rating_does_not_stop_a_form():
    roster = read("Your name,Your rating\nAnn,1400\nBob,no idea\nAnn,1500")
    assert roster.rows == (RosterRow("Ann", rating=1500), RosterRow("Bob"))
    assert "“Ann”" in roster.warnings[0] and "“no idea” in row 3" in roster.warnings[1]


def test_a_username_is_the_discord_user_unless_another_column_is():
    assert read("Name,Username\nAnn,ann_l").rows == (RosterRow("Ann", "ann_l"),)
    assert read(f"Name,Username,Discord ID\nAnn,ann_l,{ID}").rows == (RosterRow("Ann", ID, None, "ann_l"),)


@pytest.mark.parametrize(
    "text",
    [
        "Rank,Title,Username,Rating,Points,Tie Break\n1,,Ann,1900,4.5,14.25\n2,FM,Bob,,4,12",
        "Rank;Name;Score;Rating;BH\n1;Ann;5.0;1900 *;18.0\n2;Bob;4.5;0 *;15.0",
        "Team,Elo,P,W,D,L,Pts\nAnn,1900,1,1,0,0,3\nBob,,1,0,0,1,0",
    ],
)
def test_standings_are_a_roster_and_are_refused_as_totals(text):
    assert read(text).rows == (RosterRow("Ann", rating=1900), RosterRow("Bob"))
    with pytest.raises(Refusal, match="table of totals, without games"):
        read_tournament(text.encode())


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("Klub\nImię,Ranking\nAnn Lee,1500\nBob,1400", {"Imię": "name", "Ranking": "rating"}),
        ("Imię,Ranking\nAnn Lee,1500\nBob,1400", {"A": "name", "#2": "rating"}),
        ("Name,Alias,Rating\nx,Ann Lee,1500\ny,Bob,1400", {"Alias": "name"}),
        ("Name,Elo,Rating\nAnn Lee,1,1500\nBob,2,1400", {"Elo": "none"}),
        ("Name,Elo,Rating\nAnn Lee,1,1500\nBob,2,1400", {"C": "rating"}),
        ("1500,North,Ann Lee\n1400,South,Bob", {"A": "rating", "C": "name"}),
        ("Ann Lee @ann 1500\nBob @bob 1400", {"B": "none"}),
        ("Ann Lee,@ann,1500\nBob,@bob,1400", {"B": "none"}),
    ],
)
def test_chosen_columns_override_the_guess(text, choice):
    roster = read_roster(split(text), choice)
    assert roster.rows == (RosterRow("Ann Lee", rating=1500), RosterRow("Bob", rating=1400))
    assert sorted(it.role for it in roster.columns if it.role) == ["name", "rating"]


def test_a_choice_without_names_is_refused():
    with pytest.raises(Refusal, match="Choose one as Name"):
        read_roster(split(CLEAN), {"Name": "none"})


def test_a_form_that_starts_with_the_rating_is_no_list_of_games():
    text = "Lichess rating,Discord username,Your name,Timestamp\n1500,ann_1,Ann,9:30\n1720,bob_2,Bob,10:05\n"
    assert read_upload(text.encode()).rows == (
        RosterRow("Ann", "ann_1", 1500),
        RosterRow("Bob", "bob_2", 1720),
    )


def test_a_web_page_is_refused_as_one():
    with pytest.raises(Refusal, match="web page"):
        read_upload(b"<!DOCTYPE html>\n<table><tr><td>Ann</td></tr>\n<tr><td>Bob</td></tr></table>")


def test_placeholders_and_sums_are_no_players():
    roster = read_upload(b"Name\nAnn\nTBD\nWaiting list\nBob\nTBD\nTotal: 2 players\n")
    assert [it.name for it in roster.rows] == ["Ann", "Bob"]
    assert "TBD" in " ".join(roster.warnings)


@pytest.mark.parametrize("end", ["", ",Rating,Discord user"])
def test_our_standings_are_never_taken_for_a_grid(end):
    rows = "1,3,Cat,3,3,3,3\n2,1,Ann,2,4,1,2\n3,2,Bob,1,5,0,1\n4,4,Dan,0,6,0,0\n"
    roster = read_upload(f"Rank,Number,Name,Points,BH,SB,WIN{end}\n{rows}".encode())
    assert [it.name for it in roster.rows] == ["Cat", "Ann", "Bob", "Dan"]


@pytest.mark.parametrize(
    "header",
    [
        "Prénom;Nom;Classement;Équipe;Pseudo Discord;Pseudo",
        "Vorname;Name;Wertung;Mannschaft;Benutzername;Spielname",
        "Nombre;Apellidos;Clasificación;Equipo;Usuario de Discord;Apodo",
        "Nome;Sobrenome;Classificação;Equipe;Usuário;Apelido",
    ],
)
def test_headings_in_our_other_languages(header):
    roster = read(f"{header}\nAnn;Lee;1850;Rooks;ann_l;Annie\nBob;Lee;;;;")
    assert roster.rows == (RosterRow("Ann Lee", "ann_l", 1850, "Annie", "Rooks"), RosterRow("Bob Lee"))
    assert not roster.warnings


def test_a_classement_of_ranks_is_no_rating():
    for ranks in (("1", "120"), ("1er", "2e")):
        roster = read("Classement,Joueur\n{},Ann\n{},Bob".format(*ranks))
        assert roster.rows == (RosterRow("Ann"), RosterRow("Bob"))
    assert read("Classement,Nom,Elo\n12,Ann,1850").rows == (RosterRow("Ann", rating=1850),)


@pytest.mark.parametrize("error", ["#N/A", "#NV", "#¡REF!", "#VALEUR !", "#NOME?", "Err:502"])
def test_a_spreadsheets_error_is_neither_a_player_nor_a_team(error):
    assert read(f"Name,Team\n#1 Fan,{error}").rows == (RosterRow("#1 Fan"),)
    with pytest.raises(Refusal, match="spreadsheet's error"):
        read(f"Name,Team\n{error},Rooks")


def test_a_faulty_roster_shows_its_columns_as_a_rosters():
    cells = split(CLEAN.replace("2000", "#N/A"))
    refused = read_table(cells, {})
    assert "not a rating" in refused.problem
    assert [column.role for column in refused.columns] == ["name", "user", "rating"]
    assert read_table(cells, {"#3": "none"}).found.rows[2].rating is None
