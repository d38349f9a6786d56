import type { Entry } from '@/lib/catalog/entries/model';
import {
  entriesById,
  entriesListedIn,
  entriesOfChanges,
  entriesToReview,
} from '@/lib/catalog/entries/queries';
import { rangeKey } from '@/lib/checks/addons/keys';
import { Decisions } from '@/lib/discussion/decisions';
import { commentedChanges } from '@/lib/discussion/threads';
import { groupBy } from '@/lib/platform/collections';
import type { TeamTransaction } from '@/lib/teams/scope';
import { Candidates } from './candidates';
import type { FindingToPlace, ClusterRoute } from './model';
import { productsBehind } from './moved-off';
import { entriesOfMoves } from './moves';
import type { Inputs, PastLine, Shown } from './place';

type OfCluster<Row> = Row & { clusterId: string };

/**
 * What it takes to place these clusters' lines, in a fixed number of queries. With `changeIds`, only the lines of those
 * changes, whose entries are then `focus`.
 */
export async function loadInputs(
  tx: TeamTransaction,
  routes: ClusterRoute[],
  changeIds?: string[],
): Promise<{ inputs: Inputs[]; focus: string[] | null }> {
  const decisions = await Decisions.of(tx, changeIds);
  const commented = new Set(await commentedChanges(tx, changeIds));
  const focused = changeIds && (await entriesOfChanges(tx, changeIds));
  const near = focused && (await Candidates.of(tx, focused));

  const products = [...(focused ?? []).map(({ product }) => product), ...productsBehind(near?.ids ?? [])];
  const findings = await findingsOf(tx, routes, near?.ids, products);
  const shown = await shownBy(tx, routes, near?.ids);
  const pastLines = await pastLinesOf(
    tx,
    routes,
    focused?.map(({ id }) => id),
  );
  const named = [
    ...findings.flatMap(({ entryId }) => entryId ?? []),
    ...[...shown.values()].flatMap(({ mentioned }) => [...mentioned]),
    ...pastLines.map(({ entryId }) => entryId),
  ];
  const discussed = new Set([...decisions.changeIds, ...commented]);
  const moves = findings.flatMap(({ move, state }) => (move && state !== 'lapsed' ? move : []));
  const candidates =
    near ??
    (await Candidates.of(tx, [
      ...(await entriesOn(tx, routes, discussed, named)),
      ...(await entriesOfMoves(tx, moves, discussed)),
    ]));

  const [findingsBy, linesBy] = [
    groupBy(findings, (each) => each.clusterId),
    groupBy(pastLines, (line) => line.hopId),
  ];
  const inputs = routes.map((route): Inputs => {
    const viewpoint = { id: route.clusterId, distribution: route.distribution };
    const answerOn: Inputs['answerOn'] = (changeId) =>
      decisions.inForce(changeId ?? '', viewpoint)?.answer ?? null;
    const raised = new Set(
      decisions.changeIds.filter((id) => (answerOn(id) ?? 'unaffected') !== 'unaffected'),
    );
    return {
      ...{ route, candidates, answerOn },
      findings: findingsBy.get(route.clusterId) ?? [],
      shown: shown.get(route.clusterId) ?? {
        ruledOut: new Set(),
        unused: new Set(),
        mentioned: new Set(),
        partlySeen: new Set(),
        hasWindows: null,
      },
      interest: {
        isRaised: (id) => raised.has(id),
        hasThread: (id) => commented.has(id),
        goesWithMove: (id) => !!decisions.inForce(id, viewpoint)?.withMove,
      },
      pastLines: route.past.flatMap(({ id }) => linesBy.get(id) ?? []),
    };
  });
  return { inputs, focus: focused?.map(({ id }) => id) ?? null };
}

/** Those that need review on the way, those that the team discusses there, and those that are named. */
async function entriesOn(
  tx: TeamTransaction,
  routes: ClusterRoute[],
  discussed: Set<string>,
  named: string[],
): Promise<Entry[]> {
  const hops = routes.flatMap(({ past, open }) => [...past, ...open]);
  const releases = [...new Set(hops.flatMap(({ range }) => range.releases))].sort();
  const listed = (await entriesListedIn(tx, releases)).flatMap(({ id, changeId }) =>
    discussed.has(changeId) ? id : [],
  );
  return [
    ...(await entriesToReview(tx, releases)),
    ...(await entriesById([...new Set([...listed, ...named])], tx)),
  ];
}

/** With `entryIds`, only theirs and the paths of `products`. */
function findingsOf(
  tx: TeamTransaction,
  routes: ClusterRoute[],
  entryIds: string[] | undefined,
  products: string[],
): Promise<OfCluster<FindingToPlace>[]> {
  const paths = [...new Set(products)].map((product) => `${rangeKey(product)}%`);
  return tx.$queryRaw`
    SELECT f.id, "clusterId", key, "entryId", "changeId", summary, report->>'action' AS action, report->'move' AS move, hop, blocker AS blocks, accepted, "seenAt",
           coalesce(closure::text, CASE WHEN dismissed THEN 'dismissed' WHEN unconfirmed THEN 'unconfirmed' ELSE 'open' END) AS state
    FROM "Finding" f LEFT JOIN "Entry" e ON e.id = "entryId"
    WHERE "clusterId" = ANY(${routes.map(({ clusterId }) => clusterId)}) 
      AND (${!entryIds} OR "entryId" = ANY(${entryIds ?? []}) OR key LIKE ANY(${paths}))`;
}

async function shownBy(
  tx: TeamTransaction,
  routes: ClusterRoute[],
  entryIds?: string[],
): Promise<Map<string, Shown>> {
  const rows = await tx.$queryRaw<
    OfCluster<{
      ruledOut: string[];
      unused: string[] | null;
      partlySeen: string[] | null;
      mentioned: string[];
      hasWindows: boolean | null;
    }>[]
  >`
    SELECT "clusterId", (nodes->>'hasWindows')::boolean AS "hasWindows", unused, "partlySeen",
           ARRAY(SELECT id FROM jsonb_array_elements_text("ruledOut") id WHERE ${!entryIds} OR id = ANY(${entryIds ?? []})) AS "ruledOut",
           ARRAY(SELECT id FROM jsonb_object_keys(mentions) id WHERE ${!entryIds} OR id = ANY(${entryIds ?? []})) AS mentioned
    FROM "Inventory", jsonb_to_record(coverage) AS shown ("ruledOut" jsonb, unused jsonb, "partlySeen" jsonb, mentions jsonb)
    WHERE "clusterId" = ANY(${routes.map(({ clusterId }) => clusterId)}) AND coverage IS NOT NULL`;
  return new Map(
    rows.map(({ clusterId, ruledOut, unused, partlySeen, mentioned, hasWindows }) => [
      clusterId,
      {
        ruledOut: new Set(ruledOut),
        unused: new Set(unused),
        partlySeen: new Set(partlySeen),
        mentioned: new Set(mentioned),
        hasWindows,
      },
    ]),
  );
}

async function pastLinesOf(
  tx: TeamTransaction,
  routes: ClusterRoute[],
  entryIds?: string[],
): Promise<PastLine[]> {
  const hopIds = routes.flatMap(({ past }) => past.map(({ id }) => id));
  if (hopIds.length === 0) return [];
  return tx.$queryRaw`
    SELECT "hopId", "entryId", "changeId", ending FROM "Line" JOIN "Entry" e ON e.id = "entryId"
    WHERE "hopId" = ANY(${hopIds}) AND ending IS NOT NULL AND (${!entryIds} OR "entryId" = ANY(${entryIds ?? []}))
    ORDER BY key`;
}
