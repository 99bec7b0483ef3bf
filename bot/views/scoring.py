"""How a league scores, for its forms and cards: the fields for a game's numbers, and a worked example."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from bot.render.message import Field
from core.bonuses import LOST_BY, QUANTITIES, WON_BY
from core.language import say
from core.league.model import Game
from core.league.results import Result, is_too_long, tallies_example
from core.league.rules.results.checks import score_example, terms_of
from core.league.settings import Settings
from core.league.state import League
from core.league.text.outcomes import numbers_of
from core.numbers import exact
from core.tournament import Board, Outcome, Score, Tally
from core.typed import listed
from core.worth import worth_by


def number_fields(league: League, game: Game, whose_first: str, required: bool) -> list[Field]:
    """The score, and the tallies of a league that has any."""
    terms = terms_of(league, game)
    example, hint = str(score_example(terms)), ""
    if terms.games_per_match:
        hint = say("It adds up to {games_per_match}", games_per_match=terms.games_per_match)
    elif not (terms.counts_goals or terms.points_per_score):
        example += ", or 1-1-1 with a drawn game" if league.stage_of(game.round).has_draws else ""
        hint = say("Best of {match_length}", match_length=terms.match_length) if terms.match_length else ""
    fields = [
        Field(
            "score",
            say("The score, {whose_first}", whose_first=whose_first),
            example,
            required,
            length=30,
            hint=hint,
        )
    ]
    if names := terms.tallies:
        hint = (
            say("In that order, each with {whose_first}", whose_first=whose_first)
            if len(names) > 1
            else say("For both sides, {whose_first}", whose_first=whose_first)
        )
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
    numbers = numbers_of(
        Result(Outcome.WIN, Outcome.LOSS, game.score if settings.takes_scores else None, tallies)
    )
    own, other = map(exact, worth.of_game(game))
    where = " on a board" if settings.has_boards else ""
    example = f"Ann beats Bob{numbers}{where}: Ann gets {own}, Bob {other}."
    return (
        f"{example} A forfeit win gets {exact(points.of(Outcome.FORFEIT_WIN))}." if points.vary else example
    )


def _at_a_table(settings: Settings) -> str:
    worth = settings.place_worth
    if worth.winner_takes_all:
        win, draw = exact(worth.places[0]), exact(worth.draw)
        return say("Ana wins her table, and gets {win}. In a draw, each gets {draw}.", win=win, draw=draw)
    first, level, last = (exact(worth.shared(*own)) for own in ((1, 1), (2, 2), (4, 1)))
    return f"in the order Ana, Bo = Cy, Dee, Ana gets {first}, Bo and Cy {level} each, and Dee {last}."


def places_in_words(settings: Settings) -> str:
    worth = settings.place_worth
    if worth.winner_takes_all:
        return f"A table's winner gets {exact(worth.places[0])}, and in a draw each gets {exact(worth.draw)}."
    return (
        f"From first down, places are worth {', '.join(map(exact, worth.places))}. "
        "Those who share a place share its points, and whoever does not finish gets none."
    )


def scoreless_byes(settings: Settings) -> str:
    if settings.awarded_score or not settings.points_per_score:
        return ""
    return "⚠️ A forfeit or a bye has no score yet. Under **Scoring**, set one, or the games in a match."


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
