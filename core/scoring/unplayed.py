"""What each round's opponent counts for, with the rules for unplayed rounds (articles 15.2 and 16)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from core.language import say
from core.numbers import Number
from core.scoring.sheet import FORFEITS, NOBODY, PLAYED, Sheet
from core.scoring.terms import REQUESTED_BYES, VOLUNTARY, Gaps, StandIns
from core.scoring.wording import UNPLAYED, rounds_named, who
from core.tournament import PENDING, Policy, Unplayed

_IMAGINARY = "imaginary opponent"
_HOUSE_RULES = {
    Policy.EXCLUDE: "left out",
    Policy.ZERO: "counted as a game against an opponent on 0",
    Policy.AVERAGE: "counted as a game against an opponent on {}, the average of those really played",
    Policy.MANUAL: "counted as a game against an opponent on {}, a score fixed in advance",
}


class Opposition:
    """`scores` has, by player and round, the score of the opponent or of whoever stands in for one."""

    def __init__(self, sheet: Sheet, with_forfeits: bool) -> None:
        self._sheet, unplayed = sheet, sheet.house.unplayed
        self._fide = unplayed.policy is Policy.FIDE
        self._worth = worth = _adjusted_scores(sheet) if self._fide and sheet.swiss else sheet.scores
        self._rule = StandIns(
            Unplayed(Policy.EXCLUDE) if self._fide and not sheet.swiss else unplayed,
            sheet.notional_draw * sheet.rounds,
            sheet.meetings(with_forfeits) if self._fide or with_forfeits else PLAYED,
            sheet.scale,
        )
        # A round against NOBODY gets the last player's score here, and is put right below.
        self.by_round: list[list[Number]] = [
            [worth[met] for met in column] for column in sheet.opponents_by_round
        ]
        self.scores = sheet.by_player(self.by_round)
        self.gaps: defaultdict[int, Gaps] = defaultdict(Gaps)
        self._put_in_stand_ins()

    def _put_in_stand_ins(self) -> None:
        """`StandIns.fill` for everyone, a round at a time."""
        sheet, rule = self._sheet, self._rule
        averages: Sequence[Number] = [0] * len(sheet.players)
        if rule.unplayed.policy is Policy.AVERAGE:
            averages = list(map(rule.average, self.scores, sheet.outcomes))
        for round_, players in enumerate(sheet.unplayed):
            scores, outcomes = self.by_round[round_], sheet.outcomes_by_round[round_]
            for player in players:
                if (outcome := outcomes[player]) in rule.meetings:
                    continue
                score = None  # a round robin's free round has no stand-in, under any policy
                if sheet.swiss or sheet.opponents_by_round[round_][player] != NOBODY:
                    score = rule.score(outcome, sheet.scores[player], scores[player], averages[player])
                scores[player] = score or 0
                if score is None:
                    self.gaps[player].blank += (round_,)
                elif outcome in VOLUNTARY and self._fide:
                    self.gaps[player].voluntary += (round_,)

    def notes(self, player: int) -> Iterator[str]:
        """Why any score differs from the opponent's points in the standings."""
        sheet = self._sheet
        alike: dict[str, list[int]] = {}  # the rounds that share each note
        for round_, outcome in enumerate(sheet.outcomes[player]):
            if outcome not in PLAYED:
                alike.setdefault(self._unplayed_note(player, round_), []).append(round_)
        if any(_IMAGINARY in note for note in alike):
            yield (
                say(
                    "A bye, a forfeit or a missed round counts as a {game} against an {imaginary} on the "
                    "{side}'s own score. That is capped at {draw} in every round ({show}), or for a forfeit "
                    "at what the real opponent counts for (FIDE 16.4).",
                    game=sheet.game,
                    imaginary=_IMAGINARY,
                    side=sheet.side,
                    draw=self._draw,
                    show=sheet.show(self._rule.bye_cap),
                )
            )
        for note, rounds in () if sheet.tournament.open_play else alike.items():
            yield f"{rounds_named(rounds)} {note}"

        counted = self._rule.meetings | FORFEITS if self._fide else self._rule.meetings
        games = zip(sheet.opponents[player], sheet.outcomes[player], strict=True)
        for opponent in dict.fromkeys(opponent for opponent, outcome in games if outcome in counted):
            if self._worth[opponent] != sheet.points[opponent]:
                yield self._opponent_note(opponent)

    def _unplayed_note(self, player: int, round_: int) -> str:
        sheet, outcome = self._sheet, self._sheet.outcomes[player][round_]
        opponent, score = sheet.opponents[player][round_], sheet.show(self.scores[player][round_])
        what = f"({who(sheet, player, round_) if opponent == NOBODY else UNPLAYED[outcome]})"
        if outcome in PENDING:
            return f"{what}: nothing is added until there is a result."
        if outcome in self._rule.meetings:
            why = "this tie-break asks" if sheet.swiss or not self._fide else "in any round robin (FIDE 15.2)"
            return f"{what}: counted like a played {sheet.game}, as {why}."
        if not sheet.swiss and (self._fide or opponent == NOBODY):
            return f"{what}: nothing is added."
        if not self._fide:
            rule = self._rule.unplayed
            return f"{what}: {_HOUSE_RULES[rule.policy].format(score)}. That is the house rule “{rule}”."
        capped = self.scores[player][round_] < sheet.scores[player]
        return f"{what}: {_IMAGINARY} on {score}{', the cap' if capped else ''}."

    def _opponent_note(self, opponent: int) -> str:
        sheet, reasons = self._sheet, []
        if sheet.points[opponent] != sheet.scores[opponent]:
            reasons.append("points that a moderator added or took are left out of tie-breaks")
        if self._worth[opponent] != sheet.scores[opponent]:
            reasons.append(
                f"each round they missed since they last played counts as {self._draw} (FIDE 16.3)"
            )
        worth, points = sheet.show(self._worth[opponent]), sheet.show(sheet.points[opponent])
        return f"{sheet.names[opponent]} has {points} but counts for {worth} here: {', and '.join(reasons)}."

    @property
    def _draw(self) -> str:
        return "half a win" if self._sheet.house.drawless else "a draw"


def _adjusted_scores(sheet: Sheet) -> list[int]:
    """What each player is worth to others: requested byes they never came back from are draws (16.3)."""
    adjusted = sheet.scores.copy()
    away = sheet.unplayed[-1] if sheet.rounds else []
    for round_ in reversed(range(sheet.rounds)):
        outcomes, taken = sheet.outcomes_by_round[round_], sheet.taken_by_round[round_]
        away = [player for player in away if outcomes[player] in VOLUNTARY]
        for player in away:
            if outcomes[player] in REQUESTED_BYES:
                adjusted[player] += sheet.notional_draw - taken[player]
    return adjusted
