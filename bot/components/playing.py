"""Players' buttons. The slash commands that do the same call these."""

from bot.components.router import component
from bot.render import games
from bot.render.message import Form, Message
from bot.render.text import escape, name
from bot.visit import Visit
from core.league.results import Verdict, parse_score
from core.league.rules import entries, reports


@component()
async def join(visit: Visit, player_name: str | None = None, rating: int | None = None) -> Message:
    entry = await visit.apply(entries.register, player_name, rating)
    league = visit.league
    rated = f", rated {entry.rating}" if entry.rating else ""
    return Message(
        f"You are in **{escape(league.home.name)}** as {name(league, entry.id)}{rated}. "
        f"You will be pinged when round {league.round + 1} is out."
    )


@component()
async def leave(visit: Visit) -> Message:
    before = visit.league
    await visit.apply(entries.drop)
    league = visit.league
    lines = [f"You have left **{escape(league.home.name)}**. `/register` brings you back."]
    for game in before.open_games_of(visit.member.entry_in(league).id):
        lines.append(f"Round {game.round}: {games.state(league, league.games[game.id])}")
    return Message("\n".join(lines))


@component()
async def match(visit: Visit) -> Message:
    league = visit.league
    entry = visit.member.entry_in(league)
    game = next(iter(league.open_games_of(entry.id)), None) or league.game_of(entry.id, league.round)
    return games.match(league, game, entry.id) if game else games.no_match(league, entry)


@component()
async def report(visit: Visit, game_id: int | None, verdict: Verdict, score: str | None = None) -> Message:
    game = await visit.apply(reports.report, game_id, verdict, score)
    lines = [games.state(visit.league, game)]
    if game.dispute and not game.decision:
        own = game.report_by(visit.member.entry_in(visit.league).id)
        assert own
        lines.insert(0, f"You report that **{games.sentence(visit.league, game, own.result)}**.")
    return Message("\n".join(lines))


@component(opens_form=True)
async def ask_score(visit: Visit, game_id: int) -> Form:
    game, _ = visit.preview(reports.own_game, game_id)
    reports.require_undecided(visit.league, game)
    return games.score_form(visit.league, game_id)


@component()
async def score(visit: Visit, game_id: int, score: str) -> Message:
    return await report(visit, game_id, Verdict.of(parse_score(score)), score)


@component()
async def confirm(visit: Visit, game_id: int, place: int) -> Message:
    game = await visit.apply(reports.confirm, game_id, place)
    return Message(games.state(visit.league, game))


@component(opens_form=True)
async def ask_dispute(visit: Visit, game_id: int, place: int) -> Form:
    visit.preview(reports.report_to_answer, game_id, place)
    return games.dispute_form(visit.league, game_id, place)


@component()
async def dispute(visit: Visit, game_id: int, place: int, reason: str) -> Message:
    await visit.apply(reports.dispute, game_id, place, reason)
    return Message(
        "Your dispute is with the moderators. If you and your opponent agree first, that settles it."
    )
