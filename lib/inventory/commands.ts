import { Refusal } from '@/lib/platform/errors';
import { recordEvent, recordEvents } from '@/lib/platform/events';
import { changesTo, requireRevision } from '@/lib/platform/revisions';
import { listed } from '@/lib/platform/wording';
import { currentMember } from '@/lib/teams/members';
import type { TeamScope, TeamTransaction } from '@/lib/teams/scope';
import { spellingIn } from './environments';
import { rememberName } from './former-names';
import { clusterOf, getCluster, requireCluster, type Cluster } from './queries';
import type { ClusterChange, ClusterInput } from './schema';

export async function addCluster(scope: TeamScope, input: ClusterInput): Promise<Cluster> {
  await addClusters(scope, [input]);
  return getCluster(scope, input.name);
}

/** Adds all of them or, if one is refused, none. Gives how many. */
export function addClusters(scope: TeamScope, inputs: ClusterInput[]): Promise<number> {
  return scope.write('work', (tx) => insertClusters(tx, scope, inputs));
}

export async function insertClusters(
  tx: TeamTransaction,
  scope: TeamScope,
  inputs: ClusterInput[],
): Promise<number> {
  await refuseTakenNames(
    tx,
    inputs.map((input) => input.name),
  );
  for (const ownerId of new Set(inputs.flatMap((input) => input.ownerId ?? [])))
    await currentMember(tx, ownerId);
  const spell = spellingIn(await environmentsOf(tx));
  const rows = await tx.cluster.createManyAndReturn({
    data: inputs.map(({ name, version, distribution, environment = null, labels = [], ownerId = null }) => ({
      teamId: scope.teamId,
      name,
      version,
      distribution,
      environment: environment && spell(environment),
      statedVersion: version,
      statedDistribution: distribution,
      labels,
      ownerId,
    })),
  });
  await recordEvents(
    tx,
    scope,
    'cluster.added',
    rows.map(({ id, version }) => ({ clusterId: id, data: { version } })),
  );
  return rows.length;
}

/** Findings and plans follow a cluster, so the way in is `changeCluster` in `lib/plans`. */
export async function applyClusterChange(
  tx: TeamTransaction,
  scope: TeamScope,
  { id, revision, ...wanted }: ClusterChange,
): Promise<Cluster> {
  const cluster = await requireCluster(tx, { id });
  wanted.environment &&= spellingIn(await environmentsOf(tx, id))(wanted.environment);
  const changes = changesTo(cluster, wanted);
  if (!changes) return cluster;
  requireRevision(cluster.revision, revision, cluster.name);
  if (changes.name) await refuseTakenNames(tx, [changes.name]);
  if (changes.name) await rememberName(tx, cluster);
  if (changes.ownerId) await currentMember(tx, changes.ownerId);

  const { archived, ...fields } = changes;
  const row = await tx.cluster.update({
    where: { id },
    data: {
      ...fields,
      ...(fields.name && { context: null }),
      ...(fields.version && { statedVersion: fields.version, statedAt: new Date() }),
      ...(fields.distribution && { statedDistribution: fields.distribution }),
      ...(archived !== undefined && { archivedAt: archived ? new Date() : null }),
      revision: { increment: 1 },
    },
  });
  await recordEvent(tx, scope, 'cluster.changed', {
    clusterId: id,
    data: { fields: Object.keys(changes), version: row.version },
  });
  return clusterOf(row);
}

/** Without the cluster that is being changed, so that one alone in its environment can spell it anew. */
async function environmentsOf(tx: TeamTransaction, exceptId = ''): Promise<string[]> {
  const groups = await tx.cluster.groupBy({ by: ['environment'], where: { id: { not: exceptId } } });
  return groups.flatMap(({ environment }) => environment ?? []);
}

async function refuseTakenNames(tx: TeamTransaction, names: string[]): Promise<void> {
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated)
    throw new Refusal('invalid', `${repeated} is listed twice. Every cluster needs a name of its own.`);
  const taken = await tx.cluster.findMany({ where: { name: { in: names } } });
  if (taken.length === 0) return;
  const shown = listed(taken.map(({ name, archivedAt }) => (archivedAt ? `${name} (archived)` : name)));
  throw new Refusal('conflict', `The team already has ${shown}. Every cluster needs a name of its own.`);
}
