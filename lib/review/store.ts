import { groupBy } from '@/lib/platform/collections';
import { aggregated } from '@/lib/platform/database/json';
import { Prisma } from '@/lib/platform/database/types';
import type { TeamTransaction } from '@/lib/teams/scope';
import { hopRows } from './hop-rows';
import { loadInputs } from './inputs';
import type { Line, ClusterRoute } from './model';
import { placeLines, type Inputs } from './place';

const FIELDS = [
  ...(['key', 'entryId', 'findingId', 'leftOut', 'fold', 'rank', 'release', 'alreadyIn'] as const),
  ...(['advisoryChange', 'carriedFrom', 'decided', 'ending'] as const),
] satisfies (keyof Line)[];
const CONTENT = Prisma.raw(FIELDS.map((field) => `"${field}"`).join(', '));
const COLUMNS = Prisma.sql`"hopId", ${CONTENT}`;

export interface Review extends Inputs {
  lines: Line[];
}

/**
 * Places these clusters' lines, or only those of some changes, and stores the difference. It is called whenever one of
 * the rule's inputs has changed, so that everything else only reads.
 */
export async function updateLines(
  tx: TeamTransaction,
  teamId: string,
  routes: ClusterRoute[],
  changeIds?: string[],
): Promise<{ reviews: Review[]; changed: boolean }> {
  const { inputs, focus } = await loadInputs(tx, routes, changeIds);
  const inFocus = focus && new Set<string | null>(focus);
  const reviews = inputs.map((each) => ({
    ...each,
    lines: placeLines(each).filter(({ entryId }) => inFocus?.has(entryId) ?? true),
  }));
  const hopIds = routes.flatMap(({ open }) => open.map(({ id }) => id));
  const changed = await storeLines(
    tx,
    teamId,
    hopIds,
    reviews.flatMap(({ lines }) => lines),
    focus,
  );
  return { reviews, changed };
}

/** Makes these the hops' lines, or with `entryIds` their lines about those entries. True if it wrote. */
export async function storeLines(
  tx: TeamTransaction,
  teamId: string,
  hopIds: string[],
  lines: Line[],
  entryIds: string[] | null = null,
): Promise<boolean> {
  const stored = await linesOf(
    tx,
    hopIds,
    entryIds ? Prisma.sql`"entryId" = ANY(${entryIds})` : Prisma.sql`true`,
  );
  const byHop = groupBy(stored, ({ hopId }) => hopId);
  const before = new Map(
    [...byHop].map(([hopId, all]) => [hopId, new Map(all.map((line) => [line.key, line]))]),
  );
  const added = lines.filter((line) => {
    const ofHop = before.get(line.hopId);
    const old = ofHop?.get(line.key);
    return !(old && FIELDS.every((field) => old[field] === line[field]) && ofHop?.delete(line.key));
  });
  const gone = [...before.values()].flatMap((left) => [...left.values()]);
  if (gone.length > 0) {
    await tx.$executeRaw`
      DELETE FROM "Line" WHERE "teamId" = ${teamId} AND ("hopId", key) IN (
        SELECT * FROM unnest(${gone.map((line) => line.hopId)}::text[], ${gone.map((line) => line.key)}::text[]))`;
  }
  if (added.length > 0) {
    await tx.$executeRaw`
      INSERT INTO "Line" ("teamId", ${COLUMNS})
      SELECT ${teamId}, * FROM ${hopRows('Line', CONTENT, added, textOf)}`;
  }
  return gone.length + added.length > 0;
}

function textOf(line: Line): string {
  return FIELDS.map((field) => line[field]).join(' ');
}

/** In the order of the list, but for findings among themselves. `where` is on the columns of "Line". */
export async function linesOf(tx: TeamTransaction, hopIds: string[], where: Prisma.Sql): Promise<Line[]> {
  // A fleet's hops have mostly the same lines, so Postgres sends each once, with its hops.
  const alike = await aggregated<Line & { hopIds: string[] }>(
    tx,
    Prisma.sql`
    SELECT json_agg(l ORDER BY rank, "releaseKey", position, key)
    FROM (
      SELECT ${CONTENT}, array_agg("hopId") AS "hopIds"
      FROM "Line" WHERE "hopId" = ANY(${hopIds}) AND (${where}) GROUP BY ${CONTENT}
    ) AS l LEFT JOIN LATERAL (SELECT "releaseKey", position FROM "Entry" WHERE id = "entryId" LIMIT 1) AS e ON true`,
  );
  return alike.flatMap(({ hopIds: hops, ...line }) => hops.map((hopId) => Object.assign({ hopId }, line)));
}
