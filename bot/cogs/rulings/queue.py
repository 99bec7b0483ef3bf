"""/mod queue: the games that block the round, and the ruling card for one of them."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bot.cogs.rulings.case_card import ruling_card
from bot.cogs.teams.line_up_cards import level_match
from bot.render.message import Button, Message, action
from bot.render.paging import fitted
from bot.render.text import escape
from bot.service import now
from bot.views.calendar import next_round
from bot.views.game import TROUBLES
from bot.views.people import briefly
from core.language import say
from core.league.matches import unsettled
from core.league.model import Game
from core.league.rules.rulings import cases
from core.league.state import League
from core.numbers import say_n

LISTED = 2


class Urgency(NamedTuple):
    rank: int  # 0 is the most urgent
    words: str


def urgency(league: League, game: Game) -> Urgency:
    if trouble := cases.trouble(league, game):
        return Urgency(0, str(TROUBLES[trouble]))
    if game.amendment:
        return Urgency(3, say("correction proposed", "the state of a game"))
    if not league.blocks(game):
        why = (
            say("postponed", "the state of a game")
            if game.postponed
            else say("reported early", "the state of a game")
        )
        return Urgency(3, f"{league.round_words(game.round)}, {why}")
    if game.claim:
        return Urgency(2, say("no-show claimed", "the state of a game"))
    if game.reports:
        return Urgency(2, say("unconfirmed", "the state of a game"))
    return (
        Urgency(2, say("time agreed", "the state of a game"))
        if game.time_to_keep
        else Urgency(1, say("no result", "the state of a game"))
    )


def queued(league: League) -> list[Game]:
    playable = [] if league.ended else league.open_games()
    listed = [game for game in playable if game.round <= league.round or game.reports or game.call]
    listed += (league.games[game_id] for game_id in sorted(league.amending))
    return sorted(listed, key=lambda game: urgency(league, game))


def needing_a_ruling(league: League) -> list[Game]:
    games = (league.games[game_id] for game_id in league.undecided | league.amending)
    return [game for game in games if cases.trouble(league, game)]


def queue_card(league: League, focus: int | None, lead: str) -> Message:
    waiting = queued(league)
    if not league.ended and not waiting and (level := unsettled(league)):
        return replace(level_match(league, level[0].id), content=lead)
    if not waiting:
        return Message(f"{lead}\n{all_clear(league)}".strip())
    place = next((place for place, game in enumerate(waiting) if game.id == focus), 0)
    heading = _heading(league, waiting)
    labels = {
        game.id: f"{briefly(league, game).title(game)}: {urgency(league, game).words}"
        for game in waiting[max(0, place - 4) :][:25]
    }
    others = [
        Button(label, action("queue", league.id, game_id))
        for game_id, label in labels.items()
        if game_id != waiting[place].id
    ]
    lines = [f"- {escape(label)}" for label in islice(labels.values(), LISTED)]
    if len(waiting) > len(lines):
        lines.append(say("…and {count} more", count=len(waiting) - len(lines)))
    shown = ruling_card(league, waiting[place], now(), others)
    return replace(shown, content=f"{lead}\n{heading}\n{fitted(lines, 1700 - max(600, len(lead)))}".strip())


def _heading(league: League, listed: list[Game]) -> str:
    """Its first count is that of the lines under it."""
    if league.round_complete or league.ended:
        return f"{all_clear(league)} " + say("Still open:", "games")
    blocking, troubled = sum(map(league.blocks, listed)), len(needing_a_ruling(league))
    if blocking == len(listed):
        count = say_n("**Waiting for {count} game**", "**Waiting for {count} games**", blocking)
        return with_those_to_rule(count, troubled)
    count = say_n("**{count} game to settle**", "**{count} games to settle**", len(listed))
    waits = say("This round waits for {count}.", "games", count=blocking)
    return f"{with_those_to_rule(count, troubled)}. {waits}"


def with_those_to_rule(heading: str, troubled: int) -> str:
    return f"{heading}, " + say("{count} for you to rule", count=troubled) if troubled else heading


def all_clear(league: League) -> str:
    if league.without_rounds and league.round and not league.ended:
        return say("No game is open.") + f" {next_round(league, now())}"
    return say("Nothing blocks the round.") + f" {_next_step(league)}"


def _next_step(league: League) -> str:
    if league.ended:
        return say("The league has ended; `/mod result` can still correct it.")
    if league.round >= league.planned_rounds:
        return say("No rounds are left.")
    if len(league.competitors()) < 2 and not (league.round and league.stage.has_fixtures):
        return say("The next round needs at least two players.")
    return next_round(league, now())
