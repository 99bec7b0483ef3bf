"""/register, /drop and /bye: what players do about their own place in a league."""

from dataclasses import replace

from discord.ext import commands

from bot.cogs.players import questions, registration_cards
from bot.cogs.players.decklists import own_row
from bot.cogs.seasons.divisions import not_in
from bot.cogs.sites.link_cards import link_row
from bot.cogs.sites.links import route_by_link
from bot.cogs.teams.substitutes import name_row
from bot.cogs.teams.team_cards import next_step, teams_row
from bot.interactions.access import Access
from bot.interactions.asking_sites import look_before_leaving
from bot.interactions.choosing import known_leagues, own_among
from bot.interactions.commands import command
from bot.interactions.context import REMEDIES, Answer, Context, with_undo
from bot.interactions.options import ComingRound, Rating
from bot.interactions.router import button
from bot.render.message import Button, Form, Message, Style, action, card, question
from bot.render.text import clip, escape
from bot.service import now
from bot.views.buttons import find_row, join_button, open_play_row
from bot.views.game import game_state
from bot.views.people import bye_words, introduced, name
from core import limits
from core.errors import Refusal
from core.language import say
from core.league import notices
from core.league.change import Change, NotIn
from core.league.model import Status
from core.league.rules import decklists
from core.league.rules.registration import byes, entries, leaving, seats
from core.league.rules.registration.eligibility import guards_ratings
from core.league.rules.registration.entries import Details
from core.league.rules.registration.questions import unanswered
from core.league.rules.seasons.divisions import place_of
from core.league.rules.teams import rosters
from core.league.state import League
from core.typed import parse_whole, quoted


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
        return await join(ctx, Details(name, rating, game_name))

    @command(Access.ANYONE)
    async def drop(self, ctx: Context) -> Message:
        """Leave the league; a game you have not reported is forfeited"""
        return await _decline_invitation(ctx) or await drop(ctx)

    @command(Access.PLAYER)
    async def bye(self, ctx: Context, round: ComingRound, cancel: bool = False) -> Message:
        """Ask for a coming round off

        Args:
            round: The round you cannot play
            cancel: Take the request back
        """
        if cancel:
            return await take_back_bye(ctx, round)
        await ctx.apply(byes.request, round)
        entry = ctx.member.side_in(ctx.league).id
        booked, naming = bye_words(ctx.league, entry, round), name_row(ctx.league, entry, round, now())
        return Message(
            say("Booked for round {round}: {bye}.", round=round, bye=booked),
            rows=[[*naming, Button(say("Take it back"), action("take_back_bye", ctx.league.id, round))]],
        )


async def _way_in(ctx: Context, _refusal: NotIn) -> list[Button]:
    """They may only be in the wrong channel, such as another division's."""
    own = [
        Button(
            clip(say("My match in {league}", league=listing.home.name), 80),
            action("match", listing.id),
            Style.primary,
        )
        for listing in (await own_among(ctx, await known_leagues(ctx)))[-3:]
    ]
    is_open = ctx.league.takes_sign_ups and not ctx.league.ended
    return [*own, join_button(ctx.league)] if is_open else own


REMEDIES[NotIn] = _way_in


@button("join", Access.NEWCOMER, opens_form=True)
async def join(ctx: Context, details: Details = entries.NO_DETAILS) -> Answer:
    asked, details = ctx.league, await route_by_link(ctx, details)
    own, role = ctx.league.entry_of(ctx.member.account), ctx.league.home.player_role
    if own and own.active and role and role not in ctx.member.roles:  # they left the server and came back
        await ctx.apply(Change.notify, notices.PlayerRole(own.id))
    if entries.questions_open(ctx.league, ctx.member.account, details):
        if ctx.interaction.response.is_done():  # no form can follow a form
            raise Refusal(
                say("{league} asks for more. Use /register in its channel.", league=ctx.league.home.name)
            )
        ctx.preview(entries.check_sign_up, details)
        return registration_cards.entry_form(ctx.league, ctx.member.name, details)
    entry = await ctx.apply(entries.register, details)
    league = ctx.league
    return registration_cards.not_playing(league, entry) or _welcome(
        league, entry.id, rerouted=league.id != asked.id
    )


def _when_to_play(league: League) -> str:
    if league.without_rounds:
        return say("You can play at once.") if league.round else say("You will be pinged when play begins.")
    return say("You will be pinged when round {round} is out.", round=league.round + 1)


def _welcome(league: League, entry: int, rerouted: bool) -> Message:
    sentences = [
        say(
            "You are in {league} as {player}.",
            league=escape(league.home.name),
            player=introduced(league, entry),
        ),
        _when_to_play(league),
    ]
    if league.player(entry).twin > 1:
        sentences.append(say("If the other player of that name is you, ask a moderator for `/mod link`."))
    if step := next_step(league, entry):
        sentences.append(step)
    if entry in decklists.missing(league):
        sentences.append(say("Please hand in your deck list before you play."))
    if rerouted:
        sentences.append(say("That is your division, in <#{channel}>.", channel=league.home.channel))
    offered = [
        *teams_row(league),
        *link_row(league, entry),
        *own_row(league),
        *questions.owed_row(league, entry),
    ]
    return Message(
        " ".join(sentences),
        rows=[
            [*offered, *find_row(league, [entry])],
            open_play_row(league) if league.competes(entry) else [],
        ],
    )


@button("ask_details", Access.NEWCOMER, opens_form=True)
async def ask_details(ctx: Context) -> Form:
    return registration_cards.entry_form(ctx.league, ctx.member.name, entries.NO_DETAILS)


def _no_rating(league: League, text: str) -> str:
    if league.round:
        return say("{text} is not a rating, so you are unrated for now; a moderator can add it.", text=text)
    return say("{text} is not a rating, so you are unrated for now; give it to `/register`.", text=text)


@button("enter", Access.NEWCOMER, opened_by="ask_details")
async def enter(ctx: Context, name: str = "", rating: str = "", game_name: str = "", **typed: str) -> Answer:
    try:
        rated, excuse = parse_whole(rating.strip() or "0", 0, limits.RATING), ""
    except Refusal:
        if guards_ratings(ctx.league.settings):
            raise
        rated, excuse = 0, "\n" + _no_rating(ctx.league, escape(quoted(rating)))
    details = Details(name or None, rated, game_name or None, questions.as_answers(ctx.league, typed))
    if entries.questions_open(ctx.league, ctx.member.account, details):
        if missing := unanswered(ctx.league, details.answers):
            raise Refusal(
                say(
                    "This league needs an answer to {question}. Please fill it in.",
                    question=quoted(missing[0]),
                )
            )
        raise Refusal(say("This league needs your in-game name. Please fill it in."))
    joined = await join(ctx, details)
    return replace(joined, content=joined.content + excuse) if isinstance(joined, Message) else joined


@button("come_back", Access.PLAYER)
async def come_back(ctx: Context) -> Answer:
    """Unlike Join, it must not sign a bystander up."""
    side = ctx.member.side_in(ctx.league)
    if side.id in ctx.league.teams and side.status is Status.BENCHED:
        await ctx.apply(rosters.come_back)
        return Message(say("{team} will be paired again.", team=name(ctx.league, side.id)))
    return await join(ctx)


@button("check_in", Access.PLAYER)
async def check_in(ctx: Context) -> Message:
    await ctx.apply(seats.check_in)
    return Message(say("You are checked in."))


@button("take_back_bye", Access.PLAYER, in_place=True)
async def take_back_bye(ctx: Context, round_number: int) -> Message:
    await ctx.apply(byes.take_back, round_number)
    if ctx.league.settings.has_boards:
        return Message(
            say(
                "You are free for round {round} again. "
                "If a substitute has taken your board, it stays theirs unless your captain changes the "
                "line-up.",
                round=round_number,
            )
        )
    return Message(say("Your bye is taken back: you will be paired in round {round}.", round=round_number))


async def _decline_invitation(ctx: Context) -> Message | None:
    """That is how somebody leaves who is invited to the season, in any division, and has yet to answer."""
    account = ctx.member.account
    place = place_of(await ctx.service.season(ctx.league), account)
    if place and not place.entry_of(account):
        return await not_in(ctx)
    Access.PLAYER.check(ctx)
    return None


@button("leave", Access.ANYONE)
async def leave(ctx: Context) -> Message:
    """The sign-up card's button stays up all season, where a thumb can hit it."""
    if declined := await _decline_invitation(ctx):
        return declined
    if not ctx.league.round:
        return await drop(ctx)
    ctx.preview(leaving.drop)
    if ctx.league.played_out and not ctx.league.settings.boards:
        warning = card(
            say("Stay out of the knockout?"),
            say("You keep your place in the table, and the next in line moves up."),
        )
        return question(
            warning, say("Stay out", "of the knockout"), action("drop", ctx.league.id, 1), Style.danger
        )
    cost = say("You forfeit this round's game, unless it has been reported.")
    if ctx.league.without_rounds or ctx.league.stage.everyone_meets:
        cost = say("You forfeit every game that you have open, unless it has been reported.")
    if ctx.league.settings.has_boards:
        cost = say("If your game is unplayed, your team needs another player for it, or forfeits that board.")
    elif ctx.league.settings.boards:
        cost = say("Your team plays on without you, unless you are its last member.")
    warning = card(say("Leave the league?"), cost)
    return question(warning, say("Leave the league"), action("drop", ctx.league.id), Style.danger)


@button("drop", Access.PLAYER, in_place=True)
async def drop(ctx: Context, only_the_cut: bool = False) -> Message:
    before = ctx.league
    if only_the_cut and not before.played_out:
        raise Refusal(
            say("Play has gone on since you were asked, so nothing was changed. /match shows your game.")
        )
    await look_before_leaving(ctx, ctx.member.entry_in(before).id)
    await ctx.apply(leaving.drop)
    league = ctx.league
    entry = ctx.member.entry_in(league).id
    if league.entries[entry].active:
        return with_undo(ctx, say("You will not play in a knockout, and keep your place in the table."))
    lines = [say("You have left **{league}**.", league=escape(league.home.name))]
    if not league.closed:
        lines[0] += " " + say("**Join** on the league's card, or `/register`, brings you back.")
    for game in [game for game in league.games_of(entry) if game.round == league.round][-8:]:
        if game.decision is None or game != before.games.get(game.id):
            lines.append(f"{league.round_title(game.round)}: {game_state(league, game)}")
    return with_undo(ctx, "\n".join(lines))
