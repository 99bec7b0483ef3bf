"""What the bot and the players need in Discord, and what the lack of each permission costs."""

from collections import defaultdict
from dataclasses import replace

import discord

from bot.render.message import Message
from bot.render.text import clip, when
from bot.service import now
from bot.views.people import name
from core.language import Saying, say
from core.league.model import Barrier, Barriers
from core.league.records import Home
from core.league.rules.no_shows import barriers
from core.league.state import League
from core.typed import listed

_COSTS = {
    "view_channel": Saying("I lack **View Channel** in {channel}, so nothing can be posted."),
    "send_messages": Saying("I lack **Send Messages** in {channel}, so nothing can be posted."),
    "embed_links": Saying("I lack **Embed Links** in {channel}, so cards and standings cannot be posted."),
    "attach_files": Saying(
        "I lack **Attach Files** in {channel}, so standings and brackets are posted without their pictures."
    ),
    "create_public_threads": Saying("I lack **Create Public Threads** in {channel}, so games get no thread."),
    "send_messages_in_threads": Saying(
        "I lack **Send Messages In Threads** in {channel}, "
        "so games are run from the channel instead of a thread."
    ),
    "read_message_history": Saying(
        "I lack **Read Message History** in {channel}, "
        "so I cannot see who wrote in a game's thread, and leave every no-show to you."
    ),
    "pin_messages": Saying("I lack **Pin Messages** in {channel}, so the league's card is not pinned."),
}
TO_PIN = ("pin_messages",)
TO_POST = ("view_channel", "send_messages", "embed_links")
IN_THREADS = ("view_channel", "embed_links", "send_messages_in_threads")
FOR_PICTURES = ("attach_files",)
TO_READ = ("view_channel", "read_message_history")

_FIXES = {
    Barrier.TIMED_OUT: Saying("Timed out, so unable to answer: {names}. I leave their forfeits to you."),
    Barrier.CHANNEL_HIDDEN: Saying(
        "{names} cannot read {channel}. Allow **View Channel** and **Read Message History**."
    ),
    Barrier.THREADS_HIDDEN: Saying(
        "{names} cannot read the threads in {games_channel}. "
        "Allow **View Channel** and **Read Message History**, or change `games_channel`."
    ),
    Barrier.THREADS_SHUT: Saying(
        "{names} cannot write or use commands in the threads of {games_channel}. "
        "Allow **Send Messages in Threads** and **Use Application Commands**."
    ),
    Barrier.CHANNEL_SHUT: Saying(
        "{names} cannot write or use commands in {channel}. "
        "Allow **Send Messages** and **Use Application Commands**, or turn `threads` on."
    ),
}

HIDDEN_NAME = "___hidden___"
HOW_TO_ADD_ME = Saying("Add me to it: in its settings, under Permissions, allow me View Channel.")

INVITED = discord.Permissions(**dict.fromkeys(_COSTS, True))


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=INVITED)


def is_hidden(channel: discord.abc.GuildChannel | None) -> bool:
    """Of a channel that the bot cannot see, Discord tells it neither the name nor who may do what there.

    discord.py drops the flag that says so.
    """
    return bool(
        channel and channel.name == HIDDEN_NAME and not channel.permissions_for(channel.guild.me).view_channel
    )


def lacking(guild: discord.Guild, channel_id: int, needed: tuple[str, ...]) -> list[str]:
    """A sentence for each thing that a moderator should fix."""
    channel = guild.get_channel(channel_id)
    if channel is None:
        return [
            say(
                "A channel that I post in is gone. "
                "Choose another with `/league set`: `channel`, `moderator_channel` or `games_channel`."
            )
        ]
    if is_hidden(channel):
        return (
            [
                say("I cannot see {channel}, so I cannot post there.", channel=channel.mention)
                + f" {HOW_TO_ADD_ME}"
            ]
            if needed
            else []
        )
    # The base class's, as a channel's own hides Embed Links behind Send Messages, which threads do not need.
    granted = discord.abc.GuildChannel.permissions_for(channel, guild.me)
    return [
        _COSTS[permission](channel=channel.mention)
        for permission in needed
        if not getattr(granted, permission)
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
        return say("The moderator role is gone. Name another: `/league set moderator_role`.")
    if not (role and channel) or is_hidden(channel):
        return None
    if not (role.mentionable or channel.permissions_for(guild.me).mention_everyone):
        return say(
            "I cannot ping {mention}. In its settings, turn on **Allow anyone to @mention this role**.",
            mention=role.mention,
        )
    return None


def carries_powers(role: discord.Role) -> bool:
    return bool(role.permissions.value & discord.Permissions.elevated().value)


def role_problem(guild: discord.Guild, role_id: int) -> str | None:
    role = guild.get_role(role_id)
    if role is None:
        return say("The player role is gone. Name another, or off: `/league set player_role`.")
    if carries_powers(role):
        return say(
            "{mention} carries moderator permissions, so I will not give it to players.", mention=role.mention
        )
    if not guild.me.guild_permissions.manage_roles:
        return say("I lack **Manage Roles**, so the player role is not kept up to date.")
    if not role.is_assignable():
        return say(
            "{mention} is not below my own role, so I cannot give it to players.", mention=role.mention
        )
    return None


def barriers_of(player: discord.Member | discord.Role, league: League) -> Barriers:
    home = league.home
    found: Barriers = {}
    if isinstance(player, discord.Member) and player.timed_out_until:
        # Discord keeps the end of one that is over, too.
        found[Barrier.TIMED_OUT] = int(player.timed_out_until.timestamp())
        if player.is_timed_out():  # it hides what they may do otherwise
            return found
    for place, to_write, hidden, shut in (
        (home.channel, "send_messages", Barrier.CHANNEL_HIDDEN, Barrier.CHANNEL_SHUT),
        (home.threads_in, "send_messages_in_threads", Barrier.THREADS_HIDDEN, Barrier.THREADS_SHUT),
    ):
        channel = player.guild.get_channel(place)
        if is_hidden(channel):
            if place == home.channel or not league.threads.keys().isdisjoint(league.undecided):
                found[Barrier.UNKNOWN] = None
            continue
        granted = channel.permissions_for(player) if channel else discord.Permissions.none()
        if not (granted.view_channel and granted.read_message_history):
            found[hidden] = None
        elif not (getattr(granted, to_write) and granted.use_application_commands):
            found[shut] = None
    return found


def players_problems(guild: discord.Guild, league: League) -> list[str]:
    """The problems are those that the last roll call found.

    Until somebody has joined, it goes by the role that players would have.
    """
    home = league.home
    if league.ended or not all(map(guild.get_channel, (home.channel, home.threads_in))):
        return []
    names = defaultdict(list)
    for entry, barrier in barriers.barred(league, now()).items():
        names[barrier].append(name(league, entry))
    role = None if league.entries else _likeliest_role(guild, home)
    if role and (gravest := barriers.gravest(barriers_of(role, league), league.settings.threads)):
        names[gravest].append(say("Members"))
    threads = (guild.get_thread(league.threads.get(game, 0)) for game in sorted(league.undecided))
    locked = listed((thread.mention for thread in threads if thread and thread.locked), most=3)
    found = [say("Locked, so the players cannot write there: {locked}.", locked=locked)] if locked else []
    return found + [
        fix(
            names=listed(names[barrier], most=3),
            channel=f"<#{home.channel}>",
            games_channel=f"<#{home.threads_in}>",
        )
        for barrier, fix in _FIXES.items()
        if barrier in names
    ]


def _likeliest_role(guild: discord.Guild, home: Home) -> discord.Role | None:
    """The player role, or else the lowest that sees the league."""
    channel = guild.get_channel(home.channel)
    roles = filter(None, [guild.get_role(home.player_role or 0), *guild.roles])
    seeing = (role for role in roles if channel and channel.permissions_for(role).view_channel)
    return next((role for role in seeing if not role.managed), None)


def problems(guild: discord.Guild, league: League) -> list[str]:
    home = league.home
    names = ("channel", "moderator_channel", "games_channel", "feed_channel")
    places = {setting: getattr(home, setting) for setting in names}
    if gone := [
        setting for setting, channel in places.items() if channel and guild.get_channel(channel) is None
    ]:
        return [
            say("The league's `{setting}` is gone. Choose another with `/league set`.", setting=setting)
            for setting in gone
        ]
    found = lacking(guild, home.channel, TO_POST)
    if not found:
        found += lacking(guild, home.channel, FOR_PICTURES)
        if league.settings.threads:
            needed = (*for_threads(guild, home.threads_in), "read_message_history")
            found += lacking(guild, home.threads_in, needed)
    for other in filter(None, (home.moderator_channel, home.feed_channel)):
        found += lacking(guild, other, TO_POST)
    if league.restored_in and not league.ended:
        found.append(
            say(
                "I was restored from a backup of {time}, so later results are lost. "
                "No timer runs until you press **Carry on**, on the panel.",
                time=when(league.backup_at),
            )
        )
    if problem := ping_problem(guild, home):
        found.append(problem)
    if home.player_role and (problem := role_problem(guild, home.player_role)):
        found.append(problem)
    return list(dict.fromkeys(found + players_problems(guild, league)))


def warned(message: Message, found: list[str]) -> Message:
    lines = [message.content, "", *(f"⚠️ {problem}" for problem in found)]
    return replace(message, content=clip("\n".join(lines).strip(), 2000))
