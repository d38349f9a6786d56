import type { Arrival, DatedInventory, Effect } from '@/lib/inventory/over-time/model';
import { seenOf } from '@/lib/inventory/over-time/add-up';
import { inCurrentFormat } from '@/lib/inventory/snapshot/earlier-formats';
import type { Seen } from '@/lib/inventory/snapshot/model';
import type { TeamTransaction } from '@/lib/teams/scope';
import { advance, type Advance } from './advance';

export interface Stored {
  number: number;
  /** For a push with no news, the id of the one that it is listed under. */
  repeats: string | null;
}

export interface Step extends Advance {
  arrival: Arrival;
  seen: Seen;
  /** What it was taken for until now. */
  was: Effect;
}

/** A cluster's snapshots that are not folded, oldest first. */
export function storedOf(tx: TeamTransaction, clusterId: string): Promise<Stored[]> {
  return tx.snapshot.findMany({
    where: { clusterId },
    select: { number: true, repeats: true },
    orderBy: { number: 'asc' },
  });
}

/** Adds stored snapshots to an inventory. One is in memory at a time. */
export async function* replay(
  tx: TeamTransaction,
  clusterId: string,
  inventory: DatedInventory | null,
  snapshots: Stored[],
): AsyncGenerator<Step> {
  for (const { number } of snapshots) {
    const [row] = await tx.$queryRaw<(Arrival & { facts: string; was: Effect })[]>`
      SELECT number, "takenAt" AS at, version, distribution, facts::text, outcome->>'effect' AS was
      FROM "Snapshot" WHERE "clusterId" = ${clusterId} AND number = ${number}`;
    if (!row) continue;
    const { facts, was, ...arrival } = row;
    const snapshot = inCurrentFormat(JSON.parse(facts));
    const step = advance(inventory, snapshot, arrival);
    yield { ...step, arrival, seen: seenOf(snapshot, arrival), was };
    ({ inventory } = step);
  }
}
