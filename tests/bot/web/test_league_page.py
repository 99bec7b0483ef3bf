"""What the page and its JSON hold, and what they never do."""

import json
import re
from fractions import Fraction

import pytest

from bot.web import profiles, standings
from bot.web.league_page import as_html, as_json, page_of
from bot.web.words import public
from core.league.results import Verdict
from core.league.rules import decklists
from core.league.rules.registration import entries, leaving
from core.league.rules.rounds import drafts
from core.league.rules.rulings import decisions
from tests.support.pages import SHAPES, Html
from tests.support.rules import Club

ID = "123456789012345678"
SECTIONS = {
    "empty": set(),
    "empty knockout": set(),
    "empty groups": set(),
    "signing up": {"players"},
    "knockout to come": {"players"},
    "swiss": {"players", "rounds", "crosstable"},
    "ended early": {"players", "rounds", "crosstable"},
    "round robin": {"players", "rounds", "crosstable"},
    "groups": {"players", "rounds", "crosstable", "bracket"},
    "knockout": {"players", "rounds", "bracket"},
    "double": {"players", "rounds", "bracket"},
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_of_league_is_one_file_whose_links_all_lead_somewhere(shape):
    league = SHAPES[shape]().league
    page = Html(as_html(league))
    own = {f"p{number}" for number in range(1, len(league.entries) + 1)}
    assert set(page.sections) == {"", "standings", "about", *SECTIONS[shape], *own}
    assert {it.removeprefix("#") for it in page.links} == set(page.sections) - {""}
    listed = {line["name"] for table in json.loads(as_json(league))["tables"] for line in table["standings"]}
    assert listed == set(map(league.name, league.entries))
    assert all(name in page.sections["standings"] for name in listed)


def test_the_figures_are_those_worked_out_by_hand():
    club = Club(4, format="round-robin", tiebreaks="SB")
    for _ in range(3):
        club.next_round().finish_round()
    club.rule("Dan", Verdict.WIN, "2-1", round=next(n for n in (1, 2, 3) if club.opponent("Dan", n) == "Ann"))
    # Ann beat Bob (2) and Cat (1); Bob beat Cat and Dan (1); Dan beat Ann (2); Cat beat Dan.
    [table] = json.loads(as_json(club.league))["tables"]
    lines = [(it["rank"], it["name"], it["points"], it["tiebreaks"]["SB"]) for it in table["standings"]]
    assert lines == [(1, "Ann", "2", "3"), (2, "Bob", "2", "2"), (3, "Dan", "1", "2"), (4, "Cat", "1", "1")]
    page = Html(as_html(club.league))
    assert re.search("Winner Ann", page.sections[""])
    assert "Dan 1–2" in page.sections["p1"] and "Ann 2–1" in page.sections["p4"]
    assert "Sonneborn-Berger: 3 against 2" in page.sections["p1"]


def test_names_stay_text_and_no_id_reason_or_evidence_is_shown():
    club = Club(
        3, about=f"Ask <@{ID}> in <#{ID}> <script>", how_to_play=f"https://discord.com/channels/{ID}/1"
    )
    hostile = '<img src=x onerror="go()">{{ 7*7 }}'
    for member, name in (("Dan", hostile), ("Eve", f"<@{ID}>"), ("Fay", "https://evil.example")):
        club.do(member, entries.register, entries.Details(name=name, game_name="handle-in-game"))
    club.next_round()
    club.rule("Ann", Verdict.WIN, reason="private https://proof.example")
    club.mod(decisions.adjust, club.id("Bob"), Fraction(-1), "private too")
    for data in (as_html(club.league), as_json(club.league)):
        assert not re.search(rb"\d{17}|private|proof\.example|handle-in-game", data)
        assert b"-1 by a moderator" in data
    page = Html(as_html(club.league))
    assert hostile in page.sections["standings"] and not page.tags & {"img", "script"}
    assert all(it.startswith("#") for it in page.links)


def test_what_stands_in_for_discords_markup():
    typed = f"<@!{ID}> <@&{ID}> <#{ID}> <:gg:{ID}> </league set:{ID}> {ID} 45+45 <3"
    assert public(typed) == "@member @role #channel :gg: /league set … 45+45 <3"


@pytest.mark.parametrize("setting", ["hidden", "opponents", "open"])
def test_deck_lists_show_only_when_open_and_from_round_1(setting):
    club = Club(2, decklists=setting)
    club.do("Ann", decklists.hand_in, "4 Lightning Bolt")
    assert b"Lightning" not in as_html(club.league)
    assert (b"Lightning" in as_html(club.next_round().league)) == (setting == "open")


def test_a_draft_is_not_shown():
    club = Club(4)
    before = as_html(club.league)
    club.draft()
    assert as_html(club.league) == before


def test_the_working_is_bounded_and_everyone_is_still_in_the_table(monkeypatch):
    monkeypatch.setattr(profiles, "MOST", 4)
    monkeypatch.setattr(profiles, "LONGEST", 3)
    club = Club(20, groups=2, tiebreaks="DE").next_round().finish_round()
    page = page_of(club.league)
    assert list(page.profiles) == [it.number for table in page.tables for it in table.standings[:2]]
    assert max(len(it.table.rows) for own in page.profiles.values() for it in own.working if it.table) == 3
    shown = Html(as_html(club.league))
    assert "P20" in shown.sections["standings"] and {it[1:] for it in shown.links} <= set(shown.sections)


def test_a_tall_bracket_begins_at_a_later_round(monkeypatch):
    monkeypatch.setattr(standings, "TALLEST", 2)
    found = standings.bracket_of(Club(8, format="knockout", elimination="double").next_round().league)
    assert [[len(it.matches) for it in tree.columns] for tree in found.trees] == [[2, 1], [2, 2, 1, 1], [1]]
    assert found.notes


def latest(club, name):
    row = as_html(club.league).decode().split('id="standings"')[1].split(f">{name}<")[1].split("<tr")[0]
    return re.findall(r'<i class="dot (\w+)"[^>]*>([^<]+)</i>', row)


def test_latest_shows_every_round_that_counts_towards_the_points():
    club = Club(3, rounds=4, late_entry_points="draw", strike_limit="off")
    club.next_round().finish_round()  # Ann beats Bob, and Cat has the bye
    club.join("Dan")
    club.draft(("Ann", "Cat"))
    club.mod(drafts.publish)
    club.rule("Ann", Verdict.DOUBLE_FORFEIT)
    club.rule("Bob", Verdict.UNPLAYED_DRAW)
    club.next_round()  # its games are open
    assert latest(club, "Ann") == [("won", "W"), ("lost", "L")]
    assert latest(club, "Bob") == [("lost", "L"), ("drew", "½")]
    assert latest(club, "Cat") == [("won", "bye"), ("lost", "L")]
    assert latest(club, "Dan") == [("drew", "½"), ("drew", "½")]
    assert "R1 the round off, worth a draw" in Html(as_html(club.league)).sections["p4"]


def test_a_bye_that_scores_nothing_is_not_shown_as_a_win():
    assert latest(Club(3, bye_points=0).next_round(), "Cat") == [("plain", "bye")]


def test_a_seed_who_leaves_after_their_bye_stays_in_the_bracket():
    club = Club(3, format="knockout").next_round()
    club.do("Ann", leaving.drop)
    assert [player.line.name for player in page_of(club.league).players.values()] == ["Ann", "Bob", "Cat"]
    assert b"No longer playing" in as_html(club.league)
