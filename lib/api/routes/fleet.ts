import * as z from 'zod';
import { inBackground } from '@/lib/background/background';
import { supportOn } from '@/lib/catalog/releases/support';
import { formatSchema } from '@/lib/exports/formats';
import { exportMetrics } from '@/lib/exports/feeds/metrics';
import { blockersAcross, isUnseen } from '@/lib/findings/across-fleet';
import { addClusterList } from '@/lib/inventory/cluster-list/commands';
import { MOST_CLUSTERS } from '@/lib/inventory/cluster-list/model';
import { sentenceOf } from '@/lib/inventory/cluster-list/remarks';
import { addClusters } from '@/lib/inventory/commands';
import { allClusters } from '@/lib/inventory/queries';
import { clusterSchema, type ClusterInput } from '@/lib/inventory/schema';
import { fleetOf, getFleet } from '@/lib/plans/fleet';
import { bulkPlanSchema } from '@/lib/plans/schema';
import { currentDay } from '@/lib/platform/dates';
import { ItemStatus } from '@/lib/platform/database/types';
import { People } from '@/lib/teams/members';
import type { TeamScope } from '@/lib/teams/scope';
import { fields } from '../input';
import { clusterIds, memberIds } from '../lookups';
import { route, type Routes } from '../route';
import {
  clusterShape,
  clusterView,
  collectorShape,
  fleetFilterOf,
  fleetQuery,
  newClusterFields,
  supportShape,
} from '../shapes/clusters';
import { count, day, optionalText, text } from '../shapes/common';
import { severityShape, uncheckedCount, verdictShape } from '../shapes/findings';
import { planSummaryShape } from '../shapes/plans';
import { summaryView } from '../views/plans';

const rowShape = clusterShape.extend({
  support: supportShape,
  health: z
    .object({ verdict: verdictShape, to: text, blockers: count, unconfirmed: count, stale: z.boolean() })
    .nullable()
    .describe('Null: it has no snapshot, so nothing was checked.'),
  advisories: z
    .object({ count, possible: count, worst: severityShape, patch: optionalText })
    .describe('How many its running version is exposed to, or may be, and the patch that closes them.'),
  collector: collectorShape,
  plan: planSummaryShape.nullable(),
});

const assignedShape = z.object({
  id: text,
  title: text,
  status: z.enum(ItemStatus),
  due: day.nullable(),
  planId: text,
  hop: text,
  cluster: text,
});

export const fleetRoutes: Routes = {
  getFleet: route({
    method: 'GET',
    path: '/fleet',
    summary: 'Get where every cluster stands, the most pressing first',
    access: 'read',
    query: fleetQuery,
    response: z.object({
      clusters: z.array(rowShape),
      myItems: z.array(assignedShape).describe("The unfinished items of the token's maker."),
    }),
    async handle({ scope, query }) {
      const { rows, myItems } = await getFleet(scope, fleetFilterOf(query));
      const people = await scope.read(People.of);
      const clusters = rows.map(({ cluster, support, health, advisories, collector, plan }) => ({
        ...clusterView(people, cluster),
        support: { endsOn: null, extendedEndsOn: null, ...support, ...supportOn(support, currentDay()) },
        health,
        advisories,
        collector,
        plan: plan && summaryView(plan, cluster.name),
      }));
      return { clusters, myItems };
    },
  }),

  listBlockers: route({
    method: 'GET',
    path: '/fleet/blockers',
    summary: 'List the open blockers and the clusters that each touches',
    access: 'read',
    query: fleetQuery,
    response: z.object({
      blockers: z.array(
        z.object({
          key: text,
          summary: text,
          entryId: optionalText,
          clusters: z.array(z.object({ name: text, hop: optionalText })),
        }),
      ),
      unchecked: uncheckedCount,
    }),
    handle: ({ scope, query }) =>
      scope.read(async (tx) => {
        const { matching } = await fleetOf(tx, fleetFilterOf(query));
        const blockers = await blockersAcross(
          tx,
          matching.map(({ cluster }) => cluster.id),
        );
        return {
          blockers: blockers.map(({ hops, ...blocker }) => ({
            ...blocker,
            clusters: hops.map(([place, hop]) => ({ name: matching[place]?.cluster.name ?? '', hop })),
          })),
          unchecked: matching.filter(({ health }) => isUnseen(health)).length,
        };
      }),
  }),

  exportFleet: route({
    method: 'GET',
    path: '/fleet/export',
    summary: "Export the fleet's open plans",
    access: 'read',
    query: fleetQuery.extend({ format: formatSchema }),
    response: 'file',
    handle: ({ scope, query: { format, ...filter }, url }) =>
      inBackground('exportFleet', scope, format, url, fleetFilterOf(filter)),
  }),

  getMetrics: route({
    method: 'GET',
    path: '/metrics',
    summary: "Get the fleet in Prometheus' text format",
    description: 'A cluster with no snapshot has the verdict `unchecked`, and no count of blockers.',
    access: 'read',
    query: fleetQuery,
    response: 'file',
    handle: ({ scope, query }) => exportMetrics(scope, fleetFilterOf(query)),
  }),

  addClusters: route({
    method: 'POST',
    path: '/fleet/clusters',
    summary: 'Add many clusters at once',
    description: 'Adds all of them or, if one is refused, none.',
    access: 'write',
    body: fields({
      clusters: z
        .union([
          text.describe("A pasted list, or a spreadsheet's CSV."),
          z.array(newClusterFields).max(MOST_CLUSTERS),
        ])
        .refine(
          (given) =>
            typeof given === 'string' || new Set(given.map(({ name }) => name)).size === given.length,
          'Two of these clusters have the same name. Every cluster needs a name of its own.',
        ),
    }),
    response: z.object({
      clusters: z.array(clusterShape),
      notes: z.array(text).describe('What was left out or assumed in reading a pasted list.'),
    }),
    creates: true,
    async handle({ scope, body: { clusters: given } }) {
      const { clusters, notes } =
        typeof given === 'string'
          ? await addClusterList(scope, { text: given })
          : await addEach(scope, given);
      const [people, all] = await Promise.all([scope.read(People.of), scope.read(allClusters)]);
      const names = new Set(clusters.map(({ name }) => name));
      return {
        clusters: all.filter(({ name }) => names.has(name)).map((one) => clusterView(people, one)),
        notes: notes.map(sentenceOf),
      };
    },
  }),

  listPlans: route({
    method: 'GET',
    path: '/plans',
    summary: 'List the open plans',
    access: 'read',
    query: fleetQuery,
    response: z.object({ plans: z.array(planSummaryShape) }),
    async handle({ scope, query }) {
      const { rows } = await getFleet(scope, fleetFilterOf(query));
      return { plans: rows.flatMap(({ plan, cluster }) => (plan ? summaryView(plan, cluster.name) : [])) };
    },
  }),

  planClusters: route({
    method: 'POST',
    path: '/plans',
    summary: 'Plan many clusters to one target',
    description: "Plans each cluster that can go there, and says why any other can't.",
    access: 'write',
    body: fields({
      clusters: z.array(text).min(1).max(MOST_CLUSTERS).describe('Their names.'),
      to: bulkPlanSchema.shape.to,
    }),
    response: z.object({
      plans: z.array(z.object({ id: text, cluster: text })),
      skipped: z.array(z.object({ cluster: text, reason: text })),
    }),
    creates: true,
    async handle({ scope, body: { clusters, to } }) {
      const idOf = await clusterIds(scope);
      const names = new Map(clusters.map((name) => [idOf(name), name]));
      const { created, skipped } = await inBackground('planClusters', scope, {
        clusterIds: [...names.keys()],
        to,
      });
      return {
        plans: created.map(({ planId, clusterId }) => ({
          id: planId,
          cluster: names.get(clusterId) ?? clusterId,
        })),
        skipped: skipped.map(({ reason, clusterId }) => ({
          cluster: names.get(clusterId) ?? clusterId,
          reason,
        })),
      };
    },
  }),
};

async function addEach(
  scope: TeamScope,
  given: z.output<typeof newClusterFields>[],
): Promise<{ clusters: ClusterInput[]; notes: [] }> {
  const idOf = await memberIds(scope);
  const clusters = given.map(({ owner, ...cluster }) =>
    clusterSchema.parse({ ...cluster, ownerId: idOf(owner) }),
  );
  await addClusters(scope, clusters);
  return { clusters, notes: [] };
}
