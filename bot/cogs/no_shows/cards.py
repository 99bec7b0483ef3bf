"""A claim as its players see it."""

from bot.cogs.results import cards as result_cards
from bot.render.message import Button, Field, Form, Message, Style, action
from bot.render.notices import shows
from bot.render.text import accounts, mention, name, when
from core import limits
from core.league import notices
from core.league.model import Claim, Game
from core.league.state import League


def claim_buttons(league: League, game: Game, claim: Claim) -> list[Button]:
    return [
        Button("Object", action("ask_object", league.id, game.id, claim.id), Style.danger),
        Button("Withdraw claim", action("withdraw", league.id, game.id, claim.id)),
    ]


@shows(notices.ClaimCard)
def claim_card(league: League, notice: notices.ClaimCard, now: int) -> Message:
    game = league.games[notice.game]
    claim = game.claim
    if claim is None or claim.id != notice.claim or game.decision or league.ended:
        return Message(f"Round {game.round}: this no-show claim is closed.", outdated=True)
    accused = game.opponent_of(claim.by)
    what = "missed your agreed time" if claim.missed else "have not answered"
    until = result_cards.answer_by(league, game, now)
    ask = (
        f"Unless you object by {when(until, 'f')}, you forfeit the game."
        if until
        else "A moderator will rule on it."
    )
    return Message(
        f"{mention(league, accused)}, {name(league, claim.by)} says that you {what} in round {game.round}. "
        + ask,
        rows=[claim_buttons(league, game, claim)],
        pings=accounts(league, [accused]),
    )


def objection_form(league: League, game: int, claim: int) -> Form:
    field = Field("reason", "What happened?", required=False, length=limits.NOTE_LENGTH)
    return Form("Object to the claim", action("object_to", league.id, game, claim), [field])
