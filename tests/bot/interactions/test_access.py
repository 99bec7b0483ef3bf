"""Who may use each command and button: moderators, strangers and other servers."""

import inspect
from enum import Enum

import pytest
from discord import AppCommandOptionType, app_commands

from bot.demo.controls import find
from bot.interactions.access import Access
from bot.interactions.router import HANDLERS
from bot.render.message import action
from tests.support.league import Club
from tests.support.reading import text

TYPED = {
    "player": "Ann",
    "first": "Ann",
    "second": "Bob",
    "setting": "rounds",
    "points": "1",
    "when": "in 2 hours",
}


OPEN_TO_ANYONE = {"register", "join", "enter"}


def example(parameter, who):
    if parameter.choices:
        return parameter.choices[0].value
    return {
        AppCommandOptionType.integer: 2,
        AppCommandOptionType.user: who,
        AppCommandOptionType.attachment: ("roster.csv", b"Name,Rating\nZed,1500\n"),
    }.get(parameter.type, TYPED.get(parameter.name, "3"))


def arguments(handler, report):
    _, *parameters = inspect.signature(handler.function).parameters.values()
    for parameter in parameters:
        if isinstance(parameter.annotation, type) and issubclass(parameter.annotation, Enum):
            yield next(iter(parameter.annotation))
        elif parameter.default is inspect.Parameter.empty and parameter.kind is not parameter.VAR_KEYWORD:
            yield report if parameter.name == "report_id" else 1


async def try_everything(sim, place, who, skipped):
    """What they were told, by command or button."""
    answers = {}
    commands = [it for it in sim.bot.tree.walk_commands() if isinstance(it, app_commands.Command)]
    for command in (it for it in commands if it.qualified_name not in skipped):
        options = {it.name: example(it, who) for it in command.parameters if it.required}
        if command.get_parameter("league"):
            options["league"] = "league:1"
        answers[f"/{command.qualified_name}"] = await place.run(who, command.qualified_name, **options)
    report = (await sim.bot.service.league(1)).games[1].reports[0].id
    for name, handler in HANDLERS.items():
        if name not in skipped:
            await place.wait(10)  # or the limit on one person's commands would answer first
            answers[name] = await place.press_id(who.name, action(name, 1, *arguments(handler, report)))
    return {name: "" if answer.modal else text(answer) for name, answer in answers.items()}


async def mid_round(sim, club):
    await club.start(rounds=3)
    await club.do("Ann", "report", result="win")
    return await sim.bot.service.league(1)


@pytest.mark.slow
async def test_a_stranger_changes_nothing(sim, club):
    before = await mid_round(sim, club)
    answers = await try_everything(sim, club, club["Stranger"], OPEN_TO_ANYONE)
    assert await sim.bot.service.league(1) == before
    guarded = [
        name
        for name in answers
        if name.startswith(("/mod", "/round"))
        or (name in HANDLERS and HANDLERS[name].access is Access.MODERATOR)
    ]
    assert len(guarded) > 30
    assert not {name: answers[name] for name in guarded if "Only moderators" not in answers[name]}


@pytest.mark.slow
async def test_another_servers_admin_reads_and_changes_nothing(sim, club):
    before = await mid_round(sim, club)
    away = Club(sim.env, "Elsewhere")
    await away.grant_bot()
    answers = await try_everything(sim, away, away.moderator, ())
    assert await sim.bot.service.league(1) == before
    assert not any("Winter" in answer or "Cat" in answer for answer in answers.values())
    assert all("not in this server" in answers[name] for name in HANDLERS)


async def test_naming_a_role_is_enough_to_moderate(club):
    role = club.guild.create_role("Referees")
    club.member("Ref", roles=[role])
    await club.start()
    assert "Only moderators" in text(await club.do("Ref", "mod queue"))
    await club.set(moderator_role="@referees")
    await club.rule("Ann", "win", by="Ref")
    assert (await club.points())["Ann"] == 1


async def test_another_servers_league_is_out_of_reach(sim, club):
    await club.open(2)
    join = find(club.messages()[0], "join").custom_id
    away = Club(sim.env, "Elsewhere")
    await away.grant_bot()
    await away.mod("league create", name="Summer")
    for name in ("Winter", "league:1"):
        assert "no league called" in text(await away.mod("standings", league=name))
    assert "not in this server" in text(await away.press_id("Zed", join))
    assert list(await club.standings()) == ["Ann", "Bob"]
