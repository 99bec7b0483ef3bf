"""What a league takes as a game's result, and what it asks for with one."""

from core.errors import Refusal
from core.language import Saying, say
from core.league.model import Game
from core.league.results import Result, Verdict, is_too_long, read_tallies, tallies_example
from core.league.settings import Settings
from core.league.state import League
from core.numbers import exact
from core.tournament import Outcome, Score
from core.typed import listed


def typed_result(league: League, verdict: Verdict, score: str | None, tallies: str | None) -> Result:
    """From the side of whoever typed it."""
    return verdict.result(score, read_tallies(tallies, league.settings.tallies))


def terms_of(league: League, game: Game) -> Settings:
    """The settings for that game, whose match may be longer in a knockout."""
    return league.stage_of(game.round).terms_of(league.meeting_with(game))


def score_example(terms: Settings) -> Score:
    total = terms.games_per_match or terms.match_length or 3
    return Score.of(total // 2 + 1, (total - 1) // 2)


def check_result(league: League, game: Game, result: Result) -> None:
    stage = league.stage_of(game.round)
    if not stage.has_draws and {Outcome.DRAW, Outcome.HALF_BYE} & {*result.outcomes}:
        if stage.has_bracket:
            raise Refusal(say("A knockout game needs a winner. Play on, and report who goes through."))
        raise Refusal(say("This league has no draws. Play on, and report who wins."))
    if result.score:
        _check_score(result.score, terms_of(league, game), stage.has_draws)


def _check_score(score: Score, terms: Settings, has_draws: bool) -> None:
    if score.drawn and terms.counts_goals:
        raise Refusal(say("A score here is two numbers, your own first, like 2-1."))
    if score.drawn and terms.points_per_score:
        raise Refusal(
            say("The score gives points here, so count a drawn game as ½ for each side, like 1½-½.")
        )
    if (best_of := terms.match_length) and is_too_long(score, best_of):
        raise Refusal(
            say(
                "Matches are best of {best_of}, so that score has too many games. Give games won, "
                "like {wins}-0, with any drawn games as a third number.",
                best_of=best_of,
                wins=best_of // 2 + 1,
            )
        )
    total, games = score.first + score.second + score.drawn, terms.games_per_match
    if games and total != games:
        # A level match that needs a winner has one game more.
        decided = not has_draws and total == games + 1 and abs(score.first - score.second) == 1
        if not decided:
            raise Refusal(
                say(
                    "A score here adds up to {games}, like {score_example}, and {score} makes {total}. "
                    "Count a drawn game as ½ for each side.",
                    games=games,
                    score_example=score_example(terms),
                    score=score,
                    total=exact(total),
                )
            )


def require_numbers(league: League, game: Game, result: Result, is_own: bool = True) -> None:
    """A game that was not played needs none."""
    terms, wanted = terms_of(league, game), []
    if terms.needs_score and not result.score:
        wanted.append((say("the score", "what a league needs"), str(score_example(terms))))
    given = {tally.name.casefold() for tally in result.tallies}
    if not given.issuperset(map(str.casefold, terms.tallies)):
        wanted.append(
            (
                say("the tallies ({names})", "what a league needs", names=listed(terms.tallies)),
                tallies_example(terms.tallies),
            )
        )
    if wanted and result.played:
        what, examples = zip(*wanted, strict=True)
        needs = (
            Saying("This league needs {score_or_tallies} too, your own number first: like {examples}.")
            if is_own
            else Saying(
                "This league needs {score_or_tallies} too, that player's number first: like {examples}."
            )
        )
        raise Refusal(needs(score_or_tallies=listed(what), examples=listed(examples)))
