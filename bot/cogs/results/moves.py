"""Whose move it is in a game, and what it is."""

from typing import NamedTuple

from bot.render.text import name
from core.league.model import Game
from core.league.rules.no_shows.claims import time_to_keep
from core.league.rules.rulings import cases
from core.league.rules.sites.findings import to_choose
from core.league.settings import DAY
from core.league.state import League

AGREE_A_TIME = "agree a time"


class Move(NamedTuple):
    task: str
    owners: tuple[int, ...] = ()  # if it is nobody's move, the task is the whole headline


def move_in(league: League, game: Game, now: int) -> Move:
    if league.ended:
        return Move("The league has ended")
    if game.decision and game.amendment and game.amendment.agreed is None:
        return Move("answer a correction", (game.opponent_of(game.amendment.by),))
    if cases.trouble(league, game) and (game.decision or game.dispute or game.claim):
        return Move("With the moderators")
    if game.decision:
        return Move("Nothing to do: the result is in")
    if game.reports:
        return _for(league, game.opponent_of(game.reports[-1].by), "confirm or dispute the report")
    if game.look.playing and league.settings.site:
        return Move("The game is under way")
    if asked := to_choose(league, game):
        return Move("say which game counts", asked)
    if game.claim:
        return _for(league, game.opponent_of(game.claim.by), "answer a no-show claim")
    if offers := [it for it in game.standing_offers if it.times[-1] >= now]:
        return _for(league, game.opponent_of(offers[-1].by), "accept a time, or offer another")
    if agreed := time_to_keep(game):
        return Move(
            "play at the agreed time" if agreed.time > now else "play, and report the result", game.sides
        )
    at_once = (league.timings(game).round_length or DAY) < DAY or game.said_played
    return Move("play, and report the result" if at_once else AGREE_A_TIME, game.sides)


def _for(league: League, entry: int, task: str) -> Move:
    return Move(task, (entry,)) if league.accounts_of(entry) else Move("With the moderators")


def headline(league: League, move: Move, viewer: int | None) -> str:
    if not move.owners:
        return move.task
    if viewer in move.owners:
        return f"Your move: {move.task}"
    whose = "Your move, both" if len(move.owners) > 1 else f"{name(league, move.owners[0])}'s move"
    return f"{whose}: {move.task}"
