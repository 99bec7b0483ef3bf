"""The ruling card: the facts of one game, a suggestion, and a button for each outcome."""

from collections.abc import Iterator

from bot.cogs.results import cards as result_cards
from bot.render.audience import to_moderators
from bot.render.message import Button, Message, Row, Style, action, card
from bot.render.notices import shows
from bot.render.text import clip, escape, evidence, name, prose, shorten, when
from core.league import notices
from core.league.model import Game
from core.league.results import Verdict
from core.league.rules.no_shows.strikes import strikes
from core.league.rules.rulings import cases
from core.league.rules.rulings.cases import Trouble
from core.league.rules.rulings.suggestions import Suggestion, suggest
from core.league.settings import timings
from core.league.state import League
from core.numbers import counted
from core.times import spell_duration


def ruling_card(league: League, game: Game) -> Message:
    suggestion, trouble = suggest(league, game), cases.trouble(league, game)
    advice = (
        result_cards.sentence(league, game, suggestion.result) if suggestion.result else "give them more time"
    )
    embed = card(
        f"Round {game.round}: {escape(league.title(game))}",
        f"**{trouble.value.capitalize()}**" if trouble else "",
        clip("\n".join(filter(None, _facts(league, game))), 3400),
        f"\n**Suggested: {advice}.** {prose(suggestion.reason)}",
    )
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
    if league.home.moderator_channel:
        return to_moderators(league, f"**{escape(league.home.name)}**", ruling_card(league, game))
    button = Button("Rule on it", action("queue", league.id, game.id))
    line = Message(rows=[[button]], outdated=trouble is Trouble.OVERDUE)  # the deadline's notice lists those
    return to_moderators(league, f"{title} needs a moderator.", line)


def _quote(league: League, note: int | None) -> str:
    return f": “{escape(text)}”" if (text := league.note(note)) else "."


def _facts(league: League, game: Game) -> Iterator[str]:
    for entry in game.sides:
        if report := game.report_by(entry):
            yield f"{name(league, entry)} reports: {result_cards.sentence(league, game, report.result)}."
            yield evidence(league, report.evidence)
    if not game.reports:
        yield "Neither player has reported."
    if game.dispute and game.dispute.note:
        yield f"{name(league, game.dispute.by)} disputes it{_quote(league, game.dispute.note)}"
        yield evidence(league, game.dispute.evidence)
    if claim := game.claim:
        yield f"{name(league, claim.by)} claims {'a missed time' if claim.missed else 'that no answer came'}."
        if claim.objected:
            yield f"{name(league, game.opponent_of(claim.by))} objects{_quote(league, claim.note)}"
    if game.call:
        yield f"{name(league, game.call.by)} calls for a moderator{_quote(league, game.call.note)}"
    counts = strikes(league, *game.sides)
    for entry in game.sides:
        yield f"\n**{name(league, entry)}**, {counted(counts[entry], 'strike')}"
        yield from _effort(league, game, entry)


def _effort(league: League, game: Game, entry: int) -> Iterator[str]:
    offers = [offer for offer in game.offers if offer.by == entry]
    if offers:
        earlier = f" and {len(offers) - 4} more" if len(offers) > 4 else ""
        yield f"Offered {', '.join(when(offer.time, 'f') for offer in offers[-4:])}{earlier}."
    else:
        yield "Offered no time." if league.player(entry).account else "A guest, who cannot use the bot."
    if (agreed := game.agreed) is None:
        return
    if agreed.by != entry:
        yield f"Accepted {when(agreed.time, 'f')}."
    arrival = game.arrival_of(entry)
    yield f"Was here at {when(arrival.at, 't')}." if arrival else "Has not pressed I'm here."


def _buttons(league: League, game: Game, suggestion: Suggestion) -> list[Row]:
    """The suggested one is green."""
    first, second = game.sides

    def button(label: str, entry: int, verdict: Verdict) -> Button:
        suggested = (
            suggestion.result and suggestion.result.outcomes == game.turned(verdict.result(), entry).outcomes
        )
        text = label.format(shorten(league.name(entry), 20))
        return Button(text, action("rule", league.id, game.id, entry, verdict), _style(bool(suggested)))

    def row(label: str, verdict: Verdict, *middle: Button) -> Row:
        return [button(label, first, verdict), *middle, button(label, second, verdict)]

    more = timings.usual_extension(league.settings)
    extend = action("extend", league.id, game.id, more, league.deadline_of(game) or 0)
    time = [Button(f"Extend by {spell_duration(more)}", extend, _style(suggestion.result is None))]
    if game.call:
        time.append(Button("Dismiss call", action("dismiss", league.id, game.id)))
    forfeits = row("{} forfeits", Verdict.FORFEIT_LOSS, button("Both forfeit", first, Verdict.DOUBLE_FORFEIT))
    stage = league.stage_of(game.round)
    if stage.has_postponements and not game.postponed:
        time.append(Button("Postpone", action("postpone", league.id, game.id)))
    if not stage.has_draws:
        return [row("{} wins", Verdict.WIN), forfeits, time]
    return [
        row("{} wins", Verdict.WIN, button("Draw", first, Verdict.DRAW)),
        forfeits,
        row("½ to {}", Verdict.HALF_POINT, button("Unplayed draw", first, Verdict.UNPLAYED_DRAW)),
        time,
    ]


def _style(suggested: bool) -> Style:
    return Style.success if suggested else Style.secondary
