import * as z from 'zod';
import { queryObject } from '@/lib/catalog/search/schema';
import { bodyOf } from '@/lib/platform/bodies';
import { Refusal } from '@/lib/platform/errors';
import { listed } from '@/lib/platform/wording';

const MAX_JSON_BYTES = 1024 * 1024;

/** A JSON object that refuses a field it doesn't know, so that a typo doesn't pass silently. */
export function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = listed(Object.keys(shape), Infinity);
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `There is no field ${issue.keys.slice(0, 5).map(quoted).join(' or ')} here. Use ${known}.`
        : `Send a JSON object with ${known}.`,
  });
}

export const flag = z.stringbool({ error: 'A switch in the query is true or false.' }).default(false);

export const revisionInQuery = z.coerce.number().int().min(0).optional();

export function readQuery({ url }: Request, schema: z.ZodType): unknown {
  return schema.parse(queryObject(new URL(url).searchParams), { error: namingTheField });
}

/** Whatever the content type, as `curl -d` calls everything a form. No body is an empty object. */
export async function readBody(request: Request, schema: z.ZodType): Promise<unknown> {
  const text = await (await bodyOf(request, MAX_JSON_BYTES)).text();
  return schema.parse(text.trim() ? parseJson(text) : {}, { error: namingTheField });
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal('invalid', 'The body is not valid JSON. Check its quotes and commas.');
  }
}

/** For a schema with no message of its own. Zod's don't say which field they are about. */
function namingTheField(issue: z.core.$ZodRawIssue): string {
  const field = issue.path?.join('.') || 'The input';
  if (issue.input === undefined) return `${field} is missing.`;
  const stock = z.config().localeError?.(issue);
  return `${field}: ${(typeof stock === 'object' ? stock?.message : stock) ?? 'Invalid input'}.`;
}

function quoted(key: string): string {
  return JSON.stringify(key.slice(0, 60));
}
