"""Changing a setting."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec.structs import replace

from core.errors import Refusal
from core.language import say
from core.league.change import Change, moderators_only, require_running
from core.league.events import Configured, Grouped
from core.league.rules.rounds.shortening import shorten
from core.league.settings import Elimination, LeagueFormat, Settings, kinds, timings
from core.league.settings.catalogue import SETTINGS, differences
from core.league.settings.checks import SEMI_FINALISTS, check_against_play, check_scoring
from core.league.settings.formats import fitted
from core.league.settings.presets import meeting_freely, suited, with_preset
from core.league.settings.rhythm import DAYS, fitting_length
from core.league.settings.setting import Setting
from core.league.settings.words import parse_value
from core.league.state import League
from core.times import parse_moment, parse_until
from core.tournament import Outcome, Score

_FIRST = ("timezone", "tallies", "format", "any_order", "table_size")


@moderators_only
def configure_all(change: Change, typed: Mapping[str, str], confirmed: bool = False) -> None:
    """All or none, and as one event. The zone, the tallies and the format go first, as others need them."""
    league = change.league
    if not all(SETTINGS[name].lasting for name in typed):
        require_running(league)
    after = league.copy()
    for name in sorted(typed, key=lambda name: name not in _FIRST):
        setting = SETTINGS[name]
        value = _read(setting, typed[name], after.settings, change.now)
        if value != setting.value(after):
            check_against_play(after, name, value)
            was = after.settings
            _put(after, setting, value)
            after.settings = meeting_freely(was, after.settings)
    if league.round and after.settings.has_pods != league.settings.has_pods:
        raise Refusal(say("Whether a game has two sides or several is fixed once play has begun."))
    if _needs_places_that_were_not_kept(league, after.settings):
        raise Refusal(
            say("The tables played so far hold only their winner, so other places cannot score this season.")
        )
    check_scoring(after.settings)
    if rescores(league, after) and not confirmed:
        raise Refusal(
            say("Play has just begun, so changing the scoring needs a confirmation. Run the command again.")
        )
    if any(SETTINGS[name].value(after) != SETTINGS[name].value(league) for name in DAYS):
        _put(after, SETTINGS["round_length"], fitting_length(league.settings, after.settings))
    if after.home.public_page != league.home.public_page:
        key = new_page_key(change) if after.home.public_page else ""
        after.home = replace(after.home, page_key=key)
    if changed := tuple(other.name for other in differences(league, after)):
        if after.home != league.home:
            change.keep(after.home)
        _record(change, changed, after.settings)
    if "rounds" in changed:
        shorten(change)


def _needs_places_that_were_not_kept(league: League, new: Settings) -> bool:
    if not (league.settings.place_worth.winner_takes_all and not new.place_worth.winner_takes_all):
        return False
    orders = (pod.order or (pod.report and pod.report.order) for pod in league.pods.values() if not pod.void)
    return any(orders) and not any(len(pod.order or ()) > 1 for pod in league.pods.values())


def rescores(before: League, after: League) -> bool:
    """Whether a change of settings can move the ranks of games that are out."""
    return bool(before.round) and any(setting.scoring for setting in differences(before, after))


def own_work_lost(before: League, after: League, asked: Collection[str]) -> list[Setting]:
    """What only an organiser can have written, and would go with a change that does not name it."""
    written = (SETTINGS[name] for name in ("tallies", "bonuses") if name not in asked)
    return [setting for setting in written if setting.value(before) and not setting.value(after)]


def new_page_key(change: Change) -> str:
    return f"{change.chance.getrandbits(96):024x}"


def _read(setting: Setting, text: str, settings: Settings, now: int) -> Any:
    try:
        value = parse_value(setting, text, settings.tallies)
        if setting.kind is kinds.END and value:
            return parse_until(value, settings.timezone, now, end_of_day=True)
        return (
            parse_moment(value, settings.timezone, now) if setting.kind is kinds.MOMENT and value else value
        )
    except Refusal as refusal:
        kept = say("“{setting}” stays as it is.", setting=setting.title)
        raise Refusal(f"{kept} {refusal}") from None


def _put(league: League, setting: Setting, value: Any) -> None:
    """Set the value and what follows from it, which the answer lists."""
    settings = league.settings
    if setting.name == "preset":
        league.settings = suited(fitted(with_preset(settings, value)))
    elif setting.name == "table_size":
        league.settings = suited(fitted(replace(settings, table_size=value)))
    elif setting.name == "format":
        if value is LeagueFormat.KNOCKOUT:
            settings = replace(settings, cut_size=None, groups=None, chances=False)
        league.settings = suited(fitted(replace(settings, format=value, rounds=None)))
    elif setting.name == "any_order":
        league.settings = fitted(replace(settings, any_order=value))
    elif setting.name == "boards":
        league.settings = suited(replace(settings, boards=value))
    elif value is Elimination.DOUBLE:
        league.settings = replace(settings, elimination=value, third_place=False)
    elif setting.name == "cut_size" and not value:
        league.settings = fitted(replace(settings, cut_size=None))
    elif setting.name == "cut_size" and value < SEMI_FINALISTS:
        league.settings = replace(settings, cut_size=value, third_place=False)
    elif setting.name == "division" and value == 1:
        league.home, league.settings = replace(league.home, division=1), replace(settings, promote=None)
    elif setting.name == "draws" and not value and settings.requested_bye_points is Outcome.HALF_BYE:
        league.settings = replace(settings, draws=False, requested_bye_points=Outcome.ZERO_BYE)
    elif setting.name == "tallies":
        league.settings = _with_tallies(settings, value)
    elif setting.name in ("match_length", "games_per_match", "points_per_score"):
        league.settings = _with_a_match(settings, setting, value)
    elif setting.name == "round_length":
        league.settings = replace(settings, round_length=value, **timings.rescaled(settings, value))
    elif setting.in_home:
        league.home = replace(league.home, **{setting.name: value})
    else:
        league.settings = replace(settings, **{setting.name: value})


def _with_tallies(settings: Settings, tallies: tuple[str, ...]) -> Settings:
    """Bonuses and tie-breaks name tallies, so they are read again."""
    again = {}
    for setting in (SETTINGS["bonuses"], SETTINGS["tiebreaks"]):
        shown = setting.kind.show(getattr(settings, setting.name))
        try:
            again[setting.name] = setting.kind.parse(shown, tallies)
        except Refusal:
            raise Refusal(
                say(
                    "“{setting}” needs a tally that would be gone: {value}. Change {key} first.",
                    setting=setting.title,
                    value=shown,
                    key=setting.name,
                )
            ) from None
    return replace(settings, tallies=tallies, **again)


def _with_a_match(old: Settings, setting: Setting, value: Any) -> Settings:
    """A match is the best of some games, or all of them.

    Where its score gives points, a forfeit brings the full score, unless the organiser has chosen another.
    """
    lengths = dict.fromkeys(("match_length", "games_per_match")) if value and not setting.scoring else {}
    new = replace(old, **lengths | {setting.name: value})
    if new.points_per_score and old.awarded_score in (None, _whitewash(old)):
        return replace(new, awarded_score=_whitewash(new) or old.awarded_score)
    return new


def _whitewash(settings: Settings) -> Score | None:
    most = settings.games_per_match or (settings.match_length and settings.match_length // 2 + 1)
    return Score.of(most, 0) if most else None


def set_values(change: Change, **values: Any) -> None:
    settings = change.league.settings
    if changed := tuple(name for name, value in values.items() if value != getattr(settings, name)):
        _record(change, changed, replace(settings, **values))


def _record(change: Change, changed: tuple[str, ...], settings: Settings) -> None:
    change.record(Configured(changed, settings, from_next_round=True))
    if "groups" in changed and change.league.groups:
        change.record(Grouped({}))
