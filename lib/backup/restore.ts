import { pipeline } from 'node:stream/promises';
import pRetry from 'p-retry';
import type pg from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import { LOCKS, withLock } from '@/lib/platform/database/locks';
import {
  applyMigration,
  HISTORY_TABLE,
  migrate,
  pendingAfter,
  readMigrations,
  type Migration,
} from '@/lib/platform/database/migrate';
import { Refusal } from '@/lib/platform/errors';
import { listed } from '@/lib/platform/wording';
import { readBackup, skip, verifyBackup, type Manifest } from './format';
import {
  ACCESS_TABLES,
  CATALOG_TABLES,
  listTables,
  nameOf,
  notFromExtension,
  SESSION_SETTINGS,
  withColumns,
} from './tables';

const DEADLOCK = '40P01';

/** A whole backup, from this version or an earlier one. */
export interface CheckedBackup {
  file: string;
  manifest: Manifest;
  migrationsFolder: string;
  /** Those that it was made with, and those that came after. */
  earlier: Migration[];
  later: Migration[];
}

/** Needs no database, so that a bad file is refused before one is touched. */
export async function checkBackup(file: string, migrationsFolder: string): Promise<CheckedBackup> {
  const [manifest, migrations] = await Promise.all([verifyBackup(file), readMigrations(migrationsFolder)]);
  const later = pendingAfter(manifest.migrations, migrations, 'backup');
  return {
    file,
    manifest,
    migrationsFolder,
    later,
    earlier: migrations.filter((one) => !later.includes(one)),
  };
}

/**
 * In one transaction: builds the tables as they were when the backup was made, loads them, and migrates on.
 * Gives the names of the tables that it left out as they are not Pilotage's.
 */
export async function restoreBackup(url: string, backup: CheckedBackup): Promise<string[]> {
  await withLock(url, LOCKS.migration, refuseToOverwrite);
  await migrate(url, backup.migrationsFolder);
  return withLock(url, LOCKS.sync, async (session) => {
    await session.query('SELECT pg_advisory_lock($1)', [LOCKS.migration]);
    await session.query(SESSION_SETTINGS);
    // A failure ends the session, which rolls the transaction back.
    await beginAlone(session);
    // Someone may have made the first account since.
    await refuseToOverwrite(session);
    // A server that is running knows these keys.
    const { rows: secrets } = await session.query('SELECT name, value FROM "Secret"');

    await dropEverything(session);
    for (const migration of backup.earlier) await applyMigration(session, migration);
    const leftOut = await withoutConstraints(session, () => load(session, backup));
    for (const migration of backup.later) await applyMigration(session, migration);

    for (const { name, value } of secrets)
      await session.query('INSERT INTO "Secret" (name, value) VALUES ($1, $2)', [name, value]);
    const tables = backup.manifest.tables.map(({ name }) => name);
    if (tables.includes('Destination')) await pauseDestinations(session);
    if (tables.includes('Sender')) await waitAnewForCollectors(session, backup.manifest.takenAt);
    await session.query(`ANALYZE ${await allTables(session)}`);
    await session.query('COMMIT');
    return leftOut;
  });
}

/** This may be a copy, made beside the installation that still sends. */
async function pauseDestinations(session: pg.Client): Promise<void> {
  await session.query(
    `UPDATE "Destination" SET "pausedBecause" = 'It was restored from a backup.' WHERE "pausedBecause" IS NULL`,
  );
}

/** Their pushes since the backup are missing from it, which is no sign that they have stopped. */
async function waitAnewForCollectors(session: pg.Client, takenAt: string): Promise<void> {
  await session.query(
    `UPDATE "Sender" SET "quietAt" = now() + ("quietAt" - "lastPushAt") WHERE "quietAt" > $1`,
    [takenAt],
  );
}

async function refuseToOverwrite(session: pg.Client): Promise<void> {
  const filled: string[] = [];
  for (const table of await listTables(session)) {
    if ([...ACCESS_TABLES, ...CATALOG_TABLES].includes(table.name)) continue;
    if ((await session.query(`SELECT FROM ${nameOf(table)} LIMIT 1`)).rowCount) filled.push(table.name);
  }
  if (filled.length === 0) return;
  throw new Refusal(
    'conflict',
    `This installation already holds people's data (${listed(filled, 3)}), so nothing was restored. Set PILOTAGE_DATA_DIR to a new folder, or DATABASE_URL to a new database.`,
  );
}

/** A running server's queries take the same locks in other orders. */
function beginAlone(session: pg.Client): Promise<unknown> {
  return pRetry(async () => session.query(`BEGIN; LOCK ${await allTables(session)}`), {
    retries: 5,
    minTimeout: 100,
    async onFailedAttempt(error) {
      if (!('code' in error) || error.code !== DEADLOCK) throw error;
      await session.query('ROLLBACK');
    },
  });
}

async function allTables(session: pg.Client): Promise<string> {
  return (await listTables(session)).map(nameOf).join(', ');
}

/** The schema itself stays, with its grants and extensions, which may be an administrator's. */
async function dropEverything(session: pg.Client): Promise<void> {
  await session.query(`DROP TABLE ${HISTORY_TABLE}, ${await allTables(session)} CASCADE`);
  const { rows } = await session.query<{ statement: string }>(`
    SELECT format('DROP ROUTINE IF EXISTS %s CASCADE', oid::regprocedure) AS statement FROM pg_proc p
    WHERE pronamespace = 'public'::regnamespace AND proowner = quote_ident(current_user)::regrole AND ${notFromExtension('p.oid')}
    UNION ALL
    SELECT format('DROP TYPE IF EXISTS %s CASCADE', oid::regtype) FROM pg_type t
    WHERE typnamespace = 'public'::regnamespace AND typtype IN ('e', 'd') AND ${notFromExtension('t.oid')}`);
  for (const { statement } of rows) await session.query(statement);
}

/** Lets tables load in any order and fire no trigger, with no more than an owner's rights. Then checks every key. */
async function withoutConstraints<T>(session: pg.Client, work: () => Promise<T>): Promise<T> {
  const { rows: keys } = await session.query<{ table: string; name: string; definition: string }>(`
    SELECT conrelid::regclass::text AS table, quote_ident(conname) AS name, pg_get_constraintdef(oid) AS definition
    FROM pg_constraint WHERE contype = 'f' AND connamespace = 'public'::regnamespace`);
  const tables = (await listTables(session)).map(nameOf);
  for (const { table, name } of keys) await session.query(`ALTER TABLE ${table} DROP CONSTRAINT ${name}`);
  for (const table of tables) await session.query(`ALTER TABLE ${table} DISABLE TRIGGER USER`);
  const result = await work();
  for (const table of tables) await session.query(`ALTER TABLE ${table} ENABLE TRIGGER USER`);
  for (const { table, name, definition } of keys)
    await session.query(`ALTER TABLE ${table} ADD CONSTRAINT ${name} ${definition}`);
  return result;
}

async function load(session: pg.Client, { file, manifest }: CheckedBackup): Promise<string[]> {
  const known = (await listTables(session)).map(({ name }) => name);
  // A migration may have put in rows, which the backup has too.
  await session.query(`TRUNCATE ${await allTables(session)}`);
  await readBackup(file, (table, rows) =>
    known.includes(table.name)
      ? pipeline(rows, session.query(copyFrom(`COPY ${withColumns(table)} FROM STDIN`)))
      : skip(rows),
  );
  for (const sequence of manifest.sequences)
    await session.query('SELECT setval(to_regclass($1), $2)', [nameOf(sequence), sequence.value]);
  return manifest.tables.map(({ name }) => name).filter((name) => !known.includes(name));
}
