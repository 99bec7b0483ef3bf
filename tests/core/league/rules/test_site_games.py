"""Which game on a site is the league game, and what follows. Ann has White against Cat, for a week."""

import pytest
from msgspec.structs import replace

from core.errors import Refusal
from core.league.model import Basis
from core.league.records import Standing
from core.league.results import Verdict
from core.league.rules import extra_games, leagues
from core.league.rules.deadlines import extensions
from core.league.rules.registration import leaving
from core.league.rules.results import reports
from core.league.rules.rounds import drafts
from core.league.rules.rulings.cases import Trouble, trouble
from core.league.rules.rulings.suggestions import suggest
from core.league.rules.sites import challenges, links, matching, results, sightings
from core.league.rules.sites.matching import Ending, SiteGame
from core.league.settings import DAY, HOUR, WEEK
from core.league.sightings import Miss
from core.tournament import Outcome
from tests.support.rules import START, Club

LINK, OTHER_LINK = "https://lichess.org/abcdefgh", "https://lichess.org/ijklmnop"
SWAPPED = {"white": "cat", "black": "ann"}
BLITZ = {"clock": (180, 2)}


def link(club, name, account):
    club.do(None, links.set_link, club.entry(name).person, account, Standing.GOOD)


def league(players=4, **typed):
    club = Club(players, **{"site": "lichess", "site_game": "45+45 rated", "colours": "on", **typed})
    for entry in club.league.active_entries():
        link(club, club.league.name(entry.id), club.league.name(entry.id))
    if club.league.stage.has_fixtures:
        return club.next_round()
    club.draft(("Ann", "Cat"))
    club.mod(drafts.publish)
    assert club.names(club.game("Ann").sides) == ["Ann", "Cat"]
    return club


@pytest.fixture
def club():
    return league(rounds=3)


def seen(**differences):
    """Ann wins a game that is right in every way."""
    game = SiteGame(LINK, Ending.WHITE_WON, START, "ann", "cat", clock=(45 * 60, 45), rated=True)
    return replace(game, **differences)


def answer(club, found, pasted=()):
    game = club.game("Ann")
    return results.Answer(game.id, matching.site_names(club.league, game), found, pasted)


def show(club, *found):
    club.on_site = list(found)
    club.do(None, results.take_in, answer(club, found))


def misses(club, game, elsewhere=()):
    return matching.misses(club.league, club.game("Ann"), game, elsewhere)


def to_choose(club):
    return club.names(sightings.to_choose(club.league, club.game("Ann")))


def press(club, name, rule, sighting=0):
    game = club.game(name)
    club.do(name, rule, game.id, game.look.sightings[sighting].note)


def case(club):
    return trouble(club.league, club.game("Ann"))


# Whether it is the league game


@pytest.mark.parametrize(
    ("differences", "expected"),
    [
        ({}, ()),
        ({"ending": Ending.DRAWN}, ()),
        ({"began": START + WEEK}, ()),
        ({"began": START + WEEK + 1}, (Miss.LATE,)),
        ({"began": START - 1}, (Miss.EARLY,)),
        ({"ending": Ending.UNKNOWN}, (Miss.UNKNOWN,)),
        ({"ending": Ending.ABORTED}, (Miss.ABORTED,)),
        ({"ending": Ending.UNFINISHED}, (Miss.UNFINISHED,)),
        ({"black": "dan"}, (Miss.PLAYERS,)),
        (SWAPPED, (Miss.COLOURS,)),
        (BLITZ, (Miss.CLOCK,)),
        ({"variant": "chess960"}, (Miss.VARIANT,)),
        ({"rated": False}, (Miss.RATED,)),
    ],
)
def test_only_a_game_that_is_right_in_every_way_is_entered(club, differences, expected):
    assert misses(club, seen(**differences)) == expected
    show(club, seen(**differences))
    assert bool(club.outcome("Ann")) == (not expected)


@pytest.mark.parametrize(
    ("typed", "differences", "expected"),
    [
        ({"colours": "off"}, SWAPPED, ()),
        ({"site_game": "45+45"}, {"rated": False}, ()),
        ({"site_game": "45+45 casual"}, {}, (Miss.RATED,)),
        ({"site_game": "45+45 chess960"}, {"variant": "chess960"}, ()),
        ({"site_game": "off"}, BLITZ, ()),
        ({"site_game": "off"}, {"variant": "chess960"}, (Miss.VARIANT,)),
        ({"round_length": "off"}, {"began": START + 9 * WEEK}, ()),
        ({"match_length": 3}, {}, (Miss.PART,)),
    ],
)
def test_the_settings_say_what_is_right(typed, differences, expected):
    assert misses(league(**typed), seen(**differences)) == expected


@pytest.mark.parametrize("require_score", ["on", "off"])
@pytest.mark.parametrize(
    ("differences", "verdict", "score"),
    [
        ({}, Verdict.WIN, "1-0"),
        ({"ending": Ending.BLACK_WON}, Verdict.LOSS, "0-1"),
        ({"ending": Ending.DRAWN}, Verdict.DRAW, "0.5-0.5"),
        (SWAPPED, Verdict.LOSS, "0-1"),
    ],
)
def test_the_result_goes_to_whoever_won_there(differences, verdict, score, require_score):
    club = league(colours="off", require_score=require_score)
    show(club, seen(**differences))
    decision = club.game("Ann").decision
    assert decision.result == verdict.result(score if require_score == "on" else None)
    assert decision.basis is Basis.SITE


def test_a_game_counts_once(club):
    assert misses(club, seen(), elsewhere=[LINK]) == (Miss.COUNTED,)
    show(club, seen(began=START + HOUR))
    club.finish_round().draft(("Ann", "Cat"))
    club.mod(drafts.publish)
    assert misses(club, seen(began=START + HOUR)) == (Miss.COUNTED,)
    assert misses(club, seen(link=OTHER_LINK)) == ()
    club.rule("Ann", Verdict.FORFEIT_WIN, round=1)
    assert misses(club, seen(began=START + HOUR)) == ()


def test_a_game_made_by_the_bot_keeps_its_terms_and_is_for_that_pairing_alone(club):
    club.do("Ann", challenges.keep, club.game("Ann").id, LINK, club.league.settings.site_game)
    club.set(site_game="3+2")
    assert misses(club, seen()) == () and misses(club, seen(link=OTHER_LINK)) == (Miss.CLOCK,)
    for game_link, taken in ((LINK, True), (OTHER_LINK, False)):
        assert matching.is_taken(club.league, game_link, other_than=club.game("Bob").id) == taken


@pytest.mark.parametrize(
    ("differences", "stands"),
    [
        ({"ending": Ending.UNKNOWN}, True),
        ({"ending": Ending.UNFINISHED}, True),
        ({"ending": Ending.ABORTED}, False),
        ({"ending": Ending.ABORTED, "link": OTHER_LINK}, True),
    ],
)
def test_the_game_made_by_the_bot_is_offered_until_it_is_over(club, differences, stands):
    club.do("Ann", challenges.keep, club.game("Ann").id, LINK, club.league.settings.site_game)
    show(club, seen(**differences))
    assert bool(challenges.open_challenge(club.league, club.game("Ann"), club.now)) == stands


def test_a_game_from_before_the_round_was_published_again_is_for_the_players_to_pick(club):
    club.wait(HOUR)
    club.undo(club.league.rounds[1].log)
    club.draft(("Ann", "Cat"))
    club.mod(drafts.publish)
    assert misses(club, seen(began=START + 1)) == (Miss.UNPAIRED,)


@pytest.mark.parametrize("meanwhile", ["a ruling", "another account", "the round is withdrawn"])
def test_an_answer_that_was_overtaken_changes_nothing(club, meanwhile):
    late = answer(club, [seen(white="ann2"), seen(link=OTHER_LINK)])
    if meanwhile == "a ruling":
        club.rule("Ann", Verdict.LOSS)
    elif meanwhile == "another account":
        link(club, "Ann", "Ann2")
    else:
        club.undo(club.league.rounds[1].log)
    steps = len(club.log)
    club.do(None, results.take_in, late)
    club.do(None, results.note_looks, [late], club.now)
    assert len(club.log) == steps


def test_nothing_is_looked_up_without_both_accounts(club):
    link(club, "Cat", "")
    link(club, club.league.name(club.game("Bob").first), "")
    assert not any(matching.site_names(club.league, game) for game in club.league.open_games())


def test_an_evening_of_blitz_does_not_crowd_out_the_league_game(club):
    show(club, *(seen(link=f"https://lichess.org/blitz{number}", **BLITZ) for number in range(9)))
    assert len(club.game("Ann").look.sightings) == results.MOST
    show(club, seen())
    assert club.outcome("Ann") is Outcome.WIN


def test_a_link_that_was_pasted_while_the_game_ran_counts_once_it_is_over(club):
    club.do(None, results.take_in, answer(club, [], [seen(ending=Ending.UNFINISHED)]))
    assert [sighting.misses for sighting in club.game("Ann").look.sightings] == [(Miss.UNFINISHED,)]
    show(club, seen())
    assert club.outcome("Ann") is Outcome.WIN


# The players choose


def test_of_two_games_that_fit_one_player_picks_and_the_other_confirms():
    club = league(require_score="on")
    show(club, seen(), seen(link=OTHER_LINK, ending=Ending.BLACK_WON))
    assert club.outcome("Ann") is None and to_choose(club) == ["Ann", "Cat"]
    press(club, "Cat", results.count, 1)
    game = club.game("Ann")
    assert club.outcome("Ann") is None and case(club) is None
    club.do("Ann", reports.confirm, game.id, game.reports[-1].id)
    assert club.game("Ann").decision.result == Verdict.LOSS.result("0-1")


def test_it_takes_both_players_to_set_a_game_aside(club):
    show(club, seen(**BLITZ))
    for _ in range(2):
        press(club, "Ann", results.disown)
    assert to_choose(club) == ["Cat"] and sightings.doubt(club.league, club.game("Ann")) and not case(club)
    press(club, "Cat", results.disown)
    assert to_choose(club) == [] and not sightings.doubt(club.league, club.game("Ann"))
    for rule in (results.count, results.disown):
        with pytest.raises(Refusal, match=r"no longer count|set aside already"):
            press(club, "Ann", rule)


def test_a_game_that_turned_up_since_is_not_set_aside_unseen(club):
    show(club, seen(**BLITZ), seen(link=OTHER_LINK, **BLITZ))
    press(club, "Ann", results.disown)
    assert to_choose(club) == ["Ann", "Cat"]


def test_a_game_that_a_player_spoke_against_is_not_entered_even_if_it_comes_to_fit(club):
    show(club, seen(**BLITZ))
    press(club, "Cat", results.disown)
    club.set(site_game="3+2")
    show(club, seen(**BLITZ))
    assert club.outcome("Ann") is None and to_choose(club) == ["Ann"]


@pytest.mark.parametrize("order", [1, -1])
def test_if_the_players_differ_a_moderator_rules(club, order):
    show(club, seen(**BLITZ))
    for name, rule in [("Ann", results.count), ("Cat", results.disown)][::order]:
        press(club, name, rule)
    with pytest.raises(Refusal, match="You have reported"):
        press(club, "Ann", results.disown)
    club.wait(2 * DAY)
    assert case(club) is Trouble.DISPUTED


def test_one_game_of_a_longer_match_neither_counts_nor_contradicts_its_report():
    club = league(match_length=3)
    show(club, seen())
    assert to_choose(club) == []
    with pytest.raises(Refusal, match="no longer count"):
        press(club, "Ann", results.count)
    club.report("Cat")
    club.wait(DAY)
    assert club.outcome("Cat") is Outcome.WIN


# Reports and disputes


@pytest.mark.parametrize("confirm_hours", [0, 24])
@pytest.mark.parametrize(
    ("found", "outcome", "expected"),
    [
        ([], Outcome.WIN, None),
        ([seen(**BLITZ)], None, Trouble.CONTRADICTED),
        ([seen(**BLITZ), seen(link=OTHER_LINK, **SWAPPED)], Outcome.WIN, None),
        ([seen(ending=Ending.UNFINISHED)], None, None),
        ([seen(ending=Ending.ODD)], Outcome.WIN, None),
    ],
    ids=["nothing", "she lost", "one each", "running", "an odd ending"],
)
def test_silence_confirms_no_report_that_the_site_casts_doubt_on(found, outcome, expected, confirm_hours):
    club = league(confirm_hours=confirm_hours)
    show(club, *found)
    club.report("Cat")
    assert case(club) is expected
    club.wait(DAY)
    assert club.outcome("Cat") is outcome


def test_a_disputed_game_is_left_to_the_moderator_with_the_sites_result_as_the_suggestion(club):
    club.report("Ann")
    club.report("Cat")
    show(club, seen())
    assert case(club) is Trouble.DISPUTED
    assert suggest(club.league, club.game("Ann")).result == Verdict.WIN.result()


def test_a_report_does_not_take_the_sites_result_back(club):
    club.report("Ann")
    show(club, seen())
    with pytest.raises(Refusal, match="already decided"):
        club.report("Cat")


def test_a_dispute_with_a_reason_takes_the_sites_result_back(club):
    show(club, seen())
    game = club.game("Ann").id
    with pytest.raises(Refusal, match="Say what is wrong"):
        club.do("Cat", results.dispute, game, " ")
    club.do("Cat", results.dispute, game, "That was a warm-up.")
    club.wait(DAY)
    assert club.outcome("Ann") is None and case(club) is Trouble.DISPUTED
    with pytest.raises(Refusal, match="already been taken back"):
        club.do("Ann", results.dispute, game, "It was not.")


@pytest.mark.parametrize("since", ["the next round", "a ruling", "the end"])
def test_it_can_be_disputed_only_while_it_is_the_sites_and_its_round_lasts(club, since):
    show(club, seen())
    if since == "a ruling":
        club.rule("Ann", Verdict.DRAW)
    elif since == "the end":
        club.mod(leagues.end)
    else:
        club.finish_round().next_round()
    assert not results.can_be_disputed(club.league, club.game("Ann", 1))
    with pytest.raises(Refusal, match=r"already decided|has ended"):
        club.do("Cat", results.dispute, club.game("Ann", 1).id, "That was a warm-up.")


def test_an_odd_ending_is_for_a_moderator_whose_answer_can_be_more_time(club):
    show(club, seen(ending=Ending.ODD, **BLITZ))
    assert case(club) is None
    show(club, seen(ending=Ending.ODD, link=OTHER_LINK))
    assert case(club) is Trouble.ODD_ENDING
    club.mod(extensions.extend_game, club.game("Ann").id, DAY)
    club.wait(DAY)
    assert case(club) is None


# Before a forfeit


def stood_up():
    club = league(auto_rule="on")
    club.play("Bob")
    club.offer("Ann", START + 2 * DAY)
    return club


@pytest.mark.parametrize(
    ("found", "outcome"),
    [
        ([], Outcome.FORFEIT_LOSS),
        ([seen(ending=Ending.ABORTED)], Outcome.FORFEIT_LOSS),
        ([seen(began=START - 1)], Outcome.FORFEIT_LOSS),
        ([seen(ending=Ending.BLACK_WON)], Outcome.WIN),
        ([seen(**BLITZ)], None),
        ([seen(ending=Ending.UNFINISHED)], None),
        ([seen(ending=Ending.ODD)], None),
        (None, None),
    ],
    ids=["nothing", "aborted", "early", "she won", "a near miss", "running", "odd", "the site is down"],
)
def test_the_site_is_asked_at_the_last_moment(found, outcome):
    club = stood_up()
    club.wait(WEEK - 1)
    club.on_site = found
    club.wait(1)
    assert club.outcome("Cat") is outcome and bool(case(club)) == (outcome is None)


@pytest.mark.parametrize(("day", "outcome"), [(1, Outcome.FORFEIT_LOSS), (6, None)])
def test_a_failed_look_is_forgotten_unless_the_last_call_was_out(day, outcome):
    club = stood_up()
    club.wait(day * DAY + HOUR)
    club.do(None, results.take_in, answer(club, None))
    club.wait(WEEK)
    assert club.outcome("Cat") is outcome


def test_a_game_that_was_running_is_not_forgotten_while_the_site_is_down(club):
    show(club, seen(ending=Ending.UNFINISHED))
    club.on_site = None
    club.wait(HOUR)
    club.report("Cat")
    club.wait(DAY)
    assert club.outcome("Cat") is None


@pytest.mark.parametrize("differences", [BLITZ, {"ending": Ending.UNFINISHED}])
def test_turning_the_site_off_forfeits_nobody_who_met_there_and_holds_up_no_report(differences):
    club = stood_up()
    show(club, seen(**differences))
    club.set(site="off")
    club.wait(WEEK)
    assert club.outcome("Cat") is None
    club.report("Cat")
    club.wait(DAY)
    assert club.outcome("Cat") is Outcome.WIN


def test_a_draw_in_a_knockout_is_not_entered_but_shows_that_they_met():
    club = league(2, format="knockout", colours="off")
    show(club, seen(ending=Ending.DRAWN, black="bob"))
    assert club.outcome("Ann") is None and sightings.have_met(club.league, club.game("Ann"))
    show(club, seen(link=OTHER_LINK, black="bob"))
    assert club.outcome("Ann") is Outcome.WIN


@pytest.mark.parametrize(("found", "outcome"), [([], Outcome.FORFEIT_LOSS), ([seen(**BLITZ)], None)])
def test_a_leaver_does_not_forfeit_a_game_that_may_have_been_played(club, found, outcome):
    show(club, *found)
    club.do("Ann", leaving.drop)
    assert club.outcome("Ann") is outcome


def test_a_game_from_before_an_added_pairing_is_for_the_players_to_pick(club):
    club.wait(HOUR)
    for name in ("Cat", "Dan"):
        club.do(name, leaving.drop)
    club.mod(extra_games.add, club.id("Ann"), club.id("Bob"))
    assert misses(club, seen(black="bob")) == (Miss.UNPAIRED,)
    assert misses(club, seen(black="bob", began=club.now)) == ()


@pytest.mark.parametrize("hours", [0, 0.25])
@pytest.mark.parametrize(
    ("ending", "outcome", "basis"),
    [(Ending.BLACK_WON, Outcome.LOSS, Basis.SITE), (Ending.ABORTED, Outcome.WIN, Basis.UNOPPOSED)],
)
def test_a_report_in_mid_game_waits_for_its_end(hours, ending, outcome, basis):
    club = league(rounds=3, confirm_hours=hours)
    show(club, seen(ending=Ending.UNFINISHED))
    club.report("Ann")
    club.wait(HOUR)
    assert club.outcome("Ann") is None
    club.on_site = [seen(ending=ending)]
    club.wait(HOUR)
    assert (club.outcome("Ann"), club.game("Ann").decision.basis) == (outcome, basis)
