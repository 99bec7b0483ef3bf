"""Every event is stored, and known to undo, to the log's wording and to the announcements."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from core.errors import Refusal
from core.league import events
from core.league.announcements import news_of
from core.league.change import Change
from core.league.codec import decode_events, encode
from core.league.model import Basis, Status
from core.league.rules import undo
from core.league.state import League
from core.league.text.log import deed
from storage import leagues
from storage.database import read_only
from tests.compatibility.make_fixture import FORMATS, HERE


def inverse(event, before, after):
    with suppress(Refusal):  # saying that it cannot be undone is an answer too
        undo.inverse(event, before, after, publishing=False)


def subjects(event, _before, _after):
    list(undo.subjects_of(events.LogEntry(1, 0, None, (event,))))


def wording(event, _before, after):
    for by in (None, *after.people):
        deed(after, event, by)


def news(event, before, after):
    change = Change(before, None, 0, Random(0))
    change.league = after
    list(news_of(change, event))


TABLES = [inverse, subjects, wording, news]


def variants(event):
    match event:
        case events.StatusChanged():
            return [
                replace(event, status=it, automatic=by_rule) for it in Status for by_rule in (True, False)
            ]
        case events.Decided():
            return [replace(event, decision=replace(event.decision, basis=it)) for it in Basis]
    return [event]


@pytest.fixture
async def history():
    """Each event of the latest fixture, with the league just before it and just after."""
    steps = []
    async with read_only(HERE / f"format-{FORMATS[-1]}.db") as reader:
        for listing in await leagues.listings(reader):
            last = await leagues.load(reader, listing.id)
            league = League(id=last.id, home=last.home, people=last.people, notes=last.notes)
            for event in (it for entry in await leagues.read_log(reader, last.id) for it in entry.events):
                before, league = league, league.copy()
                event.apply(league)
                steps.append((event, before, league))
    return steps


@pytest.mark.parametrize("table", TABLES)
def test_every_event_is_handled(history, table):
    for event, before, after in history:
        for variant in variants(event):
            table(variant, before, after)
    assert {type(event) for event, _, _ in history} == set(events.STORED)


@pytest.mark.parametrize("table", TABLES)
def test_an_event_that_was_forgotten_does_not_fall_through(history, table):
    class Forgotten(events.Event, frozen=True):
        pass

    with pytest.raises(NotImplementedError):
        table(Forgotten(), *history[-1][1:])


def test_every_event_that_does_something_is_listed_as_stored():
    classes = (it for it in vars(events).values() if isinstance(it, type) and issubclass(it, events.Event))
    assert {it for it in classes if it.apply is not events.Event.apply} == set(events.STORED)


def test_subclassing_an_event_leaves_it_stored():
    class Special(events.Skipped, frozen=True):
        pass

    assert events.Skipped in events.STORED
    assert decode_events(encode([events.Skipped(3)])) == (events.Skipped(3),)
