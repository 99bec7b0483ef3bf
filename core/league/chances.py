"""A league as a race for its cut, or else for promotion, or else for first place."""

from fractions import Fraction
from itertools import product

from core.chances import Ending, Race
from core.errors import Refusal
from core.league.crosstable import Crosstable
from core.league.results import EVERY_RESULT, is_too_long
from core.league.rules.knockout import can_qualify
from core.league.state import League
from core.tournament import Score


def can_ask(league: League) -> bool:
    running = league.round > 0 and league.stage.has_table and not league.ended
    return league.settings.chances and running and not league.played_out


def race_of(league: League) -> Race:
    if not can_ask(league):
        raise Refusal(
            "Chances are worked out only while games for the table remain, where a league has them on."
        )
    settings, table = league.settings, Crosstable(league)

    to_come = league.table_rounds - league.round
    points = table.tournament.points
    late = league.round * points.of(settings.late_entry_points) + to_come * max(points.win, points.bye or 0)
    return Race(
        groups=tuple(it.tournament for it in table.groups),
        places=settings.cut_size or league.promotion_places or settings.groups or 1,
        eligible=frozenset(number for number, it in table.entries.items() if can_qualify(league, it)),
        games_each=tuple(it.games_each for it in table.groups),
        endings=tuple(dict.fromkeys(Ending(*it.outcomes, table.score_of(it)) for it in EVERY_RESULT)),
        scores=_scores(table),
        bye_score=settings.awarded_score,
        newcomers=late if league.takes_sign_ups else None,
    )


def _scores(table: Crosstable) -> tuple[Score | None, ...] | None:
    """In whole games. Where halves are usual, they are too many to try."""
    settings = table.league.settings
    halves = any(it.score and (it.score.first % 1 or it.score.second % 1) for it in table.tournament.games)
    length = settings.match_length
    if not length or length > 7 or halves or settings.colours:
        return None
    counts = range(length + 1)
    scores = (Score(Fraction(one), Fraction(other), drawn) for drawn, one, other in product(counts, repeat=3))
    possible = tuple(it for it in scores if not is_too_long(it, length))
    return possible if settings.require_score else (*possible, None)
