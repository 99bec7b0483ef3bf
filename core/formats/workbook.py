"""An xlsx, xls or ods workbook as rows of text.

A small file can make a library fill the memory or run for hours, and calamine then ends the whole process.
So this file runs as a program of its own, under a cap on both. It imports little, to start quickly.
"""

import os
import re
import subprocess
import sys
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from io import BytesIO, StringIO

import msgspec

from core import limits
from core.errors import Refusal

_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
SIGNATURES = (b"PK\x03\x04", _OLE)
_NO_WORKBOOK = "The file is not text or a workbook, but a document or a ZIP. Save the table as xlsx or CSV."
_PASSWORD = "The workbook has a password. Save it without one."
_TOO_LARGE = "The workbook is too large; save it as CSV."
_UNSAVED = "Some formulas have no saved value, and are read as empty. Open the workbook and save it again."
_UNSAVED_FORMULA = re.compile(rb'<c (?![^<>]*t="str")[^<>]*+><f[^<]*+</f>(?:<v ?/>|<v></v>|</c>)')
_HIDDEN_ERROR = re.compile(rb'office:(?:string-)?value="0?"(?=[^<]*+<text:p>(#[^#<"][^<"]*+|Err:\d+)<)')
_SPREADSHEET_DIGITS, _TOP = 15, 50


class Sheet(msgspec.Struct, frozen=True):
    name: str
    rows: list[tuple[int, list[str]]]  # those that hold anything, each with its number
    problem: str = ""  # why it has only its first rows, which still tell what kind of table it is
    doubt: str = ""


def sheets_of(data: bytes) -> list[Sheet]:
    """The visible sheets, in order."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", __file__],
            input=data,
            capture_output=True,
            check=True,
            timeout=limits.WORKBOOK_SECONDS,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
    except subprocess.SubprocessError:
        raise Refusal(_TOO_LARGE) from None
    except OSError as error:
        raise Refusal(f"The workbook's reader could not start: {error.strerror}. Save it as CSV.") from None
    answer: list[Sheet] | str = msgspec.msgpack.decode(done.stdout, type=list[Sheet] | str)
    if isinstance(answer, str):
        raise Refusal(answer)
    return answer


def read_here(data: bytes) -> list[Sheet]:
    """Read as `sheets_of` does, but in this process and without the caps."""
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl's are about styles and extensions
            return list(_xls(data) if data.startswith(_OLE) else _zipped(data))
    except (Refusal, MemoryError, KeyboardInterrupt):
        raise
    except BaseException:  # each library raises many kinds, and a panic in Rust is no Exception
        raise Refusal("The workbook is damaged. Save it again, as xlsx or CSV.") from None


def _zipped(data: bytes) -> Iterator[Sheet]:
    archive = zipfile.ZipFile(BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
        raise Refusal(f"The workbook unpacks to more than the limit of {limits.UNPACKED_BYTES // 10**6} MB.")
    if "xl/workbook.xml" in archive.namelist():
        return _xlsx(data, archive)
    if "mimetype" in archive.namelist() and b"opendocument.spreadsheet" in archive.read("mimetype"):
        return _ods(archive)
    raise Refusal(_NO_WORKBOOK)


def _xlsx(data: bytes, archive: zipfile.ZipFile) -> Iterator[Sheet]:
    from openpyxl import load_workbook

    book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    _check_count(book.worksheets)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # programs declare wrong sizes
            unsaved = _UNSAVED_FORMULA.search(archive.read(sheet._worksheet_path))  # type: ignore[attr-defined]
            yield _sheet(sheet.title, sheet.iter_rows(values_only=True), _UNSAVED if unsaved else "")


def _xls(data: bytes) -> Iterator[Sheet]:
    """xlrd tells an error from an empty cell, which calamine does not."""
    import xlrd

    try:
        book = xlrd.open_workbook(file_contents=data, logfile=StringIO(), ragged_rows=True)
    except xlrd.biffh.XLRDError as error:
        # An xlsx workbook with a password is wrapped in the same kind of file.
        if "encrypted" in str(error) or "EncryptedPackage".encode("utf-16-le") in data:
            raise Refusal(_PASSWORD) from None
        raise Refusal(_NO_WORKBOOK) from None

    def value(cell: xlrd.sheet.Cell) -> object:
        match cell.ctype:
            case xlrd.XL_CELL_DATE:
                moment = xlrd.xldate_as_datetime(float(cell.value), book.datemode)
                return moment.time() if float(cell.value) < 1 else moment
            case xlrd.XL_CELL_BOOLEAN:
                return bool(cell.value)
            case xlrd.XL_CELL_ERROR:
                return xlrd.error_text_from_code[int(cell.value)]
        return cell.value

    _check_count(book.sheets())
    for sheet in book.sheets():
        if not sheet.visibility:
            yield _sheet(sheet.name, (list(map(value, row)) for row in sheet.get_rows()))


def _ods(archive: zipfile.ZipFile) -> Iterator[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(_with_errors_as_text(archive))
    except PasswordError:
        raise Refusal(_PASSWORD) from None
    except CalamineError:  # it has a cap of its own, and does not say whether that was the cause
        raise Refusal("The workbook is damaged or too large; save it as CSV.") from None
    _check_count(book.sheet_names)
    for sheet in book.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible:
            rows = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            yield _sheet(sheet.name, rows)


def _with_errors_as_text(archive: zipfile.ZipFile) -> BytesIO:
    """For a cell that shows #N/A, calamine gives a blank or 0, which would pass for a result."""
    copy = BytesIO()
    with zipfile.ZipFile(copy, "w") as mended:
        for name in archive.namelist():
            part = archive.read(name).replace(b'value-type="error"', b'value-type="string"')
            mended.writestr(name, _HIDDEN_ERROR.sub(rb'office:string-value="\1"', part))
    copy.seek(0)
    return copy


def _check_count(sheets: Sequence[object]) -> None:
    if len(sheets) > limits.WORKBOOK_SHEETS:
        raise limits.too_large("sheets", limits.WORKBOOK_SHEETS)


def _sheet(name: str, rows: Iterable[Sequence[object]], doubt: str = "") -> Sheet:
    """A sheet that is too large does not keep the others from being read."""
    read: list[tuple[int, list[str]]] = []
    try:
        read.extend(_texts(rows))
    except Refusal as refusal:
        return Sheet(name, read[:_TOP], str(refusal))
    return Sheet(name, read, doubt=doubt)


def _texts(rows: Iterable[Sequence[object]]) -> Iterator[tuple[int, list[str]]]:
    cells = filled = 0
    for number, row in enumerate(rows, 1):
        if not any(texts := list(map(_text, row))):
            continue
        while not texts[-1]:  # a cell may be formatted, and empty
            texts.pop()
        yield number, texts[: limits.TABLE_COLUMNS]
        cells, filled = cells + len(texts), filled + len(texts) - texts.count("")
        if number > limits.TABLE_ROWS:
            raise limits.too_large("rows", limits.TABLE_ROWS)
        if len(texts) > limits.TABLE_COLUMNS:
            raise limits.too_large("columns", limits.TABLE_COLUMNS)
        if filled > limits.WORKBOOK_CELLS:
            most = limits.WORKBOOK_CELLS
            raise Refusal(f"The sheet has more filled cells than the limit of {most:,}. Save it as CSV.")
        if cells > limits.TABLE_CELLS:
            raise limits.too_large("cells", limits.TABLE_CELLS)


def _text(value: object) -> str:
    """A date stays a date, and a number too long to have kept its digits is shown as 1.23E+17."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value:.{_SPREADSHEET_DIGITS}G}"
    return "" if value is None else str(value).strip()[: 2 * limits.NOTE_LENGTH].removesuffix(" 00:00:00")


def _main() -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS have only the cap on time
        import resource

        # The caller may be killed first, and then cannot stop this process.
        resource.setrlimit(resource.RLIMIT_CPU, (limits.WORKBOOK_SECONDS,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (limits.WORKBOOK_MEMORY,) * 2)
    # openpyxl loads these if it can. They are slow to start, and numpy reserves memory for each core.
    sys.modules.update(dict.fromkeys(["numpy", "PIL"]))  # type: ignore[arg-type]
    try:
        answer: list[Sheet] | str = read_here(sys.stdin.buffer.read())
    except Refusal as refusal:
        answer = str(refusal)
    sys.stdout.buffer.write(msgspec.msgpack.encode(answer))


if __name__ == "__main__":
    _main()
