import * as z from 'zod';
import { line } from '@/lib/platform/fields';
import type { People, Person } from '@/lib/teams/members';

/** The shapes that the OpenAPI document gives a name. */
export const NAMED = new Map<string, z.ZodType>();

export function named<Shape extends z.ZodType>(name: string, shape: Shape): Shape {
  NAMED.set(name, shape);
  return shape;
}

export const text = z.string();
export const optionalText = z.string().nullable();
export const texts = z.array(z.string());
export const day = z.string().meta({ format: 'date' });
export const count = z.number().meta({ type: 'integer' });

export const problemShape = named(
  'Problem',
  z.object({ type: text, title: text, status: count, detail: text.describe('What to do about it.') }),
);

export const personShape = named(
  'Person',
  z.object({
    id: text,
    name: text,
    handle: text.describe('What follows the `@` in a mention.'),
    left: z.boolean().describe('No longer in the team.'),
  }),
);

export const contactShape = named('Contact', personShape.extend({ email: text }));

export function contactOf(
  people: People,
  person: Pick<Person, 'id'> | null,
): z.input<typeof contactShape> | null {
  return people.all.find(({ id }) => id === person?.id) ?? null;
}

export const memberField = line('The member', 254)
  .nullish()
  .describe("A member's e-mail address or id, or null for nobody.");

export const progressShape = named('Progress', z.object({ settled: count, total: count }));
