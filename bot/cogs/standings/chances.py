"""A player's chances of making the cut. One answer serves the whole league until a result changes it."""

from collections.abc import Iterator

from cachetools import LRUCache

from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Button, Message, action, card
from bot.views.people import name
from core.chances import ANY, GIVEN, Chance, Chances, Race, Verdict, chances
from core.errors import Refusal
from core.language import say
from core.league.chances import can_ask, race_of
from core.league.crosstable import Crosstable
from core.league.rules.knockout import can_qualify
from core.league.state import League

_known: LRUCache[int, tuple[Race, Chances]] = LRUCache(20_000, lambda kept: len(kept[1].players))

_IF = ("If you win", "If you draw", "If you lose")
_EXTREMES = {0: "under 5%", 100: "over 95%"}


@button("chances", Access.PLAYER)
async def own_chances(ctx: Context) -> Message:
    league, entry = ctx.league, ctx.member.side_in(ctx.league).id
    race = await ctx.bot.turns.run(race_of, league)
    kept = _known.get(league.id)
    if not kept or kept[0] != race:
        kept = _known[league.id] = race, await ctx.bot.worker.run(chances, race)
    return await ctx.bot.turns.run(outlook, league, entry, kept[1])


def chances_row(league: League) -> list[Button]:
    return [Button(say("Chances"), action("chances", league.id))] if can_ask(league) else []


def _goal(league: League) -> str:
    size, groups = league.settings.cut_size, league.settings.groups
    if league.promotion_places and not size:
        return "promotion"
    if size:
        return f"the top {size}"
    return "first place in your group" if groups else "first place"


def outlook(league: League, entry: int, found: Chances) -> Message:
    number, goal = Crosstable(league).numbers.get(entry), _goal(league)
    if number is None or not can_qualify(league, entry):
        raise Refusal(
            say("You are not playing for {goal} at present. /match shows how things are.", goal=goal)
        )
    own = found.players[number]
    notes = [
        "“Sure” and “out” hold for every result, and whoever joins or comes back, "
        "if nobody drops or is left out, and no result or rule is changed."
    ]
    if own[ANY].verdict is Verdict.IN:
        lines = [say("**You are sure of {goal}**, whatever the results.", goal=goal)]
    elif own[ANY].verdict is Verdict.OUT:
        lines = [say("**You can no longer reach {goal}**, whatever the results.", goal=goal)]
    else:
        lines = [say("**Still open: {in_words}.**", in_words=_in_words(own[ANY]))]
        given = [
            f"- {word}: {_in_words(own[outcome])}"
            for word, outcome in zip(_IF, GIVEN, strict=True)
            if outcome in own
        ]
        if given:
            lines += [_next_game(league, entry), *given]
        notes += _method(found)
    return Message(embed=card(say("Can I make {goal}?", goal=goal), *lines, footer=" ".join(notes)))


def _next_game(league: League, entry: int) -> str:
    game = min(league.open_games_of(entry), key=lambda other: other.round, default=None)
    return (
        say("Your next game is against {opponent_of}.", opponent_of=name(league, game.opponent_of(entry)))
        if game
        else say("Your next game is yet to be paired.")
    )


def _in_words(found: Chance) -> str:
    if found.verdict is not Verdict.OPEN:
        return "**you are sure of it**" if found.verdict is Verdict.IN else "you are out"
    if found.chance is None:
        return "it depends on other games"
    percent = 5 * round(found.chance * 20)
    return f"{_EXTREMES.get(percent, f'about {percent}%')} to make it"


def _method(found: Chances) -> Iterator[str]:
    model = found.model
    if not found.exact:
        yield say("Not every tie-break could be tried, so it may be settled already.")
    if not model.finishes:
        yield say("Too much is left to play for an estimate.")
        return
    yield (
        f"Percentages are estimates from {model.finishes:,} made-up finishes: {model.draws:.0%} draws, "
        "no forfeits or comebacks, and wins by rating, or 50–50 if unrated."
    )
