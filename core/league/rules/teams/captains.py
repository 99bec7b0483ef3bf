"""Who speaks for a team."""

from core.errors import Refusal
from core.language import say
from core.league.change import Change, Member
from core.league.state import League


def require_teams(league: League) -> None:
    if not league.settings.boards:
        raise Refusal(
            say("{league} has no teams. A moderator can set boards before round 1.", league=league.home.name)
        )


def leaders(league: League, team: int) -> list[int]:
    """Its captain and vice-captain, or failing both, its first member who can use the bot."""
    own = league.teams[team]
    able = [member for member in league.members(team) if league.player(member).account]
    return [leader for leader in (own.captain, own.vice) if leader and leader in able] or able[:1]


def leads(league: League, member: Member, team: int) -> bool:
    own = league.entry_of(member.account)
    return own is not None and own.id in leaders(league, team)


def require_some_team(league: League, member: Member) -> None:
    require_teams(league)
    if not (member.moderates(league) or any(leads(league, member, team) for team in league.teams)):
        raise Refusal(
            say("That is for a team's captain or vice-captain, or a moderator. /team show says who they are.")
        )


def require_playing(league: League, team: int) -> None:
    if team not in league.teams or league.entries[team].left:
        raise Refusal(say("That team is no longer in the league. /team show lists those that are."))


def require_leader(change: Change, team: int) -> None:
    league = change.league
    require_playing(league, team)
    if change.actor and not (leads(league, change.actor, team) or change.actor.moderates(league)):
        raise Refusal(
            say("That is for the captain or vice-captain of {team}, or a moderator.", team=league.name(team))
        )
