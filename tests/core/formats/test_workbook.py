import datetime
import re
import struct
import zipfile
from io import BytesIO

import pytest
from openpyxl import Workbook

from core.errors import Refusal
from core.formats import RosterRow, read_upload

GAMES = [["Round", "White", "Black", "Result"], [1, "Ann", "Bob", 1], [], [1.0, "Cat", "Dan", 0.5]]
SHEET = "xl/worksheets/sheet1.xml"


def book(**sheets):
    workbook, data = Workbook(), BytesIO()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(data)
    return data.getvalue()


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
        (GAMES, "Round,White,Black,Result\n1,Ann,Bob,1-0\n1,Cat,Dan,="),
        ([[], [None, "Cup"], [None, "Ann", "x", 0.5], [None, "Bob", 0.5, "x"]], "Ann - ½\nBob ½ -"),
        ([["Name", "Rating"], ["Ann", 1850.0], ["Bob"]], "Name,Rating\nAnn,1850\nBob,"),
    ],
)
def test_a_workbook_reads_like_its_text(rows, text):
    assert read_upload(book(Sheet=rows)) == read_upload(text.encode())


def test_a_sheet_that_declares_too_small_a_size_is_read_whole():
    assert len(read_upload(edited(lambda xml: xml.replace(b"A1:D4", b"A1:A1"))).games) == 2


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
        (lambda: edited(lambda xml: xml.replace(b"A1:D4", b"A1:D1048576")), "more rows"),
        (lambda: edited(lambda xml: re.sub(rb'(r="[A-D]?)4"', rb'\g<1>1000000"', xml)), "more rows"),
        (lambda: edited(lambda xml: xml.replace(b'r="D4"', b'r="XFD4"')), "more columns"),
        (
            lambda: edited(lambda xml: xml.replace(b"</row>", b"<c><v>1</v></c>" * 20_000 + b"</row>")),
            "more filled cells",
        ),
        (lambda: edited(lambda xml: xml + b"<xf/>" * 40_000, "xl/styles.xml"), "styles"),
        (lambda: edited(lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml), "damaged"),
        (lambda: book(Games=GAMES)[:-40], "damaged"),
        (lambda: book(Games=GAMES).replace(b"xl/workbook.xml", b"xx/workbook.xml"), "not text or an xlsx"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(99), "old Excel workbook"),
    ],
)
def test_what_is_too_large_or_damaged_is_refused(make, said):
    with pytest.raises(Refusal, match=said):
        read_upload(make())
