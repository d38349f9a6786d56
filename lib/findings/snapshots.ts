import { storedAddons } from '@/lib/catalog/entries/for-checks';
import { foldOf, inventoryOf, storeInventory } from '@/lib/inventory/inventories';
import { isHistory, type Arrival } from '@/lib/inventory/over-time/model';
import type { Cluster } from '@/lib/inventory/queries';
import type { Snapshot } from '@/lib/inventory/snapshot/model';
import { Refusal } from '@/lib/platform/errors';
import { queueJob } from '@/lib/platform/jobs';
import type { TeamScope, TeamTransaction } from '@/lib/teams/scope';
import { advance, type Advance } from './advance';
import type { SnapshotOutcome } from './model';
import type { NewEvidence } from './refresh';
import { replay, storedOf } from './replay';
import { isUntidy } from './tidy';

// A cluster's snapshots and the inventory that they add up to. Findings and plans follow, so the ways in are in `lib/plans`.

const TIDIED_WITHIN_MS = 50 * 60_000;

export interface Added extends Advance {
  /** The cluster has no other. Any finding that it had came from snapshots that were removed. */
  isFirst: boolean;
  /** Stores the snapshot, once it is known what it changed. Gives its id. */
  keep(outcome: SnapshotOutcome, as: { isPush: boolean; repeats: string | null }): Promise<string>;
}

/** Adds a snapshot to what is known of a cluster. */
export async function addSnapshot(
  tx: TeamTransaction,
  { teamId, userId }: TeamScope,
  { id: clusterId, version, distribution }: Cluster,
  snapshot: Snapshot,
): Promise<Added> {
  refuseEmpty(snapshot);
  const stored = await storedOf(tx, clusterId);
  const number = (stored.at(-1)?.number ?? (await foldOf(tx, clusterId)).upTo) + 1;
  const arrival: Arrival = { number, at: new Date(), version, distribution };
  const advanced = advance(await inventoryOf(tx, clusterId), snapshot, arrival);
  if (!isHistory(advanced.effect)) await storeInventory(tx, teamId, clusterId, advanced.inventory);

  return {
    ...advanced,
    isFirst: number === 1,
    async keep(outcome, { isPush, repeats }) {
      const id = crypto.randomUUID();
      await tx.$executeRaw`
        INSERT INTO "Snapshot" (id, "teamId", "clusterId", number, version, distribution, facts, outcome, "isPush", repeats, "takenById", "takenAt")
        VALUES (${id}, ${teamId}, ${clusterId}, ${number}, ${version}, ${distribution},
                ${JSON.stringify(snapshot)}::jsonb, ${JSON.stringify(outcome)}::jsonb, ${isPush}, ${repeats}, ${userId}, ${arrival.at})`;
      // A fleet's collectors push in the same minute, and would all be tidied in it.
      const at = repeats ? new Date(Date.now() + Math.random() * TIDIED_WITHIN_MS) : undefined;
      if (isUntidy([...stored, { number, repeats }]))
        await queueJob(tx, 'fold-snapshots', { teamId, clusterId }, at);
      return id;
    },
  };
}

function refuseEmpty({ sightings, listings, files, version: shown, gaps: [gap] }: Snapshot): void {
  if (sightings.length > 0 || listings.length > 0 || shown || files.some(({ complete }) => complete)) return;
  const cause = gap
    ? `${gap.file}${gap.line ? `, line ${gap.line}` : ''}: ${gap.reason}`
    : 'It holds no Kubernetes objects.';
  throw new Refusal('invalid', `Nothing in this could be read. ${cause}`);
}

/** Adds a cluster's snapshots up afresh, and stores the result. */
export async function rebuildInventory(
  tx: TeamTransaction,
  teamId: string,
  clusterId: string,
): Promise<NewEvidence> {
  const fold = await foldOf(tx, clusterId);
  const cycles = await storedAddons(tx);
  let inventory = fold.facts;
  const proofs = new Map<string, boolean>();
  for await (const step of replay(tx, clusterId, fold.facts, await storedOf(tx, clusterId))) {
    ({ inventory } = step);
    for (const [key, isFixed] of step.proofs(cycles)) proofs.set(key, isFixed);
    if (step.effect === step.was) continue;
    await tx.$executeRaw`
      UPDATE "Snapshot" SET outcome = jsonb_set(outcome, '{effect}', to_jsonb(${step.effect}::text))
      WHERE "clusterId" = ${clusterId} AND number = ${step.arrival.number}`;
  }
  await storeInventory(tx, teamId, clusterId, inventory);
  return { inventory, proofs: () => proofs, rebuiltSince: fold.until ?? new Date(0) };
}
