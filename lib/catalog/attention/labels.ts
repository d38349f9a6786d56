import * as z from 'zod';
import v129 from './labels/1.29.json';
import v130 from './labels/1.30.json';
import v131 from './labels/1.31.json';
import v132 from './labels/1.32.json';
import v133 from './labels/1.33.json';
import v134 from './labels/1.34.json';
import v135 from './labels/1.35.json';
import v136 from './labels/1.36.json';
import { AUDIENCES, REASONS, type Audience, type Reason } from './model';

/** `decide`: an operator must decide on it. `check`: one plausibly would. */
export type Label = { tier: 'decide' | 'check'; reason: Reason; audience: Audience } | { tier: 'routine' };

const FILES: Record<string, unknown> = {
  '1.29': v129,
  '1.30': v130,
  '1.31': v131,
  '1.32': v132,
  '1.33': v133,
  '1.34': v134,
  '1.35': v135,
  '1.36': v136,
};

export const LABELLED_MINORS = Object.keys(FILES);

const assessments = z.record(
  z.string().regex(/^\d+$/),
  z.tuple([z.enum(Object.keys(REASONS) as Reason[]), z.enum(Object.keys(AUDIENCES) as Audience[])]),
);

const labelFile = z.strictObject({
  labelledBy: z.literal('model'),
  decide: assessments,
  check: assessments,
  routine: z.array(z.int().positive()),
});

const WEIGHT = { routine: 0, check: 1, decide: 2 };

let byPr: Map<number, Label> | undefined;

/** The weightiest label of a note's PRs. Null unless one is flagged or every one is labelled routine. */
export function labelOf(prs: readonly number[]): Label | null {
  const labels = (byPr ??= loadLabels());
  const known = prs.flatMap((pr) => labels.get(pr) ?? []);
  const [label] = known.toSorted((a, b) => WEIGHT[b.tier] - WEIGHT[a.tier]);
  if (!label || (label.tier === 'routine' && known.length < prs.length)) return null;
  return label;
}

function loadLabels(): Map<number, Label> {
  const files = Object.values(FILES).map((file) => labelFile.parse(file));
  const labels = new Map<number, Label>();
  // A PR can be in several minors' files. Lighter tiers go in first, so that the weightiest stays.
  for (const pr of files.flatMap((file) => file.routine)) labels.set(pr, { tier: 'routine' });
  for (const tier of ['check', 'decide'] as const) {
    for (const [pr, [reason, audience]] of files.flatMap((file) => Object.entries(file[tier]))) {
      labels.set(Number(pr), { tier, reason, audience });
    }
  }
  return labels;
}
