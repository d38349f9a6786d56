import { knownReleases } from '@/lib/catalog/releases/known';
import { allClusters } from '@/lib/inventory/queries';
import { compareVersions, formatVersion, sameMinor, version, type Version } from '@/lib/kubernetes/version';
import { planClusters } from '@/lib/plans/commands';
import { openPlans } from '@/lib/plans/queries';
import { changeTarget, setPatchHop } from '@/lib/plans/targeting';
import { Refusal } from '@/lib/platform/errors';
import { recordEvent } from '@/lib/platform/events';
import { requireRevision } from '@/lib/platform/revisions';
import type { TeamScope, TeamTransaction } from '@/lib/teams/scope';
import { checkLayout, refuseShorterSoaks } from './layout';
import type { Rollout } from './model';
import type { Arrangement, Cancellation, EarlyStart, RolloutInput, WaveInput } from './schema';
import { openRollouts, requireRollout, requireUncancelled } from './stored';
import { clustersOf, requireWave } from './waves';

/** Makes or adopts each cluster's plan. Gives the rollout's id. */
export async function createRollout(scope: TeamScope, { name, to, waves }: RolloutInput): Promise<string> {
  const { teamId, userId } = scope;
  const id = await scope.write('work', async (tx) => {
    const [target, clusterIds] = [formatVersion(to), await clustersFor(tx, to, waves, null)];
    const { id: rolloutId } = await tx.rollout.create({
      data: { teamId, name, target, createdById: userId },
    });
    await storeWaves(tx, teamId, { id: rolloutId, waves: [] }, waves, clusterIds);
    await recordEvent(tx, scope, 'rollout.created', { rolloutId, data: { to: target } });
    return rolloutId;
  });
  await planRollout(scope, id);
  return id;
}

/** `waves` replaces them all, which is how clusters join, leave and move. One that leaves keeps its plan. */
export async function arrangeRollout(scope: TeamScope, input: Arrangement): Promise<void> {
  const { rolloutId } = input;
  await scope.write('work', async (tx) => {
    const rollout = await requireUncancelled(tx, rolloutId);
    requireRevision(rollout.revision, input.revision, 'this rollout');
    const { name = rollout.name, to = version(rollout.target), waves } = input;
    const present = rollout.waves
      .filter(({ clusters }) => clusters.length > 0)
      .map((wave) => ({ ...wave, clusters: wave.clusters.map((cluster) => cluster.name) }));
    const clusterIds = await clustersFor(tx, to, waves ?? present, rollout);
    if (waves && formatVersion(to) === rollout.target) refuseShorterSoaks(rollout, waves);
    await tx.rollout.update({
      where: { id: rolloutId },
      data: { name, target: formatVersion(to), revision: { increment: 1 } },
    });
    if (waves) await storeWaves(tx, scope.teamId, rollout, waves, clusterIds);
    const [before, after] = [clustersOf(rollout).map(({ id }) => id), clusterIds.flat()];
    await recordEvent(tx, scope, 'rollout.changed', {
      rolloutId,
      data: {
        ...(formatVersion(to) !== rollout.target && { to: formatVersion(to) }),
        joined: after.filter((id) => !before.includes(id)),
        left: before.filter((id) => !after.includes(id)),
      },
    });
  });
  await planRollout(scope, rolloutId);
}

/** Gives a plan to each cluster that has none, and extends those that stop short. One that goes further only gains a patch hop that it lacks. */
export async function planRollout(scope: TeamScope, id: string): Promise<void> {
  scope.require('work');
  const [rollout, plans] = await scope.read(
    async (tx) => [await requireUncancelled(tx, id), await openPlans(tx)] as const,
  );
  const to = version(rollout.target);
  const planOf = new Map(plans.map((plan) => [plan.clusterId, plan]));
  const clusterIds: string[] = [];
  for (const cluster of clustersOf(rollout).filter(({ state }) => state !== 'arrived')) {
    const plan = planOf.get(cluster.id);
    if (!plan) clusterIds.push(cluster.id);
    else if (stopsShort(version(plan.target), to)) await changeTarget(scope, { planId: plan.id, to });
    else if (cluster.state === 'unplanned' && sameMinor(version(cluster.version), to))
      await setPatchHop(scope, { planId: plan.id, to });
  }
  if (clusterIds.length > 0) await planClusters(scope, { clusterIds, to });
}

/** Its clusters keep their plans. */
export function cancelRollout(scope: TeamScope, { rolloutId, revision }: Cancellation): Promise<void> {
  return scope.write('work', async (tx) => {
    const rollout = await requireRollout(tx, rolloutId);
    if (rollout.status === 'cancelled') return;
    requireRevision(rollout.revision, revision, 'this rollout');
    await tx.rollout.update({
      where: { id: rolloutId },
      data: { cancelledAt: new Date(), revision: { increment: 1 } },
    });
    await recordEvent(tx, scope, 'rollout.cancelled', { rolloutId });
  });
}

/** Lets a wave go ahead of those before it. */
export function startEarly(scope: TeamScope, { rolloutId, waveId, reason }: EarlyStart): Promise<void> {
  return scope.write('work', async (tx) => {
    const wave = requireWave(await requireUncancelled(tx, rolloutId), waveId);
    if ((wave.early?.reason ?? null) === reason) return;
    if (reason && wave.early)
      throw new Refusal('conflict', `Someone has started ${wave.name} early already: “${wave.early.reason}”`);
    if (reason && wave.state !== 'waiting')
      throw new Refusal('conflict', `${wave.name} is ${wave.state}, so it needs no early start.`);
    if (!reason && wave.state !== 'ready')
      throw new Refusal('conflict', `${wave.name} is ${wave.state}, so its early start stays on record.`);
    await tx.wave.update({
      where: { id: waveId },
      data: {
        earlyReason: reason,
        earlyById: reason && scope.userId,
        earlyAt: reason && new Date(),
        takenBack: wave.takenBack.concat(wave.early ?? []),
      },
    });
    await recordEvent(tx, scope, 'wave.released', { rolloutId, data: { waveId, isEarly: !!reason } });
  });
}

function stopsShort(planned: Version, to: Version): boolean {
  return planned.minor < to.minor || (planned.patch !== null && compareVersions(planned, to) < 0);
}

async function clustersFor(
  tx: TeamTransaction,
  to: Version,
  waves: WaveInput[],
  before: Rollout | null,
): Promise<string[][]> {
  const hasSameTarget = before?.target === formatVersion(to);
  return checkLayout(to, waves, {
    fleet: await allClusters(tx),
    others: (await openRollouts(tx)).filter(({ id }) => id !== before?.id),
    known: await knownReleases(tx),
    staying: new Set(hasSameTarget ? clustersOf(before).map(({ id }) => id) : []),
  });
}

/** A wave stays the same one, with its early start, if it is given by its id or keeps its name. Its archived clusters stay in it. */
async function storeWaves(
  tx: TeamTransaction,
  teamId: string,
  { id: rolloutId, waves: before }: Pick<Rollout, 'id' | 'waves'>,
  waves: WaveInput[],
  clusterIds: string[][],
): Promise<void> {
  const left = new Set(before);
  const unclaimed = before.filter((old) => !waves.some(({ id }) => id === old.id));
  const archived = await tx.$queryRaw<{ waveId: string; id: string }[]>`
    SELECT w.id AS "waveId", c.id FROM "Wave" w JOIN "Cluster" c ON c.id = ANY("clusterIds")
    WHERE "rolloutId" = ${rolloutId} AND "archivedAt" IS NOT NULL`;
  for (const [position, { id, name, start, soakDays }] of waves.entries()) {
    const old = id ? before.find((each) => each.id === id) : unclaimed.find((each) => each.name === name);
    const data = {
      ...{ position, name, soakDays },
      start: start ? new Date(start) : null,
      clusterIds: [
        ...(clusterIds[position] ?? []),
        ...archived.flatMap((one) => (one.waveId === old?.id ? one.id : [])),
      ],
    };
    if (old && left.delete(old)) await tx.wave.update({ where: { id: old.id }, data });
    else await tx.wave.create({ data: { ...data, teamId, rolloutId } });
  }
  const removed = [...left].map(({ id }) => id);
  await tx.wave.updateMany({ where: { id: { in: removed } }, data: { removedAt: new Date() } });
}
