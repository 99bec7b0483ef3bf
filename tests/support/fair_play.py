"""A league whose automatic forfeits are judged from its log and its notices, without the rules' own gate."""

from bot.render.notices import render
from core.league import events, notices
from core.league.model import Basis
from core.league.rules import restores, wrong_clock
from core.league.settings import DAY, HOUR
from tests.support.rules import Club


def forfeits_in(recorded, by):
    """Those that the clock gave."""
    decided = (it for it in recorded if isinstance(it, events.Decided) and not by)
    return [it for it in decided if it.decision.basis in (Basis.AUTOMATIC, Basis.NO_SHOW)]


def pauses(log, time_of):
    spans = []
    for at, event in ((time_of(entry), it) for entry in log for it in entry.events):
        if isinstance(event, events.Paused):
            spans = [*((since, min(until, at)) for since, until in spans), (at, event.until)]
        elif isinstance(event, events.Published):  # it ends a pause, but players may have gone away by then
            spans = [(since, min(until, at) if at <= since + HOUR else until) for since, until in spans]
    return spans


def time_between(start, end, lost):
    """Without those spans."""
    had = 0
    for since, until in sorted([*lost, (end, end)]):
        had += max(min(since, end) - start, 0)
        start = max(start, until)
    return had


def time_to_answer(settings, is_a_claim):
    length = settings.nominal_length
    if is_a_claim:
        return int(settings.claim_hours * HOUR)
    return 12 * HOUR if length >= DAY else min(HOUR, length // 10)


class WatchedClub(Club):
    """It keeps the true time, whatever the bot's clock says."""

    def __init__(self, *args, **kwargs):
        self.ahead = 0
        self.told, self.warned = {}, {}  # when, by round; when and whom, by notice
        self.times, self.off = {}, []  # of the log's entries; from and until
        super().__init__(*args, **kwargs)

    def post(self, notice):
        now = self.now - self.ahead
        if isinstance(notice, notices.Pairings):
            self.told.setdefault(notice, now)
        if isinstance(notice, notices.LastCall | notices.ClaimCard) and notice not in self.warned:
            self.warned[notice] = (
                now,
                {it for card in render(self.league, notice, self.now) for it in card.pings},
            )
        super().post(notice)

    def save(self, change):
        self.times[change.number] = self.now - self.ahead
        for event in forfeits_in(change.events, change.actor):
            self._judge(change.before, change.before.games[event.game], event.decision)
        super().save(change)

    def outage(self, seconds):
        if not self.ahead:
            self.off.append((self.now, self.now + seconds))
        super().outage(seconds)

    def run_ahead(self, seconds):
        """The clock jumps, fires what it takes to be due, and is put right."""
        outages, self.ahead = [*self.outages], seconds
        self.outage(seconds)
        self.now, self.outages, self.ahead = self.now - seconds, outages, 0
        self.do(None, wrong_clock.mend)

    def back_up(self):
        kept = ("log", "records", "outbox", "_posted", "told", "warned")
        return self.now, self.league, {name: getattr(self, name).copy() for name in kept}

    def restore(self, backup):
        last_game = self.league.last_game + 1000
        taken, self.league, kept = backup
        vars(self).update({name: it.copy() for name, it in kept.items()})
        self.do(None, restores.note, taken, last_game, link_retired=False, complete=True)

    def _logged(self, *kinds):
        return [(entry, it) for entry in self.log for it in entry.events if isinstance(it, kinds)]

    def _pauses(self):
        return pauses(self.log, lambda entry: self.times[entry.number])

    def _time_since(self, moment):
        """In which the bot was listening, and the league was not paused."""
        return time_between(moment, self.now - self.ahead, [*self.off, *self._pauses()])

    def _judge(self, league, game, decision):
        settings, now = league.timings(game), self.now - self.ahead
        told = [(it.log, at) for it, at in self.told.items() if it.round == game.round]
        assert told, "their round was announced"
        published, told_at = max(told)
        assert all(it.number < published for it, _ in self._logged(events.Restored)), (
            "no restore lost a result"
        )
        stops = self._logged(events.Restored, events.CarriedOn)
        assert not stops or isinstance(stops[-1][1], events.CarriedOn), (
            "a moderator has looked since a restore"
        )
        released = any(game.id in it.games for _, it in self._logged(events.ForfeitsReleased))
        assert released or not any(since <= now < until for since, until in self._pauses()), (
            "it is not paused"
        )
        assert not game.reports, "nobody says that it was played"

        length, is_a_claim = settings.nominal_length, decision.basis is Basis.NO_SHOW
        if is_a_claim:
            warnings = [it for it in self.warned if it == notices.ClaimCard(game.id, game.claim.id)]
        else:
            warnings = [it for it in self.warned if game.id in getattr(it, "games", ())]
            assert game.agreed or self._time_since(told_at) >= length * 3 // 7, "they had time to play"
        assert warnings, "they were warned"
        warned_at, pinged = self.warned[warnings[-1]]
        assert self._time_since(warned_at) >= time_to_answer(settings, is_a_claim), "they had time to answer"
        for loser in game.forfeited_by(decision.result):
            assert pinged & {*league.accounts_of(loser)}, "the warning pinged them"
