"""What people call time zones, beyond the names in tzdata."""

# People write EST all year, so an abbreviation means a place, with its daylight saving.
OTHER_NAMES = {
    "UTC": "utc, gmt, z, coordinated universal",
    "Europe/London": "bst, uk, british",
    "Europe/Berlin": "cet, cest, mez, mesz, central european, central europe, munich, hamburg",
    "America/New_York": (
        "et, est, edt, eastern, us eastern, eastern us, us east, east coast, ny, nyc, boston, miami, atlanta"
    ),
    "America/Chicago": "ct, cdt, central, us central, central us, dallas, houston",
    "America/Denver": "mt, mdt, mountain, us mountain",
    "America/Los_Angeles": (
        "pt, pst, pdt, pacific, us pacific, us west, west coast, california, san francisco, seattle"
    ),
    "America/Sao_Paulo": "brt, brasilia, rio de janeiro",
    "Asia/Kolkata": "india, indian, delhi, new delhi, mumbai, bengaluru, chennai",
    "Asia/Shanghai": "china, beijing",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aet, aedt, australian eastern",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Lisbon": "wet, west european, western european",
    "Europe/Moscow": "msk",
    "Africa/Johannesburg": "sast, cape town",
    "Africa/Lagos": "wat",
    "America/Anchorage": "akst, akdt",
    "America/Halifax": "adt, atlantic",
    "Asia/Hong_Kong": "hkt",
    "Asia/Jakarta": "wib",
    "Asia/Karachi": "pkt",
    "Asia/Manila": "pht, philippine",
    "Asia/Seoul": "kst",
    "Asia/Singapore": "sgt",
    "Australia/Adelaide": "acdt",
    "Australia/Perth": "awst, australian western",
    "Pacific/Auckland": "nzt, nzst, nzdt, wellington",
    "Pacific/Honolulu": "hst, hawaii",
    "Asia/Bangkok": "ict",
    "Asia/Dubai": "gulf",
    "Asia/Kuala_Lumpur": "myt",
}
AMBIGUOUS = {
    "ist": ("Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"),
    "cst": ("America/Chicago", "America/Mexico_City", "Asia/Shanghai", "America/Havana"),
    "mst": ("America/Denver", "America/Phoenix"),
    "ast": ("America/Halifax", "America/Puerto_Rico", "Asia/Riyadh"),
    "gst": ("Asia/Dubai", "Atlantic/South_Georgia"),
    "aest": ("Australia/Sydney", "Australia/Brisbane"),
    "acst": ("Australia/Adelaide", "Australia/Darwin"),
    "georgia": ("Asia/Tbilisi", "America/New_York"),
}
SHORT_FOR = {
    "greenwich mean": "gmt",
    "mountain standard": "mst",
    "atlantic standard": "ast",
    "australian eastern standard": "aest",
    "australian central standard": "acst",
}
