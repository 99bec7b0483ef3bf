"""simcord's preview shows one channel at one moment. This one moves between places, and through time.

Both moves ride on actions that the preview has, so they are authorised and take their turn like any other:
"viewer" may name a `place`, and "refresh" a `step` of the clock.
"""

from collections.abc import Mapping
from importlib.resources import files
from typing import Any, TypedDict

from aiohttp import web
from simcord import ChannelHandle, MemberActor
from simcord.backend.access import can_access_channel
from simcord.backend.models import Message
from simcord.preview import Preview
from simcord.preview._actions import _Action
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.demo.server import Server
from bot.demo.simulation import Simulation
from core.league.settings.values import DAY, HOUR, MINUTE, WEEK
from storage.due import soonest

_ADDED = {"/app.js": "page.js", "/preview.css": "page.css"}


class _Files(PreviewServer):
    """simcord's web server, which listens on loopback only, with our script and styles after its own."""

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if name := _ADDED.get(request.path):
            response.text = f"{response.text}\n{files(__package__).joinpath(name).read_text('utf-8')}"
        return response


STEPS = {
    "Until the bot next posts": None,
    "20 minutes on": 20 * MINUTE,
    "An hour on": HOUR,
    "A day on": DAY,
    "A week on": WEEK,
}
_MOST_SILENT_TIMERS = 50


class Tab(TypedDict):
    id: str
    name: str
    unread: int
    pinned: str | None


class Window(Preview):
    def __init__(self, simulation: Simulation, server: Server, viewer: MemberActor) -> None:
        """It opens in the league's channel, as that viewer."""
        super().__init__(
            server.env,
            server.channel,
            tuple(dict.fromkeys([viewer, *server.members.values()])),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",  # until the page puts in its reader's own
            presentation_time=None,
            assets=None,
            port=0,
        )
        self._server = _Files(self)
        self._simulation = simulation
        self._home = server.channel
        self._places = Places(server)

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """A page with a target would stay at that message."""

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        self.channel = self._home
        return super()._open_page(viewer_id, target_id)

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        # The preview acts in its one channel. Actions never overlap, so each can have its page's.
        self.channel = self._places.open_to(page.viewer).get(page.channel_id, self._home)
        act = super()._prepare_action(page, kind, body)

        async def move_and_act(action: _Action, cursor: int) -> Any:
            if kind == "viewer":
                open_ = map(str, self._places.open_to(self._viewer(body["viewer_id"])))
                place = body.get("place", str(page.channel_id))
                page.channel_id = int(place) if place in open_ else self._home.id
            elif kind == "refresh" and (step := str(body.get("step"))) in STEPS:
                await move(self._simulation, STEPS[step])
            result = await act(action, cursor)
            if kind in ("click", "select", "modal_submit", "refresh"):  # the preview tells only this page
                for other in [other for other in self._pages.values() if other.id not in (page.id, "python")]:
                    self._publish(other)
            return result

        return move_and_act

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        if page is not self._python and self._places.read(page.viewer, page.channel_id):
            page.target_id = page.window_end_id = None  # back from older messages
        super()._publish(page, reason=reason)
        page.snapshot["demo"] = {
            "tabs": self._places.tabs(page.viewer, page.channel_id),
            "steps": list(STEPS),
        }


async def move(simulation: Simulation, seconds: int | None) -> None:
    """Move the simulated clock. The bot's timers fire on the way, each at its own time."""
    env = simulation.env
    if seconds:
        await env.advance_time(seconds)
        return
    before = _posted(simulation)
    for _ in range(_MOST_SILENT_TIMERS):
        coming = await soonest(simulation.bot.service.reader, 1, but_in=())
        if not coming or _posted(simulation) - before:
            return
        await env.advance_time(max(coming[0].at - env.now().timestamp(), 1))


def _posted(simulation: Simulation) -> set[int]:
    return {message for place in simulation.env.backend.messages.values() for message in place}


class Places:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._start = max((max(ids, default=0) for ids in server.env.backend.messages.values()), default=0)
        self._read: dict[tuple[int, int], int] = {}  # the last message, by member and place

    def open_to(self, who: MemberActor) -> dict[int, ChannelHandle]:
        """Channels, then threads: the member's own first, and the newest first."""
        channels = [
            channel for channel in self._server.guild.channels.values() if not self._is_thread(channel)
        ]
        threads = [thread for channel in channels for thread in channel.threads]
        threads.sort(key=lambda channel: (not self._mentions(who, channel.id), -channel.id))
        places = (*channels, *threads)
        return {
            channel.id: channel
            for channel in places
            if can_access_channel(self._server.env, channel.id, who, history=True)
        }

    def read(self, who: MemberActor, place: int) -> bool:
        """Whether anything was new."""
        if new := self._unread(who, place):
            self._read[who.id, place] = max(new)
        return bool(new)

    def tabs(self, who: MemberActor, current: int) -> list[Tab]:
        """As on Discord, an archived thread is found only by a link."""
        return [
            Tab(
                id=str(channel.id),
                name=f"{'' if self._is_thread(channel) else '#'}{channel.name}",
                unread=len(self._unread(who, channel.id)),
                pinned=next(
                    (str(pin.id) for pin in self._messages(who, channel.id)[::-1] if pin.pinned), None
                ),
            )
            for channel in self.open_to(who).values()
            if channel.id == current or not self._server.is_archived(channel)
        ]

    def _is_thread(self, place: ChannelHandle) -> bool:
        return self._server.env.backend.get_channel(place.id).is_thread

    def _messages(self, who: MemberActor, place: int) -> list[Message]:
        held = self._server.env.backend.messages.get(place, {})
        return [message for message in held.values() if message.visible_to(who.id)]

    def _mentions(self, who: MemberActor, place: int) -> bool:
        return any(who.id in message.mention_user_ids for message in self._messages(who, place))

    def _unread(self, who: MemberActor, place: int) -> list[int]:
        last = self._read.get((who.id, place), self._start)
        return [message.id for message in self._messages(who, place) if message.id > last]
