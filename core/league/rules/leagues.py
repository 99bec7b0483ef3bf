"""Creating and ending a league."""

from collections.abc import Sequence

from msgspec.structs import replace

from core import limits
from core.errors import Refusal
from core.language import say
from core.league import notices
from core.league.change import Change, Member, moderators_only, require_running
from core.league.events import Created, Ended, Invited
from core.league.model import Status
from core.league.records import Home
from core.league.rules.pods.clock import let_reports_stand
from core.league.rules.results.reports import let_stand
from core.league.rules.rounds.advancing import as_reported
from core.league.settings import Settings
from core.league.settings.checks import check_new
from core.league.settings.formats import fitted
from core.league.settings.presets import suited
from core.league.state import League


def check_room(home: Home, neighbours: Sequence[Home]) -> None:
    """`neighbours` are the server's other open leagues."""
    for other in neighbours:
        if other.channel == home.channel:
            raise Refusal(
                say(
                    "{other} already runs in that channel. End it with /league end, or use another channel.",
                    other=other.name,
                )
            )
    if len(neighbours) >= limits.OPEN_LEAGUES:
        raise Refusal(
            say("A server can have {most} open leagues. End one with /league end.", most=limits.OPEN_LEAGUES)
        )


def require_founder(member: Member) -> None:
    if not member.manages_server:
        raise Refusal(say("Creating a league needs the Manage Server permission. Please ask an admin."))


def create(change: Change, settings: Settings) -> None:
    require_founder(change.member)
    check_new(settings)
    change.keep(change.league.home)
    change.record(Created(replace(suited(settings), join_from_anywhere=False, board_scores=True)))


def afresh(settings: Settings) -> Settings:
    """An earlier league's, without what was for that one occasion."""
    return fitted(replace(settings, sign_ups=True, check_in=False, starts=None, closes=None))


@moderators_only
def end(change: Change) -> None:
    """A report that silence would have confirmed stands, so that no played game is lost."""
    league = change.league
    require_running(league)
    for game in league.open_games():
        if result := as_reported(league, game):
            let_stand(change, game, result)
    let_reports_stand(change)
    change.record(Ended())


def invite(change: Change, earlier: League) -> None:
    unwelcome = (Status.DISQUALIFIED, Status.PENDING, Status.DECLINED)
    players = [
        earlier.people[entry.person] for entry in earlier.entries.values() if entry.status not in unwelcome
    ]
    invited = [
        change.person(Member(person.account, person.name, person.handle)).number
        for person in players
        if person.account
    ]
    if invited:
        change.record(Invited(tuple(invited)))
        change.notify(notices.LeagueCard(), notices.Invitation(tuple(invited)))


def belongs_to(league: League, member: Member) -> bool:
    """They may read it even if they cannot see its channel."""
    invited = league.accounts.get(member.account) in league.invited
    entry = league.entry_of(member.account)
    let_in = entry is not None and entry.status not in (Status.PENDING, Status.DECLINED)
    return invited or let_in or member.moderates(league)
