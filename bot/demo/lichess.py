"""A stand-in for Lichess on the loopback address, written from its specification."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from aiohttp import web

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]
NDJSON = "application/x-ndjson"


class StandIn:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self.url = ""
        self.users: dict[str, dict[str, Any]] = {}
        self.games: dict[str, dict[str, Any]] = {}
        self.challenges: dict[str, dict[str, str]] = {}  # as they were asked for
        self.requests: list[web.Request] = []
        self.fault: Handler | None = None  # it answers everything instead
        self.ignores_vs = False

    def add_user(self, name: str, rating: int = 1500, **more: object) -> None:
        perfs = {"classical": {"games": 40, "rating": rating, "rd": 60, "prog": 0}}
        self.users[name.lower()] = {"id": name.lower(), "username": name, "perfs": perfs, **more}

    def write_biography(self, name: str, words: str) -> None:
        self.users[name.lower()]["profile"] = {"bio": words}

    def play(self, white: str, black: str, winner: str | None = "white", **changes: object) -> str:
        """A rated 45+45 game that begins and ends now, but for the changes. Returns its link."""
        moment = int(self._now() * 1000)
        players = {"white": white, "black": black}
        game: dict[str, Any] = {
            "id": f"game{len(self.games) + 1:04}",
            "rated": True,
            "variant": "standard",
            "speed": "classical",
            "perf": "classical",
            "createdAt": moment,
            "lastMoveAt": moment,
            "status": "resign" if winner else "draw",
            "players": {
                side: {"user": {"name": name, "id": name.lower()}, "rating": 1500}
                for side, name in players.items()
            },
            "winner": winner,
            "clock": {"initial": 2700, "increment": 45, "totalTime": 4500},
            **changes,
        }
        self.games[game["id"]] = {key: value for key, value in game.items() if value is not None}
        return f"{self.url}/{game['id']}"

    def play_challenge(self, winner: str | None = "white", **changes: object) -> str:
        """The latest, on its own terms."""
        key, asked = list(self.challenges.items())[-1]
        clock = {"initial": int(asked["clock.limit"]), "increment": int(asked["clock.increment"])}
        terms = {"id": key, "clock": clock, "rated": asked["rated"] == "true", "variant": asked["variant"]}
        white, black = asked["users"].split(",")
        return self.play(white, black, winner, **terms | changes)

    @asynccontextmanager
    async def serving(self) -> AsyncIterator["StandIn"]:
        @web.middleware
        async def gate(request: web.Request, handler: Handler) -> web.StreamResponse:
            self.requests.append(request)
            return await (self.fault or handler)(request)

        app = web.Application(middlewares=[gate])
        app.router.add_get("/api/user/{name}", self._user)
        app.router.add_post("/api/users", self._many_users)
        app.router.add_get("/game/export/{id}", self._game)
        app.router.add_get("/api/games/user/{name}", self._search)
        app.router.add_post("/api/challenge/open", self._challenge)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
            yield self
        finally:
            await runner.cleanup()

    def _shown(self, key: str) -> dict[str, Any]:
        user = self.users[key]
        return (
            {field: user[field] for field in ("id", "username", "disabled")} if user.get("disabled") else user
        )

    async def _user(self, request: web.Request) -> web.Response:
        if (key := request.match_info["name"].lower()) not in self.users:
            raise web.HTTPNotFound
        return web.json_response(self._shown(key))

    async def _many_users(self, request: web.Request) -> web.Response:
        keys = (await request.text()).split(",")[:300]
        return web.json_response([self._shown(key) for key in keys if key in self.users])

    async def _game(self, request: web.Request) -> web.Response:
        if (game := self.games.get(request.match_info["id"])) is None:
            raise web.HTTPNotFound
        return web.json_response(game) if request.headers["Accept"] == "application/json" else _pgn()

    async def _search(self, request: web.Request) -> web.Response:
        name, query = request.match_info["name"].lower(), request.query
        anonymous = "aiohttp" in request.headers.get("User-Agent", "aiohttp")
        if anonymous or name not in self.users or self.users[name].get("disabled"):
            raise web.HTTPNotFound(text="<html>Page not found</html>", content_type="text/html")
        wanted = {name} if self.ignores_vs or query.get("vs") not in self.users else {name, query["vs"]}
        found = [
            game
            for game in self.games.values()
            if wanted <= {side.get("user", {}).get("id") for side in game["players"].values()}
            and game["createdAt"] >= int(query.get("since", 0))
            and (query.get("ongoing") == "true" or game["status"] not in ("created", "started", "aborted"))
        ]
        found.sort(key=lambda game: game["createdAt"], reverse=query.get("sort") != "dateAsc")
        lines = "".join(f"{json.dumps(game)}\n" for game in found[: int(query.get("max", len(found)))])
        return (
            web.Response(text=lines, content_type=NDJSON) if request.headers["Accept"] == NDJSON else _pgn()
        )

    async def _challenge(self, request: web.Request) -> web.Response:
        form = {key: str(value) for key, value in (await request.post()).items()}
        if int(form["clock.limit"]) > 10800 or int(form["clock.increment"]) > 60:
            return web.json_response({"error": "Invalid clock"}, status=400)
        key = f"open{len(self.challenges) + 1:04}"
        self.challenges[key], url = form, f"{self.url}/{key}"
        return web.json_response(
            {"id": key, "url": url, "urlWhite": f"{url}?color=white", "urlBlack": f"{url}?color=black"}
        )


def _pgn() -> web.Response:
    return web.Response(text='[Event "Rated classical game"]\n', content_type="application/x-chess-pgn")
