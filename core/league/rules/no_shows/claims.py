"""Claiming a no-show, answering the claim, and granting it."""

from core.errors import Refusal
from core.league.change import Change
from core.league.events import Arrived, Claimed, Decided, Objected
from core.league.model import Arrival, Basis, Claim, Decision, Game
from core.league.notices import ResultGiven
from core.league.results import Verdict
from core.league.rules.deadlines.windows import gives_notice
from core.league.rules.results import open_game
from core.league.settings import WEEK, timings
from core.times import roughly


def claim(change: Change, game_id: int | None) -> Game:
    league = change.league
    game, entry = open_game(change, game_id)
    if game.round > league.round:
        raise Refusal(f"Round {game.round} has not begun, so nobody can have missed it.")
    if game.reports:
        raise Refusal("That game has been reported as played. /match shows what it is waiting for.")
    if game.claim:
        raise Refusal("There is already a claim on that game. /match shows it.")
    missed = game.agreed is not None and game.agreed.time > game.restarted
    if missed:
        _require_missed(change, game, entry)
    else:
        _require_silence(change, game, entry)
    change.record(Claimed(game.id, Claim(change.number, entry, missed)))
    return league.games[game.id]


def _require_missed(change: Change, game: Game, entry: int) -> None:
    league, agreed, opponent = change.league, game.agreed, game.opponent_of(entry)
    assert agreed
    wait = agreed.time + timings.lateness_allowed(league.settings) - change.now
    if wait > 0:
        raise Refusal(
            f"You have agreed a time. If {league.name(opponent)} misses it, you can claim in {roughly(wait)}."
        )
    if game.arrival_of(opponent):
        raise Refusal(
            f"{league.name(opponent)} pressed I'm here. If something is wrong, call a moderator from /match."
        )
    if not game.arrival_of(entry) and change.now <= agreed.time + timings.game_lead(league.settings):
        # Claiming on the spot is being there.
        change.record(Arrived(game.id, Arrival(entry, agreed.id, change.now)))


def _require_silence(change: Change, game: Game, entry: int) -> None:
    """The opponent has had a fair chance once an offer has gone unanswered, or half the round has."""
    league, name = change.league, change.league.name(game.opponent_of(entry))
    offers = [offer for offer in game.offers if offer.at >= game.restarted]
    theirs = [offer for offer in offers if offer.by != entry]
    unanswered = [
        it for it in offers if it.id > (theirs[-1].id if theirs else 0) and gives_notice(league, it)
    ]
    moments = [offer.at + timings.seconds(league.settings.claim_hours) for offer in unanswered]
    if not theirs and not game.restarted:
        moments.append(league.rounds[game.round].published + (league.settings.round_length or WEEK) // 2)
    if not moments:
        if theirs and theirs[-1].time > change.now:
            raise Refusal(f"{name} has offered a time, and is waiting for you. Accept it, or offer another.")
        raise Refusal(f"First offer {name} a time with /schedule, far enough ahead for them to see it.")
    if (wait := min(moments) - change.now) > 0:
        hint = "" if unanswered else " Meanwhile, offer a time with /schedule, which pings them."
        raise Refusal(f"{name} needs a fair chance to answer. You can claim in {roughly(wait)}.{hint}")


def claim_to_answer(change: Change, game_id: int, claim_id: int, as_claimant: bool = False) -> Game:
    game, entry = open_game(change, game_id)
    if game.claim is None or game.claim.id != claim_id:
        raise Refusal("That claim is closed. /match shows how things are.")
    if (game.claim.by == entry) != as_claimant:
        raise Refusal(f"That button is for {change.league.name(game.opponent_of(entry))}.")
    return game


def object_to(change: Change, game_id: int, claim_id: int, reason: str | None = None) -> None:
    game = claim_to_answer(change, game_id, claim_id)
    assert game.claim
    change.record(Objected(game.id, change.note(reason) or game.claim.note))


def withdraw(change: Change, game_id: int, claim_id: int) -> None:
    game = claim_to_answer(change, game_id, claim_id, as_claimant=True)
    if game.claim and game.claim.objected:
        raise Refusal(
            "The claim is contested, so it is with the moderators. Playing the game would settle it."
        )
    change.record(Claimed(game.id, None))


def answer_any_claim(change: Change, game: Game, entry: int) -> None:
    """A real answer ends a claim of silence. For a missed time, or a token answer, a moderator judges."""
    claim, now = game.claim, change.league.games[game.id]
    if claim is None or claim.objected:
        return
    newly_agreed = now.agreed != game.agreed
    if entry == claim.by:
        if newly_agreed:
            change.record(Claimed(game.id, None))
    elif not claim.missed and (newly_agreed or gives_notice(change.league, now.offers[-1])):
        change.record(Claimed(game.id, None))
    else:
        change.record(Objected(game.id, None))


def grant(change: Change, game: Game, claim: Claim) -> None:
    """The time to object has run out."""
    result = game.turned(Verdict.FORFEIT_WIN.result(), claim.by)
    change.record(Decided(game.id, Decision(result, Basis.NO_SHOW)))
    change.notify(ResultGiven(game.id, change.number, corrected=False))
