"""A series with a league for each division."""

from copy import copy

from storage import leagues
from tests.support.reading import text


async def division(club, name, players, series="Club", **settings):
    """The same server, seen from a new league's channel."""
    own = copy(club)
    own.channel = club.guild.create_text_channel(name.lower())
    await own.mod("league create", name=name)
    await own.set(series=series, **settings)
    for player in players:
        await own.do(player, "register")
    return own


async def play_out(own, order):
    """Whoever comes first in `order` wins."""
    while not (await league_of(own)).played_out:
        pairs = await own.next_round()
        assert pairs
        await own.play_round([sorted(it, key=order.index) for it in pairs])


async def league_of(own):
    service = own.env.bot.service
    listed = [it for it in await leagues.listings(service.reader) if it.home.channel == own.channel.id]
    return await service.league(listed[-1].id)


async def players(own):
    league = await league_of(own)
    return {league.name(it.id) for it in league.active_entries()}


async def answer(own, who, does="join"):
    """Their invitation."""
    return text(await own.press(who, does, own.said("you have a place")[-1]))


async def season_of_teams(club):
    """Played out: A above B in Top, and C above D in Low."""
    top = await division(club, "Top", [], boards=2, rounds=1)
    low = await division(club, "Low", [], boards=2, rounds=1, promote=1)
    order = [f"{team}{board}" for team in "ABCD" for board in (1, 2)]
    for name in order:
        await (top if name < "C" else low).mod("mod team", team=name[0], member=club[name])
    for own in (top, low):
        await play_out(own, order)
    return top, low
