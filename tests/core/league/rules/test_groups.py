"""Groups, and the cut that follows them."""

from itertools import combinations, groupby, permutations, product
from random import Random

import pytest

from core.errors import Refusal
from core.formats import read_tournament
from core.league import archive, ranks
from core.league.crosstable import Crosstable
from core.league.groups import members
from core.league.results import Verdict
from core.league.rules import archive as archive_rules
from core.league.rules import extra_games, groups, knockout
from core.league.rules.registration import leaving, seats
from core.league.stages.brackets import kept_apart, seed_order
from tests.support.rules import Club


def dealt(club):
    return [" ".join(club.names(it)) for it in members(club.league)]


def played(club):
    while not club.league.played_out:
        club.next_round().finish_round()
    return club


def test_seeds_snake_through_the_groups():
    assert dealt(Club(8, groups=3)) == ["Ann Fay Gus", "Bob Eve Hal", "Cat Dan"]


def test_a_swap_holds_when_others_join_and_can_be_undone():
    club = Club(5, groups=2)
    club.mod(groups.swap, club.id("Ann"), club.id("Bob"))
    swap = len(club.log)
    club.join("Fay", rating=2000)
    assert dealt(club) == ["Bob Dan Eve", "Fay Ann Cat"]
    club.undo(swap)
    assert dealt(club) == ["Fay Cat Dan", "Ann Bob Eve"]
    with pytest.raises(Refusal, match="Both are in Group B"):
        club.mod(groups.swap, club.id("Ann"), club.id("Bob"))


def test_round_1_fixes_them_and_a_latecomer_goes_to_the_smallest():
    club = Club(5, groups=2, rounds=3).next_round()
    with pytest.raises(Refusal, match="fixed"):
        club.mod(groups.swap, club.id("Ann"), club.id("Bob"))
    club.join("Fay", rating=2000)
    assert dealt(club) == ["Ann Dan Eve", "Fay Bob Cat"]
    with pytest.raises(Refusal, match="different groups"):
        club.mod(extra_games.add, club.id("Fay"), club.id("Eve"))
    assert club.replayed() == club.league


def test_a_group_needs_two_players():
    with pytest.raises(Refusal, match="Group A has fewer than two"):
        Club(3, groups=2).draft()


def test_those_who_miss_the_check_in_leave_no_group_short():
    club = Club(6, groups=2, check_in="on", format="round-robin")
    for name in ("Ann", "Cat", "Eve", "Fay"):
        club.do(name, seats.check_in)
    assert club.next_round().pairs() == {"Ann-Fay", "Cat-Eve"}


@pytest.mark.parametrize("engine", ["swiss", "dutch"])
def test_each_group_of_a_swiss_has_its_own_pairs_and_bye(engine):
    if engine == "dutch":
        pytest.importorskip("gacrux")
    club = Club(6, groups=2, pairing=engine)
    club.draft(("Ann", None))
    club.draft(("Bob", "Fay"))
    assert club.next_round().pairs() == {"Dan-Eve", "Bob-Fay"}
    assert club.names(club.league.rounds[1].byes) == ["Ann", "Cat"]
    club.finish_round()
    with pytest.raises(Refusal, match="different groups"):
        club.draft(("Ann", "Bob"))


def test_unequal_round_robins_play_everyone_in_the_group_once():
    club = played(Club(9, groups=2, format="round-robin"))
    met = sorted(tuple(sorted(it.sides)) for it in club.league.games.values())
    assert met == sorted(pair for it in members(club.league) for pair in combinations(it, 2))
    assert [it.tournament.rounds for it in Crosstable(club.league).groups] == [5, 3]
    assert club.names(ranks.winners(club.league)) == ["Ann", "Bob"]


def test_the_best_of_the_next_place_goes_by_points_per_game():
    club = played(Club(7, groups=2, format="round-robin"))
    assert dealt(club) == ["Ann Dan Eve", "Bob Cat Fay Gus"]
    club.rule("Ann", Verdict.DRAW, round=club_round(club, "Ann", "Dan"))
    # Ann and Dan share 1.5 of 2, and Cat has 2 of 3. Bob, with 3 of 3, is the best winner.
    line = knockout.cut_line(club.league, 3)
    assert (club.names(line.through), line.places_left) == (["Bob", "Ann", "Dan"], 0)
    line = knockout.cut_line(club.league, 2)
    assert (club.names(line.through), club.names(line.tied)) == (["Bob"], ["Ann", "Dan"])


def club_round(club, one, other):
    return next(
        it.round for it in club.league.games.values() if {*it.sides} == {club.id(one), club.id(other)}
    )


def test_a_tie_between_groups_is_the_moderators_to_settle():
    club = played(Club(9, groups=3, format="round-robin"))
    line = knockout.cut_line(club.league, 4)
    assert (sorted(club.names(line.tied)), line.places_left) == (["Dan", "Eve", "Fay"], 1)
    club.mod(knockout.cut, 4, [club.id("Fay")])
    assert set(club.names(club.league.cut.seeds)) == {"Ann", "Bob", "Cat", "Fay"}


def test_whoever_declines_is_replaced_from_their_own_group():
    club = played(Club(8, groups=2, format="round-robin"))
    club.do("Dan", leaving.drop)
    club.mod(knockout.cut, 4)
    assert club.pairs() == {"Ann-Cat", "Bob-Eve"}


def meetings(qualifiers, order):
    """How many group-mates could meet in each round."""
    depth = (len(order) - 1).bit_length()
    lines = {seed - 1: line for line, seed in enumerate(seed_order(2**depth))}
    mates = [
        it for it in combinations(range(len(order)), 2) if len({qualifiers[order[at]][0] for at in it}) == 1
    ]
    return [sum((lines[a] ^ lines[b]).bit_length() == at for a, b in mates) for at in range(1, depth)]


@pytest.mark.parametrize(
    ("count", "size"), [(2, 4), (2, 6), (2, 8), (3, 6), (3, 8), (4, 8), (3, 9), (5, 10), (4, 12)]
)
def test_no_other_seeding_keeps_group_mates_apart_for_longer(count, size):
    chance = Random(size)
    for _ in range(3):
        everyone = [(it, place) for place in range(1, 9) for it in chance.sample(range(count), count)]
        qualifiers = everyone[:size]
        byes = 2 ** (size - 1).bit_length() - size
        kinds = [(place, at < byes) for at, (_, place) in enumerate(qualifiers)]
        tiers = [[*it] for _, it in groupby(range(size), kinds.__getitem__)]
        ways = product(*([it] if qualifiers[it[0]][1] == 1 else permutations(it) for it in tiers))
        best = min(meetings(qualifiers, [at for tier in way for at in tier]) for way in ways)
        assert meetings(qualifiers, kept_apart(qualifiers)) == best


@pytest.mark.parametrize("kind", ["swiss", "round-robin"])
def test_groups_come_back_from_json(kind):
    club = Club(7, groups=2, format=kind)
    club.mod(groups.swap, club.id("Ann"), club.id("Bob"))
    club.next_round().finish_round().next_round()
    other = Club(0)
    other.mod(archive_rules.bring_in, archive.read_archive(archive.export(club.league, "json").data))
    assert (dealt(other), other.points()) == (dealt(club), club.points())
    for file in ("trf", "games-csv"):
        assert len(read_tournament(archive.export(club.league, file).data).games) == len(club.league.games)
    assert b"Group B" in archive.export(club.league, "csv").data
