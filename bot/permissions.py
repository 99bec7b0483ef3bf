"""What the bot needs in Discord, and what the lack of each permission costs."""

import discord

from core.league.state import League

_COSTS = {
    "view_channel": "nothing can be posted",
    "send_messages": "nothing can be posted",
    "embed_links": "cards and standings cannot be posted",
}
TO_POST = ("view_channel", "send_messages", "embed_links")
INVITED = discord.Permissions(**dict.fromkeys(_COSTS, True))


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=INVITED)


def lacking(guild: discord.Guild, channel_id: int, needed: tuple[str, ...]) -> list[str]:
    """A sentence for each thing that a moderator should fix."""
    channel = guild.get_channel(channel_id)
    if channel is None:
        return ["A channel that the league posts in is gone. Choose another with `/league set`."]
    granted = channel.permissions_for(guild.me)
    return [
        f"I lack **{name.replace('_', ' ').title()}** in {channel.mention}, so {_COSTS[name]}."
        for name in needed
        if not getattr(granted, name)
    ]


def problems(guild: discord.Guild, league: League) -> list[str]:
    found = lacking(guild, league.home.channel, TO_POST)
    if league.home.moderator_role and not guild.get_role(league.home.moderator_role):
        found.append("The moderator role is gone. Name another: `/league set moderator_role`.")
    return found
