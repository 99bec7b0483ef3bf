"""Everything else that a moderator can do from the panel, as far as it applies just now."""

from collections.abc import Iterator

from bot.cogs.players import decklists
from bot.cogs.players.registration_cards import drop_leavers_row
from bot.cogs.rounds.groups import groups_row
from bot.cogs.seasons.divisions import divisions_row
from bot.cogs.settings.cards import section_buttons
from bot.cogs.sites import link_cards
from bot.cogs.teams.team_cards import teams_row
from bot.render.message import Button, Row, action, form_button, more
from bot.views.standings import NOW
from core.league.state import League


def of(league: League) -> list[Row]:
    return [
        more("Round", list(_round(league))),
        more("Players", list(_players(league))),
        more("Settings", list(_settings(league))),
    ]


def _round(league: League) -> Iterator[Button]:
    running = not league.ended
    in_play = running and league.round and not league.round_complete
    swiss = running and not league.stage.has_fixtures
    if running and league.undecided:
        yield Button("Open games", action("cases", league.id))
    if in_play:
        yield Button("Nudge those who owe a game", action("nudge", league.id))
    if league.round:
        yield form_button("Give or correct a result", league.id, "mod result")
    if in_play:
        yield form_button("Move the deadline", league.id, "round extend")
    if running and league.round:
        yield form_button("Pause or resume", league.id, "league pause")
    if swiss and not in_play and not league.played_out:
        yield form_button("Fix a pair by hand", league.id, "round set")
    if swiss and league.round and not league.settings.boards:
        yield form_button("Add a game to this round", league.id, "round add")
    if league.round:
        yield form_button("Show the pairings", league.id, "pairings")
    yield Button("Show the standings", action("standings", league.id, NOW, 0))
    yield Button("Undo the last step", action("ask_undo", league.id))
    yield form_button("The log, with an undo for each step", league.id, "mod log")
    if running and league.played_out and league.stage.has_table:
        yield form_button("Start a knockout of any size", league.id, "league cut")
    yield from divisions_row(league)
    if league.played_out:
        yield Button("Open the next season", action("next_season", league.id))
    if running:
        yield Button("End the league", action("ask_end", league.id))


def _players(league: League) -> Iterator[Button]:
    running, anyone = not league.ended, bool(league.entries)
    swiss = running and anyone and not league.stage.has_fixtures
    if running:
        yield from drop_leavers_row(league)
    if anyone:
        yield from decklists.all_row(league, moderator=True)
    if running and not league.closed:
        yield form_button("Add a member or a guest", league.id, "mod add")
    yield from teams_row(league)
    if running and league.settings.boards:
        yield form_button("Put somebody in a team", league.id, "mod team")
        if not league.field_closed:
            yield form_button("Make even teams", league.id, "mod balance")
    if anyone:
        yield form_button("Change a name or rating", league.id, "mod edit")
        if swiss:
            yield form_button("Give a round off", league.id, "mod bye")
        drop = "Pass over or disqualify" if league.played_out else "Drop or disqualify"
        yield form_button(drop, league.id, "mod drop")
        yield form_button("Add or take points", league.id, "mod adjust")
        yield from groups_row(league)
    if running and anyone:
        yield form_button("Seed a player", league.id, "mod seed")
    if swiss:
        yield form_button("Keep two players apart", league.id, "round apart")
    if running:
        yield from link_cards.roster_row(league)
        if any(league.player(it).account is None for it in league.entries if it not in league.teams):
            yield form_button("Tie a guest to a member", league.id, "mod link")
        yield form_button("Import players or results", league.id, "league import")


def _settings(league: League) -> Iterator[Button]:
    if league.ended:  # it can still be added to a series
        yield from (it for it in section_buttons(league) if it.action.endswith(":seasons"))
    else:
        yield Button("Quick set-up", action("set_up", league.id))
        yield from section_buttons(league)
        yield form_button("Test in Discord", league.id, "league check")
    yield form_button("Export", league.id, "league export")
    yield form_button("Delete the league", league.id, "league delete")
