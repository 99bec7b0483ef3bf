"""What a change means for the posts of a team league."""

from collections.abc import Iterator

from core.league import events, notices
from core.league.change import Change
from core.league.matches import unsettled
from core.league.rules.teams.line_ups import gaps, guests, line_up, substitutes_for

_MOVES_PLAYERS = (
    events.Rostered, events.LinedUp, events.Seated, events.ByeBooked, events.StatusChanged, events.Joined,
    events.Published, events.RoundWithdrawn, events.Ended, events.Configured,
)  # fmt: skip


def announce(change: Change) -> None:
    before, league = change.before, change.league
    change.notify(*_moved_back(change))
    if not league.settings.has_boards:
        return
    change.notify(*_changed_boards(change), *_lost_boards(change))
    may_knock_out = league.stage.has_bracket and league.revision != before.revision
    if may_knock_out or any(isinstance(event, _MOVES_PLAYERS) for event in change.events):
        _call_substitutes(change)
        if any(team.named for team in league.teams.values()):
            change.refresh(notices.SubstituteAsked)
    if league.revision == before.revision:
        return
    games = (league.games.get(event.game) for event in change.events if isinstance(event, events.GameEvent))
    matches = (
        league.matches.get(event.match)
        for event in change.events
        if isinstance(event, events.Seated | events.MatchSettled)
    )
    for number in {game.round for game in (*games, *matches) if game}:
        change.refresh(notices.Pairings, round=number)  # it has each match's score
    change.notify(*(notices.LevelMatch(match.id) for match in (*unsettled(before), *unsettled(league))))


def _moved_back(change: Change) -> Iterator[notices.TeamNews]:
    """An undo outdates what players were told about their team."""
    before, league = change.before, change.league
    if isinstance(change.events[0], events.Undone):
        playing = (entry.id for entry in league.active_entries())
        if moved := tuple(
            entry for entry in playing if before.team_of.get(entry) != league.team_of.get(entry)
        ):
            yield notices.TeamNews(moved, change.number)


def _changed_boards(change: Change) -> Iterator[notices.BoardChanged]:
    """Of the round that is running, whichever rule or undo changed them."""
    before, league = change.before, change.league
    if before.round != league.round or not any(isinstance(event, events.Seated) for event in change.events):
        return
    for earlier, match in zip(before.matches_in(before.round), league.matches_in(league.round), strict=True):
        for at, (was, board) in enumerate(zip(earlier.boards, match.boards, strict=True), 1):
            if was.sides != board.sides:
                for replaced in {*was.sides} - {*board.sides, None} or {None}:
                    yield notices.BoardChanged(match.id, at, replaced, change.number)


def _lost_boards(change: Change) -> Iterator[notices.BoardLost]:
    """Of the next round, whatever has cost a substitute theirs."""
    before, league, number = change.before, change.league, change.before.round + 1
    if league.round < before.round:  # a line-up waits for its round to be next again
        return
    for entry, team in sorted(guests(before, number)):
        if entry not in line_up(league, team, number) and not league.entries[entry].left:
            yield notices.BoardLost(entry, team, number, change.number)


def _call_substitutes(change: Change) -> None:
    """Once for each gap, and once more if there was nobody to ask and now there is."""
    before, league = change.before, change.league
    earlier, now = set(gaps(before) if before.settings.has_boards else ()), set(gaps(league))
    called = [
        gap
        for gap in sorted(now)
        if gap not in earlier or (not substitutes_for(before, gap) and substitutes_for(league, gap))
    ]
    change.notify(*(notices.SubstituteCall(*gap, change.number) for gap in called))
    if any(gap.round == league.round == before.round for gap in called):
        change.record(events.SubstitutesCalled(league.round))
    for number in {gap.round for gap in earlier}:
        change.refresh(notices.SubstituteCall, round=number)
