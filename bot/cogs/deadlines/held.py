"""The question to the moderators when the clock would forfeit most of a round."""

from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Button, Message, Style, action, card
from bot.render.notices import shows
from bot.render.paging import fitted
from bot.render.text import escape
from bot.views.game import result_words
from bot.views.people import to_moderators
from core.league import notices
from core.league.rules.deadlines import forfeits
from core.league.state import League
from core.numbers import counted


@shows(notices.HeldForfeits)
def held(league: League, notice: notices.HeldForfeits, _now: int) -> Message:
    title = f"**{escape(league.home.name)}, {league.round_words(notice.round)}**"
    if not (games := forfeits.held(league, notice.round, notice.log)):
        return Message(f"{title}: the forfeits that I held back have been dealt with.", outdated=True)
    text = (
        f"{title}: I held back **{counted(len(games), 'forfeit')}**, as most of the round's games would be "
        "forfeited. Did something keep the players away? If not, go ahead."
    )
    lines = [f"- {result_words(league, game, forfeits.result_of(league, game))}" for game in games]
    go_ahead = action("go_ahead", league.id, notice.round, notice.log)
    buttons = [
        Button(f"Forfeit {counted(len(games), 'game')}", go_ahead, Style.danger),
        Button("Look at them", action("cases", league.id)),
    ]
    return to_moderators(
        league, text, Message(embed=card("What I would rule", fitted(lines, 400)), rows=[buttons])
    )


@button("go_ahead", Access.MODERATOR)
async def go_ahead(ctx: Context, round_number: int, log: int) -> Message:
    games = await ctx.apply(forfeits.go_ahead, round_number, log)
    return Message(
        f"I am going ahead with {counted(len(games), 'game')}, and will list each ruling with an Undo. "
        "A player whose time to answer is still running keeps it."
    )
