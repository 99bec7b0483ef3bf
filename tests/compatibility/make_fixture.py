"""Freezes this release's formats: python -m tests.compatibility.make_fixture

Run it whenever an unreleased format gains a kind of event, played below, or a button.
Once a format is released, add a migration first: its files are never replaced.
"""

import asyncio
import inspect
import json
from functools import partial
from pathlib import Path

import discord

from bot.demo.simulation import throwaway_simulation
from bot.interactions.router import HANDLERS
from core.league import archive
from core.league.rules import restores
from core.league.settings import DAY
from storage import leagues, schema
from storage.backup import back_up
from tests.support.league import NAMES, Club
from tests.support.lichess import start_on
from tests.support.seasons import answer, division

HERE = Path(__file__).parent
FORMATS = range(1, len(schema.MIGRATIONS) + 1)


async def events_in(reader, league):
    return {type(event) for entry in await leagues.read_log(reader, league) for event in entry.events}


async def _imported(club):
    wrong = await club.mod("league import", file=("games.csv", b"Round,White,Black,Result\n1,Bo,Ana,1-0\n"))
    await club.press("Morgan", "bring_in", wrong)
    await club.undo()
    asked = await club.mod(
        "league import", file=("games.csv", b"Round,White,Black,Result\n1,Ana,Bo,1-0\n1,Cy,Di,1-0\n")
    )
    await club.press("Morgan", "bring_in", asked)
    await club.mod("mod link", player="Ana", member=club["Ann"])
    await club.mod("mod link", player="Cy", member=club["Cat"])
    await club.set(auto_advance="results")
    await club.mod("round discard")
    await club.next_round()
    await club.grant_bot(discord.Permissions(view_channel=True))
    await club.do("Ann", "schedule", when="in 48 hours", timezone="UTC")
    await club.wait(DAY)
    await club.grant_bot()
    await club.press("Cat", "accept")
    await club.wait(DAY + 1200)
    await club.do("Ann", "noshow")
    await club["Cat"].submit_modal(await club.press("Cat", "ask_object"), {"reason": "Power cut"})
    await club.mod("round extend", by="1d", player="Ann")
    await club.mod("mod forfeit", player="Cat")
    await club.mod("mod forfeit", player="Di")
    await club.mod("mod drop", player="Bo")
    await club.mod("league cut", size=2, elimination="double")
    await club.grant_bot(discord.Permissions(view_channel=True))  # leaves a notice in the outbox
    await club.do("Ann", "report", result="win")


async def _swiss(club):
    await club.open(5, rounds=3, check_in="on", auto_advance="thursday 00:00", tiebreaks="DE,BH/C1,LOT")
    for name in NAMES[:5]:
        await club.press(name, "check_in", club.messages()[0])
    await club.mod("mod edit", player="Ann", rating=1900)
    await club.mod("mod seed", player="Ann", number=1)
    await club.mod("round apart", first="Ann", second="Eve")
    await club.do("Bob", "bye", round=2)
    await club.mod("round set", first="Eve", second="bye")
    await club.next_round()
    await club.undo()
    await club.next_round()
    await club.press("Morgan", "give_bye", await club.mod("mod bye", player="Eve", round=1, worth="draw"))
    await club.do("Ann", "report", result="win", score="2-1", evidence="https://example.org/1")
    await club.wait(DAY)
    await club.dispute("Cat")
    form = await club.from_match("Bob", "ask_call")
    await club["Bob"].submit_modal(form, {"reason": "Away"})
    await club.mod("round extend", by="1d")
    await club.wait(9 * DAY)
    await club.mod("mod postpone", player="Bob")
    await club.mod("mod result", player="Ann", result="draw")
    await club.undo()
    for _ in range(2):
        await club.mod("mod adjust", player="Dan", points="-0.5", reason="Late")
    await club.undo()
    await club.press("Morgan", "end", await club.mod("league end"))
    await club.undo()
    await club.erase("Eve")


async def _round_robin(club):
    await club.play_round(await club.start(3, format="round-robin"))
    await club.press("Morgan", "strike_out", await club.mod("mod drop", player="Ann", strike_out=True))
    club.channel = club.guild.create_text_channel("next")
    await club.mod("league create", name="Spring", like="Winter", invite=True)
    for name in NAMES[:3]:
        await club.do(name, "register")
    club.guild.remove_member(club["Cat"])
    await club.mod("round pair")


async def _week(club):
    await club.start(7, rounds=4, auto_rule="on", auto_advance="thursday 00:00", extra_games="on")
    await club.mod("mod forfeit", player="Dan")
    await club.do("Hal", "register")
    await club.press("Ann", "seek")
    await club.from_match("Hal", "seek")
    await club.press("Morgan", "count", *club.offering("count"))
    await club.play("Ann", "Hal")
    await club.do("Ann", "report", result="win", evidence="example.org/2")
    for verdict, agreed in (("loss", 1), ("draw", 0)):
        await club["Ann"].submit_modal(await club.from_match("Ann", "ask_amend"), {"verdict": verdict})
        await club.press("Hal", "answer_amend", agreed=agreed)
    await club.press("Morgan", "settle", await club.mod("mod queue"), upheld=0)
    await club.press("Morgan", "nudge", await club.mod("league panel"))
    await club.do("Bob", "noshow")
    await club.write("Eve")
    while not club.offering("stood_up"):
        await club.wait(DAY / 2)
    await club.press("Bob", "played")
    await club.press("Cat", "more_time")
    await club.wait(2 * DAY)
    await club.press("Morgan", "want_evidence", await club.mod("mod queue"))
    await club.mod("league pause", until="in 400 hours")
    await club.set(auto_advance="off")
    await club.wait(30 * DAY)
    await club.set(auto_advance="thursday 00:00")


async def _reported_late(club):
    await club.start(2, rounds=3, auto_rule="on")
    await club.wait(7 * DAY)
    for name in ("Ann", "Bob"):
        await club.do(name, "report", result="win")


async def _held(club):
    await club.start(5, rounds=3, auto_rule="on")
    await club.time_out(club["Eve"], 60)
    await club.wait(7 * DAY)
    await club.press("Morgan", "go_ahead", *club.offering("go_ahead"))
    await club.next_round()
    (holder,) = (await club.league()).rounds[2].byes_to_claim
    await club.press((await club.league()).name(holder), "claim_bye")


async def _short_handed(club):
    await club.open(["Eve"], boards=2)
    for name, team in (("Ann", "Reds"), ("Bob", "Reds"), ("Cat", "Blues"), ("Dan", "Blues")):
        await club.mod("mod team", team=team, member=club[name])
    await club.next_round()
    await club.do("Bob", "drop")
    await club.do("Ann", "schedule", when="in 48 hours", timezone="UTC")
    await club.press("Cat", "accept")
    await club.wait(4 * DAY)
    await club.write("Cat")
    await club.do("Ann", "noshow")
    await club.wait(2 * DAY)


async def _groups(club):
    await club.start(5, groups=2, decklists="open")
    joined = await club.do("Fay", "register")
    await club["Fay"].submit_modal(await club.press("Fay", "my_deck", joined), {"text": "4 Bolt"})


async def _by_a_rulebook(club):
    pairs = await club.start(
        preset="football", tallies="Tries", bonuses="Tries at least 4: +1", points_per_score=1
    )
    await club.mod("round note", text="At Murrayfield")
    await club.play(*pairs[0], score="31-26", tallies="3-4")


async def _open_play(club):
    await club.open(5, format="open", closes="in 10 days", rank_by="rating")
    await club.mod("round publish")
    await club.do("Ann", "challenge", opponent="Bob")
    await club.press("Bob", "accept_challenge")
    await club.do("Cat", "report", result="win", opponent="Dan")
    await club.press("Dan", "accept_challenge")
    await club.do("Eve", "report", result="win", opponent="Dan")
    await club.wait(11 * DAY)


async def _any_order(club):
    await club.open(4, format="round-robin", any_order="on", unplayed_at_deadline="postpone", strike_limit=1)
    await club.mod("round pair")
    await club.mod("round publish")
    await club.press("Ann", "start_game", await club.do("Ann", "match", game="Bob"))
    await club.mod("mod result", player="Cat", result="forfeit-loss", opponent="Dan")
    await club.press("Morgan", "forgive", *club.offering("forgive"))
    await club.mod("mod replace", player="Bob", member=club["Eve"])
    await club.wait(22 * DAY)


async def _seasons(club):
    top, low = (
        await division(club, "Top", ["Ann", "Bob"]),
        await division(club, "Low", ["Cat", "Dan"], promote=1),
    )
    for own in (top, low):
        await own.play_round(await own.next_round())
    await top.press("Morgan", "open_season", await top.mod("league next"))
    await answer(top, "Ann", "not_in")
    await answer(low, "Bob")
    await club.wait(8 * DAY)


async def _teams(club):
    await club.open([], boards=2, format="knockout")
    for name in ("Ann", "Cat", "Dan"):
        await club.mod("mod team", team="Reds" if name == "Ann" else "Blues", member=club[name])
    await club.do("Bob", "team join", team="Reds")
    await club.press("Ann", "answer_request", accepted=1)
    await club.do("Eve", "register")
    await club.do("Dan", "bye", round=1)
    asked = await club.from_match("Dan", "ask_substitute")
    await club.press("Dan", "name_substitute", asked, entry=await club.entry("Eve"))
    await club.press("Eve", "volunteer")
    await club.next_round()
    await club.undo()
    await club.play_round(await club.next_round(), "draw")
    await club.press("Morgan", "settle_match", *club.offering("settle_match"))


async def _on_a_site(club, lichess):
    await start_on(club, lichess, NAMES[:4], colours="off")
    await club.from_match("Ann", "play")
    lichess.play_challenge()
    lichess.play("Bob", "Dan", None, status="started")
    await club.wait(DAY)


async def _at_set_times(club):
    club.guild.create_text_channel("feed")
    await club.open(4, auto_advance="sat 09:00, sun 09:00", deadline="sat, sun", feed_channel="feed")
    await club.set(default_time="sat 15:00, sun 15:00", grace="10m", starts="sat 09:00")
    await club.do("Ann", "availability", times="weekends 10-18", timezone="Berlin")
    await club.do("Ann", "notify")
    await club.wait(7 * DAY)


async def _at_tables(club):
    await club.open(7, preset="commander", seeding="entry", rounds=1, cut_size=4)
    await club.press("Morgan", "publish", await club.mod("round pair"))
    await club.do("Ann", "report", result="win")
    await club.wait(8 * DAY)
    await club.mod("mod placing", order="Eve = Fay = Gus")
    await club.mod("league cut", size=4)
    await club.mod("mod placing", order="Ann")


async def _play(sim):
    on_a_site = partial(_on_a_site, lichess=sim.lichess)
    for story in (
        _swiss,
        _round_robin,
        _week,
        _seasons,
        _teams,
        on_a_site,
        _imported,
        _groups,
        _held,
        _short_handed,
        _by_a_rulebook,
        _open_play,
        _any_order,
        _at_set_times,
        _reported_late,
        _at_tables,
    ):
        club = Club(sim.env)
        await club.grant_bot()
        await story(club)
    await _restored(sim, club)


async def _restored(sim, club):
    """Only its events: a real restore would stop every other league of the fixture too."""
    league = await club.league()
    with sim.env.time_context():
        note = partial(
            restores.note, backup_at=league.logged_at, last_game=1000, link_retired=False, complete=True
        )
        await sim.bot.service.apply(league.id, None, note)
    await club.press("Morgan", "carry_on", await club.mod("league panel"))


def buttons():
    return {
        name: list(inspect.signature(it.function).parameters)[1:] for name, it in sorted(HANDLERS.items())
    }


async def main():
    stem = HERE / f"format-{len(schema.MIGRATIONS)}"
    async with throwaway_simulation() as sim:
        await _play(sim)
        service = sim.bot.service
        stored = [await service.league(it.id) for it in await leagues.listings(service.reader)]
        await back_up(sim.config.database, stem.with_suffix(".db"))
    exports = {league.id: json.loads(archive.export(league, "json").data) for league in stored}
    stem.with_suffix(".json").write_text(json.dumps({"buttons": buttons(), "leagues": exports}) + "\n")


if __name__ == "__main__":
    asyncio.run(main())
