"""Playing on the site, and answering what was found there."""

from bot.cogs.sites import game_cards
from bot.cogs.sites.links import NotLinked
from bot.interactions.access import Access
from bot.interactions.asking_sites import asking, look_first, site_of
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Message
from bot.service import now
from bot.views.buttons import report_button
from bot.views.game import game_state
from bot.views.people import name
from core.errors import Refusal
from core.language import say
from core.league.model import Game
from core.league.results import Verdict
from core.league.rules.results import reports
from core.league.rules.sites import challenges, lookups, matching, results, sightings


def _site_names(ctx: Context, game: Game) -> tuple[str, str]:
    league, (site, _) = ctx.league, site_of(ctx)
    entry = ctx.member.entry_in(league).id
    if not league.player(entry).site_name:
        raise NotLinked(say("Link your {site} account first.", site=site))
    if (both := matching.site_names(league, game)) is None:
        opponent = league.name(game.opponent_of(entry))
        raise Refusal(
            say(
                "{opponent} has not linked {site}. Ask them to use /link, or play and report by hand.",
                opponent=opponent,
                site=site,
            )
        )
    return both


def _entered(ctx: Context, game: Game, aside: str = "") -> Message:
    text = f"{game_cards.entered(ctx.league, game)}\n{aside}".strip()
    return Message(text, rows=[game_cards.dispute_row(ctx.league, game)])


def _reported_otherwise(verdict: Verdict) -> str:
    match verdict:
        case Verdict.WIN:
            return say("You reported a win. If that was no slip, dispute this.")
        case Verdict.LOSS:
            return say("You reported a loss. If that was no slip, dispute this.")
        case Verdict.DRAW:
            return say("You reported a draw. If that was no slip, dispute this.")
    return say("You reported that it was not played. If that was no slip, dispute this.")


async def instead_of_a_report(
    ctx: Context, game_id: int | None, verdict: Verdict, text: str | None
) -> Message | None:
    """The site is asked before a report is taken. If it has the game, that is the answer."""
    if not ctx.league.settings.site:
        return None
    game, entry = ctx.preview(reports.own_game, game_id)
    if not await look_first(ctx, game, text):
        return None
    game = ctx.league.games.get(game.id, game)
    if not (game.decision and game_cards.is_from_the_site(game)):
        return None
    if game.decision.result.outcomes == game.turned(verdict.result(), entry).outcomes:
        return _entered(ctx, game, say("It is in, and needs no confirming.", "a result"))
    return _entered(ctx, game, "⚠️ " + _reported_otherwise(verdict))


@button("play", Access.PLAYER)
async def play(ctx: Context, game_id: int) -> Message:
    game, _ = ctx.preview(challenges.game_to_play, game_id)
    _site_names(ctx, game)
    if challenges.open_challenge(ctx.league, game, now()) or game.look.playing:
        await look_first(ctx, game)  # it may have been aborted, or be over
    game, terms = ctx.preview(challenges.game_to_play, game_id)
    if not challenges.open_challenge(ctx.league, game, now()):
        if game.look.playing and lookups.can_be_looked_up(ctx.league, game):
            raise Refusal(say("A game between you two is running. Finish that one first."))
        white, black = _site_names(ctx, game)
        async with asking(ctx, say("Or challenge your opponent there yourself.")) as source:
            link = await source.challenge(ctx.league.id, white, black, terms, ctx.league.game_title(game))
        await ctx.apply(challenges.keep, game.id, link, terms)
    league = ctx.league
    game = league.games[game.id]
    made = game.look.challenge
    assert made
    ready = say(
        "Your game is ready: {terms}, and {player} has White. Only you two can join it.",
        terms=terms,
        player=name(league, game.first),
    )
    return Message(
        f"{ready} {game_cards.how_it_is_reported(league, game)}",
        rows=[[game_cards.play_button(league, league.note(made.note))]],
    )


@button("look", Access.PLAYER)
async def look(ctx: Context, game_id: int) -> Message:
    game, entry = ctx.preview(reports.open_game, game_id)
    site, _ = site_of(ctx)
    _site_names(ctx, game)
    if not lookups.can_be_looked_up(ctx.league, game):
        raise Refusal(say("This game's result is not taken from {site}. Report it from /match.", site=site))
    answered = await look_first(ctx, game)
    league, game = ctx.league, ctx.preview(reports.own_game, game_id)[0]
    if game_cards.is_from_the_site(game):
        return _entered(ctx, game)
    by_hand = [report_button(league, game)]
    if not answered:
        return Message(
            say("I could not look it up on {site} just now. You can report it by hand.", site=site),
            rows=[by_hand],
        )
    seen = "\n".join(game_cards.seen_lines(league, game))
    return Message(
        seen or say("{site} has no game between you two in this round. I keep looking.", site=site),
        rows=[game_cards.choice_row(league, game, entry) or by_hand],
    )


@button("count_seen", Access.PLAYER)
async def count_seen(ctx: Context, game_id: int, note: int) -> Message:
    await look_first(ctx, ctx.preview(reports.open_game, game_id)[0])  # another league may have counted it
    game = await ctx.apply(results.count, game_id, note)
    return Message(game_state(ctx.league, game))


@button("disown", Access.PLAYER)
async def disown(ctx: Context, game_id: int, latest: int) -> Message:
    game = await ctx.apply(results.disown, game_id, latest)
    if game.dispute:
        return Message(say("Your opponent says that it counts, so a moderator will decide."))
    if sightings.candidates(ctx.league, game):
        return Message(say("Noted. It is set aside once your opponent says so too."))
    return Message(say("You both say so, and it is set aside. Your league game is still to be played."))
