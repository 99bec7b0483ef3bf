"""The standings as the league's channel gets them."""

from dataclasses import replace

from bot.cogs.knockout.cards import bracket_card
from bot.cogs.rounds.cards import withdrawn
from bot.cogs.standings import cards
from bot.cogs.standings.picture import picture
from bot.cogs.standings.view import PAGE_SIZE, View
from bot.render.message import Button, Message, action
from bot.render.notices import shows
from core.league import notices
from core.league.state import League


@shows(notices.RoundStandings)
def after_a_round(league: League, notice: notices.RoundStandings, _now: int) -> Message:
    if notice.round > league.round:
        return withdrawn(notice.round)
    if league.stage_of(notice.round).has_bracket and notice.round < league.planned_rounds:
        return bracket_card(league)
    return posted_standings(league, notice.round)


@shows(notices.LiveStandings)
def live(league: League, _notice: notices.LiveStandings, _now: int) -> Message:
    table = cards.standings(league)
    return replace(table, content="**Live standings**", outdated=not league.settings.live_standings)


def posted_standings(league: League, after_round: int = cards.NOW) -> Message:
    """For the channel, where the first page comes with its picture."""
    view = View(league, after_round, whole=PAGE_SIZE)
    message = cards.as_text(view)
    if not view.ranked:
        return message
    buttons, turning = message.rows
    if view.latest and (league.ended or league.played_out):
        whole = Button("Crosstable", action("crosstable", league.id, after_round, 0, 0))
        buttons = [*buttons[:2], whole]  # a fourth would wrap, and the bracket has its own post
    return replace(message, picture=picture(view), rows=[buttons, turning])
