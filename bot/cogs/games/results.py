"""/match, /report and /concede, and the buttons that report, confirm and dispute."""

from typing import Literal, NamedTuple

from discord.ext import commands

from bot.cogs.games import amendments, match_card, my_games, open_play, pods, result_cards, screenshots
from bot.cogs.games.usual_times import proposal_for
from bot.cogs.sites import game_cards
from bot.cogs.sites.games import instead_of_a_report
from bot.interactions.access import Access
from bot.interactions.asking_sites import look_first
from bot.interactions.choosing import chosen_game, lapsed_opponent
from bot.interactions.commands import Scope, command
from bot.interactions.context import REMEDIES, Context, with_undo
from bot.interactions.options import Opponent, OwnGame
from bot.interactions.own_choices import zone_of
from bot.interactions.proposals import keeping, propose, proposed
from bot.interactions.router import button
from bot.render.message import Button, Field, Form, Message, Style, action, card, question
from bot.service import now
from bot.views.buttons import match_button, report_button
from bot.views.game import bye_move, evidence_for, game_state, most_pressing, result_words
from bot.views.people import name
from core import limits
from core.errors import Refusal
from core.language import say
from core.league.model import Entry
from core.league.results import Verdict, parse_score
from core.league.rules.open_play import challenges
from core.league.rules.open_play.games import why_not
from core.league.rules.open_play.weeks import can_be_started
from core.league.rules.qualifiers import place_of
from core.league.rules.results import reports
from core.league.rules.results.amendments import is_answered_by
from core.league.rules.results.checks import typed_result
from core.league.rules.sites import results
from core.league.search import WhichGame, find_side, game_in_hand, games_between
from core.league.settings.timings import SLIP
from core.league.state import League
from core.typed import is_link, tidy_evidence


class TypedReport(NamedTuple):
    verdict: Verdict
    score: str | None
    evidence: str | None
    tallies: str | None = None


class Results(commands.Cog):
    @command(Access.PLAYER, Scope.OWN)
    async def match(self, ctx: Context, game: OwnGame | None = None) -> Message:
        """Show your game, with buttons to report it"""
        if ctx.league.settings.has_pods:
            return await match(ctx)
        return await match(ctx, await chosen_game(ctx, game, only_looking=True))

    @command(Access.PLAYER)
    async def report(
        self,
        ctx: Context,
        result: Literal["win", "loss", "draw"],
        score: str | None = None,
        tallies: str | None = None,
        evidence: str | None = None,
        game: OwnGame | None = None,
        opponent: Opponent | None = None,
    ) -> Message:
        """Report your game's result

        Args:
            result: How it went for you
            score: Your own number first, like 2-1
            tallies: If the league counts more, such as tries: your own number first, like 3-0, 12-9
            evidence: A link to the game, a replay or a screenshot
            opponent: Whom you played; in open play, it need not have been a challenge
        """
        league, typed = ctx.league, TypedReport(Verdict(result), score, evidence, tallies)
        if league.settings.has_pods:
            return await pods.report(ctx, typed.verdict)
        if opponent:
            return await _against(ctx, find_side(league, opponent), typed)
        if not game and (lapsed := lapsed_opponent(ctx)):
            return await _against(ctx, lapsed, typed)
        if chosen := await chosen_game(ctx, game):
            return await report_as_typed(ctx, chosen, typed)
        entry = ctx.member.side_in(league).id
        games = reports.could_be_meant(league, entry, now())
        if not (league.without_rounds and games and (len(games) > 1 or can_be_started(league, games[0]))):
            has_no_other = games and (league.without_rounds or not game_in_hand(league, entry))
            meant, _ = ctx.preview(reports.own_game, games[0].id if has_no_other else None)
            is_plain = all(other == meant for other in games)
            if is_plain and not reports.may_be_a_repeat(league, meant, entry, now()):
                return await report_as_typed(ctx, meant.id, typed)
        return result_cards.which_game(league, games, entry, await propose(ctx, typed))

    @command(Access.PLAYER)
    async def concede(self, ctx: Context, game: OwnGame | None = None) -> Message:
        """Give up your game without playing it"""
        chosen = await chosen_game(ctx, game)
        meant, entry = ctx.preview(reports.own_game, chosen)
        if chosen or reports.is_plain_to_concede(ctx.league, meant, entry, now()):
            return await concede(ctx, meant.id)
        return await ask_concede(ctx, meant.id)


async def _against(ctx: Context, opponent: int, typed: TypedReport) -> Message:
    """Their open game against that opponent. In open play, failing one, a game that was simply played."""
    league, entry = ctx.league, ctx.member.side_in(ctx.league).id
    met = games_between(league, entry, opponent)
    waiting = [game for game in met if not game.decision or now() < reports.reportable_until(league, game)]
    has_just_met = any(game.decision and now() < game.decided_at + SLIP for game in met)
    if len(waiting) > 1 or (waiting and has_just_met and not waiting[0].reports):
        return result_cards.which_game(league, waiting, entry, await propose(ctx, typed))
    if waiting:
        return await report_as_typed(ctx, waiting[0].id, typed)
    is_answer = challenges.between(league, opponent, entry, reported=True)
    if met and not (league.in_open_play and (is_answer or not why_not(league, entry, opponent))):
        return await report_as_typed(ctx, met[0].id, typed)  # which confirms, disputes, or says how it stands
    if not league.settings.is_open:
        raise Refusal(
            say("You have no game against {opponent}. /match shows yours.", opponent=league.name(opponent))
        )
    return await open_play.report_played(ctx, opponent, *typed)


@button("played_game", Access.PLAYER, opened_by="ask_played")
async def played_game(
    ctx: Context,
    known: int,
    verdict: str,
    opponent: str = "",
    score: str = "",
    evidence: str = "",
    tallies: str = "",
) -> Message:
    if verdict not in ("win", "draw", "loss"):
        raise Refusal(say("Say whether you won, drew or lost."))
    typed = TypedReport(Verdict(verdict), score, evidence, tallies)
    return await _against(ctx, known or find_side(ctx.league, opponent), typed)


REMEDIES[WhichGame] = lambda ctx, _: (
    [match_button(ctx.league)] if ctx.league.entry_of(ctx.member.account) else []
)


def _with_a_place_for_it(ctx: Context, refusal: reports.NeedsEvidence) -> list[Button]:
    """A command takes no screenshot, so it leads to the form that does."""
    return [] if ctx.retry else [report_button(ctx.league, refusal.game)]


REMEDIES[reports.NeedsEvidence] = _with_a_place_for_it


def _has_a_list(league: League, entry: Entry) -> bool:
    in_play = league.without_rounds and league.round and not league.ended
    return bool(in_play) and entry.active and league.competes(entry.id)


@button("my_games", Access.PLAYER)
async def list_my_games(ctx: Context) -> Message:
    entry = ctx.member.side_in(ctx.league)
    return (
        my_games.my_games(ctx.league, entry.id, now()) if _has_a_list(ctx.league, entry) else await match(ctx)
    )


@button("match", Access.PLAYER)
async def match(ctx: Context, game_id: int | None = None) -> Message:
    league = ctx.league
    entry = ctx.member.side_in(league)
    place = await ctx.bot.turns.run(place_of, league, entry.id) if league.cut_is_due else None
    if league.settings.has_pods:
        return pods.mine(ctx, place)
    if not (game_id or place) and _has_a_list(league, entry) and my_games.needs_the_list(league, entry.id):
        return my_games.my_games(league, entry.id, now())
    game = ctx.preview(reports.own_game, game_id)[0] if game_id else most_pressing(league, entry.id, now())
    is_settled = game and game.decision and game.id not in league.amending
    is_left_out = league.without_rounds and is_settled and not (game_id or entry.active)
    if game is None or is_left_out or (bye_move(league, entry.id) and not game_id):
        return match_card.no_match(league, entry, place, now())
    their_zone, proposal = (
        await zone_of(ctx, game.opponent_of(entry.id)),
        await proposal_for(ctx, game, entry.id),
    )
    return match_card.match(league, game, entry.id, now(), their_zone, place, proposal)


@button("report", Access.PLAYER, opened_by="ask_report")
async def report(
    ctx: Context,
    game_id: int | None,
    verdict: Verdict,
    score: str | None = None,
    evidence: str | None = None,
    tallies: str | None = None,
    screenshot: str = "",
) -> Message:
    typed, (game, _) = TypedReport(verdict, score, evidence, tallies), ctx.preview(reports.own_game, game_id)
    try:
        answer = await _report(ctx, game.id, typed)
    except reports.NeedsEvidence:
        if not screenshot:
            raise
        await screenshots.keep_first(ctx, game, screenshot)
        return await _report(ctx, game.id, typed)
    return await screenshots.keep(ctx, ctx.league.games[game.id], screenshot, answer)


async def _report(ctx: Context, game_id: int, typed: TypedReport) -> Message:
    verdict, score, evidence, tallies = typed
    game, entry = ctx.preview(reports.own_game, game_id)
    if is_answered_by(game, entry, game.turned(typed_result(ctx.league, verdict, score, tallies), entry)):
        return await amendments.amend(ctx, game.id, *typed)
    if found := await instead_of_a_report(ctx, game_id, verdict, evidence):
        return found
    if reports.takes_a_late_report(ctx.league, game, now()):
        return await amendments.amend(ctx, game.id, *typed)
    game = await ctx.apply(reports.report, game_id, *typed)
    lines = [f"{ctx.league.round_title(game.round)}. {result_cards.state_and_limit(ctx.league, game, now())}"]
    if game.dispute and not game.decision:
        own = game.report_by(entry)
        assert own
        lines.insert(
            0,
            say("You report: **{result}**.", result=result_words(ctx.league, game, own.result)),
        )
    if not game.decision:
        lines += filter(None, [evidence_for(ctx.league, game), *game_cards.seen_lines(ctx.league, game)])
    if (given := tidy_evidence(evidence)) and not any(map(is_link, given.split())):
        lines.append(say("Your evidence has no web address in it, so it is kept as a note."))
    return Message("\n".join(lines).strip(), rows=[result_cards.amend_row(ctx.league, game)])


@button("ask_result", Access.PLAYER, opens_form=True)
async def ask_result(ctx: Context, game_id: int) -> Form:
    game, entry = ctx.preview(reports.own_game, game_id)
    is_late_report = now() < reports.reportable_until(ctx.league, game)
    return result_cards.result_form(ctx.league, game, entry, now(), is_late_report)


@button("result", Access.PLAYER, opened_by="ask_result")
async def result(
    ctx: Context,
    game_id: int,
    correcting: bool,
    verdict: str,
    score: str = "",
    evidence: str = "",
    screenshot: str = "",
    tallies: str = "",
) -> Message:
    if verdict not in ("win", "draw", "loss") and not (correcting and verdict == "forfeit-win"):
        raise Refusal(say("Say whether you won, drew or lost."))
    if not correcting:
        return await report(ctx, game_id, Verdict(verdict), score, evidence, tallies, screenshot)
    answer = await amendments.amend(ctx, game_id, Verdict(verdict), score, evidence, tallies)
    return await screenshots.keep(ctx, ctx.league.games[game_id], screenshot, answer)


async def report_as_typed(ctx: Context, game_id: int, typed: TypedReport) -> Message:
    opener = action("ask_report", ctx.league.id, game_id, typed.verdict)
    async with keeping(
        ctx, opener, {"score": typed.score, "evidence": typed.evidence, "tallies": typed.tallies}
    ):
        return await report(ctx, game_id, *typed)


@button("report_for", Access.PLAYER, in_place=True)
async def report_for(ctx: Context, proposal: int, game_id: int) -> Message:
    return await report_as_typed(ctx, game_id, await proposed(ctx, proposal, TypedReport))


@button("ask_report", Access.PLAYER, opens_form=True)
async def ask_report(ctx: Context, game_id: int, verdict: Verdict) -> Form:
    return result_cards.verdict_form(ctx.league, *ctx.preview(reports.own_game, game_id), verdict)


@button("ask_score", Access.PLAYER, opens_form=True)
async def ask_score(ctx: Context, game_id: int) -> Form:
    game, _ = ctx.preview(reports.own_game, game_id)
    reports.require_undecided(ctx.league, game)
    return result_cards.score_form(ctx.league, game)


@button("score", Access.PLAYER, opened_by="ask_score")
async def score(
    ctx: Context, game_id: int, score: str, evidence: str = "", tallies: str = "", screenshot: str = ""
) -> Message:
    return await report(ctx, game_id, Verdict.of(parse_score(score)), score, evidence, tallies, screenshot)


@button("confirm", Access.PLAYER)
async def confirm(ctx: Context, game_id: int, report_id: int) -> Message:
    game = await ctx.apply(reports.confirm, game_id, report_id)
    return Message(
        result_cards.state_and_limit(ctx.league, game, now()), rows=[result_cards.amend_row(ctx.league, game)]
    )


@button("ask_dispute", Access.PLAYER, opens_form=True)
async def ask_dispute(ctx: Context, game_id: int, report_id: int) -> Form:
    ctx.preview(reports.report_to_answer, game_id, report_id)
    return result_cards.dispute_form(ctx.league, game_id, report_id)


@button("dispute", Access.PLAYER, opened_by="ask_dispute")
async def dispute(
    ctx: Context, game_id: int, report_id: int, reason: str, evidence: str = "", screenshot: str = ""
) -> Message:
    game = await ctx.apply(reports.dispute, game_id, report_id, reason, evidence)
    await look_first(ctx, game, evidence)
    answer = Message(
        say("Your dispute is with the moderators. If you and your opponent agree first, that settles it.")
        + "\n"
        + say("What was the result? They will see your version beside your opponent's."),
        rows=[[report_button(ctx.league, game)]],
    )
    return await screenshots.keep(ctx, game, screenshot, answer)


@button("ask_evidence", Access.PLAYER, opens_form=True)
async def ask_evidence(ctx: Context, game_id: int) -> Form:
    ctx.preview(reports.own_game, game_id)
    return result_cards.evidence_form(ctx.league, game_id)


@button("evidence", Access.PLAYER, opened_by="ask_evidence")
async def evidence(ctx: Context, game_id: int, evidence: str = "", screenshot: str = "") -> Message:
    if not (evidence.strip() or screenshot):
        raise Refusal(say("Give a link, a few words or a screenshot."))
    game = await ctx.apply(reports.add_evidence, game_id, evidence)
    await look_first(ctx, game, evidence)
    kept = say("It is kept with the game, for the moderators to see.") + f"\n{evidence_for(ctx.league, game)}"
    return await screenshots.keep(ctx, game, screenshot, Message(kept if evidence.strip() else ""))


@button("ask_concede", Access.PLAYER)
async def ask_concede(ctx: Context, game_id: int) -> Message:
    game = ctx.preview(reports.concede, game_id)
    winner = name(ctx.league, game.winner or 0)
    warning = card(
        say("Give up your game in {round} without playing?", round=ctx.league.round_words(game.round)),
        say("{opponent} wins by forfeit. If you played and lost, report that instead.", opponent=winner),
    )
    return question(warning, say("Give it up"), action("concede", ctx.league.id, game.id), Style.danger)


@button("concede", Access.PLAYER, in_place=True)
async def concede(ctx: Context, game_id: int | None) -> Message:
    await look_first(ctx, ctx.preview(reports.own_game, game_id)[0])
    game = await ctx.apply(reports.concede, game_id)
    text = say("You have given up your game in {round}.", round=ctx.league.round_words(game.round))
    return with_undo(ctx, f"{text} {game_state(ctx.league, game)}")


@button("ask_site_dispute", Access.PLAYER, opens_form=True)
async def ask_site_dispute(ctx: Context, game_id: int) -> Form:
    ctx.preview(results.game_to_dispute, game_id)
    why = Field(
        "reason", say("What is wrong with it?"), say("That was a warm-up game"), length=limits.NOTE_LENGTH
    )
    fields = [why, result_cards.link_field(), result_cards.screenshot_field()]
    return Form(say("Dispute the result"), action("site_dispute", ctx.league.id, game_id), fields)


@button("site_dispute", Access.PLAYER, opened_by="ask_site_dispute")
async def site_dispute(
    ctx: Context, game_id: int, reason: str, evidence: str = "", screenshot: str = ""
) -> Message:
    game = await ctx.apply(results.dispute, game_id, reason, evidence)
    answer = Message(
        say(
            "The result is set aside, and your dispute is with the moderators. "
            "If you and your opponent report the same result first, that settles it."
        ),
        rows=[[report_button(ctx.league, game)]],
    )
    return await screenshots.keep(ctx, game, screenshot, answer)
