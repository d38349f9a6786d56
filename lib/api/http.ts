import { STATUS_CODES } from 'node:http';
import { bodyOf } from '@/lib/platform/bodies';
import { Refusal } from '@/lib/platform/errors';
import { explain, type Failure } from '@/lib/platform/explain';

const STATUSES: Record<Failure['code'], number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'too-large': 413,
  'too-many': 429,
  unexpected: 500,
  unavailable: 503,
};

/** Postgres is usually back from a restart or a failover by then. */
const OUTAGE_SECONDS = 30;

const NO_STORE = { 'cache-control': 'no-store' };

/** Answers with the work's result: a file as a download, anything else as JSON, and an error as a problem. */
export async function respond(work: () => Promise<unknown>, status = 200): Promise<Response> {
  try {
    const result = await work();
    if (result instanceof Response) return result;
    if (status === 204) return new Response(null, { status, headers: NO_STORE });
    if (!(result instanceof File)) return Response.json(result, { status, headers: NO_STORE });
    return new Response(result, {
      headers: { ...NO_STORE, 'content-disposition': `attachment; filename="${result.name}"` },
    });
  } catch (error) {
    const { code, message } = explain(error);
    const seconds =
      code === 'unavailable' ? OUTAGE_SECONDS : error instanceof Refusal && error.retryAfterSeconds;
    return problem(STATUSES[code], message, seconds ? { 'retry-after': String(seconds) } : {});
  }
}

/** RFC 9457 problem details. */
export function problem(status: number, detail: string, headers: Record<string, string> = {}): Response {
  return Response.json(
    { type: 'about:blank', title: STATUS_CODES[status], status, detail },
    { status, headers: { ...NO_STORE, ...headers, 'content-type': 'application/problem+json' } },
  );
}

/** The files of a multipart request, or else its body as one file. */
export async function filesOf(request: Request, maxBytes: number, name = 'upload'): Promise<File[]> {
  const body = await bodyOf(request, maxBytes);
  const type = request.headers.get('content-type') ?? '';
  if (!/^multipart\//i.test(type)) return [new File([body], name)];
  const form = await new Response(body, { headers: { 'content-type': type } }).formData().catch(() => {
    throw new Refusal('invalid', 'The multipart body is malformed or cut off.');
  });
  return [...form].map(([field, part]) => (typeof part === 'string' ? new File([part], field) : part));
}
