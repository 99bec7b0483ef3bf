"""The server's list of leagues, and a league's last word."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.standings.standings_cards import posted_standings
from bot.render.message import Message, card
from bot.render.notices import shows
from bot.render.paging import fitted
from bot.render.text import escape
from bot.views.people import name
from bot.views.standings import class_prizes
from core.league import notices
from core.league.crosstable import Crosstable
from core.league.state import League
from core.typed import listed
from storage.leagues import Listing


def listing(leagues: Sequence[Listing]) -> Message:
    if not leagues:
        return Message(
            "This server has no league yet, or none that you can see. `/league create` starts one."
        )
    lines = [
        f"- **{escape(it.home.name)}** in <#{it.home.channel}>{' (ended)' if it.ended else ''}"
        for it in sorted(leagues, key=lambda it: (it.ended, -it.id))
    ]
    return Message(embed=card("Leagues in this server", fitted(lines, 4096)))


@shows(notices.Farewell)
def farewell(league: League, _notice: notices.Farewell, _now: int) -> Message | list[Message]:
    if not league.ended:
        return Message(f"**{escape(league.home.name)}** goes on after all.", outdated=True)
    text = f"**{escape(league.home.name)}** has ended."
    if not league.round:
        return Message(text)
    text += winners(league)
    # A league that was played out has had its final standings.
    first, *others = [Message()] if league.played_out else posted_standings(league)
    return [replace(first, content=text), *others]


def winners(league: League) -> str:
    names = [name(league, entry) for entry in Crosstable(league).winners()] if league.round else []
    if not names:
        return ""
    if len(names) == 1:
        verb = "win" if league.settings.boards else "wins"
    elif league.settings.groups and league.stage.has_table:
        verb = "win their groups"
    else:
        verb = "share first place"
    return " ".join([f" 🏆 {listed(names, most=8)} {verb}.", *class_prizes(league)])
