import { notesAfter, syncedAddonCycles, syncedAdvisories } from '@/lib/catalog/entries/for-checks';
import { knownReleases } from '@/lib/catalog/releases/known';
import { inventoryOf } from '@/lib/inventory/inventories';
import type { Cluster } from '@/lib/inventory/queries';
import type { Snapshot } from '@/lib/inventory/snapshot/model';
import { compareVersions, type Version } from '@/lib/kubernetes/version';
import { currentDay } from '@/lib/platform/dates';
import type { TeamTransaction } from '@/lib/teams/scope';
import { checkCluster, startOf, type Knowledge } from './check';
import { FindingStore, type FindingChanges } from './store';

export interface Subject {
  cluster: Cluster;
  /** That of its open plan. */
  target: Version | null;
  /** The snapshot that has just been added, if that is why it is checked. */
  snapshot?: Snapshot;
}

/** Works out these clusters' findings again. One that is no longer found is closed, and kept. */
export async function refreshFindings(
  tx: TeamTransaction,
  teamId: string,
  subjects: Subject[],
): Promise<FindingChanges> {
  const seen = await tx.inventory.findMany({
    where: { clusterId: { in: subjects.map(({ cluster }) => cluster.id) } },
    select: { clusterId: true, version: true },
  });
  const checkable = subjects.flatMap((subject) =>
    seen
      .filter((row) => row.clusterId === subject.cluster.id)
      .map((row) => ({ subject, from: startOf(subject.cluster, row) })),
  );
  const [oldest] = checkable.map(({ from }) => from).sort(compareVersions);
  if (!oldest) return { raised: [], fixed: [], changed: false };

  const knowledge: Knowledge = {
    known: await knownReleases(tx),
    advisories: await syncedAdvisories(tx),
    addonCycles: await syncedAddonCycles(tx),
    notes: await notesAfter(tx, oldest),
    today: currentDay(),
  };
  const store = await FindingStore.load(
    tx,
    seen.map((row) => row.clusterId),
  );
  // One at a time, as an inventory can be megabytes.
  for (const { cluster, target, snapshot } of checkable.map(({ subject }) => subject)) {
    const inventory = await inventoryOf(tx, cluster.id);
    if (!inventory) continue;
    await store.take({
      clusterId: cluster.id,
      inventory,
      snapshot,
      ...checkCluster(cluster, inventory, target, knowledge),
    });
  }
  return store.save(teamId);
}
