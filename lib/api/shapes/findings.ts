import * as z from 'zod';
import { count, named, optionalText, personShape, text, texts } from './common';

export const verdictShape = z.enum(['blocked', 'incomplete', 'attention', 'clear']);
export const stateShape = z.enum(['open', 'dismissed', 'fixed', 'lapsed']);

export const evidenceShape = named(
  'Evidence',
  z.object({ object: text, source: text, file: text, detail: text }),
);

export const notCheckedShape = named('NotChecked', z.object({ area: text, reason: text }));

export const uncheckedCount = count.describe('How many clusters have no snapshot, or only an outdated one.');

export const findingShape = named(
  'Finding',
  z.object({
    id: text,
    key: text.describe('The same in every report that finds the same thing.'),
    entryId: optionalText,
    type: z.enum([
      'api',
      'flag',
      'featureGate',
      'admissionPlugin',
      'configVersion',
      'skew',
      'addon',
      'advisory',
      'hazard',
    ]),
    severity: z.enum(['blocker', 'warning']),
    name: text,
    component: optionalText,
    breaksIn: text,
    hop: optionalText.describe('The minor of the hop before which to deal with it.'),
    prs: z.array(count),
    summary: text,
    fix: text,
    evidence: z.array(evidenceShape),
    state: stateShape,
    accepted: z.boolean().describe('A warning that someone put on the checklist.'),
    fingerprint: text.describe('Stands for the objects that it names.'),
    dismissal: z.object({ by: personShape, at: z.date(), reason: text }).nullable(),
  }),
);

const findings = z.array(findingShape);

export const reportShape = named(
  'Report',
  z.object({
    from: text,
    to: text.describe("The open plan's target, or else the newest minor that there is data for."),
    verdict: verdictShape,
    findings: findings.describe('What is open on the way to `to`.'),
    checked: texts,
    notChecked: z.array(notCheckedShape),
    later: findings.describe('What is open beyond `to`.'),
    dismissed: findings,
    fixed: findings,
    takenAt: z.date().nullable().describe('Null: the cluster has no snapshot.'),
    url: text.describe("The cluster's page."),
  }),
);

export const snapshotShape = named(
  'Snapshot',
  z.object({
    version: optionalText,
    complete: z.boolean(),
    files: z.array(
      z.object({ name: text, readAs: optionalText.describe('Null: not understood.'), objects: count }),
    ),
    gaps: z.array(z.object({ cause: text, file: text, line: count.nullable(), reason: text })),
    raised: texts.describe('The summaries of the findings that it raised.'),
    fixed: texts,
  }),
);
