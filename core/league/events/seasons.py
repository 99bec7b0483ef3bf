"""Invitations to a new season."""

from msgspec.structs import replace

from core.league.events.marks import Mark
from core.league.model import Invitations
from core.league.state import League


class PlacesOffered(Mark, frozen=True):
    invitations: Invitations

    def apply(self, league: League) -> None:
        league.invitations = self.invitations
        league.invited.update(self.invitations.ratings)


class PlaceDeclined(Mark, frozen=True):
    person: int

    def apply(self, league: League) -> None:
        assert league.invitations
        league.invitations = replace(league.invitations, declined=(*league.invitations.declined, self.person))


class InvitationsClosed(Mark, frozen=True):
    def apply(self, league: League) -> None:
        assert league.invitations
        league.invitations = replace(league.invitations, closed=True)


class DivisionsChanged(Mark, frozen=True):
    """The rest of its entry is half of a move. The other half is in another league's log."""

    def apply(self, league: League) -> None:
        pass
