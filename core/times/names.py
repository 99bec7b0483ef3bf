"""Days and months by name, in the spoken language."""

from datetime import date

from core.language import spoken
from core.times.dialects import dialect

# The calendar module's names follow the host's locale.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip


def weekday_name(weekday: int, short: bool = False) -> str:
    """Monday is 0."""
    if not dialect():
        return WEEKDAYS[weekday][: 3 if short else None]
    return str(spoken().locale.days["format"]["abbreviated" if short else "wide"][weekday]).rstrip(".")


def month_name(month: int, short: bool = False) -> str:
    """January is 1."""
    if not dialect():
        return MONTHS[month - 1][: 3 if short else None]
    return str(spoken().locale.months["format"]["abbreviated" if short else "wide"][month]).rstrip(".")


def date_name(day: date, short: bool = False) -> str:
    """3 January, 3 de enero or 3. Januar."""
    if not dialect():
        return f"{day.day} {month_name(day.month, short)}"
    locale = spoken().locale
    return str(locale.datetime_skeletons["MMMd" if short else "MMMMd"].apply(day, locale)).rstrip(".")
