"""Commands that can be tapped. Discord links one that is written with its ID."""

import re
from collections.abc import Iterator, Mapping

from bot.render.text import length_of

_ids: dict[str, int] = {}  # by name, as of this process's last sync
_NAME = r"/(?P<first>[a-z]+)(?: (?P<second>[a-z]+)\b)?"
# Code blocks and addresses are matched only to be passed over.
_NAMED = re.compile(
    rf"```.*?```|https?://\S+|(?P<tick>`)?(?<![\w/<\\]){_NAME}(?![\w/])(?(tick)(?P<rest>[^`\n]*)`)", re.DOTALL
)


def learn(ids: Mapping[str, int]) -> None:
    _ids.clear()
    _ids.update(ids)


def _command(found: re.Match[str]) -> str | None:
    both = f"{found['first']} {found['second']}"
    return both if both in _ids else found["first"] if found["first"] in _ids else None


def commands_in(text: str) -> Iterator[str]:
    return filter(None, map(_command, _NAMED.finditer(text)))


def tappable(text: str, limit: int) -> str:
    """Text that would then be too long stays as it is."""
    linked = _NAMED.sub(_link, text) if "/" in text else text
    return linked if linked is text or length_of(linked) <= limit else text


def _link(found: re.Match[str]) -> str:
    if not (name := _command(found)):
        return found[0]
    rest = found[0].strip("`").removeprefix(f"/{name}")
    return f"</{name}:{_ids[name]}>" + (f" `{rest.strip()}`" if found["tick"] and rest.strip() else rest)
