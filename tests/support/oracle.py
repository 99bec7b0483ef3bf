"""Standings from gacrux, FIDE's tie-break checker. Nothing here uses Roundkeeper's scoring or formats."""

from fractions import Fraction

from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from core.tournament import Format, Outcome

_LETTERS = {
    Outcome.WIN: "1",
    Outcome.DRAW: "=",
    Outcome.LOSS: "0",
    Outcome.FORFEIT_WIN: "+",
    Outcome.FORFEIT_LOSS: "-",
    Outcome.PAIRING_BYE: "U",
    Outcome.FULL_BYE: "F",
    Outcome.HALF_BYE: "H",
    Outcome.ZERO_BYE: "Z",
}


def gacrux_standings(tournament, codes):
    """{start number: (rank, points, {code: value})}. Every game must be decided: gacrux has no open ones.

    Its DE value is a place in the tied group, and 0 where ours is None.
    """
    table = {}
    for row in gacrux_rank(gacrux_event(trf_text(tournament)), tournament, codes):
        points, *values = (None if value is None else Fraction(value) for value in row["tiebreakScore"])
        table[row["cid"]] = (row["rank"], points, dict(zip(codes, values, strict=True)))
    return table


def gacrux_event(text):
    reader = trf2json()
    reader.parse_file(text, 0)
    assert reader.get_status() == 0, reader.chessjson["status"]
    return reader.get_tournament(1)


def gacrux_rank(event, tournament, codes, score="PTS"):
    swiss = tournament.format is Format.SWISS
    options = {
        "tiebreak": [f"{code}/V2026" for code in (score, *codes)],
        "swiss": swiss,
        "pre_determined": not swiss,
        "check": False,
    }
    return tiebreak(event, tournament.rounds, options).compute_tiebreaks(event, options)["competitors"]


def trf_text(tournament):
    """The rounds that count, as TRF."""
    cells = {}
    for game in tournament.games:
        cells[game.first, game.round] = (game.second, "w", game.first_outcome)
        cells[game.second, game.round] = (game.first, "b", game.second_outcome)
    for bye in tournament.byes:
        cells[bye.player, bye.round] = (0, "-", bye.outcome)

    points = tournament.points
    worth = {"W": points.win, "D": points.draw, "L": points.loss, "P": points.of(Outcome.PAIRING_BYE)}
    lines = [
        "012 Test event",
        "092 Individual: " + ("Swiss-System" if tournament.format is Format.SWISS else "Round Robin"),
        f"142 {tournament.rounds}",
        "162  " + "    ".join(f"{letter}{float(value):4}" for letter, value in worth.items()),
    ]
    absent = (0, "-", Outcome.ZERO_BYE)
    for player in tournament.players:
        row = [cells.get((player.number, number), absent) for number in range(1, tournament.rounds + 1)]
        total = float(sum(points.of(outcome) for _, _, outcome in row))
        line = f"001 {player.number:4}      {'Player':33} {player.rating or '':4}{total:32.1f}     "
        for opponent, colour, outcome in row:
            # An unplayed draw is a bye for each side.
            meeting = opponent and _LETTERS[outcome] not in "FHZ"
            line += f"  {opponent:4} {colour} " if meeting else "  0000 - "
            line += _LETTERS[outcome]
        lines.append(line)
    # Round 999 is an adjustment to the standings alone.
    adjusted = (player for player in tournament.players if player.adjustment)
    lines += [f"299     0.0  {float(player.adjustment):4}  999 {player.number:4}" for player in adjusted]
    return "\n".join(lines) + "\n"
