"""What happens in one game: its time, reports and evidence, no-shows, rulings and the game site."""

from typing import Any

from msgspec.structs import replace

from core.league.events.base import Event
from core.league.events.marks import GameMark, Mark
from core.league.model import (
    Amendment,
    Arrival,
    Barred,
    Basis,
    Call,
    Claim,
    Decision,
    Dispute,
    EarlyClaim,
    Evidence,
    Game,
    Halt,
    Offer,
    Report,
    Talk,
)
from core.league.sightings import Look, Sighting, SiteChallenge
from core.league.state import League


class GameEvent(Event, frozen=True):
    game: int


class TimeOffered(GameEvent, frozen=True):
    offer: Offer

    def apply(self, league: League) -> None:
        league.update_game(self.game, offers=(*league.games[self.game].offers, self.offer))


class TimeAccepted(GameEvent, frozen=True):
    offer: int
    at: int
    time: int | None = None  # the one chosen, of several

    def apply(self, league: League) -> None:
        offers = (
            replace(offer, accepted=self.at, time=self.time or offer.time)
            if offer.id == self.offer
            else replace(offer, closed=offer.id > self.offer)
            for offer in league.games[self.game].offers
        )
        league.update_game(self.game, offers=tuple(offers))


class TimeSet(GameEvent, frozen=True):
    time: int  # 0 takes it away
    usual: bool = False

    def apply(self, league: League) -> None:
        now = league.logged_at
        made = Offer(league.log_length, 0, self.time, now, accepted=now, usual=self.usual)
        league.update_game(self.game, set_time=made if self.time else None)


class Arrived(GameEvent, frozen=True):
    arrival: Arrival

    def apply(self, league: League) -> None:
        league.update_game(self.game, arrivals=(*league.games[self.game].arrivals, self.arrival))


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
        if league.is_in_no_round(game := league.games[self.game]) and not game.result_at:
            league.update_game(self.game, result_at=league.logged_at)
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


class HandedOver(GameEvent, frozen=True):
    """One of its seats has a new holder, who is bound by nothing that was arranged."""

    deadline: int | None  # of its own

    def apply(self, league: League) -> None:
        game, now = league.games[self.game], league.logged_at
        is_running = game.round <= league.round and (game.made or not league.is_in_no_round(game))
        is_behind = game.round < league.round
        league.put_game(
            Game(
                game.id,
                game.round,
                *game.sides,
                postponed=is_behind,
                carried=is_behind,
                deadline=self.deadline,
                restarted=now if is_running else 0,
                began=now,
                look=Look(paired=now),
                cases=game.cases,
                amendments=game.amendments,
                match=game.match,
                board=game.board,
                made=game.made,
                started=game.started,
            )
        )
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


class Claimed(GameEvent, frozen=True):
    claim: Claim | None  # None closes it without a result

    def apply(self, league: League) -> None:
        league.update_game(self.game, claim=self.claim, held_in=0, released=False)


class Objected(GameEvent, frozen=True):
    note: int | None

    def apply(self, league: League) -> None:
        claim = league.games[self.game].claim
        assert claim
        league.update_game(self.game, claim=replace(claim, objected=True, note=self.note))


class ClaimDoubted(GameMark, frozen=True):
    def apply(self, league: League) -> None:
        claim = league.games[self.game].claim
        assert claim
        league.update_game(self.game, claim=replace(claim, doubted=True))


class ClaimNoted(GameMark, frozen=True):
    claim: EarlyClaim

    def apply(self, league: League) -> None:
        others = (claim for claim in league.games[self.game].early_claims if claim.by != self.claim.by)
        league.update_game(self.game, early_claims=(*others, self.claim))


class ThreadRead(GameMark, frozen=True):
    talk: Talk

    def apply(self, league: League) -> None:
        league.update_game(self.game, talk=self.talk)


class BarriersChanged(Mark, frozen=True):
    barriers: dict[int, tuple[Barred, ...]]  # by entry

    def apply(self, league: League) -> None:
        league.barriers.update(self.barriers)


class Checked(Mark, frozen=True):
    """The barriers of these games' players are up to date, and these are the outages not yet noted."""

    games: tuple[int, ...]
    outages: tuple[tuple[int, int], ...] = ()

    def apply(self, league: League) -> None:
        for since, until in self.outages:
            league.put_stoppage(Halt.OUTAGE, since, until)
        for game in self.games:
            league.update_game(game, checked_at=league.logged_at)


class Called(GameEvent, frozen=True):
    call: Call | None  # None: it has been dealt with

    def apply(self, league: League) -> None:
        league.update_game(self.game, call=self.call)


class Postponed(GameEvent, frozen=True):
    at: int
    note: int | None = None

    def apply(self, league: League) -> None:
        league.update_game(self.game, postponed=True, carried=False, deadline=None, restarted=self.at)
        league.revision += 1


class EvidenceAsked(GameMark, frozen=True):
    def apply(self, league: League) -> None:
        league.update_game(self.game, evidence_asked=league.logged_at)


def _update(league: League, game: int, **changes: Any) -> None:
    league.update_game(game, look=replace(league.games[game].look, **changes))


class LookedUp(Mark, frozen=True):
    """Most looks find nothing, so many share an event that touches no card."""

    games: tuple[int, ...]
    at: int

    def apply(self, league: League) -> None:
        for game in self.games:
            _update(league, game, at=self.at)


class LookChanged(GameMark, frozen=True):
    failed: bool
    playing: int

    def apply(self, league: League) -> None:
        _update(league, self.game, failed=self.failed, playing=self.playing)


class Sighted(GameMark, frozen=True):
    sighting: Sighting

    def apply(self, league: League) -> None:
        known = {seen.note: seen for seen in (*league.games[self.game].look.sightings, self.sighting)}
        _update(league, self.game, sightings=tuple(known.values()))


class Challenged(GameMark, frozen=True):
    challenge: SiteChallenge | None  # None once it cannot be joined

    def apply(self, league: League) -> None:
        _update(league, self.game, challenge=self.challenge)
