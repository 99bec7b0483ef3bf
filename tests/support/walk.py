"""People doing random things to a league, through its real commands and buttons."""

import shutil
from random import Random

from discord import ComponentType

from bot.demo.controls import controls, find
from core.league.rules.sites.matching import site_names
from core.league.settings import DAY, HOUR, MINUTE
from storage import backup
from tests.support.archive import bring_in
from tests.support.forms import numbers_for, send
from tests.support.league import NAMES, posts_in
from tests.support.lichess import answering, vouch
from tests.support.moves import Mover
from tests.support.random_settings import IN_WALKS
from tests.support.reading import fields, filled, reply, says, text
from tests.support.seasons import division, league_of, players
from tests.support.witness import MISHAPS, Witness

PLAYERS = NAMES[:8]
SETTINGS = list(IN_WALKS.items())
SETTINGS_IN_PLAY = [it for it in SETTINGS if it[0] not in ("language", "format", "boards", "table_size")]
FORM_ANSWERS = {
    **{setting: values[0] for setting, values in SETTINGS},
    **{"score": "2-1", "when": "in 9 hours", "timezone": "UTC", "rating": "1500", "evidence": "a.org/1"},
    **{"round": "2", "size": "2", "number": "1", "by": "1d", "until": "in 60 hours"},
    **{"reply_by": "in 60 hours", "username": "Spare", "times": "19-23"},
}
UPLOADS = [("shot.png", b"a picture"), ("roster.csv", b"Name,Rating\nGuest,1500\n")]
ONWARD = [
    *("carry_on", "publish", "end", "open_season", "cut_by_lot", "ahead_by_lot", "settle_match", "approve"),
    *("make_teams", "close_invitations", "settle", "rule", "ask_numbers", "uphold", "level_match"),
    *("applications", "pair", "cut", "cut_anyway", "cases", "/mod balance", "ask_end", "publish_in_pause"),
    *("cut_in_pause", "go_ahead", "pod_uphold", "pod_order", "picked", "pick_place", "queue"),
]
_BUILT_ON = "The next knockout round was made from that winner. Take it back with /mod undo first."
SPARED = {"delete"}  # there would be nothing left to walk in


class Walk:
    def __init__(self, sim, club, seed):
        self.sim, self.club, self.seed, self.chance = sim, club, seed, Random(seed)
        self.divisions, self.mover = [club], Mover(Random(seed), PLAYERS)
        self.witness = Witness(sim)
        self.desk = club.guild.create_text_channel("desk")
        self.role = club.guild.create_role("Judges", mentionable=True)
        self.players_role = club.guild.create_role("Players")
        self.copy = sim.config.database.with_name("elsewhere") / "copy.db"

    async def begin(self):
        """The features take turns at different paces, so that four seeds have each, and thirty every mix."""
        on_a_site, in_divisions, in_teams = self.seed % 2 == 0, self.seed % 3 == 0, self.seed % 5 in (1, 3)
        at_tables = self.seed % 7 in (2, 5) and not in_teams
        boards = self.chance.choice([1, 2, 2]) if in_teams else "off"
        await self.club.open(NAMES[: 4 if in_divisions else self.chance.randint(4, 7)], boards=boards)
        if in_divisions:
            await self.club.set(series="Club", division=1)
            self.divisions.append(
                await division(self.club, "Low", NAMES[4:8], division=2, promote=1, boards=boards)
            )
        self.sim.lichess.add_user("Spare")
        for club in self.divisions:
            kind = self.chance.choice(["swiss", "round-robin", "swiss", "knockout"])
            if at_tables:
                preset = self.chance.choice(["commander", "board-game", "race"])
                await club.set(preset=preset, format=self.chance.choice(["swiss", "open"]))
            elif self.seed % 4 in (1, 2) and boards != 2:
                kind = self.chance.choice(["open", "open", "round-robin"])
                await club.set(format=kind, **({} if kind == "open" else {"any_order": "on"}))
            else:
                await club.set(format=kind, **({"rounds": 4} if kind == "swiss" else {}))
            if in_teams:
                await club.press("Morgan", "make_teams", await club.mod("mod balance", size=2))
            if on_a_site and boards != 1 and not at_tables:
                await club.set(site="lichess", site_game="45+45 rated")
                await vouch(club, self.sim.lichess, *sorted(await players(club) & {*PLAYERS}))
            for setting, values in self.chance.sample(SETTINGS_IN_PLAY, 8):
                await club.mod("league set", setting=setting, value=self.chance.choice(values))
            if self.chance.random() < 0.8:
                await club.next_round()

    def go_somewhere(self):
        self.club = self.chance.choice(self.divisions)

    def player_command(self):
        pick = self.chance.choice
        return pick(
            [
                *[("report", {"result": pick(["win", "loss", "draw"])})] * 5,
                ("report", {"result": "win", "score": "2-0", "game": str(self.chance.randint(1, 4))}),
                ("report", {"result": pick(["win", "loss"]), "opponent": pick(PLAYERS)}),
                *[("challenge", {"opponent": pick([*PLAYERS, "Team 1"])})] * 2,
                ("availability", {"times": pick(["19-23", "weekends 10-18"]), "timezone": "Berlin"}),
                ("notify", {}),
                *[("register", {})] * 3,
                *[("match", {})] * 2,
                (
                    "schedule",
                    {
                        "when": pick(
                            ["in 10 minutes", "in 9 hours", "in 48 hours", "sat 7pm or sun 14:00-18:00"]
                        ),
                        "timezone": "UTC",
                    },
                ),
                ("schedule", {"when": "in 30 minutes", "timezone": "UTC"}),
                ("bye", {"round": self.chance.randint(1, 4), "cancel": pick([False, False, True])}),
                *[("noshow", {})] * 2,
                pick(
                    [("team create", {"name": "Reds"}), ("team join", {"team": "Team 1"}), ("team leave", {})]
                ),
                (pick(["team show", "team lineup", "ratings", "crosstable"]), {}),
                (pick(["drop", "concede", "privacy"]), {}),
                ("link", {"site": "lichess", "username": pick([*PLAYERS, "Spare"])}),
                (pick(["standings", "pairings", "player", "why", "whatif", "rules", "help"]), {}),
            ]
        )

    def moderator_command(self):
        pick, player = self.chance.choice, {"player": self.chance.choice([*PLAYERS, "Team 1"])}
        pair = {"first": pick(PLAYERS), "second": pick(PLAYERS)}
        setting, values = pick(SETTINGS)
        return pick(
            [
                *[("round pair", {}), ("round publish", {}), ("mod queue", {})] * 4,
                *[("league panel", {})] * 12,
                ("league set", {"setting": setting}),
                *[("mod undo", {}), ("league set", {"setting": setting, "value": pick(values)})] * 3,
                ("mod undo", {"entry": self.chance.randint(1, 120)}),
                ("round set", pair),
                ("round apart", pair),
                ("round add", pair),
                ("round extend", {"until": pick(["in 3 hours", "sunday"])}),
                ("league pause", {"until": pick(["in 60 hours", "now"])}),
                ("round extend", {"by": "1d", **pick([{}, player])}),
                (
                    "mod result",
                    {**player, "result": pick(["win", "draw", "half-point"]), "round": pick([1, 2, 3])},
                ),
                ("mod forfeit", {**player, "both": pick([False, True])}),
                ("mod drop", {**player, **pick([{}, {"disqualify": True}, {"strike_out": True}])}),
                ("mod bye", {**player, "round": pick([1, 2, 3]), "worth": pick(["draw", "take it away"])}),
                ("mod adjust", {**player, "points": "-1", "reason": "Late"}),
                ("mod edit", {**player, "rating": 1600}),
                ("mod seed", {**player, "number": 1}),
                ("mod add", {"name": pick(["Guest", *PLAYERS])}),
                ("mod link", {"player": "Guest", "member": self.club[pick(PLAYERS)]}),
                ("mod postpone", player),
                ("mod placing", {"order": ", ".join(self.chance.sample(PLAYERS, pick([1, 1, 3])))}),
                ("mod time", {**player, "when": "in 9 hours"}),
                ("mod replace", {**player, "member": self.club[pick(PLAYERS)]}),
                ("mod result", {**player, "result": "win", "opponent": pick(PLAYERS)}),
                ("mod team", {"team": pick(["Team 1", "Team 2", "Reds"]), **player}),
                ("team lineup", {"team": "Team 2"}),
                ("league cut", {"size": pick([2, 3])}),
                ("league next", {}),
                ("league export", {"format": pick(["trf", "csv", "json"])}),
                (pick(["mod log", "mod log", "round discard", "round discard"] * 2 + ["league end"]), {}),
            ]
        )

    async def step(self, who):
        """A command and perhaps a control on its answer, or a control on a public card."""
        if who == "Morgan" and self.chance.random() < 0.15:  # or most walks would never get far
            await self.club.next_round()
            return
        if self.chance.random() < 0.05 and (threads := self.club.channel.threads):
            await self.club[who].send(self.chance.choice(threads[-4:]), "hello")
        if self.chance.random() < 0.25:
            pinned = [it for it in (*self.club.channel.history(), *self.desk.history()) if it.pinned]
            public = (*pinned, *self.club.messages()[-25:], *posts_in(self.desk)[-3:])
            cards = [message for message in public if message.components]
            about_them = [message for message in cards if self.club[who].mention in message.content]
            shown = self.chance.choice([*about_them * 5, *cards]) if cards else None
        else:
            moderating = self.chance.random() < (0.95 if who == "Morgan" else 0.1)
            command, options = self.moderator_command() if moderating else self.player_command()
            shown = await self._seen(who, await self.club.do(who, command, **options))
        while shown and (usable := _usable(shown)) and self.chance.random() < 0.7:
            control = usable[0] if self.chance.random() < 0.5 else self.chance.choice(usable)
            shown = await self._seen(who, await control.use(self.club[who]), control.does)

    async def _seen(self, who, answer, control=""):
        # A rating is not required, but a league can turn the unrated away.
        may_refuse = control == "retry" or (answer.modal and "rating" in fields(answer))
        if answer.modal and _is_ready(answer) and not may_refuse and self.chance.random() < 0.5:
            form, answer = answer, await send(self.club[who], answer, **self._places(answer))
            if retry := find(reply(answer), "retry"):  # it must be for another reason than its defaults
                refusal, again = text(answer), await retry.use(self.club[who])
                others = {name: self._answer(name, field) for name, field in fields(form).items()}
                answer = await send(self.club[who], again, **others) if again.modal else again
                assert refusal.split("\n")[0] in text(answer), f"{filled(form)} is refused: {refusal}"
        elif answer.modal:
            given = (
                it for it in fields(answer).items() if it[1].get("required") or self.chance.random() < 0.3
            )
            answers = {name: self._answer(name, field) for name, field in given}
            answers |= numbers_for(answer) if control == "ask_numbers" else {}
            answer = await send(self.club[who], answer, **answers)
        return reply(answer)

    def _places(self, form):
        """The roles and channels that it opens with."""
        known = {
            str(it.id): it
            for it in (self.desk, self.role, self.players_role, *(it.channel for it in self.divisions))
        }
        chosen = {name: it["default_values"] for name, it in fields(form).items() if it.get("default_values")}
        return {name: known[str(it[0]["id"])] for name, it in chosen.items()}

    def _answer(self, name, field):
        pick = self.chance.choice
        match ComponentType(field["type"]):
            case ComponentType.radio_group | ComponentType.string_select:
                return pick(field["options"])["value"]
            case ComponentType.checkbox:
                return pick([False, True])
            case ComponentType.file_upload:
                return pick(UPLOADS)
            case ComponentType.user_select:
                return self.club[pick(PLAYERS)]
            case ComponentType.role_select:
                return self.role
            case ComponentType.channel_select:
                return self.club.channel if name == "channel" else self.desk
        return FORM_ANSWERS.get(name, "Words")[: field["max_length"]]

    async def play_on_the_site(self):
        """Mostly the right game. Now and then the site goes down, or comes back."""
        league, lichess, pick = await league_of(self.club), self.sim.lichess, self.chance.choice
        lichess.fault = pick([None] * 5 + [answering(status=503), answering(text="<html>")])
        if pairs := [it for game in league.open_games() if (it := site_names(league, game))]:
            oddity = pick([{}] * 5 + [{"rated": False}, {"status": "started"}, {"status": "cheat"}])
            lichess.play(*pick(pairs)[:: pick([1, 1, 1, -1])], pick(["white", "black", None]), **oddity)

    async def move_through_a_file(self):
        """Returns the league as it left, and as it arrived."""
        before = await league_of(self.club)
        [file] = reply(await self.club.mod("league export", format="json")).attachments
        await self.end()
        await bring_in(self.club, await file.read())
        return before, await league_of(self.club)

    async def end(self):
        if find(asked := reply(await self.club.mod("league end")), "end"):
            await self.club.press("Morgan", "end", asked)

    async def follow_the_panel(self):
        """A moderator who only presses its buttons. Returns the panel at which nothing more happens."""
        for _ in range(200):
            before, panel = await league_of(self.club), reply(await self.club.mod("league panel"))
            if before.without_rounds and not (before.played_out or before.ended):
                await self._bring_the_end_near(before)
            await self._follow(_leading([it for it in controls(panel) if not it.option]))
            if before.ended or _progress(await league_of(self.club)) == _progress(before):
                return panel
        raise AssertionError(f"It goes on for ever: {text(panel)}")

    async def _bring_the_end_near(self, league):
        """Open play ends by its date alone."""
        if not league.round or (league.in_open_play and not league.field_closed):
            await self.club.mod("league set", setting="closes", value="in 2 hours")
        if league.round and league.in_open_play and (league.challenges or not league.field_closed):
            await self.club.wait(4 * DAY)

    async def open_the_next_season(self):
        await self._follow(find(reply(await self.club.mod("league panel")), "next_season"))
        for who in PLAYERS:
            if cards := [it for it in self.club.offering("join") if self.club[who].mention in it.content]:
                await self._seen(who, await self.club.press(who, "join", cards[-1]))

    async def _follow(self, control):
        card = None
        for _ in range(6):
            if not control:
                break
            answer = await self._seen("Morgan", await control.use(self.club.moderator), control.does)
            if control.does == "pair" and "pairing swiss" in text(answer):  # no Dutch pairing exists
                await self.club.mod("league set", setting="pairing", value="swiss")
            elif control.does == "settle" and says(answer, _BUILT_ON):
                control = find(card, "settle", upheld=0)  # too late to correct, so they keep the result
            else:
                card, control = answer, _leading([*controls(answer)])

    async def pass_time(self):
        seconds = self.chance.choice([20 * MINUTE, HOUR, 9 * HOUR, DAY, 4 * DAY])
        await (self.witness.outage(seconds) if self.chance.random() < 0.25 else self.club.wait(seconds))

    async def stand_somebody_up(self):
        """One player tries and the other is silent, while something may keep them from answering."""
        club, pick = self.club, self.chance.choice
        self.sim.lichess.fault = None
        await club.mod("league set", setting="auto_rule", value="on")
        if control := find(reply(await club.mod("league panel")), "carry_on"):
            await control.use(club.moderator)
        if not (pairs := await self._untouched_pairs()):
            await self._make_games()
        if not (pairs := pairs or await self._untouched_pairs()):
            return
        keen, silent = self.chance.sample(pick(pairs), 2)
        length, claims = (await league_of(club)).settings.nominal_length, self.chance.random() < 0.4
        await club.do(keen, "schedule", when=f"in {length // 3 // MINUTE} minutes", timezone="UTC")
        agrees = claims and self.chance.random() < 0.5
        if agrees and (control := find(reply(await club.do(silent, "match")), "accept")):
            await control.use(club[silent])
        mishap, comes = pick([*MISHAPS, None, None]), self.chance.randrange(3 if claims else 4)
        for part in range(5):
            if mishap and part == comes:
                await self.witness.suffer(mishap, club, club[silent], length * 2 // 7)
            else:
                await club.wait(length * 2 // 7)
            if claims and part == 1:
                await club.do(keen, "noshow")
        for card in [*club.messages()[-5:], *posts_in(self.desk)[-3:]]:
            if control := find(card, "go_ahead"):
                await control.use(club.moderator)

    async def _untouched_pairs(self):
        league, names = await league_of(self.club), {it.id: name for name, it in self.club.members.items()}
        games = (it for it in league.open_games() if not (it.reports or it.offers or it.said_played))
        pairs = ([league.accounts_of(side) for side in it.sides] for it in games if it.round <= league.round)
        return [[names[own[0]] for own in pair] for pair in pairs if all(pair)]

    async def _make_games(self):
        await self.club.next_round()
        league = await league_of(self.club)
        if league.in_open_play and len(names := [league.name(it.id) for it in league.competitors()]) > 1:
            first, second = self.chance.sample(names, 2)
            await self.club.mod("round add", first=first, second=second)

    async def back_up(self):
        await backup.back_up(self.sim.config.database, self.copy)

    async def restore(self):
        await self.sim.stop()
        shutil.copy(self.copy, self.sim.config.database)
        self.witness.restored_at = self.witness.now()
        await self.witness.outage(self.chance.choice([MINUTE, 2 * DAY]))

    async def jump(self, machine):
        """The machine's clock goes wrong, or right again."""
        await self.sim.stop()
        machine.ahead = 0 if machine.ahead else self.chance.choice([2 * HOUR, 365 * DAY, -365 * DAY])
        await self.sim.restart()

    async def erase_somebody(self):
        """Returns their account, if there was anything to erase."""
        who = self.chance.choice(PLAYERS)
        if asking := find(reply(await self.club.do(who, "privacy")), "ask_erase"):
            await self.club.press(who, "erase", await asking.use(self.club[who]))
            return self.club[who].id
        return None


def _is_ready(form):
    """It opens with something in it, and with all that it asks for."""
    held = filled(form).keys() | {name for name, it in fields(form).items() if it.get("default_values")}
    return held and all(name in held for name, it in fields(form).items() if it.get("required"))


def _usable(message):
    return [it for it in controls(message) if it.does not in SPARED]


def _leading(offered):
    wanted = {"verdict": "win", "step": "send"}.items()
    fitting = (it for it in offered if all(it.arguments.get(key, to) == to for key, to in wanted))
    onward = (it for it in fitting if it.does in ONWARD)
    return min(onward, key=lambda it: ONWARD.index(it.does), default=None)


def _progress(league):
    return (
        league.round,
        league.undecided,
        league.amending,
        league.open_pods,
        league.revision,
        league.ended,
        league.restored_in,
        len(league.challenges),
    )
