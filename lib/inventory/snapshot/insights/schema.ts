import * as z from 'zod';
import { listOf } from '../list-of';
import { CATEGORIES, SHAPES, STATUSES, type Insight } from './model';

export function insightSchema(): z.ZodType<Insight> {
  const time = z.iso.datetime().optional();
  const minor = z.string().regex(SHAPES.minor).optional();
  const api = z.string().regex(SHAPES.api);
  const name = z.string().regex(SHAPES.name);
  const version = z.string().regex(SHAPES.version).optional();

  const caller = z.strictObject({
    agent: name.optional(),
    requests: z.int().nonnegative().optional(),
    lastAt: time,
  });

  return z.strictObject({
    title: z.string().regex(SHAPES.title),
    category: z.enum(CATEGORIES),
    status: z.enum(STATUSES),
    minor,
    refreshedAt: time,
    details: z
      .strictObject({
        refreshedAt: time,
        apis: listOf(z.strictObject({ name: api, removedIn: minor, callers: listOf(caller) })),
        resources: listOf(z.strictObject({ name: name.optional(), api: api.optional() })),
        addons: listOf(z.strictObject({ name, oldest: version, newest: version })),
      })
      .optional(),
  });
}
