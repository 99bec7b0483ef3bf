"""A table that turns one language's words for times into those of the English grammar.

Patterns meet whole words, in lower case and without accents. What they give is in capitals, so that
no later pattern reads it again. Besides English words, they may give these:

    AT_TO      "at", or "to" after a time
    OF         "of", or "from" before a span
    THE        a bare number after it is a day of the month
    OCLOCK     the number before it is a time of day
    HOURS      a length, or a time of day. HRS is only a length
    HALF, QUARTER, with AND, MINUS, PAST or BEFORE
    POSTNOON   an afternoon that lasts until dark
    OVERNIGHT  from late evening until dawn
    IN         before a part of the day: a number before it may be a date
    UNSURE     it could mean two things, so the phrase is refused

The names of days and months come from Babel. Patterns are needed only for those that it lacks.
"""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Dialect:
    idioms: dict[str, str]
    """Rewritten first, and in this order."""
    numbers: str
    """From one to twelve, with a space between them."""
    units: dict[str, str]
    """Rewritten only after a number."""
    links: dict[str, str]
    """Rewritten only before a number or a word that was understood, which spares Los Angeles and La Paz."""
    full_clock: str
    """How to write 10:30 so that it cannot be the evening."""
    zone_words: str
    """What goes around a place to make it a time zone."""
    places: dict[str, str]
    """By zone, the names that Babel lacks. A name under two zones is asked about."""
