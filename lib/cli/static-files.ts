import type { RequestListener } from 'node:http';
import path from 'node:path';
import sirv from 'sirv';

const PREFIX = '/_next/static';
const YEAR_SECONDS = 365 * 86_400;

/** Serves the build's scripts and styles as they were compressed at build time. Next would do it at every request. */
export function withStaticFiles(root: string, handle: RequestListener): RequestListener {
  const options = { brotli: true, gzip: true, immutable: true, maxAge: YEAR_SECONDS };
  const serve = sirv(path.join(root, '.next/static'), options);
  return (request, response) => {
    if (request.method !== 'GET' || !request.url?.startsWith(`${PREFIX}/`)) return handle(request, response);
    request.url = request.url.slice(PREFIX.length);
    serve(request, response);
  };
}
