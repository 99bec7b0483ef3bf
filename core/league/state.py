"""A league as it stands."""

from copy import copy
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from core.language import Language, language_of, say
from core.league import matches as team_matches
from core.league.model import (
    Adjustment,
    Barred,
    Challenge,
    Cut,
    Draft,
    Entry,
    Friendly,
    Game,
    Halt,
    Invitations,
    Pair,
    Pod,
    Round,
    Stoppage,
    Team,
    TeamMatch,
)
from core.league.records import Home, Note, Person, Record, Thread
from core.league.settings import HOUR, WEEK, Settings
from core.league.stages import Stage, TableStage, stages_of, table_stage_of
from core.tournament import Outcome


class League(Struct, kw_only=True):
    """Events change only a private `copy()`. Once shared, a League never changes."""

    id: int
    home: Home
    people: dict[int, Person] = {}
    notes: dict[int, Note] = {}
    threads: dict[int, int] = {}  # game -> its channel in Discord

    settings: Settings = field(default_factory=Settings)
    entries: dict[int, Entry] = {}
    games: dict[int, Game] = {}
    teams: dict[int, Team] = {}
    matches: dict[int, TeamMatch] = {}
    pods: dict[int, Pod] = {}
    friendlies: dict[int, Friendly] = {}
    challenges: dict[int, Challenge] = {}  # the open ones
    rounds: dict[int, Round] = {}  # in a round robin, the unpublished ones too
    round: int = 0  # the latest published; 0 during sign-up
    first_published: dict[int, int] = {}  # when, of rounds taken back from players who may be on a site
    round_notes: dict[int, int | None] = {}  # by round, coming ones too
    cut: Cut | None = None
    invited: set[int] = set()  # people
    invitations: Invitations | None = None
    gone: tuple[int, ...] = ()  # entries whose members have left the server
    roll_calls: tuple[int, int] = (0, 0)  # when the last two were
    barriers: dict[int, tuple[Barred, ...]] = {}  # by entry, those that have been lifted too
    stoppages: dict[tuple[Halt, int], Stoppage] = {}  # by cause and start
    seed_order: tuple[int, ...] = ()  # for seeding by hand
    groups: dict[int, int] = {}  # entry -> group, once a swap or round 1 has fixed them
    apart: set[Pair] = set()
    draft: Draft | None = None
    held: bool = False  # the next round is a moderator's to publish, even if the league advances itself
    paused_since: int = 0
    paused_until: int = 0
    paused_in: int = 0  # the log entry
    slipped_at: int = 0  # when somebody last dropped or conceded, which they may yet take back
    restored_in: int = 0  # the log entry of a restore that no moderator has looked at; no timer runs
    last_restore: int = 0  # the same, even once they have
    backup_at: int = 0  # of that restore
    ended_by: int = 0  # the log entry that ended it
    ended_at: int = 0
    erased: set[int] = set()  # people

    log_length: int = 0
    logged_at: int = 0  # the time of the latest entry
    revision: int = 0  # moves whenever a table or a pairing might
    last_game: int = 0  # game IDs are never reused, as old buttons carry them

    # Indexes, so that a report costs the same in a league of any size.
    accounts: dict[int, int] = {}  # Discord account -> person
    entry_ids: dict[int, int] = {}  # person -> entry
    team_of: dict[int, int] = {}  # entry -> its team
    undecided: set[int] = set()
    open_pods: set[int] = set()  # without a result, or with one that is disputed
    made_by: dict[int, tuple[int, ...]] = {}  # entry -> its games of open play
    live_threads: set[int] = set()  # games whose thread has not been archived
    amending: set[int] = set()  # games with an amendment to answer

    def copy(self) -> "League":
        parts = {name: getattr(self, name) for name in self.__struct_fields__}
        return replace(
            self, **{name: copy(part) for name, part in parts.items() if type(part) in (dict, set)}
        )

    def without_words(self) -> "League":
        """With nothing that people typed, for a message that Discord's filters have refused."""
        people = {
            number: Person(number, say("Player {number}", number=number), person.account)
            for number, person in self.people.items()
        }
        return replace(
            self,
            home=replace(self.home, name=say("League"), about=None, how_to_play=None, page_key=""),
            people=people,
            notes={},
        )

    def keep(self, record: Record) -> None:
        match record:
            case Home():
                self.home = record
            case Thread():
                self.threads[record.game] = record.channel
                self.live_threads.add(record.game)
            case Note():
                self.notes[record.number] = record
            case Person():
                earlier = self.people.get(record.number)
                if earlier and earlier.account:
                    del self.accounts[earlier.account]
                self.people[record.number] = record
                if record.account:
                    self.accounts[record.account] = record.number

    def update_entry(self, entry: int, **changes: Any) -> None:
        self.entries[entry] = replace(self.entries[entry], **changes)
        self.revision += 1

    def update_game(self, game: int, **changes: Any) -> None:
        self.put_game(replace(self.games[game], **changes))

    def update_round(self, number: int, **changes: Any) -> None:
        self.rounds[number] = replace(self.rounds[number], **changes)

    def put_stoppage(self, cause: Halt, since: int, until: int) -> None:
        self.stoppages[cause, since] = Stoppage(cause, since, until)

    def pause_until(self, until: int) -> None:
        """Players go away on the strength of a pause, so one that is cut short still excuses them.

        A change in its first hour only mends a slip, and no holiday excuses for over four weeks more.
        """
        now, end = self.logged_at, max(until, self.logged_at)
        if self.paused_until <= now:
            self.paused_since = now
        elif end < self.paused_until and now > self.paused_since + HOUR:
            self.put_stoppage(Halt.PAUSE_CUT_SHORT, end, min(self.paused_until, end + 4 * WEEK))
        self.put_stoppage(Halt.PAUSE, self.paused_since, end)
        self.paused_until = until

    def put_game(self, game: Game) -> None:
        if game.made and game.id not in self.games:
            self.made_by |= {side: (*self.made_by.get(side, ()), game.id) for side in game.sides}
        self.games[game.id] = game
        if game.decision or game.void:
            self.undecided.discard(game.id)
        else:
            self.undecided.add(game.id)
        if game.amendment and not game.void:
            self.amending.add(game.id)
        else:
            self.amending.discard(game.id)
        if game.id in self.threads and (
            game.id in self.undecided or game.amendment or game.decided_in == self.log_length
        ):
            self.live_threads.add(game.id)

    def put_pod(self, pod: Pod) -> None:
        was = self.pods.get(pod.id)
        self.revision += was is None or (was.order, was.sides, was.void) != (pod.order, pod.sides, pod.void)
        self.pods[pod.id], self.last_game = pod, max(self.last_game, pod.id)
        if pod.is_open or (pod.dispute and not pod.void):
            self.open_pods.add(pod.id)
        else:
            self.open_pods.discard(pod.id)
        if pod.id in self.threads and (pod.id in self.open_pods or pod.decided_in == self.log_length):
            self.live_threads.add(pod.id)

    def pods_in(self, round_number: int) -> list[Pod]:
        return [pod for pod in self.pods.values() if pod.round == round_number and not pod.void]

    def pods_of(self, entry: int) -> list[Pod]:
        return [pod for pod in self.pods.values() if entry in pod.seats and not pod.void]

    def pods_to_play(self) -> list[Pod]:
        return [pod for pod in map(self.pods.__getitem__, sorted(self.open_pods)) if pod.is_open]

    @property
    def language(self) -> Language:
        return language_of(self.settings.language)

    @property
    def ended(self) -> bool:
        return self.ended_by > 0

    @property
    def stages(self) -> list[Stage]:
        return stages_of(self)

    @property
    def stage(self) -> Stage:
        """The latest."""
        return self.stages[-1]

    @property
    def table_stage(self) -> TableStage:
        return table_stage_of(self)

    def stage_of(self, round_number: int) -> Stage:
        first, *later = self.stages
        return next((stage for stage in reversed(later) if stage.first_round <= round_number), first)

    def round_title(self, number: int) -> str:
        """“Round 3”, “Semi-finals”."""
        return self.stage_of(number).round_title(number)

    def game_title(self, game: Game) -> str:
        """“Round 3”, “Third-place match”."""
        title = self.stage_of(game.round).game_title(self.meeting_with(game))
        return say("{round}, board {board}", round=title, board=game.board) if game.board else title

    def round_words(self, number: int) -> str:
        """“round 3”, “the semi-finals”."""
        return self.stage_of(number).round_words(number)

    @property
    def without_rounds(self) -> bool:
        """Whether the stage that is being played has none."""
        return not (self.settings.has_rounds or self.stage.has_rounds)

    @property
    def in_open_play(self) -> bool:
        return self.settings.is_open and self.stage.has_table

    def is_in_no_round(self, game: Game) -> bool:
        return game.round == 1 and not self.settings.has_rounds

    def round_of(self, game: Game) -> Round:
        """A game of open play is a round to itself, which began when it was made."""
        own = self.rounds[game.round]
        if not game.made:
            return own
        length = self.settings.nominal_length
        return replace(own, published=game.made, told_at=own.told_at and game.made, promised=length)

    @property
    def entry_round(self) -> int:
        """The first that a newcomer can play in."""
        return 1 if self.in_open_play else self.round + 1

    @property
    def table_rounds(self) -> int:
        return self.table_stage.rounds

    @property
    def planned_rounds(self) -> int:
        return self.stage.last_round

    @property
    def promotion_places(self) -> int:
        has_one_above = self.home.series and self.home.division != 1
        return (self.settings.promote or 0) if has_one_above else 0

    @property
    def relegation_places(self) -> int:
        return self.home.relegates if self.home.series else 0

    @property
    def cut_to_come(self) -> bool:
        """One that was announced."""
        return bool(self.settings.cut_size and self.stage.has_table and not self.ended)

    @property
    def cut_is_due(self) -> bool:
        return self.cut_to_come and self.played_out

    @property
    def closed(self) -> bool:
        """Whether no more players can join. Teams can use a newcomer up to the end."""
        return self.played_out if self.settings.boards else self.field_closed

    @property
    def takes_sign_ups(self) -> bool:
        return self.settings.sign_ups and not self.closed

    @property
    def fresh_draft(self) -> Draft | None:
        """Unless players, results or settings have changed since it was made."""
        return self.draft if self.draft and self.draft.revision == self.revision else None

    @property
    def field_closed(self) -> bool:
        return not self.stage.takes_newcomers

    @property
    def round_complete(self) -> bool:
        if self.in_open_play:
            return self.played_out
        waiting = any(self.blocks(self.games[game]) for game in self.undecided) or self.pods_to_play()
        return self.round > 0 and not waiting and not team_matches.unsettled(self)

    @property
    def played_out(self) -> bool:
        return self.stage.is_over

    def blocks(self, game: Game) -> bool:
        return game.id in self.undecided and game.round <= self.round and not game.postponed

    def has_been_built_on(self, game: Game) -> bool:
        """Whether a later round was made from its winner."""
        return self.stage_of(game.round).has_bracket and game.round < self.round

    def active_entries(self) -> list[Entry]:
        """The active players, without their teams."""
        return [entry for entry in self.entries.values() if entry.active and entry.id not in self.teams]

    def competes(self, entry: int) -> bool:
        """It is of the kind that is paired and ranked: a team, or a player where there are none."""
        return (entry in self.teams) == bool(self.settings.boards)

    def competitors(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.active and self.competes(entry.id)]

    def competitor_for(self, entry: int) -> int:
        return self.team_of.get(entry, entry)

    def members(self, team: int) -> list[int]:
        """The members who are playing, in board order."""
        return [member for member in self.teams[team].members if self.entries[member].active]

    def accounts_of(self, entry: int) -> list[int]:
        """Who can act for it."""
        people = map(self.player, self.members(entry) if entry in self.teams else [entry])
        return [person.account for person in people if person.account]

    def rating(self, entry: int) -> int | None:
        """A team's is the mean of its rated regulars'."""
        if entry not in self.teams:
            return self.entries[entry].rating
        regulars = self.teams[entry].members[: self.settings.boards if self.settings.has_boards else None]
        rated = [rating for member in regulars if (rating := self.entries[member].rating)]
        return round(sum(rated) / len(rated)) if rated else None

    def available(self) -> set[int]:
        """The entries to be paired in the next round."""
        coming = self.round + 1
        return {
            entry.id
            for entry in self.competitors()
            if coming not in entry.bookings and self.is_present(entry)
        }

    def is_present(self, entry: Entry) -> bool:
        """A team has a member, or a player has checked in if they must."""
        if entry.id in self.teams:
            return bool(self.members(entry.id))
        expected = self.settings.check_in and not self.round and self.people[entry.person].account
        return entry.checked_in or not expected

    def takes_a_seat(self, entry: Entry) -> bool:
        """Whoever does not is benched when round 1 comes out."""
        return self.is_present(entry) or 1 in entry.bookings

    def timings(self, game: Game) -> Settings:
        """The settings to take a game's windows from: those that its round was published with."""
        return self.timings_of(game.round)

    def timings_of(self, round_number: int) -> Settings:
        published = self.rounds.get(round_number) if round_number > 1 or self.settings.has_rounds else None
        return (published and published.settings) or self.settings

    def deadline_of(self, game: Game) -> int | None:
        rounds = None if game.postponed else self.rounds[game.round].deadline
        if game.made:  # it ends with the league, unless it was given longer
            ends = list(filter(None, (game.deadline, rounds)))
            return game.deadline if game.restarted and game.deadline else min(ends, default=None)
        if game.put_off and self.round >= self.table_rounds:  # it is due with the table's last games
            rounds = self.rounds[self.table_rounds].deadline
        return max(game.deadline or 0, rounds or 0) or None

    def bye_of(self, entry: int, round_number: int) -> Outcome | None:
        """The entry's bye in a published round.

        Those missed by late entry are filled by the league's rule.
        """
        given = self.rounds[round_number].byes.get(entry)
        late = round_number < self.entries[entry].first_round
        return given or (self.settings.late_entry_points if late else None)

    def adjustments(self, entry: int, after_round: int | None = None) -> list[Adjustment]:
        """The adjustments that count in the table after that round. The final table has them all."""
        made = self.entries[entry].adjustments
        if not made or after_round is None or after_round >= self.table_rounds:
            return list(made)
        return [adjustment for adjustment in made if adjustment.round <= after_round]

    def open_games(self) -> list[Game]:
        return [self.games[game] for game in sorted(self.undecided)]

    def open_games_of(self, entry: int) -> list[Game]:
        games = map(self.games.__getitem__, sorted(self.undecided))
        return [game for game in games if game.first == entry or game.second == entry]

    def games_of(self, entry: int) -> list[Game]:
        games = (
            map(self.games.__getitem__, self.made_by.get(entry, ()))
            if self.in_open_play
            else self.games.values()
        )
        return [game for game in games if entry in game.sides and not game.void]

    def games_counted(self, entry: int) -> int:
        """Their results of open play, as its table counts them."""
        if self.pods:
            return sum(bool(pod.made and pod.order) and entry in pod.sides for pod in self.pods_of(entry))
        games = (self.games[game] for game in self.made_by.get(entry, ()))
        results = (
            game.turned(game.decision.result, entry) for game in games if game.decision and not game.void
        )
        return sum(result.first is not Outcome.ZERO_BYE for result in results)

    def lacks_games(self, entry: int) -> bool:
        """Too few to win, to make a cut or to go up."""
        least = self.settings.games_for_a_place
        return bool(least and self.games_counted(entry) < least)

    def games_in(self, round_number: int) -> list[Game]:
        if round_number == 1 and self.settings.is_open:  # a list that grew with each would be slow to load
            return [game for game in self.games.values() if game.made and not game.void]
        found = self.rounds.get(round_number)
        return [self.games[game] for game in found.games if not self.games[game].void] if found else []

    def game_of(self, entry: int, round_number: int) -> Game | None:
        """Where there are no rounds, the one with their latest result, or else any."""
        if round_number == 1 and not self.settings.has_rounds:
            own = (game for game in self.games_of(entry) if game.round == 1)
            return max(own, key=lambda game: game.decided_in, default=None)
        return next((game for game in self.games_in(round_number) if entry in game.sides), None)

    def matches_in(self, round_number: int) -> list[TeamMatch]:
        found = self.rounds.get(round_number)
        return [self.matches[match_id] for match_id in found.matches] if found else []

    def meetings_in(self, round_number: int) -> list[Game]:
        """The round's games, or else its team matches, each as one game."""
        if not self.matches:
            return self.games_in(round_number)
        return [team_matches.as_game(self, match) for match in self.matches_in(round_number)]

    def meeting_with(self, game: Game) -> Game:
        return team_matches.as_game(self, self.matches[game.match]) if game.match in self.matches else game

    def match_of(self, team: int, round_number: int) -> TeamMatch | None:
        return next((match for match in self.matches_in(round_number) if team in match.sides), None)

    def side_of(self, account: int) -> Entry | None:
        """The entry whose games are theirs: their team's, where a team plays as one."""
        own = self.entry_of(account)
        if own and own.active and self.settings.boards == 1:
            return self.entries[self.competitor_for(own.id)]
        return own

    def entry_of(self, account: int) -> Entry | None:
        return self.entries.get(self.entry_ids.get(self.accounts.get(account, 0), 0))

    def player(self, entry: int) -> Person:
        return self.people[self.entries[entry].person]

    def person_in(self, game: Game, entry: int) -> int:
        """Who played that side of it, as a seat can change hands."""
        own = self.entries[entry]
        return own.played_by.get(game.id, own.person)

    def holder_in(self, game: Game, entry: int) -> int:
        """The present entry of whoever played that side of it."""
        person = self.entries[entry].played_by.get(game.id)
        return self.entry_ids.get(person, entry) if person else entry

    def identity(self, person: int) -> int | str | None:
        """Who they are in the other leagues of a series: an account, a guest's name, or nobody if erased."""
        known = self.people[person]
        return None if person in self.erased else known.account or known.label.casefold()

    def name(self, entry: int) -> str:
        return self.player(entry).label

    def title(self, game: Game | Friendly | Pod) -> str:
        if isinstance(game, Pod):
            names = [self.name(entry) for entry in game.seats]
            if len(names) > 6:
                names[4:] = [say("and {count} more", count=len(names) - 4)]
            return ", ".join(names)
        return say("{player} vs {opponent}", player=self.name(game.first), opponent=self.name(game.second))

    def note(self, number: int | None) -> str:
        return self.notes[number].text if number in self.notes else ""

    def round_note(self, number: int) -> str:
        return self.note(self.round_notes.get(number))

    def evidence_of(self, game: Game) -> tuple[str, ...]:
        return tuple(
            dict.fromkeys(text for evidence in game.all_evidence if (text := self.note(evidence.note)))
        )
