"""Each notice as the messages it stands for, given the league as it is at delivery."""

from dataclasses import replace

from bot.render import (
    deadlines,
    games,
    knockout,
    leagues,
    match,
    players,
    rounds,
    ruling,
    scheduling,
    settings,
    transfers,
)
from bot.render.crosstable import posted_standings
from bot.render.message import Message
from bot.render.standings import standings
from core.league import notices
from core.league.state import League


def render(league: League, notice: notices.Notice, now: int) -> list[Message]:
    match notice:
        case notices.Pairings(number, log) if number <= league.round and league.rounds[number].log == log:
            return rounds.announcement(league, number)
        case notices.Reminder():
            return deadlines.reminder(league, notice.games, now)
        case notices.DeadlinePassed():
            return deadlines.passed(league, notice.games)
        case notices.Invitation():
            return transfers.invitation(league, notice.people)
        case notices.CheckInCall():
            return players.check_in_call(league)
        case notices.GameNotice():
            return [_about_a_game(league, notice, now)]
    return [_about_a_round(league, notice) or _about_the_league(league, notice)]


def _about_a_round(league: League, notice: notices.Notice) -> Message | None:
    match notice:
        case notices.RoundStandings(number) if number <= league.round:
            mid_knockout = league.in_knockout(number) and number < league.planned_rounds
            return knockout.bracket_card(league) if mid_knockout else posted_standings(league, number)
        case notices.Pairings() | notices.RoundStandings():
            return Message(f"Round {notice.round} was withdrawn.", outdated=True)
        case notices.Withdrawal():
            return Message(
                f"A moderator has withdrawn round {notice.round}. Please wait for its next announcement."
            )
        case notices.RoundExtension():
            return deadlines.round_extended(league, notice.round)
        case notices.StillWaiting():
            return deadlines.still_waiting(league, notice.log)
        case notices.DraftForReview():
            return deadlines.for_review(league, notice.log)
        case notices.Stuck():
            return deadlines.stuck(league, notice.round)
        case notices.RulingCard():
            return ruling.case(league, league.games.get(notice.game), notice.case)
    return None


def _about_the_league(league: League, notice: notices.Notice) -> Message:
    match notice:
        case notices.SignUpCard():
            return leagues.sign_up_card(league)
        case notices.LiveStandings():
            table = standings(league)
            return replace(table, content="**Live standings**", outdated=not league.settings.live_standings)
        case notices.Bracket():
            return knockout.bracket_card(league)
        case notices.Farewell():
            return leagues.farewell(league)
        case notices.Rescored():
            return settings.rescored(league, notice.settings)
        case notices.ByeNews():
            return players.bye_news(league, notice.entry, notice.round)
        case notices.AdjustmentNews():
            return players.adjustment_news(league, notice.entry, notice.note)
        case notices.StatusNews():
            return players.status_news(league, notice.entry, notice.note)
        case notices.SeatNews():
            return players.seat(league, notice.entry, public=True)
    raise NotImplementedError(notice)


def _about_a_game(league: League, notice: notices.GameNotice, now: int) -> Message:
    game = league.games.get(notice.game)
    if game is None or game.void:
        return Message("This game is no longer part of the league.", outdated=True)
    match notice:
        case notices.Room():
            return match.room(league, game)
        case notices.ReportCard():
            return games.report_card(league, game, notice.report, now)
        case notices.ResultGiven():
            return games.result_given(league, game, notice.corrected)
        case notices.Postponement():
            return games.postponement(league, game, notice.note)
        case notices.TakenBack():
            return games.taken_back(league, game, notice.note, notice.own_game)
        case notices.OpponentLeft():
            return games.opponent_left(league, game, notice.entry)
        case notices.OfferCard():
            return scheduling.offer_card(league, game, notice.offer, now)
        case notices.TimeAgreed():
            return scheduling.time_agreed(league, game, notice.offer)
        case notices.TimeReminder():
            return scheduling.time_reminder(league, game, notice.offer, now)
        case notices.ArrivalNews():
            return scheduling.arrival(league, game, notice.entry, notice.offer, now)
        case notices.ClaimCard():
            return scheduling.claim_card(league, game, notice.claim, now)
        case notices.GameExtension():
            return deadlines.game_extended(league, game)
    raise NotImplementedError(notice)
