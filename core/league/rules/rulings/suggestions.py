"""What the facts of an unsettled game suggest. Only what players did through the bot counts."""

from typing import NamedTuple

from core.league.model import Game, Offer
from core.league.results import Result, Verdict
from core.league.rules.deadlines.windows import gives_notice
from core.league.settings import DAY, timings
from core.league.state import League


class Suggestion(NamedTuple):
    result: Result | None  # None: give them more time
    reason: str
    clear: bool = False  # fit to be ruled automatically


def suggest(league: League, game: Game) -> Suggestion:
    found = _from_reports(league, game) or _from_the_agreed_time(league, game) or _from_effort(league, game)
    if found.result and found.result.counts_as_byes and not league.stage_of(game.round).has_draws:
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
            game, absent, reason, agreed.time + timings.lateness_allowed(league.settings) <= game.expired
        )
    if game.claim:
        return _forfeit(
            game, game.opponent_of(game.claim.by), "The claim says that the agreed time was missed.", False
        )
    return Suggestion(None, "They agreed a time, but neither has said that they were there.")


def _excuse(league: League, game: Game, agreed: Offer, absent: int) -> str | None:
    settings, arrival = league.settings, game.arrival_of(game.opponent_of(absent))
    if arrival and arrival.at > agreed.time + timings.game_lead(settings) // 2:
        return "they came late"
    if any(it.by == absent and it.at < agreed.time for it in game.standing_offers):
        return f"{league.name(absent)} had asked to move it"
    kept_waiting = agreed.accepted - agreed.at > timings.game_lead(settings)
    if agreed.by == absent and kept_waiting and agreed.time - agreed.accepted < timings.fair_notice(settings):
        return "the offer was accepted only at the last moment"
    return None


def _from_effort(league: League, game: Game) -> Suggestion:
    tried = {offer.by for offer in game.offers}
    if len(tried) == 2:
        return Suggestion(Verdict.UNPLAYED_DRAW.result(), "Both offered times, and none suited.")
    if tried:
        keen = game.offers[0].by
        idle = game.opponent_of(keen)
        last_chance = game.expired - timings.seconds(league.settings.claim_hours)
        in_good_time = any(it.at <= last_chance and gives_notice(league, it) for it in game.offers)
        reason = f"{league.name(keen)} offered a time, and {league.name(idle)} never answered."
        return _forfeit(game, idle, reason, in_good_time)
    if game.claim or not game.expired:
        return Suggestion(None, "Neither has offered a time through the bot.")
    if (league.settings.round_length or DAY) < DAY:
        return Suggestion(None, "In a round this short they may still be playing.")
    clear = not league.stage_of(game.round).has_bracket
    return Suggestion(Verdict.DOUBLE_FORFEIT.result(), "Neither offered a time or reported.", clear)
