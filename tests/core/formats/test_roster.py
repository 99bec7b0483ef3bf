import pytest

from core.errors import Refusal
from core.formats import RosterRow, kind_of, read_tournament, read_upload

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


@pytest.mark.parametrize(("text", "said"), [(CLEAN, "a roster"), ('{\n "league": 1}', "is JSON")])
def test_what_is_not_a_tournament_is_sent_to_import(text, said):
    with pytest.raises(Refusal, match=f"{said}.* /league import"):
        read_tournament(text.encode())
