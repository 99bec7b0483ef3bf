"""The standings table."""

from collections.abc import Sequence
from fractions import Fraction

from bot.cogs.rulings import cards as ruling_cards
from bot.render.message import Button, Message, action, card
from bot.render.paging import Page, fitted
from bot.render.table import table
from bot.render.text import escape, prose
from core.league.crosstable import Crosstable
from core.league.model import Status
from core.league.state import League
from core.numbers import counted, rounded
from core.scoring import Row, Tiebreak
from core.tournament import Outcome
from core.typed import listed

PAGE_SIZE = 20
_MARKS = {
    "projected": "Head-to-head points projected",
    "forfeit": "Forfeited to a player they are level with",
}
_HOW_PLACED = "Placed by the knockout first, then by the table, whose figures these are."
_PLACING = "Final placing"
NOW = 0  # in place of a round number


def figure(value: Fraction | None) -> str:
    return "-" if value is None else rounded(value)


def standings(league: League, after_round: int = NOW, page: int = 0, around: int | None = None) -> Message:
    """`around` is an entry whose page to show."""
    crosstable = Crosstable(league, after_round or None)
    latest = after_round in (NOW, league.round)
    title, ranked = ranking(crosstable, after_round)
    if not ranked:
        return Message(f"Nobody has joined **{escape(league.home.name)}** yet. Join with `/register`.")
    lead = ""
    own = next((row for row in ranked if crosstable.entries[row.number] == around), None)
    if own:
        page = ranked.index(own) // PAGE_SIZE
        lead = f"You are {'sharing rank' if own.shared else 'at rank'} **{own.rank}** of {len(ranked)}."
    shown = Page(ranked, page, PAGE_SIZE)
    uneven = len({row.rounds for row in ranked}) > 1
    embed = card(
        f"{title} · {escape(league.home.name)}",
        _table(crosstable, shown.items, uneven),
        _HOW_PLACED if title == _PLACING else "",
        *remarks(crosstable, shown.items),
        footer=legend(crosstable, uneven, shown.label),
    )
    buttons = shown.buttons(lambda number: action("standings", league.id, after_round, number))
    if buttons:
        buttons.append(Button("Find me", action("find_me", league.id, after_round)))
    if league.stage.has_bracket:
        buttons.append(Button("Bracket", action("bracket", league.id)))
    if league.round and latest:
        buttons.append(Button("Why my rank?", action("why_me", league.id)))
    return Message(lead, embed, [buttons])


def ranking(crosstable: Crosstable, after_round: int) -> tuple[str, list[Row]]:
    """The title and the rows. Once a knockout is over, it decides the order."""
    league = crosstable.league
    if league.stage.has_bracket and league.played_out and after_round in (NOW, league.round):
        return _PLACING, crosstable.placing
    return _title(league, after_round or league.round), list(crosstable.standings)


def _title(league: League, number: int) -> str:
    latest = number == league.round
    if league.stage.has_bracket and number >= league.table_rounds:
        return "Standings before the cut"
    if latest and (league.ended or league.played_out):
        return "Final standings"
    if number == 0:
        return "Standings before round 1"
    return f"Standings {'during' if latest and not league.round_complete else 'after'} round {number}"


def _table(crosstable: Crosstable, rows: Sequence[Row], uneven: bool) -> str:
    tiebreaks = list({it.code: it for it in crosstable.standings.tiebreaks}.values())
    heads = ["#", "Pts", *(it.code for it in tiebreaks)]
    cells = [[str(row.rank), figure(row.points), *(value(it, row) for it in tiebreaks)] for row in rows]
    if uneven:
        heads.append("R")
        for line, row in zip(cells, rows, strict=True):
            line.append(str(row.rounds))
    return table(heads, cells, [row.name for row in rows])


def value(tiebreak: Tiebreak, row: Row) -> str:
    exact = row.values[tiebreak.code]
    return figure(exact * 100 if tiebreak.percent and exact is not None else exact)


def remarks(crosstable: Crosstable, rows: Sequence[Row]) -> list[str]:
    league, ranked = crosstable.league, crosstable.standings
    said = [prose(warning) for warning in ranked.warnings]
    if ranked.provisional:
        waiting = sum(
            it.first_outcome in (Outcome.OPEN, Outcome.POSTPONED) for it in crosstable.tournament.games
        )
        said.append(
            f"{'Left' if league.ended else 'Provisional'}: {counted(waiting, 'game')} without a result."
        )
    if league.round and any(row.shared for row in rows):
        said.append("Equal numbers are shared ranks: level on points and on every tie-break.")
    for status, heading in ((Status.DROPPED, "No longer playing"), (Status.DISQUALIFIED, "Disqualified")):
        names = [row.name for row in rows if league.entries[crosstable.entries[row.number]].status is status]
        if names:
            said.append(f"{heading}: {escape(listed(names, most=6))}.")
    for mark in sorted({mark for row in rows for mark in row.marks}):
        marked = listed((row.name for row in rows if mark in row.marks), most=6)
        said.append(f"{_MARKS.get(mark, mark)}: {escape(marked)}.")
    adjustments = [
        f"{escape(row.name)}: {ruling_cards.adjusted(league, it)}"
        for row in rows
        for it in crosstable.adjustments(crosstable.entries[row.number])
    ]
    return [*said, fitted(adjustments, 900)]


def legend(crosstable: Crosstable, uneven: bool, page: str) -> str:
    lines = [
        f"{it.code} = {it.name}{' in %' if it.percent else ''}: {it.meaning}."
        for it in crosstable.standings.tiebreaks
    ]
    return "\n".join(filter(None, [*dict.fromkeys(lines), "R = rounds played." if uneven else "", page]))
