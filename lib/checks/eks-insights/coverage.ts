import { isOld } from '@/lib/inventory/over-time/freshness';
import type { WithInsight } from '@/lib/inventory/snapshot/insights/latest';
import { isFailing } from '@/lib/inventory/snapshot/insights/model';
import { counted, listed } from '@/lib/platform/wording';
import { insightsCommand } from '@/lib/products/eks/insights';
import { blind, checked, unchecked, type Area, type AreaCoverage, type Missable } from '../coverage';
import type { CheckInput } from '../model';
import { isOnTheWay } from '../route';
import { insightsAhead, onDay, topicOf } from './ahead';

const COMMAND = insightsCommand('aws', '"$CLUSTER"');

const titlesOf = (sightings: WithInsight[]): string =>
  listed(
    sightings.map(({ insight }) => `"${insight.title}"`),
    4,
  );

const READ: Area<WithInsight[]> = {
  id: 'eks-insights',
  source: 'insight',
  title: (sightings) => counted(sightings.length, 'EKS insight'),
};

const OLD: Missable<WithInsight[]> = {
  id: 'old-eks-insights',
  title: () => 'EKS insights',
  reason: ([first]) => `Stale: EKS ran them${onDay(first?.insight.refreshedAt)}. Fetch them again.`,
};

const UNKNOWN: Missable<WithInsight[]> = {
  id: 'unknown-eks-insights',
  title: () => 'EKS insights with no result',
  reason: (sightings) =>
    `EKS could not tell whether the cluster passes ${titlesOf(sightings)}. Run \`aws eks start-insights-refresh\`, and fetch them again.`,
};

const SUMMARIES: Missable<WithInsight[]> = {
  id: 'eks-insight-details',
  title: () => 'Details of EKS insights',
  reason: (sightings) =>
    `The list doesn't say what fails ${titlesOf(sightings)}. \`aws eks describe-insight\` does: \`${COMMAND}\`.`,
};

/** No cluster has to give insights, so nothing is said where there are none. */
export function coverageOf(input: CheckInput): AreaCoverage[] {
  const all = insightsAhead(input);
  // A cluster's stored snapshots go stale by themselves.
  const old = all.filter(
    ({ seen, insight: { refreshedAt } }) =>
      !seen && refreshedAt && isOld(new Date(refreshedAt), new Date(input.today)),
  );
  const unknown = all.filter(({ insight }) => insight.status === 'unknown');
  const summaries = all.filter(
    ({ insight }) =>
      isFailing(insight) &&
      (!insight.details || (insight.details.refreshedAt ?? '~') < (insight.refreshedAt ?? '')),
  );
  const mayHideBlocker = summaries.some(
    ({ insight }) => topicOf(insight).type === 'api' && !!insight.minor && isOnTheWay(insight.minor, input),
  );
  const read = all.filter((each) => ![old, unknown, summaries].some((some) => some.includes(each)));
  return [
    checked(READ, read),
    unchecked(OLD, old),
    unchecked(UNKNOWN, unknown),
    (mayHideBlocker ? blind : unchecked)(SUMMARIES, summaries),
  ].filter(({ details }) => (details as WithInsight[]).length > 0);
}
