"""What the clock has to say: reminders, deadlines, and the next round."""

from collections.abc import Sequence
from dataclasses import replace

from bot.render import games, rounds
from bot.render.message import Button, Message, Style, action
from bot.render.paging import fitted, pinging
from bot.render.queue import standing
from bot.render.ruling import to_moderators
from bot.render.text import accounts, escape, mention, when
from core.league import casework
from core.league.model import Game
from core.league.rules import timers
from core.league.rules.clock import owing
from core.league.state import League

_NOTHING = [Message("Those games are all settled.", outdated=True)]


def _open(league: League, ids: Sequence[int]) -> list[Game]:
    return [league.games[game] for game in ids if game in league.undecided and not league.ended]


def _for_players(league: League, lines: list[str], entries: Sequence[int]) -> list[Message]:
    button = Button("My match", action("match", league.id), Style.primary)
    return pinging(lines, accounts(league, entries), [button])


def reminder(league: League, ids: Sequence[int], now: int) -> list[Message]:
    lines, entries = [], []
    for game in _open(league, ids):
        deadline, owed_by = league.deadline_of(game), owing(league, game)
        if deadline and deadline > now and owed_by:
            what = "confirm or dispute the report" if game.reports else "play and report"
            lines.append(
                f"{' and '.join(mention(league, it) for it in owed_by)}: {what} {when(deadline, 'R')}."
            )
            entries += owed_by
    return _for_players(league, ["**Reminder**", *lines], entries) if lines else _NOTHING


def passed(league: League, ids: Sequence[int]) -> list[Message]:
    late = [
        game
        for game in _open(league, ids)
        if game.expired == league.deadline_of(game) and owing(league, game)
    ]
    if not late:
        return _NOTHING
    lines = [f"{mention(league, game.first)} vs {mention(league, game.second)}" for game in late]
    heading = "**The deadline has passed** for these games. If yours was played, report or confirm it now."
    messages = _for_players(
        league, [heading, *lines], [side for game in late for side in owing(league, game)]
    )
    if not league.home.moderator_channel and any(casework.trouble(league, game) for game in late):
        messages.append(to_moderators(league, "Moderators can rule on them in `/mod queue`."))
    return messages


def round_extended(league: League, number: int) -> Message:
    deadline = league.rounds[number].deadline if number <= league.round else None
    return Message(
        f"Round {number} "
        + (f"now has its deadline on {when(deadline)}." if deadline else "has no deadline.")
    )


def game_extended(league: League, game: Game) -> Message:
    deadline = league.deadline_of(game)
    return games.to_both(
        league, game, f"You now have until {when(deadline)}." if deadline else "You have no deadline."
    )


def still_waiting(league: League, log: int) -> Message:
    current = league.round and league.rounds[league.round].log == log and timers.advances_itself(league)
    blockers = timers.holding_up(league) if current else []
    if not blockers:
        return Message("The wait for the next round is over.", outdated=True)
    lines = [f"- {escape(league.title(game))}: {standing(league, game)[1]}" for game in blockers]
    return Message(
        f"**Round {league.round + 1} is waiting** for these, and goes on once they are settled:\n"
        f"{fitted(lines, 1800)}"
    )


def for_review(league: League, log: int) -> Message:
    draft = league.draft
    if not (
        draft
        and draft.publish_at
        and timers.advances_itself(league)
        and league.rounds[league.round].log == log
    ):
        return Message("That draft is no longer waiting.", outdated=True)
    goes_out = when(draft.publish_at, "R")
    text = f"Round {draft.round} is drafted, and goes out {goes_out} unless a moderator discards it."
    if league.home.moderator_channel:
        shown = rounds.draft(league, draft)
        return to_moderators(league, f"{text}\n{shown.content}", shown)
    return replace(
        to_moderators(league, text), rows=[[Button("Review", action("draft", league.id, draft.id, 0))]]
    )


def stuck(league: League, number: int) -> Message:
    return to_moderators(
        league, f"I could not draft round {number}. `/round pair` says why, and tries again."
    )
