"""What a typist means by a zone word or by 10:30, going by where they live."""

from datetime import UTC, datetime

from core.times.countries import country_of, country_zones
from core.times.zones import meanings, without_season, zone_info, zone_word

MY_TIME = "my time"

# Words for a zone that tzdata does not give as its abbreviation.
_ALSO_CALLED = {
    "Asia/Dhaka Asia/Dacca Pacific/Bougainville": "bst",
    "Asia/Karachi": "pst",
    "Asia/Kuala_Lumpur Asia/Kuching": "mst",
    "Asia/Singapore": "sst",
    "Asia/Colombo": "ist",
    "Asia/Dubai Asia/Muscat Atlantic/South_Georgia": "gst",
    "Asia/Riyadh Asia/Kuwait Asia/Qatar Asia/Bahrain Asia/Baghdad Asia/Aden": "ast",
}
# Newer tzdata gives these a neighbour's abbreviation, while people keep to the old one.
_STILL_CALLED = {"America/Vancouver": {"pst", "pdt"}, "America/Edmonton": {"mst", "mdt"}}
# The plain words for an abbreviation.
_SPOKEN = {
    "est": ("eastern", "et"),
    "cst": ("central", "ct"),
    "mst": ("mountain", "mt"),
    "pst": ("pacific", "pt"),
    "ast": ("atlantic",),
    "aest": ("eastern", "aet", "australian eastern"),
    "acst": ("central",),
    "awst": ("western",),
    "cet": ("central european", "mez"),
    "eet": ("eastern european",),
}
# These may be the typist's own zone or the American one.
_DOUBTFUL = {
    "gmt": ("gmt",),
    "aest": ("est", "edt"),
    "cet": ("central",),
    "eet": ("eastern",),
    "wet": ("pt",),
}
# What a word may name for someone who gave an offset in place of a city.
_NEAR_OFFSET = {
    "UTC+05:00": ("pst",),
    "UTC+06:00": ("bst",),
    "UTC+08:00": ("pst",),
    "UTC+09:30": ("central",),
    "UTC+10:00": ("eastern", "est"),
    "UTC+10:30": ("central",),
    "UTC+11:00": ("eastern", "est"),
}
# Where CST and PST stand for China, Cuba and the Philippines, not for Central and Pacific.
_OTHER_INITIALS = ("Asia/", "America/Havana", "Cuba", "PRC", "ROC")
_HALF_DAY_EUROPE = ("GB", "IE", "IM", "JE", "GG", "GI", "MT", "GR", "AL")
_FULL_CLOCK_ELSEWHERE = ("BR", "AR", "CL", "UY", "JP", "CN", "ID", "VN", "TH", "IL", "IR", "KZ", "RU", "IS")


def zones_meant(text: str, own: str | None, now: int) -> tuple[str, ...]:
    """The zones that this typist could mean: none, one or several."""
    usual = meanings(text)
    if own is None:
        return usual
    word, names = zone_word(text), _STILL_CALLED.get(own) or _abbreviations(own, now)
    if word in _NEAR_OFFSET.get(own, ()) or any(word in _DOUBTFUL.get(name, ()) for name in names):
        return (own, *usual)
    if own in usual or word in names or word in _words_for(own, names):
        return (own,)
    # "Eastern Daylight" is not the name of a zone that keeps no summer time.
    if (len(names) > 1 or word.endswith("standard")) and without_season(word) in _words_for(own, names):
        return (own,)
    if word in country_zones() and country_of(own) in map(country_of, usual):
        return (own,)
    return usual


def in_season(text: str, readings: list[datetime]) -> list[datetime]:
    """Of the two 01:30s when clocks go back, EDT is the first and EST the second."""
    word = zone_word(text)
    if word.endswith("standard") or word == "mez":
        return readings[-1:]
    if word != without_season(word) or word == "mesz":
        return readings[:1]
    return [each for each in readings if (each.tzname() or "").lower() == word] or readings


def counts_to_24(zone: str) -> bool:
    """Whether people there write the evening as 22:30, and never as 10:30."""
    country = country_of(zone)
    if zone.startswith("Europe/"):
        return country is not None and country not in _HALF_DAY_EUROPE
    return country in _FULL_CLOCK_ELSEWHERE


def _abbreviations(zone: str, now: int) -> set[str]:
    year, info = datetime.fromtimestamp(now, UTC).year, zone_info(zone)
    return {(datetime(year, month, 15, tzinfo=info).tzname() or "").lower() for month in (1, 7)}


def _words_for(zone: str, names: set[str]) -> list[str]:
    words = [word for zones, word in _ALSO_CALLED.items() if zone in zones.split()]
    if not zone.startswith(_OTHER_INITIALS):
        words += [word for name in names for word in _SPOKEN.get(name, ())]
    return words
