"""/player: one player's season, round by round."""

from bot.cogs.registration.cards import STATUS_WORDS, bye, details
from bot.cogs.rulings.cards import adjusted
from bot.cogs.standings.rank_plot import rank_plot
from bot.render.message import Message, action, card
from bot.render.paging import Page, pack
from bot.render.text import escape, links_of, name
from core.league.crosstable import Crosstable
from core.league.model import Game
from core.league.rules.no_shows.strikes import strikes, struck
from core.league.settings.kinds import BYE
from core.league.state import League
from core.league.text.byes import OUTCOME_WORDS
from core.numbers import counted
from core.tournament import Outcome

_AGAINST = {
    Outcome.WIN: "beat",
    Outcome.DRAW: "drew with",
    Outcome.LOSS: "lost to",
    Outcome.FORFEIT_WIN: "won by forfeit against",
    Outcome.FORFEIT_LOSS: "forfeited against",
    Outcome.HALF_BYE: "a draw's points, unplayed, against",
    Outcome.ZERO_BYE: "no points, unplayed, against",
}


def season(league: League, entry: int, page: int = 0) -> Message:
    table, own = Crosstable(league), league.entries[entry]
    lines = [
        details(league, entry),
        "" if own.active else f"{name(league, entry)} {STATUS_WORDS[own.status]}.",
    ]
    if row := next((row for row in table.placing if row.number == table.numbers.get(entry)), None):
        rank = f"{'Shared rank' if row.shared else 'Rank'} **{row.rank}** of {len(table.standings)}"
        lines.insert(0, f"{rank} · {counted(row.points, 'point')} · start number {row.number}")
    if count := strikes(league, entry)[entry]:
        lines.append(f"{counted(count, 'strike')} for not turning up.")
    rounds = [
        f"**{league.stage_of(number).short_round_name(number)}** {_round(league, entry, number)}"
        for number in league.rounds
        if league.stage_of(number).has_table or league.game_of(entry, number)
    ]
    rounds += [
        f"**R{number}** booked: {bye(league, entry, number)}"
        for number in sorted(own.bookings)
        if number > league.round
    ]
    rounds += [f"Points {adjusted(league, it)}" for it in own.adjustments]
    shown = Page([it for group in pack(rounds, 3500) for it in _in_fifteens(group)], page, 1)
    embed = card(
        f"{name(league, entry)} · {escape(league.home.name)}", *lines, *shown.items[0], footer=shown.label
    )
    buttons = shown.buttons(lambda to: action("season", league.id, entry, to))
    return Message(embed=embed, rows=[buttons], picture=rank_plot(table, entry))


def _in_fifteens(lines: list[str]) -> list[list[str]]:
    return [lines[start : start + 15] for start in range(0, len(lines) or 1, 15)]


def _round(league: League, entry: int, number: int) -> str:
    if game := league.game_of(entry, number):
        return f"{_game(league, game, entry)} {links_of(league, game)}".strip()
    outcome = league.bye_of(entry, number)
    if league.table_stage.everyone_meets and not outcome:
        return "no game"
    if any(
        it.replaced and entry in struck(it) for it in map(league.games.get, league.rounds[number].games) if it
    ):
        return "missed, so the opponent played somebody else"
    if outcome and entry not in league.rounds[number].byes:
        return "not yet entered" + ("" if outcome is Outcome.ZERO_BYE else f", worth a {BYE.show(outcome)}")
    return OUTCOME_WORDS[outcome] if outcome else "not playing"


def _game(league: League, game: Game, entry: int) -> str:
    opponent = name(league, game.opponent_of(entry))
    colour = f" ({'White' if entry == game.first else 'Black'})" if league.settings.colours else ""
    if game.decision is None:
        return f"against {opponent}{colour}: no result yet"
    result = game.turned(game.decision.result, entry)
    return f"{_AGAINST[result.first]} {opponent}{f' {result.score}' if result.score else ''}{colour}"
