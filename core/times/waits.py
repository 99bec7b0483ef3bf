"""A moment that needs no time zone: now, a wait, or a Discord timestamp."""

import re

from core.times.durations import HOUR, MINUTE, parse_duration

NOW = re.compile(r"(?:right )?now|rn|asap")
# An offer for this very second would be over before the opponent could accept it.
_NOTICE = 5 * MINUTE
_STAMP = re.compile(r"<t:(-?[0-9]+)(?::[tdfrs])?>")
_WAIT = re.compile(r"in (?:like )?(.+?)(?: from now)?|(.+) from now|([0-9]+ ?(?:mins?|minutes?))")
_HOURS_AND_MINUTES = re.compile(r"([0-9]{1,3})(?::| ?(?:h|hrs?|hours?) ?)([0-5][0-9])(?: ?h)?")
# "In 2 days at 20h" names a time of day, not a wait.
_ENDS_IN_A_UNIT = re.compile(r"(?!.* at )[^:@]*[0-9 ](?:h|hrs?|hours?|m|mins?|minutes?)|[0-9]+")


def fixed_moment(text: str, now: int) -> int | None:
    if NOW.fullmatch(text):
        return -(-(now + _NOTICE) // MINUTE) * MINUTE
    if stamp := _STAMP.fullmatch(text):
        return int(stamp[1])
    if found := _WAIT.fullmatch(text):
        wait = read_wait(found[1] or found[2] or found[3])
        return None if wait is None else now + wait
    return None


def read_wait(text: str) -> int | None:
    """Seconds, for a length that ends in hours or minutes."""
    if found := _HOURS_AND_MINUTES.fullmatch(text):
        return int(found[1]) * HOUR + int(found[2]) * MINUTE
    return parse_duration(text) if _ENDS_IN_A_UNIT.fullmatch(text) else None
