"""What My match says of the cut, between the last round and the knockout."""

from bot.render.message import Button, action
from core.league.rules.qualifiers import Place
from core.league.state import League

_OF_A_PLAYER = {
    Place.THROUGH: "You are through to the top {size}",
    Place.LEVEL: "You are level for a place in the top {size}",
    Place.NEXT: "You are next in line for the top {size}",
    Place.OUT: "You did not make the top {size}",
    Place.DECLINED: "You are staying out of the top {size}",
}
_OF_A_TEAM = {
    Place.THROUGH: "Your team is through to the top {size}",
    Place.LEVEL: "Your team is level for a place in the top {size}",
    Place.NEXT: "Your team is next in line for the top {size}",
    Place.OUT: "Your team did not make the top {size}",
    Place.DECLINED: "Your team is staying out of the top {size}",
}
_WHAT_NEXT = {
    Place.THROUGH: "You are pinged when a moderator starts the knockout.",
    Place.LEVEL: "The tie-breaks do not settle it, so a moderator picks, or draws lots.",
    Place.NEXT: "You may move up if a qualifier declines.",
    Place.OUT: "`/standings` has the table.",
    Place.DECLINED: "Your place in the table stays.",
}


def _may_change(league: League) -> bool:
    return bool(league.amending or league.rounds[league.round].byes_to_claim)


def headline(league: League, place: Place) -> str:
    words = (_OF_A_TEAM if league.settings.boards else _OF_A_PLAYER)[place]
    said = words.format(size=league.settings.cut_size)
    return f"{said}, as things stand" if _may_change(league) else said


def what_next(league: League, place: Place) -> str:
    if _may_change(league):
        return "The table can still change, as a correction or a bye has yet to be settled."
    return _WHAT_NEXT[place]


def in_a_line(league: League, place: Place) -> str:
    return f"**{headline(league, place)}.** {what_next(league, place)}"


def decline_row(league: League, place: Place | None) -> list[Button]:
    """Not for a team's player, whom the button would take out of the league instead."""
    has_a_chance = place in (Place.THROUGH, Place.LEVEL, Place.NEXT)
    offered = has_a_chance and not league.settings.boards
    return [Button("Decline the knockout", action("leave", league.id))] if offered else []
