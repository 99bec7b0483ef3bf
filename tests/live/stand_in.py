"""The stand-in, with threads as Discord's documentation describes them."""

from math import inf

import discord
from aiohttp import web

from tests.process import payloads
from tests.process.stand_in import StandIn, answer, body_of


def refusal(status, code, message):
    return answer({"code": code, "message": message}, status)


class WithThreads(StandIn):
    def __init__(self):
        super().__init__()
        self.limit = inf
        self._members = set()  # a thread's ID and an account, as text
        server, channel = payloads.SERVER, payloads.text_channel(payloads.SERVER)
        self.app.middlewares.append(self._while_archived)
        self.app.add_routes(
            [
                web.get(f"/api/guilds/{server}", self._always(payloads.guild(server))),
                web.get(f"/api/guilds/{server}/members/{{id}}", self._always(payloads.member(payloads.BOT))),
                web.get(f"/api/channels/{channel['id']}", self._always(channel | {"guild_id": str(server)})),
                web.patch("/api/channels/{channel}", self._change_thread),
                web.get("/api/channels/{channel}/messages", self._history),
                web.get("/api/channels/{channel}/thread-members/{id}", self._thread_member),
            ]
        )

    def _thread(self, request):
        return next((it for it in self.threads if it["id"] == request.match_info.get("channel")), None)

    @web.middleware
    async def _while_archived(self, request, handler):
        thread = self._thread(request)
        if thread and thread["thread_metadata"]["archived"] and request.method != "GET":
            body = await body_of(request) if request.body_exists else {}
            if request.method != "POST" and body.get("archived") is not False:
                return refusal(400, 50083, "Thread is archived")
            thread["thread_metadata"]["archived"] = False
        return await handler(request)

    async def _dispatch(self, socket, event, data):
        """These tests open no gateway."""

    async def _open_thread(self, request):
        opened = await super()._open_thread(request)
        number, thread = next(self._numbers), self.threads[-1]
        line = payloads.message(number, thread["parent_id"], {"content": thread["name"]})
        self.messages[number] = line | {"type": discord.MessageType.thread_created.value}
        return opened

    async def _change_thread(self, request):
        thread, changes = self._thread(request), await request.json()
        thread["name"] = changes.get("name", thread["name"])
        thread["thread_metadata"]["archived"] = changes.get("archived", False)
        return answer(thread)

    async def _post(self, request):
        mentioned = (await body_of(request)).get("allowed_mentions", {}).get("users", ())
        self._members |= {(request.match_info["channel"], str(account)) for account in mentioned}
        return await super()._post(request)

    async def _history(self, request):
        here = [it for it in self.messages.values() if it["channel_id"] == request.match_info["channel"]]
        return answer(here[::-1])

    async def _thread_member(self, request):
        thread, account = request.match_info["channel"], request.match_info["id"]
        if (thread, account) not in self._members:
            return refusal(404, 10007, "Unknown Member")
        return answer({"id": thread, "user_id": account, "join_timestamp": payloads.MOMENT, "flags": 0})
