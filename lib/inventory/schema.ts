import * as z from 'zod';
import { distributionOf } from '@/lib/products/distributions';
import { versionField } from '@/lib/kubernetes/schema';
import { distributionField } from '@/lib/products/schema';
import { formatVersion } from '@/lib/kubernetes/version';
import { id, line, requiredLine, revision } from '@/lib/platform/fields';

/** A name is a segment of the cluster's URL, where `..` would mean something else. */
export const clusterName = requiredLine("The cluster's name", 120).regex(
  /[^.]|^$/,
  "A cluster's name needs more than dots.",
);

const fields = z.object({
  name: clusterName,
  version: versionField("The cluster's version").transform(formatVersion),
  distribution: distributionField,
  environment: line('The environment', 40)
    .transform((text) => text || null)
    .nullish(),
  labels: z
    .union(
      [z.array(z.string()), z.string().transform((text) => text.split(/[,;]/))],
      'Labels are a list, such as region=eu, pci.',
    )
    .pipe(
      z
        .array(line('A label', 80).regex(/^[^,;]*$/, "A label can't hold a comma or a semicolon."))
        .max(30, 'A cluster can have at most 30 labels.'),
    )
    .transform((labels) => [...new Set(labels.filter(Boolean))])
    .optional(),
  ownerId: z.union([z.literal('').transform(() => null), id]).nullish(),
});

/** Without a distribution, the one that the version gives away is taken. */
export const clusterSchema = z.preprocess((input) => {
  const given = { ...(input as Record<string, unknown>) };
  return {
    ...given,
    distribution: given.distribution || (distributionOf(String(given.version)) ?? 'generic'),
  };
}, fields);

export const clusterChangeSchema = fields
  .partial()
  .extend({ id, revision, archived: z.boolean().optional() });

export type ClusterInput = z.output<typeof clusterSchema>;
export type ClusterChange = z.output<typeof clusterChangeSchema>;

/** How many names an upload may give for a cluster that the team may lack. */
export const MOST_NAMES = 40;
