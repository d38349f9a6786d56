import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import type { TcpNetConnectOpts } from 'node:net';
import { Refusal } from '@/lib/platform/errors';
import { agentFor, hostOf, proxyFor } from '@/lib/platform/proxy';
import { ATTEMPT_SECONDS, waitOf, type Attempt } from '@/lib/platform/retries';
import { readSettings } from '@/lib/platform/settings';
import { isAllowed, objectionTo } from './address-rule';

const MOST_READ = 1000;

/** Node's own messages name the host, which can be a secret by itself. */
const FAULTS: Record<string, string> = {
  ENOTFOUND: 'The name of its host is not known.',
  ECONNREFUSED: 'The connection was refused.',
  ECONNRESET: 'The connection was cut.',
  ABORT_ERR: `No answer came in ${ATTEMPT_SECONDS} seconds.`,
};

export interface Reply {
  status: number;
  /** Its start. */
  body: string;
}

interface Posting {
  body: string;
  headers?: Record<string, string>;
  /** Where a receiver means more by its reply than HTTP does. */
  read?(reply: Reply): Partial<Attempt> | null;
}

/** A host that can't be looked up now is taken. Every attempt looks it up again. */
export async function acceptUrl(target: string): Promise<string> {
  const url = URL.parse(target);
  if (!url || !/^https?:$/.test(url.protocol) || target.includes(' '))
    throw new Refusal('invalid', 'The address must be one URL that starts with https://.');
  refuseUnreachable(url, await lookup(hostOf(url), { all: true }).catch(() => []));
  return url.href;
}

/** Follows no redirect, and connects only to the addresses that were judged. */
export async function post(target: string, { read, ...posting }: Posting): Promise<Attempt> {
  try {
    const { retryAfter, ...reply } = await exchange(new URL(target), posting);
    return { ...byStatus(reply.status), waitMs: waitOf(retryAfter), ...read?.(reply) };
  } catch (error) {
    if (error instanceof Refusal) return { result: 'retry', answer: error.message };
    const { code = 'no cause given' } = error as NodeJS.ErrnoException;
    return { result: 'retry', answer: FAULTS[code] ?? `It could not be reached (${code}).` };
  }
}

function refuseUnreachable(url: URL, found: LookupAddress[]): void {
  const addresses = found.map(({ address }) => address);
  const objection = objectionTo(url, addresses, readSettings().outboundAllow);
  if (objection) throw new Refusal('invalid', objection);
}

async function exchange(url: URL, { body, headers }: Posting): Promise<Reply & { retryAfter?: string }> {
  const signal = AbortSignal.timeout(ATTEMPT_SECONDS * 1000);
  // Behind a proxy, a host that is allowed may be known only on the far side.
  const found = isAllowed(url, readSettings().outboundAllow)
    ? null
    : await lookup(hostOf(url), { all: true });
  if (found) refuseUnreachable(url, found);
  const proxy = proxyFor(url);
  const agent = agentFor(url, proxy);
  try {
    const request = (url.protocol === 'https:' ? https : http).request(url, {
      ...{ method: 'POST', agent, signal },
      headers: { 'content-type': 'application/json; charset=utf-8', 'user-agent': 'Pilotage', ...headers },
      ...(found && !proxy && pinnedTo(found)),
    });
    request.on('error', () => undefined).end(body);
    const [response] = (await once(request, 'response')) as [http.IncomingMessage];
    const { statusCode: status = 0, headers: given } = response;
    return { status, retryAfter: given['retry-after'], body: await startOf(response) };
  } finally {
    agent.destroy();
  }
}

function pinnedTo(found: LookupAddress[]): Pick<TcpNetConnectOpts, 'autoSelectFamily' | 'lookup'> {
  return { autoSelectFamily: true, lookup: (_host, _options, give) => give(null, found) };
}

/** The status has been given, and stands whatever becomes of the body. */
function startOf(response: http.IncomingMessage): Promise<string> {
  const first = response.setEncoding('utf8').take(1).toArray();
  return first.then(([text = '']) => String(text).slice(0, MOST_READ)).catch(() => '');
}

function byStatus(status: number): Attempt {
  const answer = `It answered ${[status, http.STATUS_CODES[status] ?? []].flat().join(' ')}.`;
  if (status >= 200 && status < 300) return { result: 'delivered', answer };
  if (status >= 300 && status < 400)
    return { result: 'retry', answer: `${answer} Redirects are not followed, so give the final address.` };
  return { result: status === 410 ? 'gone' : 'retry', answer };
}
