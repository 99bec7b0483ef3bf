"""Log entries in words: who did what, and why. Each deed is a sentence, without its full stop."""

from collections.abc import Iterable, Sequence

from core.language import Saying, say
from core.league import events
from core.league.events import Event, LogEntry
from core.league.groups import group_name
from core.league.model import Basis, Challenge, Game, Report, Status
from core.league.settings.catalogue import SETTINGS
from core.league.state import League
from core.league.text.outcomes import WORDS, reason_for, result_sentence
from core.league.text.pods import order_words
from core.numbers import local, say_n, signed
from core.typed import listed

_DECIDED = {
    Basis.AGREED: Saying("{actor} confirmed, {round}: {result}"),
    Basis.UNOPPOSED: Saying("{actor} let the report stand, {round}: {result}"),
    Basis.DROP: Saying("With that, {round}: {result}"),
    Basis.CONCESSION: Saying("{actor} conceded, {round}: {result}"),
    Basis.NO_SHOW: Saying("{actor} granted the no-show claim, {round}: {result}"),
    Basis.AUTOMATIC: Saying("{actor} ruled at the deadline, {round}: {result}"),
    Basis.UNPLAYED: Saying("{actor} applied the rule for unplayed games, {round}: {result}"),
    Basis.IMPORTED: Saying("{actor} imported, {round}: {result}"),
    Basis.SITE: Saying("{actor} found the game on the site, {round}: {result}"),
    Basis.RULING: Saying("{actor} ruled, {round}: {result}"),
    Basis.OWN_RULING: Saying("{actor} ruled on their own game, {round}: {result}"),
}
_STATUS = {
    Status.ACTIVE: Saying("{actor} let {player} in"),
    Status.WAITING: Saying("{actor} put {player} on the waitlist"),
    Status.BENCHED: Saying("{actor} left {player} out until they are back"),
    Status.PENDING: Saying("{actor} held {player} for approval"),
    Status.DECLINED: Saying("{actor} turned {player} down"),
    Status.DROPPED: Saying("{actor} dropped {player}"),
    Status.DISQUALIFIED: Saying("{actor} disqualified {player}"),
}
_FOLLOWS = {
    Status.ACTIVE: Saying("So {player} has a seat"),
    Status.WAITING: Saying("So {player} is on the waitlist"),
    Status.BENCHED: Saying("So {player} is left out until they are back"),
    Status.PENDING: Saying("So {player} waits for approval"),
    Status.DECLINED: Saying("So {player} is turned down"),
    Status.DROPPED: Saying("So {player} is dropped"),
    Status.DISQUALIFIED: Saying("So {player} is disqualified"),
}
_OWN_STATUS = {Status.ACTIVE: Saying("{actor} came back"), Status.DROPPED: Saying("{actor} left")}
_MARKS: dict[type[Event], Saying] = {
    events.Reminded: Saying("{actor} checked who still owed a result in {game}"),
    events.RemindedOfTime: Saying("{actor} reminded {game} of their time"),
    events.Expired: Saying("{actor} saw the deadline pass for {game}"),
    events.SaidWaiting: Saying("{actor} said what the next round is waiting for"),
    events.Invited: Saying("{actor} invited the players of an earlier league"),
    events.PlacesOffered: Saying("{actor} invited last season's players"),
    events.PlaceDeclined: Saying("{actor} turned their invitation down"),
    events.InvitationsClosed: Saying("{actor} closed the invitations"),
    events.DivisionsChanged: Saying("{actor} moved them between divisions"),
    events.Nudged: Saying("{actor} nudged those who owe a game"),
    events.Held: Saying("{actor} left the next round to the moderators"),
    events.SlotMissed: Saying("{actor} put the next round off to a later slot"),
    events.Warned: Saying("{actor} gave {game} the last call"),
    events.SaidPlayed: Saying("{actor} said that {game} was played"),
    events.TimeWanted: Saying("{actor} asked for more time in {game}"),
    events.EvidenceAdded: Saying("{actor} gave evidence for {game}"),
    events.EvidenceAsked: Saying("{actor} asked {game} for evidence"),
    events.AmendmentDismissed: Saying("{actor} let the result of {game} stand"),
    events.AskedAgain: Saying("{actor} asked again for a game to be confirmed"),
    events.ChallengeClosed: Saying("{actor} closed a challenge"),
    events.Started: Saying("{actor} started on {game}"),
    events.Closed: Saying("{actor} closed open play"),
    events.Restored: Saying("{actor} was restored from a backup"),
    events.CarriedOn: Saying("{actor} let the league carry on after the restore"),
    events.ForfeitsHeld: Saying("{actor} held most of a round's forfeits back for the moderators"),
    events.ForfeitsReleased: Saying("{actor} let the forfeits that were held back go ahead"),
}
_STEPS: dict[type[Event], Saying] = {
    events.Postponed: Saying("{actor} postponed {game}"),
    events.PutOff: Saying("{actor} postponed {game}, by the rule for unplayed games"),
    events.Lapsed: Saying("{actor} let {game} lapse"),
    events.HandedOver: Saying("{actor} started {game} afresh"),
    events.Voided: Saying("{actor} removed {game}"),
    events.CarriedOver: Saying("{actor} let the league go on without {game}"),
    events.GameReplaced: Saying("{actor} replaced {game}"),
    events.Disputed: Saying("{actor} disputed {game}"),
    events.TimeOffered: Saying("{actor} offered a time for {game}"),
    events.TimeSet: Saying("{actor} set a time for {game}"),
    events.TimeAccepted: Saying("{actor} accepted a time for {game}"),
    events.Arrived: Saying("{actor} turned up for {game}"),
    events.Claimed: Saying("{actor} claimed a no-show in {game}"),
    events.Objected: Saying("{actor} objected to the claim in {game}"),
    events.Called: Saying("{actor} called a moderator to {game}"),
    events.GameExtended: Saying("{actor} extended {game}"),
}
_ANSWERS = {
    True: Saying("{actor} agreed to correct the result of {game}"),
    False: Saying("{actor} refused to correct the result of {game}"),
    None: Saying("{actor} passed an unanswered correction of {game} to the moderators"),
}
_OF_A_POD = {
    events.PodStep.SEATED: Saying("{actor} made the table of {names}"),
    events.PodStep.REPORTED: Saying("{actor} reported the table of {names}"),
    events.PodStep.CONFIRMED: Saying("{actor} confirmed the table of {names}"),
    events.PodStep.DISPUTED: Saying("{actor} disputed the table of {names}"),
    events.PodStep.STOOD: Saying("{actor} let the report of the table of {names} stand"),
    events.PodStep.RULED: Saying("{actor} ruled on the table of {names}"),
    events.PodStep.ABSENCE: Saying("{actor} changed who is absent from the table of {names}"),
    events.PodStep.SHORTENED: Saying("{actor} left the table of {names} a player short"),
    events.PodStep.LAPSED: Saying("{actor} let the table of {names} lapse"),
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
    told = _worth_telling(entry)
    deeds = [words for event in told if (words := deed(league, event, entry.by))]
    reasons = dict.fromkeys(reason for event in told if (reason := _reason(league, event)))
    if not deeds:
        actor = _actor(league, entry.by)
        is_seating = any(isinstance(event, events.Seated) for event in told)
        deeds = [say("{actor} changed a board", actor=actor) if is_seating else actor]
    more = [say("and {count} more", count=len(deeds) - 3)] if len(deeds) > 3 else []
    return " · ".join(deeds[:3] + more) + "".join(f" (“{reason}”)" for reason in reasons)


def _actor(league: League, by: int | None) -> str:
    return league.people[by].label if by else say("The bot")


def _worth_telling(entry: LogEntry) -> list[Event]:
    """An undo stands alone, the step that caused others comes first, and a roster is told as it ends up."""
    if isinstance(entry.events[0], events.Undone):
        return [entry.events[0]]
    if seats := [event for event in entry.events if isinstance(event, events.Replaced)]:
        return [*seats]  # its two entries have changed hands, so the other events would name the wrong people
    last_roster = {event.team: event for event in entry.events if isinstance(event, events.Rostered)}
    # A late report extends and carries its game, which the player did not choose.
    is_report = any(isinstance(event, events.Reported) for event in entry.events)
    told = [
        event
        for event in entry.events
        if not (is_report and isinstance(event, events.GameExtended | events.CarriedOver))
        if not isinstance(event, events.Rostered) or event is last_roster[event.team]
        if not isinstance(event, events.ChallengeClosed | events.TimeSet) or len(entry.events) == 1
    ]
    return sorted(told, key=lambda event: not isinstance(event, events.Imported | events.Ended))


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
    actor, name = _actor(league, by), league.name
    match event:
        case _ if isinstance(event, (*_BOOKKEEPING, *_IMPLIED)):
            return ""
        case events.EntryEvent():
            return _about_entry(league, event, actor, own=league.entries[event.entry].person == by)
        case events.GameEvent() | events.GameMark() if event.game not in league.games:
            return say("{actor} acted on a game of a round since withdrawn", actor=actor)
        case events.GameEvent():
            return _about_game(league, event, actor, league.games[event.game])
        case events.GameMark():
            return _about_mark(league, event, actor, league.games[event.game])
        case events.PodChanged(step, pod):
            is_implied = step is events.PodStep.RESTORED or (step is events.PodStep.SEATED and not pod.made)
            given = pod.report.order if step is events.PodStep.REPORTED and pod.report else pod.order
            order = f": {order_words(league, given)}" if given is not None and step in _WITH_THE_ORDER else ""
            return "" if is_implied else _OF_A_POD[step](actor=actor, names=league.title(pod)) + order
        case events.GameSought() if event.wanted:
            return say("{actor} asked for an extra game", actor=actor)
        case events.GameSought():
            return say("{actor} stopped waiting for an extra game", actor=actor)
        case events.FriendlyMade(friendly):
            return say(
                "{actor} made a friendly of {names}", actor=actor, names=listed(map(name, friendly.sides))
            )
        case events.ChallengeMade(Challenge(to=None)):
            return say("{actor} asked for any opponent", actor=actor)
        case events.ChallengeMade(Challenge(to=int(to), report=None)):
            return say("{actor} challenged {opponent}", actor=actor, opponent=name(to))
        case events.ChallengeMade(Challenge(to=int(to))):
            return say("{actor} reported a game against {opponent}", actor=actor, opponent=name(to))
        case events.Arranged(game):
            return say("{actor} made a game of {game}", actor=actor, game=league.title(game))
        case events.GameAdded(game):
            title, words = league.title(game), league.round_words(game.round)
            return say("{actor} added {game} to {round}", actor=actor, game=title, round=words)
        case events.Paused():
            return say("{actor} paused the league, or changed the pause", actor=actor)
        case events.AskedToJoin() if event.waiting:
            return say("{player} asked to join {team}", player=name(event.entry), team=name(event.team))
        case events.AskedToJoin():
            return say(
                "{player} is no longer asking to join {team}", player=name(event.entry), team=name(event.team)
            )
        case events.SubstituteNamed(named=named) if named:
            player, team = name(named.entry), name(event.team)
            return say("{actor} asked {player} to play for {team}", actor=actor, player=player, team=team)
        case events.SubstituteNamed():
            return say("{actor} answered whether they play for {team}", actor=actor, team=name(event.team))
        case events.LinedUp():
            return say("{actor} changed the line-up of {team}", actor=actor, team=name(event.team))
        case events.Rostered() if not event.members:
            return say("{actor} left {team} without players", actor=actor, team=name(event.team))
        case events.Rostered():
            team, names = name(event.team), listed(map(name, event.members))
            return say("{actor} made the roster of {team} {names}", actor=actor, team=team, names=names)
        case events.MatchSettled() if event.winner:
            return say("{actor} gave the match to {team}", actor=actor, team=name(event.winner))
        case events.MatchSettled():
            return ""

        case events.ByeClaimed():
            return say(
                "{actor} made the bye of {player} in round {number} score",
                actor=actor,
                player=name(event.entry),
                number=event.round,
            )
        case events.DeckChanged():
            return say(
                "{actor} entered a deck list for {player} after the start, or as a moderator",
                actor=actor,
                player=name(event.entry),
            )
        case events.JoinedGroup():
            return say("{player} is in {group}", player=name(event.entry), group=group_name(event.group))
        case events.RoundNoted() if event.note:
            return say("{actor} gave the note for round {number}", actor=actor, number=event.round)
        case events.RoundNoted():
            return say("{actor} took away the note for round {number}", actor=actor, number=event.round)
        case events.Mark():
            return _MARKS[type(event)](actor=actor)
        case events.RoundExtended():
            return say(
                "{actor} moved the deadline of {round}", actor=actor, round=league.round_words(event.round)
            )
        case events.Created():
            return say("{actor} created the league", actor=actor)
        case events.Configured():
            changes = listed(_setting(event, changed) for changed in event.changed)
            return say("{actor} set {settings}", actor=actor, settings=changes)
        case events.Drafted(draft) if draft:
            return say("{actor} drafted {round}", actor=actor, round=league.round_words(draft.round))
        case events.Drafted():
            return say("{actor} discarded the draft", actor=actor)
        case events.Published():
            return say("{actor} published {round}", actor=actor, round=league.round_words(event.round))
        case events.CutMade(cut) if cut and not cut.after:
            return say("{actor} seeded the bracket", actor=actor)
        case events.CutMade(cut) if cut:
            return say("{actor} cut to the top {count}", actor=actor, count=len(cut.seeds))
        case events.CutMade():
            return say("{actor} took the cut back", actor=actor)
        case events.Imported():
            return say_n(
                "{actor} imported {count} round",
                "{actor} imported {count} rounds",
                len(event.byes),
                actor=actor,
            )
        case events.Erased():
            player = league.people[event.person].label
            return say("{actor} erased {player} at their request", actor=actor, player=player)
        case events.Seeded():
            return say("{actor} changed the start numbers", actor=actor)
        case events.Grouped() if event.groups:
            return say("{actor} fixed the groups", actor=actor)
        case events.Grouped():
            return say("{actor} left the groups to the seeding", actor=actor)
        case events.KeptApart() if event.apart:
            return say("{actor} kept apart {names}", actor=actor, names=listed(map(name, event.pair)))
        case events.KeptApart():
            return say("{actor} allowed to meet {names}", actor=actor, names=listed(map(name, event.pair)))
        case events.Ended():
            return say("{actor} ended the league", actor=actor)
        case events.Undone() if event.own_game:
            return say("{actor} undid entry {number}, in their own game", actor=actor, number=event.log)
        case events.Undone():
            return say("{actor} undid entry {number}", actor=actor, number=event.log)
    raise NotImplementedError(event)


def _setting(event: events.Configured, name: str) -> str:
    setting = SETTINGS[name]
    if setting.in_home:
        return name
    value = setting.kind.show(getattr(event.settings, name))
    return say("{setting} to {value}", "an item of the list in: Ann set …", setting=name, value=value)


def _about_entry(league: League, event: events.EntryEvent, actor: str, own: bool) -> str:
    player = league.name(event.entry)
    match event:
        case events.Joined() if own:
            return say("{actor} joined", actor=actor)
        case events.Joined():
            return say("{actor} added {player}", actor=actor, player=player)
        case events.Adjusted():
            points = local(signed(event.adjustment.points))
            return say("{actor} adjusted {player} by {points}", actor=actor, player=player, points=points)
        case events.EntryEdited():
            return say(
                "{actor} changed the details of {player} (rating: {rating})",
                actor=actor,
                player=player,
                rating=event.rating or say("none", "no rating"),
            )
        case events.Linked():
            return say("{actor} changed whose account {player} is", actor=actor, player=player)
        case events.Replaced():
            old, new = (league.people[who].label for who in event.people)
            return say(
                "{actor} gave the seat of {player} to {newcomer}", actor=actor, player=old, newcomer=new
            )
        case events.Forgiven():
            return say("{actor} forgave the no-shows of {player}", actor=actor, player=player)
        case events.CutDeclined(declined=True) if own:
            return say("{actor} declined the cut", actor=actor)
        case events.CutDeclined(declined=True):
            return say("{actor} passed {player} over for the cut", actor=actor, player=player)
        case events.CutDeclined():
            return say("{actor} put {player} back in line for the cut", actor=actor, player=player)
        case events.CheckedIn():
            return say("{actor} checked in", actor=actor)
        case events.StatusChanged(automatic=True):
            return _FOLLOWS[event.status](player=player)
        case events.StatusChanged() if own and event.status in _OWN_STATUS:
            return _OWN_STATUS[event.status](actor=actor)
        case events.StatusChanged():
            return _STATUS[event.status](actor=actor, player=player)
        case events.ByeBooked(booking=None) | events.ByeGiven(outcome=None):
            return say(
                "{actor} took back the bye of {player} in round {number}",
                actor=actor,
                player=player,
                number=event.round,
            )
        case events.ByeBooked(booking=booking) if booking:
            booked = say(
                "{actor} booked round {number} for {player}", actor=actor, number=event.round, player=player
            )
            return f"{booked}: {WORDS[booking.outcome].instead}"
        case events.ByeGiven(outcome=outcome) if outcome:
            given = say(
                "{actor} gave {player} a bye in round {number}",
                actor=actor,
                player=player,
                number=event.round,
            )
            return f"{given}: {WORDS[outcome].instead}"
    raise NotImplementedError(event)


def _about_mark(league: League, event: events.GameMark, actor: str, game: Game) -> str:
    title = league.title(game)
    match event:
        case events.ClaimNoted(claim=claim) if claim.prompted:
            return say("{actor} told a player that they can claim {game}", actor=actor, game=title)
        case events.ClaimNoted():
            return say("{actor} claimed a no-show too early in {game}", actor=actor, game=title)
        case events.AmendmentProposed(amendment=amendment):
            words, result = league.round_words(game.round), result_sentence(league, game, amendment.result)
            return say("{actor} proposed for {round}: {result}", actor=actor, round=words, result=result)
        case events.AmendmentAnswered():
            return _ANSWERS[event.agreed](actor=actor, game=title)
    return _MARKS[type(event)](actor=actor, game=title)


def _about_game(league: League, event: events.GameEvent, actor: str, game: Game) -> str:
    title = league.title(game)
    match event:
        case events.Reported():
            words, result = league.round_words(game.round), result_sentence(league, game, event.report.result)
            return say("{actor} reported in {round}: {result}", actor=actor, round=words, result=result)
        case events.Claimed(claim=None):
            return say("{actor} closed the claim in {game}", actor=actor, game=title)
        case events.Called(call=None):
            return say("{actor} dealt with the call in {game}", actor=actor, game=title)
        case events.Decided(decision=decision):
            words, result = league.round_words(game.round), result_sentence(league, game, decision.result)
            return _DECIDED[decision.basis](actor=actor, round=words, result=result)
    return _STEPS[type(event)](actor=actor, game=title)


def as_it_was_held(league: League, log: Sequence[LogEntry], entry: LogEntry) -> League:
    """The league with each seat under the name that it had at that entry of its log."""
    later = (event for own in reversed(log) if own.number > entry.number for event in reversed(own.events))
    if not (swaps := [event for event in later if isinstance(event, events.Replaced)]):
        return league
    then = league.copy()
    for swap in swaps:
        swap.apply(then)  # a second swap takes the first back
    return then
