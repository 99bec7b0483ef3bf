"""/league cut, and the bracket."""

from typing import Literal

from discord import app_commands
from discord.ext import commands
from msgspec import Struct
from msgspec.structs import replace

from bot.cogs.players import odd_bye
from bot.cogs.rounds.rounds import with_the_pause_ended
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import SPENT, Button, Menu, Message, action, card, question
from bot.render.notices import shows
from bot.render.paging import Page
from bot.render.text import clip, escape, when
from bot.service import now
from bot.views.bracket import BracketPage, bracket_pages, bracket_picture, bracket_title
from bot.views.buttons import panel_button
from bot.views.calendar import ask_about_a_short_round, ask_to_end_the_pause, next_round
from bot.views.game import corrections_warning
from bot.views.people import accounts, mention, name, to_moderators
from core import limits
from core.language import say
from core.league import notices
from core.league.rules import knockout
from core.league.rules.knockout import Line, qualifiers
from core.league.stages import Match
from core.league.state import League
from core.league.text.outcomes import scoreline
from core.numbers import say_n
from core.typed import listed


class Asked(Struct, frozen=True, array_like=True):
    size: int
    picked: tuple[int, ...] = ()  # from a tie across the line
    double: bool | None = None  # None: as the settings have it
    third_place: bool | None = None
    anyway: bool = False  # although a bye is unclaimed or a correction unsettled


class Knockout(commands.Cog):
    """These commands are part of /league."""

    @command(Access.MODERATOR)
    async def cut(
        self,
        ctx: Context,
        size: app_commands.Range[int, 2, limits.PLAYERS],
        elimination: Literal["single", "double"] | None = None,
        third_place: bool | None = None,
    ) -> Message:
        """Seed a knockout from the final table

        Args:
            size: How many players go through; the top seeds get any byes
            elimination: Out after one loss, or two; as the league's settings have it if left out
            third_place: The losing semi-finalists play for third place
        """
        double = None if elimination is None else elimination == "double"
        return await cut_or_ask(ctx, Asked(size, (), double, third_place))


async def cut_or_ask(ctx: Context, asked: Asked, pause_end: int = 0) -> Message:
    """`pause_end` is that of a pause which the moderator has agreed to end."""
    knockout.kind_of_cut(ctx.league, asked.double, asked.third_place)
    line = await ctx.bot.turns.run(knockout.cut_line, ctx.league, asked.size, asked.picked)
    warning = f"{odd_bye.warning(ctx.league)} {corrections_warning(ctx.league)}".strip()
    if warning and not asked.anyway:
        confirm = action("cut_anyway", ctx.league.id, await propose(ctx, replace(asked, anyway=True)))
        return question(
            card(say("Start the top {size} now?", size=asked.size), warning), say("Start it anyway"), confirm
        )
    if line.places_left:
        return ask_about_tie(ctx.league, line, await propose(ctx, asked))
    league = ctx.league
    paused = league.paused_until > now()
    if paused and league.paused_until != pause_end:
        confirm = action("cut_in_pause", league.id, await propose(ctx, asked), league.paused_until)
        return ask_to_end_the_pause(league, _top(asked.size), confirm, now())
    await ctx.apply(knockout.cut, asked.size, asked.picked, asked.double, asked.third_place)
    said = " ".join(ctx.league.stage.description())
    deadline = ctx.league.rounds[ctx.league.round].deadline
    if ctx.league.stage.rounds > 1:
        published = (
            say("Its first round is published, and runs until {time}.", "of a knockout", time=when(deadline))
            if deadline
            else say("Its first round is published.", "of a knockout")
        )
    elif deadline:
        published = say("It is published, and runs until {time}.", "a final", time=when(deadline))
    else:
        published = say("It is published.", "a final")
    text = f"{said} {published} {next_round(ctx.league, now())}"
    return with_the_pause_ended(ctx, text, paused)


def _top(size: int) -> str:
    return say("the top {size}", "the name of a knockout", size=size)


@button("cut", Access.MODERATOR)
async def cut(ctx: Context, size: int, however_short: bool = False) -> Message:
    short = ask_about_a_short_round(ctx.league, _top(size), action("cut", ctx.league.id, size, 1), now())
    if short and ctx.league.cut_is_due and not however_short and ctx.league.paused_until <= now():
        return short
    return await cut_or_ask(ctx, Asked(size))


@button("cut_anyway", Access.MODERATOR)
async def cut_anyway(ctx: Context, proposal: int) -> Message:
    return await cut_or_ask(ctx, await proposed(ctx, proposal, Asked))


@button("cut_in_pause", Access.MODERATOR, in_place=True)
async def cut_in_pause(ctx: Context, proposal: int, pause_end: int) -> Message:
    return await cut_or_ask(ctx, await proposed(ctx, proposal, Asked), pause_end)


@button("put_through", Access.MODERATOR, in_place=True)
async def put_through(ctx: Context, proposal: int, entry: int) -> Message:
    asked = await proposed(ctx, proposal, Asked)
    return await cut_or_ask(ctx, replace(asked, picked=(*asked.picked, entry)))


@button("cut_by_lot", Access.MODERATOR, in_place=True)
async def cut_by_lot(ctx: Context, proposal: int) -> Message:
    asked = await proposed(ctx, proposal, Asked)
    picked = await ctx.bot.turns.run(knockout.by_lot, ctx.league, asked.size, asked.picked)
    return await cut_or_ask(ctx, replace(asked, picked=picked))


@button("bracket", Access.ANYONE, in_place=True)
async def bracket(ctx: Context, page: int | None = None) -> Message:
    return await ctx.bot.turns.run(bracket_card, ctx.league, page)


@shows(notices.Bracket)
def posted_bracket(league: League, _notice: notices.Bracket, _now: int) -> Message:
    return bracket_card(league)


def bracket_card(league: League, page: int | None = None) -> Message:
    """Without a page, it shows the first that has the latest round."""
    stage = league.stage
    if not (stage.has_bracket and league.round):
        return Message(say("The bracket was taken back."), outdated=True)
    seeds = {entry: seed for seed, entry in enumerate(stage.seeds, 1)}
    parts = bracket_pages(stage.matches)
    if page is None:
        page = max(range(len(parts)), key=lambda at: _liveliness(league, parts[at]))
    shown = Page(parts, page, 1)
    part, lines = shown.items[0], []
    for matches in part.rounds:
        if known := [_match(league, seeds, match) for match in matches if match.first or match.second]:
            lines += [f"\n**{matches[0].name.title}**", *known]
    footer = say("Seeds are in brackets.") + f" {shown.label}"
    embed = card(f"{bracket_title(league)} · {escape(league.home.name)}", *lines, footer=footer)
    buttons = shown.buttons(lambda to: action("bracket", league.id, to))
    return Message(embed=embed, rows=[buttons], picture=bracket_picture(league, seeds, part, shown.label))


def _liveliness(league: League, page: BracketPage) -> tuple[bool, int]:
    """Whether it has a game of the current round, and how late it starts."""
    current = any(match.round == league.round and match.game for matches in page.rounds for match in matches)
    return current, page.tree[0][0].round if page.tree else 0


@shows(notices.CutDue)
def cut_due(league: League, _notice: notices.CutDue, _now: int) -> Message:
    """Even a league that runs itself stops here, as ties and leavers need a person."""
    if not league.cut_is_due:
        return SPENT
    size = league.settings.cut_size or 0
    text = say("Every game is played. The top {size} play on when a moderator starts them.", size=size)
    if (left := qualifiers(league)) < size:
        too_few = (
            say_n(
                "Only {count} team can play on, too few for the top {size}.",
                "Only {count} teams can play on, too few for the top {size}.",
                left,
                size=size,
            )
            if league.settings.boards
            else say_n(
                "Only {count} player can play on, too few for the top {size}.",
                "Only {count} players can play on, too few for the top {size}.",
                left,
                size=size,
            )
        )
        text = " ".join([say("Every game is played."), too_few, say("A moderator chooses what comes next.")])
    return to_moderators(league, text, Message(rows=[[panel_button(league)]]))


@shows(notices.CutNews)
def cut_news(league: League, notice: notices.CutNews, _now: int) -> Message:
    who = mention(league, notice.entry)
    if not league.entries[notice.entry].declined:
        return Message(say("{player} is in line for the knockout after all.", player=who), outdated=True)
    text = say(
        "{player} will not play in a knockout, and keeps their place in the table. "
        "The next in line moves up.",
        player=who,
    )
    return Message(
        text,
        pings=accounts(league, [notice.entry]),
        outdated=not league.settings.cut_size and not league.player(notice.entry).account,
    )


def _match(league: League, seeds: dict[int, int], match: Match) -> str:
    def side(entry: int | None) -> str:
        if entry is None:
            return "?"
        shown = f"({seeds[entry]}) {clip(name(league, entry), 100)}"  # so that a part fits a card
        return f"**{shown}**" if entry == (match.game.winner if match.game else match.winner) else shown

    if match.settled and match.game is None:
        return (
            say("{player} has a bye", player=side(match.winner))
            if match.winner
            else say("Nobody is left in this part")
        )
    if match.game and match.game.decision:
        score = scoreline(match.game.decision.result, league.settings)
        pair = say("{player} vs {opponent}", player=side(match.game.first), opponent=side(match.game.second))
        return f"{pair} · {score}"
    return say("{player} vs {opponent}", player=side(match.first), opponent=side(match.second))


def ask_about_tie(league: League, line: Line, proposal: int) -> Message:
    embed = card(
        say("A tie across the cut line"),
        say_n(
            "{names} are level on points and on every tie-break, for {count} place.",
            "{names} are level on points and on every tie-break, for {count} places.",
            line.places_left,
            names=listed(name(league, entry) for entry in line.tied),
        ),
        footer=say("Nothing has changed yet. To hold a play-off first, come back to /league cut afterwards."),
    )
    options = [(str(entry), clip(league.name(entry), 100)) for entry in line.tied[:25]]
    menu = Menu(say("Put a player through"), action("put_through", league.id, proposal), options)
    return Message(
        embed=embed, rows=[[menu], [Button(say("Draw lots"), action("cut_by_lot", league.id, proposal))]]
    )
