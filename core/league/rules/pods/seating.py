"""Drafting a round of pods, and changing the draft."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.errors import Refusal
from core.language import say
from core.league.change import Change, moderators_only
from core.league.events import Drafted
from core.league.model import Draft
from core.league.rules.rounds import drafts
from core.league.rules.rounds.advancing import publication_time
from core.league.state import League
from core.pods.seating import Field, Seating
from core.tournament import Outcome


def field_of(league: League) -> Field:
    """What the seater needs. It is slow, so it runs between this and `accept`."""
    drafts.require_pairable(league)
    assert league.settings.table_size
    playing, rows = league.available(), sorted(league.table_stage.table().rows, key=lambda row: row.number)
    byes = (own for past in league.rounds.values() for own in past.byes.items())
    return Field(
        {row.entry: row.points for row in rows if row.entry in playing},
        league.settings.table_size,
        [pod.sides for pod in league.pods.values() if pod.order],
        [entry for entry, bye in byes if bye is Outcome.PAIRING_BYE],
        sorted(league.apart),
    )


@moderators_only
def accept(change: Change, revision: int, replaces: Draft | None, seating: Seating) -> None:
    league = change.league
    if (revision, replaces) != (league.revision, league.draft):
        raise drafts.Overtaken
    drafts.require_pairable(league)
    draft = Draft(
        change.number,
        league.revision,
        league.round + 1,
        (),
        None,
        rematches=seating.repeats,
        optimal=seating.proven,
        publish_at=publication_time(league, change.now),
    )
    change.record(Drafted(_seated(draft, seating.pods, seating.byes)))


def _seated(draft: Draft, pods: Sequence[tuple[int, ...]], byes: tuple[int, ...]) -> Draft:
    return replace(draft, pods=tuple(pods), bye=byes[0] if byes else None, more_byes=byes[1:])


@moderators_only
def swap(change: Change, one: int, other: int | None) -> None:
    """The two change places. For None, the first takes the bye from whoever has it."""
    league = change.league
    draft = drafts.current_draft(league)
    if league.stage.has_fixtures:
        raise Refusal(say("These tables follow from the seeds."))
    if draft.revision != league.revision:
        raise drafts.OutOfDate
    if (other := other or draft.bye) is None:
        raise Refusal(say("Everybody has a seat, so there is no bye to give."))
    for entry in (one, other):
        if not any(entry in seats for seats in (*draft.pods, draft.byes)):
            raise Refusal(
                say(
                    "{player} is not playing round {round}. Pick someone who is.",
                    player=league.name(entry),
                    round=draft.round,
                )
            )
    if one == other:
        raise Refusal(say("Name two different players."))
    *pods, byes = (
        tuple({one: other, other: one}.get(entry, entry) for entry in seats)
        for seats in (*draft.pods, draft.byes)
    )
    change.record(
        Drafted(replace(_seated(draft, pods, byes), id=change.number, by_hand=(*draft.by_hand, (one, other))))
    )
