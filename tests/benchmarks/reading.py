"""Reading files, against gacrux: python -m tests.benchmarks.reading

Then how each reader scales, and how soon input past a limit is refused.
"""

import csv
import zipfile
from contextlib import suppress
from io import BytesIO

from openpyxl import Workbook

from core.errors import Refusal
from core.formats import read_tournament, read_upload, write_games_csv
from tests.benchmarks.timing import machine, peak_bytes, race, verdict
from tests.support.events import large_swiss
from tests.support.oracle import gacrux_event, trf_text
from tests.support.workbooks import ods, ods_cell, ods_row, xls

HEADER = "Round,White,Black,Result\n"


def seconds(run, data, repeats=3):
    return race({"": (lambda: data, run)}, repeats)[""]


def workbook(table):
    book, data = Workbook(write_only=True), BytesIO()
    sheet = book.create_sheet()
    for row in csv.reader(table.decode("utf-8-sig").splitlines()):
        sheet.append(row[:4])
    book.save(data)
    return data.getvalue()


def with_sheet(chunks):
    data = BytesIO()
    with (
        zipfile.ZipFile(BytesIO(workbook(HEADER.encode()))) as old,
        zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=6) as new,
    ):
        for name in old.namelist():
            with new.open(name, "w", force_zip64=True) as part:
                part.writelines(chunks if name.endswith("sheet1.xml") else [old.read(name)])
    return data.getvalue()


def against_gacrux(size=2048):
    data = trf_text(large_swiss(size)).encode()
    entrants = {
        "Roundkeeper": (lambda: data, read_tournament),
        "gacrux": (lambda: data, lambda data: gacrux_event(data.decode())),
    }
    assert len(read_tournament(data).players) == size
    times = race(entrants, repeats=1)  # gacrux takes half a minute
    print(f"\nTRF, {size} players, 9 rounds")
    ours, theirs = times.values()
    print(f"  Roundkeeper {ours * 1e3:8.1f} ms  {peak_bytes(*entrants['Roundkeeper']) / 1e6:.1f} MB")
    print(f"  gacrux      {theirs * 1e3:8.1f} ms  {verdict(theirs / ours, 20)}")


def scaling():
    print("\nµs a game or roster row\nPlayers     TRF     CSV    xlsx     xls     ods  roster")
    for size in (128, 512, 2048):
        event = large_swiss(size)
        table = write_games_csv(event).data
        roster = "Name,Rating\n" + "".join(f"{player.name},1500\n" for player in event.players)
        sheets = {"Games": [row[:4] for row in csv.reader(table.decode("utf-8-sig").splitlines())]}
        files = (trf_text(event).encode(), table, workbook(table), xls(sheets), ods(sheets))
        each = [seconds(read_upload, data) / len(event.games) for data in files]
        each.append(seconds(read_upload, roster.encode()) / size)
        print(f"{size:7}" + "".join(f"{it * 1e6:8.1f}" for it in each))


def games(players, rounds):
    pairs = range(0, players, 2)
    rows = (f"{it + 1},P{one},P{(one + 2 * it + 1) % players},1-0\n" for it in range(rounds) for one in pairs)
    return HEADER + "".join(rows)


def refusals():
    last = "1,One,Too many,1-0"
    files = {
        "over 10 MB": b"x" * 10_000_001,
        "10 MB of rows": b"1,A,B,1-0\n" * 1_000_000,
        "10 MB of words": (b"a " * 5000 + b"\n") * 999,
        "10 MB in a code page": ("é" * 199 + "\n").encode("cp1252") * 39_999,
        "TRF, 4,097 players": trf_text(large_swiss(4097)).encode(),
        "roster of 39,000": ("Name\n" + "".join(f"Player {it}\n" for it in range(39_000))).encode(),
        "grid of 500": "".join(f"P{it}{' 1' * 500}\n" for it in range(500)).encode(),
        "CSV, player 4,097 in the last of 39,000 rows": (games(4096, 19) + last).encode(),
        "xlsx that unpacks to 2 GB": with_sheet([b" " * 1_000_000] * 2000),
        "xls with one cell far down": xls({"Games": [["x"], *[[]] * 65_000, [None] * 255 + ["x"]]}),
        "ods that repeats a cell 16 billion times": ods({"Games": [ods_row(ods_cell(1, 16_000), 10**6)]}),
        "xlsx of 120,000 cells": workbook(games(4096, 15).encode()),
        "xlsx, player 4,097 in the last of 8,000 rows": workbook((games(4096, 4) + last).encode()),
    }

    def refuse(data):
        with suppress(Refusal):
            read_upload(data)
            raise AssertionError("it was read")

    print("\nRefused after")
    for name, data in files.items():
        taken = seconds(refuse, data)
        print(f"{taken * 1e3:8.0f} ms  {name}{'  (MISSES 1 s)' * (taken > 1)}")


if __name__ == "__main__":
    print(machine())
    against_gacrux()
    scaling()
    refusals()
