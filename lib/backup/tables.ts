import pg from 'pg';
import { HISTORY_TABLE } from '@/lib/platform/database/migrate';
import type { Prisma } from '@/lib/platform/database/types';
import type { Table } from './format';

// Tables are found by asking Postgres. So a new one is backed up, and is kept from being overwritten, unless it is
// named here.

/** Keys, sign-ins, links and consent to mail, which no backup holds: a restore must not open again what was closed since. */
export const ACCESS_TABLES: string[] = [
  'Secret',
  'SignIn',
  'SetupLink',
  'ResetLink',
  'Mailbox',
  'SecretLink',
  'RateLimit',
] satisfies Prisma.ModelName[];

/** What starting and syncing fill in, with no work of anybody's. */
export const CATALOG_TABLES: string[] = [
  'Source',
  'SyncState',
  'Release',
  'SupportWindow',
  'AddonProduct',
  'Entry',
] satisfies Prisma.ModelName[];

/** Whatever the server's defaults are, values are written one way, no row is hidden and nothing times out. */
export const SESSION_SETTINGS = `
  SET DateStyle = ISO; SET IntervalStyle = postgres; SET TimeZone = UTC; SET extra_float_digits = 3;
  SET row_security = off; SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0`;

/** A condition on a row of Postgres's catalog: that no extension brought it. */
export function notFromExtension(oid: string): string {
  return `NOT EXISTS (SELECT FROM pg_depend WHERE objid = ${oid} AND deptype = 'e')`;
}

export async function listTables(session: pg.Client): Promise<Table[]> {
  const { rows } = await session.query<Table>(
    `SELECT relname AS name,
            array(SELECT attname::text FROM pg_attribute
                  WHERE attrelid = t.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
                  ORDER BY attnum) AS columns
     FROM pg_class t
     WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND relname <> $1 AND ${notFromExtension('t.oid')}
     ORDER BY relname`,
    [HISTORY_TABLE],
  );
  return rows;
}

export function nameOf({ name }: { name: string }): string {
  return `public.${pg.escapeIdentifier(name)}`;
}

export function withColumns(table: Table): string {
  return `${nameOf(table)} (${table.columns.map(pg.escapeIdentifier).join(', ')})`;
}
