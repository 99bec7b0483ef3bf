"""Open play: making games, their limits and their end, and the table."""

from fractions import Fraction

import pytest

from bot.views.buttons import own_play_row
from core import limits
from core.errors import Refusal
from core.formats import read_tournament
from core.league import archive, notices
from core.league.model import Basis, Challenge, Game
from core.league.ranks import winners
from core.league.results import Verdict
from core.league.rules import knockout, scheduling
from core.league.rules.archive import bring_in
from core.league.rules.deadlines import extensions
from core.league.rules.no_shows import claims
from core.league.rules.no_shows.strikes import strikes
from core.league.rules.open_play import challenges, games
from core.league.rules.registration import leaving
from core.league.rules.results import reports
from core.league.rules.rounds import seeding
from core.league.rules.rulings import cases
from core.league.rules.teams import rosters
from core.league.settings import DAY, HOUR, WEEK
from tests.support.open_play import Ladder
from tests.support.rules import START, Club

# Making a game


def test_a_challenge_that_is_accepted_is_an_ordinary_game():
    club = Ladder()
    club.wait(10 * DAY)
    game = club.arrange("Ann", "Bob")
    assert game.id in club.league.threads and club.league.deadline_of(game) == club.now + WEEK
    club.do("Ann", reports.report, game.id, Verdict.WIN)
    club.wait(DAY)
    assert club.between("Ann", "Bob").decision.basis is Basis.UNOPPOSED and club.replayed() == club.league


def test_a_challenge_lapses_after_three_days_and_a_player_has_three():
    club = Ladder(5)
    first = club.challenge("Ann", "Bob")
    club.challenge("Ann", "Cat")
    club.says("Ann", "Dan")
    with pytest.raises(Refusal, match="You have 3"):
        club.challenge("Ann", "Eve")
    club.wait(3 * DAY - 1)
    assert len(club.league.challenges) == 3
    club.wait(1)
    with pytest.raises(Refusal, match="has lapsed"):
        club.do("Bob", challenges.accept, first.id)
    assert not club.league.games and isinstance(club.challenge("Ann", "Eve"), Challenge)


def test_only_the_one_who_is_asked_can_answer():
    club = Ladder()
    made = club.says("Ann", "Bob")
    for name in ("Ann", "Cat"):
        with pytest.raises(Refusal, match="is for Bob"):
            club.do(name, challenges.accept, made.id)


def test_two_who_challenge_each_other_get_one_game():
    club = Ladder()
    club.challenge("Ann", "Bob")
    assert isinstance(club.challenge("Bob", "Ann"), Game)
    assert len(club.league.games) == 1 and not club.league.challenges


def test_finding_pairs_the_first_two_who_may_meet_and_prefers_a_like_score():
    club = Ladder(5).beats("Ann", "Bob").beats("Cat", "Dan")
    assert isinstance(club.do("Bob", challenges.find), Challenge)
    assert isinstance(club.do("Ann", challenges.find), Challenge), "those two have met"
    assert club.names(club.do("Cat", challenges.find).sides) == ["Ann", "Cat"]
    assert club.do("Cat", challenges.find) == club.between("Ann", "Cat"), "a double tap"
    assert club.names(club.do("Eve", challenges.find).sides) == ["Bob", "Eve"]


def test_nobody_is_paired_on_a_wish_of_last_week():
    club = Ladder()
    club.do("Ann", challenges.find)
    club.wait(3 * DAY)
    assert isinstance(club.do("Bob", challenges.find), Challenge)


def test_colours_even_out():
    club = Ladder(colours="on")
    club.arrange("Ann", "Bob")
    assert club.names(club.arrange("Ann", "Cat").sides) == ["Cat", "Ann"]


# A game that was simply played


@pytest.mark.parametrize("confirm_hours", [0, 24])
def test_silence_never_confirms_it(confirm_hours):
    club = Ladder(confirm_hours=confirm_hours, max_games=1)
    club.says("Ann", "Bob")
    assert games.games_left(club.league, club.id("Ann")) == 1
    club.wait(2 * WEEK)
    assert not club.league.games and club.notices(notices.ChallengeOff)[0].reported


def test_its_opponent_is_asked_again_a_day_before_it_lapses():
    club = Ladder()
    club.says("Ann", "Bob")
    club.wait(2 * DAY)
    assert [it.again for it in club.notices(notices.ChallengeCard)] == [False, True]
    club.wait(DAY)
    assert not club.league.challenges


def test_that_day_is_left_after_an_outage_too():
    club = Ladder()
    said = club.says("Ann", "Bob")
    club.outage(WEEK)
    club.wait(DAY - 1)
    assert club.do("Bob", challenges.accept, said.id).decision


@pytest.mark.parametrize(("verdict", "disputed"), [(Verdict.LOSS, False), (Verdict.WIN, True)])
def test_the_opponents_own_report_confirms_or_disputes_it(verdict, disputed):
    club = Ladder()
    club.says("Ann", "Bob")
    game = club.says("Bob", "Ann", verdict)
    club.wait(2 * WEEK)
    assert (cases.trouble(club.league, club.league.games[game.id]) is cases.Trouble.DISPUTED) == disputed
    assert club.points()["Ann"] == (0 if disputed else 1)


def test_a_second_report_never_overwrites_the_first():
    club = Ladder(max_meetings="off")
    first = club.says("Ann", "Bob")
    club.wait(HOUR)
    with pytest.raises(Refusal, match="still waiting"):
        club.says("Ann", "Bob", Verdict.LOSS)
    assert list(club.league.challenges.values()) == [first]


def test_it_needs_what_any_report_needs():
    with pytest.raises(Refusal, match="needs the score"):
        Ladder(preset="football").says("Ann", "Bob")
    with pytest.raises(Refusal, match="needs a link"):
        Ladder(require_evidence="on").says("Ann", "Bob")


# Limits


def test_max_games_holds_against_challenges_and_reports_that_race():
    club = Ladder(max_games=1)
    to_bob, played, from_dan = (
        club.challenge("Ann", "Bob"),
        club.says("Ann", "Cat"),
        club.challenge("Dan", "Ann"),
    )
    club.do("Bob", challenges.accept, to_bob.id)
    for name, late in (("Cat", played), ("Ann", from_dan)):
        with pytest.raises(Refusal):
            club.do(name, challenges.accept, late.id)
    assert len(club.league.games) == 1


def test_max_meetings_holds_against_a_challenge_and_a_report_that_race():
    club = Ladder()
    challenge, played = club.challenge("Ann", "Bob"), club.says("Bob", "Ann")
    club.do("Ann", challenges.accept, played.id)
    with pytest.raises(Refusal):
        club.do("Bob", challenges.accept, challenge.id)
    with pytest.raises(Refusal, match="have had their 1 game"):
        club.challenge("Ann", "Bob")
    assert Ladder(max_meetings="off").beats("Ann", *["Bob"] * 5).points()["Ann"] == 5


def test_an_undo_brings_no_game_back_past_a_limit():
    club = Ladder(max_games=1)
    club.arrange("Ann", "Bob")
    club.wait(WEEK)
    lapse = next(entry.number for entry in club.log if type(entry.events[0]).__name__ == "Lapsed")
    club.beats("Ann", "Cat")
    with pytest.raises(Refusal, match="used up their games"):
        club.undo(lapse)


def test_past_the_leagues_limit_a_game_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "GAMES", 2)
    with pytest.raises(Refusal, match="holds 2 games"):
        Ladder().beats("Ann", "Bob", "Cat", "Dan")


def test_those_kept_apart_and_leavers_cannot_be_met():
    club = Ladder()
    club.challenge("Ann", "Bob")
    club.challenge("Ann", "Cat")
    club.mod(seeding.keep_apart, 1, 2, True)
    club.do("Cat", leaving.drop)
    assert not club.league.challenges


# Time


def test_a_game_that_nobody_played_lapses_and_nobody_forfeits():
    club = Ladder(cut_size=2, auto_rule="on", max_games=1)
    game = club.arrange("Ann", "Bob")
    club.offer("Ann", club.now + DAY)
    club.wait(WEEK)
    assert club.league.games[game.id].void and not strikes(club.league, 1, 2)
    assert not club.notices(notices.RulingCard) and club.notices(notices.GameLapsed)
    assert club.beats("Ann", "Bob").points()["Ann"] == 1


def test_a_no_show_can_be_claimed_but_not_in_a_games_first_days():
    club = Ladder()
    club.wait(3 * WEEK)
    game = club.arrange("Ann", "Bob")
    assert club.do("Ann", claims.claim, game.id).claim is None
    club.do("Bob", scheduling.accept, game.id, club.offer("Ann", club.now + DAY).offers[-1].id)
    club.wait(DAY + HOUR // 2)
    club.do("Ann", claims.claim, game.id)
    club.wait(DAY)
    assert club.between("Ann", "Bob").decision.basis is Basis.NO_SHOW


def test_closes_cuts_a_game_short_and_ends_joining():
    club = Ladder(closes="in 10 days")
    club.wait(WEEK)
    club.join("Eve")
    assert club.league.deadline_of(club.arrange("Eve", "Ann")) == START + 10 * DAY
    club.wait(3 * DAY)
    assert club.league.played_out and club.notices(notices.RoundStandings)
    for late in (lambda: club.join("Fay"), lambda: club.challenge("Ann", "Bob")):
        with pytest.raises(Refusal, match="has ended"):
            late()
    club.set(closes="in 2 days")
    assert not club.league.played_out and club.arrange("Ann", "Bob")


def test_the_end_waits_for_a_game_reported_on_the_last_evening():
    club = Ladder(closes="in 10 days")
    club.wait(10 * DAY - HOUR)
    played = club.says("Ann", "Bob")
    club.wait(DAY)
    assert not club.league.played_out
    club.do("Bob", challenges.accept, played.id)
    assert club.league.played_out and club.names(winners(club.league)) == ["Ann"]


def test_a_pause_moves_the_end_the_games_and_the_challenges():
    club = Ladder(closes="in 10 days")
    game, asked = club.arrange("Ann", "Bob"), club.challenge("Cat", "Dan")
    club.mod(extensions.pause, club.now + WEEK)
    club.wait(WEEK + DAY)
    assert club.league.settings.closes == START + 17 * DAY and asked.id in club.league.challenges
    assert club.league.deadline_of(club.league.games[game.id]) == START + 2 * WEEK


def test_the_table_is_posted_weekly_if_it_changed():
    club, posts = Ladder(), []
    for opponent in (None, "Bob", None, "Cat"):
        if opponent:
            club.beats("Ann", opponent)
        club.wait(WEEK)
        posts.append(len(club.notices(notices.WeeklyStandings)))
    assert posts == [0, 1, 1, 2]


def test_the_start_cannot_be_undone_from_under_a_game():
    club = Ladder()
    start = next(
        entry.number for entry in club.log if any(type(it).__name__ == "Published" for it in entry.events)
    )
    club.beats("Ann", "Bob")
    with pytest.raises(Refusal, match="later ones depend"):
        club.undo(start)
    club.undo(len(club.log))
    club.undo(start)
    assert not (club.league.round or club.league.games) and club.replayed() == club.league


# The table


def the_example(**settings):
    """Ann won 2 of 4, and Bob 1 of 1."""
    club = Ladder(5, points="3/1/0", max_meetings="off", **settings)
    return club.beats("Ann", "Cat", "Dan").beats("Bob", "Ann").beats("Eve", "Ann").beats("Cat", "Eve", "Eve")


def of_ann_and_bob(club):
    return [row for row in club.table() if row[0] in ("Ann", "Bob")]


def test_the_worked_examples():
    assert of_ann_and_bob(the_example()) == [("Ann", 6), ("Bob", 3)]
    assert of_ann_and_bob(the_example(rank_by="average")) == [("Bob", 3), ("Ann", Fraction(3, 2))]
    club = the_example(rank_by="average", min_games=3)
    assert [name for name, _ in club.table()] == ["Cat", "Ann", "Eve", "Bob", "Dan"]
    assert "Bob stands below the line, and needs 2 more." in " ".join(club.why("Bob")[0].lines)
    assert "Below Eve, as Bob has under 3 games." in club.why("Bob")[0].lines


def test_level_points_from_fewer_games_rank_higher_and_a_week_off_is_no_bye():
    club = Ladder(5).beats("Ann", "Cat").beats("Dan", "Ann")
    club.wait(3 * WEEK)
    club.join("Fay")
    club.beats("Fay", "Ann", verdict=Verdict.DRAW).beats("Fay", "Cat", verdict=Verdict.DRAW)
    assert club.table()[:3] == [("Ann", Fraction(3, 2)), ("Dan", 1), ("Fay", 1)]
    tables = [section.table for section in club.why("Dan") if section.table]
    assert tables and all("Rd" not in table.heads and "no game" not in table.names for table in tables)


def test_ratings_start_at_1500_whatever_was_declared():
    """One win between two newcomers is worth 162 either way, by Glicko-2's formulas."""
    club = Ladder(0, rank_by="rating", min_games=1)
    club.join("Ann", rating=900)
    club.join("Bob", rating=2800)
    assert club.beats("Ann", "Bob").table() == [("Ann", 1662), ("Bob", 1338)]


def test_a_game_belongs_to_the_week_of_its_result_which_a_correction_leaves():
    together, apart = (Ladder(rank_by="rating", max_meetings=2).beats("Ann", "Bob") for _ in range(2))
    together.beats("Bob", "Ann")
    game = apart.arrange("Ann", "Bob")
    apart.wait(5 * DAY)
    apart.do(
        "Ann", reports.confirm, game.id, apart.do("Bob", reports.report, game.id, Verdict.WIN).reports[0].id
    )
    assert dict(together.table())["Bob"] == 1500 < dict(apart.table())["Bob"]
    together.wait(2 * WEEK)
    for verdict in (Verdict.DRAW, Verdict.WIN):
        together.rule("Bob", verdict)
    assert dict(together.table())["Bob"] == 1500


def test_under_five_games_a_rating_stands_below_the_rest():
    club = Ladder(rank_by="rating", max_meetings="off").beats("Ann", *["Bob"] * 5).beats("Cat", "Dan")
    assert [name for name, _ in club.table()] == ["Ann", "Bob", "Cat", "Dan"]


def test_a_cut_takes_only_those_with_enough_games():
    club = the_example(rank_by="average", min_games=3, cut_size=2, closes="in 1 day")
    with pytest.raises(Refusal, match="final table"):
        club.mod(knockout.cut, 2)
    club.wait(DAY)
    club.mod(knockout.cut, 2)
    assert club.pairs() == {"Ann-Cat"}
    assert club.finish_round().league.played_out and club.names(winners(club.league)) == ["Ann"]


def test_teams_that_play_as_one_side():
    club = Ladder(0, boards=1)
    for name in ("A1", "A2", "B1", "B2"):
        club.join(name)
        club.mod(rosters.assign, name[0], None, club.id(name))
    club.do("B2", challenges.accept, club.do("A1", challenges.report_played, club.id("B"), Verdict.WIN).id)
    assert club.table() == [("A", 1), ("B", 0)]


@pytest.mark.parametrize("rank_by", ["points", "average", "rating"])
def test_its_json_reads_back_to_the_same_table(rank_by):
    club = the_example(rank_by=rank_by)
    club.wait(WEEK)
    club.beats("Dan", "Bob").arrange("Ann", "Bob")
    copy = Club(0)
    copy.mod(bring_in, archive.read_archive(archive.export(club.league, "json").data))
    assert Ladder.table(copy) == club.table() and len(copy.league.undecided) == 1


def test_its_games_csv_has_every_game_and_can_be_brought_into_another():
    club, copy = the_example(), Club(0, format="open", points="3/1/0")
    event = read_tournament(archive.export(club.league, "games-csv").data)
    copy.mod(bring_in, archive.from_tournament(event, copy.league.settings, False))
    assert copy.points() == club.points() and copy.league.in_open_play


@pytest.mark.parametrize(
    "typed",
    [
        {"rounds": 3}, {"groups": 2}, {"boards": 2}, {"check_in": "on"}, {"chances": "on"},
        {"pairing": "dutch"},
        {"extra_games": "on"}, {"any_order": "on"}, {"unplayed_at_deadline": "draw"}, {"auto_rule": "on"},
        {"deadline": "Sunday 23:59"}, {"auto_advance": "results"}, {"bye_points": 0}, {"tiebreaks": "BH/C1"},
        {"tiebreaks": "PS"}, {"max_games": 2, "min_games": 3},
    ],
)  # fmt: skip
def test_what_makes_no_sense_is_refused(typed):
    with pytest.raises(Refusal):
        Club(format="open", **typed)


@pytest.mark.parametrize(
    "typed", [{"closes": "in 3 days"}, {"max_games": 6}, {"rank_by": "rating"}, {"any_order": "on"}]
)
def test_a_swiss_has_none_of_it_and_changing_to_one_takes_it_back(typed):
    with pytest.raises(Refusal):
        Club(**typed)
    club = Club(format="round-robin" if "any_order" in typed else "open", **typed)
    club.set(format="swiss")
    assert club.league.settings == Club().league.settings


def test_a_format_is_not_undone_from_under_its_settings():
    club = Club(format="open", rank_by="rating")
    with pytest.raises(Refusal, match="rank_by would have no place"):
        club.undo(2)


def test_any_order_is_not_undone_once_the_games_are_out():
    with pytest.raises(Refusal, match="later ones depend on it"):
        Ladder(format="round-robin", any_order="on").undo(3)


def test_a_double_tap_that_confirms_a_game_reports_no_second_one():
    club = Ladder(max_meetings="off")
    club.says("Ann", "Bob")
    club.says("Bob", "Ann", Verdict.LOSS)
    with pytest.raises(Refusal, match="just answered"):
        club.says("Bob", "Ann", Verdict.LOSS)


def test_a_report_waits_for_an_opponent_who_leaves_and_comes_back():
    club = Ladder()
    said = club.says("Ann", "Bob")
    club.do("Bob", leaving.drop)
    club.join("Bob")
    assert club.do("Bob", challenges.accept, said.id).winner == club.id("Ann")


def test_a_rating_needs_five_games_for_the_title_and_so_allows_no_lower_limit():
    club = Ladder(rank_by="rating").beats("Ann", "Bob")
    assert not winners(club.league) and not winners(Ladder().league)
    with pytest.raises(Refusal, match="would need 5 games"):
        club.set(max_games=3)


def test_whoever_has_nobody_left_to_play_is_offered_no_report_or_challenge():
    club = Club(2, format="open").next_round()
    assert len(own_play_row(club.league, club.id("Ann"))) == 3
    club.do("Ann", challenges.report_played, club.id("Bob"), Verdict.WIN)
    club.do("Bob", challenges.report_played, club.id("Ann"), Verdict.LOSS)
    assert len(own_play_row(club.league, club.id("Ann"))) == 1
