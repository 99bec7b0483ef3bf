"""House tie-breaks from a table of the matches among those who are level. FIDE's own is in encounter.py."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from core.language import Saying, say
from core.numbers import local
from core.scoring.encounter import H2H
from core.scoring.games import match_scores
from core.scoring.mini_table import Difference, DirectPoints, Forfeits, Key, MutualMatch, Rate, Record, Rules
from core.scoring.sheet import PLAYED, Sheet
from core.scoring.tiebreak import Criterion, Family, Group, Tiebreak
from core.scoring.wording import RESULT, SCORE_HEAD, result, round_table
from core.scoring.working import Section, Table
from core.tournament import PENDING, OpenMatches, Outcome

KEYS: dict[str, Callable[[Rules], Key]] = {
    "H2H/PTS": DirectPoints,
    "H2H/RATE": Rate,
    "H2H/DIFF": Difference,
    "H2H/FF": Forfeits,
    "H2H/TWO": MutualMatch,
}
_MOST_ROWS = 12  # of a larger group, the working shows only the player and those they met


def _rounds_within(sheet: Sheet, player: int, members: set[int]) -> Iterator[int]:
    return (round_ for round_, opponent in enumerate(sheet.opponents[player]) if opponent in members)


def _records(sheet: Sheet, group: tuple[int, ...]) -> dict[int, Record]:
    members, scores = set(group), sheet.shared(match_scores)
    records = {}
    for player in group:
        rounds = list(_rounds_within(sheet, player, members))
        outcomes = [sheet.outcomes[player][round_] for round_ in rounds]
        record = records[player] = Record(
            wins=outcomes.count(Outcome.WIN),
            draws=outcomes.count(Outcome.DRAW),
            losses=outcomes.count(Outcome.LOSS),
            open=sum(outcome in PENDING for outcome in outcomes),
            forfeit_losses=outcomes.count(Outcome.FORFEIT_LOSS),
            forfeit_wins=outcomes.count(Outcome.FORFEIT_WIN),
        )
        for round_, outcome in zip(rounds, outcomes, strict=True):
            if sheet.varies and outcome in PLAYED and not (sheet.teams or sheet.house.h2h_points):
                taken = Fraction(sheet.taken[player][round_], sheet.scale)
                record.extra += taken - sheet.tournament.points.of(outcome)
            if score := scores[player][round_]:
                record.games_for += score.first
                record.games_against += score.second
            elif outcome in PLAYED:
                record.unscored = True
    return records


class HeadToHead(Criterion):
    """A player's value is the one from the widest group in which the key was used."""

    def __init__(self, sheet: Sheet, tiebreak: Tiebreak) -> None:
        house, forfeits_score = sheet.house, Outcome.FORFEIT_WIN in sheet.meetings(tiebreak.forfeits)
        points = house.h2h_points or sheet.tournament.points
        rules = Rules(points, house.open_matches, house.h2h_forfeit_penalty, forfeits_score)
        self._key = KEYS[tiebreak.family.code](rules)
        self._sheet, self._tiebreak = sheet, tiebreak
        self._values: list[Fraction | None] = [None] * len(sheet.players)
        self._marks: dict[int, set[str]] = {}

    def split(self, group: Group) -> list[Group]:
        records = self._records(group)
        column = self._key.column(records)
        for player, record in records.items():
            if column and self._values[player] is None:
                self._values[player] = Fraction(column[player])
            if marks := record.marks(bool(column) and self._key.projects(record)):
                self._marks.setdefault(player, set()).update(marks)
        return self._key.split(column, group)

    def values(self) -> list[Fraction | None]:
        return self._values

    def marks(self) -> dict[int, set[str]]:
        return self._marks

    def value_in(self, player: int, group: Group) -> Fraction | None:
        column = self._key.column(self._records(group))
        return Fraction(column[player]) if column and len(group) > 1 else None

    def working(self, player: int, group: Group) -> list[Section]:
        if len(group) == 1:
            return []
        key, records, names = self._key, self._records(group), self._sheet.names
        if self._sheet.teams:
            title = say("{tiebreak} among {count} teams", tiebreak=self._tiebreak.label, count=len(group))
        else:
            title = say("{tiebreak} among {count} players", tiebreak=self._tiebreak.label, count=len(group))
        if obstacle := key.obstacle(records.values()):
            return [Section(title, (key.rule(), " ".join((say("Skipped here.", "a tie-break"), obstacle()))))]

        lines = [key.rule()]
        if len(group) < self._sheet.points.count(self._sheet.points[player]):
            lines.append(
                say("Others on the same points are already placed, so matches against them are left out.")
            )
        ranked = [other for part in key.split(key.column(records), group) for other in part]
        if len(ranked) > _MOST_ROWS:
            ranked = [other for other in ranked if other == player or other in self._sheet.opponents[player]]
            lines.append(
                say("The table shows only {name} and their opponents in the group.", name=names[player])
            )
        for other in ranked:
            lines += records[other].asides(names[other], key.projects(records[other]))
        lines.append(key.origin(records[player], names[player], self._shown(records[player])))
        table = self._mini_table({other: records[other] for other in ranked})
        return [Section(title, tuple(lines), table), *self._matches(player, group)]

    def _records(self, group: Group) -> dict[int, Record]:
        return self._sheet.shared(_records, tuple(group))

    def _shown(self, record: Record) -> str:
        return self._tiebreak.show(Fraction(self._key.value(record)))

    def _mini_table(self, records: dict[int, Record]) -> Table:
        return Table(
            (
                say("W", "column: wins"),
                say("D", "column: draws"),
                say("L", "column: losses"),
                self._key.head(),
            ),
            tuple(
                (str(record.wins), str(record.draws), str(record.losses), self._shown(record))
                for record in records.values()
            ),
            tuple(
                record.label(self._sheet.names[player], self._key.projects(record))
                for player, record in records.items()
            ),
        )

    def _matches(self, player: int, group: Group) -> Iterator[Section]:
        sheet, scores = self._sheet, self._sheet.shared(match_scores)[player]
        if rounds := list(_rounds_within(sheet, player, set(group))):
            rows = {
                round_: (result(sheet, player, round_), local(str(scores[round_] or "-")))
                for round_ in rounds
            }
            table = round_table(sheet, player, (RESULT, SCORE_HEAD), rows)
            title = say("{name}'s matches among those {count}", name=sheet.names[player], count=len(group))
            yield Section(title, (), table)


def _record_only(sheet: Sheet) -> str | None:
    if sheet.house.open_matches is not OpenMatches.RECORD_ONLY:
        return None
    return say(
        "With open matches set to {value}, H2H/PTS and H2H/DIFF are skipped. H2H/RATE still counts.",
        value=OpenMatches.RECORD_ONLY.value,
    )


def _spellings(*words: str) -> tuple[str, ...]:
    return tuple(f"{stem} {word}" for stem in ("H2H", "head to head", "direct") for word in words)


_family = partial(Family, criterion=HeadToHead, repeatable=True, restarts=True)

FAMILIES = (
    _family(
        code="H2H/PTS",
        name=Saying("Head-to-head points", "a tie-break"),
        head=H2H,
        meaning=Saying("points from the matches among those tied"),
        aliases=_spellings("points"),
        modifiers=("P",),
        caveat=_record_only,
    ),
    _family(
        code="H2H/RATE",
        name=Saying("Head-to-head win rate", "a tie-break"),
        head=Saying("H2H%", "column: head-to-head win rate"),
        meaning=Saying("share won of the matches among those tied"),
        aliases=_spellings("rate", "win rate"),
        percent=True,
    ),
    _family(
        code="H2H/DIFF",
        scores=1,
        name=Saying("Head-to-head difference", "a tie-break"),
        head=Saying("H2H±", "column: head-to-head difference"),
        meaning=Saying("games or goals for minus against, among those tied"),
        aliases=_spellings("GD", "diff", "difference", "game difference", "goal difference", "differential"),
        caveat=_record_only,
    ),
    _family(
        code="H2H/FF",
        name=Saying("Head-to-head forfeits", "a tie-break"),
        head=Saying("Forf", "column: forfeits"),
        meaning=Saying("matches forfeited among those tied"),
        lowest_first=True,
        aliases=_spellings("forfeits"),
    ),
    _family(
        code="H2H/TWO",
        name=Saying("Mutual match", "a tie-break"),
        head=Saying("Duel", "column: the match between the two"),
        meaning=Saying("wins against the other, if exactly two are tied"),
        modifiers=("P",),
    ),
)
