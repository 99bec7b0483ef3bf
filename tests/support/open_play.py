"""Leagues without rounds, in memory."""

from core.league.results import Verdict
from core.league.rules.open_play import challenges
from core.league.rules.results import reports
from core.league.search import games_between
from tests.support.rules import Club


class Ladder(Club):
    def __init__(self, players=4, seed=0, **settings):
        super().__init__(players, seed, **{"format": "open"} | settings)
        self.next_round()

    def challenge(self, name, other):
        return self.do(name, challenges.challenge, self.id(other))

    def arrange(self, name, other):
        return self.do(other, challenges.accept, self.challenge(name, other).id)

    def says(self, name, other, verdict=Verdict.WIN, score=None):
        return self.do(name, challenges.report_played, self.id(other), verdict, score)

    def beats(self, name, *others, verdict=Verdict.WIN, score=None):
        for other in others:
            if self.league.settings.is_open:
                self.do(other, challenges.accept, self.says(name, other, verdict, score).id)
            else:
                game = self.do(name, reports.report, self.between(name, other).id, verdict, score)
                self.do(other, reports.confirm, game.id, game.reports[-1].id)
        return self

    def between(self, name, other):
        return games_between(self.league, self.id(name), self.id(other))[0]

    def table(self):
        """Each name with the figure that ranks first."""
        table = self.league.table_stage.table()
        return [(row.name, row.value_of(table.figures[0])) for row in table.rows]

    def why(self, name):
        table = self.league.table_stage.table()
        return table.explain(table.by_entry[self.id(name)].number, None)
