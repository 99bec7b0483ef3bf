"""Careers, and the tables made of them. Each shows only the leagues that it is given as `known`."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from typing import NamedTuple

from core.league.careers.series import Series
from core.league.careers.summary import Finish, Summary, Who
from core.ratings import Rating
from core.scoring.season import WonDrawnLost


class Spell(NamedTuple):
    """One league of a career."""

    league: Summary
    top: bool  # division
    finish: Finish


class Career(NamedTuple):
    who: Who  # may be a Discord ID
    name: str  # their latest
    rating: Rating | None  # from every league, known or not
    spells: list[Spell]  # oldest first
    tally: WonDrawnLost
    titles: int  # in the top division
    lower_titles: int


class Ranked(NamedTuple):
    rank: int
    career: Career
    among: int


class Tables(NamedTuple):
    leaderboard: list[Ranked]  # all of whom have a rating
    all_time: list[Ranked]


def tables(series: Series, known: Container[int]) -> Tables:
    """The erased are not listed, but they count, so that nobody else's rank moves."""
    spells: dict[Who, list[Spell]] = {}
    for summary, top in _leagues(series, known):
        for who, finish in summary.finishes.items():
            spells.setdefault(who, []).append(Spell(summary, top, finish))
    careers = [_career(series, *pair) for pair in spells.items()]
    return Tables(
        _ranked((career for career in careers if career.rating), _strength),
        _ranked(
            (career for career in careers if career.tally.games or career.titles or career.lower_titles),
            _honours,
        ),
    )


def career_of(series: Series, known: Container[int], who: Who) -> Career | None:
    spells = [
        Spell(summary, top, summary.finishes[who])
        for summary, top in _leagues(series, known)
        if who in summary.finishes
    ]
    return _career(series, who, spells) if spells and not _is_erased(who, spells) else None


def _is_erased(who: Who, spells: list[Spell]) -> bool:
    return who in spells[0].league.erased


def head_to_head(career: Career, opponent: Who) -> WonDrawnLost:
    scores = Counter(
        game.first_score if game.second == opponent else game.second_score
        for spell in career.spells
        for game in spell.league.games
        if (game.first, game.second) in ((career.who, opponent), (opponent, career.who))
    )
    return WonDrawnLost(scores[1], scores[0.5], scores[0])


def _leagues(series: Series, known: Container[int]) -> Iterator[tuple[Summary, bool]]:
    for season in series.seasons:
        undivided = not any(summary.division for summary in season)
        yield from (
            (summary, undivided or summary.division == 1) for summary in season if summary.league in known
        )


def _career(series: Series, who: Who, spells: list[Spell]) -> Career:
    tally = WonDrawnLost(*map(sum, zip(*(spell.finish.tally for spell in spells), strict=True)))
    titles = Counter(spell.top for spell in spells if spell.finish.title)
    rating = series.rating(who) if tally.games else None
    return Career(who, spells[-1].finish.name, rating, spells, tally, titles[True], titles[False])


def _strength(career: Career) -> tuple[int, ...]:
    assert career.rating
    return (round(career.rating.rating),)


def _honours(career: Career) -> tuple[int, ...]:
    return career.titles, career.lower_titles, career.tally.half_points


def _ranked(careers: Iterable[Career], merit: Callable[[Career], tuple[int, ...]]) -> list[Ranked]:
    firsts: dict[tuple[int, ...], int] = {}
    ordered = sorted(sorted(careers, key=lambda career: career.name.casefold()), key=merit, reverse=True)
    ranks = [firsts.setdefault(merit(career), place) for place, career in enumerate(ordered, 1)]
    return [
        Ranked(rank, career, len(ordered))
        for rank, career in zip(ranks, ordered, strict=True)
        if not _is_erased(career.who, career.spells)
    ]
