"""A knockout in parts small enough for a picture each."""

from typing import NamedTuple

from bot.pictures.values import Bracket, Name, Picture, Side, Stage, Tone
from core.league.seeding import start_order
from core.league.stages import Match
from core.league.state import League
from core.numbers import exact
from core.tournament import Outcome

_DEPTH = 4
_SIGNS = {Outcome.WIN: "W", Outcome.LOSS: "L", Outcome.FORFEIT_WIN: "+", Outcome.FORFEIT_LOSS: "−"}
_ALONE = {Tone.WON: "has a bye", Tone.PLAIN: "awaits an opponent", Tone.LOST: "is out"}
_NOTES = {"+": "+ marks a win by forfeit.", "−": "− marks a loss by forfeit."}


class Part(NamedTuple):
    first_round: int
    rounds: list[list[Match]]


def parts(league: League) -> list[Part]:
    """Each narrows to one match. The last ends in the final, and may repeat rounds to be as deep."""
    rounds, found = league.stage.bracket(), []
    last = max(0, len(rounds) - _DEPTH)
    for start in (*range(0, last, _DEPTH), last):
        span = rounds[start : start + _DEPTH]
        count = len(span[-1])
        for place in range(count):
            share = [it[len(it) // count * place : len(it) // count * (place + 1)] for it in span]
            found.append(Part(league.stage.first_round + start, share))
    return found


def picture(league: League, seeds: dict[int, int], part: Part, page: str) -> Picture:
    numbers = {entry: number for number, entry in enumerate(start_order(league), 1)}

    def side(match: Match, entry: int | None) -> Side:
        if entry is None:
            return Side(_vacancy(match))
        player = Name(league.name(entry), numbers.get(entry, 0))
        return Side(player, str(seeds[entry]), _score(match, entry), _tone(match, entry))

    stages = [
        Stage(league.stage.round_name(number), [(side(it, it.first), side(it, it.second)) for it in matches])
        for number, matches in enumerate(part.rounds, part.first_round)
    ]
    scores = {side.score for stage in stages for match in stage.matches for side in match}
    notes = [note for sign, note in _NOTES.items() if sign in scores]
    subtitle = " · ".join(filter(None, (f"Top {len(seeds)}", page)))
    story = [
        f"{stage.name}: {'; '.join(told)}."
        for stage in stages
        if (told := [it for match in stage.matches if (it := _told(*match))])
    ]
    # The winner comes first, as the end is what gets clipped.
    winner = part.rounds[-1][0].winner
    lead = [f"Winner{' of this part' if page else ''}: {league.name(winner)}."] if winner else []
    alt_text = " ".join([f"Bracket of {league.home.name}. {subtitle}.", *lead, *story])
    return Picture("bracket.png", league.home.name, subtitle, Bracket(stages), notes, alt_text)


def _vacancy(match: Match) -> str:
    if match.winner:
        return "bye"
    return "nobody" if match.settled else ""


def _tone(match: Match, entry: int) -> Tone:
    if entry == match.winner:
        return Tone.WON
    return Tone.LOST if match.settled else Tone.PLAIN


def _score(match: Match, entry: int) -> str:
    if not (match.game and match.game.decision):
        return ""
    result = match.game.turned(match.game.decision.result, entry)
    return exact(result.score.first) if result.score and result.played else _SIGNS.get(result.first, "")


def _told(*sides: Side) -> str:
    players = [(side.name.text, side.tone) for side in sides if isinstance(side.name, Name)]
    if len(players) == 1:
        [(name, tone)] = players
        return f"{name} {_ALONE[tone]}"
    return " v ".join(f"{name} (won)" if tone is Tone.WON else name for name, tone in players)
