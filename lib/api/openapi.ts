import { STATUS_CODES } from 'node:http';
import * as z from 'zod';
import { version } from '@/package.json';
import { BASE_PATH } from './route';
import { NAMED, problemShape } from './shapes/common';
import { ROUTES, type ListedRoute } from './table';

type JsonSchema = z.core.JSONSchema.BaseSchema;
type Refer = (schema: z.ZodType, name: string) => { $ref: string };

const INTRODUCTION = `Everything that a script needs to plan Kubernetes upgrades as a team.

A token names a team and its maker. Another team's id answers 404, like one that never existed. Errors are RFC 9457
problem details. A JSON body may have up to 1 MB, and no unknown field. Where a write takes a \`revision\`, it is
optional: give the one you read to get 409 instead of overwriting a teammate's change.`;

const PATH_PARAMETERS: Record<string, string> = {
  name: "The cluster's name, percent-encoded.",
  item: "The item's id.",
  hop: "The hop's id, or the minor that it goes to.",
};

const BINARY = { type: 'string', format: 'binary' };
const FILES = {
  'application/octet-stream': { schema: BINARY },
  'multipart/form-data': {
    schema: { type: 'object', properties: { files: { type: 'array', items: BINARY } } },
  },
};

const AS_SENT = {
  // For a reply too, so that a client accepts fields that are added later.
  io: 'input',
  unrepresentable: 'any',
  override({ zodSchema, jsonSchema }) {
    if (zodSchema instanceof z.ZodDate) Object.assign(jsonSchema, { type: 'string', format: 'date-time' });
    // Unicode classes are beyond the regular expressions of many client generators.
    if (jsonSchema.pattern?.includes('\\p{')) delete jsonSchema.pattern;
    if (JSON.stringify(jsonSchema.allOf ?? '').includes('\\p{')) delete jsonSchema.allOf;
  },
} satisfies z.core.ToJSONSchemaParams;

let document: object | undefined;

export function openApiDocument(): object {
  return (document ??= generate());
}

function generate(): object {
  const registry = z.registry<{ id: string }>();
  const uri = (id: string): string => `#/components/schemas/${id}`;
  for (const [id, schema] of NAMED) registry.add(schema, { id });
  const refer: Refer = (schema, name) => {
    const id = [...NAMED].find(([, named]) => named === schema)?.[0] ?? registry.get(schema)?.id ?? name;
    if (id === name) registry.add(schema, { id });
    return { $ref: uri(id) };
  };

  const paths: Record<string, object> = {};
  for (const route of ROUTES) {
    const path = BASE_PATH + route.path;
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(route, refer) };
  }
  const { schemas } = z.toJSONSchema(registry, { ...AS_SENT, uri });
  for (const schema of Object.values(schemas)) {
    delete schema.$id;
    delete schema.$schema;
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Pilotage', version, description: INTRODUCTION },
    servers: [{ url: '/' }],
    tags: [...new Set(ROUTES.map((route) => route.subject))].map((name) => ({ name })),
    paths,
    components: { schemas, securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  };
}

function operationOf(route: ListedRoute, refer: Refer): object {
  const { id, subject, summary, description, access, body, response, pushOnly, status } = route;
  const named = (schema: z.ZodType, role: string): object =>
    refer(schema, id.replace(/^./, (first) => first.toUpperCase()) + role);
  const json = (schema: object): object => ({ 'application/json': { schema } });
  const reply = (whole: object): object =>
    json(pushOnly ? { anyOf: [whole, named(pushOnly, 'PushOnlyReply')] } : whole);
  const problem = { 'application/problem+json': { schema: refer(problemShape, 'Problem') } };
  return {
    operationId: id,
    tags: [subject],
    summary,
    description,
    security: access === 'public' ? [{}, { token: [] }] : [{ token: [] }],
    parameters: parametersOf(route),
    requestBody: body && {
      required: body === 'files' || !body.safeParse({}).success,
      content: body === 'files' ? FILES : json(named(body, 'Request')),
    },
    responses: {
      [status]: {
        description: STATUS_CODES[status],
        content:
          response && (response === 'file' ? { '*/*': { schema: BINARY } } : reply(named(response, 'Reply'))),
      },
      ...Object.fromEntries(
        refusalsOf(route).map((code) => [code, { description: STATUS_CODES[code], content: problem }]),
      ),
      default: { description: 'Any other error', content: problem },
    },
  };
}

function parametersOf({ path, query }: ListedRoute): object[] {
  const { properties = {}, required = [] }: JsonSchema = query ? z.toJSONSchema(query, AS_SENT) : {};
  return [
    ...[...path.matchAll(/\{(\w+)\}/g)].map(([, name = '']) => ({
      name,
      in: 'path',
      required: true,
      description: PATH_PARAMETERS[name],
      schema: { type: 'string' },
    })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: 'query',
      required: required.includes(name),
      description: typeof schema === 'object' ? schema.description : undefined,
      schema,
    })),
  ];
}

function refusalsOf({ path, access, query, body, pushOnly }: ListedRoute): number[] {
  const applies = {
    400: query ?? body,
    401: true,
    403: access === 'write' || !pushOnly,
    404: path.includes('{'),
    409: access === 'write',
    413: body,
  };
  return Object.entries(applies).flatMap(([status, holds]) => (holds ? Number(status) : []));
}
