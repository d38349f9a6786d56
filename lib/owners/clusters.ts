import { healthOf, type Health } from '@/lib/findings/across-fleet';
import { NOBODY } from '@/lib/inventory/owners/queries';
import { byName } from '@/lib/inventory/queries';
import { version } from '@/lib/kubernetes/version';
import { aggregated } from '@/lib/platform/database/json';
import { Prisma } from '@/lib/platform/database/types';
import type { Day } from '@/lib/platform/dates';
import type { TeamTransaction } from '@/lib/teams/scope';

/** Why an owner may have more on a cluster than is shown. */
export type Gap = 'no-snapshot' | 'no-label' | 'old' | 'incomplete';

export interface SeenCluster {
  id: string;
  name: string;
  gap: Gap | null;
}

/** When the work for a hop of a cluster has to be done. */
export type Deadlines = (clusterId: string, hop: string | null) => Day | null;

/** A condition on "Share": its finding is not dismissed. */
export const STANDS = Prisma.sql`"findingId" NOT IN (SELECT id FROM "Finding" WHERE dismissed)`;

/** The clusters that are not archived, by id, in the order of their names. */
export async function seenClusters(tx: TeamTransaction): Promise<Map<string, SeenCluster>> {
  const rows = await aggregated<[id: string, name: string, isRead: boolean | null]>(
    tx,
    Prisma.sql`
    SELECT json_agg(json_build_array(id, name, "isRead"))
    FROM "Cluster" LEFT JOIN "Holding" ON "clusterId" = id AND owner = ${NOBODY}
    WHERE "archivedAt" IS NULL`,
  );
  const health = await healthOf(tx);
  const clusters = rows.map(([id, name, isRead]) => ({ id, name, gap: gapOf(health.get(id), isRead) }));
  return new Map(clusters.sort(byName).map((cluster) => [cluster.id, cluster]));
}

function gapOf(health: Health | undefined, isRead: boolean | null): Gap | null {
  if (!health) return 'no-snapshot';
  if (!isRead) return 'no-label';
  if (health.stale) return 'old';
  return health.verdict === 'incomplete' ? 'incomplete' : null;
}

/** The start of the cluster's wave, in the first rollout that takes it through the hop. */
export async function deadlinesOf(tx: TeamTransaction): Promise<Deadlines> {
  const rows = await aggregated<[start: Day, target: string, clusterIds: string[]]>(
    tx,
    Prisma.sql`
    SELECT json_agg(json_build_array(start, target, "clusterIds") ORDER BY start)
    FROM "Wave" JOIN "Rollout" r ON r.id = "rolloutId"
    WHERE start IS NOT NULL AND "removedAt" IS NULL AND "cancelledAt" IS NULL`,
  );
  const waves = rows.map(([start, target, ids]) => ({
    start,
    minor: version(target).minor,
    ids: new Set(ids),
  }));
  return (clusterId, hop) =>
    (hop && waves.find(({ ids, minor }) => ids.has(clusterId) && version(hop).minor <= minor)?.start) || null;
}
