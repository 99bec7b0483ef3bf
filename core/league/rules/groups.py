"""Fixing the groups: by a moderator's hand, or else by round 1."""

from core.errors import Refusal
from core.language import say
from core.league.change import Change, moderators_only, require_running
from core.league.events import Grouped, JoinedGroup
from core.league.groups import dealt, group_name, members
from core.league.search import require_competitor
from core.league.state import League


def require_groups(league: League) -> None:
    if not league.settings.groups:
        raise Refusal(say("This league has no groups. Set their number under Format, in the settings."))


def require_open(league: League) -> None:
    require_running(league)
    require_groups(league)
    if league.round:
        raise Refusal(say("The groups are fixed once round 1 is published. /mod undo takes that back."))


@moderators_only
def swap(change: Change, first: int, second: int) -> None:
    league = change.league
    require_open(league)
    require_competitor(league, first, second)
    placed = dealt(league)
    for entry in (first, second):
        if not league.entries[entry].active:
            raise Refusal(say("{player} is not playing, and so is in no group.", player=league.name(entry)))
    if placed[first] == placed[second]:
        raise Refusal(
            say(
                "Both are in {group_name}. Choose players of different groups.",
                group_name=group_name(placed[first]),
            )
        )
    change.record(Grouped(placed | {first: placed[second], second: placed[first]}))


@moderators_only
def deal_again(change: Change) -> None:
    require_open(change.league)
    if change.league.groups:
        change.record(Grouped({}))


def require_filled(league: League) -> None:
    """Round 1 needs every group to be filled."""
    if not league.settings.groups:
        return
    playing = league.available()
    for group, entries in enumerate(members(league), 1):
        if len(playing.intersection(entries)) < 2:
            problem = say("{group} has fewer than two players.", group=group_name(group))
            remedy = (
                say("Deal the groups again, from the panel, or wait for more.")
                if league.groups
                else say("Set fewer groups, or wait for more.")
            )
            raise Refusal(f"{problem} {remedy}")


def require_together(league: League, first: int, second: int) -> None:
    placed = dealt(league)
    if placed.get(first) != placed.get(second):
        raise Refusal(
            say(
                "{first} and {second} are in different groups.",
                first=league.name(first),
                second=league.name(second),
            )
        )


def fix(change: Change) -> None:
    """The groups are fixed when round 1 comes out. Whoever misses it gets a group on coming back."""
    league = change.league
    seated = {entry.id for entry in league.competitors() if league.takes_a_seat(entry)}
    if placed := {entry: group for entry, group in dealt(league).items() if entry in seated}:
        change.record(Grouped(placed))


def place_newcomers(change: Change) -> None:
    league = change.league
    if league.groups and any(own.id not in league.groups for own in league.competitors()):
        for entry, group in dealt(league).items():
            if entry not in league.groups:
                change.record(JoinedGroup(entry, group))
