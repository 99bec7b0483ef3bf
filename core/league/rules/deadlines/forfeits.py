"""The forfeits that the clock gives, and the safety net under them.

When most of a round would be forfeited, the likeliest cause is one that nobody has thought of.
"""

from collections.abc import Iterable

from core.errors import Refusal
from core.language import say
from core.league import events
from core.league.change import Change, moderators_only, require_running
from core.league.model import Basis, Game
from core.league.results import Result, Verdict
from core.league.rules.no_shows import fair_chance
from core.league.rules.results.reports import give_result
from core.league.rules.rulings import cases
from core.league.rules.rulings.suggestions import suggest
from core.league.state import League


def result_of(league: League, game: Game) -> Result:
    """The result of a game that is a clear forfeit."""
    if game.claim:
        return game.turned(Verdict.FORFEIT_WIN.result(), game.claim.by)
    result = suggest(league, game).result
    assert result
    return result


def give(change: Change, game: Game) -> None:
    """The only place in which the clock forfeits anybody."""
    result = result_of(change.league, game)
    if fair_chance.is_shown(change.league, game, game.forfeited_by(result)):
        give_result(change, game, result, Basis.NO_SHOW if game.claim else Basis.AUTOMATIC)


def to_hold(league: League, due: Iterable[Game]) -> list[Game]:
    """The clear forfeits of a round in which these would make too many, with those already given."""
    for number in sorted({game.round for game in due if not game.released}):
        games = league.games_in(number)
        clear = [game for game in games if cases.is_a_clear_forfeit(league, game)]
        count = len(clear) + sum(map(cases.ruled_by_the_clock, games))
        new = [game for game in clear if not (game.held_in or game.released)]
        if new and count >= 2 and 2 * count > len(games):
            return new
    return []


def hold(change: Change, due: Iterable[Game]) -> None:
    if games := to_hold(change.league, due):
        change.record(events.ForfeitsHeld(tuple(game.id for game in games)))


def held(league: League, round_number: int, log: int) -> list[Game]:
    """The games that the log entry held back, and that still wait."""
    games = (game for game in league.games_in(round_number) if game.held_in == log)
    return [game for game in games if cases.trouble(league, game) is cases.Trouble.HELD]


@moderators_only
def go_ahead(change: Change, round_number: int, log: int) -> list[Game]:
    """The clock then gives each as usual, with a last look at its thread and an Undo of its own."""
    require_running(change.league)
    if not (games := held(change.league, round_number, log)):
        raise Refusal(say("None of those forfeits is waiting any more. /mod queue shows what is open."))
    change.record(events.ForfeitsReleased(tuple(game.id for game in games)))
    return games
