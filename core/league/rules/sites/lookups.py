"""When a game is looked for."""

from core.league.model import Game
from core.league.rules.sites.matching import site_names
from core.league.settings import HOUR, MINUTE, WEEK
from core.league.state import League

LOOKS_A_ROUND = 28
SOONEST, LATEST = 5 * MINUTE, 6 * HOUR  # from one of those to the next
AFTER_A_START = (10 * MINUTE, 30 * MINUTE, HOUR, 2 * HOUR)
WHILE_PLAYING = 10 * MINUTE
LONGEST_GAME = 6 * HOUR
FRESH = HOUR  # how old a look before a forfeit may be: every league with that deadline shares one queue


def can_be_looked_up(league: League, game: Game) -> bool:
    """Not once the site has given a result, so that one which is undone or disputed does not come back."""
    if not league.settings.site or league.ended or game.id not in league.undecided:
        return False
    begun = game.round <= league.round and league.round_of(game).published
    return bool(begun and site_names(league, game)) and not game.look.entered


def next_look(league: League, game: Game) -> int | None:
    if not can_be_looked_up(league, game):
        return None
    look, published = game.look, league.round_of(game).published
    last = max(look.at, published)
    interval = min(max(league.timings(game).nominal_length // LOOKS_A_ROUND, SOONEST), LATEST)
    starts = (game.agreed.time if game.agreed else 0, look.challenge.at if look.challenge else 0)
    moments = [start + delay for start in starts if start for delay in AFTER_A_START]
    if look.playing and last < look.playing + LONGEST_GAME:
        moments.append(last + WHILE_PLAYING)
    # In step for a whole round, whose looks then share log entries. An abandoned league stops asking.
    regular = last + interval - (last - published) % interval
    if regular <= (league.deadline_of(game) or published + 7 * WEEK) + WEEK:
        moments.append(regular)
    return min((moment for moment in moments if moment > last), default=None)


def is_owed(league: League, game: Game, since: int, now: int) -> bool:
    """Whether a lookup is owed before the clock acts on what fell due at `since`."""
    return can_be_looked_up(league, game) and game.look.at < max(since, now - FRESH)
