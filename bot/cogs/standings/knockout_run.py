"""How far a player got in the knockout."""

from core.league.crosstable import Crosstable
from core.league.state import League
from core.scoring.wording import ordinal


def summary(table: Crosstable, entry: int) -> str:
    """Plain text to follow their name, with their place once that is final."""
    league = table.league
    if not league.played_out:
        return _how_far(league, entry)
    row = next(it for it in table.placing if it.number == table.numbers[entry])
    place = f"{'joint ' * row.shared}{ordinal(row.rank)} of {len(table.placing)}"
    return f"{_how_far(league, entry)} and finished {place}"


def _how_far(league: League, entry: int) -> str:
    stage = league.stage
    if entry not in stage.seeds:
        return f"did not make the top {len(stage.seeds)}"
    survived = stage.progress()[entry]
    if survived == stage.rounds:
        return "won the knockout"
    reached = league.round_words(stage.first_round + survived)
    match = next(it for it in stage.bracket()[survived] if entry in (it.first, it.second))
    if not match.settled:
        return f"{'reached' if league.ended else 'is in'} {reached}"
    return f"lost to {league.name(match.winner)} in {reached}" if match.winner else f"went out in {reached}"
