"""Leagues of every shape for the public page, and a reader for its HTML."""

from html.parser import HTMLParser
from random import Random

from core.league.results import Verdict
from core.league.rules import knockout, leagues
from tests.support.rules import Club

NAMES = [
    *("Amara Okafor", "Maximiliana Featherstonehaugh-Cholmondeley", "山田太郎", "Дмитрий 🐉", "<b>Bold</b>"),
    *("ليلى حسن", "Bruno", "Chiyo", "Dev Patel", "Elif", "Farid", "Greta", "Hugo"),
]


def club_of(players=13, **settings):
    club = Club(0, threads="off", strike_limit="off", **settings)
    for at, name in enumerate(NAMES[:players]):
        club.join(name, rating=2100 - 55 * at)
    return club


def play(club, rounds=None, leave_open=0):
    chance = Random(1)
    while not club.league.played_out and club.league.round != rounds:
        # A cut publishes its own first round.
        league = (club.next_round() if club.league.round_complete or not club.league.round else club).league
        verdicts = [Verdict.WIN] * 4 + [Verdict.LOSS] * 3 + [Verdict.FORFEIT_WIN]
        verdicts += [Verdict.DRAW] * 2 * league.stage.has_draws
        for game in league.games_in(league.round)[leave_open * (league.round == rounds) :]:
            club.rule(league.name(game.first), chance.choice(verdicts))
    return club


def ended(club):
    club.mod(leagues.end)
    return club


def with_a_playoff():
    club = play(club_of(format="round-robin", groups=3, cut_size=6, third_place="on"))
    club.mod(knockout.cut, 6, knockout.by_lot(club.league, 6))
    return play(club)


SHAPES = {
    "empty": lambda: club_of(0),
    "empty knockout": lambda: club_of(0, format="knockout"),
    "empty groups": lambda: ended(club_of(0, groups=2)),
    "signing up": lambda: club_of(groups=2),
    "knockout to come": lambda: club_of(format="knockout"),
    "swiss": lambda: play(club_of(preset="chess", rounds=6, cut_size=4, categories="U1600, U1900"), 4, 2),
    "ended early": lambda: ended(play(club_of(5, preset="magic", require_score="off", rounds=4), 2, 1)),
    "round robin": lambda: play(club_of(6, format="double-round-robin"), 6, 1),
    "groups": with_a_playoff,
    "knockout": lambda: ended(play(club_of(format="knockout"))),
    "double": lambda: play(club_of(7, format="knockout", elimination="double"), 4, 1),
}


class Html(HTMLParser):
    """Its tags, its links, and the words of each section."""

    def __init__(self, data):
        super().__init__()
        self.tags, self.links, self.sections, self._section = set(), [], {"": ""}, ""
        self.feed(data if isinstance(data, str) else data.decode())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.add(tag)
        self.links += [attributes["href"]] if tag == "a" else []
        if tag == "section":
            self._section = attributes["id"]
            self.sections[self._section] = ""

    def handle_data(self, data):
        if self.lasttag != "style" and data.strip():
            self.sections[self._section] += f"{data.strip()} "
