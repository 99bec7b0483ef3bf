"""Buttons that several areas put on their cards."""

from collections.abc import Iterable

from bot.render.message import Button, Style, action, form_button
from core.language import Saying, say
from core.league.model import Game
from core.league.rules import extra_games
from core.league.rules.open_play.challenges import opponents_for, sent_to
from core.league.rules.open_play.games import why_no_game
from core.league.state import League


def join_button(league: League) -> Button:
    return Button(say("Join", "a button: enter the league"), action("join", league.id), Style.success)


def match_button(league: League, game_id: int | None = None) -> Button:
    """Without a game, it shows the one that whoever presses it has in hand."""
    opens = action("match", league.id, game_id) if game_id else action("match", league.id)
    return Button(
        say("My games") if league.without_rounds and not game_id else say("My match"), opens, Style.primary
    )


def undo_button(league: League, log_number: int) -> Button:
    return Button(say("Undo", "a button"), action("ask_undo", league.id, log_number))


def panel_button(league: League) -> Button:
    return Button(say("Panel", "the moderators' control panel"), action("panel", league.id))


def report_button(league: League, game: Game) -> Button:
    return Button(say("Report result"), action("ask_result", league.id, game.id), Style.primary)


def calendar_button(league: League, game: Game) -> Button:
    return Button(say("Add to calendar"), action("calendar", league.id, game.id))


def more_time_button(league: League, round_number: int, game: Game | None = None) -> Button:
    """Without rounds, only the game says which is meant."""
    own = [game.id] if game and league.is_in_no_round(game) else []
    return Button(say("We need more time"), action("more_time", league.id, round_number, *own))


def open_play_row(league: League) -> list[Button]:
    if not (league.in_open_play and league.round) or league.field_closed or league.ended:
        return []
    if league.settings.has_pods:
        find = Button(say("Find a table"), action("find_pod", league.id), Style.success)
        return [find, Button(say("Report a table"), action("pod_report", league.id, 0))]
    return [
        Button(say("Find an opponent"), action("find_opponent", league.id), Style.success),
        form_button(say("Challenge", "a button: ask somebody for a game"), league.id, "challenge"),
        report_played_button(league),
    ]


def own_play_row(league: League, entry: int) -> list[Button]:
    """For one player, and so without what they could not use."""
    if why_no_game(league, entry):
        return []
    row = open_play_row(league)
    is_alone = row and not (league.settings.has_pods or any(opponents_for(league, entry)))
    if is_alone and not (league.open_games_of(entry) or sent_to(league, entry)):
        return row[:1]  # a newcomer may yet find them
    return row


def report_played_button(league: League, opponent: int = 0) -> Button:
    return Button(say("Report a game"), action("ask_played", league.id, opponent))


def find_row(league: League, entries: Iterable[int]) -> list[Button]:
    """The button goes on a message to those players if any of them could use it."""
    useful = any(extra_games.can_seek(league, entry) for entry in entries)
    return [Button(say("Find me a game"), action("seek", league.id), Style.success)] if useful else []


_INSTEAD = {
    "standings": Saying("Standings"),
    "schedule": Saying("Offer times"),
    "rules": Saying("Rules"),
    "help": Saying("Help"),
    "player": Saying("A player's season"),
    "pairings": Saying("Who plays when"),
    "bye": Saying("Take a round off"),
    "challenge": Saying("Challenge", "a button: ask somebody for a game"),
    "link": Saying("Link my account"),
    "team show": Saying("Teams"),
    "mod queue": Saying("Open games", "those without a result"),
    "mod log": Saying("The log"),
    "mod undo": Saying("Undo a step"),
    "mod result": Saying("Give a result"),
    "mod add": Saying("Add a player"),
    "mod drop": Saying("Drop a player"),
    "mod team": Saying("Change a team"),
    "round extend": Saying("More time"),
    "league check": Saying("Check", "a button: look for problems"),
    "league pause": Saying("Pause", "a button: pause the league"),
}


def instead_of(command: str, league: League) -> Button | None:
    """For somebody who taps rather than types."""
    direct = {
        "match": match_button(league),
        "register": join_button(league),
        "league panel": panel_button(league),
        "league set": Button(say("Settings"), action("section", league.id)),
    }
    label = _INSTEAD.get(command)
    return form_button(label(), league.id, command) if label else direct.get(command)
