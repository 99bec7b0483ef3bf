"""An upload's address expires, so a screenshot is posted again with its game, and linked there."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.delivery.posting import REQUEST_FAULTS
from bot.interactions import powers
from bot.interactions.context import Context
from bot.render import payloads
from bot.render.message import SPENT, File, Message
from bot.render.notices import shows
from bot.render.text import escape, prose
from core.errors import Refusal
from core.language import say
from core.league import notices
from core.league.model import Game
from core.league.rules.results import reports
from core.league.state import League

_ENDINGS = {"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif", "image/webp": "webp"}


async def keep(ctx: Context, game: Game, upload: str, answer: Message) -> Message:
    """Call it after the report or dispute is saved, so that a failed upload cannot lose that."""
    if not upload:
        return answer
    try:
        link = await _post(ctx, game, ctx.upload(upload))
        news = say("[Your screenshot]({link}) is kept with the game.", link=link)
    except Refusal as refusal:
        news = "⚠️ " + say("The screenshot was not kept.") + f" {prose(str(refusal))}"
    except REQUEST_FAULTS:
        news = "⚠️ " + say(
            "Discord would not let me post the screenshot. Post it in the game's thread yourself."
        )
    return replace(answer, content=f"{answer.content}\n{news}".strip())


async def keep_first(ctx: Context, game: Game, upload: str) -> None:
    """For a report that cannot be taken without it."""
    try:
        await _post(ctx, game, ctx.upload(upload))
    except REQUEST_FAULTS:
        raise Refusal(
            say("Discord would not let me post the screenshot. Try again, or give a link to it.")
        ) from None


async def _post(ctx: Context, game: Game, file: discord.Attachment) -> str:
    league, entry = ctx.league, ctx.member.side_in(ctx.league).id
    if not (ending := _ENDINGS.get((file.content_type or "").partition(";")[0])):
        raise Refusal(say("Attach a PNG, JPEG, GIF or WebP picture."))
    thread = league.threads.get(game.id)
    place = ctx.guild.get_channel(league.home.threads_in if thread else league.home.channel)
    powers.require_visible(place, of_a_league=True)
    if not (place and _may_attach(ctx.user, place, in_a_thread=bool(thread))):
        raise Refusal(say("Members cannot attach files in the league's channel. Give a link instead."))
    ctx.preview(reports.add_screenshot, game.id, f"upload {file.id}", 0, 0)
    caption = say(
        "{round}, {game}: a screenshot from {player}.",
        round=league.round_title(game.round),
        game=league.title(game),
        player=league.name(entry),
    )
    shown = Message(escape(caption), files=[File(f"screenshot.{ending}", await ctx.download(file), caption)])
    channel = ctx.bot.get_partial_messageable(thread or place.id, guild_id=ctx.guild.id)
    posted = await channel.send(**payloads.for_sending(shown))
    link = f"https://discord.com/channels/{ctx.guild.id}/{channel.id}/{posted.id}"
    try:
        await ctx.apply(reports.add_screenshot, game.id, link, channel.id, posted.id)
    except Refusal:  # a post that is not recorded could not be deleted by an erasure
        with suppress(*REQUEST_FAULTS):
            await posted.delete()
        raise
    return link


def _may_attach(member: discord.Member, channel: discord.abc.GuildChannel, in_a_thread: bool) -> bool:
    # A text channel's own method denies Attach Files to those who may post only in its threads.
    granted = discord.abc.GuildChannel.permissions_for(channel, member)
    may_post = granted.send_messages_in_threads if in_a_thread else granted.send_messages
    return granted.view_channel and may_post and granted.attach_files


@shows(notices.Screenshot)
def erased(_league: League, _notice: notices.Screenshot, _now: int) -> Message:
    return SPENT
