"""A round's pairings: the draft, the announcement and the list with results."""

import re

from bot.render.message import Button, Message, Style, action, card
from bot.render.paging import Page, pack
from bot.render.text import accounts, escape, mention, name
from core.league.model import Draft, Game
from core.league.phrases import OUTCOME_WORDS, scoreline
from core.league.rules.byes import booked_byes
from core.league.state import League
from core.numbers import counted
from core.typed import listed

PAGE_SIZE = 12  # two escaped names of 64 characters a line still fit an embed


def _heading(league: League, number: int) -> str:
    return f"Round {number} of {league.planned_rounds} · {escape(league.home.name)}"


def _colours(league: League) -> str:
    return "The first player has White." if league.settings.colours else ""


def announcement(league: League, number: int) -> list[Message]:
    games, byes = league.games_in(number), league.rounds[number].byes
    lines = [
        f"## {_heading(league, number)}",
        *(
            f"{board}. {mention(league, game.first)} vs {mention(league, game.second)}"
            for board, game in enumerate(games, 1)
        ),
        "",  # ends the list
        *(f"{mention(league, entry)} has {OUTCOME_WORDS[outcome]}." for entry, outcome in byes.items()),
        f"{_colours(league)} Report with `/match` when you have played.".strip(),
    ]
    players = set(accounts(league, [*byes, *(entry for game in games for entry in game.sides)]))
    texts = ["\n".join(group) for group in pack(lines, 2000)]
    buttons = [Button("My match", action("match", league.id), Style.primary)]
    return [
        Message(
            text,
            pings=[int(found) for found in re.findall(r"<@(\d+)>", text) if int(found) in players],
            rows=[buttons] if place == len(texts) else [],
        )
        for place, text in enumerate(texts, 1)
    ]


def pairings(league: League, number: int, page: int = 0) -> Message:
    lines = [_game_line(league, board, game) for board, game in enumerate(league.games_in(number), 1)]
    byes = league.rounds[number].byes
    lines += [f"- {name(league, entry)} has {OUTCOME_WORDS[outcome]}." for entry, outcome in byes.items()]
    shown = Page(lines, page, PAGE_SIZE)
    embed = card(_heading(league, number), *shown.items, footer=f"{_colours(league)} {shown.label}".strip())
    return Message(embed=embed, rows=[shown.buttons(lambda to: action("pairings", league.id, number, to))])


def _game_line(league: League, board: int, game: Game) -> str:
    first, second = (name(league, entry) for entry in game.sides)
    if game.decision is None:
        state = "disputed" if game.dispute else "reported" if game.reports else "open"
        return f"{board}. {first} vs {second} · {state}"
    return f"{board}. {first} vs {second} · **{scoreline(game.decision.result)}**"


def draft(league: League, made: Draft, page: int = 0, note: str = "") -> Message:
    lines = [
        f"{board}. {name(league, pair[0])} vs {name(league, pair[1])}" + " · by hand" * (pair in made.by_hand)
        for board, pair in enumerate(made.pairs, 1)
    ]
    shown = Page(lines, page, PAGE_SIZE)
    remarks = [
        f"\nBye: {name(league, made.bye)}" + " · by hand" * ((made.bye, None) in made.by_hand)
        if made.bye
        else "\nNo bye."
    ]
    if off := [name(league, entry) for entry in booked_byes(league, made.round)]:
        remarks.append(f"Taking the round off: {listed(off, most=4)}")
    if made.rematches:
        how = "with the pairs set by hand" if made.by_hand else "in this field"
        remarks.append(f"⚠️ {counted(made.rematches, 'rematch', 'rematches')}, unavoidable {how}.")
    embed = card(
        f"Draft: {_heading(league, made.round)}",
        *shown.items,
        *remarks,
        footer=f"Only you see this. /round set changes a pair. {_colours(league)} {shown.label}".strip(),
    )
    decide = [
        Button("Publish", action("publish", league.id, made.id), Style.success),
        Button("Discard", action("discard", league.id, made.id)),
    ]
    return Message(note, embed, [shown.buttons(lambda to: action("draft", league.id, made.id, to)), decide])
