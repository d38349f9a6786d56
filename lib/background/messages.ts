import { Refusal } from '@/lib/platform/errors';
import type { Failure } from '@/lib/platform/explain';
import { TeamScope } from '@/lib/teams/scope';
import type { Tasks } from './tasks';

/** A value on its way to another thread. A copy would make a plain object of a scope, and a nameless blob of a file. */
export type Packed =
  | { scope: Pick<TeamScope, 'userId' | 'slug' | 'token'> }
  | { blob: Blob; name: string }
  | { list: Packed[] }
  | { plain: unknown };

export interface Call {
  name: keyof Tasks;
  args: Packed[];
}

export type Reply = { result: Packed } | { failure: Failure };

export function pack(value: unknown): Packed {
  if (value instanceof TeamScope)
    return { scope: { userId: value.userId, slug: value.slug, token: value.token } };
  if (value instanceof File) return { blob: new Blob([value], { type: value.type }), name: value.name };
  return Array.isArray(value) ? { list: value.map(pack) } : { plain: value };
}

export async function unpack(packed: Packed): Promise<unknown> {
  if ('plain' in packed) return packed.plain;
  if ('list' in packed) return Promise.all(packed.list.map(unpack));
  if ('blob' in packed) return new File([packed.blob], packed.name, { type: packed.blob.type });
  const { userId, slug, token } = packed.scope;
  const scope = await TeamScope.open(userId, slug);
  if (!scope) throw new Refusal('not-found', 'There is no such team.');
  return token ? scope.throughToken(token) : scope;
}
