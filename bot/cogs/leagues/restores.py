"""After a restore: what players and moderators are told, and the button that lets the clock run again."""

from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Button, Message, Style, action
from bot.render.notices import shows
from bot.render.text import escape, when
from bot.service import now
from bot.views.calendar import next_round
from bot.views.people import mention, to_moderators, to_players
from core.league import notices
from core.league.notices import PageChange
from core.league.rules import restores
from core.league.state import League

_PAGE = {
    PageChange.CLOSED: "Its public page is off, as the link had been retired. Turn it on for a new one.",
    PageChange.RENEWED: "Its public page has a new link, on the league's card.",
}


def carry_on_row(league: League) -> list[Button]:
    carry_on = Button("Carry on", action("carry_on", league.id), Style.success)
    return [carry_on] if league.restored_in and not league.ended else []


@shows(notices.RestoreNews)
def news(league: League, notice: notices.RestoreNews, _now: int) -> list[Message]:
    if notice.log != league.restored_in:
        text = "I was restored from a backup. If a result is missing from `/match`, report it again."
        return [Message(text, outdated=True)]
    lost = f"**I was restored from a backup** of {when(league.backup_at)}, and have lost what came after it."
    lines = [f"{lost} Older buttons no longer work, and nobody forfeits meanwhile."]
    games = [game for game in league.open_games() if game.round <= league.round]
    if waiting := [side for game in games for side in game.sides]:
        lines.append("These games have no result. **If you have played, please report or confirm it again:**")
        lines += (" vs ".join(mention(league, side) for side in game.sides) for game in games)
    else:
        lines.append("If you joined, left or played since, please say so again.")
    return to_players(league, lines, waiting)


@shows(notices.RestoreReview)
def review(league: League, notice: notices.RestoreReview, _now: int) -> Message:
    title = f"**{escape(league.home.name)}**"
    if notice.log != league.restored_in or league.ended:
        return Message(f"{title} has been looked at since its restore.", outdated=True)
    lines = [
        f"{title} is back as it was on {when(league.backup_at)}, from a backup. "
        "**Its deadlines and rounds wait for you.**",
        "Enter again any ruling, setting or round that came later. I decide no game that is open now.",
    ]
    if not notice.complete:
        lines.append("⚠️ Members who were erased since may be back. Please ask them to use `/privacy` again.")
    if notice.page:
        lines.append(_PAGE[notice.page])
    buttons = [Button("Open games", action("cases", league.id)), *carry_on_row(league)]
    return to_moderators(league, "\n".join(lines), Message(rows=[buttons]))


@button("carry_on", Access.MODERATOR)
async def carry_on(ctx: Context) -> Message:
    await ctx.apply(restores.carry_on)
    return Message(f"Reminders and deadlines are running again. {next_round(ctx.league, now())}")
