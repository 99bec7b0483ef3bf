"""Changing a setting."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from core.errors import Refusal
from core.league.change import Change, moderators_only, require_running
from core.league.events import Configured, Grouped
from core.league.settings import Elimination, LeagueFormat, Settings, kinds, timings
from core.league.settings.catalogue import SETTINGS, Setting, differences
from core.league.settings.checks import SEMI_FINALISTS, check_against_play
from core.league.settings.presets import PRESETS, suited
from core.league.settings.rhythm import DAYS, fitting_length
from core.league.state import League
from core.times import parse_until


@moderators_only
def configure_all(change: Change, typed: Mapping[str, str], confirmed: bool = False) -> None:
    """All or none, and as one event. The time zone goes first, as times are read in it."""
    league = change.league
    if not all(SETTINGS[name].lasting for name in typed):
        require_running(league)
    after = league.copy()
    for name in sorted(typed, key=lambda name: name != "timezone"):
        setting = SETTINGS[name]
        value = _read(setting, typed[name], after.settings.timezone, change.now)
        if value != setting.value(after):
            check_against_play(after, name, value)
            if setting.scoring and league.round and not confirmed:
                raise Refusal(
                    "Play has just begun, so changing the scoring needs a confirmation. "
                    "Run the command again."
                )
            _put(after, setting, value)
    if any(SETTINGS[name].value(after) != SETTINGS[name].value(league) for name in DAYS):
        _put(after, SETTINGS["round_length"], fitting_length(league.settings, after.settings))
    if after.home.public_page != league.home.public_page:
        key = new_page_key(change) if after.home.public_page else ""
        after.home = replace(after.home, page_key=key)
    if changed := tuple(other.name for other in differences(league, after)):
        if after.home != league.home:
            change.keep(after.home)
        _record(change, changed, after.settings)


def new_page_key(change: Change) -> str:
    return f"{change.chance.getrandbits(96):024x}"


def _read(setting: Setting, text: str, zone: str, now: int) -> Any:
    try:
        value = setting.kind.parse(text)
        return _moment(value, zone, now) if setting.kind is kinds.MOMENT and value else value
    except Refusal as refusal:
        raise Refusal(f"“{setting.title}” stays as it is. {refusal}") from None


def _moment(text: str, zone: str, now: int) -> int:
    moment = parse_until(text, zone, now, end_of_day=False)
    if moment != parse_until(text, zone, now, end_of_day=True):
        raise Refusal("Give the time of day too, like Monday 19:00.")
    return moment


def _put(league: League, setting: Setting, value: Any) -> None:
    """Set the value and what follows from it, which the answer lists."""
    settings = league.settings
    if setting.name == "preset":
        league.settings = suited(replace(settings, **PRESETS[value]))
    elif setting.name == "format":
        if value is LeagueFormat.KNOCKOUT:
            settings = replace(settings, cut_size=None, groups=None, chances=False)
        league.settings = suited(replace(settings, format=value))
    elif setting.name == "boards":
        league.settings = suited(replace(settings, boards=value))
    elif value is Elimination.DOUBLE:
        league.settings = replace(settings, elimination=value, third_place=False)
    elif setting.name == "cut_size" and value and value < SEMI_FINALISTS:
        league.settings = replace(settings, cut_size=value, third_place=False)
    elif setting.name == "division" and value == 1:
        league.home, league.settings = replace(league.home, division=1), replace(settings, promote=None)
    elif setting.name == "round_length":
        league.settings = replace(settings, round_length=value, **timings.rescaled(settings, value))
    elif setting.in_home:
        league.home = replace(league.home, **{setting.name: value})
    else:
        league.settings = replace(settings, **{setting.name: value})


def set_values(change: Change, **values: Any) -> None:
    settings = change.league.settings
    if changed := tuple(name for name, value in values.items() if value != getattr(settings, name)):
        _record(change, changed, replace(settings, **values))


def _record(change: Change, changed: tuple[str, ...], settings: Settings) -> None:
    change.record(Configured(changed, settings, from_next_round=True))
    if "groups" in changed and change.league.groups:
        change.record(Grouped({}))
