import { Decisions } from '@/lib/discussion/decisions';
import type { ClusterFinding } from '@/lib/findings/model';
import { stateOf } from '@/lib/findings/queries';
import { groupBy } from '@/lib/platform/collections';
import { aggregated } from '@/lib/platform/database/json';
import { Prisma, type Answer, type Finding } from '@/lib/platform/database/types';
import { sha256 } from '@/lib/platform/tokens';
import { LEAST_SETTLED_FIRST, standingOf } from '@/lib/review/standing';
import type { TeamTransaction } from '@/lib/teams/scope';
import type { RolloutHop, WaveCluster } from './model';
import { taskId } from './tasks';
import { hopNames, hopsOf } from './waves';

/** The same line across a rollout's clusters. */
export interface SharedLine {
  id: string;
  changeId: string | null;
  /** The first hop that has it. */
  hop: string;
  rank: number;
  /** The sum of those of the decisions on its change. */
  revision: number;
  /** Stands for the objects that its findings name, and for which of those are dismissed. */
  fingerprint: string;
  /** The one that asks the most of people is first. */
  parts: [Part, ...Part[]];
}

interface Stop {
  cluster: WaveCluster;
  hop: RolloutHop;
}

/** The clusters on which a line is the same, and comes to the same. A finding is on one. */
export interface Part {
  stops: [Stop, ...Stop[]];
  /** Of its stored line. */
  key: string;
  entryId: string | null;
  finding: Pick<ClusterFinding, 'id' | 'state' | 'blocks' | 'accepted' | 'fingerprint' | 'sharedKey'> | null;
  /** What it comes to. */
  answer: Answer | null;
  /** The answer was given for each of these clusters alone. */
  isOwn: boolean;
}

type StoredFinding = Pick<
  Finding,
  'id' | 'blocker' | 'closure' | 'dismissed' | 'unconfirmed' | 'accepted' | 'fingerprint' | 'sharedKey'
>;

interface Row {
  subject: string;
  changeId: string | null;
  entryId: string | null;
  key: string;
  rank: number;
  finding: StoredFinding | null;
  /** Among the hops that were asked for. */
  places: number[];
}

/** The short lists of these clusters' open hops, as one. */
export async function sharedLinesOf(
  tx: TeamTransaction,
  clusters: WaveCluster[],
  hopName?: string,
): Promise<{ lines: SharedLine[]; decisions: Decisions }> {
  const hops = hopsOf(clusters, hopName).filter(({ state }) => state === 'open');
  const rows = await aggregated<Row>(
    tx,
    Prisma.sql`
    SELECT json_agg(line ORDER BY rank, "releaseKey", key) FROM (
      SELECT coalesce("changeId", f."sharedKey", 'finding:' || f.key) AS subject, "changeId", "releaseKey", l."entryId", l.key, rank, places,
        CASE WHEN f.id IS NOT NULL THEN json_build_object('id', f.id, 'blocker', blocker, 'closure', closure, 'dismissed', dismissed,
          'unconfirmed', unconfirmed, 'accepted', accepted, 'fingerprint', fingerprint, 'sharedKey', f."sharedKey") END AS finding
      FROM (
        SELECT key, min("entryId" COLLATE "C") COLLATE "default" AS "entryId", min("findingId") AS "findingId",
               min(rank) AS rank, array_agg(place - 1) AS places
        FROM unnest(${hops.map(({ id }) => id)}::text[]) WITH ORDINALITY AS hop (id, place) JOIN "Line" ON "hopId" = hop.id
        WHERE "leftOut" IS NULL GROUP BY key) AS l
      LEFT JOIN "Finding" f ON f.id = "findingId" 
      LEFT JOIN LATERAL (SELECT "changeId", "releaseKey" FROM "Entry" WHERE id = l."entryId" LIMIT 1) AS e ON true) AS line`,
  );
  const decisions = await Decisions.of(tx, [...new Set(rows.flatMap(({ changeId }) => changeId ?? []))]);
  const byId = new Map(clusters.map((cluster) => [cluster.id, cluster]));
  const stops = hops.map((hop) => ({ hop, cluster: byId.get(hop.clusterId) as WaveCluster }));
  const names = hopNames(hops);

  const lines = [...groupBy(rows, ({ subject }) => subject)].map(([subject, some]): SharedLine => {
    const [{ changeId, rank }] = some as [Row];
    const parts = some.flatMap((row) => partsOf(row, stops, decisions));
    const findings = some.flatMap(({ finding }) =>
      finding ? `${finding.id} ${finding.fingerprint} ${stateOf(finding)}` : [],
    );
    return {
      ...{ id: taskId(subject), changeId, rank },
      hop: names.find((name) => parts.some((part) => part.stops.some(({ hop }) => hop.name === name))) ?? '',
      revision: decisions.revisionOf(changeId),
      fingerprint: sha256(findings.sort().join()).slice(0, 16),
      parts: parts.sort((a, b) => urgencyOf(b) - urgencyOf(a)) as SharedLine['parts'],
    };
  });
  return { lines, decisions };
}

function partsOf(row: Row, stops: Stop[], decisions: Decisions): Part[] {
  const { key, entryId, changeId, finding: stored } = row;
  const finding = stored && {
    id: stored.id,
    state: stateOf(stored),
    blocks: stored.blocker,
    accepted: stored.accepted,
    fingerprint: stored.fingerprint,
    sharedKey: stored.sharedKey ?? undefined,
  };
  const withOwn = new Set(decisions.ofClusters(changeId).map(({ clusterId }) => clusterId));
  const answerOn = ({ cluster }: Stop): Answer | null =>
    standingOf(finding, decisions.inForce(changeId ?? '', cluster)?.answer);
  // A large fleet has tens of thousands of places, which a typed array sorts quickest.
  const alike = groupBy(
    Array.from(Int32Array.from(row.places).sort(), (place) => stops[place] as Stop),
    (stop) => (withOwn.has(stop.cluster.id) ? `own ${answerOn(stop)}` : answerOn(stop)),
  ) as Map<unknown, Part['stops']>;
  return Array.from(alike.values(), (some) => {
    const [first] = some;
    return {
      stops: some,
      key,
      entryId,
      finding,
      isOwn: withOwn.has(first.cluster.id),
      answer: answerOn(first),
    };
  });
}

function urgencyOf({ answer, finding }: Part): number {
  return -4 * LEAST_SETTLED_FIRST.indexOf(answer) + (finding ? 1 + Number(finding.blocks) : 0);
}
