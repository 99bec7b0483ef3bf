"""A page of the standings as plain values, from which text, pictures and the web page are made."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.render.paging import Page, at_most
from bot.render.text import escape, prose, shorten_name
from bot.views.people import adjusted, name
from core.language import Saying, say
from core.league.crosstable import Crosstable
from core.league.groups import group_name
from core.league.model import Adjustment, Status
from core.league.ranks import class_winners, in_class
from core.league.rules.knockout import line_up
from core.league.stages import has_knockout, who_goes_through
from core.league.state import League
from core.league.table import POINTS, Figure, LeagueRow, LeagueTable
from core.numbers import figures, ordinal, rounded, say_n
from core.scoring import Section, Tiebreak
from core.scoring.qualifying import compared
from core.scoring.registry import TEAM_TIEBREAKS
from core.tournament import Primary, Tournament
from core.typed import listed

NOW = 0  # in place of a round number
PAGE_SIZE = 12  # so that the text and the picture fit one screen together
ONE_PAGE = 16  # without a picture, a field of this size is not split
MARKS = {
    "projected": Saying("Head-to-head points projected"),
    "forfeit": Saying("Forfeited to a player they are level with"),
}
ABSENT = {
    Status.DROPPED: Saying("No longer playing"),
    Status.BENCHED: Saying("Sitting out"),
    Status.DISQUALIFIED: Saying("Disqualified"),
}
GAMES_HEAD = Saying("G", "a column's head for games played, 1 letter")
ROUNDS_HEAD = Saying("R", "a column's head for rounds played, 1 letter")


class Column(NamedTuple):
    head: str
    cells: Sequence[str]


class Divider(NamedTuple):
    above: int  # how many rows
    label: str
    tied: bool = False  # players on both sides of it share a rank, and nothing has yet parted them


_BRIEFLY = {
    "OMW": Saying("opponents' win %"),
    "OOMW": Saying("their opponents' win %"),
    "GW": Saying("game-win %"),
    "OGW": Saying("opponents' game-win %"),
    "EDE": Saying("head-to-head"),
    "EMGSB": Saying("Sonneborn-Berger"),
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
        self.latest = after_round in (NOW, league.round)
        self.by_knockout = league.stage.has_bracket and (
            (league.played_out and self.latest) or not league.table_rounds
        )
        everyone = (league.stage if self.by_knockout else league.table_stage).table(after_round or None)
        self._everyone = everyone
        tables = [group for group in everyone.groups if group.rows and not under] or [everyone]
        ranked = {part: self._ranked(part) for part in tables}
        size = whole if all(len(rows) <= whole for rows in ranked.values()) else PAGE_SIZE
        # Pages run on from one group to the next.
        self.pages = [(part, start) for part in tables for start in range(0, len(ranked[part]) or 1, size)]
        entry = league.competitor_for(around or 0)
        found = ((part, at) for part in tables for at, row in enumerate(ranked[part]) if row.entry == entry)
        self.own = None  # where `around` is in `ranked`
        if own := next(found, None):
            table, self.own = own
            page = self.pages.index((table, self.own - self.own % size))
        self.page = Page(self.pages, page, 1)
        self.table, start = self.page.items[0]
        self.ranked = ranked[self.table]
        self.tiebreaks = self.table.tiebreaks
        self.summary = self.table.summary if league.round else None
        self.team_points = _team_points(league, self.table)
        told = self.team_points.values()  # by the caveats
        self.explained = [figure for figure in self.table.figures if figure.tiebreak and figure not in told]
        self.uneven = len({row.rounds for row in self.ranked}) > 1
        self.show(start, size)

    def show(self, start: int, count: int) -> None:
        self.start, self.rows = start, self.ranked[start : start + count]
        lines = [] if self.under else self._lines_across()
        self._dividers = [line for line in lines if start < line.above <= start + count]
        self.rules: dict[int, str] = {}
        for line in self._dividers:
            self.rules.setdefault(line.above - start, line.label)

    def _lines_across(self) -> list[Divider]:
        """They run under the last to make the cut, to go up, to stay up and to have a place."""
        league, ranked = self.league, self.ranked
        is_final = self.after_round == NOW or self.after_round >= league.table_rounds
        top = _cut(league, ranked, is_final) or _promotion(league, ranked)
        if self.by_knockout:
            return list(filter(None, (top, None if league.table_rounds else self._relegation())))
        return list(filter(None, (top, self._relegation(), _too_few_games(ranked))))

    def _relegation(self) -> Divider | None:
        """Whoever has left takes one of those places, wherever they stand. Groups share theirs."""
        league, rows = self.league, self._everyone.rows
        if not league.relegation_places or not rows or rows[0].rank == rows[-1].rank:
            return None
        stayed = [row for row in rows if not league.entries[row.entry].left]
        safe = stayed[: max(len(rows) - league.relegation_places, 0)]
        entries = {row.entry for row in safe}
        above = max((at for at, row in enumerate(self.ranked, 1) if row.entry in entries), default=0)
        tied = bool(safe) and len(safe) < len(stayed) and safe[-1].rank == stayed[len(safe)].rank
        label = say("relegation", "the label of a line across the standings")
        return Divider(above, label, tied) if 0 < above < len(self.ranked) else None

    def _ranked(self, table: LeagueTable) -> Sequence[LeagueRow]:
        """Of those who share a rank, whoever was put through the cut comes first."""
        if self.under:
            return in_class(self.league, table.rows, self.under)
        if self.by_knockout:
            return table.rows
        seeds = set(self.league.stage.seeds)
        return sorted(table.rows, key=lambda row: (row.rank, row.entry not in seeds))

    @property
    def title(self) -> str:
        if self.under:
            return f"U{self.under} · {self._moment}"
        return f"{group_name(self.table.group)} · {self._moment}" if self.table.group else self._moment

    @property
    def _moment(self) -> str:
        league, number = self.league, self.after_round or self.league.round
        if self.by_knockout:
            return say("Final placing") if league.played_out or league.ended else say("Placing so far")
        if (league.stage.has_bracket or league.cut_is_due) and number >= league.table_rounds:
            return say("Standings before the cut")
        if self.latest and (league.ended or league.played_out):
            return say("Final standings")
        if not league.settings.has_rounds:
            return say("Standings") if number else say("Standings before the start")
        if number == 0:
            return say("Standings before round 1")
        count = league.table_rounds
        if self.latest and not league.round_complete:
            return say("Standings during round {number} of {count}", number=number, count=count)
        return say("Standings after round {number} of {count}", number=number, count=count)

    @property
    def extent(self) -> str:
        first, last, count = self.start + 1, self.start + len(self.rows), len(self.ranked)
        if len(self.rows) == count:
            return ""
        return say("{first}–{last} of {count}", "the lines in view", first=first, last=last, count=count)

    def columns(self) -> list[Column]:
        return [
            Column(
                figure.head,
                figures(
                    [row.value_of(figure) for row in self.rows],
                    figure.percent or bool(figure.tiebreak and figure.tiebreak.percent),
                ),
            )
            for figure in self.table.figures
        ]

    @property
    def tournament(self) -> Tournament:
        """The games behind this page's table, for a crosstable."""
        whole = Crosstable(self.league, self.after_round or None)
        return (whole.groups[self.table.group - 1] if self.table.group else whole).tournament

    def adjustments(self, row: LeagueRow) -> list[Adjustment]:
        return self.league.adjustments(row.entry, self.after_round or None)

    def summaries(self) -> list[Column]:
        """The record, or how far each got in a knockout, where the table has either."""
        if not (summary := self.summary):
            return []
        return [Column(summary.head, [summary.of(row.entry) for row in self.rows])]

    def rounds_played(self) -> list[Column]:
        """The column is shown only where the counts differ."""
        head = ROUNDS_HEAD() if self.league.settings.has_rounds else GAMES_HEAD()
        return [Column(head, [str(row.rounds) for row in self.rows])] if self.uneven else []

    def caveats(self) -> Iterator[str]:
        """What the figures do not say by themselves. These name nobody, so they need no escaping."""
        if self.by_knockout and not self.league.table_rounds:
            yield say("Placed by how far each has got.")
        elif self.by_knockout and self.league.groups:
            yield say("Placed by the knockout, then the place in the group.")
        elif self.by_knockout:
            yield say("Placed by the knockout, then the table.")
        if self.team_points:
            yield _which_points(self.team_points)
        if self.table.undecided:
            yield _undecided(self.league, self.table.undecided)
        size, groups = self.league.settings.cut_size, self.league.settings.groups
        if size and groups and size % groups and self.league.cut_to_come:
            yield who_goes_through(size, groups)
        drawn: dict[int, Divider] = {}
        for line in self._dividers:
            if (first := drawn.setdefault(line.above, line)) is not line:
                yield say("The {label} line is also the {other} line.", label=first.label, other=line.label)
        yield from (
            say("The {label} line splits a tie.", label=line.label) for line in self._dividers if line.tied
        )
        if any(row.needs for row in self.rows) and not self.by_knockout and self.league.round:
            yield say_n(
                "A place takes {count} game.",
                "A place takes {count} games.",
                self.league.settings.games_for_a_place,
            )

    def remarks(self) -> Iterator[str]:
        """About the tie-breaks and the players in view."""
        league, table = self.league, self.table
        if self.latest and league.played_out and not (self.under or self.page.number):
            yield from class_prizes(league)
        yield from map(prose, table.warnings)
        for status, heading in ABSENT.items():
            if rows := [row for row in self.rows if league.entries[row.entry].status is status]:
                yield f"{heading}: {_names(rows)}."
        declined = [row for row in self.rows if league.entries[row.entry].declined]
        if declined and has_knockout(league):
            yield say("Not playing the knockout: {names}.", names=_names(declined))
        for mark in sorted({mark for row in self.rows for mark in row.marks}):
            yield f"{MARKS.get(mark, mark)}: {_names([row for row in self.rows if mark in row.marks])}."
        adjustments = (
            f"{_names([row])}: {adjusted(league, adjustment)}"
            for row in self.rows
            for adjustment in self.adjustments(row)
        )
        yield at_most(adjustments, 4)


def _team_points(league: League, table: LeagueTable) -> dict[Primary, Figure]:
    """The columns of match points and of game points, as far as the table has them."""
    if not (league.settings.has_boards and league.table_rounds):
        return {}
    primary = league.settings.primary_score
    [secondary] = set(Primary) - {primary}
    kinds = {POINTS: primary, TEAM_TIEBREAKS[0]: secondary}
    return {kinds[figure.key]: figure for figure in table.figures if figure.key in kinds}


def _which_points(columns: dict[Primary, Figure]) -> str:
    match, game = columns.get(Primary.MATCH_POINTS), columns.get(Primary.GAME_POINTS)
    if match and game:
        return say("{MP} are match points, and {GP} the boards' game points.", MP=match.head, GP=game.head)
    if match:
        return say("{MP} are match points.", MP=match.head)
    return say("{GP} are the boards' game points.", GP=columns[Primary.GAME_POINTS].head)


def _undecided(league: League, count: int) -> str:
    if league.matches:
        to_play = say_n("{count} match still to play.", "{count} matches still to play.", count)
        games = say_n("{count} match without a result", "{count} matches without a result", count)
    elif league.pods:
        to_play = say_n("{count} table still to play.", "{count} tables still to play.", count)
        games = say_n("{count} table without a result", "{count} tables without a result", count)
    else:
        to_play = say_n("{count} game still to play.", "{count} games still to play.", count)
        games = say_n("{count} game without a result", "{count} games without a result", count)
    if league.ended:
        return say("Left: {games}.", "what remained when the league ended", games=games)
    return to_play if league.without_rounds else say("Provisional: {games}.", games=games)


def class_prizes(league: League) -> Iterator[str]:
    for under, entries in class_winners(league).items():
        yield say(
            "Best U{rating}: {names}.",
            rating=under,
            names=listed((name(league, entry) for entry in entries), most=4),
        )


def _names(rows: Sequence[LeagueRow]) -> str:
    return escape(listed((shorten_name(row.name, 20) for row in rows), most=4))


def _cut(league: League, ranked: Sequence[LeagueRow], is_final: bool) -> Divider | None:
    seeds = league.stage.seeds
    own = {row.entry for row in ranked}.intersection(seeds)
    if seeds:
        size = len(own)
    elif league.ended:
        return None
    else:
        size = (league.settings.cut_size or 0) // (league.settings.groups or 1)
    has_withdrawn = league.table_stage.has_withdrawn
    gone = {entry.id for entry in league.entries.values() if entry.declined or has_withdrawn(entry)}
    places = [
        at for at, row in enumerate(ranked) if row.entry not in gone and not league.lacks_games(row.entry)
    ]
    if not league.table_rounds or not 0 < size <= len(places):
        return None
    nobody_below = places[size - 1] == len(ranked) - 1
    all_level = ranked[0].rank == ranked[-1].rank
    if nobody_below or (all_level and not seeds):
        return None
    made_from_it = bool(seeds) and is_final
    if made_from_it and {ranked[place].entry for place in places[:size]} != own:
        return None  # a correction has changed the table since, and the seeds stay as they were cut
    last, *following = places[size - 1 : size + 1]
    tied = any(ranked[last].rank == ranked[place].rank for place in following)
    label = say("top {count}", "the label of a line across the standings", count=size)
    return Divider(last + 1, label, tied and not made_from_it)


def _promotion(league: League, ranked: Sequence[LeagueRow]) -> Divider | None:
    """The line is drawn only where this table alone decides promotion."""
    count = league.promotion_places
    stayed = ((at, row.entry) for at, row in enumerate(ranked) if not league.entries[row.entry].left)
    places = [at for at, entry in stayed if not league.lacks_games(entry)]
    later = league.settings.cut_size or league.stage.has_bracket or league.settings.groups
    if later or not 0 < count < len(places) or ranked[0].rank == ranked[-1].rank:
        return None
    last, following = places[count - 1 : count + 1]
    label = say("promotion", "the label of a line across the standings")
    return Divider(last + 1, label, ranked[last].rank == ranked[following].rank)


def _too_few_games(ranked: Sequence[LeagueRow]) -> Divider | None:
    placed = sum(not row.needs for row in ranked)
    label = say("too few games", "the label of a line across the standings")
    return Divider(placed, label) if 0 < placed < len(ranked) else None


def legend(view: TablePage, columns: Iterable[Column]) -> list[str]:
    """An item for each of those columns that needs one."""
    words = {figure.head: _name(figure.tiebreak, figure.head) for figure in view.explained if figure.tiebreak}
    words |= {figure.head: figure.meaning for figure in view.table.figures if figure.meaning}
    words |= {ROUNDS_HEAD(): say("rounds played"), GAMES_HEAD(): say("games played")}
    if view.summary:
        words[view.summary.head] = view.summary.meaning
    return [f"{column.head}: {words[column.head]}" for column in columns if column.head in words]


def _name(tiebreak: Tiebreak, head: str) -> str:
    if head == tiebreak.name:
        return say("in all", "what a column holds: the total")
    return str(_BRIEFLY.get(tiebreak.code.partition("/")[0], tiebreak.name))


def unbroken(items: Iterable[str]) -> str:
    """A picture's legend wraps only between its items."""
    return "\u00a0· ".join(item.replace(" ", "\u00a0") for item in items)


def across_groups(whole: Crosstable, entry: int, versus: int) -> Iterator[Section]:
    """Compare an entry with somebody of another group, or with rivals for a place that only some get."""
    league = whole.league
    if not league.settings.groups:
        return
    table = whole.of(entry)
    size = len(league.stage.seeds) or league.settings.cut_size
    lines = [who_goes_through(size, league.settings.groups)] if size else []
    rivals = [entry, versus] if versus and versus not in table.numbers else _rivals(whole, entry, size)
    if rivals:
        per_game = len({group.games_each for group in whole.groups}) > 1
        rule = say(
            "Between groups, the place in the group counts first, then points, "
            "then the tie-breaks that need no meeting."
        )
        uneven = say("The groups differ in size, so totals are per game.")
        lines.append(f"{rule} {uneven}" if per_game else rule)
        lines += (_figures(whole.of(rival), rival, per_game) for rival in rivals)
    if lines:
        yield Section(say("Across the groups"), tuple(lines))


def _rivals(whole: Crosstable, entry: int, size: int | None) -> list[int]:
    """The rivals have the entry's place in their group, if the cut takes only some of them."""
    slots = line_up(whole)
    if not size or size >= len(slots) or slots[size].place != slots[size - 1].place:
        return []
    level = [
        whole.entries[number] for slot in slots if slot.place == slots[size].place for number in slot.level
    ]
    return level if entry in level else []


def _figures(table: Crosstable, entry: int, per_game: bool) -> str:
    row = next(own for own in table.standings if own.number == table.numbers[entry])
    pool = table.pool if per_game else table.pool._replace(games=1)
    values = (
        f"{tiebreak.code} {tiebreak.show(value)}"
        for tiebreak, value in compared(pool, row)
        if not tiebreak.family.place
    )
    return say(
        "{player}, {nth} in {group}: {figures}.",
        player=row.name,
        nth=ordinal(row.rank),
        group=group_name(table.group),
        figures=", ".join([say("points {points}", points=rounded(row.points / pool.games)), *values]),
    )
