"""What the things seen on the site mean for a game that is still open."""

from core.language import say
from core.league.model import Game
from core.league.rules.sites.matching import is_counted
from core.league.sightings import Miss, Sighting
from core.league.state import League


def _possible(league: League, game: Game) -> list[Sighting]:
    if not league.settings.site:
        return []
    return [
        seen
        for seen in game.look.sightings
        if seen.possible and not is_counted(league, league.note(seen.note))
    ]


def candidates(league: League, game: Game) -> list[Sighting]:
    """Finished games between the two, any of which may be the league game."""
    return [seen for seen in _possible(league, game) if seen.result]


def to_choose(league: League, game: Game) -> tuple[int, ...]:
    """The players who have yet to say whether one of those was it. A match of several games is reported."""
    found = [seen for seen in candidates(league, game) if Miss.PART not in seen.misses]
    return tuple(side for side in game.sides if any(side not in seen.disowned_by for seen in found))


def witness(league: League, game: Game) -> Sighting | None:
    """The one game that is right in every way, if there is just one, and neither has spoken against it."""
    exact = [seen for seen in candidates(league, game) if not seen.misses]
    return exact[0] if len(exact) == 1 and not exact[0].disowned_by else None


def odd_ending(league: League, game: Game) -> Sighting | None:
    """The right game, but with no plain result. More time from a moderator is their answer to it."""
    odd = (seen for seen in _possible(league, game) if not (seen.result or seen.misses))
    return next((seen for seen in odd if seen.at > game.restarted), None)


def contradicts_the_report(league: League, game: Game) -> bool:
    if not (game.reports and game.look.sightings):
        return False
    shown = [seen.result for seen in candidates(league, game) if seen.result and Miss.PART not in seen.misses]
    return bool(shown) and all(result.outcomes != game.reports[-1].result.outcomes for result in shown)


def holds_up_the_report(league: League, game: Game) -> bool:
    """Silence does not confirm it."""
    return bool(game.look.playing and league.settings.site) or contradicts_the_report(league, game)


def have_met(league: League, game: Game) -> bool:
    """In a game that may be this one, or is still running."""
    drawn = any(Miss.DRAWN in sighting.misses for sighting in game.look.sightings)
    seen = game.look.playing or drawn or candidates(league, game) or odd_ending(league, game)
    return bool(league.settings.site and seen)


def doubt(league: League, game: Game) -> str | None:
    """Why the clock must forfeit nobody, if it must not."""
    if not (site := league.settings.site):
        seen = game.look.playing or any(sighting.possible for sighting in game.look.sightings)
        return say("They met on the site that the league used then.") if seen else None
    if game.look.playing:
        return say("They have a game running on {site}.", site=site)
    if have_met(league, game):
        return say("They have met on {site} in this round.", site=site)
    return say("I could not look their game up on {site}.", site=site) if game.look.failed else None
