"""The lines of a TRF file by their codes, each knowing where it stood."""

import re
from fractions import Fraction

from msgspec import Struct

from core import limits
from core.errors import Refusal
from core.numbers import parse_number

# Anything else is a comment, a ruler, or of no use for ranking and pairing.
_CODES = "001|012|013|062|092|142|152|162|192|202|212|240|250|260|299|3[0-3]0|3[56]2|XX[ACPRSZ]|BB[WDLZFU]"
_RECORD = re.compile(rf"\n([^\S\n]*+({_CODES})(?!\S).*)", re.IGNORECASE)
_MOST_RECORDS = 8 * limits.PLAYERS


class Record(Struct, frozen=True):
    line: int
    code: str
    text: str  # the whole line

    @property
    def content(self) -> str:
        return self.text.lstrip()[3:].strip()

    def about(self, message: str) -> str:
        return f"Line {self.line}: {message}"

    def refusal(self, message: str) -> Refusal:
        return Refusal(self.about(message))

    def too_many(self, what: str, most: int) -> Refusal:
        return self.refusal(f"there are more {what} than the limit of {most:,}.")

    def number(self, text: str) -> Fraction:
        try:
            return parse_number(text)
        except Refusal as refusal:
            raise self.refusal(str(refusal)) from None


class Records:
    def __init__(self, text: str) -> None:
        self.warnings: list[str] = []
        self._records: list[Record] = []
        text = "\n" + text
        line = counted_to = 0
        for found in _RECORD.finditer(text):
            line += text.count("\n", counted_to, found.end())
            counted_to = found.end()
            record = Record(line, found[2].upper(), found[1].rstrip())
            if len(self._records) == _MOST_RECORDS:
                raise record.refusal(f"too many lines for an event of at most {limits.PLAYERS:,} players.")
            self._records.append(record)
        self._last = {record.code: record for record in self._records if record.content}

    def all(self, *codes: str) -> list[Record]:
        return [record for record in self._records if record.code in codes]

    def last(self, *codes: str) -> Record | None:
        """The last line that says something, under the first of these codes that has one."""
        return next((self._last[code] for code in codes if code in self._last), None)

    def warn(self, record: Record, message: str) -> None:
        self.warnings.append(record.about(message))
