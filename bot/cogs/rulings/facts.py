"""What a ruling card says of a game, and of each of its players."""

from collections.abc import Iterator

from bot.cogs.games.amendments import proposal
from bot.cogs.sites import game_cards
from bot.render.text import escape, linked, when
from bot.views.game import game_state, result_words
from bot.views.people import name
from core.league.model import Game
from core.league.rules.no_shows.strikes import strikes
from core.league.state import League
from core.numbers import counted


def _quote(league: League, note: int | None) -> str:
    return f": “{escape(text)}”" if (text := league.note(note)) else "."


def facts_of(league: League, game: Game) -> Iterator[str]:
    yield from _standing(league, game) if game.decision else _claims(league, game)
    yield from game_cards.seen_lines(league, game)
    counts = strikes(league, *game.sides)
    for entry in game.sides:
        given = dict.fromkeys(league.note(it.note) for it in game.all_evidence if it.by == entry)
        facts = [
            _writing(game, entry),
            *(() if game.dispute else _effort(league, game, entry)),
            f"{counted(counts[entry], 'strike')}." if counts[entry] else "",
            f"Evidence: {linked(' '.join(given))}" if any(given) else "",
        ]
        yield f"- **{name(league, entry)}**: {' '.join(filter(None, facts)) or 'No strikes.'}"


def _standing(league: League, game: Game) -> Iterator[str]:
    yield game_state(league, game).partition("\n")[0]
    if amendment := game.amendment:
        yield proposal(league, game, amendment)
        if amendment.agreed is None:
            yield f"{name(league, game.opponent_of(amendment.by))} has not answered."


def _claims(league: League, game: Game) -> Iterator[str]:
    for entry in game.sides:
        if report := game.report_by(entry):
            yield f"{name(league, entry)} reports: {result_words(league, game, report.result)}."
    if not game.reports:
        yield "Neither player has reported."
    if game.dispute and game.dispute.note:
        yield f"{name(league, game.dispute.by)} disputes it{_quote(league, game.dispute.note)}"
    if claim := game.claim:
        yield f"{name(league, claim.by)} claims {'a missed time' if claim.missed else 'that no answer came'}."
        if claim.objected:
            yield f"{name(league, game.opponent_of(claim.by))} objects{_quote(league, claim.note)}"
    if game.talk and game.talk.unreadable and (game.reports or (game.claim and game.claim.objected)):
        yield "I could not read their thread."
    if game.call:
        yield f"{name(league, game.call.by)} calls for a moderator{_quote(league, game.call.note)}"
    if game.evidence_asked:
        yield f"Both were asked for evidence {when(game.evidence_asked, 'R')}."


def _writing(game: Game, entry: int) -> str:
    if game.talk is None or game.talk.unreadable:
        return ""
    if wrote := game.talk.by(entry):
        return f"Wrote {counted(wrote.messages, 'message')}, the last on {when(wrote.last, 'f')}."
    return "Wrote nothing."


def _effort(league: League, game: Game, entry: int) -> Iterator[str]:
    if early := game.early_claim_by(entry):
        yield f"Tried to claim a no-show on {when(early.at, 'f')}, too early."
    yield "Says that it was played." if entry in game.said_played else ""
    yield "Asked for more time." if entry in game.want_time else ""
    offers = [offer for offer in game.offers if offer.by == entry]
    if offers:
        earlier = f", after {counted(len(offers) - 1, 'other offer')}" if len(offers) > 1 else ""
        yield f"Offered {when(offers[-1].time, 'f')}{earlier}."
    else:
        yield "Offered no time." if league.accounts_of(entry) else "A guest, who cannot use the bot."
    if (agreed := game.agreed) is None:
        return
    if agreed.by != entry:
        yield f"Accepted {when(agreed.time, 'f')}."
    arrival = game.arrival_of(entry)
    yield f"Was here at {when(arrival.at, 't')}." if arrival else "Has not pressed I'm here."
