import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { beforeAll, expect, vi } from 'vitest';
import { dispatch } from '@/lib/api/dispatch';
import { openApiDocument } from '@/lib/api/openapi';
import { ROUTES } from '@/lib/api/table';
import * as uploads from '@/lib/inventory/read-upload';
import { readSnapshot } from '@/lib/inventory/snapshot/read';
import type { TeamScope, TokenAccess } from '@/lib/teams/scope';
import { createToken } from '@/lib/teams/tokens';

const ajv = new Ajv2020({ strict: false });
addFormats(ajv);
ajv.addSchema(JSON.parse(JSON.stringify(openApiDocument())), 'api');

/** The operations that have answered with success. */
export const answered = new Set<string>();

/** Calls the API as `call('PUT /entries/…', body)`. Every JSON reply is checked against the OpenAPI document. */
export function apiClient(token?: string) {
  return async (line: string, body?: unknown, headers: Record<string, string> = {}) => {
    const [method = '', path = ''] = line.split(' ');
    const isRaw = body === undefined || typeof body === 'string' || body instanceof FormData;
    const response = await dispatch(
      new Request(`http://127.0.0.1/api/v1${path}`, {
        method,
        headers: { host: 'pilotage.test', ...(token && { authorization: `Bearer ${token}` }), ...headers },
        body: isRaw ? body : JSON.stringify(body),
      }),
    );
    const text = await response.text();
    const type = response.headers.get('content-type') ?? '';
    const isJson = type.includes('json') && !response.headers.has('content-disposition');
    const json = isJson ? JSON.parse(text) : undefined;

    const route = ROUTES.find(
      (one) =>
        one.method === method && new RegExp(`^${one.path.replace(/\{\w+\}/g, '[^/?]+')}(\\?|$)`).test(path),
    );
    if (route && response.ok) {
      expect(response.status).toBe(route.status);
      answered.add(route.id);
    }
    if (route && isJson) {
      const reply = ['responses', response.ok ? response.status : 'default', 'content', type, 'schema'];
      const pointer = ['paths', `/api/v1${route.path}`, method.toLowerCase(), ...reply]
        .map((part) => encodeURIComponent(String(part).replaceAll('/', '~1')))
        .join('/');
      const validate = ajv.getSchema(`api#/${pointer}`)!;
      expect(validate(json) ? [] : validate.errors).toEqual([]);
    }
    return { status: response.status, headers: response.headers, text, json };
  };
}

/** The reader's thread exists only in a build. e2e/api.spec.ts uploads through it. */
export function readUploadsInPlace(): void {
  beforeAll(() => {
    const spy = vi.spyOn(uploads, 'readUpload').mockImplementation(async (files, claims) => {
      const read = files.map(async (file) => ({
        name: file.name,
        bytes: Buffer.from(await file.arrayBuffer()),
      }));
      return JSON.stringify(readSnapshot(await Promise.all(read), claims));
    });
    return () => spy.mockRestore();
  });
}

export async function clientOf(scope: TeamScope, access: TokenAccess = 'read-write') {
  return apiClient(await createToken(scope, { name: 'Test', access }));
}
