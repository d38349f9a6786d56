import { unchecked, type AreaCoverage, type Missable } from '@/lib/checks/coverage';
import type { NotChecked } from '@/lib/checks/model';
import { isOld, whyStale, type Age } from '@/lib/inventory/over-time/freshness';
import type { DatedInventory } from '@/lib/inventory/over-time/model';
import type { SourceKind } from '@/lib/inventory/snapshot/model';
import { groupBy } from '@/lib/platform/collections';
import { dayOf, formatDay } from '@/lib/platform/dates';
import { listed } from '@/lib/platform/wording';
import type { Coverage } from './model';

export const NO_SNAPSHOT: NotChecked = {
  area: 'What runs on the cluster',
  reason: 'It has no snapshot, so nothing here comes from the cluster itself. Add one on its page.',
};

const COLLECT = 'Run `pilotage collect`, or the dump command.';

const SOURCES: Record<SourceKind, { title: string; renew: string }> = {
  live: { title: 'Older objects', renew: COLLECT },
  'nodes-table': { title: 'Older nodes', renew: COLLECT },
  'managed-fields': {
    title: 'Who writes to objects',
    renew: 'Dump them again with `--show-managed-fields`.',
  },
  metrics: { title: 'API callers', renew: "Add the API server's metrics again." },
  insight: { title: 'EKS insights', renew: "Fetch them again, with the command on the cluster's page." },
  'node-file': { title: "Nodes' files", renew: "Add a current node's." },
  helm: { title: 'Helm releases', renew: 'Add all their manifests again, as complete.' },
  manifest: { title: 'Manifests', renew: 'Add all of them again, as complete.' },
};

const SINCE: Missable<{ outdatedOn: string | null; takenAt: Date }> = {
  id: 'later-changes',
  title: () => 'Changes since the last snapshot',
  reason: ({ outdatedOn, takenAt }) =>
    outdatedOn
      ? `It shows the cluster on ${outdatedOn}, before its last hop. Take a new one.`
      : `It dates from ${formatDay(dayOf(takenAt))}. Take a new one.`,
};

function staleArea(source: SourceKind): Missable<{ ages: Age[]; clusterVersion: string; now: Date }> {
  const { title, renew } = SOURCES[source];
  return {
    id: `stale-${source}`,
    source,
    title: () => title,
    reason: ({ ages, clusterVersion, now }) => `${lastSeen(ages, clusterVersion, now)} ${renew}`,
  };
}

/** The areas that keep their findings, but can no longer give "clear". `isStale`: that is so of most of the cluster. */
export function stalenessOf(
  { ages, outdatedOn }: Pick<Coverage, 'ages' | 'outdatedOn'>,
  takenAt: Date,
  clusterVersion: string,
  now = new Date(),
): { isStale: boolean; areas: AreaCoverage[] } {
  const whole = unchecked(SINCE, { outdatedOn, takenAt });
  if (outdatedOn) return { isStale: true, areas: [whole] };
  const isStale = isOld(takenAt, now);
  const stale = ages.filter((age) => whyStale(age, clusterVersion, now));
  const staleKinds = new Set(stale.flatMap(({ source, kind }) => (source === 'live' ? kind : [])));
  const apart = stale.filter(({ source, kind }) => source !== 'managed-fields' || !staleKinds.has(kind));
  const areas = [...groupBy(apart, ({ source }) => source)]
    .filter(([source]) => !(isStale && source === 'live'))
    .map(([source, same]) => unchecked(staleArea(source), { ages: same, clusterVersion, now }));
  return { isStale, areas: isStale ? [whole, ...areas] : areas };
}

function lastSeen(ages: Age[], clusterVersion: string, now: Date): string {
  const oldest = ages.reduce((a, b) => (a.at < b.at ? a : b));
  const kinds = listed(ages.flatMap(({ kind }) => kind || []).sort(), 4);
  const hop =
    whyStale(oldest, clusterVersion, now) === 'upgraded' ? `, when the cluster was on ${oldest.on}` : '';
  return `Stale: ${kinds ? `some or all of ${kinds} ` : ''}last seen on ${formatDay(dayOf(new Date(oldest.at)))}${hop}.`;
}

const MISSING: Missable<string[]> = {
  id: 'missing-objects',
  title: () => 'Objects that went missing',
  reason: (kinds) =>
    `Later uploads lack some of ${listed(kinds, 4)}, and nothing proves that they are gone. It takes a complete listing. ${COLLECT}`,
};

export function doubtsOf({ doubted }: DatedInventory): AreaCoverage[] {
  const kinds = [...new Set(doubted.map(({ kind }) => kind))].sort();
  return kinds.length > 0 ? [unchecked(MISSING, kinds)] : [];
}
