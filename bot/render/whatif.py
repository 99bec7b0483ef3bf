"""/whatif. The results being tried travel in the custom IDs, so nothing is stored."""

import re

from bot.render import games
from bot.render.corrections import rank_changes
from bot.render.message import Button, Menu, Message, Row, Style, action
from bot.render.paging import fitted
from bot.render.standings import standings
from bot.render.text import clip, escape, shorten
from core.errors import Refusal
from core.league.results import Verdict
from core.league.state import League
from core.league.whatif import supposing

Guesses = dict[int, Verdict]
_LETTERS = {Verdict.WIN: "W", Verdict.DRAW: "D", Verdict.LOSS: "L"}
_ROOM = 66  # characters of a custom ID


def packed(guesses: Guesses) -> str:
    return "".join(f"{game:x}{_LETTERS[verdict]}" for game, verdict in guesses.items())


def unpacked(league: League, text: str) -> Guesses:
    """Without the games that have since had a real result."""
    verdicts = {letter: verdict for verdict, letter in _LETTERS.items()}
    guesses = {int(game, 16): verdicts[letter] for game, letter in re.findall("([0-9a-f]+)([WDL])", text)}
    return {game: verdict for game, verdict in guesses.items() if game in league.undecided}


def whatif(league: League, guesses: Guesses, focus: int | None, viewer: int | None) -> Message:
    """`focus` is the game that the buttons are for; failing that, the first one not yet tried."""
    if len(packed(guesses)) > _ROOM:
        raise Refusal(f"{len(guesses) - 1} results are as many as can be tried at once. Press Start again.")
    waiting = sorted(league.open_games(), key=lambda game: viewer not in game.sides)
    if not waiting:
        raise Refusal("No game is open, so there is nothing to try. /why explains the table as it is.")
    game = league.games[focus] if focus in league.undecided and focus else None
    game = game or next((it for it in waiting if it.id not in guesses), waiting[0])

    imagined = supposing(league, guesses)
    tried = [f"- {games.sentence(league, league.games[it], guess.result())}" for it, guess in guesses.items()]
    story = f"**What if…**\n{fitted(tried, 700)}\n{rank_changes(league, imagined, 800)}\n\n" if tried else ""
    table = standings(imagined, around=viewer).embed
    if table:
        table.title = "What if: nothing here is saved"

    def guess(label: str, verdict: Verdict) -> Button:
        return Button(label, action("guess", league.id, packed(guesses), game.id, verdict), Style.primary)

    first, second = (shorten(league.name(entry), 20) for entry in game.sides)
    rows: list[Row] = [
        [
            guess(f"{first} wins", Verdict.WIN),
            guess("Draw", Verdict.DRAW),
            guess(f"{second} wins", Verdict.LOSS),
        ]
    ]
    if len(waiting) > 1:
        near = waiting[max(0, waiting.index(game) - 4) :][:25]
        options = [(str(it.id), clip(f"Round {it.round}: {league.title(it)}", 100)) for it in near]
        rows.append([Menu("Try another game", action("whatif", league.id, packed(guesses)), options)])
    if guesses:
        rows.append([Button("Start again", action("whatif", league.id, "", 0))])
    return Message(f"{story}Try a result for **{escape(league.title(game))}**.", table, rows)
