"""“Sure” and “out” in a league, against what its rules then let happen."""

from bisect import bisect_left, bisect_right
from contextlib import suppress
from copy import deepcopy
from fractions import Fraction
from random import Random

from core.chances import ANY, Verdict
from core.chances.bounds import by_points
from core.chances.proof import by_every_result
from core.errors import Refusal
from core.league import results
from core.league.chances import can_ask, race_of
from core.league.crosstable import Crosstable
from core.league.events import StatusChanged
from core.league.model import Status
from core.league.rules import extra_games
from core.league.rules.knockout import can_qualify
from core.league.rules.registration import byes, leaving
from core.league.rules.rounds import drafts
from core.league.rules.rulings import decisions
from tests.support.rules import NAMES, Club

WIN, LOSS, DRAW = results.Verdict.WIN, results.Verdict.LOSS, results.Verdict.DRAW
NO_SHOW = results.Verdict.FORFEIT_LOSS


def verdicts(club):
    race, table = race_of(club.league), Crosstable(club.league)
    found = by_points(race)
    by_every_result(race, found)
    playing = (entry for entry in table.numbers if can_qualify(club.league, entry))
    return {club.league.name(entry): found[table.numbers[entry], ANY] for entry in playing}


def league_of(players, **settings):
    return Club(
        players, **{"chances": "on", "sign_ups": "on", "strike_limit": "off", "threads": "off"} | settings
    )


def two_ahead(**settings):
    """After two rounds, Ann and Bob have 2 points, Cat has 1.5, Dan 0.5, and Eve and Fay none."""
    club = league_of(6, **{"rounds": 3, "cut_size": 2, "tiebreaks": "off"} | settings)
    for pairs, last in (("Ann Dan,Bob Eve,Cat Fay", WIN), ("Ann Eve,Bob Fay,Cat Dan", DRAW)):
        for pair in pairs.split(","):
            club.draft(tuple(pair.split()))
        club.mod(drafts.publish)
        for name, verdict in (("Ann", WIN), ("Bob", WIN), ("Cat", last)):
            club.rule(name, verdict)
    return club


def test_a_leaver_who_may_come_back_leaves_it_open_and_one_who_cannot_does_not():
    club = two_ahead()
    club.do("Cat", leaving.drop)
    assert verdicts(club)["Bob"] is Verdict.OPEN  # Cat can rejoin, and end on 2.5
    club.next_round()  # the last, without Cat
    assert verdicts(club)["Bob"] is Verdict.IN


def test_somebody_disqualified_is_not_waited_for():
    club = two_ahead()
    club.mod(leaving.disqualify, club.id("Cat"), False)
    assert verdicts(club)["Bob"] is Verdict.IN


def test_leaving_in_the_last_round_can_be_undone_with_its_forfeit():
    club = two_ahead()
    club.draft(("Bob", "Cat"))
    club.mod(drafts.publish)
    club.do("Cat", leaving.drop)
    assert verdicts(club)["Bob"] is Verdict.OPEN
    club.undo()
    club.rule("Cat", WIN)
    club.finish_round()
    assert list(club.points())[:3] == ["Ann", "Cat", "Bob"]


def test_the_waitlist_counts_although_sign_ups_are_closed():
    club = league_of(4, rounds=3, cut_size=2, player_cap=4, late_entry_points="win")
    club.join("Eve")
    club.set(sign_ups="off")
    club.next_round().finish_round().next_round().finish_round()
    assert race_of(club.league).newcomers == 3


def test_a_leader_who_has_left_for_good_still_holds_first_place():
    club = two_ahead(cut_size="off")
    club.mod(decisions.adjust, club.id("Ann"), Fraction(2), "Bonus")
    club.do("Ann", leaving.drop)
    club.next_round()
    assert verdicts(club)["Bob"] is Verdict.OUT


def step(club, chance, asked):
    """Something that happens in a league. Once chances are `asked` for, nobody leaves or is benched."""
    league, name = club.league, chance.choice(NAMES[: len(club.league.entries) + 1])
    drops = [entry.number for entry in club.log if is_a_drop(entry)]
    due = [game for game in league.open_games() if game.round <= league.round]
    endings = [WIN, LOSS, DRAW] if asked and league.settings.strike_limit else [WIN, LOSS, DRAW, NO_SHOW]
    with suppress(Refusal):
        match chance.randrange(10):
            case 0 if not asked:
                club.do(name, leaving.drop)
            case 1:
                club.join(name)
            case 2 if asked and drops:
                club.undo(chance.choice(drops))
            case 3 if asked:
                for holder in league.rounds[league.round].byes_to_claim:
                    club.do(league.name(holder), byes.claim, league.round)
            case _ if due:
                club.rule(league.name(due[0].first), chance.choice(endings), round=due[0].round)
            case _:
                club.next_round()


def is_a_drop(entry):
    first = entry.events[0]
    return isinstance(first, StatusChanged) and first.status is Status.DROPPED


def near_the_end(chance):
    shape = chance.choice([{"rounds": 3}, {"rounds": 4, "strike_limit": 1}, {"format": "round-robin"}])
    places, games_left = chance.randint(2, 3), chance.randint(1, 4)
    club = league_of(chance.randint(5, 7), cut_size=places, **shape).next_round()
    for _ in range(200):
        league = club.league
        if len(league.undecided) + 3 * (league.table_rounds - len(league.rounds)) > games_left:
            step(club, chance, asked=False)
    return club


def places_at_the_end(club, chance):
    """By name: the best and the worst that a lot could give, among those who can make the cut."""
    while not club.league.played_out:
        step(club, chance, asked=True)
    table = Crosstable(club.league)
    rows = [row for row in table.standings if can_qualify(club.league, table.entries[row.number])]
    ranks = [row.rank for row in rows]
    return {row.name: (bisect_left(ranks, row.rank) + 1, bisect_right(ranks, row.rank)) for row in rows}


def test_no_finish_belies_a_verdict():
    checked = 0
    for chance in map(Random, [*range(20), 62, 63, 89]):  # in the last three, a return decides a place
        club = near_the_end(chance)
        said = verdicts(club) if can_ask(club.league) else {}
        for _ in range(10):
            for name, (best, worst) in places_at_the_end(deepcopy(club), chance).items():
                assert said.get(name) is not Verdict.IN or worst <= club.league.settings.cut_size
                assert said.get(name) is not Verdict.OUT or best > club.league.settings.cut_size
                checked += said.get(name) in (Verdict.IN, Verdict.OUT)
    assert checked > 200


def test_a_forfeit_win_is_not_safe_while_a_game_can_be_added_in_its_place():
    club = two_ahead()
    for pair in (("Ann", "Fay"), ("Bob", "Dan")):
        club.draft(pair)
    club.mod(drafts.publish)
    club.rule("Dan", NO_SHOW)
    assert verdicts(club)["Bob"] is Verdict.IN
    club.rule("Fay", NO_SHOW)
    assert verdicts(club)["Cat"] is verdicts(club)["Bob"] is Verdict.OPEN
    club.mod(extra_games.add, club.id("Ann"), club.id("Bob"))
    club.rule("Ann", WIN)
    club.rule("Cat", WIN)
    assert list(club.points())[:3] == ["Ann", "Cat", "Bob"]
