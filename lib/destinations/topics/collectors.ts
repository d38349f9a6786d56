import { collectorsOf } from '@/lib/inventory/collectors';
import type { Cluster } from '@/lib/inventory/queries';
import { dayOf, formatDay } from '@/lib/platform/dates';
import type { Fact, Topic } from './model';
import { grouped, namesOf, pageOf, where, which } from './words';

interface Quiet extends Fact {
  cluster: Cluster;
  lastPushAt: Date;
}

export const collectors: Topic<Quiet> = {
  isStanding: true,

  async facts({ tx, clusters, now }) {
    return (await collectorsOf(tx, now)).flatMap(({ clusterId, lastPushAt, isQuiet }) => {
      const cluster = clusters.get(clusterId);
      return cluster && isQuiet ? { key: `${clusterId} ${lastPushAt.getTime()}`, cluster, lastPushAt } : [];
    });
  },

  tell: (fresh, { team }) => ({
    title: `The ${fresh.length > 1 ? 'collectors' : 'collector'} of ${where(fresh)} went quiet`,
    items: grouped(fresh, ({ lastPushAt }) => dayOf(lastPushAt)).map((group) => {
      const day = dayOf(group[0].lastPushAt);
      const text = `The last push of ${which(group)} came on ${formatDay(day)}.`;
      return { id: day, text, url: pageOf(team, group), clusters: namesOf(group) };
    }),
    advice:
      'What changes there now goes unseen. Read the log of the last job, and check that its token is still valid.',
    url: pageOf(team, fresh, 'quiet'),
  }),
};
