"""A league in memory in which anything may happen, in any combination of its features."""

from contextlib import suppress
from fractions import Fraction
from random import Random

from bot.views.game import Task, move_in
from core.errors import Refusal
from core.language import speaking
from core.league import archive
from core.league.matches import unsettled
from core.league.records import Standing
from core.league.results import Verdict
from core.league.rules import archive as archive_rules
from core.league.rules import (
    decklists,
    extra_games,
    groups,
    knockout,
    leagues,
    privacy,
    restores,
    scheduling,
    set_times,
)
from core.league.rules.deadlines import extensions, forfeits, reminders
from core.league.rules.no_shows import claims, strikes
from core.league.rules.open_play import challenges, games, weeks
from core.league.rules.pods import results as pod_results
from core.league.rules.registration import byes, entries, leaving, replacing
from core.league.rules.results import amendments, reports
from core.league.rules.results.checks import typed_result
from core.league.rules.rulings import decisions
from core.league.rules.seasons import invitations, promotion
from core.league.rules.sites import results as site_results
from core.league.rules.sites.links import set_link
from core.league.rules.sites.matching import Ending, SiteGame, site_names
from core.league.rules.teams import boards, line_ups, rosters, substitutes
from core.league.settings import DAY, HOUR, Engine
from tests.support.cards import check_answer, check_form
from tests.support.fair_play import WatchedClub
from tests.support.invariants import placing
from tests.support.random_settings import AT_THE_RULES
from tests.support.rules import MOD, Club, together

SHAPES = {
    "format": ["swiss", "swiss", "round-robin", "round-robin", "double-round-robin", "knockout", "open"],
    "any_order": ["off", "on"],
    "boards": ["off", "off", "1", "2", "3"],
    "groups": ["off", "off", "2"],
    "site": ["off", "lichess"],
}
# These come up more often than the rest of the catalogue, as more rules turn on them.
SETTINGS = {
    "rounds": ["2", "3", "4"],
    "cut_size": ["2", "3", "4", "off"],
    "elimination": ["single", "double"],
    "third_place": ["on"],
    "auto_advance": ["results", "monday 19:00", "off", "mon 12:00, thu 12:00"],
    "auto_rule": ["on"],
    "strike_limit": ["1"],
    "extra_games": ["on"],
    "decklists": ["opponents"],
    "preset": ["chess", "football", "magic", "best-of", "score"],
    "points_per_score": ["1", "0.5"],
    "tallies": ["Tries"],
    "bonuses": ["lost by at most 1: +1; score at least 2: -0.5"],
    "final_length": ["5"],
    "primary_score": ["game-points"],
    "lineup_deadline": ["12h"],
    "player_cap": ["12"],
    "live_standings": ["on"],
    "site_game": ["45+45", "off"],
    "confirm_hours": ["0", "off"],
    "unplayed_at_deadline": ["draw", "nothing", "postpone"],
    "closes": ["in 200 hours", "in 900 hours"],
    "max_games": ["2", "5"],
    "max_meetings": ["2", "off"],
    "min_games": ["2"],
    "default_time": ["sat 15:00", "tue 20:00, fri 20:00"],
    "deadline": ["sunday", "wed, sun"],
    "grace": ["1h"],
    "feed_channel": ["9"],
    "rank_by": ["average", "rating"],
}
_WINS = ["2-1", "2-0", "3-0", "4-2", "1-0"]  # one of them fits any length of match
SCORES = {Verdict.WIN: _WINS, Verdict.LOSS: [it[::-1] for it in _WINS], Verdict.DRAW: ["1-1", "3-3"]}
EVIDENCE = "https://example.org/1"


def with_a_score(verdict, attempt):
    """The first that the league takes."""
    *scores, last = SCORES.get(verdict, SCORES[Verdict.DRAW])
    for score in scores:
        with suppress(Refusal):
            return attempt(score)
    return attempt(last)


class RandomSeason:
    shapes, settings, fewest = SHAPES, SETTINGS, 4

    def __init__(self, seed, prefix="P", members=None, **fixed):
        self.club = club = WatchedClub(0, seed)
        club.members = members or club.members
        self.chance, self.pick = club.chance, club.chance.choice
        shapes = self.shapes | {name: [value] for name, value in fixed.items()}
        self.fixed, self.backup = fixed, None
        usual = self.chance.sample(sorted(self.settings.items()), 6)
        others = [it for it in self._catalogue() if it[0] not in shapes]
        clock = [("auto_rule", ["on", "on", "off"])]
        for name, values in [*shapes.items(), *clock, *usual, *self.chance.sample(others, 8)]:
            with suppress(Refusal):
                self._set(name, self.pick(values))
        size = club.league.settings.boards
        self.names = [
            f"{prefix}{it}"
            for it in range(self.chance.randint(self.fewest, self.fewest + 2) * (size or 1) + 3)
        ]
        for name in self.names[:-1]:
            with suppress(Refusal):
                self._join(name)
            if club.league.entry_of(club.member(name).account) and club.league.settings.site:
                club.do(None, set_link, club.entry(name).person, name, Standing.GOOD)
        if size:
            with suppress(Refusal):
                club.mod(rosters.make_all, rosters.balanced(club.league, size + (size == 1), None))
        if self.chance.random() < 0.5:  # or many would lose their players before they began
            with suppress(Refusal):
                club.next_round()

    def _catalogue(self):
        """A division keeps its place in its series."""
        kept = ("series", "division") if "series" in self.fixed else ()
        return [it for it in AT_THE_RULES.items() if it[0] not in kept]

    def _set(self, name, value):
        before = self.club.league
        self.club.set(**{name: value})
        with speaking(self.club.league.language):
            check_answer(before, self.club.league, name, self.club.now)
            try:
                check_form(self.club, name)
            except Refusal as refusal:
                raise AssertionError(f"The form of {name} refuses what it shows: {refusal}") from None

    def _join(self, name):
        """Whatever the league asks of newcomers, most get in."""
        club, settings = self.club, self.club.league.settings
        rating = self.chance.randint(*sorted((settings.min_rating or 1200, settings.max_rating or 2200)))
        if settings.sign_ups and not (
            settings.require_link or settings.approve_sign_ups or settings.check_in
        ):
            club.join(name, rating=rating, game_name=name)
        else:
            club.mod(entries.add, club.member(name), entries.Details(rating=rating))

    def mishap(self):
        """What befalls the bot, and not the league."""
        club, length = self.club, self.pick([HOUR, DAY, 9 * DAY])
        match self.pick(["backup", "backup", "restore", "outage", "outage", "jump", "late"]):
            case "restore" if self.backup:
                club.restore(self.backup)
            case "backup" | "restore":
                self.backup = club.back_up()
            case "outage":
                club.outage(length)
            case "jump":
                club.run_ahead(self.pick([length, 365 * DAY]))
            case "late":
                club.delivering = False
                self.step()
                club.wait(length)
                club.delivering = True
                club.deliver()

    def through_a_file(self):
        """Returns the club that its export is brought into."""
        club, other = self.club, WatchedClub(0, self.chance.random())
        other.members, other.now = club.members, club.now
        other.mod(archive_rules.bring_in, archive.read_archive(archive.export(club.league, "json").data))
        assert placing(other.league) == placing(club.league)
        return other

    def step(self):
        """Returns whether it was taken."""
        try:
            with speaking(self.club.league.language):
                self.pick(self._steps())()
        except Refusal:
            return False
        return True

    def _steps(self):
        return (
            [self._by_a_player] * 4
            + [self._by_a_moderator] * 3
            + [self._without_rounds] * (5 if self.club.league.without_rounds else 0)
            + [self._with_teams, self._on_the_site, self._onward, self._wait]
            + [self._in_a_game, self._make_a_move] * (2 if self.club.league.undecided else 0)
            + [self._stand_up] * bool(self.club.league.undecided)
            + [lambda: self.club.mod(restores.carry_on)] * (3 if self.club.league.restored_in else 0)
        )

    def _entry(self):
        return self.pick(list(self.club.league.entries))

    def _tallies(self):
        return ", ".join("3-1" for _ in self.club.league.settings.tallies) or None

    def _report(self, who, game_id, verdict, rule=reports.report):
        evidence = EVIDENCE if self.club.league.settings.require_evidence else None
        with_a_score(
            verdict, lambda it: self.club.do(who, rule, game_id, verdict, it, evidence, self._tallies())
        )

    def _in_a_game(self):
        club, league = self.club, self.club.league
        game = self.pick(self.pick([league.open_games()] * 4 + [list(league.games.values())]))
        who, time = self._one_of(self.pick(game.sides)), club.now + self.pick([HOUR, 9 * HOUR, 2 * DAY])
        if game.decision:
            self._report(who, game.id, self.pick(list(SCORES)), amendments.propose)
            return
        self.pick(
            [
                *[lambda: club.do(who, scheduling.offer, game.id, [(time, time)])] * 3,
                *[lambda: club.do(who, claims.claim, game.id)] * 4,
                lambda: club.do(who, scheduling.arrive, game.id),
                lambda: club.do(who, reminders.ask_for_time, game.id),
                lambda: club.mod(extensions.extend_game, game.id, DAY),
                lambda: club.mod(extensions.move_round, time),
                *[lambda: club.mod(forfeits.go_ahead, game.round, game.held_in)] * (9 if game.held_in else 0),
            ]
        )()

    def _stand_up(self):
        """One player tries, the other is silent, and anything may happen while the time runs."""
        club, game = self.club, self.pick(self.club.league.open_games())
        who, length = self._one_of(self.pick(game.sides)), club.league.timings(game).nominal_length
        club.do(who, scheduling.offer, game.id, [(club.now + length // 3,) * 2])
        claims_it = self.chance.random() < 0.5
        for _ in range(4):
            club.wait(length * self.pick([1, 2, 3]) // 7)
            with suppress(Refusal):
                if claims_it:
                    club.do(who, claims.claim, game.id)
            if self.chance.random() < 0.15:
                self.pick([self.mishap, self._pause])()

    def _pause(self):
        self.club.mod(extensions.pause, self.club.now + self.pick([0, 3 * DAY, 3 * DAY]))

    def _make_a_move(self):
        """A move that is said to be somebody's is never refused."""
        club, league = self.club, self.club.league
        game = league.games[self.pick(sorted(league.undecided | league.amending))]
        move = move_in(league, game, club.now)
        if not move.owners or (who := self._one_of(self.pick(move.owners))) == MOD:
            return
        try:
            self._move(who, game, move)
        except Refusal as refusal:
            raise AssertionError(f"{who} cannot {move}: {refusal}") from None

    def _move(self, who, game, move):
        club, asked = self.club, move.question
        match move.task:
            case Task.ANSWER_CORRECTION:
                club.do(who, amendments.answer, game.id, asked.id, self.pick([True, False]))
            case Task.ANSWER_REPORT:
                club.do(who, reports.confirm, game.id, asked.id)
            case Task.ANSWER_CLAIM:
                club.do(who, claims.object_to, game.id, asked.id)
            case Task.ANSWER_OFFER:
                time = self.pick(scheduling.open_times(club.league, game, asked, club.now))
                club.do(who, scheduling.accept, game.id, asked.id, time)
            case Task.AGREE_TIME:
                time = min(club.now + DAY, max(club.league.deadline_of(game) or club.now + DAY, club.now + 1))
                club.do(who, scheduling.offer, game.id, [(time, time)])
            case Task.PLAY | Task.KEEP_TIME | Task.REPORT_LATE:
                self._report(who, game.id, Verdict.WIN)

    def _by_a_player(self):
        club, number = self.club, self.club.league.round + self.pick([1, 1, 2])
        if self.chance.random() < 0.4:
            self._report(self.pick(self.names), None, self.pick(list(SCORES)))
            return
        rule, *arguments = self.pick(
            [
                *[(entries.register,), (byes.request, number), (extra_games.seek,)] * 2,
                (byes.take_back, number),
                (leaving.drop,),
                (decklists.hand_in, "4 Bolt"),
            ]
        )
        club.do(self.pick(self.names), rule, *arguments)

    def _by_a_moderator(self):
        club, league, entry = self.club, self.club.league, self._entry()
        game, (name, values) = (
            self.pick(list(league.games) or [0]),
            self.pick(self.pick([sorted((SHAPES | self.shapes | self.settings).items()), self._catalogue()])),
        )
        self.pick(
            [
                *[lambda: self._rule(game, self.pick(list(Verdict)))] * 4,
                *[club.undo, lambda: club.undo(self.chance.randint(1, len(club.log)))] * 2,
                *[lambda: self._set(name, self.pick(values))] * 3,
                lambda: club.mod(decisions.postpone, game),
                lambda: club.mod(decisions.adjust, entry, Fraction(-1), "Late"),
                lambda: club.mod(leaving.drop_player, entry),
                lambda: club.mod(leaving.disqualify, entry, self.pick([False, True])),
                lambda: club.mod(leaving.strike_out, entry),
                lambda: club.mod(replacing.replace_player, entry, self._newcomer()),
                lambda: club.mod(strikes.forgive, entry),
                lambda: club.mod(set_times.set_time, game, club.now + DAY),
                lambda: club.mod(
                    byes.give,
                    entry,
                    max(league.round + self.pick([0, 1]), 1),
                    league.settings.requested_bye_points,
                ),
                lambda: club.mod(extra_games.add, entry, self._entry()),
                lambda: club.mod(groups.swap, entry, self._entry()),
                self._pause,
                lambda: club.do(None, privacy.erase, club.member(self.pick(self.names)).account, club.log),
            ]
        )()

    def _newcomer(self):
        self.names.append(self.pick([f"{self.names[0]} {len(self.names)}", *self.names[-2:]]))
        return self.club.member(self.names[-1])

    def _without_rounds(self):
        club, league, who, other = self.club, self.club.league, self.pick(self.names), self._entry()
        game = self.pick(list(league.games) or [0])
        steps = [
            *[lambda: club.do(who, challenges.challenge, other)] * 2,
            *[lambda: club.do(who, challenges.find)] * 3,
            *[
                lambda: club.do(
                    who, challenges.report_played, other, Verdict.WIN, "2-0", None, self._tallies()
                )
            ]
            * 2,
            lambda: club.do(who, weeks.start, game),
            lambda: club.mod(self.pick([games.add, games.pair]), other, self._entry()),
            lambda: club.mod(games.call_off, game),
        ]
        if league.challenges:
            asked = self.pick(list(league.challenges.values()))
            steps += [lambda: club.do(self._one_of(asked.to or other), challenges.accept, asked.id)] * 6
            steps += [lambda: club.do(self._one_of(asked.to or other), challenges.decline, asked.id)]
            steps += [lambda: club.do(self._one_of(asked.by), challenges.withdraw, asked.id)]
        self.pick(steps)()

    def _one_of(self, side):
        accounts = self.club.league.accounts_of(side)
        return next((name for name, it in self.club.members.items() if it.account in accounts), MOD)

    def _rule(self, game_id, verdict):
        if game := self.club.league.games.get(game_id):
            league, standing = self.club.league, game.decision and game.decision.result

            def rule(score):
                result = verdict.result()
                if result.played and league.settings.ranks_by_numbers:
                    result = typed_result(league, verdict, score, self._tallies())
                self.club.mod(decisions.rule, decisions.Ruling(game_id, result, None, standing))

            with_a_score(verdict, rule)

    def _with_teams(self):
        club, league, who = self.club, self.club.league, self.pick(self.names)
        if not league.teams:
            return
        team, entry = self.pick(list(league.teams)), self._entry()
        gap = line_ups.Gap(
            team, league.round + self.pick([0, 1]), self.chance.randint(1, league.settings.boards or 1)
        )
        free = list(line_ups.gaps(league)) if league.settings.has_boards else []
        self.pick(
            [
                lambda: club.do(who, rosters.create, f"Team of {who}"),
                lambda: club.do(who, rosters.ask_to_join, team),
                lambda: club.mod(rosters.answer, team, self.pick(league.teams[team].asking or [entry]), True),
                lambda: club.do(who, rosters.leave),
                lambda: club.mod(rosters.assign, league.name(team), None, entry),
                lambda: club.mod(rosters.move, team, entry, 1),
                lambda: club.mod(leaving.forfeit_match, team, league.round, False),
                *[lambda: club.mod(boards.choose, gap, self.pick([None, entry]))] * 3,
                *[lambda: club.do(who, boards.volunteer, self.pick(free or [gap]))] * 3,
                *[lambda: self._name_a_substitute(gap)] * 3,
            ]
        )()

    def _name_a_substitute(self, gap):
        club = self.club
        if club.league.settings.has_boards and (free := line_ups.free_substitutes(club.league, gap.round)):
            club.do(self.pick([MOD, self._one_of(gap.team)]), substitutes.name, gap, named := self.pick(free))
            if self.chance.random() < 0.7:
                club.do(self._one_of(named), substitutes.answer, gap, self.pick([True, True, False]))

    def _on_the_site(self):
        club, league = self.club, self.club.league
        if not (league.settings.site and league.games):
            return
        game = self.pick(league.open_games() or list(league.games.values()))
        who, note = league.name(self.pick(game.sides)), len(league.notes)
        white, black = self.chance.sample(site_names(league, game) or ["x", "y"], 2)
        link, ending = f"https://site.example/{len(club.log):08}", self.pick(list(Ending)[1:])
        played = SiteGame(link, ending, club.now, white, black, self.pick([(2700, 45), (2700, 45), (60, 0)]))
        club.on_site = None if self.chance.random() < 0.1 else [*(club.on_site or ()), played]
        club.wait(6 * HOUR)
        self.pick(
            [
                lambda: club.do(who, site_results.count, game.id, note + 1),
                lambda: club.do(who, site_results.disown, game.id, note + 9),
                lambda: club.do(who, site_results.dispute, game.id, "A warm-up"),
                lambda: None,
            ]
        )()

    def _wait(self):
        self.club.wait(self.pick([HOUR, DAY, 4 * DAY]))

    def _onward(self, ending=False):
        """The next thing that a diligent moderator would do."""
        club = self.club
        if club.league.restored_in:
            club.mod(restores.carry_on)
        for game in club.league.open_games():
            if game.round <= club.league.round:
                self._rule(game.id, self.pick([Verdict.WIN, Verdict.LOSS]))
        for pod in club.league.pods_to_play():
            club.mod(pod_results.rule, pod.id, () if pod.told else tuple((it,) for it in pod.sides))
        for match in unsettled(club.league):
            club.mod(boards.settle, match.id, match.first)
        if club.league.in_open_play and club.league.round and not club.league.played_out:
            if ending or self.chance.random() < 0.1:
                club.set(closes="in 2 hours")
                club.wait(4 * DAY)
        elif not club.league.played_out:
            club.next_round()
        elif club.league.stage.has_table:
            field = sum(knockout.can_qualify(club.league, it) for it in club.league.entries)
            if (size := min(club.league.settings.cut_size or 0, field)) > 1:
                club.mod(knockout.cut, size, knockout.by_lot(club.league, size))

    def finish(self):
        """Returns why it cannot be played out, if so."""
        for _ in range(40):
            before = self.club.league
            try:
                with speaking(before.language):
                    self._onward(ending=True)
            except Refusal as refusal:
                if before.settings.pairing is not Engine.DUTCH:
                    return str(refusal)
                self.club.set(pairing="swiss")  # as its refusals advise
            if self.club.league == before:
                return ""
        raise AssertionError("it goes on for ever")


class RandomSeries:
    """Two to four divisions, some side by side, each with a format of its own."""

    def __init__(self, seed):
        self.chance = chance = Random(seed)
        self.members, self.divisions = Club(0).members, []
        boards = chance.choice(SHAPES["boards"])
        for level, prefix in zip(
            chance.choice([(1, 2), (1, 2, 3), (1, 2, 2), (1, 1, 2, 2)]), "ABCD", strict=False
        ):
            place = {"series": "Club", "division": level, "promote": chance.choice([1, 2])}
            self.divisions.append(RandomSeason(chance.random(), prefix, self.members, boards=boards, **place))

    def open_the_next(self):
        """Returns whether it could be. Most answer their invitations."""
        old = [it.club for it in self.divisions]
        new = [WatchedClub(0, self.chance.random(), created=False) for _ in old]
        for club in new:
            club.members, club.now = self.members, max(it.now for it in old)
        for club in old:
            club.wait_until(new[0].now)
            club.mod(leagues.end)
        season, choices = [it.league for it in old], promotion.Choices()
        try:
            while tie := promotion.plan(season, choices).tie:
                choices = promotion.Choices((*choices.ahead, *tie.seats[: tie.places]))
        except Refusal as refusal:
            assert "never played" in str(refusal) or "Teams and single players" in str(refusal)
            return False

        def open_season(changes):
            before, after = changes[: len(old)], changes[len(old) :]
            invitations.open_season(before, after, "Club", choices, new[0].now + 7 * DAY, False)

        together([*old, *new], open_season)
        for club in new:
            for name, member in self.members.items():
                if member.account in club.league.accounts and name != MOD:
                    with suppress(Refusal):
                        club.do(name, self.chance.choice([entries.register] * 5 + [invitations.decline]))
        together(new, invitations.close)
        for division, club in zip(self.divisions, new, strict=True):
            own = (name for name, it in self.members.items() if club.league.entry_of(it.account))
            names = [it for it in own if not club.entry(it).left]
            division.backup = None
            division.club, division.names = club, [*names, f"New {self.chance.randrange(10**6)}"]
        return True
