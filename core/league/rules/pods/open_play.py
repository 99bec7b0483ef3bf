"""Pods in open play: filling one from those who wait, and entering one that was simply played."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from core import limits
from core.errors import Refusal
from core.language import say
from core.league.change import Change, moderators_only
from core.league.events import ChallengeClosed, ChallengeMade, PodChanged, PodStep
from core.league.model import Challenge, Pod, PodReport
from core.league.rules.open_play import challenges, games
from core.league.rules.pods import results
from core.league.settings import MINUTE
from core.league.state import League
from core.numbers import say_n, thousands
from core.pods.placing import Order
from core.pods.sizes import PodSize
from core.typed import listed


def size_of(league: League) -> PodSize:
    if not league.settings.table_size:
        raise Refusal(say("This league's games have two sides now. /match shows yours."))
    return league.settings.table_size


def why_not(league: League, entry: int, others: Sequence[int]) -> str:
    """It is empty if they can sit with those."""
    if why := games.why_no_game(league, entry):
        return why
    most = league.settings.max_meetings
    met = Counter(other for pod in games.pods_held(league, entry) for other in pod.sides) if most else {}
    for other in others:
        both = listed(map(league.name, (entry, other)))
        if most and met.get(other, 0) >= most:
            return say_n(
                "{two_players} have had their {count} game, which is all that this league allows.",
                "{two_players} have had their {count} games, which is all that this league allows.",
                most,
                two_players=both,
            )
        if (min(entry, other), max(entry, other)) in league.apart:
            return say("{two_players} cannot meet in this league. A moderator can say why.", two_players=both)
    return ""


def require_room(league: League, seats: Sequence[int]) -> None:
    for at, entry in enumerate(seats):
        if why := why_not(league, entry, seats[:at]):
            raise Refusal(why)


def company_for(league: League, entry: int) -> list[int]:
    """They, and as many as would fill a table of those who wait, the longest first."""
    seats, usual = [entry], size_of(league).usual
    for other in (own.by for own in challenges.waiting(league) if own.by != entry):
        if len(seats) < usual and not why_not(league, other, seats):
            seats.append(other)
    return seats


def find(change: Change, however_short: bool = False) -> Pod | Challenge:
    league, entry = change.league, challenges.own_side(change)
    size, seats = size_of(league), company_for(league, entry)
    for pod in league.pods_to_play():
        if entry in pod.seats and change.now < pod.made + MINUTE and not pod.report:  # a double tap
            return pod
    if len(seats) < (size.least if however_short else size.usual):
        if not (waits := challenges.between(league, entry, None)):
            waits = Challenge(league.last_game + 1, entry, None, change.now)
            change.record(ChallengeMade(waits))
        return waits
    firsts = Counter(pod.seats[0] for pod in league.pods.values() if pod.seats and not (pod.void or pod.told))
    change.record(*(ChallengeClosed(own.id) for own in challenges.waiting(league) if own.by in seats))
    change.record(PodChanged(PodStep.SEATED, pod := _new(change, sorted(seats, key=firsts.__getitem__))))
    return pod


def _new(change: Change, seats: Sequence[int]) -> Pod:
    league, size = change.league, size_of(change.league)
    if len({*seats}) != len(seats):
        raise Refusal(say("Name each player once."))
    if not size.least <= len(seats) <= size.most:
        raise Refusal(
            say(
                "A table here has {least} to {most} players, and that names {count}. "
                "Name everybody who played.",
                least=size.least,
                most=size.most,
                count=len(seats),
            )
        )
    if len(league.pods) >= limits.GAMES:
        raise Refusal(
            say(
                "Open play holds {most} games. A moderator can open the next season.",
                most=thousands(limits.GAMES),
            )
        )
    require_room(league, seats)
    return Pod(league.last_game + 1, 1, 0, tuple(seats), made=change.now)


def report_played(change: Change, seats: Sequence[int], order: Order) -> Pod:
    """It counts only once everybody named has confirmed it."""
    league, entry = change.league, change.own_entry.id
    games.require_open_play(league)
    for pod in league.pods_to_play():
        if {*pod.sides} == {*seats} and entry in seats:
            return results.report(change, pod.id, order)
        if {*pod.sides} > {*seats} and entry in seats and not (pod.told or pod.report):
            raise Refusal(
                say(
                    "You have an open table with them: {game}. Report that one from /match. "
                    "If somebody did not come, call a moderator there.",
                    game=league.title(pod),
                )
            )
    challenges.own_side(change)
    if entry not in seats:
        raise Refusal(say("Name yourself too. Only somebody who played at a table can report it."))
    if guests := [other for other in seats if not league.accounts_of(other)]:
        raise Refusal(
            say(
                "{player} is a guest, who cannot confirm. A moderator can enter your table.",
                player=league.name(guests[0]),
            )
        )
    if (
        sum(bool(pod.told and pod.report and pod.report.by == entry) for pod in league.pods_to_play())
        >= limits.CHALLENGES
    ):
        raise Refusal(
            say("You have {most} reports waiting for an answer, which is the most.", most=limits.CHALLENGES)
        )
    pod = _new(change, seats)
    made = PodReport(change.number, entry, results.checked(league, pod, order), change.now)
    change.record(PodChanged(PodStep.REPORTED, pod := replace(pod, told=True, report=made)))
    return pod


@moderators_only
def enter(change: Change, order: Order, reason: str | None = None) -> Pod:
    """A table that the players did not. The order names all who played."""
    games.require_open_play(change.league)
    change.record(
        PodChanged(PodStep.SEATED, pod := replace(_new(change, results.named_in(order)), told=True))
    )
    return results.rule(change, pod.id, order, reason)


def follow(change: Change) -> None:
    """A table that was reported uses up a game once it counts, and one that an undo brings back again."""
    before, league = change.before, change.league
    for pod in {event.pod.id: event.pod for event in change.events if isinstance(event, PodChanged)}.values():
        was = before.pods.get(pod.id)
        if was and pod.made and pod.is_held and not was.is_held:
            most, meetings = league.settings.max_games, league.settings.max_meetings
            for entry in pod.sides:
                held = games.pods_held(league, entry)
                met = Counter(
                    other for own in held for other in own.sides if other != entry and other in pod.sides
                )
                if len(held) > (most or len(held)) or (meetings and max(met.values(), default=0) > meetings):
                    raise Refusal(
                        say(
                            "That table would take {player} past this league's limit of games.",
                            player=league.name(entry),
                        )
                    )
