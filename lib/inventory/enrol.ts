import { Refusal } from '@/lib/platform/errors';
import { DISTRIBUTIONS, type Distribution } from '@/lib/products/distributions';
import { CONTEXT_NAMES } from '@/lib/products/products';
import type { TeamScope, TeamTransaction } from '@/lib/teams/scope';
import { insertClusters } from './commands';
import { requireCluster, type Cluster } from './queries';
import type { Snapshot } from './snapshot/model';

/** A cluster that the team may lack, by the names that it could have, the best first. */
export interface Enrolment {
  names: string[];
}

interface Candidate {
  id: string;
  name: string;
  distribution: Distribution;
  uid: string | null;
}

/**
 * The cluster that a snapshot is from: the one with its UID, whatever that is called now; else one of these names that
 * is not known to be another; else a new one. Store the snapshot in the same transaction, as that is what claims it.
 */
export async function enrol(
  tx: TeamTransaction,
  scope: TeamScope,
  { names }: Enrolment,
  snapshot: Snapshot,
): Promise<Cluster & { created?: true }> {
  const { uid, version, distribution } = snapshot;
  const candidates = await tx.$queryRaw<Candidate[]>`
    SELECT id, name, distribution, uid FROM "Cluster" LEFT JOIN "Inventory" ON "clusterId" = id
    WHERE name = ANY(${names}) OR uid = ${uid}
    ORDER BY "archivedAt" IS NOT NULL, array_position(${names}::text[], name), "createdAt"`;
  const known =
    candidates.find((each) => uid && each.uid === uid) ??
    candidates.find((each) => !isAnother(each, snapshot));
  if (known?.uid && !uid && names.length > 1) {
    throw new Refusal(
      'conflict',
      `It may be from ${known.name}, but shows no UID to tell by. Let the account list namespaces, or name the cluster with --cluster.`,
    );
  }
  if (known) return requireCluster(tx, { id: known.id });

  const name = names.find((free) => !candidates.some((each) => each.name === free));
  if (!name) {
    throw new Refusal(
      'conflict',
      `${names[0]} is the name of another cluster, by its kube-system namespace's UID or its provider. Choose another name. If the cluster was rebuilt, remove its snapshots on its page.`,
    );
  }
  if (!version)
    throw new Refusal(
      'invalid',
      'This snapshot shows no Kubernetes version, so no cluster can be made from it.',
    );
  await insertClusters(tx, scope, [{ name, version, distribution: distribution ?? 'generic' }]);
  const context = names.find((each) => CONTEXT_NAMES.some((form) => form.test(each)));
  if (context) await tx.cluster.updateMany({ where: { name }, data: { context } });
  return { ...(await requireCluster(tx, { name })), created: true };
}

function isAnother(cluster: Candidate, { uid, distribution }: Snapshot): boolean {
  if (cluster.uid && uid) return cluster.uid !== uid;
  const providers = [cluster.distribution, distribution].filter((id) => id && DISTRIBUTIONS[id].managed);
  return new Set(providers).size > 1;
}
