"""Putting players on boards: with a round, before it, and after it is out."""

from collections.abc import Iterator

from core.errors import Refusal
from core.league import events
from core.league.change import Change, moderators_only, require_running
from core.league.matches import unsettled
from core.league.model import Board, Game, TeamMatch
from core.league.notices import BoardChanged
from core.league.rules.extra_games import game_from_now
from core.league.rules.sites.findings import have_met
from core.league.rules.teams import line_ups
from core.league.rules.teams.captains import require_leader
from core.league.rules.teams.line_ups import Gap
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
            sides.append([None if it in taken else it for it in line_ups.line_up(league, team, number)])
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


def games_of(league: League, entry: int) -> Iterator[tuple[Game, int]]:
    """Of a player or of a team, each with whoever plays it for them."""
    if not (league.matches and entry in league.teams):
        yield from [(it, entry) for it in league.games.values() if entry in it.sides and not it.void]
        return
    for match in [it for it in league.matches.values() if entry in it.sides]:
        for board in match.boards:
            if board.game and (player := board.sides[match.sides.index(entry)]):
                yield league.games[board.game], player


def default(change: Change, match: TeamMatch, team: int) -> None:
    """A team that forfeits a match does not win the boards that the other left empty."""
    own = match.sides.index(team)
    boards = tuple(Board(None, None) if it.sides[own] and not it.game else it for it in match.boards)
    if boards != match.boards or not match.forfeited:
        change.record(events.Seated(match.id, boards, forfeited=True))


def is_unplayed(league: League, board: Board) -> bool:
    game = league.games.get(board.game or 0)
    return game is None or not (game.decision or game.reports or game.said_played or have_met(league, game))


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
    change.notify(BoardChanged(match.id, gap.board, was.sides[own], change.number))


def reserves(league: League, team: int, number: int) -> list[int]:
    busy = line_ups.engaged(league, number)
    return [
        it for it in league.teams[team].members if it not in busy and line_ups.can_play(league, it, number)
    ]


def relieve(change: Change, leaver: int) -> None:
    """A leaver's unplayed board goes to a reserve, or else is left for a substitute."""
    league = change.league
    for match in league.matches_in(league.round):
        for at, board in enumerate(match.boards, 1):
            if leaver in board.sides and board.game and is_unplayed(league, board):
                gap = Gap(match.sides[board.sides.index(leaver)], league.round, at)
                _reseat(change, gap, next(iter(reserves(league, gap.team, gap.round)), None))


def _board_at(change: Change, gap: Gap) -> Board | None:
    """None if its round is yet to come out."""
    league = change.league
    require_running(league)
    is_near = gap.round in (league.round, league.round + 1)
    if not (is_near and line_ups.plays_in(league, gap.team, gap.round)):
        raise Refusal(
            f"{league.name(gap.team)} has no match to line up for there. /team lineup shows what is open."
        )
    if not 1 <= gap.board <= (league.settings.boards or 0):
        raise Refusal("There is no such board. /team lineup shows them.")
    match = league.match_of(gap.team, gap.round)
    return match.boards[gap.board - 1] if match and match.boards else None


def game_at(league: League, gap: Gap) -> Game | None:
    match = league.match_of(gap.team, gap.round)
    board = match.boards[gap.board - 1] if match and 1 <= gap.board <= len(match.boards) else None
    return league.games[board.game] if board and board.game else None


def is_past_the_deadline(league: League, now: int) -> bool:
    deadline = league.rounds[league.round].deadline
    return deadline is not None and now >= deadline


def _require_time(change: Change) -> None:
    if is_past_the_deadline(change.league, change.now) and not change.member.moderates(change.league):
        raise Refusal("The round's deadline has passed, so only a moderator can change a board now.")


def choose(change: Change, gap: Gap, player: int | None) -> None:
    """Before the round, two who are both playing swap boards. After it is out, None asks for a substitute."""
    league = change.league
    require_leader(change, gap.team)
    board, players = _board_at(change, gap), line_ups.line_up(league, gap.team, gap.round)
    moderating = change.member.moderates(league)
    if player and player not in (*candidates(league, gap, moderating), players[gap.board - 1]):
        raise Refusal(f"{league.name(player)} cannot play that board. /team lineup shows who can.")
    if player == players[gap.board - 1]:
        return
    if board is None:
        line_ups.require_unlocked(change)
        if player in players:
            players[players.index(player)] = players[gap.board - 1]
        players[gap.board - 1] = player
        change.record(events.LinedUp(gap.team, gap.round, tuple(players)))
        return
    _require_time(change)
    if not is_unplayed(league, board) or (board.game and league.games[board.game].claim and not moderating):
        raise Refusal(
            "That game has a result, a report or a claim, or has begun on the site, so its player stays. "
            "A moderator can rule on it."
        )
    _reseat(change, gap, player)


def candidates(league: League, gap: Gap, moderating: bool) -> list[int]:
    """A moderator can also put in any substitute who is free."""
    number = gap.round
    own = [it for it in line_ups.line_up(league, gap.team, number) if it] if number > league.round else []
    free = line_ups.free_substitutes(league, number) if moderating else []
    return [*own, *reserves(league, gap.team, number), *free]


def back_to_the_roster(change: Change, team: int) -> None:
    require_running(change.league)
    require_leader(change, team)
    line_ups.require_unlocked(change)
    change.record(events.LinedUp(team, change.league.round + 1, ()))


def volunteer(change: Change, gap: Gap) -> None:
    """The first substitute to ask plays."""
    league, entry = change.league, change.own_entry.id
    if gap not in line_ups.gaps(league):
        raise Refusal("That board is no longer free.")
    if entry not in line_ups.substitutes_for(league, gap):
        raise Refusal(
            "That board is for the substitutes who were asked: those of its strength, "
            "with no game that round."
        )
    if _board_at(change, gap):
        _require_time(change)
        _reseat(change, gap, entry)
        return
    players = line_ups.line_up(league, gap.team, gap.round)
    players[gap.board - 1] = entry
    change.record(events.LinedUp(gap.team, gap.round, tuple(players)))


@moderators_only
def settle(change: Change, match: int, winner: int) -> None:
    if not any(it.id == match and winner in it.sides for it in unsettled(change.league)):
        raise Refusal("That match is no longer level, or has been settled. /mod undo takes that back.")
    change.record(events.MatchSettled(match, winner))
