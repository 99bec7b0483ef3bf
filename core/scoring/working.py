"""The working behind a value, as plain text that any surface can lay out."""

from msgspec import Struct


class Table(Struct, frozen=True):
    """Short cells to align right, a few to a row so that they fit a phone, and then free text."""

    heads: tuple[str, ...]  # one for each cell; the free text has none
    rows: tuple[tuple[str, ...], ...]
    names: tuple[str, ...]  # one for each row: an opponent, "bye", a note that it was cut


class Section(Struct, frozen=True):
    title: str
    lines: tuple[str, ...]  # sentences, shown above the table
    table: Table | None = None


Explanation = tuple[Section, ...]
