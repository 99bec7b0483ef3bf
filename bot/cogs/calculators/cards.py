"""The calculators' forms. Each starts with the options that came with the command."""

from bot.render.message import Field, Form, action

OPTION_LENGTH = 100


def _text(label: str, example: str) -> Field:
    return Field("text", label, example, length=4000)


def _option(name: str, label: str, example: str, given: str) -> Field:
    return Field(name, label, example, required=False, length=OPTION_LENGTH, default=given)


def _points(given: str) -> Field:
    return _option("points", "Points for a win, a draw and a loss", "1/0.5/0", given)


def grid_form(points: str = "", tiebreaks: str = "") -> Form:
    fields = [
        _text("A row a player: name, then results", "Ann - 1 0.5\nBob 0 - 1\nCat 0.5 0 -"),
        _points(points),
        _option("tiebreaks", "Tie-breaks, in order", "SB, BH", tiebreaks),
    ]
    return Form("Results grid", action("calc_grid", 0), fields)


def sb_form(points: str = "", unplayed: str = "", drop: str = "", factors: str = "") -> Form:
    fields = [
        _text("Each opponent's score, and the result", "Ann: 6.5 W, 5 D, bye, 4 +\nBob: 5 W, 4 W, 3 W, 6 D"),
        _points(points),
        _option("unplayed", "Byes and forfeits", "fide, exclude, zero, average or manual:3", unplayed),
        _option("drop", "Rounds to drop", "0", drop),
        _option("factors", "Weigh by 1/0.5/0 whatever the points?", "no", factors),
    ]
    return Form("Sonneborn-Berger", action("calc_sb", 0), fields)


def direct_form(points: str = "", open_matches: str = "", order: str = "", forfeit_penalty: str = "") -> Form:
    example = "Name W D L for against open forfeits\nAnn 1 1 0 3 1\nBob 0 1 0 1 1 1\nCat 0 0 1 0 2 1 0"
    fields = [
        _text("A row a player: name, wins, draws, losses", example),
        _points(points),
        _option("open_matches", "Open matches", "ignore, average, zero or record-only", open_matches),
        _option("order", "Keys, in order", "points, rate, difference, forfeits", order),
        _option("forfeit_penalty", "Points that a forfeit costs, or last", "0", forfeit_penalty),
    ]
    return Form("Direct encounter", action("calc_direct", 0), fields)
