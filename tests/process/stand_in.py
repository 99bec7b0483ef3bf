"""Discord on loopback: enough of its REST API and gateway to run a league, and to misbehave."""

import asyncio
import json
import time
from collections import defaultdict, deque
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from aiohttp import web

from tests.process import payloads

NO_ANSWER = "no answer"  # a fault: the message is posted, but the bot never hears so

# Routes that a test may limit.
POSTING = "POST /api/channels/{channel}/messages"
EDITING = "PATCH /api/channels/{channel}/messages/{id}"
OPENING = "POST /api/channels/{channel}/threads"


class Limit(NamedTuple):
    """Of one route, in each channel. Its window starts with the first request."""

    requests: int
    seconds: float


class Request(NamedTuple):
    at: float
    method: str
    path: str
    body: dict


def answer(data, status=200):
    # discord.py reads JSON only without a charset, and retries a 429 only if it came through a proxy.
    headers = {"Content-Type": "application/json", "Via": "stand-in"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def unknown_message():
    return answer({"message": "Unknown Message", "code": 10008}, 404)


def too_many(seconds, everywhere):
    return answer(
        {"message": "You are being rate limited.", "global": everywhere, "retry_after": seconds}, 429
    )


async def body_of(request):
    if request.content_type == "multipart/form-data":
        return json.loads((await request.post())["payload_json"])
    return await request.json()


class StandIn:
    def __init__(self):
        self.messages = {}
        self.pinned = set()
        self.threads = []
        self.commands = []
        self.requests = 0
        self.tries = 0  # to post a message
        self.faults = []  # what the next tries meet: a status, or NO_ANSWER
        self.repeats = 0  # posts dropped for their nonce
        self.nonces = {}
        self.limit = 50  # requests with the bot's token in any one second
        self.accepted = []  # those within the limit
        self.route_limits = {}
        self.closed_until = 0  # a global 429 for everything, by the monotonic clock
        self.banned_for = 0  # seconds that Cloudflare's page names, for as long as this is set
        self.over_the_limit = 0  # answers of 429, for any of these
        self.latency = 0  # seconds, there and back
        self.servers = [payloads.SERVER]
        self.shards = 1
        self.sessions = []  # [shard, of how many] for each login, or "resumed"
        self.socket = None  # of the server's shard
        self.after_request = lambda: None  # called once it has taken effect, before the bot hears so
        self._numbers = count(1000)
        self._answers = {}
        self._uploads = {}
        self._last_second = deque()
        self._windows = {}  # by route and channel: when it ends, and how many requests are left
        self._host = None
        self.app = web.Application(middlewares=[self._counting, self._distant, self._limiting])
        self.app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/attachments/{id}", self._download),
                web.get("/api/gateway/bot", self._recommend_shards),
                web.get("/api/users/@me", self._always(payloads.user(payloads.BOT))),
                web.get("/api/oauth2/applications/@me", self._always(payloads.APPLICATION)),
                web.put("/api/applications/{id}/commands", self._sync),
                web.post("/api/interactions/{id}/{token}/callback", self._always({"interaction": {"id": 1}})),
                web.patch("/api/webhooks/{id}/{token}/messages/@original", self._reply),
                web.post("/api/channels/{channel}/messages", self._post),
                web.patch("/api/channels/{channel}/messages/{id}", self._edit),
                web.delete("/api/channels/{channel}/messages/{id}", self._delete),
                web.put("/api/channels/{channel}/messages/pins/{id}", self._pin),
                web.delete("/api/channels/{channel}/messages/pins/{id}", self._pin),
                web.post("/api/channels/{channel}/threads", self._open_thread),
                web.put("/api/channels/{channel}/thread-members/{id}", self._always({})),
            ]
        )

    async def run(self, account, command, server=payloads.SERVER, **values):
        """A slash command or a button's ID, and its private answer as text."""
        if command.startswith("rk:"):
            interaction = payloads.press(next(self._numbers), account, command)
        else:
            interaction = payloads.command(next(self._numbers), server, account, command, values)
        answered = self._answers[interaction["token"]] = asyncio.get_running_loop().create_future()
        with suppress(ConnectionError):  # as in Discord, a command to a dead bot goes unanswered
            await self._dispatch(self.socket, "INTERACTION_CREATE", interaction)
        return await answered

    def upload(self, data):
        """The value for an option that takes a file."""
        number = next(self._numbers)
        self._uploads[number] = data
        return payloads.attachment(number, f"http://{self._host}/attachments/{number}", len(data))

    def showing(self, *texts):
        """The public messages that hold all of these, in their text, embeds or buttons."""
        return [it for it in self.messages.values() if all(text in str(it) for text in texts)]

    @web.middleware
    async def _counting(self, request, handler):
        try:
            response = await handler(request)
        except ConnectionError:
            return web.Response(status=400)  # the bot died in mid-request
        self.requests += 1
        self.after_request()
        return response

    @web.middleware
    async def _distant(self, request, handler):
        await asyncio.sleep(self.latency / 2)
        response = await handler(request)
        await asyncio.sleep(self.latency / 2)
        return response

    @web.middleware
    async def _limiting(self, request, handler):
        """Discord's global limit, over a sliding second, which is its strictest reading."""
        if self.banned_for and request.path.startswith("/api"):
            self.over_the_limit += 1
            return web.Response(
                text="error code: 1015", status=429, headers={"Retry-After": str(self.banned_for)}
            )
        if "Authorization" not in request.headers:
            return await handler(request)
        now, recent = time.monotonic(), self._last_second
        while recent and recent[0] <= now - 1:
            recent.popleft()
        if len(recent) >= self.limit or now < self.closed_until:
            self.over_the_limit += 1
            return too_many(max(self.closed_until, recent[0] + 1 if recent else 0) - now, everywhere=True)
        recent.append(now)
        wait, headers = self._take_from_route(request, now)
        if wait:
            self.over_the_limit += 1
            response = too_many(wait, everywhere=False)
        else:
            body = await body_of(request) if request.body_exists else {}
            self.accepted.append(Request(now, request.method, request.path, body))
            response = await handler(request)
        response.headers.update(headers)
        return response

    def _take_from_route(self, request, now):
        """How long the request should have waited, and the headers that tell of its route's limit."""
        resource = request.match_info.route.resource
        route = f"{request.method} {resource and resource.canonical}"
        if not (limit := self.route_limits.get(route)):
            return 0, {}
        key = route, request.match_info["channel"]
        ends, left = self._windows.get(key, (0, 0))
        if ends <= now:
            ends, left = now + limit.seconds, limit.requests
        self._windows[key] = ends, max(left - 1, 0)
        told = {
            "Bucket": route,
            "Limit": limit.requests,
            "Remaining": max(left - 1, 0),
            "Reset-After": ends - now,
        }
        return 0 if left else ends - now, {f"X-RateLimit-{name}": str(value) for name, value in told.items()}

    async def _download(self, request):
        return web.Response(body=self._uploads[int(request.match_info["id"])])

    def _always(self, data):
        async def handler(_request):
            return answer(data)

        return handler

    async def _recommend_shards(self, request):
        url = f"ws://{request.host}/gateway"
        return answer({"shards": self.shards, "url": url, "session_start_limit": {}})

    async def _sync(self, request):
        self.commands = await request.json()
        return answer([])

    async def _reply(self, request):
        message = payloads.message(next(self._numbers), payloads.CHANNEL, await body_of(request))
        answered = self._answers.pop(request.match_info["token"])
        if not answered.done():
            answered.set_result(f"{message['content']} {message['embeds']} {message['components']}")
        return answer(message)

    async def _post(self, request):
        body = await body_of(request)
        self.tries += 1
        fault = self.faults.pop(0) if self.faults else None
        if isinstance(fault, int):
            return answer({"message": "Not now", "code": 0, "retry_after": 0.05}, fault)
        if body.get("enforce_nonce") and body["nonce"] in self.nonces:
            self.repeats += 1
        else:
            number = next(self._numbers)
            posted = payloads.message(number, request.match_info["channel"], body)
            self.messages[number] = self.nonces[body["nonce"]] = posted
        first = self.nonces[body["nonce"]]
        while fault == NO_ANSWER and request.transport:
            await asyncio.sleep(0.01)
        return answer(self.messages.get(int(first["id"]), first))

    async def _delete(self, request):
        if self.messages.pop(int(request.match_info["id"]), None) is None:
            return unknown_message()
        return web.Response(status=204)

    async def _pin(self, request):
        number = int(request.match_info["id"])
        if number not in self.messages:
            return unknown_message()
        (self.pinned.add if request.method == "PUT" else self.pinned.discard)(number)
        return web.Response(status=204)

    async def _edit(self, request):
        number = int(request.match_info["id"])
        if number not in self.messages:
            return unknown_message()
        edited = self.messages[number] | await body_of(request)
        self.messages[number] = payloads.message(number, request.match_info["channel"], edited)
        return answer(self.messages[number])

    async def _open_thread(self, request):
        name = (await request.json())["name"]
        self.threads.append(
            thread := payloads.thread(next(self._numbers), request.match_info["channel"], name)
        )
        await self._dispatch(self.socket, "THREAD_CREATE", thread)
        return answer(thread)

    async def _gateway(self, request):
        self._host = request.host
        socket = web.WebSocketResponse(timeout=0.1)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            match frame.json() if frame.type is web.WSMsgType.TEXT else None:
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                case {"op": 2, "d": {"shard": shard}}:
                    await self._identify(socket, shard, f"ws://{request.host}/gateway")
                case {"op": 8, "d": {"guild_id": server, "nonce": nonce, "user_ids": accounts}}:
                    chunk = {"guild_id": str(server), "nonce": nonce, "chunk_index": 0, "chunk_count": 1}
                    present = [payloads.member(int(it)) for it in accounts]
                    await self._dispatch(socket, "GUILD_MEMBERS_CHUNK", chunk | {"members": present})
                case {"op": 6}:
                    await self._dispatch(socket, "RESUMED", {})
                    self.socket = socket
                    self.sessions.append("resumed")
        return socket

    async def _identify(self, socket, shard, url):
        self.sessions.append(shard)
        if shard[1] < self.shards:
            await socket.close(code=4011)
            return
        guilds = [{"id": str(server), "unavailable": True} for server in self.servers if shard[0] == 0]
        ready = {"user": payloads.user(payloads.BOT), "session_id": "session", "resume_gateway_url": url}
        await self._dispatch(socket, "READY", ready | {"shard": shard, "guilds": guilds})
        threads = defaultdict(list)
        for thread in self.threads:
            threads[thread["guild_id"]].append(thread)
        for guild in guilds:
            whole = payloads.guild(int(guild["id"])) | {"threads": threads[guild["id"]]}
            await self._dispatch(socket, "GUILD_CREATE", whole)
            self.socket = socket

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": 0, "t": event, "s": next(self._numbers), "d": data})
