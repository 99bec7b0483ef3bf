"""The same weeks, with an organiser who meddles and a server whose permissions come and go.

Whether a player had a fair chance is judged from what this simulation did to them, never from the league.
"""

from collections import defaultdict
from itertools import pairwise

from core.league import notices
from core.league.model import Barrier, Basis, Game
from core.league.rules import leagues
from core.league.rules.deadlines import extensions
from core.league.rules.rounds import advancing, drafts
from core.league.rules.rulings.suggestions import forfeiting
from core.league.settings import DAY, HOUR, MINUTE, WEEK
from tests.support.weeks import ROUNDS, Season

EVERYONE = None
DAYS = ["Sunday 23:59", "Sunday 23:59", "Saturday 12:00", "Thursday 20:00", "Tuesday 20:00", "Monday 20:00"]


class Hindered(Exception):
    """They try again once they can."""


class TroubledSeason(Season):
    longest = 6 * ROUNDS * WEEK
    meddles = 0.5  # the chance in a round that the organiser does something
    mishaps = 0.5  # and that something befalls the server or a member

    def __init__(self, seed, habits):
        self.kept_away = defaultdict(list)  # from and until, by entry or for EVERYONE
        self.announced = {}  # by game: when, and the deadline that it named
        self.claimed = {}  # by game: when the latest claim was put to its opponent
        self._locks = []  # from, until, whom, which barrier
        super().__init__(seed, habits)

    # What players can do

    def act(self, entry, rule, *arguments):
        self._require_free(entry)
        return super().act(entry, rule, *arguments)

    def say(self, game, entry):
        self._require_free(entry)
        super().say(game, entry)

    def _spans(self, entry):
        return [*self.kept_away[entry], *self.kept_away[EVERYONE]]

    def _require_free(self, entry):
        if ends := [until for since, until in self._spans(entry) if since <= self.now < until]:
            raise Hindered(max(ends) - self.now)

    def _take(self, step, arguments):
        games = (it.id if isinstance(it, Game) else getattr(it, "game", None) for it in arguments)
        if any(game and game not in self.league.games for game in games):  # its round was withdrawn
            return
        try:
            super()._take(step, arguments)
        except Hindered as hindered:
            self.later(hindered.args[0], hindered.args[0] + 10 * HOUR, step, *arguments)

    def _barriers(self):
        found = defaultdict(dict)
        for since, until, whom, barrier in self._locks:
            for entry in [whom] if whom else self.league.entries:
                account = self.league.player(entry).account
                if barrier is Barrier.TIMED_OUT and since <= self.now:
                    found[account][barrier] = until
                elif since <= self.now < until:
                    found[account][barrier] = None
        return found

    def _plan(self, game):
        self.announced[game.id] = self.now, self.league.deadline_of(game)
        super()._plan(game)
        if game.id == self.league.rounds[game.round].games[0]:
            self._plan_trouble()

    def _on_LastCall(self, notice, entry):
        if self.league.game_of(entry, notice.round):
            super()._on_LastCall(notice, entry)

    def save(self, change):
        super().save(change)
        for notice in change.notices:
            if isinstance(notice, notices.ClaimCard):
                self.claimed.setdefault((notice.game, notice.claim), self.now)

    def _plan_trouble(self):
        meddling = (
            *(self._change_days, self._pause, self._pause_and_resume, self._publish_in_a_pause),
            *(self._publish_early, self._withdraw, self._bring_forward, self._end_by_mistake),
        )
        mishaps = (self._shut_threads, self._hide_channel, self._mute, self._time_out, self._go_offline)
        for chance, steps in ((self.meddles, meddling), (self.mishaps, mishaps)):
            if self.people.random() < chance:
                self.later(MINUTE, 6 * DAY, self.people.choice(steps))

    def _a_while(self):
        return self.now, self.now + self.people.choice([HOUR, 10 * HOUR, 30 * HOUR, 3 * DAY, 6 * DAY])

    # The organiser

    def _change_days(self):
        self.set(deadline=self.people.choice(DAYS))

    def _pause(self):
        until = self.now + self.people.randint(2, 16) * DAY
        self.mod(extensions.pause, until)
        self.kept_away[EVERYONE].append((self.now, until))  # whatever the organiser does next

    def _pause_and_resume(self):
        self._pause()
        self.later(2 * HOUR, 2 * DAY, lambda: self.mod(extensions.pause, self.now))

    def _publish_in_a_pause(self):
        self._pause()
        self.later(2 * HOUR, 2 * DAY, self._publish_early)

    def _publish_early(self):
        self.mod(advancing.carry_over)
        self.draft()
        self.mod(drafts.publish)

    def _withdraw(self):
        """A round that it publishes early, and then again."""
        self._publish_early()
        self.undo(self.league.rounds[self.league.round].log)
        self.later(MINUTE, DAY, self._publish_early)

    def _bring_forward(self):
        self.mod(extensions.move_round, self.now + self.people.randint(1, 48) * HOUR)

    def _end_by_mistake(self):
        self.mod(leagues.end)
        self.kept_away[EVERYONE].append(span := self._a_while())
        self.later(span[1] - self.now, span[1] - self.now, self.undo, self.league.ended_by)

    # The server

    def _lock(self, whom, barrier):
        since, until = self._a_while()
        self.kept_away[whom].append((since, until))
        self._locks.append((since, until, whom, barrier))
        if whom is EVERYONE:  # Discord tells the bot of a channel's changes, but not of a member's
            self.change_permissions({})
            self.later(until - since, until - since, self.change_permissions, {})

    def _shut_threads(self):
        self._lock(EVERYONE, Barrier.THREADS_SHUT)

    def _hide_channel(self):
        self._lock(EVERYONE, Barrier.CHANNEL_HIDDEN)

    def _mute(self):
        for entry in self.people.sample(sorted(self.league.entries), 4):
            self._lock(entry, Barrier.THREADS_SHUT)

    def _time_out(self):
        for entry in self.people.sample(sorted(self.league.entries), 4):
            self._lock(entry, Barrier.TIMED_OUT)

    def _go_offline(self):
        self.kept_away[EVERYONE].append(span := self._a_while())
        self.outage(span[1] - span[0])

    def _moderate(self):
        super()._moderate()
        if self.league.held and self.league.paused_until < self.now and self.league.round_complete:
            self._take(self._publish_early, ())

    # The reckoning

    def _free_time(self, entry, since, until):
        spans = self._spans(entry)
        edges = sorted({since, until, *(edge for span in spans for edge in span if since < edge < until)})
        return sum(end - start for start, end in pairwise(edges) if not any(a <= start < b for a, b in spans))

    def _had_the_week(self, game, entry, until):
        """What the announcement promised, less a day; and never under a day."""
        since, deadline = self.announced[game.id]
        return self._free_time(entry, since, until) >= max(min(deadline - since, WEEK) - DAY, DAY)

    def _had_a_fair_chance(self, game, entry, decision, at):
        if game.agreed and not self._free_time(entry, game.agreed.time, game.agreed.time + 15 * MINUTE):
            return False
        if decision.basis is Basis.NO_SHOW:
            claimed = max(moment for (claimed_in, _), moment in self.claimed.items() if claimed_in == game.id)
            in_all = self._free_time(entry, self.announced[game.id][0], at)
            to_answer = self.league.timings(game).claim_hours * HOUR
            return self._free_time(entry, claimed, at) >= to_answer and (
                game.agreed or in_all >= 1.5 * to_answer
            )
        return game.agreed or self._had_the_week(game, entry, at)

    def _judge(self):
        games = self.league.games
        self.truth = {game: result for game, result in self.truth.items() if game in games}
        self.silent = {game: gone for game, gone in self.silent.items() if game in games}
        super()._judge()
        ruled = set()
        for step in self.log:
            for event in step.events:
                decision = getattr(event, "decision", None)
                if decision and decision.basis in (Basis.AUTOMATIC, Basis.NO_SHOW):
                    game = games[event.game]
                    ruled.add(game.id)
                    for loser in forfeiting(game, decision.result):
                        fair = self._had_a_fair_chance(game, loser, decision, step.at)
                        self.tally["forfeits by the clock"] += 1
                        self.tally["forfeits without a fair chance"] += not fair
        for game, gone in ((games[game], gone) for game, gone in self.silent.items()):
            since, deadline = self.announced[game.id]
            untouched = self.league.rounds[game.round].deadline == deadline
            if len(gone) == 1 and untouched and self._free_time(gone[0], since, deadline) == deadline - since:
                self.tally["lone no-shows in an undisturbed week"] += 1
                self.tally["lone no-shows in an undisturbed week, ruled by the clock"] += game.id in ruled
