import { storedAddons } from '@/lib/catalog/entries/for-checks';
import { installsIn, type Install } from '@/lib/checks/addons/installs';
import type { Unrecognised } from '@/lib/checks/addons/unrecognised';
import { collectorsOf, type Collector } from '@/lib/inventory/collectors';
import { inventoryOf } from '@/lib/inventory/inventories';
import { declaredOf } from '@/lib/inventory/own-addons/queries';
import { namelessFiles, type NamelessFile } from '@/lib/inventory/over-time/node-files';
import { requireCluster, type Cluster } from '@/lib/inventory/queries';
import { nodesOf, type NodeSummary } from '@/lib/inventory/snapshot/summary';
import { version } from '@/lib/kubernetes/version';
import type { Inventory, Snapshot } from '@/lib/platform/database/types';
import { currentDay } from '@/lib/platform/dates';
import { spanInWords, compatibilityOn } from '@/lib/products/support';
import { People, type Person } from '@/lib/teams/members';
import type { TeamScope, TeamTransaction } from '@/lib/teams/scope';
import { exposureJudge, type Exposed } from './exposed';
import type { SnapshotOutcome } from './model';
import { checkedCluster, type CheckedCluster } from './queries';
import { unrecognisedOf } from './stack';

export interface SnapshotSummary extends SnapshotOutcome {
  id: string;
  by: Person;
  at: Date;
  isPush: boolean;
  /** For a push, when the last one came that had nothing to add to it. */
  unchangedUntil: Date | null;
}

export interface SnapshotHistory {
  /** Those that can each be removed, newest first. */
  snapshots: SnapshotSummary[];
  /** The ones before those, which count only as a sum. */
  folded: { count: number; until: Date } | null;
}

export interface ClusterReport extends CheckedCluster, SnapshotHistory {
  cluster: Cluster;
  owner: Person | null;
  nodes: NodeSummary[];
  unrecognised: Unrecognised[];
  exposed: Exposed;
  nameless: NamelessFile[];
  collector: Collector | null;
}

/** What is running, what was checked, and what stands in the way. */
export async function reportOn(
  tx: TeamTransaction,
  cluster: Cluster,
  people: People,
): Promise<ClusterReport> {
  const inventory = await inventoryOf(tx, cluster.id);
  const checked = await checkedCluster(tx, cluster, people);
  return {
    ...checked,
    ...(await historyOf(tx, cluster.id, people)),
    cluster,
    owner: people.optional(cluster.ownerId),
    nodes: inventory ? nodesOf(inventory) : [],
    unrecognised: await unrecognisedOf(tx, cluster.id),
    exposed: (await exposureJudge(tx))(cluster, checked.coverage?.nodes),
    nameless: inventory ? namelessFiles(inventory) : [],
    collector: (await collectorsOf(tx, new Date(), cluster.id))[0] ?? null,
  };
}

export function getReport(scope: TeamScope, name: string): Promise<ClusterReport> {
  return scope.read(async (tx) => reportOn(tx, await requireCluster(tx, { name }), await People.of(tx)));
}

export interface AddonSummary extends Pick<Install, 'version' | 'endOfLife'> {
  name: string;
  objects: string[];
  /** The minors that it supports, in words. */
  kubernetes: string | null;
}

/** One for each version that the cluster runs. */
export async function addonsOn(tx: TeamTransaction, cluster: Cluster): Promise<AddonSummary[]> {
  const whole = await inventoryOf(tx, cluster.id);
  if (!whole) return [];
  const inventory = { ...whole, sightings: whole.sightings.filter((each) => !each.unconfirmed) };
  const [syncedAddons, { ownAddons }] = [await storedAddons(tx), await declaredOf(tx)];
  const { minor } = version(cluster.version);
  return installsIn({ inventory, today: currentDay(), syncedAddons, ownAddons }).map(
    ({ addon, seen, ...install }) => {
      const { kubernetes } = compatibilityOn(addon, install.version, minor, syncedAddons);
      const objects = [...new Set(seen.map(({ sighting }) => sighting.object))];
      return { name: addon.name, objects, kubernetes: kubernetes && spanInWords(kubernetes), ...install };
    },
  );
}

type HistoryRow = Pick<Snapshot, 'id' | 'isPush' | 'takenById' | 'takenAt'> &
  Pick<Inventory, 'foldedCount' | 'foldedUntil'> & { outcome: string | null; unchangedUntil: Date | null };

async function historyOf(tx: TeamTransaction, clusterId: string, people: People): Promise<SnapshotHistory> {
  const rows = await tx.$queryRaw<HistoryRow[]>`
    SELECT id, outcome::text, "isPush", "takenById", s."takenAt", "foldedCount", "foldedUntil",
      CASE WHEN "isPush" THEN (SELECT max("takenAt") FROM "Snapshot" WHERE "clusterId" = ${clusterId} AND repeats = s.id) END AS "unchangedUntil"
    FROM (SELECT * FROM "Snapshot" WHERE "clusterId" = ${clusterId} AND repeats IS NULL) AS s
    FULL JOIN (SELECT * FROM "Inventory" WHERE "clusterId" = ${clusterId}) AS i USING ("clusterId") ORDER BY number DESC`;
  const [fold] = rows;
  return {
    snapshots: rows.flatMap(({ id, outcome, isPush, takenById, takenAt, unchangedUntil }) =>
      outcome
        ? { id, by: people.get(takenById), at: takenAt, isPush, unchangedUntil, ...JSON.parse(outcome) }
        : [],
    ),
    folded: fold?.foldedUntil ? { count: fold.foldedCount, until: fold.foldedUntil } : null,
  };
}
