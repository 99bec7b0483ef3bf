"""How a league scores, for its forms and cards: the fields for a game's numbers, and a worked example."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from bot.render.message import Field
from core.bonuses import LOST_BY, QUANTITIES, WON_BY
from core.language import say
from core.league.model import Game
from core.league.results import is_too_long, tallies_example
from core.league.rules.results.checks import score_example, terms_of
from core.league.settings import Settings
from core.league.state import League
from core.numbers import exact, local
from core.tournament import Board, Outcome, Score, Tally
from core.typed import listed
from core.worth import worth_by


def number_fields(league: League, game: Game, whose_first: str, required: bool) -> list[Field]:
    """The score, and the tallies of a league that has any. `whose_first` is like “Ann first”."""
    terms = terms_of(league, game)
    example, hint = str(score_example(terms)), ""
    if terms.games_per_match:
        hint = say("It adds up to {count}", count=terms.games_per_match)
    elif not (terms.counts_goals or terms.points_per_score):
        if league.stage_of(game.round).has_draws:
            example = say("{score}, or 1-1-1 with a drawn game", score=example)
        hint = say("Best of {count}", count=terms.match_length) if terms.match_length else ""
    fields = [Field("score", f"{say('The score')}, {whose_first}", example, required, length=30, hint=hint)]
    if names := terms.tallies:
        hint = f"{say('In that order') if len(names) > 1 else say('For both sides')}, {whose_first}"
        label = listed(names) if len(listed(names)) <= 45 else ", ".join(name[:13] for name in names)
        fields.append(Field("tallies", label, tallies_example(names), required, hint=hint))
    return fields


def worked_example(settings: Settings) -> str:
    """As plain text. Its numbers are chosen so that as many bonuses as can be are earned."""
    if settings.has_pods:
        return _at_a_table(settings)
    worth, points = worth_by(settings.scoring), settings.scoring
    tallies = tuple(_tally(settings, name) for name in settings.tallies)
    games = [Board(1, 2, Outcome.WIN, Outcome.LOSS, score, tallies) for score in _scores(settings)]
    game = max(games, key=lambda game: len({bonus for own in worth.bonuses_in(game) for bonus in own}))
    won = _a_win(settings, game, *map(_figure, worth.of_game(game)))
    forfeit = say("A forfeit win gets {points}.", points=_figure(points.of(Outcome.FORFEIT_WIN)))
    return f"{won} {forfeit}" if points.vary else won


def _figure(points: Fraction | int) -> str:
    return local(exact(points))


def _a_win(settings: Settings, game: Board, won: str, lost: str) -> str:
    if not settings.takes_scores:
        if settings.has_boards:
            return say(
                "Ann beats Bob on a board: Ann gets {winner_points}, Bob {loser_points}.",
                winner_points=won,
                loser_points=lost,
            )
        return say(
            "Ann beats Bob: Ann gets {winner_points}, Bob {loser_points}.",
            winner_points=won,
            loser_points=lost,
        )
    score = local(str(game.score))
    if game.tallies:
        score = say("{score}, with {tallies}", score=score, tallies=listed(map(str, game.tallies)))
    if settings.has_boards:
        return say(
            "Ann beats Bob {score} on a board: Ann gets {winner_points}, Bob {loser_points}.",
            score=score,
            winner_points=won,
            loser_points=lost,
        )
    return say(
        "Ann beats Bob {score}: Ann gets {winner_points}, Bob {loser_points}.",
        score=score,
        winner_points=won,
        loser_points=lost,
    )


def _at_a_table(settings: Settings) -> str:
    worth = settings.place_worth
    if worth.winner_takes_all:
        win, draw = _figure(worth.places[0]), _figure(worth.draw)
        return say("Ana wins her table, and gets {win}. In a draw, each gets {draw}.", win=win, draw=draw)
    first, level, last = (_figure(worth.shared(*own)) for own in ((1, 1), (2, 2), (4, 1)))
    return say(
        "In the order Ana, Bo = Cy, Dee, Ana gets {first}, Bo and Cy {level} each, and Dee {last}.",
        first=first,
        level=level,
        last=last,
    )


def places_in_words(settings: Settings) -> str:
    worth = settings.place_worth
    if worth.winner_takes_all:
        win, draw = _figure(worth.places[0]), _figure(worth.draw)
        return say("A table's winner gets {win}, and in a draw each gets {draw}.", win=win, draw=draw)
    return say(
        "From first down, places are worth {points}. "
        "Those who share a place share its points, and whoever does not finish gets none.",
        points=", ".join(map(_figure, worth.places)),
    )


def scoreless_byes(settings: Settings) -> str:
    if settings.awarded_score or not settings.points_per_score:
        return ""
    return "⚠️ " + say(
        "A forfeit or a bye has no score yet. Under **Scoring**, set one, or the games in a match."
    )


def _tally(settings: Settings, name: str) -> Tally:
    limits = (bonus.limit for bonus in settings.bonuses if bonus.quantity == name)
    limit = next(limits, Fraction(2))
    return Tally(name, limit - 1 if limit >= 1 else limit + 1, limit)


def _scores(settings: Settings) -> Iterator[Score]:
    """Wins that the league would take, the most natural first."""
    bonuses = [bonus for bonus in settings.bonuses if bonus.quantity in QUANTITIES]
    margins = [bonus.limit for bonus in bonuses if bonus.quantity in (WON_BY, LOST_BY)]
    usual = score_example(settings)
    # A bonus for a margin of several points is of a game with high scores.
    likely = [Score(4 * margin + 3, 3 * margin + 5) for margin in margins if margin > 2]
    numbers = sorted(
        {Fraction(0), usual.second, *(bonus.limit + more for bonus in bonuses for more in (0, 1))}
    )
    near = [Score(low + gap, low) for low, gap in product(numbers, [Fraction(1), *margins, *numbers]) if gap]
    for score in (*likely, usual, *near):
        too_long = settings.match_length and is_too_long(score, settings.match_length)
        if not too_long and settings.games_per_match in (None, score.first + score.second):
            yield score
