"""Sizes past which Roundkeeper refuses at once."""

from typing import Literal

from core.errors import Refusal
from core.language import Saying, say
from core.numbers import thousands

PLAYERS = 4096
ROUND_ROBIN_PLAYERS = 64
TEAMS, BOARDS, MEMBERS = 256, 12, 24
GROUPS = 32
DIVISIONS = 16
CATEGORIES = 8
TALLIES, TALLY_LENGTH, BONUSES = 3, 20, 6
QUESTIONS, QUESTION_LENGTH, ANSWER_LENGTH = 3, 45, 200  # a form's label holds no longer question
GAMES, GAMES_EACH = 20_000, 500  # without rounds: in a league, and of one player
CHALLENGES = 3  # open ones from a player
DUTCH_PLAYERS = 512
ROUNDS = 128
ADJUSTMENTS, ADJUSTMENTS_EACH = 10_000, 200  # in a league, and of one player
PAIRS_APART = 100_000
OPEN_LEAGUES = 50
NAME_LENGTH = 64
NOTE_LENGTH = 500
ABOUT_LENGTH = 1500
DECKLIST_LENGTH = 4000
HOW_TO_PLAY_LENGTH = 200
RATING = 99_999
FILE_BYTES = 10_000_000
UNPACKED_BYTES = 50_000_000
TABLE_ROWS = 40_000
TABLE_COLUMNS = 256
TABLE_CELLS = 500_000
WORKBOOK_CELLS = 40_000  # filled ones, in a sheet
WORKBOOK_SHEETS = 50
WORKBOOK_SECONDS, WORKBOOK_MEMORY = 20, 500_000_000  # to read one


_TOO_MANY = {
    "sheets": Saying("The table has more sheets than the limit of {most}."),
    "rows": Saying("The table has more rows than the limit of {most}."),
    "columns": Saying("The table has more columns than the limit of {most}."),
    "cells": Saying("The table has more cells than the limit of {most}."),
}


def too_large(what: Literal["sheets", "rows", "columns", "cells"], most: int) -> Refusal:
    advice = say("Copy just the part that is filled in to a new file.")
    return Refusal(f"{_TOO_MANY[what](most=thousands(most))} {advice}")


POD = 32  # players at a table
