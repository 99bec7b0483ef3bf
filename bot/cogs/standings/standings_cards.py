"""The standings as text and as a picture, privately and as the league's channel gets them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.rounds.knockout import bracket_card
from bot.cogs.rounds.round_cards import withdrawn
from bot.cogs.standings.chances import chances_row
from bot.cogs.teams.team_cards import boards_row
from bot.pictures.values import Chart, Line, Name, Picture
from bot.render.message import SPENT, Button, Menu, Message, action, card
from bot.render.notices import shows
from bot.render.paging import arrows
from bot.render.table import name_room, table
from bot.render.text import escape, width
from bot.views.standings import NOW, ONE_PAGE, PAGE_SIZE, Column, TablePage, legend, unbroken
from core.language import say
from core.league import notices
from core.league.groups import group_name
from core.league.state import League
from core.numbers import say_n
from core.scoring import Row
from core.tournament import RankBy

_FIRST_FEW = 3  # the columns after the points that matter most
_SHORT_NAME = 8  # a name is cut this short to make room for one of those,
_LONGER_NAME = 14  # and this short for a later one


def standings_button(league: League) -> Button:
    return Button(say("Standings"), action("standings", league.id, NOW, 0))


def standings(league: League, after_round: int = NOW, page: int = 0, around: int | None = None) -> Message:
    """`around` is an entry whose page to show."""
    return as_text(TablePage(league, after_round, page, around))


def standings_picture(league: League, after_round: int, page: int, around: int | None = None) -> Message:
    view = TablePage(league, after_round, page, around)
    if not view.ranked:
        return nobody(league)
    back = Button(
        say("Text", "a button: show it as text"),
        action("standings", league.id, after_round, view.page.number),
    )
    return Message(
        _own_rank(view) or f"**{view.title}**",
        rows=[[back, *_turning(view, "standings_picture", "picture_me")]],
        picture=table_picture(view),
    )


def class_table(league: League, after_round: int, under: int, page: int) -> Message:
    view = TablePage(league, after_round, page, under=under)
    if not view.ranked:
        return Message(say("Nobody here has a rating under {rating}.", rating=under), rows=[_classes(view)])
    turns = arrows(view.page.buttons(lambda to: action("class_table", league.id, after_round, under, to)))
    everyone = Button(say("Everyone"), action("standings", league.id, after_round, 0))
    return replace(as_text(view), rows=[[everyone, *turns], _classes(view)])


def _classes(view: TablePage) -> list[Menu]:
    options = [
        (str(under), say("Under {rating}", "a rating class", rating=under))
        for under in view.league.settings.categories
    ]
    opens = action("class_table", view.league.id, view.after_round)
    return [Menu(say("A rating class"), opens, options)] if options else []


def nobody(league: League) -> Message:
    return Message(
        say("Nobody has joined **{league}** yet. Join with `/register`.", league=escape(league.home.name))
    )


def as_text(view: TablePage) -> Message:
    league = view.league
    if not view.ranked:
        return nobody(league)
    block, footer = figures_of(view)
    embed = card(
        view.title,
        " · ".join(filter(None, (escape(league.home.name), view.extent))),
        block,
        *view.caveats(),
        say("Equal numbers are shared ranks.")
        if league.round and any(row.shared for row in view.rows)
        else "",
        *view.remarks(),
        footer=footer,
    )
    buttons = [
        Button(say("Picture"), action("standings_picture", league.id, view.after_round, view.page.number))
    ]
    if league.round and view.latest:
        buttons.insert(0, Button(say("Why my rank?"), action("why_me", league.id)))
    if view.latest:
        buttons += [*chances_row(league), *boards_row(league)]
    if league.stage.has_bracket and league.round and not league.pods:
        buttons.append(Button(say("Bracket"), action("bracket", league.id)))
    return Message(
        _own_rank(view),
        embed,
        [buttons, _turning(view, "standings", "find_me"), _groups(view), _classes(view)],
    )


def _groups(view: TablePage) -> list[Menu]:
    """A menu of the groups, where there are too many pages to turn one by one."""
    firsts = [
        (str(page), group_name(table.group))
        for page, (table, start) in enumerate(view.pages)
        if not start and table.group
    ]
    near = firsts[-25:] if view.table.group > 16 else firsts[:25]
    go = action("standings", view.league.id, view.after_round)
    return [Menu(say("Another group"), go, near)] if len(firsts) > 1 and len(view.pages) > 2 else []


def _own_rank(view: TablePage) -> str:
    if view.own is None:
        return ""
    row = view.ranked[view.own]
    if row.shared:
        rank = say("You are sharing rank **{rank}** of {count}.", rank=row.rank, count=len(view.ranked))
    else:
        rank = say("You are at rank **{rank}** of {count}.", rank=row.rank, count=len(view.ranked))
    needs = say_n(
        "You need {count} more game for a place.", "You need {count} more games for a place.", row.needs
    )
    return f"{rank} {needs}" if row.needs else rank


def _turning(view: TablePage, to_page: str, to_me: str) -> list[Button]:
    place = view.league.id, view.after_round
    turns = view.page.buttons(lambda number: action(to_page, *place, number))
    return [Button(say("Find me"), action(to_me, *place)), *arrows(turns)] if turns else []


def figures_of(view: TablePage) -> tuple[str, str]:
    """The table with the columns that fit, and its legend.

    The record gives way before the first two tie-breaks do. How far each got in a knockout never does.
    """
    names = [row.name for row in view.rows]
    ranks = Column("#", [str(row.rank) for row in view.rows])
    points, *tiebreaks = view.columns()
    summary = view.summaries()
    wanted = [*summary, *tiebreaks] if view.by_knockout else [*tiebreaks[:2], *summary, *tiebreaks[2:]]

    def columns(count: int) -> list[Column]:
        shown = wanted[:count]
        told = [column for column in summary if column in shown]
        rest = [column for column in shown if column not in told]
        if view.by_knockout:
            return [ranks, *told, points, *rest]
        return [ranks, points, *told, *rest, *view.rounds_played()]

    def laid_out(count: int) -> tuple[list[str], Sequence[Sequence[str]]]:
        shown = columns(count)
        return [column.head for column in shown], list(zip(*(column.cells for column in shown), strict=True))

    def fits(count: int) -> bool:
        least = _SHORT_NAME if count <= _FIRST_FEW else _LONGER_NAME
        return name_room(*laid_out(count)) >= min(least, max(map(width, [say("Name"), *names])))

    count = next(filter(fits, range(len(wanted), 0, -1)), 0)
    hidden = sum(column not in columns(count) for column in tiebreaks if view.tiebreaks or view.league.pods)
    items = [
        *legend(view, columns(count)),
        *([say("+{count} more", "columns that are not shown", count=hidden)] if hidden else []),
    ]
    return table(*laid_out(count), names, view.rules), " · ".join(items)


def table_picture(view: TablePage) -> Picture:
    league, moves = view.league, _moves(view)
    ratings = _ratings(view)
    points, *tiebreaks = view.columns()
    told = view.summaries()
    columns = [*ratings, points, *told, *tiebreaks, *view.rounds_played()]
    lines = [
        Line(
            row.rank,
            Name(row.name, row.number),
            [],
            [column.cells[place] for column in columns],
            row.rank if row.shared and league.round else None,
            moves.get(row.number, 0),
        )
        for place, row in enumerate(view.rows)
    ]
    notes = [
        *view.caveats(),
        say("Arrows: places since round {number}.", number=view.table.rounds - 1)
        if any(moves.values())
        else "",
        say("A bar joins a shared rank.") if any(line.shared_rank for line in lines) else "",
    ]
    codes = unbroken(legend(view, columns))
    subtitle = " · ".join(filter(None, (view.title, view.extent)))
    if league.table_rounds:
        summary = "; ".join(_told(row, moves.get(row.number, 0)) for row in view.rows)
    else:
        summary = "; ".join(f"{row.rank} {row.name}" for row in view.rows)
    return Picture(
        "standings.png",
        league.home.name,
        subtitle,
        Chart([], [column.head for column in columns], lines, points_at=len(ratings), rules=view.rules),
        list(filter(None, (codes, " ".join(filter(None, notes))))),
        f"{league.home.name}. {subtitle}. {summary}.",
    )


def in_words(row: Row) -> str:
    points = say_n("{count} point", "{count} points", row.points)
    return f"{'=' if row.shared else ''}{row.rank} {row.name}, {points}"


def _told(row: Row, move: int) -> str:
    if move > 0:
        return f"{in_words(row)}, " + say("up {count}", "places gained", count=move)
    if move < 0:
        return f"{in_words(row)}, " + say("down {count}", "places lost", count=-move)
    return in_words(row)


def _ratings(view: TablePage) -> list[Column]:
    rating = view.league.rating
    if view.league.settings.rank_by is RankBy.RATING or not any(rating(row.entry) for row in view.table.rows):
        return []
    return [
        Column(
            say("Rating", "a column's head for a player's strength, up to 7 letters"),
            [str(rating(row.entry) or "-") for row in view.rows],
        )
    ]


def _moves(view: TablePage) -> dict[int, int]:
    """Places gained since the round before, by start number, for those who had joined by then."""
    league, earlier = view.league, view.table.rounds - 1
    if earlier < 1 or view.by_knockout or view.under:
        return {}
    ranks = {row.number: row.rank for row in league.table_stage.table(earlier).rows_by_group}
    return {
        row.number: ranks[row.number] - row.rank
        for row in view.rows
        if league.entries[row.entry].first_round <= earlier
    }


@shows(notices.RoundStandings)
def after_a_round(league: League, notice: notices.RoundStandings, _now: int) -> Message | list[Message]:
    if notice.round > league.round:
        return withdrawn(league, notice.round)
    if league.stage_of(notice.round).has_bracket and notice.round < league.planned_rounds:
        return SPENT if league.pods else bracket_card(league)
    return posted_standings(league, notice.round)


@shows(notices.WeeklyStandings)
def after_a_week(league: League, _notice: notices.WeeklyStandings, _now: int) -> list[Message]:
    return posted_standings(league)


@shows(notices.LiveStandings)
def live(league: League, _notice: notices.LiveStandings, _now: int) -> list[Message]:
    first, *others = (_for_the_channel(view) for view in _first_pages(league, NOW, ONE_PAGE))
    tables = [replace(first, content=say("**Live standings**")), *others]
    return [replace(message, outdated=not league.settings.live_standings) for message in tables]


def posted_standings(league: League, after_round: int = NOW) -> list[Message]:
    """The first page of each table, with its picture."""
    return [_with_its_picture(view) for view in _first_pages(league, after_round, PAGE_SIZE)]


def _first_pages(league: League, after_round: int, whole: int) -> list[TablePage]:
    first = TablePage(league, after_round, whole=whole)
    later = (page for page, (_, start) in enumerate(first.pages) if page and not start)
    return [first, *(TablePage(league, after_round, page, whole=whole) for page in later)]


def _for_the_channel(view: TablePage) -> Message:
    """The menus go, as the other groups have posts of their own. The arrows stay if it has pages."""
    message = as_text(view)
    return replace(message, rows=message.rows[: 2 if view.extent else 1])


def _with_its_picture(view: TablePage) -> Message:
    league, message = view.league, _for_the_channel(view)
    if not view.ranked:
        return message
    buttons, *turning = message.rows
    if view.latest and (league.ended or league.played_out) and not league.settings.has_pods:
        whole = Button(
            say("Crosstable"), action("crosstable", league.id, view.after_round, view.page.number, 0)
        )
        buttons = [*buttons[:2], whole]  # a fourth would wrap, and the bracket has its own post
    return replace(message, picture=table_picture(view), rows=[buttons, *turning])
