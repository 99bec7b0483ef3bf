"""Which games need a moderator, and what the facts suggest. Only what players did through the bot counts."""

from collections import Counter
from enum import Enum
from typing import NamedTuple

from core.league import pace
from core.league.model import Basis, Game, Offer, Window
from core.league.results import Result, Verdict
from core.league.settings import DAY
from core.league.state import League
from core.tournament import Outcome


class Trouble(Enum):
    DISPUTED = "disputed"
    CONTESTED = "no-show claim for you to judge"
    CALLED = "a player asks for a moderator"
    OVERDUE = "past its deadline"


class Suggestion(NamedTuple):
    result: Result | None  # None: give them more time
    reason: str
    clear: bool = False  # fit to be ruled automatically


def awaited(league: League, game: Game) -> tuple[int, int] | None:
    """The report or claim that silence would grant, and the seconds there are to answer it."""
    if game.id not in league.undecided or game.dispute or game.manual or (game.claim and game.claim.objected):
        return None
    if game.claim:
        by, subject, hours = game.claim.by, game.claim.id, league.settings.claim_hours
    elif game.reports and not game.reports[-1].early and league.settings.confirm_hours is not None:
        by, subject, hours = game.reports[-1].by, game.reports[-1].id, league.settings.confirm_hours
    else:
        return None
    can_answer = league.player(game.opponent_of(by)).account is not None
    return (subject, pace.seconds(hours)) if can_answer else None


def open_window(league: League, game: Game) -> Window | None:
    waiting = game.window and awaited(league, game)
    return game.window if waiting and game.window and waiting[0] == game.window.subject else None


def is_overdue(league: League, game: Game) -> bool:
    """Past its deadline, with no answer still to wait for. Reporting again and again buys no time."""
    waiting = open_window(league, game) and len(game.reports) <= 2
    return game.expired > 0 and game.expired == league.deadline_of(game) and not waiting


def gives_notice(league: League, offer: Offer) -> bool:
    return offer.time - offer.at >= pace.fair_notice(league.settings)


def rules_itself(league: League, game: Game) -> bool:
    unattended = not (game.manual or game.call or game.dispute or game.claim or game.reports)
    return (
        league.settings.auto_rule and unattended and is_overdue(league, game) and suggest(league, game).clear
    )


def trouble(league: League, game: Game) -> Trouble | None:
    if game.id not in league.undecided or league.ended:
        return None
    if game.dispute:
        return Trouble.DISPUTED
    if game.claim and not awaited(league, game):
        return Trouble.CONTESTED
    if game.call:
        return Trouble.CALLED
    return Trouble.OVERDUE if is_overdue(league, game) and not rules_itself(league, game) else None


def struck(game: Game) -> list[int]:
    """A forfeit is a strike, unless the player gave notice by conceding or leaving."""
    if (
        game.decision is None
        or game.void
        or game.decision.basis in (Basis.CONCESSION, Basis.DROP, Basis.IMPORTED)
    ):
        return []
    outcomes = zip(game.sides, game.decision.result.outcomes, strict=True)
    return [side for side, outcome in outcomes if outcome is Outcome.FORFEIT_LOSS]


def strikes(league: League, *entries: int) -> Counter[int]:
    games = (game for game in league.games.values() if game.first in entries or game.second in entries)
    return Counter(side for game in games for side in struck(game))


def suggest(league: League, game: Game) -> Suggestion:
    found = _from_reports(league, game) or _from_the_agreed_time(league, game) or _from_effort(league, game)
    if found.result and league.in_knockout(game.round) and found.result.counts_as_byes:
        return Suggestion(None, f"{found.reason} A knockout needs a winner.")
    everyone_could_act = all(league.player(side).account for side in game.sides) and not game.unheard
    return found._replace(clear=found.clear and everyone_could_act and not game.restarted)


def _forfeit(game: Game, loser: int, reason: str, clear: bool) -> Suggestion:
    return Suggestion(game.turned(Verdict.FORFEIT_LOSS.result(), loser), reason, clear)


def _from_reports(league: League, game: Game) -> Suggestion | None:
    reports = [report for side in game.sides if (report := game.report_by(side))]
    if not reports:
        return None
    if not game.dispute:
        return Suggestion(
            reports[0].result, f"{league.name(reports[0].by)} reported it, and nobody has disputed it."
        )
    backed = [report for report in reports if report.evidence]
    if len(backed) == 1 and not (game.dispute.evidence and game.dispute.by != backed[0].by):
        return Suggestion(
            backed[0].result, f"Only {league.name(backed[0].by)} gave evidence. Check it first."
        )
    return Suggestion(None, "It is one player's word against the other's. Ask them, or weigh the evidence.")


def _from_the_agreed_time(league: League, game: Game) -> Suggestion | None:
    agreed = game.agreed
    if agreed is None:
        return None
    present = [side for side in game.sides if game.arrival_of(side)]
    if len(present) == 2:
        return Suggestion(None, "Both turned up, so the game may have been played.")
    if present:
        absent = game.opponent_of(present[0])
        reason = f"{league.name(present[0])} turned up at the agreed time, and {league.name(absent)} did not."
        if excuse := _excuse(league, game, agreed, absent):
            return Suggestion(None, f"{reason} But {excuse}.")
        return _forfeit(
            game, absent, reason, agreed.time + pace.lateness_allowed(league.settings) <= game.expired
        )
    if game.claim:
        return _forfeit(
            game, game.opponent_of(game.claim.by), "The claim says that the agreed time was missed.", False
        )
    return Suggestion(None, "They agreed a time, but neither has said that they were there.")


def _excuse(league: League, game: Game, agreed: Offer, absent: int) -> str | None:
    settings, arrival = league.settings, game.arrival_of(game.opponent_of(absent))
    if arrival and arrival.at > agreed.time + pace.game_lead(settings) // 2:
        return "they came late"
    if any(it.by == absent and it.at < agreed.time for it in game.standing_offers):
        return f"{league.name(absent)} had asked to move it"
    kept_waiting = agreed.accepted - agreed.at > pace.game_lead(settings)
    if agreed.by == absent and kept_waiting and agreed.time - agreed.accepted < pace.fair_notice(settings):
        return "the offer was accepted only at the last moment"
    return None


def _from_effort(league: League, game: Game) -> Suggestion:
    tried = {offer.by for offer in game.offers}
    if len(tried) == 2:
        return Suggestion(Verdict.UNPLAYED_DRAW.result(), "Both offered times, and none suited.")
    if tried:
        keen = game.offers[0].by
        idle = game.opponent_of(keen)
        last_chance = game.expired - pace.seconds(league.settings.claim_hours)
        in_good_time = any(it.at <= last_chance and gives_notice(league, it) for it in game.offers)
        reason = f"{league.name(keen)} offered a time, and {league.name(idle)} never answered."
        return _forfeit(game, idle, reason, in_good_time)
    if game.claim or not game.expired:
        return Suggestion(None, "Neither has offered a time through the bot.")
    if (league.settings.round_length or DAY) < DAY:
        return Suggestion(None, "In a round this short they may still be playing.")
    return Suggestion(Verdict.DOUBLE_FORFEIT.result(), "Neither offered a time or reported.", not league.cut)
