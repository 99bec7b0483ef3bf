"""What an organiser is told about a Swiss: whether it has too many rounds, and why a draft is as it is."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count

from core import limits
from core.language import say
from core.numbers import counted, rounded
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
            "A Swiss of {rounds} rounds needs at least {needed} players, or it risks rematches. "
            "For a smaller field, choose fewer rounds or a round robin.",
            rounds=rounds,
            needed=needed,
        )
    if players < 2:
        return None
    all_play_all = _all_play_all(players)
    if rounds > all_play_all:
        risk = "rematches are certain"
    elif _may_run_out(players, rounds):
        risk = "the last rounds may well need rematches"
    else:
        return None
    advice = say("Choose fewer rounds")
    if players <= limits.ROUND_ROBIN_PLAYERS:
        advice += f", or a round robin, in which everyone meets once in {counted(all_play_all, 'round')}"
    return say(
        "With {players} players over {rounds} rounds, {risk}. {advice}.",
        players=players,
        rounds=rounds,
        risk=risk,
        advice=advice,
    )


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

    among = "with the fewest byes so far" if own else "who has not had one"
    if needed:
        yield say("{chosen} has the bye, as the next in line.", chosen=chosen.name)
    elif dutch:
        yield say(
            "{chosen} has the bye by the Dutch rules, on the lowest score of anyone {among}.",
            chosen=chosen.name,
            among=among,
        )
    else:
        side = "team" if tournament.teams else "player"
        yield say(
            "{chosen} has the bye, as the lowest-ranked {side} {among}.",
            chosen=chosen.name,
            side=side,
            among=among,
        )
    if had_more:
        had = "more byes or forfeit wins" if own else "a bye or a forfeit win"
        yield say("Passed over for having had {had}: {names}.", had=had, names=_names(had_more))
    if needed:
        aim = "meet the Dutch rules" if dutch else "avoid a rematch"
        if tournament.forbidden and not dutch:
            aim += " or a forbidden pair"
        yield say(
            "Passed over to {aim}, or to keep a pair set by hand: {names}.", aim=aim, names=_names(needed)
        )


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
            when = f"{'rounds' if len(rounds) > 1 else 'round'} {listed(map(str, rounds))}"
            yield f"{rows[first].name} and {rows[second].name} meet again: they were paired in {when}."


def _forbidden(tournament: Tournament, rows: dict[int, Row], games: Games) -> Iterator[str]:
    apart = set(tournament.forbidden)
    for first, second in games:
        if (first, second) in apart or (second, first) in apart:
            yield f"{rows[first].name} and {rows[second].name} meet, though they were to be kept apart."


def _unequal_scores(rows: dict[int, Row], games: Games) -> Iterator[str]:
    for game in games:
        lower, higher = sorted((rows[number] for number in game), key=lambda row: row.points)
        if lower.points != higher.points:
            yield (
                f"{higher.name} ({rounded(higher.points)}) is paired down, "
                f"and {lower.name} ({rounded(lower.points)}) up."
            )
