"""Pairing a round: on a snapshot, in the worker, and accepted only if the league has not moved on."""

import asyncio

from bot.service import Service
from bot.turns import Asker, asker
from bot.worker import Worker, WorkerFailed
from core.league.change import Member
from core.league.model import HandPair
from core.league.rules.rounds import drafts
from core.league.settings import Engine
from core.league.state import League
from core.pairing import DutchUnavailable, pair_dutch, pair_in_order, pair_round


async def draft(
    service: Service, worker: Worker, league: League, actor: Member | None, pair: HandPair | None = None
) -> League:
    """A repeat gets the draft that is being made, since a second would only be overtaken by it."""
    asker.set(Asker(league.home.server, actor.account if actor else None))
    return await worker.turns.repeats.join(
        (draft, league.id, league.revision, pair), lambda: _draft(service, worker, league, actor, pair)
    )


async def _draft(
    service: Service, worker: Worker, league: League, actor: Member | None, pair: HandPair | None
) -> League:
    if pair is None and league.stage.has_fixtures:
        return (await service.apply(league.id, actor, drafts.draft_fixtures))[0]
    job = await asyncio.to_thread(drafts.pairing_job, league, pair)
    engine = pair_dutch if league.settings.pairing is Engine.DUTCH else pair_round
    try:
        pairings = await worker.run(job.pair, engine)
    except DutchUnavailable as refusal:
        raise DutchUnavailable(f"{refusal} To switch: /league set pairing swiss.") from None
    except WorkerFailed as failure:
        if pair is None:
            advice = "Nothing was stored. Try /round pair again, or pair by hand with /round set."
            raise WorkerFailed(f"{failure} {advice}") from None
        pairings = await asyncio.to_thread(job.pair, pair_in_order)
    league, _ = await service.apply(
        league.id, actor, lambda change: drafts.accept_draft(change, job, pairings)
    )
    return league
