"""Offers of a time, reminders of it, and no-show claims."""

from collections.abc import Iterator
from dataclasses import replace

from bot.render import games
from bot.render.message import Button, Field, Form, Message, Style, action
from bot.render.text import accounts, escape, mention, name, when
from core import limits
from core.league import pace
from core.league.model import Claim, Game, Offer
from core.league.state import League
from core.times import spell


def situation(league: League, game: Game) -> Iterator[str]:
    if game.agreed:
        yield f"Agreed time: {when(game.agreed.time)}."
        yield from (f"{name(league, side)} is here." for side in game.sides if game.arrival_of(side))
    for offer in game.standing_offers:
        yield f"{name(league, offer.by)} offers {when(offer.time)}."
    if game.claim:
        contested = ", which is contested" if game.claim.objected else ""
        yield f"{name(league, game.claim.by)} claims a no-show{contested}."
    if game.call:
        yield "A moderator has been called."


def answer_buttons(league: League, game: Game, entry: int) -> list[Button]:
    theirs = [offer for offer in game.standing_offers if offer.by != entry]
    buttons = [_accept(league, game, offer) for offer in theirs[-1:]]
    if game.claim:
        buttons.append(_claim_buttons(league, game, game.claim)[game.claim.by == entry])
    return buttons


def here_button(league: League, game: Game) -> Button:
    return Button("I'm here", action("arrive", league.id, game.id), Style.success)


def _accept(league: League, game: Game, offer: Offer) -> Button:
    return Button("Accept", action("accept", league.id, game.id, offer.id), Style.success)


def offer_card(league: League, game: Game, offer_id: int, now: int) -> Message:
    offer = next((it for it in game.offers if it.id == offer_id), None)
    if offer is None:
        return Message("A moderator took this offer back.", outdated=True)
    text = f"{name(league, offer.by)} offers to play round {game.round} on {when(offer.time)}"
    if offer not in game.standing_offers or game.decision or league.ended or offer.time < now:
        return Message(f"{text}: accepted." if offer.accepted else f"~~{text}.~~", outdated=True)
    opponent = game.opponent_of(offer.by)
    buttons = [
        _accept(league, game, offer),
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


def time_agreed(league: League, game: Game, offer: int) -> Message:
    if not (agreed := _still_agreed(league, game, offer)):
        return Message("That time no longer holds.", outdated=True)
    return games.to_both(league, game, f"Agreed: {when(agreed.time)}. I will remind you both.")


def time_reminder(league: League, game: Game, offer: int, now: int) -> Message:
    agreed = _still_agreed(league, game, offer)
    if not agreed or now > agreed.time + pace.lateness_allowed(league.settings):
        return Message("That time has passed.", outdated=True)
    text = f"Your game starts {when(agreed.time, 'R')}. Press **I'm here** when you are ready."
    return replace(games.to_both(league, game, text), rows=[[here_button(league, game)]])


def arrival(league: League, game: Game, entry: int, offer: int, now: int) -> Message:
    agreed, opponent = _still_agreed(league, game, offer), game.opponent_of(entry)
    return Message(
        f"{mention(league, opponent)}, {name(league, entry)} is here for your game.",
        rows=[[here_button(league, game)]] if game.arrival_of(opponent) is None else [],
        pings=accounts(league, [opponent]),
        outdated=not agreed or now > agreed.time + 2 * pace.game_lead(league.settings),
    )


def _claim_buttons(league: League, game: Game, claim: Claim) -> list[Button]:
    return [
        Button("Object", action("ask_object", league.id, game.id, claim.id), Style.danger),
        Button("Withdraw claim", action("withdraw", league.id, game.id, claim.id)),
    ]


def claim_card(league: League, game: Game, claim_id: int, now: int) -> Message:
    claim = game.claim
    if claim is None or claim.id != claim_id or game.decision or league.ended:
        return Message(f"Round {game.round}: this no-show claim is closed.", outdated=True)
    accused = game.opponent_of(claim.by)
    what = "missed your agreed time" if claim.missed else "have not answered"
    until = games.answer_by(league, game, now)
    ask = (
        f"Unless you object by {when(until, 'f')}, you forfeit the game."
        if until
        else "A moderator will rule on it."
    )
    return Message(
        f"{mention(league, accused)}, {name(league, claim.by)} says that you {what} in round {game.round}. "
        + ask,
        rows=[_claim_buttons(league, game, claim)],
        pings=accounts(league, [accused]),
    )


def time_form(league: League, game: int, ask_zone: bool, typed: str = "") -> Form:
    fields = [Field("when", "When, in your own time?", "sat 7pm, or tomorrow 19:30", default=typed[:100])]
    if ask_zone:
        fields.append(Field("timezone", "Your time zone (asked only once)", "Berlin, New York or UTC+2"))
    return Form("Propose a time", action("propose", league.id, game), fields)


def objection_form(league: League, game: int, claim: int) -> Form:
    field = Field("reason", "What happened?", required=False, length=limits.NOTE_LENGTH)
    return Form("Object to the claim", action("object_to", league.id, game, claim), [field])


def call_form(league: League, game: int) -> Form:
    field = Field("reason", "What do you need?", length=limits.NOTE_LENGTH)
    return Form("Call a moderator", action("call", league.id, game), [field])
