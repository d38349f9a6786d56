import { isInsight, type WithInsight } from '@/lib/inventory/snapshot/insights/latest';
import type { Insight } from '@/lib/inventory/snapshot/insights/model';
import { version } from '@/lib/kubernetes/version';
import { dayOf, formatDay } from '@/lib/platform/dates';
import { OTHER_TOPIC, TOPICS, type Topic } from '@/lib/products/eks/insights';
import { evidenceOf } from '../evidence';
import type { Evidence } from '../model';
import { oncePerRun } from '../once';

/** The insights that bear on the way from here. One for a minor that the cluster has reached is history. */
export const insightsAhead = oncePerRun(({ inventory, from, fromIsGuess }): WithInsight[] =>
  inventory.sightings
    .filter(isInsight)
    .filter(({ insight: { category } }) => category !== 'rollback')
    .filter(({ insight: { minor } }) => !minor || fromIsGuess || version(minor).minor > from.minor),
);

export function topicOf({ title, category }: Insight): Topic {
  return (category === 'upgrade' && TOPICS.find((topic) => topic.title.test(title))) || OTHER_TOPIC;
}

export function onDay(time: string | undefined): string {
  return time ? ` on ${formatDay(dayOf(new Date(time)))}` : '';
}

/** Evidence from an insight's details, which may be older than its status. With no `object`, it is of the insight itself. */
export function detailEvidence(sighting: WithInsight, object: string | undefined, detail: string): Evidence {
  const at = sighting.insight.details?.refreshedAt;
  const evidence = evidenceOf(sighting, `${detail}, as EKS found${onDay(at)}`);
  const isOlder = at && evidence.lastSeenAt && at < evidence.lastSeenAt;
  return { ...evidence, ...(object && { object }), ...(isOlder && { lastSeenAt: at }) };
}
