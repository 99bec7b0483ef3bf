"""Players who are no longer in the server: naming them, and dropping them with one tap."""

from bot.render.message import SPENT, Button, Message, Style, action
from bot.render.notices import shows
from bot.render.text import escape
from bot.views.people import name
from core.league import notices
from core.league.rules.registration import absentees
from core.league.state import League
from core.numbers import counted
from core.typed import listed


def warning(league: League) -> str:
    names = listed((name(league, it) for it in absentees.gone(league)), most=6)
    return f"⚠️ No longer in this server, but still paired: {names}." if names else ""


def drop_row(league: League) -> list[Button]:
    count = len(absentees.gone(league))
    drop = Button(f"Drop {counted(count, 'leaver')}", action("drop_gone", league.id), Style.danger)
    return [drop] if count else []


@shows(notices.PlayersGone)
def players_gone(league: League, _notice: notices.PlayersGone, _now: int) -> Message:
    if league.ended or not absentees.gone(league):
        return SPENT
    return Message(
        f"For moderators of **{escape(league.home.name)}**. {warning(league)}", rows=[drop_row(league)]
    )
