"""The /mod commands that look after who plays."""

from typing import Literal

import discord
from discord.ext import commands

from bot.cogs.players import registration_cards
from bot.cogs.seasons import divisions
from bot.interactions.access import Access
from bot.interactions.asking_sites import look_before_leaving
from bot.interactions.commands import command
from bot.interactions.context import Context, person_of
from bot.interactions.options import Player, Rating, Reason, RoundNumber
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import Message
from bot.views.buttons import panel_button, undo_button
from bot.views.people import bye_words, introduced, name
from bot.views.people import name as shown_name
from bot.views.ranks import rewriting
from core.errors import Refusal
from core.language import say
from core.league.rules.registration import byes, entries, guests, leaving, reasons
from core.league.rules.registration.eligibility import admits, ratings_in_words
from core.league.rules.registration.entries import Details
from core.league.search import find_entry
from core.league.settings.kinds import BYE
from core.tournament import Outcome
from storage import leagues


class Roster(commands.Cog):
    """These commands are part of /mod."""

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
        sentences = [registration_cards.added(ctx.league, entry.id)]
        if not member:
            sentences.append(say("A guest cannot report, so give their results with `/mod result`."))
        if not admits(ctx.league.settings, entry.rating):
            sentences.append(
                say(
                    "That is outside the league's limits: {ratings}.",
                    ratings=ratings_in_words(ctx.league.settings),
                )
            )
        return Message(" ".join(sentences))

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
        return Message(say("Saved: {player}.", player=introduced(ctx.league, entry)))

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
            reason: Why; only they and the moderators can read it
            ban: Disqualify them, and keep them out of every division and season of the series
        """
        entry = find_entry(ctx.league, player).id
        await look_before_leaving(ctx, entry)
        if ban and (forfeit_games or strike_out):
            raise Refusal(say("Ban them first, then deal with their games with a second /mod drop."))
        if ban:
            return await divisions.ban(ctx, entry, reason)
        if strike_out and (disqualify or forfeit_games):
            raise Refusal(say("Disqualify them first, then remove their games with a second /mod drop."))
        if strike_out:
            return await ask_to_strike_out(ctx, entry, reason)
        if disqualify and forfeit_games:
            return await ask_to_forfeit_all(ctx, entry, reason)
        if disqualify:
            await ctx.apply(leaving.disqualify, entry, forfeit_games, reason)
        elif forfeit_games:
            raise Refusal(say("Past games are forfeited only with a disqualification. Set disqualify too."))
        else:
            await ctx.apply(leaving.drop_player, entry, reason)
        return registration_cards.dropped(ctx.league, entry, disqualify)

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
            return await ask_to_give_bye(ctx, entry, number, outcome)
        await ctx.apply(byes.give, entry, number, outcome)
        return Message(
            say(
                "Round {round} for {player}: {bye}.",
                round=number,
                player=shown_name(ctx.league, entry),
                bye=bye_words(ctx.league, entry, number),
            ),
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
        shown = shown_name(ctx.league, entry)
        if member:
            return Message(say("{player} is now {member}.", player=shown, member=member.mention))
        return Message(say("{player} is now a guest.", player=shown))


async def ask_to_give_bye(ctx: Context, entry: int, number: int, outcome: Outcome | None) -> Message:
    after = ctx.outcome_of(byes.give, entry, number, outcome)
    title = say(
        "Round {round} for {player}: {bye}?",
        round=number,
        player=name(after, entry),
        bye=bye_words(after, entry, number),
    )
    proposal = await propose(ctx, (entry, number, outcome))
    return await ctx.bot.turns.run(rewriting, title, ctx.league, after, "give_bye", proposal)


@button("give_bye", Access.MODERATOR, in_place=True)
async def give_bye(ctx: Context, proposal: int) -> Message:
    await ctx.apply(byes.give, *await proposed(ctx, proposal, tuple[int, int, Outcome | None]))
    return Message(say("Done, and the player is told."))


@button("why_disqualified", Access.ANYONE)
async def why_out(ctx: Context, entry: int) -> Message:
    reasons.require_concerned(ctx.league, ctx.member, entry)
    log = await leagues.read_log(ctx.service.reader, ctx.league.id)
    return registration_cards.why_out(ctx.league, entry, reasons.of_status(ctx.league, log, entry))


async def ask_to_forfeit_all(ctx: Context, entry: int, reason: str | None) -> Message:
    after = ctx.outcome_of(leaving.disqualify, entry, True, reason)
    title = say("Disqualify {player} and forfeit all their games?", player=name(after, entry))
    proposal = await propose(ctx, (entry, reason))
    return await ctx.bot.turns.run(rewriting, title, ctx.league, after, "forfeit_all", proposal)


@button("forfeit_all", Access.MODERATOR, in_place=True)
async def forfeit_all(ctx: Context, proposal: int) -> Message:
    entry, reason = await proposed(ctx, proposal, tuple[int, str | None])
    await ctx.apply(leaving.disqualify, entry, True, reason)
    return Message(
        say("{player} is disqualified. `/mod undo` takes that back.", player=name(ctx.league, entry))
    )


async def ask_to_strike_out(ctx: Context, entry: int, reason: str | None) -> Message:
    after = ctx.outcome_of(leaving.strike_out, entry, reason)
    title = say("Remove every game of {player}, played ones too?", player=name(after, entry))
    proposal = await propose(ctx, (entry, reason))
    return await ctx.bot.turns.run(rewriting, title, ctx.league, after, "strike_out", proposal)


@button("strike_out", Access.MODERATOR, in_place=True)
async def strike_out(ctx: Context, proposal: int) -> Message:
    entry, reason = await proposed(ctx, proposal, tuple[int, str | None])
    await ctx.apply(leaving.strike_out, entry, reason)
    return Message(
        say("The games of {player} are removed. `/mod undo` takes that back.", player=name(ctx.league, entry))
    )
