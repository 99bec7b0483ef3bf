"""Results."""

from msgspec.structs import replace

from core.league.events.base import Event
from core.league.events.marks import GameMark
from core.league.model import Amendment, Basis, Decision, Dispute, Evidence, Game, Report
from core.league.state import League


class GameEvent(Event, frozen=True):
    game: int


class Reported(GameEvent, frozen=True):
    report: Report

    def apply(self, league: League) -> None:
        league.update_game(self.game, reports=(*league.games[self.game].reports, self.report))
        if league.games[self.game].carried:  # the next round is paired on what was reported
            league.revision += 1


class Disputed(GameEvent, frozen=True):
    dispute: Dispute

    def apply(self, league: League) -> None:
        game = league.games[self.game]
        evidence = game.evidence
        if game.dispute and game.dispute.evidence:
            evidence += (Evidence(game.dispute.by, game.dispute.evidence),)
        league.update_game(self.game, dispute=self.dispute, evidence=evidence)
        if game.carried:
            league.revision += 1


class Decided(GameEvent, frozen=True):
    decision: Decision

    def apply(self, league: League) -> None:
        league.update_game(
            self.game,
            decision=self.decision,
            amendment=None,
            decided_in=league.log_length,
            decided_at=league.logged_at,
        )
        if self.decision.basis is Basis.CONCESSION:
            league.slipped_at = league.logged_at
        league.revision += 1


class Reopened(GameEvent, frozen=True):
    def apply(self, league: League) -> None:
        league.update_game(self.game, decision=None, amendment=None)
        league.revision += 1


class Voided(GameEvent, frozen=True):
    def apply(self, league: League) -> None:
        league.update_game(self.game, void=True, voided_at=league.logged_at)
        league.revision += 1


class GameRestored(GameEvent, frozen=True):
    """An undo puts the game back as it was."""

    state: Game

    def apply(self, league: League) -> None:
        was, state = league.games.get(self.game, self.state), self.state
        closed_at = was.voided_at if was.void else was.decided_at if was.decision else 0
        if closed_at and not (state.void or state.decision):
            state = replace(state, closed=(*was.closed, (closed_at, league.logged_at)))
        no_longer_postponed = was.postponed and not was.carried and (state.carried or not state.postponed)
        if no_longer_postponed or (not was.carried and (was.deadline or 0) > (state.deadline or 0)):
            state = replace(state, hastened=True)
        league.put_game(state)
        league.revision += 1


class EvidenceAdded(GameMark, frozen=True):
    evidence: Evidence

    def apply(self, league: League) -> None:
        league.update_game(self.game, evidence=(*league.games[self.game].evidence, self.evidence))


class AmendmentProposed(GameMark, frozen=True):
    amendment: Amendment

    def apply(self, league: League) -> None:
        league.update_game(
            self.game, amendment=self.amendment, amendments=league.games[self.game].amendments + 1
        )


class AmendmentAnswered(GameMark, frozen=True):
    agreed: bool | None  # None: the time for it ran out

    def apply(self, league: League) -> None:
        amendment = league.games[self.game].amendment
        assert amendment
        league.update_game(self.game, amendment=replace(amendment, referred=True, agreed=self.agreed))


class AmendmentDismissed(GameMark, frozen=True):
    def apply(self, league: League) -> None:
        league.update_game(self.game, amendment=None)
