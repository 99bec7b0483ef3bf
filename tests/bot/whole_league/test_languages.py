"""Leagues in other languages, through the bot. Every test here is also held to Discord's limits."""

from collections import defaultdict
from functools import partial

import pytest

from bot.demo import season
from bot.demo.fidelity import discord_in
from bot.demo.simulation import throwaway_simulation
from core.language import LANGUAGES
from tests.bot.whole_league.test_random_walk import finish, wander
from tests.languages.marked import Marked, shown_in, unmarked
from tests.languages.update import CODES
from tests.support.guards import check_requests
from tests.support.haste import seeded  # noqa: F401
from tests.support.league import Club
from tests.support.openapi import check_against_spec
from tests.support.reading import reply, text
from tests.support.shared import OPENAPI
from tests.support.walk import Walk

# What the walkers type, a site's name, and German words that are English too.
NOT_OURS = {
    "ann",
    "bob",
    "words",
    "team",
    "guest",
    "top",
    "low",
    "be",
    "kind",
    "lichess",
    "am",
    "so",
    "jan",
    "tag",
}


async def start_in(club, code):
    with discord_in(code):
        return await club.start()


@pytest.mark.slow
async def test_a_walk_in_a_made_up_language_shows_no_english(sim, club, monkeypatch):
    """Only this seed: other walks switch the language, or show files and typed values, which stay English."""
    monkeypatch.setitem(LANGUAGES, "de", Marked("de", "Deutsch"))
    with discord_in("de"):
        walk = Walk(sim, club, seed=2)
        await walk.begin()
        await wander(walk, 70, defaultdict(list))
        await finish(walk)
    requests = (it for it in sim.env.http_requests if not it.path.endswith("/commands"))
    lines = {line for it in requests for shown in shown_in(it.json) for line in shown.split("\n")}
    assert len(lines) > 300
    assert not {line: words for line in lines if (words := unmarked(line) - NOT_OURS)}


@pytest.mark.slow
@pytest.mark.parametrize("code", CODES)
async def test_the_demos_season_is_played_in_it(sim, capsys, code):
    with discord_in("es-419" if code == "es" else code):
        await season.of_players(await sim.server(), sim.lichess)
    assert LANGUAGES[code].translate("Final standings") in capsys.readouterr().out


async def test_two_leagues_that_are_served_at_once_never_mix(sim, club):
    other = Club(sim.env)
    await other.grant_bot()
    for own, code in ((club, "de"), (other, "fr")):
        await own.play_round(await start_in(own, code), "draw")
    grid = {"grid": "Ann - 1; Bob 0 -"}
    for command, options, said in (
        ("standings", {}, "Equal numbers are shared ranks."),
        ("register", {}, "A moderator can change your details."),
        ("league export", {"format": "html"}, None),
    ):
        who = "Ann" if said else "Morgan"
        answers = await sim.together(*(partial(own.do, who, command, **options) for own in (club, other)))
        for answer, code in zip(answers, ("de", "fr"), strict=True):
            if said:
                assert LANGUAGES[code].translate(said) in text(answer)
            else:
                assert f'lang="{code}"' in (await reply(answer).attachments[0].read()).decode()

    async def calculate(locale):
        with discord_in(locale):
            return await club.do("Ann", "calc grid", **grid)

    # One job, in one server's worker, for members with different languages.
    answers = await sim.together(partial(calculate, "de"), partial(calculate, "fr"))
    assert ["Tabelle" in text(answers[0]), "Classement" in text(answers[1])] == [True, True]


async def test_a_time_is_typed_in_the_leagues_language_whatever_the_members(club):
    await start_in(club, "de")
    with discord_in("fr"):
        await club.do("Ann", "schedule", when="Samstag 19 Uhr", timezone="Berlin")
    assert "<t:1767463200:" in club.thread_of("Ann").last_message.content  # 3 January 2026, 18:00 UTC


async def test_commands_keep_their_names_and_are_described_in_each_language():
    async with throwaway_simulation() as sim:
        check_requests(sim.env.http_requests)
        if OPENAPI.is_file():
            check_against_spec(sim.env.http_requests)
    [sent] = (it.json for it in sim.env.http_requests if it.method == "PUT" and it.path.endswith("/commands"))
    rules = next(it for it in sent if it["name"] == "rules")
    assert not rules.get("name_localizations")
    assert rules["description_localizations"].keys() == {"es-ES", "es-419", "pt-BR", "de", "fr"}
    assert "Regeln" in rules["description_localizations"]["de"]
