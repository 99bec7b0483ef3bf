"""Players' buttons. The slash commands that do the same call these."""

from bot.components.router import component
from bot.render import games, players
from bot.render import match as cards
from bot.render.message import Form, Message, Style, action, card, question
from bot.render.text import escape
from bot.visit import Answer, Visit
from core import limits
from core.errors import Refusal
from core.league.lookup import game_in_hand
from core.league.results import Verdict, parse_score
from core.league.rules import byes, entries, leaving, reports, seats
from core.league.rules.entries import Details
from core.typed import parse_whole


@component(opens_form=True)
async def join(visit: Visit, details: Details = entries.NO_DETAILS) -> Answer:
    if entries.questions_open(visit.league, visit.member.account, details):
        visit.preview(entries.register, details)
        return players.entry_form(visit.league, visit.member.name, details)
    entry = await visit.apply(entries.register, details)
    league = visit.league
    if not entry.active or not league.is_present(entry):
        return cards.no_match(league, entry)
    twin = league.player(entry.id).twin > 1
    hint = " If the other player of that name is you, ask a moderator for `/mod link`." if twin else ""
    return Message(
        f"You are in {escape(league.home.name)} as {players.introduced(league, entry.id)}. "
        f"You will be pinged when round {league.round + 1} is out." + hint
    )


@component()
async def enter(visit: Visit, name: str = "", rating: str = "", game_name: str = "") -> Answer:
    details = Details(name or None, parse_whole(rating.strip() or "0", 0, limits.RATING), game_name or None)
    if entries.questions_open(visit.league, visit.member.account, details):
        raise Refusal("This league needs your in-game name. Press Join again, and fill it in.")
    return await join(visit, details)


@component()
async def come_back(visit: Visit) -> Answer:
    visit.member.entry_in(visit.league)  # the button is public, and must not sign a bystander up
    return await join(visit)


@component()
async def check_in(visit: Visit) -> Message:
    await visit.apply(seats.check_in)
    return Message("You are checked in.")


@component(in_place=True)
async def take_back_bye(visit: Visit, round_number: int) -> Message:
    await visit.apply(byes.take_back, round_number)
    return Message(f"Your bye is taken back: you will be paired in round {round_number}.")


@component()
async def leave(visit: Visit) -> Message:
    """The sign-up card's button stays up all season, where a thumb can hit it."""
    if not visit.league.round:
        return await drop(visit)
    visit.preview(leaving.drop)
    warning = card("Leave the league?", "You forfeit this round's game, unless it has been reported.")
    return question(warning, "Leave the league", action("drop", visit.league.id), Style.danger)


@component(in_place=True)
async def drop(visit: Visit) -> Message:
    before = visit.league
    await visit.apply(leaving.drop)
    league = visit.league
    entry = visit.member.entry_in(league).id
    way_back = " `/register` brings you back." if not league.closed else ""
    lines = [f"You have left **{escape(league.home.name)}**.{way_back}"]
    for game in league.games_in(league.round):
        if entry in game.sides and (game.decision is None or game != before.games.get(game.id)):
            lines.append(f"Round {game.round}: {games.state(league, game)}")
    return Message("\n".join(lines))


@component()
async def match(visit: Visit, game_id: int | None = None) -> Message:
    league = visit.league
    entry = visit.member.entry_in(league)
    game = visit.preview(reports.own_game, game_id)[0] if game_id else game_in_hand(league, entry.id)
    return cards.match(league, game, entry.id) if game else cards.no_match(league, entry)


@component()
async def report(
    visit: Visit, game_id: int | None, verdict: Verdict, score: str | None = None, evidence: str | None = None
) -> Message:
    game = await visit.apply(reports.report, game_id, verdict, score, evidence)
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
async def score(visit: Visit, game_id: int, score: str, evidence: str = "") -> Message:
    return await report(visit, game_id, Verdict.of(parse_score(score)), score, evidence)


@component()
async def confirm(visit: Visit, game_id: int, report_id: int) -> Message:
    game = await visit.apply(reports.confirm, game_id, report_id)
    return Message(games.state(visit.league, game))


@component(opens_form=True)
async def ask_dispute(visit: Visit, game_id: int, report_id: int) -> Form:
    visit.preview(reports.report_to_answer, game_id, report_id)
    return games.dispute_form(visit.league, game_id, report_id)


@component()
async def dispute(visit: Visit, game_id: int, report_id: int, reason: str, evidence: str = "") -> Message:
    await visit.apply(reports.dispute, game_id, report_id, reason, evidence)
    return Message(
        "Your dispute is with the moderators. If you and your opponent agree first, that settles it."
    )
