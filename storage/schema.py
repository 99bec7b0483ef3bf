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
    CREATE TABLE file_facts (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;

    -- What a member has chosen for all their leagues. Usual times are minutes of the week, in JSON.
    CREATE TABLE usual_times (account INTEGER PRIMARY KEY, times TEXT NOT NULL, zone TEXT NOT NULL);
    CREATE TABLE direct_messages (account INTEGER PRIMARY KEY);

    -- Who has themselves taken part in which server. Only there are their link and their time zone shown.
    CREATE TABLE participants (
        account INTEGER NOT NULL,
        server INTEGER NOT NULL,
        PRIMARY KEY (account, server)
    ) WITHOUT ROWID;
    INSERT INTO participants
    SELECT account, server
    FROM log JOIN leagues ON id = log.league JOIN people ON people.league = id AND people.number = log.person
    WHERE account AND json_extract(events, '$[0].type') != 'PlaceDeclined'
        AND json_extract(events, '$[0].status') IS NOT 'dropped'
    UNION  -- A link leaves nothing in the log. Whoever is known to only one server gave theirs there.
    SELECT account, min(server) FROM people JOIN leagues ON id = league
    WHERE account IN (SELECT account FROM links WHERE server = 0)
    GROUP BY account HAVING min(server) = max(server);

    CREATE TEMP TABLE bystanders AS
    SELECT league, number, account, server FROM people JOIN leagues ON id = league
    WHERE account AND NOT EXISTS (
        SELECT 1 FROM participants AS own WHERE (own.account, own.server) = (people.account, leagues.server)
    );
    UPDATE people SET person = json_remove(person, '$.zone')
    WHERE (league, number) IN (SELECT league, number FROM bystanders);
    UPDATE people SET person = json_remove(person, '$.site_name', '$.site_standing')
    WHERE (league, number) IN (
        SELECT league, number FROM bystanders LEFT JOIN links USING (account, server) WHERE name IS NULL
    );
    DROP TABLE bystanders;

    -- The first format let anyone join. That ends, unless there is a player role or somebody chose it.
    CREATE TEMP TABLE given_settings AS
    SELECT league, number, event.key AS place, event.value AS event FROM log, json_each(events) AS event
    WHERE instr(events, '"settings"') AND json_extract(event.value, '$.type') IN ('Created', 'Configured');
    CREATE TEMP TABLE left_open AS
    SELECT league, number, place FROM (
        SELECT *, row_number() OVER (PARTITION BY league ORDER BY number DESC, place DESC) AS age
        FROM given_settings
    ) JOIN leagues ON id = league
    WHERE age = 1 AND json_extract(event, '$.settings.join_from_anywhere') IS NOT 0
        AND json_extract(home, '$.player_role') IS NULL
        AND league NOT IN (
            SELECT league FROM given_settings
            WHERE instr(json_extract(event, '$.changed'), '"join_from_anywhere"')
        );
    CREATE INDEX left_open_by_league ON left_open (league);
    UPDATE log SET events = json_set(
        events,
        (SELECT '$[' || place || '].settings.join_from_anywhere' FROM left_open WHERE league = log.league),
        json('false')
    ) WHERE (league, number) IN (SELECT league, number FROM left_open);
    INSERT INTO outbox (league, lane, notice)
    SELECT league, 'moderators', '{"type":"JoiningNarrowed"}' FROM left_open JOIN leagues ON id = league
    WHERE NOT ended;
    DROP TABLE left_open;
    DROP TABLE given_settings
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
