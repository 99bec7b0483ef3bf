"""Telling the moderators what the bot could not do."""

from bot.render.message import Message
from bot.render.notices import shows
from bot.views.people import to_moderators
from core.league import notices
from core.league.notices import Problem
from core.league.state import League

_ALERTS = {
    Problem.TIMERS: (
        "A fault of mine has stopped its reminders, "
        "deadlines and automatic rounds. I keep trying. Commands still work; "
        "please tell whoever hosts the bot."
    ),
    Problem.WORDS_REFUSED: (
        "Discord refused a message, perhaps for AutoMod or a harmful link, so I posted it without names, "
        "reasons or links. Exempt my role from AutoMod, or change the name with `/mod edit`."
    ),
    Problem.MESSAGE_INVALID: (
        "Discord found fault with a message of mine, so I posted it without names, reasons or links. "
        "Nothing needs changing here. Please tell whoever hosts the bot: its log has Discord's reason."
    ),
    Problem.UNDELIVERED: (
        "A message could not be posted at all. Nobody forfeits by it, and `/mod queue` shows what is open. "
        "`/league check` may say why."
    ),
    Problem.PAIRINGS_UNDELIVERED: (
        "The round's announcement could not be posted, and its deadline is running. "
        "Please tell the players to use `/match`. `/league check` may say why."
    ),
    Problem.SITE: (
        "Its game site is not answering properly, so results may not arrive by themselves. I keep trying. "
        "Players can report by hand, and a game that I could not look up comes to you instead of being "
        "forfeited."
    ),
    Problem.PLAYERS_BARRED: (
        "Some players lack a permission that they need to see their games or to answer. I forfeit nobody "
        "who loses their time that way. `/league check` says who, and what to allow."
    ),
    Problem.BYE_UNCLAIMED: (
        "Last round's bye was not claimed, and scores nothing. Its holder was timed out or lacked a "
        "permission, so may have had no chance. `/mod bye` can give it to them."
    ),
    Problem.CLOCK: (
        "My host's machine was asleep, or its clock was wrong, so reminders and deadlines ran at the wrong "
        "time. Players get lost time back. Please check this round's deadline on `/league panel`."
    ),
    Problem.THREAD_CAP: (
        "This server has all the active threads that Discord allows, "
        "so some games have none and are run from the channel. Archive other threads, "
        "or turn `threads` off."
    ),
    Problem.THREAD_HIDDEN: (
        "Some players cannot see the channel for threads, so their games are run from the league's "
        "channel. Let them in, or change `games_channel`."
    ),
    Problem.THREAD_REFUSED: (
        "Discord refused to open a game's thread, so that game is run from the channel. "
        "`/league check` says why."
    ),
}


@shows(notices.Alert)
def alert(league: League, notice: notices.Alert, _now: int) -> Message:
    """It holds nothing that anybody typed, as that may be what Discord refuses."""
    return to_moderators(league, f"⚠️ **The league in <#{league.home.channel}>.** {_ALERTS[notice.problem]}")
