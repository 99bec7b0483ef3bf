"""The direct-encounter calculator: tied players' totals in, the ordered mini-table out."""

import re
from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from core.calculators.direct_rows import imbalances, read_rows
from core.errors import Refusal
from core.language import say
from core.numbers import local, parse_number
from core.scoring import Explanation, Section, Table, Tiebreak, parse_tiebreaks
from core.scoring.head_to_head import KEYS
from core.scoring.mini_table import Key, Record, Rules
from core.scoring.tiebreak import Group
from core.scoring.wording import in_turn
from core.tournament import OpenMatches, Points
from core.typed import folded, listed, quoted

_USUAL_ORDER = "H2H/PTS,H2H/RATE,H2H/DIFF,H2H/FF"
# Here every key is head-to-head, so people need not say so.
_SHORT_KEY = re.compile(
    r"(?:(?:H2H|head.to.head|direct)\W)?((?:win |game |goal )?(?:pts|points|rate|diff\w*|gd|ff|forfeits))\b",
    re.IGNORECASE,
)


class _Place(Struct):
    players: Group  # several if they stay level
    decider: Tiebreak | None


def calculate(
    text: str,
    *,
    points: str | None = None,
    open_matches: str | None = None,
    order: str | None = None,
    forfeit_penalty: str | None = None,
) -> Explanation:
    """`forfeit_penalty` is the points that a forfeit costs, or "last" to rank by forfeits before all else."""
    penalty = folded(forfeit_penalty or "") or "0"
    last = penalty.endswith("last")
    rules = Rules(
        Points.parse(points) if points else Points(),
        _open_matches(open_matches) if open_matches else OpenMatches.IGNORE,
        Fraction(0) if last else abs(parse_number(penalty)),
    )
    tiebreaks = _order(order or _USUAL_ORDER)
    if last:
        tiebreaks = parse_tiebreaks("H2H/FF") + tiebreaks
    keys = {tiebreak: KEYS[tiebreak.family.code](rules) for tiebreak in tiebreaks}
    rows, unused = read_rows(text)
    passed_over = say(
        "Passed over: {names}. Points are worked out at {points} for a win, a draw and a loss, "
        "and the difference from game points for and against.",
        names=listed(unused),
        points=local(str(rules.points)),
    )
    return _Calculation(rows, keys).explanation([passed_over] if unused else [])


def _open_matches(text: str) -> OpenMatches:
    try:
        return OpenMatches(re.sub("[ _]", "-", folded(text)))
    except ValueError:
        choices = listed((choice.value for choice in OpenMatches), "or")
        raise Refusal(
            say(
                "{text} is not a rule for open matches. Choose {choices}.", text=quoted(text), choices=choices
            )
        ) from None


def _order(text: str) -> tuple[Tiebreak, ...]:
    try:
        tiebreaks = parse_tiebreaks(_SHORT_KEY.sub(r"H2H \1", text))
        if tiebreaks and all(tiebreak.code in KEYS for tiebreak in tiebreaks):
            return tiebreaks
    except Refusal:
        pass  # its advice would be about every tie-break there is
    raise Refusal(
        say(
            "{text} is not an order for this table. List some of {keys}.",
            keys=listed(["points", "rate", "difference", "forfeits"]),
            text=quoted(text),
        )
    )


class _Calculation:
    def __init__(self, rows: dict[str, Record], keys: dict[Tiebreak, Key]) -> None:
        self.names, self.records, self.keys = list(rows), dict(enumerate(rows.values())), keys
        self.narrowed: list[Group] = []  # smaller groups that were still level after a key
        self.places = list(self._rank(list(self.records)))
        self.ranked = [player for place in self.places for player in place.players]

    def _rank(self, group: Group, decider: Tiebreak | None = None) -> Iterator[_Place]:
        """Whenever a key leaves a smaller group, that group starts again from the first key."""
        if len(group) == 1:
            yield _Place(group, decider)
            return
        if decider:
            self.narrowed.append(group)
        for tiebreak, key in self.keys.items():
            parts = key.split(key.column({player: self.records[player] for player in group}), group)
            if len(parts) > 1:
                for part in parts:
                    yield from self._rank(part, tiebreak)
                return
        yield _Place(group, None)

    def explanation(self, remarks: list[str]) -> Explanation:
        sections = [self._result()]
        if notes := (*remarks, *self._notes()):
            sections.append(Section(say("Notes"), notes))
        sections += [self._working(tiebreak, key) for tiebreak, key in self.keys.items()]
        return tuple(sections)

    def _result(self) -> Section:
        rows: list[tuple[str, ...]] = []
        lead, leading = next(iter(self.keys.items()))
        column = leading.column(self.records)
        names: list[str] = []
        asides: list[str] = []
        for place in self.places:
            rank = f"{len(rows) + 1}{'' if place.decider else '='}"
            for player in place.players:
                record = self.records[player]
                by = (
                    self.keys[place.decider].head()
                    if place.decider
                    else say("level", "tied, in a narrow column")
                )
                value = lead.show(Fraction(column[player]) if column else None)
                rows.append((rank, f"{record.wins}-{record.draws}-{record.losses}", value, by))
                projected = any(key.projects(record) for key in self.keys.values())
                names.append(record.label(self.names[player], projected))
                asides += record.asides(self.names[player], projected)
        order = in_turn(f"{tiebreak.name} ({key.head})" for tiebreak, key in self.keys.items())
        by = say("By", "column: what decided a place")
        lines = (
            say("Ranked by {tiebreaks}.", tiebreaks=order),
            say("“{column}” is the key that decided each place.", column=by),
            *asides,
        )
        heads = "#", say("W-D-L", "column: won-drawn-lost"), leading.head(), by
        return Section(say("Mini-table"), lines, Table(heads, tuple(rows), tuple(names)))

    def _working(self, tiebreak: Tiebreak, key: Key) -> Section:
        """A key that is skipped for everyone together may still split a smaller group."""
        lines = [key.rule()]
        if obstacle := key.obstacle(self.records.values()):
            lines.append(" ".join((say("Skipped for the group as a whole."), obstacle())))
        if not obstacle or any(place.decider == tiebreak for place in self.places):
            for player in self.ranked:
                record = self.records[player]
                if not key.obstacle([record]):
                    value = tiebreak.show(Fraction(key.value(record)))
                    lines.append(key.origin(record, self.names[player], value))
        return Section(tiebreak.name, tuple(lines))

    def _notes(self) -> Iterator[str]:
        for imbalance in imbalances(self.records.values()):
            yield " ".join((imbalance, say("Count only the matches among these players, on both sides.")))
        for group in self.narrowed:
            yield (
                say(
                    "{names} were still level once others were placed. "
                    "A league starts again with only the matches among them, which totals do not show: enter "
                    "those alone to do the same.",
                    names=listed(self.names[player] for player in group),
                )
            )
