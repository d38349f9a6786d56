import * as z from 'zod';
import { NOBODY } from '@/lib/inventory/owners/queries';
import { LABEL_KEY, OWNER_NAME } from '@/lib/inventory/snapshot/allowed';
import { id, line, requiredLine } from '@/lib/platform/fields';

export const LINK_DAYS = 30;

/** Null, or nothing: the team has none. */
export const ownerLabelField = line('The label', 317)
  .refine(
    (key) => key === '' || LABEL_KEY.test(key),
    "The label must be a label's key, such as team or example.com/owner.",
  )
  .nullable()
  .transform((key) => key || null);

export const ownerField = requiredLine('The owner', 63).refine(
  (name) => OWNER_NAME.test(name),
  "An owner's name needs a letter or a digit, and can't hold invisible characters.",
);

export const namespaceField = line('The namespace', 63).regex(
  /^[a-z0-9]([a-z0-9-]*[a-z0-9])?$/,
  "A namespace's name has only lower-case letters, digits and dashes.",
);

export const correctionSchema = z.object({
  namespace: namespaceField,
  /** Null: on all clusters. */
  clusterId: id.nullable(),
  /** Null takes the correction back. */
  owner: ownerField.nullable(),
});
export type CorrectionInput = z.output<typeof correctionSchema>;

const DAYS = 'A link lasts from 1 to 365 days.';

export const linkSchema = z.object({
  name: ownerField,
  days: z.coerce.number(DAYS).int(DAYS).min(1, DAYS).max(365, DAYS).default(LINK_DAYS),
});

/** A page's address has a dash for what has no owner, which is no owner's name. */
export function ownerInPath(segment: string): string {
  return segment === '-' ? NOBODY : segment;
}
