import { isDeepStrictEqual } from 'node:util';
import type { TeamTransaction } from '@/lib/teams/scope';
import type { SnapshotOutcome } from './model';

// Whether a collector's push is worth a line in the cluster's history.

/** Objects whose names change while a cluster stays as it is. */
const PASSING = '^(Pod|ReplicaSet|Job|EndpointSlice|Node|CSINode|Lease)/';

/**
 * A digest of what people are shown of a cluster, without dates, counts and passing names. Whom a warning on drains names
 * is left out too, since that follows where pods happen to run.
 */
export async function outlineOf(tx: TeamTransaction, clusterId: string): Promise<string | undefined> {
  const [row] = await tx.$queryRaw<{ outline: string }[]>`
    SELECT md5(jsonb_build_array(
      verdict, outdated, nodes, ARRAY(SELECT unnest(stack) ORDER BY 1), shown."ruledOut", shown.unused, shown."partlySeen",
      ARRAY(SELECT jsonb_object_keys(shown.mentions)),
      ARRAY(SELECT DISTINCT concat(area->>'id', area->>'state') FROM jsonb_array_elements(shown.areas) AS area ORDER BY 1),
      ARRAY(
        SELECT DISTINCT concat_ws(' ', key, hop, blocker, dismissed, seen->>'object')
        FROM "Finding" LEFT JOIN jsonb_array_elements(report->'evidence') AS seen
          ON seen->>'object' !~ ${PASSING} AND (blocker OR "checkId" <> 'readiness')
        WHERE "clusterId" = ${clusterId} AND closure IS NULL ORDER BY 1))::text) AS outline
    FROM "Inventory", jsonb_to_record(coverage) AS shown ("ruledOut" jsonb, unused jsonb, "partlySeen" jsonb, mentions jsonb, areas jsonb)
    WHERE "clusterId" = ${clusterId}`;
  return row?.outline;
}

/** The id of the cluster's last listed push, if this one has nothing to add to it. `outline` is from before it came. */
export async function pushRepeatedBy(
  tx: TeamTransaction,
  clusterId: string,
  { effect, movedFrom, raised, reopened, fixed, unconfirmed, lapsed, gaps }: SnapshotOutcome,
  outline: string | undefined,
): Promise<string | null> {
  if (effect !== 'counts' || movedFrom || [raised, reopened, fixed, unconfirmed, lapsed].flat().length > 0)
    return null;
  const [last] = await tx.$queryRaw<{ id: string; gaps: unknown }[]>`
    SELECT id, outcome->'gaps' AS gaps FROM "Snapshot"
    WHERE "clusterId" = ${clusterId} AND "isPush" AND repeats IS NULL ORDER BY number DESC LIMIT 1`;
  const isSame = isDeepStrictEqual(last?.gaps, gaps) && (await outlineOf(tx, clusterId)) === outline;
  return last && isSame ? last.id : null;
}
