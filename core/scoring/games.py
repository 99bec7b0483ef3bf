"""Tie-breaks from the numbers inside games: the score, each tally, and sums of them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from core.language import Saying, say
from core.matches import unplayed_points
from core.numbers import Number, exact, local, plain, say_n
from core.scoring.column import Total
from core.scoring.sheet import NOBODY, PLAYED, Sheet
from core.scoring.tiebreak import Family, Tiebreak, Wording, said
from core.scoring.wording import SCORE_HEAD
from core.tournament import PENDING, Board, Game, Outcome, Score
from core.typed import listed

SCORE = ""  # in place of a tally's name


class Part(NamedTuple):
    """The score or a tally, with how often a side's own number and its opponent's are added."""

    tally: str
    own: int
    other: int


def _scored_games(sheet: Sheet) -> Iterator[Game]:
    """The decided games. A team match has its game points as its score, or else its boards' scores."""
    by_boards = sheet.teams and sheet.teams.board_scores
    for game in sheet.tournament.games:
        if game.round <= sheet.rounds and game.first_outcome not in PENDING:
            yield replace(game, score=_sum([board.score for board in game.boards])) if by_boards else game


def _sum(scores: Sequence[Score | None]) -> Score | None:
    if not (given := list(filter(None, scores))):
        return None
    first, second = sum(score.first for score in given), sum(score.second for score in given)
    return Score(Fraction(first), Fraction(second), sum(score.drawn for score in given))


def _scored_byes(sheet: Sheet) -> Iterator[tuple[int, int, Score]]:
    """By round and start number. A team's has game points, but no boards."""
    teams = sheet.teams
    for bye in sheet.tournament.byes:
        score = bye.score
        if teams and not teams.board_scores and bye.outcome is not Outcome.ZERO_BYE:
            own = unplayed_points(teams, bye.outcome)
            score = Score(own, max(unplayed_points(teams, Outcome.FULL_BYE) - own, Fraction()))
        if score and bye.round <= sheet.tournament.rounds:
            yield bye.round, bye.player, score


def match_scores(sheet: Sheet) -> list[list[Score | None]]:
    """The scores are by player and round, from that player's side.

    A bye or forfeit has one only if it was awarded one.
    """
    scores: list[list[Score | None]] = [[None] * sheet.rounds for _ in sheet.players]
    for game in _scored_games(sheet):
        if game.score:
            scores[sheet.index[game.first]][game.round - 1] = game.score
            scores[sheet.index[game.second]][game.round - 1] = game.score.flipped()
    for number, player, score in _scored_byes(sheet):
        scores[sheet.index[player]][number - 1] = score
    return scores


def numbers(sheet: Sheet, tally: str) -> tuple[list[list[Number]], list[list[Number]]]:
    """By round and player, their own number and their opponent's. A round without one has 0."""
    index, wanted = sheet.index, tally.casefold()
    own: list[list[Number]] = [[0] * len(index) for _ in range(sheet.rounds)]
    for game in _scored_games(sheet):
        column = own[game.round - 1]
        if tally == SCORE:
            if score := game.score:
                column[index[game.first]], column[index[game.second]] = (
                    plain(score.first),
                    plain(score.second),
                )
            continue
        for played in game.boards or (game,):
            for given in played.tallies:
                if given.name.casefold() == wanted:
                    column[index[game.first]] += plain(given.first)
                    column[index[game.second]] += plain(given.second)
    theirs = [
        [0 if met == NOBODY else column[met] for met in opponents]
        for column, opponents in zip(own, sheet.opponents_by_round, strict=True)
    ]
    for number, player, score in _scored_byes(sheet) if tally == SCORE else ():
        own[number - 1][index[player]], theirs[number - 1][index[player]] = score.first, score.second
    return own, theirs


def lacking(sheet: Sheet, tally: str, on_boards: bool = True) -> int:
    """How many played games have no score, or not that tally."""
    games: Sequence[Game | Board] = sheet.tournament.games
    if sheet.teams and on_boards:
        games = [board for match in sheet.tournament.games for board in match.boards]
    if tally == SCORE:
        return sum(not game.score and game.first_outcome in PLAYED for game in games)
    wanted = tally.casefold()
    having = sum(given.name.casefold() == wanted for game in games for given in game.tallies)
    return max(0, sum(game.first_outcome in PLAYED for game in games) - having)


def missing_scores(sheet: Sheet) -> str | None:
    teams = sheet.teams
    if teams and not teams.board_scores:
        scored = any(board.score for match in sheet.tournament.games for board in match.boards)
        if scored and not (teams.game_points.vary or sheet.tournament.colours):
            return say("Tie-breaks on scores count game points here, and not the scores on the boards.")
    if not (missing := sheet.shared(lacking, SCORE, bool(teams and teams.board_scores))):
        return None
    return say_n(
        "No game score was reported for {count} match, which tie-breaks on games or goals leave out.",
        "No game score was reported for {count} matches, which tie-breaks on games or goals leave out.",
        missing,
    )


def missing_tally(sheet: Sheet, tally: str) -> str | None:
    if not (missing := sheet.shared(lacking, tally)):
        return None
    return say_n(
        "“{tally}” was not reported for {count} game, so it adds nothing there.",
        "“{tally}” was not reported for {count} games, so it adds nothing there.",
        missing,
        tally=tally,
    )


def _missing(parts: Sequence[Part], sheet: Sheet) -> str | None:
    caveats = (missing_tally(sheet, part.tally) if part.tally else missing_scores(sheet) for part in parts)
    return next(filter(None, caveats), None)


class Counted(Total):
    def __init__(self, parts: Sequence[Part], sheet: Sheet, tiebreak: Tiebreak) -> None:
        self._tallies = list(dict.fromkeys(part.tally for part in parts))
        self.heads = tuple(tally[:5] or SCORE_HEAD for tally in self._tallies)
        terms: list[list[Number]] = [[0] * len(sheet.players)] * sheet.rounds
        for tally, ours, others in parts:
            terms = [
                [term + ours * own + others * other for term, own, other in zip(*columns, strict=True)]
                for columns in zip(terms, *sheet.shared(numbers, tally), strict=True)
            ]
        how = say(
            "Added up over all matches: {meaning}. A round without a score adds nothing.",
            meaning=tiebreak.meaning,
        )
        super().__init__(sheet, tiebreak, sheet.by_player(terms), how)

    def cells(self, player: int, round_: int) -> tuple[str, ...]:
        return tuple(self._cell(tally, player, round_) for tally in self._tallies)

    def _cell(self, tally: str, player: int, round_: int) -> str:
        sheet = self.sheet
        if tally == SCORE:
            return local(str(sheet.shared(match_scores)[player][round_] or "-"))
        shown = "-".join(local(exact(side[round_][player])) for side in sheet.shared(numbers, tally))
        return shown if sheet.outcomes[player][round_] in PLAYED else "-"


def _family(code: str, name: Wording, head: Wording, meaning: Wording, part: Part, *aliases: str) -> Family:
    return Family(
        code=code,
        name=name,
        head=head,
        meaning=meaning,
        criterion=partial(Counted, (part,)),
        aliases=aliases,
        lowest_first=not part.own,
        scores=1,
        parts=(part,),
        caveat=partial(_missing, (part,)),
    )


FAMILIES = (
    _family(
        "GD",
        Saying("Score difference", "a tie-break"),
        Saying("Diff", "column: difference"),
        Saying("games or goals for, minus those against"),
        Part(SCORE, 1, -1),
        *("game difference", "goal difference", "game differential", "goal differential"),
    ),
    _family(
        "GF",
        Saying("Total scored", "a tie-break"),
        Saying("For", "column: scored"),
        Saying("games or goals scored"),
        Part(SCORE, 1, 0),
        *("games won", "games for", "goals for", "goals scored", "game points"),
    ),
    _family(
        "GA",
        Saying("Total conceded", "a tie-break"),
        Saying("Agst", "column: conceded"),
        Saying("games or goals conceded"),
        Part(SCORE, 0, 1),
        *("games lost", "goals conceded"),
    ),
)


@lru_cache(maxsize=256)
def of_a_tally(tally: str) -> tuple[Family, ...]:
    head = tally[:5].strip()
    return (
        _family(
            tally,
            tally,
            head,
            lambda: say("number of {tally}", tally=tally),
            Part(tally, 1, 0),
            f"{tally} for",
        ),
        _family(
            f"{tally} against",
            lambda: say("{tally} against", "a tie-break, as in Tries against", tally=tally),
            f"{head}-",
            lambda: say("opponents' {tally}", tally=tally),
            Part(tally, 0, 1),
        ),
        _family(
            f"{tally} difference",
            lambda: say("{tally} difference", "a tie-break, as in Legs difference", tally=tally),
            f"{head}±",
            lambda: say("number of {tally} for, minus those against", tally=tally),
            Part(tally, 1, -1),
            f"{tally} diff",
            f"net {tally}",
        ),
    )


@lru_cache(maxsize=256)
def sum_of(*families: Family) -> Family:
    """Beside others, what is better when it is low is taken away."""
    lowest_first = all(family.lowest_first for family in families)
    signs = [-1 if family.lowest_first and not lowest_first else 1 for family in families]
    parts = tuple(
        Part(tally, sign * own, sign * other)
        for family, sign in zip(families, signs, strict=True)
        for tally, own, other in family.parts
    )

    def meaning() -> str:
        terms = (
            say("minus {tiebreak}", tiebreak=said(family.name)) if sign < 0 else said(family.name)
            for family, sign in zip(families, signs, strict=True)
        )
        return say("sum of {tiebreaks}", tiebreaks=listed(terms))

    return Family(
        code=" + ".join(family.code for family in families),
        name=lambda: " + ".join(said(family.name) for family in families),
        head=Saying("Sum", "column"),
        meaning=meaning,
        criterion=partial(Counted, parts),
        lowest_first=lowest_first,
        scores=1,
        parts=parts,
        caveat=partial(_missing, parts),
    )
