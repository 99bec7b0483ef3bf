"""The people of `weeks`, in a round robin with a rule for unplayed games, and in open play."""

from core.league import notices
from core.league.model import Basis, Game
from core.league.results import Verdict
from core.league.rules.no_shows import strikes
from core.league.rules.open_play import challenges
from core.league.settings import DAY, HOUR
from tests.support.weeks import MONDAY_NOON, ROUNDS, SETTINGS, Season

ROUND_ROBIN = {"format": "round-robin", **SETTINGS, "unplayed_at_deadline": "draw"}
OPEN_PLAY = {"format": "open", "closes": f"in {(MONDAY_NOON + ROUNDS * 7 * DAY) // HOUR} hours"}
PLAYED = [Verdict.WIN, Verdict.WIN, Verdict.DRAW, Verdict.LOSS, Verdict.LOSS]


class RoundRobinSeason(Season):
    settings = ROUND_ROBIN

    def _moderate(self):
        super()._moderate()
        for entry in self.league.entries:
            if strikes.is_at_the_limit(self.league, entry):
                self.tally.update(["moderator actions", "strike cards"])
                self.mod(strikes.forgive, entry)

    def _judge(self):
        super()._judge()
        for game in self.league.games.values():
            if game.decision and game.decision.basis is Basis.UNPLAYED:
                played = self.truth[game.id].played
                self.tally[f"left with the rule's result, {'though played' if played else 'unplayed'}"] += 1


class OpenSeason(Season):
    """Each week each player looks for a game with a chance of one half, so that they have about one."""

    settings = OPEN_PLAY

    def next_round(self):
        super().next_round()
        self.reported_late = set()
        for week in range(ROUNDS):
            for entry in self.league.entries:
                self.later(week * 7 * DAY, (week + 1) * 7 * DAY - 1, self._look_for_a_game, entry)

    def _look_for_a_game(self, entry):
        way, others = self.people.random(), list(challenges.opponents_for(self.league, entry))
        if way < 0.33 or not others:
            self.act(entry, challenges.find)
        elif way < 0.55:
            self.act(entry, challenges.challenge, self.people.choice(others))
        elif way < 0.7:
            self._simply_play(entry, self.people.choice(others))

    def _simply_play(self, entry, other):
        truth = self.people.choice(PLAYED)
        said = self.people.choice(PLAYED) if self.does("slips") else truth
        made = self.act(entry, challenges.report_played, other, said)
        self.truth.setdefault(made.id, truth.result())
        self.tally["reported without a game"] += 1

    def deliver(self):
        for notice in self.outbox:
            if isinstance(notice, notices.GameOn) and notice.game not in self.truth:
                self._plan(self.league.games[notice.game])
        super().deliver()

    def _on_ChallengeCard(self, notice, entry):
        asked = self.league.challenges.get(notice.challenge)
        if asked and asked.report and asked.report.result != self.truth[asked.id]:
            verdict = self._verdict(Game(asked.id, 1, asked.by, entry), entry)
            self.act(entry, challenges.report_played, asked.by, verdict)
        else:
            self.act(entry, challenges.accept, notice.challenge)

    def _on_GameLapsed(self, notice, entry):
        game = self.league.games[notice.game]
        if self.truth[game.id].played and game.id not in self.reported_late:
            verdict = self._verdict(game, entry)
            made = self.act(entry, challenges.report_played, game.opponent_of(entry), verdict)
            self.reported_late.add(game.id)
            self.truth.setdefault(made.id, verdict.result())

    def _on_Reminder(self, notice, entry):
        for game in map(self.league.games.get, notice.games):
            if entry in game.sides and not self._is_to_come(game):
                self._report(game, entry)

    def _judge(self):
        super()._judge()
        for game, truth in self.truth.items():
            counts = game in self.league.games and not self.league.games[game].void
            self.tally["played, and never counted"] += truth.played and not (
                counts or game in self.reported_late
            )
