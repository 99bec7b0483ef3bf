"""What Discord's refusals mean, and the one line that the log gets for each."""

import json
import logging
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import aiohttp
import discord
from discord.http import Route

from core.language import Saying

log = logging.getLogger(__name__)

FILTERED = (200000, 200001, 240000)  # by AutoMod, as a thread's name, or for a harmful link
TWO_FACTOR = 60003
TWO_FACTOR_FIX = Saying(
    "This server requires two-factor authentication of moderators, and the Discord account that owns me "
    "has none. Ask whoever hosts the bot to turn it on."
)
_BAN = 60  # seconds, for one that does not say how long it is


class Wait(NamedTuple):
    seconds: float
    for_all: bool  # or else only for that route
    banned: bool


async def note(response: aiohttp.ClientResponse) -> Wait | None:
    """Log a refusal, and return the wait that it asks for. Its words are left out, as they quote people."""
    address = str(response.url.with_query(None))
    if not (400 <= response.status < 500 and address.startswith(Route.BASE)):
        return None
    body = await _body(response)
    wait = _wait(response, body) if response.status == 429 else None
    details = [f"status {response.status}", f"code {body.get('code', 0)}", *_fields(body.get("errors"))]
    if wait:
        details.append(f"{'banned' if wait.banned else 'limited'} for {wait.seconds:g} s")
    fix = f" {TWO_FACTOR_FIX.english}" if body.get("code") == TWO_FACTOR else ""
    path = _impersonal(address.removeprefix(Route.BASE))
    log.warning("Discord refused %s %s: %s.%s", response.method, path, ", ".join(details), fix)
    return wait


def brief(error: Exception) -> str:
    """A line for the log, without Discord's words."""
    if isinstance(error, discord.HTTPException):
        return f"status {error.status}, code {error.code}"
    return repr(error)


async def _body(response: aiohttp.ClientResponse) -> dict[str, Any]:
    """The body counts as empty for a page from Cloudflare."""
    try:
        body = json.loads(await response.read())
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def _wait(response: aiohttp.ClientResponse, body: dict[str, Any]) -> Wait:
    """A ban is of the host's address, and is told before the request has gone through Discord's proxy."""
    if "Via" in response.headers and "retry_after" in body:
        return Wait(body["retry_after"], for_all=bool(body.get("global")), banned=False)
    seconds = response.headers.get("Retry-After", "")
    return Wait(int(seconds) if seconds.isdecimal() else _BAN, for_all=True, banned=True)


def _fields(errors: object, path: tuple[str, ...] = ()) -> Iterator[str]:
    """Such as "field embeds.0.title BASE_TYPE_MAX_LENGTH"."""
    if not isinstance(errors, dict):
        return
    for name, inner in errors.items():
        if name == "_errors":
            yield from (f"field {'.'.join(path) or 'body'} {error.get('code')}" for error in inner)
        else:
            yield from _fields(inner, (*path, name))


def _impersonal(path: str) -> str:
    """Take an interaction's token and a member's ID out of the path."""
    path = re.sub(r"^(/(?:interactions|webhooks)/\d+)/[^/]+", r"\1/{token}", path)
    return re.sub(r"members/\d+", "members/{member}", path)
