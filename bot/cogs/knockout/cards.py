"""The bracket, and the question of a tie across the cut line."""

from bot.render.message import SPENT, Button, Menu, Message, action, card
from bot.render.notices import shows
from bot.render.paging import Page
from bot.render.text import clip, escape
from bot.views.bracket import BracketPage, bracket_pages, bracket_picture, bracket_title
from bot.views.buttons import panel_button
from bot.views.people import accounts, mention, name, to_moderators
from core.league import notices
from core.league.rules.knockout import Line, qualifiers, qualifiers_in_words
from core.league.stages import Match
from core.league.state import League
from core.league.text.results import scoreline
from core.numbers import counted
from core.typed import listed


@shows(notices.Bracket)
def posted_bracket(league: League, _notice: notices.Bracket, _now: int) -> Message:
    return bracket_card(league)


def bracket_card(league: League, page: int | None = None) -> Message:
    """Without a page, the first that has the latest round."""
    stage = league.stage
    if not (stage.has_bracket and league.round):
        return Message("The bracket was taken back.", outdated=True)
    seeds = {entry: seed for seed, entry in enumerate(stage.seeds, 1)}
    parts = bracket_pages(stage.matches)
    if page is None:
        page = max(range(len(parts)), key=lambda at: _liveliness(league, parts[at]))
    shown = Page(parts, page, 1)
    part, lines = shown.items[0], []
    for matches in part.rounds:
        if known := [_match(league, seeds, it) for it in matches if it.first or it.second]:
            lines += [f"\n**{matches[0].name}**", *known]
    footer = f"Seeds are in brackets. {shown.label}"
    embed = card(f"{bracket_title(league)} · {escape(league.home.name)}", *lines, footer=footer)
    buttons = shown.buttons(lambda to: action("bracket", league.id, to))
    return Message(embed=embed, rows=[buttons], picture=bracket_picture(league, seeds, part, shown.label))


def _liveliness(league: League, page: BracketPage) -> tuple[bool, int]:
    """Whether it has a game of the current round, and how late it starts."""
    current = any(it.round == league.round and it.game for matches in page.rounds for it in matches)
    return current, page.tree[0][0].round if page.tree else 0


@shows(notices.CutDue)
def cut_due(league: League, _notice: notices.CutDue, _now: int) -> Message:
    """Even a league that runs itself stops here, as ties and leavers need a person."""
    if not league.cut_is_due:
        return SPENT
    size = league.settings.cut_size or 0
    text = f"Every game is played. The top {size} play on when a moderator starts them."
    if qualifiers(league) < size:
        text = (
            f"Every game is played. Only {qualifiers_in_words(league)} can play on, "
            f"too few for the top {size}. A moderator chooses what comes next."
        )
    return to_moderators(league, text, Message(rows=[[panel_button(league)]]))


@shows(notices.CutNews)
def cut_news(league: League, notice: notices.CutNews, _now: int) -> Message:
    who = mention(league, notice.entry)
    if not league.entries[notice.entry].declined:
        return Message(f"{who} is in line for the knockout after all.", outdated=True)
    text = (
        f"{who} will not play in a knockout, and keeps their place in the table. The next in line moves up."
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
