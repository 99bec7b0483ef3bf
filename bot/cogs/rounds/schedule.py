"""Who plays when: the list of a round's games, and the feed's lines."""

import re

from bot.cogs.rounds import seating
from bot.cogs.teams.line_up_cards import match_lines
from bot.render.message import SPENT, Message, action, card
from bot.render.notices import shows
from bot.render.paging import Page
from bot.render.text import clip, escape, when
from bot.views.calendar import round_heading
from bot.views.game import result_words, round_note
from bot.views.people import name
from bot.views.pods import whole_order
from core.language import say
from core.league import notices
from core.league.model import Game
from core.league.rules.deadlines.reminders import lacks_a_time
from core.league.state import League
from core.league.text.outcomes import scoreline
from core.league.text.pods import pod_name
from core.typed import is_link

PAGE_SIZE = 12  # two escaped names of 64 characters a line still fit an embed
_LONGEST_LINE = 320


def colours(league: League) -> str:
    return say("The first player has White.") if league.settings.colours else ""


def pairings(league: League, number: int, page: int = 0) -> Message:
    stage = league.stage_of(number)
    if league.settings.has_pods:
        return seating.listing(league, number, page)
    if league.matches:
        matches = sorted(league.matches_in(number), key=lambda match: _soonest(league, match.id))
        lines = ["\n".join(match_lines(league, match, name, _state)) + "\n" for match in matches]
    else:
        lines = [
            _line(league, game)
            for game in sorted(league.games_in(number), key=lambda game: _order(league, game))
        ]
    lines += [f"- {name(league, entry)}: {what}." for entry, what in stage.without_a_game(number).items()]
    shown = Page(lines, page, max(PAGE_SIZE // (league.settings.boards or 1), 1))
    deadline = (
        league.rounds[number].deadline if number == league.round and not league.round_complete else None
    )
    embed = card(
        round_heading(league, number),
        say("Deadline: {time}.", time=when(deadline)) if deadline and not league.ended else "",
        round_note(league, number),
        *(shown.items or [say("No games yet.")]),
        footer=f"{colours(league)} {shown.label}".strip(),
    )
    return Message(embed=embed, rows=[shown.buttons(lambda to: action("pairings", league.id, number, to))])


def _order(league: League, game: Game) -> tuple[int, int]:
    """Those with a time, soonest first; those without; and then the results."""
    if game.decision:
        return 3, -game.decided_in if league.is_in_no_round(game) else 0
    if game.reports:
        return 2, 0
    return (0, game.time_to_keep.time) if game.time_to_keep else (1, 0)


def _soonest(league: League, match: int) -> tuple[int, int]:
    games = (league.games[board.game] for board in league.matches[match].boards if board.game)
    return min((_order(league, game) for game in games), default=(3, 0))


def _line(league: League, game: Game) -> str:
    first, second = (name(league, entry) for entry in game.sides)
    pair = say("{player} vs {opponent}", player=first, opponent=second)
    parts = [pair, _state(league, game), league.stage_of(game.round).match_name(game)]
    line = "- " + " · ".join(filter(None, parts))
    return line if len(line) <= _LONGEST_LINE else line.replace(_link(league, game), "")


def _state(league: League, game: Game) -> str:
    if game.decision:
        return f"**{scoreline(game.decision.result, league.settings)}**{_link(league, game)}"
    if game.reports:
        return (
            say("disputed", "the state of a game") if game.dispute else say("reported", "the state of a game")
        )
    if game.time_to_keep and not league.ended:
        return when(game.time_to_keep.time, "f")
    if game.postponed:
        return say("postponed", "the state of a game")
    return (
        say("no time yet", "the state of a game")
        if lacks_a_time(league, game) and not league.ended
        else say("open", "the state of a game")
    )


def _link(league: League, game: Game) -> str:
    """The first that was given for it."""
    words = (word for evidence in game.all_evidence for word in league.note(evidence.note).split())
    address = next((word for word in words if is_link(word) and len(word) <= 150), "")
    # Its host is shown, as a bare “link” could lead anywhere.
    host = re.split(r"[/\\?#]", address.partition("//")[2])[0].rpartition("@")[2]
    return f" · [{clip(escape(host), 40)}](<{address}>)" if host else ""


@shows(notices.FeedLine)
def feed_line(league: League, notice: notices.FeedLine, _now: int) -> Message:
    if (pod := league.pods.get(notice.game)) and pod.order and not pod.void:
        where = f"{escape(league.home.name)}, {pod_name(league, pod)}"
        news = f"{whole_order(league, pod, pod.order)} · {where}"
        return Message(news, silent=True, outdated=not league.home.feed_channel)
    game = league.games.get(notice.game)
    if game is None or game.void:
        return SPENT
    if notice.offer and game.agreed and game.agreed.id == notice.offer:
        news = f"🕒 {escape(league.title(game))} · {when(game.agreed.time)}"
    elif game.decision and not notice.offer:
        news = f"**{result_words(league, game, game.decision.result)}**{_link(league, game)}"
    else:
        return SPENT
    where = escape(league.home.name) + (
        "" if league.is_in_no_round(game) else f", {league.round_words(game.round)}"
    )
    return Message(f"{news} · {where}", silent=True, outdated=not league.home.feed_channel)
