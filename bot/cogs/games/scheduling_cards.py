"""Offers of a time, and reminders of it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.render.message import Button, Field, Form, Menu, Message, Row, Style, action, card, question
from bot.render.notices import shows
from bot.render.text import clip, escape, when
from bot.views.buttons import calendar_button
from bot.views.calendar import zone_name
from bot.views.people import accounts, mention, name, to_both
from core.language import say
from core.league import notices
from core.league.model import Game, Offer
from core.league.rules import scheduling
from core.league.settings import timings
from core.league.state import League
from core.times import Span, spell, spell_duration, spell_short
from core.times.zones import local_time as in_zone
from core.typed import listed


def here_button(league: League, game: Game) -> Button:
    return Button(say("I'm here"), action("arrive", league.id, game.id), Style.success)


def claim_button(league: League, game: Game) -> Button:
    label = say("My opponent never came") if game.agreed else say("Can't reach my opponent")
    return Button(label, action("claim", league.id, game.id))


def _span(start: int, end: int) -> str:
    return _from_to(when(start), when(end, "t")) if end > start else when(start)


def _from_to(start: str, end: str) -> str:
    return say("{start} to {end}", "two times", start=start, end=end)


def offered_times(offer: Offer) -> str:
    if offer.accepted or not offer.spans:
        return when(offer.time)
    return listed((_span(*span) for span in offer.spans), "or")


def _readers_zone(league: League, game: Game, offer: Offer) -> str | None:
    return league.player(game.opponent_of(offer.by)).zone


def numbered_times(league: League, game: Game, offer: Offer) -> str:
    """Where labels cannot name the times, it numbers them, a line each. Otherwise it is empty."""
    if offer.accepted or _readers_zone(league, game, offer):
        return ""
    return "\n".join(f"**{_numbered(number)}:** {_span(*span)}" for number, span in enumerate(offer.spans, 1))


def _numbered(number: int) -> str:
    return say("Time {number}", "one of several offered times", number=number)


def _label(offer: Offer, time: int, zone: str | None) -> str:
    """A label cannot follow its reader's clock, as a message can. Without their zone, it points there."""
    if zone:
        return f"{spell_short(time, zone)} {zone_name(zone)}"
    number, start = max((number, start) for number, (start, _) in enumerate(offer.spans, 1) if start <= time)
    if time > start:
        return say("{duration} after time {number}", duration=spell_duration(time - start), number=number)
    return _numbered(number)


def choice_row(league: League, game: Game, offer: Offer, now: int, most_buttons: int = 4) -> Row:
    if not offer.spans:
        return [
            Button(say("Accept", "a button"), action("accept", league.id, game.id, offer.id), Style.success)
        ]
    zone = _readers_zone(league, game, offer)
    labels = {time: _label(offer, time, zone) for time in scheduling.open_times(league, game, offer, now)}
    if len(labels) > most_buttons:
        options = [(str(time), label) for time, label in labels.items()]
        return [Menu(say("Accept a time"), action("accept", league.id, game.id, offer.id), options)]
    return [
        Button(label, action("accept", league.id, game.id, offer.id, time), Style.success)
        for time, label in labels.items()
    ]


def ask_about_the_room(league: League, game: Game, agreed: Offer) -> Message:
    deadline = league.deadline_of(game) or agreed.time
    warning = card(
        say("Agree a time so close to the deadline?"),
        say(
            "You would start on {time}, and the result is due at {time_of_day}.",
            time=when(agreed.time),
            time_of_day=when(deadline, "t"),
        ),
        say("That may leave no room to play, and a game without a result can be forfeited."),
    )
    confirm = action("agree", league.id, game.id, agreed.id, agreed.time)
    asked = question(warning, say("Agree anyway"), confirm, Style.danger)
    return replace(asked, rows=[*asked.rows, [_another_button(league, game)]])


def _room_warning(league: League, game: Game, offer: Offer) -> str:
    """Whoever offers a time is held to it as soon as it is accepted."""
    if not scheduling.leaves_no_room(league, game, offer.times[-1]):
        return ""
    deadline = when(league.deadline_of(game) or 0, "f")
    if len(offer.times) > 1:
        return "⚠️ " + say(
            "The latest of those may leave no room to play before the deadline, {time}.", time=deadline
        )
    return "⚠️ " + say("That may leave no room to play before the deadline, {time}.", time=deadline)


def _another_button(league: League, game: Game) -> Button:
    return Button(say("Offer another time"), action("ask_time", league.id, game.id))


def local_time(league: League, entry: int, zone: str | None, now: int) -> str:
    if zone is None:
        return ""
    return say(
        "It is {time} for {player} ({zone}).",
        time=spell_short(now, zone),
        player=name(league, entry),
        zone=escape(zone_name(zone)),
    )


@shows(notices.OfferCard)
def offer_card(league: League, notice: notices.OfferCard, now: int) -> Message:
    game = league.games[notice.game]
    offer = next((other for other in game.offers if other.id == notice.offer), None)
    if offer is None:
        return Message(say("A moderator took this offer back."), outdated=True)
    if offer not in scheduling.open_offers(league, game, now) or game.decision or league.ended:
        text = _offering(league, game, offer.by, offered_times(offer))
        return Message(
            f"{text}: " + say("accepted.", "an offer") if offer.accepted else f"~~{text}.~~", outdated=True
        )
    opponent = game.opponent_of(offer.by)
    if numbered := numbered_times(league, game, offer):
        text = f"{_offering(league, game, offer.by, '')}:\n{numbered}"
    else:
        text = f"{_offering(league, game, offer.by, offered_times(offer))}."
    lines = [
        f"{mention(league, opponent)}, {text}",
        _replacing(game, offer),
        _for_them(league, opponent, offer),
    ]
    another = _another_button(league, game)
    choice = choice_row(league, game, offer, now)
    rows = [choice, [another]] if offer.spans else [[*choice, another]]
    return Message("\n".join(filter(None, lines)), rows=rows, pings=accounts(league, [opponent]))


def _offering(league: League, game: Game, by: int, times: str) -> str:
    """It has no full stop. Without times, it heads a list of them."""
    player, words = name(league, by), league.round_words(game.round)
    if league.is_in_no_round(game):
        if times:
            return say("{player} offers to play your game on {times}", player=player, times=times)
        return say("{player} offers to play your game on", "before a list of times", player=player)
    if times:
        return say("{player} offers to play {round} on {times}", player=player, round=words, times=times)
    return say("{player} offers to play {round} on", "before a list of times", player=player, round=words)


def _replacing(game: Game, offer: Offer) -> str:
    since = game.agreed.id if game.agreed else 0
    if any(other.by == offer.by and since < other.id < offer.id for other in game.offers):
        return say("This replaces the earlier offer.")
    if game.set_time and game.has_a_set_time and offer.at < game.set_time.time:
        return say("Until it is accepted, the set time holds: {time}.", time=when(game.set_time.time, "f"))
    return (
        say("If accepted, it replaces the agreed time, {time}.", time=when(game.agreed.time, "f"))
        if game.agreed
        else ""
    )


def _for_them(league: League, entry: int, offer: Offer) -> str:
    """Whoever offers is shown when it would be for the other."""
    if not (zone := league.player(entry).zone):
        return ""
    starts = [start for start, _ in offer.spans] or [offer.time]
    times = listed((spell_short(start, zone) for start in starts), "or")
    player, place = name(league, entry), escape(zone_name(zone))
    if any(start < end for start, end in offer.spans):
        return say("For {player} ({zone}) that is from {times}.", player=player, zone=place, times=times)
    return say("For {player} ({zone}) that is {times}.", player=player, zone=place, times=times)


def _read_back(start: int, end: int, zone: str | None) -> str:
    """The time is shown in the zone that it was typed in, and on the reader's own clock."""
    shown = _span(start, end) if end > start else f"{when(start)}, {when(start, 'R')}"
    if not zone:
        return shown
    spelt = _from_to(spell(start, zone), f"{in_zone(end, zone):%H:%M}") if end > start else spell(start, zone)
    return say("**{typed_time}** in {zone}, which is {time}", typed_time=spelt, zone=escape(zone), time=shown)


def offered(league: League, game: Game, entry: int, spans: Sequence[Span], zone: str | None) -> Message:
    read = [_read_back(start, end, zone) for start, end in spans]
    if len(read) == 1:
        lines = [say("I read that as {time}.", time=read[0])]
    else:
        lines = [say("I read that as:"), *(f"- {line}" for line in read), " "]
    own = next((offer for offer in game.latest_offers if offer.by == entry), None)
    if own is None:
        lines.append(say("That time is agreed, so there is nothing to accept. If it is wrong, offer again."))
        return Message("\n".join(lines))
    if max(end for _, end in own.spans or [(0, own.time)]) < max(end for _, end in spans):
        lines.append(say("What comes after the deadline is left out."))
    lines += [
        _for_them(league, game.opponent_of(entry), own),
        _replacing(game, own),
        _room_warning(league, game, own),
    ]
    if own.spans:
        lines.append(say("Your opponent is asked to pick one. If it is wrong, offer again."))
    else:
        lines.append(say("Your opponent is asked to accept it. If it is wrong, offer again."))
    return Message(clip("\n".join(filter(None, lines)), 2000))


def _still_agreed(league: League, game: Game, offer: int) -> Offer | None:
    return game.agreed if game.agreed and game.agreed.id == offer and game.id in league.undecided else None


@shows(notices.TimeAgreed)
def time_agreed(league: League, notice: notices.TimeAgreed, _now: int) -> Message:
    game = league.games[notice.game]
    if not (agreed := _still_agreed(league, game, notice.offer)):
        return Message(say("That time no longer holds."), outdated=True)
    if game.has_a_set_time:
        news = say("Your game is set for {time}, unless you both move it.", time=when(agreed.time))
    else:
        news = say("Agreed: {time}.", time=when(agreed.time))
    shown = to_both(
        league, game, f"{news} " + say("I will remind you both."), _room_warning(league, game, agreed)
    )
    # Whoever accepted has just been answered. Their team has not.
    told = [agreed.by] if agreed.by and agreed.by not in league.teams else game.sides
    return replace(shown, rows=[[calendar_button(league, game)]], pings=accounts(league, told))


@shows(notices.TimeUndone)
def time_undone(league: League, notice: notices.TimeUndone, _now: int) -> Message:
    game = league.games[notice.game]
    now_holds = (
        say("You play on {time}.", time=when(game.agreed.time))
        if game.agreed
        else say("Please agree one.", "a time to play")
    )
    return replace(
        to_both(league, game, say("Your set time no longer holds.") + f" {now_holds}"),
        outdated=bool(game.decision),
    )


@shows(notices.TimeReminder)
def time_reminder(league: League, notice: notices.TimeReminder, now: int) -> Message:
    game = league.games[notice.game]
    agreed = _still_agreed(league, game, notice.offer)
    if not agreed or now > agreed.time + timings.lateness_allowed(league.timings(game)):
        return Message(say("That time has passed."), outdated=True)
    text = say(
        "Your game starts {in_time}. Press **{button}** when you are ready.",
        button=say("I'm here"),
        in_time=when(agreed.time, "R"),
    )
    return replace(to_both(league, game, text), rows=[[here_button(league, game)]])


@shows(notices.ArrivalNews)
def arrival(league: League, notice: notices.ArrivalNews, now: int) -> Message:
    game = league.games[notice.game]
    agreed, opponent = _still_agreed(league, game, notice.offer), game.opponent_of(notice.entry)
    return Message(
        say(
            "{player}, {opponent} is here for your game.",
            player=mention(league, opponent),
            opponent=name(league, notice.entry),
        ),
        rows=[[here_button(league, game)]] if game.arrival_of(opponent) is None else [],
        pings=accounts(league, [opponent]),
        outdated=not agreed or now > agreed.time + 2 * timings.game_lead(league.timings(game)),
    )


def time_form(league: League, game: int, zone: str | None, typed: str = "") -> Form:
    label = say("Your time zone, which your opponent sees")
    fields = [
        Field(
            "when",
            say("When, in your own time?"),
            say("sat 7pm or sun 2-6pm", "an example that must be readable as typed"),
            length=300,
            default=typed[:300],
        ),
        Field("timezone", label, say("Berlin, New York or UTC+2"), required=not zone, default=zone or ""),
    ]
    return Form(say("Offer times"), action("propose", league.id, game), fields)
