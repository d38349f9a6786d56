import type * as z from 'zod';
import { Refusal } from '@/lib/platform/errors';
import { addressFor } from '@/lib/platform/settings';
import type { TeamScope } from '@/lib/teams/scope';
import { readBody, readQuery } from './input';

export const BASE_PATH = '/api/v1';

/** A public route sees the team too if a token comes with the request. */
type Access = 'public' | 'read' | 'write';

export interface Operation {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** After `BASE_PATH`, with parameters in braces. */
  path: string;
  summary: string;
  /** Markdown. */
  description?: string;
  access: Access;
  query?: z.ZodObject;
  /** `files`: the handler reads the request itself. */
  body?: z.ZodObject | 'files';
  /** Only the fields that it names are sent. Absent: the answer is 204. */
  response?: z.ZodType | 'file';
  /** All that a push-only token gets of the reply. Absent: such a token is refused. */
  pushOnly?: z.ZodObject;
  /** Answers 201. */
  creates?: true;
}

export interface ApiRoute extends Operation {
  status: 200 | 201 | 204;
  run(request: Request, params: Record<string, string>, scope: TeamScope | null): Promise<unknown>;
}

/** A subject's routes, by operation id. */
export type Routes = Record<string, ApiRoute>;

type ParamsOf<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamsOf<Rest> : never;
type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;
type Reply<Schema> = Schema extends z.ZodType ? z.input<Schema> : Schema extends 'file' ? File : unknown;

interface Call<Path, Who, Query, Body> {
  scope: Who extends 'public' ? TeamScope | null : TeamScope;
  params: Record<ParamsOf<Path>, string>;
  query: Parsed<Query>;
  body: Parsed<Body>;
  request: Request;
  /** The address of this Pilotage, for links. */
  url: string;
}

/** Ties a handler to its schemas, so that what it is given and gives back is what the OpenAPI document says. */
export function route<
  Path extends string,
  Who extends Access,
  Query extends Operation['query'] = undefined,
  Body extends Operation['body'] = undefined,
  Response extends Operation['response'] = undefined,
  PushOnly extends Operation['pushOnly'] = undefined,
>({
  handle,
  ...operation
}: Omit<Operation, 'path' | 'access' | 'query' | 'body' | 'response' | 'pushOnly'> & {
  path: Path;
  access: Who;
  query?: Query;
  body?: Body;
  response?: Response;
  pushOnly?: PushOnly;
  handle(
    call: Call<Path, Who, Query, Body>,
  ): Promise<NoInfer<Reply<Response> | (PushOnly extends z.ZodType ? z.input<PushOnly> : never)>>;
}): ApiRoute {
  const { access, query, body, response, pushOnly, creates }: Operation = operation;
  return {
    ...operation,
    status: creates ? 201 : response ? 200 : 204,
    async run(request, params, scope) {
      if (access !== 'public' && !scope) throw tokenNeeded();
      const onlyPushes = scope?.token === 'push-only';
      if (onlyPushes && !pushOnly) throw new Refusal('forbidden', 'This token can only push snapshots.');
      if (access === 'write') scope?.require(pushOnly ? 'push' : 'work');
      const call = {
        scope,
        params,
        request,
        query: query && readQuery(request, query),
        body: typeof body === 'object' ? await readBody(request, body) : undefined,
        url: addressFor(request.headers),
      };
      const result = await handle(call as Call<Path, Who, Query, Body>);
      const shape = onlyPushes ? pushOnly : response;
      return typeof shape === 'object' ? shaped(shape, result) : result;
    },
  };
}

export function tokenNeeded(): Refusal {
  return new Refusal(
    'unauthenticated',
    "Send a valid API token as `Authorization: Bearer <token>`. Tokens are made in the team's settings.",
  );
}

function shaped(schema: z.ZodType, result: unknown): unknown {
  const { data, error } = schema.safeParse(result);
  // A ZodError would be reported as the caller's mistake.
  if (error) throw new Error(`A reply does not fit its schema: ${error.message}`);
  return data;
}
