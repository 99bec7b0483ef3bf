"""A knockout as trees of plain values."""

from itertools import groupby
from typing import NamedTuple

from bot.pictures import values
from bot.views.bracket import BracketPage, bracket_picture
from core.league.stages.brackets import Part
from core.league.state import League

TALLEST = 32  # matches in a column; a round with more is only listed


class Tree(NamedTuple):
    title: str
    columns: list[values.Stage]


class Bracket(NamedTuple):
    trees: list[Tree]
    notes: list[str]


def bracket_of(league: League) -> Bracket | None:
    stage = league.stage
    if not (stage.has_bracket and league.round):
        return None
    matches = [it for it in stage.matches if it.part is not Part.RESET or it.first]
    every = [list(group) for _, group in groupby(matches, lambda it: it.name)]
    rounds = [it for it in every if len(it) <= TALLEST]
    seeds = {entry: seed for seed, entry in enumerate(stage.seeds, 1)}
    drawn = bracket_picture(league, seeds, BracketPage([], rounds), "")
    assert isinstance(drawn.subject, values.Bracket)
    double = any(it.part is Part.GRAND_FINAL for it in matches)
    titles = {
        Part.MAIN: "Winners' bracket" if double else "",
        Part.LOSERS: "Losers' bracket",
        Part.THIRD_PLACE: "",
    }
    parts = (Part.GRAND_FINAL if first.part is Part.RESET else first.part for first, *_ in rounds)
    trees = [
        Tree(titles.get(part, "Finals"), [column for _, column in own])
        for part, own in groupby(zip(parts, drawn.subject.listed, strict=True), lambda it: it[0])
    ]
    notes = list(drawn.notes)
    if len(rounds) < len(every):
        notes.append("The earlier matches are under Rounds.")
    return Bracket(trees, notes)
