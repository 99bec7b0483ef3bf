"""Joining, rejoining, and the details of an entry."""

from msgspec import Struct
from msgspec.structs import replace

from core import limits
from core.errors import Refusal
from core.language import Saying, say
from core.league.change import Change, Member, moderators_only, require_running
from core.league.events import EntryEdited, Joined, StatusChanged
from core.league.model import Entry, Lots, Status
from core.league.records import Person
from core.league.rules.privacy import is_barred
from core.league.rules.registration import eligibility, questions
from core.league.rules.registration.seats import is_full, waitlist
from core.league.rules.sites.links import needs_link
from core.league.seeding import has_been_paired
from core.league.state import League
from core.typed import folded, parse_name


class Details(Struct, frozen=True):
    """None leaves a detail as it is. A rating of 0 is unrated."""

    name: str | None = None
    rating: int | None = None
    game_name: str | None = None
    answers: dict[str, str] = {}  # to the league's own questions


NO_DETAILS = Details()


def questions_open(league: League, account: int, details: Details) -> bool:
    """Whether the league asks newcomers for something that this one has not given."""
    if league.entry_of(account) or eligibility.has_a_place(league, account):
        return False
    if asks_rating(league) and details.rating is None:
        return True
    lacks_a_name = league.settings.ask_game_name and not details.game_name
    return lacks_a_name or bool(questions.unanswered(league, details.answers))


def asks_rating(league: League) -> bool:
    wanted = league.settings.ask_rating or eligibility.guards_ratings(league.settings)
    return wanted and not needs_link(league)


def check_sign_up(change: Change, details: Details) -> None:
    """All that can be refused before they are asked anything."""
    league, member = change.league, change.member
    entry = league.entry_of(member.account)
    disqualified = entry.disqualified if entry else is_barred(league, member.account)
    if disqualified:
        raise Refusal(
            say(
                "You were disqualified from {league}. Only a moderator can let you back in.",
                league=league.home.name,
            )
        )
    require_rounds_left(league, rejoining=bool(entry and (entry.left or entry.declined)))
    if entry and entry.status is Status.PENDING:
        raise Refusal(say("Your sign-up is with the moderators. You will be pinged when they answer."))
    if entry and entry.status is Status.DECLINED:
        raise Refusal(say("A moderator turned your sign-up down. Please ask them: they can still add you."))
    if entry and entry.status is Status.WAITING:
        raise Refusal(
            say(
                "You are number {number} on the waitlist, and will be pinged.",
                number=waitlist(league).index(entry.id) + 1,
            )
        )
    if entry and entry.active:
        # Until round 1, registering again is how to fix a typo.
        if league.round or details == NO_DETAILS:
            hint = (
                say("A moderator can change your details.")
                if league.round
                else say("To change a detail, give it to /register.")
            )
            said = say(
                "You are already in {league}, as {player}.",
                league=league.home.name,
                player=league.name(entry.id),
            )
            raise Refusal(f"{said} {hint}")
    elif (
        not league.settings.sign_ups
        and (entry is None or entry.left)
        and league.accounts.get(member.account) not in eligibility.unanswered(league)
    ):
        raise Refusal(
            say("Sign-ups for {league} are closed. A moderator can still add you.", league=league.home.name)
        )


def register(change: Change, details: Details = NO_DETAILS) -> Entry:
    check_sign_up(change, details)
    league, member = change.league, change.member
    entry = league.entry_of(member.account)
    details = _vetted(league, member.account, NO_DETAILS if entry and league.round else details)
    invited = entry is None and eligibility.has_a_place(league, member.account)
    kept_seat = invited and league.accounts[member.account] in eligibility.unanswered(league)
    must_wait = is_full(league) and not (entry and entry.active) and not kept_seat
    trusted = invited or member.moderates(league)
    held = league.settings.approve_sign_ups and (entry is None or entry.left) and not trusted
    entry = admit(change, change.person(member), details)
    if held or must_wait:
        change.record(StatusChanged(entry.id, Status.PENDING if held else Status.WAITING, automatic=True))
    return league.entries[entry.id]


def _vetted(league: League, account: int, details: Details) -> Details:
    """The details get the rating that their invitation holds."""
    entry, given = league.entry_of(account), eligibility.rating_given(league, account)
    eligibility.require_unchanged([league], given, details.rating)
    rating = given if details.rating is None else details.rating or None
    let_in = entry and rating == given and (not entry.left or has_been_paired(league, entry.id))
    if not let_in and (why := eligibility.why_not(league, account, rating)):
        raise Refusal(why)
    return details if entry else replace(details, rating=rating)


@moderators_only
def add(change: Change, member: Member | None, details: Details) -> Entry:
    """Without a member, it adds a guest."""
    league = change.league
    require_rounds_left(league)
    person = change.person(member) if member else _guest(league, details.name)
    if person.number in league.entry_ids and league.entries[league.entry_ids[person.number]].active:
        raise Refusal(
            say("{label} is already in the league. /mod edit changes their details.", label=person.label)
        )
    return admit(change, person, details)


def _guest(league: League, name: str | None) -> Person:
    if name is None:
        raise Refusal(say("Pick a member, or give the name of a guest who has no Discord account."))
    if name.strip().startswith("<@"):
        raise Refusal(
            say("To add a member, pick them in the member option. The name option alone is for guests.")
        )
    for entry in league.entries:
        person = league.player(entry)
        if entry not in league.teams and not person.account and folded(person.name) == folded(name):
            return person
    return Person(len(league.people) + 1, name)


@moderators_only
def edit(change: Change, entry: int, details: Details) -> None:
    if details == NO_DETAILS:
        raise Refusal(say("Give a new name, rating or in-game name."))
    _edit(change, change.league.entries[entry], details)


def require_rounds_left(league: League, rejoining: bool = False) -> None:
    require_running(league)
    if league.closed and league.settings.is_open:
        raise Refusal(
            say("Open play in {league} has ended, so nobody can join it now.", league=league.home.name)
        )
    if league.closed:
        hint = say("Nobody can join it now.")
        if rejoining:
            hint = say("If you left by mistake, a moderator can undo that.")
        elif league.round == 1 and not any(game.decision or game.reports for game in league.games_in(1)):
            hint = say("To let somebody in, a moderator can take the first back with /mod undo.")
        said = (
            Saying("Every round of {league} is already paired.")
            if league.settings.has_rounds
            else Saying("Every game of {league} is already paired.")
        )
        raise Refusal(f"{said(league=league.home.name)} {hint}")


def admit(change: Change, person: Person, details: Details) -> Entry:
    league = change.league
    stage = league.table_stage
    if len(league.entries) >= stage.most_players:
        others = sum(entry.person != person.number for entry in league.active_entries())
        if others >= stage.most_players:
            raise Refusal(
                say(
                    "{league} is full: it holds {most} players.",
                    league=league.home.name,
                    most=stage.most_players,
                )
            )
    if person.number in league.entry_ids:
        entry = league.entries[league.entry_ids[person.number]]
        if details != NO_DETAILS:
            _edit(change, entry, details)
        if not entry.active:
            change.record(StatusChanged(entry.id, Status.ACTIVE))
        return league.entries[entry.id]
    return enter(change, person, details)


def enter(change: Change, person: Person, details: Details) -> Entry:
    league = change.league
    if len(league.entries) >= limits.PLAYERS:
        raise Refusal(
            say(
                "{league} is full: a league holds {most} players.",
                league=league.home.name,
                most=limits.PLAYERS,
            )
        )
    _describe(change, person, replace(details, name=details.name or person.name))
    change.record(Joined(len(league.entries) + 1, person.number, _checked(details.rating), draw_lots(change)))
    return league.entries[len(league.entries)]


def _edit(change: Change, entry: Entry, details: Details) -> None:
    _describe(change, change.league.people[entry.person], details)
    change.record(EntryEdited(entry.id, entry.rating if details.rating is None else _checked(details.rating)))


def draw_lots(change: Change) -> Lots:
    return Lots(change.chance.getrandbits(48), change.chance.getrandbits(48))


def uniquely_named(person: Person, name: str, taken: set[str]) -> Person:
    """A player who takes a name that another goes by is numbered. `taken` is case-folded."""
    person = replace(person, name=parse_name(name), twin=1)
    while person.label.casefold() in taken:
        person = replace(person, twin=person.twin + 1)
    return person


def _describe(change: Change, person: Person, details: Details) -> None:
    league = change.league
    if details.name is not None:
        others = (league.people[other] for other in league.entry_ids if other != person.number)
        person = uniquely_named(person, details.name, {other.label.casefold() for other in others})
    if details.game_name is not None:
        person = replace(person, game_name=parse_name(details.game_name))
    change.keep(questions.with_answers(league, person, details.answers) if details.answers else person)


def _checked(rating: int | None) -> int | None:
    if rating and not 0 < rating <= limits.RATING:
        raise Refusal(say("A rating runs from 1 to {most}; 0 means unrated.", most=limits.RATING))
    return rating or None
