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
        pod, step = league.pods.get(pod_id), steps.get(pod_id)
        is_out = pod and (pod.made or before.round == league.round)
        if pod and step and is_out and (step.step in _TOLD or (step.step is PodStep.SEATED and pod.made)):
            change.notify(notices.PodNews(pod_id, change.number, step.step.value, step.note))
        for own in filter(None, (before.pods.get(pod_id), pod)):
            change.notify(*_cards(league, own))
            if step and own.dispute:
                change.refresh(notices.PodCase)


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
