import type { Transaction } from './database/types';

/** Every background job, with its payload. `lib/cli/lanes.ts` says what runs each. */
export interface Jobs {
  /** Syncs if someone asked for it, or the last sync failed or is a day old. */
  sync: Record<string, never>;
  /** Brings findings, checklists and inboxes in line with the catalog: one team's, or with null every team's. */
  'reconcile-plans': { teamId: string | null };
  /** Checks the clusters again of which some evidence has gone stale. */
  'age-evidence': Record<string, never>;
  'fold-snapshots': { teamId: string; clusterId: string };
  /** After a write that may have filled tables. */
  'refresh-statistics': Record<string, never>;
  /** Puts an event in the inboxes of those it concerns. */
  notify: { teamId: string; eventId: number };
  /** Sends a person, an invitation or a destination what its mailbox is owed. */
  mail: { holderId: string };
  /** Queues the day's mail of those whose morning has come, and forgets old addresses. */
  'mail-round': Record<string, never>;
  /** Queues a message for each destination that has something new to hear: one team's, or with null every team's. */
  announce: { teamId: string | null };
  /** Makes one attempt at the next message of the destination with this id. */
  deliver: { id: string; teamId: string };
}

/** Queues a job in the caller's transaction, so it runs if and only if that commits. It replaces an equal one that is waiting. */
export async function queueJob<Name extends keyof Jobs>(
  tx: Transaction,
  name: Name,
  payload: Jobs[Name],
  at: Date | null = null,
): Promise<void> {
  await tx.$executeRaw`SELECT queue_job(${name}, ${JSON.stringify(payload)}::json, ${at}::timestamptz)`;
}
