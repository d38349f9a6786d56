import type { Tone } from '@/components/ui/badge';
import type { FindingChanges, SnapshotOutcome } from '@/lib/findings/model';
import { version as parse } from '@/lib/kubernetes/version';

const CHANGES: Record<keyof FindingChanges, { label: string; tone: Tone }> = {
  raised: { label: 'New', tone: 'warning' },
  reopened: { label: 'Reopened', tone: 'danger' },
  fixed: { label: 'Fixed', tone: 'success' },
  unconfirmed: { label: 'Unconfirmed', tone: 'warning' },
  lapsed: { label: 'Lapsed', tone: 'neutral' },
};

/** What a snapshot did to findings, each said once. */
export function changesOf(outcome: FindingChanges): { label: string; tone: Tone; summaries: string[] }[] {
  const raised = outcome.raised.filter((summary) => !outcome.reopened.includes(summary));
  return (Object.keys(CHANGES) as (keyof FindingChanges)[])
    .map((kind) => ({ ...CHANGES[kind], summaries: { ...outcome, raised }[kind] }))
    .filter(({ summaries }) => summaries.length > 0);
}

/** It took the cluster back a minor or on by several, as another cluster's dump would. */
export function isSurprising({ version, movedFrom }: SnapshotOutcome): boolean {
  return !!version && !!movedFrom && ![0, 1].includes(parse(version).minor - parse(movedFrom).minor);
}

/** What is to be said of a snapshot besides its findings. */
export function remarkOn(outcome: SnapshotOutcome): string | null {
  const { effect, version, movedFrom } = outcome;
  if (effect === 'older')
    return 'It looks older than what is known here, so it changes nothing. If it is new, and only lacks what you deleted, use the script or collect, which say when they ran.';
  if (effect === 'lower-version')
    return `It shows ${version}, below an earlier snapshot, and nothing proves it newer, so it changes nothing.`;
  const moved = movedFrom && `It changed the version from ${movedFrom} to ${version}.`;
  if (effect === 'went-back') return `It shows a lower version, but is provably newer. ${moved ?? ''}`.trim();
  return isSurprising(outcome) ? `${moved} If it is another cluster's, remove it.` : moved;
}
