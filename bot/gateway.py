"""discord.py's sharded client, with two things that only its plain client gets right."""

from typing import Any

import yarl
from discord.ext import commands
from discord.gateway import ReconnectWebSocket
from discord.state import AutoShardedConnectionState


class _State(AutoShardedConnectionState[Any]):
    def parse_ready(self, data: Any) -> None:
        """Discord sends no other word of a server that removed the bot between two sessions."""
        listed = {int(guild["id"]) for guild in data["guilds"]}
        for guild in list(self.guilds):
            if guild.shard_id == data["shard"][0] and guild.id not in listed:
                self.parse_guild_delete({"id": guild.id})
        super().parse_ready(data)


class ShardedBot(commands.AutoShardedBot):
    cut_off: dict[int, int]  # the shards that are disconnected, and since when

    def _get_state(self, **options: Any) -> _State:
        return _State(
            dispatch=self.dispatch, handlers=self._handlers, hooks=self._hooks, http=self.http, **options
        )

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        """A socket that closes before HELLO is then tried again after a pause, and ends no process."""
        await super().launch_shard(gateway, shard_id, initial=initial)
        self.shards[shard_id]._parent._handled_exceptions += (ReconnectWebSocket,)
