import type { ThreadReader } from '@/lib/discussion/threads';
import type { ReviewLine } from '@/lib/plans/model';
import { rowsOf } from '@/lib/plans/view/rows';
import { storedPlans } from '@/lib/plans/view/stored';
import { Prisma } from '@/lib/platform/database/types';
import type { People } from '@/lib/teams/members';
import type { TeamTransaction } from '@/lib/teams/scope';
import { sharedLinesOf, type SharedLine } from './lines';
import type { Reach, Rollout } from './model';
import { clustersIn, clustersOf, compareHopNames } from './waves';

export interface RolloutLine<Thread> extends SharedLine {
  /** That of its first part, which speaks for the others. */
  line: ReviewLine<Thread>;
  /** What was answered for single clusters of the rollout that no longer have the line ahead. */
  earlier: {
    cluster: string;
    answer: NonNullable<SharedLine['parts'][0]['answer']>;
    reason: string | null;
  }[];
}

/** One review for these of a rollout's clusters, hop by hop. */
export async function reviewOf<Thread extends { length: number }>(
  tx: TeamTransaction,
  rollout: Rollout,
  reach: Reach,
  people: People,
  threads: ThreadReader<Thread>,
): Promise<RolloutLine<Thread>[]> {
  const { lines, decisions } = await sharedLinesOf(tx, clustersIn(rollout, reach));
  const firsts = lines.map(({ parts: [{ stops, key }] }) => ({ hop: stops[0].hop, key }));
  const plans = await storedPlans(tx, [...new Set(firsts.map(({ hop }) => hop.planId))]);
  const [hopIds, keys] = [firsts.map(({ hop }) => hop.id), firsts.map(({ key }) => key)];
  const where = Prisma.sql`("hopId", key) IN (SELECT * FROM unnest(${hopIds}::text[], ${keys}::text[]))`;
  const rows = await rowsOf(tx, plans, people, { lines: where, threads, mostEvidence: 1 });
  const read = new Map(rows.flatMap((own) => own.lines).map((line) => [`${line.hopId} ${line.key}`, line]));

  const names = new Map(clustersOf(rollout).map(({ id, name }) => [id, name]));
  return lines
    .flatMap((shared) => {
      const [{ stops, key }] = shared.parts;
      const line = read.get(`${stops[0].hop.id} ${key}`);
      const earlier = decisions.ofClusters(shared.changeId).flatMap(({ clusterId, answer, reason }) => {
        const cluster = names.get(clusterId ?? '');
        const isAhead = shared.parts.some((part) =>
          part.stops.some(({ hop }) => hop.clusterId === clusterId),
        );
        return cluster && !isAhead ? { cluster, answer, reason } : [];
      });
      return line ? { line, earlier, ...shared } : [];
    })
    .sort((a, b) => compareHopNames(a.hop, b.hop) || a.rank - b.rank || spreadOf(b) - spreadOf(a));
}

/** Blockers come first, and of those the most widespread. */
function spreadOf({ parts }: SharedLine): number {
  return parts.filter(({ finding }) => finding?.blocks).length;
}
