"""What the bot needs in Discord, and what the lack of each permission costs."""

from dataclasses import replace

import discord

from bot.render.message import Message
from bot.render.text import clip
from core.league.records import Home
from core.league.state import League

_COSTS = {
    "view_channel": "nothing can be posted",
    "send_messages": "nothing can be posted",
    "embed_links": "cards and standings cannot be posted",
    "attach_files": "standings and brackets are posted without their pictures",
    "create_public_threads": "games get no thread",
    "send_messages_in_threads": "games are run from the channel instead of a thread",
    "read_message_history": "I cannot see who wrote in a game's thread, and leave every no-show to you",
    "pin_messages": "the league's card is not pinned",
}
TO_PIN = ("pin_messages",)
TO_POST = ("view_channel", "send_messages", "embed_links")
IN_THREADS = ("view_channel", "embed_links", "send_messages_in_threads")
FOR_PICTURES = ("attach_files",)
TO_READ = ("view_channel", "read_message_history")
INVITED = discord.Permissions(**dict.fromkeys(_COSTS, True))


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=INVITED)


def lacking(guild: discord.Guild, channel_id: int, needed: tuple[str, ...]) -> list[str]:
    """A sentence for each thing that a moderator should fix."""
    channel = guild.get_channel(channel_id)
    if channel is None:
        return [
            "A channel that I post in is gone. "
            "Choose another with `/league set`: `channel`, `moderator_channel` or `games_channel`."
        ]
    # The base class's, as a channel's own hides Embed Links behind Send Messages, which threads do not need.
    granted = discord.abc.GuildChannel.permissions_for(channel, guild.me)
    return [
        f"I lack **{name.replace('_', ' ').title()}** in {channel.mention}, so {_COSTS[name]}."
        for name in needed
        if not getattr(granted, name)
    ]


def to_open_threads(guild: discord.Guild, channel_id: int) -> tuple[str, ...]:
    """In a forum, Send Messages is what makes a post."""
    in_a_forum = isinstance(guild.get_channel(channel_id), discord.ForumChannel)
    return "view_channel", "send_messages" if in_a_forum else "create_public_threads"


def for_threads(guild: discord.Guild, channel_id: int) -> tuple[str, ...]:
    return (*to_open_threads(guild, channel_id), *IN_THREADS)


def ping_problem(guild: discord.Guild, home: Home) -> str | None:
    role = guild.get_role(home.moderator_role or 0)
    channel = guild.get_channel(home.moderator_channel or home.channel)
    if home.moderator_role and role is None:
        return "The moderator role is gone. Name another: `/league set moderator_role`."
    if role and channel and not (role.mentionable or channel.permissions_for(guild.me).mention_everyone):
        return (
            f"I cannot ping {role.mention}. In its settings, turn on **Allow anyone to @mention this role**."
        )
    return None


def carries_powers(role: discord.Role) -> bool:
    return bool(role.permissions.value & discord.Permissions.elevated().value)


def role_problem(guild: discord.Guild, role_id: int) -> str | None:
    role = guild.get_role(role_id)
    if role is None:
        return "The player role is gone. Name another, or off: `/league set player_role`."
    if carries_powers(role):
        return f"{role.mention} carries moderator permissions, so I will not give it to players."
    if not guild.me.guild_permissions.manage_roles:
        return "I lack **Manage Roles**, so the player role is not kept up to date."
    if not role.is_assignable():
        return f"{role.mention} is not below my own role, so I cannot give it to players."
    return None


def problems(guild: discord.Guild, league: League) -> list[str]:
    home = league.home
    places = {name: getattr(home, name) for name in ("channel", "moderator_channel", "games_channel")}
    if gone := [name for name, it in places.items() if it and guild.get_channel(it) is None]:
        return [f"The league's `{name}` is gone. Choose another with `/league set`." for name in gone]
    found = lacking(guild, home.channel, TO_POST)
    if not found:
        found += lacking(guild, home.channel, FOR_PICTURES)
        if league.settings.threads:
            needed = (*for_threads(guild, home.threads_in), "read_message_history")
            found += lacking(guild, home.threads_in, needed)
    if home.moderator_channel:
        found += lacking(guild, home.moderator_channel, TO_POST)
    if problem := ping_problem(guild, home):
        found.append(problem)
    if home.player_role and (problem := role_problem(guild, home.player_role)):
        found.append(problem)
    return list(dict.fromkeys(found))


def warned(message: Message, found: list[str]) -> Message:
    lines = [message.content, "", *(f"⚠️ {problem}" for problem in found)]
    return replace(message, content=clip("\n".join(lines).strip(), 2000))
