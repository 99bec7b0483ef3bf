"""The card for a game that needs a ruling: its facts, a suggestion, and a way to give any outcome."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from bot.cogs.games.amendments import proposal
from bot.cogs.sites import game_cards
from bot.render.message import Button, Message, Style, action, card, more
from bot.render.notices import shows
from bot.render.text import capital, clip, escape, linked, prose, shorten, shorten_name, when
from bot.views.game import TROUBLES, decision_words, game_state, result_words, thread_link
from bot.views.people import briefly, name, to_moderators
from core.language import Saying, say
from core.league import notices
from core.league.model import Game
from core.league.results import Result, Verdict
from core.league.rules.no_shows.strikes import strikes
from core.league.rules.rulings import cases
from core.league.rules.rulings.decisions import with_known_numbers
from core.league.rules.rulings.suggestions import Suggestion
from core.league.settings import timings
from core.league.state import League
from core.league.text.outcomes import numbers_of, reason_for, result_sentence
from core.numbers import say_n
from core.times import spell_duration
from core.tournament import Outcome

_OUTCOMES = {  # one with a name in it is offered for each player
    Saying("{player} wins"): Verdict.WIN,
    Saying("Draw", "a result"): Verdict.DRAW,
    Saying("{player} forfeits"): Verdict.FORFEIT_LOSS,
    Saying("Both forfeit"): Verdict.DOUBLE_FORFEIT,
    Saying("Unplayed draw"): Verdict.UNPLAYED_DRAW,
    Saying("½ to {player}, unplayed"): Verdict.HALF_POINT,
    Saying("No points, no strikes"): Verdict.NO_POINTS,
}


def ruling_card(league: League, game: Game, now: int, other_games: Sequence[Button] = ()) -> Message:
    """It has at most four controls."""
    trouble = cases.trouble(league, game)
    title = f"{league.round_title(game.round)}: {escape(league.title(game))}"
    league = briefly(league, game)
    lines = [
        f"**{capital(str(TROUBLES[trouble]))}**" if trouble else "",
        thread_link(league, game, say("Read the thread")),
        clip("\n".join(filter(None, facts_of(league, game))), 3300),
    ]
    rest: list[Button] = []
    if game.decision:
        main = _amendment_buttons(league, game)
    else:
        suggestion = cases.advice(league, game, now)
        lines.append(f"\n**{_step(league, game, suggestion)}** {prose(suggestion.reason)}")
        main, rest = _buttons(league, game, suggestion)
    if len(main) < 3:
        menus = [more(say("Other ruling"), rest), more(say("Another game"), other_games)]
    else:
        menus = [
            more(say("Other ruling or game") if other_games else say("Other ruling"), [*rest, *other_games])
        ]
    return Message(embed=card(title, *lines), rows=[main, *menus])


def _step(league: League, game: Game, suggestion: Suggestion) -> str:
    if suggestion.result:
        return say("Suggested: {result}.", result=result_words(league, game, suggestion.result))
    if suggestion.wait:
        return say("Suggested: wait.")
    return (
        say("Suggested: ask both for evidence.") if suggestion.ask else say("Suggested: give them more time.")
    )


@shows(notices.RulingCard)
def case(league: League, notice: notices.RulingCard, now: int) -> Message:
    """The card goes to the moderators' channel.

    Without one, the league's channel gets a line that gives nothing away.
    """
    game = league.games.get(notice.game)
    if game is None:
        return Message(say("This game is no longer part of the league."), outdated=True)
    trouble = cases.trouble(league, game)
    title = f"{league.round_title(game.round)}, {escape(league.title(game))}"
    if trouble is None or notice.case != game.cases:
        state = (
            game_state(league, game) if game.decision else say("dealt with.", "a game that needed a ruling")
        )
        return Message(f"{title}: {state}", outdated=True)
    in_the_digest = not cases.pings_by_itself(league, game)
    if league.home.moderator_channel:
        shown, heading = ruling_card(league, game, now), f"**{escape(league.home.name)}**"
        return replace(shown, content=heading) if in_the_digest else to_moderators(league, heading, shown)
    button = Button(say("Rule on it"), action("queue", league.id, game.id))
    return to_moderators(
        league,
        say("{game} needs a moderator.", game=title),
        Message(rows=[[button]], outdated=in_the_digest),
    )


def _buttons(league: League, game: Game, suggestion: Suggestion) -> tuple[list[Button], list[Button]]:
    """Returns the buttons to show, with the suggested one in green, and those for the menu."""
    ask = Button(
        say("Ask both for evidence"), action("want_evidence", league.id, game.id), _style(suggestion.ask)
    )
    length = timings.usual_extension(league.timings(game))
    extend = Button(
        say("Extend by {duration}", duration=spell_duration(length)),
        action("extend", league.id, game.id, length, league.deadline_of(game) or 0),
        _style(not (suggestion.result or suggestion.ask or suggestion.wait)),
    )
    rest = list(_outcomes(league, game, None if game.dispute else suggestion.result))
    if league.stage_of(game.round).has_postponements and (game.carried or not game.postponed):
        rest.append(Button(say("Postpone"), action("postpone", league.id, game.id)))
    if game.made:
        rest.append(Button(say("Let it lapse"), action("call_off", league.id, game.id)))
    dismiss = (
        [Button(say("Dismiss call", "a call for a moderator"), action("dismiss", league.id, game.id))]
        if game.call
        else []
    )
    if game.dispute:  # more time would bring the same card back
        shown = _versions(league, game, suggestion)
        if all(
            button.style is not Style.success for button in shown
        ):  # a site may show what neither has reported
            shown[:0] = (
                button
                for button in _outcomes(league, game, suggestion.result)
                if button.style is Style.success
            )
        shown.append(ask)
        return shown[:3], [*shown[3:], *rest, *dismiss]
    ranked = sorted([*dismiss, extend, ask, *rest], key=lambda button: button.style is not Style.success)
    return ranked[:2], ranked[2:]


def _outcomes(league: League, game: Game, suggested: Result | None) -> Iterator[Button]:
    draws = league.stage_of(game.round).has_draws
    for label, verdict in _OUTCOMES.items():
        if not draws and verdict in (Verdict.DRAW, Verdict.HALF_POINT, Verdict.UNPLAYED_DRAW):
            continue
        sides = game.sides if "{player}" in label.english else [game.first]
        for entry in sides:
            result = with_known_numbers(game, game.turned(verdict.result(), entry))
            unknown = (
                league.settings.ranks_by_numbers and result.played and not (result.score or result.tallies)
            )
            yield Button(
                label(player=shorten_name(league.name(entry), 20)),
                action("ask_numbers" if unknown else "rule", league.id, game.id, entry, verdict),
                _style(suggested is not None and suggested.outcomes == result.outcomes),
            )


def _versions(league: League, game: Game, suggestion: Suggestion) -> list[Button]:
    return [
        Button(
            clip(
                say(
                    "As {player} says: {result}",
                    player=shorten(league.name(side), 16),
                    result=_own_version(game.turned(report.result, side)),
                ),
                80,
            ),
            action("uphold", league.id, game.id, report.id),
            _style(suggestion.result == report.result),
        )
        for side in game.sides
        if (report := game.report_by(side))
    ]


def _own_version(result: Result) -> str:
    words = {
        Outcome.WIN: say("they won", "one player"),
        Outcome.LOSS: say("they lost", "one player"),
    }.get(result.first, say("a draw", "a result"))
    return words + numbers_of(result)


def _amendment_buttons(league: League, game: Game) -> list[Button]:
    amendment = game.amendment
    assert amendment
    settle = partial(action, "settle", league.id, game.id, amendment.id)

    def label(result: Result) -> str:
        return say("Correct it: {result}", result=shorten(result_sentence(league, game, result), 60))

    return [
        Button(label(amendment.result), settle(1), _style(bool(amendment.agreed))),
        *([Button(label(amendment.rival), settle(1, 1))] if amendment.rival and not amendment.agreed else []),
        Button(say("Keep the result"), settle(0)),
    ]


def _style(suggested: bool) -> Style:
    return Style.success if suggested else Style.secondary


def _quoting(deed: str, text: str) -> str:
    return f"{deed}: “{escape(text)}”" if text else f"{deed}."


def facts_of(league: League, game: Game) -> Iterator[str]:
    yield from _decided(league, game) if game.decision else _claims(league, game)
    yield from game_cards.seen_lines(league, game)
    counts = strikes(league, *game.sides)
    for entry in game.sides:
        given = dict.fromkeys(
            league.note(evidence.note) for evidence in game.all_evidence if evidence.by == entry
        )
        facts = [
            _writing(game, entry),
            *(() if game.dispute else _effort(league, game, entry)),
            say_n("{count} strike.", "{count} strikes.", counts[entry]) if counts[entry] else "",
            say("Evidence: {links}", links=linked(" ".join(given))) if any(given) else "",
        ]
        yield f"- **{name(league, entry)}**: " + (" ".join(filter(None, facts)) or say("No strikes."))


def _decided(league: League, game: Game) -> Iterator[str]:
    yield decision_words(league, game)
    if amendment := game.amendment:
        yield proposal(league, game, amendment)
        if amendment.agreed is None and not amendment.rival:
            yield say("{player} has not answered.", player=name(league, game.opponent_of(amendment.by)))


def _claims(league: League, game: Game) -> Iterator[str]:
    for entry in game.sides:
        if report := game.report_by(entry):
            yield say(
                "{player} reports: {result}.",
                player=name(league, entry),
                result=result_words(league, game, report.result),
            )
    if not game.reports:
        yield say("Neither player has reported.")
    if game.dispute and (game.dispute.note or game.dispute.disowns):
        disputes = say("{player} disputes it", "a report", player=name(league, game.dispute.by))
        yield _quoting(disputes, reason_for(league, game.dispute))
    if claim := game.claim:
        yield (
            say("{player} claims a missed time.", player=name(league, claim.by))
            if claim.missed
            else say("{player} claims that no answer came.", player=name(league, claim.by))
        )
        if claim.objected:
            objects = say("{player} objects", player=name(league, game.opponent_of(claim.by)))
            yield _quoting(objects, league.note(claim.note))
    if game.talk and game.talk.unreadable and (game.reports or (game.claim and game.claim.objected)):
        yield say("I could not read their thread.")
    if game.call:
        calls = say("{player} calls for a moderator", player=name(league, game.call.by))
        yield _quoting(calls, league.note(game.call.note))
    if game.evidence_asked:
        yield say("Both were asked for evidence {in_time}.", in_time=when(game.evidence_asked, "R"))


def _writing(game: Game, entry: int) -> str:
    if game.talk is None or game.talk.unreadable:
        return ""
    if wrote := game.talk.by(entry):
        return say_n(
            "Wrote {count} message, the last on {time}.",
            "Wrote {count} messages, the last on {time}.",
            wrote.messages,
            time=when(wrote.last, "f"),
        )
    return say("Wrote nothing.")


def _effort(league: League, game: Game, entry: int) -> Iterator[str]:
    if early := game.early_claim_by(entry):
        yield say("Tried to claim a no-show on {time}, too early.", time=when(early.at, "f"))
    yield say("Says that it was played.") if entry in game.said_played else ""
    yield say("Asked for more time.") if entry in game.want_time else ""
    offers = [offer for offer in game.offers if offer.by == entry]
    if len(offers) > 1:
        yield say_n(
            "Offered {time}, after {count} other offer.",
            "Offered {time}, after {count} other offers.",
            len(offers) - 1,
            time=when(offers[-1].time, "f"),
        )
    elif offers:
        yield say("Offered {time}.", "a player did, as a time to play", time=when(offers[0].time, "f"))
    else:
        yield (
            say("Offered no time.") if league.accounts_of(entry) else say("A guest, who cannot use the bot.")
        )
    if (agreed := game.agreed) is None:
        return
    if game.has_a_set_time:
        yield say("Was to play at the set time, {time}.", time=when(agreed.time, "f"))
    elif agreed.by != entry:
        yield say("Accepted {time}.", "a player did, as a time to play", time=when(agreed.time, "f"))
    arrival = game.arrival_of(entry)
    yield (
        say("Was here at {time}.", time=when(arrival.at, "t"))
        if arrival
        else say("Has not pressed I'm here.")
    )
