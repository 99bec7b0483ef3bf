"""A game's time as a file for the player's calendar."""

from datetime import UTC, datetime, timedelta

from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import File, Message
from bot.render.text import when
from core.errors import Refusal
from core.language import say
from core.league.model import Game, Offer
from core.league.search import game_by_id
from core.league.settings import timings
from core.league.state import League


@button("calendar", Access.ANYONE)
async def calendar(ctx: Context, game_id: int) -> Message:
    game = game_by_id(ctx.league, game_id)
    if game.decision or not (agreed := game.time_to_keep):
        raise Refusal(say("That game has no time to keep any more. /match shows how it stands."))
    text = say(
        "Open the file to add {time} to your calendar. If the time moves, add it again.",
        time=when(agreed.time),
    )
    return Message(text, files=[File("game.ics", as_file(ctx.league, game, agreed))])


def as_file(league: League, game: Game, agreed: Offer) -> bytes:
    """A game keeps its UID, so that a calendar moves the event instead of adding a second."""
    from icalendar import Calendar, Event

    start = datetime.fromtimestamp(agreed.time, UTC)
    place = league.threads.get(game.id, league.home.channel)
    event = Event()
    for name, value in {
        "uid": f"{league.home.server}-{league.id}-{game.id}@roundkeeper",
        "sequence": agreed.id,
        "dtstamp": datetime.fromtimestamp(agreed.accepted, UTC),
        "dtstart": start,
        "dtend": start + timedelta(seconds=timings.time_to_play(league.timings(game))),
        "summary": f"{league.title(game)} · {league.home.name}",
        "description": league.game_title(game),
        "url": f"https://discord.com/channels/{league.home.server}/{place}",
    }.items():
        event.add(name, value)
    whole = Calendar()
    whole.add("version", "2.0")
    whole.add("prodid", "-//Roundkeeper//EN")
    whole.add_component(event)
    return bytes(whole.to_ical())
