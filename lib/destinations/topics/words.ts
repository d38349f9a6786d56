import { byName, type Cluster } from '@/lib/inventory/queries';
import type { Concern } from '@/lib/plans/concerns';
import { groupBy } from '@/lib/platform/collections';
import { paths, withQuery } from '@/lib/platform/paths';
import { counted, listed } from '@/lib/platform/wording';

type OnClusters = { cluster: Cluster }[];

export function namesOf(facts: OnClusters): string[] {
  const clusters = [...new Set(facts.map(({ cluster }) => cluster))];
  return clusters.sort(byName).map(({ name }) => name);
}

/** `prod-eu`, or `300 clusters`. */
export function where(facts: OnClusters): string {
  const names = namesOf(facts);
  return names.length > 2 ? counted(names.length, 'cluster') : listed(names);
}

/** `dev, prod-eu and 298 more`. */
export function which(facts: OnClusters): string {
  return listed(namesOf(facts), 4);
}

/** The one cluster's page, or else the fleet's. */
export function pageOf(team: string, facts: OnClusters, concern?: Concern): string {
  const [only, other] = namesOf(facts);
  return only && !other ? paths.cluster(team, only) : withQuery(paths.team(team), { concern });
}

/** The largest group first. */
export function grouped<T>(facts: T[], keyOf: (fact: T) => string): [T, ...T[]][] {
  return ([...groupBy(facts, keyOf).values()] as [T, ...T[]][]).sort((a, b) => b.length - a.length);
}
