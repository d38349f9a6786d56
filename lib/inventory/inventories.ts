import type { TeamTransaction } from '@/lib/teams/scope';
import { seenOnTheWhole } from './over-time/freshness';
import type { DatedInventory } from './over-time/model';
import { namespacesIn } from './owners/namespaces';

// An inventory can be megabytes. It goes to Postgres as text, since Prisma would walk all of it.

/** The oldest of a cluster's snapshots, added up in place of their rows. */
export interface Fold {
  facts: DatedInventory | null;
  count: number;
  /** The number of the last of them, and when it came. */
  upTo: number;
  until: Date | null;
}

export async function inventoryOf(tx: TeamTransaction, clusterId: string): Promise<DatedInventory | null> {
  return (await inventoriesOf(tx, [clusterId]))(clusterId);
}

/** Gives a function from any of these clusters to its inventory, which it parses only then. */
export async function inventoriesOf(
  tx: TeamTransaction,
  clusterIds: string[],
): Promise<(clusterId: string) => DatedInventory | null> {
  const rows =
    clusterIds.length > 0
      ? await tx.$queryRaw<{ clusterId: string; facts: string }[]>`
          SELECT "clusterId", facts::text FROM "Inventory" WHERE "clusterId" = ANY(${clusterIds})`
      : [];
  return (id) => JSON.parse(rows.find(({ clusterId }) => clusterId === id)?.facts ?? 'null');
}

/** Null: nothing is known of the cluster any more. */
export async function storeInventory(
  tx: TeamTransaction,
  teamId: string,
  clusterId: string,
  inventory: DatedInventory | null,
): Promise<void> {
  if (!inventory) return void (await tx.inventory.deleteMany({ where: { clusterId } }));
  const takenAt = new Date(seenOnTheWhole(inventory)?.at ?? Date.now());
  await tx.$executeRaw`
    INSERT INTO "Inventory" ("teamId", "clusterId", facts, namespaces, uid, version, "takenAt")
    VALUES (${teamId}, ${clusterId}, ${JSON.stringify(inventory)}::jsonb, ${JSON.stringify(namespacesIn(inventory))}::jsonb,
            ${inventory.uid}, ${inventory.on}, ${takenAt})
    ON CONFLICT ("teamId", "clusterId") DO UPDATE SET
      (facts, namespaces, uid, version, "takenAt") =
      (excluded.facts, excluded.namespaces, excluded.uid, excluded.version, excluded."takenAt")`;
}

export async function foldOf(tx: TeamTransaction, clusterId: string): Promise<Fold> {
  const [row] = await tx.$queryRaw<(Omit<Fold, 'facts'> & { facts: string | null })[]>`
    SELECT folded::text AS facts, "foldedCount" AS count, "foldedUpTo" AS "upTo", "foldedUntil" AS until
    FROM "Inventory" WHERE "clusterId" = ${clusterId}`;
  return { count: 0, upTo: 0, until: null, ...row, facts: JSON.parse(row?.facts ?? 'null') };
}

export async function storeFold(tx: TeamTransaction, clusterId: string, fold: Fold): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Inventory" SET (folded, "foldedCount", "foldedUpTo", "foldedUntil") =
      (${JSON.stringify(fold.facts)}::jsonb, ${fold.count}, ${fold.upTo}, ${fold.until})
    WHERE "clusterId" = ${clusterId}`;
  await tx.snapshot.deleteMany({ where: { clusterId, number: { lte: fold.upTo } } });
}
