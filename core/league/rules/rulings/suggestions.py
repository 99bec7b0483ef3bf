"""What the facts of an unsettled game suggest. A case is clear only if nothing casts doubt on it."""

from typing import NamedTuple

from core.language import say
from core.league.model import Game
from core.league.results import Result, Verdict
from core.league.rules.deadlines.windows import gives_notice
from core.league.rules.no_shows.doubts import may_have_been_played
from core.league.rules.no_shows.fair_chance import doubt, doubt_about_the_claim
from core.league.rules.sites import sightings
from core.league.settings import DAY, timings
from core.league.state import League


class Suggestion(NamedTuple):
    result: Result | None  # None: give them more time, unless it is to ask them or to wait
    reason: str
    clear: bool = False  # fit to be ruled automatically
    ask: bool = False  # only the players can say what happened
    wait: bool = False  # nothing is wrong yet


def suggest(league: League, game: Game) -> Suggestion:
    if seen := sightings.witness(league, game):
        return Suggestion(seen.result, say("That is what {site} shows.", site=league.settings.site))
    if sightings.contradicts_the_report(league, game):
        return Suggestion(None, say("Look at the games above."), ask=True)
    if game.look.playing and league.settings.site:
        return Suggestion(None, say("Their game is running, and its result will arrive by itself."))
    if found := _from_reports(league, game):
        return found
    objected = game.claim and game.claim.objected  # then both have had their say
    if not objected and (reason := may_have_been_played(league, game)):
        return Suggestion(None, reason, ask=True)
    found = _from_the_agreed_time(league, game) or _from_effort(league, game)
    if found.result and found.result.counts_as_byes and not league.stage_of(game.round).has_draws:
        return Suggestion(None, " ".join([found.reason, say("This game needs a winner.")]))
    losers = forfeiting(game, found.result)
    if losers and not objected and (why := doubt(league, game, losers)):
        return Suggestion(found.result if why.likely else None, why.reason, ask=why.ask)
    return found


def forfeiting(game: Game, result: Result | None) -> list[int]:
    return game.forfeited_by(result) if result else []


def _forfeit(game: Game, loser: int, reason: str, clear: bool) -> Suggestion:
    return Suggestion(game.turned(Verdict.FORFEIT_LOSS.result(), loser), reason, clear)


def _from_reports(league: League, game: Game) -> Suggestion | None:
    reports = game.latest_reports
    if not reports:
        return None
    if not game.dispute:
        return Suggestion(
            reports[0].result,
            say("{by} reported it, and nobody has disputed it.", by=league.name(reports[0].by)),
        )
    backers = {evidence.by for evidence in game.all_evidence}
    if len(backers) == 1 and (backed := [report for report in reports if report.by in backers]):
        return Suggestion(
            backed[0].result, say("Only {by} gave evidence. Check it first.", by=league.name(backed[0].by))
        )
    if backers:
        return Suggestion(None, say("Weigh the evidence above."), ask=True)
    return Suggestion(None, say("It is one player's word against the other's."), ask=True)


def _from_the_agreed_time(league: League, game: Game) -> Suggestion | None:
    agreed = game.agreed
    if agreed is None:
        return None
    present = [side for side in game.sides if game.arrival_of(side)]
    if len(present) == 2:
        return Suggestion(None, say("Both turned up, so the game may have been played."), ask=True)
    if present:
        absent = game.opponent_of(present[0])
        reason = say(
            "{player} turned up at the agreed time, and {opponent} did not.",
            player=league.name(present[0]),
            opponent=league.name(absent),
        )
        settings, arrival = league.timings(game), game.arrival_of(present[0])
        if arrival and arrival.at > agreed.time + timings.game_lead(settings) // 2:
            return Suggestion(None, " ".join([reason, say("But they came late.")]))
        waited_out = agreed.time + timings.lateness_allowed(settings) <= game.expired
        return _forfeit(game, absent, reason, clear=waited_out)
    if game.claim:
        absent = game.opponent_of(game.claim.by)
        return _forfeit(game, absent, say("The claim says that the agreed time was missed."), clear=False)
    if game.has_a_set_time and game.time_to_keep and agreed.time <= game.expired:
        return _at_a_set_time(league, game)
    if game.has_a_set_time:
        return Suggestion(None, say("Neither has said that they were there at the set time."))
    return Suggestion(
        None,
        say("They agreed a time, but neither has said that they were there."),
        ask=agreed.time <= game.expired,
    )


def _at_a_set_time(league: League, game: Game) -> Suggestion:
    """Neither pressed I'm here."""
    did_something = game.offers or game.early_claims or (game.talk and game.talk.writers)
    is_long = league.timings(game).nominal_length >= timings.SHORT_ROUND
    clear = is_long and not (did_something or league.stage_of(game.round).has_bracket)
    return Suggestion(
        Verdict.DOUBLE_FORFEIT.result(), say("Neither turned up at the set time, or reported."), clear
    )


def _from_effort(league: League, game: Game) -> Suggestion:
    settings, tried = league.timings(game), {offer.by for offer in game.offers}
    long_round = (settings.round_length or DAY) >= DAY
    early = [side for side in game.sides if game.early_claim_by(side)]
    if len(tried) == 2:
        return Suggestion(Verdict.UNPLAYED_DRAW.result(), say("Both offered times, and none suited."))
    if tried:
        keen = game.offers[0].by
        idle = game.opponent_of(keen)
        last_chance = game.expired - timings.seconds(settings.claim_hours)
        in_good_time = any(offer.at <= last_chance and gives_notice(settings, offer) for offer in game.offers)
        reason = say(
            "{keen} offered a time, and {idle} never answered.",
            keen=league.name(keen),
            idle=league.name(idle),
        )
        return _forfeit(game, idle, reason, in_good_time)
    if early and game.expired and not game.claim:
        idle = game.opponent_of(early[0])
        reason = say(
            "{player} claimed a no-show too early, and did not claim again.", player=league.name(early[0])
        )
        return _forfeit(game, idle, reason, clear=False)
    if game.talk and len(game.talk.writers) == 1 and game.expired and not game.claim:
        writer = game.talk.writers[0].entry
        reason = say(
            "Only {writer} wrote in their thread. Read it first: I cannot.", writer=league.name(writer)
        )
        return _forfeit(game, game.opponent_of(writer), reason, clear=False)
    if why := doubt_about_the_claim(league, game):
        return Suggestion(None, why.reason, ask=why.ask)
    if game.claim or not game.expired:
        return Suggestion(None, say("Neither has offered a time through the bot."))
    if not long_round:
        return Suggestion(None, say("In a round this short they may still be playing."))
    clear = not league.stage_of(game.round).has_bracket
    return Suggestion(Verdict.DOUBLE_FORFEIT.result(), say("Neither offered a time or reported."), clear)
