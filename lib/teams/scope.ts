import pLimit, { type LimitFunction } from 'p-limit';
import { database } from '@/lib/platform/database/client';
import { LOCKS } from '@/lib/platform/database/locks';
import type { Prisma, Role, Transaction } from '@/lib/platform/database/types';
import { Refusal } from '@/lib/platform/errors';
import { allows, type Permission } from './policy';

declare const confined: unique symbol;

/** A transaction in which Postgres shows and accepts only one team's rows, whatever the query says. */
export type TeamTransaction = Transaction & { readonly [confined]: true };

type Work<T> = (tx: TeamTransaction) => Promise<T>;

/** What each kind of API token lets its bearer change, at most, and what the bearer is told of the rest. */
const TOKENS = {
  'read-only': { may: [], refusal: "This token is read-only. Make a read-write one in the team's settings." },
  'read-write': {
    may: ['own', 'push', 'work', 'connect'],
    refusal: "A token can't manage people. Sign in to do that.",
  },
  'push-only': {
    may: ['push'],
    refusal: "This token can only push snapshots, and only while its maker can. See the team's settings.",
  },
} satisfies Record<string, { may: Permission[]; refusal: string }>;

export type TokenAccess = keyof typeof TOKENS;

/** A viewer's token only reads, unless it was made to push: that one must not begin to read. */
export function accessNow(made: TokenAccess, role: Role): TokenAccess {
  return made === 'read-write' && !allows(role, 'work') ? 'read-only' : made;
}

/** Proof that a person belongs to a team, and the only way to that team's data. */
export class TeamScope {
  private constructor(
    readonly teamId: string,
    readonly slug: string,
    readonly name: string,
    readonly userId: string,
    readonly role: Role,
    /** The team's latest event when this was made. Whatever is read through it is at least as new. */
    readonly lastEventId: number,
    /** Null: the person is signed in. */
    readonly token: TokenAccess | null = null,
  ) {}

  /** Null both for a team that the person is not in and for one that doesn't exist. */
  static async open(userId: string, slug: string): Promise<TeamScope | null> {
    return (await TeamScope.allOf(userId)).find((scope) => scope.slug === slug) ?? null;
  }

  /** One for each team that the person is in, the oldest team first. */
  static async allOf(userId: string): Promise<TeamScope[]> {
    const teams = await database().$queryRaw<
      { id: string; slug: string; name: string; role: Role; lastEventId: number }[]
    >`
      SELECT id, slug, name, role::text, (SELECT coalesce(max(e.id), 0)::float8 FROM "Event" e WHERE e."teamId" = t.id) AS "lastEventId"
      FROM "Member" JOIN "Team" t ON id = "teamId"
      WHERE "userId" = ${userId} AND "removedAt" IS NULL ORDER BY "createdAt"`;
    return teams.map(
      ({ id, slug, name, role, lastEventId }) => new TeamScope(id, slug, name, userId, role, lastEventId),
    );
  }

  /** This person as one of their tokens, which never does more than they can now. */
  throughToken(made: TokenAccess): TeamScope {
    const access = accessNow(made, this.role);
    return new TeamScope(this.teamId, this.slug, this.name, this.userId, this.role, this.lastEventId, access);
  }

  can(permission: Permission): boolean {
    if (this.token && !TOKENS[this.token].may.some((allowed) => allowed === permission)) return false;
    return allows(this.role, permission);
  }

  read<T>(work: Work<T>): Promise<T> {
    return database().$transaction(async (tx) => work(await confine(tx, this.teamId, { readOnly: true })));
  }

  require(permission: Permission): void {
    if (this.can(permission)) return;
    // A push-only token is not told even the team's name.
    if (this.token && (this.token === 'push-only' || allows(this.role, permission)))
      throw new Refusal('forbidden', TOKENS[this.token].refusal);
    throw new Refusal('forbidden', `A ${this.role} of ${this.name} can't do that. Ask an owner.`);
  }

  async write<T>(permission: Permission, work: Work<T>): Promise<T> {
    this.require(permission);
    return writeAsPilotage(this.teamId, work);
  }
}

const WAITING_IN_POSTGRES = 3;
const queues = new Map<string, LimitFunction>();

/**
 * For jobs, which act for no person. A team's writes take turns, so a revision that was checked is still current
 * when it is written, and events are numbered in the order they commit.
 */
export function writeAsPilotage<T>(
  teamId: string,
  work: Work<T>,
  limit: { timeout?: number } = {},
): Promise<T> {
  // Were they all to wait in Postgres, one busy team's writes would hold every connection.
  const queue = queues.get(teamId) ?? pLimit(WAITING_IN_POSTGRES);
  queues.set(teamId, queue);
  return queue(() =>
    database().$transaction(async (tx) => {
      await takeTurn(tx, teamId);
      return work(await confine(tx, teamId, { readOnly: false }));
    }, limit),
  );
}

/** For a job that only adds rows, records no event and checks no revision. It holds nobody up. */
export function writeOutOfTurn<T>(teamId: string, work: Work<T>): Promise<T> {
  return database().$transaction(async (tx) => work(await confine(tx, teamId, { readOnly: false })));
}

/** Waits for the team's other writes, and holds off new ones until the transaction ends. */
export async function takeTurn(tx: Transaction, teamId: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(${LOCKS.teamWrite}::int, hashtext(${teamId}))`;
}

/** With fewer rows, there is less to gain than three more statements cost. */
const MANY_ROWS = 200;

/**
 * Runs a write's `INSERT` of about so many rows. A write plans each query afresh, and so also the check of each row's foreign
 * keys, which takes longer than storing the row. Here those are planned once, for the tables as they are now.
 */
export async function insertRows(tx: TeamTransaction, rows: number, insert: Prisma.Sql): Promise<number> {
  if (rows < MANY_ROWS) return tx.$executeRaw(insert);
  await tx.$executeRaw`DISCARD PLANS`;
  await tx.$executeRaw`SET LOCAL plan_cache_mode = auto`;
  const count = await tx.$executeRaw(insert);
  await tx.$executeRaw`SET LOCAL plan_cache_mode = force_custom_plan`;
  return count;
}

async function confine(
  tx: Transaction,
  teamId: string,
  mode: { readOnly: boolean },
): Promise<TeamTransaction> {
  // A write may fill a table that was empty when its queries were prepared.
  const planning = mode.readOnly ? 'auto' : 'force_custom_plan';
  await tx.$executeRaw`
    SELECT set_config('role', 'pilotage_team', true),
           set_config('app.team', ${teamId}, true),
           set_config('plan_cache_mode', ${planning}, true),
           set_config('transaction_read_only', ${String(mode.readOnly)}, true)`;
  return tx as TeamTransaction;
}
