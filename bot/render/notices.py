"""Each notice as the messages it stands for, given the league as it is at delivery."""

from bot.render import games, knockout, leagues, players, rounds, settings, standings
from bot.render.message import Message
from core.league import notices
from core.league.state import League


def render(league: League, notice: notices.Notice) -> list[Message]:
    match notice:
        case notices.SignUpCard():
            return [leagues.sign_up_card(league)]
        case notices.Pairings() | notices.RoundStandings() if _withdrawn(league, notice):
            return [Message(f"Round {notice.round} was withdrawn.", outdated=True)]
        case notices.Pairings():
            return rounds.announcement(league, notice.round)
        case notices.Withdrawal():
            return [
                Message(f"Round {notice.round} is withdrawn. Please don't play it: new pairings will follow.")
            ]
        case notices.ByeNews():
            return [players.bye_news(league, notice.entry, notice.round)]
        case notices.Rescored():
            return [settings.rescored(league, notice.settings)]
        case notices.AdjustmentNews():
            return [players.adjustment_news(league, notice.entry, notice.note)]
        case notices.StatusNews():
            return [players.status_news(league, notice.entry, notice.note)]
        case notices.Bracket():
            return [knockout.bracket_card(league)]
        case notices.RoundStandings() if (
            league.in_knockout(notice.round) and notice.round < league.planned_rounds
        ):
            return [knockout.bracket_card(league)]
        case notices.RoundStandings():
            return [standings.standings(league, notice.round)]
        case notices.Farewell():
            return [leagues.farewell(league)]
        case notices.GameNotice():
            return [_about_game(league, notice)]
    raise NotImplementedError(notice)


def _withdrawn(league: League, notice: notices.Pairings | notices.RoundStandings) -> bool:
    if notice.round > league.round:
        return True
    return isinstance(notice, notices.Pairings) and league.rounds[notice.round].log != notice.log


def _about_game(league: League, notice: notices.GameNotice) -> Message:
    game = league.games.get(notice.game)
    if game is None or game.void:
        return Message("This game is no longer part of the league.", outdated=True)
    match notice:
        case notices.ReportCard():
            return games.report_card(league, game, notice.report)
        case notices.ResultGiven():
            return games.result_given(league, game, notice.corrected)
        case notices.Postponement():
            return games.postponement(league, game, notice.note)
        case notices.TakenBack():
            return games.taken_back(league, game, notice.note, notice.own_game)
        case notices.OpponentLeft():
            return games.opponent_left(league, game, notice.entry)
    raise NotImplementedError(notice)
