"""Signs that a game was played or arranged without the bot's buttons. With one, the clock forfeits nobody."""

from collections.abc import Mapping, Sequence

from core.language import Saying, say
from core.league.change import Change
from core.league.events import ThreadRead
from core.league.model import Game, Offer, Talk, Unreadable
from core.league.rules.sites import sightings
from core.league.settings import timings
from core.league.state import League

_UNREADABLE = {
    Unreadable.FORBIDDEN: Saying(
        "I could not read their thread: I need View Channel and Read Message History there."
    ),
    Unreadable.GONE: Saying("I could not read their thread: it has been deleted."),
    Unreadable.TOO_LONG: Saying("I could not read their thread: it has too many messages."),
    Unreadable.UNANSWERED: Saying("I could not read their thread: Discord did not answer."),
}


def note_threads(change: Change, read: Mapping[int, Talk]) -> None:
    """Whoever was once seen to write stays a writer, even if their messages have since been deleted."""
    for game_id, talk in read.items():
        if game := change.league.games.get(game_id):
            earlier = game.talk or talk
            since_deleted = (talker for talker in earlier.writers if not talk.by(talker.entry))
            unreadable = talk.unreadable or (earlier.unreadable if game.may_await_a_moderator else None)
            change.record(ThreadRead(game.id, Talk(talk.at, (*talk.writers, *since_deleted), unreadable)))


def may_have_been_played(league: League, game: Game) -> str | None:
    if reason := out_of_sight(league, game):
        return reason
    both_wrote = game.talk and len(game.talk.writers) == 2
    return say("Both wrote in their thread, so it may have been played.") if both_wrote else None


def out_of_sight(league: League, game: Game) -> str | None:
    """It was played, or the bot cannot see enough to say that it was not."""
    if game.said_played:
        return say("{player} says that it was played.", player=league.name(game.said_played[0]))
    if reason := sightings.doubt(league, game):
        return reason
    if game.talk and game.talk.unreadable is Unreadable.HIDDEN:
        return say("One of them cannot see their thread, so may have missed every message.")
    if game.talk and game.talk.unreadable is Unreadable.LOCKED:
        return say("Their thread is locked, so they could not write there.")
    if game.talk and game.talk.unreadable:
        return _UNREADABLE[game.talk.unreadable]()
    return None


def _answerable(league: League, game: Game) -> list[Offer]:
    """An offer at the last minute does not cancel what the opponent wrote before it."""
    if game.claim:
        return [offer for offer in game.offers if offer.id < game.claim.id]
    latest = (league.deadline_of(game) or 0) - timings.seconds(league.timings(game).claim_hours)
    return [offer for offer in game.offers if offer.at <= latest]


def sign_of_life(league: League, game: Game, loser: int) -> str | None:
    name, wrote = league.name(loser), game.talk and game.talk.by(loser)
    offered = max((offer.at for offer in _answerable(league, game) if offer.by != loser), default=0)
    if wrote and wrote.last >= offered:
        if offered:
            return say("{player} wrote in their thread after the latest offer.", player=name)
        return say("{player} wrote in their thread.", player=name)
    if game.early_claim_by(loser):
        return say("{name} tried to claim a no-show.", name=name)
    if game.call and game.call.by == loser:
        return say("{name} called a moderator.", name=name)
    if loser in game.want_time and not game.stretched:
        return say("{name} asked for more time.", name=name)
    return None


def about_the_agreed_time(league: League, game: Game, losers: Sequence[int]) -> str | None:
    """Why whoever missed it may have thought that it was off."""
    if (agreed := game.time_to_keep) is None:
        return None
    if game.has_a_set_time:  # asking to move it excuses nobody
        told = max(agreed.at, league.round_of(game).told_at)
        if agreed.time - told < timings.notice_of_a_set_time(league.timings(game)) // 2:
            return say("They heard of the set time only at the last moment.")
    elif asked := [offer.by for offer in game.latest_offers if offer.at < agreed.time]:
        return say("{player} had asked to move it, and got no answer.", player=league.name(asked[0]))
    if game.restarted > agreed.accepted:
        return say("They got more time after agreeing it, so may have thought that it was off.")
    settings = league.timings(game)
    kept_waiting = agreed.accepted - agreed.at > timings.game_lead(settings)
    if agreed.by in losers and kept_waiting and agreed.time - agreed.accepted < timings.fair_notice(settings):
        return say("The offer was accepted only at the last moment.")
    return None
