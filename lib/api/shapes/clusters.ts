import * as z from 'zod';
import type { Cluster } from '@/lib/inventory/queries';
import { clusterChangeSchema } from '@/lib/inventory/schema';
import { DISTRIBUTION_IDS } from '@/lib/products/distributions';
import { distributionField } from '@/lib/products/schema';
import { CONCERNS } from '@/lib/plans/concerns';
import type { FleetFilter } from '@/lib/plans/fleet';
import type { People } from '@/lib/teams/members';
import { fields, flag } from '../input';
import { contactOf, contactShape, count, day, memberField, named, optionalText, text, texts } from './common';

export const clusterShape = named(
  'Cluster',
  z.object({
    id: text,
    name: text,
    version: text,
    distribution: z.enum(DISTRIBUTION_IDS),
    environment: optionalText,
    labels: texts,
    owner: contactShape.nullable(),
    archived: z.boolean(),
    revision: count,
  }),
);

export function clusterView(people: People, cluster: Cluster): z.input<typeof clusterShape> {
  return { ...cluster, owner: contactOf(people, people.optional(cluster.ownerId)) };
}

export const collectorShape = z
  .object({
    lastPushAt: z.date(),
    everyMinutes: count.describe('Its longest usual pause.'),
    isQuiet: z.boolean(),
  })
  .nullable()
  .describe('Null: nothing pushes its snapshots on a schedule, or it is archived.');

const { name, distribution, environment, labels } = clusterChangeSchema.shape;

export const newClusterFields = named(
  'NewCluster',
  fields({
    name: name.unwrap(),
    // Left as it was written, since its suffix may give the distribution away.
    version: text.describe('Such as `1.33.4` or `v1.33.4-eks-2d5f260`.'),
    distribution: distribution.describe(
      `One of ${DISTRIBUTION_IDS.join(', ')}. Absent: the one that the version gives away, or generic.`,
    ),
    environment,
    labels,
    owner: memberField,
  }),
);

export const fleetQuery = z.object({
  q: text.optional().describe('Part of a name.'),
  environment: text.optional(),
  label: text.optional(),
  distribution: distributionField.optional(),
  version: text
    .regex(/^v?\d+\.\d+(\.\d+)?$/, 'version must look like 1.33 or 1.33.4.')
    .optional()
    .describe('A minor, or one patch of it.'),
  owner: text
    .optional()
    .describe(
      "An owner of workloads who has a namespace there, and not the cluster's `owner`, who is a member.",
    ),
  concern: z.enum(Object.keys(CONCERNS)).optional(),
  archived: flag.describe('`true` gives the archived clusters instead of the others.'),
});

export function fleetFilterOf({ archived, ...filter }: z.output<typeof fleetQuery>): FleetFilter {
  return { ...filter, ...(archived && { archived: 'true' }) };
}

export const endOfLifeShape = z
  .union([text, z.boolean()])
  .nullable()
  .describe('A day. True: it has passed. False: none is announced. Null: unknown.');

export const unrecognisedShape = z.object({
  name: text,
  version: optionalText,
  image: optionalText,
  chart: optionalText,
});

export const supportShape = named(
  'Support',
  z.object({
    state: z.enum(['supported', 'ending', 'extended', 'ended', 'unknown']),
    daysLeft: count.nullable().describe('Of extended support, once standard support has ended.'),
    endsOn: day.nullable(),
    extendedEndsOn: day.nullable(),
  }),
);
