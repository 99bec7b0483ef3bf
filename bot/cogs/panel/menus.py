"""Everything else that a moderator can do from the panel, as far as it applies just now."""

from bot.cogs.accounts import cards as account_cards
from bot.cogs.decklists import cards as decklist_cards
from bot.cogs.groups.cards import groups_row
from bot.cogs.registration.absentees import drop_row
from bot.cogs.seasons.cards import divisions_row
from bot.cogs.settings.cards import section_buttons
from bot.cogs.standings.cards import NOW
from bot.cogs.teams.cards import teams_row
from bot.render.message import Button, Row, action, form_button, more
from core.league.state import League


def of(league: League) -> list[Row]:
    return [
        more(title, [button for button, applies in entries(league) if applies])
        for title, entries in (("Round", _round), ("Players", _players), ("Settings", _settings))
    ]


def _round(league: League) -> list[tuple[Button, object]]:
    at, running = league.id, not league.ended
    in_play = running and league.round and not league.round_complete
    swiss = running and not league.stage.has_fixtures
    return [
        (Button("Open games", action("cases", at)), running and league.undecided),
        (Button("Nudge those who owe a game", action("nudge", at)), in_play),
        (form_button("Give or correct a result", at, "mod result"), league.round),
        (form_button("Move the deadline", at, "round extend"), in_play),
        (form_button("Pause or resume", at, "league pause"), running and league.round),
        (form_button("Fix a pair by hand", at, "round set"), swiss and not in_play and not league.played_out),
        (
            form_button("Add a game to this round", at, "round add"),
            swiss and league.round and not league.settings.boards,
        ),
        (form_button("Show the pairings", at, "pairings"), league.round),
        (Button("Show the standings", action("standings", at, NOW, 0)), True),
        (Button("Undo the last step", action("ask_undo", at)), True),
        (form_button("The log, with an undo for each step", at, "mod log"), True),
        (
            form_button("Start a knockout of any size", at, "league cut"),
            running and league.played_out and league.stage.has_table,
        ),
        *((it, True) for it in divisions_row(league)),
        (Button("Open the next season", action("next_season", at)), league.played_out),
        (Button("End the league", action("ask_end", at)), running),
    ]


def _players(league: League) -> list[tuple[Button, object]]:
    at, running, anyone = league.id, not league.ended, bool(league.entries)
    swiss = running and anyone and not league.stage.has_fixtures
    guests = any(league.player(it).account is None for it in league.entries if it not in league.teams)
    return [
        *((it, running) for it in drop_row(league)),
        *((it, anyone) for it in decklist_cards.all_row(league, moderator=True)),
        (form_button("Add a member or a guest", at, "mod add"), running and not league.closed),
        *((it, True) for it in teams_row(league)),
        (form_button("Put somebody in a team", at, "mod team"), running and league.settings.boards),
        (
            form_button("Make even teams", at, "mod balance"),
            running and league.settings.boards and not league.field_closed,
        ),
        (form_button("Change a name or rating", at, "mod edit"), anyone),
        (form_button("Give a round off", at, "mod bye"), swiss),
        (
            form_button(
                "Pass over or disqualify" if league.played_out else "Drop or disqualify", at, "mod drop"
            ),
            anyone,
        ),
        (form_button("Add or take points", at, "mod adjust"), anyone),
        *((it, anyone) for it in groups_row(league)),
        (form_button("Seed a player", at, "mod seed"), running and anyone),
        (form_button("Keep two players apart", at, "round apart"), swiss),
        *((it, running) for it in account_cards.roster_row(league)),
        (form_button("Tie a guest to a member", at, "mod link"), running and guests),
        (form_button("Import players or results", at, "league import"), running),
    ]


def _settings(league: League) -> list[tuple[Button, object]]:
    at, running = league.id, not league.ended
    return [
        (Button("Quick set-up", action("set_up", at)), running),
        *((it, running or it.action.endswith(":seasons")) for it in section_buttons(league)),
        (form_button("Test in Discord", at, "league check"), running),
        (form_button("Export", at, "league export"), True),
        (form_button("Delete the league", at, "league delete"), True),
    ]
