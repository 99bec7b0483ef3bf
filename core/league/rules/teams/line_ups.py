"""Who will play a team's boards in the next round, and which substitutes may fill a gap."""

from collections.abc import Iterator
from typing import NamedTuple

from core.league.state import League

LineUp = list[int | None]


class Gap(NamedTuple):
    team: int
    round: int
    board: int  # from 1


def team_of(league: League, entry: int) -> int | None:
    """The players of a team that has left are free."""
    team = league.team_of.get(entry)
    return team if team and not league.entries[team].left else None


def can_play(league: League, entry: int, number: int) -> bool:
    return league.entries[entry].active and number not in league.entries[entry].bookings


def line_up(league: League, team: int, number: int) -> LineUp:
    """Once the round is out, the line-up is as it was seated."""
    if (match := league.match_of(team, number)) and match.boards:
        return [board.sides[match.sides.index(team)] for board in match.boards]
    own, count = league.teams[team], league.settings.boards or 0
    if not league.entries[team].active:
        return [None] * count
    able = [member for member in own.members if can_play(league, member, number)]
    if len(chosen := own.line_ups.get(number, ())) == count:
        # A substitute is free again once the team has no match for them.
        may_be_in = (team, None) if plays_in(league, team, number) else (team,)
        kept = [
            entry
            if entry and can_play(league, entry, number) and team_of(league, entry) in may_be_in
            else None
            for entry in chosen
        ]
        reserves = (member for member in able if member not in kept)
        return [player or next(reserves, None) for player in kept]
    # Those below move up for a reserve. Without one, the gap stays on its own board, for a substitute.
    absent = [at for at in range(count) if at >= len(own.members) or own.members[at] not in able]
    short_by, players = max(count - len(able), 0), iter(able)
    empty = absent[len(absent) - short_by :]
    return [None if at in empty else next(players) for at in range(count)]


def plays_in(league: League, team: int, number: int) -> bool:
    """It has a match there to line up for, as far as is known."""
    if has_walkover(league, team, number):
        return False
    if number in league.rounds:
        match = league.match_of(team, number)
        return league.entries[team].active and match is not None and not match.forfeited
    due = number == league.round + 1 <= league.planned_rounds and league.stage.is_still_in(team)
    return due and can_play(league, team, number)


def has_walkover(league: League, team: int, number: int) -> bool:
    """It is drawn against a team that has left."""
    pairs = [match.sides for match in league.matches_in(number)]
    if number == league.round + 1 and any(league.entries[seed].left for seed in league.stage.seeds):
        pairs = list(league.stage.fixtures()[0])  # a knockout's matches are made only with their round
    return any(league.entries[side].left for pair in pairs if team in pair for side in pair if side != team)


def guests(league: League, number: int) -> set[tuple[int, int]]:
    """The substitutes who have a board in that round, each with the team that it is for."""
    return {
        (entry, team)
        for team, own in league.teams.items()
        if own.line_ups.get(number)
        for entry in line_up(league, team, number)
        if entry and entry not in own.members
    }


def gaps(league: League) -> Iterator[Gap]:
    """A short roster may yet be filled, so until its round is out only an absence makes one."""
    if league.ended:
        return
    for number in range(max(league.round, 1), league.round + 2):
        for team, own in league.teams.items():
            known = number == league.round or any(
                number in league.entries[member].bookings for member in own.members
            )
            if known and plays_in(league, team, number):
                players = line_up(league, team, number)
                yield from (Gap(team, number, at) for at, player in enumerate(players, 1) if not player)


def empty_boards(league: League) -> Iterator[Gap]:
    """The gaps of the current round."""
    for match in () if league.ended else league.matches_in(league.round):
        for at, board in enumerate(match.boards, 1):
            for team, player in zip(match.sides, board.sides, strict=True):
                if not player and plays_in(league, team, league.round):
                    yield Gap(team, league.round, at)


def engaged(league: League, number: int) -> set[int]:
    """Nobody plays twice in a round."""
    if number <= league.round:
        return {
            side
            for match in league.matches_in(number)
            for board in match.boards
            for side in board.sides
            if side
        }
    return {player for team in league.teams for player in line_up(league, team, number) if player}


def reserves(league: League, team: int, number: int) -> list[int]:
    busy = engaged(league, number)
    return [
        member
        for member in league.teams[team].members
        if member not in busy and can_play(league, member, number)
    ]


def free_substitutes(league: League, number: int) -> list[int]:
    """Players without a team who could still take a board in that round."""
    busy = engaged(league, number)
    unattached = (entry.id for entry in league.active_entries() if not team_of(league, entry.id))
    return [entry for entry in unattached if entry not in busy and can_play(league, entry, number)]


def substitutes_for(league: League, gap: Gap) -> list[int]:
    """Those whose rating is nearest that board's mean, or failing any, weaker ones."""
    free, means = free_substitutes(league, gap.round), _means(league)
    if gap.board not in means:
        return free

    def strength(entry: int) -> float:
        return min(means.values(), key=lambda mean: abs(mean - (league.entries[entry].rating or 0)))

    wanted = means[gap.board]
    return [entry for entry in free if strength(entry) == wanted] or [
        entry for entry in free if strength(entry) < wanted
    ]


def is_on_offer(league: League, gap: Gap) -> bool:
    """Somebody could still take that board."""
    return bool(substitutes_for(league, gap) or reserves(league, gap.team, gap.round))


def _means(league: League) -> dict[int, float]:
    """For each board, the mean of its rated regulars."""
    ratings: dict[int, list[int]] = {}
    for team in league.competitors():
        for board, entry in enumerate(league.teams[team.id].members[: league.settings.boards], 1):
            if rating := league.entries[entry].rating:
                ratings.setdefault(board, []).append(rating)
    return {board: sum(own) / len(own) for board, own in ratings.items()}
