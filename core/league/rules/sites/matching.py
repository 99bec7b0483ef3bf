"""Whether a game on a site is a league game."""

from collections.abc import Collection
from enum import Enum, auto

from msgspec import Struct

from core.league.model import Game
from core.league.results import Result, Verdict
from core.league.rules.results.checks import terms_of
from core.league.settings.sites import STANDARD
from core.league.sightings import Miss
from core.league.state import League


class Ending(Enum):
    UNKNOWN = auto()  # the site has no such game
    UNFINISHED = auto()
    ABORTED = auto()
    WHITE_WON = auto()
    BLACK_WON = auto()
    DRAWN = auto()
    ODD = auto()  # for a moderator to judge


class SiteGame(Struct, frozen=True):
    """A game as any site would tell it."""

    link: str  # it ends in the game's ID
    ending: Ending
    began: int = 0
    white: str = ""  # in lower case; empty for a computer or a stranger
    black: str = ""
    clock: tuple[int, int] | None = None  # seconds, and the increment
    variant: str = STANDARD
    rated: bool = False
    abandoned: bool = False  # a player left, and the other claimed the result


_VERDICTS = {Ending.WHITE_WON: Verdict.WIN, Ending.BLACK_WON: Verdict.LOSS, Ending.DRAWN: Verdict.DRAW}
_SCORES = {Verdict.WIN: "1-0", Verdict.LOSS: "0-1", Verdict.DRAW: "0.5-0.5"}


def site_names(league: League, game: Game) -> tuple[str, str] | None:
    """The players' names on the site, in the game's order. Without both there is nothing to look up."""
    first, second = (league.player(side).site_name.lower() for side in game.sides)
    return (first, second) if first and second else None


def counts_for(league: League, game: Game, link: str) -> bool:
    """Whether the game's result rests on it, be the link the bot's or a player's."""
    played = game.decision and game.decision.result.played and not game.void
    return bool(played) and any(
        f"/{link.rpartition('/')[2]}" in evidence for evidence in league.evidence_of(game)
    )


def is_counted(league: League, link: str) -> bool:
    if not link:  # it was erased
        return False
    return any(counts_for(league, game, link) for game in league.games.values() if game.look.sightings)


def is_taken(league: League, link: str, other_than: int = 0) -> bool:
    """It has counted, or was made for a game that is still open."""
    made = (game.look.challenge for game in league.open_games() if game.id != other_than)
    return any(challenge and league.note(challenge.note) == link for challenge in made) or is_counted(
        league, link
    )


def round_began(league: League, game: Game) -> int:
    """Its players may have begun before the round was taken back and published again."""
    return game.made or league.first_published.get(game.round) or league.round_of(game).published


def misses(league: League, game: Game, seen: SiteGame, elsewhere: Collection[str] = ()) -> tuple[Miss, ...]:
    """`elsewhere` are the links that other leagues have taken."""
    accounts, settings = site_names(league, game) or (), league.settings
    ruled_out = {
        Miss.UNKNOWN: seen.ending is Ending.UNKNOWN,
        Miss.PLAYERS: {seen.white, seen.black} != {*accounts},
        Miss.EARLY: seen.began < round_began(league, game),
        Miss.ABORTED: seen.ending is Ending.ABORTED,
        Miss.UNFINISHED: seen.ending is Ending.UNFINISHED,
        Miss.DRAWN: seen.ending is Ending.DRAWN and not league.stage_of(game.round).has_draws,
    }
    for miss, applies in ruled_out.items():
        if applies:
            return (miss,)
    if seen.link in elsewhere or is_taken(league, seen.link, game.id):
        return (Miss.COUNTED,)
    made, deadline = game.look.challenge, league.deadline_of(game)
    terms = made.terms if made and league.note(made.note) == seen.link else settings.site_game
    near = {
        Miss.COLOURS: settings.colours and (seen.white, seen.black) != accounts,
        Miss.CLOCK: terms and seen.clock != (terms.minutes * 60, terms.increment),
        Miss.VARIANT: seen.variant != (terms.variant if terms else STANDARD),
        Miss.RATED: terms and terms.rated not in (None, seen.rated),
        Miss.LATE: deadline and seen.began > deadline,
        Miss.UNPAIRED: seen.began < max(game.look.paired, league.round_of(game).published),
        Miss.PART: terms_of(league, game).has_several_games,
    }
    return tuple(miss for miss, applies in near.items() if applies)


def result_of(league: League, game: Game, seen: SiteGame) -> Result | None:
    """The result is in the league game's order."""
    accounts, verdict = site_names(league, game), _VERDICTS.get(seen.ending)
    if not (verdict and accounts and {seen.white, seen.black} == {*accounts}):
        return None
    result = verdict.result(_SCORES[verdict] if terms_of(league, game).needs_score else None)
    return result if seen.white == accounts[0] else result.flipped()
