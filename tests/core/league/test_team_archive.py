"""Team leagues in files."""

import csv
import json
from io import StringIO

import pytest
from msgspec.structs import replace

from core.errors import Refusal
from core.formats import read_tournament, read_upload, write_trf
from core.league import archive
from core.league.crosstable import Crosstable
from core.league.results import Verdict
from core.league.rules import decklists, knockout
from core.league.rules.archive import bring_in
from core.league.rules.registration import byes, leaving
from core.league.rules.results import reports
from core.league.rules.teams import boards, rosters
from core.league.rules.teams.line_ups import Gap
from core.league.settings import Settings
from core.scoring import standings
from tests.core.league.rules.test_teams import lined_up, table, teams
from tests.support.rules import Club
from tests.support.shared import needs_shared
from tests.support.team_events import TEAM_EVENTS, team_event


def busy(**settings):
    """In mid-round, with an empty board, a latecomer as substitute, a transfer and a secret line-up."""
    club = teams(4, **settings)
    for name in ("A2", "B2"):
        club.do(name, byes.request, 1)
    club.next_round().join("Sub", rating=1800)
    club.do("Sub", boards.volunteer, Gap(club.id("A"), 1, 2))
    club.play("Sub")
    club.mod(rosters.assign, "C", None, club.id("B2"))
    club.do("D1", boards.choose, Gap(club.id("D"), 2, 1), club.id("D2"))
    return club


def settled():
    club = teams(4, format="round-robin", groups=2).next_round().finish_round()
    club.mod(knockout.cut, 2)
    for name in ("A1", "A2"):
        club.play(name, Verdict.DRAW)
    club.mod(boards.settle, club.league.matches_in(2)[0].id, club.id("B"))
    return club


def walked_over():
    """B has one player, and wins both boards against A, which has dropped out."""
    club = teams(4, format="round-robin")
    club.do("B2", rosters.leave)
    club.next_round().finish_round()
    club.mod(leaving.drop_player, club.id("A"))
    return club.next_round().finish_round()


def a_win_for(team, club):
    club.next_round()
    for name in [team] if club.league.settings.boards == 1 else [f"{team}1", f"{team}2"]:
        club.rule(name, Verdict.WIN)
    return club


LEAGUES = {
    "signing up": teams,
    "swiss": busy,
    "round robin": lambda: busy(format="round-robin"),
    "groups and a level final": settled,
    "knockout": lambda: teams(3, format="knockout").next_round(),
    "a walkover": walked_over,
    "one side": lambda: a_win_for("A", teams(3, boards=1)),
}


def into(club, archived):
    club.mod(bring_in, archived)
    return club


def as_json(club):
    return json.loads(archive.export(club.league, "json").data)


def from_json(data, club=None):
    return into(club or Club(0), archive.read_archive(json.dumps(data).encode()))


def from_trf(event, club=None):
    return into(club or Club(0), archive.from_tournament(event, Settings(), states_its_rules=True))


def from_roster(club, text):
    return into(club, archive.from_roster(read_upload(text.encode()), {}))


def squads(club):
    return {
        club.league.name(it.id): club.names(club.league.members(it.id)) for it in club.league.competitors()
    }


@pytest.mark.parametrize("kind", LEAGUES)
def test_json_carries_it_whole_and_it_can_be_undone_and_brought_in_again(kind):
    was = LEAGUES[kind]()
    club = from_json(as_json(was))
    assert as_json(club) == as_json(was)
    assert Crosstable(club.league).tournament == Crosstable(was.league).tournament
    assert club.league.played_out == was.league.played_out
    assert club.replayed() == club.league
    club.undo()
    league = club.league
    assert not (league.matches or league.team_of or league.active_entries() or league.settings.boards)
    assert as_json(from_json(as_json(was), club)) == as_json(was)


def test_a_trf_keeps_the_boards_won_without_a_player():
    was = walked_over()
    event = read_tournament(archive.export(was.league, "trf").data)
    assert ("B", 3, 3) in table(was)
    assert table(from_trf(event)) == table(was)


def test_a_roster_that_moves_a_player_in_mid_round_passes_their_board_on():
    club = from_roster(teams(size=3).next_round(), "Name,Team\nA2,B\n")
    assert lined_up(club, "A") == ["A1", "A3"]


def test_an_imported_round_robin_goes_on_with_its_fixtures_and_line_ups():
    was = busy(format="round-robin")
    club = from_json(as_json(was))
    for it in (was, club):
        for game in it.league.open_games():
            it.rule(it.league.name(game.first), Verdict.DRAW)
        it.next_round()
    assert (club.pairs(), table(club), lined_up(club, "D", 2)) == (was.pairs(), table(was), ["D2", "D1"])
    assert not club.league.games.keys() & club.league.matches.keys()


# Entries 1 to 6 are A1, A, A2, B1, B and B2.
@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        (("players", 1, "team", "members"), [1, 4], "in two"),
        (("players", 1, "team", "members"), [1, 5], "in two"),
        (("players", 1, "team", "members"), [1, 99], "unknown member"),
        (("players", 1, "team", "captain"), 4, "captain"),
        (("players", 1, "team", "line_ups"), {"2": [1, 1]}, "line-up"),
        (("players", 1, "team", "line_ups"), {"2": [1, 5]}, "line-up"),
        (("players", 1, "discord_id"), "5", "Discord ID"),
        (("settings", "boards"), None, "no boards"),
        (("settings", "boards"), 1, "two boards"),
        (("settings", "boards"), 3, "3 boards"),
        (("settings", "check_in"), True, "check_in"),
        (("rounds", 0, "matches"), [], "only a team"),
        (("rounds", 0, "games"), [], "not those on its boards"),
        (("rounds", 0, "matches", 0, "winner"), 1, "winner"),
        (("rounds", 0, "matches", 0, "boards"), [[1, 4], [1, 6]], "twice"),
        (("rounds", 0, "matches", 0, "boards"), [[1, 4], [0, None]], "unknown"),
        (("rounds", 0, "matches", 0, "boards"), [[1, 6], [3, 4]], "not those on its boards"),
    ],
)
def test_an_edited_archive_is_refused(path, value, why):
    part = data = as_json(teams(rounds=2).next_round())
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    with pytest.raises(Refusal, match=why):
        from_json(data)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Team\nAnn,Reds\nBob,Blues\nCat,reds\nDan,Blues\nEve,",
        "Team name,Player,Rating\nReds,Ann,2000\nBlues,Bob,1900\nReds,Cat,\nBlues,Dan,\n,Eve,",
        "Team,Board,Name\nReds,1,Ann\nBlues,1,Bob\nReds,2,Cat\nBlues,2,Dan\n,,Eve",
        "Board,Team,Name\n1,Reds,Ann\n1,Blues,Bob\n2,Reds,Cat\n2,Blues,Dan\n3,-,Eve",
    ],
)
def test_a_roster_makes_teams_led_by_their_first(text):
    club = from_roster(Club(0, boards=2), text)
    assert squads(club) == {"Reds": ["Ann", "Cat"], "Blues": ["Bob", "Dan"]}
    assert club.names(it.captain for it in club.league.teams.values()) == ["Ann", "Bob"]
    assert club.names(rosters.singles(club.league)) == ["Eve"]


def test_a_roster_adds_to_teams_and_transfers():
    club = from_roster(teams(), "Name,Team\nA1,A\nB2,A\nZed,C")
    assert squads(club) == {"A": ["A1", "A2", "B2"], "B": ["B1"], "C": ["Zed"]}
    club.undo()
    assert squads(club) == {"A": ["A1", "A2"], "B": ["B1", "B2"]}


@pytest.mark.parametrize("heading", ["Team", "Team name"])
def test_a_list_of_team_names_is_a_list_of_names(heading):
    rows = read_upload(f"{heading},Rating\nReds,1500\nBlues,1400".encode()).rows
    assert [(it.name, it.team) for it in rows] == [("Reds", None), ("Blues", None)]


def test_results_of_individuals_are_refused():
    games = read_tournament(b"Round,White,Black,Result\n1,Ann,Bob,1-0\n")
    club = teams()
    with pytest.raises(Refusal, match="is a team league"):
        into(club, archive.from_tournament(games, club.league.settings, states_its_rules=False))
    with pytest.raises(Refusal, match="is a team league"):
        from_json(as_json(Club(2)), club)


@pytest.mark.parametrize("size", [1, 2])
def test_the_teams_standings_are_not_taken_for_players(size):
    club = a_win_for("A", teams(boards=size))
    with pytest.raises(Refusal, match=r"standings of teams|is a team here"):
        from_roster(club, archive.export(club.league, "csv").data.decode())


def ranked(event):
    return [(it.name, it.rank, it.points, it.values) for it in standings(event, ["MPvGP", "EDE", "EMGSB"])]


@needs_shared
@pytest.mark.parametrize(
    "name", ["club-team-swiss-11", "fide-sample-50", "round-robin-7-six-boards", "tec-team-swiss"]
)
def test_a_reference_event_keeps_its_table(name):
    event = read_tournament((TEAM_EVENTS / f"{name}.trf").read_bytes())
    assert bool(archive.not_carried(event, Settings())) == (
        name == "club-team-swiss-11"
    )  # its bye wins every board
    drawn_byes = replace(event, teams=replace(event.teams, bye_game_points=None))
    assert ranked(Crosstable(from_trf(event).league).tournament) == ranked(drawn_byes)


def test_a_trf_in_mid_round_goes_on():
    event = team_event(
        4, (1, 1, 4, "10"), (1, 2, 3, "+x"), (2, 4, 3, "1?"), (2, 1, 2, "??"), planned_rounds=3
    )
    club = from_trf(read_tournament(write_trf(event).data))
    assert squads(club)["Team 3"] == ["Player 31", "Player 32"]
    assert (club.league.round, club.names(club.game("Player 42").sides)) == (2, ["Player 32", "Player 42"])
    club.rule("Player 42", Verdict.WIN)
    assert table(club)[0] == ("Team 4", 3, 3)


@pytest.mark.parametrize("settings", [{}, {"format": "round-robin"}, {"format": "round-robin", "groups": 2}])
def test_exports_hold_the_table_and_the_boards(settings):
    club = teams(4, **settings).next_round()
    club.do("A2", reports.report, None, Verdict.WIN, None, "https://example.org/1")
    club.finish_round()

    def rows(kind):
        return list(csv.DictReader(StringIO(archive.export(club.league, kind).data.decode("utf-8-sig"))))

    scores = {"A": 2, "B": 2, "C": 0, "D": 0}
    assert {it["Name"]: int(it["Points"]) for it in rows("csv")} == scores
    assert all(("Group" in it) == ("groups" in settings) for it in rows("csv"))
    games = [(it["White player"], it["Black player"], it["Evidence"]) for it in rows("games-csv")]
    played = club.league.games_in(1)
    assert games == [(*club.names(it.sides), " ".join(club.league.evidence_of(it))) for it in played]
    again = from_trf(read_tournament(archive.export(club.league, "trf").data))
    assert (again.points(), squads(again)) == (scores, squads(club))


def test_an_export_says_first_which_secrets_it_holds():
    assert not any("Keep" in note for note in archive.export(teams().league, "json").notes)
    club = busy(decklists="opponents")
    club.do("D1", decklists.hand_in, "4 Lightning Bolt")
    line_ups, lists, *_ = archive.export(club.league, "json").notes
    assert "line-ups that are not yet published" in line_ups and "deck lists" in lists
    assert archive.export(club.league, "decklists-csv").notes[0] == lists
