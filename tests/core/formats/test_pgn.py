import pytest

from core.errors import Refusal
from core.formats import kind_of, read_tournament
from core.tournament import Game, Outcome


def game(white, black, result, moves="1. e4 e5", **tags):
    tags = {"Event": "Club", **tags, "White": white, "Black": black, "Result": result}
    return "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n{moves} {result}\n\n"


GAMES = [
    game("Lee, Ann", "Bob", "1-0", Round="1.1", WhiteElo="1850", BlackElo="?"),
    game("Cat", "Dan", "1/2-1/2", Round="1.2"),
    game("Dan", "Lee, Ann", "*", Round="2.1", BlackElo="1860"),
]
CLEAN = "".join(GAMES)
EXPECTED = (
    Game(1, 1, 2, Outcome.WIN, Outcome.LOSS),
    Game(1, 3, 4, Outcome.DRAW, Outcome.DRAW),
    Game(2, 4, 1),
)


def read(text):
    return read_tournament(text.encode())


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "".join(reversed(GAMES)),
        CLEAN.replace("\n", " "),
        CLEAN.replace(
            "e5", 'e5 { [%clk 0:03:00] as in [White "Eve"] [Result "0-1"]; 0-1 } ; {[Black "Fay"]\n'
        ),
        "".join(it.partition("\n\n")[0] + "\n" for it in GAMES),
        CLEAN.replace('[Result "1-0"]\n', ""),
        f"```pgn\n{CLEAN}```",
    ],
    ids=range(7),
)
def test_tags_give_the_games(text):
    pgn = read(text)
    assert (kind_of(pgn), pgn.name, pgn.games, pgn.warnings) == ("a PGN file", "Club", EXPECTED, ())
    assert pgn.colours and [it.rating for it in pgn.players] == [1850, None, None, None]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CLEAN.replace("1.2", "?"), "Only some games have a round"),
        (CLEAN.replace("Round", "Board"), "made up"),
        (CLEAN.replace("2.1", "1.3"), "several games in a round"),
        (CLEAN + GAMES[0], "twice"),
        (CLEAN + game("?", "Bob", "1-0"), "left out"),
        (CLEAN.replace("Club", "Cup", 1), "several events"),
        (CLEAN + "{ unclosed\n" + game("Eve", "Fay", "1-0"), "a } is missing"),
    ],
    ids=range(7),
)
def test_a_guess_is_said(text, said):
    pgn = read(text)
    assert pgn.games == EXPECTED and said in pgn.warnings[0]


def test_only_an_unplayed_game_is_a_forfeit():
    pgn = read(
        game("A", "B", "0-1", Termination="Unplayed") + game("C", "D", "0-1", Termination="Time forfeit")
    )
    assert [it.second_outcome for it in pgn.games] == [Outcome.FORFEIT_WIN, Outcome.WIN]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CLEAN.replace("e5 1/2-1/2", "e5 0-1"), "Row 11: .* end in 0-1"),
        (game("?", "?", "*"), "names both players"),
    ],
    ids=range(2),
)
def test_faults_are_named(text, said):
    with pytest.raises(Refusal, match=said):
        read(text)
