"""Offers of a time, and reminders of it."""

from dataclasses import replace

from bot.render.audience import to_both
from bot.render.message import Button, Field, Form, Message, Style, action
from bot.render.notices import shows
from bot.render.text import accounts, escape, mention, name, when
from core.league import notices
from core.league.model import Game, Offer
from core.league.settings import timings
from core.league.state import League
from core.times import spell


def here_button(league: League, game: Game) -> Button:
    return Button("I'm here", action("arrive", league.id, game.id), Style.success)


def accept_button(league: League, game: Game, offer: Offer) -> Button:
    return Button("Accept", action("accept", league.id, game.id, offer.id), Style.success)


@shows(notices.OfferCard)
def offer_card(league: League, notice: notices.OfferCard, now: int) -> Message:
    game = league.games[notice.game]
    offer = next((it for it in game.offers if it.id == notice.offer), None)
    if offer is None:
        return Message("A moderator took this offer back.", outdated=True)
    text = f"{name(league, offer.by)} offers to play round {game.round} on {when(offer.time)}"
    if offer not in game.standing_offers or game.decision or league.ended or offer.time < now:
        return Message(f"{text}: accepted." if offer.accepted else f"~~{text}.~~", outdated=True)
    opponent = game.opponent_of(offer.by)
    buttons = [
        accept_button(league, game, offer),
        Button("Offer another time", action("ask_time", league.id, game.id)),
    ]
    return Message(
        f"{mention(league, opponent)}, {text}.", rows=[buttons], pings=accounts(league, [opponent])
    )


def offered(league: League, game: Game, time: int, zone: str | None) -> Message:
    reading = f"**{spell(time, zone)}** in {escape(zone)}, which is " if zone else ""
    agreed = game.agreed and game.agreed.time == time
    outcome = (
        "You both want that time, so it is agreed." if agreed else "Your opponent is asked to accept it."
    )
    return Message(
        f"I read that as {reading}{when(time)}, {when(time, 'R')}. {outcome} If it is wrong, offer again."
    )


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
    if not agreed or now > agreed.time + timings.lateness_allowed(league.settings):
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
        outdated=not agreed or now > agreed.time + 2 * timings.game_lead(league.settings),
    )


def time_form(league: League, game: int, ask_zone: bool, typed: str = "") -> Form:
    fields = [Field("when", "When, in your own time?", "sat 7pm, or tomorrow 19:30", default=typed[:100])]
    if ask_zone:
        fields.append(Field("timezone", "Your time zone (asked only once)", "Berlin, New York or UTC+2"))
    return Form("Propose a time", action("propose", league.id, game), fields)
