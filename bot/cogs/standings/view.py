"""A page of the standings as plain values, from which the text and the pictures are made."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.cogs.rulings.cards import adjusted
from bot.cogs.standings.dividers import divider
from bot.render.paging import Page
from bot.render.screen import at_most
from bot.render.text import escape, name, prose, shorten_name
from core.league.categories import class_winners, in_class
from core.league.crosstable import Crosstable
from core.league.groups import group_name
from core.league.model import Status
from core.league.stages import has_knockout, who_goes_through
from core.league.state import League
from core.numbers import counted, figures
from core.scoring import TEAM_TIEBREAKS, Row, Tiebreak
from core.tournament import Outcome, Primary
from core.typed import listed

NOW = 0  # in place of a round number
PAGE_SIZE = 12  # so that the text and the picture fit one screen together
ONE_PAGE = 16  # without a picture, a field of this size is not split
MARKS = {
    "projected": "Head-to-head points projected",
    "forfeit": "Forfeited to a player they are level with",
}
_TEAM_HEADS = {Primary.MATCH_POINTS: ("MP", "GP"), Primary.GAME_POINTS: ("GP", "MP")}
ABSENT = {
    Status.DROPPED: "No longer playing",
    Status.BENCHED: "Sitting out",
    Status.DISQUALIFIED: "Disqualified",
}


class Column(NamedTuple):
    head: str
    cells: Sequence[str]


class View:
    """`around` is an entry whose page to show. A field of up to `whole` players is not split.

    `under` keeps only that rating class.
    """

    def __init__(
        self,
        league: League,
        after_round: int = NOW,
        page: int = 0,
        around: int | None = None,
        whole: int = ONE_PAGE,
        under: int = 0,
    ) -> None:
        self.league, self.after_round, self.under = league, after_round, under
        everyone = Crosstable(league, after_round or None)
        self.latest = after_round in (NOW, league.round)
        self.by_knockout = league.stage.has_bracket and (
            (league.played_out and self.latest) or not league.table_rounds
        )
        tables = [everyone]
        if not (self.by_knockout or under):
            tables = [it for it in everyone.groups if it.entries] or tables
        ranked = {it: self._ranked(it) for it in tables}
        size = whole if all(len(it) <= whole for it in ranked.values()) else PAGE_SIZE
        # Pages run on from one group to the next.
        self.pages = [(it, start) for it in tables for start in range(0, len(ranked[it]) or 1, size)]
        number = everyone.numbers.get(league.competitor_for(around or 0))
        found = ((it, at) for it in tables for at, row in enumerate(ranked[it]) if row.number == number)
        self.own = None  # where `around` is in `ranked`
        if own := next(found, None):
            table, self.own = own
            page = self.pages.index((table, self.own - self.own % size))
        self.page = Page(self.pages, page, 1)
        self.table, start = self.page.items[0]
        self.ranked = ranked[self.table]
        tiebreaks = self.table.standings.tiebreaks if league.table_rounds else ()
        self.tiebreaks: list[Tiebreak] = list({it.code: it for it in tiebreaks}.values())
        self.uneven = len({row.rounds for row in self.ranked}) > 1
        self.show(start, size)

    def show(self, start: int, count: int) -> None:
        self.start, self.rows = start, self.ranked[start : start + count]
        line = None if self.under else divider(self.table, self.ranked)
        self._divider = line if line and start < line.above <= start + count else None
        self.rules = {self._divider.above - start: self._divider.label} if self._divider else {}

    def _ranked(self, table: Crosstable) -> list[Row]:
        """Of those who share a rank, whoever was put through the cut comes first."""
        if self.under:
            return in_class(table, table.placing if self.by_knockout else table.standings, self.under)
        if self.by_knockout:
            return table.placing
        seeds = {table.numbers.get(entry) for entry in self.league.stage.seeds}
        return sorted(table.standings, key=lambda row: (row.rank, row.number not in seeds))

    @property
    def title(self) -> str:
        if self.under:
            return f"U{self.under} · {self._moment}"
        return f"{group_name(self.table.group)} · {self._moment}" if self.table.group else self._moment

    @property
    def _moment(self) -> str:
        league, number = self.league, self.after_round or self.league.round
        if self.by_knockout:
            return "Final placing" if league.played_out or league.ended else "Placing so far"
        if (league.stage.has_bracket or league.cut_is_due) and number >= league.table_rounds:
            return "Standings before the cut"
        if self.latest and (league.ended or league.played_out):
            return "Final standings"
        if number == 0:
            return "Standings before round 1"
        during = self.latest and not league.round_complete
        return f"Standings {'during' if during else 'after'} round {number} of {league.table_rounds}"

    @property
    def extent(self) -> str:
        whole = len(self.rows) == len(self.ranked)
        return "" if whole else f"{self.start + 1}–{self.start + len(self.rows)} of {len(self.ranked)}"

    def columns(self) -> list[Column]:
        """The points, then every tie-break. A league without a table has games won and lost instead."""
        if not self.league.table_rounds:
            return self._won_and_lost()
        settings = self.league.settings
        points, other = _TEAM_HEADS[settings.primary_score] if settings.has_boards else ("Pts", "")
        columns = [Column(points, figures([row.points for row in self.rows]))]
        for it in self.tiebreaks:
            head = other if other and it.code == TEAM_TIEBREAKS[0] else it.code
            columns.append(Column(head, figures([row.values[it.code] for row in self.rows], it.percent)))
        return columns

    def _won_and_lost(self) -> list[Column]:
        games = [it for number in self.league.rounds for it in self.league.meetings_in(number) if it.decision]
        won = Counter(it.winner for it in games)
        lost = Counter(side for it in games for side in it.sides if side != it.winner)
        entries = [self.table.entries[row.number] for row in self.rows]
        return [
            Column("Won", [str(won[it]) for it in entries]),
            Column("Lost", [str(lost[it]) for it in entries]),
        ]

    def rounds_played(self) -> list[Column]:
        """Only where they differ."""
        return [Column("R", [str(row.rounds) for row in self.rows])] if self.uneven else []

    def caveats(self) -> Iterator[str]:
        """What the figures do not say by themselves. These name nobody, so they need no escaping."""
        if self.by_knockout and self.league.table_rounds:
            then = "the place in the group" if self.league.groups else "the table"
            yield f"Placed by the knockout, then {then}."
        elif self.by_knockout:
            yield "Placed by how far each has got."
        if self.league.settings.has_boards and self.league.table_rounds:
            yield "MP are match points, and GP the boards' game points."
        if self.table.standings.provisional:
            games = self.table.tournament.games
            waiting = sum(it.first_outcome in (Outcome.OPEN, Outcome.POSTPONED) for it in games)
            count = counted(waiting, "match", "matches") if self.league.matches else counted(waiting, "game")
            yield f"{'Left' if self.league.ended else 'Provisional'}: {count} without a result."
        size, groups = self.league.settings.cut_size, self.league.settings.groups
        if size and groups and size % groups and self.league.cut_to_come:
            yield who_goes_through(size, groups)
        if self._divider and self._divider.tied:
            yield f"The {self._divider.label} line splits a tie."

    def remarks(self) -> Iterator[str]:
        """About the tie-breaks and the players in view."""
        league, table = self.league, self.table
        if self.latest and league.played_out and not (self.under or self.page.number):
            yield from class_prizes(league)
        yield from map(prose, table.standings.warnings)
        for status, heading in ABSENT.items():
            if rows := [it for it in self.rows if league.entries[table.entries[it.number]].status is status]:
                yield f"{heading}: {_names(rows)}."
        declined = [it for it in self.rows if league.entries[table.entries[it.number]].declined]
        if declined and has_knockout(league):
            yield f"Not playing the knockout: {_names(declined)}."
        for mark in sorted({mark for row in self.rows for mark in row.marks}):
            yield f"{MARKS.get(mark, mark)}: {_names([row for row in self.rows if mark in row.marks])}."
        adjustments = (
            f"{_names([row])}: {adjusted(league, it)}"
            for row in self.rows
            for it in table.adjustments(table.entries[row.number])
        )
        yield at_most(adjustments, 4)


def class_prizes(league: League) -> Iterator[str]:
    for under, entries in class_winners(Crosstable(league)).items():
        yield f"Best U{under}: {listed((name(league, it) for it in entries), most=4)}."


def _names(rows: Sequence[Row]) -> str:
    return escape(listed((shorten_name(row.name, 20) for row in rows), most=4))
