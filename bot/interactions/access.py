"""Who may use a command or a button. Each states it, and it is checked before the handler runs."""

from enum import Enum

from bot.interactions.context import Context
from core.league.rules import leagues
from core.league.rules.results import reports
from core.league.rules.teams import captains


class Access(Enum):
    ANYONE = "anyone"  # who can see the league's channel, or belongs to the league
    NEWCOMER = "newcomer"  # the same, and with `join_from_anywhere` every member of the server
    PLAYER = "player"  # somebody with an entry in the league
    CAPTAIN = "captain"  # or vice-captain, of some team; or a moderator
    MODERATOR = "moderator"  # of the league or, where there is none yet, a member with Manage Server

    def check(self, ctx: Context, game_id: int | None = None) -> None:
        """`game_id` is the game that a button is for, so that a bystander is told whose it is."""
        if self is Access.PLAYER and ctx.league.entry_of(ctx.member.account) is None:
            ctx.preview(reports.own_game, game_id)  # refuses them in the rule's own words
        elif self is Access.CAPTAIN:
            captains.require_some_team(ctx.league, ctx.member)
        elif self is Access.MODERATOR and ctx.league_id:
            ctx.require_moderator()
        elif self is Access.MODERATOR:
            leagues.require_founder(ctx.member)
