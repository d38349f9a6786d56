import { homeOf, type KnownNamespace } from '@/lib/inventory/owners/namespaces';
import { correctionsOf, NOBODY, ownerLabelOf, type Correction } from '@/lib/inventory/owners/queries';
import { groupBy } from '@/lib/platform/collections';
import { Prisma } from '@/lib/platform/database/types';
import { sha256 } from '@/lib/platform/tokens';
import { insertRows, type TeamTransaction } from '@/lib/teams/scope';
import type { StoredFinding } from './model';
import { shareOf } from './share';
import { isBefore } from './verdict';

interface Stored {
  clusterId: string;
  checkedTo: string;
  namespaces: KnownNamespace[];
  findings: [id: string, unconfirmed: boolean, finding: StoredFinding][];
}

const CLUSTERS_AT_ONCE = 25;

/** Works out who holds these clusters' namespaces, and each owner's share of their findings. Only for a team that has owners. */
export async function shareOut(tx: TeamTransaction, teamId: string, clusterIds: string[]): Promise<void> {
  const [label, corrections] = [await ownerLabelOf(tx), await correctionsOf(tx)];
  await tx.$executeRaw`
    WITH shares AS (DELETE FROM "Share" WHERE "clusterId" = ANY(${clusterIds}))
    DELETE FROM "Holding" WHERE "clusterId" = ANY(${clusterIds})`;
  if (!label && corrections.length === 0) return;

  for (let first = 0; first < clusterIds.length; first += CLUSTERS_AT_ONCE) {
    const clusters = await storedOf(tx, clusterIds.slice(first, first + CLUSTERS_AT_ONCE));
    const rows = clusters.map((cluster) => rowsOf(cluster, label, corrections));
    await tx.$executeRaw`
      INSERT INTO "Holding" ("teamId", "clusterId", owner, namespaces, "isRead")
      SELECT ${teamId}, "clusterId", owner, namespaces, "isRead"
      FROM jsonb_populate_recordset(NULL::"Holding", ${JSON.stringify(rows.flatMap(({ holdings }) => holdings))}::jsonb)`;
    const shares = rows.flatMap((row) => row.shares);
    await insertRows(
      tx,
      shares.length,
      Prisma.sql`
      INSERT INTO "Share" ("teamId", "clusterId", "findingId", owner, standing, hop, namespaces, digest, content)
      SELECT ${teamId}, "clusterId", "findingId", owner, standing, hop, namespaces, digest, content
      FROM jsonb_populate_recordset(NULL::"Share", ${JSON.stringify(shares)}::jsonb)`,
    );
  }
}

async function storedOf(tx: TeamTransaction, clusterIds: string[]): Promise<Stored[]> {
  const rows = await tx.$queryRaw<{ cluster: string }[]>`
    SELECT json_build_object('clusterId', "clusterId", 'checkedTo', "checkedTo", 'namespaces', namespaces, 'findings', (
      SELECT coalesce(json_agg(json_build_array(id, unconfirmed, report)), '[]') FROM "Finding"
      WHERE "clusterId" = i."clusterId" AND closure IS NULL))::text AS cluster
    FROM "Inventory" i WHERE "clusterId" = ANY(${clusterIds}) AND "checkedTo" IS NOT NULL`;
  return rows.map(({ cluster }) => JSON.parse(cluster));
}

function rowsOf(
  { clusterId, checkedTo, namespaces, findings }: Stored,
  label: string | null,
  corrections: Correction[],
): { holdings: object[]; shares: object[] } {
  const read = namespaces.filter(([, readFor]) => readFor === label);
  const owners = new Map(read.map(([name, , value]) => [name, value]));
  for (const each of corrections)
    if ((each.clusterId ?? clusterId) === clusterId) owners.set(each.namespace, each.owner);
  const ownerOf = (namespace: string): string => owners.get(namespace) ?? NOBODY;

  const held = groupBy(namespaces.map(([name]) => name).sort(), ownerOf);
  const isRead = !label || read.length > 0;
  return {
    holdings: Array.from(new Map([[NOBODY, []], ...held]), ([owner, namespaces]) => ({
      clusterId,
      owner,
      namespaces,
      isRead,
    })),
    shares: findings.flatMap(([findingId, unconfirmed, found]) => {
      const finding = unconfirmed ? { ...found, unconfirmed } : found;
      const parts = groupBy(finding.evidence, (each) => ownerOf(homeOf(each)));
      return Array.from(parts, ([owner, evidence]) => {
        const { standing, hop, namespaces, ...content } = shareOf(
          finding,
          evidence,
          isBefore(finding, checkedTo),
        );
        const digest = sha256(JSON.stringify(content)).slice(0, 20);
        return { clusterId, findingId, owner, standing, hop, namespaces, digest, content };
      });
    }),
  };
}
