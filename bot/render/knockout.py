"""The bracket, and the question of a tie across the cut line."""

from bot.render.message import Button, Menu, Message, action, card
from bot.render.paging import Page, pack
from bot.render.text import clip, escape, name
from core.league.bracket import Match, bracket, round_name
from core.league.phrases import scoreline
from core.league.rules.knockout import Line
from core.league.state import League
from core.numbers import counted
from core.typed import listed


def bracket_card(league: League, page: int = 0) -> Message:
    cut = league.cut
    if cut is None:
        return Message("The cut was taken back.", outdated=True)
    seeds = {entry: seed for seed, entry in enumerate(cut.seeds, 1)}
    lines = []
    for number, matches in enumerate(bracket(league), cut.after + 1):
        lines += [f"\n**{round_name(league, number)}**", *(_match(league, seeds, it) for it in matches)]
    shown = Page(pack(lines, 2500), page, 1)
    footer = f"Seeds are in brackets. {shown.label}"
    embed = card(f"Top {len(seeds)} · {escape(league.home.name)}", *shown.items[0], footer=footer)
    return Message(embed=embed, rows=[shown.buttons(lambda to: action("bracket", league.id, to))])


def _match(league: League, seeds: dict[int, int], match: Match) -> str:
    def side(entry: int | None) -> str:
        if entry is None:
            return "?"
        shown = f"({seeds[entry]}) {name(league, entry)}"
        return f"**{shown}**" if entry == match.winner else shown

    if match.settled and match.game is None:
        return f"{side(match.winner)} has a bye" if match.winner else "Nobody is left in this part"
    if match.game and match.game.decision:
        return (
            f"{side(match.game.first)} vs {side(match.game.second)} · {scoreline(match.game.decision.result)}"
        )
    return f"{side(match.first)} vs {side(match.second)}"


def ask_about_tie(league: League, line: Line, proposal: int) -> Message:
    embed = card(
        "A tie across the cut line",
        f"{listed(name(league, entry) for entry in line.tied)} are level on points and on every tie-break, "
        f"for {counted(line.places_left, 'place')}.",
        footer="Nothing has changed yet. To hold a play-off first, come back to /league cut afterwards.",
    )
    options = [(str(entry), clip(league.name(entry), 100)) for entry in line.tied[:25]]
    menu = Menu("Put a player through", action("put_through", league.id, proposal), options)
    return Message(
        embed=embed, rows=[[menu], [Button("Draw lots", action("cut_by_lot", league.id, proposal))]]
    )
