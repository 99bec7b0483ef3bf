"""What a change means for the posts of a league of pods."""

from collections.abc import Iterator

from core.league import events, notices
from core.league.change import Change
from core.league.events import PodStep
from core.league.model import Pod
from core.league.state import League

_TOLD = (PodStep.RULED, PodStep.ABSENCE, PodStep.SHORTENED, PodStep.LAPSED, PodStep.RESTORED)
_OF_THE_ROUND = events.Announced | events.RoundExtended | events.RoundNoted | events.Ended | events.Resumed


def announce(change: Change) -> None:
    before, league = change.before, change.league
    steps = {event.pod.id: event for event in change.events if isinstance(event, events.PodChanged)}
    touched = steps.keys() | {event.game for event in change.events if isinstance(event, events.PodTimed)}
    if any(isinstance(event, _OF_THE_ROUND) for event in change.events):
        touched |= league.open_pods
    for pod_id in sorted(touched):
        was, pod, step = before.pods.get(pod_id), league.pods.get(pod_id), steps.get(pod_id)
        if pod and step and (pod.made or before.round == league.round) and _is_news(step.step, pod):
            again = bool(was and was.report and pod.is_open and not pod.report)
            change.notify(notices.PodNews(pod_id, change.number, step.step.value, step.note, again))
        for own in filter(None, (was, pod)):
            change.notify(*_cards(league, own))
            if step and own.dispute:
                change.refresh(notices.PodCase)


def _is_news(step: PodStep, pod: Pod) -> bool:
    if step is PodStep.REPORTED:  # it has a card of its own, which asks nobody while the table is disputed
        return bool(pod.dispute)
    return bool(pod.made) if step is PodStep.SEATED else step in _TOLD


def _cards(league: League, pod: Pod) -> Iterator[notices.Notice]:
    if pod.report:
        yield notices.PodReportCard(pod.id, pod.report.id)
    if pod.expired:
        yield notices.PodsOverdue(pod.round, pod.expired)
    if pod.order and league.home.feed_channel:
        yield notices.FeedLine(pod.id, 0)
    is_announced = not pod.made and pod.round in league.rounds and league.rounds[pod.round].announced
    if pod.id in league.threads or (is_announced and league.settings.threads):
        yield notices.GameThread(pod.id)
