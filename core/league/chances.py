"""A league as a race for its cut, or else for promotion, or else for first place."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from core.chances import Ending, Race
from core.errors import Refusal
from core.language import say
from core.league.crosstable import Crosstable, laid_out
from core.league.matches import counted_score
from core.league.model import Basis, Entry, Game, Status
from core.league.results import EVERY_RESULT, is_too_long
from core.league.rules.extra_games import is_without_a_game
from core.league.rules.knockout import can_qualify
from core.league.rules.results.reports import reportable_until
from core.league.state import League
from core.tournament import Outcome, Score


def can_ask(league: League) -> bool:
    running = league.round > 0 and league.stage.has_table and not league.ended
    return league.settings.chances and running and not league.played_out


def race_of(league: League) -> Race:
    if not can_ask(league):
        raise Refusal(
            say("Chances are worked out only while games for the table remain, where a league has them on.")
        )
    league = _with_unplayed_games_open(league)
    settings, table = league.settings, Crosstable(league)

    to_come = league.table_rounds - league.round
    points = table.tournament.points
    late = league.round * points.of(settings.late_entry_points) + to_come * max(points.win, points.bye or 0)
    games = list(league.table_stage.games())
    places = {} if league.stage.has_rounds else laid_out(games)
    reopening = {(places.get(game.id, game.round), game.first) for game in games if _may_reopen(league, game)}
    return Race(
        groups=tuple(group.tournament for group in table.groups),
        places=settings.cut_size or league.promotion_places or settings.groups or 1,
        eligible=frozenset(number for number, entry in table.entries.items() if _is_eligible(league, entry)),
        games_each=tuple(group.games_each for group in table.groups),
        endings=tuple(
            dict.fromkeys(
                Ending(*result.outcomes, counted_score(settings, result))
                for result in EVERY_RESULT
                if settings.draws or Outcome.DRAW not in result.outcomes
            )
        ),
        scores=_scores(table),
        bye_score=settings.awarded_score,
        newcomers=None if league.field_closed else late,  # from the waitlist or a moderator too
        returning=frozenset(
            number for number, entry in table.entries.items() if _may_return(league, league.entries[entry])
        ),
        reopening=frozenset(
            game for game in table.tournament.games if (game.round, table.entries[game.first]) in reopening
        ),
        claiming=frozenset(table.numbers[entry] for entry in league.rounds[league.round].byes_to_claim),
        free=tuple((table.numbers[entry], had) for entry, had in _free(league, table)),
    )


def _free(league: League, table: Crosstable) -> Iterator[tuple[int, Outcome]]:
    """Those whom /round add could pair as things stand, each with what the game would replace."""
    if league.stage.has_fixtures or league.settings.boards:
        return
    free = [entry for entry in table.numbers if is_without_a_game(league, entry)]
    in_group = Counter(map(league.groups.get, free))
    for entry in (entry for entry in free if in_group[league.groups.get(entry)] > 1):
        if league.game_of(entry, league.round):
            yield entry, Outcome.FORFEIT_WIN
        else:
            yield entry, league.bye_of(entry, league.round) or Outcome.ZERO_BYE


def _with_unplayed_games_open(league: League) -> League:
    """Their players can still report them, so nothing is sure that rests on what the clock ruled."""
    league = league.copy()
    for game in list(league.games.values()):
        if reportable_until(league, game) > league.logged_at:
            league.update_game(game.id, decision=None, postponed=game.round < league.round)
    return league


def _is_eligible(league: League, entry: int) -> bool:
    """A cut takes only those who play on, promotion passes over leavers, and even they can win a table."""
    if league.settings.cut_size:
        return can_qualify(league, entry)
    own = league.entries[entry]
    return not (own.left if league.promotion_places else own.disqualified)


def _is_out_for_good(league: League, entry: Entry) -> bool:
    return entry.disqualified or entry.person in league.erased


def _may_return(league: League, entry: Entry) -> bool:
    """Once all is paired, the way back is to undo the leaving, which a later round rules out."""
    if _is_out_for_good(league, entry) or can_qualify(league, entry.id):
        return False
    if (
        not league.field_closed
        or entry.declined
        or (entry.status is Status.BENCHED and entry.id in league.teams)
    ):
        return True
    coming = (league.game_of(entry.id, number) for number in range(league.round, len(league.rounds) + 1))
    if any(game and _lost_by_leaving(game, entry.id) and not _is_recent(league, game) for game in coming):
        return False
    in_this_round = league.game_of(entry.id, league.round) or entry.id in league.rounds[league.round].byes
    return bool(in_this_round or league.stage.has_fixtures)


def _may_reopen(league: League, game: Game) -> bool:
    leavers = (league.entries[side] for side in game.sides if _lost_by_leaving(game, side))
    return _is_recent(league, game) and not all(_is_out_for_good(league, leaver) for leaver in leavers)


def _lost_by_leaving(game: Game, entry: int) -> bool:
    return game.decision is not None and game.decision.basis is Basis.DROP and game.winner != entry


def _is_recent(league: League, game: Game) -> bool:
    """Decided since the current round came out."""
    return game.decided_in > league.rounds[league.round].log


def _scores(table: Crosstable) -> tuple[Score | None, ...] | None:
    """The scores are in whole games. Where halves are usual, they are too many to try."""
    settings = table.league.settings
    halves = any(
        game.score and (game.score.first % 1 or game.score.second % 1) for game in table.tournament.games
    )
    length = settings.match_length
    if not length or length > 7 or halves or settings.colours:
        return None
    counts = range(length + 1)
    scores = (Score(Fraction(one), Fraction(other), drawn) for drawn, one, other in product(counts, repeat=3))
    possible = tuple(score for score in scores if not is_too_long(score, length))
    return possible if settings.needs_score else (*possible, None)
