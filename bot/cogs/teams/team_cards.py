"""The list of teams, one team, the table of each board, and news of who is in which team."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.render.message import Button, Menu, Message, Row, Style, action, card, form_button, question
from bot.render.notices import shows
from bot.render.paging import Page, pinging, screenfuls
from bot.render.table import table
from bot.render.text import clip, escape
from bot.views.people import accounts, mention, name
from core.errors import Refusal
from core.language import Saying, say
from core.league import notices
from core.league.change import Member
from core.league.model import Status
from core.league.ranks import board_scores
from core.league.rules.teams import captains, rosters
from core.league.rules.teams.line_ups import team_of
from core.league.seeding import start_order
from core.league.state import League
from core.league.text.outcomes import WORDS, result_sentence
from core.numbers import figures, say_n
from core.tournament import Primary
from core.typed import listed

_STATUSES = {
    Status.PENDING: Saying("pending", "a player's status"),
    Status.DECLINED: Saying("declined", "a player's status"),
    Status.WAITING: Saying("waiting", "a player's status"),
    Status.BENCHED: Saying("benched", "a player's status"),
    Status.DROPPED: Saying("dropped", "a player's status"),
    Status.DISQUALIFIED: Saying("disqualified", "a player's status"),
}


def teams_row(league: League) -> list[Button]:
    return [Button(say("Teams"), action("teams", league.id))] if league.settings.boards else []


def next_step(league: League, entry: int) -> str:
    """Tell a player without a team how to get one."""
    if not league.settings.boards or team_of(league, entry):
        return ""
    until = " " + say("Until then you are a substitute.") if league.settings.has_boards else ""
    return say("You have no team yet: join or make one under **Teams**.") + until


def teams(league: League, page: int) -> Message:
    shown = Page([team for team in start_order(league) if not league.entries[team].left], page, 15)
    free = rosters.singles(league)
    kind = say("Substitutes") if league.settings.has_boards and league.round else say("Without a team")
    embed = card(
        say("Teams · {league}", league=escape(league.home.name)),
        *(
            f"- **{name(league, team)}** · "
            + say_n("{count} player", "{count} players", len(league.members(team)))
            for team in shown.items
        ),
        "" if shown.items else say("There are none yet.", "teams"),
        f"\n{kind}: {listed((name(league, entry) for entry in free), most=6)}." if free else "",
        footer=shown.label,
    )
    options = [(str(team), clip(league.name(team), 100)) for team in shown.items]
    menu = [Menu(say("Look at a team, or join it"), action("team", league.id), options)] if options else []
    buttons = shown.buttons(lambda to: action("teams", league.id, to))
    if not (league.ended or league.field_closed):
        buttons.insert(0, form_button(say("Make a team"), league.id, "team create"))
    return Message(embed=embed, rows=[menu, buttons])


def _roster(league: League, team: int) -> Iterator[str]:
    own = league.teams[team]
    titles: dict[int | None, str] = dict.fromkeys(captains.leaders(league, team), say("acting captain"))
    titles |= {own.captain: say("captain"), own.vice: say("vice-captain")}
    for place, number in enumerate(own.members, 1):
        entry = league.entries[number]
        is_reserve = league.settings.has_boards and place > (league.settings.boards or 0)
        parts = [
            f"{place}. {name(league, number)}",
            str(entry.rating or ""),
            titles.get(number, ""),
            say("reserve", "a player") if is_reserve else "",
            "" if entry.active else _STATUSES[entry.status](),
        ]
        yield " · ".join(filter(None, parts))


def _results(league: League, team: int) -> Iterator[str]:
    for number in range(1, league.round + 1):
        game = next((other for other in league.meetings_in(number) if team in other.sides), None)
        label = f"**{league.stage_of(number).short_round_name(number)}**"
        if game and game.decision:
            yield f"{label} {escape(result_sentence(league, game, game.decision.result))}"
        elif game:
            yield f"{label} " + say(
                "against {opponent}: under way", opponent=name(league, game.opponent_of(team))
            )
        elif bye := league.rounds[number].byes.get(team):
            yield f"{label} {WORDS[bye].instead}"


def _place(league: League, team: int) -> str:
    table = league.table_stage.table().of(team)
    row = table.by_entry.get(team)
    if row is None or not (league.round and league.table_rounds):
        return ""
    if not league.settings.has_boards:
        points = say_n("{count} point", "{count} points", row.points)
    elif league.settings.primary_score is Primary.MATCH_POINTS:
        points = say_n("{count} match point", "{count} match points", row.points)
    else:
        points = say_n("{count} game point", "{count} game points", row.points)
    if row.shared:
        rank = say("Shared rank **{rank}** of {count}", rank=row.rank, count=len(table.rows))
    else:
        rank = say("Rank **{rank}** of {count}", rank=row.rank, count=len(table.rows))
    return f"{rank} · {points}"


def team(league: League, team: int, viewer: Member, page: int) -> Message:
    lines = [
        _place(league, team),
        *_roster(league, team),
        "\n" + say("**Results**") if league.round else "",
        *_results(league, team),
    ]
    shown = Page(screenfuls(lines, 24), page, 1)
    embed = card(name(league, team), *shown.items[0], footer=shown.label)
    turn = shown.buttons(lambda to: action("team", league.id, team, to))
    running = not (league.ended or league.entries[team].left)
    buttons, *menus = _controls(league, team, viewer) if running else [[]]
    return Message(
        embed=embed, rows=[[*buttons, Button(say("All teams"), action("teams", league.id))], *menus, turn]
    )


def _controls(league: League, team: int, viewer: Member) -> list[Row]:
    own, roster = league.entry_of(viewer.account), league.teams[team]
    leading = captains.leads(league, viewer, team) or viewer.moderates(league)
    buttons = []
    if leading and league.settings.has_boards:
        buttons.append(Button(say("Line-up"), action("line_up", league.id, team), Style.primary))
    if own and own.id in roster.members:
        if not league.round:
            buttons.append(Button(say("Leave it", "a team"), action("leave_team", league.id)))
    elif not (own and league.round and team_of(league, own.id)):
        buttons.append(Button(say("Ask to join"), action("ask_to_join", league.id, team)))
    labels = [(entry, say("{player} (asks to join)", player=league.name(entry))) for entry in roster.asking]
    labels += [(entry, league.name(entry)) for entry in roster.members]
    options = [(str(entry), clip(label, 100)) for entry, label in labels[:25]]
    menu = Menu(say("Change the roster"), action("member", league.id, team), options)
    return [buttons, [menu] if leading and options else []]


def _answers(league: League, team: int, entry: int) -> list[Button]:
    return [
        Button(
            say("Take them in", "one player, into a team"),
            action("answer_request", league.id, team, entry, 1),
            Style.success,
        ),
        Button(say("Turn down", "a request to join"), action("answer_request", league.id, team, entry, 0)),
    ]


def member(league: League, team: int, entry: int) -> Message:
    own, back = (
        league.teams[team],
        Button(say("Back", "a button: the step before"), action("team", league.id, team)),
    )
    heading = f"**{name(league, entry)}** · {name(league, team)}"
    if entry not in own.members:
        return Message(heading, rows=[[*_answers(league, team, entry), back]])
    places = [
        (
            str(at),
            say("Board {board}", board=at)
            if at <= (league.settings.boards or 0)
            else say("Reserve, number {number}", number=at),
        )
        for at in range(1, len(own.members) + 1)
    ]
    order = [Menu(say("Move in the board order"), action("move_member", league.id, team, entry), places)]
    titles = [
        Button(say("Make captain"), action("appoint", league.id, team, entry, 1)),
        Button(say("Make vice-captain"), action("appoint", league.id, team, entry, 0)),
    ]
    out = Button(say("Take out of the team"), action("release", league.id, team, entry), Style.danger)
    rows: list[Row] = [
        order if league.settings.has_boards else [],
        [] if entry == own.captain else titles,
        [out, back],
    ]
    return Message(heading, rows=rows)


def ask_to_make(league: League, dealt: Sequence[Sequence[int]], proposal: int, page: int) -> Message:
    def mean(members: Sequence[int]) -> str:
        rated = [rating for entry in members if (rating := league.entries[entry].rating)]
        return f" ({round(sum(rated) / len(rated))})" if rated else ""

    lines = [
        f"**{at}**{mean(members)}: {', '.join(name(league, entry) for entry in members)}"
        for at, members in enumerate(dealt, 1)
    ]
    placed = {entry for members in dealt for entry in members}
    if rest := [name(league, entry) for entry in rosters.singles(league) if entry not in placed]:
        kind = say("Substitutes") if league.settings.has_boards else say("Left over", "players in no team")
        lines.append(f"**{kind}**: {listed(rest, most=8)}")
    shown = Page(screenfuls(lines, 24), page, 1)
    means = say("Mean ratings are in brackets.") if any(map(mean, dealt)) else ""
    remarks = (say("Nothing has changed yet."), means, say("Each top board is captain."), shown.label)
    footer = " ".join(filter(None, remarks))
    asked = question(
        card(say_n("Make {count} team?", "Make {count} teams?", len(dealt)), *shown.items[0], footer=footer),
        say("Make them", "teams"),
        action("make_teams", league.id, proposal),
    )
    return replace(
        asked, rows=[shown.buttons(lambda to: action("dealt_teams", league.id, proposal, to)), *asked.rows]
    )


@shows(notices.JoinRequest)
def join_request(league: League, notice: notices.JoinRequest, _now: int) -> Message:
    team, entry = notice.team, notice.entry
    player, called = name(league, entry), name(league, team)
    if team_of(league, entry) == team:
        return Message(say("{player} has joined **{team}**.", player=player, team=called), outdated=True)
    if entry not in league.teams[team].asking or league.entries[team].left:
        return Message(
            say("{player} asks to join **{team}**: no longer open.", player=player, team=called),
            outdated=True,
        )
    leaders = captains.leaders(league, team)
    whom = " ".join(mention(league, leader) for leader in leaders) or say("Moderators")
    text = say("{captains}, {player} asks to join **{team}**.", captains=whom, player=player, team=called)
    return Message(text, rows=[_answers(league, team, entry)], pings=accounts(league, leaders))


@shows(notices.TeamNews)
def team_news(league: League, notice: notices.TeamNews, _now: int) -> list[Message]:
    by_team: dict[int | None, list[str]] = {}
    for entry in notice.entries:
        by_team.setdefault(team_of(league, entry), []).append(mention(league, entry))
    lines = []
    for team, mentions in by_team.items():
        names = " ".join(mentions)
        if team:
            lines.append(say("{names}, you play for **{team}**.", names=names, team=name(league, team)))
        else:
            lines.append(say("{names}, you are not in a team at present.", names=names))
    return pinging(lines, accounts(league, notice.entries), teams_row(league))


def boards_row(league: League) -> list[Button]:
    return [Button(say("Boards"), action("board_table", league.id, 1))] if league.matches else []


def board_table(league: League, board: int, page: int) -> Message:
    count = league.settings.boards or 0
    if not league.settings.has_boards or not 1 <= board <= count:
        raise Refusal(say("This league has no such board."))
    shown = Page(board_scores(league, board), page, 14)
    points = figures([score.points for score in shown.items])
    rows = [[str(score.rank), own, str(score.games)] for score, own in zip(shown.items, points, strict=True)]
    names = [league.name(score.entry) for score in shown.items]
    games = say("G", "a column's abbreviation: games")
    order = say("By points on this board, then fewer games ({column}). Forfeits count.", column=games)
    embed = card(
        say("Board {board} · {league}", board=board, league=escape(league.home.name)),
        table(["#", say("Pts", "a column's abbreviation: points"), games], rows, names)
        if rows
        else say("No result yet."),
        footer=f"{order} {shown.label}",
    )
    options = [(str(number), say("Board {board}", board=number)) for number in range(1, count + 1)]
    menu = Menu(say("Another board"), action("board_table", league.id), options)
    back = Button(say("Teams' table"), action("standings", league.id, 0, 0))
    turn = shown.buttons(lambda to: action("board_table", league.id, board, to))
    return Message(embed=embed, rows=[[back, *turn], [menu]])
