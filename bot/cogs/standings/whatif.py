"""/whatif. The results being tried travel in the custom IDs, so nothing is stored."""

import re
from dataclasses import replace

import discord

from bot.cogs.standings.standings_cards import figures_of
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Button, Form, Menu, Message, Row, Style, action, card
from bot.render.paging import at_most
from bot.render.table import told_apart
from bot.render.text import clip, escape, shorten_name
from bot.views.game import result_words
from bot.views.ranks import rank_changes
from bot.views.scoring import number_fields
from bot.views.standings import TablePage
from core.errors import Refusal
from core.language import say
from core.league.model import Game
from core.league.ranks import supposing
from core.league.results import Result, Verdict, parse_score
from core.league.rules.results.checks import check_result, require_numbers, typed_result
from core.league.search import game_by_id
from core.league.state import League
from core.tournament import Score

Guesses = dict[int, Result]
_LETTERS = {"W": Verdict.WIN, "D": Verdict.DRAW, "L": Verdict.LOSS}
_ROWS = 7  # of the table
_ROOM = 60  # characters of a custom ID


@button("whatif", Access.ANYONE, in_place=True)
async def try_results(ctx: Context, tried: str, focus: int) -> Message:
    own = ctx.league.entry_of(ctx.member.account)
    guesses = unpacked(ctx.league, tried)
    return await ctx.bot.turns.run(whatif_card, ctx.league, guesses, focus, own.id if own else None)


@button("guess", Access.ANYONE, in_place=True)
async def guess(
    ctx: Context, tried: str, game: int, verdict: Verdict, score: str | None = None, tallies: str = ""
) -> Message:
    league, result = ctx.league, typed_result(ctx.league, verdict, score, tallies)
    if game in league.undecided:
        check_result(league, league.games[game], result)
        if league.settings.ranks_by_numbers:
            require_numbers(league, league.games[game], result, is_own=False)
    return await try_results(ctx, tried + packed({game: result}), 0)


@button("ask_guess", Access.ANYONE, opens_form=True)
async def ask_guess(ctx: Context, tried: str, game: int) -> Form:
    return score_form(ctx.league, tried, game_by_id(ctx.league, game))


@button("guess_score", Access.ANYONE, in_place=True, opened_by="ask_guess")
async def guess_score(ctx: Context, tried: str, game: int, score: str, tallies: str = "") -> Message:
    return await guess(ctx, tried, game, Verdict.of(parse_score(score)), score, tallies)


def packed(guesses: Guesses) -> str:
    """The text reads like 1aW1bD(1-1;3-2): each game in hexadecimal, a letter, and perhaps its numbers."""

    def numbers(result: Result) -> str:
        given = [result.score, *(Score(tally.first, tally.second) for tally in result.tallies)]
        return f"({';'.join(map(str, given))})" if result.score else ""

    return "".join(
        f"{game:x}{result.first.value[0].upper()}{numbers(result)}" for game, result in guesses.items()
    )


def unpacked(league: League, text: str) -> Guesses:
    """The games that have since had a real result are left out."""
    found = re.findall(r"([0-9a-f]+)([WDL])(?:\(([^;)]*);?(.*?)\))?", text)
    return {
        int(game, 16): typed_result(league, _LETTERS[letter], score, tallies)
        for game, letter, score, tallies in found
        if int(game, 16) in league.undecided
    }


def score_form(league: League, tried: str, game: Game) -> Form:
    first = say(
        "{player} first",
        "whose number is typed first",
        player=shorten_name(league.name(game.first), 20),
    )
    fields = number_fields(league, game, first, required=True)
    return Form(say("What if"), action("guess_score", league.id, tried, game.id), fields)


def whatif_card(league: League, guesses: Guesses, focus: int | None, viewer: int | None) -> Message:
    """`focus` is the game that the buttons are for; failing that, the first one not yet tried."""
    if len(packed(guesses)) > _ROOM:
        raise Refusal(say("No more results can be tried at once. Press Start again."))
    waiting = sorted(league.open_games(), key=lambda game: viewer not in game.sides)
    if league.ended or not league.stage.has_table or not waiting:
        raise Refusal(say("No open game can change the table. /why explains the table as it is."))
    game = league.games[focus] if focus and focus in league.undecided else None
    game = game or next((other for other in waiting if other.id not in guesses), waiting[0])

    embed = _outcome(league, guesses, viewer or game.first, game)

    def guess(label: str, verdict: Verdict) -> Button:
        return Button(label, action("guess", league.id, packed(guesses), game.id, verdict), Style.primary)

    first, second = told_apart([league.name(entry) for entry in game.sides], 14)
    draw = [guess(say("Draw", "a result"), Verdict.DRAW)] if league.stage.has_draws else []
    rows: list[Row] = [
        [
            guess(say("{player} wins", player=first), Verdict.WIN),
            *draw,
            guess(say("{player} wins", player=second), Verdict.LOSS),
        ]
    ]
    others = [Button(say("Start again"), action("whatif", league.id, "", 0))] if guesses else []
    by_score = Button(say("Try a score"), action("ask_guess", league.id, packed(guesses), game.id))
    if league.settings.ranks_by_numbers:  # who wins does not say enough
        rows = [[replace(by_score, style=Style.primary)]]
    elif league.settings.takes_scores:
        others.insert(0, by_score)
    if len(waiting) > 1:
        near = waiting[max(0, waiting.index(game) - 4) :][:25]
        options = [
            (str(other.id), clip(f"{league.round_title(other.round)}: {league.title(other)}", 100))
            for other in near
        ]
        rows.append([Menu(say("Try another game"), action("whatif", league.id, packed(guesses)), options)])
    return Message(embed=embed, rows=[*rows, others])


def _outcome(league: League, guesses: Guesses, around: int, asked: Game) -> discord.Embed:
    """The part of the table around one player. The question comes last, next to its buttons."""
    imagined = supposing(league, guesses)
    view = TablePage(imagined, around=around)
    view.show(max(0, min((view.own or 0) - _ROWS // 2, len(view.ranked) - _ROWS)), _ROWS)
    view.uneven = False  # trying results makes rounds played uneven, and the names need that room
    table, legend = figures_of(view)
    tried = (
        result_words(league, league.games[game_id], guess) for game_id, guess in reversed(guesses.items())
    )
    return card(
        say("What if… (nothing is saved)"),
        at_most(tried, 3),
        table,
        rank_changes(league, imagined, 4, around).strip() if guesses else "",
        say("Try a result for **{game}**.", game=escape(league.title(asked))),
        footer=legend,
    )
