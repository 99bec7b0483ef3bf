"""A round robin whose fixtures are all open from the start."""

import pytest

from core.errors import Refusal
from core.league import archive, notices
from core.league.model import Basis
from core.league.results import Verdict
from core.league.rules import scheduling
from core.league.rules.archive import bring_in
from core.league.rules.deadlines import extensions
from core.league.rules.no_shows import claims
from core.league.rules.open_play import weeks
from core.league.rules.results import reports
from core.league.settings import DAY, HOUR, WEEK
from tests.support.invariants import placing
from tests.support.open_play import Ladder
from tests.support.rules import START, Club


def any_order(players=4, **settings):
    return Ladder(players, **{"format": "round-robin", "any_order": "on"} | settings)


def test_every_fixture_is_open_until_it_closes_which_is_a_round_length_for_each():
    club = any_order(6)
    assert len(club.league.undecided) == 15 and not club.league.threads
    assert {club.league.deadline_of(game) for game in club.league.open_games()} == {START + 5 * WEEK}
    assert club.league.settings.closes == START + 5 * WEEK


def test_closes_and_the_deadline_move_together():
    club = any_order(closes="in 6 weeks")
    club.mod(extensions.extend_round, DAY)
    assert club.league.settings.closes == START + 43 * DAY
    club.set(closes="in 50 days")
    assert club.league.deadline_of(club.between("Ann", "Bob")) == START + 50 * DAY
    club.undo(len(club.log))
    assert club.league.settings.closes == club.league.rounds[1].deadline == START + 43 * DAY


@pytest.mark.parametrize(
    "step",
    [
        lambda club, game: club.do("Ann", weeks.start, game),
        lambda club, game: club.do("Cat", reports.report, game, Verdict.WIN),
        lambda club, game: club.do("Ann", scheduling.offer, game, [(START + DAY, START + DAY)]),
    ],
)
def test_a_thread_opens_when_either_player_starts_on_the_game(step):
    club = any_order()
    step(club, game := club.between("Ann", "Cat").id)
    assert list(club.league.threads) == [game]


def test_any_game_stands_by_silence_and_can_be_claimed():
    club = any_order()
    club.do("Ann", reports.report, club.between("Ann", "Cat").id, Verdict.WIN)
    game = club.do("Bob", scheduling.offer, club.between("Bob", "Dan").id, [(START + DAY, START + DAY)])
    club.do("Dan", scheduling.accept, game.id, game.offers[0].id)
    club.wait(DAY + HOUR // 2)
    club.do("Bob", claims.claim, game.id)
    club.wait(DAY)
    bases = [club.between(*pair).decision.basis for pair in (("Ann", "Cat"), ("Bob", "Dan"))]
    assert bases == [Basis.UNOPPOSED, Basis.NO_SHOW]


def test_a_fixture_that_nobody_has_asked_for_cannot_be_claimed():
    club = any_order()
    club.wait(2 * WEEK)
    assert club.do("Ann", claims.claim, club.between("Ann", "Bob").id).claim is None


def test_a_step_that_names_no_game_is_refused():
    with pytest.raises(Refusal, match="has 3 games open"):
        any_order().do("Ann", reports.concede, None)


def test_whoever_is_behind_is_reminded_weekly():
    """Three games in three weeks: one is due after the first, and two after the second."""
    club = any_order().beats("Ann", "Bob")
    club.wait(WEEK)
    club.beats("Ann", "Cat")
    club.wait(WEEK)
    reminded = [club.names(sorted(notice.entries)) for notice in club.notices(notices.BehindThePace)]
    assert reminded == [["Cat", "Dan"], ["Bob", "Cat", "Dan"]]
    assert weeks.behind(club.league, club.now) == {2: 1, 3: 1, 4: 2}


def test_what_is_left_at_the_end_goes_by_the_rule_for_unplayed_games():
    club = any_order(unplayed_at_deadline="nothing").beats("Ann", "Bob", "Cat")
    club.wait(3 * WEEK)
    assert club.league.played_out and list(club.points().values()) == [2, 0, 0, 0]
    assert not club.notices(notices.RulingCard)


@pytest.mark.parametrize("shape", [{}, {"format": "double-round-robin"}, {"groups": 2}])
@pytest.mark.parametrize("players", [5, 6])
def test_its_table_is_that_of_the_same_games_in_rounds_and_reads_back(players, shape):
    typed = {"format": "round-robin", "preset": "chess"} | shape
    loose, in_rounds, copy = any_order(players, **typed), Club(players, **typed).next_round(), Club(0)
    for club in (loose, in_rounds):
        for game in reversed(club.league.open_games()):
            verdict = (Verdict.WIN, Verdict.DRAW, Verdict.LOSS)[(game.first * 5 + game.second) % 3]
            first, second = club.names(game.sides)
            club.do(
                second,
                reports.confirm,
                game.id,
                club.do(first, reports.report, game.id, verdict).reports[0].id,
            )
    copy.mod(bring_in, archive.read_archive(archive.export(loose.league, "json").data))
    assert loose.league.played_out and placing(loose.league) == placing(in_rounds.league) == placing(
        copy.league
    )
