import { isFailing } from '@/lib/inventory/snapshot/insights/model';
import { endOfLifeKey } from '../addons/keys';
import type { Check } from '../model';
import { insightsAhead } from './ahead';
import { coverageOf } from './coverage';
import { findingsOf, keyOf } from './findings';

/** What EKS's own checks of a cluster have found. */
export const eksInsights: Check = {
  id: 'eks-insights',
  types: ['hazard', 'api', 'skew', 'addon'],
  extractor: 1,
  needs: [],
  run(input) {
    const failing = insightsAhead(input).filter(({ insight }) => isFailing(insight));
    const findings = failing.flatMap((sighting) => findingsOf(sighting, input));
    return {
      findings,
      coverage: coverageOf(input),
      // One that gives way to its details, or to another check's finding, is not fixed by that.
      undecided: [...failing.map(({ insight }) => keyOf(insight)), ...findings.map(({ key }) => key)],
    };
  },
  repeats: (own, other) =>
    own.type === 'api'
      ? other.type === 'api' && other.breaksIn === own.breaksIn
      : other.name === own.name && other.key !== endOfLifeKey(own.name),
};
