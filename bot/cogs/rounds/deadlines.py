"""/round extend and /league pause, and the answers to a last call."""

from discord.ext import commands

from bot.cogs.games.no_shows import claim
from bot.cogs.games.results import match
from bot.cogs.rounds import deadline_cards
from bot.cogs.rulings.rulings import ruled, show_queue
from bot.interactions.access import Access
from bot.interactions.choosing import game_of_the_card
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import Player
from bot.interactions.router import button
from bot.render.message import Message
from bot.render.text import escape, when
from bot.service import now
from bot.views.buttons import report_button
from bot.views.calendar import next_round, running_short
from core.errors import Refusal
from core.language import say
from core.league.rules.deadlines import extensions, reminders
from core.league.rules.rulings import decisions
from core.league.search import find_entry, game_by_id, game_in_round
from core.league.settings import timings
from core.numbers import say_n
from core.times import parse_duration, parse_until
from core.typed import folded


class Deadlines(commands.Cog):
    """These commands are part of /round."""

    @command(Access.MODERATOR)
    async def extend(
        self, ctx: Context, by: str | None = None, player: Player | None = None, until: str | None = None
    ) -> Message:
        """Give the round, or one game, more time, or set its deadline

        Args:
            by: How much, like 2d or 30m; two days of a weekly round if left out
            player: Only this player's game
            until: The new deadline in the league's time zone, like sun 23:59; it may be earlier
        """
        league = ctx.league
        if by and until:
            raise Refusal(say("Give either by or until, not both."))
        if player and league.settings.has_pods:
            raise Refusal(
                say("Tables share one deadline, so leave the player out. A late table can still report.")
            )
        game = game_in_round(league, find_entry(league, player).id) if player else None
        if until:
            moment = parse_until(until, league.settings.timezone, now(), end_of_day=True)
            if game:
                await ctx.apply(extensions.move_game, game.id, moment)
            else:
                await ctx.apply(extensions.move_round, moment)
        else:
            usual = timings.usual_extension(league.timings_of(game.round if game else league.round))
            more = parse_duration(by) if by else usual
            if game:
                await ctx.apply(extensions.extend_game, game.id, more)
            else:
                await ctx.apply(extensions.extend_round, more)
        return deadline_cards.moved(league, ctx.league, game, ctx.log_number, now())


class Pausing(commands.Cog):
    """These commands are part of /league."""

    @command(Access.MODERATOR)
    async def pause(self, ctx: Context, until: str) -> Message:
        """Hold rounds and deadlines for a holiday

        Args:
            until: In the league's time zone, like 12 jan or 2 weeks; now ends a pause
        """
        typed = (
            "now" if folded(until) in ("off", "end", "stop", "resume", "aus", "ende", "fin", "fim") else until
        )
        moment = parse_until(typed, ctx.league.settings.timezone, now(), end_of_day=False)
        await ctx.apply(extensions.pause, moment)
        league = ctx.league
        paused = league.paused_until > now()
        lines = [
            say("Paused until {time}.", time=when(league.paused_until))
            if paused
            else say("The pause is over.")
        ]
        if (deadline := league.rounds[league.round].deadline) and not league.round_complete:
            lines.append(
                say(
                    "Games in {round} run until {time}; `/round extend until:` changes that.",
                    round=league.round_words(league.round),
                    time=when(deadline),
                )
            )
        lines += [next_round(league, now()), running_short(league, now())]
        return Message("\n".join(filter(None, lines)))


@button("extend", Access.MODERATOR, in_place=True)
async def extend(ctx: Context, game_id: int, by: int, seen: int) -> Message:
    deadline = await ctx.apply(extensions.extend_game, game_id, by, seen)
    until = say("They have until {time}.", time=when(deadline))
    return ruled(ctx, f"{until} {next_round(ctx.league, now())}")


@button("reopen", Access.MODERATOR)
async def reopen(ctx: Context, game_id: int, decided_in: int) -> Message:
    if game_by_id(ctx.league, game_id).amendment:
        return await show_queue(ctx, game_id, say("A player has proposed the right result, so rule on that."))
    game = await ctx.apply(decisions.reopen, game_id, decided_in)
    lead = say(
        "Undone: {game} is open again, any strike is lifted, and it is yours to rule.",
        game=escape(ctx.league.title(game)),
    )
    return await show_queue(ctx, game.id, lead)


@button("played", Access.PLAYER)
async def played(ctx: Context, round_number: int) -> Message:
    game = await ctx.apply(reminders.say_played, await game_of_the_card(ctx, round_number))
    if game.reports:
        return await match(ctx, game.id)
    return Message(
        say("Noted, so I will forfeit nobody. **How did it go?**"), rows=[[report_button(ctx.league, game)]]
    )


@button("more_time", Access.PLAYER)
async def more_time(ctx: Context, round_number: int, game_id: int = 0) -> Message:
    game = await ctx.apply(reminders.ask_for_time, game_id or await game_of_the_card(ctx, round_number))
    if game.stretched:
        return Message(
            say("You both asked, so you have until {time}.", time=when(ctx.league.deadline_of(game) or 0))
        )
    return Message(say("It takes you both, so your opponent is asked. Until they agree, the deadline stays."))


@button("stood_up", Access.PLAYER)
async def stood_up(ctx: Context, round_number: int) -> Message:
    return await claim(ctx, await game_of_the_card(ctx, round_number))


@button("nudge", Access.MODERATOR)
async def nudge(ctx: Context) -> Message:
    games = await ctx.apply(reminders.nudge)
    return Message(
        say_n(
            "Those who owe a result in {count} game are pinged in <#{channel}>.",
            "Those who owe a result in {count} games are pinged in <#{channel}>.",
            len(games),
            channel=ctx.league.home.channel,
        )
    )
