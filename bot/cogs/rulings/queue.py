"""/mod queue: the games that block the round, and the ruling card for one of them."""

from bot.cogs.rulings.ruling_card import ruling_card
from bot.render.message import Menu, Message, action
from bot.render.paging import fitted
from bot.render.text import clip, escape, when
from core.league.model import Game
from core.league.rules.rulings import cases
from core.league.state import League
from core.numbers import counted


def standing(league: League, game: Game) -> tuple[int, str]:
    """Its urgency, most urgent first, and a few words for it."""
    if trouble := cases.trouble(league, game):
        return 0, trouble.value
    if not league.blocks(game):
        return 3, f"round {game.round}, {'postponed' if game.postponed else 'reported early'}"
    if game.claim:
        return 2, "no-show claimed"
    return (2, "unconfirmed") if game.reports else (1, "no result")


def queued(league: League) -> list[Game]:
    listed = [it for it in league.open_games() if it.round <= league.round or it.reports or it.call]
    listed += (
        it for it in map(league.games.__getitem__, sorted(league.amending)) if cases.trouble(league, it)
    )
    return sorted(listed, key=lambda game: standing(league, game))


def queue(league: League, focus: int | None = None, lead: str = "") -> Message:
    waiting = queued(league)
    if league.ended or not waiting:
        return Message(f"{lead}\nNothing blocks the round. {_next_step(league)}".strip())
    place = next((place for place, game in enumerate(waiting) if game.id == focus), 0)
    lines = [f"- {escape(league.title(it))}: {standing(league, it)[1]}" for it in waiting]
    heading = f"**Round {league.round} is waiting for {counted(sum(map(league.blocks, waiting)), 'game')}**"
    if league.round_complete:
        heading = f"Nothing blocks the round. {_next_step(league)} Still open:"
    shown = ruling_card(league, waiting[place])
    rows = list(shown.rows)
    if len(waiting) > 1:
        # A menu holds 25, so it slides along with the game in hand.
        near = waiting[max(0, place - 4) :][:25]
        options = [(str(it.id), clip(f"{league.title(it)}: {standing(league, it)[1]}", 100)) for it in near]
        rows.append([Menu("Rule on another game", action("queue", league.id), options)])
    return Message(
        f"{lead}\n{heading}\n{fitted(lines, 1700 - max(600, len(lead)))}".strip(), shown.embed, rows
    )


def _next_step(league: League) -> str:
    if league.ended:
        return "The league has ended; `/mod result` can still correct it."
    if league.round >= league.planned_rounds:
        return "No rounds are left: `/league end` closes the league."
    if league.draft and league.draft.publish_at and not league.held:
        return f"The draft goes out {when(league.draft.publish_at, 'R')}."
    if league.round and league.stage.has_fixtures:
        return "`/round publish` announces the next one."
    if len(league.active_entries()) < 2:
        return "The next round needs at least two players."
    return "`/round publish` announces the draft." if league.draft else "`/round pair` drafts the next one."
