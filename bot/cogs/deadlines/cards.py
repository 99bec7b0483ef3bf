"""Reminders, and deadlines that pass or move."""

from collections.abc import Sequence

from bot.render.audience import to_both, to_moderators, to_players
from bot.render.message import Message
from bot.render.notices import shows
from bot.render.text import mention, when
from core.league import notices
from core.league.model import Game
from core.league.rules.deadlines.automatic import owing
from core.league.rules.rulings import cases
from core.league.state import League

_NOTHING = [Message("Those games are all settled.", outdated=True)]


def _open(league: League, ids: Sequence[int]) -> list[Game]:
    return [league.games[game] for game in ids if game in league.undecided and not league.ended]


@shows(notices.Reminder)
def reminder(league: League, notice: notices.Reminder, now: int) -> list[Message]:
    lines, entries = [], []
    for game in _open(league, notice.games):
        deadline, owed_by = league.deadline_of(game), owing(league, game)
        if deadline and deadline > now and owed_by:
            what = "confirm or dispute the report" if game.reports else "play and report"
            lines.append(
                f"{' and '.join(mention(league, it) for it in owed_by)}: {what} {when(deadline, 'R')}."
            )
            entries += owed_by
    return to_players(league, ["**Reminder**", *lines], entries) if lines else _NOTHING


@shows(notices.DeadlinePassed)
def passed(league: League, notice: notices.DeadlinePassed, _now: int) -> list[Message]:
    late = [
        game
        for game in _open(league, notice.games)
        if game.expired == league.deadline_of(game) and owing(league, game)
    ]
    if not late:
        return _NOTHING
    lines = [f"{mention(league, game.first)} vs {mention(league, game.second)}" for game in late]
    heading = "**The deadline has passed** for these games. If yours was played, report or confirm it now."
    messages = to_players(league, [heading, *lines], [side for game in late for side in owing(league, game)])
    if not league.home.moderator_channel and any(cases.trouble(league, game) for game in late):
        messages.append(to_moderators(league, "Moderators can rule on them in `/mod queue`."))
    return messages


@shows(notices.RoundExtension)
def round_extended(league: League, notice: notices.RoundExtension, _now: int) -> Message:
    number = notice.round
    deadline = league.rounds[number].deadline if number <= league.round else None
    return Message(
        f"Round {number} "
        + (f"now has its deadline on {when(deadline)}." if deadline else "has no deadline.")
    )


@shows(notices.GameExtension)
def game_extended(league: League, notice: notices.GameExtension, _now: int) -> Message:
    game = league.games[notice.game]
    deadline = league.deadline_of(game)
    return to_both(
        league, game, f"You now have until {when(deadline)}." if deadline else "You have no deadline."
    )
