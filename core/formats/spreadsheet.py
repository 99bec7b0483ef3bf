"""What spreadsheets do to a cell: run it as a formula, or turn it into a date or a number."""

import re

from core.errors import Refusal
from core.typed import parse_name, quoted

_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mär|mrz|mai|okt|dez|ene|abr|ago|dic|fév|avr|mrt|mei)"
    r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember|v|r)?\.?"
)
_DATE = re.compile(
    rf"\d{{1,2}}[-./ ]+{_MONTH}(?:[-./ ]+\d+)?|{_MONTH}[-./ ]+\d[\d, ]*"
    r"|\d{1,4}([-./])\d{1,2}\1\d{2,4}(?:[ T][\d:]+)?|\d+/\d+/\d+|[34]\d{4}"
    r"|\d+:\d\d:\d\d(?: ?[ap]m)?|\d+:\d\d ?[ap]m|\d+ days?, [\d:]+|0\d[-:/.]\d+|\d+[-:/]0\d",
    re.IGNORECASE,
)
_FORMULA = re.compile(r"[=+\-@\t\r]")
# A spreadsheet that splits on another separator ignores our quotation marks, and starts a cell there.
_INNER_FORMULA = re.compile(r"""([,;|\t\r\n][\s"]*(?='*[=+\-@])|\s"*(?='*[=+\-@]\S))('*)""")
_VALUE = re.compile(r"[\d\s.,:/%$€£()+-]+(?:e[+-]?\d+)?|true|false", re.IGNORECASE)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_ERROR = re.compile(r"#N/[AD]|#NV|#[¡¿]?[A-ZÉÚ/0]{3,7}\s?[!?]|Err:\d{3}")  # each language has its own


def is_error(cell: str) -> bool:
    return bool(_ERROR.fullmatch(cell))


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def date_problem(cell: str) -> str | None:
    if not is_date(cell):
        return None
    return (
        "looks like a date or a time, which a spreadsheet makes of a result such as 2-1 or 1/2. "
        "Format the cells as text and type the results again"
    )


def as_text(text: str) -> str:
    """With an apostrophe in front of whatever a spreadsheet would not leave alone."""
    guarded = _INNER_FORMULA.sub(r"\1'\2", text)
    return f"'{guarded}" if _at_risk(text) else guarded


def read_name(cell: str) -> str:
    """Undoes `as_text`."""
    if is_error(cell):
        raise Refusal(f"{quoted(cell)} is a spreadsheet's error, not a name. Type the name again.")
    return parse_name(_TERMINAL_COLOUR.sub("", without_apostrophe(cell)))


def without_apostrophe(cell: str) -> str:
    text = _INNER_FORMULA.sub(lambda found: found[1] + found[2][1:], cell) if "'" in cell else cell
    return text[1:] if text.startswith("'") and _at_risk(text) else text


def _at_risk(text: str) -> bool:
    bare = text.lstrip("'")
    return bool(_FORMULA.match(bare) or _VALUE.fullmatch(bare)) or is_error(bare) or is_date(bare)
