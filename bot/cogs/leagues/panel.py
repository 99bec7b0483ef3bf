"""/league panel: how the league stands, the next thing to do, and all else that a moderator can do."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from discord.ext import commands

from bot.cogs.leagues.alerts import carry_on_row
from bot.cogs.leagues.setting_cards import section_buttons
from bot.cogs.players import odd_bye
from bot.cogs.players.decklists import all_row
from bot.cogs.players.registration_cards import drop_leavers_row
from bot.cogs.rounds.groups import groups_row
from bot.cogs.rulings.queue import needing_a_ruling
from bot.cogs.seasons.divisions import divisions_row, replies
from bot.cogs.sites import link_cards
from bot.cogs.teams.line_up_cards import short_handed
from bot.cogs.teams.team_cards import teams_row
from bot.delivery import roll_call
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import SPENT, Button, Message, Row, Style, action, card, form_button, more
from bot.render.notices import shows
from bot.render.text import escape, prose, when
from bot.service import now
from bot.views.calendar import next_round, running_short
from bot.views.people import name
from bot.views.standings import NOW
from core.language import say
from core.league import notices
from core.league.matches import unsettled
from core.league.rules import decklists
from core.league.rules.deadlines import reminders
from core.league.rules.knockout import qualifiers
from core.league.rules.open_play import weeks
from core.league.rules.pods import clock
from core.league.rules.registration import absentees, approval
from core.league.rules.rounds import advancing, drafts
from core.league.rules.teams.line_ups import empty_boards
from core.league.rules.teams.rosters import singles
from core.league.state import League
from core.numbers import say_n
from core.typed import listed


class Panel(commands.Cog):
    """These commands are part of /league."""

    @command(Access.MODERATOR)
    async def panel(self, ctx: Context) -> Message:
        """See how the league stands, and run it by taps"""
        return await panel(ctx)


@button("panel", Access.MODERATOR)
async def panel(ctx: Context) -> Message:
    if len(ctx.league.entries) <= roll_call.AT_ONCE and not ctx.league.ended:  # so it costs one request
        ctx.league = await roll_call.take_quickly(ctx.guild, ctx.service, ctx.league, ctx.member)
    return panel_card(ctx.league, now())


@shows(notices.Panel)
def posted(league: League, _notice: notices.Panel, now: int) -> Message:
    return replace(panel_card(league, now), outdated=league.ended) if league.home.moderator_channel else SPENT


def panel_card(league: League, now: int) -> Message:
    if league.ended:
        stage, lines = (
            say("ended", "a league"),
            [say("Its results stay readable, and can still be corrected.")],
        )
    else:
        stage = (
            league.stage.round_name(league.round)
            if league.round
            else say("sign-ups", "the stage that a league is in")
        )
        lines = [*_progress(league, now), *_field(league), *_outlook(league, now)]
    embed = card(f"{escape(league.home.name)} · {stage}", *lines)
    first, *others = islice(chain(_steps(league, now), divisions_row(league)), 3)
    return Message(embed=embed, rows=[[replace(first, style=Style.primary), *others], *_menus(league)])


def _to_rule(league: League) -> int:
    return len(needing_a_ruling(league)) + len(clock.for_moderators(league))


def _open_play(league: League) -> str:
    field, still_open = len(league.competitors()), len(league.undecided | league.open_pods)
    who = (
        say_n("{count} team", "{count} teams", field)
        if league.settings.boards
        else say_n("{count} player", "{count} players", field)
    )
    if league.settings.has_pods:
        return f"{who}, " + say_n("{count} table open.", "{count} tables open.", still_open)
    return f"{who}, " + say_n("{count} game open.", "{count} games open.", still_open)


def _results_in(league: League) -> str:
    are_in = [game.decision is not None for game in league.games_in(league.round)]
    are_in += (not pod.is_open for pod in league.pods_in(league.round))
    if league.settings.has_pods:
        return say_n(
            "{finished} of {count} table in.",
            "{finished} of {count} tables in.",
            len(are_in),
            finished=sum(are_in),
        )
    return say_n(
        "{finished} of {count} game in.", "{finished} of {count} games in.", len(are_in), finished=sum(are_in)
    )


def _progress(league: League, now: int) -> Iterator[str]:
    troubled = _to_rule(league)
    need = " " + say_n("**{count} needs you.**", "**{count} need you.**", troubled) if troubled else ""
    if not league.round:
        yield (
            say_n(
                "{count} player so far, from **Join** on the league's card.",
                "{count} players so far, from **Join** on the league's card.",
                len(league.active_entries()),
            )
        )
    elif league.played_out:
        yield say("Every game is played.") + need
    elif league.in_open_play:
        yield _open_play(league) + need
    else:
        yield _results_in(league) + need
        deadline = league.rounds[league.round].deadline
        if deadline and not (league.round_complete or league.without_rounds):
            yield say("Deadline: {time}.", time=when(deadline))
            if short := running_short(league, now):
                yield short
    if untimed := sum(
        reminders.lacks_a_time(league, game) for game in league.open_games() if game.round <= league.round
    ):
        yield say_n("{count} game without a time yet.", "{count} games without a time yet.", untimed)
    if behind := weeks.behind(league, now):
        slowest = sorted(behind, key=lambda entry: -behind[entry])
        names = (
            say("{player} by {count}", "games behind", player=name(league, entry), count=behind[entry])
            for entry in slowest
        )
        yield say("Behind the pace, in games: {names}.", names=listed(names, most=6))
    size = league.settings.cut_size
    is_fixed = league.round and league.stage.has_table and (league.field_closed or not league.in_open_play)
    if size and is_fixed and (left := qualifiers(league)) < size:
        yield "⚠️ " + say_n(
            "Only {count} player can play in the top {size}, so the knockout will be smaller.",
            "Only {count} players can play in the top {size}, so the knockout will be smaller.",
            left,
            size=size,
        )
    if earlier := sum(game.round < league.round for game in league.open_games()):
        yield say_n("{count} earlier game still open.", "{count} earlier games still open.", earlier)


def _field(league: League) -> Iterator[str]:
    if waiting := approval.waiting(league):
        yield (
            say_n(
                "**{count} sign-up to approve** before the start.",
                "**{count} sign-ups to approve** before the start.",
                len(waiting),
            )
            if advancing.start_time(league)
            else say_n("**{count} sign-up to approve**.", "**{count} sign-ups to approve**.", len(waiting))
        )
    if league.settings.boards and not league.round:
        teams = say_n("{count} team", "{count} teams", len(league.competitors()))
        yield f"{teams}, " + say_n(
            "{count} player without a team.", "{count} players without a team.", len(singles(league))
        )
    if league.matches and (empty := len(list(empty_boards(league)))):
        yield say_n(
            "{count} empty board, forfeited unless filled.",
            "{count} empty boards, forfeited unless filled.",
            empty,
        )
    if not league.round or league.round_complete:
        yield short_handed(league)
        yield odd_bye.warning(league)
    yield replies(league)
    yield link_cards.panel_line(league)
    if (missing := decklists.missing(league)) and not (league.played_out and league.stage.has_bracket):
        yield say(
            "No deck list yet: {names}.", names=listed((name(league, entry) for entry in missing), most=4)
        )


def _outlook(league: League, now: int) -> Iterator[str]:
    if league.paused_until > now:
        yield say("Paused until {time}.", time=when(league.paused_until))
    yield "" if league.played_out else next_round(league, now)
    if obstacle := drafts.obstacle(league):
        stuck = say("The league cannot go on.") if league.round else say("The league cannot start yet.")
        yield f"⚠️ {stuck} {prose(obstacle)}"
    if league.held and not league.round and league.settings.starts:
        yield (
            "⚠️ "
            + say(
                "It did not start at its time, or was taken back. "
                "Pair it, or set a new time under **Set up**.",
                "the league",
            )
        )
    elif league.held and league.round and league.settings.auto_advance and not league.played_out:
        yield "⚠️ " + say(
            "It will not come out by itself: it was discarded, withdrawn, not made, or lost in a restore.",
            "the next round",
        )
    if gone := absentees.gone(league):
        yield "⚠️ " + say_n(
            "{count} player no longer in this server.", "{count} players no longer in this server.", len(gone)
        )


def _steps(league: League, now: int) -> Iterator[Button]:
    """The most pressing first. Each answers beside the panel, so that a double tap takes no second step."""
    yield from carry_on_row(league)
    if troubled := _to_rule(league):
        label = (
            say_n("Rule on {count} table", "Rule on {count} tables", troubled)
            if league.settings.has_pods
            else say_n("Rule on {count} game", "Rule on {count} games", troubled)
        )
        yield Button(label, action("cases", league.id))
    if league.ended:
        yield Button(say("Open the next season"), action("next_season", league.id))
        return
    if level := unsettled(league):
        yield Button(say("Settle a level match"), action("level_match", league.id, level[0].id))
    if waiting := approval.waiting(league):
        yield Button(
            say_n("Approve {count} sign-up", "Approve {count} sign-ups", len(waiting)),
            action("applications", league.id),
        )
    if league.played_out:
        yield from _closing(league)
    elif not league.round:
        if len(league.competitors()) > 1 or league.in_open_play:
            yield _pairing(league)
            yield from groups_row(league)
        if league.settings.boards and len(singles(league)) >= max(league.settings.boards, 2):
            yield form_button(say("Make even teams"), league.id, "mod balance")
        yield Button(say("Set up"), action("set_up", league.id))
    elif (league.round_complete and league.round < league.planned_rounds) or advancing.can_go_on(league):
        yield _pairing(league)
    else:
        if owed := reminders.to_nudge(league, now):
            yield Button(
                say_n("Nudge {count} game", "Nudge {count} games", len(owed)), action("nudge", league.id)
            )
        if not troubled:
            yield Button(say("Open games", "games without a result"), action("cases", league.id))


def _pairing(league: League) -> Button:
    words = league.round_words(league.round + 1)
    if league.fresh_draft:
        label = say("Review {round}", "look at its draft", round=words)
    elif league.without_rounds:
        label = say("Start {round}", round=words)
    else:
        label = say("Pair {round}", "make its pairings", round=words)
    return Button(label, action("pair", league.id))


def _closing(league: League) -> Iterator[Button]:
    """A knockout comes first only if the players were told of one."""
    size, field = league.settings.cut_size, qualifiers(league)
    end = Button(say("End the league"), action("ask_end", league.id))
    other = form_button(say("Start a knockout"), league.id, "league cut")
    if league.home.series and not league.cut_to_come:
        yield from (end, Button(say("Open the next season"), action("next_season", league.id)))
    elif not league.stage.has_table or field < 2:
        yield end
    elif not size:
        yield from (end, other)
    else:
        yield (
            Button(say("Start the top {size}", size=size), action("cut", league.id, size))
            if size <= field
            else other
        )
        yield end


def _menus(league: League) -> list[Row]:
    return [
        more(
            say("Play", "a menu about the games") if league.without_rounds else say("Round", "of a league"),
            list(_round(league)),
        ),
        more(say("Players"), list(_players(league))),
        more(say("Settings"), list(_settings(league))),
    ]


def _round(league: League) -> Iterator[Button]:
    running = not league.ended
    in_play = running and league.round and not league.round_complete
    swiss = running and not league.stage.has_fixtures
    two_sided = not league.settings.has_pods
    if running and (league.undecided or league.open_pods):
        yield Button(say("Open games", "games without a result"), action("cases", league.id))
    if in_play and two_sided:
        yield Button(say("Nudge those who owe a game"), action("nudge", league.id))
    if league.round:
        yield form_button(
            say("Give or correct a result"), league.id, "mod result" if two_sided else "mod placing"
        )
    if in_play:
        yield form_button(
            say("Move the end") if league.without_rounds else say("Move the deadline"),
            league.id,
            "round extend",
        )
    if in_play and two_sided:
        yield form_button(say("Set a game's time"), league.id, "mod time")
    if running and league.round:
        yield form_button(say("Pause or resume"), league.id, "league pause")
    if swiss and not in_play and not league.played_out:
        yield form_button(
            say("Fix a pair by hand") if two_sided else say("Swap two players"), league.id, "round set"
        )
    if swiss and league.round and two_sided and not league.settings.boards:
        yield form_button(say("Add a game to this round"), league.id, "round add")
    if in_play and two_sided and league.in_open_play:
        yield form_button(say("Make a game"), league.id, "round add")
    if running and not (league.played_out and not league.cut_to_come):
        yield form_button(
            say("Give the games their map or mission")
            if league.without_rounds
            else say("Give a round its map or mission"),
            league.id,
            "round note",
        )
    if league.round:
        yield form_button(say("Who plays when"), league.id, "pairings")
    yield Button(say("Show the standings"), action("standings", league.id, NOW, 0))
    yield Button(say("Undo the last step"), action("ask_undo", league.id))
    yield form_button(say("The log, with an undo for each step"), league.id, "mod log")
    if running and league.played_out and league.stage.has_table:
        yield form_button(say("Start a knockout of any size"), league.id, "league cut")
    yield from divisions_row(league)
    if league.played_out:
        yield Button(say("Open the next season"), action("next_season", league.id))
    if running:
        yield Button(say("End the league"), action("ask_end", league.id))


def _players(league: League) -> Iterator[Button]:
    running, anyone = not league.ended, bool(league.entries)
    swiss = running and anyone and not league.stage.has_fixtures
    if running:
        yield from drop_leavers_row(league)
    if anyone:
        yield from all_row(league, moderator=True)
    if running and not league.closed:
        yield form_button(say("Add a member or a guest"), league.id, "mod add")
    yield from teams_row(league)
    if running and league.settings.boards:
        yield form_button(say("Put somebody in a team"), league.id, "mod team")
        if not league.field_closed:
            yield form_button(say("Make even teams"), league.id, "mod balance")
    if anyone:
        yield form_button(say("Change a name or rating"), league.id, "mod edit")
        if swiss:
            yield form_button(say("Give a round off"), league.id, "mod bye")
        drop = say("Pass over or disqualify") if league.played_out else say("Drop or disqualify")
        yield form_button(drop, league.id, "mod drop")
        if running and not league.settings.has_pods:
            yield form_button(say("Give a seat to somebody else"), league.id, "mod replace")
        yield form_button(say("Add or take points"), league.id, "mod adjust")
        yield from groups_row(league)
    if running and anyone:
        yield form_button(say("Seed a player"), league.id, "mod seed")
    if swiss or (running and anyone and league.in_open_play):
        yield form_button(say("Keep two players apart"), league.id, "round apart")
    if running:
        yield from link_cards.roster_row(league)
        if any(league.player(entry).account is None for entry in league.entries if entry not in league.teams):
            yield form_button(say("Tie a guest to a member"), league.id, "mod link")
        yield form_button(say("Import players or results"), league.id, "league import")


def _settings(league: League) -> Iterator[Button]:
    if league.ended:  # it can still be added to a series
        yield from section_buttons(league, ["seasons"])
    else:
        yield Button(say("Quick set-up"), action("set_up", league.id))
        yield from section_buttons(league)
        yield form_button(say("Test in Discord"), league.id, "league check")
    yield form_button(say("Export"), league.id, "league export")
    yield form_button(say("Delete the league"), league.id, "league delete")
