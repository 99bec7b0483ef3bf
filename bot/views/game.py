"""One game in words: its result, its evidence, and whose move it is."""

from collections import defaultdict
from enum import Enum, auto
from typing import NamedTuple

from bot.render.text import escape, linked, own_words, when
from bot.views.people import name
from core.language import Saying, say
from core.league.model import Amendment, Basis, Claim, Game, Offer, Pod, Report
from core.league.results import Result
from core.league.rules import scheduling
from core.league.rules.deadlines.windows import awaited
from core.league.rules.registration import byes
from core.league.rules.rulings import cases
from core.league.rules.sites.sightings import to_choose
from core.league.search import game_in_hand
from core.league.settings import DAY
from core.league.state import League
from core.league.text.outcomes import result_sentence
from core.typed import listed

_BASES = {
    Basis.AGREED: Saying("Confirmed", "how a result came about"),
    Basis.UNOPPOSED: Saying("Recorded", "how a result came about"),
    Basis.DROP: Saying("Unplayed, as one side is out"),
    Basis.CONCESSION: Saying("Conceded", "how a result came about"),
    Basis.NO_SHOW: Saying("No-show, with no objection", "how a result came about"),
    Basis.AUTOMATIC: Saying("Ruled at the deadline", "how a result came about"),
    Basis.UNPLAYED: Saying("Not played by the deadline"),
    Basis.IMPORTED: Saying("Imported", "how a result came about"),
    Basis.SITE: Saying("Played online", "how a result came about"),
    Basis.RULING: Saying("Ruled by a moderator", "how a result came about"),
    Basis.OWN_RULING: Saying("Ruled by a moderator in their own game"),
}

Question = Amendment | Report | Claim | Offer


class Task(Enum):
    ANSWER_CORRECTION = auto()
    ANSWER_REPORT = auto()
    ANSWER_CLAIM = auto()
    ANSWER_OFFER = auto()
    CHOOSE_GAME = auto()
    AGREE_TIME = auto()
    KEEP_TIME = auto()
    PLAY = auto()
    REPORT_LATE = auto()
    CLAIM_BYE = auto()
    # These are nobody's.
    ENDED = auto()
    WITH_MODERATORS = auto()
    DECIDED = auto()
    UNDER_WAY = auto()


_WORDS = {
    Task.ANSWER_CORRECTION: Saying("answer a correction", "what is to be done in a game"),
    Task.ANSWER_REPORT: Saying("confirm or dispute the report"),
    Task.ANSWER_CLAIM: Saying("answer a no-show claim", "what is to be done in a game"),
    Task.ANSWER_OFFER: Saying("accept a time, or offer another"),
    Task.CHOOSE_GAME: Saying("say which game counts", "what is to be done in a game"),
    Task.AGREE_TIME: Saying("agree a time", "what is to be done in a game"),
    Task.KEEP_TIME: Saying("play at the agreed time"),
    Task.PLAY: Saying("play, and report the result"),
    Task.REPORT_LATE: Saying("the result is overdue", "what is to be done in a game"),
    Task.CLAIM_BYE: Saying("claim your bye", "what is to be done in a game"),
    Task.ENDED: Saying("The league has ended", "what is to be done in a game"),
    Task.WITH_MODERATORS: Saying("With the moderators", "what is to be done in a game"),
    Task.DECIDED: Saying("Nothing to do: the result is in"),
    Task.UNDER_WAY: Saying("The game is under way"),
}


class Move(NamedTuple):
    """Whose move it is in a game. A match card's headline and its buttons both follow from it."""

    task: Task
    owners: tuple[int, ...] = ()
    question: Question | None = None  # that the task is to answer


TROUBLES = {
    cases.Trouble.DISPUTED: Saying("disputed", "why a game needs a moderator"),
    cases.Trouble.CONTESTED: Saying("no-show claim for you to judge"),
    cases.Trouble.IN_DOUBT: Saying("no-show claim that I cannot be sure of"),
    cases.Trouble.AMENDED: Saying("a player says that the result is wrong"),
    cases.Trouble.CALLED: Saying("a player asks for a moderator"),
    cases.Trouble.CONTRADICTED: Saying("the site shows another result than was reported"),
    cases.Trouble.ODD_ENDING: Saying("the site gives no plain result"),
    cases.Trouble.OVERDUE: Saying("past its deadline", "why a game needs a moderator"),
    cases.Trouble.HELD: Saying("its forfeit waits for your go-ahead"),
}


def result_words(league: League, game: Game, result: Result) -> str:
    return escape(result_sentence(league, game, result))


def decision_words(league: League, game: Game) -> str:
    assert game.decision
    return f"{_BASES[game.decision.basis]}: **{result_words(league, game, game.decision.result)}**."


def game_state(league: League, game: Game) -> str:
    """Where the game stands, and the evidence for its result."""
    if game.decision:
        return f"{decision_words(league, game)}\n{evidence_for(league, game)}".strip()
    if league.ended:
        return say("The league ended before this game had a result.")
    if game.dispute:
        return say("Disputed by {player}. A moderator will rule on it.", player=name(league, game.dispute.by))
    if game.reports:
        report = game.reports[-1]
        opponent = game.opponent_of(report.by)
        result = result_words(league, game, report.result)
        if not league.accounts_of(opponent):
            return say("Reported: **{result}**. Waiting for a moderator to confirm.", result=result)
        return say(
            "Reported: **{result}**. Waiting for {opponent} to confirm.",
            result=result,
            opponent=name(league, opponent),
        )
    if game.carried:
        return say("No result yet, and the league has gone on without it. Report it if it is played.")
    if game.put_off:
        if deadline := league.deadline_of(game):
            return say("Postponed by the league's rule, until {time}.", time=when(deadline))
        return say("Postponed by the league's rule, until the last round ends.")
    return say("Postponed: report it whenever it is played.") if game.postponed else say("No result yet.")


def reason(league: League, note: int | None) -> str:
    return say("Reason: {reason}", reason=escape(text)) if (text := league.note(note)) else ""


def round_note(league: League, number: int) -> str:
    return f"📌 {own_words(note)}" if (note := league.round_note(number)) else ""


def thread_link(league: League, game: Game | Pod, label: str) -> str:
    thread = league.threads.get(game.id)
    return f"[{label}](https://discord.com/channels/{league.home.server}/{thread})" if thread else ""


def links_of(league: League, game: Game) -> str:
    """Each side's evidence has its own room, so that one cannot crowd out the other."""
    by_side: dict[int | None, list[str]] = defaultdict(list)
    for text, by in {league.note(evidence.note): evidence.by for evidence in game.all_evidence}.items():
        by_side[by].append(text)
    return " ".join(linked(" ".join(texts)) for texts in by_side.values()).strip()


def evidence_for(league: League, game: Game) -> str:
    return say("Evidence: {links}", links=links) if (links := links_of(league, game)) else ""


def corrections_warning(league: League) -> str:
    """Warn a moderator whose step takes the table as final."""
    games = listed((escape(league.title(league.games[game])) for game in sorted(league.amending)), most=4)
    if not games:
        return ""
    return say("The result of {games} may still change. Rule on that first, in `/mod queue`.", games=games)


def bye_move(league: League, entry: int) -> Move | None:
    return Move(Task.CLAIM_BYE, (entry,)) if byes.to_claim(league, entry) else None


def most_pressing(league: League, entry: int, now: int) -> Game | None:
    """A correction that waits for the player has only a day, so it comes before their game in hand."""
    amended = (league.games[game] for game in sorted(league.amending))
    waiting = (game for game in amended if entry in game.sides and entry in move_in(league, game, now).owners)
    first = next((game for game in waiting if not cases.trouble(league, game)), None)
    return first or game_in_hand(league, entry)


def move_in(league: League, game: Game, now: int) -> Move:
    if league.ended:
        return Move(Task.ENDED)
    if game.decision and game.amendment and game.amendment.agreed is None:
        return _answering(league, game, Task.ANSWER_CORRECTION, game.amendment)
    # The claimant's call for a moderator does not stop the time to object.
    in_their_hands = game.decision or game.dispute or (game.claim and not awaited(league, game))
    if in_their_hands and cases.trouble(league, game):
        return Move(Task.WITH_MODERATORS)
    if game.decision:
        return Move(Task.DECIDED)
    if game.reports:
        return _answering(league, game, Task.ANSWER_REPORT, game.reports[-1])
    if game.claim:
        return _answering(league, game, Task.ANSWER_CLAIM, game.claim)
    if game.look.playing and league.settings.site:
        return Move(Task.UNDER_WAY)
    if asked := to_choose(league, game):
        return Move(Task.CHOOSE_GAME, asked)
    return _arranging(league, game, now)


def _arranging(league: League, game: Game, now: int) -> Move:
    if scheduling.is_past_arranging(league, game, now):
        return Move(Task.REPORT_LATE, game.sides)
    if not all(map(league.accounts_of, game.sides)):  # a guest can neither offer a time nor accept one
        return Move(Task.PLAY, game.sides)
    if offers := scheduling.open_offers(league, game, now):
        return _answering(league, game, Task.ANSWER_OFFER, offers[-1])
    if (agreed := game.time_to_keep) and max(agreed.time, now) < league.paused_until:
        return Move(Task.PLAY, game.sides)  # it binds nobody
    if agreed and not scheduling.is_too_late(league, game, agreed.time):
        return Move(Task.KEEP_TIME if agreed.time > now else Task.PLAY, game.sides)
    at_once = (league.timings(game).round_length or DAY) < DAY or game.said_played
    can_agree = all(scheduling.has_offers_left(game, side) for side in game.sides)
    return Move(Task.AGREE_TIME if can_agree and not at_once else Task.PLAY, game.sides)


def _answering(league: League, game: Game, task: Task, question: Question) -> Move:
    asked = game.opponent_of(question.by)
    return Move(task, (asked,), question) if league.accounts_of(asked) else Move(Task.WITH_MODERATORS)


def headline(league: League, move: Move, viewer: int | None) -> str:
    task = _WORDS[move.task]()
    if not move.owners:
        return task
    if viewer in move.owners:
        return say("Your move: {task}", task=task)
    if len(move.owners) > 1:
        return say("Your move, both: {task}", task=task)
    return say("{player}'s move: {task}", player=name(league, move.owners[0]), task=task)
