"""After a restore from a backup, the clock does nothing in a league until a moderator has looked."""

from msgspec.structs import replace

from core.errors import Refusal
from core.language import say
from core.league import events, notices
from core.league.change import Change, moderators_only
from core.league.notices import PageChange
from core.league.rules.rounds import advancing
from core.league.rules.settings import new_page_key

# The cards whose buttons are still needed. Those of open games are drawn again with their games.
_LIVE = (
    notices.LeagueCard, notices.LiveStandings, notices.Panel, notices.CheckInCall, notices.Applications,
    notices.Invitation, notices.SeasonInvitation, notices.DraftForReview, notices.CutDue, notices.Bracket,
    notices.JoinRequest, notices.LevelMatch, notices.RestoreReview,
)  # fmt: skip
_LIVE_IN_A_ROUND = (notices.Pairings, notices.RoundStandings, notices.LastCall, notices.SubstituteCall)


def note(change: Change, backup_at: int, last_game: int, link_retired: bool, complete: bool) -> None:
    """`complete` says that whatever was erased or retired since the backup is known."""
    league, page = change.league, None
    change.record(events.Restored(backup_at, last_game))
    if link_retired:
        page = PageChange.CLOSED
        change.keep(replace(league.home, public_page=False, page_key=""))
    elif league.home.page_key and not complete:
        page = PageChange.RENEWED
        change.keep(replace(league.home, page_key=new_page_key(change)))
    if not league.ended:
        change.notify(
            notices.RestoreNews(change.number), notices.RestoreReview(change.number, complete, page)
        )
        change.refresh(*_LIVE)
        change.refresh(*_LIVE_IN_A_ROUND, round=league.round)
    elif page:
        change.refresh(notices.LeagueCard)


@moderators_only
def carry_on(change: Change) -> None:
    """A round that may have come out since the backup is left to them, so that none is announced twice."""
    league = change.league
    if not league.restored_in:
        raise Refusal(say("The league is already carrying on."))
    change.record(events.CarriedOn())
    if advancing.could_have_advanced(league, change.now):
        change.record(events.Held())
