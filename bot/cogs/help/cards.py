"""The pages of /help."""

from collections.abc import Iterable, Iterator

from bot.render.message import Button, Message, action, card


def _listing(commands: Iterable[tuple[str, str]]) -> Iterator[str]:
    return (f"`/{name}` {description}" for name, description in commands)


def help_for_players(commands: Iterable[tuple[str, str]], moderator: bool) -> Message:
    embed = card(
        "How to play",
        "`/match` shows your game, and its buttons do the rest.",
        "`/standings` shows where you are.",
        "Not in yet? `/register`.",
        "\n**Also**",
        *_listing(it for it in commands if it[0] not in ("match", "standings", "register", "help")),
    )
    if not moderator:
        return Message(embed=embed)
    essentials = (
        "**As a moderator:** `/league create` opens sign-ups, `/round pair` drafts a round, "
        "`/round publish` announces it, and `/mod queue` lists what needs you."
    )
    return Message(essentials, embed, [[Button("Moderators' commands", action("moderator_help", 0))]])


def help_for_moderators(commands: Iterable[tuple[str, str]]) -> Message:
    return Message(embed=card("Moderators' commands", *_listing(commands)))
