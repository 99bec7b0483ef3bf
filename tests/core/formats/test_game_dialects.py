"""A random event, in a random column order and dialect, reads back as the same games or is refused."""

import csv
import random
from datetime import date, timedelta
from io import StringIO

from core.errors import Refusal
from core.formats import read_tournament
from core.tournament import Outcome

NAMES = ["Ann Lee", "Bob", "Zoë", "Dan, Jr", "Eve", "Team 7", "O'Hara", "Kit", "Lux", "May"]
SIDES = [
    ("Home", "Away"),
    ("Home", "Visitor"),
    ("Home Team", "Away Team"),
    ("White", "Black"),
    ("Player 1", "Player 2"),
    ("Team", "Team"),
    ("Koti", "Vieras"),
]


def random_games(chance):
    """Each is its round, and a name and a score for each side."""
    names, games = chance.sample(NAMES, chance.choice([4, 6, 8])), []
    for number in range(1, chance.randint(1, 4) + 1):
        chance.shuffle(names)
        for pair in zip(names[::2], names[1::2], strict=True):
            games.append((number, [(name, chance.randint(0, 4)) for name in pair]))
    games[0][1][0] = (games[0][1][0][0], 5)  # or 1-0 and 0-0 could be meant as in chess
    return games


def written(games, chance):
    headings, order = chance.choice(SIDES), chance.choice([(0, 1), (1, 0)])
    dash = chance.choice(["-", " - ", ":", " – ", " to "])
    rating = " (1500)" if chance.random() < 0.2 else ""

    def column(heading, cell):
        return [heading, *(str(cell(sides)) for _, sides in games)]

    def name(at):
        return column(headings[at], lambda it: it[at][0] + rating)

    def goals(at, heading):
        return column(heading, lambda it: it[at][1])

    def score(heading, tail=""):
        return column(heading, lambda it: f"{it[left][1]}{dash}{it[right][1]}{tail}")

    def best_first(sides):
        return sorted(sides, key=lambda side: -side[1])

    def winner(sides):
        return "draw" if sides[0][1] == sides[1][1] else best_first(sides)[0][0]

    def winners_score(sides):
        return dash.join(str(side[1]) for side in best_first(sides))

    def sentence(sides):
        return (f"{winner(sides)} won " if winner(sides) != "draw" else "") + winners_score(sides)

    left, right = order
    word = chance.choice(["Score", "Goals", "Result", "Pts"])
    # Groups of columns that stay together, then those that may stand anywhere.
    sides, loose = [[name(left)], [name(right)]], []
    match chance.randrange(8):
        case 0:
            loose = [[score(chance.choice(["Score", "Result", "FT"]), chance.choice(["", " (0-0)"]))]]
        case 1:
            sides = [chance.sample([name(at), goals(at, word)], 2) for at in order]
        case 2:
            loose = [[goals(left, word), goals(right, word)]]
        case 3:
            loose = [[goals(left, "Score"), goals(right, "")]]
        case 4 if headings[0] != headings[1]:
            loose = [[goals(at, f"{headings[at]} score")] for at in order]
        case 5:
            loose = [
                [column("Winner", winner)],
                [chance.choice([score("Score"), column("Score", winners_score)])],
            ]
        case 6:
            loose = [[column("Result", sentence)]]
        case _:
            sides.insert(1, [score("Result")])
    when = chance.choice(["Round", "Week", "Matchday", "Date", None])
    if when:
        days = (date(2026, 3, 1) + timedelta(weeks=number) for number, _ in games)
        loose.append([[when, *map(str, days if when == "Date" else (number for number, _ in games))]])
    extras = [column("Venue", lambda _: "Hall"), column("Table", lambda _: chance.randint(1, 9))]
    loose += [[it] for it in chance.sample(extras, chance.randrange(3))]
    for group in loose:
        sides.insert(chance.randint(0, len(sides)), group)
    header, *body = zip(*(it for group in sides for it in group), strict=True)
    rows = [*chance.choice([[], [["Spring cup"]], [["Spring cup", "group A"], []]]), header]
    for at, row in enumerate(body):
        if not when and (not at or games[at][0] != games[at - 1][0]):
            rows.append([f"Round {games[at][0]}", *chance.choice([[], ["3 March"]])])
        rows.append(row)
    text = StringIO()
    csv.writer(text, delimiter=chance.choice(",;\t|")).writerows(rows)
    return text.getvalue()


def outcome(seed):
    chance = random.Random(seed)
    games = random_games(chance)
    text = written(games, chance)
    try:
        event = read_tournament(text.encode())
    except Refusal:
        return "refused"
    names = {player.number: player.name for player in event.players}
    if all(it.first_outcome is Outcome.OPEN for it in event.games):
        assert "still to be played" in " ".join(event.warnings), text
        assert [{names[it.first], names[it.second]} for it in event.games] == [
            {*dict(it)} for _, it in games
        ], text
        return "without results"
    assert all(it.score for it in event.games), text
    found = [
        (it.round, {names[it.first]: it.score.first, names[it.second]: it.score.second}) for it in event.games
    ]
    assert found == [(number, dict(sides)) for number, sides in games], text
    for it in event.games:
        assert (it.first_outcome is Outcome.WIN) == (it.score.first > it.score.second), text
    return "same"


def test_any_dialect_reads_as_the_same_games_or_is_refused():
    assert [*map(outcome, range(400))].count("same") > 320
