"""How far a player got in the knockout."""

from core.league.crosstable import Crosstable
from core.scoring.wording import ordinal


def summary(table: Crosstable, entry: int) -> str:
    """Plain text to follow their name, with their place once that is final."""
    league = table.league
    if not league.played_out:
        return league.stage.how_far(entry)
    row = next(it for it in table.placing if it.number == table.whole.numbers[entry])
    place = f"{'joint ' * row.shared}{ordinal(row.rank)} of {len(table.placing)}"
    return f"{league.stage.how_far(entry)} and finished {place}"
