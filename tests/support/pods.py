"""Leagues at tables of several players, in memory."""

from core.league.rules.pods import results
from tests.support.rules import Club


class Tables(Club):
    """Seeded in order of entry, so that round 1 seats Ann, Bob, Cat and Dan together."""

    def __init__(self, players=8, seed=0, preset="board-game", **settings):
        super().__init__(players, seed, preset=preset, **{"seeding": "entry"} | settings)

    def order(self, typed):
        return results.parse_order(self.league, typed)

    def pod(self, name):
        return self.league.pods_of(self.id(name))[-1]

    def says(self, name, typed):
        return self.do(name, results.report, self.pod(name).id, self.order(typed))

    def confirms(self, name):
        return self.do(name, results.confirm, self.pod(name).id, self.pod(name).report.id)

    def places(self, typed):
        order = self.order(typed)
        return self.mod(results.rule, self.league.pods_of(order[0][0])[-1].id, order)

    def finish_round(self):
        """Whoever joined first finishes first."""
        for pod in self.league.pods_to_play():
            self.mod(results.rule, pod.id, tuple((entry,) for entry in sorted(pod.sides)))
        return self

    def seated(self):
        return [sorted(self.names(pod.seats)) for pod in self.league.pods_in(self.league.round)]

    def ranked(self):
        return [row.name for row in self.league.stage.table().rows]
