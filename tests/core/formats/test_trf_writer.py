import random
import textwrap
from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.errors import Refusal
from core.formats import read_tournament, write_trf
from core.league.archive.to_files import export
from core.scoring import standings
from core.tournament import Bye, Format, Game, HouseRules, Outcome, Player, Points, Score
from tests.support.events import event, messy_event
from tests.support.oracle import gacrux_event, gacrux_rank
from tests.support.rules import Club
from tests.support.shared import EVENTS, needs_shared

SYSTEMS = ["1/0.5/0", "3/1/0", "3/2/1", "1/0.25/0", "100/40/0", "2.5/1.25/0.5"]
PLAIN = event(3, "1 1-0 2, 3 U")


def ruled_event(seed):
    """A messy event, with everything that TRF holds beside the results."""
    made, chance = messy_event(seed), random.Random(seed)
    amounts = [0] * 12 + [1, -1, Fraction(1, 2), Fraction(-1, 4), Fraction(-21, 2)]
    numbers = [player.number for player in made.players]
    booked = [Bye(made.rounds + 1, 1, Outcome.HALF_BYE), Bye(made.rounds + 2, 2, Outcome.ZERO_BYE)]
    swiss = made.format is Format.SWISS
    return replace(
        made,
        name=f"Event {seed}",
        players=tuple(replace(it, adjustment=Fraction(chance.choice(amounts))) for it in made.players),
        points=replace(Points.parse(chance.choice(SYSTEMS)), bye=chance.choice([None, Fraction(3, 4)])),
        byes=(*made.byes, *booked) if swiss else made.byes,
        planned_rounds=made.rounds + 2 * swiss,
        tiebreaks=("BH/C1", "SB", "WIN") if swiss else ("SB", "WIN"),
        forbidden=tuple({tuple(sorted(chance.sample(numbers, 2))) for _ in range(seed % 3)}),
        top_seed_white=seed % 2 == 0,
    )


def in_order(tournament):
    return replace(
        tournament,
        games=tuple(sorted(tournament.games, key=lambda game: (game.round, game.first))),
        byes=tuple(sorted(tournament.byes, key=lambda bye: (bye.round, bye.player))),
    )


def read_back(tournament):
    return read_tournament(write_trf(tournament).data)


def with_player(**fields):
    return replace(PLAIN, players=(replace(PLAIN.players[0], **fields), *PLAIN.players[1:]))


def with_game(*outcomes, score=None):
    return replace(PLAIN, games=(Game(1, 1, 2, *outcomes, score),))


@pytest.mark.parametrize("seed", range(60))
def test_it_reads_back_the_same(seed):
    made = ruled_event(seed)
    assert in_order(read_back(made)) == in_order(made)


@pytest.mark.parametrize("seed", range(60))
def test_gacrux_reads_the_same_standings(seed):
    made = ruled_event(seed)
    theirs = gacrux_event(write_trf(made).data.decode("ascii"))
    assert theirs["rankOrder"] == ["PTS", *made.tiebreaks]
    theirs["numRounds"] = made.rounds  # or it takes the rounds to come as missed
    found = gacrux_rank(theirs, made, made.tiebreaks)
    assert {row["cid"]: (row["rank"], *map(Fraction, row["tiebreakScore"])) for row in found} == {
        row.number: (row.rank, row.points, *row.values.values()) for row in standings(made)
    }


@needs_shared
@pytest.mark.parametrize("path", sorted(EVENTS.glob("*.trf")), ids=lambda path: path.stem)
def test_reference_events_survive(path):
    original = read_tournament(path.read_bytes())
    assert list(standings(read_back(original))) == list(standings(original))


def test_a_players_fields_are_in_their_columns():
    made = replace(with_player(name="Ana", rating=1850, adjustment=Fraction(-1, 2)), forbidden=((1, 3),))
    lines = write_trf(made).data.decode().splitlines()
    ana = next(line for line in lines if "Ana" in line)
    fields = ana[4:8], ana[14:17], ana[48:52], ana[80:84], ana[85:89], ana[91:]
    assert fields == ("   1", "Ana", "1850", " 0.5", "   2", "   2 w 1")
    assert "162  W 1.0    D 0.5    L 0.0    P 1.0" in lines
    assert lines[-2:] == ["260 001 128    1    3", "299          -0.5  999    1"]


def test_an_absence_that_scores_keeps_its_letter():
    points = Points(unusual=((Outcome.FORFEIT_LOSS, Fraction(1, 2)), (Outcome.ZERO_BYE, Fraction(1, 2))))
    assert b"162  W 1.0    D 0.5    L 0.0    A 0.5    P 1.0" in write_trf(replace(PLAIN, points=points)).data


def test_a_file_with_an_absence_at_its_default_reads_the_same():
    spelt_out = write_trf(PLAIN).data.replace(b"P 1.0", b"A 0.0    P 1.0")
    assert b"A 0.0" in spelt_out and read_tournament(spelt_out) == read_back(PLAIN)


@pytest.mark.parametrize(
    ("settings", "kind"),
    [
        ({"pairing": "dutch"}, "FIDE_DUTCH"),
        ({}, "CUSTOM_SWISS"),
        ({"pairing": "dutch", "format": "round-robin"}, "CUSTOM_ROUNDROBIN"),
    ],
)
def test_only_a_dutch_league_is_written_as_one(settings, kind):
    written = export(Club(**settings).league, "trf").data
    assert f"192 {kind}" in written.decode().splitlines()
    assert f"192 {kind}" in write_trf(read_tournament(written)).data.decode().splitlines()


def test_a_plain_event_loses_nothing():
    assert write_trf(PLAIN).notes == ()


def test_an_event_before_round_1_reads_back():
    made = event(4, planned_rounds=3, tiebreaks=())
    assert read_back(made) == made
    assert len(gacrux_event(write_trf(made).data.decode())["competitors"]) == 4
    assert b"062 0" in write_trf(event(0)).data


@pytest.mark.parametrize(
    ("made", "said"),
    [
        (replace(PLAIN, name="Été\n001"), "“Ete 001”"),
        (with_player(name="x" * 34), "33 ASCII"),
        (with_player(name="李"), "changed: 李"),
        (with_player(rating=10_000), "unrated: Player 1"),
        (with_player(withdrawn=True), "absent: Player 1"),
        (with_player(adjustment=Fraction(1)), "may pair without them"),
        (with_player(adjustment=Fraction(1, 16)), "too many digits"),
        (with_player(adjustment=Fraction(201, 2)), "too narrow for Player 1"),
        (with_game(Outcome.WIN, Outcome.LOSS, score=Score(2, 1)), "scores"),
        (event(2, "1 open 2"), "blank for 1 game"),
        (event(2, "1 postponed 2"), "1 postponed game as open"),
        (with_game(Outcome.HALF_BYE, Outcome.ZERO_BYE), "each side is given a bye"),
        (
            replace(event(2, "1 = 2", "2 open 1"), rounds=1, format=Format.ROUND_ROBIN),
            "2 rounds instead of 1",
        ),
        (read_tournament(b"Ann - 1\nBob 0 -"), "rounds are made up"),
        (replace(PLAIN, colours=False), "no colours"),
        (replace(PLAIN, points=Points.parse("12.25/1/0")), "XXS"),
        (replace(PLAIN, house=HouseRules(sb_factors=True)), "house rules"),
        (replace(PLAIN, tiebreaks=("BH", "GD")), "not FIDE's: GD."),
        (replace(with_player(lot=5), tiebreaks=("LOT",)), "lots"),
    ],
)
def test_what_is_lost_is_said_and_the_file_is_still_read(made, said):
    written = write_trf(made)
    assert said in " ".join(written.notes)
    assert len(read_tournament(written.data).players) == len(made.players)
    assert len(gacrux_event(written.data.decode("ascii"))["competitors"]) == len(made.players)


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Łukasz Żółć", "Lukasz Zolc"),
        ("Søren Ǿst-Kjær", "Soren Ost-Kjaer"),
        ("Đorđe Weiß", "Dorde Weiss"),
        ("Işık İnce", "Isik Ince"),
        ("Þórður Ægisson", "Thordur Aegisson"),
        ("O’Neil–Lebœuf", "O'Neil-Leboeuf"),
    ],
)
def test_latin_letters_get_their_plain_spelling(name, written):
    assert read_back(with_player(name=name)).players[0].name == written


def test_names_keep_what_ascii_can():
    names = {"Zoë  Müller": "Zoe Muller", "李 明": "Player 1", "A\x1b♞": "A??", "é" * 40: "e" * 33}
    assert {name: read_back(with_player(name=name)).players[0].name for name in names} == names


@pytest.mark.parametrize(
    "points",
    [
        Points.parse("12.25/0.3333/0"),
        Points(unusual=((Outcome.FORFEIT_LOSS, Fraction(-1)),)),
        Points(unusual=((Outcome.FORFEIT_LOSS, Fraction(1, 4)), (Outcome.ZERO_BYE, Fraction(1, 4)))),
    ],
)
def test_unusual_point_systems_read_back(points):
    found = read_back(replace(PLAIN, points=points))
    assert (found.points, found.warnings) == (points, ())


def test_someone_who_has_left_is_absent_from_the_next_round():
    assert Bye(2, 1, Outcome.ZERO_BYE) in read_back(with_player(withdrawn=True)).byes


def read_with(*lines):
    return read_tournament(write_trf(replace(PLAIN, planned_rounds=3)).data + "\n".join(lines).encode())


def test_forbidden_pairs_are_read_in_both_forms():
    assert read_with("XXP 3 1 2").forbidden == ((1, 2), (1, 3), (2, 3))
    found = read_with("260   1   3    3    1", "260 001        1    2")
    assert (found.forbidden, found.warnings) == (((1, 3),), ())


def test_adjustments_add_up_and_need_not_be_in_the_points_column():
    found = read_with("299     0.0  -1.0    1    1    2", "299           0.5  999    1")
    assert found.players[:2] == (
        Player(1, "Player 1", adjustment=Fraction(-1, 2)),
        Player(2, "Player 2", adjustment=Fraction(-1)),
    )
    assert found.warnings == ()


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("XXP 1 9", "start number “9”"),
        ("260 1 2", "the first round, the last"),
        ("299          -1.0  000    9", "start number “9”"),
        ("299          lots  000    1", "not a number"),
    ],
)
def test_bad_rulings_are_refused(line, said):
    with pytest.raises(Refusal, match=said):
        read_with(line)


def test_forbidden_pairs_have_a_limit():
    everyone = " ".join(map(str, range(1, 501)))
    with pytest.raises(Refusal, match="limit of 100,000"):
        read_tournament(write_trf(event(500)).data + f"XXP {everyone}".encode())


@pytest.mark.parametrize("form", ["```\n{}```", "Our results\n\n{}"])
@pytest.mark.parametrize("margin", ["", "    "])
def test_it_can_be_pasted(form, margin):
    text = textwrap.indent(form.format(write_trf(PLAIN).data.decode()), margin)
    assert read_tournament(text.encode()) == read_back(PLAIN)
