"""A bracket in pages, and each page as a picture."""

from itertools import groupby
from typing import NamedTuple

from bot.pictures.values import Bracket, Name, Picture, Side, Stage, Tone
from core.language import Saying, say
from core.league.seeding import start_order
from core.league.stages import Match
from core.league.stages.brackets import Part
from core.league.state import League
from core.league.text.outcomes import WORDS
from core.numbers import exact, local
from core.tournament import Outcome

Rounds = list[list[Match]]

_DEPTH = 4  # of a tree
_MOST_LISTED = 16


class BracketPage(NamedTuple):
    tree: Rounds  # each round has half the matches of the one before
    listed: Rounds  # under it, round by round

    @property
    def rounds(self) -> Rounds:
        return [*self.tree, *self.listed]


_ALONE = {
    Tone.WON: Saying("{player} has a bye"),
    Tone.PLAIN: Saying("{player} awaits an opponent"),
    Tone.LOST: Saying("{player} is out"),
}
_NOTES = {
    Outcome.FORFEIT_WIN: Saying("{sign} marks a win by forfeit."),
    Outcome.FORFEIT_LOSS: Saying("{sign} marks a loss by forfeit."),
}


def bracket_pages(matches: list[Match]) -> list[BracketPage]:
    """The main bracket as trees, then the rest in order of play, without what byes have left empty."""
    main = by_round([match for match in matches if match.part is Part.MAIN])
    rest = [match for match in matches if match.part is not Part.MAIN and (match.game or not match.settled)]
    rest = [match for match in rest if match.part is not Part.RESET or match.first]
    trees = [BracketPage(tree, []) for tree in _trees(main)]
    if len(rest) <= 2:
        return [*trees[:-1], trees[-1]._replace(listed=by_round(rest))]
    starts = range(0, len(rest), _MOST_LISTED)
    return [*trees, *(BracketPage([], by_round(rest[at : at + _MOST_LISTED])) for at in starts)]


def by_round(matches: list[Match]) -> Rounds:
    return [list(group) for _, group in groupby(matches, lambda match: (match.part, match.round))]


def _trees(rounds: Rounds) -> list[Rounds]:
    """Each narrows to one match. The last ends in the final, and may repeat rounds to be as deep."""
    found, last = [], max(0, len(rounds) - _DEPTH)
    for start in (*range(0, last, _DEPTH), last):
        span = rounds[start : start + _DEPTH]
        count = len(span[-1])
        found += [[_share(matches, place, count) for matches in span] for place in range(count)]
    return found


def _share(matches: list[Match], place: int, count: int) -> list[Match]:
    """One of `count` equal parts of a round."""
    size = len(matches) // count
    return matches[size * place : size * (place + 1)]


def bracket_title(league: League) -> str:
    return say("Top {count}", count=len(league.stage.seeds)) if league.table_rounds else say("Bracket")


def bracket_picture(league: League, seeds: dict[int, int], part: BracketPage, page: str) -> Picture:
    numbers = {entry: number for number, entry in enumerate(start_order(league), 1)}

    def side(match: Match, entry: int | None) -> Side:
        if entry is None:
            return Side(_vacancy(match))
        player = Name(league.name(entry), numbers.get(entry, 0))
        return Side(player, str(seeds[entry]), _score(match, entry), _tone(match, entry))

    stages = [
        Stage(
            matches[0].name.title,
            [(side(match, match.first), side(match, match.second)) for match in matches],
        )
        for matches in part.rounds
    ]
    scores = {side.score for stage in stages for match in stage.matches for side in match}
    notes = [note(sign=sign) for outcome, note in _NOTES.items() if (sign := WORDS[outcome].sign) in scores]
    subtitle = " · ".join(filter(None, (bracket_title(league), page)))
    story = []
    for stage in stages:
        if told := "; ".join(filter(None, (_told(*match) for match in stage.matches))):
            story.append(f"{stage.name}: {told}.")
    # The winner comes first, as the end is what gets clipped.
    winner = part.tree[-1][0].winner if part.tree else None
    won = Saying("Winner of this part: {player}.") if page else Saying("Winner: {player}.")
    lead = [won(player=league.name(winner))] if winner else []
    alt_text = " ".join(
        [say("Bracket of {league}. {subtitle}.", league=league.home.name, subtitle=subtitle), *lead, *story]
    )
    return Picture(
        "bracket.png",
        league.home.name,
        subtitle,
        Bracket(stages[: len(part.tree)], stages[len(part.tree) :]),
        notes,
        alt_text,
    )


def _vacancy(match: Match) -> str:
    if match.winner:
        return say("bye", "in a bracket, in place of an opponent")
    return say("nobody", "in place of a player") if match.settled else ""


def _tone(match: Match, entry: int) -> Tone:
    if entry == (match.game.winner if match.game else match.winner):
        return Tone.WON
    return Tone.LOST if match.settled else Tone.PLAIN


def _score(match: Match, entry: int) -> str:
    if not (match.game and match.game.decision):
        return ""
    result = match.game.turned(match.game.decision.result, entry)
    if result.score and result.played:
        return local(exact(result.score.first))
    return WORDS[result.first].sign


def _told(*sides: Side) -> str:
    players = [(side.name.text, side.tone) for side in sides if isinstance(side.name, Name)]
    if len(players) == 1:
        [(name, tone)] = players
        return _ALONE[tone](player=name)
    if not players:
        return ""
    first, second = (
        say("{player} (won)", player=name) if tone is Tone.WON else name for name, tone in players
    )
    return say("{player} v {opponent}", player=first, opponent=second)
