"""A game's cards about the site."""

from collections.abc import Iterator

from core.league import notices
from core.league.model import Game


def cards_of(game: Game) -> Iterator[notices.Notice]:
    look = game.look
    if look.challenge:
        yield notices.GameMade(game.id, look.challenge.note)
    if look.entered:
        yield notices.SiteResult(game.id)
    if latest := max((it.note for it in look.sightings if it.possible and it.result), default=0):
        yield notices.SiteQuestion(game.id, latest)
