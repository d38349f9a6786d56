import { refreshFindings } from '@/lib/findings/refresh';
import type { FindingChanges } from '@/lib/findings/store';
import { clusterOf } from '@/lib/inventory/queries';
import type { Snapshot } from '@/lib/inventory/snapshot/model';
import { version } from '@/lib/kubernetes/version';
import { batchesOf } from '@/lib/platform/collections';
import { recordEvent } from '@/lib/platform/events';
import { writeAsPilotage, type TeamTransaction } from '@/lib/teams/scope';
import { reconcileChecklists } from './checklists';
import { reconcileSteps } from './steps';

// Findings, steps and checklists are derived from other things. These bring them in line; a second run changes nothing.

/** After clusters, their plans or their snapshots have changed. */
export async function reconcileClusters(
  tx: TeamTransaction,
  teamId: string,
  clusterIds: string[],
  snapshot?: Snapshot,
): Promise<FindingChanges> {
  const changes = await checkClusters(tx, teamId, clusterIds, snapshot);
  await reconcileSteps(tx, teamId, clusterIds);
  await reconcileChecklists(tx, teamId, { clusterIds });
  return changes;
}

/** After decisions on these changes. */
export async function reconcileChanges(
  tx: TeamTransaction,
  teamId: string,
  changeIds: string[],
): Promise<void> {
  await reconcileChecklists(tx, teamId, { changeIds });
}

/** A team's writes wait while a batch is worked on, so a batch is small. */
export const CLUSTERS_PER_BATCH = 25;

/** After the catalog has changed. */
export async function reconcileWithCatalog(teamId: string): Promise<void> {
  const clusters = await writeAsPilotage(teamId, (tx) =>
    tx.cluster.findMany({ where: { archivedAt: null }, select: { id: true } }),
  );
  for (const clusterIds of batchesOf(
    clusters.map((cluster) => cluster.id),
    CLUSTERS_PER_BATCH,
  )) {
    await writeAsPilotage(teamId, async (tx) => {
      const { changed } = await checkClusters(tx, teamId, clusterIds);
      const stepsChanged = await reconcileSteps(tx, teamId, clusterIds);
      const listsChanged = await reconcileChecklists(tx, teamId, { clusterIds });
      if (changed || stepsChanged || listsChanged)
        await recordEvent(tx, { teamId, userId: null }, 'catalog.applied');
    });
  }
}

async function checkClusters(
  tx: TeamTransaction,
  teamId: string,
  clusterIds: string[],
  snapshot?: Snapshot,
): Promise<FindingChanges> {
  const clusters = await tx.cluster.findMany({ where: { id: { in: clusterIds } } });
  const hops = await tx.hop.findMany({
    where: { droppedAt: null, plan: { status: 'open', clusterId: { in: clusterIds } } },
    select: { target: true, plan: { select: { clusterId: true } } },
    orderBy: { position: 'asc' },
  });
  const targets = new Map(hops.map((hop) => [hop.plan.clusterId, version(hop.target)]));
  return refreshFindings(
    tx,
    teamId,
    clusters.map((row) => ({ cluster: clusterOf(row), target: targets.get(row.id) ?? null, snapshot })),
  );
}
