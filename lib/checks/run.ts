import { formatVersion, version } from '@/lib/kubernetes/version';
import * as index from '.';
import { blindSpots, partsLeftOut } from './blind-spots';
import { checked, unchecked, type AreaCoverage, type Missable, type Need } from './coverage';
import { findingsOfOther, withoutOtherClusters } from './definitions';
import { withDoubts } from './doubts';
import { hasUnreadParts } from './facts';
import {
  FINDING_TYPES,
  type Check,
  type CheckInput,
  type CheckRun,
  type Finding,
  type Verdict,
} from './model';
import { withoutRepeats } from './repeats';
import { targetOf, withPatch } from './route';

export const CHECKS: Check[] = Object.values(index).sort(
  (a, b) => FINDING_TYPES.indexOf(a.types[0]) - FINDING_TYPES.indexOf(b.types[0]) || (a.id < b.id ? -1 : 1),
);

const NEWER_CHECKS: Missable<string[]> = {
  id: 'newer-checks',
  title: () => 'newer checks',
  reason: (ids) =>
    `An older Pilotage read this snapshot, and kept nothing for ${ids.join(', ')}. Take a new one.`,
};

/**
 * What stands between a cluster and its target, what was checked, and what was not. `caveats` are what the caller could
 * not establish, such as the starting version.
 */
export function runChecks(given: CheckInput, caveats: AreaCoverage[] = []): CheckRun {
  const hops = given.hops.map((hop) => withPatch(hop, given.from));
  const { own: input, others } = withoutOtherClusters({ ...given, hops });
  const results = resultsOf(CHECKS, input);
  const findings = inOrder([
    ...results.findings,
    ...others.flatMap((other) => findingsOfOther(other, resultsOf(CHECKS, other.input).findings)),
  ]);
  const coverage = [...blindSpots(input), ...caveats, ...partsLeftOut(input), ...results.coverage];
  return {
    from: formatVersion(given.from),
    to: formatVersion(targetOf(given)),
    verdict: verdictOf(findings, coverage),
    findings,
    coverage,
    questions: results.questions,
    undecided: results.undecided,
    addons: results.addons,
  };
}

export function resultsOf(checks: Check[], input: CheckInput): Omit<CheckRun, 'from' | 'to' | 'verdict'> {
  const tooNew = checks.filter((check) => isTooNew(check, input.inventory));
  const reported = new Set<string>();
  const coverOnce = (need: Need): AreaCoverage[] => {
    const details = reported.has(need.id) ? null : need.cover(input);
    if (!details) return [];
    reported.add(need.id);
    return [(details.isMet ? checked : unchecked)(need, details)];
  };
  const results = checks
    .filter((check) => !tooNew.includes(check))
    .map((check) => {
      const { findings, coverage = [], questions = [], undecided = [], addons = [] } = check.run(input);
      return {
        findings: findings.map((found) => ({ ...withDoubts(found), checkId: check.id })),
        coverage: [...check.needs.flatMap(coverOnce), ...coverage],
        questions,
        undecided,
        addons,
      };
    });
  const skipped =
    tooNew.length > 0
      ? [
          unchecked(
            NEWER_CHECKS,
            tooNew.map(({ id }) => id),
          ),
        ]
      : [];
  return {
    findings: checks.reduce(
      withoutRepeats,
      results.flatMap(({ findings }) => findings),
    ),
    coverage: [...results.flatMap(({ coverage }) => coverage), ...skipped],
    questions: results.flatMap(({ questions }) => questions),
    undecided: results.flatMap(({ undecided }) => undecided),
    addons: results.flatMap(({ addons }) => addons),
  };
}

/**
 * The built-in entries on the way that were looked for and not found, so that nobody has to decide on them. A
 * component's settings are seen whole. Objects are not: `-n foo` looks just like `-A`, so their absence counts only
 * where the listing of their kind is known to be complete.
 */
export function ruledOutBy({ findings, coverage }: CheckRun, input: CheckInput): string[] {
  if (hasUnreadParts(input.inventory)) return [];
  const found = new Set(findings.map(({ entryId }) => entryId));
  return CHECKS.filter((check) => !isTooNew(check, input.inventory))
    .flatMap((check) => check.looksFor?.(input, coverage) ?? [])
    .filter((id) => !found.has(id));
}

export function isTooNew({ extractor, needsOnlyLive }: Check, inventory: CheckInput['inventory']): boolean {
  return extractor > ((needsOnlyLive && inventory.liveExtractor) || inventory.extractor);
}

function verdictOf(findings: Finding[], coverage: AreaCoverage[]): Verdict {
  if (findings.some(({ severity }) => severity === 'blocker')) return 'blocked';
  if (coverage.some(({ state }) => state === 'blind')) return 'incomplete';
  return findings.length > 0 || coverage.some(({ state }) => state !== 'checked') ? 'attention' : 'clear';
}

/** By hop, blockers first, and one for each key. */
function inOrder(findings: Finding[]): Finding[] {
  const rank = ({ hop, severity }: Finding): number =>
    (hop === null ? 10_000 : version(hop).minor) * 2 + (severity === 'blocker' ? 0 : 1);
  return [...new Map(findings.map((finding) => [finding.key, finding])).values()].sort(
    (a, b) => rank(a) - rank(b) || (a.key < b.key ? -1 : 1),
  );
}
