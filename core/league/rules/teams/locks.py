"""When a board can no longer be changed, and by whom."""

from core.errors import Refusal
from core.language import say
from core.league.change import Change
from core.league.model import Board, Game
from core.league.rules.rounds import advancing
from core.league.rules.sites.sightings import have_met
from core.league.state import League


def locks_at(league: League) -> int | None:
    """When the next round's line-ups lock, where it has a time."""
    comes_out = advancing.next_slot(league) if league.round else league.settings.starts
    lead = league.settings.lineup_deadline
    return comes_out - lead if comes_out and lead else None


def is_past_the_deadline(league: League, now: int) -> bool:
    deadline = league.rounds[league.round].deadline
    return deadline is not None and now >= deadline


def is_unplayed(league: League, board: Board) -> bool:
    game = league.games.get(board.game or 0)
    return game is None or not (game.decision or game.reports or game.said_played or have_met(league, game))


def has_turned_up(game: Game, player: int) -> bool:
    """They have said that they are there, or that their opponent is not."""
    arrived = game.time_to_keep and game.arrival_of(player)
    return bool(arrived or game.early_claim_by(player) or (game.claim and game.claim.by == player))


def has_begun(game: Game, now: int) -> bool:
    """It may be being played, or be a no-show. A new player on its board would wipe out either."""
    is_time = game.time_to_keep is not None and game.time_to_keep.time <= now
    return is_time or any(has_turned_up(game, player) for player in game.sides)


def obstacle(league: League, board: Board | None, moderating: bool, now: int) -> str:
    """Why its player cannot be changed, if so. None is a board of the next round."""
    if board and not is_unplayed(league, board):
        return say(
            "That game has a result or a report, or has begun on the site, so its player stays. "
            "A moderator can rule on it."
        )
    if moderating:
        return ""
    if board is None:
        locks = locks_at(league)
        if locks and now >= locks:
            return say(
                "Line-ups for the next round are locked. Once it is out, you can replace a player again."
            )
    elif is_past_the_deadline(league, now):
        return say("The round's deadline has passed, so only a moderator can change a board now.")
    elif board.game and has_begun(league.games[board.game], now):
        return say(
            "That game's time has come, a player has arrived, or a no-show is claimed. "
            "Only a moderator can change its board now."
        )
    return ""


def require_unlocked(change: Change, board: Board | None = None) -> None:
    if why := obstacle(change.league, board, change.member.moderates(change.league), change.now):
        raise Refusal(why)
