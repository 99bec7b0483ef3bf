"""One of each kind of card, from short scenes played at the rules."""

from fractions import Fraction
from functools import cache
from itertools import count

from msgspec.structs import replace

import bot.cogs  # noqa: F401 (each feature registers its cards)
from bot.render.notices import CARDS, render
from core.league import notices
from core.league.change import Change
from core.league.direct import copies
from core.league.records import Standing
from core.league.results import Verdict
from core.league.rules import extra_games, knockout, leagues, restores, scheduling, set_times
from core.league.rules.deadlines import automatic, extensions, reminders
from core.league.rules.no_shows import claims
from core.league.rules.open_play import challenges as open_play
from core.league.rules.pods import results as pods
from core.league.rules.registration import absentees, approval, byes, leaving, replacing
from core.league.rules.results import amendments, reports
from core.league.rules.rulings import calls, decisions
from core.league.rules.sites import challenges, links
from core.league.rules.sites.matching import Ending, SiteGame
from core.league.rules.teams import boards, rosters, substitutes
from core.league.rules.teams.line_ups import Gap
from core.league.settings import DAY, HOUR
from tests.support.random_season import RandomSeries
from tests.support.rules import Club

KINDS = [kind for kind in CARDS if kind is not notices.Screenshot]  # that one only deletes a message
_cards = {}


def _keep(club, *sent):
    for notice in sent:
        if type(notice) in KINDS and type(notice) not in _cards:
            messages = render(club.league, notice, club.now)
            if not messages[0].outdated:
                _cards[type(notice)] = messages


class Stage(Club):
    """A league with a moderators' channel, which keeps the first card of each kind that it would post."""

    def __init__(self, *args, **settings):
        super().__init__(*args, **settings)
        self.mod(Change.keep, replace(self.league.home, moderator_channel=3))

    def save(self, change):
        super().save(change)
        _keep(self, *change.notices)

    def with_teams(self, names):
        for team in names:
            for board in (1, 2):
                self.join(f"{team}{board}")
                self.mod(rosters.assign, team, None, self.id(f"{team}{board}"))
        return self


def signing_up():
    club = Stage(check_in="on")
    club.set(approve_sign_ups="on")
    club.join("Eve")
    club.do(None, absentees.note, [club.member("Ann").account])
    club.mod(byes.give, club.id("Bob"), 1, club.league.settings.requested_bye_points)
    later = Stage(0, player_cap=2)
    later.mod(leagues.invite, Stage().league)
    for name in ("Ann", "Bob", "Cat"):
        later.join(name)
    later.do("Ann", leaving.drop)


def a_game():
    club = Stage(rounds=3, live_standings="on").next_round()
    offer = club.offer("Ann", club.now + DAY).offers[-1]
    club.do("Cat", scheduling.accept, 1, offer.id)
    club.wait(DAY)
    club.do("Ann", scheduling.arrive, 1)
    club.do("Ann", claims.claim, 1)
    club.wait(HOUR)
    club.do("Ann", claims.claim, 1)
    club.do("Cat", claims.object_to, 1, club.game("Ann").claim.id, "I was there")
    club.do("Bob", reminders.ask_for_time, 2)
    club.mod(reminders.nudge)
    club.finish_round()
    amendment = club.do("Dan", amendments.propose, 2, Verdict.WIN).amendment
    club.do("Bob", amendments.answer, 2, amendment.id, True)


def rulings():
    club = Stage(rounds=3).next_round()
    club.do("Ann", calls.call_moderator, 1, "We need help")
    club.mod(decisions.ask_for_evidence, 1)
    club.mod(extensions.extend_game, 1, DAY)
    club.mod(extensions.extend_round, DAY)
    club.mod(extensions.move_round, club.now + 5 * DAY)
    club.mod(decisions.postpone, 2)
    club.mod(decisions.adjust, club.id("Ann"), Fraction(-1), "Late")
    club.rule("Ann", Verdict.WIN)
    club.undo()
    club.set(points="3/1/0", rounds=4)
    club.mod(extensions.pause, club.now + DAY)
    club.mod(leaving.drop_player, club.id("Ann"))
    Stage().next_round().undo()
    club.mod(leagues.end)


def the_clock():
    club = Stage(6, rounds=3, auto_rule="on", auto_advance="Thursday 12:00", review_time="1h").next_round()
    club.wait(9 * DAY)
    club.go_ahead()
    club.wait(7 * DAY)
    club = Stage(rounds=3, auto_advance="Thursday 12:00").next_round()
    club.wait(10 * DAY)
    club.finish_round().wait(HOUR)
    club.do(None, automatic.hold)


def extra():
    club = Stage(5, extra_games="on").next_round()
    club.do("Cat", reports.concede, None)
    club.do("Eve", extra_games.seek)
    club.mod(extra_games.count_friendly, club.do("Ann", extra_games.seek).id)
    club.undo()
    club.do("Eve", leaving.drop)


def a_cut():
    club = Stage(rounds=1, cut_size=2).next_round().finish_round()
    club.do("Dan", leaving.drop)
    club.mod(knockout.cut, 2, knockout.by_lot(club.league, 2))


def teams():
    club = Stage(0, boards=2, format="knockout").with_teams("ABCD")
    club.do("Sub", rosters.ask_to_join, club.id("A"))
    club.do("A2", byes.request, 1)
    club.do("Sub", boards.volunteer, Gap(club.id("A"), 1, 2))
    club.do("A1", boards.back_to_the_roster, club.id("A"))
    club.next_round()
    club.do("Sub", boards.volunteer, Gap(club.id("A"), 1, 2))
    for name in ("B1", "B2"):
        club.play(name, Verdict.DRAW)
    _keep(club, notices.TeamNameToCheck(club.id("A")))


def on_a_site():
    club = Stage(site="lichess", site_game="45+45")
    for name in ("Ann", "Bob", "Cat", "Dan"):
        club.do(None, links.set_link, club.entry(name).person, name, Standing.FLAGGED)
    _keep(club, notices.BadStanding((club.id("Ann"),)))
    club.next_round()
    club.do("Ann", challenges.keep, 1, "https://lichess.org/madegame", club.league.settings.site_game)
    club.on_site = [
        SiteGame("https://lichess.org/fitsgame", Ending.WHITE_WON, club.now, "ann", "cat", (2700, 45)),
        SiteGame("https://lichess.org/fastgame", Ending.WHITE_WON, club.now, "bob", "dan", (60, 0)),
    ]
    club.wait(6 * HOUR)


def without_rounds():
    club = Stage(format="open").next_round()
    club.do("Bob", open_play.decline, club.do("Ann", open_play.challenge, club.id("Bob")).id)
    club.do("Dan", open_play.accept, club.do("Cat", open_play.challenge, club.id("Dan")).id)
    club.wait(8 * DAY)
    club = Stage(format="round-robin", any_order="on", strike_limit=1).next_round()
    club.rule("Ann", Verdict.FORFEIT_LOSS)
    club.mod(replacing.replace_player, club.id("Ann"), club.member("Eve"))
    club.set(unplayed_at_deadline="draw")
    club.wait(30 * DAY)


def reaching_players():
    club = Stage(approve_sign_ups="on", feed_channel="5")
    club.mod(approval.approve, list(club.league.entries))
    club.next_round().play("Ann")
    club.mod(set_times.set_time, 2, club.now + DAY)
    club.undo()
    _keep(club, *(copy for _, copy in copies(club.league, notices.GameOn(2, 1))))


def at_tables():
    club = Stage(8, preset="commander", seeding="entry").next_round()
    club.do("Ann", pods.report, 1, ((club.id("Ann"),),))
    club.do("Bob", pods.dispute, 1, "I won")
    club.mod(pods.mark_absent, 1, club.id("Cat"), True)
    club.wait(8 * DAY)


def a_substitute():
    club = Stage(0, boards=2).with_teams("AB").next_round()
    club.join("Sub")
    club.do("A2", substitutes.name, gap := Gap(club.id("A"), 1, 2), club.id("Sub"))
    club.do("Sub", substitutes.answer, gap, False)
    _keep(club, notices.TeamsDropped((club.id("A"),)))


def a_new_season():
    for series in map(RandomSeries, count()):
        for division in series.divisions:
            division.finish()
        if series.open_the_next():
            break
    _keep(series.divisions[0].club, notices.SeasonInvitation(), notices.Moved((1,), 1, away=False))


def from_the_host():
    club = Stage().next_round()
    club.do(None, restores.note, club.now, 0, False, True)
    _keep(club, notices.Alert(notices.Problem.TIMERS, 1), notices.JoiningNarrowed())
    _keep(club, notices.RedrawRefused(1, (1,), club.now))


@cache
def cards():
    """The messages of each, by its kind of notice."""
    for scene in (
        signing_up, a_game, rulings, the_clock, extra, a_cut, teams, on_a_site, a_new_season, from_the_host,
        without_rounds, a_substitute, reaching_players, at_tables,
    ):  # fmt: skip
        scene()
    return _cards
