import pg from 'pg';
import { Refusal } from '../errors';
import { log } from '../log';

/** Postgres advisory locks. The server frees them when their holder dies, so none can be left behind. */
export const LOCKS = {
  migration: 7_270_001,
  sync: 7_270_002,
  setup: 7_270_003,
  /** Held, shared, by every process that runs jobs. */
  workers: 7_270_004,
  /** With a team's id as the second key. */
  teamWrite: 7_270_006,
  builtIns: 7_270_007,
  /** With its holder's id as the second key. */
  mailbox: 7_270_025,
} as const;

/** A connection of its own, outside the pool, for locks that outlast a transaction. */
export async function openSession(url: string): Promise<pg.Client> {
  const session = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000, keepAlive: true });
  session.on('error', ({ message }) => log.warn({ reason: message }, 'Lost a database connection'));
  await session.connect().catch((cause: unknown) => {
    throw Object.assign(
      new Refusal('unavailable', "Pilotage can't reach its database. Try again in a moment."),
      { cause },
    );
  });
  return session;
}

export async function tryLock(session: pg.Client, lock: number): Promise<boolean> {
  const { rows } = await session.query<{ got: boolean }>('SELECT pg_try_advisory_lock($1) AS got', [lock]);
  return rows[0]?.got === true;
}

/** Runs `work` once no other process holds the lock. */
export async function withLock<T>(
  url: string,
  lock: number | [lock: number, id: string],
  work: (session: pg.Client) => Promise<T>,
): Promise<T> {
  const session = await openSession(url);
  try {
    await session.query(
      `SELECT pg_advisory_lock(${Array.isArray(lock) ? '$1, hashtext($2)' : '$1'})`,
      [lock].flat(),
    );
    return await work(session);
  } finally {
    await session.end();
  }
}
