"""Agreeing a time, no-shows, and calling a moderator."""

from bot.components.router import component
from bot.render import scheduling as cards
from bot.render.message import Form, Message
from bot.render.text import name, when
from bot.service import now
from bot.visit import Visit
from bot.writer import Batch
from core.league.rules import claims, scheduling
from core.times import parse_when, parse_zone
from storage import accounts


async def zone_of(visit: Visit) -> str | None:
    return await accounts.zone(visit.service.reader, visit.member.account)


@component(opens_form=True)
async def ask_time(visit: Visit, game_id: int | None, typed: str = "") -> Form:
    game, _ = visit.preview(scheduling.open_game, game_id)
    return cards.time_form(visit.league, game.id, await zone_of(visit) is None, typed)


@component()
async def propose(visit: Visit, game_id: int | None, when: str, timezone: str | None = None) -> Message:
    zone = await _remember(visit, parse_zone(timezone)) if timezone else await zone_of(visit)
    time = parse_when(when, zone, now())
    game = await visit.apply(scheduling.offer, game_id, time)
    return cards.offered(visit.league, game, time, zone)


async def _remember(visit: Visit, zone: str) -> str:
    async def job(batch: Batch) -> None:
        accounts.set_zone(batch.transaction, visit.member.account, zone)

    await visit.defer()
    await visit.service.writer.submit(job)
    return zone


@component()
async def accept(visit: Visit, game_id: int, offer: int) -> Message:
    game = await visit.apply(scheduling.accept, game_id, offer)
    assert game.agreed
    return Message(f"Agreed: {when(game.agreed.time)}.")


@component()
async def arrive(visit: Visit, game_id: int) -> Message:
    await visit.apply(scheduling.arrive, game_id)
    return Message("Noted, and your opponent is told. If they do not come, use `/noshow`.")


@component()
async def claim(visit: Visit, game_id: int | None) -> Message:
    game = await visit.apply(claims.claim, game_id)
    assert game.claim
    accused = game.opponent_of(game.claim.by)
    if visit.league.player(accused).account is None:
        return Message("Your claim is with the moderators, as a guest cannot answer it.")
    return Message(
        f"{name(visit.league, accused)} is pinged. If they do not object in time, you win by forfeit."
    )


@component(opens_form=True)
async def ask_object(visit: Visit, game_id: int, claim_id: int) -> Form:
    visit.preview(claims.claim_to_answer, game_id, claim_id)
    return cards.objection_form(visit.league, game_id, claim_id)


@component()
async def object_to(visit: Visit, game_id: int, claim_id: int, reason: str = "") -> Message:
    await visit.apply(claims.object_to, game_id, claim_id, reason)
    return Message("Your objection is with the moderators. You can still play the game, and report it.")


@component()
async def withdraw(visit: Visit, game_id: int, claim_id: int) -> Message:
    await visit.apply(claims.withdraw, game_id, claim_id)
    return Message("Your claim is withdrawn.")


@component(opens_form=True)
async def ask_call(visit: Visit, game_id: int) -> Form:
    visit.preview(scheduling.open_game, game_id)
    return cards.call_form(visit.league, game_id)


@component()
async def call(visit: Visit, game_id: int, reason: str) -> Message:
    await visit.apply(claims.call_moderator, game_id, reason)
    return Message("The moderators are told.")
