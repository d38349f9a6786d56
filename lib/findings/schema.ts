import * as z from 'zod';
import { id, requiredLine } from '@/lib/platform/fields';

export const dismissalSchema = z.object({
  findingId: id,
  reason: requiredLine('The reason', 500),
  /** Of the finding that the person saw. Without it, every object that it names now is covered. */
  fingerprint: id.optional(),
});

export const acceptanceSchema = z.object({ findingId: id, accepted: z.boolean() });

export type DismissalInput = z.output<typeof dismissalSchema>;
export type Acceptance = z.output<typeof acceptanceSchema>;
