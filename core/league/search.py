"""Finding the player or the game that somebody means."""

import re

from core.errors import Refusal
from core.language import Saying, say
from core.league.model import Entry, Game
from core.league.seeding import start_order
from core.league.state import League
from core.typed import did_you_mean, folded, listed, quoted

_MENTION = re.compile(r"<@!?([0-9]{1,20})>")
_PICKED = re.compile(r"player:([0-9]{1,9})")  # the value behind an autocomplete choice
THE_BYE = "player:none"
_HAS_A_BYE = Saying("{player} has a bye in {round}, so there is no result to give.")
_HAS_NO_GAME = Saying("{player} has no game in {round}, so there is no result to give.")


class WhichGame(Refusal):
    def __init__(self, league: League, entry: int, count: int) -> None:
        super().__init__(
            say(
                "{player} has {count} games open, so nothing was changed. "
                "Name the opponent, or use the game's own card or thread.",
                player=league.name(entry),
                count=count,
            )
        )


def require_two_sides(league: League) -> None:
    if league.settings.has_pods:
        raise Refusal(
            say(
                "That is for games with two sides, and this league plays at tables of several. "
                "/match shows yours. Moderators rule with /mod queue or /mod placing."
            )
        )


def picked(entry: int) -> str:
    return f"player:{entry}"


def picked_game(game: Game) -> str:
    return f"game:{game.id}"


def find_entry(league: League, text: str, kind: str = "player") -> Entry:
    """An entry goes by name, @name, mention or start number."""
    if (found := _PICKED.fullmatch(text)) and int(found[1]) in league.entries:
        return league.entries[int(found[1])]
    if (found := _MENTION.fullmatch(text.strip())) and (account := int(found[1])):
        entry = league.entry_of(account)
        if entry is None:
            raise Refusal(
                say("That member is not in {league}. Pick a player from the list.", league=league.home.name)
            )
        return entry
    matches = _matches(league, folded(text))
    if len(matches) == 1:
        return league.entries[matches[0]]
    if matches:
        raise Refusal(
            say(
                "{text} could be {names}. Pick one from the list, or give their start number.",
                text=quoted(text),
                names=listed(map(league.name, matches), "or"),
            )
        )
    nobody = say("Nobody in {league} is called {text}.", league=league.home.name, text=quoted(text))
    if hint := did_you_mean(text, map(league.name, league.entries)):
        raise Refusal(nobody + hint)
    pick = say("Pick a team from the list.") if kind == "team" else say("Pick a player from the list.")
    raise Refusal(f"{nobody} {pick}")


def find_side(league: League, text: str) -> int:
    """Whoever has the games: their team, where a team plays as one."""
    entry = find_entry(league, text).id
    return league.competitor_for(entry) if league.settings.boards == 1 else entry


def require_competitor(league: League, *entries: int) -> None:
    for entry in entries:
        if not league.competes(entry):
            raise Refusal(
                say(
                    "That is for teams here, and {player} is a player. Name a team.",
                    player=league.name(entry),
                )
            )


def find_team(league: League, text: str) -> int:
    """A team goes by its name, or by one of its players."""
    entry = league.competitor_for(find_entry(league, text, "team").id)
    if entry not in league.teams:
        raise Refusal(say("{player} is in no team. /team show lists them.", player=league.name(entry)))
    return entry


def find_entry_or_bye(league: League, text: str) -> int | None:
    """None is the bye."""
    if text == THE_BYE:
        return None
    if folded(text) not in ("bye", "the bye", folded(say("the bye"))):
        return find_entry(league, text).id
    if namesakes := _matches(league, folded(text)):
        raise Refusal(
            say(
                "{text} could be the bye, or the player {player}. Pick one from the list.",
                text=quoted(text),
                player=league.name(namesakes[0]),
            )
        )
    return None


def _matches(league: League, wanted: str) -> list[int]:
    spellings = {wanted, wanted.removeprefix("@")} - {""}
    matches = set()
    for entry in league.entries:
        person = league.player(entry)
        if spellings & {folded(person.name), folded(person.label), person.handle.casefold()}:
            matches.add(entry)
    if number := re.fullmatch(r"#?([1-9][0-9]{0,8})", wanted):
        matches.update(start_order(league)[int(number[1]) - 1 : int(number[1])])
    return sorted(matches)


def game_by_id(league: League, game: int) -> Game:
    if game not in league.games or league.games[game].void:
        raise Refusal(say("That game is no longer part of the league. /match shows your current game."))
    return league.games[game]


def require_round(league: League, number: int, fixtures_too: bool = False) -> None:
    last = len(league.rounds) if fixtures_too else league.round
    if not last:
        if league.without_rounds:
            raise Refusal(say("Play has not begun. It will be announced in the league's channel."))
        raise Refusal(
            say("No round has been published yet. Round 1 will be announced in the league's channel.")
        )
    if not 1 <= number <= last:
        raise Refusal(
            say("There is no round {number} yet. Choose one from 1 to {last}.", number=number, last=last)
        )


def game_in_hand(league: League, entry: int) -> Game | None:
    """This round's game, unless that is over and one from an earlier round is not."""
    waiting = [game for game in league.open_games_of(entry) if game.round <= league.round]
    return waiting[-1] if waiting else league.game_of(entry, league.round)


def game_in_round(league: League, entry: int, round_number: int | None = None) -> Game:
    """That entry's game in the round given, or else the one in hand."""
    require_two_sides(league)
    number = league.round if round_number is None else round_number
    require_round(league, number, fixtures_too=True)
    if number == 1 and not league.settings.has_rounds:
        return _only_game(league, entry)
    game = game_in_hand(league, entry) if round_number is None else league.game_of(entry, number)
    if game is None and league.match_of(entry, number):
        raise Refusal(
            say("{player} is a team. Name the player of the board that you mean.", player=league.name(entry))
        )
    if game is None:
        words = _HAS_A_BYE if entry in league.rounds[number].byes else _HAS_NO_GAME
        raise Refusal(words(player=league.name(entry), round=league.round_words(number)))
    return game


def _only_game(league: League, entry: int) -> Game:
    """Where there are no rounds to go by."""
    games = [game for game in league.open_games_of(entry) if game.round == 1]
    if len(games) > 1:
        raise WhichGame(league, entry, len(games))
    if not games:
        none = say("{player} has no game open.", player=league.name(entry))
        how = say("For one that was simply played, give /report the opponent.")
        raise Refusal(f"{none} {how}" if league.in_open_play and not league.field_closed else none)
    return games[0]


def games_between(league: League, entry: int, other: int) -> list[Game]:
    """The open ones first, as they come up."""
    games = (game for game in league.games_of(entry) if game.opponent_of(entry) == other)
    return sorted(games, key=lambda game: (bool(game.decision), -game.decided_in, game.id))


def find_game(league: League, entry: int, text: str) -> Game:
    """A game goes by round or by opponent."""
    require_two_sides(league)
    if found := re.fullmatch(r"game:([0-9]{1,9})", text):
        return game_by_id(league, int(found[1]))
    if not league.without_rounds and (found := re.fullmatch(r"(?:round|r)?\s*([0-9]{1,3})", folded(text))):
        game = game_in_round(league, entry, int(found[1]))
        for other in league.open_games_of(entry):
            if other != game and folded(league.name(other.opponent_of(entry))) == folded(text):
                raise Refusal(
                    say(
                        "{text} could be a round, or your opponent. Pick the game from the list.",
                        text=quoted(text),
                    )
                )
        return game
    opponent = find_side(league, text)
    against = [game for game in league.open_games_of(entry) if game.opponent_of(entry) == opponent]
    name = league.name(opponent)
    if not against:
        raise Refusal(say("You have no open game against {opponent}. Pick one from the list.", opponent=name))
    if len(against) > 1:
        raise Refusal(
            say("You have more than one open game against {opponent}. Pick one from the list.", opponent=name)
        )
    return against[0]
