"""What moderators see: the games that block the round, and the ruling card for one of them."""

from bot.render import games
from bot.render.message import Button, Menu, Message, Row, Style, action, card
from bot.render.paging import fitted
from bot.render.text import clip, escape, evidence, name, shorten
from core.league.model import Game
from core.league.results import Verdict
from core.league.rules import fixtures
from core.league.state import League
from core.numbers import counted


def _trouble(game: Game) -> tuple[int, str]:
    """Its urgency, most urgent first, and a word for it."""
    if game.dispute:
        return 0, "disputed"
    if game.postponed:
        return 3, "postponed"
    return (2, "unconfirmed") if game.reports else (1, "no result")


def queue(league: League, focus: int | None = None, lead: str = "") -> Message:
    waiting = sorted(
        (it for it in league.open_games() if it.round <= league.round or it.reports), key=_trouble
    )
    if league.ended or not waiting:
        return Message(f"{lead}\nNothing blocks the round. {_next_step(league)}".strip())
    place = next((place for place, game in enumerate(waiting) if game.id == focus), 0)
    game = waiting[place]
    lines = [f"- {escape(league.title(it))}: {_trouble(it)[1]}" for it in waiting]
    heading = f"**Round {league.round} is waiting for {counted(sum(map(league.blocks, waiting)), 'game')}**"
    if league.round_complete:
        heading = f"Nothing blocks the round. {_next_step(league)} Still open:"
    rows = ruling_buttons(league, game)
    if len(waiting) > 1:
        # A menu holds 25, so it slides along with the game in hand.
        near = waiting[max(0, place - 4) :][:25]
        options = [(str(it.id), clip(f"{_trouble(it)[1]}: {league.title(it)}", 100)) for it in near]
        rows.append([Menu("Rule on another game", action("queue", league.id), options)])
    embed = card(f"Round {game.round}: {escape(league.title(game))}", *_facts(league, game))
    return Message(f"{lead}\n{heading}\n{fitted(lines, 1100)}".strip(), embed, rows)


def _next_step(league: League) -> str:
    if league.ended:
        return "The league has ended; `/mod result` can still correct it."
    if league.played_out or league.round >= league.planned_rounds:
        return "No rounds are left: `/league end` closes the league."
    if league.round and fixtures.are_fixed(league):
        return "`/round publish` announces the next one."
    if len(league.active_entries()) < 2:
        return "The next round needs at least two players."
    return "`/round publish` announces the draft." if league.draft else "`/round pair` drafts the next one."


def _facts(league: League, game: Game) -> list[str]:
    facts = []
    for entry in game.sides:
        if report := game.report_by(entry):
            facts.append(f"{name(league, entry)} reports: {games.sentence(league, game, report.result)}.")
            facts.append(evidence(league, report.evidence))
    if game.dispute and (reason := league.note(game.dispute.note)):
        facts.append(f"{name(league, game.dispute.by)} disputes it: “{escape(reason)}”")
        facts.append(evidence(league, game.dispute.evidence))
    return facts or ["Neither player has reported."]


def ruling_buttons(league: League, game: Game) -> list[Row]:
    first, second = game.sides

    def button(label: str, entry: int, verdict: Verdict, style: Style = Style.secondary) -> Button:
        text = label.format(shorten(league.name(entry), 20))
        return Button(text, action("rule", league.id, game.id, entry, verdict), style)

    def row(label: str, verdict: Verdict, middle: list[Button], style: Style = Style.secondary) -> Row:
        return [button(label, first, verdict, style), *middle, button(label, second, verdict, style)]

    forfeits = row(
        "{} forfeits", Verdict.FORFEIT_LOSS, [button("Both forfeit", first, Verdict.DOUBLE_FORFEIT)]
    )
    if league.in_knockout(game.round):
        return [row("{} wins", Verdict.WIN, [], Style.primary), forfeits]
    return [
        row("{} wins", Verdict.WIN, [button("Draw", first, Verdict.DRAW, Style.primary)], Style.primary),
        forfeits,
        row("½ to {}", Verdict.HALF_POINT, [button("Unplayed draw", first, Verdict.UNPLAYED_DRAW)]),
        [] if game.postponed else [Button("Postpone", action("postpone", league.id, game.id))],
    ]
