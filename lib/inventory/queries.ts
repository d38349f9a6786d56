import type { Distribution } from '@/lib/products/distributions';
import { Prisma, type Cluster as ClusterRow } from '@/lib/platform/database/types';
import { Refusal } from '@/lib/platform/errors';
import type { TeamScope, TeamTransaction } from '@/lib/teams/scope';

export interface Cluster {
  id: string;
  name: string;
  /** What commands call it, where its name was made of a provider's longer one. */
  context?: string;
  distribution: Distribution;
  environment: string | null;
  version: string;
  labels: string[];
  ownerId: string | null;
  revision: number;
  archived: boolean;
}

export function clusterOf(row: ClusterRow): Cluster {
  const { id, name, environment, version, labels, ownerId, revision } = row;
  const distribution = row.distribution as Distribution;
  return {
    id,
    name,
    ...(row.context && { context: row.context }),
    distribution,
    environment,
    version,
    labels,
    ownerId,
    revision,
    archived: row.archivedAt !== null,
  };
}

const NATURAL_ORDER = new Intl.Collator('en', { numeric: true });

export function byName(a: { name: string }, b: { name: string }): number {
  return NATURAL_ORDER.compare(a.name, b.name);
}

/** A row for each cluster, which as JSON is a `Cluster`. */
export const CLUSTERS = Prisma.sql`(
  SELECT id, name, distribution, environment, version, labels, "ownerId", revision, "archivedAt" IS NOT NULL AS archived
  FROM "Cluster") AS cluster`;

/** Archived ones too. */
export async function allClusters(tx: TeamTransaction): Promise<Cluster[]> {
  return (await tx.$queryRaw<Cluster[]>`SELECT * FROM ${CLUSTERS}`).sort(byName);
}

export async function requireCluster(
  tx: TeamTransaction,
  where: { id: string } | { name: string },
): Promise<Cluster> {
  const storable = !Object.values(where).join('').includes('\0');
  const row = storable ? await tx.cluster.findFirst({ where }) : null;
  if (!row) throw new Refusal('not-found', 'There is no such cluster.');
  return clusterOf(row);
}

export function getCluster(scope: TeamScope, name: string): Promise<Cluster> {
  return scope.read((tx) => requireCluster(tx, { name }));
}
