"""What a member could do without the bot, which never lends them more."""

import discord

from core.errors import Refusal

Channel = discord.abc.GuildChannel


def sees(member: discord.Member, channel_id: int) -> bool:
    channel = member.guild.get_channel(channel_id)
    return channel is not None and channel.permissions_for(member).view_channel


def require_posting(member: discord.Member, channel: Channel) -> None:
    granted = channel.permissions_for(member)
    if not (granted.view_channel and granted.send_messages):
        raise Refusal(f"You cannot post in #{channel.name}, so I will not do that for you. Ask an admin.")


def require_giving(member: discord.Member, role: discord.Role) -> None:
    outranks = member.id == member.guild.owner_id or member.top_role > role
    if not (member.guild_permissions.manage_roles and outranks):
        raise Refusal(
            f"I would give @{role.name} to players and take it away, so setting it needs Manage Roles "
            "and a higher role of your own. Ask an admin."
        )
    if role.managed or role.permissions.value & discord.Permissions.elevated().value:
        raise Refusal(f"@{role.name} carries moderator permissions or belongs to an app. Make a plain role.")


def require_pinging(member: discord.Member, role: discord.Role) -> None:
    """A role that the bot cannot ping either lends nothing."""
    own = member.guild_permissions
    if member.guild.me.guild_permissions.mention_everyone and not (
        role.mentionable or own.mention_everyone or own.manage_roles
    ):
        raise Refusal(
            f"You cannot ping @{role.name}, so I will not do that for you. "
            "Ask an admin to set it, or to make the role mentionable."
        )
