"""/noshow: making a claim, objecting to it, and withdrawing it."""

from dataclasses import replace

from discord.ext import commands

from bot.cogs.games import result_cards
from bot.interactions.access import Access
from bot.interactions.asking_sites import look_first
from bot.interactions.choosing import chosen_game
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import OwnGame
from bot.interactions.router import button
from bot.render.message import Button, Field, Form, Message, Style, action
from bot.render.notices import shows
from bot.render.text import when
from bot.service import now
from bot.views.buttons import match_button
from bot.views.people import accounts, mention, name, to_both
from core import limits
from core.errors import Refusal
from core.language import Saying, say
from core.league import notices
from core.league.model import Claim, Game
from core.league.rules.deadlines.windows import awaited
from core.league.rules.no_shows import claims
from core.league.rules.results.reports import own_game
from core.league.rules.scheduling import is_past_arranging
from core.league.state import League
from core.times import roughly

_MISSED = Saying("{player}, {opponent} says that you missed your agreed time in {round}.")
_SILENT = Saying("{player}, {opponent} says that you have not answered in {round}.")


class NoShows(commands.Cog):
    @command(Access.PLAYER)
    async def noshow(self, ctx: Context, game: OwnGame | None = None) -> Message:
        """Claim the game: your opponent missed the agreed time, or never answers"""
        return await claim(ctx, await chosen_game(ctx, game))


@button("claim", Access.PLAYER)
async def claim(ctx: Context, game_id: int | None, meant_for: int = 0) -> Message:
    if meant_for and ctx.preview(own_game, game_id)[1] != meant_for:
        raise Refusal(
            say(
                "That button is for {player}. /match shows what you can do.",
                player=ctx.league.name(meant_for),
            )
        )
    await look_first(ctx, ctx.preview(own_game, game_id)[0])
    game = await ctx.apply(claims.claim, game_id)
    if game.claim is None:
        return too_early(ctx.league, game, ctx.member.side_in(ctx.league).id, now())
    accused = game.opponent_of(game.claim.by)
    if not ctx.league.accounts_of(accused):
        return Message(say("Your claim is with the moderators, as a guest cannot answer it."))
    if not awaited(ctx.league, game):
        return Message(
            say(
                "{opponent} is pinged, and a moderator will rule on your claim.",
                opponent=name(ctx.league, accused),
            )
        )
    text = say(
        "{opponent} is pinged. If they do not object in time, you win by forfeit.",
        opponent=name(ctx.league, accused),
    )
    if game.id in ctx.league.threads:
        text += " " + say("If they have written in your thread, a moderator decides.")
    return Message(text)


@button("ask_object", Access.PLAYER, opens_form=True)
async def ask_object(ctx: Context, game_id: int, claim_id: int) -> Form:
    ctx.preview(claims.claim_to_answer, game_id, claim_id)
    return objection_form(ctx.league, game_id, claim_id)


@button("object_to", Access.PLAYER, opened_by="ask_object")
async def object_to(ctx: Context, game_id: int, claim_id: int, reason: str = "") -> Message:
    await ctx.apply(claims.object_to, game_id, claim_id, reason)
    return Message(say("Your objection is with the moderators. You can still play the game, and report it."))


@button("withdraw", Access.PLAYER)
async def withdraw(ctx: Context, game_id: int, claim_id: int) -> Message:
    await ctx.apply(claims.withdraw, game_id, claim_id)
    return Message(say("Your claim is withdrawn."))


def claim_buttons(league: League, game: Game, claim: Claim) -> list[Button]:
    return [
        Button(
            say("Object", "a button: contest a claim"),
            action("ask_object", league.id, game.id, claim.id),
            Style.danger,
        ),
        Button(say("Withdraw claim"), action("withdraw", league.id, game.id, claim.id)),
    ]


def _closed(league: League, game: Game) -> Message:
    return Message(
        say("{round}: this no-show claim is closed.", round=league.round_title(game.round)), outdated=True
    )


@shows(notices.ClaimCard)
def claim_card(league: League, notice: notices.ClaimCard, now: int) -> Message:
    game = league.games[notice.game]
    claim = game.claim
    if claim is None or claim.id != notice.claim or game.decision or league.ended:
        return _closed(league, game)
    accused = game.opponent_of(claim.by)
    what = _MISSED if claim.missed else _SILENT
    text = what(
        player=mention(league, accused), opponent=name(league, claim.by), round=league.round_words(game.round)
    )
    until = result_cards.answer_by(league, game, now)
    ask = (
        say("Unless you object by {time}, you forfeit the game.", time=when(until, "f"))
        if until
        else say("A moderator will rule on it.")
    )
    return Message(
        f"{text} {ask}",
        rows=[] if claim.objected else [claim_buttons(league, game, claim)],
        pings=accounts(league, [accused]),
    )


def objection_form(league: League, game: int, claim: int) -> Form:
    field = Field("reason", say("What happened?"), required=False, length=limits.NOTE_LENGTH)
    return Form(say("Object to the claim"), action("object_to", league.id, game, claim), [field])


def too_early(league: League, game: Game, entry: int, now: int) -> Message:
    opens, opponent = claims.opens_at(league, game, entry), name(league, game.opponent_of(entry))
    offer = [Button(say("Offer times"), action("ask_time", league.id, game.id), Style.primary)]
    if opens is None and is_past_arranging(league, game, now):
        return Message(say("The deadline has passed. I have noted it for the moderators."))
    if opens is None:
        text = say(
            "First offer {opponent} a time, far enough ahead for them to see it. I have noted it.",
            opponent=opponent,
        )
        return Message(text, rows=[offer])
    wait, noted = roughly(max(opens - now, 1)), say("I have noted it, and will ask you to repeat it then.")
    if game.time_to_keep:
        text = say(
            "Your game has a time. If {opponent} misses it, you can claim in {duration}.",
            opponent=opponent,
            duration=wait,
        )
        return Message(f"{text} {noted}")
    offered = any(other.by == entry for other in game.latest_offers) or is_past_arranging(league, game, now)
    text = say(
        "{opponent} needs a fair chance to answer. You can claim in {duration}.",
        opponent=opponent,
        duration=wait,
    )
    hint = "" if offered else " " + say("Meanwhile, offer a time, which pings them.")
    return Message(f"{text} {noted}{hint}", rows=[[] if offered else offer])


@shows(notices.ClaimPrompt)
def prompt(league: League, notice: notices.ClaimPrompt, now: int) -> Message:
    game = league.games[notice.game]
    opens = claims.opens_at(league, game, notice.entry)
    if game.claim or game.reports or game.decision or league.ended or opens is None or opens > now:
        return Message(
            say("{round}: there is nothing to claim any more.", round=league.round_title(game.round)),
            outdated=True,
        )
    opponent = name(league, game.opponent_of(notice.entry))
    buttons = [
        Button(say("Claim the game"), action("claim", league.id, game.id, notice.entry), Style.primary),
        Button(say("We played"), action("played", league.id, game.round)),
    ]
    return Message(
        say(
            "{player}, you can now claim your game in {round}. Has {opponent} still not come?",
            player=mention(league, notice.entry),
            round=league.round_words(game.round),
            opponent=opponent,
        ),
        rows=[buttons],
        pings=accounts(league, [notice.entry]),
    )


@shows(notices.ClaimReferred)
def referred(league: League, notice: notices.ClaimReferred, _now: int) -> Message:
    game = league.games[notice.game]
    if game.claim is None or game.claim.id != notice.claim or game.decision:
        return _closed(league, game)
    if game.claim.objected:
        text = say(
            "{player} has answered the no-show claim, so it has gone to the moderators.",
            player=name(league, game.opponent_of(game.claim.by)),
        )
    else:
        text = say("I cannot be sure of the no-show claim, so it has gone to the moderators.")
    text += " " + say("Nobody forfeits until they rule, and you can still play and report.")
    told = accounts(league, (side for side in game.sides if side != notice.by))
    return replace(to_both(league, game, text), pings=told, rows=[[match_button(league, game.id)]])
