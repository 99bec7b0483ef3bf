"""A team's line-up, the call for a substitute, and a match board by board."""

from collections.abc import Callable, Iterator

from bot.cogs.teams.substitutes import name_button
from bot.render.message import SPENT, Button, Menu, Message, Style, action, card
from bot.render.notices import shows
from bot.render.paging import pinging
from bot.render.text import clip, when
from bot.views.buttons import match_button
from bot.views.people import accounts, briefly, mention, name, to_moderators
from core.errors import Refusal
from core.language import say
from core.league import notices
from core.league.matches import as_game, results_in, score_so_far, unsettled
from core.league.model import Game, TeamMatch
from core.league.rules.rounds import advancing
from core.league.rules.teams import boards, captains, line_ups, locks
from core.league.rules.teams.line_ups import Gap
from core.league.rules.teams.substitutes import may_be_named
from core.league.state import League
from core.league.text.outcomes import scoreline
from core.typed import listed

Naming = Callable[[League, int], str]
State = Callable[[League, Game], str]


def _result(league: League, game: Game) -> str:
    return str(scoreline(game.decision.result, league.settings)) if game.decision else ""


def match_lines(league: League, match: TeamMatch, called: Naming, state: State = _result) -> Iterator[str]:
    game, score = as_game(league, match), score_so_far(league, match)
    tally = f"**{score}**" if score.first or score.second or game.decision else ""
    if tally and not game.decision:
        tally = say("{score} so far", score=tally)
    through = (
        say("{team} win the tie", "a level match, on tie-breaks", team=name(league, game.winner))
        if game.winner and score.first == score.second
        else ""
    )
    heading = say(
        "**{first} vs {second}**", first=name(league, match.first), second=name(league, match.second)
    )
    yield " · ".join(filter(None, (heading, tally, league.stage_of(match.round).match_name(game), through)))
    for at in range(1, len(match.boards) + 1):
        yield f"{at}. {_board_line(league, match, at, called, state)}"


def _board_line(league: League, match: TeamMatch, at: int, called: Naming, state: State = _result) -> str:
    """White comes first. Where that turns the teams round, they are named."""
    board = match.boards[at - 1]
    if board.game is None:
        score = scoreline(results_in(league, match)[at - 1], league.settings)
        if not any(board.sides):
            if match.forfeited and match.winner:
                return say("a walkover for {team}", team=name(league, match.winner)) + f" · {score}"
            why = say("not played", "a board") if match.forfeited else say("empty on both sides", "a board")
            return f"{why} · {score}"
        first, second = board.sides
        if first and second:
            sides = say(
                "{player} against {opponent}", player=called(league, first), opponent=called(league, second)
            )
        elif first:
            sides = say("{player} against an empty board", player=called(league, first))
        else:
            assert second
            sides = say("an empty board against {player}", player=called(league, second))
        return f"{sides} · {score}"
    game = league.games[board.game]
    result = f" · {words}" if (words := state(league, game)) else ""
    players = say("{first} vs {second}", first=called(league, game.first), second=called(league, game.second))
    if game.sides == board.sides:
        return players + result
    brief = briefly(league, as_game(league, match))
    return f"({name(brief, match.second)}) {players} ({name(brief, match.first)}){result}"


def short_handed(league: League) -> str:
    """A warning for whoever publishes the next round."""
    number = league.round + 1
    playing = (
        team
        for team in league.teams
        if league.settings.has_boards and line_ups.plays_in(league, team, number)
    )
    short = [name(league, team) for team in playing if None in line_ups.line_up(league, team, number)]
    if not short:
        return ""
    return "⚠️ " + say("Short of players: {teams}. An empty board is a forfeit.", teams=listed(short, most=4))


def _rounds_open(league: League, team: int) -> list[int]:
    """The current one while a board is unplayed, and the next."""
    match = league.match_of(team, league.round)
    unplayed = match and any(locks.is_unplayed(league, board) for board in match.boards)
    rounds = [league.round, league.round + 1] if unplayed else [league.round + 1]
    return [number for number in rounds if line_ups.plays_in(league, team, number)]


def line_up(league: League, team: int, number: int, moderating: bool, now: int) -> Message:
    rounds = [] if league.ended else _rounds_open(league, team)
    if not rounds:
        if line_ups.has_walkover(league, team, league.round + 1):
            raise Refusal(
                say(
                    "The next opponent of {team} has left, so you win every board and need no line-up.",
                    team=league.name(team),
                )
            )
        raise Refusal(
            say("{team} has no match coming, so there is nothing to line up.", team=league.name(team))
        )
    number = number if number in rounds else rounds[0]
    players, match = line_ups.line_up(league, team, number), league.match_of(team, number)
    seated = match.boards if match else ()
    empty = say("empty", "a board without a player")
    names = [league.name(player) if player else empty for player in players]
    options = [
        (str(at + 1), clip(say("Board {board}: {player}", board=at + 1, player=player), 100))
        for at, player in enumerate(names)
        if not locks.obstacle(league, seated[at] if seated else None, moderating, now)
    ]
    embed = card(
        f"{name(league, team)} · {league.round_title(number)}",
        *(
            f"{at}. {name(league, player) if player else f'**{empty}**'}"
            for at, player in enumerate(players, 1)
        ),
        "\n" + say("An empty board is offered to the substitutes, and is otherwise a forfeit.")
        if None in players
        else "",
        "\n" + (_replacing(league, moderating, now) if seated else _until(league, now)),
    )
    others = [
        Button(league.round_title(other), action("line_up", league.id, team, other))
        for other in rounds
        if other != number
    ]
    if not seated and league.teams[team].line_ups.get(number):
        others.append(
            Button(
                say("As the roster", "a button: line the team up in the roster's order"),
                action("as_the_roster", league.id, team),
            )
        )
    others.append(Button(say("Team"), action("team", league.id, team)))
    menu = Menu(say("Change a board"), action("ask_board", league.id, team, number), options)
    return Message(embed=embed, rows=[[menu] if options else [], others])


def _replacing(league: League, moderating: bool, now: int) -> str:
    if moderating:
        return say("You can replace a player whose game is unplayed.")
    if locks.is_past_the_deadline(league, now):
        return say("The deadline has passed, so only a moderator can replace a player.")
    return say(
        "You can replace a player until their game begins or a no-show is claimed. Then ask a moderator."
    )


def _until(league: League, now: int) -> str:
    closes = locks.locks_at(league)
    if closes and closes <= now:
        return say("It is locked until the round is out.", "a line-up")
    if closes:
        return say("Other teams cannot see this. You can change it until {time}.", time=when(closes))
    return say("Other teams cannot see this. You can change it until the round is out.")


def ask_who(league: League, gap: Gap, moderating: bool) -> Message:
    options = [
        (str(entry), clip(league.name(entry), 100))
        for entry in boards.candidates(league, gap, moderating)[:24]
    ]
    if gap.round == league.round and gap not in line_ups.empty_boards(league):
        options.append(("0", say("Nobody: ask the substitutes")))
    menu = (
        [Menu(say("Who plays it", "a board"), action("play_board", league.id, *gap), options)]
        if options
        else []
    )
    text = say(
        "Who plays board {board} for **{team}** in {round}?",
        board=gap.board,
        team=name(league, gap.team),
        round=league.round_words(gap.round),
    )
    naming = [name_button(league, gap)] if may_be_named(league, gap) else []
    back = Button(say("Back", "a button: the step before"), action("line_up", league.id, gap.team, gap.round))
    return Message(text, rows=[menu, [*naming, back]])


def ask_to_replace(league: League, gap: Gap, game: Game, player: int, now: int) -> Message:
    """Ask before a game that is agreed or has begun is called off. A `player` of 0 is nobody."""
    begun = locks.has_begun(game, now)
    embed = card(
        say(
            "Call off {first} vs {second}?", first=name(league, game.first), second=name(league, game.second)
        ),
        say("They agreed to play on {time}.", time=when(game.time_to_keep.time)) if game.time_to_keep else "",
        "⚠️ " + say("It may have been played, or be a no-show. Neither would count any more.")
        if begun
        else "",
        say(
            "**{player}** would play board {board} instead, and agree a new time.",
            player=name(league, player),
            board=gap.board,
        )
        if player
        else say("Board {board} would be empty, and a forfeit unless it is filled.", board=gap.board),
        footer=say("Nothing has changed yet."),
    )
    keep = Button(say("Keep the game"), action("line_up", league.id, gap.team, gap.round))
    confirm = action("play_board", league.id, *gap, player, game.id, begun)
    return Message(embed=embed, rows=[[keep, Button(say("Call it off", "a game"), confirm, Style.danger)]])


def _answer_by(league: League, gap: Gap, now: int) -> str:
    if gap.round != league.round:
        return ""
    hurried = advancing.advances_itself(league) and advancing.open_until(league)
    until = hurried or league.rounds[gap.round].deadline
    return " " + say("Answer by {time}.", time=when(until)) if until and until > now else ""


@shows(notices.SubstituteCall)
def substitute_call(league: League, notice: notices.SubstituteCall, now: int) -> Message:
    gap = Gap(notice.team, notice.round, notice.board)
    board, team, words = gap.board, name(league, gap.team), league.round_words(gap.round)
    if gap not in line_ups.gaps(league):
        text = say(
            "No substitute is needed any more for board {board} of **{team}** in {round}.",
            board=board,
            team=team,
            round=words,
        )
        return Message(text, outdated=True)
    asked = line_ups.substitutes_for(league, gap)[:20]
    if not asked:
        leaders = captains.leaders(league, gap.team)
        reserves = [name(league, entry) for entry in line_ups.reserves(league, gap.team, gap.round)]
        if reserves:
            who = say(
                "{names} could play board {board} of **{team}** in {round}.",
                names=listed(reserves, "or", most=4),
                board=board,
                team=team,
                round=words,
            )
        else:
            who = say(
                "Nobody is free for board {board} of **{team}** in {round}.",
                board=board,
                team=team,
                round=words,
            )
        warning = say("Unless it is filled, it is a forfeit.")
        text = (
            f"{' '.join(mention(league, leader) for leader in leaders)}\n{who} "
            f"{warning}{_answer_by(league, gap, now) if reserves else ''}"
        )
        fill = [Button(say("Choose who plays"), action("ask_board", league.id, *gap), Style.primary)]
        return Message(text.strip(), rows=[fill] if reserves else [], pings=accounts(league, leaders))
    needed = say(
        "A substitute is needed for board {board} of **{team}** in {round}. The first to accept plays.",
        board=board,
        team=team,
        round=words,
    )
    text = f"{' '.join(mention(league, entry) for entry in asked)} {needed}{_answer_by(league, gap, now)}"
    take = Button(say("I'll play"), action("volunteer", league.id, *gap), Style.success)
    return Message(text, rows=[[take]], pings=accounts(league, asked))


@shows(notices.BoardChanged)
def board_changed(league: League, notice: notices.BoardChanged, _now: int) -> list[Message]:
    match = league.matches.get(notice.match)
    if not (match and match.boards):
        return [Message(say("That round was withdrawn."), outdated=True)]
    board = match.boards[notice.board - 1]
    out = [notice.replaced] if notice.replaced and notice.replaced not in board.sides else []
    lines = [
        say(
            "Board {board} of {first} vs {second} is now: {pairing}.",
            board=notice.board,
            first=name(league, match.first),
            second=name(league, match.second),
            pairing=_board_line(league, match, notice.board, mention),
        ),
        *(say("{player} no longer plays it.", "a board", player=mention(league, entry)) for entry in out),
    ]
    told = accounts(league, [*out, *filter(None, board.sides)])
    return pinging(lines, told, [match_button(league)])


@shows(notices.BoardLost)
def board_lost(league: League, notice: notices.BoardLost, _now: int) -> Message:
    entry, team, number = notice.entry, notice.team, notice.round
    if entry in line_ups.line_up(league, team, number):
        return SPENT
    if line_ups.has_walkover(league, team, number):
        why = say("Its opponents have left the league.", "a team")
    elif line_ups.plays_in(league, team, number):
        why = say("Its line-up has changed.", "a team")
    else:
        why = say("It has no match then.", "a team")
    text = say(
        "{player}, you no longer play for **{team}** in {round}.",
        player=mention(league, entry),
        team=name(league, team),
        round=league.round_words(number),
    )
    return Message(
        f"{text} {why}",
        rows=[[match_button(league)]],
        pings=accounts(league, [entry]),
    )


def level_match(league: League, match_id: int) -> Message:
    match = next((other for other in unsettled(league) if other.id == match_id), None)
    if match is None:
        return Message(say("That level match is settled."), outdated=True)
    embed = card(
        say("Who wins this match?"),
        *match_lines(league, match, name),
        say("Board count and top boards are level too."),
    )
    buttons = [
        Button(clip(league.name(side), 80), action("settle_match", league.id, match.id, side))
        for side in match.sides
    ]
    return Message(embed=embed, rows=[buttons])


@shows(notices.LevelMatch)
def level_match_notice(league: League, notice: notices.LevelMatch, _now: int) -> Message:
    shown = level_match(league, notice.match)
    return shown if shown.outdated else to_moderators(league, say("A knockout match is level."), shown)


def next_board(league: League, entry: int) -> str:
    """Tell a substitute of the board that they have accepted."""
    if not league.settings.has_boards or line_ups.team_of(league, entry):
        return ""
    number = league.round + 1
    for team in league.teams:
        players = line_ups.line_up(league, team, number)
        if entry in players:
            board = players.index(entry) + 1
            return say(
                "You play board {board} for {team} in {round}.",
                board=board,
                team=league.name(team),
                round=league.round_words(number),
            )
    return ""


def why_no_board(league: League, entry: int) -> str:
    """Tell a player of a team league why they have no game in the current round."""
    number, team = league.round, line_ups.team_of(league, entry)
    if seat := boards.seat_of(league, entry):
        if not line_ups.plays_in(league, seat.team, number):
            return say("Your opponent's board is empty, so you win by forfeit.")
        return say("Your opponent's board is empty, so you win by forfeit unless it is filled.")
    if number in league.entries[entry].bookings:
        return say("You have {round} off.", round=league.round_words(number))
    if team is None:
        if not league.settings.has_boards:
            return ""
        return next_board(league, entry) or say(
            "You are a substitute, and will be pinged when a team needs one."
        )
    if match := league.match_of(team, number):
        if match.forfeited:
            return say(
                "The match of {team} is decided by a forfeit, so you have no game in it.",
                team=league.name(team),
            )
        if any((gap.team, gap.round) == (team, number) for gap in line_ups.gaps(league)):
            if entry in captains.leaders(league, team):
                return say(
                    "{team} has an empty board. You can fill it with /team lineup.", team=league.name(team)
                )
            return say(
                "{team} has an empty board. Your captain can give it to you with /team lineup.",
                team=league.name(team),
            )
        return say(
            "You are a reserve for {team} in {round}.",
            team=league.name(team),
            round=league.round_words(number),
        )
    return f"{league.name(team)}: {league.stage.why_no_game(team)}"
