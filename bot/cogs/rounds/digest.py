"""The moderators' digest of what the clock ruled, and its question before it forfeits most of a round."""

from collections.abc import Sequence
from dataclasses import replace

from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Button, Menu, Message, Row, Style, action, card
from bot.render.notices import shows
from bot.render.paging import fitted
from bot.render.text import clip, escape, prose, shorten
from bot.views.game import result_words
from bot.views.people import to_moderators
from core.language import say
from core.league import notices
from core.league.model import Basis, Game
from core.league.rules.deadlines import forfeits
from core.league.rules.rulings import cases
from core.league.rules.rulings.suggestions import suggest
from core.league.state import League
from core.numbers import say_n

_PER_MESSAGE = 20


@shows(notices.Digest)
def digest(league: League, notice: notices.Digest, _now: int) -> list[Message]:
    current = notice.round <= league.round and league.rounds[notice.round].log == notice.log
    games = [
        game
        for game in league.games_in(notice.round)
        if cases.digest_for(league, game) == notice.deadline and current
    ]
    ruled = [game for game in games if cases.is_in_the_digest(game)]
    waiting = sum(cases.left_at_the_deadline(league, game) for game in games)
    title = f"**{escape(league.home.name)}, {league.round_words(notice.round)}**"
    if not ruled and not waiting:
        text = say("{heading}: every game that was listed here has since been dealt with.", heading=title)
        return [Message(text, outdated=True)]
    news = [
        say_n("I ruled {count} game.", "I ruled {count} games.", len(ruled)) if ruled else "",
        say_n("**{count} game needs you.**", "**{count} games need you.**", waiting) if waiting else "",
    ]
    if notice.deadline > 0:
        title = say("{heading}, at the deadline", heading=title)
    heading = f"{title}: {' '.join(filter(None, news))}"
    first, *rest = (
        _part(league, ruled[at : at + _PER_MESSAGE], at) for at in range(0, len(ruled) or 1, _PER_MESSAGE)
    )
    rule = [Button(say("Rule on them"), action("queue", league.id, 0), Style.primary)] if waiting else []
    first = replace(first, rows=[rule, *first.rows])
    # A claim granted in mid-week is for their information. The deadline brings the one ping.
    return [
        to_moderators(league, heading, first) if notice.deadline > 0 else replace(first, content=heading),
        *rest,
    ]


def _part(league: League, games: Sequence[Game], before: int) -> Message:
    numbered = dict(enumerate(games, before + 1))
    lines = [f"{number}. {clip(_line(league, game), 195)}" for number, game in numbered.items()]
    return Message(
        embed=card(say("Ruled automatically"), *lines) if lines else None, rows=[_undoing(league, numbered)]
    )


def _line(league: League, game: Game) -> str:
    if game.decision is None:
        return say("{game} is postponed, by the league's rule.", game=escape(league.title(game)))
    if game.decision.basis is Basis.UNPLAYED:
        return say("{result}, by the league's rule.", result=result_words(league, game, game.decision.result))
    claimed = game.decision.basis is Basis.NO_SHOW
    why = say("Nobody objected to the claim.") if claimed else prose(suggest(league, game).reason)
    return f"{result_words(league, game, game.decision.result)}. {why}"


def _undoing(league: League, numbered: dict[int, Game]) -> Row:
    labels = {
        f"{game.id}:{cases.ruled_in(game)}": say(
            "Undo {number}: {game}", number=number, game=shorten(league.title(game), 28)
        )
        for number, game in numbered.items()
    }
    if len(labels) > 5:
        return [Menu(say("Undo a ruling"), action("reopen", league.id), list(labels.items()))]
    return [Button(label, action("reopen", league.id, ruling)) for ruling, label in labels.items()]


@shows(notices.HeldForfeits)
def held(league: League, notice: notices.HeldForfeits, _now: int) -> Message:
    title = f"**{escape(league.home.name)}, {league.round_words(notice.round)}**"
    if not (games := forfeits.held(league, notice.round, notice.log)):
        text = say("{heading}: the forfeits that I held back have been dealt with.", heading=title)
        return Message(text, outdated=True)
    text = f"{title}: " + say_n(
        "I held back **{count} forfeit**, as most of the round's games would be forfeited. "
        "Did something keep the players away? If not, go ahead.",
        "I held back **{count} forfeits**, as most of the round's games would be forfeited. "
        "Did something keep the players away? If not, go ahead.",
        len(games),
    )
    lines = [f"- {result_words(league, game, forfeits.result_of(league, game))}" for game in games]
    go_ahead = action("go_ahead", league.id, notice.round, notice.log)
    buttons = [
        Button(say_n("Forfeit {count} game", "Forfeit {count} games", len(games)), go_ahead, Style.danger),
        Button(say("Look at them"), action("cases", league.id)),
    ]
    return to_moderators(
        league, text, Message(embed=card(say("What I would rule"), fitted(lines, 400)), rows=[buttons])
    )


@button("go_ahead", Access.MODERATOR)
async def go_ahead(ctx: Context, round_number: int, log: int) -> Message:
    games = await ctx.apply(forfeits.go_ahead, round_number, log)
    return Message(
        say_n(
            "I am going ahead with {count} game, and will list each ruling with an Undo. "
            "A player whose time to answer is still running keeps it.",
            "I am going ahead with {count} games, and will list each ruling with an Undo. "
            "A player whose time to answer is still running keeps it.",
            len(games),
        )
    )
