"""A player's card where there are no rounds: how far they have got, their games, and their challenges."""

from dataclasses import replace

from bot.render.message import Button, Message, Row, Style, action, card, more
from bot.render.notices import shows
from bot.render.paging import at_most, pinging
from bot.render.text import escape, when
from bot.views.buttons import match_button, open_play_row, report_played_button
from bot.views.calendar import when_it_ends
from bot.views.game import Task, headline, move_in, result_words, round_note
from bot.views.people import accounts, mention, name
from core.language import say
from core.league import notices
from core.league.model import Challenge, Game
from core.league.rules.open_play import challenges, games, weeks
from core.league.state import League
from core.league.text.outcomes import own_title
from core.numbers import counted

_LISTED = 5


def reported(league: League, own: Challenge) -> str:
    assert own.report and own.to
    return result_words(league, Game(own.id, 1, own.by, own.to), own.report.result)


def answer_buttons(league: League, own: Challenge) -> list[Button]:
    accept, decline = (action(step, league.id, own.id) for step in ("accept_challenge", "decline_challenge"))
    if not own.report:
        return [Button(say("Accept"), accept, Style.success), Button(say("Decline"), decline)]
    other = replace(report_played_button(league, own.by), label=say("Another result"))
    return [Button(say("Confirm"), accept, Style.success), other, Button(say("We did not play"), decline)]


def withdraw_button(league: League, own: Challenge) -> Button:
    what = f"{'report against' if own.report else 'challenge to'} {league.name(own.to)}" if own.to else ""
    return Button(
        say("Take back my {what}", what=what) if what else say("Stop waiting"),
        action("withdraw_challenge", league.id, own.id),
    )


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
                say("Result: {own_title}", own_title=own_title(league, game, entry)),
                action("match", league.id, game.id),
            )
            for game in decided
        ),
    ]
    rows: list[Row] = [
        answer_buttons(league, asked[0]) if asked else [],
        more(say("Open a game"), opens) if len(opens) > 2 else opens,
        [] if games.why_no_game(league, entry) else open_play_row(league),
        more(say("More"), rest),
    ]
    return Message(embed=embed, rows=rows)


def _urgency(league: League, game: Game, entry: int, now: int) -> tuple[bool, bool]:
    move = move_in(league, game, now)
    return not (entry in move.owners and move.question), weeks.can_be_started(league, game)


def _line(league: League, game: Game, entry: int, now: int) -> str:
    move = move_in(league, game, now)
    untouched = weeks.can_be_started(league, game) and move.task is not Task.REPORT_LATE
    state = "not started" if untouched else headline(league, move, entry)
    return f"- **{name(league, game.opponent_of(entry))}** · {state}"


def _asked(league: League, own: Challenge) -> str:
    if own.report:
        return say(
            "**{by} reports that {reported}.** Is that right?",
            by=name(league, own.by),
            reported=reported(league, own),
        )
    return say("**{by} challenges you.**", by=name(league, own.by))


def _sent(league: League, own: Challenge) -> str:
    whom = f"{name(league, own.to)} to {'confirm' if own.report else 'accept'}" if own.to else "any opponent"
    return say(
        "Waiting for {whom}, until {time}.", whom=whom, time=when(challenges.lapses_at(league, own), "f")
    )


def _progress(league: League, entry: int, now: int) -> str:
    own = league.games_of(entry)
    played, settings = sum(game.decision is not None for game in own), league.settings
    if not settings.is_open:
        short = weeks.behind(league, now).get(entry)
        pace = f" That is {counted(short, 'game')} behind the pace." if short else ""
        return f"You have played {played} of {len(own)}.{pace}"
    so_far = f"{played} of {settings.max_games}" if settings.max_games else counted(played, "game")
    needed = settings.games_for_a_place - league.games_counted(entry)
    return f"You have played {so_far}" + (f", and need {needed} more for a place." if needed > 0 else ".")


@shows(notices.BehindThePace)
def behind(league: League, notice: notices.BehindThePace, _now: int) -> list[Message]:
    left = {entry: _to_play(league, entry) for entry in notice.entries}
    if league.ended or not any(left.values()):
        return [Message(say("Everybody named here has caught up."), outdated=True)]
    lines = [
        say(
            "**Behind the pace.** {when_it_ends} Please arrange a game this week:",
            when_it_ends=when_it_ends(league),
        ),
        *(
            f"{mention(league, entry)}: {counted(count, 'game')} to play"
            for entry, count in left.items()
            if count
        ),
    ]
    return pinging(lines, accounts(league, filter(left.get, left)), [match_button(league)])


def _to_play(league: League, entry: int) -> int:
    return sum(not game.reports for game in league.open_games_of(entry))
