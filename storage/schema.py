"""The tables, as numbered migrations. A released migration is never edited: add the next one."""

import aiosqlite

APPLICATION_ID = int.from_bytes(b"RdKp")

MIGRATIONS = (
    """
    -- AUTOINCREMENT: an ID is never reused, as posted buttons and nonces carry it.
    CREATE TABLE leagues (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        server INTEGER NOT NULL,
        home TEXT NOT NULL,
        ended INTEGER NOT NULL,
        due INTEGER,
        left_at INTEGER  -- when the bot left the server
    );
    CREATE INDEX leagues_by_due ON leagues (due) WHERE due IS NOT NULL;
    CREATE INDEX leagues_by_server ON leagues (server);

    CREATE TABLE log (
        league INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
        number INTEGER NOT NULL,
        at INTEGER NOT NULL,
        person INTEGER,
        events TEXT NOT NULL,
        PRIMARY KEY (league, number)
    ) WITHOUT ROWID;

    CREATE TABLE people (
        league INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
        number INTEGER NOT NULL,
        account INTEGER,
        person TEXT NOT NULL,
        PRIMARY KEY (league, number)
    ) WITHOUT ROWID;
    CREATE INDEX people_by_account ON people (account);

    CREATE TABLE notes (
        league INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
        number INTEGER NOT NULL,
        author INTEGER,
        text TEXT NOT NULL,
        PRIMARY KEY (league, number)
    ) WITHOUT ROWID;

    CREATE TABLE outbox (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        league INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
        lane TEXT NOT NULL,
        notice TEXT NOT NULL
    );
    CREATE INDEX outbox_by_lane ON outbox (league, lane);

    CREATE TABLE zones (account INTEGER PRIMARY KEY, zone TEXT NOT NULL);

    CREATE TABLE proposals (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        league INTEGER REFERENCES leagues ON DELETE CASCADE,
        account INTEGER NOT NULL,
        at INTEGER NOT NULL,
        proposal TEXT NOT NULL
    );

    CREATE TABLE posts (
        league INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
        notice TEXT NOT NULL,
        part INTEGER NOT NULL,
        channel INTEGER NOT NULL,
        message INTEGER NOT NULL,
        digest TEXT NOT NULL,
        PRIMARY KEY (league, notice, part)
    ) WITHOUT ROWID;
    """,
    """
    -- The log gains kinds of event, which an earlier release must not meet, and leagues gain timers.
    UPDATE leagues SET due = 0;

    -- When the bot could not hear a server, or any (0). One without an end is still going on.
    CREATE TABLE outages (server INTEGER NOT NULL, began INTEGER NOT NULL, ended INTEGER);
    INSERT INTO outages SELECT 0, at, NULL FROM log ORDER BY at DESC LIMIT 1;

    UPDATE outbox SET lane = 'sign-up' WHERE json_extract(notice, '$.type') IN ('SignUpCard', 'Invitation');

    -- Player roles that are yet to be taken from people who have been erased.
    CREATE TABLE roles_owed (
        server INTEGER NOT NULL,
        account INTEGER NOT NULL,
        role INTEGER NOT NULL,
        PRIMARY KEY (server, account, role)
    ) WITHOUT ROWID;

    -- A role that could not be given used to be forgotten.
    INSERT INTO outbox (league, lane, notice)
    SELECT league, 'roles', json_object('type', 'PlayerRole', 'entry', json_extract(event.value, '$.entry'))
    FROM leagues JOIN log ON league = leagues.id, json_each(events) AS event
    WHERE NOT ended AND json_extract(home, '$.player_role')
        AND json_extract(event.value, '$.type') = 'Joined';

    -- Accounts on game sites. One that is proven holds in every server (0), one vouched for in only that one.
    CREATE TABLE links (
        account INTEGER NOT NULL,
        site TEXT NOT NULL,
        server INTEGER NOT NULL,
        name TEXT NOT NULL COLLATE NOCASE,
        standing TEXT NOT NULL,
        PRIMARY KEY (account, site, server),
        UNIQUE (site, name, server)
    ) WITHOUT ROWID;

    CREATE TABLE link_codes (
        account INTEGER NOT NULL,
        site TEXT NOT NULL,
        name TEXT NOT NULL,
        code TEXT NOT NULL,
        until INTEGER NOT NULL,
        PRIMARY KEY (account, site)
    ) WITHOUT ROWID
    """,
    """
    -- The log gains kinds of event, which an earlier release must not meet, and timers are worked out anew.
    UPDATE leagues SET due = 0;

    -- One-way fingerprints of what was erased, deleted or retired, which no restore may bring back.
    CREATE TABLE retractions (token TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, at INTEGER NOT NULL);

    -- What is known of the file itself. storage/file_facts.py names each.
    CREATE TABLE file_facts (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID
    """,
)
READABLE_SINCE = 1  # the oldest format that can be read as it is, without a migration


async def migrate(connection: aiosqlite.Connection, version: int) -> None:
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        # executescript commits whatever is open, so the script carries its own transaction.
        await connection.executescript(
            f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {number}; COMMIT;"
        )
