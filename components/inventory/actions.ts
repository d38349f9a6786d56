'use server';

import { asMember, signedInScope, withoutRefresh, type Outcome } from '@/lib/auth/guards';
import { addClusterList, previewClusterList } from '@/lib/inventory/cluster-list/commands';
import type { ClusterList } from '@/lib/inventory/cluster-list/model';
import { clusterListSchema } from '@/lib/inventory/cluster-list/schema';
import { forgetCollector } from '@/lib/inventory/collectors';
import { addCluster } from '@/lib/inventory/commands';
import type { Cluster } from '@/lib/inventory/queries';
import { clusterChangeSchema, clusterSchema } from '@/lib/inventory/schema';
import { changeCluster } from '@/lib/plans/clusters';
import { id } from '@/lib/platform/fields';

export async function addClusterAction(team: string, input: unknown): Promise<Outcome<Cluster>> {
  return asMember(team, (scope) => addCluster(scope, clusterSchema.parse(input)));
}

export async function previewClusterListAction(team: string, input: unknown): Promise<Outcome<ClusterList>> {
  return withoutRefresh(async () =>
    previewClusterList(await signedInScope(team), clusterListSchema.parse(input)),
  );
}

export async function addClusterListAction(team: string, input: unknown): Promise<Outcome<number>> {
  return asMember(
    team,
    async (scope) => (await addClusterList(scope, clusterListSchema.parse(input))).clusters.length,
  );
}

export async function changeClusterAction(team: string, input: unknown): Promise<Outcome<Cluster>> {
  return asMember(team, (scope) => changeCluster(scope, clusterChangeSchema.parse(input)));
}

export async function forgetCollectorAction(team: string, clusterId: unknown): Promise<Outcome> {
  return asMember(team, (scope) => forgetCollector(scope, id.parse(clusterId)));
}
