"""What /player says of somebody's place in a team."""

from bot.views.people import name
from core.league.model import Game
from core.league.rules.teams.line_ups import team_of
from core.league.state import League
from core.league.text.byes import OUTCOME_WORDS


def role(league: League, entry: int) -> str:
    settings = league.settings
    if not (team := team_of(league, entry)):
        if not league.entries[entry].active:
            return ""
        return "A substitute" if settings.has_boards else "Without a team"
    own = league.teams[team]
    place = own.members.index(entry) + 1
    if settings.has_boards:
        seat = f"Board {place}" if place <= (settings.boards or 0) else "Reserve"
    else:
        seat = "Plays"
    title = {own.captain: ", and its captain", own.vice: ", and its vice-captain"}.get(entry, "")
    return f"{seat} for **{name(league, team)}**{title}"


def board_of(league: League, game: Game, entry: int) -> str:
    """With the team, where it is not the one that they are in."""
    match = league.matches[game.match]
    return _seat(league, entry, game.board, match.sides[match.boards[game.board - 1].sides.index(entry)])


def _seat(league: League, entry: int, board: int, team: int) -> str:
    return f"board {board}" if team == team_of(league, entry) else f"board {board} for {name(league, team)}"


def without_a_game(league: League, entry: int, number: int) -> str:
    """Of a round to come it never says who will play, which is the captain's secret."""
    for match in league.matches_in(number):
        for at, board in enumerate(match.boards, 1):
            if entry in board.sides:
                side = match.sides[board.sides.index(entry)]
                return f"{_seat(league, entry, at, side)}, won by forfeit against an empty board"
    own, team = league.entries[entry], team_of(league, entry)
    if number in own.bookings:
        return "round off"
    if number < own.first_round:
        return "not yet entered"
    if team is None or not own.active:
        return "did not play" if number <= league.round else ""
    if found := league.match_of(team, number):
        other = name(league, found.second if found.first == team else found.first)
        return f"reserve against {other}" if number <= league.round else f"the team meets {other}"
    if not league.stage_of(number).has_table:
        return ""
    bye = league.rounds[number].byes.get(team)
    return f"the team has {OUTCOME_WORDS[bye] if bye else 'no match'}"
