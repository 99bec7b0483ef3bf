"""Which league and game a command is about. Nobody types an ID."""

from collections.abc import Iterable

import discord

from bot.interactions import powers
from bot.interactions.context import Context
from core.errors import Refusal
from core.language import say
from core.league.model import Friendly, Game
from core.league.records import Home
from core.league.search import find_game, game_in_round
from core.typed import did_you_mean, folded, listed, parse_name, quoted
from storage import leagues, outbox
from storage.leagues import Listing


def picked(league: Listing) -> str:
    """The value behind an autocomplete choice."""
    return f"league:{league.id}"


async def known_leagues(ctx: Context) -> list[Listing]:
    """The server's, without those that are hidden from this member."""
    return await _known_among(ctx, await leagues.listings(ctx.service.reader, ctx.guild.id))


async def _known_among(ctx: Context, listings: Iterable[Listing]) -> list[Listing]:
    """A hidden league is loaded only if it has met them, or may be open to all who want to join."""
    member, known, met = ctx.member, [], None
    for listing in listings:
        home = listing.home
        if member.manages_server or home.moderator_role in member.roles or ctx.sees(home.channel):
            known.append(listing)
            continue
        if met is None:
            met = await leagues.known_to(ctx.service.reader, member.account)
        worth_loading = listing.id in met or (ctx.joining and not listing.ended)
        if worth_loading and ctx.may_know(await ctx.service.league(listing.id)):
            known.append(listing)
    return known


async def choose_league(ctx: Context, named: str | None, own_first: bool = False) -> int:
    fitting = await leagues.listings(ctx.service.reader, ctx.guild.id)

    async def narrowed(by_a_clue: Iterable[Listing]) -> list[Listing]:
        """A clue that no league they know fits is passed over.

        The clue comes first, to spare loading the others.
        """
        return await _known_among(ctx, by_a_clue) or fitting

    if named:
        fitting = [
            listing
            for listing in fitting
            if named == picked(listing) or folded(named) == folded(listing.home.name)
        ]
    if own_first:
        fitting = await narrowed(await own_among(ctx, fitting))
    fitting = await narrowed(
        listing for listing in fitting if ctx.channel_id in (listing.home.channel, listing.home.games_channel)
    )
    if len(fitting) > 1 and isinstance(ctx.interaction.channel, discord.Thread):
        running = await _known_among(ctx, (listing for listing in fitting if not listing.ended))
        fitting = await narrowed([listing for listing in running if await _has_this_thread(ctx, listing)])
    fitting = await narrowed(
        listing
        for listing in fitting
        if ctx.channel_id == listing.home.moderator_channel and not listing.ended
    )
    running = await _known_among(ctx, (listing for listing in fitting if not listing.ended))
    if len(running) <= 1:
        for latest in running or _latest_first(fitting):
            if await _known_among(ctx, [latest]):
                return latest.id
        raise await _no_such_league(ctx, named)
    own = await own_among(ctx, running)
    if len(own) == 1 and not named:
        return own[0].id
    raise Refusal(
        say(
            "Which league: {names}? Pick one in the league option, or use the command in its channel.",
            names=listed((listing.home.name for listing in running), "or"),
        )
    )


def _latest_first(listings: list[Listing]) -> list[Listing]:
    """An earlier season can be imported after a later one, so in a series the season counts."""
    by_season = sorted(listings, key=lambda listing: listing.home.season)
    last = {folded(own.home.series): own.home.season for own in by_season if own.home.series}

    def is_past(listing: Listing) -> bool:
        return listing.home.season < last.get(folded(listing.home.series or ""), 0)

    return sorted(listings, key=lambda listing: (is_past(listing), -listing.id))


async def _no_such_league(ctx: Context, named: str | None) -> Refusal:
    if named and (known := await known_leagues(ctx)):
        hint = did_you_mean(named, (listing.home.name for listing in known)) or " " + say(
            "/league list shows them all."
        )
        return Refusal(say("This server has no league called {text}.", text=quoted(named)) + hint)
    return Refusal(
        say(
            "This server has no league yet, or none in a channel that you and I can both see. "
            "Someone with Manage Server can start one: /league create."
        )
    )


async def own_among(ctx: Context, listings: list[Listing]) -> list[Listing]:
    """The running ones that they play in."""
    return [listing for listing in listings if not listing.ended and await _plays_in(ctx, listing.id)]


async def league_in_channel(ctx: Context) -> int | None:
    listings = await leagues.listings(ctx.service.reader, ctx.guild.id)
    return next(
        (listing.id for listing in listings if listing.home.channel == ctx.channel_id and not listing.ended),
        None,
    )


async def _has_this_thread(ctx: Context, league: Listing) -> bool:
    """Leagues can share a `games_channel`."""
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
        return None if here.replaced or (here.made and here.void and only_looking) else here.id
    if only_looking:
        return None
    if own.id in here.sides:
        raise Refusal(
            say(
                "This is a friendly, so there is nothing to arrange or report. "
                "For a league game, use its thread."
            )
        )
    raise Refusal(
        say(
            "This thread is for {game}, so nothing was changed. For your own game, use its thread or /match.",
            game=league.title(here),
        )
    )


def _played_here(ctx: Context) -> Game | Friendly | None:
    league, here = ctx.league, ctx.interaction.channel_id
    if not isinstance(ctx.interaction.channel, discord.Thread):
        return None
    game_id = next((game for game, thread in reversed(league.threads.items()) if thread == here), 0)
    game, friendly = league.games.get(game_id), league.friendlies.get(game_id)
    return game if game and not game.void else friendly or game


def lapsed_opponent(ctx: Context) -> int | None:
    """In the thread of a game of theirs that has lapsed."""
    own, here = ctx.league.side_of(ctx.member.account), _played_here(ctx)
    if own and isinstance(here, Game) and here.made and here.void and own.id in here.sides:
        return here.opponent_of(own.id)
    return None


async def game_of_the_card(ctx: Context, round_number: int) -> int:
    """Find the game for a button that names only a round.

    On a card for many games, it means the player's own.
    """
    league, card = ctx.league, ctx.interaction.message
    if card and (game := await outbox.game_on(ctx.service.reader, league.id, card.id)):
        return game
    return game_in_round(league, ctx.member.side_in(league).id, round_number).id


def new_home(ctx: Context, name: str, channel_id: int | None = None) -> Home:
    channel = ctx.guild.get_channel(channel_id or ctx.channel_id)
    if not isinstance(channel, discord.TextChannel):
        raise Refusal(say("A league needs a text channel. Use the command in one."))
    powers.require_posting(ctx.user, channel)  # they may be in a thread of it
    return Home(parse_name(name), ctx.guild.id, channel.id)
