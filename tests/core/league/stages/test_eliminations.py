"""Single and double elimination of every size, with upsets, double forfeits, drops and undo."""

from collections import Counter
from random import Random

import pytest

from core.errors import Refusal
from core.league import archive, ranks
from core.league.results import Verdict
from core.league.rules import archive as archive_rules
from core.league.rules import knockout
from core.league.rules.registration import leaving
from tests.support.rules import Club


def play_out(club, verdict_for):
    """Checks on the way that nobody plays after their last allowed loss, and returns the losses."""
    lives, losses = 1 + (club.league.settings.elimination.value == "double"), Counter()
    while not club.league.played_out:
        club.next_round()
        games = club.league.games_in(club.league.round)
        assert len({side for it in games for side in it.sides}) == 2 * len(games)
        for game in games:
            if not club.league.stage.match_name(game).startswith("Third"):
                assert all(losses[side] < lives for side in game.sides)
            if not game.decision:
                club.rule(club.league.name(game.first), verdict_for(game))
            losses.update(it for it in game.sides if it != club.league.games[game.id].winner)
    return losses


def places(club):
    return {row.name: row.rank for row in club.league.stage.table().rows_by_group}


def favourite(game):
    return Verdict.WIN if game.first < game.second else Verdict.LOSS


@pytest.mark.parametrize("size", [*range(2, 19), 23, 31, 32, 33, 48, 64])
def test_nobody_is_out_before_their_second_loss_and_everyone_gets_a_place(size):
    club, chance = Club(size, format="knockout", elimination="double", threads="off"), Random(size)
    verdicts = [Verdict.WIN] * 5 + [Verdict.LOSS] * 5 + [Verdict.DOUBLE_FORFEIT] * (size % 2)
    losses = play_out(club, lambda _: chance.choice(verdicts))
    table, winners = club.league.stage.table(), ranks.winners(club.league)
    assert all(losses[it] == 2 for it in club.league.entries if it not in winners)
    assert all(losses[it] < 2 for it in winners) and len(winners) <= 1
    assert len(table.rows) == size and all(map(club.league.stage.how_far, club.league.entries))
    if size % 2 == 0:  # without double forfeits, each game is one loss
        assert len(club.league.games) in (2 * size - 2, 2 * size - 1)
        assert [row.rank for row in table.rows[:4]] == [1, 2, 3, 4][:size]


def test_favourites_of_eight_finish_in_the_usual_places():
    club = Club(8, format="knockout", elimination="double")
    play_out(club, favourite)
    assert list(places(club).values()) == [1, 2, 3, 4, 5, 5, 7, 7] and club.league.round == 6
    assert list(places(club))[:4] == ["Ann", "Bob", "Cat", "Dan"]


@pytest.mark.parametrize(("size", "rounds"), [(8, 2), (16, 3), (32, 5), (64, 5)])
def test_the_losers_bracket_has_no_rematch_in_its_first_rounds(size, rounds):
    for seed in range(3):
        club, chance = Club(size, format="knockout", elimination="double", threads="off"), Random(seed)
        play_out(club, lambda _, chance=chance: chance.choice([Verdict.WIN, Verdict.LOSS]))
        early = [frozenset(it.sides) for it in club.league.games.values() if it.round <= rounds + 1]
        assert len(set(early)) == len(early)


def test_the_grand_final_is_played_again_only_if_the_unbeaten_player_loses_it():
    club = Club(2, format="knockout", elimination="double").next_round()
    club.play("Ann")
    club.next_round().play("Ann")
    assert club.league.played_out and places(club) == {"Ann": 1, "Bob": 2}
    club.rule("Bob", Verdict.WIN)
    assert not club.league.played_out and not ranks.winners(club.league)
    club.next_round()
    with pytest.raises(Refusal, match="made from that winner"):
        club.rule("Ann", Verdict.WIN, round=2)
    club.play("Bob")
    assert club.league.played_out and places(club) == {"Bob": 1, "Ann": 2} and club.replayed() == club.league


def test_the_third_place_match_outranks_the_table():
    club = Club(4, rounds=1, tiebreaks="TPN").next_round().finish_round()
    club.mod(knockout.cut, 4, third_place=True)
    club.finish_round().next_round()
    assert club.pairs() == {"Ann-Bob", "Cat-Dan"}
    club.play("Bob")
    assert not club.league.played_out
    club.play("Dan")
    assert places(club) == {"Bob": 1, "Ann": 2, "Dan": 3, "Cat": 4}


@pytest.mark.parametrize("size", [2, 3, 5, 6, 12])
def test_a_third_place_match_fits_any_size(size):
    club = Club(size, format="knockout", third_place="on")
    play_out(club, favourite)
    assert list(places(club).values())[:4] == [1, 2, 3, 4][:size]


@pytest.mark.parametrize("elimination", ["single", "double"])
def test_a_leaver_forfeits_their_way_out_and_every_step_can_be_undone(elimination):
    club = Club(6, format="knockout", elimination=elimination).next_round()
    club.mod(leaving.drop_player, club.id("Ann"))
    for game in club.league.open_games():
        club.rule(club.league.name(game.first), favourite(game))
    play_out(club, favourite)
    assert next(iter(places(club))) == "Bob"
    while club.league.round:
        club.undo()
    assert not club.league.games and club.replayed() == club.league
    club.join("Gus")
    assert len(club.next_round().league.stage.seeds) == 7


def test_json_carries_a_double_knockout_in_mid_play():
    club = Club(5, format="knockout", elimination="double").next_round().finish_round().next_round()
    other = Club(0)
    other.mod(archive_rules.bring_in, archive.read_archive(archive.export(club.league, "json").data))
    for it in (club, other):
        for game in it.league.open_games():
            it.rule(it.league.name(game.first), favourite(game))
        play_out(it, favourite)
    assert places(other) == places(club)


def test_a_disqualified_champion_is_placed_below_the_winner():
    club = Club(format="knockout").next_round().finish_round().next_round().finish_round()
    club.mod(leaving.disqualify, club.id("Ann"), False)
    assert list(club.points()) == ["Bob", "Cat", "Dan", "Ann"]


def test_two_who_both_forfeit_are_placed_below_one_who_played():
    club = Club(format="knockout").next_round()
    club.rule("Ann", Verdict.DOUBLE_FORFEIT)
    club.finish_round().next_round()
    assert [(it.name, it.rank) for it in club.league.stage.table().rows_by_group] == [
        ("Bob", 1),
        ("Cat", 2),
        ("Ann", 3),
        ("Dan", 3),
    ]


def test_an_added_round_takes_back_a_declined_place():
    club = Club(rounds=1, cut_size=2).next_round().finish_round()
    club.do("Ann", leaving.drop)
    club.set(rounds=2)
    assert not club.next_round().entry("Ann").declined


def test_a_player_who_has_left_is_not_said_to_be_in_the_next_round():
    club = Club(5, format="knockout").next_round()
    club.do("Bob", leaving.drop)
    assert club.league.stage.how_far(club.id("Bob")) == "reached the semi-finals"
    assert club.league.stage.how_far(club.id("Ann")) == "is in the semi-finals"
