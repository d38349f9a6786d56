import { foldOf, inventoryOf, storeFold } from '@/lib/inventory/inventories';
import { isNameless } from '@/lib/inventory/over-time/node-files';
import { namedAs } from '@/lib/inventory/snapshot/identity';
import type { Sighting, Snapshot } from '@/lib/inventory/snapshot/model';
import type { Snapshot as SnapshotRow } from '@/lib/platform/database/types';
import { Refusal } from '@/lib/platform/errors';
import type { TeamTransaction } from '@/lib/teams/scope';
import type { SnapshotOutcome } from './model';
import type { FileNaming } from './schema';
import { REMOVABLE } from './tidy';

// Changes to a cluster's past snapshots, after each of which its inventory has to be rebuilt.

/** The pushes that only repeated it go with it. */
export async function deleteSnapshot(tx: TeamTransaction, clusterId: string, id: string): Promise<void> {
  const rows = await tx.snapshot.findMany({
    where: { clusterId, OR: [{ id }, { repeats: id }] },
    omit: { facts: true },
    orderBy: { number: 'desc' },
  });
  if (rows.at(-1)?.id !== id) {
    throw new Refusal(
      'not-found',
      `This cluster has no such snapshot. Those before the latest ${REMOVABLE} are folded together, and go only if all do.`,
    );
  }
  for (const row of rows) await deleteRow(tx, row);
}

async function deleteRow(
  tx: TeamTransaction,
  { id, clusterId, ...row }: Omit<SnapshotRow, 'facts'>,
): Promise<void> {
  await tx.snapshot.delete({ where: { id }, select: { id: true } });
  // The snapshots that followed were taken to be of the version and distribution that this one showed.
  await tx.$executeRaw`
    UPDATE "Snapshot" SET
      version = CASE WHEN version = ${(row.outcome as unknown as SnapshotOutcome).version} THEN ${row.version} ELSE version END,
      distribution = CASE WHEN ${row.distribution} = 'generic' THEN
        (SELECT "statedDistribution" FROM "Cluster" WHERE id = ${clusterId}) ELSE distribution END
    WHERE "clusterId" = ${clusterId} AND number > ${row.number} AND number <= ALL (
      SELECT number FROM "Snapshot"
      WHERE "clusterId" = ${clusterId} AND number > ${row.number} AND outcome->>'version' IS NOT NULL)`;
}

export async function deleteAllSnapshots(tx: TeamTransaction, clusterId: string): Promise<void> {
  await tx.snapshot.deleteMany({ where: { clusterId } });
  await tx.inventory.deleteMany({ where: { clusterId } });
}

/** Says whose a file is that came without a node's name. */
export async function nameFile(
  tx: TeamTransaction,
  clusterId: string,
  { snapshot: number, file, node }: FileNaming,
): Promise<void> {
  const isChosen = (sighting: Sighting): boolean =>
    sighting.file === file && (sighting.seen?.snapshot ?? number) === number;
  const inventory = await inventoryOf(tx, clusterId);
  if (!inventory?.sightings.some((sighting) => isChosen(sighting) && isNameless(sighting)))
    throw new Refusal('conflict', 'That file has a node by now, or is gone. Look at the cluster again.');

  const row = await tx.snapshot.findFirst({
    where: { clusterId, number },
    select: { id: true, facts: true },
  });
  if (row) {
    const snapshot = row.facts as unknown as Snapshot;
    const named = JSON.stringify({ ...snapshot, sightings: namedAs(node, snapshot.sightings, isChosen) });
    return void (await tx.$executeRaw`UPDATE "Snapshot" SET facts = ${named}::jsonb WHERE id = ${row.id}`);
  }
  const { facts, ...fold } = await foldOf(tx, clusterId);
  await storeFold(tx, clusterId, {
    ...fold,
    facts: facts && { ...facts, sightings: namedAs(node, facts.sightings, isChosen) },
  });
}
