import { byName, CLUSTERS, type Cluster } from '@/lib/inventory/queries';
import { compareVersions, formatMinor, version } from '@/lib/kubernetes/version';
import { isPatchHop, minorOf } from '@/lib/plans/route';
import { groupBy } from '@/lib/platform/collections';
import { aggregated } from '@/lib/platform/database/json';
import { Prisma } from '@/lib/platform/database/types';
import { Refusal } from '@/lib/platform/errors';
import { id as idField } from '@/lib/platform/fields';
import type { TeamTransaction } from '@/lib/teams/scope';
import type { Rollout, RolloutHop, WaveCluster, WaveLayout } from './model';
import { rolloutsUnderWay } from './under-way';
import { clusterState, withStates } from './waves';

interface Stored extends Omit<Rollout, 'status' | 'waves'> {
  isCancelled: boolean;
  waves: (WaveLayout & { clusterIds: string[] })[];
}

type StoredHop = [
  clusterId: string,
  id: string,
  planId: string,
  start: string,
  target: string,
  state: RolloutHop['state'],
  closedAt: number | null,
  isUpgradeTicked: boolean,
  hasUndecided: boolean,
];

/** Newest first. The condition is on the columns of "Rollout". */
export async function rolloutsOf(tx: TeamTransaction, where = Prisma.sql`true`): Promise<Rollout[]> {
  const stored = await aggregated<Stored>(
    tx,
    Prisma.sql`
    SELECT json_agg(rollout ORDER BY "createdAt" DESC) FROM (
      SELECT id, name, target, revision, "createdById", "createdAt", "cancelledAt" IS NOT NULL AS "isCancelled",
        (SELECT json_agg(json_build_object('id', id, 'name', name, 'start', start, 'soakDays', "soakDays", 'clusterIds', "clusterIds",
           'takenBack', "takenBack",
           'early', CASE WHEN "earlyAt" IS NOT NULL THEN json_build_object('reason', "earlyReason", 'byId', "earlyById", 'at', "earlyAt") END)
           ORDER BY position)
         FROM "Wave" WHERE "rolloutId" = r.id AND "removedAt" IS NULL) AS waves
      FROM "Rollout" r WHERE ${where}) AS rollout`,
  );
  if (stored.length === 0) return [];
  const ids = new Set(stored.flatMap(({ waves }) => waves.flatMap(({ clusterIds }) => clusterIds)));
  const fleet = await aggregated<Cluster>(
    tx,
    Prisma.sql`SELECT json_agg(cluster) FROM ${CLUSTERS} WHERE NOT archived`,
  );
  const byId = new Map(fleet.map((cluster) => [cluster.id, cluster]));
  const hops = await hopsSince(tx, [...ids], stored.at(-1)?.createdAt ?? '');

  const now = new Date();
  return stored.map(({ isCancelled, ...rollout }) => {
    const layouts = rollout.waves.map(({ clusterIds, ...wave }) => {
      const clusters = clusterIds.flatMap((id) => {
        const cluster = byId.get(id);
        return cluster ? onItsWay(cluster, hops.get(id) ?? [], rollout) : [];
      });
      return { ...wave, clusters: clusters.sort(byName) };
    });
    const waves = withStates(layouts, now);
    const isFinished = waves.every(({ state }) => state === 'done');
    return { ...rollout, waves, status: isCancelled ? 'cancelled' : isFinished ? 'finished' : 'open' };
  });
}

/** Those in which a cluster has yet to arrive. */
export async function openRollouts(tx: TeamTransaction): Promise<Rollout[]> {
  const ids = (await rolloutsUnderWay(tx)).map(({ id }) => id);
  return ids.length > 0 ? rolloutsOf(tx, Prisma.sql`id = ANY(${ids})`) : [];
}

export async function requireRollout(tx: TeamTransaction, id: string): Promise<Rollout> {
  const [rollout] = idField.safeParse(id).success ? await rolloutsOf(tx, Prisma.sql`id = ${id}`) : [];
  if (!rollout) throw new Refusal('not-found', 'There is no such rollout.');
  return rollout;
}

/** For a write. One that is finished can still gain a cluster, or have a sign-off undone. */
export async function requireUncancelled(tx: TeamTransaction, id: string): Promise<Rollout> {
  const rollout = await requireRollout(tx, id);
  if (rollout.status !== 'cancelled') return rollout;
  throw new Refusal('conflict', "This rollout is cancelled. Work on each cluster's plan, or make a new one.");
}

/** The ids of its clusters, with those that are archived or have left. */
export function everIn({ id }: Rollout): Prisma.Sql {
  return Prisma.sql`(
    SELECT unnest("clusterIds") FROM "Wave" WHERE "rolloutId" = ${id}
    UNION SELECT jsonb_array_elements_text(data->'left') FROM "Event" WHERE "clusterId" IS NULL AND "rolloutId" = ${id})`;
}

/** By cluster: the hops that are open, or that it has been through since then, in whichever of its plans. */
async function hopsSince(
  tx: TeamTransaction,
  ids: string[],
  since: string,
): Promise<Map<string, StoredHop[]>> {
  const rows = await aggregated<StoredHop>(
    tx,
    Prisma.sql`
    SELECT json_agg(json_build_array("clusterId", h.id, p.id, h.start, target,
      CASE WHEN reached IS NOT NULL THEN 'signed-off' WHEN "foundOn" IS NOT NULL THEN 'upgraded-outside' ELSE 'open' END,
      extract(epoch FROM h."closedAt") * 1000,
      h."closedAt" IS NULL AND (SELECT true FROM "Item" WHERE "hopId" = h.id AND phase = 'upgrade' AND status = 'done' LIMIT 1) IS NOT NULL,
      h."closedAt" IS NULL AND (SELECT true FROM "Line" WHERE "hopId" = h.id AND NOT decided AND "leftOut" IS NULL LIMIT 1) IS NOT NULL)
      ORDER BY p."createdAt", position)
    FROM "Plan" p JOIN "Hop" h ON h."planId" = p.id
    WHERE "clusterId" = ANY(${ids}) AND "droppedAt" IS NULL
      AND (h."closedAt" IS NULL OR (h."closedAt" >= ${since}::timestamptz AND coalesce(reached, "foundOn") IS NOT NULL))`,
  );
  return groupBy(rows, ([clusterId]) => clusterId);
}

function onItsWay(
  cluster: Cluster,
  stored: StoredHop[],
  rollout: Pick<Rollout, 'target' | 'createdAt'>,
): WaveCluster {
  const [goal, since, at] = [
    version(rollout.target),
    Date.parse(rollout.createdAt),
    version(cluster.version),
  ];
  const hops = stored.flatMap(
    ([clusterId, id, planId, start, target, state, closedAt, isTicked, hasUndecided]) => {
      const leadsThere = minorOf({ target }) <= goal.minor && compareVersions(version(start), goal) < 0;
      if (!leadsThere || (closedAt ?? since) < since) return [];
      const [minor, isPatch] = [formatMinor(version(target)), isPatchHop({ start, target })];
      return {
        id,
        planId,
        clusterId,
        name: isPatch ? `${minor}.x` : minor,
        start,
        state,
        closedAt: closedAt === null ? null : new Date(closedAt).toISOString(),
        isUnderWay: isTicked || (!isPatch && at.minor >= minorOf({ target })),
        hasUndecided,
      };
    },
  );
  const state = clusterState(cluster.version, hops, rollout.target);
  return { planId: hops.at(-1)?.planId ?? null, hops, state, ...cluster };
}
