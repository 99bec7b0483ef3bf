"""Weekly leagues whose players chat, forget, answer late and press the wrong thing.

The rules and the cards are the real ones, on a league in memory. How people behave is made up, in `Habits`.
"""

import heapq
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from random import Random

from msgspec.structs import replace

import bot.cogs  # noqa: F401 (the cards register themselves)
from bot.render.notices import CARDS, render
from core.errors import Refusal
from core.league.change import Change
from core.league.model import Basis, Status
from core.league.notices import GameThread, LeagueCard, ModeratorNotice, game_of
from core.league.results import Verdict
from core.league.rules import leagues, scheduling, undo
from core.league.rules.deadlines import reminders
from core.league.rules.no_shows import claims
from core.league.rules.registration import byes, entries
from core.league.rules.results import amendments, reports
from core.league.rules.rulings import cases, decisions
from core.league.rules.rulings.suggestions import forfeiting
from core.league.settings import DAY, HOUR, MINUTE
from tests.support.rules import Club

PLAYERS, ROUNDS = 24, 8
MONDAY_NOON = 4 * DAY + 12 * HOUR  # after the start of time, a Thursday
SETTINGS = {"rounds": ROUNDS, "deadline": "Sunday 23:59", "auto_advance": "Monday 12:00", "auto_rule": "on"}


@dataclass(frozen=True)
class Habits:
    """Each is a chance, for one player in one week."""

    vanishes: float = 0.06  # a silent no-show
    flakes: float = 0.03  # agrees a time, and does not come
    only_chats: float = 0.4  # never uses /schedule or Accept
    talks_elsewhere: float = 0.08  # so the pair writes nothing in its thread
    writes_gg: float = 0.6
    skips_im_here: float = 0.5
    forgets_to_report: float = 0.35
    forgets_to_claim: float = 0.4
    ignores_a_ping: float = 0.3
    slips: float = 0.03  # the wrong result, a needless /noshow, or /concede and then Undo


CLEAN = Habits(0, 0, 0.4, 0.08, 0.6, 0.5, 0, 0, 0, 0)


class Season(Club):
    longest = (ROUNDS + 3) * 7 * DAY
    settings = SETTINGS

    def __init__(self, seed, habits):
        self.tally, self._shown = Counter(), set()
        self.posted = Counter()  # in the league's channel, by round
        self.people, self.habits = Random(seed), habits
        self._agenda, self._order = [], count()
        self._timed = None, None  # a league, and when it is next due
        self.truth = {}  # by game: the right result
        self.traces = set()  # game and entry, for whoever left a sign of having played or been stood up
        self.silent = {}  # by game, the silent no-shows
        super().__init__(PLAYERS, seed, **self.settings)
        self.mod(
            Change.keep, replace(self.league.home, moderator_role=3, moderator_channel=4, games_channel=5)
        )

    def play_out(self):
        self.wait(MONDAY_NOON)
        self.tally.clear()
        self.posted.clear()
        self.next_round()
        begun = self.now
        while not self.league.played_out:
            assert self.now < begun + self.longest, "the league is stuck"
            self._live_until(self.now + 12 * HOUR)
            self._moderate()
        self.tally["weeks"] += ROUNDS
        self.tally["late rounds"] += sum(
            it.published > begun + (it.number - 1) * 7 * DAY + 10 * MINUTE
            for it in self.league.rounds.values()
        )
        self._judge()
        self.tally["weeks with over five messages there"] += sum(count > 5 for count in self.posted.values())
        self.mod(leagues.end)
        assert self.replayed() == self.league
        return self.tally

    # The agenda

    def _live_until(self, end):
        while self.now < end:
            self.wait_until(min(end, self.now + HOUR, self._agenda[0][0] if self._agenda else end))
            while self._agenda and self._agenda[0][0] <= self.now:
                _, _, step, arguments = heapq.heappop(self._agenda)
                self._take(step, arguments)

    def _next_due(self):
        """Most hours change nothing."""
        if self._timed[0] is not self.league:
            self._timed = self.league, super()._next_due()
        return self._timed[1]

    def _take(self, step, arguments):
        with suppress(Refusal):  # people try what they may not
            step(*arguments)

    def later(self, least, most, step, *arguments):
        at = self.now + self.people.randint(int(least), int(most))
        heapq.heappush(self._agenda, (at, next(self._order), step, arguments))

    def does(self, habit):
        return self.people.random() < getattr(self.habits, habit)

    def act(self, entry, rule, *arguments):
        return self.do(self.league.name(entry), rule, *arguments)

    def say(self, game, entry):
        self.messages[game, entry].append(self.now)

    def deliver(self):
        """People react to what pings them."""
        fresh = [it for it in self.outbox if it not in self._shown and type(it) in CARDS]
        for notice in fresh:
            messages = [it for it in render(self.league, notice, self.now) if not it.outdated]
            if messages:
                self._shown.add(notice)
            if self._is_for_the_channel(notice):
                self.tally["messages in the league's channel"] += len(messages)
                self.posted[self.league.round] += len(messages)
            self.tally["pings to moderators"] += sum(len(it.role_pings) for it in messages)
            for account in (account for it in messages if not it.silent for account in it.pings):
                self.tally["pings to players"] += 1
                if react := getattr(self, f"_on_{type(notice).__name__}", None):
                    self._pinged(react, notice, self.league.entry_of(account).id)
            if type(notice).__name__ == "Pairings":
                for game in self.league.games_in(notice.round):
                    self._plan(game)
        super().deliver()

    def _is_for_the_channel(self, notice):
        """With a channel for the games, and one for moderators."""
        game = game_of(notice)
        return not (
            isinstance(notice, ModeratorNotice | LeagueCard)
            or game in self.league.threads
            or isinstance(notice, GameThread)
        )

    def _pinged(self, react, notice, entry):
        if not self.does("ignores_a_ping"):
            late = self.habits is not CLEAN and self.people.random() < 0.2
            self.later(MINUTE, 40 * HOUR if late else 10 * HOUR, react, notice, entry)

    # One game

    def _plan(self, game):
        gone = [side for side in game.sides if self.does("vanishes")]
        here = [side for side in game.sides if side not in gone]
        self.people.shuffle(here)
        flaking = [side for side in here if not gone and self.does("flakes")][:1]
        absent = gone + flaking
        verdict = Verdict.FORFEIT_LOSS if len(absent) == 1 else Verdict.DOUBLE_FORFEIT
        played = self.people.choice([Verdict.WIN, Verdict.WIN, Verdict.DRAW, Verdict.LOSS, Verdict.LOSS])
        self.truth[game.id] = game.turned(verdict.result(), absent[0]) if absent else played.result()
        if gone:
            self.silent[game.id] = gone
        if here:
            week = min(self.league.deadline_of(game) - self.now, 156 * HOUR)
            time = self.now + self.people.randint(60, 150) * week // 156
            self.later(
                MINUTE, week * 48 // 156, self._propose, game, here, time, self.does("talks_elsewhere")
            )

    def _propose(self, game, here, time, elsewhere):
        first, *others = here
        if not self.does("only_chats"):
            self.act(first, scheduling.offer, game.id, [(time, time)])
        elif not elsewhere:
            self.say(game.id, first)
        for other in others:
            self.later(MINUTE, 10 * HOUR, self._agree, game, other, elsewhere)
        if not others:
            if self.league.games[game.id].offers or not elsewhere:
                self._trace(game, first)
            self.later(2 * HOUR, 4 * DAY, self._complain, game, first, elsewhere)
        else:
            self.later(time - self.now, time - self.now, self._meet, game, elsewhere)

    def _agree(self, game, entry, elsewhere):
        offers = self.league.games[game.id].offers
        if offers and not self.does("only_chats"):
            self.act(entry, scheduling.accept, game.id, offers[-1].id)
        elif not elsewhere:
            self.say(game.id, entry)
            self._trace(game, entry)

    def _meet(self, game, elsewhere):
        for side in self._came(game):
            if self.league.games[game.id].agreed and not self.does("skips_im_here"):
                self.act(side, scheduling.arrive, game.id)
                self._trace(game, side)
            if self.truth[game.id].played:
                self.later(HOUR, 3 * HOUR, self._finish, game, side, elsewhere)
            else:
                self.later(5 * MINUTE, 40 * MINUTE, self._complain, game, side, elsewhere)

    def _came(self, game):
        return [side for side in game.sides if side not in forfeiting(game, self.truth[game.id])]

    def _trace(self, game, entry):
        """The clock cannot have seen one that follows its ruling."""
        if not cases.ruled_by_the_clock(self.league.games[game.id]):
            self.traces.add((game.id, entry))

    def _complain(self, game, entry, elsewhere):
        if not elsewhere:
            self.say(game.id, entry)
            self._trace(game, entry)
        if not self.does("forgets_to_claim"):
            self._claim(game, entry)

    def _claim(self, game, entry):
        self.act(entry, claims.claim, game.id)
        self._trace(game, entry)

    def _finish(self, game, entry, elsewhere):
        if not elsewhere and self.does("writes_gg"):
            self.say(game.id, entry)
            self._trace(game, entry)
        if self.does("slips"):
            self.people.choice([self._report_wrongly, self._claim, self._concede_and_undo])(game, entry)
        elif not self.does("forgets_to_report"):
            self._report(game, entry)

    def _verdict(self, game, entry):
        return Verdict(game.turned(self.truth[game.id], entry).first.value)

    def _report(self, game, entry):
        """The truth, by whatever way is open."""
        now = self.league.games[game.id]
        if entry in self._came(game) and self.truth[game.id].played:
            is_open = now.decision is None or self.now < reports.reportable_until(self.league, now)
            if is_open and not reports.takes_a_late_report(self.league, now, self.now):
                self._trace(game, entry)
                self.act(entry, reports.report, game.id, self._verdict(game, entry))
            elif now.decision.result != self.truth[game.id]:
                self.act(entry, amendments.propose, game.id, self._verdict(game, entry))

    def _report_wrongly(self, game, entry):
        wrong = Verdict.WIN if self._verdict(game, entry) is Verdict.LOSS else Verdict.LOSS
        self.act(entry, reports.report, game.id, wrong)
        self._trace(game, entry)
        self.later(MINUTE, 30 * HOUR, self._report, game, entry)

    def _concede_and_undo(self, game, entry):
        self.act(entry, reports.concede, game.id)
        conceded = next(it.number for it in reversed(self.log) if it.by)
        self.later(
            5, 5 * MINUTE, lambda: self.act(entry, undo.take_back, undo.plan(self.league, self.log, conceded))
        )

    # Answering pings

    def _answer(self, notice, entry):
        self._report(self.league.games[notice.game], entry)

    _on_ReportCard = _on_AmendmentCard = _on_ResultGiven = _on_ClaimCard = _answer

    def _on_ClaimPrompt(self, notice, entry):
        game = self.league.games[notice.game]
        (self._report if self.truth[game.id].played else self._claim)(game, entry)

    def _on_LastCall(self, notice, entry):
        for game in map(self.league.games.get, notice.games):
            if entry in self._came(game):
                self._heed_the_last_call(game, entry)

    def _heed_the_last_call(self, game, entry):
        if not self.truth[game.id].played:
            self._claim(game, entry)
        elif not self._is_to_come(game):
            self.act(entry, reminders.say_played, game.id)
            self._trace(game, entry)
            if not self.does("slips"):
                self._report(game, entry)

    def _is_to_come(self, game):
        return any(step == self._meet and given[0].id == game.id for _, _, step, given in self._agenda)

    def _on_Pairings(self, notice, entry):
        if byes.to_claim(self.league, entry) and not self.does("vanishes"):
            self.act(entry, byes.claim, notice.round)

    def _on_SeatNews(self, _notice, entry):
        if self.league.entries[entry].status is Status.BENCHED:
            self.act(entry, entries.register)

    # Moderating, twice a day, and the reckoning

    def _moderate(self):
        league = self.league
        for game in map(league.games.get, sorted(league.undecided | league.amending)):
            if cases.trouble(self.league, game):
                self.tally["moderator actions"] += 1
                if game.decision:
                    self.mod(amendments.settle, game.id, game.amendment.id, upheld=True)
                else:
                    self.mod(decisions.rule, decisions.Ruling(game.id, self.truth[game.id]))

    def _judge(self):
        """Every ruling that the clock made counts, even if a moderator put it right."""
        by_the_clock = {
            event.game: event.decision.result
            for entry in self.log
            for event in entry.events
            if getattr(event, "decision", None) and event.decision.basis in (Basis.AUTOMATIC, Basis.NO_SHOW)
        }
        self.tally["games"] += len(self.truth)
        self.tally["silent no-shows"] += len(self.silent)
        self.tally["silent no-shows ruled by the clock"] += len(self.silent.keys() & by_the_clock)
        for game, result in ((self.league.games[it], result) for it, result in by_the_clock.items()):
            for wronged in set(forfeiting(game, result)) & set(self._came(game)):
                traced = (game.id, wronged) in self.traces
                self.tally[f"wrong forfeits, {'with a' if traced else 'without any'} trace"] += 1


def simulate(weeks, habits, seed=0, kind=Season):
    return sum((kind(seed + it, habits).play_out() for it in range(weeks // ROUNDS)), Counter())
