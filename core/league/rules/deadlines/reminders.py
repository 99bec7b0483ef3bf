"""Reminders, the last call, and players' answers to it."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from core.errors import Refusal
from core.language import say
from core.league import events, notices
from core.league.change import Change, moderators_only, require_running
from core.league.model import Game
from core.league.rules.deadlines.extensions import later
from core.league.rules.results.reports import open_game
from core.league.rules.rulings import cases
from core.league.rules.rulings.suggestions import forfeiting, suggest
from core.league.settings import DAY, timings
from core.league.state import League


def owing(league: League, game: Game) -> list[int]:
    """Who has yet to do something for the game to have a result."""
    if game.id not in league.undecided or game.dispute or game.claim:
        return []
    return [game.opponent_of(game.reports[-1].by)] if game.reports else list(game.sides)


def lacks_a_time(league: League, game: Game) -> bool:
    """And its players could be expected to agree one."""
    taken_up = game.time_to_keep or game.reports or game.claim or game.said_played or game.postponed
    is_long = (league.timings(game).round_length or DAY) >= DAY
    is_due = game.made or not league.is_in_no_round(game)
    can_agree = all(map(league.accounts_of, game.sides))
    return game.id in league.undecided and is_long and bool(is_due) and can_agree and not taken_up


def reminder_time(league: League, game: Game, deadline: int) -> int:
    """A pair without a time is reminded in mid-round, while there is still room to find one.

    Two who have both written in their thread are finding one already.
    """
    settings = league.timings(game)
    at = deadline - timings.reminder_lead(settings)
    are_talking = game.talk and len(game.talk.writers) == 2
    if not (game.reminded_of or are_talking) and lacks_a_time(league, game):
        at = min(at, (max(league.round_of(game).published, game.began, league.paused_until) + deadline) // 2)
    return timings.at_a_decent_hour(settings, at)


def remind(change: Change, games: Sequence[Game]) -> None:
    league = change.league
    change.record(*(events.Reminded(game.id, league.deadline_of(game) or 0) for game in games))
    worth_it = [game for game in games if _needs_reminding(league, game, change.now)]
    change.notify(*(notices.Reminder(some, change.number) for some in by_message(league, worth_it)))


def by_message(league: League, games: Sequence[Game]) -> list[tuple[int, ...]]:
    """A league that keeps its games in another channel hears of each in its own thread."""
    apart = [game.id for game in games if league.home.games_channel and game.id in league.threads]
    together = tuple(sorted({game.id for game in games}.difference(apart)))
    return [*((game,) for game in apart), *filter(None, [together])]


def _needs_reminding(league: League, game: Game, now: int) -> bool:
    """Not of a deadline that has passed or was only just extended, nor with the last call so near."""
    settings, time_left = league.timings(game), (league.deadline_of(game) or 0) - now
    if (
        time_left <= 0
        or game.expired
        or now < game.made + timings.game_lead(settings)
        or not owing(league, game)
    ):
        return False
    if cases.is_watched(league, game) and time_left < 1.5 * timings.last_call(settings):
        return False
    has_a_date = game.agreed and game.agreed.time + timings.time_to_play(settings) > now
    return bool(game.reports) or not has_a_date


def to_nudge(league: League, now: int) -> list[Game]:
    """Not a pair whose agreed time is still to come, nor two guests."""
    return [
        game
        for game in league.open_games()
        if game.round <= league.round
        and any(league.accounts_of(side) for side in owing(league, game))
        and (game.reports or not game.agreed or game.agreed.time < now)
    ]


def may_nudge(league: League, now: int) -> bool:
    return now >= league.rounds[league.round].nudged_at + timings.game_lead(league.timings_of(league.round))


@moderators_only
def nudge(change: Change) -> list[Game]:
    require_running(change.league)
    if not (games := to_nudge(change.league, change.now)):
        raise Refusal(say("Nobody owes a game just now, apart from those who have a time agreed."))
    if not may_nudge(change.league, change.now):
        raise Refusal(say("They have only just been nudged. Give them a little time."))
    change.record(events.Nudged())
    change.notify(notices.Nudge(tuple(game.id for game in games), change.number))
    return games


def remind_of_time(change: Change, game: Game) -> None:
    """Remind the players of their agreed time before it comes.

    Once it is long past, its cards are brought up to date.
    """
    assert game.agreed
    if game.reminded_of_offer == game.agreed.id:
        change.record(events.TimePassed(game.id, game.agreed.id))
        return
    change.record(events.RemindedOfTime(game.id, game.agreed.id))
    change.notify(notices.TimeReminder(game.id, game.agreed.id))


def call_last(change: Change, games: Sequence[Game]) -> None:
    by_round = defaultdict(list)
    for game in games:
        change.record(events.Warned(game.id, change.league.deadline_of(game) or 0))
        by_round[game.round].append(game)
    for number, own in by_round.items():
        is_late = all(game.agreed and game.agreed.by for game in own)  # theirs waited for their time
        messages = by_message(change.league, own) if is_late else [tuple(game.id for game in own)]
        change.notify(*(notices.LastCall(number, some, change.number) for some in messages))


def ruling_time(league: League, game: Game, now: int) -> int:
    """The deadline, unless a last call that arrives now would leave too little time."""
    deadline = league.deadline_of(game) or 0
    if game.warned_of != deadline:
        return deadline
    settings = league.timings(game)
    # Whoever plays at a set time after the last call must have as long to report it.
    set_for = game.agreed.time if game.agreed and game.has_a_set_time else 0
    played_by = set_for + timings.time_to_play(settings) if set_for <= deadline else 0
    return game.rule_at or max(deadline, max(now, played_by) + timings.least_warning(settings))


def facing_a_forfeit(league: League, game: Game) -> list[int]:
    """Whom the clock would forfeit at the deadline, as things stand."""
    suggestion = suggest(league, replace(game, expired=league.deadline_of(game) or 0))
    if suggestion.clear and cases.is_left_to_the_clock(league, game):
        return forfeiting(game, suggestion.result)
    return []


def faces_the_rule(league: League, game: Game) -> bool:
    """Whether the rule for unplayed games would decide it at the deadline, as things stand."""
    return cases.falls_under_the_rule(league, replace(game, expired=league.deadline_of(game) or 0))


def say_played(change: Change, game_id: int) -> Game:
    """It keeps the clock off the game, even if they never get as far as the result."""
    game, entry = open_game(change, game_id)
    if entry not in game.said_played and not game.reports:
        change.record(events.SaidPlayed(game.id, entry))
    return change.league.games[game.id]


def ask_for_time(change: Change, game_id: int) -> Game:
    """It takes both players, and works once."""
    league = change.league
    game, entry = open_game(change, game_id)
    if league.deadline_of(game) is None:
        raise Refusal(say("That game has no deadline, so take the time that you need."))
    if game.stretched:
        raise Refusal(
            say("You have already had more time for this game. For any more, call a moderator from /match.")
        )
    if entry not in game.want_time:
        change.record(events.TimeWanted(game.id, entry))
    if game.opponent_of(entry) in game.want_time:
        deadline = later(change, league.deadline_of(game), timings.usual_extension(league.timings(game)))
        change.record(events.GameExtended(game.id, deadline, change.now, by_its_players=True))
        if game.claim:  # both now mean to play
            change.record(events.Claimed(game.id, None))
    return league.games[game.id]
