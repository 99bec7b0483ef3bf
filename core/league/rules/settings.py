"""Changing a setting."""

from typing import Any

from msgspec.structs import asdict, replace

from core.errors import Refusal
from core.league.change import Change, moderators_only, require_running
from core.league.events import Configured
from core.league.settings import timings
from core.league.settings.catalogue import Setting
from core.league.settings.checks import check_against_play
from core.league.settings.presets import PRESETS, suited


@moderators_only
def configure(change: Change, setting: Setting, text: str, confirmed: bool = False) -> None:
    league = change.league
    require_running(league)
    try:
        value = setting.kind.parse(text)
    except Refusal as refusal:
        raise Refusal(f"{setting.name} stays as it is. {refusal}") from None
    if value == setting.value(league):
        return
    check_against_play(league, setting.name, value)
    if setting.scoring and league.round and not confirmed:
        raise Refusal(
            "Play has just begun, so changing the scoring needs a confirmation. Run the command again."
        )
    if setting.name == "preset":
        set_values(change, **asdict(suited(replace(league.settings, **PRESETS[value]))))
    elif setting.name == "format":
        set_values(change, **asdict(suited(replace(league.settings, format=value))))
    elif setting.name == "round_length":
        set_values(change, round_length=value, **timings.rescaled(league.settings, value))
    elif setting.in_home:
        change.keep(replace(league.home, **{setting.name: value}))
        change.record(Configured((setting.name,), league.settings, from_next_round=True))
    else:
        set_values(change, **{setting.name: value})


def set_values(change: Change, **values: Any) -> None:
    settings = change.league.settings
    if changed := tuple(name for name, value in values.items() if value != getattr(settings, name)):
        change.record(Configured(changed, replace(settings, **values), from_next_round=True))
