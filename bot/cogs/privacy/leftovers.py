"""What an erasure leaves to the moderators."""

from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Button, Field, Form, Message, Style, action
from bot.render.notices import shows
from bot.render.text import escape
from bot.views.people import name, to_moderators
from core import limits
from core.league import notices
from core.league.change import Change
from core.league.rules.registration import entries
from core.league.state import League
from core.typed import listed


@shows(notices.TeamNameToCheck)
def team_name(league: League, notice: notices.TeamNameToCheck, _now: int) -> Message:
    text = (
        f"Please look at the team name **{name(league, notice.team)}** in {escape(league.home.name)}. "
        "Somebody has erased their data, and this name stays. If it gives them away, rename the team"
    )
    text += ", in its later seasons too." if league.home.series else "."
    rename = Button("Rename the team", action("ask_team_name", league.id, notice.team), Style.primary)
    return to_moderators(league, text, Message(rows=[[rename]]))


@button("ask_team_name", Access.MODERATOR, opens_form=True)
async def ask_team_name(ctx: Context, team: int) -> Form:
    field = Field("new_name", "New name", length=limits.NAME_LENGTH)
    return Form("Rename the team", action("team_name", ctx.league.id, team), [field])


@button("team_name", Access.MODERATOR, opened_by="ask_team_name")
async def rename_team(ctx: Context, team: int, new_name: str) -> Message:
    await ctx.apply(entries.edit, team, entries.Details(new_name))
    return Message(f"The team is now **{name(ctx.league, team)}**. My old messages will follow.")


@shows(notices.RedrawRefused)
def redraw_refused(league: League, notice: notices.RedrawRefused, _now: int) -> Message:
    threads = listed((f"<#{league.threads[game]}>" for game in notice.games), most=10)
    lines = [
        f"⚠️ **An erased member's name is still on some of my messages** in {escape(league.home.name)}.",
        f"Unlock these, or delete them and their lines in the channel: {threads}." if threads else "",
        "`/league check` shows any permission that I lack.",
    ]
    again = Button("Try again", action("redraw", league.id, notice.person))
    return to_moderators(league, "\n".join(filter(None, lines)), Message(rows=[[again]]))


@button("redraw", Access.MODERATOR)
async def redraw(ctx: Context, person: int) -> Message:
    await ctx.apply(Change.notify, notices.Redraw(person))
    return Message("I am trying again, and will say so if anything is still left.")
