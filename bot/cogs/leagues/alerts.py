"""Telling a league what the bot could not do, or lost in a restore, and the word to carry on."""

from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Button, Message, Style, action
from bot.render.notices import shows
from bot.render.text import escape, when
from bot.service import now
from bot.views.calendar import next_round
from bot.views.people import mention, to_moderators, to_players
from core.language import Saying, say
from core.league import notices
from core.league.notices import PageChange, Problem
from core.league.rules import restores
from core.league.state import League

_ALERTS = {
    Problem.TIMERS: Saying(
        "A fault of mine has stopped its reminders, "
        "deadlines and automatic rounds. I keep trying. Commands still work; "
        "please tell whoever hosts the bot."
    ),
    Problem.WORDS_REFUSED: Saying(
        "Discord refused a message, perhaps for AutoMod or a harmful link, so I posted it without names, "
        "reasons or links. Exempt my role from AutoMod, or change the name with `/mod edit`."
    ),
    Problem.MESSAGE_INVALID: Saying(
        "Discord found fault with a message of mine, so I posted it without names, reasons or links. "
        "Nothing needs changing here. Please tell whoever hosts the bot: its log has Discord's reason."
    ),
    Problem.UNDELIVERED: Saying(
        "A message could not be posted at all. Nobody forfeits by it, and `/mod queue` shows what is open. "
        "`/league check` may say why."
    ),
    Problem.PAIRINGS_UNDELIVERED: Saying(
        "The round's announcement could not be posted, and its deadline is running. "
        "Please tell the players to use `/match`. `/league check` may say why."
    ),
    Problem.SITE: Saying(
        "Its game site is not answering properly, so results may not arrive by themselves. I keep trying. "
        "Players can report by hand, and a game that I could not look up comes to you instead of being "
        "forfeited."
    ),
    Problem.PLAYERS_BARRED: Saying(
        "Some players lack a permission that they need to see their games or to answer. I forfeit nobody "
        "who loses their time that way. `/league check` says who, and what to allow."
    ),
    Problem.BYE_UNCLAIMED: Saying(
        "Last round's bye was not claimed, and scores nothing. Its holder was timed out or lacked a "
        "permission, so may have had no chance. `/mod bye` can give it to them."
    ),
    Problem.CLOCK: Saying(
        "My host's machine was asleep, or its clock was wrong, so reminders and deadlines ran at the wrong "
        "time. Players get lost time back. Please check this round's deadline on `/league panel`."
    ),
    Problem.THREAD_CAP: Saying(
        "This server has all the active threads that Discord allows, "
        "so some games have none and are run from the channel. Archive other threads, "
        "or turn `threads` off."
    ),
    Problem.THREAD_HIDDEN: Saying(
        "Some players cannot see the channel for threads, so their games are run from the league's "
        "channel. Let them in, or change `games_channel`."
    ),
    Problem.THREAD_REFUSED: Saying(
        "Discord refused to open a game's thread, so that game is run from the channel. "
        "`/league check` says why."
    ),
}

_PAGE = {
    PageChange.CLOSED: Saying(
        "Its public page is off, as the link had been retired. Turn it on for a new one."
    ),
    PageChange.RENEWED: Saying("Its public page has a new link, on the league's card."),
}


@shows(notices.Alert)
def alert(league: League, notice: notices.Alert, _now: int) -> Message:
    """It holds nothing that anybody typed, as that may be what Discord refuses."""
    which = say("**The league in <#{channel}>.**", channel=league.home.channel)
    return to_moderators(league, f"⚠️ {which} {_ALERTS[notice.problem]}")


def carry_on_row(league: League) -> list[Button]:
    carry_on = Button(say("Carry on"), action("carry_on", league.id), Style.success)
    return [carry_on] if league.restored_in and not league.ended else []


@shows(notices.RestoreNews)
def news(league: League, notice: notices.RestoreNews, _now: int) -> list[Message]:
    if notice.log != league.restored_in:
        text = say("I was restored from a backup. If a result is missing from `/match`, report it again.")
        return [Message(text, outdated=True)]
    lost = say(
        "**I was restored from a backup** of {time}, and have lost what came after it.",
        time=when(league.backup_at),
    )
    lines = [f"{lost} " + say("Older buttons no longer work, and nobody forfeits meanwhile.")]
    games = [game for game in league.open_games() if game.round <= league.round]
    if waiting := [side for game in games for side in game.sides]:
        lines.append(
            say("These games have no result. **If you have played, please report or confirm it again:**")
        )
        lines += (
            say(
                "{player} vs {opponent}",
                player=mention(league, game.first),
                opponent=mention(league, game.second),
            )
            for game in games
        )
    else:
        lines.append(say("If you joined, left or played since, please say so again."))
    return to_players(league, lines, waiting)


@shows(notices.RestoreReview)
def review(league: League, notice: notices.RestoreReview, _now: int) -> Message:
    title = f"**{escape(league.home.name)}**"
    if notice.log != league.restored_in or league.ended:
        return Message(say("{league} has been looked at since its restore.", league=title), outdated=True)
    lines = [
        say(
            "{league} is back as it was on {time}, from a backup. **Its deadlines and rounds wait for you.**",
            league=title,
            time=when(league.backup_at),
        ),
        say("Enter again any ruling, setting or round that came later. I decide no game that is open now."),
    ]
    if not notice.complete:
        lines.append(
            "⚠️ " + say("Members who were erased since may be back. Please ask them to use `/privacy` again.")
        )
    if notice.page:
        lines.append(_PAGE[notice.page]())
    buttons = [
        Button(say("Open games", "games without a result"), action("cases", league.id)),
        *carry_on_row(league),
    ]
    return to_moderators(league, "\n".join(lines), Message(rows=[buttons]))


@button("carry_on", Access.MODERATOR)
async def carry_on(ctx: Context) -> Message:
    await ctx.apply(restores.carry_on)
    return Message(say("Reminders and deadlines are running again.") + f" {next_round(ctx.league, now())}")
