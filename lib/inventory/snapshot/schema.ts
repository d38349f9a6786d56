import * as z from 'zod';
import { DISTRIBUTION_IDS } from '@/lib/products/distributions';
import { FACT_KINDS, MAX_TEXT, storable } from './allowed';
import type { AnySnapshot } from './earlier-formats';
import { NODE_NAME } from './identity';
import { insightSchema } from './insights/schema';
import { listOf } from './list-of';
import { DOUBTS, SNAPSHOT_FORMAT, SOURCE_KINDS, VIAS } from './model';
import { profileSchema } from './profiles/schema';

/** Built when it is first used, since that takes a twentieth of a short `pilotage check`. */
export const snapshotSchema: z.ZodType<AnySnapshot> = z.lazy(() => {
  const text = z
    .string()
    .max(MAX_TEXT)
    .refine((value) => storable(value) === value, 'Text in a snapshot holds no control characters.');
  const kind = z.string().regex(/^[A-Za-z0-9]{0,63}$/);
  const group = z.string().regex(/^[a-z0-9.-]{0,253}$/);
  const digest = z.string().regex(/^[0-9a-f]{12}$/);
  const resourceVersion = z.number().nonnegative().optional();
  const source = z.enum(SOURCE_KINDS);

  const fact = z.strictObject({
    kind: z.enum(FACT_KINDS),
    name: text,
    value: text.optional(),
    component: text.optional(),
    where: text,
    via: z.enum(VIAS).optional(),
  });

  const sighting = z.strictObject({
    object: text,
    kind,
    group,
    source,
    file: text,
    line: z.int().positive().optional(),
    doubt: z.enum(DOUBTS).optional(),
    origin: digest.optional(),
    node: z.string().regex(NODE_NAME).optional(),
    addresses: listOf(digest).optional(),
    resourceVersion,
    facts: listOf(fact),
    profile: profileSchema().optional(),
    insight: insightSchema().optional(),
  });

  const gap = z.strictObject({
    cause: z.enum(['unreadable', 'forbidden', 'left-out']),
    file: text,
    line: z.int().positive().nullable(),
    reason: text,
    resource: group.optional(),
    cutOff: z.literal(true).optional(),
  });

  return z.strictObject({
    format: z.literal([1, SNAPSHOT_FORMAT]),
    extractor: z.int().positive(),
    uid: z
      .string()
      .regex(/^[\w-]{1,64}$/)
      .nullable(),
    version: z
      .string()
      .regex(/^\d{1,2}\.\d{1,3}(\.\d{1,3})?$/)
      .nullable(),
    versionIsGuess: z.boolean().optional(),
    collectedAt: z.iso.datetime().optional(),
    resourceVersion,
    ownerLabel: text.optional(),
    distribution: z.enum(DISTRIBUTION_IDS).nullable(),
    sightings: listOf(sighting),
    listings: listOf(
      z.strictObject({ source, kind: kind.nullable(), group: group.optional(), object: text.optional() }),
    ),
    files: listOf(
      z.strictObject({
        name: text,
        readAs: text.nullable(),
        objects: z.int().nonnegative(),
        complete: z.literal(true).optional(),
      }),
    ),
    gaps: listOf(gap),
  });
});
