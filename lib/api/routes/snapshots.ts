import * as z from 'zod';
import { inBackground } from '@/lib/background/background';
import { uploadSnapshot } from '@/lib/background/upload';
import { getReport } from '@/lib/findings/cluster-report';
import { fileNamingSchema, nodeField } from '@/lib/findings/schema';
import { REMOVABLE } from '@/lib/findings/tidy';
import { getCluster } from '@/lib/inventory/queries';
import { clusterName, MOST_NAMES } from '@/lib/inventory/schema';
import { LIMITS } from '@/lib/inventory/snapshot/limits';
import { lengthOf } from '@/lib/platform/bodies';
import { requiredLine } from '@/lib/platform/fields';
import { filesOf } from '../http';
import { fields, flag } from '../input';
import { route, type Routes } from '../route';
import { count, personShape, text } from '../shapes/common';
import { reportShape, snapshotShape } from '../shapes/findings';
import { reportView } from '../views/findings';

const receiptShape = z.object({
  cluster: text.describe('The name of the cluster that it went to.'),
  created: z.boolean(),
});

export const snapshotRoutes: Routes = {
  listSnapshots: route({
    method: 'GET',
    path: '/clusters/{name}/snapshots',
    summary: "List a cluster's latest snapshots, newest first",
    access: 'read',
    response: z.object({
      snapshots: z.array(
        snapshotShape.extend({
          by: personShape,
          at: z.date(),
          unchangedUntil: z
            .date()
            .nullable()
            .describe(
              'When the last push came that had nothing to add to this one. Such pushes are not listed, and are removed with it.',
            ),
        }),
      ),
      folded: z
        .object({ count, until: z.date() })
        .nullable()
        .describe('The ones before those, which count only as a sum.'),
      nameless: z
        .array(z.object({ snapshot: count, file: text, lastSeenAt: text }))
        .describe("Nodes' files that name no node, which nothing can replace until they do."),
    }),
    handle: ({ scope, params }) => getReport(scope, params.name),
  }),

  uploadSnapshot: route({
    method: 'POST',
    path: '/clusters/{name}/snapshots',
    summary: 'Upload a snapshot, and get the findings',
    description:
      "One file as the body, of any content type and gzipped or not, or several as multipart. Snapshots add up. If too many of a token's uploads are waiting, the answer is 429 with `Retry-After`. A push-only token gets only `cluster` and `created`.",
    access: 'write',
    query: z.object({
      name: requiredLine("The file's name", 200)
        .optional()
        .describe('What evidence calls a file sent as the body.'),
      complete: flag.describe(
        '`true`: no object of the kinds that it shows is left out, so one that is missing is gone.',
      ),
      node: nodeField.optional().describe("The node that its nodes' files are from."),
      everyMinutes: z.coerce
        .number()
        .int()
        .min(1)
        .max(366 * 24 * 60)
        .optional()
        .describe('A collector sends it, whose longest pause is this. It is shown as quiet if it stops.'),
      create: flag.describe(
        "`true`: it goes to the cluster that has its kube-system namespace's UID, whatever that is called. If the team lacks the cluster, it is made.",
      ),
      or: z
        .string()
        .transform((names) => names.split(','))
        .pipe(z.array(clusterName).max(MOST_NAMES, `\`or\` takes at most ${MOST_NAMES} names.`))
        .optional()
        .describe(
          "With `create`: further names, with commas between them, that the cluster may have, or can be given if the first is another's.",
        ),
    }),
    body: 'files',
    response: reportShape.extend({
      snapshot: snapshotShape.extend({
        unchanged: z
          .boolean()
          .describe('It is a push with no news, which renews the evidence and is not listed.'),
      }),
      ...receiptShape.shape,
    }),
    pushOnly: receiptShape,
    creates: true,
    async handle({ scope, params, query: { name, create, or = [], ...claims }, request, url }) {
      const { cluster, created, ...snapshot } = await uploadSnapshot(
        scope,
        create ? { names: [clusterName.parse(params.name), ...or] } : params.name,
        { bytes: lengthOf(request), files: () => filesOf(request, LIMITS.bytes, name) },
        claims,
      );
      if (scope.token === 'push-only') return { cluster, created };
      return { ...(await reportView(scope, cluster, url)), snapshot, cluster, created };
    },
  }),

  removeSnapshot: route({
    method: 'DELETE',
    path: '/clusters/{name}/snapshots/{id}',
    summary: 'Remove a snapshot',
    description: `The cluster's findings, version and plan are then as if it had never come. What people did is kept. At least the latest ${REMOVABLE} can be removed.`,
    access: 'write',
    handle: async ({ scope, params }) =>
      inBackground('removeSnapshot', scope, (await getCluster(scope, params.name)).id, params.id),
  }),

  removeSnapshots: route({
    method: 'DELETE',
    path: '/clusters/{name}/snapshots',
    summary: "Remove all of a cluster's snapshots",
    access: 'write',
    handle: async ({ scope, params }) =>
      inBackground('removeSnapshot', scope, (await getCluster(scope, params.name)).id, null),
  }),

  nameNodeFile: route({
    method: 'PATCH',
    path: '/clusters/{name}/node-files',
    summary: 'Say which node a file is from, and get the findings',
    description: '`snapshot` and `file` are those of an entry of `nameless`, in the list of snapshots.',
    access: 'write',
    body: fields(fileNamingSchema.shape),
    response: reportShape,
    async handle({ scope, params, body, url }) {
      await inBackground('nameNodeFile', scope, (await getCluster(scope, params.name)).id, body);
      return reportView(scope, params.name, url);
    },
  }),
};
