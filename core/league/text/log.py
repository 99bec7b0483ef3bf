"""Log entries in words: who did what, and why."""

from collections.abc import Iterable

from core.language import say
from core.league import events
from core.league.events import Event, LogEntry
from core.league.groups import group_name
from core.league.model import Basis, Challenge, Game, Report, Status
from core.league.settings.catalogue import SETTINGS
from core.league.state import League
from core.league.text.outcomes import WORDS, reason_for, result_sentence
from core.league.text.pods import order_words
from core.numbers import counted, signed
from core.typed import listed

_DECIDED = {
    Basis.AGREED: "confirmed",
    Basis.UNOPPOSED: "let the report stand",
    Basis.DROP: "with that",
    Basis.CONCESSION: "conceded",
    Basis.NO_SHOW: "granted the no-show claim",
    Basis.AUTOMATIC: "ruled at the deadline",
    Basis.UNPLAYED: "applied the rule for unplayed games",
    Basis.IMPORTED: "imported",
    Basis.SITE: "found the game on the site",
    Basis.RULING: "ruled",
    Basis.OWN_RULING: "ruled on their own game",
}
_STATUS = {
    Status.ACTIVE: "let {} in",
    Status.WAITING: "put {} on the waitlist",
    Status.BENCHED: "left {} out until they are back",
    Status.PENDING: "held {} for approval",
    Status.DECLINED: "turned {} down",
    Status.DROPPED: "dropped {}",
    Status.DISQUALIFIED: "disqualified {}",
}
_FOLLOWS = {
    Status.ACTIVE: "{} has a seat",
    Status.WAITING: "{} is on the waitlist",
    Status.BENCHED: "{} is left out until they are back",
    Status.PENDING: "{} waits for approval",
    Status.DECLINED: "{} is turned down",
    Status.DROPPED: "{} is dropped",
    Status.DISQUALIFIED: "{} is disqualified",
}
_OWN_STATUS = {Status.ACTIVE: "came back", Status.DROPPED: "left"}
_MARKS: dict[type[Event], str] = {
    events.Reminded: "checked who still owed a result in {}",
    events.RemindedOfTime: "reminded {} of their time",
    events.Expired: "saw the deadline pass for {}",
    events.SaidWaiting: "said what the next round is waiting for",
    events.Invited: "invited the players of an earlier league",
    events.PlacesOffered: "invited last season's players",
    events.PlaceDeclined: "turned their invitation down",
    events.InvitationsClosed: "closed the invitations",
    events.DivisionsChanged: "moved them between divisions",
    events.Nudged: "nudged those who owe a game",
    events.Held: "left the next round to the moderators",
    events.SlotMissed: "put the next round off to a later slot",
    events.Warned: "gave {} the last call",
    events.SaidPlayed: "said that {} was played",
    events.TimeWanted: "asked for more time in {}",
    events.EvidenceAdded: "gave evidence for {}",
    events.EvidenceAsked: "asked {} for evidence",
    events.AmendmentDismissed: "let the result of {} stand",
    events.AskedAgain: "asked again for a game to be confirmed",
    events.ChallengeClosed: "closed a challenge",
    events.Started: "started on {}",
    events.Closed: "closed open play",
    events.Restored: "was restored from a backup",
    events.CarriedOn: "let the league carry on after the restore",
    events.ForfeitsHeld: "held most of a round's forfeits back for the moderators",
    events.ForfeitsReleased: "let the forfeits that were held back go ahead",
}
_STEPS: dict[type[Event], str] = {
    events.Postponed: "postponed {}",
    events.PutOff: "postponed {}, by the rule for unplayed games",
    events.Lapsed: "let {} lapse",
    events.HandedOver: "started {} afresh",
    events.Voided: "removed {}",
    events.CarriedOver: "let the league go on without {}",
    events.GameReplaced: "replaced {}",
    events.Disputed: "disputed {}",
    events.TimeOffered: "offered a time for {}",
    events.TimeSet: "set a time for {}",
    events.TimeAccepted: "accepted a time for {}",
    events.Arrived: "turned up for {}",
    events.Claimed: "claimed a no-show in {}",
    events.Objected: "objected to the claim in {}",
    events.Called: "called a moderator to {}",
    events.GameExtended: "extended {}",
}
_ANSWERS = {
    True: "agreed to correct the result of {}",
    False: "refused to correct the result of {}",
    None: "passed an unanswered correction of {} to the moderators",
}
_OF_A_POD = {
    events.PodStep.SEATED: "made {}",
    events.PodStep.REPORTED: "reported {}",
    events.PodStep.CONFIRMED: "confirmed {}",
    events.PodStep.DISPUTED: "disputed {}",
    events.PodStep.STOOD: "let the report of {} stand",
    events.PodStep.RULED: "ruled on {}",
    events.PodStep.ABSENCE: "changed who is absent from {}",
    events.PodStep.SHORTENED: "left {} a player short",
    events.PodStep.LAPSED: "let {} lapse",
}
_WITH_THE_ORDER = (events.PodStep.REPORTED, events.PodStep.RULED)
_BOOKKEEPING = (
    events.PodTimed,
    events.Announced, events.WindowOpened, events.LastCall, events.Unheard, events.Escalated,
    events.ThreadRead, events.ThreadsArchived, events.RollCalled,
    events.BarriersChanged, events.Checked, events.ClaimDoubted, events.TimePassed, events.SubstitutesCalled,
    events.LookedUp, events.LookChanged, events.Sighted, events.Challenged, events.WeekEnded,
)  # fmt: skip
# The rest of their entry speaks for these.
_IMPLIED = (
    events.Paired, events.Skipped, events.Reopened, events.FirstRoundMoved, events.Unimported,
    events.GameRestored, events.AdjustmentLifted, events.RoundWithdrawn, events.Unpaired, events.Resumed,
    events.Matched, events.Unmatched, events.Seated,
)  # fmt: skip


def is_told(entry: LogEntry) -> bool:
    """Notes that a card has arrived are bookkeeping, and left out of the log that moderators read."""
    return not all(isinstance(event, _BOOKKEEPING) for event in entry.events)


def undone_in(log: Iterable[LogEntry]) -> set[int]:
    """The numbers of the entries that were taken back."""
    return {event.log for entry in log for event in entry.events if isinstance(event, events.Undone)}


def describe(league: League, entry: LogEntry) -> str:
    who = league.people[entry.by].label if entry.by else say("The bot")
    told = _worth_telling(entry)
    deeds = [words for event in told if (words := deed(league, event, entry.by))]
    reasons = dict.fromkeys(reason for event in told if (reason := _reason(league, event)))
    if not deeds and any(isinstance(event, events.Seated) for event in told):
        deeds = ["changed a board"]
    more = [f"and {len(deeds) - 3} more"] if len(deeds) > 3 else []
    return f"{who} {'; '.join(deeds[:3] + more)}" + "".join(f" (“{reason}”)" for reason in reasons)


def _worth_telling(entry: LogEntry) -> list[Event]:
    """An undo stands alone, the step that caused others comes first, and a roster is told as it ends up."""
    if isinstance(entry.events[0], events.Undone):
        return [entry.events[0]]
    last_roster = {event.team: event for event in entry.events if isinstance(event, events.Rostered)}
    told = [
        event
        for event in entry.events
        if not isinstance(event, events.Rostered) or event is last_roster[event.team]
        if not isinstance(event, events.ChallengeClosed | events.TimeSet) or len(entry.events) == 1
    ]
    return sorted(
        told, key=lambda event: not isinstance(event, events.Imported | events.Ended | events.Replaced)
    )


def evidence_in(entry: LogEntry) -> list[int]:
    """The notes."""
    found = []
    for event in entry.events:
        match event:
            case events.Reported(report=given) | events.Disputed(dispute=given) if given.evidence:
                found.append(given.evidence)
            case events.ChallengeMade(Challenge(report=Report(evidence=int(note)))):
                found.append(note)
            case events.EvidenceAdded():
                found.append(event.evidence.note)
    return found


def _reason(league: League, event: Event) -> str:
    match event:
        case events.Disputed():
            return reason_for(league, event.dispute)
        case events.Adjusted() | events.AdjustmentLifted():
            return reason_for(league, event.adjustment)
    return league.note(_note(event))


def _note(event: Event) -> int | None:
    match event:
        case events.Decided():
            return event.decision.note
        case events.Called():
            return event.call.note if event.call else None
        case (
            events.StatusChanged()
            | events.Postponed()
            | events.Objected()
            | events.Undone()
            | events.CutDeclined()
            | events.RoundNoted()
            | events.PodChanged()
        ):
            return event.note
    return None


def deed(league: League, event: Event, by: int | None) -> str:
    """What `by` did, or nothing for an event that needs no words."""
    match event:
        case _ if isinstance(event, (*_BOOKKEEPING, *_IMPLIED)):
            return ""
        case events.EntryEvent():
            return _about_entry(league, event, own=league.entries[event.entry].person == by)
        case events.GameEvent() | events.GameMark() if event.game not in league.games:
            return "acted on a game of a round since withdrawn"
        case events.GameEvent():
            return _about_game(league, event, league.games[event.game])
        case events.GameMark():
            return _about_mark(league, event, league.games[event.game])
        case events.PodChanged(step, pod):
            is_implied = step is events.PodStep.RESTORED or (step is events.PodStep.SEATED and not pod.made)
            given = pod.report.order if step is events.PodStep.REPORTED and pod.report else pod.order
            order = f": {order_words(league, given)}" if given is not None and step in _WITH_THE_ORDER else ""
            return "" if is_implied else _OF_A_POD[step].format(f"the table of {league.title(pod)}") + order
        case events.GameSought():
            return "asked for an extra game" if event.wanted else "stopped waiting for an extra game"
        case events.FriendlyMade(friendly):
            return f"made a friendly of {listed(map(league.name, friendly.sides))}"
        case events.ChallengeMade(Challenge(to=None)):
            return "asked for any opponent"
        case events.ChallengeMade(Challenge(to=int(to), report=report)):
            return f"reported a game against {league.name(to)}" if report else f"challenged {league.name(to)}"
        case events.Arranged(game):
            return f"made a game of {league.title(game)}"
        case events.GameAdded(game):
            return f"added {league.title(game)} to {league.round_words(game.round)}"
        case events.Paused():
            return "paused the league, or changed the pause"
        case events.AskedToJoin():
            asking = "asked to join" if event.waiting else "is no longer asking to join"
            return f"{league.name(event.entry)} {asking} {league.name(event.team)}"
        case events.SubstituteNamed(named=named) if named:
            return f"asked {league.name(named.entry)} to play for {league.name(event.team)}"
        case events.SubstituteNamed():
            return f"answered whether they play for {league.name(event.team)}"
        case events.LinedUp():
            return f"changed the line-up of {league.name(event.team)}"
        case events.Rostered() if not event.members:
            return f"left {league.name(event.team)} without players"
        case events.Rostered():
            return f"made the roster of {league.name(event.team)} {listed(map(league.name, event.members))}"
        case events.MatchSettled():
            return f"gave the match to {league.name(event.winner)}" if event.winner else ""

        case events.ByeClaimed():
            return f"made the bye of {league.name(event.entry)} in round {event.round} score"
        case events.DeckChanged():
            return f"entered a deck list for {league.name(event.entry)} after the start, or as a moderator"
        case events.JoinedGroup():
            return f"{league.name(event.entry)} is in {group_name(event.group)}"
        case events.RoundNoted():
            return f"{'gave' if event.note else 'took away'} the note for round {event.round}"
        case events.Mark():
            return _MARKS[type(event)]
        case events.RoundExtended():
            return f"moved the deadline of {league.round_words(event.round)}"
        case events.Created():
            return "created the league"
        case events.Configured():
            return f"set {listed(_setting(event, name) for name in event.changed)}"
        case events.Drafted(draft):
            return f"drafted {league.round_words(draft.round)}" if draft else "discarded the draft"
        case events.Published():
            return f"published {league.round_words(event.round)}"
        case events.CutMade(cut) if cut and not cut.after:
            return "seeded the bracket"
        case events.CutMade(cut):
            return f"cut to the top {len(cut.seeds)}" if cut else "took the cut back"
        case events.Imported():
            return f"imported {counted(len(event.byes), 'round')}"
        case events.Erased():
            return f"erased {league.people[event.person].label} at their request"
        case events.Seeded():
            return "changed the start numbers"
        case events.Grouped():
            return "fixed the groups" if event.groups else "left the groups to the seeding"
        case events.KeptApart():
            pair = listed(map(league.name, event.pair))
            return f"kept apart {pair}" if event.apart else f"allowed to meet {pair}"
        case events.Ended():
            return "ended the league"
        case events.Undone():
            return f"undid entry {event.log}" + (", in their own game" if event.own_game else "")
    raise NotImplementedError(event)


def _setting(event: events.Configured, name: str) -> str:
    setting = SETTINGS[name]
    return name if setting.in_home else f"{name} to {setting.kind.show(getattr(event.settings, name))}"


def _about_entry(league: League, event: events.EntryEvent, own: bool) -> str:
    name = league.name(event.entry)
    match event:
        case events.Joined():
            return "joined" if own else f"added {name}"
        case events.Adjusted():
            return f"adjusted {name} by {signed(event.adjustment.points)}"
        case events.EntryEdited():
            return f"changed the details of {name} (rating: {event.rating or 'none'})"
        case events.Linked():
            return f"changed whose account {name} is"
        case events.Replaced():
            return "gave the seat of {} to {}".format(*(league.people[who].label for who in event.people))
        case events.Forgiven():
            return f"forgave the no-shows of {name}"
        case events.CutDeclined(declined=True):
            return "declined the cut" if own else f"passed {name} over for the cut"
        case events.CutDeclined():
            return f"put {name} back in line for the cut"
        case events.CheckedIn():
            return "checked in"
        case events.StatusChanged(automatic=True):
            return f"so {_FOLLOWS[event.status].format(name)}"
        case events.StatusChanged() if own and event.status in _OWN_STATUS:
            return _OWN_STATUS[event.status]
        case events.StatusChanged():
            return _STATUS[event.status].format(name)
        case events.ByeBooked(booking=None) | events.ByeGiven(outcome=None):
            return f"took back the bye of {name} in round {event.round}"
        case events.ByeBooked(booking=booking) if booking:
            return f"booked round {event.round} for {name}: {WORDS[booking.outcome].instead}"
        case events.ByeGiven(outcome=outcome) if outcome:
            return f"gave {name} in round {event.round} {WORDS[outcome].instead}"
    raise NotImplementedError(event)


def _about_mark(league: League, event: events.GameMark, game: Game) -> str:
    match event:
        case events.ClaimNoted(claim=claim) if claim.prompted:
            words = "told a player that they can claim {}"
        case events.ClaimNoted():
            words = "claimed a no-show too early in {}"
        case events.AmendmentProposed(amendment=amendment):
            sentence = result_sentence(league, game, amendment.result)
            return f"proposed for {league.round_words(game.round)}: {sentence}"
        case events.AmendmentAnswered():
            words = _ANSWERS[event.agreed]
        case _:
            words = _MARKS[type(event)]
    return words.format(league.title(game))


def _about_game(league: League, event: events.GameEvent, game: Game) -> str:
    match event:
        case events.Reported():
            sentence = result_sentence(league, game, event.report.result)
            return f"reported in {league.round_words(game.round)}: {sentence}"
        case events.Claimed(claim=None):
            return f"closed the claim in {league.title(game)}"
        case events.Called(call=None):
            return f"dealt with the call in {league.title(game)}"
        case events.Decided(decision=decision):
            sentence = result_sentence(league, game, decision.result)
            return f"{_DECIDED[decision.basis]}, {league.round_words(game.round)}: {sentence}"
    return _STEPS[type(event)].format(league.title(game))
