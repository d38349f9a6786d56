import * as z from 'zod';
import { line, requiredLine, revision } from '@/lib/platform/fields';
import { listed } from '@/lib/platform/wording';
import { EVENT_TYPES, KIND_LABELS, type DestinationKind } from './model';

const KINDS = Object.keys(KIND_LABELS) as DestinationKind[];

const events = z
  .array(z.enum(EVENT_TYPES, `An event is ${listed(EVENT_TYPES, Infinity, 'or')}.`))
  .min(1, 'Choose at least one event.')
  .overwrite((chosen) => EVENT_TYPES.filter((type) => chosen.includes(type)));

export const destinationSchema = z.object({
  kind: z.enum(KINDS, `The kind is ${listed(KINDS, Infinity, 'or')}.`),
  target: requiredLine('The address', 2000),
  name: line('The name', 60).optional(),
  events: events.default(EVENT_TYPES),
});
export type DestinationInput = z.output<typeof destinationSchema>;

export const destinationChangeSchema = z.object({
  name: requiredLine('The name', 60).optional(),
  events: events.optional(),
  paused: z.boolean().optional(),
  revision,
});
export type DestinationChange = z.output<typeof destinationChangeSchema>;
