"""Rounds, their pairing, and the games that are added to one."""

from collections import defaultdict

from msgspec import field

from core.league.events.base import Event
from core.league.events.games import GameEvent
from core.league.events.marks import Mark
from core.league.events.players import EntryEvent
from core.league.model import Cut, Draft, Friendly, Game, Pair, Pod, Round, TeamMatch
from core.league.state import League
from core.tournament import Outcome


class Drafted(Event, frozen=True):
    draft: Draft | None  # None discards it

    def apply(self, league: League) -> None:
        league.draft = self.draft


class Paired(Event, frozen=True):
    round: int
    games: tuple[tuple[int, int, int], ...]  # game, first, second

    def apply(self, league: League) -> None:
        ids = tuple(game for game, _, _ in self.games)
        for game, first, second in self.games:
            league.put_game(Game(game, self.round, first, second))
        league.last_game = max((league.last_game, *ids))
        matches = league.rounds[self.round].matches if self.round in league.rounds else ()
        league.rounds[self.round] = Round(self.round, ids, matches=matches)


class Published(Event, frozen=True):
    round: int
    byes: dict[int, Outcome]
    at: int
    deadline: int | None
    byes_to_claim: tuple[int, ...] = ()

    def apply(self, league: League) -> None:
        league.update_round(
            self.round,
            byes=self.byes,
            log=league.log_length,
            published=self.at,
            deadline=self.deadline,
            unpaused=self.deadline,
            settings=league.settings,
            promised=(self.deadline or self.at) - self.at,
            byes_to_claim=self.byes_to_claim,
        )
        if league.paused_until > self.at:
            league.pause_until(self.at)
        league.held, league.paused_until = False, 0
        league.round = self.round
        league.draft = None
        league.revision += 1


class RoundWithdrawn(Event, frozen=True):
    round: int
    held: bool = True  # or the bot would publish it again at once

    def apply(self, league: League) -> None:
        was = league.rounds[self.round]
        if league.settings.site:
            league.first_published.setdefault(self.round, was.published)
        league.rounds[self.round] = Round(self.round, was.games, matches=was.matches)
        league.round = self.round - 1
        league.held = self.held
        league.challenges = {}
        league.friendlies = {
            key: friendly for key, friendly in league.friendlies.items() if friendly.round != self.round
        }
        for entry in list(league.entries.values()):
            if entry.first_round > self.round:
                league.update_entry(entry.id, first_round=self.round)
        league.draft = None
        league.revision += 1


class Skipped(Event, frozen=True):
    """A round robin has every result before its last round, which is then reached without a word."""

    round: int

    def apply(self, league: League) -> None:
        league.round = self.round
        league.draft = None


class Unpaired(Event, frozen=True):
    round: int

    def apply(self, league: League) -> None:
        was = league.rounds[self.round]
        if was.matches:
            league.update_round(self.round, games=())
        else:
            del league.rounds[self.round]
        if self.round == 1:
            league.made_by = {}
        league.pods = {key: pod for key, pod in league.pods.items() if pod.round != self.round}
        league.open_pods = league.open_pods & league.pods.keys()
        for game in [game.id for game in league.games.values() if game.round == self.round]:
            del league.games[game]
            league.undecided.discard(game)
            league.amending.discard(game)


class Imported(Event, frozen=True):
    """Rounds from a file, all in one event: they are history, and call for no cards."""

    games: tuple[Game, ...]
    byes: tuple[dict[int, Outcome], ...]  # one for each round
    round: int
    cut: Cut | None
    at: int
    deadline: int | None
    matches: tuple[TeamMatch, ...] = ()
    played_by: dict[int, dict[int, int]] = field(default_factory=dict)  # these two by entry, as in an Entry
    forgiven: dict[int, tuple[int, ...]] = field(default_factory=dict)
    pods: tuple[Pod, ...] = ()

    def apply(self, league: League) -> None:
        ids: dict[int, list[int]] = defaultdict(list)
        for game in self.games:
            league.put_game(game)
            ids[game.round].append(game.id)
            league.last_game = game.id
        for pod in self.pods:
            league.put_pod(pod)
        matches: dict[int, list[int]] = defaultdict(list)
        for match in self.matches:
            league.matches[match.id] = match
            matches[match.round].append(match.id)
            league.last_game = match.id
        for number, byes in enumerate(self.byes, 1):
            league.rounds[number] = Round(
                number,
                tuple(ids[number]),
                byes,
                league.log_length,
                self.at,
                imported=number < self.round,
                matches=tuple(matches[number]),
            )
        league.update_round(
            self.round,
            deadline=self.deadline,
            unpaused=self.deadline,
            settings=league.settings,
            announced=True,
        )
        for entry in self.played_by.keys() | self.forgiven.keys():
            league.update_entry(
                entry, played_by=self.played_by.get(entry, {}), forgiven=self.forgiven.get(entry, ())
            )
        league.round, league.cut, league.draft = self.round, self.cut, None
        league.held = False
        league.revision += 1


class Unimported(Event, frozen=True):
    """Back to before round 1, where an import with results always starts."""

    def apply(self, league: League) -> None:
        league.games, league.rounds, league.friendlies, league.matches = {}, {}, {}, {}
        league.undecided, league.amending, league.made_by, league.challenges = set(), set(), {}, {}
        league.pods, league.open_pods = {}, set()
        league.round = league.paused_until = 0
        league.cut = league.draft = None
        league.held = True
        for entry in list(league.entries):
            league.update_entry(entry, first_round=1)


class CutMade(Event, frozen=True):
    cut: Cut | None  # None takes it back

    def apply(self, league: League) -> None:
        league.cut = self.cut
        league.revision += 1


class Seeded(Event, frozen=True):
    order: tuple[int, ...]

    def apply(self, league: League) -> None:
        league.seed_order = self.order
        league.revision += 1


class Grouped(Event, frozen=True):
    groups: dict[int, int]  # empty leaves them to the seeding

    def apply(self, league: League) -> None:
        league.groups = dict(self.groups)
        league.revision += 1


class KeptApart(Event, frozen=True):
    pair: Pair
    apart: bool

    def apply(self, league: League) -> None:
        if self.apart:
            league.apart.add(self.pair)
        else:
            league.apart.discard(self.pair)
        league.revision += 1


class GameSought(Mark, frozen=True):
    round: int
    entry: int
    wanted: bool

    def apply(self, league: League) -> None:
        others = tuple(entry for entry in league.rounds[self.round].seeking if entry != self.entry)
        league.update_round(self.round, seeking=(*others, self.entry) if self.wanted else others)


class FriendlyMade(Mark, frozen=True):
    friendly: Friendly

    def apply(self, league: League) -> None:
        made = league.friendlies[self.friendly.id] = self.friendly
        league.last_game = made.id
        seeking = league.rounds[made.round].seeking
        league.update_round(made.round, seeking=tuple(entry for entry in seeking if entry not in made.sides))


class GameAdded(Event, frozen=True):
    """A game is added to a round that is running."""

    game: Game

    def apply(self, league: League) -> None:
        game = self.game
        league.put_game(game)
        league.update_game(game.id, began=league.logged_at)
        league.last_game = max(league.last_game, game.id)
        league.update_round(
            game.round, games=tuple(dict.fromkeys((*league.rounds[game.round].games, game.id)))
        )
        league.revision += 1


class GameReplaced(GameEvent, frozen=True):
    def apply(self, league: League) -> None:
        league.update_game(self.game, void=True, replaced=True)
        league.revision += 1


class FirstRoundMoved(EntryEvent, frozen=True):
    round: int

    def apply(self, league: League) -> None:
        league.update_entry(self.entry, first_round=self.round)


class RoundNoted(Mark, frozen=True):
    """Its map or mission, say. The round need not have been paired."""

    round: int
    note: int | None

    def apply(self, league: League) -> None:
        league.round_notes[self.round] = self.note
