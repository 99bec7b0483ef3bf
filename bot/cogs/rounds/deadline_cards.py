"""Reminders, and deadlines that pass or move."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.render.message import Button, Message, Style, action
from bot.render.notices import shows
from bot.render.paging import in_tens, pinging
from bot.render.text import escape, when
from bot.views.buttons import match_button, more_time_button, panel_button, undo_button
from bot.views.calendar import next_round, running_short, when_it_ends
from bot.views.game import Task, move_in
from bot.views.people import accounts, mention, name, to_both, to_players
from core.language import Saying, say
from core.league import notices
from core.league.model import Game
from core.league.rules.deadlines.reminders import (
    faces_the_rule,
    facing_a_forfeit,
    lacks_a_time,
    owing,
    ruling_time,
)
from core.league.rules.no_shows.fair_chance import shortfall
from core.league.rules.rulings import cases
from core.league.settings import MINUTE, UnplayedRule, timings
from core.league.state import League
from core.numbers import say_n
from core.times import spell_duration
from core.typed import listed

_NOTHING = Saying("This no longer applies. `/match` shows how your game stands.")
_THREATS = {
    UnplayedRule.ASK: Saying("If your game still has no result on {time} ({in_time}), a moderator decides."),
    UnplayedRule.DRAW: Saying(
        "If your game still has no result on {time} ({in_time}), it **counts as a draw**."
    ),
    UnplayedRule.NOTHING: Saying(
        "If your game still has no result on {time} ({in_time}), it **brings neither player any points**."
    ),
    UnplayedRule.POSTPONE: Saying(
        "If your game still has no result on {time} ({in_time}), it **is postponed**."
    ),
}
_OTHERWISE = {
    UnplayedRule.DRAW: Saying("Otherwise it counts as a draw."),
    UnplayedRule.NOTHING: Saying("Otherwise it brings neither player any points."),
    UnplayedRule.POSTPONE: Saying("Otherwise it is postponed."),
}
_FATES = {
    UnplayedRule.DRAW: Saying("it counts as a draw", "a game, if it stays unplayed"),
    UnplayedRule.NOTHING: Saying("it brings neither player any points", "a game, if it stays unplayed"),
    UnplayedRule.POSTPONE: Saying("it is postponed", "a game, if it stays unplayed"),
}


def _nothing() -> list[Message]:
    return [Message(_NOTHING(), outdated=True)]


def _open(league: League, ids: Sequence[int]) -> list[Game]:
    return [league.games[game] for game in ids if game in league.undecided and not league.ended]


@shows(notices.Reminder)
def reminder(league: League, notice: notices.Reminder, now: int) -> list[Message]:
    coming = [game for game in _open(league, notice.games) if (league.deadline_of(game) or 0) > now]
    return _owed(league, say("**Reminder**"), coming, now)


@shows(notices.Nudge)
def nudge(league: League, notice: notices.Nudge, now: int) -> list[Message]:
    return _owed(league, say("**A nudge from the moderators**"), _open(league, notice.games), now)


def _versus(league: League, game: Game) -> str:
    return say(
        "{player} vs {opponent}", player=mention(league, game.first), opponent=mention(league, game.second)
    )


def _by_player(league: League, games: Sequence[Game], warns: bool = False) -> list[str]:
    """In any order everybody has many games, so a list has a line for each player. Otherwise it is empty."""
    owed = Counter(side for game in games for side in owing(league, game))
    if not (league.without_rounds and any(count > 1 for count in owed.values())):
        return []
    forfeits = Counter(side for game in games if warns for side in facing_a_forfeit(league, game))
    return [
        f"- {mention(league, entry)}: "
        + (
            say_n(
                "{count} game, and would forfeit {number}",
                "{count} games, and would forfeit {number}",
                count,
                number=forfeits[entry],
            )
            if forfeits[entry]
            else say_n("{count} game", "{count} games", count)
        )
        for entry, count in owed.items()
    ]


@shows(notices.RuledAtTheEnd)
def ruled_at_the_end(league: League, notice: notices.RuledAtTheEnd, _now: int) -> list[Message]:
    heading = say(
        "**Time is up**, and I have applied the league's rules to games of yours that have no "
        "result. **My games** shows them. If one was played, put it right there."
    )
    return to_players(
        league, [heading, *in_tens(mention(league, own) for own in notice.entries)], notice.entries
    )


def _task(league: League, game: Game) -> str:
    if game.reports:
        return say("confirm or dispute the report", "what a player is to do")
    if lacks_a_time(league, game):
        return say("agree a time, or report your game", "what a player is to do")
    return (
        say("report your game", "what a player is to do")
        if game.agreed
        else say("play and report", "what a player is to do")
    )


def _owed(league: League, heading: str, games: Sequence[Game], now: int) -> list[Message]:
    lines, entries = [], []
    for game in games:
        if owed_by := owing(league, game):
            deadline, task, move = (
                league.deadline_of(game) or 0,
                _task(league, game),
                move_in(league, game, now),
            )
            if move.task is Task.ANSWER_OFFER:  # whoever offered has done their part
                owed_by, task = list(move.owners), say("answer the offer of a time", "what a player is to do")
            by = " " + say("Deadline: {in_time}.", in_time=when(deadline, "R")) if deadline > now else ""
            lines.append(f"{listed(mention(league, side) for side in owed_by)}: {task}.{by}")
            entries += owed_by
    if each := _by_player(league, games):
        lines = [when_it_ends(league), *each]
    return to_players(league, [heading, *lines], entries) if lines else _nothing()


@shows(notices.LastCall)
def last_call(league: League, notice: notices.LastCall, now: int) -> list[Message]:
    called = [
        game
        for game in _open(league, notice.games)
        if game.warned_in == notice.log and game.warned_of == league.deadline_of(game)
    ]
    if not called:
        return _nothing()
    moments = {game.id: ruling_time(league, game, now) // 60 * 60 for game in called}
    first = min(moments.values())
    title = say("**Last call for {round}.**", round=league.round_words(notice.round))
    heading = " ".join([title, *_threat(league, called, first), say("As things stand:")])

    def line(game: Game) -> str:
        parts = [f"- {_versus(league, game)}: {_fate(league, game)}"]
        if game.has_a_set_time and game.agreed and game.agreed.time > now:
            parts.append(say("they can still play at {time}", time=when(game.agreed.time, "f")))
        if moments[game.id] != first:
            parts.append(say("to be ruled on {time}", time=when(moments[game.id], "f")))
        return " · ".join(parts)

    lines = _by_player(league, called, warns=True) or [line(game) for game in called]
    buttons = [
        Button(say("We played"), action("played", league.id, notice.round), Style.success),
        more_time_button(league, notice.round),
        Button(say("My opponent never came"), action("stood_up", league.id, notice.round)),
    ]
    if league.without_rounds:  # a player can have several of these
        buttons = [match_button(league)]
    return pinging(
        [heading, *lines], accounts(league, (side for game in called for side in game.sides)), buttons
    )


def _threat(league: League, games: Sequence[Game], moment: int) -> Iterator[str]:
    rule, time, in_time = league.settings.unplayed_at_deadline, when(moment), when(moment, "R")
    if shortfall(league, games[0].round) and not any(
        faces_the_rule(league, game) or facing_a_forfeit(league, game) for game in games
    ):
        yield _THREATS[UnplayedRule.ASK](time=time, in_time=in_time)
        if league.settings.auto_rule:
            yield say("Missing an agreed time can still cost you the game.")
        return
    if not league.settings.auto_rule:
        yield _THREATS[rule](time=time, in_time=in_time)
        return
    yield say(
        "If your game still has no result on {time} ({in_time}), "
        "whoever has not tried to play it **forfeits**.",
        time=time,
        in_time=in_time,
    )
    if rule in _OTHERWISE:
        yield _OTHERWISE[rule]()


def _fate(league: League, game: Game) -> str:
    if faces_the_rule(league, game):
        return _FATES[league.settings.unplayed_at_deadline]()
    losers = facing_a_forfeit(league, game)
    if len(losers) == 1:
        return say("{player} forfeits", player=name(league, losers[0]))
    return say("both forfeit") if losers else say("a moderator decides")


@shows(notices.TimeRequest)
def time_request(league: League, notice: notices.TimeRequest, _now: int) -> Message:
    game = league.games[notice.game]
    if game.stretched or game.decision or league.ended:
        return Message(say("{player} asked for more time.", player=name(league, notice.entry)), outdated=True)
    other = game.opponent_of(notice.entry)
    more = spell_duration(timings.usual_extension(league.timings(game)))
    asked, asking = mention(league, other), name(league, notice.entry)
    request = (
        say(
            "{player}, {opponent} asks for {duration} more for your game.",
            player=asked,
            opponent=asking,
            duration=more,
        )
        if league.is_in_no_round(game)
        else say(
            "{player}, {opponent} asks for {duration} more for {round}.",
            player=asked,
            opponent=asking,
            duration=more,
            round=league.round_words(game.round),
        )
    )
    return Message(
        request + " " + say("It takes you both; otherwise the deadline stays."),
        rows=[[more_time_button(league, game.round, game)]],
        pings=accounts(league, [other]),
    )


@shows(notices.DeadlinePassed)
def passed(league: League, notice: notices.DeadlinePassed, now: int) -> list[Message]:
    """The games that the clock is ruling just now are left out: those get their result."""
    late = [
        game
        for game in _open(league, notice.games)
        if game.expired == league.deadline_of(game)
        and owing(league, game)
        and not (0 < game.rule_at <= now + MINUTE and cases.rules_itself(league, game))
    ]
    if not late:
        return _nothing()
    lines = _by_player(league, late) or [_versus(league, game) for game in late]
    heading = say(
        "**The deadline has passed** for these games. If yours was played, report or confirm it now."
    )
    return to_players(league, [heading, *lines], [side for game in late for side in owing(league, game)])


def moved(before: League, after: League, game: Game | None, log: int, now: int) -> Message:
    """The answer to the moderator who moved the deadline of the round, or of that game."""
    if game:
        was, deadline = before.deadline_of(game) or 0, after.deadline_of(after.games[game.id]) or 0
        until = say(
            "{game} have until {time}.",
            "a game is named by its two players",
            game=escape(after.title(game)),
            time=when(deadline),
        )
        news = f"{after.game_title(game)}: {until}"
    else:
        was, deadline = before.rounds[before.round].deadline or 0, after.rounds[before.round].deadline or 0
        news = say(
            "Games in {round} now run until {time}.",
            round=after.round_words(before.round),
            time=when(deadline),
        )
    text = f"{news} {next_round(after, now)}"
    short = "" if game else running_short(after, now)
    if deadline >= was:
        return Message(f"{text}\n{short}".strip(), rows=[[panel_button(after), undo_button(after, log)]])
    text += "\n⚠️ " + say(
        "That is **earlier** than before, {in_time}, and the players are told.", in_time=when(deadline, "R")
    )
    cut_short = (
        other
        for other in after.open_games()
        if other.agreed and other.agreed.time > (after.deadline_of(other) or other.agreed.time)
    )
    if titles := listed((after.title(other) for other in cut_short), most=4):
        text += " " + say("Their agreed time is now too late: {games}.", games=escape(titles))
    return Message(f"{text}\n{short}".strip(), rows=[[undo_button(after, log)]])


@shows(notices.DeadlineBroughtForward)
def brought_forward(league: League, notice: notices.DeadlineBroughtForward, _now: int) -> list[Message]:
    deadline = league.rounds[notice.round].deadline if notice.round <= league.round else None
    if deadline is None:
        return _nothing()
    heading = say(
        "**The deadline of {round} has moved**, to {time} ({in_time}).",
        round=league.round_words(notice.round),
        time=when(deadline),
        in_time=when(deadline, "R"),
    )
    games = [
        game
        for game in league.games_in(notice.round)
        if not game.decision and league.deadline_of(game) == deadline
    ]
    lines = _by_player(league, games) or [
        _versus(league, game)
        + (
            ": " + say("your agreed time is now too late")
            if game.agreed and game.agreed.time > deadline
            else ""
        )
        for game in games
    ]
    return to_players(league, [heading, *lines], [side for game in games for side in game.sides])


@shows(notices.PauseNews)
def paused(league: League, notice: notices.PauseNews, now: int) -> Message:
    if notice.log != league.paused_in:
        return Message(say("This pause has since been changed or ended."), outdated=True)
    if league.paused_until <= now:
        return Message(say("The pause is over, and the league goes on."))
    return Message(
        say(
            "**{league} is paused** until {time}. You can still play and report, "
            "but nobody's time runs out, and times during the pause are not binding.",
            league=escape(league.home.name),
            time=when(league.paused_until),
        )
        + " "
        + next_round(league, now)
    )


@shows(notices.RoundExtension)
def round_extended(league: League, notice: notices.RoundExtension, _now: int) -> Message:
    deadline = league.rounds[notice.round].deadline if notice.round <= league.round else None
    words = league.round_words(notice.round)
    return Message(
        say("The deadline of {round} is now {time}.", round=words, time=when(deadline))
        if deadline
        else say("There is no deadline for {round}.", round=words)
    )


@shows(notices.GameExtension)
def game_extended(league: League, notice: notices.GameExtension, _now: int) -> Message:
    game = league.games[notice.game]
    deadline = league.deadline_of(game)
    agreed = game.time_to_keep
    kept = (
        say("Your agreed time is still {time}, unless you agree another.", time=when(agreed.time))
        if agreed
        else ""
    )
    return to_both(
        league,
        game,
        say("You now have until {time}.", time=when(deadline)) if deadline else say("You have no deadline."),
        kept,
    )
