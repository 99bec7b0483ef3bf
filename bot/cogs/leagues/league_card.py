"""The league card: one pinned message from which a player can do everything."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cogs.players import decklists
from bot.cogs.players.registration_cards import check_in_button
from bot.cogs.standings.standings_cards import standings_button
from bot.cogs.teams.team_cards import teams_row
from bot.render.message import Button, Message, Row, action, card, form_button, more
from bot.render.notices import shows
from bot.render.page_link import page_link
from bot.render.text import clip, escape, own_words, when
from bot.views.buttons import join_button, match_button, open_play_row, panel_button
from bot.views.calendar import next_round, when_it_ends
from bot.views.people import name
from core.language import say
from core.league import notices
from core.league.rules.open_play import challenges
from core.league.rules.registration import byes
from core.league.rules.registration.seats import waitlist
from core.league.stages import plan_of
from core.league.state import League
from core.numbers import say_n
from core.typed import listed


@shows(notices.LeagueCard)
def league_card(league: League, _notice: notices.LeagueCard, now: int) -> Message:
    lines = _in_play(league) if league.round or league.ended else _signing_up(league, now)
    link = page_link(league.home)
    # Not a button: Discord can refuse a button's address, and the whole card with it.
    label = say("Standings and results on the web")
    embed = card(escape(league.home.name), *lines, link and f"[{label}]({link})")
    return Message(embed=embed, rows=[] if league.ended else _controls(league), outdated=league.ended)


def _players(league: League) -> str:
    cap, waiting = league.settings.player_cap, len(waitlist(league))
    seated = len(league.active_entries())
    parts = [
        say_n("{count} player of {cap}", "{count} players of {cap}", seated, cap=cap)
        if cap
        else say_n("{count} player", "{count} players", seated)
    ]
    if league.settings.boards:
        parts.append(say_n("{count} team", "{count} teams", len(league.competitors())))
    if waiting:
        parts.append(say("{count} on the waitlist", count=waiting))
    return ", ".join(parts)


def _format(league: League) -> Iterator[str]:
    stage, settings = league.table_stage, league.settings
    if settings.groups:
        yield say("{format} in {count} groups", format=stage.name, count=settings.groups)
    else:
        yield str(stage.name)
    if not stage.has_rounds:
        yield say("find your own opponents") if settings.is_open else say("in any order")
    elif stage.settled_rounds:
        yield say_n("{count} round", "{count} rounds", stage.rounds)
    else:
        yield say("rounds to fit the field", "as many as the number of players calls for")
    if settings.cut_size:
        yield say("then a top {size}", "a knockout follows", size=settings.cut_size)


def _signing_up(league: League, now: int) -> Iterator[str]:
    stage, settings = league.table_stage, league.settings
    yield say("Press **Join** to play.") if league.takes_sign_ups else say("Sign-ups are closed.")
    yield next_round(league, now) if settings.starts else ""
    yield " · ".join(_format(league)) if stage.rounds else " ".join(plan_of(league))
    yield own_words(league.home.how_to_play)
    yield f"\n**{_players(league)}**"
    yield clip(listed((name(league, entry.id) for entry in league.active_entries()), most=22), 600)


def _in_play(league: League) -> Iterator[str]:
    if league.ended:
        yield say("This league has ended.")
        return
    yield league.stage.round_name(league.round) + (f" · {_players(league)}" if league.stage.has_table else "")
    if deadline := league.rounds[league.round].deadline:
        yield when_it_ends(league) if league.without_rounds else say("Deadline: {time}.", time=when(deadline))
    if waiting := challenges.waiting(league):
        yield (
            say_n(
                "**{count} player** waiting for a table.",
                "**{count} players** waiting for a table.",
                len(waiting),
            )
            if league.settings.has_pods
            else say_n(
                "**{count} player** waiting for an opponent.",
                "**{count} players** waiting for an opponent.",
                len(waiting),
            )
        )
    yield own_words(league.home.how_to_play)
    if league.in_open_play and league.takes_sign_ups:
        return
    yield say("You can still join, under **More**.") if league.takes_sign_ups else say("Sign-ups are closed.")


def _controls(league: League) -> list[Row]:
    settings = league.settings
    leave, rules = (
        Button(say("Leave", "the league"), action("leave", league.id)),
        form_button(say("Rules"), league.id, "rules"),
    )
    rest = [form_button(say("My data"), league.id, "privacy"), form_button(say("Help"), league.id, "help")]
    if byes.any_to_request(league):
        rest.insert(0, form_button(say("Take a round off"), league.id, "bye"))
    if not league.home.moderator_channel:  # where it would be pinned
        rest.append(replace(panel_button(league), label=say("For moderators: the panel")))
    if not league.round:
        main = [join_button(league), leave, rules, *teams_row(league), *decklists.own_row(league)]
        if settings.check_in:
            main.append(check_in_button(league))
        return [main, more(say("More"), rest)]
    join = [join_button(league)] if league.takes_sign_ups else []
    views = [
        Button(
            say("All tables") if settings.has_pods else say("Who plays when"),
            action("pairings", league.id, league.round, 0),
        ),
        Button(say("Why my rank?"), action("why_me", league.id)),
        *teams_row(league),
        form_button(say("A player's season"), league.id, "player"),
        *decklists.own_row(league),
        *decklists.all_row(league, moderator=False),
    ]
    main = [match_button(league), standings_button(league), rules]
    if league.in_open_play:  # joining is as usual as playing
        return [open_play_row(league), [*main[:2], *join], more(say("More"), [rules, *views, *rest, leave])]
    return [main, more(say("More"), [*join, *views, *rest, leave])]
