import { formatMinor } from '@/lib/kubernetes/version';
import { groupBy } from '@/lib/platform/collections';
import { SOME } from '@/lib/platform/wording';
import { distinctEvidence, evidenceOf } from '../evidence';
import type { Case, Check, CheckInput, Found } from '../model';
import { hopFor } from '../route';
import { blockingBudgets } from './budgets';
import { loneDatabases } from './databases';
import { brokenConversions, unavailableApis, unservedStoredVersions } from './extensions';
import { frozenPools, undisruptable } from './karpenter';
import { ADMISSION, coverageOf, DRAINS } from './needs';
import { localVolumes, onlyNode, unreadyNodes } from './nodes';
import { overlappingBudgets } from './overlaps';
import type { Doubt, Problem, Rule } from './problem';
import { scenesIn, type Scene } from './scene';
import { closedWebhooks } from './webhooks';
import { workloadWarnings } from './workloads';

const RULES: Rule[] = [
  blockingBudgets,
  overlappingBudgets,
  loneDatabases,
  frozenPools,
  undisruptable,
  unreadyNodes,
  onlyNode,
  localVolumes,
  workloadWarnings,
  closedWebhooks,
  unavailableApis,
  brokenConversions,
  unservedStoredVersions,
];

/** What stalls any upgrade, whatever its versions: drains that hang, and webhooks and APIs that refuse its writes. */
export const readiness: Check = {
  id: 'readiness',
  types: ['readiness'],
  extractor: 2,
  needsOnlyLive: true,
  needs: [DRAINS, ADMISSION],
  run(input) {
    const results = resultsIn(input);
    const problems = results.filter((each): each is Problem => !('lacks' in each));
    const doubts = results.filter((each): each is Doubt => 'lacks' in each);
    return {
      findings: Array.from(groupBy(problems, ({ key }) => key).values(), (same) => findingOf(same, input)),
      coverage: coverageOf(doubts),
      undecided: [...new Set(doubts.map(({ key }) => `readiness:${key}`))],
    };
  },
};

function resultsIn(input: CheckInput): (Problem | Doubt)[] {
  const { live, written, isDeployed } = scenesIn(input.inventory);
  const inManifests = RULES.flatMap((rule) => rule(written, input))
    .filter(({ subject }) => !isDeployed(subject))
    .map((each) => ('lacks' in each || isAsWritten(each, live) ? each : { ...each, stops: false }));
  return [...RULES.flatMap((rule) => rule(live, input)), ...inManifests];
}

/** Whether nothing suggests that the cluster differs from these manifests. What its listing lacks has yet to be applied. */
function isAsWritten({ subject, related = [] }: Problem, live: Scene): boolean {
  const isDoubted = [subject, ...related.map(([sighting]) => sighting)].some(({ doubt }) => doubt);
  return !isDoubted && !subject.profile?.overlaid && !live.listingOf(subject.kind);
}

/** It falls before the next hop, and so before each later one for as long as it holds. */
function findingOf(problems: Problem[], input: CheckInput): Found {
  const minorOf = ({ minor }: Problem): number => minor ?? input.hops[0]?.minor ?? input.from.minor + 1;
  const ordered = problems.toSorted(
    (a, b) => Number(!!b.stops) - Number(!!a.stops) || minorOf(a) - minorOf(b),
  );
  const worst = ordered[0] as Problem;
  const hop = hopFor(minorOf(worst), input);
  const words = worst.words(new Set(problems.map(({ subject }) => subject.object)).size);
  const summary = worst.words(SOME).summary.replace(/^some/, 'Some');
  const stopping = problems.filter(({ stops }) => stops);
  const objects = stopping
    .flatMap(({ subject, related = [] }) => [subject, ...related.map(([each]) => each)])
    .map(({ object }) => object);
  const apart: Case[] = worst.stops
    ? [
        { objects, summary },
        { summary, severity: 'warning' },
      ]
    : [{ summary }];
  return {
    key: `readiness:${worst.key}`,
    entryId: null,
    type: 'readiness',
    severity: worst.stops && hop !== null ? 'blocker' : 'warning',
    component: null,
    breaksIn: formatMinor({ major: 1, minor: minorOf(worst), patch: null }),
    hop,
    prs: [],
    ...words,
    ...(summary !== words.summary && { apart }),
    evidence: distinctEvidence([
      ...ordered.map(({ subject, detail }) => evidenceOf(subject, detail)),
      ...ordered.flatMap(({ related = [] }) =>
        related.map(([sighting, detail]) => evidenceOf(sighting, detail)),
      ),
    ]),
  };
}
