import type { Sighting } from '../model';
import { isFailing, type Insight } from './model';

export type WithInsight<Each extends Sighting = Sighting> = Each & { insight: Insight };

export function isInsight<Each extends Sighting>(sighting: Each): sighting is WithInsight<Each> {
  return sighting.insight !== undefined;
}

/** One sighting of each insight: by when EKS ran it, and else the last one given. */
export function latestInsights<Each extends WithInsight>(sightings: Each[]): Each[] {
  const latest = new Map<string, Each>();
  for (const next of sightings) {
    const known = latest.get(next.object);
    const [then = '', now = then] = [known?.insight.refreshedAt, next.insight.refreshedAt];
    latest.set(next.object, !known ? next : now < then ? after(next, known) : after(known, next));
  }
  return [...latest.values()];
}

/** Only a pass takes a failure back, and only new details replace the old. */
function after<Each extends WithInsight>(older: Each, newer: Each): Each {
  const { insight } = newer;
  if (!isFailing(older.insight) || insight.status === 'passing' || insight.details) return newer;
  if (insight.status === 'unknown') return older;
  return { ...newer, insight: { ...insight, details: older.insight.details } };
}
