"""Who would move if a change were made."""

from bot.render.message import Message, action, card, question
from bot.render.paging import at_most
from bot.views.people import name
from core.language import say
from core.league.ranks import RankChange, changes_between
from core.league.state import League
from core.numbers import rounded


def rank_changes(before: League, after: League, lines: int = 14, first: int | None = None) -> str:
    """Where not all fit, the entry `first` and those whose points change are the ones to see."""
    found = sorted(
        changes_between(before, after),
        key=lambda change: (change.after.entry != first, change.before.points == change.after.points),
    )
    if not found:
        return "\n" + say("No rank changes.")
    heading = say("Rank changes")
    seeds = "\n" + say("The knockout's seeds stay as they were cut.") if after.stage.has_bracket else ""
    return f"\n**{heading}**\n{at_most((_move(after, change) for change in found), lines)}{seeds}"


def _move(league: League, move: RankChange) -> str:
    old, new = move.before, move.after
    if old.rank == new.rank:
        arrow, rank = "=", say("stays {rank}", "a rank does not change", rank=new.rank)
    else:
        arrow, rank = "▲" if new.rank < old.rank else "▼", f"{old.rank} → {new.rank}"
    line = f"{arrow} {name(league, new.entry)}: {rank}"
    points = say("points {before} → {after}", before=rounded(old.points), after=rounded(new.points))
    return line if old.points == new.points else f"{line} ({points})"


def rewriting(title: str, before: League, after: League, handler: str, proposal: int) -> Message:
    embed = card(title, rank_changes(before, after), footer=say("Nothing has changed yet."))
    return question(embed, say("Confirm"), action(handler, before.id, proposal))
