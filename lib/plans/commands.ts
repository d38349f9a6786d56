import { knownReleases } from '@/lib/catalog/releases/known';
import { clusterOf, requireCluster, type Cluster } from '@/lib/inventory/queries';
import { hopTargets } from '@/lib/kubernetes/range';
import { formatVersion, version, type Version } from '@/lib/kubernetes/version';
import { batchesOf } from '@/lib/platform/collections';
import { Refusal, type RefusalCode } from '@/lib/platform/errors';
import { recordEvent, recordEvents } from '@/lib/platform/events';
import { requireRevision } from '@/lib/platform/revisions';
import type { TeamScope, TeamTransaction } from '@/lib/teams/scope';
import { refuseClosed, requirePlan } from './open';
import { CLUSTERS_PER_BATCH, reconcileClusters } from './reconcile/reconcile';
import type { BulkPlanInput, Cancellation, PlanInput, Retarget } from './schema';
import { whyNotTarget } from './targets';

export interface Planned {
  created: { clusterId: string; planId: string }[];
  skipped: { clusterId: string; code: RefusalCode; reason: string }[];
}

/** Gives the plan's id. */
export async function createPlan(scope: TeamScope, { clusterId, to }: PlanInput): Promise<string> {
  const {
    created: [plan],
    skipped: [refused],
  } = await planClusters(scope, { clusterIds: [clusterId], to });
  if (plan) return plan.planId;
  throw new Refusal(refused?.code ?? 'invalid', refused?.reason ?? 'The plan could not be made.');
}

/** Plans each cluster that can go to the target, and says why any other can't. */
export async function planClusters(scope: TeamScope, { clusterIds, to }: BulkPlanInput): Promise<Planned> {
  const ids = [...new Set(clusterIds)];
  scope.require('work');
  const found = await scope.read((tx) => tx.cluster.count({ where: { id: { in: ids } } }));
  if (found < ids.length) throw new Refusal('not-found', 'There is no such cluster.');

  const planned: Planned = { created: [], skipped: [] };
  for (const batch of batchesOf(ids, CLUSTERS_PER_BATCH)) {
    const { created, skipped } = await scope.write('work', (tx) => planBatch(tx, scope, batch, to));
    planned.created.push(...created);
    planned.skipped.push(...skipped);
  }
  return planned;
}

async function planBatch(
  tx: TeamTransaction,
  scope: TeamScope,
  ids: string[],
  to: Version,
): Promise<Planned> {
  const clusters = await tx.cluster.findMany({
    where: { id: { in: ids } },
    include: { plans: { where: { status: 'open' }, select: { id: true } } },
  });
  clusters.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  const known = await knownReleases(tx);

  const ready: Cluster[] = [];
  const skipped: Planned['skipped'] = [];
  for (const cluster of clusters) {
    const { id: clusterId, name } = cluster;
    const skip = (code: RefusalCode, reason: string): number => skipped.push({ clusterId, code, reason });
    const wrongTarget = whyNotTarget(name, version(cluster.version), to, known);
    if (cluster.archivedAt) skip('conflict', `${name} is archived. Restore it first.`);
    else if (cluster.plans.length > 0)
      skip('conflict', `${name} already has an open plan. Change its target, or cancel it first.`);
    else if (wrongTarget) skip('invalid', wrongTarget);
    else ready.push(clusterOf(cluster));
  }
  return { created: await openPlans(tx, scope, ready, to), skipped };
}

async function openPlans(
  tx: TeamTransaction,
  scope: TeamScope,
  clusters: Cluster[],
  to: Version,
): Promise<Planned['created']> {
  const { teamId, userId } = scope;
  const plans = await tx.plan.createManyAndReturn({
    data: clusters.map((cluster) => ({
      teamId,
      clusterId: cluster.id,
      start: cluster.version,
      createdById: userId,
    })),
  });
  await tx.hop.createMany({
    data: plans.flatMap((plan) =>
      hopTargets({ from: version(plan.start), to }).map((target) => ({
        teamId,
        planId: plan.id,
        position: target.minor,
        target: formatVersion(target),
      })),
    ),
  });
  const created = plans.map(({ id, clusterId }) => ({ clusterId, planId: id }));
  await recordEvents(
    tx,
    scope,
    'plan.created',
    created.map((plan) => ({ ...plan, data: { to: formatVersion(to) } })),
  );
  await reconcileClusters(
    tx,
    teamId,
    clusters.map((cluster) => cluster.id),
  );
  return created;
}

/** Hops beyond a nearer target are dropped with their work in them, and come back with it if the target moves out again. */
export function changeTarget(scope: TeamScope, { planId, to, revision }: Retarget): Promise<void> {
  return scope.write('work', async (tx) => {
    const plan = await requirePlan(tx, planId);
    refuseClosed(plan);
    const hops = await tx.hop.findMany({ where: { planId }, orderBy: { position: 'asc' } });
    const before = hops.findLast((hop) => !hop.droppedAt)?.target;
    if (before === formatVersion(to)) return;
    requireRevision(plan.revision, revision, 'this plan');

    const { name } = await requireCluster(tx, { id: plan.clusterId });
    const reached = hops.findLast((hop) => hop.reached)?.reached;
    const from = version(reached ?? plan.start);
    if (reached && to.minor <= from.minor) {
      throw new Refusal(
        'invalid',
        `The hop to ${reached} is signed off. Choose a later minor, or cancel the plan to stop here.`,
      );
    }
    const wrongTarget = whyNotTarget(name, from, to, await knownReleases(tx));
    if (wrongTarget) throw new Refusal('invalid', wrongTarget);

    const targets = hopTargets({ from, to });
    await tx.hop.updateMany({
      where: {
        planId,
        reached: null,
        droppedAt: null,
        position: { notIn: targets.map(({ minor }) => minor) },
      },
      data: { droppedAt: new Date() },
    });
    for (const hop of targets) {
      const key = { teamId: scope.teamId, planId, position: hop.minor };
      const target = formatVersion(hop);
      await tx.hop.upsert({
        where: { teamId_planId_position: key },
        create: { ...key, target },
        update: { target, droppedAt: null },
      });
    }
    await tx.plan.update({ where: { id: planId }, data: { revision: { increment: 1 } } });
    await recordEvent(tx, scope, 'plan.retargeted', {
      clusterId: plan.clusterId,
      planId,
      data: { from: before ?? '', to: formatVersion(to) },
    });
    await reconcileClusters(tx, scope.teamId, [plan.clusterId]);
  });
}

/** The plan stays readable, with all its work. */
export function cancelPlan(scope: TeamScope, { planId, revision }: Cancellation): Promise<void> {
  return scope.write('work', async (tx) => {
    const plan = await requirePlan(tx, planId);
    if (plan.status === 'cancelled') return;
    refuseClosed(plan);
    requireRevision(plan.revision, revision, 'this plan');
    await tx.plan.update({
      where: { id: planId },
      data: { status: 'cancelled', closedAt: new Date(), revision: { increment: 1 } },
    });
    await recordEvent(tx, scope, 'plan.cancelled', { clusterId: plan.clusterId, planId });
    await reconcileClusters(tx, scope.teamId, [plan.clusterId]);
  });
}
