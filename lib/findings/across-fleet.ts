import type { Entry } from '@/lib/catalog/entries/model';
import type { Evidence, Finding, Verdict } from '@/lib/impact/model';
import { allClusters, type Cluster } from '@/lib/inventory/queries';
import { groupBy } from '@/lib/platform/collections';
import type { TeamScope, TeamTransaction } from '@/lib/teams/scope';
import type { FindingState } from './model';
import { isBefore, stateOf } from './queries';
import { stalenessOf, verdictNow } from './verdict';

export interface Health {
  verdict: Verdict;
  /** The minor that the verdict holds up to. */
  to: string;
  blockers: number;
  stale: boolean;
}

/** It has no snapshot, or only an outdated one. */
export function isUnseen(health: Health | null | undefined): boolean {
  return health?.stale ?? true;
}

/** By cluster id, for those that have a snapshot. */
export async function healthOf(tx: TeamTransaction, clusters: Cluster[]): Promise<Map<string, Health>> {
  const rows = await tx.$queryRaw<
    { clusterId: string; version: string; takenAt: Date; verdict: Verdict; to: string; hops: string[] }[]
  >`
    SELECT "clusterId", version, "takenAt", verdict, "checkedTo" AS to, coalesce(hops, '{}') AS hops
    FROM "Inventory" LEFT JOIN (
      SELECT "clusterId", array_agg(hop) AS hops FROM "Finding"
      WHERE blocker AND closure IS NULL AND NOT dismissed GROUP BY "clusterId"
    ) AS blockers USING ("clusterId")
    WHERE verdict IS NOT NULL`;
  const versions = new Map(clusters.map((cluster) => [cluster.id, cluster.version]));
  return new Map(
    rows.map(({ clusterId, to, hops, ...row }) => {
      const stale = stalenessOf(row, versions.get(clusterId) ?? row.version) !== null;
      const blockers = hops.filter((hop) => isBefore({ hop }, to)).length;
      return [clusterId, { verdict: verdictNow(row.verdict, blockers, stale), to, blockers, stale }];
    }),
  );
}

export interface FleetBlocker {
  key: string;
  summary: string;
  entryId: string | null;
  /** For each cluster that it touches, by id, the hop that it blocks. */
  hops: Record<string, string | null>;
}

/** Every open blocker of these clusters, the most widespread first. */
export async function blockersAcross(scope: TeamScope, clusterIds: string[]): Promise<FleetBlocker[]> {
  const rows = await scope.read((tx) =>
    tx.finding.findMany({
      where: { blocker: true, closure: null, dismissed: false, clusterId: { in: clusterIds } },
      select: { key: true, summary: true, entryId: true, clusterId: true, hop: true },
      orderBy: [{ hop: 'asc' }, { key: 'asc' }],
    }),
  );
  return [...groupBy(rows, (row) => row.key).values()]
    .sort((a, b) => b.length - a.length)
    .flatMap((group) =>
      group.slice(0, 1).map(({ key, summary, entryId }) => ({
        key,
        summary,
        entryId,
        hops: Object.fromEntries(group.map((row) => [row.clusterId, row.hop])),
      })),
    );
}

export interface Touch {
  cluster: Cluster;
  /** `mention`: no rule found it, but the note names something that the cluster uses. */
  as: Finding['severity'] | 'mention';
  state: FindingState;
  evidence: Evidence[];
}

/** The clusters that an entry is shown to touch, and how many have no snapshot, or only a stale one. */
export function clustersTouchedBy(
  scope: TeamScope,
  entry: Entry,
): Promise<{ touches: Touch[]; unchecked: number }> {
  return scope.read(async (tx) => {
    const clusters = (await allClusters(tx)).filter((cluster) => !cluster.archived);
    const entryIds = [entry, ...(entry.type === 'note' ? entry.counterparts : [])].map(({ id }) => id);
    const findings = groupBy(
      await tx.finding.findMany({ where: { entryId: { in: entryIds } } }),
      (row) => row.clusterId,
    );
    const mentions = await tx.$queryRaw<{ clusterId: string; evidence: Evidence[] | null }[]>`
      SELECT "clusterId", coverage->'mentions'->${entry.id}::text AS evidence FROM "Inventory"`;
    const mentioned = new Map(mentions.map((row) => [row.clusterId, row.evidence]));

    const touches = clusters.flatMap((cluster): Touch[] => {
      const found = (findings.get(cluster.id) ?? [])
        .filter((row) => row.closure !== 'lapsed')
        .map((row) => {
          const { severity, evidence } = row.report as unknown as Finding;
          return { cluster, as: severity, state: stateOf(row), evidence };
        });
      const evidence = mentioned.get(cluster.id);
      return found.length === 0 && evidence ? [{ cluster, as: 'mention', state: 'open', evidence }] : found;
    });
    const health = await healthOf(tx, clusters);
    const unchecked = clusters.filter((cluster) => isUnseen(health.get(cluster.id)));
    return { touches, unchecked: unchecked.length };
  });
}
