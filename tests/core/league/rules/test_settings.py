"""Changing a setting."""

import pytest

from core.errors import Refusal
from core.language import LANGUAGES, speaking
from core.league import notices
from core.league.rules.settings import configure_all
from core.league.settings import HOUR, MINUTE
from core.league.settings.catalogue import SETTINGS
from core.league.settings.words import parse_value
from tests.support.rules import Club


def test_only_a_moderator_changes_a_setting():
    with pytest.raises(Refusal, match="Only moderators"):
        Club().do("Ann", configure_all, {"rounds": "5"})


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("points", "3/1", "like 1/0.5/0"),
        ("points", "0/1/3", "win worth more"),
        ("rounds", "0", "from 1 to 128"),
        ("rounds", "129", "from 1 to 128"),
        ("colours", "maybe", "on or off"),
        ("tiebreaks", "BX", "BH"),
        ("awarded_score", "0-2", "winner's number first"),
    ],
)
def test_a_value_that_does_not_fit_is_refused(name, text, advice):
    with pytest.raises(Refusal, match=f"{SETTINGS[name].title()}.*{advice}"):
        Club().set(**{name: text})


def test_setting_the_same_value_logs_nothing():
    club = Club()
    before = list(club.log)
    club.set(confirm_hours=24)
    assert club.log == before


def test_a_change_of_scoring_in_play_asks_first_and_is_announced():
    club = Club()
    club.mod(configure_all, {"points": "2/1/0"})
    club.next_round().play("Ann")
    with pytest.raises(Refusal, match="confirmation"):
        club.mod(configure_all, {"points": "3/1/0"})
    club.mod(configure_all, {"points": "3/1/0"}, confirmed=True)
    assert club.points()["Ann"] == 3
    assert [it.settings for it in club.notices(notices.Rescored)] == [("points",)]


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [("format", "round-robin", "fixed"), ("check_in", "on", "round 1"), ("rounds", "1", "2 or more")],
)
def test_a_setting_cannot_contradict_the_play_so_far(name, text, why):
    club = Club().next_round().finish_round().next_round()
    with pytest.raises(Refusal, match=why):
        club.set(**{name: text})


def test_the_player_role_cannot_be_the_moderator_role():
    with pytest.raises(Refusal, match="different roles"):
        Club(moderator_role=7).set(player_role=7)


def test_a_preset_leaves_nothing_of_the_one_before():
    club = Club(preset="magic")
    assert (club.league.settings.points.win, club.league.settings.match_length) == (3, 3)
    club.set(preset="chess")
    settings = club.league.settings
    assert (settings.points.win, settings.match_length, settings.require_score) == (1, None, False)
    assert settings.colours


@pytest.mark.parametrize(
    ("chosen", "tiebreaks"),
    [({}, ("DE", "WIN")), ({"preset": "chess"}, ("DE", "SB", "WIN")), ({"tiebreaks": "WIN"}, ("WIN",))],
)
def test_a_round_robin_replaces_only_the_stock_tiebreaks(chosen, tiebreaks):
    club = Club(**chosen)
    club.set(format="round-robin")
    assert club.league.settings.tiebreaks == tiebreaks


def test_a_short_round_shrinks_only_the_windows_that_were_not_set():
    club = Club(claim_hours=2)
    club.set(round_length="50m")
    settings = club.league.settings
    assert (settings.confirm_hours * HOUR, settings.review_time) == (9 * MINUTE, 2 * MINUTE)
    assert settings.claim_hours == 2


RUGBY = {"tallies": "Tries", "bonuses": "Tries at least 4: +1; lost by at most 7: +1"}


@pytest.mark.parametrize("preset", ["none", "football", "chess", "best-of", "score"])
def test_a_preset_keeps_the_tallies_and_bonuses(preset):
    club = Club(preset="magic", **RUGBY)
    club.set(preset=preset)
    assert {name: SETTINGS[name].shown(club.league) for name in RUGBY} == RUGBY


@pytest.mark.parametrize(
    ("language", "name", "typed", "english"),
    [
        ("fr", "confirm_hours", "48 heures", "48"),
        ("de", "claim_hours", "2 Tage", "48"),
        ("es", "round_length", "3 días", "3 days"),
        ("en", "confirm_hours", "15 minutes", "0.25"),
        ("en", "claim_hours", "20 min", "0.3334"),
        ("fr", "format", "suisse", "swiss"),
        ("de", "format", "Schweizer", "swiss"),
        ("de", "format", "K.-o.", "knockout"),
        ("fr", "confirm_hours", "jamais", "off"),
        ("pt-BR", "format", "suico", "swiss"),
        ("fr", "sign_ups", "non", "closed"),
        ("de", "sign_ups", "aus", "closed"),
        ("de", "strike_limit", "aus", "off"),
        ("es", "tiebreaks", "Victorias, BH", "WIN, BH"),
    ],
)
def test_a_value_is_read_in_the_leagues_language(language, name, typed, english):
    club = Club(format="round-robin")
    with speaking(LANGUAGES[language]):
        club.set(**{name: typed})
    assert SETTINGS[name].shown(club.league) == english


@pytest.mark.parametrize(
    "code,name,typed,english",
    [
        ("fr", "table_size", "de 3 à 5 joueurs", "3-5"),
        ("de", "table_size", "3 bis 5", "3-5"),
        ("fr", "categories", "U1600 et U2000", "U1600, U2000"),
        ("fr", "tiebreaks", "BH, SB et Victoires", "BH, SB, WIN"),
        ("es", "tallies", "Ensayos y Drops", "Ensayos, Drops"),
        ("pt-BR", "place_points", "4, 2,5 e 1", "4, 2.5, 1"),
    ],
)
def test_a_list_or_a_range_is_read_in_the_language(code, name, typed, english):
    meant = parse_value(SETTINGS[name], english)
    with speaking(LANGUAGES[code]):
        assert parse_value(SETTINGS[name], typed) == meant


def test_a_word_out_of_a_formats_name_is_not_taken_for_it():
    """“Ida” is a single leg, though only the name of the double round robin has it."""
    with speaking(LANGUAGES["es"]), pytest.raises(Refusal):
        Club().set(format="ida")
