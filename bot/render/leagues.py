"""A league as a whole: its sign-up card, the server's list, and its end."""

from collections.abc import Sequence
from dataclasses import replace

from bot.render.crosstable import posted_standings
from bot.render.message import Button, Message, Style, action, card
from bot.render.paging import fitted
from bot.render.players import check_in_button
from bot.render.text import escape, name
from core.league.crosstable import Crosstable
from core.league.rules.seats import waitlist
from core.league.state import League
from core.numbers import counted
from core.typed import listed
from storage.leagues import Listing


def sign_up_card(league: League) -> Message:
    players = [name(league, entry.id) for entry in league.active_entries()]
    settings = league.settings
    kind = settings.format.value.replace("-", " ").capitalize()
    known = league.round or (settings.rounds and not settings.format.cycles)
    rounds = counted(league.table_rounds, "round") if known else "rounds to fit the field"
    if league.ended:
        stage = "This league has ended."
    elif not settings.sign_ups or league.closed:
        stage = "Sign-ups are closed."
    elif league.round:
        stage = f"Round {league.round} is out, but you can still **Join** from the next."
    else:
        stage = "Press **Join** to play. `/rules` has the details."
    waiting = len(waitlist(league))
    embed = card(
        escape(league.home.name),
        f"{kind} · {rounds} · {settings.points} for a win, draw and loss",
        stage,
        f"\n**{counted(len(players), 'player')}**"
        + (f" of {settings.player_cap}" if settings.player_cap else ""),
        listed(players, most=22),
        f"{waiting} on the waitlist" if waiting else "",
    )
    buttons = [
        Button("Join", action("join", league.id), Style.success),
        Button("Leave", action("leave", league.id)),
    ]
    if settings.check_in and not league.round:
        buttons.append(check_in_button(league))
    return Message(embed=embed, rows=[] if league.ended else [buttons], outdated=league.ended)


def listing(leagues: Sequence[Listing]) -> Message:
    if not leagues:
        return Message("This server has no league yet. `/league create` starts one.")
    lines = [
        f"- **{escape(it.home.name)}** in <#{it.home.channel}>{' (ended)' if it.ended else ''}"
        for it in sorted(leagues, key=lambda it: (it.ended, -it.id))
    ]
    return Message(embed=card("Leagues in this server", fitted(lines, 4096)))


def farewell(league: League) -> Message:
    if not league.ended:
        return Message(f"**{escape(league.home.name)}** goes on after all.", outdated=True)
    text = f"**{escape(league.home.name)}** has ended."
    if not league.round:
        return Message(text)
    if winners := [name(league, entry) for entry in Crosstable(league).winners()]:
        text += f" 🏆 {listed(winners, most=8)} {'wins' if len(winners) == 1 else 'share first place'}."
    # A league that was played out has had its final standings.
    table = Message() if league.played_out else posted_standings(league)
    return replace(table, content=text)
