"""Creating, configuring and ending a league."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict, replace

from core import limits
from core.errors import Refusal
from core.league import notices, pace
from core.league.change import Change, Member, moderators_only, require_running
from core.league.events import Configured, Created, Ended
from core.league.model import Status
from core.league.presets import PRESETS, suited
from core.league.records import Home
from core.league.setting_table import Setting
from core.league.settings import Engine, Settings
from core.league.state import League


def check_room(home: Home, neighbours: Sequence[Home]) -> None:
    """`neighbours` are the server's other open leagues."""
    for other in neighbours:
        if other.channel == home.channel:
            raise Refusal(
                f"{other.name} already runs in that channel. End it with /league end, or use another channel."
            )
    if len(neighbours) >= limits.OPEN_LEAGUES:
        raise Refusal(f"A server can have {limits.OPEN_LEAGUES} open leagues. End one with /league end.")


def require_founder(member: Member) -> None:
    if not member.manages_server:
        raise Refusal("Creating a league needs the Manage Server permission. Please ask an admin.")


def create(change: Change, settings: Settings) -> None:
    require_founder(change.member)
    if settings.rounds and settings.format.cycles:
        raise Refusal("A round robin has as many rounds as its field needs. Leave rounds out.")
    change.keep(change.league.home)
    change.record(Created(suited(settings)))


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
    _check_against_play(league, setting.name, value)
    if setting.scoring and league.round and not confirmed:
        raise Refusal(
            "Play has just begun, so changing the scoring needs a confirmation. Run the command again."
        )
    if setting.name == "preset":
        set_values(change, **asdict(suited(replace(league.settings, **PRESETS[value]))))
    elif setting.name == "format":
        set_values(change, **asdict(suited(replace(league.settings, format=value))))
    elif setting.name == "round_length":
        set_values(change, round_length=value, **pace.rescaled(league.settings, value))
    elif setting.in_home:
        change.keep(replace(league.home, **{setting.name: value}))
        change.record(Configured((setting.name,), league.settings))
    else:
        set_values(change, **{setting.name: value})


def _check_against_play(league: League, name: str, value: Any) -> None:
    if name == "channel" and value is None:
        raise Refusal("A league needs a channel. Pick one from the list.")
    if name == "check_in" and value and league.round:
        raise Refusal("Check-in is for round 1, which is already published.")
    other_role = {"player_role": league.home.moderator_role, "moderator_role": league.home.player_role}
    if value and other_role.get(name) == value:
        raise Refusal("That would make every player a moderator. Use two different roles.")
    field = len(league.active_entries())
    if name == "format" and value.cycles and field > limits.ROUND_ROBIN_PLAYERS:
        raise Refusal(
            f"A round robin holds {limits.ROUND_ROBIN_PLAYERS} players, and the league has {field}."
        )
    if name == "pairing" and value is Engine.DUTCH and field > limits.DUTCH_PLAYERS:
        raise Refusal(f"The Dutch system takes {limits.DUTCH_PLAYERS} players, and the league has {field}.")
    if name == "format" and league.round:
        raise Refusal("The format is fixed once round 1 is published.")
    if name == "format" and any(entry.bookings for entry in league.active_entries()) and value.cycles:
        raise Refusal(
            "A round robin has no rounds off, and some are booked. Take them away with /mod bye first."
        )
    if name == "rounds" and (league.cut or league.settings.format.cycles):
        raise Refusal("A round robin or a knockout has as many rounds as its field needs.")
    if name == "rounds" and league.round > (value or 0):
        raise Refusal(f"Round {league.round} is already published, so choose {league.round} or more.")


def set_values(change: Change, **values: Any) -> None:
    settings = change.league.settings
    if changed := tuple(name for name, value in values.items() if value != getattr(settings, name)):
        change.record(Configured(changed, replace(settings, **values)))


@moderators_only
def end(change: Change) -> None:
    require_running(change.league)
    change.record(Ended())


def invite(change: Change, earlier: League) -> None:
    players = [
        earlier.people[it.person] for it in earlier.entries.values() if it.status is not Status.DISQUALIFIED
    ]
    invited = [change.person(Member(it.account, it.name, it.handle)).number for it in players if it.account]
    if invited:
        change.notify(notices.SignUpCard(), notices.Invitation(tuple(invited)))
