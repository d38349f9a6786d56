import type { Slot } from '@/lib/discussion/decisions';
import { answerIn, slotIn } from '@/lib/discussion/listed';
import { isUnresolved } from '@/lib/findings/verdict';
import type { HopHead } from '@/lib/plans/model';
import type { ListedLine } from '@/lib/plans/view/listed';
import type { Answer } from '@/lib/platform/database/types';
import { isMove, linesAmong, wordsFor } from '@/lib/review/folds';
import type { LeftOutReason } from '@/lib/review/model';
import { LEAST_SETTLED_FIRST, settles, standingOf } from '@/lib/review/standing';

/** A line in its place on the page. */
export interface Line extends ListedLine {
  /** The heading that it stands under. */
  group: string;
  /** Its hop is closed. */
  isFrozen: boolean;
  /** Those that it folds. It then has no discussion of its own, and a finding only if it is an add-on's move. */
  entries?: Line[];
}

type Hop = Pick<HopHead, 'id' | 'from' | 'to' | 'closedAt'>;

export const LEFT_OUT: Record<LeftOutReason, { count: string; group: string }> = {
  skim: { count: 'worth a skim', group: 'Worth a skim, and needing no answer' },
  unchecked: {
    count: 'removed settings, not checked',
    group: 'Removed flags and gates that no snapshot could check',
  },
  'ruled-out': { count: 'ruled out by a snapshot', group: 'Looked for in a snapshot, and not found' },
  unused: { count: 'about unused features', group: 'About a feature that a snapshot shows to be unused' },
  authors: { count: 'for plug-in authors', group: 'For those who write plug-ins, drivers and clients' },
  'later-patch': {
    count: 'fixed by the target patch',
    group: 'Regressions that the patch which this hop ends on is free of',
  },
  distribution: { count: 'not for this kind of cluster', group: 'For another kind of cluster' },
  passed: {
    count: 'left from an upgrade outside the plan',
    group: 'Undecided when the cluster was upgraded outside the plan',
  },
  'moved-off': {
    count: 'ended, and upgraded on the way',
    group: 'Old releases of add-ons and runtimes, which this plan upgrades',
  },
  'already-in': { count: 'already in', group: 'Already in the version that the hop starts from' },
};

/** The lines of these hops under their headings: the short list, or those that were left out for one reason. */
export function arranged(lines: ListedLine[], hops: Hop[], leftOut: LeftOutReason | undefined): Line[] {
  const placeOf = (line: ListedLine, hop: Hop): [rank: number, group: string] => {
    if (leftOut) return [0, LEFT_OUT[leftOut].group];
    if (isMove(line.fold)) return [0, `Add-ons to upgrade for ${hop.to}`];
    if (line.finding) return [0, `Found on the cluster, before ${hop.to}`];
    return line.carriedFrom ? [1, 'Left from before'] : [2, `Changes from ${hop.from} to ${hop.to}`];
  };
  const all = hops.flatMap((hop) =>
    lines
      .filter((line) => line.hopId === hop.id && line.leftOut === leftOut)
      .map((line) => ({ line, hop, place: placeOf(line, hop) })),
  );
  // A line that a closed hop left open stands in the current one too.
  const latest = new Map(all.map((each) => [each.line.id, each]));
  return all
    .filter((each) => latest.get(each.line.id) === each)
    .sort((a, b) => a.place[0] - b.place[0])
    .map(({ line, hop, place: [, group] }) => ({ ...line, group, isFrozen: !!hop.closedAt }));
}

/** The lines that these rows make. */
export function folded(rows: Line[]): Line[] {
  return linesAmong(rows).map((all) => {
    const [first] = all;
    const { id, hopId, subject, fold, group, isFrozen } = first;
    if (!fold || all.length === 1) return first;
    const entries = all.filter(({ finding }) => !finding);
    return {
      ...{ id: `fold-${id}`, hopId, subject, fold, group, isFrozen, entries },
      headline: wordsFor(fold, entries.length).title,
      place: first.place,
      spread: first.spread,
      ...all.find(({ finding }) => finding),
      urgent: entries.some(({ urgent }) => urgent) || undefined,
      isNew: entries.some(({ isNew }) => isNew) || undefined,
    };
  });
}

/** The rows that an answer to a line goes to. While some of a fold's entries are undecided, the others keep their answers. */
export function answeredBy(line: Line, answer: Answer | null): Line[] {
  const undecided = line.entries?.filter((entry) => !isDecided(entry)) ?? [];
  return answer && undecided.length > 0 ? undecided : (line.entries ?? [line]);
}

/** The place of the first line that asks for something. */
export function firstToShow(lines: Line[]): number {
  return Math.max(
    0,
    lines.findIndex((line) => (line.finding && isUnresolved(line.finding)) || !isDecided(line)),
  );
}

/** The answer to show as chosen. One that is asked again, or that a finding contradicts, is not. */
export function answerOf({ finding, discussion, entries }: Line): Answer | null {
  if (!entries) return standingOf(finding, answerIn(discussion));
  const answers = entries.map(answerOf);
  return LEAST_SETTLED_FIRST.find((answer) => answers.includes(answer)) ?? null;
}

export function isDecided(line: Line): boolean {
  return settles(answerOf(line));
}

/** Whether an answer can be given as it stands. Ruling out a finding is a dismissal, which needs a reason. */
export function takes({ finding, discussion, entries, isFrozen }: Line, answer: Answer | null): boolean {
  if (!finding || entries || isFrozen) return !isFrozen;
  if (!isUnresolved(finding) || finding.blocks || finding.isMove || answer === 'unaffected') return false;
  return answer !== 'unsure' || !!discussion;
}

/** Where an answer to it goes. Under a cluster's own answer, one for the team would change nothing that is shown. */
export function slotOf(
  { discussion }: Line,
  clusterId: string,
  forCluster = false,
): (Slot & { clusterId: string | null }) | null {
  if (!discussion) return null;
  return forCluster || discussion.decision?.forCluster
    ? { ...slotIn(discussion, 'cluster'), clusterId }
    : { ...slotIn(discussion, 'team'), clusterId: null };
}
