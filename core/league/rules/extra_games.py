"""A game for those who were left without one: a friendly or, if a moderator says so, one that counts."""

from core.errors import Refusal
from core.language import say
from core.league import events
from core.league.change import Change, moderators_only, require_running
from core.league.model import Friendly, Game
from core.league.notices import AddedGame
from core.league.rules.groups import require_together
from core.league.search import require_round, require_two_sides
from core.league.settings import timings
from core.league.sightings import Look
from core.league.state import League
from core.tournament import Outcome


def is_without_a_game(league: League, entry: int) -> bool:
    """Whether they have none in the current round, through no choice of their own."""
    if not league.round or league.ended or not league.stage.has_table or not league.entries[entry].active:
        return False
    if game := league.game_of(entry, league.round):
        return game.winner == entry and game.decision is not None and not game.decision.result.played
    return league.rounds[league.round].byes.get(entry) in (None, Outcome.PAIRING_BYE)


def friendly_of(league: League, entry: int) -> Friendly | None:
    """In the current round, unless the other player has left since."""
    current = (
        friendly
        for friendly in reversed(league.friendlies.values())
        if friendly.round == league.round and entry in friendly.sides
    )
    return next(
        (friendly for friendly in current if all(is_without_a_game(league, side) for side in friendly.sides)),
        None,
    )


def can_seek(league: League, entry: int) -> bool:
    return league.settings.extra_games and is_without_a_game(league, entry) and not friendly_of(league, entry)


def seek(change: Change) -> Friendly | None:
    """Returns None while they wait for somebody else to ask."""
    league, entry = change.league, change.own_entry.id
    require_running(league)
    if not league.settings.extra_games:
        raise Refusal(say("This league has no extra games."))
    if not is_without_a_game(league, entry):
        raise Refusal(
            say(
                "Extra games are for players who have a forfeit win or the odd bye in this round, "
                "or who joined after it came out. /match shows your own game."
            )
        )
    if made := friendly_of(league, entry):
        return made
    seeking = league.rounds[league.round].seeking
    for other in seeking:
        if other != entry and can_seek(league, other) and tuple(sorted((entry, other))) not in league.apart:
            made = Friendly(league.last_game + 1, league.round, other, entry)
            change.record(events.FriendlyMade(made))
            return made
    if entry not in seeking:
        change.record(events.GameSought(league.round, entry, wanted=True))
    return None


def stop_seeking(change: Change) -> None:
    league, entry = change.league, change.own_entry.id
    if not league.round or entry not in league.rounds[league.round].seeking:
        raise Refusal(say("You are not waiting for a game. /match shows how things are."))
    change.record(events.GameSought(league.round, entry, wanted=False))


def is_on(league: League, friendly: Friendly) -> bool:
    return friendly == friendly_of(league, friendly.first)


def can_count(league: League, friendly: Friendly) -> bool:
    together = league.groups.get(friendly.first) == league.groups.get(friendly.second)
    return together and not league.stage.has_fixtures and is_on(league, friendly)


@moderators_only
def count_friendly(change: Change, friendly_id: int) -> Game:
    """White goes to whoever has had it less."""
    league = change.league
    friendly = league.friendlies.get(friendly_id)
    if friendly is None or not can_count(league, friendly):
        raise Refusal(say("That friendly already counts, or no longer can. /pairings shows the round."))
    played = [game for game in league.table_stage.games() if game.decision and game.decision.result.played]
    first, second = sorted(
        friendly.sides, key=lambda side: sum((game.first == side) - (game.second == side) for game in played)
    )
    return add(change, first, second)


@moderators_only
def add(change: Change, first: int, second: int) -> Game:
    """It replaces what both had, so that nobody has two opponents in the round."""
    league, number = change.league, change.league.round
    require_running(league)
    require_round(league, number)
    require_two_sides(league)
    if league.settings.boards:
        raise Refusal(
            say("In a team league every game follows from a match. /team lineup fills an empty board.")
        )
    if league.stage.has_fixtures:
        raise Refusal(
            say("A game can be added only to a Swiss round. Here every game follows from the seeds.")
        )
    if first == second:
        raise Refusal(say("Name two different players."))
    require_together(league, first, second)
    for entry in (first, second):
        if not is_without_a_game(league, entry):
            raise Refusal(
                say(
                    "{player} is not free. A game can be added for players who have a forfeit win "
                    "or the odd bye in this round, or who joined after it came out.",
                    player=league.name(entry),
                )
            )
        if (forfeit := league.game_of(entry, number)) and forfeit.amendment:
            raise Refusal(
                say(
                    "The forfeit in {game} is contested. Rule on that first, in /mod queue.",
                    game=league.title(forfeit),
                )
            )
    friendly = friendly_of(league, first)
    game_id = friendly.id if friendly and second in friendly.sides else league.last_game + 1
    for entry in (first, second):
        _give_up(change, entry)
    game = game_from_now(change, game_id, number, first, second)
    change.record(events.GameAdded(game))
    change.notify(AddedGame(game.id, change.number))
    return game


def game_from_now(change: Change, game_id: int, number: int, first: int, second: int) -> Game:
    """Make a game for a round that is already out. Near the round's end, it gets a deadline of its own."""
    league = change.league
    deadline = league.rounds[number].deadline
    enough = max(change.now, league.paused_until) + timings.usual_extension(league.timings_of(number))
    return Game(
        game_id,
        number,
        first,
        second,
        deadline=enough if deadline and deadline < enough else None,
        restarted=change.now,
        look=Look(paired=change.now),
    )


def _give_up(change: Change, entry: int) -> None:
    league, number = change.league, change.league.round
    if game := league.game_of(entry, number):
        change.record(
            events.GameReplaced(game.id), events.ByeGiven(game.opponent_of(entry), number, Outcome.ZERO_BYE)
        )
    elif entry in league.rounds[number].byes:
        change.record(events.ByeGiven(entry, number, None))
    if league.entries[entry].first_round > number:
        change.record(events.FirstRoundMoved(entry, number))
