"""What each round's opponent counts for, with the rules for unplayed rounds (articles 15.2 and 16)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from core.language import Saying, say
from core.numbers import Number
from core.scoring.sheet import FORFEITS, NOBODY, PLAYED, Sheet
from core.scoring.terms import REQUESTED_BYES, VOLUNTARY, Gaps, StandIns
from core.scoring.wording import UNPLAYED, rounds_named, who
from core.tournament import PENDING, Policy, Unplayed

_HOUSE_RULES = {
    Policy.EXCLUDE: Saying("{rounds} ({result}): left out."),
    Policy.ZERO: Saying("{rounds} ({result}): counted as a game against an opponent on 0."),
    Policy.AVERAGE: Saying(
        "{rounds} ({result}): counted as a game against an opponent on {score}, the average of those really "
        "played."
    ),
    Policy.MANUAL: Saying(
        "{rounds} ({result}): counted as a game against an opponent on {score}, a score fixed in advance."
    ),
}
_OPEN = Saying("{rounds} ({result}): nothing is added until there is a result.")
_NOTHING = Saying("{rounds} ({result}): nothing is added.")
_AS_ASKED = Saying("{rounds} ({result}): counted as played, as this tie-break asks.")
_AS_IN_A_ROUND_ROBIN = Saying("{rounds} ({result}): counted as played, as in any round robin (FIDE 15.2).")
_IMAGINARY = Saying("{rounds} ({result}): imaginary opponent on {score}.")
_CAPPED = Saying("{rounds} ({result}): imaginary opponent on {score}, the cap.")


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
        alike: dict[tuple[Saying, str, Number], list[int]] = {}  # the rounds that share each note
        for round_, outcome in enumerate(sheet.outcomes[player]):
            if outcome not in PLAYED:
                nobody = sheet.opponents[player][round_] == NOBODY
                what = who(sheet, player, round_) if nobody else UNPLAYED[outcome]()
                note = self._unplayed_note(player, round_)
                # A real opponent's score is no part of the note.
                score = 0 if outcome in self._rule.meetings else self.scores[player][round_]
                alike.setdefault((note, what, score), []).append(round_)
        if any(note in (_IMAGINARY, _CAPPED) for note, _, _ in alike):
            yield self._imaginary_rule()
        for (note, what, score), rounds in () if sheet.tournament.open_play else alike.items():
            text = note(rounds=rounds_named(rounds), result=what, score=sheet.show(score))
            if note in _HOUSE_RULES.values():
                text += " " + say("That is the house rule “{rule}”.", rule=self._rule.unplayed)
            yield text

        counted = self._rule.meetings | FORFEITS if self._fide else self._rule.meetings
        games = zip(sheet.opponents[player], sheet.outcomes[player], strict=True)
        for opponent in dict.fromkeys(opponent for opponent, outcome in games if outcome in counted):
            if self._worth[opponent] != sheet.points[opponent]:
                yield self._opponent_note(opponent)

    def _imaginary_rule(self) -> str:
        sheet, cap = self._sheet, self._sheet.show(self._rule.bye_cap)
        if sheet.teams:
            rule = say(
                "A bye, a forfeit or a missed round counts as a match against an imaginary opponent on the "
                "team's own score."
            )
        else:
            rule = say(
                "A bye, a forfeit or a missed round counts as a game against an imaginary opponent on the "
                "player's own score."
            )
        if sheet.house.drawless:
            limit = say(
                "That is capped at half a win in every round ({cap}), or for a forfeit at what the real "
                "opponent counts for (FIDE 16.4).",
                cap=cap,
            )
        else:
            limit = say(
                "That is capped at a draw in every round ({cap}), or for a forfeit at what the real opponent "
                "counts for (FIDE 16.4).",
                cap=cap,
            )
        return f"{rule} {limit}"

    def _unplayed_note(self, player: int, round_: int) -> Saying:
        sheet, outcome = self._sheet, self._sheet.outcomes[player][round_]
        if outcome in PENDING:
            return _OPEN
        if outcome in self._rule.meetings:
            return _AS_ASKED if sheet.swiss or not self._fide else _AS_IN_A_ROUND_ROBIN
        if not sheet.swiss and (self._fide or sheet.opponents[player][round_] == NOBODY):
            return _NOTHING
        if not self._fide:
            return _HOUSE_RULES[self._rule.unplayed.policy]
        return _CAPPED if self.scores[player][round_] < sheet.scores[player] else _IMAGINARY

    def _opponent_note(self, opponent: int) -> str:
        sheet = self._sheet
        worth, points = sheet.show(self._worth[opponent]), sheet.show(sheet.points[opponent])
        said = [
            say(
                "{opponent} has {points} but counts for {worth} here.",
                opponent=sheet.names[opponent],
                points=points,
                worth=worth,
            )
        ]
        if sheet.points[opponent] != sheet.scores[opponent]:
            said.append(say("Points that a moderator added or took are left out of tie-breaks."))
        if self._worth[opponent] != sheet.scores[opponent]:
            if sheet.house.drawless:
                said.append(
                    say("Each round they missed since they last played counts as half a win (FIDE 16.3).")
                )
            else:
                said.append(
                    say("Each round they missed since they last played counts as a draw (FIDE 16.3).")
                )
        return " ".join(said)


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
