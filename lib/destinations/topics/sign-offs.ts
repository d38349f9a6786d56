import type { Cluster } from '@/lib/inventory/queries';
import { DAY_MS } from '@/lib/platform/dates';
import { paths } from '@/lib/platform/paths';
import { listed } from '@/lib/platform/wording';
import { People } from '@/lib/teams/members';
import type { Fact, Topic } from './model';
import { grouped, namesOf, where, which } from './words';

/** For a destination that was paused meanwhile. */
const NEWS_DAYS = 7;

interface SignOff extends Fact {
  cluster: Cluster;
  planId: string;
  by: string;
  reached: string;
  note: string | null;
  looseEnds: string | null;
}

export const signOffs: Topic<SignOff> = {
  async facts({ tx, clusters, now }) {
    const people = await People.of(tx);
    const hops = await tx.hop.findMany({
      where: { signedOffAt: { gt: new Date(now.getTime() - NEWS_DAYS * DAY_MS) } },
      omit: { record: true, counts: true },
      include: { plan: { select: { clusterId: true } } },
      orderBy: { signedOffAt: 'asc' },
    });
    return hops.flatMap(({ id, plan, planId, reached, signedOffAt, signedOffById, ...hop }) => {
      const cluster = clusters.get(plan.clusterId);
      if (!cluster || !reached || !signedOffById) return [];
      const [key, by] = [`${id} ${signedOffAt?.getTime()}`, people.get(signedOffById).name];
      return { key, cluster, planId, by, reached, note: hop.signOffNote, looseEnds: hop.signedOffWith };
    });
  },

  tell(fresh, { team }) {
    const pageOf = ([{ planId }, ...others]: typeof fresh): string =>
      others.every((other) => other.planId === planId) ? paths.plan(team, planId) : paths.team(team);
    const versions = [...new Set(fresh.map(({ reached }) => reached))];
    return {
      title: `Signed off at ${listed(versions, 3)}: ${where(fresh)}`,
      items: grouped(fresh, ({ by, reached, note }) => [by, reached, note].join()).map((group) => {
        const [{ by, reached, note, looseEnds }] = group;
        const open = group.filter((one) => one.looseEnds);
        const left = group.length === 1 ? `, with ${looseEnds}` : `, with work left open on ${where(open)}`;
        const text = `${by} signed off ${which(group)} at ${reached}${open.length > 0 ? left : ''}.${note ? ` “${note}”` : ''}`;
        return { id: reached, text, url: pageOf(group), clusters: namesOf(group) };
      }),
      advice: 'Take a new snapshot, so that what comes next is checked against what runs now.',
      url: pageOf(fresh),
    };
  },
};
