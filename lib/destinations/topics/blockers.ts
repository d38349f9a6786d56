import { gistsOf, unresolvedIn, type Unresolved } from '@/lib/findings/across-fleet';
import { isBefore } from '@/lib/findings/verdict';
import type { Cluster } from '@/lib/inventory/queries';
import { compareVersions, version } from '@/lib/kubernetes/version';
import { counted } from '@/lib/platform/wording';
import type { Fact, Topic } from './model';
import { grouped, namesOf, pageOf, where, which } from './words';

interface Blocking extends Fact {
  cluster: Cluster;
  /** Null: the fact is that the cluster has been checked at all. */
  finding: Unresolved | null;
}

/** Those that the fleet counts. One that is unconfirmed for a while, or beyond a plan's target, isn't new when it is back. */
export const blockers: Topic<Blocking> = {
  async facts({ tx, clusters, health }) {
    const found = await unresolvedIn(tx);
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

  async tell(fresh, { tx, team }) {
    const blocking = fresh
      .flatMap(({ cluster, finding }) => (finding?.hop ? { ...finding, cluster, hop: finding.hop } : []))
      .sort((a, b) => compareVersions(version(a.hop), version(b.hop)));
    if (blocking.length === 0) return null;
    const groups = grouped(blocking, ({ key }) => key);
    const gists = await gistsOf(
      tx,
      groups.map(([{ id }]) => id),
    );
    const names = namesOf(blocking);
    const items = groups.flatMap((group) => {
      const [{ id, key, hop, cluster }] = group;
      const gist = gists.get(id);
      if (!gist) return [];
      const { summary, action, object, others } = gist;
      // What it counts and names is one cluster's.
      const place =
        names.length === 1
          ? ''
          : group.length === 1
            ? `On ${cluster.name}: `
            : `On ${which(group)}, as on ${cluster.name}: `;
      const text = `${place}${summary} Seen in \`${object}\`${others > 0 ? ` and ${others} more` : ''}. Before ${hop}: ${action}.`;
      return { id: key, text, url: pageOf(team, group, 'blocked'), clusters: namesOf(group) };
    });

    const first = fresh.filter(({ finding }) => !finding);
    const firstNames = new Set(namesOf(first));
    return {
      title: names.every((name) => firstNames.has(name))
        ? `The first check of ${where(first)} found ${counted(groups.length, 'blocker')}${first.length > names.length ? `, on ${where(blocking)}` : ''}`
        : `${counted(groups.length, 'new blocker')} on ${where(blocking)}`,
      items,
      advice: 'Fix each before its hop, or dismiss it with a reason.',
      url: pageOf(team, blocking, 'blocked'),
    };
  },
};
