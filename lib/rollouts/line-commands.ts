import { recordDecisions } from '@/lib/discussion/decide';
import type { Decisions } from '@/lib/discussion/decisions';
import type { DecisionInput } from '@/lib/discussion/schema';
import {
  liftLatestDismissal,
  recordAcceptance,
  recordDismissal,
  type FindingChange,
} from '@/lib/findings/commands';
import { isUnresolved } from '@/lib/findings/verdict';
import { undoably } from '@/lib/plans/decide';
import { Refusal } from '@/lib/platform/errors';
import { requireRevision } from '@/lib/platform/revisions';
import type { TeamScope, TeamTransaction } from '@/lib/teams/scope';
import type { Receipt } from '@/lib/teams/undo';
import { sharedLinesOf, type Part, type SharedLine } from './lines';
import type { InRollout, LineAnswer, LineDismissal } from './schema';
import { requireUncancelled } from './stored';
import { clustersIn } from './waves';

/**
 * For all clusters it is the team's answer, and a cluster keeps one of its own unless that is "not sure". For a wave or some
 * clusters it is each one's own. No answer closes a finding. The receipt has each line's new revision.
 */
export async function answerLines(scope: TeamScope, input: LineAnswer): Promise<Receipt> {
  const { answer, reason } = input;
  const revisions: Receipt['revisions'] = {};
  const { undoId } = await undoably(scope, async (tx) => {
    const { lines, decisions } = await requireLines(tx, input, input.lineIds);
    const slots = lines.map((line) => slotsOf(line, input, decisions));
    const made = await recordDecisions(
      tx,
      scope,
      lines.flatMap(({ id }, index) =>
        (slots[index] ?? []).map((slot) => ({
          ...slot,
          answer,
          reason,
          withMove: input.withMove?.includes(id),
        })),
      ),
    );
    const seen = lines.reduce((sum, line) => sum + line.revision, 0);
    if (made.length > 0) requireRevision(seen, input.revision, 'this decision');
    for (const [index, { id, revision }] of lines.entries()) {
      const entryIds = new Set(slots[index]?.map(({ entryId }) => entryId));
      revisions[id] = revision + made.filter(({ entryId }) => entryIds.has(entryId)).length;
    }

    const accepted: FindingChange[] = [];
    for (const finding of lines.filter(({ changeId }) => !changeId).flatMap(findingsOf)) {
      if (finding.blocks || !isUnresolved(finding)) continue;
      const wanted = { findingId: finding.id, accepted: answer === 'affects' };
      if (wanted.accepted !== finding.accepted) accepted.push(...(await recordAcceptance(tx, scope, wanted)));
    }
    return [...made, ...accepted];
  });
  return { undoId, revisions };
}

/** Dismisses the line's finding on each of the clusters. With a null `reason`, takes that back. */
export function dismissLine(scope: TeamScope, input: LineDismissal): Promise<Receipt> {
  const { reason, fingerprint } = input;
  return undoably(scope, async (tx) => {
    const [line] = (await requireLines(tx, input, [input.lineId])).lines as [SharedLine];
    if (fingerprint && fingerprint !== line.fingerprint)
      throw new Refusal(
        'conflict',
        'A snapshot or a teammate changed this finding just now. Look at it, then try again.',
      );
    const findings = findingsOf(line);
    if (findings.length === 0) throw new Refusal('invalid', 'No snapshot shows this. Answer it instead.');
    const changes: FindingChange[] = [];
    for (const finding of findings) {
      const findingId = finding.id;
      if (!reason) changes.push(...(await liftLatestDismissal(tx, scope, { findingId })));
      else if (isUnresolved(finding))
        changes.push(...(await recordDismissal(tx, scope, { findingId, reason })));
    }
    return changes;
  });
}

/** Of those that share their answers, one stands for all. */
function findingsOf({ parts }: SharedLine): NonNullable<Part['finding']>[] {
  const all = parts.flatMap(({ finding }) => finding ?? []);
  return [...new Map(all.map((finding) => [finding.sharedKey ?? finding.id, finding])).values()];
}

function slotsOf(
  { changeId, parts }: SharedLine,
  { waveId, clusters, answer }: LineAnswer,
  decisions: Decisions,
): Pick<DecisionInput, 'entryId' | 'clusterId'>[] {
  const entry = { id: parts[0].entryId ?? '', changeId: changeId ?? '' };
  if (!changeId) return [];
  const isForAll = !waveId && !clusters;
  const own = parts.filter((part) => !isForAll || (part.isOwn && part.answer === 'unsure' && answer));
  const clusterIds = own.flatMap(({ stops }) => stops.map(({ cluster }) => cluster.id));
  return [...(isForAll ? [null] : []), ...new Set(clusterIds)].map((clusterId) => ({
    entryId: decisions.slotOf(entry, clusterId).entryId,
    clusterId,
  }));
}

async function requireLines(
  tx: TeamTransaction,
  where: InRollout,
  ids: string[],
): ReturnType<typeof sharedLinesOf> {
  const clusters = clustersIn(await requireUncancelled(tx, where.rolloutId), where);
  const { lines, decisions } = await sharedLinesOf(tx, clusters, where.hop);
  const wanted = lines.filter(({ id }) => ids.includes(id));
  if (wanted.length < new Set(ids).size)
    throw new Refusal('not-found', 'There is no such line, or it no longer applies to these clusters.');
  return { lines: wanted, decisions };
}
