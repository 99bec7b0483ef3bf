"""The channels and threads that a member can open, and what is new in them."""

from typing import TypedDict

from simcord import ChannelHandle, MemberActor
from simcord.backend.access import can_access_channel
from simcord.backend.models import Message

from bot.demo.server import Server


class Tab(TypedDict):
    id: str
    name: str
    unread: int
    pinned: str | None


class Places:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._start = max((max(it, default=0) for it in server.env.backend.messages.values()), default=0)
        self._read: dict[tuple[int, int], int] = {}  # the last message, by member and place

    def open_to(self, who: MemberActor) -> dict[int, ChannelHandle]:
        """Channels, then threads: the member's own first, and the newest first."""
        channels = [it for it in self._server.guild.channels.values() if not self._is_thread(it)]
        threads = [thread for channel in channels for thread in channel.threads]
        threads.sort(key=lambda it: (not self._mentions(who, it.id), -it.id))
        places = (*channels, *threads)
        return {it.id: it for it in places if can_access_channel(self._server.env, it.id, who, history=True)}

    def read(self, who: MemberActor, place: int) -> bool:
        """Whether anything was new."""
        if new := self._unread(who, place):
            self._read[who.id, place] = max(new)
        return bool(new)

    def tabs(self, who: MemberActor, current: int) -> list[Tab]:
        """As on Discord, an archived thread is found only by a link."""
        return [
            Tab(
                id=str(it.id),
                name=f"{'' if self._is_thread(it) else '#'}{it.name}",
                unread=len(self._unread(who, it.id)),
                pinned=next((str(pin.id) for pin in self._messages(who, it.id)[::-1] if pin.pinned), None),
            )
            for it in self.open_to(who).values()
            if it.id == current or not self._server.is_archived(it)
        ]

    def _is_thread(self, place: ChannelHandle) -> bool:
        return self._server.env.backend.get_channel(place.id).is_thread

    def _messages(self, who: MemberActor, place: int) -> list[Message]:
        held = self._server.env.backend.messages.get(place, {})
        return [it for it in held.values() if it.visible_to(who.id)]

    def _mentions(self, who: MemberActor, place: int) -> bool:
        return any(who.id in it.mention_user_ids for it in self._messages(who, place))

    def _unread(self, who: MemberActor, place: int) -> list[int]:
        last = self._read.get((who.id, place), self._start)
        return [it.id for it in self._messages(who, place) if it.id > last]
