"""PGN, read from its tags. A message's row is the line on which a game starts."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import asdict, replace

from core import limits
from core.errors import Refusal
from core.formats.cells import in_row
from core.formats.games import from_lines
from core.formats.games.results import is_bye
from core.tournament import Tournament
from core.typed import folded, listed, one_line, quoted

_START = re.compile(r'^[^\S\n]*+\[(?:Event|White) ++"', re.MULTILINE)
_TOP = 5000  # characters, in which the first game starts
# Not everyone escapes quotation marks.
_TAG = r'\[ *+(?P<tag>\w++)\s*+"(?P<value>(?:[^"\\\n]|\\.)*+|[^\n\[]{0,255}?)" *\]'
_TOKEN = re.compile(
    rf"{_TAG}|(?P<comment>\{{[^}}]*+)\}}?|(?:;|^%).*+|(?P<moves>[^\s\[{{;][^\n\[{{;]*+)", re.MULTILINE
)
_READ = frozenset(
    {"event", "date", "round", "white", "black", "result", "whiteelo", "blackelo", "termination"}
)
_ROUND = re.compile(r"([1-9][0-9]{0,5})(?:\.([0-9]{1,5}))?\b.*")
_ENDINGS = ("1-0", "0-1", "1/2-1/2")
_FORFEITS = {"1-0": "+/-", "0-1": "-/+"}
_UNKNOWN = ("", "?", "-")


class Pgn(Tournament, frozen=True):
    """Read from PGN."""


class _Game(Struct):
    line: int
    tags: dict[str, str]
    end: str = ""  # the last of its moves

    def __getitem__(self, tag: str) -> str:
        value = self.tags.get(tag, "")
        return "" if value in _UNKNOWN else value


def read_pgn(text: str) -> Pgn | None:
    if not _START.search(text, 0, _TOP):
        return None
    warnings: list[str] = []
    games = _usable(list(_games(text, warnings)), warnings)
    events = list(dict.fromkeys(game["event"] for game in games if game["event"]))
    if len(events) > 1:
        warnings.append(
            f"The games of several events are read as one: {listed(map(quoted, events), most=3)}."
        )
    placed = _placed(games, warnings)
    lines = [
        (game.line, {"first": game["white"], "second": game["black"], "result": _result(game), **when})
        for game, when in placed
    ]
    read = from_lines(lines, True, warnings)
    ratings = {
        folded(game[side]): int(elo)
        for game, _ in reversed(placed)  # so that the first is kept
        for side in ("white", "black")
        if re.fullmatch("[1-9][0-9]{0,4}", elo := game[f"{side}elo"])
    }
    fields = {name: value for name, value in asdict(read).items() if name in Pgn.__struct_fields__}
    return replace(
        Pgn(**fields),
        name=one_line(events[0])[: limits.NAME_LENGTH] if len(events) == 1 else "",
        players=tuple(
            replace(player, rating=ratings.get(folded(player.name), player.rating)) for player in read.players
        ),
    )


def _games(text: str, warnings: list[str]) -> Iterator[_Game]:
    game, count, swallowed = None, 0, False
    line, counted_to = 1, 0
    for token in _TOKEN.finditer(text):
        if token["moves"] and game:
            game.end = token["moves"]
        elif token["comment"]:
            swallowed = swallowed or "\n[White " in token["comment"]
        elif (tag := (token["tag"] or "").lower()) in _READ:
            if not game or game.end or tag in game.tags:
                count += 1
                if count > limits.TABLE_ROWS:
                    raise Refusal(f"The file has more games than the limit of {limits.TABLE_ROWS:,}.")
                line += text.count("\n", counted_to, token.start())
                counted_to = token.start()
                game = _Game(line, {})
                yield game  # its tags are filled in as they come
            game.tags[tag] = re.sub(r'\\(["\\])', r"\1", token["value"]).strip()
    if swallowed:
        warnings.append(
            "A game's tags inside a comment are not read. If that is a real game, a } is missing."
        )


def _usable(games: list[_Game], warnings: list[str]) -> list[_Game]:
    named = [game for game in games if game["white"] and game["black"]]
    if not named:
        raise Refusal("No game in this PGN file names both players. Fill in its White and Black tags.")
    if rows := listed((str(game.line) for game in games if not (game["white"] and game["black"])), most=4):
        warnings.append(f"Games that do not name both players are left out, from row {rows}.")
    # Without a round, two games that end alike may still be two.
    once = {(*game.tags.items(), game.end) if game["round"] else at: game for at, game in enumerate(named)}
    if len(once) < len(named):
        warnings.append("Games that are in the file twice are read once.")
    return list(once.values())


def _placed(games: list[_Game], warnings: list[str]) -> list[tuple[_Game, dict[str, str]]]:
    """Each with its round or date. 3.1 is round 3, board 1, unless somebody then has two games in a round."""
    rounds = [
        (int(found[1]), int(found[2] or 0)) for game in games if (found := _ROUND.fullmatch(game["round"]))
    ]
    if len(rounds) < len(games):
        if rounds:
            warnings.append("Only some games have a round, so the Round tags are not used.")
        return [(game, {"date": game["date"]}) for game in games]
    ordered = sorted(zip(rounds, games, strict=True), key=lambda pair: pair[0])
    names = ((number, game[side]) for (number, _), game in ordered for side in ("white", "black"))
    seats = [(number, folded(name)) for number, name in names if not is_bye(name)]
    if len({*seats}) < len(seats):
        warnings.append("Somebody has several games in a round, so the Round tags only give the order.")
        return [(game, {}) for _, game in ordered]
    return [(game, {"round": str(number)}) for (number, _), game in ordered]


def _result(game: _Game) -> str:
    ending = next((word for word in game.end.rsplit(maxsplit=1)[-1:] if word in _ENDINGS), "")
    result = ending or "*" if game["result"] in ("", "*") else game["result"]
    if ending and result in _ENDINGS and result != ending:
        raise in_row(
            game.line, f"the game's Result tag is {result}, but its moves end in {ending}. Correct one."
        )
    return _FORFEITS.get(result, result) if game["termination"].lower() in ("unplayed", "forfeit") else result
