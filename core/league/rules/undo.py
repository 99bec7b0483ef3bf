"""Taking a log entry back, by appending events that compensate for it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from core.errors import Refusal
from core.language import Saying, say
from core.league import events
from core.league.change import Change, moderators_only, require_running
from core.league.events import Event, LogEntry
from core.league.model import GAME_MARKS, Basis, Game, Pod, Status, Team
from core.league.notices import GameLapsed, GameOff, SeatNews, StatusNews, TakenBack
from core.league.rules.deadlines import extensions
from core.league.rules.registration import seats
from core.league.rules.steps import entries_in_force, is_an_import, is_in_the_log, is_weighty
from core.league.settings import timings
from core.league.settings.checks import check_all
from core.league.settings.rhythm import DAYS
from core.league.state import League
from core.league.text.log import describe

Subject = tuple[str, object]
_OPEN_PLAY = ("games", None)  # only its start has to wait for all of them
_INSTEAD = Saying("To correct a game, use /mod result. To let them play again, as a new entry, use /mod add.")
_SHAPING_ROUNDS = (
    events.CutDeclined, events.Grouped, events.Seated, events.MatchSettled, events.RoundWithdrawn,
    events.ByeBooked, events.RoundExtended, events.Paused, events.Voided,
)  # fmt: skip
_COMPENSATIONS = (
    events.Undone, events.Resumed, events.AdjustmentLifted, events.RoundWithdrawn, events.Unimported,
)  # fmt: skip
_WITHOUT_AN_INVERSE = (
    *_COMPENSATIONS,
    events.Created, events.Erased, events.CheckedIn,
    events.Configured, events.EntryEdited, events.Linked, events.Drafted,  # these are simply set again
)  # fmt: skip
# No undo has to wait for one of these. A pairing or a cut is covered by the round published with it.
_WITHOUT_A_SUBJECT = (
    *_COMPENSATIONS,
    events.Mark, events.Created, events.Drafted, events.Paired, events.Matched, events.CutMade,
    events.EntryEdited, events.Linked, events.CheckedIn, events.Adjusted,
)  # fmt: skip


class Undo(Struct, frozen=True):
    entry: LogEntry
    compensation: tuple[Event, ...]
    log_length: int  # of the log it was planned from


def plan(league: League, log: Sequence[LogEntry], number: int | None) -> Undo:
    standing = entries_in_force(log)
    entry = _find(league, standing, number)
    if _is_an_erasure(entry):
        raise Refusal(
            say("Entry {number} is an erasure, which is final and cannot be undone.", number=entry.number)
            + f" {_INSTEAD}"
        )
    if any(isinstance(event, events.DivisionsChanged) for event in entry.events):
        raise Refusal(
            say("A move between divisions cannot be undone from one. Use /mod drop here and /mod add there.")
        )
    compensation, subjects = _take_apart(league, log, entry)
    if not compensation:
        raise Refusal(say("A message cannot be unsent. To give players more time, use /round extend."))
    if any(_drops_a_late_report(league, event) for event in compensation):
        raise Refusal(
            say("A player has proposed the right result for that game. Rule on that, in /mod queue.")
        )
    subjects.update(_subjects_restored(league, compensation))
    if is_an_import(entry):  # only play stands in its way
        teams = (subject for subject in subjects if subject[0] == "team")
        subjects = {
            ("rounds", None),
            _OPEN_PLAY,
            *(("game", game) for game in (*league.games, *league.pods)),
            *teams,
        }
    later = (
        logged for logged in standing if logged.number > entry.number and not _only_came_back(logged, entry)
    )
    if dependents := [logged for logged in later if subjects & {*subjects_of(logged)}]:
        if erasure := next(filter(_is_an_erasure, dependents), None):
            raise Refusal(
                say(
                    "Entry {number} of /mod log cannot be undone, as a player in it has since been erased "
                    "(entry {later_number}), and that is final.",
                    number=entry.number,
                    later_number=erasure.number,
                )
                + f" {_INSTEAD}"
            )
        raise Refusal("\n".join(_blocked_by(league, entry, dependents, is_named=number is not None)))
    if restored := [event.settings for event in compensation if isinstance(event, events.Configured)]:
        try:
            check_all(restored[-1])
        except Refusal as clash:
            raise Refusal(
                say("Entry {number} cannot be undone, as a later setting rests on it.", number=entry.number)
                + f" {clash}"
            ) from None
    return Undo(entry, tuple(compensation), len(log))


def _blocked_by(league: League, entry: LogEntry, later: Sequence[LogEntry], is_named: bool) -> Iterator[str]:
    yield say(
        "Entry {number} of /mod log cannot be undone, as later ones depend on it. "
        "Undo those first, or correct the result with /mod result.",
        number=entry.number,
    )
    for logged in later[:-6:-1]:
        yield say("Entry {number}: {step}", number=logged.number, step=describe(league, logged))
    if len(later) > 5:
        yield say("and {count} more", count=len(later) - 5)
    if not is_named:
        yield say("Entry {number} itself: {step}", number=entry.number, step=describe(league, entry))


def _drops_a_late_report(league: League, event: Event) -> bool:
    if not isinstance(event, events.GameRestored) or event.state.amendment or event.game not in league.games:
        return False
    amendment = league.games[event.game].amendment
    return bool(amendment and amendment.late_until)


def _is_an_erasure(entry: LogEntry) -> bool:
    """An import can hold erased players too, but does not begin with one."""
    return isinstance(entry.events[0], events.Erased)


def _take_apart(league: League, log: Sequence[LogEntry], entry: LogEntry) -> tuple[list[Event], set[Subject]]:
    """Replays the log through that entry, for the events that take it back and for what it touched."""
    then = League(id=league.id, home=league.home)
    for earlier in log[: entry.number - 1]:
        earlier.apply(then)
    subjects = set(subjects_of(entry)) - {_OPEN_PLAY}
    publishing = any(isinstance(event, events.Published | events.Paused) for event in entry.events)
    importing, inverses = is_an_import(entry), []
    for event in entry.events:
        if importing:
            inverses.append(_inverse_in_an_import(event, then, league))
        else:
            inverses.append(inverse(event, then, league, publishing))
        event.apply(then)
        if isinstance(event, events.Paused):
            subjects.add(("deadline", then.round))
        if isinstance(event, events.Paired):
            subjects.update(("game", game) for game, _, _ in event.games)
        if isinstance(event, events.Published):
            subjects.update(("game", game) for game in then.rounds[event.round].games)
            subjects.update([("deadline", event.round), *([_OPEN_PLAY] if then.in_open_play else [])])
            subjects.update(("given", (entry, event.round)) for entry in league.entries)
    return [event for inverse in reversed(inverses) for event in inverse], subjects


def _subjects_restored(league: League, compensation: Sequence[Event]) -> Iterator[Subject]:
    """What must not have changed since, for the earlier state to be sound again."""
    for event in compensation:
        match event:
            case events.Rostered():
                yield from (("team", member) for member in event.members)  # nobody is in two
                moved = {*event.members} ^ {*league.teams[event.team].members}
                yield from (("seat", player) for player in moved)  # nobody plays against their own team
            case events.Seated():
                yield from (("seat", side) for board in event.boards for side in board.sides if side)
            case events.GameRestored() if event.state.decision is None:
                yield from (("status", side) for side in event.state.sides)  # no game against a leaver
                if match := league.matches.get(event.state.match):
                    yield from (("status", team) for team in match.sides)
            case events.GameRestored() if event.state.amendment:
                yield "game", event.game
            case events.Replaced():  # whatever the newcomer has played must stay theirs
                yield from (("game", game.id) for game in league.games_of(event.entry))
            case events.Configured() if "boards" in event.changed:
                yield from (("team", team) for team in league.teams)
        if _shaped_later_rounds(event, league):
            yield "rounds", None


@moderators_only
def undo(change: Change, planned: Undo, reason: str | None = None) -> None:
    _require_current(change, planned)
    league, note = change.league, change.note(reason)
    # A pause's deadlines are worked out afresh, as some of it may have run.
    of_a_pause = isinstance(planned.entry.events[0], events.Paused)
    restored = (
        []
        if of_a_pause
        else [event for event in planned.compensation if not isinstance(event, events.Paused)]
    )
    games = [event.game for event in restored if isinstance(event, events.GameEvent)]
    of_a_seat = any(isinstance(event, events.Replaced) for event in restored)  # it has news of its own
    own = league.side_of(change.member.account)
    own_game = any(own and own.id in game.sides for game in filter(None, map(league.games.get, games)))
    change.record(events.Undone(planned.entry.number, note, own_game), *restored)
    for game in filter(None, map(league.games.get, games)):
        if game.round <= league.round:
            change.notify(TakenBack(game.id, change.number, note, own_game))
    for event in planned.compensation:
        if isinstance(event, events.StatusChanged) and not (is_an_import(planned.entry) or of_a_seat):
            change.notify(StatusNews(event.entry, change.number, note))
        elif isinstance(event, events.Voided) and league.games[event.game].made:
            change.notify(GameLapsed(event.game, change.number, undone=True))
        elif isinstance(event, events.Voided) and not league.games[event.game].match:
            change.notify(GameOff(league.games[event.game].sides, change.number))
        elif isinstance(event, events.Paused):
            _restore_pause(change, planned, event.until)


def _restore_pause(change: Change, planned: Undo, until: int) -> None:
    league = change.league
    former = None
    if league.round and until > league.paused_until:
        deadlines = [
            event.deadline for event in planned.compensation if isinstance(event, events.RoundExtended)
        ]
        former = deadlines[-1] if deadlines else league.rounds[league.round].deadline
    extensions.move_pause(change, until, former)


def take_back(change: Change, planned: Undo) -> None:
    """Whoever dropped, conceded or ended the league undoes that slip, as if it had not happened."""
    league, entry = change.league, planned.entry
    if entry.by != league.accounts.get(change.member.account) or not any(map(_is_a_slip, entry.events)):
        raise Refusal(say("That button is for whoever took the step."))
    if change.now > entry.at + timings.SLIP:
        raise Refusal(
            say("That could be taken back for ten minutes. Now it needs a moderator, with /mod undo.")
        )
    ending = any(isinstance(event, events.Ended) for event in entry.events)
    if ending:
        change.member.require_moderator(league)
    else:
        require_running(league)
    _require_current(change, planned)
    change.record(events.Undone(entry.number))
    own = league.side_of(change.member.account)
    for event in planned.compensation:
        if isinstance(event, events.GameRestored):
            event = replace(event, state=replace(event.state, manual=league.games[event.game].manual))
            if event.state.round <= league.round:
                change.notify(
                    TakenBack(event.game, change.number, None, own_game=False, by=own.id if own else None)
                )
        if (
            isinstance(event, events.StatusChanged)
            and league.player(event.entry).account != change.member.account
        ):
            change.notify(SeatNews(event.entry, change.number))  # their seat had gone to the waitlist
        change.record(event)
    if not ending:
        seats.give_back_seat(change, keeper=change.own_entry.id)


def _only_came_back(later: LogEntry, entry: LogEntry) -> bool:
    """Registering again after a drop goes the same way as undoing it."""
    returns = (
        isinstance(event, events.StatusChanged) and event.status is Status.ACTIVE for event in later.events
    )
    return later.by == entry.by and any(map(_is_a_slip, entry.events)) and all(returns)


def _is_a_slip(event: Event) -> bool:
    match event:
        case events.Decided():
            return event.decision.basis is Basis.CONCESSION
        case events.StatusChanged():
            return event.status is Status.DROPPED
        case events.CutDeclined():
            return event.declined
    return isinstance(event, events.Ended)


def _require_current(change: Change, planned: Undo) -> None:
    if planned.log_length != change.league.log_length:
        raise Refusal(say("The league changed just then. Please try again."))


def _find(league: League, standing: Sequence[LogEntry], number: int | None) -> LogEntry:
    for entry in reversed(standing):
        if entry.number == number or (number is None and is_weighty(league, entry)):
            return entry
    if number is None:
        raise Refusal(
            say(
                "There is no ruling, drop or round to undo. "
                "To undo something else, give its number in /mod log."
            )
        )
    raise Refusal(
        say(
            "Entry {number} is not in the log, is already undone, or is itself an undo. See /mod log.",
            number=number,
        )
    )


def inverse(event: Event, then: League, now: League, publishing: bool) -> list[Event]:
    """`then` is the league just before the event."""
    match event:
        case events.GameEvent() | events.GameMark() if event.game not in now.games:  # gone with its round
            return []
        case events.AmendmentDismissed():
            game = now.games[event.game]
            proposed = game.amendment or then.games[game.id].amendment
            return [events.GameRestored(game.id, replace(game, amendment=proposed))]
        case events.GameEvent():
            return [events.GameRestored(event.game, _restored(then.games[event.game], now.games[event.game]))]
        case events.PodChanged():
            return _pod_restored(event.pod, then, now)
        case events.Mark():
            return []
        case events.RoundExtended():
            was = then.rounds[event.round]
            return [events.RoundExtended(event.round, was.deadline, was.holds_next, event.for_a_pause)]
        case events.Paused():
            return [events.Paused(then.paused_until)]
        case events.GameAdded() | events.Arranged():
            return [events.Voided(event.game.id)]
        case events.FirstRoundMoved():
            return [events.FirstRoundMoved(event.entry, then.entries[event.entry].first_round)]
        case events.Joined():
            return [events.StatusChanged(event.entry, Status.DROPPED)]
        case events.StatusChanged():
            return [events.StatusChanged(event.entry, then.entries[event.entry].status)]
        case events.CutDeclined():
            return [events.CutDeclined(event.entry, then.entries[event.entry].declined)]
        case events.ByeBooked():
            booking = then.entries[event.entry].bookings.get(event.round)
            return [events.ByeBooked(event.entry, event.round, booking)]
        case events.ByeGiven():
            return [events.ByeGiven(event.entry, event.round, then.rounds[event.round].byes.get(event.entry))]
        case events.Adjusted():
            return [events.AdjustmentLifted(event.entry, event.adjustment)]
        case events.Paired():
            return [events.Unpaired(event.round)]
        case events.Matched():
            return [events.Unmatched(event.round)]
        case events.Unpaired():
            games = [then.games[game] for game in then.rounds[event.round].games]
            paired = events.Paired(event.round, tuple((game.id, *game.sides) for game in games))
            return [paired, *(events.GameRestored(game.id, game) for game in games)]
        case events.Unmatched():
            matches = then.matches_in(event.round)
            return [events.Matched(event.round, tuple((match.id, *match.sides) for match in matches))]
        case events.Replaced():
            played_by, (former, new) = then.entries[event.entry].played_by, event.people
            return [events.Replaced(event.entry, event.other, played_by, (new, former))]
        case events.Forgiven():
            return [events.Forgiven(event.entry, then.entries[event.entry].forgiven)]
        case events.Seated():
            match = then.matches[event.match]
            return [events.Seated(match.id, match.boards, match.forfeited)]
        case events.MatchSettled():
            return [events.MatchSettled(event.match, then.matches[event.match].winner)]
        case events.Rostered():
            team = then.teams.get(event.team, Team())
            return [events.Rostered(event.team, team.members, team.captain, team.vice)]
        case events.Skipped():
            return [events.Skipped(then.round)]
        case events.CutMade():
            return [events.CutMade(then.cut)]
        case events.Seeded():
            return [events.Seeded(then.seed_order)]
        case events.Grouped():
            return [events.Grouped(then.groups)]
        case events.KeptApart():
            return [events.KeptApart(event.pair, not event.apart)]
        case events.Drafted() if publishing:
            return [events.Drafted(then.draft)]
        case events.Published():
            draft = events.Drafted(then.draft)  # with its hand-set pairs
            ended_a_pause = then.paused_until > max(event.at, now.paused_until)
            pause = [events.Paused(then.paused_until)] if ended_a_pause else []
            held = then.held or then.paused_until <= now.logged_at  # a pause that comes back holds it too
            return [events.RoundWithdrawn(event.round, held), draft, *pause]
        case events.Imported():
            return [events.Unimported()]
        case events.Ended():
            return [events.Resumed()]
        case events.Configured() if is_in_the_log(event):
            earlier = {name: getattr(then.settings, name) for name in event.changed}
            return [events.Configured(event.changed, replace(now.settings, **earlier), from_next_round=True)]
        case _ if isinstance(event, _WITHOUT_AN_INVERSE):
            raise Refusal(
                say(
                    "That entry cannot be undone. To change a name, link, role, channel or draft, set it "
                    "again."
                )
            )
    raise NotImplementedError(event)


def _inverse_in_an_import(event: Event, then: League, now: League) -> list[Event]:
    """The league itself stays, and so do names, links to members and the organiser's words."""
    if isinstance(event, events.EntryEdited):
        return [events.EntryEdited(event.entry, then.entries[event.entry].rating)]
    try:
        return inverse(event, then, now, publishing=False)
    except Refusal:
        return []


def _restored(then: Game, now: Game) -> Game:
    marks = {name: getattr(now, name) for name in GAME_MARKS}
    decided = (now.decision and not then.decision) or now.put_off > then.put_off or (now.made and now.void)
    is_ruled = now.decision and now.decision.basis in (Basis.RULING, Basis.OWN_RULING)
    return replace(
        then,
        amendment=then.amendment if is_ruled else None,  # a case is open again once its ruling is gone
        manual=then.manual or bool(decided),
        **marks,
    )


def _pod_restored(pod: Pod, then: League, now: League) -> list[Event]:
    if (latest := now.pods.get(pod.id)) is None:  # its round was taken off since
        return []
    was = then.pods.get(pod.id) or replace(pod, void=True)
    by_the_clock = was.is_open and not latest.is_open
    marks = {
        "reminded_at": latest.reminded_at,
        "expired": latest.expired,
        "manual": was.manual or by_the_clock,
    }
    return [events.PodChanged(events.PodStep.RESTORED, replace(was, **marks))]


def _shaped_later_rounds(compensation: Event, now: League) -> bool:
    """Whether a round published since was paired on the strength of what this takes back."""
    match compensation:
        case events.GameRestored():
            return compensation.state.decision is None or now.stage_of(compensation.state.round).has_bracket
        case events.PodChanged(pod=pod):
            return pod.is_open or now.stage_of(pod.round).has_bracket
        case events.StatusChanged():
            return not now.entries[compensation.entry].disqualified
        case events.Configured():
            shape = {"rounds", "format", "any_order", "groups", "boards", "table_size"}
            return bool(shape & {*compensation.changed})
    return isinstance(compensation, _SHAPING_ROUNDS)


def subjects_of(entry: LogEntry) -> Iterator[Subject]:
    for event in entry.events:
        match event:
            case events.GameEvent():
                yield "game", event.game
            case events.PodChanged(pod=pod):
                yield from (("game", pod.id), *([_OPEN_PLAY] if pod.made else ()))
            case events.Arranged(game):
                yield from (("game", game.id), _OPEN_PLAY)
            case events.GameAdded(game):
                yield "game", game.id
                for side in game.sides:
                    yield from (("given", (side, game.round)), ("status", side))
            case events.Seated() | events.MatchSettled():
                yield "match", event.match
                if isinstance(event, events.Seated):
                    yield from (("seat", side) for board in event.boards for side in board.sides if side)
            case events.Rostered():
                yield from (("team", entry) for entry in (event.team, *event.members))
            case events.Paused():
                yield "pause", None
            case events.StatusChanged() | events.Joined() | events.Erased() | events.FirstRoundMoved():
                yield "status", event.entry
            case events.CutDeclined() | events.Forgiven():
                yield "status", event.entry
            case events.Replaced():
                yield from (("status", event.entry), ("status", event.other))
            case events.ByeBooked():
                yield "bye", (event.entry, event.round)
            case events.ByeGiven():
                yield "given", (event.entry, event.round)
            case events.RoundExtended():
                yield "deadline", event.round
            case events.Seeded():
                yield "seeds", None
            case events.Grouped():
                yield "setting", "groups"
            case events.KeptApart():
                yield "seeds", event.pair
            case events.Configured():
                yield from (("setting", name) for name in event.changed)
                if {"groups", "cut_size"} & {*event.changed}:  # not every format has them
                    yield "setting", "format"
                if DAYS & {*event.changed}:  # an old day beside a new one could give any length
                    yield "setting", "round_length"
            case events.Published() | events.Imported() | events.Skipped() | events.Ended():
                yield "rounds", None
            case events.Unpaired() | events.Unmatched():
                yield "rounds", None
            case _ if not isinstance(event, _WITHOUT_A_SUBJECT):
                raise NotImplementedError(event)
