import * as z from 'zod';
import { goesBackwards } from '@/lib/kubernetes/range';
import { EntryType } from '@/lib/platform/database/types';
import { line } from '@/lib/platform/fields';
import { distributionField } from '@/lib/products/schema';
import { AUDIENCES, REASONS } from '../attention/model';
import { productField, productVersionField, refuseForeignVersions } from '../schema';

export const MAX_PAGE = 500;

/** A parameter that takes several values, repeated or with commas between them. */
export function several<T extends z.ZodType<unknown, string>>(
  value: T,
): z.ZodType<z.output<T>[], string | undefined> {
  return z
    .string()
    .prefault('')
    .transform((text) =>
      text
        .split(',')
        .map((one) => one.trim())
        .filter(Boolean),
    )
    .pipe(z.array(value).max(50, 'A filter can have at most 50 values.'));
}

export function oneOf(name: string, values: string[]): z.ZodType<string, string> {
  return z.enum(values, `${name} must be one of ${values.join(', ')}.`);
}

const LIMIT_ERROR = `limit must be a whole number from 1 to ${MAX_PAGE}.`;
const label = line('A filter', 80).toLowerCase();

const cursor = z
  .string()
  .regex(/^\d{1,8}_-?\d{1,6}_[\w.-]+$/, 'cursor must be the value of next from the page before.')
  .transform((text) => {
    const [releaseKey, position, ...id] = text.split('_');
    return { releaseKey: Number(releaseKey), position: Number(position), id: id.join('_') };
  });

export const entryFilterSchema = z
  .object({
    product: productField,
    q: line('The search', 200).default(''),
    pr: several(
      z
        .string()
        .regex(/^#?\d{1,9}$/, 'pr must be a number.')
        .transform((pr) => Number(pr.replace('#', ''))),
    ),
    release: several(productVersionField('release')),
    minor: several(productVersionField('minor')),
    from: productVersionField('from').optional(),
    to: productVersionField('to').optional(),
    distribution: distributionField.optional(),
    attention: several(oneOf('attention', ['review', 'routine'])),
    reason: several(oneOf('reason', Object.keys(REASONS))),
    type: several(oneOf('type', Object.keys(EntryType))),
    audience: several(oneOf('audience', Object.keys(AUDIENCES))),
    component: several(label),
    kind: several(label),
    sig: several(label),
    area: several(label),
    limit: z.coerce
      .number(LIMIT_ERROR)
      .int(LIMIT_ERROR)
      .min(1, LIMIT_ERROR)
      .max(MAX_PAGE, LIMIT_ERROR)
      .default(50),
    cursor: cursor.optional(),
  })
  .superRefine(({ product, release, minor, from, to }, context) =>
    refuseForeignVersions(product, [...release, ...minor, from, to], context),
  )
  .refine(
    ({ from, to }) => !from || !to || !goesBackwards({ from, to }),
    'The range goes backwards: "to" must be later than "from".',
  );

export type EntryFilter = z.output<typeof entryFilterSchema>;

/** The parameters that say what is searched for, in a fixed order: no page's cursor, and nothing of a team's. */
export function searchIn(query: Record<string, string>): Record<string, string> {
  const names = Object.keys(entryFilterSchema.shape).filter((name) => name !== 'cursor');
  return Object.fromEntries(names.flatMap((name) => (query[name] ? [[name, query[name]]] : [])));
}

/** A query string as the object that these schemas read. An empty parameter is an absent one. */
export function queryObject(query: URLSearchParams): Record<string, string> {
  const names = [...new Set(query.keys())];
  const values = names.map((name) => [
    name,
    query
      .getAll(name)
      .filter(Boolean)
      .join(name === 'q' ? ' ' : ','),
  ]);
  return Object.fromEntries(values.filter(([, value]) => value));
}
