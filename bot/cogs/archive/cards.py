"""What an import understood, and what an export holds."""

import re
from collections.abc import Iterator, Sequence

from bot.render.message import File, Message, action, card, question
from bot.render.paging import fitted
from bot.render.table import table
from bot.render.text import escape, prose
from core.formats import Written
from core.league.crosstable import Crosstable
from core.league.state import League
from core.numbers import counted, rounded
from core.tournament import Outcome
from core.typed import listed

_ENDINGS = {"trf": ".trf", "csv": "-standings.csv", "games-csv": "-games.csv", "json": ".json"}


def understood(before: League, after: League, kind: str, warnings: Sequence[str], proposal: int) -> Message:
    new = [entry for entry in after.entries if entry not in before.entries]
    guests = sum(after.player(entry).account is None for entry in new)
    booked = sum(number > after.round for entry in after.active_entries() for number in entry.bookings)
    settings, top = after.settings, list(Crosstable(after).standings)[:8]
    order = ", ".join(settings.tiebreaks) or "points alone"
    as_guests = f", {guests} as guests until `/mod link`" if guests else ""
    lines = [
        f"I read {kind}, for **{escape(after.home.name)}**{'' if before.id else ' (a new league)'}.",
        f"- {counted(len(new), 'new player')}{as_guests}",
        f"- {settings.format.value}, {settings.points}, ranked by {order}",
    ]
    if after.round != before.round:
        played = len(after.games) - len(after.undecided)
        lines.append(
            f"- Round {after.round} of {after.planned_rounds}: "
            f"{counted(played, 'result')}, {len(after.undecided)} to come"
        )
    if linked := sum(after.player(it).account != before.player(it).account for it in before.entries):
        lines.append(f"- {counted(linked, 'guest')} tied to a member")
    if booked:
        lines.append(f"- {counted(booked, 'bye')} booked for coming rounds")
    figures = table(["#", "Pts"], [[str(it.rank), rounded(it.points)] for it in top], [it.name for it in top])
    doubts = fitted([f"⚠️ {prose(it)}" for it in (*_surprises(before, after), *warnings)], 1500)
    embed = card("Import this?", *lines, figures if top else "", doubts, footer="Nothing has changed yet.")
    return question(embed, "Confirm import", action("bring_in", before.id, proposal))


def _surprises(before: League, after: League) -> Iterator[str]:
    if before.id and before.settings.format is not after.settings.format:
        yield f"This changes the league's format from {before.settings.format.value}, for good."
    if after.round != before.round and not after.table_stage.has_fixtures and not after.played_out:
        playing = {side for game in after.games_in(after.round) for side in game.sides}
        byes, coming = after.rounds[after.round].byes, after.round + 1
        absent = [
            after.name(it.id)
            for it in after.active_entries()
            if (it.id not in playing and byes.get(it.id, Outcome.ZERO_BYE) is Outcome.ZERO_BYE)
            or (coming in it.bookings and it.bookings[coming].outcome is Outcome.ZERO_BYE)
        ]
        if absent:
            yield f"Absent lately, but still in unless you /mod drop them: {listed(absent)}."


def imported(league: League) -> Message:
    if league.played_out or league.ended:
        onward = "Its standings are final."
    elif league.round and not league.round_complete:
        onward = "`/mod queue` lists the games still open."
    else:
        onward = f"`/round pair` drafts round {league.round + 1}."
    return Message(
        f"Imported into **{escape(league.home.name)}**. {onward} `/mod link` ties a guest to a member."
    )


def exported(league: League, files: dict[str, Written]) -> Message:
    stem = re.sub(r"[^a-z0-9]+", "-", league.home.name.lower()).strip("-")[:40] or "league"
    notes = dict.fromkeys(f"- {prose(note)}" for written in files.values() for note in written.notes)
    return Message(
        f"Here is **{escape(league.home.name)}**.\n{fitted(list(notes), 1400)}".strip(),
        files=[File(stem + _ENDINGS[kind], written.data) for kind, written in files.items()],
    )
