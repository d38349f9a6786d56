import { readMarks, type ThreadMark } from '@/lib/discussion/threads';
import { healthOf, isUnseen } from '@/lib/findings/across-fleet';
import { listedLine, type ListedLine } from '@/lib/plans/view/listed';
import { groupBy } from '@/lib/platform/collections';
import { counted } from '@/lib/platform/wording';
import type { People } from '@/lib/teams/members';
import type { TeamTransaction } from '@/lib/teams/scope';
import { gapsOnTheWay } from './gaps';
import type { Part } from './lines';
import { placesIn } from './listed';
import type { Reach, Rollout } from './model';
import { reviewOf, type RolloutLine } from './review';
import { clustersIn } from './waves';

/** A rollout's review as a browser holds it. Clusters go by their places. */
export interface ListedReview {
  lines: ListedSharedLine[];
  unchecked: number[];
  gaps: string[];
}

/** The row of the cluster on which it asks the most, under the shared line's id and its hop's name. */
export interface ListedSharedLine extends ListedLine, Pick<RolloutLine<never>, 'revision' | 'earlier'> {
  source: { planId: string; hopId: string; key: string; cluster: number };
  variants: (Pick<Part, 'answer' | 'isOwn'> & { found: Found | null; clusters: number[] })[];
}

type Found = 'blocker' | 'warning' | 'dismissed';

export async function listedReview(
  tx: TeamTransaction,
  rollout: Rollout,
  reach: Reach,
  people: People,
): Promise<ListedReview> {
  const [health, placeOf] = [await healthOf(tx), placesIn(rollout)];
  return {
    lines: (await reviewOf(tx, rollout, reach, people, readMarks)).map((line) => listed(line, placeOf)),
    gaps: await gapsOnTheWay(tx, clustersIn(rollout, reach), rollout.target),
    unchecked: clustersIn(rollout, reach).flatMap(({ id, state }) =>
      state !== 'arrived' && isUnseen(health.get(id)) ? placeOf({ clusterId: id }) : [],
    ),
  };
}

function listed(
  { id, hop, line, parts, revision, fingerprint, earlier }: RolloutLine<ThreadMark>,
  placeOf: ReturnType<typeof placesIn>,
): ListedSharedLine {
  const [row, [first]] = [listedLine(line), parts];
  const [{ hop: source }] = first.stops;
  const alike = groupBy(parts, (part) =>
    part.finding || part.isOwn ? `${part.answer} ${part.isOwn} ${foundIn(part)}` : part.answer,
  );
  const variants = [...alike.values()].map((some) => {
    const [one] = some as [Part];
    const clusters = distinct(some.map(({ stops }) => stops.map(({ hop }) => placeOf(hop))));
    return { answer: one.answer, isOwn: one.isOwn, found: foundIn(one), clusters };
  });
  const countOf = (some: typeof variants): number => distinct(some.map(({ clusters }) => clusters)).length;
  const [all, alikeFirst] = [counted(countOf(variants), 'cluster'), countOf(variants.slice(0, 1))];
  const blocked = row.finding?.blocks ? 0 : countOf(variants.filter(({ found }) => found === 'blocker'));
  return {
    ...row,
    ...{ id, hopId: hop, revision, earlier, variants, carriedFrom: undefined },
    finding: row.finding && { ...row.finding, fingerprint },
    spread: blocked
      ? `A blocker on ${blocked} of ${all}, and open on ${alikeFirst} more`
      : variants.length > 1
        ? `${alikeFirst} of ${all}`
        : all,
    source: { planId: source.planId, hopId: source.id, key: first.key, cluster: placeOf(source) },
  };
}

/** `flat` takes several times as long. */
function distinct(lists: number[][]): number[] {
  return [...new Set(Array<number>().concat(...lists))];
}

function foundIn({ finding }: Part): Found | null {
  if (!finding) return null;
  return finding.state === 'dismissed' ? 'dismissed' : finding.blocks ? 'blocker' : 'warning';
}
