import type { Verdict } from '@/lib/checks/model';
import { isOld } from '@/lib/inventory/over-time/freshness';
import { groupBy } from '@/lib/platform/collections';
import { aggregated } from '@/lib/platform/database/json';
import { Prisma } from '@/lib/platform/database/types';
import type { TeamTransaction } from '@/lib/teams/scope';
import type { ClusterFinding, Coverage } from './model';
import { blockersAmong, isBefore, verdictNow, type Blockers } from './verdict';

export interface Health extends Blockers {
  verdict: Verdict;
  /** The minor that the verdict holds up to. */
  to: string;
  stale: boolean;
}

/** It has no snapshot, or only an outdated or an incomplete one. */
export function isUnseen(health: Health | null | undefined): boolean {
  return !health || health.stale || health.verdict === 'incomplete';
}

/** A row of `CHECKED`, as JSON. */
export interface Checked extends Pick<Health, 'verdict' | 'to'> {
  nodes: Coverage['nodes'] | null;
  outdated: boolean;
  takenAt: string;
  recheckAt: string | null;
  /** The hop of each of its blockers that is in this state. */
  open: (string | null)[] | null;
  unconfirmed: (string | null)[] | null;
}

const BLOCKS = Prisma.sql`blocker AND closure IS NULL AND NOT dismissed`;

/** A row for each cluster that has a snapshot, with its `clusterId`. */
export const CHECKED = Prisma.sql`(
  SELECT "clusterId", verdict, "checkedTo" AS to, nodes, outdated, "takenAt", "recheckAt", found.*
  FROM "Inventory" i, LATERAL (
    SELECT array_agg(hop) FILTER (WHERE NOT unconfirmed) AS open, array_agg(hop) FILTER (WHERE unconfirmed) AS unconfirmed
    FROM "Finding" WHERE "clusterId" = i."clusterId" AND ${BLOCKS}
  ) AS found
  WHERE verdict IS NOT NULL) AS checked`;

export function healthFrom(checked: Omit<Checked, 'nodes'>, now: Date): Health {
  const { to, takenAt, outdated, recheckAt } = checked;
  const onTheWay = (state: 'open' | 'unconfirmed'): Pick<ClusterFinding, 'blocks' | 'state'>[] =>
    (checked[state] ?? []).filter((hop) => isBefore({ hop }, to)).map(() => ({ blocks: true, state }));
  const counts = blockersAmong([...onTheWay('open'), ...onTheWay('unconfirmed')]);
  const verdict = verdictNow(checked.verdict, counts, !!recheckAt && new Date(recheckAt) < now);
  return { verdict, to, stale: outdated || isOld(new Date(takenAt), now), ...counts };
}

/** By cluster id, for those that have a snapshot. */
export async function healthOf(tx: TeamTransaction): Promise<Map<string, Health>> {
  const rows = await aggregated<Omit<Checked, 'nodes'> & { clusterId: string }>(
    tx,
    Prisma.sql`SELECT json_agg(own) FROM (
      SELECT "clusterId", verdict, "to", outdated, "takenAt", "recheckAt", open, unconfirmed FROM ${CHECKED}) AS own`,
  );
  const now = new Date();
  return new Map(rows.map((row) => [row.clusterId, healthFrom(row, now)]));
}

export interface FleetBlocker {
  key: string;
  summary: string;
  entryId: string | null;
  /** Each cluster that it touches, by its place among those asked for, with the hop that it blocks. */
  hops: [cluster: number, hop: string | null][];
}

/** Every open blocker of these clusters, the most widespread first. */
export function blockersAcross(tx: TeamTransaction, clusterIds: string[]): Promise<FleetBlocker[]> {
  return tx.$queryRaw`
    SELECT key, (array_agg(summary ORDER BY hop, place))[1] AS summary, (array_agg("entryId" ORDER BY hop, place))[1] AS "entryId",
           json_agg(json_build_array(place - 1, hop) ORDER BY place) AS hops
    FROM "Finding" JOIN unnest(${clusterIds}::text[]) WITH ORDINALITY AS wanted ("clusterId", place) USING ("clusterId")
    WHERE ${BLOCKS} AND NOT unconfirmed
    GROUP BY key ORDER BY count(*) DESC, min(hop), key`;
}

export interface Unresolved extends Pick<ClusterFinding, 'id' | 'clusterId' | 'key' | 'hop'> {
  /** It is a blocker, and confirmed. */
  isBlocker: boolean;
}

/** By cluster id, the findings that are neither closed nor dismissed. */
export async function unresolvedIn(tx: TeamTransaction): Promise<Map<string, Unresolved[]>> {
  const rows = await aggregated<Unresolved>(
    tx,
    Prisma.sql`SELECT json_agg(own ORDER BY key) FROM (
      SELECT id, "clusterId", key, hop, blocker AND NOT unconfirmed AS "isBlocker"
      FROM "Finding" WHERE closure IS NULL AND NOT dismissed) AS own`,
  );
  return groupBy(rows, ({ clusterId }) => clusterId);
}

/** A finding in a sentence or two: its first object, and how many others it has. */
export type Gist = Pick<ClusterFinding, 'id' | 'summary' | 'action'> & { object: string; others: number };

export async function gistsOf(tx: TeamTransaction, ids: string[]): Promise<Map<string, Gist>> {
  const rows = await tx.$queryRaw<Gist[]>`
    SELECT id, summary, report->>'action' AS action, report->'evidence'->0->>'object' AS object,
           (SELECT count(DISTINCT seen->>'object')::int - 1 FROM jsonb_array_elements(report->'evidence') AS seen) AS others
    FROM "Finding" WHERE id = ANY(${ids})`;
  return new Map(rows.map((row) => [row.id, row]));
}

/** By cluster id: the first hop that a blocker, open or unconfirmed, stands before. */
export async function blockingHops(tx: TeamTransaction): Promise<Map<string, string>> {
  const rows = await aggregated<[string, number]>(
    tx,
    Prisma.sql`SELECT json_agg(json_build_array("clusterId", minor)) FROM (
      SELECT "clusterId", min(split_part(hop, '.', 2)::int) AS minor FROM "Finding"
      WHERE ${BLOCKS} AND hop IS NOT NULL GROUP BY 1) AS first`,
  );
  return new Map(rows.map(([clusterId, minor]) => [clusterId, `1.${minor}`]));
}
