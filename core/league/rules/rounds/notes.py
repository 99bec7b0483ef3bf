"""A line for one round, such as the week's map or mission."""

from core import limits
from core.errors import Refusal
from core.language import say
from core.league.change import Change, moderators_only, require_running
from core.league.events import RoundNoted
from core.league.state import League
from core.typed import folded, one_line


def round_meant(league: League) -> int:
    """The one that is being played, or else the one to come."""
    is_over = not league.round or league.round_complete or league.draft
    has_another = league.round < league.planned_rounds or league.cut_to_come
    return league.round + 1 if is_over and has_another else league.round


@moderators_only
def give(change: Change, text: str, number: int | None = None) -> int:
    """“off” takes it away. Returns the round."""
    league, line = change.league, one_line(text)
    require_running(league)
    number = number or round_meant(league)
    if league.round and number > league.planned_rounds and not league.cut_to_come:
        raise Refusal(
            say(
                "The league has {planned_rounds} rounds. Choose one of them.",
                planned_rounds=league.planned_rounds,
            )
        )
    if len(line) > limits.HOW_TO_PLAY_LENGTH:
        raise Refusal(
            say(
                "Keep it to {most} characters; that has {count}. Link to the rest.",
                most=limits.HOW_TO_PLAY_LENGTH,
                count=len(line),
            )
        )
    line = "" if folded(line) in ("off", "none") else line
    if line != league.round_note(number):
        change.record(RoundNoted(number, change.note(line)))
    return number
