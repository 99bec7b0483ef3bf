"""Which league and game a command is about. Nobody types an ID."""

import discord

from bot.interactions import powers
from bot.interactions.context import Context
from core.errors import Refusal
from core.league.lookup import find_game, game_in_round
from core.league.model import Friendly, Game
from core.league.records import Home
from core.typed import did_you_mean, folded, listed, parse_name, quoted
from storage import leagues, outbox
from storage.leagues import Listing


def picked(league: Listing) -> str:
    """The value behind an autocomplete choice."""
    return f"league:{league.id}"


async def known_leagues(ctx: Context) -> list[Listing]:
    """The server's, without those that are hidden from this member."""
    return [
        it
        for it in await leagues.listings(ctx.service.reader, ctx.guild.id)
        if ctx.member.manages_server
        or ctx.sees(it.home.channel)
        or ctx.may_know(await ctx.service.league(it.id))
    ]


async def choose_league(ctx: Context, named: str | None, own_first: bool = False) -> int:
    everything = await known_leagues(ctx)
    if not everything:
        raise Refusal(
            "This server has no league yet, or none in a channel that you can see. "
            "Someone with Manage Server can start one: /league create."
        )
    fitting = everything
    if named:
        fitting = [it for it in everything if named == picked(it) or folded(named) == folded(it.home.name)]
        if not fitting:
            hint = did_you_mean(named, (it.home.name for it in everything)) or " /league list shows them all."
            raise Refusal(f"This server has no league called {quoted(named)}.{hint}")
    # Each clue narrows the choice, unless no league fits it.
    if own_first:
        fitting = await own_among(ctx, fitting) or fitting
    fitting = [it for it in fitting if ctx.channel_id in (it.home.channel, it.home.games_channel)] or fitting
    if len(fitting) > 1 and isinstance(ctx.interaction.channel, discord.Thread):
        fitting = [it for it in fitting if await _has_this_thread(ctx, it)] or fitting
    moderated_here = [it for it in fitting if ctx.channel_id == it.home.moderator_channel and not it.ended]
    fitting = moderated_here or fitting
    running = [it for it in fitting if not it.ended]
    if len(running) <= 1:
        return (running or fitting)[-1].id
    own = await own_among(ctx, running)
    if len(own) == 1 and not named:
        return own[0].id
    raise Refusal(
        f"Which league: {listed((it.home.name for it in running), 'or')}? "
        "Pick one in the league option, or use the command in its channel."
    )


async def own_among(ctx: Context, listings: list[Listing]) -> list[Listing]:
    """The running ones that they play in."""
    return [it for it in listings if not it.ended and await _plays_in(ctx, it.id)]


async def league_in_channel(ctx: Context) -> int | None:
    listings = await leagues.listings(ctx.service.reader, ctx.guild.id)
    return next((it.id for it in listings if it.home.channel == ctx.channel_id and not it.ended), None)


async def _has_this_thread(ctx: Context, league: Listing) -> bool:
    """Leagues can share a `games_channel`."""
    if league.ended:
        return False
    return ctx.interaction.channel_id in (await ctx.service.league(league.id)).threads.values()


async def _plays_in(ctx: Context, league_id: int) -> bool:
    account = ctx.member.account
    if league_id not in await leagues.known_to(ctx.service.reader, account):
        return False
    return (await ctx.service.league(league_id)).entry_of(account) is not None


async def chosen_game(ctx: Context, named: str | None, only_looking: bool = False) -> int | None:
    """In a game's thread, that game is meant. None means the player's game in hand."""
    league = ctx.league
    if named:
        return find_game(league, ctx.member.side_in(league).id, named).id
    own, here = league.side_of(ctx.member.account), _played_here(ctx)
    if own is None or here is None:
        return None
    if isinstance(here, Game) and own.id in here.sides:
        return None if here.replaced else here.id
    if only_looking:
        return None
    if own.id in here.sides:
        raise Refusal(
            "This is a friendly, so there is nothing to arrange or report. For a league game, use its thread."
        )
    raise Refusal(
        f"This thread is for {league.title(here)}, so nothing was changed. "
        "For your own game, use its thread or /match."
    )


def _played_here(ctx: Context) -> Game | Friendly | None:
    league, here = ctx.league, ctx.interaction.channel_id
    game_id = next((game for game, thread in league.threads.items() if thread == here), 0)
    game, friendly = league.games.get(game_id), league.friendlies.get(game_id)
    return game if game and not game.void else friendly or game


async def game_of_the_card(ctx: Context, round_number: int) -> int:
    """For a button that names only a round. On a card for many games, it means the player's own."""
    league, card = ctx.league, ctx.interaction.message
    if card and (game := await outbox.game_on(ctx.service.reader, league.id, card.id)):
        return game
    return game_in_round(league, ctx.member.side_in(league).id, round_number).id


def new_home(ctx: Context, name: str, channel_id: int | None = None) -> Home:
    channel = ctx.guild.get_channel(channel_id or ctx.channel_id)
    if not isinstance(channel, discord.TextChannel):
        raise Refusal("A league needs a text channel. Use the command in one.")
    powers.require_posting(ctx.user, channel)  # they may be in a thread of it
    return Home(parse_name(name), ctx.guild.id, channel.id)
