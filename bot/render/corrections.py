"""What a correction or an undo would do, shown before it is done; and the log."""

from collections.abc import Sequence

from bot.render import games
from bot.render.message import Message, action, card, question
from bot.render.paging import Page, fitted
from bot.render.text import clip, escape, name, prose, when
from core.league import events
from core.league.crosstable import Move, moves
from core.league.diary import describe, is_told, undone_in
from core.league.events import LogEntry
from core.league.rules.undo import Undo
from core.league.state import League
from core.numbers import rounded


def rank_changes(before: League, after: League, room: int = 1500) -> str:
    lines = [_move(after, move) for move in moves(before, after)]
    if not lines:
        return "\nNo rank changes."
    seeds = "\nThe knockout's seeds stay as they were cut." if after.cut else ""
    return f"\n**Rank changes**\n{fitted(lines, room)}{seeds}"


def _move(league: League, move: Move) -> str:
    old, new = move.before, move.after
    if old.rank == new.rank:
        arrow, rank = "=", f"stays {new.rank}"
    else:
        arrow, rank = "▲" if new.rank < old.rank else "▼", f"{old.rank} → {new.rank}"
    points = f" (points {rounded(old.points)} → {rounded(new.points)})" if old.points != new.points else ""
    return f"{arrow} {name(league, move.entry)}: {rank}{points}"


def correction(before: League, after: League, game: int, proposal: int) -> Message:
    old, new = before.games[game], after.games[game]
    assert old.decision and new.decision
    embed = card(
        f"Correct round {old.round}?",
        f"Now: {games.sentence(before, old, old.decision.result)}",
        f"After: **{games.sentence(after, new, new.decision.result)}**",
        rank_changes(before, after),
        footer="Nothing has changed yet. Published pairings stay as they are.",
    )
    return question(embed, "Confirm correction", action("correct", before.id, proposal))


def rewriting(title: str, before: League, after: League, handler: str, proposal: int) -> Message:
    embed = card(title, rank_changes(before, after), footer="Nothing has changed yet.")
    return question(embed, "Confirm", action(handler, before.id, proposal))


def undo(before: League, after: League, planned: Undo, proposal: int) -> Message:
    effects = dict.fromkeys(_effect(after, event) for event in planned.compensation)
    embed = card(
        f"Undo entry {planned.entry.number}?",
        clip(prose(describe(before, planned.entry)), 900),
        "\n**Afterwards**",
        fitted(list(filter(None, effects)) or ["It is as it was before."], 1200),
        rank_changes(before, after),
        footer="Nothing has changed yet.",
    )
    return question(embed, "Confirm undo", action("undo", before.id, proposal))


def _effect(after: League, event: events.Event) -> str:
    match event:
        case events.GameRestored() if event.game in after.games:
            game = after.games[event.game]
            return f"{escape(after.title(game))}: {games.state(after, game)}"
        case events.StatusChanged():
            return f"{name(after, event.entry)} is {event.status.value}."
        case events.RoundExtended(deadline=deadline) if deadline:
            return f"The deadline of round {event.round} is {when(deadline)} again."
        case events.RoundWithdrawn():
            return f"Round {event.round} is withdrawn, and can be paired again."
    return ""


def log(league: League, entries: Sequence[LogEntry], page: int) -> Message:
    undone = undone_in(entries)
    shown = Page([entry for entry in reversed(entries) if is_told(entry)], page, 8)
    lines = [
        f"**{entry.number}** · {when(entry.at, 'f')}{' · undone' if entry.number in undone else ''}\n"
        + clip(prose(describe(league, entry)), 450)
        for entry in shown.items
    ]
    footer = f"Newest first. /mod undo takes an entry's number. {shown.label}"
    embed = card(f"Log · {escape(league.home.name)}", *lines, footer=footer)
    return Message(embed=embed, rows=[shown.buttons(lambda to: action("log", league.id, to))])
