"""A league in memory in which anything may happen, in any combination of its features."""

from contextlib import suppress
from fractions import Fraction
from random import Random

from core.errors import Refusal
from core.league.matches import unsettled
from core.league.records import Standing
from core.league.results import Verdict
from core.league.rules import decklists, extra_games, groups, knockout, leagues, privacy, set_times
from core.league.rules.deadlines import extensions
from core.league.rules.no_shows import strikes
from core.league.rules.open_play import challenges, games, weeks
from core.league.rules.registration import byes, entries, leaving, replacing
from core.league.rules.results import reports
from core.league.rules.results.checks import typed_result
from core.league.rules.rulings import decisions
from core.league.rules.seasons import invitations, promotion
from core.league.rules.sites import results as site_results
from core.league.rules.sites.links import set_link
from core.league.rules.sites.matching import Ending, SiteGame, site_names
from core.league.rules.teams import boards, line_ups, rosters, substitutes
from core.league.settings import DAY, HOUR
from tests.support.rules import MOD, Club, together

SHAPES = {
    "format": ["swiss", "swiss", "round-robin", "round-robin", "knockout", "open"],
    "any_order": ["off", "on"],
    "boards": ["off", "off", "1", "2", "3"],
    "groups": ["off", "off", "2"],
    "site": ["off", "lichess"],
}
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


class RandomSeason:
    shapes, settings, fewest = SHAPES, SETTINGS, 4

    def __init__(self, seed, prefix="P", members=None, **fixed):
        self.club = club = Club(0, seed)
        club.members = members or club.members
        self.chance, self.pick = club.chance, club.chance.choice
        shapes = self.shapes | {name: [value] for name, value in fixed.items()}
        for name, values in [*shapes.items(), *self.chance.sample(sorted(self.settings.items()), 7)]:
            with suppress(Refusal):
                club.set(**{name: self.pick(values)})
        size = club.league.settings.boards
        self.names = [
            f"{prefix}{it}"
            for it in range(self.chance.randint(self.fewest, self.fewest + 2) * (size or 1) + 3)
        ]
        for name in self.names[:-1]:
            club.join(name, rating=self.chance.randint(1200, 2200))
            if club.league.settings.site:
                club.do(None, set_link, club.entry(name).person, name, Standing.GOOD)
        if size:
            club.mod(rosters.make_all, rosters.balanced(club.league, size + (size == 1), None))

    def step(self):
        """Returns whether it was taken."""
        try:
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
        )

    def _entry(self):
        return self.pick(list(self.club.league.entries))

    def _tallies(self):
        return "3-1" if self.club.league.settings.tallies else None

    def _by_a_player(self):
        club, number = self.club, self.club.league.round + self.pick([1, 1, 2])
        verdict = self.pick([Verdict.WIN, Verdict.LOSS, Verdict.DRAW])
        rule, *arguments = self.pick(
            [
                *[
                    (
                        reports.report,
                        None,
                        verdict,
                        {Verdict.WIN: "2-0", Verdict.LOSS: "1-2"}.get(verdict, "1-1"),
                        None,
                        self._tallies(),
                    )
                ]
                * 6,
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
            self.pick(sorted((SHAPES | self.shapes | self.settings).items())),
        )
        self.pick(
            [
                *[lambda: self._rule(game, self.pick(list(Verdict)))] * 4,
                *[club.undo, lambda: club.undo(self.chance.randint(1, len(club.log)))] * 2,
                lambda: club.set(**{name: self.pick(values)}),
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
                lambda: club.mod(extensions.pause, club.now + 3 * DAY),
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
            result, league = verdict.result(), self.club.league
            if result.played and league.settings.ranks_by_numbers:
                score = {Verdict.WIN: "2-1", Verdict.LOSS: "0-2"}.get(verdict, "1-1")
                result = typed_result(league, verdict, score, self._tallies())
            self.club.mod(
                decisions.rule,
                decisions.Ruling(game_id, result, None, game.decision and game.decision.result),
            )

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
        for game in club.league.open_games():
            if game.round <= club.league.round:
                self._rule(game.id, self.pick([Verdict.WIN, Verdict.LOSS]))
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
                self._onward(ending=True)
            except Refusal as refusal:
                return str(refusal)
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
        new = [Club(0, self.chance.random(), created=False) for _ in old]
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
            division.club, division.names = club, [*names, f"New {self.chance.randrange(10**6)}"]
        return True
