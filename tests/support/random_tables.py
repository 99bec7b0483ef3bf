"""A league of tables in memory in which anything may happen."""

from core.league.rules.open_play import challenges
from core.league.rules.pods import open_play, results, seating
from tests.support.random_season import SETTINGS, RandomSeason

SHAPES = {
    "format": ["swiss", "open"],
    "preset": ["commander", "board-game", "race"],
    "table_size": ["3", "4", "4", "3-5", "2-4", "4-4", "20"],
    "cut_size": ["off", "3", "4", "7"],
}


class RandomTables(RandomSeason):
    shapes, settings, fewest = SHAPES, SETTINGS | SHAPES, 6

    def _steps(self):
        return [*super()._steps(), *[self._at_a_table] * 10]

    def _order(self, seats):
        places = self.chance.sample(seats, self.chance.randint(len(seats) // 2, len(seats)))
        level = self.pick([1, 1, 1, 2])
        return tuple(filter(None, (tuple(places[:level]), *((it,) for it in places[level:]))))

    def _at_a_table(self):
        club, league, who = self.club, self.club.league, self.pick(self.names)
        own = league.entry_of(club.member(who).account)
        some = [own.id if own else 1, *(self._entry() for _ in range(3))]
        steps = [
            *[lambda: club.do(who, open_play.find, self.chance.random() < 0.2)] * 8,
            *[lambda: club.do(who, open_play.report_played, some, self._order(some))] * 2,
            lambda: club.mod(open_play.enter, tuple((it,) for it in some)),
        ]
        steps = steps if league.settings.is_open else [self._swap]
        if league.challenges:
            asked = self.pick(list(league.challenges.values()))
            steps += [lambda: club.do(self._one_of(asked.by), challenges.withdraw, asked.id)]
        if league.pods:
            pod = self.pick(self.pick([league.pods_to_play()] * 3 + [None]) or list(league.pods.values()))
            seat, order = self.pick(pod.seats or [1]), self._order(pod.sides)
            player = self._one_of(seat)
            steps += [
                *[lambda: club.do(player, results.report, pod.id, order)] * 3,
                *[lambda: club.do(player, results.confirm, pod.id, pod.report and pod.report.id)] * 5,
                lambda: club.do(player, results.dispute, pod.id, "No"),
                lambda: club.mod(results.rule, pod.id, self.pick([order, order, ()])),
                lambda: club.mod(results.mark_absent, pod.id, seat, seat not in pod.absent),
            ]
        self.pick(steps)()

    def _swap(self):
        self.club.draft()
        self.club.mod(seating.swap, self._entry(), self.pick([None, self._entry(), self._entry()]))
