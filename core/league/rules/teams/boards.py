"""Putting players on boards: with a round, before it, and after it is out."""

from collections.abc import Collection, Iterator

from core.errors import Refusal
from core.language import say
from core.league import events
from core.league.change import Change, moderators_only, require_running
from core.league.matches import team_in, unsettled
from core.league.model import Board, Game, TeamMatch
from core.league.rules.extra_games import game_from_now
from core.league.rules.teams import line_ups, locks
from core.league.rules.teams.captains import require_leader
from core.league.rules.teams.line_ups import Gap, reserves
from core.league.state import League


def _in_colour_order(league: League, board: int, first: int, second: int) -> tuple[int, int]:
    """The match's first team has White on the odd boards."""
    return (second, first) if league.settings.colours and board % 2 == 0 else (first, second)


def seat_everyone(change: Change, number: int) -> None:
    league, taken = change.league, set[int | None]()
    games: list[tuple[int, int, int]] = []
    seatings = []
    for match in league.matches_in(number):
        sides = []
        for team in match.sides:
            sides.append(
                [None if player in taken else player for player in line_ups.line_up(league, team, number)]
            )
            taken.update(sides[-1])
        boards = []
        for at, (first, second) in enumerate(zip(*sides, strict=True), 1):
            game = None
            if first and second:
                game = league.last_game + len(games) + 1
                games.append((game, *_in_colour_order(league, at, first, second)))
            boards.append(Board(first, second, game))
        seatings.append(events.Seated(match.id, tuple(boards)))
    change.record(events.Paired(number, tuple(games)), *seatings)
    for match in league.matches_in(number):
        if gone := [team for team in match.sides if league.entries[team].left]:
            default(change, match, gone)


def games_of(league: League, entry: int) -> Iterator[tuple[Game, int]]:
    """The games of a player or of a team, each with whoever plays it for them."""
    if not (league.matches and entry in league.teams):
        yield from [(game, entry) for game in league.games_of(entry)]
        return
    for match in [other for other in league.matches.values() if entry in other.sides]:
        for board in match.boards:
            if board.game and (player := board.sides[match.sides.index(entry)]):
                yield league.games[board.game], player


def default(change: Change, match: TeamMatch, losers: Collection[int]) -> None:
    """Those teams forfeit every board without a game. The other wins it, as it can no longer fill it."""
    lost = [match.sides.index(team) for team in losers]
    boards = tuple(
        Board(None, None) if not board.game and any(board.sides[side] for side in lost) else board
        for board in match.boards
    )
    if boards != match.boards or not match.forfeited:
        change.record(events.Seated(match.id, boards, forfeited=True))
    standing = [match.winner] if match.forfeited else match.sides
    winner = next((team for team in standing if team not in losers), None)
    if Board(None, None) in boards and winner != match.winner:
        change.record(events.MatchSettled(match.id, winner))


def is_under_way(league: League, match: TeamMatch) -> bool:
    return any(board.game in league.undecided for board in match.boards)


def has_time_left(league: League, match: TeamMatch, now: int) -> bool:
    """Whether there is still time to fill an empty board.

    Without a deadline, that is until the round's last result.
    """
    deadline = league.rounds[match.round].deadline
    return match.round == league.round and (now < deadline if deadline else not league.round_complete)


def _reseat(change: Change, gap: Gap, player: int | None) -> None:
    league = change.league
    match = league.match_of(gap.team, gap.round)
    assert match
    was, own = match.boards[gap.board - 1], match.sides.index(gap.team)
    first, second = (player, was.second) if own == 0 else (was.first, player)
    game = None
    if was.game:
        change.record(events.Voided(was.game))
    if first and second:
        sides = _in_colour_order(league, gap.board, first, second)
        game = game_from_now(change, league.last_game + 1, gap.round, *sides)
        change.record(events.GameAdded(game))
    boards = [*match.boards]
    boards[gap.board - 1] = Board(first, second, game.id if game else None)
    change.record(events.Seated(match.id, tuple(boards), match.forfeited))
    # Whoever had won against the empty board may have gone since.
    facing = was.sides[1 - own]
    if game and facing and (league.entries[facing].left or league.team_of.get(facing) == gap.team):
        relieve(change, facing)


def seat_of(league: League, entry: int) -> Gap | None:
    """The board that a player has in the current round."""
    for match in league.matches_in(league.round):
        for at, board in enumerate(match.boards, 1):
            if entry in board.sides:
                return Gap(match.sides[board.sides.index(entry)], league.round, at)
    return None


def relieve(change: Change, leaver: int) -> None:
    """A leaver's unplayed board goes to a reserve, or else is left for a substitute.

    A game that has begun stays theirs. So does a win against an empty board once the match is over,
    or it is too late to replace them.
    """
    league = change.league
    if not ((seat := seat_of(league, leaver)) and (match := league.match_of(seat.team, seat.round))):
        return
    board = match.boards[seat.board - 1]
    in_time = is_under_way(league, match) and not locks.is_past_the_deadline(league, change.now)
    if board.game and locks.has_begun(league.games[board.game], change.now):
        return
    if locks.is_unplayed(league, board) and (board.game or (in_time and not match.forfeited)):
        _reseat(change, seat, next(iter(reserves(league, seat.team, seat.round)), None))


def follow_transfer(change: Change, entry: int) -> None:
    """Nobody plays on for a team that they have just left, or against the one that they have joined."""
    league = change.league
    old, new = change.before.team_of.get(entry), league.team_of.get(entry)
    if old == new or not league.matches:
        return
    seat = seat_of(league, entry)
    match = league.match_of(seat.team, seat.round) if seat else None
    if seat and match and seat.team != new and (seat.team == old or new in match.sides):
        relieve(change, entry)
    for game in league.open_games_of(entry):
        if not game.reports and team_in(league, game, game.opponent_of(entry)) == new:
            raise Refusal(
                say(
                    "{player} has a game open against {new} that nobody can take over. "
                    "Wait for its result, or give one with /mod result.",
                    player=league.name(entry),
                    new=league.name(new),
                )
            )


def board_at(change: Change, gap: Gap) -> Board | None:
    """Returns None if its round is yet to come out."""
    league = change.league
    require_running(league)
    is_near = gap.round in (league.round, league.round + 1)
    if not (is_near and line_ups.plays_in(league, gap.team, gap.round)):
        raise Refusal(
            say(
                "{team} has no match to line up for there. /team lineup shows what is open.",
                team=league.name(gap.team),
            )
        )
    if not 1 <= gap.board <= (league.settings.boards or 0):
        raise Refusal(say("There is no such board. /team lineup shows them."))
    match = league.match_of(gap.team, gap.round)
    return match.boards[gap.board - 1] if match and match.boards else None


def game_at(league: League, gap: Gap) -> Game | None:
    match = league.match_of(gap.team, gap.round)
    board = match.boards[gap.board - 1] if match and 1 <= gap.board <= len(match.boards) else None
    return league.games[board.game] if board and board.game else None


def require_changeable(change: Change, gap: Gap) -> None:
    require_leader(change, gap.team)
    locks.require_unlocked(change, board_at(change, gap))


def choose(change: Change, gap: Gap, player: int | None) -> None:
    """Before the round, two who are both playing swap boards. After it is out, None asks for a substitute."""
    league = change.league
    require_leader(change, gap.team)
    board, players = board_at(change, gap), line_ups.line_up(league, gap.team, gap.round)
    moderating = change.member.moderates(league)
    if player and player not in (*candidates(league, gap, moderating), players[gap.board - 1]):
        raise Refusal(
            say("{player} cannot play that board. /team lineup shows who can.", player=league.name(player))
        )
    if player == players[gap.board - 1]:
        return
    locks.require_unlocked(change, board)
    if board is None:
        if player in players:
            players[players.index(player)] = players[gap.board - 1]
        players[gap.board - 1] = player
        change.record(events.LinedUp(gap.team, gap.round, tuple(players)))
        return
    _reseat(change, gap, player)


def candidates(league: League, gap: Gap, moderating: bool) -> list[int]:
    """A moderator can also put in any substitute who is free."""
    number = gap.round
    own = (
        [player for player in line_ups.line_up(league, gap.team, number) if player]
        if number > league.round
        else []
    )
    free = line_ups.free_substitutes(league, number) if moderating else []
    return [*own, *reserves(league, gap.team, number), *free]


def back_to_the_roster(change: Change, team: int) -> None:
    require_running(change.league)
    require_leader(change, team)
    locks.require_unlocked(change)
    change.record(events.LinedUp(team, change.league.round + 1, ()))


def volunteer(change: Change, gap: Gap) -> None:
    """The first substitute to ask plays."""
    league, entry = change.league, change.own_entry.id
    if gap not in line_ups.gaps(league):
        raise Refusal(say("That board is no longer free."))
    if entry not in line_ups.substitutes_for(league, gap):
        raise Refusal(
            say(
                "That board is for the substitutes who were asked: those of its strength, with no game "
                "that round."
            )
        )
    take(change, gap, entry)


def take(change: Change, gap: Gap, entry: int) -> None:
    league = change.league
    if board := board_at(change, gap):
        locks.require_unlocked(change, board)
        _reseat(change, gap, entry)
        return
    players = line_ups.line_up(league, gap.team, gap.round)
    players[gap.board - 1] = entry
    change.record(events.LinedUp(gap.team, gap.round, tuple(players)))


@moderators_only
def settle(change: Change, match: int, winner: int) -> None:
    if not any(other.id == match and winner in other.sides for other in unsettled(change.league)):
        raise Refusal(say("That match is no longer level, or has been settled. /mod undo takes that back."))
    change.record(events.MatchSettled(match, winner))
