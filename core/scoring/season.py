"""A side's season in figures: its record, its totals and bonuses, and how its points came about."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from core.bonuses import QUANTITIES, Bonus
from core.language import Saying, say
from core.numbers import Number, exact, local, say_n, signed
from core.scoring import games
from core.scoring.sheet import Sheet, Unit
from core.scoring.wording import PTS, amount, points_title, round_table, who
from core.scoring.working import Section
from core.tournament import PENDING, UNPLAYED_WINS, Game, Outcome, Points, Tournament, flipped
from core.typed import listed
from core.worth import worth_by

_AS_PLAYED = dict.fromkeys(UNPLAYED_WINS, Outcome.WIN) | {
    Outcome.HALF_BYE: Outcome.DRAW,
    Outcome.FORFEIT_LOSS: Outcome.LOSS,
}
_FOR_RESULT = {
    Outcome.WIN: Saying("{points} for the win"),
    Outcome.DRAW: Saying("{points} for the draw"),
    Outcome.LOSS: Saying("{points} for the loss"),
}


class WonDrawnLost(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return sum(self)

    @property
    def half_points(self) -> int:
        return 2 * self.wins + self.draws


def counts_as(points: Points, outcome: Outcome) -> Outcome:
    """A forfeit or a bye is recorded as the result whose points it brings. Another outcome stays as it is."""
    if outcome is Outcome.PAIRING_BYE and points.of(outcome) < points.of(Outcome.FULL_BYE):
        return Outcome.DRAW if points.of(outcome) > points.loss else Outcome.ZERO_BYE
    return _AS_PLAYED.get(outcome, outcome)


def records(tournament: Tournament) -> dict[int, WonDrawnLost]:
    """By start number."""
    like = {outcome: counts_as(tournament.points, outcome) for outcome in Outcome}
    had = Counter((game.first, like[game.first_outcome]) for game in tournament.games)
    had.update((game.second, like[game.second_outcome]) for game in tournament.games)
    had.update((bye.player, like[bye.outcome]) for bye in tournament.byes if bye.round <= tournament.rounds)
    results = Outcome.WIN, Outcome.DRAW, Outcome.LOSS
    return {
        player.number: WonDrawnLost(*(had[player.number, result] for result in results))
        for player in tournament.players
    }


def _system(sheet: Sheet) -> Points:
    """The one by which games are scored, which for teams are those on the boards."""
    return sheet.teams.game_points if sheet.teams else sheet.tournament.points


def _bonuses(sheet: Sheet) -> dict[int, Counter[Bonus]]:
    worth, earned = worth_by(_system(sheet)), defaultdict[int, Counter[Bonus]](Counter)
    for game in sheet.tournament.games:
        for played in () if game.first_outcome in PENDING else game.boards or (game,):
            for side, own in zip((game.first, game.second), worth.bonuses_in(played), strict=True):
                earned[side].update(own)
    return earned


def totals(sheet: Sheet) -> dict[str, list[Number]]:
    """For an export, by English heading: for and against, and how often each bonus came."""
    found: dict[str, list[Number]] = {}
    for tally in (games.SCORE, *sheet.tournament.tallies):
        own, theirs = (list(map(sum, sheet.by_player(side))) for side in sheet.shared(games.numbers, tally))
        found |= {f"{tally or 'Score'} for": own, f"{tally or 'Score'} against": theirs}
    for bonus in _system(sheet).bonuses:
        earned = sheet.shared(_bonuses)
        found[f"Bonuses for {bonus.condition}"] = [earned[player.number][bonus] for player in sheet.players]
    return found


def missing_numbers(sheet: Sheet) -> Iterator[str | None]:
    """Games that earn less than they might, as they were reported before the league asked for more."""
    points = _system(sheet)
    wanted = {bonus.quantity for bonus in points.bonuses}
    if (points.per_score or wanted.intersection(QUANTITIES)) and (
        missing := sheet.shared(games.lacking, games.SCORE, True)
    ):
        yield say_n(
            "{count} played game without a score earned no points for one.",
            "{count} played games without a score earned no points for one.",
            missing,
        )
    if points.per_score and not points.awarded and sheet.shared(_has_a_scoreless_win):
        yield say("Forfeit wins and byes earn no points for a score, as none is awarded for them.")
    yield from (games.missing_tally(sheet, tally) for tally in sorted(wanted.difference(QUANTITIES)))


def _has_a_scoreless_win(sheet: Sheet) -> bool:
    event = sheet.tournament
    played = (own for game in event.games for own in game.boards or (game,) if not own.score)
    byes = (bye.outcome for bye in event.byes if not bye.score and event.points.bye is None)
    outcomes = {*byes, *(outcome for own in played for outcome in (own.first_outcome, own.second_outcome))}
    return not UNPLAYED_WINS.isdisjoint(outcomes)


def working(sheet: Sheet, player: int) -> Iterator[Section]:
    """Only where the points do not simply follow from wins, draws and losses."""
    points = _system(sheet)
    if not points.vary:
        return
    of_games = sheet if sheet.varies else sheet.other
    number = sheet.players[player].number
    own = {game.round - 1: game for game in sheet.tournament.games if number in (game.first, game.second)}
    rounds = [
        round_
        for round_, outcome in enumerate(sheet.outcomes[player][: sheet.reached])
        if outcome not in PENDING
    ]
    rows = {round_: (of_games.show(of_games.taken[player][round_]),) for round_ in rounds}
    notes = {
        round_: ": ".join(filter(None, (who(sheet, player, round_), _terms(points, own.get(round_), number))))
        for round_ in rounds
    }
    total = of_games.show(of_games.scores[player])
    yield Section(
        f"{points_title(of_games.unit)}: {total}",
        (in_words(points), _in_all(sheet, player)),
        round_table(sheet, player, (PTS,), rows, notes, total),
    )


def _in_all(sheet: Sheet, player: int) -> str:
    """“In all: score 83-88 and Tries 4-5. Bonuses: 2 for lost by at most 7.”"""
    figures = []
    for tally in (games.SCORE, *sheet.tournament.tallies):
        sides = (sum(sheet.by_player(side)[player]) for side in sheet.shared(games.numbers, tally))
        score = local("-".join(map(exact, sides)))
        figures.append(
            f"{tally} {score}" if tally else say("score {score}", "as in score 83-88", score=score)
        )
    text = say("In all: {figures}.", figures=listed(figures))
    earned = sheet.shared(_bonuses)[sheet.players[player].number]
    if bonuses := listed(_for_bonus(str(count), bonus) for bonus, count in earned.items()):
        text += " " + say("Bonuses: {bonuses}.", bonuses=bonuses)
    return text


def _for_bonus(number: str, bonus: Bonus) -> str:
    return say(
        "{number} for {bonus}", "as in +1 for score at least 3", number=number, bonus=bonus.condition_in_words
    )


def _terms(points: Points, game: Game | None, side: int) -> str:
    """“lost 26-31 (Tries 4-3), +1 for lost by at most 7”, or for a team what each board brought."""
    if game is None:
        return ""
    at, worth = int(side == game.second), worth_by(points)
    if game.boards:
        return local(" + ".join(exact(worth.of_game(board)[at]) for board in game.boards))
    outcome = (game.first_outcome, game.second_outcome)[at]
    score = game.score.flipped() if game.score and at else game.score
    for_result = _FOR_RESULT.get(_AS_PLAYED.get(outcome, outcome), _FOR_RESULT[Outcome.LOSS])
    terms = [for_result(points=local(exact(base)))] if (base := points.for_outcome(outcome)) else []
    if score and points.per_score:
        terms.append(say("{points} for the score", points=local(signed(points.per_score * score.first))))
    terms += [_for_bonus(local(signed(bonus.points)), bonus) for bonus in worth.bonuses_in(game)[at]]
    tallies = flipped(game.tallies) if at else game.tallies
    numbers = local(", ".join(map(str, filter(None, (score, *tallies)))))
    return "; ".join(filter(None, (numbers, ", ".join(terms))))


def in_words(points: Points, unit: Unit = "point", draws: bool = True) -> str:
    """A point system, in sentences."""
    said = []
    if points.win or not points.per_score:
        win, draw, loss = amount(points.win, unit), local(exact(points.draw)), local(exact(points.loss))
        if draws:
            said.append(
                say("A win is {amount}, a draw {draw} and a loss {loss}.", amount=win, draw=draw, loss=loss)
            )
        else:
            said.append(say("A win is {amount} and a loss {loss}.", amount=win, loss=loss))
    if points.per_score:
        each = amount(points.per_score, unit)
        if said:
            said.append(say("Each side also gets {amount} for each one of its own score.", amount=each))
        else:
            said.append(say("Each side gets {amount} for each one of its own score.", amount=each))
    if points.bonuses:
        bonuses = (f"{bonus.condition_in_words}: {local(signed(bonus.points))}" for bonus in points.bonuses)
        said.append(say("Bonuses, in a played game: {bonuses}.", bonuses="; ".join(bonuses)))
    return " ".join(said)
