"""A player's card where there are no rounds: how far they have got, their games, and their challenges."""

from dataclasses import replace

from bot.render.message import Button, Message, Row, Style, action, card, more
from bot.render.notices import shows
from bot.render.paging import at_most, pinging
from bot.render.text import escape, when
from bot.views.buttons import match_button, own_play_row, report_played_button
from bot.views.calendar import when_it_ends
from bot.views.game import Task, headline, move_in, result_words, round_note
from bot.views.people import accounts, mention, name
from core.language import say
from core.league import notices
from core.league.model import Challenge, Game
from core.league.rules.open_play import challenges, weeks
from core.league.state import League
from core.league.text.outcomes import own_title
from core.numbers import say_n

_LISTED = 5


def reported(league: League, own: Challenge) -> str:
    assert own.report and own.to
    return result_words(league, Game(own.id, 1, own.by, own.to), own.report.result)


def answer_buttons(league: League, own: Challenge) -> list[Button]:
    accept, decline = (action(step, league.id, own.id) for step in ("accept_challenge", "decline_challenge"))
    if not own.report:
        return [
            Button(say("Accept", "a button"), accept, Style.success),
            Button(say("Decline", "a button"), decline),
        ]
    other = replace(report_played_button(league, own.by), label=say("Another result"))
    return [
        Button(say("Confirm", "a button"), accept, Style.success),
        other,
        Button(say("We did not play"), decline),
    ]


def withdraw_button(league: League, own: Challenge) -> Button:
    if not own.to:
        label = say("Stop waiting")
    elif own.report:
        label = say("Take back my report against {opponent}", opponent=league.name(own.to))
    else:
        label = say("Take back my challenge to {opponent}", opponent=league.name(own.to))
    return Button(label, action("withdraw_challenge", league.id, own.id))


def needs_the_list(league: League, entry: int) -> bool:
    """With a single game to think of, its own card says more."""
    has_more = league.in_open_play and any(entry in (own.by, own.to) for own in league.challenges.values())
    return league.without_rounds and (has_more or len(league.open_games_of(entry)) != 1)


def my_games(league: League, entry: int, now: int) -> Message:
    pending = (game for game in league.games_of(entry) if not game.decision or game.id in league.amending)
    waiting = sorted(pending, key=lambda game: _urgency(league, game, entry, now))
    asked = challenges.sent_to(league, entry)
    sent = [own for own in league.challenges.values() if own.by == entry]
    embed = card(
        say("Your games · {league}", league=escape(league.home.name)),
        *(_asked(league, own) for own in asked[:1]),
        _progress(league, entry, now),
        when_it_ends(league),
        round_note(league, 1),
        *(_sent(league, own) for own in sent),
        at_most((_asked(league, own) for own in asked[1:]), 3),
        at_most((_line(league, game, entry, now) for game in waiting), _LISTED),
    )
    decided = sorted(
        (game for game in league.games_of(entry) if game not in waiting), key=lambda game: -game.decided_in
    )
    opens = [Button(own_title(league, game, entry), action("match", league.id, game.id)) for game in waiting]
    rest = [
        *(withdraw_button(league, own) for own in sent),
        *(
            replace(button, label=f"{league.name(own.by)}: {button.label}")
            for own in asked[1:4]
            for button in answer_buttons(league, own)
        ),
        *(
            Button(
                say("Result: {game}", game=own_title(league, game, entry)),
                action("match", league.id, game.id),
            )
            for game in decided
        ),
    ]
    rows: list[Row] = [
        answer_buttons(league, asked[0]) if asked else [],
        more(say("Open a game"), opens) if len(opens) > 2 else opens,
        own_play_row(league, entry),
        more(say("More"), rest),
    ]
    return Message(embed=embed, rows=rows)


def _urgency(league: League, game: Game, entry: int, now: int) -> tuple[bool, bool]:
    move = move_in(league, game, now)
    return not (entry in move.owners and move.question), weeks.can_be_started(league, game)


def _line(league: League, game: Game, entry: int, now: int) -> str:
    move = move_in(league, game, now)
    untouched = weeks.can_be_started(league, game) and move.task is not Task.REPORT_LATE
    state = say("not started", "a game") if untouched else headline(league, move, entry)
    return f"- **{name(league, game.opponent_of(entry))}** · {state}"


def _asked(league: League, own: Challenge) -> str:
    if own.report:
        return say(
            "**{player} reports: {result}.** Is that right?",
            player=name(league, own.by),
            result=reported(league, own),
        )
    return say("**{player} challenges you.**", player=name(league, own.by))


def _sent(league: League, own: Challenge) -> str:
    until = when(challenges.lapses_at(league, own), "f")
    if not own.to:
        return say("Waiting for any opponent, until {time}.", time=until)
    opponent = name(league, own.to)
    if own.report:
        return say("Waiting for {opponent} to confirm, until {time}.", opponent=opponent, time=until)
    return say("Waiting for {opponent} to accept, until {time}.", opponent=opponent, time=until)


def _progress(league: League, entry: int, now: int) -> str:
    own = league.games_of(entry)
    played, settings = sum(game.decision is not None for game in own), league.settings
    if settings.is_open:
        return played_so_far(
            played, settings.max_games, settings.games_for_a_place - league.games_counted(entry)
        )
    text = played_so_far(played, len(own), 0)
    if short := weeks.behind(league, now).get(entry):
        text += " " + say_n(
            "That is {count} game behind the pace.", "That is {count} games behind the pace.", short
        )
    return text


def played_so_far(played: int, most: int | None, needed: int) -> str:
    if most:
        text = say("You have played {count} of {total}.", count=played, total=most)
    else:
        text = say_n("You have played {count} game.", "You have played {count} games.", played)
    if needed > 0:
        text += " " + say_n(
            "You need {count} more for a place.", "You need {count} more for a place.", needed
        )
    return text


@shows(notices.BehindThePace)
def behind(league: League, notice: notices.BehindThePace, _now: int) -> list[Message]:
    left = {entry: _to_play(league, entry) for entry in notice.entries}
    if league.ended or not any(left.values()):
        return [Message(say("Everybody named here has caught up."), outdated=True)]
    lines = [
        " ".join(
            (say("**Behind the pace.**"), when_it_ends(league), say("Please arrange a game this week:"))
        ),
        *(
            f"{mention(league, entry)}: " + say_n("{count} game to play", "{count} games to play", count)
            for entry, count in left.items()
            if count
        ),
    ]
    return pinging(lines, accounts(league, filter(left.get, left)), [match_button(league)])


def _to_play(league: League, entry: int) -> int:
    return sum(not game.reports for game in league.open_games_of(entry))
