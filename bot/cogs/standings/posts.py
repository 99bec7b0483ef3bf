"""The standings as the league's channel gets them."""

from dataclasses import replace

from bot.cogs.knockout.cards import bracket_card
from bot.cogs.rounds.cards import withdrawn
from bot.cogs.standings import cards
from bot.cogs.standings.crosstable import Sheet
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
    """For the channel, where the final ones come with the first page of the crosstable."""
    message = cards.standings(league, after_round)
    if not (
        message.embed and after_round in (cards.NOW, league.round) and (league.ended or league.played_out)
    ):
        return message
    sheet = Sheet(league, after_round)
    full = Button("Full crosstable", action("crosstable", league.id, after_round, 0, 0))
    return replace(message, picture=sheet.picture(), rows=[*message.rows, [full] if sheet.extent else []])
