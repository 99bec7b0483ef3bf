"""Bringing an archive into a league."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from msgspec.structs import asdict, replace

from core import limits
from core.errors import Refusal
from core.language import say
from core.league import events
from core.league.archive import Archive, ArchivedPlayer
from core.league.archive.checks import check
from core.league.change import Change, Member, moderators_only, require_running
from core.league.model import Adjustment, Decision, Entry, Evidence, Game, Pod
from core.league.records import Person
from core.league.rules import decklists
from core.league.rules.knockout import can_qualify
from core.league.rules.open_play import closing
from core.league.rules.registration import questions
from core.league.rules.registration.entries import draw_lots, require_rounds_left
from core.league.rules.registration.guests import link
from core.league.rules.registration.leaving import drop_player
from core.league.rules.rulings.decisions import require_room_for_adjustments
from core.league.rules.seasons import series
from core.league.rules.settings import configure_all, set_values
from core.league.rules.teams import imports as team_imports
from core.league.seeding import has_been_paired
from core.league.settings import Settings, timings
from core.league.state import League
from core.typed import folded, listed, parse_name, tidy_evidence


@moderators_only
def bring_in(
    change: Change,
    archive: Archive,
    leavers: Sequence[int] = (),
    strangers: Mapping[int, str] | None = None,
    bans: Mapping[int, str] | None = None,
) -> None:
    """A player whom the league already has, by account or by name, keeps their entry.

    `leavers` are the places of players who have been erased since the file was made, and play no more.
    `strangers` are fingerprints, by place, of those who are guests as they are not in the server.
    `bans` are fingerprints, by place, of banned players whom the file cannot name.
    """
    league = change.league
    check(archive)
    require_running(league)
    if archive.settings:
        _require_replaceable(league, archive.settings)
        own = {"join_from_anywhere": league.settings.join_from_anywhere}  # a file opens no private channel
        set_values(change, **asdict(archive.settings) | own)
    words = {"about": archive.about, "how_to_play": archive.how_to_play}
    configure_all(change, {name: text for name, text in words.items() if text})
    entries = _enter_all(change, archive)
    for place, mark in (strangers or {}).items():
        if not (guest := league.player(entries[place])).account:
            change.keep(replace(guest, stranger=mark))
    if archive.settings:
        team_imports.restore(change, archive, entries)
    else:
        team_imports.add(change, archive, entries)
    most = league.table_stage.most_players
    if len(league.entries) > limits.PLAYERS or len(league.active_entries()) > most:
        raise Refusal(say("That would take the league past {most} players.", most=most))
    require_room_for_adjustments(league)
    _arrange(change, archive, entries)
    extra = [
        league.name(other) for other in {entry.id for entry in league.competitors()} - {*entries.values()}
    ]
    if extra and archive.rounds and league.table_stage.everyone_meets:
        raise Refusal(
            say(
                "The round robin in the file has no games for {names}. "
                "Give them the file's spelling with /mod edit, or drop them, and import again.",
                names=listed(extra),
            )
        )
    if archive.rounds:
        change.record(_history(change, archive, entries))
    if 0 < (closing.closes_at(league) or 0) <= change.now:
        change.record(events.Closed())
    change.record(
        *(events.RoundNoted(number, change.note(text)) for number, text in archive.round_notes.items())
    )
    _ban(change, archive, entries, bans or {})
    if archive.ended:
        change.record(events.Ended())
    for place in leavers:
        _withdraw(change, league.entries[entries[place]])
    if not change.events:
        raise Refusal(say("Everyone in that file is already in the league."))


def _require_replaceable(league: League, settings: Settings) -> None:
    """By a file that is a whole league, with those settings."""
    if league.round:
        raise Refusal(
            say(
                "{league} has begun, so it takes only a roster. End it first, or use another channel.",
                league=league.home.name,
            )
        )
    if league.settings.boards and not settings.boards:
        raise Refusal(
            say(
                "{league} is a team league, and this file is of individuals. "
                "Give a team TRF, a team league's JSON or a roster with a Team column, or use another "
                "channel.",
                league=league.home.name,
            )
        )


def _arrange(change: Change, archive: Archive, entries: dict[int, int]) -> None:
    """The seeds, the groups and the pairs kept apart."""
    if archive.seed_order:
        change.record(events.Seeded(tuple(entries[place] for place in archive.seed_order)))
    groups = {entry: group for place, entry in entries.items() if (group := archive.players[place - 1].group)}
    if archive.settings and groups != change.league.groups:
        change.record(events.Grouped(groups))
    for first, second in archive.apart:
        one, other = sorted((entries[first], entries[second]))
        change.record(events.KeptApart((one, other), True))


def _withdraw(change: Change, entry: Entry) -> None:
    """From whatever is still to be played, so that nobody waits for them."""
    league = change.league
    can_play = not league.played_out or (league.stage.has_table and can_qualify(league, entry.id))
    if can_play and not (entry.left or league.ended):
        drop_player(change, entry.id, quietly=True)


def _ban(change: Change, archive: Archive, entries: dict[int, int], unnamed: Mapping[int, str]) -> None:
    home = change.league.home
    named = {place: series.fingerprint(home, int(account)) for place, account in archive.bans.items()}
    if bans := {entries[place]: mark for place, mark in {**unnamed, **named}.items()}:
        change.keep(replace(home, bans=tuple((dict(home.bans) | bans).items())))


class _Names:
    """Numbers namesakes, as joining does, without counting up from 1 for each of them."""

    def __init__(self, league: League) -> None:
        self._taken = {league.name(entry).casefold() for entry in league.entries}
        self._twins: dict[str, Iterator[int]] = defaultdict(lambda: count(1))

    def give(self, person: Person, name: str, twin: int) -> Person:
        """With the number that they had, if it is free."""
        person = replace(person, name=name, twin=twin)
        while person.label.casefold() in self._taken:
            person = replace(person, twin=next(self._twins[name.casefold()]))
        self._taken.add(person.label.casefold())
        return person


def _enter_all(change: Change, archive: Archive) -> dict[int, int]:
    """The entries are keyed by place in the file.

    A roster's teams are made later, by the rules for making one.
    """
    league = change.league
    by_name = {
        (folded(league.name(entry.id)), entry.id in league.teams, entry.person in league.erased): entry.id
        for entry in league.entries.values()
    }
    names, known = _Names(league), len(league.entries)
    entered: dict[int, int] = {}
    for place, player in enumerate(archive.players, 1):
        if player.team and not archive.settings:
            continue
        label = folded(Person(0, player.name, twin=player.twin).label)
        entry = _known_entry(change, player, by_name.get((label, bool(player.team), player.erased)))
        if entry is None and not player.team:
            team_imports.require_no_team(league, by_name.get((label, True, False)))
        if entry is None or entry in entered:
            if entry and player.discord_id:
                raise Refusal(
                    say(
                        "{player} would be in the league twice. Take one of their rows out.",
                        player=player.name,
                    )
                )
            if len(league.entries) == known:  # the answer is the same for every newcomer
                require_rounds_left(league)
            entry = _enter(change, player, names, late=archive.settings is None)
        entered[entry] = place
        _carry_over(change, entry, player, archive.settings is not None)
    return {place: entry for entry, place in entered.items()}


def _known_entry(change: Change, player: ArchivedPlayer, namesake: int | None) -> int | None:
    """A guest of that name is tied to the account that the file gives."""
    league = change.league
    if player.discord_id is None:
        return namesake
    own = league.entry_of(int(player.discord_id))
    if namesake and league.player(namesake).account is None and not (own and has_been_paired(league, own.id)):
        link(change, namesake, Member(int(player.discord_id), league.player(namesake).name))
        return namesake
    return own.id if own else None


def _enter(change: Change, player: ArchivedPlayer, names: _Names, late: bool) -> int:
    league, account = change.league, int(player.discord_id) if player.discord_id else None
    if account in league.accounts:
        person = league.people[league.accounts[account]]
    else:
        person = Person(len(league.people) + 1, "", account)
    game_name = parse_name(player.game_name) if player.game_name else ""
    person = replace(person, game_name=game_name, alias=player.alias if player.erased else "")
    change.keep(names.give(person, parse_name(player.name), player.twin))
    entry, lots = len(league.entries) + 1, player.lots or draw_lots(change)
    change.record(
        events.Joined(entry, person.number, player.rating, lots, None if late else player.first_round)
    )
    if player.erased:
        change.record(events.Erased(person.number, entry))
    return entry


def _carry_over(change: Change, entry: int, player: ArchivedPlayer, with_status: bool) -> None:
    own = change.league.entries[entry]
    if player.rating and player.rating != own.rating:
        change.record(events.EntryEdited(entry, player.rating))
    person = change.league.player(entry)
    if player.game_name and (game_name := parse_name(player.game_name)) != person.game_name:
        change.keep(replace(person, game_name=game_name))
        change.record(events.EntryEdited(entry, player.rating or own.rating))
    if with_status and player.first_round != own.first_round:
        change.record(events.FirstRoundMoved(entry, player.first_round))
    if with_status and player.status is not own.status:
        change.record(events.StatusChanged(entry, player.status))
    if player.declined:
        change.record(events.CutDeclined(entry, True))
    if player.decklist:
        change.keep(replace(change.league.player(entry), decklist=decklists.read(player.decklist)))
    if player.answers:
        change.keep(questions.with_answers(change.league, change.league.player(entry), player.answers))
    change.record(*(events.ByeBooked(entry, number, booking) for number, booking in player.bookings.items()))
    for made in player.adjustments:
        note = change.note(made.reason)
        adjustment = Adjustment(made.points, made.round, note or change.empty_note(), unexplained=not note)
        change.record(events.Adjusted(entry, adjustment))


def _history(change: Change, archive: Archive, entries: dict[int, int]) -> events.Imported:
    games: list[Game] = []
    played_by: dict[int, dict[int, int]] = defaultdict(dict)
    forgiven: dict[int, tuple[int, ...]] = defaultdict(tuple)
    settings, length = change.league.settings, change.league.settings.round_length
    for number, played in enumerate(archive.rounds, 1):
        in_no_round = number == 1 and not settings.has_rounds
        is_made = in_no_round and settings.is_open
        for place, stored in enumerate((*played.games, *played.replaced)):
            notes = (change.note(tidy_evidence(text)) for text in stored.evidence)
            replaced = place >= len(played.games)
            decision = Decision(stored.result, stored.basis) if stored.result else None
            game = change.league.last_game + len(games) + 1
            for side, holder in () if replaced else stored.played_by.items():
                played_by[entries[side]][game] = change.league.entries[entries[holder]].person
            for side in {*stored.forgiven} & {*stored.sides}:
                forgiven[entries[side]] += (game,)
            games.append(
                Game(
                    game,
                    number,
                    entries[stored.first],
                    entries[stored.second],
                    decision=decision,
                    postponed=stored.postponed,
                    void=replaced,
                    replaced=replaced,
                    evidence=tuple(Evidence(None, note) for note in notes if note),
                    made=change.now if is_made else 0,
                    deadline=change.now + length if is_made and length and not decision else None,
                    result_at=(stored.result_at or change.now) if in_no_round and decision else 0,
                )
            )
    byes = tuple({entries[player]: bye for player, bye in played.byes.items()} for played in archive.rounds)
    cut = archive.cut and replace(
        archive.cut,
        seeds=tuple(entries[place] for place in archive.cut.seeds),
        gone=frozenset(entries[place] for place in archive.cut.gone if place in entries),
    )
    deadline = (
        timings.deadline(settings, change.now) if cut else closing.deadline_for(change.league, change.now)
    )
    on_boards, matches = team_imports.matches(
        archive, entries, games, change.league.last_game + len(games) + 1
    )
    seats = dict(played_by), dict(forgiven)
    pods = tuple(_pods(change, archive, entries))
    return events.Imported(on_boards, byes, archive.round, cut, change.now, deadline, matches, *seats, pods)


def _pods(change: Change, archive: Archive, entries: dict[int, int]) -> Iterator[Pod]:
    def own(places: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(entries[place] for place in places)

    ids = count(change.league.last_game + 1)
    for number, played in enumerate(archive.rounds, 1):
        made = change.now if number == 1 and change.league.settings.is_open else 0
        for table, pod in enumerate(played.tables, 1):
            order = pod.order and tuple(tuple(sorted(own(level))) for level in pod.order)
            seated = Pod(next(ids), number, 0 if made else table, own(pod.seats), own(pod.absent), made=made)
            yield replace(seated, order=order, basis=pod.basis)
