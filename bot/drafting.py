"""Pairing a round: on a snapshot, in the worker, and accepted only if the league has not moved on."""

import asyncio
from functools import partial

from bot.series_ratings import seed_order
from bot.service import Service
from bot.turns import Asker, asker
from bot.worker import Worker, WorkerFailed
from core.language import say
from core.league.change import Member
from core.league.model import HandPair
from core.league.rules.pods import seating
from core.league.rules.registration.eligibility import awaits_replies, unanswered
from core.league.rules.rounds import drafts, seeding
from core.league.rules.seasons import invitations
from core.league.settings import Engine, Seeding
from core.league.state import League
from core.pairing import DutchUnavailable, pair_dutch, pair_in_order, pair_round
from core.pods.seating import seat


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
    if not league.round:
        league = await _ready(service, league, actor)
    if pair is None and league.stage.has_fixtures:
        return (await service.apply(league.id, actor, drafts.draft_fixtures))[0]
    if league.settings.has_pods:
        return await _seat(service, worker, league, actor, pair)
    job = await asyncio.to_thread(drafts.pairing_job, league, pair)
    engine = pair_dutch if league.settings.pairing is Engine.DUTCH else pair_round
    try:
        pairings = await worker.run(job.pair, engine)
    except DutchUnavailable as refusal:
        raise DutchUnavailable(f"{refusal} " + say("To switch: /league set pairing swiss.")) from None
    except WorkerFailed as failure:
        if pair is None:
            advice = say("Nothing was stored. Try /round pair again, or pair by hand with /round set.")
            raise WorkerFailed(f"{failure} {advice}") from None
        pairings = await asyncio.to_thread(job.pair, pair_in_order)
    league, _ = await service.apply(
        league.id, actor, lambda change: drafts.accept_draft(change, job, pairings)
    )
    return league


async def _seat(
    service: Service, worker: Worker, league: League, actor: Member | None, swap: HandPair | None
) -> League:
    if not (swap and (league.fresh_draft or league.stage.has_fixtures)):
        found = await worker.run(seat, await asyncio.to_thread(seating.field_of, league))
        rule = partial(seating.accept, revision=league.revision, replaces=league.draft, seating=found)
        league, _ = await service.apply(league.id, actor, rule)
    if swap:
        league, _ = await service.apply(league.id, actor, lambda change: seating.swap(change, *swap))
    return league


async def _ready(service: Service, league: League, actor: Member | None) -> League:
    """Before round 1: close the season's invitations, and seed by the series' ratings.

    A moderator has to wait for every reply, but a start at the set time (no `actor`) does not.
    """
    if league.invitations and not league.invitations.alone and awaits_replies(league):
        season = await service.season(league)
        if actor is None or not any(map(unanswered, season)):
            await service.apply_to_all(season, None, invitations.close)
            league = await service.league(league.id)
    if league.settings.seeding is Seeding.SERIES:
        rule = partial(seeding.seed_by_series, order=await seed_order(service, league))
        league, _ = await service.apply(league.id, None, rule)
    return league
