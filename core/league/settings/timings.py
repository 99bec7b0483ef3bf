"""Lengths of time. The defaults suit a weekly league, and shrink with a shorter round."""

from fractions import Fraction
from typing import Any

from core.league.settings import DAY, HOUR, MINUTE, WEEK, Settings
from core.times import Slot, evening_before

SLIP = 10 * MINUTE  # to take back a drop, a concession or the league's end
SHORT_ROUND = 4 * HOUR  # in which players at a set time may simply be playing
LATENESS = HOUR  # how long after its weekly slot a round can still go out unasked
LEEWAY = 7  # a day of a week may be lost, so that a restart or a late announcement troubles no moderator


def seconds(hours: Fraction) -> int:
    return int(hours * HOUR)


def _windows(length: int | None) -> dict[str, Any]:
    if length is None or length >= 2 * DAY:
        return {"confirm_hours": Fraction(24), "claim_hours": Fraction(24), "review_time": HOUR}
    hours = Fraction(max(1, length * 4 // HOUR), 20)  # about a fifth of the round
    review = min(HOUR, max(MINUTE, length // 25 // MINUTE * MINUTE))
    return {"confirm_hours": hours, "claim_hours": hours, "review_time": review}


def rescaled(settings: Settings, length: int | None) -> dict[str, Any]:
    """The windows that suit a new round length, except those that the organiser has chosen."""
    old, new = _windows(settings.round_length), _windows(length)
    return {name: new[name] for name in new if getattr(settings, name) == old[name]}


def reminder_lead(settings: Settings) -> int:
    """Two days of a week."""
    return settings.nominal_length * 2 // 7


def usual_extension(settings: Settings) -> int:
    """It is as long as the reminder's lead, in round figures."""
    lead = reminder_lead(settings)
    unit = next((unit for unit in (DAY, HOUR, 5 * MINUTE) if lead >= unit * 3 // 4), MINUTE)
    return max(1, round(lead / unit)) * unit


def game_lead(settings: Settings) -> int:
    """How long before an agreed time its players are reminded, and can say that they are there."""
    return min(HOUR, settings.nominal_length // 10)


def time_to_play(settings: Settings) -> int:
    """How long after an agreed time the game should be over."""
    return 2 * game_lead(settings)


def lateness_allowed(settings: Settings) -> int:
    return settings.grace or min(15 * MINUTE, settings.nominal_length // 10)


def at_a_decent_hour(settings: Settings, moment: int) -> int:
    """A ping that is due then comes early instead, where the round is long enough to spare the hours."""
    return evening_before(moment, settings.timezone) if settings.nominal_length >= WEEK else moment


def last_call(settings: Settings) -> int:
    """How long before the deadline players are told that they may forfeit."""
    length = settings.nominal_length
    if length < DAY:
        return game_lead(settings)
    return DAY if length >= WEEK else 12 * HOUR


def least_warning(settings: Settings) -> int:
    """The least time from a last call that came late to any ruling.

    Twelve hours outlast a night, in any time zone.
    """
    return min(last_call(settings), 12 * HOUR)


def fair_notice(settings: Settings) -> int:
    """The least warning that a player can be held to."""
    return seconds(settings.claim_hours) // 4


def notice_of_a_set_time(settings: Settings) -> int:
    return min(fair_notice(settings), settings.nominal_length // 4)


def slot_after(settings: Settings, published: int) -> int | None:
    """The weekly slot nearest to a whole round after `published`."""
    if not isinstance(settings.auto_advance, Slot):
        return None
    least = 0 if settings.auto_advance.more else max(0, settings.nominal_length - WEEK // 2)
    return settings.auto_advance.after(published + least, settings.timezone)


def deadline(settings: Settings, published: int) -> int | None:
    slot = slot_after(settings, published)
    if settings.deadline:
        return _weekly_deadline(settings, settings.deadline, published, slot)
    if settings.round_length is None:
        return None
    plain = published + settings.round_length
    if slot is None:
        return plain
    # In time for rulings and the review, so that the next round can still make its slot.
    latest = slot - min(game_lead(settings) + settings.review_time, (slot - published) // 2)
    return latest if settings.round_length % WEEK == 0 else min(latest, plain)


def _weekly_deadline(settings: Settings, weekly: Slot, published: int, slot: int | None) -> int:
    """The last before the next slot, or else the nearest to a whole round. Never half a round short."""
    zone, length = settings.timezone, settings.nominal_length
    if slot is None or not isinstance(slots := settings.auto_advance, Slot):
        least = min(length, DAY) // 4 if weekly.more else length - min(length, WEEK) // 2
        return weekly.after(published + least, zone)
    usual_start = slots.before(slot, zone)
    last = weekly.after(usual_start, zone)
    least = max((last - usual_start) // 2, 0 if slots.more else min(DAY, length // 2))
    return last if last - published >= least else weekly.after(max(last, published), zone)


def follows_the_calendar(settings: Settings) -> bool:
    return settings.deadline is not None or isinstance(settings.auto_advance, Slot)


def several_a_week(settings: Settings) -> bool:
    """Whether its calendar has more than one round in a week."""
    days = settings.auto_advance if isinstance(settings.auto_advance, Slot) else settings.deadline
    return bool(days and days.more)
