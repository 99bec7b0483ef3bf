from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.errors import Refusal
from core.formats import read_tournament, write_games_csv, write_trf
from core.matches import match_of
from core.scoring import standings
from core.tournament import Board, Bye, Format, Outcome, Player, Points, Primary
from tests.support.oracle import gacrux_event, gacrux_rank
from tests.support.shared import needs_shared
from tests.support.team_events import RESULTS, TEAM_EVENTS, messy_team_event, team_event

EVENT = team_event(4, (1, 1, 3, "1="), (1, 4, 2, "10"), (2, 2, 1, "01"), name="Cup")
TEXT = write_trf(EVENT).data.decode()
CODES = ["MPvGP", "EDEBT", "EMGSB/C1", "BH:GP", "BC", "BPG:MP", "BPG:GP"]


def edited(*added, without=(), text=TEXT):
    kept = [line for line in text.splitlines() if not line.startswith(without)]
    return read_tournament("\n".join([*kept, *added]).encode())


def with_boards(*boards):
    """A third round, between teams 1 and 2."""
    last = match_of(3, 1, 2, [Board(one, other, *RESULTS[it]) for one, other, it in boards], Points())
    teams = replace(EVENT.teams, players=(*EVENT.teams.players, Player(99, "Sub")))
    return replace(EVENT, games=(*EVENT.games, last), rounds=3, teams=teams)


def round_trip(event):
    """The file read again, and its notes. gacrux must find the same scores in it."""
    written = write_trf(event)
    theirs = gacrux_rank(gacrux_event(written.data.decode()), event, ["GPTS"], "MPTS")
    assert {it["cid"]: it["tiebreakScore"] for it in theirs} == {
        row.number: [row.points, row.values["MPvGP"]] for row in standings(event)
    }
    return read_tournament(written.data), " ".join(written.notes)


def test_a_plain_event_reads_back_whole():
    again, notes = round_trip(EVENT)
    assert (again.games, again.players, again.points, notes) == (EVENT.games, EVENT.players, EVENT.points, "")
    assert again.teams == replace(EVENT.teams, bye_game_points=Fraction(1))


@pytest.mark.parametrize("seed", range(24))
def test_messy_events_read_back_to_the_same_table(seed):
    event = messy_team_event(seed)
    again = read_tournament(write_trf(event).data)
    assert (again.format, again.teams.primary, again.warnings) == (event.format, event.teams.primary, ())
    assert standings(again, CODES) == standings(event, CODES)


@needs_shared
@pytest.mark.parametrize("name", ["fide-sample-50", "round-robin-7-six-boards"])
def test_reference_events_are_written_as_they_were_read(name):
    event = read_tournament((TEAM_EVENTS / f"{name}.trf").read_bytes())
    again = read_tournament(write_trf(event).data)
    assert (again.games, again.teams.rosters) == (event.games, event.teams.rosters)


def test_a_player_of_two_teams_gets_two_lines_and_a_substitute_joins_a_roster():
    again, notes = round_trip(with_boards((31, 21, "1"), (12, 99, "=")))
    assert dict(again.teams.rosters) == {1: (11, 12, 100), 2: (21, 22, 99), 3: (31, 32), 4: (41, 42)}
    assert [(it.first, it.second) for it in again.games[-1].boards] == [(100, 21), (12, 99)]
    assert "Player 31" in notes and "Sub" in notes


@pytest.mark.parametrize(
    "boards",
    [
        [(None, 21, "-"), (12, 22, "1")],
        [(None, None, "x"), (12, 22, "=")],
        [(None, 21, "-"), (12, None, "+")],
        [(11, None, "+"), (12, None, "+")],
        [(None, None, "+"), (None, None, "+")],
        [(None, None, "1"), (None, None, "=")],
        [(11, 21, "h"), (12, 22, "0")],
    ],
)
def test_empty_boards_and_rulings_read_back(boards):
    event = with_boards(*boards)
    again, _ = round_trip(event)
    assert (again.games, again.teams.players) == (event.games, event.teams.players)


def test_a_match_of_unplayed_draws_is_written_as_played():
    assert "2 unplayed draws" in round_trip(with_boards((11, 21, "h"), (12, 22, "h")))[1]


def test_an_open_board_stays_open_even_without_a_player():
    event = with_boards((11, 21, "1"), (None, 22, "?"))
    assert read_tournament(write_trf(event).data).games == event.games


def test_a_second_pairing_bye_in_a_round_is_written_as_a_half_bye():
    again, notes = round_trip(replace(EVENT, byes=tuple(Bye(2, it, Outcome.PAIRING_BYE) for it in (3, 4))))
    assert [it.outcome for it in again.byes] == [Outcome.PAIRING_BYE, Outcome.HALF_BYE]
    assert "one pairing bye" in notes


def test_the_oldest_form_needs_only_names_and_players():
    lines = [f"013 {f'Team {it}':32}{it}1".replace(f"{it}1", f"  {it}1   {it}2") for it in range(1, 5)]
    again = edited(*lines, without=("3", "2", "192"))
    assert (again.games, again.players, again.points) == (EVENT.games, EVENT.players, EVENT.points)


@pytest.mark.parametrize("name", ["Čačak Ž", "Čačak Ž   "])
def test_a_name_may_be_padded_by_bytes_or_by_characters(name):
    again = edited(text=TEXT.replace("Team 1    ", name))
    assert (again.players[0].name, again.games) == ("Čačak Ž", EVENT.games)


def test_a_forfeit_without_boards_gives_the_winner_every_board():
    last = edited("330 -+   2   4   3", without=("240",)).games[-1]
    assert (last.first, last.second_outcome, str(last.score)) == (4, Outcome.FORFEIT_WIN, "0-2")


def test_the_header_gives_the_primary_score_and_the_order():
    again = edited("192 FIDE_TEAM_GP_MP", "202 MPTS,EDE", without=("212", "092"))
    assert (again.format, again.teams.primary) == (Format.SWISS, Primary.GAME_POINTS)
    assert (again.tiebreaks, again.warnings) == (("MPvGP", "EDE"), ())


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("352 WW", "alternate"),
        ("330 -+   1   1   3", "boards are what counts"),
        ("299    -1.0  -2.0  999    1", "primary score"),
    ],
)
def test_what_is_doubtful_is_warned_of(line, said):
    event = team_event(4, (1, 1, 3, "1="))
    text = write_trf(event).data.decode()
    if line.startswith("352"):
        text = text.replace("32 b =", "32 w =").replace("12 w =", "12 b =")
    assert said in " ".join(edited(line, text=text).warnings)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("310 x", "out of shape"),
        ("310   1 Again", "team number 1 is also"),
        (f"{'310   5 Five':73}  11", "also in the team"),
        (f"{'310   5 Five':73}  77", "no player has"),
        ("300   1   1   2   11   12", "one opponent"),
        ("300   1   1   1   11   12", "meets itself"),
        ("300   1   1   9   11   12", "no team has"),
        ("300   1   1   3   11   11", "two boards"),
        ("300   1   1   3    0    0   11", "do not fit"),
        ("300   1   1   3   11   12\n300   1   3   1   32   31", "do not fit"),
        ("300 nonsense", "give the round"),
        ("330 ++   3   1   2", r"give \+-"),
        ("330 +- 999   1   2", "a round from 1"),
        ("320  1.0  1.0   1", "both the bye and a match"),
        ("240 H   1    1", "team 1 already"),
        ("352 W", "do not fit"),
        ("352 WX", "a W or a B"),
        ("352 " + "WB" * 7, "limit of 12"),
        ("362 TQ 2", "362 TW"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_line(line, said):
    with pytest.raises(Refusal, match=rf"Line \d+: .*{said}"):
        edited(line)


def test_the_games_csv_lists_the_boards():
    written = write_games_csv(EVENT, {(1, 32): "link"})
    assert "1,Player 32,Player 12,draw,,32,12,link" in written.data.decode()
    assert len(read_tournament(written.data).games) == 6
    assert "teams" in written.notes[0]
