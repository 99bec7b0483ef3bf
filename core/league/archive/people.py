"""Taking out of an archive what it may not bring in about people."""

import re
from collections.abc import Mapping, Set
from itertools import count

from msgspec.structs import replace

from core.league.archive.shape import Archive, ArchivedGame, ArchivedPlayer

_MENTION = re.compile(r"<@!?([0-9]+)>|([0-9]+)")


def as_guests(archive: Archive, places: Set[int]) -> Archive:
    """Those players lose their Discord IDs. A ban of theirs holds, in case they come."""
    players = (
        replace(player, discord_id=None) if place in places else player
        for place, player in enumerate(archive.players, 1)
    )
    return replace(archive, players=tuple(players))


def as_erased(archive: Archive, places: Set[int]) -> Archive:
    """Those players keep only what an erasure leaves: results under a neutral name, and any ban.

    The file does not say who gave a game's evidence, so that of their games all goes.
    """
    if not places:
        return archive
    ids = {archive.players[place - 1].discord_id for place in places}
    taken = {player.name.casefold() for player in archive.players}
    names = (name for number in count(1) if (name := f"Former player {number}").casefold() not in taken)

    def unmentioned(text: str) -> str:
        return _MENTION.sub(lambda found: "somebody" if (found[1] or found[2]) in ids else found[0], text)

    def player(place: int, own: ArchivedPlayer) -> ArchivedPlayer:
        adjustments = tuple(
            replace(made, reason="" if place in places else unmentioned(made.reason))
            for made in own.adjustments
        )
        if place in places:
            own = replace(
                own,
                name=next(names),
                twin=1,
                discord_id=None,
                game_name="",
                decklist="",
                answers={},
                erased=True,
            )
        return replace(own, adjustments=adjustments)

    def game(own: ArchivedGame) -> ArchivedGame:
        kept = own.evidence if places.isdisjoint(own.sides) else ()
        return replace(own, evidence=tuple(map(unmentioned, kept)))

    return replace(
        archive,
        players=tuple(player(place, own) for place, own in enumerate(archive.players, 1)),
        rounds=tuple(
            replace(played, games=tuple(map(game, played.games)), replaced=tuple(map(game, played.replaced)))
            for played in archive.rounds
        ),
    )


def with_aliases(archive: Archive, aliases: Mapping[int, str]) -> Archive:
    """The aliases are keyed by place in the file.

    They make an erased player one person in all the leagues of a series.
    """
    players = (
        replace(player, alias=aliases[place]) if place in aliases else player
        for place, player in enumerate(archive.players, 1)
    )
    return replace(archive, players=tuple(players))
