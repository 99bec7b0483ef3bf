"""The bot does nothing for a member that their own permissions would not let them do."""

import discord

from bot.delivery.permissions import HOW_TO_ADD_ME, carries_powers, is_hidden
from core.errors import Refusal
from core.language import say


def sees(member: discord.Member, channel_id: int) -> bool:
    """In a channel that is hidden from the bot, only an administrator is known to."""
    channel = member.guild.get_channel(channel_id)
    return channel is not None and channel.permissions_for(member).view_channel


def require_visible(channel: discord.abc.GuildChannel | None, of_a_league: bool = False) -> None:
    """The channel must be visible to the bot, which otherwise cannot tell what a member may do there."""
    if is_hidden(channel):
        hidden = (
            say("I cannot see the league's channel.") if of_a_league else say("I cannot see that channel.")
        )
        raise Refusal(" ".join([hidden, HOW_TO_ADD_ME(), say("Then try again.")]))


def require_posting(member: discord.Member, channel: discord.abc.GuildChannel) -> None:
    require_visible(channel, of_a_league=True)
    granted = channel.permissions_for(member)
    if not (granted.view_channel and granted.send_messages):
        raise Refusal(
            say(
                "You cannot post in #{channel}, so I will not do that for you. Ask an admin.",
                channel=channel.name,
            )
        )


def require_giving(member: discord.Member, role: discord.Role) -> None:
    outranks = member.id == member.guild.owner_id or member.top_role > role
    if not (member.guild_permissions.manage_roles and outranks):
        raise Refusal(
            say(
                "I would give @{role} to players and take it away, so setting it needs Manage Roles and "
                "a higher role of your own. Ask an admin.",
                role=role.name,
            )
        )
    if role.managed or carries_powers(role):
        raise Refusal(
            say(
                "@{role} carries moderator permissions or belongs to an app. Make a plain role.",
                role=role.name,
            )
        )


def require_pinging(member: discord.Member, role: discord.Role) -> None:
    """It matters only where the bot can ping any role, as otherwise it can do no more than the member."""
    own = member.guild_permissions
    can_ping = role.mentionable or own.mention_everyone or own.manage_roles
    if member.guild.me.guild_permissions.mention_everyone and not can_ping:
        raise Refusal(
            say(
                "You cannot ping @{role}, so I will not do that for you. "
                "Ask an admin to set it, or to make the role mentionable.",
                role=role.name,
            )
        )
