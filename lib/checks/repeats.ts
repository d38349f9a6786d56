import { version } from '@/lib/kubernetes/version';
import type { Check, Finding } from './model';

/** Makes one finding of two that say the same: the other check's, with the evidence of both and the graver severity. */
export function withoutRepeats(findings: Finding[], { id, repeats }: Check): Finding[] {
  if (!repeats) return findings;
  const others = findings.filter(({ checkId }) => checkId !== id);
  const alone: Finding[] = [];
  for (const own of findings.filter(({ checkId }) => checkId === id)) {
    // A blocker must not move to a later hop.
    const [first] = others
      .filter(
        (other) =>
          other.key === own.key ||
          (repeats(own, other) && !(own.severity === 'blocker' && rank(other) > rank(own))),
      )
      .sort((a, b) => rank(a) - rank(b));
    if (first) others[others.indexOf(first)] = joined(first, own);
    else alone.push(own);
  }
  return [...others, ...alone];
}

function rank({ hop }: Finding): number {
  return hop === null ? 10_000 : version(hop).minor;
}

function joined(finding: Finding, repeat: Finding): Finding {
  const both = { ...finding, evidence: [...finding.evidence, ...repeat.evidence] };
  if (finding.severity === 'blocker' || repeat.severity === 'warning') return both;
  return {
    ...both,
    ...(finding.sharedKey && { sharedKey: `${finding.sharedKey} ${repeat.key}` }),
    severity: 'blocker',
    summary: `${finding.summary} ${repeat.summary}`,
  };
}
