import { version } from '@/lib/kubernetes/version';
import { DAY_MS } from '@/lib/platform/dates';
import { latestInsights, type WithInsight } from '../snapshot/insights/latest';
import { isFailing } from '../snapshot/insights/model';
import type { Seen } from '../snapshot/model';
import { FRESH_DAYS, type DatedSighting } from './model';

type Dated = WithInsight<DatedSighting>;

/**
 * An insight dates from when EKS ran it, whenever it is uploaded. A list may be filtered and doesn't say so, so one that
 * is missing has not passed. It leaves once the cluster has reached its minor, or EKS has run the others for a month without it.
 */
export function addUpInsights(
  before: Dated[],
  shown: Dated[],
  seen: Seen,
): { kept: Dated[]; lapsed: Dated[] } {
  const dated = shown.map((each): Dated => {
    const { refreshedAt = seen.at } = each.insight;
    const at = refreshedAt < seen.at ? refreshedAt : seen.at;
    return { ...each, insight: { ...each.insight, refreshedAt: at }, seen: { ...each.seen, at } };
  });
  const lastRun = dated.reduce((last, each) => Math.max(last, Date.parse(each.seen.at)), 0);
  const hasLeft = ({ insight, seen: { at, snapshot } }: Dated): boolean => {
    if (snapshot === seen.snapshot) return false;
    if (insight.minor && version(insight.minor).minor <= version(seen.on).minor) return true;
    // An old pass says nothing, and must not keep a cluster from being clear.
    const until = isFailing(insight) ? lastRun : Date.parse(seen.at);
    return until - Date.parse(at) > FRESH_DAYS * DAY_MS;
  };
  const all = latestInsights([...before, ...dated]);
  return { kept: all.filter((each) => !hasLeft(each)), lapsed: all.filter(hasLeft) };
}
