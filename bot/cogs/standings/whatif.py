"""/whatif. The results being tried travel in the custom IDs, so nothing is stored."""

import re

import discord

from bot.cogs.standings.standings_cards import figures_of
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Button, Field, Form, Menu, Message, Row, Style, action, card
from bot.render.paging import at_most
from bot.render.table import told_apart
from bot.render.text import clip, escape, shorten_name
from bot.views.game import result_words
from bot.views.ranks import rank_changes
from bot.views.standings import TablePage
from core.errors import Refusal
from core.league.model import Game
from core.league.ranks import supposing
from core.league.results import Result, Verdict, parse_score
from core.league.search import game_by_id
from core.league.state import League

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
async def guess(ctx: Context, tried: str, game: int, verdict: Verdict, score: str | None = None) -> Message:
    return await try_results(ctx, tried + packed({game: verdict.result(score)}), 0)


@button("ask_guess", Access.ANYONE, opens_form=True)
async def ask_guess(ctx: Context, tried: str, game: int) -> Form:
    return score_form(ctx.league, tried, game_by_id(ctx.league, game))


@button("guess_score", Access.ANYONE, in_place=True, opened_by="ask_guess")
async def guess_score(ctx: Context, tried: str, game: int, score: str) -> Message:
    return await guess(ctx, tried, game, Verdict.of(parse_score(score)), score)


def packed(guesses: Guesses) -> str:
    """The text reads like 1aW1bD(1-1): each game in hexadecimal, a letter, and perhaps a score."""
    return "".join(
        f"{game:x}{result.first.value[0].upper()}" + (f"({result.score})" if result.score else "")
        for game, result in guesses.items()
    )


def unpacked(league: League, text: str) -> Guesses:
    """The games that have since had a real result are left out."""
    found = re.findall(r"([0-9a-f]+)([WDL])(?:\((.*?)\))?", text)
    guesses = {int(game, 16): _LETTERS[letter].result(score) for game, letter, score in found}
    return {game: result for game, result in guesses.items() if game in league.undecided}


def score_form(league: League, tried: str, game: Game) -> Form:
    label = f"The score, {shorten_name(league.name(game.first), 20)} first"
    return Form(
        "What if", action("guess_score", league.id, tried, game.id), [Field("score", label, "2-1", length=12)]
    )


def whatif_card(league: League, guesses: Guesses, focus: int | None, viewer: int | None) -> Message:
    """`focus` is the game that the buttons are for; failing that, the first one not yet tried."""
    if len(packed(guesses)) > _ROOM:
        raise Refusal(f"{len(guesses) - 1} results are as many as can be tried at once. Press Start again.")
    waiting = sorted(league.open_games(), key=lambda game: viewer not in game.sides)
    if league.ended or not league.stage.has_table or not waiting:
        raise Refusal("No open game can change the table. /why explains the table as it is.")
    game = league.games[focus] if focus and focus in league.undecided else None
    game = game or next((other for other in waiting if other.id not in guesses), waiting[0])

    embed = _outcome(league, guesses, viewer or game.first, game)

    def guess(label: str, verdict: Verdict) -> Button:
        return Button(label, action("guess", league.id, packed(guesses), game.id, verdict), Style.primary)

    first, second = told_apart([league.name(entry) for entry in game.sides], 14)
    rows: list[Row] = [
        [
            guess(f"{first} wins", Verdict.WIN),
            guess("Draw", Verdict.DRAW),
            guess(f"{second} wins", Verdict.LOSS),
        ]
    ]
    others = [Button("Start again", action("whatif", league.id, "", 0))] if guesses else []
    if league.settings.require_score or league.settings.match_length or league.settings.awarded_score:
        others.insert(0, Button("Try a score", action("ask_guess", league.id, packed(guesses), game.id)))
    if len(waiting) > 1:
        near = waiting[max(0, waiting.index(game) - 4) :][:25]
        options = [
            (str(other.id), clip(f"{league.round_title(other.round)}: {league.title(other)}", 100))
            for other in near
        ]
        rows.append([Menu("Try another game", action("whatif", league.id, packed(guesses)), options)])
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
        "What if… (nothing is saved)",
        at_most(tried, 3),
        table,
        rank_changes(league, imagined, 4, around).strip() if guesses else "",
        f"Try a result for **{escape(league.title(asked))}**.",
        footer=legend,
    )
