import pytest

from core.calculators.grid import calculate


@pytest.mark.parametrize(
    ("grid", "tiebreaks", "said"),
    [
        ("Ann - ?\nBob ? -", None, "provisional"),
        ("Ann - =\nBob = -", None, "shared ranks"),
        ("Ann - -\nBob - -", None, "double forfeit: Ann v Bob"),
        ("Ann - 1\nBob 0 -", "PS", "order of the rounds"),
    ],
)
def test_what_is_doubtful_is_noted(grid, tiebreaks, said):
    _, notes = calculate(grid.encode(), tiebreaks=tiebreaks)
    assert said in " ".join(notes.lines)


def test_without_tie_breaks_there_are_only_points():
    [ranked] = calculate(b"Ann - 0\nBob 1 -", points="3/1/0", tiebreaks="none")
    assert (ranked.table.rows, ranked.table.names) == ((("1", "3"), ("2", "0")), ("Bob", "Ann"))


def test_shares_are_percentages():
    ranked, _ = calculate(b"Ann - =\nBob = -", tiebreaks="MW")
    assert ranked.table.rows[0] == ("1", "0.5", "50%")


def test_the_usual_buchholz_column_gets_one_neutral_note():
    _, notes = calculate(b"Ann - 1\nBob 0 -")
    [note] = (line for line in notes.lines if "cannot split a tie" in line)
    assert "instead" not in note
