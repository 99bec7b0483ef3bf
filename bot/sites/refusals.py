"""Why a site refused a request, in words that the log may hold: it names no account."""

import json
import re
from collections.abc import Mapping

import aiohttp

_WORD = re.compile(r"[\w-]+")
_MOST_READ = 4096  # bytes
_MOST_KEPT = 200  # characters


def words_of(path: str, *parts: Mapping[str, str] | str | None) -> set[str]:
    """Of a request, in lower case. Any of them may be somebody's name."""
    values = (" ".join(part.values()) if isinstance(part, Mapping) else part or "" for part in parts)
    return set(_WORD.findall(" ".join([path.rpartition("/")[2], *values]).lower()))


async def reason(reply: aiohttp.ClientResponse, private: set[str]) -> str:
    """The `error` of a JSON reply, to follow its status: a code or a sentence, or one for each field."""
    body = bytearray()
    try:
        while chunk := await reply.content.read(_MOST_READ - len(body)):
            body += chunk
        said = json.loads(body)
        error = json.dumps(said.get("error", said), ensure_ascii=False)
    except (aiohttp.ClientError, OSError, ValueError, AttributeError, RecursionError):
        return ""
    return ": " + _WORD.sub(lambda word: "…" if word[0].lower() in private else word[0], error)[:_MOST_KEPT]
