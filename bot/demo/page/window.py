"""simcord's preview shows one channel at one moment. This one moves between places, and through time.

Both moves ride on actions that the preview has, so they are authorised and take their turn like any other:
"viewer" may name a `place`, and "refresh" a `step` of the clock.
"""

from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from aiohttp import web
from simcord import MemberActor
from simcord.preview import Preview
from simcord.preview._actions import _Action
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.demo.page import clock
from bot.demo.page.places import Places
from bot.demo.server import Server
from bot.demo.simulation import Simulation

_ADDED = {"/app.js": "page.js", "/preview.css": "page.css"}


class _Files(PreviewServer):
    """simcord's web server, which listens on loopback only, with our script and styles after its own."""

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if name := _ADDED.get(request.path):
            response.text = f"{response.text}\n{files(__package__).joinpath(name).read_text('utf-8')}"
        return response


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
            elif kind == "refresh" and (step := str(body.get("step"))) in clock.STEPS:
                await clock.move(self._simulation, clock.STEPS[step])
            result = await act(action, cursor)
            if kind in ("click", "select", "modal_submit", "refresh"):  # the preview tells only this page
                for other in [it for it in self._pages.values() if it.id not in (page.id, "python")]:
                    self._publish(other)
            return result

        return move_and_act

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        if page is not self._python and self._places.read(page.viewer, page.channel_id):
            page.target_id = page.window_end_id = None  # back from older messages
        super()._publish(page, reason=reason)
        page.snapshot["demo"] = {
            "tabs": self._places.tabs(page.viewer, page.channel_id),
            "steps": list(clock.STEPS),
        }
