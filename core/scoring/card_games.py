"""Card games' percentages: Magic's (Tournament Rules, Appendix C) and Pokémon's."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import lcm

from msgspec.structs import replace

from core.language import Saying, say
from core.numbers import Number, rounded, say_n
from core.scoring.column import Column
from core.scoring.games import match_scores, missing_scores
from core.scoring.sheet import FORFEITS, PLAYED, Sheet
from core.scoring.tiebreak import Family, Tiebreak
from core.scoring.wording import RESULT, THEIRS, result, round_table
from core.scoring.working import Table
from core.tournament import PENDING, Format, Outcome, Score

_MATCHES = PLAYED | FORFEITS  # card games record a no-show as a match lost to that opponent
_ABSENT = PENDING | {Outcome.ZERO_BYE}
_BYE_SCORES = dict.fromkeys((Outcome.PAIRING_BYE, Outcome.FULL_BYE), Score(Fraction(2), Fraction(0)))
_MAGIC_FLOOR = Fraction(33, 100)  # as the rules print it, not one third
_MELEE_FLOOR = Fraction(1, 3)
_POKEMON_FLOOR, _DROPPED_CAP = Fraction(1, 4), Fraction(3, 4)

_POKEMON_WINS: dict[Outcome, Number] = {Outcome.WIN: 1, Outcome.FORFEIT_WIN: 1, Outcome.DRAW: Fraction(1, 2)}

Terms = dict[int, tuple[Number, Number]]  # by round: what was earned, and what could have been


def _percent(share: Number) -> str:
    return f"{rounded(share * 100)}%"


class OwnShare(Column, ABC):
    """What a player earned out of what they could have, kept between a floor and a cap."""

    names: tuple[Saying, ...]  # of the share, of the opponents' mean, and of the mean of those
    rule: Saying
    tally = Saying("Points: {earned} of {possible}.")
    floor = _MAGIC_FLOOR

    def __init__(self, sheet: Sheet, tiebreak: Tiebreak) -> None:
        self.sheet = sheet
        super().__init__(sheet, tiebreak, list(map(self._share, range(len(sheet.players)))), self.rule())

    @abstractmethod
    def terms(self, player: int) -> Terms: ...

    def cap(self, player: int) -> Fraction:
        return Fraction(1)

    def show(self, amount: Number) -> str:
        return rounded(amount)

    def _sums(self, player: int) -> tuple[Number, Number]:
        terms = self.terms(player).values()
        return sum(earned for earned, _ in terms), sum(possible for _, possible in terms)

    def _share(self, player: int) -> Fraction | None:
        earned, possible = self._sums(player)
        return min(max(Fraction(earned, possible), self.floor), self.cap(player)) if possible else None

    def limit(self, player: int, named: bool = False) -> str:
        """What the floor or the cap did to the share, if anything."""
        share, (earned, possible) = self.totals[player], self._sums(player)
        if share is None or share == (raw := Fraction(earned, possible)):
            return ""
        fields = {"player": self.sheet.names[player], "percent": _percent(raw), "limit": _percent(share)}
        if share > raw:
            return (
                say("{player}'s {percent} is raised to {limit}.", **fields)
                if named
                else say("{percent} is raised to {limit}.", **fields)
            )
        return (
            say("{player}'s {percent} is capped at {limit}.", **fields)
            if named
            else say("{percent} is capped at {limit}.", **fields)
        )

    def notes(self, player: int) -> list[str]:
        if (share := self.totals[player]) is None:
            return [say("Nothing counts yet, so there is no value, which ranks last.")]
        earned, possible = map(self.show, self._sums(player))
        outcome = self.limit(player) or say("That is {percent}.", percent=_percent(share))
        return [f"{self.tally(earned=earned, possible=possible)} {outcome}"]

    def table(self, player: int) -> Table | None:
        sheet, terms = self.sheet, self.terms(player)
        rows = {
            round_: (result(sheet, player, round_), *map(self.show, term)) for round_, term in terms.items()
        }
        return round_table(
            sheet,
            player,
            (RESULT, say("Got", "column: points earned"), say("Of", "column: points possible")),
            rows,
        )


class MatchWins(OwnShare):
    names = (
        Saying("Match-win percentage", "a tie-break"),
        Saying("Opponents' match-win percentage", "a tie-break"),
        Saying("Opponents' opponents' match-win percentage", "a tie-break"),
    )
    rule = Saying(
        "Match-win percentage is a player's points out of those possible in the rounds they took part in, "
        "byes included. It is never less than 33%."
    )

    def terms(self, player: int) -> Terms:
        sheet = self.sheet
        rounds = enumerate(zip(sheet.outcomes[player], sheet.taken[player], strict=True))
        return {round_: (taken, sheet.win) for round_, (outcome, taken) in rounds if outcome not in _ABSENT}

    def show(self, amount: Number) -> str:
        return self.sheet.show(amount)


class GameWins(OwnShare):
    names = (
        Saying("Game-win percentage", "a tie-break"),
        Saying("Opponents' game-win percentage", "a tie-break"),
        Saying("Opponents' opponents' game-win percentage", "a tie-break"),
    )
    tally = Saying("Game points: {earned} of {possible}.")
    drawn_game = 1
    rule = Saying(
        "Game-win percentage scores each game inside a match 3 for a win and 1 for a draw, out of 3 a game. "
        "A bye is a win, 2-0 unless the event awards another score. It is never less than 33%."
    )

    def terms(self, player: int) -> Terms:
        rounds = zip(self.sheet.shared(match_scores)[player], self.sheet.outcomes[player], strict=True)
        scores = (score or _BYE_SCORES.get(outcome) for score, outcome in rounds)
        return {
            round_: (
                3 * score.first + self.drawn_game * score.drawn,
                3 * (score.first + score.second + score.drawn),
            )
            for round_, score in enumerate(scores)
            if score
        }


class MeleeMatchWins(MatchWins):
    floor = _MELEE_FLOOR
    rule = Saying(
        "Match-win percentage is a player's points out of those possible in the rounds they took part in, "
        "byes included. It is never less than a third, as on Melee."
    )


class MeleeGameWins(GameWins):
    floor = _MELEE_FLOOR
    drawn_game = 0
    rule = Saying(
        "Game-win percentage, as on Melee, scores each game inside a match 3 for a win and nothing for a "
        "draw, out of 3 a game. A bye is a win, 2-0 unless the event awards another score. "
        "It is never less than a third."
    )


def _leavers(sheet: Sheet) -> dict[int, int]:
    """How many rounds each stayed for. In a table of results, leaving shows only as rounds with nothing."""
    if not sheet.rounds:
        return {}
    listed = {sheet.index[bye.player] for bye in sheet.tournament.byes if bye.round == sheet.rounds}
    found = {}
    for player, outcomes in enumerate(sheet.outcomes):
        withdrawn = sheet.players[player].withdrawn
        # Leaving later must not change the standings after a round that the player still played.
        missed = outcomes[-1] is Outcome.ZERO_BYE and (withdrawn or player not in listed)
        if missed or (withdrawn and outcomes[-1] is Outcome.FORFEIT_LOSS):
            found[player] = max(
                (at for at, outcome in enumerate(outcomes, 1) if outcome is not Outcome.ZERO_BYE), default=0
            )
    return found


class PokemonWins(OwnShare):
    names = (
        Saying("Win percentage", "a tie-break"),
        Saying("Opponents' win percentage", "a tie-break"),
        Saying("Opponents' opponents' win percentage", "a tie-break"),
    )
    tally = Saying("Wins: {earned} of {possible}.")
    floor = _POKEMON_FLOOR
    rule = Saying(
        "Win percentage is the share of matches a player won. A tie is half a win, and byes are left out. "
        "It is never less than 25%, nor more than 75% for a player who dropped out."
    )

    def terms(self, player: int) -> Terms:
        return {
            round_: (_POKEMON_WINS.get(outcome, 0), 1)
            for round_, outcome in enumerate(self.sheet.outcomes[player])
            if outcome in _MATCHES
        }

    def cap(self, player: int) -> Fraction:
        dropped = self.sheet.players[player].withdrawn and player in self.sheet.shared(_leavers)
        return _DROPPED_CAP if dropped else Fraction(1)


class OpponentsMean(Column):
    """The mean of a share that each opponent has."""

    def __init__(self, sheet: Sheet, tiebreak: Tiebreak, of: Column, how: str, rule: str) -> None:
        self._of, self._rule = of, rule
        self._shares = {player: share for player, share in enumerate(of.totals) if share is not None}
        self._faced = [
            {
                round_: opponent
                for round_, opponent in enumerate(opponents)
                if outcomes[round_] in _MATCHES and opponent in self._shares
            }
            for opponents, outcomes in zip(sheet.opponents, sheet.outcomes, strict=True)
        ]
        # Adding fractions is slow, so they are brought to one denominator first.
        scale = lcm(*{share.denominator for share in self._shares.values()})
        whole = {
            player: share.numerator * scale // share.denominator for player, share in self._shares.items()
        }
        means = [
            Fraction(sum(map(whole.__getitem__, faced.values())), scale * len(faced)) if faced else None
            for faced in self._faced
        ]
        super().__init__(sheet, tiebreak, means, how)

    def notes(self, player: int) -> list[str]:
        if (mean := self.totals[player]) is None:
            return [self._rule, say("No opponent counts yet, so there is no value, which ranks last.")]
        faced, of = self._faced[player], self._of
        met = dict.fromkeys(faced.values())
        limits = [of.limit(opponent, named=True) for opponent in met] if isinstance(of, OwnShare) else []
        notes = list(filter(None, limits))
        if len(faced) < self.sheet.rounds and not self.sheet.tournament.open_play:
            notes.append(
                say("Only the rounds listed count. The player's own byes and open matches are left out.")
            )
        average = say_n(
            "The average is {total} ÷ {count} opponent = {percent}.",
            "The average is {total} ÷ {count} opponents = {percent}.",
            len(faced),
            total=_percent(mean * len(faced)),
            percent=_percent(mean),
        )
        return [self._rule, *notes, average]

    def table(self, player: int) -> Table | None:
        sheet, faced = self.sheet, self._faced[player]
        rows = {
            round_: (result(sheet, player, round_), _percent(self._shares[opponent]))
            for round_, opponent in faced.items()
        }
        return round_table(sheet, player, (RESULT, THEIRS), rows)


class FrozenOnLeaving(Column):
    """A leaver keeps the value that they had after their last round. It is not what others' values use."""

    def __init__(self, sheet: Sheet, tiebreak: Tiebreak, column_of: Callable[[Sheet], Column]) -> None:
        self._live = column_of(sheet)
        self._left = {
            player: last for player, last in sheet.shared(_leavers).items() if 0 < last < sheet.rounds
        }
        self._then = {last: column_of(sheet.shared(_after, last)) for last in set(self._left.values())}
        totals = [self._column(player).totals[player] for player in range(len(sheet.players))]
        super().__init__(sheet, tiebreak, totals, self._live.how)

    def _column(self, player: int) -> Column:
        return self._then.get(self._left.get(player, 0), self._live)

    def notes(self, player: int) -> list[str]:
        notes = self._column(player).notes(player)
        if last := self._left.get(player):
            name = self.sheet.names[player]
            return [
                say(
                    "{player} left after round {number}, so this stays as it was then.",
                    player=name,
                    number=last,
                ),
                *notes,
            ]
        return notes

    def table(self, player: int) -> Table | None:
        return self._column(player).table(player)


def _after(sheet: Sheet, rounds: int) -> Sheet:
    """As a Swiss, since a round robin's sheet has all its rounds."""
    return Sheet(replace(sheet.tournament, format=Format.SWISS, rounds=sheet.rounds).after_round(rounds))


_MEANS = (
    Saying("How well the opponents did, on average, so that a harder path ranks higher."),
    Saying("How well each opponent's own opponents did, on average, so that a harder path ranks higher."),
)


def _criterion(kind: type[OwnShare], depth: int, sheet: Sheet, tiebreak: Tiebreak) -> Column:
    """At depth 0 a player's own share, at 1 the mean of their opponents', at 2 the mean of those means."""

    def column_of(sheet: Sheet) -> Column:
        column: Column = kind(sheet, tiebreak)
        for how in _MEANS[:depth]:
            column = OpponentsMean(sheet, tiebreak, column, how(), kind.rule())
        return column

    return FrozenOnLeaving(sheet, tiebreak, column_of) if kind is PokemonWins and depth else column_of(sheet)


_ENDINGS = {"": [""], "PK": [" (Pokémon)", " Pokemon"], "MELEE": [" (Melee)"]}
_POKEMON_HEADS = (
    Saying("Win%", "column: win percentage"),
    Saying("Opp%", "column: opponents' win percentage"),
    Saying("OOp%", "column: opponents' opponents' win percentage"),
)


def _family(code: str, kind: type[OwnShare], depth: int, meaning: Saying) -> Family:
    """People write the names with a percent sign, the word or neither."""
    stem, slash, variant = code.partition("/")
    own = kind.names[0].english.lower().removesuffix(" percentage")
    names = (
        f"{whose * depth}{own}{unit}{ending}"
        for whose in ("opponents' ", "opponent ")
        for unit in (" percentage", " %", "")
        for ending in _ENDINGS[variant]
    )
    reads_scores = issubclass(kind, GameWins)
    return Family(
        code=code,
        name=lambda: kind.names[depth]() + _ENDINGS[variant][0],
        head=_POKEMON_HEADS[depth] if variant == "PK" else stem,
        meaning=meaning,
        criterion=partial(_criterion, kind, depth),
        aliases=(f"{code}%", f"{stem}%{slash}{variant}", *dict.fromkeys(names)),
        percent=True,
        scores=depth + 1 if reads_scores else 0,
        caveat=missing_scores if reads_scores else None,
    )


FAMILIES = (
    _family("MW", MatchWins, 0, Saying("share of the possible points, at least 33%")),
    _family("OMW", MatchWins, 1, Saying("opponents' average share of the possible points")),
    _family("OOMW", MatchWins, 2, Saying("the average of the opponents' own OMW")),
    _family("GW", GameWins, 0, Saying("share won of the games inside matches, at least 33%")),
    _family("OGW", GameWins, 1, Saying("opponents' average share of games won")),
    _family("MW/MELEE", MeleeMatchWins, 0, Saying("share of the possible points, at least a third")),
    _family("OMW/MELEE", MeleeMatchWins, 1, Saying("opponents' average share of the possible points")),
    _family("OOMW/MELEE", MeleeMatchWins, 2, Saying("the average of the opponents' own OMW/MELEE")),
    _family("GW/MELEE", MeleeGameWins, 0, Saying("share won of the games inside matches, at least a third")),
    _family("OGW/MELEE", MeleeGameWins, 1, Saying("opponents' average share of games won")),
    _family("MW/PK", PokemonWins, 0, Saying("share of matches won, at least 25%")),
    _family("OMW/PK", PokemonWins, 1, Saying("opponents' average share of matches won")),
    _family("OOMW/PK", PokemonWins, 2, Saying("the average of the opponents' own OMW/PK")),
)
