"""A page of the standings as plain values, from which text, pictures and the web page are made."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.render.paging import Page, at_most
from bot.render.text import escape, prose, shorten_name
from bot.views.people import adjusted, name
from core.league.categories import class_winners, in_class
from core.league.crosstable import Crosstable
from core.league.groups import group_name
from core.league.model import Status
from core.league.rules.knockout import line_up
from core.league.stages import has_knockout, who_goes_through
from core.league.state import League
from core.numbers import counted, figures, ordinal, rounded
from core.scoring import TEAM_TIEBREAKS, Row, Section, Tiebreak
from core.scoring.qualifying import compared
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


class Divider(NamedTuple):
    above: int  # how many rows
    label: str
    tied: bool = False  # players on both sides of it share a rank, and nothing has yet parted them


_ONE_LINE = 44  # letters of a footer, on a phone
_BRIEFLY = {
    "OMW": "opp. %",
    "OOMW": "opp. of opp. %",
    "GW": "game %",
    "OGW": "opp. game %",
    "H2H": "head-to-head",
    "EDE": "head-to-head",
    "EMGSB": "Sonneborn-Berger",
}


class TablePage:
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


def divider(table: Crosstable, ranked: Sequence[Row]) -> Divider | None:
    return _cut(table, ranked) or _promotion(table, ranked)


def _cut(table: Crosstable, ranked: Sequence[Row]) -> Divider | None:
    league = table.league
    seeds = league.stage.seeds
    own = {entry for entry in seeds if entry in table.numbers}
    if seeds:
        size = len(own)
    elif league.ended:
        return None
    else:
        size = (league.settings.cut_size or 0) // (league.settings.groups or 1)
    gone = {player.number for player in table.tournament.players if player.withdrawn}
    gone.update(table.numbers.get(it.id, 0) for it in league.entries.values() if it.declined)
    places = [place for place, row in enumerate(ranked) if row.number not in gone]
    if not league.table_rounds or not 0 < size <= len(places):
        return None
    nobody_below = places[size - 1] == len(ranked) - 1
    all_level = ranked[0].rank == ranked[-1].rank
    if nobody_below or (all_level and not seeds):
        return None
    made_from_it = bool(seeds) and table.whole.tournament.rounds == league.table_rounds
    if made_from_it and {table.entries[ranked[place].number] for place in places[:size]} != own:
        return None  # a correction has changed the table since, and the seeds stay as they were cut
    last, *following = places[size - 1 : size + 1]
    tied = any(ranked[last].rank == ranked[it].rank for it in following)
    return Divider(last + 1, f"top {size}", tied and not made_from_it)


def _promotion(table: Crosstable, ranked: Sequence[Row]) -> Divider | None:
    """Where this table alone decides it."""
    league, count = table.league, table.league.promotion_places
    places = [at for at, row in enumerate(ranked) if not league.entries[table.entries[row.number]].left]
    later = league.settings.cut_size or league.stage.has_bracket or table.group
    if later or not 0 < count < len(places) or ranked[0].rank == ranked[-1].rank:
        return None
    last, following = places[count - 1 : count + 1]
    return Divider(last + 1, "promotion", ranked[last].rank == ranked[following].rank)


def short_legend(tiebreaks: Sequence[Tiebreak], shown: int) -> str:
    """For the first `shown`. Names that are too long lose their modifiers, and then the last are left out."""
    more = [f"+{len(tiebreaks) - shown} more"] if shown < len(tiebreaks) else []
    whole = [f"{it.code} {it.name}" for it in tiebreaks[:shown]]
    brief = list(dict.fromkeys(map(_briefly, tiebreaks[:shown])))
    shorter = [brief[:count] for count in range(len(brief), 0, -1)]
    attempts = [" · ".join([*items, *more]) for items in (whole, *shorter)]
    return next((it for it in attempts if len(it) <= _ONE_LINE), attempts[-1])


def _briefly(tiebreak: Tiebreak) -> str:
    stem = tiebreak.code.partition("/")[0]
    return f"{stem} {_BRIEFLY.get(stem, tiebreak.family.name)}"


def full_legend(tiebreaks: Sequence[Tiebreak], *more: str) -> str:
    """For a picture, where it wraps only between its items."""
    items = (*(f"{it.code} {it.name}" for it in tiebreaks), *more)
    return "\u00a0· ".join(it.replace(" ", "\u00a0") for it in items)


def across_groups(table: Crosstable, entry: int, versus: int) -> Iterator[Section]:
    """With somebody of another group, or with the rivals for a place that not every group gets."""
    league = table.league
    if not league.settings.groups:
        return
    size = len(league.stage.seeds) or league.settings.cut_size
    lines = [who_goes_through(size, league.settings.groups)] if size else []
    rivals = [entry, versus] if versus and versus not in table.numbers else _rivals(table.whole, entry, size)
    if rivals:
        per_game = len({it.games_each for it in table.whole.groups}) > 1
        uneven = " The groups differ in size, so totals are per game." if per_game else ""
        lines.append(
            "Between groups, the place in the group counts first, then points, "
            f"then the tie-breaks that need no meeting.{uneven}"
        )
        lines += (_figures(table.whole.of(it), it, per_game) for it in rivals)
    if lines:
        yield Section("Across the groups", tuple(lines))


def _rivals(whole: Crosstable, entry: int, size: int | None) -> list[int]:
    """Those with the entry's place in their group, if the cut takes only some of them."""
    slots = line_up(whole)
    if not size or size >= len(slots) or slots[size].place != slots[size - 1].place:
        return []
    level = [whole.entries[it] for slot in slots if slot.place == slots[size].place for it in slot.level]
    return level if entry in level else []


def _figures(table: Crosstable, entry: int, per_game: bool) -> str:
    row = next(it for it in table.standings if it.number == table.numbers[entry])
    pool = table.pool if per_game else table.pool._replace(games=1)
    values = (f"{it.code} {it.show(value)}" for it, value in compared(pool, row) if not it.family.place)
    figures = ", ".join([f"points {rounded(row.points / pool.games)}", *values])
    return f"{row.name}, {ordinal(row.rank)} in {group_name(table.group)}: {figures}."
