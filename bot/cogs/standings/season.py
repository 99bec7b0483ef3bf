"""/player: one player's season, round by round."""

from collections.abc import Iterator

from bot.cogs.ratings.career import Profile, rating_chart, summary
from bot.cogs.standings import team_season
from bot.cogs.standings.rank_plot import rank_plot
from bot.cogs.standings.why import knockout_run
from bot.render.message import Button, Message, action, card
from bot.render.paging import Page, screenfuls
from bot.render.text import escape
from bot.views.game import links_of
from bot.views.people import STATUS_WORDS, adjusted, bye_words, name, player_details
from core.league.careers.digest import rated_as
from core.league.crosstable import Crosstable
from core.league.groups import group_name
from core.league.model import Game
from core.league.rules.no_shows.strikes import strikes, struck
from core.league.settings.kinds import BYE
from core.league.state import League
from core.league.text.byes import OUTCOME_WORDS
from core.numbers import counted
from core.tournament import Outcome

_UNDER_THE_PLOT = 18  # lines of a phone's screen
_AGAINST = {
    Outcome.WIN: "beat",
    Outcome.DRAW: "drew with",
    Outcome.LOSS: "lost to",
    Outcome.FORFEIT_WIN: "won by forfeit against",
    Outcome.FORFEIT_LOSS: "forfeited against",
    Outcome.HALF_BYE: "got a draw's points without playing",
    Outcome.ZERO_BYE: "got no points, and did not play",
}


def season(league: League, entry: int, page: int = 0, profile: Profile | None = None) -> Message:
    """A member of a team that plays as one side has its games."""
    own, ranked, side = league.entries[entry], league.competitor_for(entry), rated_as(league, entry)
    table = Crosstable(league).of(ranked)
    lines = [
        *(_standing(table, entry) if league.competes(entry) else _in_a_team(table, entry)),
        "" if own.active else f"{name(league, entry)} {STATUS_WORDS[own.status]}.",
    ]
    if count := strikes(league, entry)[entry]:
        lines.append(f"{counted(count, 'strike')} for not turning up.")
    lines += summary(profile) if profile else ()
    rounds = [
        f"**{league.stage_of(number).short_round_name(number)}** {words}"
        for number in league.rounds
        if (words := _round(league, side, number))
    ]
    rounds += [
        f"**R{number}** booked: {bye_words(league, side, number)}"
        for number in sorted(league.entries[side].bookings)
        if number > league.round and (league.competes(side) or number not in league.rounds)
    ]
    rounds += [f"Points {adjusted(league, it)}" for it in own.adjustments]
    shown = Page(screenfuls([*lines, *rounds], _UNDER_THE_PLOT), page, 1)
    embed = card(f"{name(league, entry)} · {escape(league.home.name)}", *shown.items[0], footer=shown.label)
    buttons = shown.buttons(lambda to: action("season", league.id, entry, to))
    picture = rank_plot(table, ranked)
    if ranked != entry:
        buttons.insert(0, Button("Team", action("team", league.id, ranked)))
    if profile:
        buttons.insert(0, Button("Career", action("career", league.id, entry, 0)))
        picture = picture or rating_chart(profile)
    return Message(embed=embed, rows=[buttons], picture=picture)


def _in_a_team(table: Crosstable, entry: int) -> Iterator[str]:
    league, team = table.league, table.league.competitor_for(entry)
    yield " · ".join(filter(None, (team_season.role(league, entry), player_details(league, entry))))
    if league.round and team in table.numbers:
        *place, _start_number = _standing(table, team)
        yield f"{name(league, team)}: {' · '.join(filter(None, place))}"


def _standing(table: Crosstable, entry: int) -> Iterator[str]:
    league = table.league
    row = next((row for row in table.standings if row.number == table.numbers.get(entry)), None)
    if row is None:
        yield player_details(league, entry)
        return
    cut = " before the cut" if league.stage.has_bracket else ""
    if cut:
        run = escape(knockout_run(table, entry))
        yield f"**{run[0].upper()}{run[1:]}**"
    rank = f"{'Shared rank' if row.shared else 'Rank'} **{row.rank}** of {len(table.standings)}"
    rank += f" in {group_name(table.group)}" if table.group else ""
    yield f"{rank}{cut} · {counted(row.points, 'point')}" if league.table_rounds else ""
    yield ", ".join(filter(None, (f"Start number {row.number}", player_details(league, entry))))


def _round(league: League, entry: int, number: int) -> str:
    """Empty where there is nothing to say."""
    games = league.meetings_in(number) if entry in league.teams else league.games_in(number)
    if game := next((it for it in games if entry in it.sides), None):
        board = f"{team_season.board_of(league, game, entry)}, " if game.board else ""
        return f"{board}{_game(league, game, entry)} {links_of(league, game)}".strip()
    if not league.competes(entry):
        return team_season.without_a_game(league, entry, number)
    if not league.stage_of(number).has_table:
        return ""
    outcome = league.bye_of(entry, number)
    if league.table_stage.everyone_meets and not outcome:
        return "no game"
    paired = (league.games.get(it) for it in league.rounds[number].games)  # void games too
    if any(it and it.replaced and entry in struck(it) for it in paired):
        return "missed, so the opponent played somebody else"
    if outcome and entry not in league.rounds[number].byes:
        return "not yet entered" + ("" if outcome is Outcome.ZERO_BYE else f", worth a {BYE.show(outcome)}")
    if entry in league.rounds[number].byes_to_claim:
        return "the bye, not claimed"
    return OUTCOME_WORDS[outcome] if outcome else "not playing"


def _game(league: League, game: Game, entry: int) -> str:
    """The colour comes first, since after a name it would read as the opponent's."""
    opponent = name(league, game.opponent_of(entry))
    colour = f"as {'White' if entry == game.first else 'Black'}, " if league.settings.colours else ""
    if game.decision is None:
        return f"{colour}against {opponent}: no result yet"
    result = game.turned(game.decision.result, entry)
    return (
        f"{colour if result.played else ''}{_AGAINST[result.first]} {opponent} {result.score or ''}".strip()
    )
