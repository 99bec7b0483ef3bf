"""What the clock does for a pod. It reminds and asks, and lets a report stand, but forfeits nobody."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from fractions import Fraction

from msgspec.structs import replace

from core.league import notices
from core.league.change import Change
from core.league.events import PodChanged, PodStep, PodTimed
from core.league.model import Basis, Pod
from core.league.rules.deadlines.windows import Outage, given_back
from core.league.rules.open_play.challenges import LIFE
from core.league.rules.pods import results
from core.league.settings import DAY, timings
from core.league.state import League


class Chore(Enum):
    STAND = auto()
    REMIND = auto()
    ASK = auto()
    LAPSE = auto()


def deadline_of(league: League, pod: Pod) -> int | None:
    """For one that was simply played, that is when it lapses unconfirmed. Nobody's time runs in a pause."""
    rounds, length = league.rounds[pod.round].deadline, LIFE if pod.told else league.settings.round_length
    if not (pod.made and length):
        return rounds
    paused = league.paused_until > pod.made and league.paused_since < pod.made + length
    own = (league.paused_until if paused else pod.made) + length
    return max(own, pod.reminded_at + DAY) if pod.told else min(own, rounds or own)


def silence_would_do(league: League, pod: Pod) -> bool:
    others = any(map(league.accounts_of, results.awaited(league, pod)))
    is_since_any_restore = pod.report and pod.report.id > league.last_restore
    hours = league.timings_of(pod.round).confirm_hours
    return bool(others and is_since_any_restore) and hours is not None and not (pod.told or pod.manual)


def stands_at(league: League, pod: Pod) -> int | None:
    if not (pod.stands_at and pod.report and silence_would_do(league, pod)):
        return None
    paused = league.paused_until > pod.report.at and league.paused_since < pod.stands_at
    return max(
        pod.stands_at,
        league.paused_until + timings.least_warning(league.timings_of(pod.round)) if paused else 0,
    )


def is_overdue(league: League, pod: Pod) -> bool:
    return pod.is_open and 0 < pod.expired == deadline_of(league, pod) and not silence_would_do(league, pod)


def for_moderators(league: League) -> list[Pod]:
    pods = map(league.pods.__getitem__, sorted(league.open_pods))
    return [pod for pod in pods if pod.dispute or (is_overdue(league, pod) and not league.ended)]


def start(change: Change, notice: notices.PodReportCard) -> None:
    """The time to answer starts with the card. It ends with the round, if that leaves fair warning."""
    league, pod = change.league, change.league.pods.get(notice.game)
    if (
        pod
        and pod.report
        and pod.report.id == notice.report
        and not pod.stands_at
        and silence_would_do(league, pod)
    ):
        settings = league.timings_of(pod.round)
        usual = change.now + timings.seconds(settings.confirm_hours or Fraction(0))
        latest = max(deadline_of(league, pod) or usual, change.now + timings.least_warning(settings))
        _mark(change, replace(pod, stands_at=min(usual, latest)))


def _mark(change: Change, pod: Pod) -> None:
    change.record(PodTimed(pod.id, pod.stands_at, pod.reminded_at, pod.expired))


def _chores(league: League, pod: Pod) -> Iterator[tuple[int, Chore]]:
    settings, deadline = league.timings_of(pod.round), deadline_of(league, pod)
    if silence_would_do(league, pod):
        yield from [(at, Chore.STAND)] if (at := stands_at(league, pod)) else ()
    elif deadline and pod.expired != deadline and not pod.dispute and league.rounds[pod.round].announced:
        lead = DAY if pod.told else timings.reminder_lead(settings)
        at = deadline - lead if pod.told else timings.at_a_decent_hour(settings, deadline - lead)
        if not pod.reminded_at and (pod.told or at > max(pod.made, league.rounds[pod.round].published)):
            yield max(at, league.paused_until), Chore.REMIND
        else:
            lapses = pod.made and (pod.told or not pod.report) and not pod.manual
            yield max(deadline, league.paused_until), Chore.LAPSE if lapses else Chore.ASK


def due(league: League) -> list[tuple[int, int, Chore]]:
    pods = [] if league.ended else league.pods_to_play()
    return [(at, pod.id, chore) for pod in pods for at, chore in _chores(league, pod)]


def fire(change: Change, outages: Sequence[Outage]) -> None:
    """Only the earliest, so that each result is a log entry of its own."""
    league = change.league
    at, pod_id, chore = min(due(league), key=lambda own: own[:2])
    pod, deadline = league.pods[pod_id], deadline_of(league, league.pods[pod_id]) or 0
    if chore is Chore.STAND and pod.report:
        lost = [outage for outage in outages if outage[1] > pod.reminded_at or not pod.reminded_at]
        if until := given_back(lost, max(pod.report.at, pod.reminded_at), at, change.now):
            _mark(change, replace(pod, stands_at=until, reminded_at=change.now))
        else:
            change.record(
                PodChanged(PodStep.STOOD, results.decided(change, pod, pod.report.order, Basis.UNOPPOSED))
            )
    elif chore is Chore.LAPSE:
        change.record(PodChanged(PodStep.LAPSED, replace(pod, void=True, decided_at=change.now)))
    elif chore is Chore.REMIND:
        _mark(change, replace(pod, reminded_at=change.now))
        change.notify(*[notices.PodCall(pod.id, change.number)] * (pod.told or change.now < deadline))
    else:
        _mark(change, replace(pod, expired=deadline))
        change.notify(notices.PodCall(pod.id, change.number), notices.PodsOverdue(pod.round, deadline))


def let_reports_stand(change: Change) -> None:
    """At the league's end, so that no played game is lost."""
    for pod in change.league.pods_to_play():
        if pod.report and silence_would_do(change.league, pod):
            change.record(
                PodChanged(PodStep.STOOD, results.decided(change, pod, pod.report.order, Basis.UNOPPOSED))
            )
