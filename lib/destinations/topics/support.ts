import { supportWindows } from '@/lib/catalog/releases/queries';
import { supportOn, windowOf } from '@/lib/catalog/releases/support';
import type { Cluster } from '@/lib/inventory/queries';
import { version } from '@/lib/kubernetes/version';
import { dayOf, formatDay, type Day } from '@/lib/platform/dates';
import { counted } from '@/lib/platform/wording';
import { DISTRIBUTIONS } from '@/lib/products/distributions';
import type { Fact, Topic } from './model';
import { grouped, namesOf, pageOf, where, which } from './words';

const NOTICE_DAYS = [7, 30, 90];

interface Ending extends Fact {
  cluster: Cluster;
  minor: string;
  /** Such as `Extended support for EKS 1.32`. */
  what: string;
  until: Day;
  daysLeft: number;
}

export const support: Topic<Ending> = {
  isStanding: true,

  async facts({ tx, clusters, now }) {
    const windows = await supportWindows(tx);
    return [...clusters.values()].flatMap((cluster) => {
      const { calendar, label } = DISTRIBUTIONS[cluster.distribution];
      const dates = windowOf(windows, calendar, version(cluster.version));
      const { state, until, daysLeft } = supportOn(dates, dayOf(now));
      if (!dates || !until || daysLeft === null || state === 'ended') return [];
      const notice = NOTICE_DAYS.find((days) => daysLeft <= days);
      const period =
        state === 'extended' ? 'Extended support' : dates.extendedEndsOn ? 'Standard support' : 'Support';
      const what = `${period} for ${calendar === 'upstream' ? 'Kubernetes' : label} ${dates.minor}`;
      return notice
        ? { key: `${cluster.id} ${what} ${notice}`, cluster, minor: dates.minor, what, until, daysLeft }
        : [];
    });
  },

  tell(fresh, { team }) {
    const groups = grouped(fresh, ({ what }) => what).sort(([a], [b]) => a.daysLeft - b.daysLeft);
    const days = fresh.map(({ daysLeft }) => daysLeft);
    const [soonest, last] = [Math.min(...days), Math.max(...days)];
    return {
      title: `Support ends ${soonest === last ? inDays(last) : `within ${counted(last, 'day')}`} for ${where(fresh)}`,
      items: groups.map((group) => {
        const [{ minor, what, until, daysLeft }] = group;
        const text = `${what} ends ${inDays(daysLeft)}, on ${formatDay(until)}: ${which(group)}.`;
        return { id: minor, text, url: pageOf(team, group), clusters: namesOf(group) };
      }),
      advice: 'Plan the upgrade so that it is signed off before then.',
      url: pageOf(team, fresh),
    };
  },
};

function inDays(days: number): string {
  return days === 0 ? 'today' : `in ${counted(days, 'day')}`;
}
