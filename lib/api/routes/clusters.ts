import * as z from 'zod';
import { addonsOn, getReport } from '@/lib/findings/cluster-report';
import { forgetCollector } from '@/lib/inventory/collectors';
import { addCluster } from '@/lib/inventory/commands';
import { byName, getCluster } from '@/lib/inventory/queries';
import { clusterChangeSchema, clusterSchema } from '@/lib/inventory/schema';
import { changeCluster } from '@/lib/plans/clusters';
import { fleetOf } from '@/lib/plans/fleet';
import { People } from '@/lib/teams/members';
import { fields } from '../input';
import { memberIds } from '../lookups';
import { route, type Routes } from '../route';
import {
  clusterShape,
  clusterView,
  collectorShape,
  endOfLifeShape,
  fleetFilterOf,
  fleetQuery,
  newClusterFields,
  unrecognisedShape,
} from '../shapes/clusters';
import { memberField, optionalText, text, texts } from '../shapes/common';
import { exposedFields } from '../shapes/findings';

const nodeShape = z.object({
  name: text,
  role: z.enum(['control-plane', 'worker']),
  kubelet: optionalText,
  runtime: optionalText,
  os: optionalText,
  kernel: optionalText,
});

const addonShape = z.object({
  name: text,
  version: optionalText,
  objects: texts,
  endOfLife: endOfLifeShape,
  kubernetes: optionalText.describe('The versions that it supports. Null: unknown.'),
});

export const clusterRoutes: Routes = {
  listClusters: route({
    method: 'GET',
    path: '/clusters',
    summary: 'List clusters, by name',
    access: 'read',
    query: fleetQuery,
    response: z.object({ clusters: z.array(clusterShape) }),
    handle: ({ scope, query }) =>
      scope.read(async (tx) => {
        const [{ matching }, people] = [await fleetOf(tx, fleetFilterOf(query)), await People.of(tx)];
        const clusters = matching.map(({ cluster }) => cluster).sort(byName);
        return { clusters: clusters.map((cluster) => clusterView(people, cluster)) };
      }),
  }),

  addCluster: route({
    method: 'POST',
    path: '/clusters',
    summary: 'Add a cluster',
    access: 'write',
    body: newClusterFields,
    response: clusterShape,
    creates: true,
    async handle({ scope, body: { owner, ...given } }) {
      const ownerId = (await memberIds(scope))(owner);
      const cluster = await addCluster(scope, clusterSchema.parse({ ...given, ownerId }));
      return clusterView(await scope.read(People.of), cluster);
    },
  }),

  getCluster: route({
    method: 'GET',
    path: '/clusters/{name}',
    summary: 'Get a cluster, with the nodes and add-ons that its snapshots show',
    access: 'read',
    response: clusterShape.extend({
      nodes: z.array(nodeShape),
      addons: z.array(addonShape),
      unrecognised: z.array(unrecognisedShape),
      collector: collectorShape,
      ...exposedFields,
    }),
    async handle({ scope, params }) {
      const { cluster, nodes, unrecognised, collector, exposed } = await getReport(scope, params.name);
      const addons = await scope.read((tx) => addonsOn(tx, cluster));
      return {
        ...clusterView(await scope.read(People.of), cluster),
        nodes,
        addons,
        unrecognised,
        collector,
        ...exposed,
      };
    },
  }),

  forgetCollector: route({
    method: 'DELETE',
    path: '/clusters/{name}/collector',
    summary: "Forget a cluster's collector",
    description: 'For one that was removed on purpose, so that it is not called quiet. Its snapshots stay.',
    access: 'write',
    handle: async ({ scope, params }) => forgetCollector(scope, (await getCluster(scope, params.name)).id),
  }),

  changeCluster: route({
    method: 'PATCH',
    path: '/clusters/{name}',
    summary: 'Change, archive or restore a cluster',
    description: 'A cluster is never deleted. Archiving it keeps its plans, snapshots and decisions.',
    access: 'write',
    body: fields({ ...clusterChangeSchema.omit({ id: true, ownerId: true }).shape, owner: memberField }),
    response: clusterShape,
    async handle({ scope, params, body: { owner, ...change } }) {
      const { id } = await getCluster(scope, params.name);
      const cluster = await changeCluster(scope, { ...change, id, ownerId: (await memberIds(scope))(owner) });
      return clusterView(await scope.read(People.of), cluster);
    },
  }),
};
