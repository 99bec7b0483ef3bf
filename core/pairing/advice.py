"""What an organiser is told about a Swiss: whether it has too many rounds, and why a draft is as it is."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count

from core import limits
from core.language import say
from core.numbers import rounded, say_n
from core.pairing.candidates import candidates, settled
from core.scoring import Row, standings
from core.tournament import Tournament
from core.typed import listed

Games = Sequence[tuple[int, int]]

_LONG_SWISS = 6  # rounds; fewer suit almost any field
_NAMES_SHOWN = 5


def crowding(players: int | None, rounds: int) -> str | None:
    """A warning if the rounds are too many for the field, which is None while nobody has entered."""
    if players is None:
        if rounds < _LONG_SWISS:
            return None
        needed = next(size for size in count(rounds) if not _may_run_out(size, rounds))
        return say(
            "A Swiss of {count} rounds needs at least {needed} players, or it risks rematches. "
            "For a smaller field, choose fewer rounds or a round robin.",
            count=rounds,
            needed=needed,
        )
    if players < 2:
        return None
    all_play_all = _all_play_all(players)
    if rounds > all_play_all:
        risk = say(
            "With {players} players over {rounds} rounds, rematches are certain.",
            players=players,
            rounds=rounds,
        )
    elif _may_run_out(players, rounds):
        risk = say(
            "With {players} players over {rounds} rounds, the last rounds may well need rematches.",
            players=players,
            rounds=rounds,
        )
    else:
        return None
    advice = say("Choose fewer rounds.")
    if players <= limits.ROUND_ROBIN_PLAYERS:
        advice = say_n(
            "Choose fewer rounds, or a round robin, in which everyone meets once in {count} round.",
            "Choose fewer rounds, or a round robin, in which everyone meets once in {count} rounds.",
            all_play_all,
        )
    return f"{risk} {advice}"


def _all_play_all(players: int) -> int:
    """The rounds it takes everyone to meet."""
    return players - 1 + players % 2


def _may_run_out(players: int, rounds: int) -> bool:
    """With two new opponents left each, a field can fall into odd circles. That takes more than four."""
    return players > 4 and rounds >= _all_play_all(players) - 1


def reasons(tournament: Tournament, games: Games, bye: int | None, dutch: bool = False) -> list[str]:
    """Sentences on a draft of the next round: its bye, rematches, forbidden pairs and unequal scores."""
    tournament = settled(tournament)
    playing = {bye, *chain.from_iterable(games)}
    rows = {row.number: row for row in standings(tournament) if row.number in playing}
    return [
        *(() if bye is None else _bye(tournament, list(rows.values()), rows[bye], dutch)),
        *_rematches(tournament, rows, games),
        *_forbidden(tournament, rows, games),
        *_unequal_scores(rows, games),
    ]


def _bye(tournament: Tournament, field: list[Row], chosen: Row, dutch: bool) -> Iterator[str]:
    byes = Counter({candidate.number: candidate.byes for candidate in candidates(tournament)})
    own = byes[chosen.number]
    lower = field[field.index(chosen) + 1 :]
    if dutch:  # its rules look at the score alone, and settle a tie by the rest of the pairing
        lower = [row for row in lower if row.points < chosen.points]
    had_more = [row for row in lower if byes[row.number] > own]
    needed = [row for row in field if byes[row.number] < own]
    needed += [row for row in lower if byes[row.number] == own]

    if needed:
        yield say("{name} has the bye, as the next in line.", name=chosen.name)
    else:
        yield _lowest(chosen.name, bool(own), bool(tournament.teams), dutch)
    if had_more and own:
        yield say("Passed over for having had more byes or forfeit wins: {names}.", names=_names(had_more))
    elif had_more:
        yield say("Passed over for having had a bye or a forfeit win: {names}.", names=_names(had_more))
    if needed:
        yield _needed(_names(needed), bool(tournament.forbidden), dutch)


def _lowest(name: str, had_one: bool, teams: bool, dutch: bool) -> str:
    if dutch:
        if had_one:
            return say(
                "{player} has the bye by the Dutch rules, on the lowest score of anyone with the fewest byes "
                "so far.",
                player=name,
            )
        return say(
            "{player} has the bye by the Dutch rules, on the lowest score of anyone who has not had one.",
            player=name,
        )
    if teams:
        if had_one:
            return say(
                "{team} has the bye, as the lowest-ranked team with the fewest byes so far.", team=name
            )
        return say("{team} has the bye, as the lowest-ranked team who has not had one.", team=name)
    if had_one:
        return say(
            "{player} has the bye, as the lowest-ranked player with the fewest byes so far.", player=name
        )
    return say("{player} has the bye, as the lowest-ranked player who has not had one.", player=name)


def _needed(names: str, any_forbidden: bool, dutch: bool) -> str:
    if dutch:
        return say(
            "Passed over to meet the Dutch rules, or to keep a pair set by hand: {names}.", names=names
        )
    if any_forbidden:
        return say(
            "Passed over to avoid a rematch or a forbidden pair, or to keep a pair set by hand: {names}.",
            names=names,
        )
    return say("Passed over to avoid a rematch, or to keep a pair set by hand: {names}.", names=names)


def _names(rows: list[Row]) -> str:
    return listed((row.name for row in reversed(rows)), most=_NAMES_SHOWN)


def _rematches(tournament: Tournament, rows: dict[int, Row], games: Games) -> Iterator[str]:
    opponents = dict(games)
    met: defaultdict[int, list[int]] = defaultdict(list)
    for game in tournament.games:
        for one, other in (game.first, game.second), (game.second, game.first):
            if opponents.get(one) == other and game.first_outcome.played:
                met[one].append(game.round)
    for first, second in games:
        if rounds := sorted(met[first]):
            yield say_n(
                "{player} and {opponent} meet again: they were paired in round {numbers}.",
                "{player} and {opponent} meet again: they were paired in rounds {numbers}.",
                len(rounds),
                player=rows[first].name,
                opponent=rows[second].name,
                numbers=listed(map(str, rounds)),
            )


def _forbidden(tournament: Tournament, rows: dict[int, Row], games: Games) -> Iterator[str]:
    apart = set(tournament.forbidden)
    for first, second in games:
        if (first, second) in apart or (second, first) in apart:
            yield say(
                "{player} and {opponent} meet, though they were to be kept apart.",
                player=rows[first].name,
                opponent=rows[second].name,
            )


def _unequal_scores(rows: dict[int, Row], games: Games) -> Iterator[str]:
    for game in games:
        lower, higher = sorted((rows[number] for number in game), key=lambda row: row.points)
        if lower.points != higher.points:
            yield say(
                "{player} ({points}) is paired down, and {opponent} ({their_points}) up.",
                player=higher.name,
                points=rounded(higher.points),
                opponent=lower.name,
                their_points=rounded(lower.points),
            )
