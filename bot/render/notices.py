"""Each notice as the messages it stands for, given the league as it is at delivery."""

from bot.render import games, leagues, rounds, standings
from bot.render.message import Message
from core.league import notices
from core.league.state import League


def render(league: League, notice: notices.Notice) -> list[Message]:
    match notice:
        case notices.SignUpCard():
            return [leagues.sign_up_card(league)]
        case notices.Pairings():
            return rounds.announcement(league, notice.round)
        case notices.RoundStandings():
            return [standings.standings(league, notice.round)]
        case notices.Farewell():
            return [leagues.farewell(league)]
        case notices.GameNotice():
            return [_about_game(league, notice)]
    raise NotImplementedError(notice)


def _about_game(league: League, notice: notices.GameNotice) -> Message:
    game = league.games[notice.game]
    match notice:
        case notices.ReportCard():
            return games.report_card(league, game, notice.report)
        case notices.ResultGiven():
            return games.result_given(league, game)
        case notices.OpponentLeft():
            return games.opponent_left(league, game, notice.entry)
    raise NotImplementedError(notice)
