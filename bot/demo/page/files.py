"""simcord's web server, which listens on loopback only, with our script and styles after its own."""

from importlib.resources import files

from aiohttp import web
from simcord.preview._server import PreviewServer

_ADDED = {"/app.js": "page.js", "/preview.css": "page.css"}


class Files(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if name := _ADDED.get(request.path):
            response.text = f"{response.text}\n{files(__package__).joinpath(name).read_text('utf-8')}"
        return response
