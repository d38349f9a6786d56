import * as z from 'zod';
import { inBackground } from '@/lib/background/background';
import { changeDestination, removeDestination, testDestination } from '@/lib/destinations/commands';
import { DELIVERY_STATES } from '@/lib/destinations/model';
import { getDestination, listDestinations } from '@/lib/destinations/queries';
import { destinationChangeSchema, destinationSchema } from '@/lib/destinations/schema';
import { STATES } from '@/lib/mail/model';
import { fields } from '../input';
import { route, type Routes } from '../route';
import { count, named, optionalText, personShape, text, texts } from '../shapes/common';

const destinationShape = named(
  'Destination',
  z.object({
    id: text,
    kind: destinationSchema.shape.kind,
    name: text,
    events: texts,
    paused: z.boolean(),
    pausedBecause: optionalText,
    confirmation: z
      .object({ state: z.enum(STATES), problem: optionalText })
      .nullable()
      .describe("An e-mail address's. It gets nothing unless it is `confirmed`."),
    revision: count,
    createdBy: personShape,
    createdAt: z.date(),
  }),
);

const deliveryShape = z.object({
  id: text.describe("A webhook's `webhook-id`."),
  type: text,
  title: text,
  state: z.enum(DELIVERY_STATES),
  attempts: count,
  answer: optionalText.describe('What came of the last attempt.'),
  createdAt: z.date(),
  nextAt: z.date().nullable(),
});

const FOR_OWNERS = "It takes an owner's read-write token.";

export const destinationRoutes: Routes = {
  listDestinations: route({
    method: 'GET',
    path: '/destinations',
    summary: 'List the destinations, without their addresses and secrets',
    access: 'read',
    response: z.object({ destinations: z.array(destinationShape) }),
    handle: async ({ scope }) => ({ destinations: await listDestinations(scope) }),
  }),

  addDestination: route({
    method: 'POST',
    path: '/destinations',
    summary: 'Add a destination',
    description: `${FOR_OWNERS} With no \`events\` it gets all of them.`,
    access: 'write',
    body: fields(destinationSchema.shape),
    response: destinationShape.extend({ secret: optionalText.describe("A webhook's, given this once.") }),
    creates: true,
    async handle({ scope, body }) {
      const { id, secret } = await inBackground('addDestination', scope, body);
      return { ...(await getDestination(scope, id)), secret };
    },
  }),

  changeDestination: route({
    method: 'PATCH',
    path: '/destinations/{id}',
    summary: 'Rename, pause or resume a destination, or choose its events',
    description: FOR_OWNERS,
    access: 'write',
    body: fields(destinationChangeSchema.shape),
    response: destinationShape,
    async handle({ scope, params, body }) {
      await changeDestination(scope, params.id, body);
      return getDestination(scope, params.id);
    },
  }),

  removeDestination: route({
    method: 'DELETE',
    path: '/destinations/{id}',
    summary: 'Remove a destination, with its log',
    description: FOR_OWNERS,
    access: 'write',
    handle: ({ scope, params }) => removeDestination(scope, params.id),
  }),

  testDestination: route({
    method: 'POST',
    path: '/destinations/{id}/test',
    summary: 'Send a test, and wait for the answer',
    description: FOR_OWNERS,
    access: 'write',
    response: z.object({ delivered: z.boolean(), answer: text }),
    handle: ({ scope, params }) => testDestination(scope, params.id),
  }),

  listDeliveries: route({
    method: 'GET',
    path: '/destinations/{id}/deliveries',
    summary: "Get a destination's log, newest first",
    access: 'read',
    response: z.object({ deliveries: z.array(deliveryShape) }),
    handle: ({ scope, params }) => getDestination(scope, params.id),
  }),
};
