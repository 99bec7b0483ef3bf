"""Making the game on the site. Both players must be sent to the same one."""

from core.errors import Refusal
from core.language import say
from core.league.change import Change
from core.league.events import Challenged
from core.league.model import Game
from core.league.rules.results.reports import open_game
from core.league.settings import HOUR
from core.league.settings.sites import Terms
from core.league.sightings import SiteChallenge
from core.league.state import League

LIFE = 23 * HOUR  # a little less than the site keeps it


def open_challenge(league: League, game: Game, now: int) -> SiteChallenge | None:
    made = game.look.challenge
    usable = made and made.terms == league.settings.site_game and league.note(made.note)
    return made if made and usable and now < made.at + LIFE and game.id in league.undecided else None


def game_to_play(change: Change, game_id: int) -> tuple[Game, Terms]:
    league = change.league
    game, _ = open_game(change, game_id)
    if not (league.settings.site and league.settings.site_game):
        raise Refusal(say("This league no longer makes its games on a site. /rules says how to play."))
    if game.round > league.round:
        raise Refusal(
            say("Round {round} has not begun, and only a game inside its round is found.", round=game.round)
        )
    return game, league.settings.site_game


def keep(change: Change, game_id: int, link: str, terms: Terms) -> None:
    """Of two made at once, the first stands."""
    game, entry = open_game(change, game_id)
    if not open_challenge(change.league, game, change.now) and (note := change.note(link)):
        change.record(Challenged(game.id, SiteChallenge(note, entry, change.now, terms)))
