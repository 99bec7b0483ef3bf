"""Why the table is as it is, and how it might change."""

import asyncio

from bot.components.router import component
from bot.render import explanation
from bot.render import whatif as trying
from bot.render.message import Form, Message
from bot.visit import Visit
from core.league.lookup import game_by_id
from core.league.results import Verdict, parse_score

NOBODY = 0


@component(in_place=True)
async def why(visit: Visit, entry: int, versus: int, section: int) -> Message:
    return await asyncio.to_thread(explanation.why, visit.league, entry, versus, section)


@component()
async def why_me(visit: Visit) -> Message:
    return await why(visit, visit.member.entry_in(visit.league).id, NOBODY, 0)


@component(in_place=True)
async def whatif(visit: Visit, tried: str, focus: int) -> Message:
    own = visit.league.entry_of(visit.member.account)
    guesses = trying.unpacked(visit.league, tried)
    return await asyncio.to_thread(trying.whatif, visit.league, guesses, focus, own.id if own else None)


@component(in_place=True)
async def guess(visit: Visit, tried: str, game: int, verdict: Verdict, score: str | None = None) -> Message:
    return await whatif(visit, tried + trying.packed({game: verdict.result(score)}), NOBODY)


@component(opens_form=True)
async def ask_guess(visit: Visit, tried: str, game: int) -> Form:
    return trying.score_form(visit.league, tried, game_by_id(visit.league, game))


@component(in_place=True)
async def guess_score(visit: Visit, tried: str, game: int, score: str) -> Message:
    return await guess(visit, tried, game, Verdict.of(parse_score(score)), score)
