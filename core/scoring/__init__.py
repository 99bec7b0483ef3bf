"""Tournament in, standings out, by FIDE Handbook C.07 of March 2026. Article numbers are C.07's."""

from core.scoring.explaining import explain
from core.scoring.ranking import Row, Standings, standings
from core.scoring.registry import TEAM_TIEBREAKS, USUAL_TIEBREAKS, parse_tallies, parse_tiebreaks
from core.scoring.tiebreak import Tiebreak
from core.scoring.working import Explanation, Section, Table

__all__ = [
    "TEAM_TIEBREAKS",
    "USUAL_TIEBREAKS",
    "Explanation",
    "Row",
    "Section",
    "Standings",
    "Table",
    "Tiebreak",
    "explain",
    "parse_tallies",
    "parse_tiebreaks",
    "standings",
]
