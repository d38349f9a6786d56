import type { KnownReleases } from '@/lib/catalog/releases/known';
import type { Cluster } from '@/lib/inventory/queries';
import { goesBackwards } from '@/lib/kubernetes/range';
import { compareVersions, formatVersion, version, type Version } from '@/lib/kubernetes/version';
import { whyNotTarget } from '@/lib/plans/targets';
import { groupBy } from '@/lib/platform/collections';
import { Refusal } from '@/lib/platform/errors';
import { counted, listed } from '@/lib/platform/wording';
import type { Rollout } from './model';
import { MOST_CLUSTERS, type WaveInput } from './schema';
import { clustersOf } from './waves';

interface Surroundings {
  fleet: Cluster[];
  /** The team's other open rollouts. */
  others: Rollout[];
  known: KnownReleases;
  /** The ids of the clusters that are on their way to this target already. They may have passed it since. */
  staying: Set<string>;
}

/** Gives each wave's cluster ids. Refuses, naming them, whichever clusters can't be in it. */
export function checkLayout(to: Version, waves: WaveInput[], around: Surroundings): string[][] {
  const byName = new Map(around.fleet.map((cluster) => [cluster.name, cluster]));
  const names = waves.flatMap(({ clusters }) => clusters);
  if (names.length === 0) throw new Refusal('invalid', 'Choose at least one cluster.');
  if (names.length > MOST_CLUSTERS) throw new Refusal('too-large', 'A rollout has at most 1,000 clusters.');
  const clusters = [...new Set(names)].flatMap((name) => byName.get(name) ?? []);
  const joining = clusters.filter(({ id }) => !around.staying.has(id));
  const ahead = joining.filter((cluster) => goesBackwards({ from: version(cluster.version), to }));
  const behind = joining.find((cluster) => compareVersions(version(cluster.version), to) < 0);

  const problems = [
    about(doubled(waves.map(({ name }) => name)), (some) => `More than one wave is called ${some}.`),
    about(
      waves.flatMap(({ name, clusters: own }) => (own.length === 0 ? name : [])),
      (some) => `There is no cluster in ${some}. Add one, or remove the wave.`,
    ),
    about(
      [...new Set(names.filter((name) => !byName.has(name)))],
      (some) => `The team has no cluster called ${some}.`,
    ),
    about(doubled(names), (some) => `A cluster can be in one wave only, and once: ${some}.`),
    about(
      clusters.flatMap(({ name, archived }) => (archived ? name : [])),
      (some) => `An archived cluster can't be upgraded. Restore ${some} first.`,
    ),
    about(
      ahead.map((cluster) => `${cluster.name} (${cluster.version})`),
      (some) => `${formatVersion(to)} is below the version of ${some}.`,
    ),
    behind && whyNotTarget(behind.name, version(behind.version), to, around.known),
    outOfOrder(waves),
  ].filter((problem) => !!problem);
  if (problems.length > 0) throw new Refusal('invalid', problems.join(' '));

  refuseTaken(joining, around.others);
  return waves.map((wave) => wave.clusters.flatMap((name) => byName.get(name)?.id ?? []));
}

/** That would let the next wave go early with no reason on record. It goes by clusters, since a wave can be replaced by a new one. */
export function refuseShorterSoaks({ waves: before }: Rollout, waves: WaveInput[]): void {
  for (const [place, { name, state, soakDays, clusters }] of before.entries()) {
    const next = before.slice(place).find((wave) => wave.state === 'waiting');
    if (state !== 'soaking' || !next) continue;
    const heirs = waves.filter((wave) => clusters.some((cluster) => wave.clusters.includes(cluster.name)));
    if (heirs.some((wave) => wave.soakDays >= soakDays)) continue;
    throw new Refusal(
      'conflict',
      `${name} is soaking, so it keeps its ${counted(soakDays, 'day')}. To go sooner, start ${next.name} early with a reason.`,
    );
  }
}

/** A cluster that has arrived is free for the next rollout, while others are still on their way in this one. */
export function takenBy(rollouts: Rollout[]): Map<string, Rollout> {
  return new Map(
    rollouts.flatMap((rollout) =>
      clustersOf(rollout).flatMap(({ id, state }) => (state === 'arrived' ? [] : [[id, rollout] as const])),
    ),
  );
}

function refuseTaken(clusters: Cluster[], others: Rollout[]): void {
  const taken = takenBy(others);
  const problems = [...groupBy(clusters, ({ id }) => taken.get(id))].flatMap(([rollout, some]) =>
    rollout ? `Take ${listed(some.map(({ name }) => name))} out of the rollout “${rollout.name}” first.` : [],
  );
  if (problems.length > 0)
    throw new Refusal('conflict', `A cluster is in one rollout at a time. ${problems.join(' ')}`);
}

function outOfOrder(waves: WaveInput[]): string | undefined {
  const dated = waves.flatMap(({ name, start }) => (start ? { name, start } : []));
  const at = dated.findIndex(({ start }, index) => start < (dated[index - 1]?.start ?? ''));
  return at < 0
    ? undefined
    : `${dated[at]?.name} can't start before ${dated[at - 1]?.name}, which it follows.`;
}

function doubled(names: string[]): string[] {
  return [...groupBy(names, (name) => name)].flatMap(([name, all]) => (all.length > 1 ? name : []));
}

function about(names: string[], sentence: (names: string) => string): string | null {
  return names.length > 0 ? sentence(listed(names, 20)) : null;
}
