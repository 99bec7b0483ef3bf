"""Untidy players, who note on paper what really happened.

The league's state is read only for what the bot decides: who meets whom, where, and by when.
"""

import csv
import re
from collections import defaultdict
from copy import copy
from datetime import datetime
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.demo.controls import find
from core.league import archive
from core.league.settings import DAY, HOUR, MINUTE
from tests.support.forms import send
from tests.support.haste import PNG
from tests.support.reading import doing, fields, reply, text
from tests.support.rulebooks import sums
from tests.support.rulebooks.setting_up import Organiser, set_up
from tests.support.rulebooks.sums import Line, verdict_of
from tests.support.seasons import league_of, players

SCREENSHOT = ("result.png", PNG)


class Game(NamedTuple):
    """As `player` sees it."""

    id: int | None
    player: str
    line: Line

    @property
    def opponent(self):
        return self.line.opponent

    @property
    def turned(self):
        return Game(self.id, self.opponent, self.line.seen_by_opponent_of(self.player))


class Division:
    """One league of the bot's, in a channel of its own."""

    def __init__(self, club, book, plan, chance):
        self.club, self.book, self.plan, self.chance = copy(club), book, plan, chance
        self.club.channel = club.guild.create_text_channel(plan.name.lower())
        self.sheet, self.boards = defaultdict(list), defaultdict(list)
        self.playing, self.gone, self.struck, self.off = [], set(), set(), set()
        self.team_of, self.board_of = {}, {}
        self.round, self.later, self.habits, self.seen = 0, [], [], set()
        self.absentee = None  # whoever is to miss this round's game

    async def league(self):
        return await league_of(self.club)

    def now(self):
        return self.club.env.now().timestamp()

    async def wait_until(self, time):
        await self.club.wait(max(time - self.now(), 0))

    async def panel(self):
        return Organiser(self.club, await self.club.mod("league panel"))

    async def card(self, does, within=None, /, **arguments):
        """The latest public one that does that: in the thread of that game or table, or else the channel."""
        thread = (await self.league()).threads.get(within)
        for place in [*(it for it in self.club.channel.threads if it.id == thread), self.club.channel]:
            for message in reversed(place.history()):
                if not message.flags.ephemeral and find(message, does, **arguments):
                    return message
        return None

    async def press(self, who, does, within=None, /, **arguments):
        card = await self.card(does, within, **arguments)
        assert card, f"Nothing offers {who} {does} {arguments} in round {self.round}"
        return await self.club.press(who, does, card, **arguments)

    async def write(self, who, game):
        thread = (await self.league()).threads[game.id]
        await self.club[who].send(next(it for it in self.club.channel.threads if it.id == thread), "Sunday?")

    # Joining

    async def join(self, name, rating=None, door=None):
        answer = await (door or self).club.do(name, "register", **({"rating": rating} if rating else {}))
        if answer.modal:
            asked = [field for field in fields(answer) if field.startswith("answer")]
            assert len(asked) == self.book.questions
            await send(self.club[name], answer, **dict.fromkeys(asked, f"{name}'s"))
        else:
            assert not self.book.questions
        self.playing.append(name)

    async def approve(self):
        panel = await self.panel()
        while panel.sees("applications"):
            await panel.tap("applications")
            await panel.tap("approve")

    async def sign_up(self, door):
        for place, name in enumerate(self.plan.players):
            await self.join(name, self.plan.top_rating and self.plan.top_rating - 10 * place, door)
            if self.book.teams:
                board, team = divmod(place, len(self.book.teams))
                self.team_of[name], self.board_of[name] = self.book.teams[team], board
                await self.club.mod("mod team", team=self.team_of[name], member=self.club[name])
        if self.book.approves:
            await self.approve()
        assert await players(self.club) >= {*self.plan.players}

    # The paper

    def worth(self, line):
        return line._replace(points=self.book.points(line))

    def note(self, game):
        for own in (game, game.turned):
            if self.book.teams:
                team, other = self.team_of[own.player], self.team_of[own.opponent]
                assert self.board_of[own.player] == self.board_of[own.opponent]
                line = self.worth(own.line)._replace(opponent=other)
                self.boards[team, self.round].append((line, self.worth(own.turned.line)))
            else:
                self.sheet[own.player].append(self.worth(own.line))

    def note_round_off(self, name, number, verdict):
        self.sheet[name].append(self.worth(Line(number, None, verdict, played=False)))

    def forfeited(self, game):
        """By the opponent."""
        return game._replace(line=Line(self.round, game.opponent, "win", self.book.forfeit, played=False))

    def unplayed(self, game):
        return game._replace(line=Line(self.round, game.opponent, "nothing", played=False))

    def invent(self, game_id, player, opponent, scores=None):
        score = self.chance.choice(scores or self.book.scores)[:: self.chance.choice((1, -1))]
        tally = self.book.tally(self.chance, score) if self.book.tally else (0, 0)
        return Game(game_id, player, Line(self.round, opponent, verdict_of(score), score, tally))

    def tables(self):
        """One for each conference."""
        sheet = defaultdict(list, {name: list(lines) for name, lines in self.sheet.items()})
        for (team, _), boards in self.boards.items():
            sheet[team].append(sums.match(boards))
        groups = [list(sheet)]
        if self.book.conferences:
            groups = {frozenset([name, *(line.opponent for line in sheet[name])]) for name in sheet}
            assert len(groups) == self.book.conferences
        return [sums.table(sheet, names, self.book.tiebreaks, self.book.last_resort) for names in groups]

    async def check_the_table(self):
        expected = {name: row for table in self.tables() for name, row in table.items()}
        exported = archive.export(await self.league(), "csv").data.decode("utf-8-sig")
        _, *rows = csv.reader(exported.splitlines())
        figures = slice(3, 4 + len(self.book.tiebreaks))
        found = {row[2]: (int(row[0]), *map(Fraction, row[figures])) for row in rows}
        assert found == expected, f"{exported}\nOn paper: {expected}"
        pages = await self.club.pages(await self.club.mod("standings"), "standings")
        shown = "".join(block for page in pages for block in text(page).split("```")[1::2])
        assert re.findall(rf"\b(?:{'|'.join(found)})\b", shown) == list(found)

    # Results

    def typed(self, line):
        numbers = {"score": line.score if self.book.forfeit != (0, 0) else None}
        numbers["tallies"] = line.tally if self.book.tally else None
        return {name: "{:g}-{:g}".format(*map(float, pair)) for name, pair in numbers.items() if pair}

    async def report(self, game):
        club, typed = self.club, self.typed(game.line)
        if self.book.screenshots:
            form = await club.press(
                game.player, "ask_result", await club.do(game.player, "match"), game_id=game.id
            )
            return await send(
                club[game.player], form, verdict=game.line.verdict, screenshot=SCREENSHOT, **typed
            )
        answer = await club.do(
            game.player, "report", result=game.line.verdict, opponent=game.opponent, **typed
        )
        which = find(reply(answer), "report_for", game_id=game.id)
        return await which.use(club[game.player]) if which else answer

    async def confirm(self, game):
        if game.id:
            return await self.press(game.opponent, "confirm", game.id, game_id=game.id)
        return await self.press(game.opponent, "accept_challenge")

    def next_habit(self):
        """They are dealt from a shuffled pack, so that each comes up."""
        if not self.habits:
            self.habits = self.chance.sample(self.book.habits, len(self.book.habits))
        return self.habits.pop()

    async def play(self, game):
        if self.absentee == game.player or game.player in self.gone:
            game = game.turned
        if game.opponent in self.gone:
            return self.note(self.forfeited(game))
        habit = vanishes if game.opponent == self.absentee else self.next_habit()
        if habit in (vanishes, is_stood_up) and game.opponent != self.absentee:
            if self.absentee or game.opponent in self.struck:  # one a round, and nobody twice by chance
                self.habits.insert(0, habit)
                habit = tidy
            else:
                self.absentee = game.opponent
        if game.opponent == self.absentee:
            self.struck.add(game.opponent)
        self.seen.add(habit)
        return self.note(await habit(self, game) or game)

    async def games(self, scores=None):
        league = await self.league()
        sides = ((it.id, [*map(league.name, it.sides)]) for it in league.games_in(league.round))
        return [self.invent(game_id, *self.chance.sample(names, 2), scores) for game_id, names in sides]

    async def begin(self, number):
        self.round, self.absentee = number, None
        for happening in self.book.happenings.get(number, ()):
            await happening(self)

    async def catch_up(self):
        while self.later:
            await self.later.pop()()

    async def publish(self):
        panel = await self.panel()
        await panel.tap("pair")
        await panel.tap("publish")

    async def await_round(self, number):
        for _ in range(20):
            if (await self.league()).round == number:
                return
            await self.club.wait(12 * HOUR)
        raise AssertionError(f"Round {number} never came: {text((await self.panel()).card)}")

    async def knockout(self):
        """Returns its winner."""
        panel = await self.panel()
        await panel.tap("cut")
        while panel.sees("cut_by_lot"):
            await panel.tap("cut_by_lot")
        met, beaten = set(), set()
        for scores in self.book.knockout:
            league = await self.league()
            if league.round == self.round:
                await self.wait_until(league.rounds[self.round].deadline)
            await self.await_round(self.round + 1)
            self.round += 1
            for game in await self.games(scores):
                await tidy(self, game)
                met |= {game.player, game.opponent}
                beaten.add(game.opponent if game.line.verdict == "win" else game.player)
        for table in (tables := self.tables()):
            through = [row[0] for name, row in table.items() if name in met]
            assert len(through) == self.book.cut // len(tables)
            assert max(through) <= min(row[0] for name, row in table.items() if name not in met)
        return met - beaten

    async def finish(self):
        assert (await self.league()).played_out, text((await self.panel()).card)
        await self.check_the_table()
        winners = {name for table in self.tables() for name, row in table.items() if row[0] == 1}
        if self.book.cut:
            winners = await self.knockout()
        panel = await self.panel()
        await panel.tap("ask_end")
        assert (await self.league()).ended, text(panel.card)
        named = set(re.findall(r"\w+", text(panel.card).partition("🏆")[2]))
        assert named & {*self.sheet, *self.book.teams} == winners


# Habits. Each returns the game as it really ended, if that is not as it was going to.


async def tidy(division, game):
    await division.report(game)
    await division.confirm(game)


async def forgets_to_confirm(division, game):
    await division.report(game)


async def both_report(division, game):
    await division.report(game)
    await division.report(game.turned)


async def reports_late(division, game):
    division.later.append(lambda: tidy(division, game))


def _wrong(division, game):
    while (wrong := division.invent(game.id, game.player, game.opponent)).line.verdict == game.line.verdict:
        pass
    return wrong


async def mistypes(division, game):
    await division.report(_wrong(division, game))
    await tidy(division, game)


async def is_disputed(division, game):
    """The opponent reports it rightly, and a moderator upholds that."""
    await division.report(_wrong(division, game))
    await division.report(game.turned)
    upheld = (await division.league()).games[game.id].reports[-1].id
    panel = await division.panel()
    await panel.tap("cases")
    await panel.tap("uphold", game_id=game.id, report_id=upheld)


async def is_corrected(division, game):
    """A wrong result is confirmed unread, and a moderator is told."""
    await tidy(division, _wrong(division, game))
    which = {"opponent": game.opponent} if (await division.league()).without_rounds else {}
    await division.club.correct(
        player=game.player, result=game.line.verdict, **division.typed(game.line), **which
    )


async def concedes(division, game):
    card = await division.club.do(game.opponent, "concede")
    if question := find(reply(card), "concede", game_id=game.id):
        await question.use(division.club[game.opponent])
    return division.forfeited(game)


async def vanishes(division, game):
    """An offer of a time is never answered, and the deadline does the rest."""
    await division.club.do(game.player, "schedule", when="Friday 19:00", timezone="UTC")
    assert await division.card("accept", game.id)
    return division.forfeited(game)


async def agrees_a_time(division, game):
    """It is listed in #times."""
    await division.club.do(game.player, "schedule", when="Friday 19:00", timezone="UTC")
    await division.press(game.opponent, "accept", game.id)
    agreed = (await division.league()).games[game.id].agreed.time
    await division.club.wait(10 * MINUTE)
    listed = text(division.club.guild.channels["times"].last_message).split("\n")[-1]
    assert all(it in listed for it in (game.player, game.opponent, f"<t:{agreed}:")), listed
    await reports_late(division, game)


async def reads_the_answers(division, game):
    """Those that the opponent gave at sign-up."""
    assert text(await division.club.do(game.player, "match")).count(f"{game.opponent}'s") >= 2
    await tidy(division, game)


async def is_stood_up(division, game):
    """The claim can be made after ten minutes, and not before."""
    club = division.club
    await club.do(game.player, "schedule", when="in 2 hours", timezone="UTC")
    await division.press(game.opponent, "accept", game.id)
    agreed = (await division.league()).games[game.id].agreed.time
    await division.wait_until(agreed)
    await division.press(game.player, "arrive", game.id)
    for minutes in (9, 11):
        await division.wait_until(agreed + minutes * MINUTE)
        await club.do(game.player, "noshow")
        assert bool(await division.card("ask_object", game.id)) == (minutes > 10)
    return division.forfeited(game)


async def only_talk(division, game):
    await division.write(game.player, game)
    await division.write(game.opponent, game)
    return division.unplayed(game)


async def never_start(division, game):
    return division.unplayed(game)


# Happenings, at the start of a round or a week.


def joins_late(name, rating=None, missed=None):
    async def happen(division):
        await division.join(name, rating)
        if division.book.approves:
            await division.approve()
        for number in range(1, division.round + 1) if missed else ():
            division.note_round_off(name, number, missed)
            division.off.add((name, number))

    return happen


def takes_next_round_off(name):
    async def happen(division):
        await division.club.do(name, "bye", round=division.round + 1)
        division.note_round_off(name, division.round + 1, "draw")
        division.off.add((name, division.round + 1))

    return happen


def drops(name):
    async def happen(division):
        await division.club.do(name, "drop")
        division.gone.add(name)

    return happen


def stays_away(name):
    async def happen(division):
        division.absentee = name

    return happen


def is_replaced(name, by):
    """From the card that the moderators get at the limit of no-shows."""

    async def happen(division):
        form = await division.press("Morgan", "ask_replace")
        await send(division.club.moderator, form, member=division.club[by])
        division.sheet[by] = division.sheet.pop(name)
        for lines in division.sheet.values():
            lines[:] = [line._replace(opponent=by) if line.opponent == name else line for line in lines]

    return happen


def names_a_substitute(name, free_agent, too_strong):
    async def happen(division):
        club = division.club
        booked = await club.do(name, "bye", round=division.round + 1)
        menu = await club.press(name, "ask_substitute", booked)
        offered = {it.label: it for it in doing(menu, "name_substitute")}
        assert too_strong not in offered
        await offered[free_agent].use(club[name])
        await club.press(free_agent, "substitute", plays=1)
        division.team_of[free_agent] = division.team_of[name]
        division.board_of[free_agent] = division.board_of[name]

    return happen


def is_refused(score, result="win"):
    """A report that the rules do not allow, with no evidence."""

    async def happen(division):
        game = (await division.games())[0]
        typed = division.typed(game.line) | {"score": score}
        await division.club.do(game.player, "report", result=result, opponent=game.opponent, **typed)
        assert not (await division.league()).games[game.id].reports

    return happen


# The ways in which a season goes by


async def in_rounds(divisions):
    first, book = divisions[0], divisions[0].book
    for number in range(1, book.rounds + 1):
        for division in divisions:
            await (division.publish() if book.by_hand else division.await_round(number))
            await division.begin(number)
            games = await division.games()
            for game in games:
                await division.play(game)
            if book.odd_bye:
                await _note_the_bye(division, games)
        current = (await first.league()).rounds[number]
        deadline = current.deadline
        for moment, days in ((current.published, book.out), (deadline, book.due)):
            local = datetime.fromtimestamp(moment, ZoneInfo(book.zone))
            assert not days or f"{local:%a %H:%M}" == days[(number - 1) % len(days)]
        assert book.days[0] * DAY < deadline - first.now() <= book.days[1] * DAY
        await first.wait_until(deadline - HOUR)
        for division in divisions:
            await division.catch_up()
        await first.wait_until(deadline + HOUR)
    await first.club.wait(DAY)


async def _note_the_bye(division, games):
    busy = {name for game in games for name in (game.player, game.opponent)} | division.gone
    left = [it for it in division.playing if it not in busy and (it, division.round) not in division.off]
    assert len(left) <= 1, left
    for name in left:
        division.note_round_off(name, division.round, "win")
        if name in division.struck and await division.card("claim_bye", round_number=division.round):
            await division.press(name, "claim_bye", round_number=division.round)


async def in_any_order(divisions):
    first = divisions[0]
    panel = await first.panel()
    for does in ("divisions", "pair_all", "publish_all"):
        await panel.tap(does)
    fixtures = {}
    for division in divisions:
        league = await division.league()
        fixtures[division] = [(it.id, *map(league.name, it.sides)) for it in league.games.values()]
        division.chance.shuffle(fixtures[division])
    for week in range(6):
        for division in divisions:
            await division.catch_up()
            await division.begin(week + 1)
            for fixture in fixtures[division][3 * week : 3 * week + 3]:
                await division.play(division.invent(*fixture))
        await first.club.wait(7 * DAY)


async def by_finding_opponents(divisions):
    [division], met = divisions, set()
    await division.publish()
    for week in range(4):
        await division.begin(week + 1)
        pairs = [it for it in combinations(division.playing, 2) if it not in met]
        for pair in division.chance.sample(pairs, min(len(pairs), 7)):
            game = division.invent(None, *pair)
            if max(len(division.sheet[name]) for name in pair) == 6:
                await _counts_for_nothing(division, game)
                division.seen.add("a seventh game")
                continue
            met.add(pair)
            if division.chance.random() < 0.5:
                await tidy(division, game)
                division.note(game)
            else:
                await division.club.do(game.player, "challenge", opponent=game.opponent)
                await division.press(game.opponent, "accept_challenge")
                await division.play(game._replace(id=max((await division.league()).games)))
        await division.club.wait(2 * DAY)
        await division.catch_up()
        await division.club.wait(2 * DAY)
        await _counts_for_nothing(division, division.invent(None, *min(met)))
        await division.club.wait(3 * DAY)
    await division.club.wait(2 * DAY)
    assert "a seventh game" in division.seen
    division.round = 1


async def _counts_for_nothing(division, game):
    """It is not even offered to the opponent."""
    await division.club.do(game.player, "challenge", opponent=game.opponent)
    assert not (await division.league()).challenges


async def at_tables(divisions):
    [division] = divisions
    club, chance = division.club, division.chance
    await division.publish()
    for week in range(4):
        await division.begin(week + 1)
        for _ in range(2):
            order = chance.sample([it for it in division.playing if it not in division.gone], 4)
            for name in chance.sample(order, 4):
                seated = await club.press(name, "find_pod", await club.do(name, "match"))
            pod = int(find(reply(seated), "pod").arguments["pod_id"])
            reporter, witness = chance.sample(order, 2)
            division.seen.add(habit := division.next_habit())
            for said in [order[::-1]] * (habit in (mistypes, is_corrected)) + [order] * (
                habit != is_corrected
            ):
                card = await club.press(reporter, "pod_report", await club.do(reporter, "match"), pod_id=pod)
                for name in said:
                    card = await next(it for it in doing(card, "pick_place") if it.label == name).use(
                        club[reporter]
                    )
            if habit is not forgets_to_confirm:
                await division.press(witness, "pod_confirm", pod)
            if habit is is_corrected:
                which = await club.mod("mod placing", order=", ".join(order))
                await club.press(
                    "Morgan", "pod_correct", await club.press("Morgan", "pod_meant", which, pod_id=pod)
                )
            for place, name in enumerate(order, 1):
                division.sheet[name].append(division.worth(Line(division.round, None, place)))
            await club.wait(3 * DAY)
        await club.wait(DAY)
    await club.wait(2 * DAY)


async def run(club, book, chance):
    """From /league create to the end. Returns the divisions, and the taps that each took to set up."""
    now = club.env.now()
    await club.wait(((3 - now.weekday()) % 7 + 1.5) * DAY - now.timestamp() % DAY)  # until Friday noon
    divisions, taps = [Division(club, book, plan, chance) for plan in book.divisions], []
    for division in divisions:
        like = {"like": book.divisions[0].name} if taps else {}
        taps.append((await set_up(division.club, division.plan.name, division.plan.steps, **like)).taps)
    for division in divisions:
        await division.sign_up(divisions[0] if book.by_rating else division)
    await book.season(divisions)
    for division in divisions:
        await division.finish()
    assert set().union(*(division.seen for division in divisions)) >= {*book.habits}
    return divisions, taps
