"""Claiming a no-show, and answering the claim."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.errors import Refusal
from core.language import say
from core.league.change import Change
from core.league.events import Arrived, Claimed, ClaimNoted, Objected
from core.league.model import Allowance, Arrival, Claim, EarlyClaim, Game
from core.league.notices import ClaimPrompt
from core.league.rules.deadlines.windows import gives_notice
from core.league.rules.results.reports import open_game
from core.league.settings import timings
from core.league.state import League


def claim(change: Change, game_id: int | None) -> Game:
    """One that comes too early is remembered instead, and the game comes back without a claim."""
    league = change.league
    game, entry = open_game(change, game_id)
    _require_claimable(change, game, entry)
    agreed, lead = game.time_to_keep, timings.game_lead(league.timings(game))
    if agreed and not game.arrival_of(entry) and agreed.time <= change.now <= agreed.time + lead:
        # Claiming on the spot is being there.
        change.record(Arrived(game.id, Arrival(entry, agreed.id, change.now)))
    opens, early = opens_at(league, game, entry), game.early_claim_by(entry)
    if opens is not None and opens <= change.now:
        made = Claim(change.number, entry, missed=agreed is not None)
        if not agreed:
            since, length = min(_silences(league, game, entry), key=sum)
            made = replace(made, waited=Allowance(since, change.now, length))
        change.record(Claimed(game.id, made))
    elif early is None or early.prompted:
        change.record(ClaimNoted(game.id, EarlyClaim(entry, change.now)))
    return league.games[game.id]


def _require_claimable(change: Change, game: Game, entry: int) -> None:
    league, opponent = change.league, game.opponent_of(entry)
    if game.round > league.round:
        raise Refusal(say("Round {round} has not begun, so nobody can have missed it.", round=game.round))
    if game.reports:
        raise Refusal(say("That game has been reported as played. /match shows what it is waiting for."))
    if game.claim:
        raise Refusal(say("There is already a claim on that game. /match shows it."))
    if game.time_to_keep:
        if game.arrival_of(opponent):
            raise Refusal(
                say(
                    "{opponent} pressed I'm here. If something is wrong, call a moderator from /match.",
                    opponent=league.name(opponent),
                )
            )
    elif opens_at(league, game, entry) is None and any(
        offer.by == opponent and offer.at >= game.restarted and offer.times[-1] > change.now
        for offer in game.latest_offers
    ):
        raise Refusal(
            say(
                "{opponent} has offered a time, and is waiting for you. Accept it, or offer another.",
                opponent=league.name(opponent),
            )
        )


def opens_at(league: League, game: Game, entry: int) -> int | None:
    """When the opponent has had a fair chance. None until the player offers a time.

    That is once an agreed time is missed, an offer has gone unanswered, or half the round has.
    """
    settings = league.timings(game)
    if agreed := game.time_to_keep:
        if game.arrival_of(game.opponent_of(entry)):
            return None
        return agreed.time + timings.lateness_allowed(settings)
    if not (moments := [since + length for since, length in _silences(league, game, entry)]):
        return None
    after_a_pause = league.paused_until + timings.seconds(settings.claim_hours) if league.paused_until else 0
    return max(min(moments), after_a_pause)


def _silences(league: League, game: Game, entry: int) -> Iterator[tuple[int, int]]:
    """Since when the opponent has left something unanswered, and how long they may."""
    settings = league.timings(game)
    offers = [offer for offer in game.offers if offer.at >= game.restarted]
    theirs = max((offer.id for offer in offers if offer.by != entry), default=0)
    for offer in offers:
        if offer.id > theirs and gives_notice(settings, offer):
            yield offer.at, timings.seconds(settings.claim_hours)
    is_due = game.made or not league.is_in_no_round(game)  # no fixture in any order is due before another
    if is_due and not theirs and not game.restarted:
        published = league.round_of(game).published
        usual_end = published + settings.nominal_length
        # A deadline that is brought forward takes nothing off the half that was promised.
        end = max(league.deadline_of(game) or usual_end, published + league.round_of(game).promised)
        yield published, (min(usual_end, end) - published) // 2


def to_prompt(league: League, game: Game) -> Iterator[tuple[int, EarlyClaim]]:
    """Early claims, each with the moment at which to tell its player that they can claim."""
    if game.claim or game.reports:
        return
    for early in game.early_claims:
        opens = opens_at(league, game, early.by)
        if opens and not early.prompted and game.early_claim_by(early.by):
            yield max(opens, league.paused_until), early


def prompt(change: Change, game: Game) -> None:
    for at, early in to_prompt(change.league, game):
        if at <= change.now:
            change.record(ClaimNoted(game.id, replace(early, prompted=True)))
            change.notify(ClaimPrompt(game.id, early.by, change.number))


def claim_to_answer(change: Change, game_id: int, claim_id: int, as_claimant: bool = False) -> Game:
    game, entry = open_game(change, game_id)
    if game.claim is None or game.claim.id != claim_id:
        raise Refusal(say("That claim is closed. /match shows how things are."))
    if (game.claim.by == entry) != as_claimant:
        raise Refusal(
            say("That button is for {opponent_of}.", opponent_of=change.league.name(game.opponent_of(entry)))
        )
    return game


def object_to(change: Change, game_id: int, claim_id: int, reason: str | None = None) -> None:
    game = claim_to_answer(change, game_id, claim_id)
    assert game.claim
    change.record(Objected(game.id, change.note(reason) or game.claim.note))


def withdraw(change: Change, game_id: int, claim_id: int) -> None:
    game = claim_to_answer(change, game_id, claim_id, as_claimant=True)
    if game.claim and game.claim.objected:
        raise Refusal(
            say("The claim is contested, so it is with the moderators. Playing the game would settle it.")
        )
    change.record(Claimed(game.id, None))


def answer_any_claim(change: Change, game: Game, entry: int) -> None:
    """A new time ends any claim, and a real offer one of silence. Any other answer a moderator judges."""
    claim, after = game.claim, change.league.games[game.id]
    if claim is None or claim.objected:
        return
    if after.agreed != game.agreed:  # both now mean to play
        change.record(Claimed(game.id, None))
    elif entry != claim.by:
        answered = not claim.missed and gives_notice(change.league.timings(game), after.offers[-1])
        change.record(Claimed(game.id, None) if answered else Objected(game.id, None))
