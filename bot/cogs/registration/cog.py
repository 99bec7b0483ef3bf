"""/register, /drop and /bye, and the /mod commands that look after who plays."""

from typing import Literal

import discord
from discord.ext import commands

from bot.cogs.registration import buttons, cards
from bot.cogs.seasons import divisions
from bot.interactions.access import Access
from bot.interactions.asking_sites import look_before_leaving
from bot.interactions.commands import command
from bot.interactions.context import Answer, Context, person_of
from bot.interactions.options import ComingRound, Player, Rating, Reason, RoundNumber
from bot.render.message import Button, Message, action
from bot.views.buttons import panel_button, undo_button
from bot.views.people import bye_words, introduced
from bot.views.people import name as shown_name
from core.errors import Refusal
from core.league.lookup import find_entry
from core.league.rules.registration import byes, entries, guests, leaving
from core.league.rules.registration.eligibility import admits, ratings_in_words
from core.league.rules.registration.entries import Details
from core.league.settings.kinds import BYE


class Registration(commands.Cog):
    @command(Access.NEWCOMER, opens_form=True)
    async def register(
        self,
        ctx: Context,
        name: str | None = None,
        rating: Rating | None = None,
        game_name: str | None = None,
    ) -> Answer:
        """Join the league, or come back to it

        Args:
            name: The name to show in the standings; your server name if left out
        """
        return await buttons.join(ctx, Details(name, rating, game_name))

    @command(Access.PLAYER)
    async def drop(self, ctx: Context) -> Message:
        """Leave the league; a game you have not reported is forfeited"""
        return await buttons.drop(ctx)

    @command(Access.PLAYER)
    async def bye(self, ctx: Context, round: ComingRound, cancel: bool = False) -> Message:
        """Ask for a coming round off

        Args:
            round: The round you cannot play
            cancel: Take the request back
        """
        if cancel:
            return await buttons.take_back_bye(ctx, round)
        await ctx.apply(byes.request, round)
        booked = bye_words(ctx.league, ctx.member.side_in(ctx.league).id, round)
        return Message(
            f"Round {round}: you have {booked}.",
            rows=[[Button("Take it back", action("take_back_bye", ctx.league.id, round))]],
        )


class Roster(commands.Cog):
    """Part of /mod."""

    @command(Access.MODERATOR)
    async def add(
        self,
        ctx: Context,
        member: discord.Member | None = None,
        name: str | None = None,
        rating: Rating | None = None,
        game_name: str | None = None,
    ) -> Message:
        """Add a member, or a guest who has no Discord account

        Args:
            member: Leave this out for a guest
            name: The name to show in the standings
        """
        entry = await ctx.apply(
            entries.add, person_of(member) if member else None, Details(name, rating, game_name)
        )
        guest = "" if member else " A guest cannot report, so give their results with `/mod result`."
        if not admits(ctx.league.settings, entry.rating):
            guest += f" The league is otherwise for {ratings_in_words(ctx.league.settings)}."
        return Message(f"{introduced(ctx.league, entry.id)} plays from round {ctx.league.round + 1}.{guest}")

    @command(Access.MODERATOR)
    async def edit(
        self,
        ctx: Context,
        player: Player,
        name: str | None = None,
        rating: Rating | None = None,
        game_name: str | None = None,
    ) -> Message:
        """Correct a player's name or rating

        Args:
            name: The name to show in the standings
        """
        entry = find_entry(ctx.league, player).id
        await ctx.apply(entries.edit, entry, Details(name, rating, game_name))
        return Message(f"Saved: {introduced(ctx.league, entry)}.")

    @command(Access.MODERATOR)
    async def drop(
        self,
        ctx: Context,
        player: Player,
        disqualify: bool = False,
        forfeit_games: bool = False,
        strike_out: bool = False,
        reason: Reason | None = None,
        ban: bool = False,
    ) -> Message:
        """Drop or disqualify a player

        Args:
            disqualify: They cannot register again
            forfeit_games: With disqualify: all their games, past ones too, become forfeits
            strike_out: In a round robin: remove all their games instead of forfeiting the rest
            reason: Why. A drop's is public; a disqualification's is for them and the moderators only
            ban: Disqualify them, and keep them out of every division and season of the series
        """
        entry = find_entry(ctx.league, player).id
        await look_before_leaving(ctx, entry)
        if ban and (forfeit_games or strike_out):
            raise Refusal("Ban them first, then deal with their games with a second /mod drop.")
        if ban:
            return await divisions.ban(ctx, entry, reason)
        if strike_out and (disqualify or forfeit_games):
            raise Refusal("Disqualify them first, then remove their games with a second /mod drop.")
        if strike_out:
            return await buttons.ask_to_strike_out(ctx, entry, reason)
        if disqualify and forfeit_games:
            return await buttons.ask_to_forfeit_all(ctx, entry, reason)
        if disqualify:
            await ctx.apply(leaving.disqualify, entry, forfeit_games, reason)
        elif forfeit_games:
            raise Refusal("Past games are forfeited only with a disqualification. Set disqualify too.")
        else:
            await ctx.apply(leaving.drop_player, entry, reason)
        return cards.dropped(ctx.league, entry, disqualify)

    @command(Access.MODERATOR)
    async def bye(
        self,
        ctx: Context,
        player: Player,
        round: RoundNumber | None = None,
        worth: Literal["win", "draw", "nothing", "take it away"] | None = None,
    ) -> Message:
        """Give a player a round off, or take one away

        Args:
            round: Which round; the next one if left out
            worth: The same as a requested bye if left out
        """
        entry, number = find_entry(ctx.league, player).id, round or ctx.league.round + 1
        outcome = BYE.words.get(worth) if worth else ctx.league.settings.requested_bye_points
        if number <= ctx.league.round:
            return await buttons.ask_to_give_bye(ctx, entry, number, outcome)
        await ctx.apply(byes.give, entry, number, outcome)
        return Message(
            f"Round {number}: {shown_name(ctx.league, entry)} has {bye_words(ctx.league, entry, number)}.",
            rows=[[panel_button(ctx.league), undo_button(ctx.league, ctx.log_number)]],
        )

    @command(Access.MODERATOR)
    async def link(self, ctx: Context, player: Player, member: discord.Member | None = None) -> Message:
        """Tie a guest to a member, who can then report their own games

        Args:
            member: Who they are in this server; left out, they become a guest again
        """
        entry = find_entry(ctx.league, player).id
        await ctx.apply(guests.link, entry, person_of(member) if member else None)
        return Message(f"{shown_name(ctx.league, entry)} is now {member.mention if member else 'a guest'}.")
