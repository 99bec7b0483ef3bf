"""Who may meet in open play, making their game, and letting it lapse."""

from core import limits
from core.errors import Refusal
from core.language import say
from core.league import events, notices
from core.league.change import Change, moderators_only, require_running
from core.league.model import Game, Pod, Report
from core.league.rules.sites.sightings import have_met
from core.league.search import game_by_id, require_two_sides
from core.league.sightings import Look
from core.league.state import League
from core.numbers import say_n, thousands
from core.typed import listed


def games_left(league: League, entry: int) -> int:
    """An open game is one of theirs already."""
    held = len(pods_held(league, entry) if league.pods else league.games_of(entry))
    return max((league.settings.max_games or limits.GAMES_EACH) - held, 0)


def pods_held(league: League, entry: int) -> list[Pod]:
    return [pod for pod in league.pods_of(entry) if pod.is_held and entry not in pod.absent]


def why_no_game(league: League, entry: int) -> str:
    """Against anybody. It is empty if they can have one."""
    name, most = league.name(entry), league.settings.max_games or limits.GAMES_EACH
    if not league.competes(entry):
        return say("Teams play here, and {name} is not one. /team shows how to make or join one.", name=name)
    if not league.entries[entry].active:
        return say("{name} is not playing at present.", name=name)
    if not games_left(league, entry):
        return say_n(
            "{name} is at this league's limit of {count} game, open ones included.",
            "{name} is at this league's limit of {count} games, open ones included.",
            most,
            name=name,
        )
    return ""


def why_not(league: League, one: int, other: int) -> str:
    """It is empty if the two can have a game."""
    if one == other:
        return say("Pick an opponent other than yourself.")
    if why := why_no_game(league, one) or why_no_game(league, other):
        return why
    both = listed(map(league.name, (one, other)))
    met = [game for game in league.games_of(one) if other in game.sides]
    if any(game.decision is None for game in met):
        return say("{two_players} have a game open already. /match shows it.", two_players=both)
    if len(met) >= (league.settings.max_meetings or limits.GAMES_EACH):
        return say_n(
            "{two_players} have had their {count} game, which is all that this league allows.",
            "{two_players} have had their {count} games, which is all that this league allows.",
            len(met),
            two_players=both,
        )
    if (min(one, other), max(one, other)) in league.apart:
        return say("{two_players} cannot meet in this league. A moderator can say why.", two_players=both)
    return ""


def require_open_play(league: League) -> None:
    require_running(league)
    if not league.settings.is_open:
        raise Refusal(say("This league gives you your opponents. /match shows your game."))
    if not league.round:
        raise Refusal(say("Open play has not begun. You will be pinged when it does."))
    if not league.stage.has_table:
        raise Refusal(say("Open play is over, and the knockout has begun."))


def require_room(league: League, one: int, other: int) -> None:
    require_two_sides(league)
    if why := why_not(league, one, other):
        raise Refusal(why)
    if len(league.games) >= limits.GAMES and len(league.games_in(1)) >= limits.GAMES:
        raise Refusal(
            say(
                "Open play holds {most} games. A moderator can open the next season.",
                most=thousands(limits.GAMES),
            )
        )


def make(change: Change, game_id: int, one: int, other: int, report: Report | None = None) -> Game:
    """White goes to whoever has had it less. A report has `one` first, and keeps them so."""
    league, now = change.league, change.now
    require_room(league, one, other)
    sides = [one, other]
    if league.settings.colours and not report:
        sides.sort(key=lambda side: sum(1 if game.first == side else -1 for game in league.games_of(side)))
    length = league.settings.round_length
    game = Game(
        game_id,
        1,
        sides[0],
        sides[1],
        reports=(report,) if report else (),
        deadline=length and max(now, league.paused_until) + length,
        look=Look(paired=now),
        made=now,
    )
    change.record(events.Arranged(game))
    return game


@moderators_only
def add(change: Change, one: int, other: int) -> Game:
    """A moderator can, even once play has ended, so that a game which was played is not lost."""
    require_open_play(change.league)
    return make(change, change.league.last_game + 1, one, other)


@moderators_only
def pair(change: Change, one: int, other: int) -> Game:
    if change.league.field_closed:
        raise Refusal(
            say("Open play has ended. Give a played game's result with /mod result, or move closes.")
        )
    game = add(change, one, other)
    change.notify(notices.GameOn(game.id, change.number))
    return game


def would_lapse(league: League, game: Game) -> bool:
    """At its deadline, as nothing says that it was played or that somebody was stood up."""
    taken_up = game.manual or game.call or game.dispute or game.claim or game.reports or game.said_played
    return bool(game.made) and game.id in league.undecided and not (taken_up or have_met(league, game))


@moderators_only
def call_off(change: Change, game_id: int) -> Game:
    game = game_by_id(change.league, game_id)
    if game.decision or not game.made:
        raise Refusal(say("Only an open game of open play can be called off. /mod result corrects a result."))
    change.record(events.Lapsed(game.id))
    return game


def require_within_limits(league: League, game: Game) -> None:
    """For a game that an undo brings back, after its players may have made others."""
    settings = league.settings
    met = sum(game.second in other.sides for other in league.games_of(game.first))
    most = max(len(league.games_of(side)) for side in game.sides)
    if met > (settings.max_meetings or met) or most > (settings.max_games or most):
        raise Refusal(
            say(
                "That would bring {game} back, and its players have since used up their games. "
                "Raise max_games or max_meetings first.",
                game=league.title(game),
            )
        )
