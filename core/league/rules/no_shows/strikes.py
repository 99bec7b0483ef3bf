"""Strikes, which count a player's no-shows."""

from collections import Counter

from core.errors import Refusal
from core.language import say
from core.league.change import Change, moderators_only
from core.league.events import Decided, Ended, EntryEvent, Forgiven, Undone
from core.league.model import Basis, Game
from core.league.notices import StrikeLimit
from core.league.state import League


def struck(game: Game) -> list[int]:
    """A forfeit is a strike, unless the player gave notice by conceding or leaving."""
    if game.decision is None or (game.void and not game.replaced):
        return []
    if game.decision.basis in (Basis.CONCESSION, Basis.DROP, Basis.IMPORTED):
        return []
    return game.forfeited_by(game.decision.result)


def strikes(league: League, *entries: int) -> Counter[int]:
    games = (game for game in league.games.values() if game.first in entries or game.second in entries)
    return Counter(
        side for game in games for side in struck(game) if game.id not in league.entries[side].forgiven
    )


def is_at_the_limit(league: League, entry: int) -> bool:
    """Of fixtures that are still to play. They cannot be left out, so a moderator decides."""
    limit, stage = league.settings.strike_limit, league.stage
    if not (limit and stage.has_fixtures and league.field_closed and league.competes(entry)) or league.ended:
        return False
    plays_on = league.open_games_of(entry) or (stage.has_bracket and stage.is_still_in(entry))
    return bool(plays_on) and league.entries[entry].active and strikes(league, entry)[entry] >= limit


def pardon(change: Change, entry: int) -> None:
    games = tuple(game.id for game in change.league.games.values() if entry in struck(game))
    if games != change.league.entries[entry].forgiven:
        change.record(Forgiven(entry, games))


@moderators_only
def forgive(change: Change, entry: int) -> None:
    """The forfeits stand, and the count begins again."""
    if not is_at_the_limit(change.league, entry):
        raise Refusal(say("That has been dealt with. /player shows their strikes."))
    pardon(change, entry)


def refer(change: Change) -> None:
    """Moderators get one card when somebody reaches the limit, which then follows what is done."""
    before, league = change.before, change.league
    if not (league.settings.strike_limit and league.round and league.stage.has_fixtures):
        return
    decided = (league.games[event.game] for event in change.events if isinstance(event, Decided))
    for entry in sorted({side for game in decided for side in struck(game)}):
        if is_at_the_limit(league, entry) and not (
            entry in before.entries and is_at_the_limit(before, entry)
        ):
            change.notify(StrikeLimit(entry, change.number))
    corrects = any(
        isinstance(event, Decided) and event.game in before.games and struck(before.games[event.game])
        for event in change.events
    )
    if corrects or any(isinstance(event, EntryEvent | Undone | Ended) for event in change.events):
        change.refresh(StrikeLimit)
