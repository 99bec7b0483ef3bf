"""The standings as the league's channel gets them."""

from dataclasses import replace

from bot.cogs.rounds.knockout import bracket_card
from bot.cogs.rounds.round_cards import withdrawn
from bot.cogs.standings import cards
from bot.cogs.standings.picture import picture
from bot.render.message import Button, Message, action
from bot.render.notices import shows
from bot.views.standings import NOW, ONE_PAGE, PAGE_SIZE, TablePage
from core.league import notices
from core.league.state import League


@shows(notices.RoundStandings)
def after_a_round(league: League, notice: notices.RoundStandings, _now: int) -> Message | list[Message]:
    if notice.round > league.round:
        return withdrawn(league, notice.round)
    if league.stage_of(notice.round).has_bracket and notice.round < league.planned_rounds:
        return bracket_card(league)
    return posted_standings(league, notice.round)


@shows(notices.LiveStandings)
def live(league: League, _notice: notices.LiveStandings, _now: int) -> list[Message]:
    first, *others = (_for_the_channel(it) for it in _first_pages(league, NOW, ONE_PAGE))
    tables = [replace(first, content="**Live standings**"), *others]
    return [replace(it, outdated=not league.settings.live_standings) for it in tables]


def posted_standings(league: League, after_round: int = NOW) -> list[Message]:
    """The first page of each table, with its picture."""
    return [_with_its_picture(view) for view in _first_pages(league, after_round, PAGE_SIZE)]


def _first_pages(league: League, after_round: int, whole: int) -> list[TablePage]:
    first = TablePage(league, after_round, whole=whole)
    later = (page for page, (_, start) in enumerate(first.pages) if page and not start)
    return [first, *(TablePage(league, after_round, page, whole=whole) for page in later)]


def _for_the_channel(view: TablePage) -> Message:
    """Without the menus, as the other groups have posts of their own. The arrows stay if it has pages."""
    message = cards.as_text(view)
    return replace(message, rows=message.rows[: 2 if view.extent else 1])


def _with_its_picture(view: TablePage) -> Message:
    league, message = view.league, _for_the_channel(view)
    if not view.ranked:
        return message
    buttons, *turning = message.rows
    if view.latest and (league.ended or league.played_out):
        whole = Button("Crosstable", action("crosstable", league.id, view.after_round, view.page.number, 0))
        buttons = [*buttons[:2], whole]  # a fourth would wrap, and the bracket has its own post
    return replace(message, picture=picture(view), rows=[buttons, *turning])
