"""Making databases, sound and unsound."""

import sqlite3
from contextlib import closing

from bot.service import Service
from core.league.change import Member
from core.league.records import Home
from core.league.rules import leagues as league_rules
from core.league.settings import Settings
from storage import leagues
from storage.database import open_database, read_only

MODERATOR = Member(1, "Morgan", manages_server=True)


async def create(service, name):
    home = Home(name, server=1, channel=int.from_bytes(name.encode()))
    return await service.create(home, MODERATOR, lambda it: league_rules.create(it, Settings()))


async def add_league(path, name):
    async with open_database(path) as database:
        await create(Service(database), name)


async def names(path):
    async with read_only(path, any_format=True) as reader:
        return [it.home.name for it in await leagues.listings(reader)]


def execute(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def make_text(path):
    path.write_text("These are somebody's notes.\n" * 100)


def make_foreign(path):
    path.unlink()
    execute(path, "CREATE TABLE recipes (name)")


def make_newer(path):
    execute(path, "PRAGMA user_version = 999")


def cut_short(path):
    path.write_bytes(path.read_bytes()[:6000])


def damage_the_log(path):
    [(page,)] = execute(path, "SELECT rootpage FROM sqlite_master WHERE name = 'log'")
    [(size,)] = execute(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


UNUSABLE = [
    (make_text, "not a database"),
    (make_foreign, "another program's database"),
    (make_newer, "newer Roundkeeper"),
    (cut_short, "damaged"),
]
