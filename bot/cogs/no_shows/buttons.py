"""Making a claim, objecting to it, and withdrawing it."""

from bot.cogs.no_shows import cards
from bot.interactions.access import Access
from bot.interactions.asking_sites import look_first
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Form, Message
from bot.service import now
from bot.views.people import name
from core.errors import Refusal
from core.league.rules.deadlines.windows import awaited
from core.league.rules.no_shows import claims
from core.league.rules.results.reports import own_game


@button("claim", Access.PLAYER)
async def claim(ctx: Context, game_id: int | None, meant_for: int = 0) -> Message:
    if meant_for and ctx.preview(own_game, game_id)[1] != meant_for:
        raise Refusal(f"That button is for {ctx.league.name(meant_for)}. /match shows what you can do.")
    await look_first(ctx, ctx.preview(own_game, game_id)[0])
    game = await ctx.apply(claims.claim, game_id)
    if game.claim is None:
        return cards.too_early(ctx.league, game, ctx.member.side_in(ctx.league).id, now())
    accused = game.opponent_of(game.claim.by)
    if not ctx.league.accounts_of(accused):
        return Message("Your claim is with the moderators, as a guest cannot answer it.")
    if not awaited(ctx.league, game):
        return Message(f"{name(ctx.league, accused)} is pinged, and a moderator will rule on your claim.")
    text = f"{name(ctx.league, accused)} is pinged. If they do not object in time, you win by forfeit."
    if game.id in ctx.league.threads:
        text += " If they have written in your thread, a moderator decides."
    return Message(text)


@button("ask_object", Access.PLAYER, opens_form=True)
async def ask_object(ctx: Context, game_id: int, claim_id: int) -> Form:
    ctx.preview(claims.claim_to_answer, game_id, claim_id)
    return cards.objection_form(ctx.league, game_id, claim_id)


@button("object_to", Access.PLAYER, opened_by="ask_object")
async def object_to(ctx: Context, game_id: int, claim_id: int, reason: str = "") -> Message:
    await ctx.apply(claims.object_to, game_id, claim_id, reason)
    return Message("Your objection is with the moderators. You can still play the game, and report it.")


@button("withdraw", Access.PLAYER)
async def withdraw(ctx: Context, game_id: int, claim_id: int) -> Message:
    await ctx.apply(claims.withdraw, game_id, claim_id)
    return Message("Your claim is withdrawn.")
