"""Offers of a time, and reminders of it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.rounds.calendar import zone_name
from bot.render.audience import to_both
from bot.render.message import Button, Field, Form, Menu, Message, Row, Style, action
from bot.render.notices import shows
from bot.render.text import accounts, clip, escape, mention, name, when
from core.league import notices
from core.league.model import Game, Offer
from core.league.settings import timings
from core.league.state import League
from core.times import Span, spell, spell_short
from core.typed import listed


def here_button(league: League, game: Game) -> Button:
    return Button("I'm here", action("arrive", league.id, game.id), Style.success)


def claim_button(league: League, game: Game) -> Button:
    label = "My opponent never came" if game.agreed else "Can't reach my opponent"
    return Button(label, action("claim", league.id, game.id))


def offered_times(offer: Offer) -> str:
    if offer.accepted or not offer.spans:
        return when(offer.time)
    return listed(
        (when(start) + (f" to {when(end, 't')}" if end > start else "") for start, end in offer.spans), "or"
    )


def _zone_of_labels(league: League, game: Game, offer: Offer) -> str:
    """A label cannot follow its reader's clock, as a message can."""
    return league.player(game.opponent_of(offer.by)).zone or league.player(offer.by).zone or "UTC"


def choice_row(league: League, game: Game, offer: Offer, now: int, most_buttons: int = 4) -> Row:
    if not offer.spans:
        return [Button("Accept", action("accept", league.id, game.id, offer.id), Style.success)]
    zone = _zone_of_labels(league, game, offer)
    labels = {time: f"{spell_short(time, zone)} {zone_name(zone)}" for time in offer.times if time >= now}
    if len(labels) > most_buttons:
        options = [(str(it), label) for it, label in labels.items()]
        return [Menu("Accept a time", action("accept", league.id, game.id, offer.id), options)]
    return [
        Button(label, action("accept", league.id, game.id, offer.id, it), Style.success)
        for it, label in labels.items()
    ]


def local_time(league: League, entry: int, zone: str | None, now: int) -> str:
    if zone is None:
        return ""
    return f"It is {spell_short(now, zone)} for {name(league, entry)} ({escape(zone_name(zone))})."


@shows(notices.OfferCard)
def offer_card(league: League, notice: notices.OfferCard, now: int) -> Message:
    game = league.games[notice.game]
    offer = next((it for it in game.offers if it.id == notice.offer), None)
    if offer is None:
        return Message("A moderator took this offer back.", outdated=True)
    text = (
        f"{name(league, offer.by)} offers to play {league.round_words(game.round)} on {offered_times(offer)}"
    )
    if offer not in game.standing_offers or game.decision or league.ended or offer.times[-1] < now:
        return Message(f"{text}: accepted." if offer.accepted else f"~~{text}.~~", outdated=True)
    opponent = game.opponent_of(offer.by)
    lines = [
        f"{mention(league, opponent)}, {text}.",
        _replacing(game, offer),
        _for_them(league, opponent, offer),
    ]
    another = Button("Offer another time", action("ask_time", league.id, game.id))
    choice = choice_row(league, game, offer, now)
    rows = [choice, [another]] if offer.spans else [[*choice, another]]
    return Message("\n".join(filter(None, lines)), rows=rows, pings=accounts(league, [opponent]))


def _replacing(game: Game, offer: Offer) -> str:
    since = game.agreed.id if game.agreed else 0
    if any(it.by == offer.by and since < it.id < offer.id for it in game.offers):
        return "This replaces the earlier offer."
    return f"If accepted, it replaces the agreed time, {when(game.agreed.time, 'f')}." if game.agreed else ""


def _for_them(league: League, entry: int, offer: Offer) -> str:
    """So that whoever offers sees when it would be for the other."""
    if not (zone := league.player(entry).zone):
        return ""
    starts = [start for start, _ in offer.spans] or [offer.time]
    times = listed((spell_short(it, zone) for it in starts), "or")
    if any(start < end for start, end in offer.spans):
        times = f"from {times}"
    return f"For {name(league, entry)} ({escape(zone_name(zone))}) that is {times}."


def _read_back(start: int, end: int, zone: str | None) -> str:
    """In the zone that it was typed in, and on the reader's own clock."""
    shown = when(start) + (f" to {when(end, 't')}" if end > start else f", {when(start, 'R')}")
    if not zone:
        return shown
    spelt = spell(start, zone) + (f" to {spell(end, zone)[-5:]}" if end > start else "")
    return f"**{spelt}** in {escape(zone)}, which is {shown}"


def offered(league: League, game: Game, entry: int, spans: Sequence[Span], zone: str | None) -> Message:
    read = [_read_back(start, end, zone) for start, end in spans]
    if len(read) == 1:
        lines = [f"I read that as {read[0]}."]
    else:
        lines = ["I read that as:", *(f"- {it}" for it in read), " "]
    own = next((it for it in game.standing_offers if it.by == entry), None)
    if own is None:
        lines.append("That time is agreed, so there is nothing to accept. If it is wrong, offer again.")
        return Message("\n".join(lines))
    if max(end for _, end in own.spans or [(0, own.time)]) < max(end for _, end in spans):
        lines.append("What comes after the deadline is left out.")
    lines += [_for_them(league, game.opponent_of(entry), own), _replacing(game, own)]
    lines.append(
        f"Your opponent is asked to {'pick one' if own.spans else 'accept it'}. If it is wrong, offer again."
    )
    return Message(clip("\n".join(filter(None, lines)), 2000))


def _still_agreed(league: League, game: Game, offer: int) -> Offer | None:
    return game.agreed if game.agreed and game.agreed.id == offer and game.id in league.undecided else None


@shows(notices.TimeAgreed)
def time_agreed(league: League, notice: notices.TimeAgreed, _now: int) -> Message:
    game = league.games[notice.game]
    if not (agreed := _still_agreed(league, game, notice.offer)):
        return Message("That time no longer holds.", outdated=True)
    return to_both(league, game, f"Agreed: {when(agreed.time)}. I will remind you both.")


@shows(notices.TimeReminder)
def time_reminder(league: League, notice: notices.TimeReminder, now: int) -> Message:
    game = league.games[notice.game]
    agreed = _still_agreed(league, game, notice.offer)
    if not agreed or now > agreed.time + timings.lateness_allowed(league.timings(game)):
        return Message("That time has passed.", outdated=True)
    text = f"Your game starts {when(agreed.time, 'R')}. Press **I'm here** when you are ready."
    return replace(to_both(league, game, text), rows=[[here_button(league, game)]])


@shows(notices.ArrivalNews)
def arrival(league: League, notice: notices.ArrivalNews, now: int) -> Message:
    game = league.games[notice.game]
    agreed, opponent = _still_agreed(league, game, notice.offer), game.opponent_of(notice.entry)
    return Message(
        f"{mention(league, opponent)}, {name(league, notice.entry)} is here for your game.",
        rows=[[here_button(league, game)]] if game.arrival_of(opponent) is None else [],
        pings=accounts(league, [opponent]),
        outdated=not agreed or now > agreed.time + 2 * timings.game_lead(league.timings(game)),
    )


def time_form(league: League, game: int, zone: str | None, typed: str = "") -> Form:
    label = "Your time zone, which your opponent sees"
    fields = [
        Field("when", "When, in your own time?", "sat 7pm or sun 2-6pm", length=300, default=typed[:300]),
        Field("timezone", label, "Berlin, New York or UTC+2", required=not zone, default=zone or ""),
    ]
    return Form("Offer times", action("propose", league.id, game), fields)
