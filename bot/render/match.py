"""The match card: privately for one player, or for both in their thread."""

from bot.render import games, players, scheduling
from bot.render.message import Button, Menu, Message, Row, Style, action, card
from bot.render.text import clip, mention, name, when
from core.league.bracket import rounds_survived
from core.league.model import Entry, Game, Status
from core.league.phrases import OUTCOME_WORDS
from core.league.results import Verdict
from core.league.rules.reports import can_be_disputed
from core.league.state import League


def match(league: League, game: Game, entry: int) -> Message:
    opponent = game.opponent_of(entry)
    colour = f"You have **{'White' if entry == game.first else 'Black'}**." if league.settings.colours else ""
    lines = [_introduction(league, opponent), colour, *_situation(league, game)]
    answers: list[Button] = []
    if (theirs := game.report_by(opponent)) and can_be_disputed(league, game):
        if game.dispute:
            lines.append(f"{name(league, opponent)} says: {games.sentence(league, game, theirs.result)}.")
        answers = games.answer_buttons(league, game, theirs.id)
    elif _is_open(league, game):
        answers = scheduling.answer_buttons(league, game, entry)
    embed = card(f"Round {game.round}: you vs {name(league, opponent)}", *lines)
    rows = [answers, *_buttons(league, game), _other_games(league, entry, game.id)]
    return Message(f"Your opponent is {mention(league, opponent)}.", embed, rows)


def room(league: League, game: Game) -> Message:
    first, second = game.sides
    embed = card(
        f"Round {game.round}: {name(league, first)} vs {name(league, second)}",
        *(_introduction(league, side) for side in game.sides),
        f"{name(league, first)} has White." if league.settings.colours else "",
        *_situation(league, game),
    )
    return Message(embed=embed, rows=_buttons(league, game), outdated=not _is_open(league, game))


def _is_open(league: League, game: Game) -> bool:
    return game.id in league.undecided and not league.ended


def _introduction(league: League, entry: int) -> str:
    return players.introduced(league, entry) if players.details(league, entry) else ""


def _situation(league: League, game: Game) -> list[str]:
    lines = [games.state(league, game)]
    if _is_open(league, game):
        if deadline := league.deadline_of(game):
            lines.append(f"Deadline: {when(deadline)}, {when(deadline, 'R')}.")
        lines += scheduling.situation(league, game)
    return lines


def _buttons(league: League, game: Game) -> list[Row]:
    if not _is_open(league, game):
        return []
    labels = {Verdict.WIN: "I won", Verdict.DRAW: "Draw", Verdict.LOSS: "I lost"}
    if league.in_knockout(game.round):
        del labels[Verdict.DRAW]
    needs_score = league.settings.require_score
    reporting = [
        Button(label, action("report", league.id, game.id, verdict), Style.primary)
        for verdict, label in labels.items()
        if not needs_score
    ]
    style = Style.primary if needs_score else Style.secondary
    reporting.append(Button("Enter a score", action("ask_score", league.id, game.id), style))
    arranging = [
        Button("Propose a time", action("ask_time", league.id, game.id)),
        Button("Can't reach my opponent", action("claim", league.id, game.id)),
        Button("Call a moderator", action("ask_call", league.id, game.id)),
    ]
    if game.agreed:
        arranging.append(scheduling.here_button(league, game))
    return [reporting, arranging]


def _other_games(league: League, entry: int, shown: int | None) -> Row:
    others = [game for game in league.open_games_of(entry) if game.id != shown]
    options = [(str(game.id), own_title(league, game, entry)) for game in others[:25]]
    return [Menu("Your other open games", action("match", league.id), options)] if options else []


def own_title(league: League, game: Game, entry: int) -> str:
    return clip(f"Round {game.round} vs {league.name(game.opponent_of(entry))}", 100)


def no_match(league: League, entry: Entry) -> Message:
    if entry.status is Status.DISQUALIFIED:
        return Message("You were disqualified from this league.")
    if entry.left:
        way_back = "" if league.closed else " `/register` brings you back."
        return Message(f"You have left this league.{way_back}")
    if not entry.active:
        return players.seat(league, entry.id)
    if not league.is_present(entry):
        return Message(
            "You are in, but have yet to check in for round 1.", rows=[[players.check_in_button(league)]]
        )
    return Message(_why_no_game(league, entry.id), rows=[_other_games(league, entry.id, None)])


def _why_no_game(league: League, entry: int) -> str:
    if league.round == 0:
        return "You are in. Round 1 is not out yet; you will be pinged when it is."
    if league.cut:
        survived = rounds_survived(league).get(entry)
        if survived is not None and survived >= league.round - league.cut.after:
            return "You have a bye to the next knockout round."
        return "You did not make the cut." if survived is None else "You are out of the knockout."
    if bye := league.rounds[league.round].byes.get(entry):
        return f"In round {league.round} you have {OUTCOME_WORDS[bye]}. There is nothing to report."
    return f"You have no game in round {league.round}."
