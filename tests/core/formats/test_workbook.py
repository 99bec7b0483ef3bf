import datetime
import re
import struct
import zipfile
from io import BytesIO

import pytest
import xlwt

from core import limits
from core.errors import Refusal
from core.formats import RosterRow, read_file, read_upload
from tests.support.workbooks import ods, ods_cell, ods_row, xls, xlsx

GAMES = [["Round", "White", "Black", "Result"], [1, "Ann", "Bob", 1], [], [1.0, "Cat", "Dan", 0.5]]
SHEET = "xl/worksheets/sheet1.xml"


EACH_FORMAT = pytest.mark.parametrize("write", [xlsx, xls, ods])


def book(**sheets):
    return xlsx(sheets)


def edited(change, part=SHEET):
    data = BytesIO()
    with (
        zipfile.ZipFile(BytesIO(book(Games=GAMES))) as old,
        zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return data.getvalue()


def declaring(size, data):
    """With another size for the sheet in the zip's directory."""
    at = data.rindex(SHEET.encode()) - 22
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        (GAMES, "Round,White,Black,Result\n1,Ann,Bob,1\n1,Cat,Dan,0.5"),
        ([[], [None, "Cup"], [None, "Ann", "x", 0.5], [None, "Bob", 0.5, "x"]], "Ann - ½\nBob ½ -"),
        ([["Name", "Rating"], ["Ann", 1850.0], ["Bob"]], "Name,Rating\nAnn,1850\nBob,"),
    ],
)
@EACH_FORMAT
def test_a_workbook_reads_like_its_text(write, rows, text):
    assert read_upload(write({"_Old": GAMES[:2], "Sheet": rows})) == read_upload(text.encode())


@pytest.mark.parametrize("size", [b"A1:A1", b"A1:XFD1048576"])
def test_the_size_that_an_xlsx_sheet_declares_is_not_believed(size):
    assert len(read_upload(edited(lambda xml: xml.replace(b"A1:D4", size))).games) == 2


def test_the_sheet_with_the_results_is_chosen_and_named():
    event = read_upload(book(Players=[["Name"], ["Ann"]], Games=GAMES, Empty=[]))
    assert (len(event.games), event.warnings) == (2, ("Only the sheet “Games” is read, not “Players”.",))


@pytest.mark.parametrize(
    "value", [datetime.date(2026, 2, 1), datetime.time(2, 1), datetime.timedelta(hours=87)]
)
def test_a_score_that_became_a_date_is_refused(value):
    with pytest.raises(Refusal, match=r"Sheet “Games”: Row 5: .* looks like a date"):
        read_upload(book(Players=[["Name"], ["Ann"]], Games=[*GAMES, [2, "Ann", "Cat", value]]))


def test_an_id_is_kept_as_text_and_refused_as_a_number():
    rows = [["Name", "Discord"], ["Ann", "123456789012345678"]]
    assert read_upload(book(Sheet=rows)).rows == (RosterRow("Ann", "123456789012345678"),)
    with pytest.raises(Refusal, match=r"Row 3: .* rounded"):
        read_upload(book(Sheet=[*rows, ["Bob", 223456789012345678]]))


def test_a_formula_without_a_value_is_said():
    assert "formulas" in read_upload(book(Games=[*GAMES, [2, "Ann", "Cat", "=D2"]])).warnings[0]


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: declaring(4_000_000_000, book(Games=GAMES)), "unpacks to more than the limit of 50 MB"),
        (lambda: declaring(100, edited(lambda xml: xml + b" " * 1_000_000)), "damaged"),
        (lambda: edited(lambda xml: re.sub(rb'(r="[A-D]?)4"', rb'\g<1>1000000"', xml)), "more rows"),
        (lambda: edited(lambda xml: xml.replace(b'r="D4"', b'r="XFD4"')), "more columns"),
        (lambda: xls({"Games": [[1] * 250] * 161}), "more filled cells"),
        (lambda: edited(lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml), "damaged"),
        (lambda: book(Games=GAMES)[:-40], "damaged"),
        (lambda: book(Games=GAMES).replace(b"xl/workbook.xml", b"xx/workbook.xml"), "not text or a workbook"),
        (lambda: xls({"Games": GAMES})[:600], "damaged"),
        (lambda: xls({"Games": [*GAMES, *[[]] * 65_000, [None] * 255 + ["x"]]}), "more rows"),
        (lambda: xls({"Games": [[None] * 255 + ["x"]] * 2000}), "more cells"),
        (lambda: ods({"Games": [*GAMES, ods_row(ods_cell(None), 10**6), ["x"]]}), "more rows"),
        (lambda: ods({"Games": [ods_row(ods_cell(None, 16_000) + ods_cell(1))]}), "more columns"),
        (lambda: ods({"Games": [ods_row(ods_cell(1, 200), 300)]}), "more filled cells"),
        (lambda: ods({"Games": [ods_row(ods_cell("x" * 99_999, 200), 200)]}), "too large; save it as CSV"),
        (lambda: ods({"Games": [ods_row(ods_cell(1, 1_000), 10**6)]}), "too large; save it as CSV"),
        (lambda: ods({f"S{it}": [] for it in range(51)}), "more sheets"),
    ],
)
def test_what_is_too_large_or_damaged_is_refused(make, said):
    with pytest.raises(Refusal, match=said):
        read_upload(make())


@EACH_FORMAT
def test_a_large_other_sheet_is_named_and_refused_only_if_chosen(write):
    data = write({"Stats": [[1], *[[]] * 3000, [None] * 255 + [1]] + [[1] * 256] * 160, "Games": GAMES})
    reading = read_file(data)
    assert (len(reading.found.games), reading.sheets) == (2, ("Stats", "Games"))
    assert "limit" in reading.found.warnings[1] and "limit" in read_file(data, sheet="Stats").problem


def test_empty_cells_to_the_edge_of_an_ods_sheet_count_for_nothing():
    edge = ods_row(ods_cell(None, 10**9) * 2, 10**9)
    assert read_upload(ods({"Games": [*GAMES, edge, edge]})) == read_upload(book(Games=GAMES))


def test_the_size_that_an_xls_sheet_declares_is_not_believed():
    data = xls({"Games": GAMES})
    at = data.index(b"\x00\x02\x0e\x00") + 4
    data = data[:at] + struct.pack("<IIHH", 0, 2**32 - 1, 0, 255) + data[at + 12 :]
    assert len(read_upload(data).games) == 2


def test_a_reader_that_overruns_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_SECONDS", 0.001)
    with pytest.raises(Refusal, match="too large; save it as CSV"):
        read_upload(book(Games=GAMES))


def test_an_error_in_an_xls_cell_is_not_taken_for_an_empty_one():
    workbook, data = xlwt.Workbook(), BytesIO()
    sheet = workbook.add_sheet("Games")
    for down, row in enumerate([GAMES[0], [1, "Ann", None, 1]]):
        for across, value in enumerate(row):
            if value is None:
                sheet.row(down).set_cell_error(across, "#N/A!")
            else:
                sheet.write(down, across, value)
    workbook.save(data)
    with pytest.raises(Refusal, match="#N/A"):
        read_upload(data.getvalue())


@pytest.mark.parametrize(
    "stored",
    [
        '"string" office:string-value="" calcext:value-type="error"',
        '"float" office:value="0" calcext:value-type="error"',
        '"float" office:value="0"',
        '"error" office:string-value="#N/A"',
    ],
)
def test_an_error_in_an_ods_cell_is_no_result_and_does_no_harm_elsewhere(stored):
    def ending_in_an_error(*cells):
        error = f"<table:table-cell office:value-type={stored}><text:p>#N/A</text:p></table:table-cell>"
        return ods({"Games": [[*GAMES[0], "Average"], ods_row("".join(map(ods_cell, cells)) + error)]})

    with pytest.raises(Refusal, match="Row 2: “#N/A” is not a result"):
        read_upload(ending_in_an_error(1, "Ann", "Bob"))
    assert len(read_upload(ending_in_an_error(1, "Ann", "Bob", 0)).games) == 1
