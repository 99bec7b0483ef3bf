"""The Swiss rules read literally and tried on every possible round. Shares no code with the pairer."""

from collections import defaultdict
from itertools import groupby

from msgspec.structs import replace

from core.scoring import standings
from core.tournament import Outcome

OTHER = {"W": "B", "B": "W"}


def every_pairing(players):
    """Each is a list of games. The bye is a game against None."""
    if len(players) % 2:
        players = [*players, None]
    if not players:
        yield []
    for opponent in players[1:]:
        for rest in every_pairing([player for player in players[1:] if player != opponent]):
            yield [(players[0], opponent), *rest]


def games_of(pairing):
    return [*pairing.games, *([(pairing.bye, None)] if pairing.bye else [])]


def appearances(pairing):
    return sorted(player for game in games_of(pairing) for player in game if player)


class Oracle:
    def __init__(self, tournament):
        drawn = {"first_outcome": Outcome.DRAW, "second_outcome": Outcome.DRAW}
        games = [replace(g, **drawn) if g.first_outcome is Outcome.POSTPONED else g for g in tournament.games]
        self.table = [row.number for row in standings(replace(tournament, games=tuple(games)))]
        self.forbidden = set(map(frozenset, tournament.forbidden))
        self.met, outcomes, self.colours = set(), defaultdict(list), defaultdict(str)
        for g in sorted(games, key=lambda g: g.round):
            for n, outcome, colour in ((g.first, g.first_outcome, "W"), (g.second, g.second_outcome, "B")):
                outcomes[n].append(outcome)
                if outcome.played:
                    self.met.add(frozenset((g.first, g.second)))
                    self.colours[n] += colour if tournament.colours else ""
        for bye in tournament.byes:
            if bye.round <= tournament.rounds:
                outcomes[bye.player].append(bye.outcome)
        off = {bye.player for bye in tournament.byes if bye.round == tournament.rounds + 1}
        self.score, self.byes = {}, {}
        for player in tournament.players:
            if not player.withdrawn and (n := player.number) not in off:
                self.score[n] = sum(map(tournament.points.of, outcomes[n])) + player.adjustment
                self.byes[n] = sum(o.value in ("pairing-bye", "full-bye", "forfeit-win") for o in outcomes[n])
        self.players = sorted(self.score, key=lambda n: (-self.score[n], n))

    def short_of(self, player, by=1):
        had = self.colours[player]
        return next((c for c in "WB" if had.count(OTHER[c]) - had.count(c) >= by), None)

    def must(self, player):
        return self.short_of(player, by=2) or {"WW": "B", "BB": "W"}.get(self.colours[player][-2:])

    def strongly_due(self, player):
        return self.must(player) or self.short_of(player)

    def due(self, player):
        return self.strongly_due(player) or OTHER.get(self.colours[player][-1:])

    def faults(self, pairing):
        """In order: forbidden pairs, rematches, the bye (twice), score gaps, colours (three times)."""
        games = [(a, b) for a, b in pairing if b]
        byes = [a for a, b in pairing if not b]
        return (
            sum(frozenset(game) in self.forbidden for game in games),
            sum(frozenset(game) in self.met for game in games),
            sum(self.byes[player] for player in byes),
            sum(-self.table.index(player) for player in byes),
            sum((self.score[a] - self.score[b]) ** 2 for a, b in games),
            *(
                sum(claim(a) is not None and claim(a) == claim(b) for a, b in games)
                for claim in (self.must, self.due, self.strongly_due)
            ),
        )

    def fewest_faults(self, fixed=()):
        free = [player for player in self.players if not any(player in pair for pair in fixed)]
        return min(self.faults([*fixed, *rest]) for rest in every_pairing(free))

    def halves(self, bye):
        """Rule 7's round."""
        games, carried = [(bye, None)] if bye else [], None
        for _, level in groupby((p for p in self.players if p != bye), key=self.score.get):
            group = list(level)
            if carried:
                games.append((carried, group.pop(0)))
            carried = group.pop() if len(group) % 2 else None
            games += zip(group, group[len(group) // 2 :], strict=False)
        return games

    def white(self, game, board):
        higher, lower = sorted(game, key=self.players.index)
        whites = {player: self.colours[player].count("W") for player in game}
        if whites[higher] != whites[lower]:
            fewer, more = sorted(game, key=whites.get)
            third = self.colours[fewer].endswith("WW") or self.colours[more].endswith("BB")
            third_other_way = self.colours[more].endswith("WW") or self.colours[fewer].endswith("BB")
            return more if third and not third_other_way else fewer
        for claim in (self.must, self.strongly_due, self.due):
            for player, opponent in ((higher, lower), (lower, higher)):
                if claim(player):
                    return player if claim(player) == "W" else opponent
        return higher if board % 2 else lower
