"""Steps that ping somebody, and that one member could take back and take again without end.

Reports, offers and corrections are not here, as a game itself holds only so many.
"""

from collections import Counter
from collections.abc import Iterator

from core.errors import Refusal
from core.language import say
from core.league import events, notices
from core.league.change import Change
from core.league.model import Challenge
from core.league.settings import DAY

MOST = 3  # times in a round
LAPSE = DAY  # from the first of them, as sign-up or a round can last for weeks

Step = tuple[type | int, ...]  # a kind of event or notice, and what it is about


def count(change: Change, taken: Counter[Step]) -> None:
    """Add the change to the steps that its actor has taken in this round, or refuse one too many."""
    if change.actor is None or change.actor.moderates(change.league):
        return
    steps = set(_steps(change))
    if any(taken[step] >= MOST for step in steps):
        raise Refusal(
            say(
                "You have done that {most} times already, and it can ping others each time. "
                "Nothing was changed. You can do it again in a day. "
                "If it cannot wait, please ask a moderator.",
                most=MOST,
            )
        )
    taken.update(steps)


def _steps(change: Change) -> Iterator[Step]:
    was, own = (league.entry_of(change.member.account) for league in (change.before, change.league))
    if was and own and was.left != own.left:
        if own.left:
            return  # anybody may always leave, so it is coming back that counts
        yield (events.StatusChanged,)
    for event in change.events:
        match event:
            case events.Undone():
                yield (events.Undone,)
            case events.AskedToJoin(waiting=True):
                yield events.AskedToJoin, event.team
            case events.Claimed() if event.claim:
                yield events.Claimed, event.game
            case events.ChallengeMade(Challenge(by=by, to=int(to))):  # each game that they play starts afresh
                yield events.ChallengeMade, to, sum(to in game.sides for game in change.league.games_of(by))
            case events.Challenged() if event.challenge:
                yield events.Challenged, event.game
    for notice in change.notices:
        match notice:
            case notices.SubstituteCall():
                yield notices.SubstituteCall, notice.team, notice.round, notice.board
            case notices.SubstituteAsked():
                yield notices.SubstituteAsked, notice.entry
            case notices.BoardChanged():
                yield notices.BoardChanged, notice.match, notice.board
