"""A round's pairings: the draft, the announcement and the list with results."""

from collections.abc import Iterator

from bot.render.message import Button, Message, Style, action, card
from bot.render.paging import Page, fitted, pinging
from bot.render.text import accounts, escape, mention, name, prose, when
from core.league.bracket import bracket, round_name
from core.league.crosstable import Crosstable
from core.league.model import Draft, Game, HandPair
from core.league.phrases import OUTCOME_WORDS, scoreline
from core.league.rules import fixtures
from core.league.rules.byes import booked_byes
from core.league.settings import Engine
from core.league.state import League
from core.numbers import counted
from core.pairing import crowding, reasons
from core.typed import listed

PAGE_SIZE = 12  # two escaped names of 64 characters a line still fit an embed


def _heading(league: League, number: int) -> str:
    which = (
        round_name(league, number)
        if league.in_knockout(number)
        else f"Round {number} of {league.table_rounds}"
    )
    return f"{which} · {escape(league.home.name)}"


def _without_a_game(league: League, number: int) -> dict[int, str]:
    sitting_out = {entry: OUTCOME_WORDS[outcome] for entry, outcome in league.rounds[number].byes.items()}
    if league.cut and league.in_knockout(number):
        matches = bracket(league)[number - league.cut.after - 1]
        return {match.winner: "a bye" for match in matches if match.winner and not match.game}
    if league.settings.format.cycles:
        playing = {side for game in league.games_in(number) for side in game.sides}
        return {it.id: "no game" for it in league.active_entries() if it.id not in playing} | sitting_out
    return sitting_out


def _colours(league: League) -> str:
    return "The first player has White." if league.settings.colours else ""


def announcement(league: League, number: int) -> list[Message]:
    games, byes = league.games_in(number), _without_a_game(league, number)
    lines = [
        f"## {_heading(league, number)}",
        *(
            f"{board}. {mention(league, game.first)} vs {mention(league, game.second)}"
            + (
                f" · {scoreline(game.decision.result)}"
                if game.decision and fixtures.are_fixed(league)
                else ""
            )
            for board, game in enumerate(games, 1)
        ),
        "",  # ends the list
        *(f"{mention(league, entry)} has {what}." for entry, what in byes.items()),
        _instructions(league, number),
    ]
    players = accounts(league, [*byes, *(entry for game in games for entry in game.sides)])
    return pinging(lines, players, [Button("My match", action("match", league.id), Style.primary)])


def _instructions(league: League, number: int) -> str:
    if fixtures.are_fixed(league) and all(game.decision for game in league.games_in(number)):
        return "There is nothing left to play in this round."
    deadline = league.rounds[number].deadline
    by = f" by {when(deadline)}" if deadline else " when you have played"
    return f"{_colours(league)} Report with `/match`{by}.".strip()


def pairings(league: League, number: int, page: int = 0) -> Message:
    lines = [_game_line(league, board, game) for board, game in enumerate(league.games_in(number), 1)]
    byes = _without_a_game(league, number)
    lines += [f"- {name(league, entry)} has {what}." for entry, what in byes.items()]
    shown = Page(lines, page, PAGE_SIZE)
    embed = card(_heading(league, number), *shown.items, footer=f"{_colours(league)} {shown.label}".strip())
    return Message(embed=embed, rows=[shown.buttons(lambda to: action("pairings", league.id, number, to))])


def _game_line(league: League, board: int, game: Game) -> str:
    first, second = (name(league, entry) for entry in game.sides)
    if game.decision is None:
        return f"{board}. {first} vs {second} · {_undecided_state(game)}"
    return f"{board}. {first} vs {second} · **{scoreline(game.decision.result)}**"


def _undecided_state(game: Game) -> str:
    if game.dispute:
        return "disputed"
    if game.reports:
        return "reported"
    return "postponed" if game.postponed else "open"


def draft(league: League, made: Draft, page: int = 0) -> Message:
    def origin(pair: HandPair) -> str:
        return " · by hand" if pair in made.by_hand else ""

    lines = [
        f"{board}. {name(league, pair[0])} vs {name(league, pair[1])}{origin(pair)}"
        for board, pair in enumerate(made.pairs, 1)
    ]
    shown = Page(lines, page, PAGE_SIZE)
    embed = card(
        f"Draft: {_heading(league, made.round)}",
        *shown.items,
        f"\nBye: {name(league, made.bye)}{origin((made.bye, None))}" if made.bye else "",
        footer=f"Only moderators see this. {_colours(league)} {shown.label}".strip(),
    )
    decide = [
        Button("Publish", action("publish", league.id, made.id), Style.success),
        Button("Discard", action("discard", league.id, made.id)),
    ]
    turn = shown.buttons(lambda to: action("draft", league.id, made.id, to))
    return Message(fitted([prose(it) for it in _remarks(league, made)], 1500), embed, [turn, decide])


def _remarks(league: League, made: Draft) -> Iterator[str]:
    if made.revision != league.revision:
        yield "⚠️ This draft is out of date. /round pair makes it again."
    elif made.later:
        yield f"Publishing fixes all {len(made.later) + 1} rounds, and closes the field."
    elif not fixtures.are_fixed(league):
        yield from _swiss_remarks(league, made)


def _swiss_remarks(league: League, made: Draft) -> Iterator[str]:
    dutch = league.settings.pairing is Engine.DUTCH
    if made.round == 1 and (crowded := crowding(len(league.active_entries()), league.planned_rounds)):
        yield f"⚠️ {crowded}"
    if made.rematches:
        how = "with the pairs set by hand" if made.by_hand else "in this field"
        warning = f"⚠️ {counted(made.rematches, 'rematch', 'rematches')}"
        yield f"{warning}, unavoidable {how}." if made.optimal else warning
    if not made.optimal:
        yield "⚠️ This is the best legal pairing found; it is not proven optimal."
    elif dutch:
        yield "Paired by FIDE's Dutch system" + (", around the pairs set by hand." if made.by_hand else ".")
    if off := [league.name(entry) for entry in booked_byes(league, made.round)]:
        yield f"Taking the round off: {listed(off, most=4)}."
    table = Crosstable(league)
    pairs = [(table.numbers[first], table.numbers[second]) for first, second in made.pairs]
    chosen = made.optimal and made.bye and (made.bye, None) not in made.by_hand
    yield from reasons(
        table.tournament, pairs, table.numbers[made.bye] if chosen and made.bye else None, dutch
    )
