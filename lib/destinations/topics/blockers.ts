import { healthOf, unresolvedIn } from '@/lib/findings/across-fleet';
import { isBefore } from '@/lib/findings/verdict';
import type { Cluster } from '@/lib/inventory/queries';
import { compareVersions, version } from '@/lib/kubernetes/version';
import { counted } from '@/lib/platform/wording';
import type { Fact, Topic } from './model';
import { grouped, namesOf, pageOf, where, which } from './words';

interface Blocking extends Fact {
  cluster: Cluster;
  /** Null: the fact is that the cluster has been checked at all. */
  finding: { key: string; summary: string; hop: string | null } | null;
}

/** Those that the fleet counts. One that is unconfirmed for a while, or beyond a plan's target, isn't new when it is back. */
export const blockers: Topic<Blocking> = {
  async facts(tx, { clusters }) {
    const [health, found] = [await healthOf(tx), await unresolvedIn(tx)];
    return [...clusters.values()].flatMap((cluster) => {
      const to = health.get(cluster.id)?.to;
      if (!to) return [];
      const facts = (found.get(cluster.id) ?? []).map((finding) => ({
        ...{ key: finding.id, cluster, finding },
        isDormant: !finding.isBlocker || !isBefore(finding, to),
      }));
      return [{ key: cluster.id, cluster, finding: null }, ...facts];
    });
  },

  tell(fresh, { team }) {
    const blocking = fresh.flatMap(({ cluster, finding }) => (finding ? { cluster, ...finding } : []));
    if (blocking.length === 0) return null;
    const first = fresh.filter(({ finding }) => !finding);
    const firstNames = new Set(namesOf(first));
    const groups = grouped(
      blocking.sort((a, b) => compareVersions(version(a.hop ?? '1.0'), version(b.hop ?? '1.0'))),
      ({ key }) => key,
    );
    const isOnOne = namesOf(blocking).length === 1;
    return {
      title: namesOf(blocking).every((name) => firstNames.has(name))
        ? `The first check of ${where(first)} found ${counted(groups.length, 'blocker')}${first.length > 1 ? `, on ${where(blocking)}` : ''}`
        : `${counted(groups.length, 'new blocker')} on ${where(blocking)}`,
      items: groups.map((group) => {
        const [{ key, summary, hop, cluster }] = group;
        // A summary counts and names what its own cluster has.
        const isAlike = group.every((other) => other.summary === summary);
        const place = isOnOne
          ? ''
          : isAlike
            ? ` on ${which(group)}`
            : ` on ${which(group)}, as on ${cluster.name}`;
        return {
          id: key,
          text: `Before ${hop}${place}: ${summary}`,
          url: pageOf(team, group, 'blocked'),
          clusters: namesOf(group),
        };
      }),
      advice:
        'Fix each before its hop, or dismiss it with a reason. Its evidence and fix are on the cluster’s page.',
      url: pageOf(team, blocking, 'blocked'),
    };
  },
};
