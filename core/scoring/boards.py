"""Team tie-breaks from the results on each board (article 12), and a team's record counted in games."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate

from core.language import Saying, say
from core.numbers import Number, plain
from core.scoring.column import Total, fractions
from core.scoring.encounter import MOST_ROWS, Placing
from core.scoring.sheet import PLAYED, Sheet
from core.scoring.tiebreak import Family, Group, Tiebreak, split_by
from core.scoring.wording import OWN, THEIRS
from core.scoring.working import Section, Table
from core.tournament import Game, Outcome, Primary
from core.worth import worth_by

ByBoard = Sequence[Number]  # a team's game points on each board, from the top


def results_by_board(sheet: Sheet) -> list[list[Sequence[Outcome]]]:
    """The results are keyed by team, round and board.

    A bye, or a match that was not played, is that result on every board.
    """
    alike = {outcome: (outcome,) * sheet.boards for outcome in Outcome}
    results: list[list[Sequence[Outcome]]] = [list(map(alike.__getitem__, row)) for row in sheet.outcomes]
    for match in sheet.tournament.games:
        if match.boards and match.round <= sheet.rounds and match.first_outcome in PLAYED:
            results[sheet.index[match.first]][match.round - 1] = [
                board.first_outcome for board in match.boards
            ]
            results[sheet.index[match.second]][match.round - 1] = [
                board.second_outcome for board in match.boards
            ]
    return results


def _board_worth(sheet: Sheet) -> dict[Outcome, int]:
    """The worth is in the units of the sheet of game points.

    On a board, the pairing bye is a win whatever it scores.
    """
    assert sheet.teams
    points, scale = sheet.teams.game_points, sheet.scored_by(Primary.GAME_POINTS).scale
    win = Outcome.FULL_BYE if points.vary else Outcome.WIN
    return {
        outcome: int(scale * points.of(win if outcome is Outcome.PAIRING_BYE else outcome))
        for outcome in Outcome
    }


def board_points(sheet: Sheet, match: Game) -> list[tuple[Number, Number]]:
    """What each board brought the two teams, in the same units."""
    assert sheet.teams
    scale = sheet.scored_by(Primary.GAME_POINTS).scale
    each = map(worth_by(sheet.teams.game_points).of_game, match.boards)
    return [(plain(scale * own), plain(scale * other)) for own, other in each]


def _totals(sheet: Sheet) -> list[ByBoard]:
    assert sheet.teams
    worth = sheet.shared(_board_worth).__getitem__
    results = sheet.shared(results_by_board)
    if not sheet.teams.game_points.vary:  # adding up by board first is much quicker
        by_board = (zip(*rounds, strict=False) for rounds in results)
        return [[sum(map(worth, board)) for board in own] or [0] * sheet.boards for own in by_board]
    points: list[list[ByBoard]] = [[list(map(worth, boards)) for boards in rounds] for rounds in results]
    for match in sheet.tournament.games:
        if match.boards and match.round <= sheet.rounds and match.first_outcome in PLAYED:
            own, other = zip(*board_points(sheet, match), strict=True)
            points[sheet.index[match.first]][match.round - 1] = own
            points[sheet.index[match.second]][match.round - 1] = other
    return [list(map(sum, zip(*rounds, strict=False))) or [0] * sheet.boards for rounds in points]


class BoardRule:
    """Figures from a team's points on each board, which are compared one after another."""

    name: Saying
    step_title: Saying  # within an extended direct encounter
    how: Saying
    sign = 1  # -1 where lower is better

    def figures(self, points: ByBoard) -> Sequence[Number]:
        raise NotImplementedError

    def head(self, step: int, boards: int) -> str:
        raise NotImplementedError

    def order(self, points: dict[int, ByBoard]) -> list[Group]:
        keys = {
            team: tuple(self.sign * figure for figure in self.figures(own)) for team, own in points.items()
        }
        ranks = {key: rank for rank, key in enumerate(sorted(set(keys.values())))}
        return split_by({team: ranks[key] for team, key in keys.items()}, list(points))

    def table(self, sheet: Sheet, points: dict[int, ByBoard], team: int) -> Table:
        """A row for each team, with the figure that set it apart from `team`, or else the last."""
        show, own = sheet.scored_by(Primary.GAME_POINTS).show, self.figures(points[team])
        others = [member for part in self.order(points) for member in part if member != team]
        if not own:  # with one board, none can be left out
            others = []
        rows, names = [], []
        for other in others[:MOST_ROWS]:
            theirs = self.figures(points[other])
            step = next((at for at, figure in enumerate(theirs) if figure != own[at]), len(own) - 1)
            rows.append((self.head(step, sheet.boards), show(own[step]), show(theirs[step])))
            names.append(sheet.names[other])
        return Table((say("Boards", "column"), OWN(), THEIRS()), tuple(rows), tuple(names))


class BoardCount(BoardRule):
    sign = -1
    name = Saying("Board count", "a tie-break")
    step_title = Saying("{code} on board count")
    how = Saying(
        "It multiplies each board's number by the game points there and adds that up. Lower is better."
    )

    def figures(self, points: ByBoard) -> Sequence[Number]:
        return [sum(number * score for number, score in enumerate(points, 1))]

    def head(self, step: int, boards: int) -> str:
        return say("all", "all boards, in a narrow column")


class TopBoards(BoardRule):
    name = Saying("Top board results", "a tie-break")
    step_title = Saying("{code} on top board results")
    how = Saying("It compares the game points on board 1, then if they are level on board 2, and so on.")

    def figures(self, points: ByBoard) -> Sequence[Number]:
        return points

    def head(self, step: int, boards: int) -> str:
        return str(step + 1)


class WithoutBottomBoards(BoardRule):
    name = Saying("Bottom board elimination", "a tie-break")
    step_title = Saying("{code} on bottom board elimination")
    how = Saying("It compares the game points without the last board, then without the last two, and so on.")

    def figures(self, points: ByBoard) -> Sequence[Number]:
        return list(accumulate(points))[-2::-1]

    def head(self, step: int, boards: int) -> str:
        return f"1-{last}" if (last := boards - step - 1) > 1 else "1"


class _OverTheEvent(Placing):
    rule: BoardRule

    def __init__(self, sheet: Sheet, tiebreak: Tiebreak) -> None:
        super().__init__(sheet, tiebreak)
        self.totals, self.games = sheet.shared(_totals), sheet.scored_by(Primary.GAME_POINTS)

    def obstacle(self, group: Group) -> Saying | None:
        return None

    def order(self, group: Group) -> list[Group]:
        return (
            [group] if self.obstacle(group) else self.rule.order({team: self.totals[team] for team in group})
        )

    def working(self, player: int, group: Group) -> list[Section]:
        sheet, title = self.sheet, self.title(player, group)
        lines = (
            self.rule.how(),
            say(
                "It covers the whole event, whoever played. "
                "A bye or a forfeited match counts on every board, and the pairing bye as a win."
            ),
        )
        rows = tuple(
            (str(number), self.games.show(total)) for number, total in enumerate(self.totals[player], 1)
        )
        own = Section(
            title,
            lines,
            Table((say("Board", "column"), say("GP", "column: game points")), rows, ("",) * len(rows)),
        )
        if len(group) == 1:
            return [own]
        title = say("{tiebreak}, among {count}", tiebreak=self.tiebreak.label, count=len(group))
        if obstacle := self.obstacle(group):
            return [own, Section(title, (obstacle(),))]
        table = self.rule.table(sheet, {team: self.totals[team] for team in group}, player)
        lead = say("{team} beside each of the others.", team=sheet.names[player])
        return [own, Section(title, (lead,), table)]


class _BoardCount(_OverTheEvent):
    rule = BoardCount()

    def values(self) -> list[Fraction | None]:
        return fractions([self.rule.figures(totals)[0] for totals in self.totals], self.games.scale)

    def title(self, player: int, group: Group) -> str:
        return f"{self.tiebreak.label}: {self.tiebreak.in_words(self.value_in(player, group))}"

    def obstacle(self, group: Group) -> Saying | None:
        if len({self.games.scores[team] for team in group}) == 1:
            return None
        return Saying("Skipped here: it is only for teams that are all level on game points (FIDE 12.1).")


class _TopBoards(_OverTheEvent):
    rule = TopBoards()


class _WithoutBottomBoards(_OverTheEvent):
    rule = WithoutBottomBoards()


def by_games(how: Saying, count: Callable[[Outcome, bool], int], scale: int = 1) -> Callable[..., Total]:
    """An own-record tie-break on game points. `count` is given a board's result, and whether with Black."""

    def criterion(sheet: Sheet, tiebreak: Tiebreak) -> Total:
        second = {(sheet.index[game.second], game.round - 1) for game in sheet.tournament.games}

        def term(team: int, round_: int, results: Sequence[Outcome]) -> int:
            black_on = 0 if (team, round_) in second else 1  # and on every second board below it
            colours = sheet.tournament.colours
            return sum(
                count(outcome, colours and board % 2 == black_on) for board, outcome in enumerate(results)
            )

        terms = [
            [term(team, round_, results) for round_, results in enumerate(rounds[: sheet.reached])]
            for team, rounds in enumerate(sheet.shared(results_by_board))
        ]
        return Total(sheet, tiebreak, terms, how(), scale)

    return criterion


FAMILIES = (
    Family(
        code="BC",
        name=BoardCount.name,
        meaning=Saying("each board's number times the game points there"),
        criterion=_BoardCount,
        lowest_first=True,
        repeatable=True,
        teams_only=True,
    ),
    Family(
        code="TBR",
        name=TopBoards.name,
        meaning=Saying("game points on board 1, then on board 2, and so on"),
        criterion=_TopBoards,
        aliases=("top board", "top boards"),
        place=True,
        repeatable=True,
        teams_only=True,
    ),
    Family(
        code="BBE",
        name=WithoutBottomBoards.name,
        meaning=Saying("game points without the last board, then the last two, and so on"),
        criterion=_WithoutBottomBoards,
        place=True,
        repeatable=True,
        teams_only=True,
    ),
)
