"""Telling the moderators that members who cannot see the channel can no longer join."""

from bot.render.message import Button, Message, action
from bot.render.notices import shows
from bot.views.people import to_moderators
from core.league import notices
from core.league.state import League


@shows(notices.JoiningNarrowed)
def joining_narrowed(league: League, _notice: notices.JoiningNarrowed, _now: int) -> Message:
    text = (
        f"**Only members who can see <#{league.home.channel}> can now join its league.** Until this update "
        "anyone in the server could, so I turned `join_from_anywhere` off. Whoever has joined stays in."
    )
    change = Button("Change that", action("ask_setting", league.id, "join_from_anywhere"))
    return to_moderators(league, text, Message(rows=[[change]]))
