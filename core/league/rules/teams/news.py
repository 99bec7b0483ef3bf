"""What a change means for the posts of a league with boards."""

from core.league import events, notices
from core.league.change import Change
from core.league.matches import unsettled
from core.league.rules.teams.line_ups import gaps

_MOVES_PLAYERS = (
    *(events.Rostered, events.LinedUp, events.Seated, events.ByeBooked, events.StatusChanged, events.Joined),
    *(events.Published, events.RoundWithdrawn, events.Ended),
)


def announce(change: Change) -> None:
    before, league = change.before, change.league
    if any(isinstance(it, _MOVES_PLAYERS) for it in change.events):
        earlier = gaps(before) if before.settings.has_boards else ()
        change.notify(*(notices.SubstituteCall(*it) for it in sorted({*earlier, *gaps(league)})))
    if league.revision == before.revision:
        return
    games = (league.games.get(it.game) for it in change.events if isinstance(it, events.GameEvent))
    matches = (
        league.matches.get(it.match)
        for it in change.events
        if isinstance(it, events.Seated | events.MatchSettled)
    )
    for number in {it.round for it in (*games, *matches) if it}:
        change.refresh(notices.Pairings, round=number)  # it has each match's score
    change.notify(*(notices.LevelMatch(it.id) for it in (*unsettled(before), *unsettled(league))))
