"""/player: one player's season, round by round."""

from collections.abc import Iterator
from math import ceil

from bot.cogs.standings.ratings import Profile, profile_of, rating_chart, summary
from bot.cogs.standings.why import knockout_run
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.pictures.values import Name, Picture, Plot, Point
from bot.render.message import Button, Message, action, card
from bot.render.paging import Page, screenfuls
from bot.render.text import capital, escape
from bot.views.game import links_of
from bot.views.people import adjusted, bye_words, name, player_details
from bot.views.pods import names
from core.language import Saying, say
from core.league.careers.summary import rated_as
from core.league.groups import group_name
from core.league.model import Game, Pod, Status
from core.league.rules.no_shows.strikes import strikes, struck
from core.league.rules.teams.line_ups import team_of
from core.league.state import League
from core.league.table import LeagueRow, LeagueTable
from core.league.text.outcomes import WORDS, numbers_of
from core.league.text.pods import how_it_went
from core.numbers import rounded, say_n
from core.tournament import Outcome

_UNDER_THE_PLOT = 18  # lines of a phone's screen

# Each point ranks the whole field again, so a long or large league is plotted at every few rounds.
_MOST_POINTS, _FEWEST_POINTS = 24, 3
_MOST_RESULTS = 400_000  # read for one plot

_NOT_PLAYING = {
    Status.PENDING: Saying("{player} is waiting for a moderator's approval."),
    Status.DECLINED: Saying("{player} is not admitted."),
    Status.WAITING: Saying("{player} is on the waitlist."),
    Status.BENCHED: Saying("{player} is left out of the pairings for now."),
    Status.DROPPED: Saying("{player} is no longer in the league."),
    Status.DISQUALIFIED: Saying("{player} is disqualified."),
}
_AGAINST = {
    Outcome.WIN: Saying("beat {opponent}", "what a player did in a round"),
    Outcome.DRAW: Saying("drew with {opponent}", "what a player did in a round"),
    Outcome.LOSS: Saying("lost to {opponent}", "what a player did in a round"),
    Outcome.FORFEIT_WIN: Saying("won by forfeit against {opponent}"),
    Outcome.FORFEIT_LOSS: Saying("forfeited against {opponent}"),
    Outcome.HALF_BYE: Saying("got a draw's points without playing {opponent}"),
    Outcome.ZERO_BYE: Saying("got no points, and did not play {opponent}"),
}
_NOT_ENTERED = Saying("not yet entered", "the player had not joined by that round")
_BEFORE_ENTERING = {
    Outcome.FULL_BYE: Saying("not yet entered, worth a win"),
    Outcome.HALF_BYE: Saying("not yet entered, worth a draw"),
}
_TEAM_BYES = {
    Outcome.PAIRING_BYE: Saying("the team has the bye"),
    Outcome.FULL_BYE: Saying("the team has the round off, worth a win"),
    Outcome.HALF_BYE: Saying("the team has the round off, worth a draw"),
    Outcome.ZERO_BYE: Saying("the team has the round off, for no points"),
}


@button("season", Access.ANYONE, in_place=True)
async def show_season(ctx: Context, entry: int, page: int) -> Message:
    profile = await profile_of(ctx, entry) if ctx.league.home.series else None
    return await ctx.bot.turns.run(season_card, ctx.league, entry, page, profile)


def season_card(league: League, entry: int, page: int = 0, profile: Profile | None = None) -> Message:
    """A member of a team that plays as one side has its games."""
    own, ranked, side = league.entries[entry], league.competitor_for(entry), rated_as(league, entry)
    lines = [
        *(_place(league, entry) if league.competes(entry) else _in_a_team(league, entry)),
        "" if own.active else _NOT_PLAYING[own.status](player=name(league, entry)),
    ]
    if count := strikes(league, entry)[entry]:
        lines.append(
            say_n("{count} strike for not turning up.", "{count} strikes for not turning up.", count)
        )
    lines += summary(profile) if profile else ()
    in_no_round = sorted(
        filter(league.is_in_no_round, league.games_of(side)), key=lambda game: -game.result_at
    )
    rounds = [
        f"- {capital(_game(league, game, side))} {links_of(league, game)}".strip() for game in in_no_round
    ]
    rounds += [
        f"- {capital(_at_a_table(league, pod, entry))}" for pod in league.pods_of(entry)[::-1] if pod.made
    ]
    rounds += [
        f"**{league.stage_of(number).short_round_name(number)}** {words}"
        for number in league.rounds
        if league.stage_of(number).has_rounds and (words := _round(league, side, number))
    ]
    rounds += [
        say("**R{number}** booked: {bye}", number=number, bye=bye_words(league, side, number))
        for number in sorted(league.entries[side].bookings)
        if number > league.round and (league.competes(side) or number not in league.rounds)
    ]
    rounds += [
        say("Points {adjustment}", "like: Points +1 by a moderator", adjustment=adjusted(league, adjustment))
        for adjustment in own.adjustments
    ]
    shown = Page(screenfuls([*lines, *rounds], _UNDER_THE_PLOT), page, 1)
    embed = card(f"{name(league, entry)} · {escape(league.home.name)}", *shown.items[0], footer=shown.label)
    buttons = shown.buttons(lambda to: action("season", league.id, entry, to))
    picture = rank_plot(league, ranked)
    if ranked != entry:
        buttons.insert(0, Button(say("Team"), action("team", league.id, ranked)))
    if profile:
        buttons.insert(
            0, Button(say("Career", "a button: a player's seasons"), action("career", league.id, entry, 0))
        )
        picture = picture or rating_chart(profile)
    return Message(embed=embed, rows=[buttons], picture=picture)


def _in_a_team(league: League, entry: int) -> Iterator[str]:
    team = league.competitor_for(entry)
    yield " · ".join(filter(None, (role(league, entry), player_details(league, entry))))
    if league.round and team in league.table_stage.table().by_entry:
        *place, _start_number = _place(league, team)
        yield f"{name(league, team)}: {' · '.join(filter(None, place))}"


def _place(league: League, entry: int) -> Iterator[str]:
    table = league.table_stage.table().of(entry)
    row = table.by_entry.get(entry)
    if row is None:
        yield player_details(league, entry)
        return
    if league.stage.has_bracket:
        yield f"**{capital(escape(knockout_run(league, entry)))}**"
        points = say_n("{count} point before the cut", "{count} points before the cut", row.points)
    else:
        points = say_n("{count} point", "{count} points", row.points)
    yield f"{_rank(table, row)} · {points}" if league.table_rounds else ""
    if (lead := table.figures[0]).meaning and (value := row.value_of(lead)) is not None:
        yield f"{capital(lead.meaning)}: {rounded(value)}"
    yield (
        say_n("Needs {count} more game for a place.", "Needs {count} more games for a place.", row.needs)
        if row.needs
        else ""
    )
    yield ", ".join(
        filter(None, (say("Start number {number}", number=row.number), player_details(league, entry)))
    )


def _rank(table: LeagueTable, row: LeagueRow) -> str:
    rank, count = row.rank, len(table.rows)
    if not table.group:
        if row.shared:
            return say("Shared rank **{rank}** of {count}", rank=rank, count=count)
        return say("Rank **{rank}** of {count}", rank=rank, count=count)
    group = group_name(table.group)
    if row.shared:
        return say("Shared rank **{rank}** of {count} in {group}", rank=rank, count=count, group=group)
    return say("Rank **{rank}** of {count} in {group}", rank=rank, count=count, group=group)


def _round(league: League, entry: int, number: int) -> str:
    """The words are empty where there is nothing to say."""
    if pod := next((pod for pod in league.pods_of(entry) if pod.round == number), None):
        return _at_a_table(league, pod, entry)
    games = league.meetings_in(number) if entry in league.teams else league.games_in(number)
    for own in games if league.entries[entry].left else ():
        if seat := next((side for side in own.sides if side != entry == league.holder_in(own, side)), None):
            whose = say("in the seat that {player} now has", player=name(league, seat))
            return f"{_game(league, own, seat)}, {whose}"
    if game := next((other for other in games if entry in other.sides), None):
        board = f"{board_of(league, game, entry)}, " if game.board else ""
        return f"{board}{_game(league, game, entry)} {links_of(league, game)}".strip()
    if not league.competes(entry):
        return without_a_game(league, entry, number)
    if not league.stage_of(number).has_table:
        return ""
    outcome = league.bye_of(entry, number)
    if league.table_stage.everyone_meets and not outcome:
        return say("no game")
    paired = (league.games.get(game_id) for game_id in league.rounds[number].games)  # void games too
    if any(other and other.replaced and entry in struck(other) for other in paired):
        return say("missed, so the opponent played somebody else")
    if outcome and entry not in league.rounds[number].byes:
        return _BEFORE_ENTERING.get(outcome, _NOT_ENTERED)()
    if entry in league.rounds[number].byes_to_claim:
        return say("the bye, not claimed")
    return WORDS[outcome].instead if outcome else say("not playing")


def _at_a_table(league: League, pod: Pod, entry: int) -> str:
    others = [other for other in pod.sides if other != entry]
    if 0 < len(others) < 5:
        company = say("with {names}", "the others at the table", names=names(league, others))
    else:
        company = say("at a table of {count}", count=len(pod.sides))
    return f"{how_it_went(league, pod, entry)}, {company}"


def _game(league: League, game: Game, entry: int) -> str:
    """The colour comes first, since after a name it would read as the opponent's."""
    opponent = name(league, league.holder_in(game, game.opponent_of(entry)))
    side = say("as White") if entry == game.first else say("as Black")
    colour = f"{side}, " if league.settings.colours else ""
    if (holder := league.holder_in(game, entry)) != entry:
        played_by = say("by {player}", "who played the game", player=name(league, holder))
        colour = f"{played_by}: {colour}"
    if game.decision is None:
        return colour + say("against {opponent}: no result yet", opponent=opponent)
    result = game.turned(game.decision.result, entry)
    lead = colour if result.played or holder != entry else ""
    return f"{lead}{_AGAINST[result.first](opponent=opponent)}{escape(numbers_of(result))}"


def role(league: League, entry: int) -> str:
    settings = league.settings
    if not (team := team_of(league, entry)):
        if not league.entries[entry].active:
            return ""
        return say("A substitute") if settings.has_boards else say("Without a team")
    own = league.teams[team]
    place = own.members.index(entry) + 1
    if not settings.has_boards:
        seat = say("Plays for **{team}**", team=name(league, team))
    elif place <= (settings.boards or 0):
        seat = say("Board {number} for **{team}**", number=place, team=name(league, team))
    else:
        seat = say("Reserve for **{team}**", team=name(league, team))
    title = {own.captain: say("captain"), own.vice: say("vice-captain")}.get(entry)
    return f"{seat}, {title}" if title else seat


def board_of(league: League, game: Game, entry: int) -> str:
    """The team is named too, where it is not the one that they are in."""
    match = league.matches[game.match]
    return _seat(league, entry, game.board, match.sides[match.boards[game.board - 1].sides.index(entry)])


def _seat(league: League, entry: int, board: int, team: int) -> str:
    if team == team_of(league, entry):
        return say("board {number}", number=board)
    return say("board {number} for {team}", number=board, team=name(league, team))


def without_a_game(league: League, entry: int, number: int) -> str:
    """Of a round to come it never says who will play, which is the captain's secret."""
    for match in league.matches_in(number):
        for at, board in enumerate(match.boards, 1):
            if entry in board.sides:
                side = match.sides[board.sides.index(entry)]
                won = say("won by forfeit against an empty board")
                return f"{_seat(league, entry, at, side)}, {won}"
    own, team = league.entries[entry], team_of(league, entry)
    if number in own.bookings:
        return say("round off")
    if number < own.first_round:
        return _NOT_ENTERED()
    if team is None or not own.active:
        return say("did not play", "said of a player") if number <= league.round else ""
    if found := league.match_of(team, number):
        other = name(league, found.second if found.first == team else found.first)
        if number <= league.round:
            return say("reserve against {team}", team=other)
        return say("the team meets {team}", team=other)
    if not league.stage_of(number).has_table:
        return ""
    bye = league.rounds[number].byes.get(team)
    return _TEAM_BYES[bye]() if bye else say("the team has no match")


def rank_plot(league: League, entry: int) -> Picture | None:
    if not league.settings.has_rounds:
        return None
    table = league.table_stage.table().of(entry)
    own, first, last = table.by_entry.get(entry), league.entries[entry].first_round, table.rounds
    under_way = last == league.round and not league.round_complete
    if under_way and not any(game.decision for game in league.games_in(last)):
        last, under_way = last - 1, False
    if own is None or last < first:
        return None
    players = len(table.rows)
    most = min(max(2 * _MOST_RESULTS // (players * last), _FEWEST_POINTS), _MOST_POINTS)
    step = ceil((last - first + 1) / most)
    rounds = range(last, first - 1, -step)[::-1]
    rows = league.table_stage.rows_after(entry, rounds)
    points = [Point(after, row.rank, row.shared) for after, row in zip(rounds, rows, strict=True)]
    notes = [
        say("Round {number} has games without a result.", number=last) if under_way else "",
        say("Plotted every {count} rounds.", count=step) if step > 1 else "",
        say("A hollow dot marks a shared rank.") if any(point.shared for point in points) else "",
    ]
    if league.stage.has_bracket:
        subtitle = say("Rank by round before the cut, of {count}", "count is of players", count=players)
    else:
        subtitle = say("Rank by round, of {count}", "count is of players", count=players)
    ranks = "; ".join(
        say("round {number}: shared {rank}", number=point.round, rank=point.rank)
        if point.shared
        else say("round {number}: {rank}", number=point.round, rank=point.rank)
        for point in points
    )
    return Picture(
        "rank.png",
        Name(league.name(entry), own.number),
        subtitle,
        Plot(points, players),
        list(filter(None, notes)),
        f"{league.name(entry)}. {subtitle}: {ranks}.",
    )
