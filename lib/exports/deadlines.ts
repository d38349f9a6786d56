import { byName } from '@/lib/inventory/queries';
import { isToDo, STATUS_LABELS } from '@/lib/plans/progress';
import { groupBy } from '@/lib/platform/collections';
import type { Day } from '@/lib/platform/dates';
import { withQuery } from '@/lib/platform/paths';
import { listed } from '@/lib/platform/wording';
import { DISTRIBUTIONS } from '@/lib/products/distributions';
import type { SupportDates } from '@/lib/products/model';
import type { ExportDocument, ExportedCluster } from './model';
import { hopTitle, itemNotes, planPhrase } from './sentences';

export interface Deadline {
  /** The same in every export, so that a calendar moves the event instead of adding another. */
  id: string;
  day: Day;
  summary: string;
  lines: (string | null)[];
  url?: string;
}

interface EndOfSupport extends Pick<Deadline, 'id' | 'day' | 'summary'> {
  /** The cluster is not on that minor yet. */
  isTarget: boolean;
}

export function deadlinesOf(cluster: ExportedCluster): Deadline[] {
  const { id, name, version, owner, url } = cluster;
  const lines = [`Now on ${version}`, planPhrase(cluster), owner && `Owner: ${owner}`];
  return [
    ...endsOfSupport(cluster).map((end) => ({
      ...{ id: `${end.id}-${id}`, day: end.day, lines, url },
      summary: `${name}: ${summaryOf(end)}`,
    })),
    ...dueDates(cluster),
  ];
}

/** Each once, with the clusters that it concerns. */
export function sharedEndsOfSupport({ clusters, url }: Pick<ExportDocument, 'clusters' | 'url'>): Deadline[] {
  const ends = clusters
    .toSorted(byName)
    .flatMap((cluster) => endsOfSupport(cluster).map((end) => ({ ...end, cluster })));
  const byId = groupBy(ends, ({ id, cluster }) => `${id}-${DISTRIBUTIONS[cluster.distribution].calendar}`);
  return [...byId].map(([id, alike]) => {
    const end = alike.find(({ isTarget }) => !isTarget) ?? (alike[0] as EndOfSupport);
    const lines = [false, true].map((isTarget) => {
      const names = alike.flatMap((one) => (one.isTarget === isTarget ? one.cluster.name : []));
      return names.length > 0 ? `${isTarget ? 'Going there' : 'On it'}: ${listed(names, Infinity)}` : null;
    });
    return { id, day: end.day, summary: summaryOf(end), lines, url };
  });
}

function summaryOf({ summary, isTarget }: EndOfSupport): string {
  return isTarget ? `${summary} (the target)` : summary;
}

function endsOfSupport({ distribution, support, plan }: ExportedCluster): EndOfSupport[] {
  const { managed, label } = DISTRIBUTIONS[distribution];
  const endsOf = (dates: SupportDates, isTarget: boolean): EndOfSupport[] =>
    Object.entries({ support: dates.endsOn, 'extended support': dates.extendedEndsOn }).flatMap(
      ([kind, day]) => {
        const summary = `${kind} ends for ${managed ? label : 'Kubernetes'} ${dates.minor}`;
        return day ? { id: `${kind.replace(' ', '-')}-${dates.minor}`, day, summary, isTarget } : [];
      },
    );
  // A finished plan's target is the minor that the cluster is on.
  const target = plan?.status === 'open' && plan.support?.minor !== support?.minor ? plan.support : null;
  return [...(support ? endsOf(support, false) : []), ...(target ? endsOf(target, true) : [])];
}

export function dueDates({ name, plan }: ExportedCluster): Deadline[] {
  // An item that was carried on is one event, that of its latest copy.
  const events = (plan?.hops ?? []).flatMap((hop) =>
    hop.items.flatMap((item) => {
      const settled = item.status === 'done' || item.status === 'skipped';
      const stands = settled || isToDo(hop);
      if (!plan || !item.due || !item.applies || !stands) return [];
      return {
        id: `item-${item.originId}`,
        day: item.due,
        summary: `${name}: ${item.title.replaceAll('`', '')}${item.status === 'open' ? '' : ` (${STATUS_LABELS[item.status].toLowerCase()})`}`,
        lines: [hopTitle(hop), itemNotes(item)],
        url: withQuery(plan.url, { hop: hop.to }),
      };
    }),
  );
  return [...new Map(events.map((event) => [event.id, event])).values()];
}
