import type { Exposure } from '@/lib/checks/advisories/exposure';
import { exposedIn } from '@/lib/findings/exposed';
import type { Cluster } from '@/lib/inventory/queries';
import { compareVersions, version } from '@/lib/kubernetes/version';
import { paths, withQuery } from '@/lib/platform/paths';
import { counted, listed } from '@/lib/platform/wording';
import type { Fact, Topic } from './model';
import { grouped, namesOf, pageOf, where, which } from './words';

interface Exposed extends Fact {
  cluster: Cluster;
  /** Null: the fact is that the cluster is known, with or without a snapshot. */
  exposure: Exposure | null;
  /** The advisory came out after the cluster was added. */
  isRecent: boolean;
}

/** What a cluster is exposed to when it is added, or first seen, is on the screen of whoever did that, and is no news. */
export const advisories: Topic<Exposed> = {
  async facts({ tx, clusters, health }) {
    const exposedOf = await exposedIn(tx, [...clusters.keys()]);
    const added = await tx.cluster.findMany({ select: { id: true, createdAt: true } });
    const entries = await tx.entry.findMany({
      where: { type: 'advisory' },
      select: { id: true, firstSeenAt: true },
    });
    const firstSeen = new Map(entries.map(({ id, firstSeenAt }) => [id, firstSeenAt]));
    return added.flatMap(({ id, createdAt }) => {
      const cluster = clusters.get(id);
      if (!cluster) return [];
      const facts = exposedOf(cluster).advisories.map((exposure) => ({
        ...{ key: `${id} ${exposure.cve}`, cluster, exposure },
        isRecent: (firstSeen.get(exposure.cve) ?? createdAt) > createdAt,
      }));
      return [{ key: `${id} ${health.has(id)}`, cluster, exposure: null, isRecent: false }, ...facts];
    });
  },

  tell(fresh, { team }) {
    const newcomers = new Set(fresh.flatMap(({ cluster, exposure }) => (exposure ? [] : cluster)));
    const exposed = fresh.flatMap(({ cluster, exposure, isRecent }) =>
      exposure && (isRecent || !newcomers.has(cluster)) ? { cluster, ...exposure } : [],
    );
    const groups = grouped(exposed, ({ cve }) => cve);
    const items = groups.map((group) => {
      const [{ cve, title, severity }] = group;
      const [sure, possible] = [group.filter(({ doubt }) => !doubt), group.filter(({ doubt }) => doubt)];
      const fixes = [...new Set(group.flatMap(({ fixedIn }) => fixedIn ?? []))];
      fixes.sort((a, b) => compareVersions(version(a), version(b)));
      const sentences = [
        `${cve}${severity ? ` (${severity})` : ''}: ${title.replace(/\.$/, '')}.`,
        sure.length > 0 && `Exposed: ${which(sure)}.`,
        possible.length > 0 && `May be exposed: ${which(possible)}.`,
        fixes.length > 0 ? `Fixed in ${listed(fixes)}.` : 'No release fixes it yet.',
      ];
      const url = withQuery(paths.entry(cve), { team });
      return { id: cve, text: sentences.filter(Boolean).join(' '), url, clusters: namesOf(group) };
    });
    const [first, second] = items;
    if (!first) return null;
    const touched = exposed.filter(({ doubt }) => !doubt);
    const others = namesOf(exposed).length - namesOf(touched).length;
    const reach =
      touched.length === 0
        ? `may touch ${where(exposed)}`
        : `${second ? 'touch' : 'touches'} ${where(touched)}${others > 0 ? `, and may touch ${others} more` : ''}`;
    return {
      title: `${second ? counted(items.length, 'advisory', 'advisories') : first.id} ${reach}`,
      items,
      advice: 'Read who is affected, and plan a patch upgrade where it applies.',
      url: second ? pageOf(team, exposed) : first.url,
    };
  },
};
