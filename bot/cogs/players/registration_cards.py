"""The entry form, and news of whether somebody plays."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.players import questions
from bot.render.message import SPENT, Button, Field, Form, Message, Style, action
from bot.render.notices import shows
from bot.render.paging import in_tens, pinging
from bot.render.text import clip, escape
from bot.views.buttons import join_button
from bot.views.game import reason
from bot.views.people import accounts, bye_words, introduced, mention, name, to_moderators
from core import limits
from core.language import Saying, say
from core.league import notices
from core.league.model import Entry, Status
from core.league.rules.no_shows.strikes import strikes
from core.league.rules.registration import absentees
from core.league.rules.registration.entries import Details, asks_rating
from core.league.rules.registration.seats import waitlist
from core.league.seeding import start_order
from core.league.state import League
from core.numbers import say_n
from core.typed import listed

_DECISIONS = {
    Status.ACTIVE: Saying("{player} is playing again, by a moderator's decision."),
    Status.PENDING: Saying("{player} is waiting for a moderator's approval."),
    Status.WAITING: Saying("{player} is on the waitlist, by a moderator's decision."),
    Status.BENCHED: Saying("{player} is left out of the pairings for now, by a moderator's decision."),
    Status.DROPPED: Saying("{player} is no longer in the league, by a moderator's decision."),
    Status.DISQUALIFIED: Saying("{player} is disqualified, by a moderator's decision."),
}


@shows(notices.StatusNews)
def status_news(league: League, notice: notices.StatusNews, _now: int) -> Message:
    entry = notice.entry
    if league.entries[entry].status is Status.DECLINED:
        text = say("{player}, your sign-up has an answer.", player=mention(league, entry))
        return Message(
            text,
            rows=[[Button(say("See it", "the answer"), action("match", league.id))]],
            pings=accounts(league, [entry]),
        )
    text = _DECISIONS[league.entries[entry].status](player=mention(league, entry))
    voided = any(game.void and entry in game.sides for game in league.games.values())
    if voided and entry not in start_order(league):
        text += " " + say("All their games are removed.")
    pings = accounts(league, [entry])
    own = league.entries[entry]
    if own.disqualified or (own.left and (notice.explained or notice.note is not None)):
        return Message(text, rows=[[why_button(league, entry)]], pings=pings)
    return Message(f"{text} {reason(league, notice.note)}".strip(), pings=pings)


def why_button(league: League, entry: int) -> Button:
    return Button(say("See why"), action("why_disqualified", league.id, entry))


def why_out(league: League, entry: int, reasons: Sequence[str]) -> Message:
    player = name(league, entry)
    if not league.entries[entry].left:
        return Message(say("{player} is back in the league.", player=player))
    if not reasons:
        return Message(say("The moderators gave no reason why {player} is out of the league.", player=player))
    lines = [say("**Why {player} is out of the league**", player=player)]
    lines += [f"> {clip(escape(given), 800)}" for given in reasons[-2:]]
    return Message("\n".join([*lines, "-# " + say("Only they and the moderators can read this.")]))


def dropped(league: League, entry: int, disqualified: bool) -> Message:
    """The answer to the moderator who dropped or disqualified a player."""
    own, account = league.entries[entry], league.player(entry).account
    if own.active:
        return Message(
            say(
                "{player} is passed over for the cut, and keeps their place in the table. "
                "`/mod undo` takes that back.",
                player=name(league, entry),
            )
        )
    if own.disqualified:
        lines = [say("{player} is disqualified. `/mod undo` takes that back.", player=name(league, entry))]
    else:
        lines = [say("{player} is dropped. `/mod undo` takes that back.", player=name(league, entry))]
    if disqualified and not account and entry not in league.teams:
        lines.append(say("They are tied to no Discord account, so that cannot stop anyone from registering."))
    if league.round and league.stage.everyone_meets and not league.settings.boards:
        lines.append(
            say(
                "Their remaining games are forfeits. "
                "`/mod replace` gives them to somebody else, and `strike_out` removes all their games."
            )
        )
    can_ban = disqualified and league.home.series and account
    ban_row = [Button(say("Ban from the series"), action("ban", league.id, entry))] if can_ban else []
    return Message("\n".join(lines), rows=[ban_row])


@shows(notices.SeatNews)
def seat_news(league: League, notice: notices.SeatNews, _now: int) -> Message:
    return replace(seat(league, notice.entry), pings=accounts(league, [notice.entry]))


def seat(league: League, entry: int) -> Message:
    """Tell a player whom the league itself has seated, put on the waitlist or left out."""
    own, player, rows = league.entries[entry], mention(league, entry), []
    if own.status is Status.BENCHED:
        text = _benched(league, player, strikes(league, entry)[entry])
        if not league.closed:
            text += " " + say("Press the button to play again.")
            rows = [[Button(say("I'm back"), action("come_back", league.id), Style.success)]]
    elif own.status is Status.PENDING and league.closed:
        text = say(
            "{player}, the league's last round was paired before your sign-up was answered. Sorry.",
            player=player,
        )
    elif own.status is Status.PENDING:
        text = say(
            "{player}, your sign-up is with the moderators. You will be pinged when they answer.",
            player=player,
        )
    elif own.status is Status.WAITING:
        text = say(
            "{player}, the league is full, and you are number {number} on the waitlist.",
            player=player,
            number=waitlist(league).index(entry) + 1,
        )
    else:
        text = seated(league, player)
    return Message(text, rows=rows, outdated=own.left)


def _benched(league: League, player: str, no_shows: int) -> str:
    if league.in_open_play and no_shows:
        return say_n(
            "{player}, you get no new games, after {count} no-show.",
            "{player}, you get no new games, after {count} no-shows.",
            no_shows,
            player=player,
        )
    if league.in_open_play:
        return say("{player}, you get no new games, as you did not check in.", player=player)
    if no_shows:
        return say_n(
            "{player}, you are left out of the pairings, after {count} no-show.",
            "{player}, you are left out of the pairings, after {count} no-shows.",
            no_shows,
            player=player,
        )
    return say("{player}, you are left out of the pairings, as you did not check in.", player=player)


def seated(league: League, names: str) -> str:
    if not league.without_rounds:
        return say(
            "{names}, you have a seat, and play from round {round}.", names=names, round=league.round + 1
        )
    if league.round:
        return say("{names}, you have a seat, and play from now on.", names=names)
    return say("{names}, you have a seat, and play from the start.", names=names)


def added(league: League, entry: int) -> str:
    player = introduced(league, entry)
    if not league.without_rounds:
        return say("{player} plays from round {round}.", player=player, round=league.round + 1)
    if league.round:
        return say("{player} plays from now on.", player=player)
    return say("{player} plays from the start.", player=player)


def check_in_button(league: League) -> Button:
    return Button(say("Check in"), action("check_in", league.id), Style.success)


@shows(notices.CheckInCall)
def check_in_call(league: League, _notice: notices.CheckInCall, _now: int) -> list[Message]:
    if league.round or not league.settings.check_in:
        return [Message(say("Check-in is closed."), outdated=True)]
    entries = [entry.id for entry in league.active_entries() if league.player(entry.id).account]
    names = in_tens(mention(league, entry) for entry in entries)
    heading = say("**Check-in is open.** Only those who check in are paired in round 1.")
    return pinging([heading, *names], accounts(league, entries), [check_in_button(league)])


@shows(notices.ByeNews)
def bye_news(league: League, notice: notices.ByeNews, _now: int) -> Message:
    entry = notice.entry
    text = say(
        "{player}, a moderator has changed round {round} for you: {bye}.",
        player=mention(league, entry),
        round=notice.round,
        bye=bye_words(league, entry, notice.round),
    )
    return Message(text, pings=accounts(league, [entry]))


def entry_form(league: League, own_name: str, given: Details) -> Form:
    fields = [
        Field(
            "name",
            say("Your name in the standings"),
            length=limits.NAME_LENGTH,
            default=given.name or own_name,
        )
    ]
    if asks_rating(league) or given.rating:
        fields.append(
            Field(
                "rating",
                say("Your rating; blank if you have none"),
                "1500",
                False,
                5,
                str(given.rating or ""),
            )
        )
    if league.settings.ask_game_name or given.game_name:
        fields.append(
            Field(
                "game_name",
                say("Your in-game name"),
                length=limits.NAME_LENGTH,
                default=given.game_name or "",
            )
        )
    fields += questions.fields(league, given.answers)
    # A form holds five. The name is the one that has a default, and /register changes it.
    return Form(say("Join the league"), action("enter", league.id), fields[-5:])


@shows(notices.Invitation)
def invitation(league: League, notice: notices.Invitation, _now: int) -> list[Message]:
    invited = [account for person in notice.people if (account := league.people[person].account)]
    heading = say(
        "A new season, **{league}**, is open. You played in the last one: are you in?",
        league=escape(league.home.name),
    )
    return pinging(
        [heading, *in_tens(f"<@{account}>" for account in invited)], invited, [join_button(league)]
    )


def not_playing(league: League, entry: Entry) -> Message | None:
    """Tells a player what keeps them out of the pairings. Returns None if nothing does."""
    if entry.status is Status.DISQUALIFIED:
        why = why_button(league, entry.id)
        return Message(say("You were disqualified from this league."), rows=[[why]])
    if entry.status is Status.DECLINED:
        return Message(say("A moderator turned your sign-up down."))
    if entry.left:
        way_back = "" if league.closed else " " + say("`/register` brings you back.")
        return Message(say("You have left this league.") + way_back)
    if not entry.active:
        return seat(league, entry.id)
    if league.settings.check_in and not league.is_present(entry):
        return Message(
            say("You are in, but have yet to check in for round 1."),
            rows=[[check_in_button(league)]],
        )
    return None


def leavers_warning(league: League) -> str:
    names = listed((name(league, entry) for entry in absentees.gone(league)), most=6)
    return "⚠️ " + say("No longer in this server, but still paired: {names}.", names=names) if names else ""


def drop_leavers_row(league: League) -> list[Button]:
    count = len(absentees.gone(league))
    drop = Button(
        say_n("Drop {count} leaver", "Drop {count} leavers", count),
        action("drop_gone", league.id),
        Style.danger,
    )
    return [drop] if count else []


@shows(notices.PlayersGone)
def players_gone(league: League, _notice: notices.PlayersGone, _now: int) -> Message:
    if league.ended or not absentees.gone(league):
        return SPENT
    return Message(
        say("For moderators of **{league}**.", league=escape(league.home.name))
        + f" {leavers_warning(league)}",
        rows=[drop_leavers_row(league)],
    )


@shows(notices.JoiningNarrowed)
def joining_narrowed(league: League, _notice: notices.JoiningNarrowed, _now: int) -> Message:
    text = say(
        "**Only members who can see <#{channel}> can now join its league.** Until this update "
        "anyone in the server could, so I turned `join_from_anywhere` off. "
        "Whoever has joined stays in.",
        channel=league.home.channel,
    )
    change = Button(say("Change that"), action("ask_setting", league.id, "join_from_anywhere"))
    return to_moderators(league, text, Message(rows=[[change]]))
