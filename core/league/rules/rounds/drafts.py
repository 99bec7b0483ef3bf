"""Drafting and publishing rounds. The pairing itself is slow, so it runs between two steps here."""

from collections.abc import Callable, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from core.errors import Refusal
from core.language import say
from core.league.change import Change, moderators_only, require_running
from core.league.crosstable import Crosstable
from core.league.events import (
    CarriedOn,
    CarriedOver,
    CutDeclined,
    CutMade,
    Drafted,
    Held,
    Matched,
    Paired,
    PodChanged,
    PodStep,
    Published,
)
from core.league.matches import unsettled
from core.league.model import Draft, HandPair, Pod
from core.league.notices import Problem, TeamsDropped
from core.league.ranks import supposing
from core.league.rules import groups
from core.league.rules.no_shows.barriers import hindered_since
from core.league.rules.open_play import closing
from core.league.rules.pods.results import walked_over
from core.league.rules.registration.byes import booked_byes, must_claim, unclaimed
from core.league.rules.registration.eligibility import awaits_replies, unanswered
from core.league.rules.registration.leaving import settle_leavers_games
from core.league.rules.registration.seats import bench_absentees, drop_empty_teams
from core.league.rules.rounds.advancing import advances_itself, as_reported, can_go_on, publication_time
from core.league.rules.settings import set_values
from core.league.rules.teams import boards
from core.league.state import League
from core.numbers import say_n
from core.pairing import Pairing
from core.pairing.draft import Fixed
from core.tournament import Outcome, Tournament
from core.typed import listed


class Overtaken(Refusal):
    def __init__(self) -> None:
        super().__init__(say("The league changed while the round was being paired. Please try again."))


class OutOfDate(Refusal):
    def __init__(self) -> None:
        super().__init__(
            say(
                "The draft is out of date: players, results or settings have changed since it was made. "
                "Pair again; pairs set by hand are kept."
            )
        )


class InvitationsOpen(Refusal):
    def __init__(self) -> None:
        super().__init__(
            say(
                "The season's invitations are still open, and free places are filled when they close. "
                "Wait for the reply date, or close them now."
            )
        )


class PairingJob(Struct, frozen=True):
    """What the pairer needs, and what must still hold when it is done."""

    groups: tuple[tuple[Tournament, Fixed], ...]  # each with its pairs set by hand, in start numbers
    entries: dict[int, int]  # start number -> entry
    by_hand: tuple[HandPair, ...]
    revision: int
    replaces: Draft | None

    def pair(self, engine: Callable[[Tournament, Fixed], Pairing]) -> list[Pairing]:
        return [engine(*group) for group in self.groups]


def require_pairable(league: League) -> None:
    require_running(league)
    if league.invitations and not league.invitations.alone and awaits_replies(league):
        raise InvitationsOpen
    if league.round and league.without_rounds:
        raise Refusal(
            say("This league has begun, and has no rounds to pair. /league panel shows how it stands.")
        )
    if waiting := [game for game in league.open_games() if league.blocks(game)]:
        raise Refusal(
            say_n(
                "{round}: {count} game still open. "
                "Wait for the results, or rule on them in /mod queue: {games}.",
                "{round}: {count} games still open. "
                "Wait for the results, or rule on them in /mod queue: {games}.",
                len(waiting),
                round=league.round_title(league.round),
                games=listed(map(league.title, waiting)),
            )
        )
    if pods := league.pods_to_play():
        raise Refusal(
            say_n(
                "{round}: {count} table still open. Wait for the results, or rule on them in /mod queue.",
                "{round}: {count} tables still open. Wait for the results, or rule on them in /mod queue.",
                len(pods),
                round=league.round_title(league.round),
            )
        )
    if level := unsettled(league):
        raise Refusal(
            say(
                "{two_teams} are level. Name the winner, from the panel.",
                two_teams=listed(map(league.name, level[0].sides)),
            )
        )
    if league.stage.has_bracket and league.played_out:
        raise Refusal(say("The final has been played. Finish with /league end."))
    if league.round >= league.planned_rounds:
        raise Refusal(
            say(
                "The last round, round {round}, has been played. "
                "Finish with /league end, or go on with /league cut or more rounds.",
                round=league.round,
            )
        )
    if not (league.in_open_play or (league.round and league.stage.has_fixtures)):
        _require_a_field(league)


def _require_a_field(league: League) -> None:
    if league.settings.boards and sum(map(league.is_present, league.competitors())) < 2:
        raise Refusal(
            say(
                "Pairing needs at least two teams. "
                "Players make them with /team create, or you with /mod balance."
            )
        )
    if len(league.competitors()) < 2 and (invited := unanswered(league)):
        raise Refusal(
            say_n(
                "Pairing needs at least two players. {count} has yet to answer the invitation: "
                "wait, or put them in with /mod add.",
                "Pairing needs at least two players. {count} have yet to answer the invitation: "
                "wait, or put them in with /mod add.",
                len(invited),
            )
        )
    if len(league.competitors()) < 2:
        raise Refusal(
            say("Pairing needs at least two players. People join with /register or the Join button.")
        )
    if not league.round and sum(map(league.is_present, league.competitors())) < 2:
        raise Refusal(say("Fewer than two players have checked in. Wait for them, or set check_in to off."))
    if not league.available():
        raise Refusal(
            say(
                "Everyone has round {number} off. Take some of those byes away with /mod bye.",
                number=league.round + 1,
            )
        )
    if not league.round:
        groups.require_filled(league)


def obstacle(league: League) -> str:
    """Why a round that is due cannot be paired, if waiting for results will not help."""
    due = league.round_complete if league.round else len(league.competitors()) > 1
    try:
        if due and not (league.ended or league.played_out or league.round >= league.planned_rounds):
            require_pairable(league)
    except InvitationsOpen:
        pass
    except Refusal as refusal:
        return str(refusal)
    return ""


def as_paired(league: League) -> League:
    """The league as the pairer sees it: a game that was carried over counts as it was reported."""
    reported = {
        game.id: result
        for game in league.open_games()
        if game.carried and (result := as_reported(league, game))
    }
    return supposing(league, reported) if reported else league


def pairing_job(league: League, pair: HandPair | None = None) -> PairingJob:
    """Pairs set by hand in the current draft are kept, unless `pair` takes one of their players."""
    require_pairable(league)
    if league.stage.has_fixtures:
        raise Refusal(say("These pairs follow from the seeds. Before round 1, /mod seed changes those."))
    table, playing = Crosstable(as_paired(league)), league.available()
    earlier = list(league.draft.by_hand if league.draft else ())
    if pair:
        _check_pair(league, pair, playing, len(playing & table.of(pair[0]).numbers.keys()))
    parts: list[tuple[Tournament, Fixed]] = []
    by_hand: list[HandPair] = []
    for group in table.groups:
        field = playing & group.numbers.keys()
        allowed = {*field, None} if len(field) % 2 else {*field}
        own = [kept for kept in earlier if {*kept} <= allowed]
        if pair and pair[0] in field:
            own = [kept for kept in own if not {*kept} & {*pair}] + [pair]
        by_hand += own
        fixed = tuple((table.numbers[first], second and table.numbers[second]) for first, second in own)
        players = (
            replace(player, withdrawn=table.entries[player.number] not in field)
            for player in group.tournament.players
        )
        if field:
            parts.append((replace(group.tournament, players=tuple(players)), fixed))
    return PairingJob(tuple(parts), table.entries, tuple(by_hand), league.revision, league.draft)


def _check_pair(league: League, pair: HandPair, playing: set[int], field: int) -> None:
    first, second = pair
    if first == second:
        raise Refusal(say("Name two different players."))
    for entry in pair:
        if entry is not None and entry not in playing:
            raise Refusal(
                say(
                    "{player} is not playing round {number}. Pick someone who is.",
                    player=league.name(entry),
                    number=league.round + 1,
                )
            )
    if second:
        groups.require_together(league, first, second)
    elif field % 2 == 0:
        raise Refusal(say("The field is even, so there is no odd player's bye to give."))


@moderators_only
def accept_draft(change: Change, job: PairingJob, pairings: Sequence[Pairing]) -> None:
    league = change.league
    if (job.revision, job.replaces) != (league.revision, league.draft):
        raise Overtaken
    require_pairable(league)
    byes = [job.entries[pairing.bye] for pairing in pairings if pairing.bye]
    draft = Draft(
        id=change.number,
        revision=league.revision,
        round=league.round + 1,
        pairs=tuple(
            (job.entries[first], job.entries[second])
            for pairing in pairings
            for first, second in pairing.games
        ),
        bye=byes[0] if byes else None,
        more_byes=tuple(byes[1:]),
        by_hand=job.by_hand,
        rematches=sum(pairing.rematches for pairing in pairings),
        optimal=all(pairing.optimal for pairing in pairings),
        publish_at=publication_time(league, change.now),
    )
    change.record(Drafted(draft))


@moderators_only
def draft_fixtures(change: Change) -> None:
    league = change.league
    if change.actor and can_go_on(league):
        change.record(*(CarriedOver(game.id) for game in league.open_games() if league.blocks(game)))
    require_pairable(league)
    closing.require_time_to_play(league, change.now)
    pairs, *later = league.stage.fixtures()
    draft = Draft(change.number, league.revision, league.round + 1, pairs, None, later=tuple(later))
    draft = replace(draft, pods=tuple(league.stage.pods_to_seat()))
    change.record(Drafted(replace(draft, publish_at=publication_time(league, change.now))))


def current_draft(league: League, seen: int | None = None) -> Draft:
    """`seen` is the draft that a button was made for."""
    require_running(league)
    if league.draft is None:
        published = (
            say("Already published: {round}.", round=league.round_words(league.round)) + " "
            if league.round
            else ""
        )
        raise Refusal(published + say("There is no draft; /round pair makes one."))
    if seen not in (None, league.draft.id):
        raise Refusal(say("That draft has been replaced. /round pair shows the current one."))
    return league.draft


@moderators_only
def discard(change: Change, seen: int | None = None) -> None:
    current_draft(change.league, seen)
    change.record(Drafted(None))
    if advances_itself(change.league):
        change.record(Held())


@moderators_only
def publish(change: Change, seen: int | None = None) -> None:
    league = change.league
    if (league.round or league.in_open_play) and league.stage.has_fixtures and seen is None:
        draft_fixtures(change)  # there is nothing in it to review
    draft = current_draft(league, seen)
    if draft.revision != league.revision:
        raise OutOfDate
    closing.require_time_to_play(league, change.now)
    if league.restored_in:  # whoever publishes a round has looked
        change.record(CarriedOn())
    if cut := league.stage.cut_to_make:
        change.record(CutMade(cut))
    if not league.round:
        invited = league.invitations.rosters if league.invitations else {}
        if silent := tuple(team for team in drop_empty_teams(change) if team in invited):
            change.notify(TeamsDropped(silent))
        groups.fix(change)
    bench_absentees(change)
    if not league.stage.has_fixtures:
        set_values(change, rounds=league.planned_rounds)
    _make_games(change, draft)
    to_claim = tuple(entry for entry in draft.byes if must_claim(league, entry, draft.round))
    byes = {entry: Outcome.ZERO_BYE if entry in to_claim else Outcome.PAIRING_BYE for entry in draft.byes}
    byes |= booked_byes(league, draft.round)
    deadline = closing.deadline_for(league, change.now)
    lapsing = (
        entry
        for entry in unclaimed(league)
        if hindered_since(league, entry, league.rounds[league.round].published)
    )
    if any(lapsing):
        change.alert(Problem.BYE_UNCLAIMED)
    change.record(Published(draft.round, byes, change.now, deadline, to_claim))
    if league.stage.has_table:
        for entry in league.competitors():
            # They declined the cut when the round before was to be the last. An erased player stays out.
            if entry.declined and not league.player(entry.id).barred:
                change.record(CutDeclined(entry.id, False))
    if league.stage.has_bracket:
        for side in chain.from_iterable(draft.pairs):
            if not league.entries[side].active:
                settle_leavers_games(change, side)


def _make_games(change: Change, draft: Draft) -> None:
    league = change.league
    for number, pairs in enumerate((draft.pairs, *draft.later), draft.round):
        if number not in league.rounds:
            made = tuple((game, *pair) for game, pair in enumerate(pairs, league.last_game + 1))
            change.record(Matched(number, made) if league.settings.has_boards else Paired(number, made))
    for number, seats in enumerate(draft.pods, 1):
        present = tuple(entry for entry in seats if not league.entries[entry].left)
        pod = walked_over(change, Pod(league.last_game + 1, draft.round, number, present))
        change.record(PodChanged(PodStep.SEATED, pod))
    if league.settings.has_boards:
        boards.seat_everyone(change, draft.round)
