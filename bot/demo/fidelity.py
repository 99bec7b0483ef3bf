"""What Discord's docs say, where simcord does otherwise."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any
from unittest.mock import patch

import discord
import simcord
from simcord import intents, interactions
from simcord.backend import Backend, serializers
from simcord.backend.errors import BackendError
from simcord.gateway import FakeGateway
from simcord.http import router
from simcord.http.routes import channels, messages
from simcord.preview._markdown import _FIELD_POLICIES

from bot.delivery.permissions import HIDDEN_NAME

_OBFUSCATED = 1 << 17
_VIEW = discord.Permissions.view_channel.flag


def _posting(ctx: router.RequestContext) -> Any:
    """Embeds and files need their permissions, and a new message reopens its thread."""
    channel = ctx.backend.get_channel(ctx.int_arg("channel_id"))
    if channel.guild_id:
        used = {"embed_links": ctx.body().get("embeds"), "attach_files": ctx.files}
        ctx.require_channel_permissions(channel.id, *filter(used.get, used))
    if channel.thread_metadata and channel.thread_metadata.archived:
        _set_archived(ctx, False)
    return messages.send_message(ctx)


def _require_unarchived(ctx: router.RequestContext) -> None:
    state = ctx.backend.get_channel(ctx.int_arg("channel_id")).thread_metadata
    if state and state.archived:
        raise BackendError(400, 50083, "Thread is archived")


def _editing(ctx: router.RequestContext) -> Any:
    _require_unarchived(ctx)
    return messages.edit_message(ctx)


def _pinning(pinned: bool, ctx: router.RequestContext) -> None:
    channel = ctx.require_channel_permissions(ctx.int_arg("channel_id"), "pin_messages")
    ctx.require_message(channel.id, ctx.int_arg("message_id"))
    ctx.backend.set_pinned(channel.id, ctx.int_arg("message_id"), pinned)


def _archiving(ctx: router.RequestContext) -> Any:
    """The request archives or renames, as the bot changes nothing else of a channel."""
    fields = ctx.fields("archived", "name")
    if "name" not in fields:
        return _set_archived(ctx, fields["archived"])
    _require_unarchived(ctx)
    _set_archived(ctx, False)
    thread = ctx.backend.edit_channel(ctx.int_arg("channel_id"), {"name": fields["name"]})
    return serializers.channel_payload(ctx.backend, thread)


def _set_archived(ctx: router.RequestContext, archived: bool) -> Any:
    """A thread's creator needs no permission, unless it is locked."""
    thread = ctx.require_channel_permissions(ctx.int_arg("channel_id"))
    if thread.thread_metadata and thread.thread_metadata.locked:
        raise BackendError(403, 160005, "Thread is locked")
    ctx.backend.edit_channel(thread.id, {}, thread_metadata={"archived": archived})
    return serializers.channel_payload(ctx.backend, thread)


def _as_the_bot_sees(backend: Backend, server: int, channel: Mapping[str, Any]) -> Mapping[str, Any]:
    if backend.compute_permissions(server, backend.bot_user.id, int(channel["id"])) & _VIEW:
        return channel
    denial = {"id": str(server), "type": 0, "allow": "0", "deny": str(_VIEW)}
    hidden = {"name": HIDDEN_NAME, "topic": None, "flags": _OBFUSCATED, "permission_overwrites": [denial]}
    return {**channel, **hidden}


def _obfuscating(
    gateway: FakeGateway, event: str, payload: Mapping[str, Any], feed: Any = FakeGateway.feed
) -> None:
    """A channel that the bot cannot see arrives without its name and overwrites, except in an interaction."""
    backend = gateway._backend
    if event in ("CHANNEL_CREATE", "CHANNEL_UPDATE") and "guild_id" in payload:
        payload = _as_the_bot_sees(backend, int(payload["guild_id"]), payload)
    elif event == "GUILD_CREATE":
        seen = [_as_the_bot_sees(backend, int(payload["id"]), channel) for channel in payload["channels"]]
        payload = {**payload, "channels": seen}
    feed(gateway, event, payload)
    if event in ("GUILD_ROLE_UPDATE", "GUILD_ROLE_DELETE", "GUILD_MEMBER_UPDATE"):
        server = gateway._state._get_guild(int(payload["guild_id"]))
        for known in server.channels if server else ():
            whole = serializers.channel_payload(backend, backend.get_channel(known.id))
            if (shown := _as_the_bot_sees(backend, server.id, whole))["name"] != known.name:
                feed(gateway, "CHANNEL_UPDATE", shown)


@contextmanager
def closer_to_discord(env: simcord.Env, blocked_words: Sequence[str]) -> Iterator[None]:
    better: dict[router.Handler, router.Handler] = {
        messages.send_message: _posting,
        messages.edit_message: _editing,
        channels.edit_channel: _archiving,
        messages.pin_message: partial(_pinning, True),
        messages.unpin_message: partial(_pinning, False),
    }
    required_intent = intents.required_intent

    def moderated(handler: router.Handler, ctx: router.RequestContext) -> Any:
        if "channel_id" in ctx.args and any(word in str(ctx.json) for word in blocked_words):
            raise BackendError(400, 200000, "Message was blocked by automatic moderation")
        return better.get(handler, handler)(ctx)

    def intent_for(event: str, payload: Mapping[str, Any]) -> str | None:
        """A bot always hears of changes to itself."""
        own = event == "GUILD_MEMBER_UPDATE" and int(payload["user"]["id"]) == env.backend.bot_user.id
        return None if own else required_intent(event, payload)

    routes = {
        method: [(path, partial(moderated, handler)) for path, handler in found]
        for method, found in router._ROUTES.items()
    }
    with (
        patch.dict(router._ROUTES, routes),
        patch.object(intents, "required_intent", intent_for),
        patch.object(FakeGateway, "feed", _obfuscating),
        # The preview would show the raw IDs of an embed's channels and roles.
        patch.dict(_FIELD_POLICIES["embed_description"], mentions=True),
    ):
        yield


@contextmanager
def discord_in(locale: str) -> Iterator[None]:
    """Meanwhile, everybody's Discord is set to that language, like de or es-419."""
    usual = interactions.base_payload

    def localised(*args: Any, **kwargs: Any) -> tuple[Any, dict[str, Any]]:
        record, payload = usual(*args, **kwargs)
        return record, payload | {"locale": locale}

    with patch.object(interactions, "base_payload", localised):
        yield
