"""A league in memory, for testing the rules without Discord, SQL or asyncio.

`Club` stands in for the writer, the courier and the scheduler. The same seed gives the same league.
"""

from collections import defaultdict
from datetime import UTC, datetime
from random import Random

from msgspec.structs import replace

from core.errors import Refusal
from core.league import codec, consequences
from core.league.change import Change, Member
from core.league.model import Talk, Talker
from core.league.notices import GameNotice, GameThread, HeldForfeits, RollCall
from core.league.records import Home, Thread
from core.league.results import Verdict
from core.league.rules import leagues, scheduling, settings, undo
from core.league.rules.deadlines import automatic, forfeits, receipts, timers
from core.league.rules.no_shows import barriers, doubts
from core.league.rules.pods import seating
from core.league.rules.registration import entries
from core.league.rules.results import reports
from core.league.rules.rounds import drafts
from core.league.rules.rulings import decisions
from core.league.rules.sites import results as site_results
from core.league.rules.sites.matching import site_names
from core.league.rules.sites.results import Answer
from core.league.settings import Engine, Settings
from core.league.state import League
from core.pairing import pair_dutch, pair_round
from core.pods.seating import seat

START = int(datetime(2026, 1, 1, tzinfo=UTC).timestamp())  # a Thursday
NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy"]
MOD = "Mod"  # has Manage Server
ACCOUNTS = 10**17  # the first, as long as a Discord ID
HOME = Home("Test League", server=1, channel=2)


class Club:
    """Players join in the order of NAMES, then P10, P11 and so on. Unrated, that is also their seeding."""

    def __init__(self, players=4, seed=0, *, created=True, **typed_settings):
        self.league = League(id=1, home=HOME)
        self.now, self.outages = START, []
        self.chance = Random(seed)
        self.members = {MOD: Member(ACCOUNTS, MOD, manages_server=True)}
        self.log = []
        self.records = []
        self.sent = []  # every notice, again each time that it is brought up to date
        self.outbox = {}  # those not yet delivered, in order
        self.delivering = True  # False keeps them there until deliver()
        self.messages = defaultdict(list)  # when, by game and entry
        self.barriers = {}  # what Discord would say of each member who has any, by name
        self.on_site = []  # the games that its site has; None while that is down
        self._posted = set()
        if created:
            self.mod(leagues.create, Settings())
            self.set(**typed_settings)
        for number in range(players):
            self.join(NAMES[number] if number < len(NAMES) else f"P{number + 1}")

    # Running rules

    def do(self, name, rule, /, *args, **kwargs):
        """Run a rule as that member, or as the bot for None, and return its answer."""
        answer = self._commit(name and self.member(name), rule, *args, **kwargs)
        if self.delivering:
            self.deliver()
        return answer

    def mod(self, rule, /, *args, **kwargs):
        return self.do(MOD, rule, *args, **kwargs)

    def _commit(self, actor, rule, /, *args, **kwargs):
        change = Change(self.league, actor, self.now, self.chance)
        answer = consequences.run(change, lambda it: rule(it, *args, **kwargs))
        self.save(change)
        return answer

    def save(self, change):
        self.league = change.league
        if entry := change.log_entry():
            self.log.append(entry)
        self.records += change.records
        self.sent += change.notices
        self.outbox.update(change.notices)

    def deliver(self):
        while self.outbox:
            notice = next(iter(self.outbox))
            del self.outbox[notice]
            self.post(notice)

    def post(self, notice):
        if self._opens_a_thread(notice):
            self._commit(None, Change.keep, Thread(notice.game, channel=notice.game))
        if isinstance(notice, RollCall):
            self._commit(None, barriers.note, barriers.sides(self.league), self._barriers())
        if isinstance(notice, receipts.STARTING_A_CLOCK):
            self._commit(None, receipts.delivered, notice, notice not in self._posted)
            self._posted.add(notice)

    def _opens_a_thread(self, notice):
        league = self.league
        if not isinstance(notice, GameNotice) or notice.game in league.threads:
            return False
        on_its_own = notice.game in league.undecided and league.is_in_no_round(league.games[notice.game])
        return isinstance(notice, GameThread) or (on_its_own and league.settings.threads)

    # Time

    def wait(self, seconds):
        self.wait_until(self.now + seconds)

    def wait_until(self, moment):
        """Fire all that falls due up to and including that moment, each at its own time."""
        assert moment >= self.now, "time does not run backwards"
        while (due := self._next_due()) is not None and due <= moment:
            self.now, entries_before = max(self.now, due), len(self.log)
            self._fire(timers.due_now(self.league, self.now))
            assert len(self.log) > entries_before, "a timer did nothing, so the scheduler would spin"
        self.now = moment

    def _next_due(self):
        return timers.next_due(self.league)

    def outage(self, seconds):
        """The bot is off for that long, and then fires what it missed."""
        self.outages.append((self.now, self.now + seconds))
        self.now += seconds
        self.wait(0)

    def _fire(self, due):
        if due[0].due is timers.Due.READING:
            self.do(None, doubts.note_threads, {it.game: self._talk(it.game) for it in due})
            return
        if due[0].due is timers.Due.CHECKING:
            self.do(None, barriers.note_check, [it.game for it in due], self._barriers(), self.outages)
            return
        if due[0].due is timers.Due.LOOKING:
            games = (self.league.games[it.game] for it in due)
            answers = [Answer(it.id, site_names(self.league, it), self.on_site) for it in games]
            for answer in answers:
                self.do(None, site_results.take_in, answer)
            self.do(None, site_results.note_looks, answers, self.now)
            return
        if due[0].due is not timers.Due.DRAFT:
            for step in automatic.steps(due):
                self.do(None, automatic.fire, step, self.outages)
            return
        try:
            self.draft(by=None)
        except Refusal:
            self.do(None, automatic.hold)

    def _barriers(self):
        return {self.member(name).account: found for name, found in self.barriers.items()}

    def change_permissions(self, barriers_by_name):
        """In a channel or a role, which Discord tells the bot of."""
        self.barriers = barriers_by_name
        self.outbox[RollCall()] = None
        self.deliver()

    def _talk(self, game):
        wrote = ((side, self.messages[game, side]) for side in self.league.games[game].sides)
        return Talk(self.now, tuple(Talker(side, len(times), times[-1]) for side, times in wrote if times))

    # What people do

    def write(self, name, round=None):
        """In their game's thread."""
        self.messages[self.game(name, round).id, self.id(name)].append(self.now)

    def set(self, **typed_settings):
        """As typed in /league set: `set(rounds=5, auto_advance="Monday 19:00")`."""
        for name, text in typed_settings.items():
            self.mod(settings.configure_all, {name: str(text)}, confirmed=True)

    def join(self, name, **details):
        return self.do(name, entries.register, entries.Details(**details))

    def draft(self, pair=None, by=MOD):
        """`pair` is set by hand: two names, or a name and None for the bye."""
        if pair is None and self.league.stage.has_fixtures:
            self.do(by, drafts.draft_fixtures)
        elif self.league.settings.has_pods:
            self.do(
                by,
                seating.accept,
                self.league.revision,
                self.league.draft,
                seat(seating.field_of(self.league)),
            )
        else:
            job = drafts.pairing_job(self.league, pair and tuple(it and self.id(it) for it in pair))
            engine = pair_dutch if self.league.settings.pairing is Engine.DUTCH else pair_round
            self.do(by, drafts.accept_draft, job, job.pair(engine))
        return self.league.draft

    def next_round(self):
        self.draft()
        self.mod(drafts.publish)
        return self

    def offer(self, name, time, round=None):
        """Returns the game as it then is."""
        return self.do(name, scheduling.offer, self.game(name, round).id, [(time, time)])

    def report(self, name, verdict=Verdict.WIN, score=None, round=None, tallies=None):
        """Returns the report's ID, for the opponent to answer."""
        self.do(name, reports.report, self.game(name, round).id, verdict, score, tallies=tallies)
        return self.game(name, round).report_by(self.id(name)).id

    def play(self, name, verdict=Verdict.WIN, score=None, round=None, tallies=None):
        """That player reports, and the opponent confirms."""
        report = self.report(name, verdict, score, round, tallies)
        self.do(self.opponent(name, round), reports.confirm, self.game(name, round).id, report)

    def finish_round(self):
        """Whoever joined first wins each of the round's open games."""
        for game in self.league.games_in(self.league.round):
            if not game.decision:
                self.play(self.league.name(min(game.sides)))
        return self

    def rule(self, name, verdict, score=None, round=None, reason=None, by=MOD):
        """Give or correct a result, with the verdict from that player's side."""
        game = self.game(name, round)
        result = game.turned(verdict.result(score), self.id(name))
        standing = game.decision.result if game.decision else None
        return self.do(by, decisions.rule, decisions.Ruling(game.id, result, reason, standing))

    def go_ahead(self):
        """With the forfeits that the clock last held back, as they were most of a round."""
        asked = self.notices(HeldForfeits)[-1]
        self.mod(forfeits.go_ahead, asked.round, asked.log)
        self.wait(0)
        return self

    def undo(self, number=None, by=MOD):
        self.do(by, undo.undo, undo.plan(self.league, self.log, number))

    # Looking

    def member(self, name):
        if name not in self.members:
            self.members[name] = Member(ACCOUNTS + len(self.members), name)
        return self.members[name]

    def entry(self, name):
        """By the member's account, or else by the name in the table, as for a guest."""
        league = self.league
        own = name in self.members and league.entry_of(self.members[name].account)
        return own or {league.name(it.id): it for it in league.entries.values()}[name]

    def id(self, name):
        return self.entry(name).id

    def names(self, entry_ids):
        return [self.league.name(it) for it in entry_ids]

    def game(self, name, round=None):
        return self.league.game_of(self.id(name), round or self.league.round)

    def opponent(self, name, round=None):
        return self.league.name(self.game(name, round).opponent_of(self.id(name)))

    def outcome(self, name, round=None):
        """Of their game or their bye; None while there is none."""
        game = self.game(name, round)
        if game is None:
            return self.league.bye_of(self.id(name), round or self.league.round)
        return game.decision and game.turned(game.decision.result, self.id(name)).first

    def pairs(self, round=None):
        """Like {"Ann-Cat", "Bob-Dan"}, with whoever joined first in front."""
        games = self.league.games_in(round or self.league.round)
        return {"-".join(self.names(sorted(game.sides))) for game in games}

    def points(self):
        """By name, in order of placing."""
        return {row.name: row.points for row in self.league.stage.table().rows_by_group}

    def notices(self, kind):
        """The messages of that kind, each once however often it was brought up to date."""
        return list(dict.fromkeys(it for it in self.sent if isinstance(it, kind)))

    def replayed(self):
        """The league as a restart would load it, through the stored form of its events."""
        league = League(id=self.league.id, home=HOME)
        for record in self.records:
            league.keep(record)
        for entry in self.log:
            replace(entry, events=codec.decode_events(codec.encode(entry.events))).apply(league)
        return league


def together(clubs, rule):
    """One rule of a moderator's for several leagues, as for the divisions of a season."""
    now = max(it.now for it in clubs)
    for club in clubs:
        club.wait_until(now)
    changes = [Change(it.league, it.member(MOD), now, it.chance) for it in clubs]
    rule(changes)
    for club, change in zip(clubs, changes, strict=True):
        consequences.follow(change)
        club.save(change)
        club.deliver()
