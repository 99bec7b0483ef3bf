"""Extended direct encounter (article 13.3): the matches among the teams that are level, by both scores."""

from functools import partial

from core.language import Saying, say
from core.numbers import Number
from core.scoring.boards import BoardCount, BoardRule, ByBoard, TopBoards, WithoutBottomBoards, board_points
from core.scoring.encounter import H2H, Encounter, Placing
from core.scoring.sheet import Sheet
from core.scoring.tiebreak import Family, Group, Tiebreak
from core.scoring.working import Section
from core.tournament import Game


def _by_first_team(sheet: Sheet) -> list[list[Game]]:
    matches: list[list[Game]] = [[] for _ in sheet.players]
    for game in sheet.tournament.games:
        if game.round <= sheet.rounds:
            matches[sheet.index[game.first]].append(game)
    return matches


class _Extended(Placing):
    def __init__(self, rules: tuple[BoardRule, ...], sheet: Sheet, tiebreak: Tiebreak) -> None:
        super().__init__(sheet, tiebreak)
        self._encounters = Encounter(sheet, tiebreak), Encounter(sheet.other, tiebreak)
        self._rules = rules

    def order(self, group: Group) -> list[Group]:
        """Each score finishes its own repeats before a smaller group starts again, as FIDE's exercises do."""
        for encounter in self._encounters:
            if len(parts := encounter.settle(group)) > 1:
                return parts
        if points := self._mutual(group):
            for rule in self._rules:
                if len(parts := rule.order(points)) > 1:
                    return parts
        return [group]

    def _mutual(self, group: Group) -> dict[int, ByBoard]:
        """Each board's points in the matches between exactly two teams. Empty if there are none."""
        sheet = self.sheet
        if len(group) != 2 or not self._rules:
            return {}
        counted = sheet.meetings(self.tiebreak.forfeits)
        theirs = (game for team in group for game in sheet.shared(_by_first_team)[team])
        matches = [
            game for game in theirs if sheet.index[game.second] in group and game.first_outcome in counted
        ]
        points: dict[int, list[Number]] = {team: [0] * sheet.boards for team in group}
        for match in matches:
            for index, (own, other) in enumerate(board_points(sheet, match)):
                points[sheet.index[match.first]][index] += own
                points[sheet.index[match.second]][index] += other
        return dict(points) if matches else {}

    def working(self, player: int, group: Group) -> list[Section]:
        first, second = self._encounters
        how = say(
            "It looks only at the matches among the teams that are still level: at the {kind_of_points}, and "
            "if those separate nobody at the {other_kind}. A smaller group starts again.",
            kind_of_points=first.sheet.kind_of_points,
            other_kind=second.sheet.kind_of_points,
        )
        sections = [Section(self.title(player, group), (how, *first.preamble(player, group)))]
        while len(group) > 1:
            sections += self._steps(player, group)
            if len(parts := self.order(group)) == 1:
                break
            group = next(part for part in parts if player in part)
        return sections

    def _steps(self, player: int, group: Group) -> list[Section]:
        """The working of one pass of `order`."""
        sections, code = [], self.tiebreak.code
        for encounter in self._encounters:
            stem = say("{code} on {kind_of_points}", code=code, kind_of_points=encounter.sheet.kind_of_points)
            title = say("{tiebreak}, among {count}", tiebreak=stem, count=len(group))
            sections += encounter.tables(player, group, title, [], stem)
            if len(encounter.order(group)) > 1:
                return sections
        if not (points := self._mutual(group)):
            return sections
        for rule in self._rules:
            settled = len(rule.order(points)) > 1
            scope = say("Only the boards of their own match count.")
            lines = (rule.how(), scope if settled else " ".join((scope, say("That leaves them level."))))
            table = rule.table(self.sheet, points, player)
            sections.append(Section(rule.step_title(code=code), lines, table))
            if settled:
                break
        return sections


def _family(code: str, name: Saying, meaning: Saying, *rules: BoardRule) -> Family:
    return Family(
        code=code,
        name=name,
        head=H2H,
        meaning=meaning,
        criterion=partial(_Extended, rules),
        modifiers=("P",),
        repeatable=True,
        place=True,
        teams_only=True,
    )


FAMILIES = (
    _family(
        "EDE",
        Saying("Extended direct encounter", "a tie-break"),
        Saying("who did best in the matches among those tied, by either score"),
    ),
    _family(
        "EDEBT",
        Saying("Extended direct encounter plus board count plus top board results", "a tie-break"),
        Saying(
            "who did best in the matches among those tied, by either score, then board count, then top board "
            "results"
        ),
        BoardCount(),
        TopBoards(),
    ),
    _family(
        "EDEBB",
        Saying("Extended direct encounter plus board count plus bottom board elimination", "a tie-break"),
        Saying(
            "who did best in the matches among those tied, by either score, then board count, then bottom "
            "board elimination"
        ),
        BoardCount(),
        WithoutBottomBoards(),
    ),
    _family(
        "EDET",
        Saying("Extended direct encounter plus top board results", "a tie-break"),
        Saying("who did best in the matches among those tied, by either score, then top board results"),
        TopBoards(),
    ),
    _family(
        "EDEB",
        Saying("Extended direct encounter plus bottom board elimination", "a tie-break"),
        Saying(
            "who did best in the matches among those tied, by either score, then bottom board elimination"
        ),
        WithoutBottomBoards(),
    ),
)
