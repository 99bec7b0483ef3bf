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
from core.language import Saying, say
from core.league.chances import can_ask, race_of
from core.league.crosstable import Crosstable
from core.league.rules.knockout import can_qualify
from core.league.state import League
from core.numbers import thousands

_known: LRUCache[int, tuple[Race, Chances]] = LRUCache(20_000, lambda kept: len(kept[1].players))

_IF = (Saying("If you win"), Saying("If you draw"), Saying("If you lose"))
_EXTREMES = {0: Saying("under 5% to make it"), 100: Saying("over 95% to make it")}


@button("chances", Access.PLAYER)
async def own_chances(ctx: Context) -> Message:
    league, entry = ctx.league, ctx.member.side_in(ctx.league).id
    race = await ctx.bot.turns.run(race_of, league)
    kept = _known.get(league.id)
    if not kept or kept[0] != race:
        kept = _known[league.id] = race, await ctx.bot.worker.run(chances, race)
    return await ctx.bot.turns.run(outlook, league, entry, kept[1])


def chances_row(league: League) -> list[Button]:
    return (
        [Button(say("Chances", "a button: the chances of making the cut"), action("chances", league.id))]
        if can_ask(league)
        else []
    )


def _question(league: League) -> str:
    size, groups = league.settings.cut_size, league.settings.groups
    if league.promotion_places and not size:
        return say("Can I make promotion?")
    if size:
        return say("Can I make the top {count}?", count=size)
    return say("Can I make first place in my group?") if groups else say("Can I make first place?")


def outlook(league: League, entry: int, found: Chances) -> Message:
    number = Crosstable(league).numbers.get(entry)
    if number is None or not can_qualify(league, entry):
        raise Refusal(say("You are not in the running at present. /match shows how things are."))
    own = found.players[number]
    if_played = {own[outcome].verdict for outcome in GIVEN if outcome in own}
    notes = [
        say(
            "“Sure” and “out” hold for every result, and whoever joins or comes back, "
            "if nobody drops or is left out, no game is added, and no result or rule is changed."
        )
    ]
    if own[ANY].verdict is Verdict.IN:
        lines = [say("**You are sure of it**, whatever the results.")]
    elif own[ANY].verdict is Verdict.OUT:
        lines = [say("**You are out**, whatever the results.")]
    elif if_played == {Verdict.IN}:
        lines = [
            say("**You are sure of it**, as long as you play your next game."),
            _next_game(league, entry),
        ]
    else:
        lines = [say("**Still open: {chance}.**", chance=_in_words(own[ANY]))]
        given = [
            f"- {word}: {_in_words(own[outcome])}"
            for word, outcome in zip(_IF, GIVEN, strict=True)
            if outcome in own
        ]
        if given:
            lines += [_next_game(league, entry), *given]
        notes += _method(found)
    return Message(embed=card(_question(league), *lines, footer=" ".join(notes)))


def _next_game(league: League, entry: int) -> str:
    game = min(league.open_games_of(entry), key=lambda other: other.round, default=None)
    return (
        say("Your next game is against {opponent}.", opponent=name(league, game.opponent_of(entry)))
        if game
        else say("Your next game is yet to be paired.")
    )


def _in_words(found: Chance) -> str:
    if found.verdict is not Verdict.OPEN:
        return say("**you are sure of it**") if found.verdict is Verdict.IN else say("you are out")
    if found.chance is None:
        return say("it depends on other games")
    percent = 5 * round(found.chance * 20)
    return str(_EXTREMES.get(percent) or say("about {percent}% to make it", percent=percent))


def _method(found: Chances) -> Iterator[str]:
    model = found.model
    if not found.exact:
        yield say("Not every tie-break could be tried, so it may be settled already.")
    if not model.finishes:
        yield say("Too much is left to play for an estimate.")
        return
    yield say(
        "Percentages are estimates from {count} made-up finishes: {percent}% draws, "
        "no forfeits or comebacks, and wins by rating, or 50–50 if unrated.",
        count=thousands(model.finishes),
        percent=round(model.draws * 100),
    )
