"""The ruling card: the facts of one game, a suggestion, and a button for each outcome."""

from dataclasses import replace
from functools import partial

from bot.cogs.results import cards as result_cards
from bot.cogs.rulings.facts import facts_of
from bot.render.audience import to_moderators
from bot.render.message import Button, Message, Row, Style, action, card
from bot.render.notices import shows
from bot.render.text import clip, escape, prose, shorten
from core.league import notices
from core.league.model import Game
from core.league.results import Verdict
from core.league.rules.rulings import cases
from core.league.rules.rulings.suggestions import Suggestion, suggest
from core.league.settings import timings
from core.league.state import League
from core.league.text.results import result_sentence
from core.times import spell_duration


def ruling_card(league: League, game: Game) -> Message:
    trouble = cases.trouble(league, game)
    title, heading = (
        f"Round {game.round}: {escape(league.title(game))}",
        f"**{trouble.value.capitalize()}**" if trouble else "",
    )
    facts = clip("\n".join(filter(None, facts_of(league, game))), 3300)
    thread = (
        f"[Read the thread](https://discord.com/channels/{league.home.server}/{league.threads[game.id]})"
        if game.id in league.threads
        else ""
    )
    if game.decision:
        return Message(embed=card(title, heading, facts, thread), rows=[_amendment_buttons(league, game)])
    suggestion = suggest(league, game)
    advice = "ask both for evidence" if suggestion.ask else "give them more time"
    if suggestion.result:
        advice = result_cards.sentence(league, game, suggestion.result)
    embed = card(title, heading, facts, thread, f"\n**Suggested: {advice}.** {prose(suggestion.reason)}")
    return Message(embed=embed, rows=_buttons(league, game, suggestion))


@shows(notices.RulingCard)
def case(league: League, notice: notices.RulingCard, _now: int) -> Message:
    """For the moderators' channel. Without one, the league's channel gets a line that gives nothing away."""
    game = league.games.get(notice.game)
    if game is None:
        return Message("This game is no longer part of the league.", outdated=True)
    trouble, title = cases.trouble(league, game), f"Round {game.round}, {escape(league.title(game))}"
    if trouble is None or notice.case != game.cases:
        return Message(
            f"{title}: {result_cards.state(league, game) if game.decision else 'dealt with.'}", outdated=True
        )
    in_the_digest = not cases.pings_by_itself(league, game)
    if league.home.moderator_channel:
        shown, heading = ruling_card(league, game), f"**{escape(league.home.name)}**"
        return replace(shown, content=heading) if in_the_digest else to_moderators(league, heading, shown)
    button = Button("Rule on it", action("queue", league.id, game.id))
    return to_moderators(
        league, f"{title} needs a moderator.", Message(rows=[[button]], outdated=in_the_digest)
    )


def _buttons(league: League, game: Game, suggestion: Suggestion) -> list[Row]:
    """The suggested one is green."""
    first, second = game.sides
    versions = _versions(league, game, suggestion) if game.dispute else []

    def button(label: str, entry: int, verdict: Verdict) -> Button:
        suggested = (
            suggestion.result and suggestion.result.outcomes == game.turned(verdict.result(), entry).outcomes
        )
        text = label.format(shorten(league.name(entry), 20))
        return Button(
            text, action("rule", league.id, game.id, entry, verdict), _style(bool(suggested) and not versions)
        )

    def row(label: str, verdict: Verdict, *middle: Button) -> Row:
        return [button(label, first, verdict), *middle, button(label, second, verdict)]

    ask = Button("Ask both for evidence", action("want_evidence", league.id, game.id), _style(suggestion.ask))
    more = timings.usual_extension(league.timings(game))
    extend = action("extend", league.id, game.id, more, league.deadline_of(game) or 0)
    time = [ask] if game.dispute or suggestion.ask else []
    if not game.dispute:  # more time would bring the same card back
        time.append(
            Button(
                f"Extend by {spell_duration(more)}", extend, _style(not (suggestion.result or suggestion.ask))
            )
        )
    if game.call:
        time.append(Button("Dismiss call", action("dismiss", league.id, game.id)))
    forfeits = row("{} forfeits", Verdict.FORFEIT_LOSS, button("Both forfeit", first, Verdict.DOUBLE_FORFEIT))
    stage = league.stage_of(game.round)
    if stage.has_postponements and (game.carried or not game.postponed):
        time.append(Button("Postpone", action("postpone", league.id, game.id)))
    if not stage.has_draws:
        return [versions, row("{} wins", Verdict.WIN), forfeits, time]
    return [
        versions,
        row("{} wins", Verdict.WIN, button("Draw", first, Verdict.DRAW)),
        forfeits,
        []
        if versions
        else row("½ to {}", Verdict.HALF_POINT, button("Unplayed draw", first, Verdict.UNPLAYED_DRAW)),
        time,
    ]


def _versions(league: League, game: Game, suggestion: Suggestion) -> Row:
    return [
        Button(
            f"As {shorten(league.name(side), 16)} says: "
            f"{shorten(result_sentence(league, game, report.result), 45)}",
            action("uphold", league.id, game.id, report.id),
            _style(suggestion.result == report.result),
        )
        for side in game.sides
        if (report := game.report_by(side))
    ]


def _amendment_buttons(league: League, game: Game) -> Row:
    assert game.amendment
    said = shorten(result_sentence(league, game, game.amendment.result), 60)
    settle = partial(action, "settle", league.id, game.id, game.amendment.id)
    return [
        Button(f"Correct it: {said}", settle(1), _style(bool(game.amendment.agreed))),
        Button("Keep the result", settle(0)),
    ]


def _style(suggested: bool) -> Style:
    return Style.success if suggested else Style.secondary
