"""Deck lists: handed in by round 1, and seen by whom the league says."""

from msgspec.structs import replace

from core import limits
from core.errors import Refusal
from core.language import say
from core.league import notices
from core.league.change import Change, Member, moderators_only, require_running
from core.league.events import DeckChanged
from core.league.settings import DeckLists
from core.league.state import League
from core.typed import one_line


def read(text: str) -> str:
    kept = "\n".join(map(one_line, text.splitlines())).strip()
    if len(kept) > limits.DECKLIST_LENGTH:
        raise Refusal(
            say(
                "A deck list can have {most} characters, and that has {count}. Give a link.",
                most=limits.DECKLIST_LENGTH,
                count=len(kept),
            )
        )
    return kept


def is_locked(league: League, entry: int) -> bool:
    """Whoever has none at round 1, such as a late entry, can still hand one in, once."""
    return bool(league.ended or (league.round and league.player(entry).decklist))


def missing(league: League) -> list[int]:
    asked = league.settings.decklists is not DeckLists.OFF and not league.ended
    return [entry.id for entry in league.active_entries() if asked and not league.player(entry.id).decklist]


def hand_in(change: Change, text: str) -> None:
    _keep(change, change.own_entry.id, text, may_replace=False)


@moderators_only
def enter_for(change: Change, entry: int, text: str) -> None:
    """A moderator enters a guest's list, or puts a locked one right."""
    _keep(change, entry, text, may_replace=True)


def _keep(change: Change, entry: int, text: str, may_replace: bool) -> None:
    league = change.league
    require_running(league)
    if league.settings.decklists is DeckLists.OFF:
        raise Refusal(say("This league does not ask for deck lists."))
    if is_locked(league, entry) and not may_replace:
        raise Refusal(say("Deck lists locked when round 1 came out. A moderator can still change yours."))
    if not (kept := read(text)):
        raise Refusal(say("Paste the list, or a link to it."))
    change.keep(replace(league.player(entry), decklist=kept))
    if may_replace or league.round:
        change.record(DeckChanged(entry))
    if league.home.moderator_channel:
        change.notify(notices.Panel())


def are_public(league: League) -> bool:
    return league.settings.decklists is DeckLists.OPEN and league.round > 0


def may_see(league: League, member: Member, entry: int) -> bool:
    own, shown = league.entry_of(member.account), league.settings.decklists
    if member.moderates(league) or (own and own.id == entry):
        return True
    could_play = own and not league.ended and (own.active or not league.closed)
    if not league.round or (own and could_play and not league.player(own.id).decklist):
        return False  # they could still choose their deck by it
    games = (game for game in league.games.values() if game.round <= league.round and not game.void)
    has_met = own is not None and any({own.id, entry} == {*game.sides} for game in games)
    has_met |= own is not None and any(entry in pod.seats for pod in league.pods_of(own.id))
    return shown is DeckLists.OPEN or (shown is DeckLists.OPPONENTS and has_met)
