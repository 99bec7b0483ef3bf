"""Naming a substitute for a board. They are asked, and nothing changes until they accept."""

from core.errors import Refusal
from core.language import say
from core.league import notices
from core.league.change import Change
from core.league.events import SubstituteNamed
from core.league.model import Named
from core.league.rules.teams import boards, line_ups, locks
from core.league.rules.teams.captains import require_leader
from core.league.rules.teams.line_ups import Gap
from core.league.state import League


def board_to_give(league: League, entry: int, number: int) -> Gap | None:
    """The board that a player has in that round, or that their round off leaves empty."""
    team = line_ups.team_of(league, entry)
    if not (team and league.settings.has_boards and line_ups.plays_in(league, team, number)):
        return None
    players = line_ups.line_up(league, team, number)
    place = None if number in league.entries[entry].bookings else entry
    is_near = number in (league.round, league.round + 1)
    return Gap(team, number, players.index(place) + 1) if is_near and place in players else None


def _holder(league: League, gap: Gap) -> int | None:
    return line_ups.line_up(league, gap.team, gap.round)[gap.board - 1]


def may_be_named(league: League, gap: Gap) -> list[int]:
    """Players without a team who are of that board's strength, or rated no higher than its player."""
    regulars = league.teams[gap.team].members[gap.board - 1 : gap.board]
    player = _holder(league, gap) or next(iter(regulars), None)
    most, fitting = (player and league.entries[player].rating) or 0, line_ups.substitutes_for(league, gap)
    return [
        entry
        for entry in line_ups.free_substitutes(league, gap.round)
        if league.accounts_of(entry) and (entry in fitting or (league.entries[entry].rating or 0) <= most)
    ]


def require_a_say(change: Change, gap: Gap) -> None:
    own = change.league.entry_of(change.member.account)
    if not (own and gap == board_to_give(change.league, own.id, gap.round)):
        require_leader(change, gap.team)
    locks.require_unlocked(change, boards.board_at(change, gap))


def name(change: Change, gap: Gap, entry: int) -> None:
    league = change.league
    require_a_say(change, gap)
    if entry not in may_be_named(league, gap):
        raise Refusal(
            say(
                "{player} cannot take that board. "
                "A substitute has no team and no game that round, and is of the board's strength or "
                "rated no higher than its player.",
                player=league.name(entry),
            )
        )
    if asked(league, gap) != entry:
        named = Named(entry, change.person(change.member).number, _holder(league, gap))
        change.record(SubstituteNamed(*gap, named))
        change.refresh(notices.SubstituteAsked, round=gap.round)
        change.notify(notices.SubstituteAsked(*gap, entry, change.number))


def asked(league: League, gap: Gap) -> int | None:
    """Whose answer is awaited, unless the board or they have been taken since."""
    named = league.teams[gap.team].named.get((gap.round, gap.board))
    is_on = not league.ended and gap.round >= league.round and line_ups.plays_in(league, gap.team, gap.round)
    if not (named and is_on and _holder(league, gap) in (named.instead_of, None)):
        return None
    return named.entry if named.entry in line_ups.free_substitutes(league, gap.round) else None


def answer(change: Change, gap: Gap, plays: bool) -> None:
    league, entry = change.league, change.own_entry.id
    if asked(league, gap) != entry:
        raise Refusal(say("That question is for somebody else, or the board is no longer free."))
    by = league.teams[gap.team].named[gap.round, gap.board].by
    if plays:
        boards.take(change, gap, entry)
    else:
        change.notify(notices.SubstituteDeclined(*gap, entry, (by,), change.number))
    change.record(SubstituteNamed(*gap, None))
    change.refresh(notices.SubstituteAsked, round=gap.round)
